"""Where no process can be started, a saved notebook is run in the student's own."""

import math
import os
import random
import subprocess
import sys

import pytest

import twentyone
from tests.grading.running import (
    FIRST,
    LOUIS,
    OFF_BY_ONE,
    QUICK,
    STOP_AT,
    STOP_AT_17,
    four_answers,
    grade,
    needed,
    notebook,
    script,
    shipped,
    statuses,
)
from twentyone.grading import saved
from twentyone.grading.confinement import process

WORKS = {
    "worked": shipped("solutions", "04_cards"),
    "untouched": shipped("notebooks", "02_strategies"),
    "wrong": notebook(FIRST, OFF_BY_ONE, "def louis(:", "import absent\nstop_at_17 = absent.f"),
    "endless": four_answers(needed("while True: pass")),
    "asking": four_answers(needed("input()")),
    "leaving": four_answers(needed("import os\nos._exit(0)"), needed("exit()")),
}

LIKE_A_BROWSER = """
import _thread, os, signal, sys
import twentyone.checking.session
sys.platform = "emscripten"
del os.fork, signal.setitimer, _thread.start_new_thread
for name in "psutil jinja2 tqdm subprocess multiprocessing ctypes resource".split():
    sys.modules[name] = None
from twentyone import *
chapter("02_strategies")
mine = 1
check_saved()
assert mine == 1 and "stop_at" not in globals() and sys.modules["__main__"].mine == 1
"""


@pytest.mark.parametrize("work", WORKS.values(), ids=WORKS)
def test_the_result_is_that_of_a_confined_run(work):
    options = {"exercises": None, "limits": QUICK}
    assert grade(work, in_this_process=True, **options) == grade(work, **options)


def test_it_leaves_the_kernel_as_it_was(tmp_path, monkeypatch, capsys):
    (tmp_path / "mine.py").write_text("LIMIT = 0", encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    mine = __import__("mine")

    def state():
        modules = [sys.modules.get(name) for name in ("__main__", "mine", "written")]
        changed = math.pi, hasattr(math, "new"), twentyone.check, input
        return modules, changed, list(sys.path), os.getcwd(), random.getstate()

    meddling = "import math, random, written\nmath.pi = math.new = random.random()\nprint(1)"
    work = notebook(
        FIRST,
        "%%writefile written.py\nx = 1",
        needed(meddling),
        "from mine import LIMIT",
        STOP_AT_17.replace("< 17", "< LIMIT + 0 * math.new"),
    )
    before = state()
    result = grade(script("LIMIT = 17", name="mine.py"), work, in_this_process=True)
    after = state()
    del sys.modules["mine"]
    assert statuses(result)["stop_at_17"] == "passed"
    assert (after, mine.LIMIT, capsys.readouterr().out) == (before, 0, "")
    assert not (tmp_path / "written.py").exists()


def test_check_saved_needs_nothing_that_a_browser_lacks(tmp_path):
    work = notebook(FIRST, STOP_AT, "while True: pass", LOUIS.replace("12", "13"), "check_saved()")
    (tmp_path / work.name).write_bytes(work.content)
    command = [sys.executable, "-c", LIKE_A_BROWSER]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=120)
    assert done.stderr == ""
    assert "[x] stop_at: passed" in done.stdout
    assert "[ ] louis: not right yet" in done.stdout


@pytest.mark.parametrize(
    ("heading", "shown"),
    [
        ('"02_strategies", version="1.1.0", exercises=["louis"]', ["louis"]),
        ('"exam", exercises=("stop_at", "louis")', ["stop_at", "louis"]),
    ],
)
def test_a_review_keeps_to_the_handout_even_if_no_process_starts(
    heading, shown, tmp_path, monkeypatch
):
    process.close_servers()
    monkeypatch.setattr(process, "_COMMAND", (str(tmp_path / "absent"),))
    work = notebook(f"from twentyone import *\nchapter({heading})", STOP_AT, STOP_AT_17, LOUIS)
    (tmp_path / work.name).write_bytes(work.content)
    verdicts = saved.review_saved(tmp_path / work.name).verdicts
    assert [verdict.name for verdict in verdicts if verdict.passed] == shown
    assert len(verdicts) == len(shown)
