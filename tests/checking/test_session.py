import os
import subprocess
import sys

import pytest

from tests.checking.tools import run
from twentyone.checking import session

RIGHT = "def stop_at(n): return lambda h, u: hand_total(h) < n\n"
OWN = "from twentyone.exercises import Exercise\nExercise('{}', asks='', cases=[(1, 1)])\n"


@pytest.fixture
def says(capsys, monkeypatch):
    monkeypatch.setattr(session, "SESSION", session.Session())

    def output(source):
        run(source)
        return capsys.readouterr().out

    return output


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (RIGHT + "check(stop_at)", "stop_at: passed"),
        (RIGHT + "check('stop_at')", "stop_at: passed"),
        (RIGHT + "other = stop_at; del stop_at; check(other)", "stop_at: passed"),
        (RIGHT + "stop_at_17 = stop_at(17); check(stop_at_17)", "stop_at_17: passed"),
        (
            RIGHT + "check(stop_at(16))",
            "Pass the function itself, and do not call it: `check(stop_at)`",
        ),
        ("check('stop_at')", "Nothing is named `stop_at` yet"),
        ("check('stopat')", "Did you mean `stop_at`?"),
        ("def lois(h, u): return True\ncheck(lois)", "Did you mean `louis`?"),
        ("from twentyone.strategies import louis\ncheck(louis)", "is the library's"),
        ("check()", "`progress()` shows what you have saved"),
        (RIGHT + "check()", "Chapter 2, Strategies: 1 of 6 passed"),
        ("chapter('03_combinators'); check()", "Chapter 3, Combinators: 0 of 5 passed"),
        ("chapter('02_strategies', exercises=['louis'])", "count in this notebook: `louis`."),
        (
            OWN.format("mine").replace("asks", "hidden=2, asks") + "mine = abs\ncheck('mine')",
            "also has hidden cases",
        ),
        ("chapter('01_the_game', version='0.1')", "from version 0.1"),
        ("def stopat(n): return n\ncheck('stop_at')", "You have written `stopat`"),
        ("def twice(x): return 2 * x\ncheck(twice(3))", "do not call it: `check(twice)`"),
        (OWN.format("mine") + "check()", "Your instructor's exercises: 0 of 1 passed"),
        (
            OWN.format("louis") + "chapter('02_strategies'); check()",
            "already has an exercise louis",
        ),
        (OWN.format("louis") + "def louis(x): return 1\ncheck(louis)", "louis: passed"),
        (OWN.format("louis") + RIGHT + "check(stop_at)", "stop_at: passed"),
        (OWN.format("evaluate") + "def evaluate(x): return 1\ncheck(evaluate)", "evaluate: passed"),
        ("check(3)", "Give its name in quotes"),
        ("chapter('exam', exercises=['both', 'either']); check()", "Combinators: 0 of 2 passed"),
        ("hint()", "Say which exercise"),
        ("def louis(h, u): ...\nassert not ready(louis)", "`louis`, which is not written yet"),
        ("def louis(h, u): return True\nassert not ready(louis)", "which does not pass yet"),
        (RIGHT + "print(ready(stop_at, 'stop_at'))", "True"),
    ],
)
def test_what_a_student_is_told(says, source, expected):
    assert expected in says(source)


def test_hints_come_one_a_call_and_start_over(says):
    hints = [says("hint('stop_at')") for _ in range(4)]
    assert [text[:11] for text in hints] == [f"Hint {n} of 3" for n in (1, 2, 3, 1)]
    assert ["___" in text for text in hints] == [False, False, True, False]


def python(script, **environment):
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, env=os.environ | environment
    )
    assert done.stderr == b""
    return done.stdout.decode("cp1252")


def test_an_import_in_a_later_cell_displaces_no_answer():
    cells = [
        "from twentyone import *; chapter('02_strategies')",
        RIGHT,
        "from twentyone.strategies import stop_at",
        "check(stop_at)",
    ]
    script = (
        "from IPython import InteractiveShell\nshell = InteractiveShell.instance()\n"
        f"for cell in {cells}: shell.run_cell(cell)"
    )
    assert "stop_at: passed" in python(script)


def test_checks_work_as_on_windows():
    script = r"""
import os, signal, sys
del os.fork, signal.SIGALRM, signal.alarm, signal.setitimer
sys.modules["resource"] = sys.modules["fcntl"] = None
from twentyone import *
from twentyone.checking.catalogue import chapter_names, chapter_part, course
course().find("louis").seconds = 0.1
def louis(h, u):
    while True: pass
def stop_at(n): return lambda h, u: hand_total(h) <= n
def both(a, b): raise ValueError("\u2660")
for name in chapter_names():
    chapter(name)
    check()
for name in course():
    check(name), hint(name), hint(name), hint(name)
"""
    if os.name == "nt":
        script = script.replace("del os.fork", "# ")
    output = python(script, PYTHONIOENCODING="cp1252")
    assert "louis: ran too long" in output
    assert "16 [H][H]" in output
    assert r"ValueError: \u2660" in output
