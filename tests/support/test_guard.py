"""The guard, with a timer and without one."""

import _thread
import gc
import os
import random
import signal
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest

from tests.checking.tools import run, verdict_on
from twentyone.support.budget import Budget, OutOfTime
from twentyone.support.guard import AskedForInput, Screen, guarded, students_line
from twentyone.support.replacing import replaced


@pytest.fixture(params=["with a timer", "bare"])
def machine(request, monkeypatch):
    if request.param == "bare":
        for owner, name in [(signal, "setitimer"), (signal, "SIGALRM"), (os, "fork")]:
            monkeypatch.delattr(owner, name, raising=False)
        monkeypatch.setattr("threading._start_new_thread", None, raising=False)
        monkeypatch.setattr(_thread, "start_new_thread", None)


def function(body):
    return run("def f():\n " + body.replace("\n", "\n "))["f"]


ENDLESS = {
    "while True: pass": "while True",
    "while True:\n try:\n  while True: pass\n except: pass": "while True",
    "kept = []\nwhile True:\n try:\n  while True: pass\n except BaseException as e: kept += [e]": (
        "while True"
    ),
    "def g(n): return n and g(n - 1) + g(n - 1)\ng(99)": "def g(n)",
    "sum(1 for _ in iter(int, 1))": "sum(1 for",
}


@pytest.mark.parametrize("budget", [{"seconds": 0.05}, {"steps": 500}], ids=str)
@pytest.mark.parametrize("body", ENDLESS)
def test_endless_code_is_stopped_at_its_line(machine, body, budget):
    before = sys.gettrace(), sys.stdout, sys.getrecursionlimit()
    with pytest.raises(OutOfTime) as stopped:
        guarded(function(body), Budget(**budget))
    assert students_line(stopped.value).text.startswith(ENDLESS[body])
    assert (sys.gettrace(), sys.stdout, sys.getrecursionlimit()) == before
    assert guarded(function("return sum(range(4))"), Budget(**budget)) == 6


def test_a_step_is_a_call_or_a_turn_of_a_loop_in_the_students_code():
    budget = Budget(steps=1000)
    guarded(function("def g(): deal()\nfor _ in range(100): g()"), budget)
    assert budget.taken == 1 + 100 + 100


def test_a_right_answer_passes(machine):
    assert verdict_on("stop_at_17", "def stop_at_17(h, u): return hand_total(h) < 17").passed


def test_an_outer_budget_holds_inside_an_inner_one(machine):
    loop = function("while True: pass")
    with pytest.raises(OutOfTime):
        guarded(lambda: guarded(loop, Budget(seconds=1000)), Budget(seconds=0.05))


@pytest.mark.parametrize("ask", ["input('Hit?')", "import sys; sys.stdin.readline()"])
def test_asking_again_and_again_ends(machine, ask):
    with pytest.raises(AskedForInput):
        guarded(function(f"while True:\n try: {ask}\n except: pass"))


def test_the_keyboard_and_the_screen_are_the_callers():
    screen = Screen()
    guarded(function("print(input('a') * 2)"), screen=screen, keyboard=lambda prompt: prompt + "b")
    assert screen.getvalue() == "abab\n"


def test_code_that_waits_for_ever_is_stopped():
    with pytest.raises(OutOfTime):
        guarded(function("import threading; threading.Event().wait()"), Budget(seconds=0.02))


@contextmanager
def slow_collections(slow_phase, seconds):
    """A library's callback makes each collection slow. Gives the errors that Python drops."""
    source = f"""
import time
def callback(phase, about):
    end = time.process_time() + {seconds}
    while phase == {slow_phase!r} and time.process_time() < end:
        pass
"""
    exec(compile(source, "site-packages/slow.py", "exec"), library := {})
    gc.disable()  # so that only the test's own collections happen
    gc.callbacks.append(library["callback"])
    callbacks, dropped = list(gc.callbacks), []
    try:
        with replaced(sys, {"unraisablehook": dropped.append}):
            yield dropped
        assert gc.callbacks == callbacks
    finally:
        gc.callbacks.remove(library["callback"])
        gc.enable()


@pytest.mark.parametrize("phase", ["start", "stop"])
def test_one_long_collection_of_garbage_is_not_the_codes_fault(machine, phase):
    work = function("""import gc, time
gc.collect(0)
end = time.process_time() + 0.06
while time.process_time() < end: pass
return "done" """)
    with slow_collections(phase, 0.3) as dropped:
        assert guarded(work, Budget(seconds=0.25)) == "done"
    assert not dropped


@pytest.mark.parametrize("phase", ["start", "stop"])
def test_code_that_keeps_the_collector_busy_is_stopped_outside_it(machine, phase):
    work = function("import gc\nwhile True: gc.collect(0)")
    with slow_collections(phase, 0.005) as dropped, pytest.raises(OutOfTime):
        guarded(work, Budget(seconds=0.05))
    assert not dropped


def test_a_listener_hears_the_calls_that_it_asks_for():
    heard = []

    def listen(frame, event, argument):
        heard.append((frame.f_code.co_name, event))
        return frame.f_code.co_name == "g"

    guarded(function("def g(): return 1\ng()"), trace=listen)
    assert heard == [("f", "call"), ("g", "call"), ("g", "line"), ("g", "return")]


def python(script):
    return subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, text=True)


def test_a_raised_recursion_limit_does_not_crash_python():
    script = """
import sys
from twentyone import *
sys.setrecursionlimit(1_000_000)
def stop_at_17(h, u): return all(stop_at_17(h, u) for _ in "x")
check(stop_at_17)
"""
    assert "RecursionError" in python(script).communicate()[0]


def test_a_starved_answer_is_not_an_endless_loop():
    script = """
import time
from twentyone.support.guard import Budget, guarded
def work():
    end = time.process_time() + 0.03
    while time.process_time() < end: pass
    return "done"
print(flush=True)
print(guarded(work, Budget(seconds=0.06)))
"""
    with python(script) as child:
        child.stdout.readline()
        while child.poll() is None:  # it gets about 2 % of a core
            child.send_signal(signal.SIGSTOP)
            time.sleep(0.1)
            child.send_signal(signal.SIGCONT)
            time.sleep(0.002)
        assert child.stdout.read() == "done\n"


def test_the_debuggers_warning_is_not_taken_for_the_students_output():
    program = """
import debugpy._vendored.force_pydevd, pydevd_tracing
from twentyone.support.budget import Budget
from twentyone.support.guard import Screen, guarded
pydevd_tracing.replace_sys_set_trace_func()
screen = Screen()
guarded(lambda: print("mine"), Budget(steps=100), screen=screen, trace=lambda *a: None)
print(repr(screen.getvalue()))
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.stdout == "'mine\\n'\n", done.stderr


def test_seeded_luck_is_the_same_once_numpy_is_loaded():
    import numpy.random  # noqa: F401

    assert guarded(random.random, seed=21) == random.Random(21).random()
