"""The guard around each cell, in a plain IPython shell."""

import sys

import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from twentyone.publishing.site import kernel

BRIEFLY = "# allow 0.1 seconds\n"


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])  # a shell replaces it
    config = Config({"HistoryManager": {"enabled": False}})
    shell = InteractiveShell(config=config, ipython_dir=str(tmp_path))
    kernel.CellGuard(shell)

    def run(source):
        shell.run_cell(source)
        return capsys.readouterr().out

    return run


@pytest.mark.parametrize(
    ("source", "line"),
    [
        ("while True: pass", "Line 2 was running:  while True: pass"),
        ("def f():\n    while True: pass\nf()", "Line 3, in `f`, was running"),
        ("while True:\n    try:\n        while 1: pass\n    except: pass", "Line 4 was running"),
        ("import asyncio\nawait asyncio.sleep(0)\nwhile True: pass", "Line 4 was running"),
        ("class A:\n    def __repr__(self):\n        while 1: pass\nA()", "in `A.__repr__`, was"),
    ],
)
def test_an_endless_loop_is_stopped_and_the_next_cell_runs(run, source, line):
    said = run(BRIEFLY + source)
    assert "stopped after 0.1 seconds" in said and line in said and "Traceback" not in said
    assert "42" in run("6 * 7")


def test_the_advice_lets_a_long_run_finish(run, monkeypatch):
    monkeypatch.setattr(kernel, "SECONDS", 0.1)
    source = (
        "from time import process_time as now\nend = now() + 0.4\nwhile now() < end: pass\n7**7"
    )
    said = run(source)
    assert "823543" not in said
    assert "823543" in run(said[said.index("# allow") :] + source)


@pytest.mark.parametrize(
    ("source", "seconds"),
    [("x = 1", 20), ("#Allow 1 hour\nx", 3600), ("x  # allow 2 mins", 120), ("check()", 600)],
)
def test_a_cells_time(source, seconds):
    assert kernel.seconds_for(source) == seconds


def test_a_cells_limit_never_fails_an_answer_that_is_within_its_own(run):
    source = """from time import process_time as now
from twentyone.support.budget import Budget, within
def honest(end):
    while now() < end: pass
    print("the answer finished")
within(Budget(30), lambda: honest(now() + 0.3))
while True: pass"""
    said = run(BRIEFLY + source)
    assert "the answer finished" in said and "stopped after" in said


def test_a_flood_is_cut_short(run):
    said = run("for n in range(50_000): print(n)")
    assert said.count("left out") == 1 and len(said) < 10_000
    assert run("print('again')") == "again\n"
