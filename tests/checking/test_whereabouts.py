"""A student who has lost their way is told where they are."""

import subprocess
import sys

import pytest

from tests.browser.harness import write_notebook

FIRST = "from twentyone import *\nchapter('02_strategies')"
RIGHT = "def stop_at(n): return lambda h, u: hand_total(h) < n"
BLANK = "def stop_at(n): ..."
ASK = "check(stop_at); check('stop_at'); print('ready:', ready(stop_at))"


@pytest.fixture
def last_cell_says(tmp_path):
    """Run (id, source) cells in IPython, after FIRST."""

    def run(*cells, first=FIRST):
        script = f"""
from IPython import InteractiveShell
shell = InteractiveShell.instance()
for name, source in {[("first", first), *cells]}:
    print("CELL")
    shell.run_cell(source, cell_id=name)
"""
        done = subprocess.run([sys.executable, "-c", script], capture_output=True, cwd=tmp_path)
        return done.stdout.decode().rpartition("CELL")[2]

    return run


def test_a_blank_put_back_in_the_answers_cell_is_a_blank_for_all(last_cell_says):
    said = last_cell_says(("a", BLANK), ("a", RIGHT), ("a", BLANK), ("b", ASK))
    assert said.count("stop_at: not started") == 2
    assert "ready: False" in said


def test_a_blank_in_another_cell_costs_nothing_and_is_pointed_out(last_cell_says):
    said = last_cell_says(("a", RIGHT), ("other", BLANK), ("b", ASK))
    assert said.count("stop_at: passed") == 2
    assert said.count("A blank in another cell has taken the name") == 3


def test_a_cell_that_python_cannot_read_is_named(last_cell_says):
    said = last_cell_says(("a", BLANK), ("a", "def stop_at(n)\n  return 1"), ("b", ASK))
    assert "The cell with `stop_at` stopped at an error: SyntaxError in line 1" in said


@pytest.mark.parametrize("cell", ["a", "new"])
@pytest.mark.parametrize("broken", ["def stop_at(n)\n  return 1", "Def stop_at(n):\n  return 1"])
def test_an_earlier_right_answer_does_not_pass_for_one_that_cannot_be_read(
    last_cell_says, cell, broken
):
    said = last_cell_says(("a", RIGHT), (cell, broken), ("b", ASK))
    assert "passed" not in said and "ready: False" in said
    assert said.count("Python could not read your new `stop_at`: SyntaxError in line 1") == 2


def test_after_a_restart_the_saved_answers_are_not_called_unwritten(last_cell_says, tmp_path):
    write_notebook(tmp_path / "mine.ipynb", FIRST, RIGHT, "def louis(h, u): ...")
    said = last_cell_says(("b", "check()\ncheck(stop_at)"))
    assert "stop_at: not started" not in said
    assert "written, but not run" in said
    assert "louis: not started\n" in said
    assert "Your `stop_at` is safe in this notebook" in said


def test_a_finished_chapter_leads_to_the_next_that_the_student_has(last_cell_says, tmp_path):
    write_notebook(tmp_path / "04_cards.ipynb")
    first = "from twentyone import *\nchapter('02_strategies', exercises=['stop_at'])"
    said = last_cell_says(("a", RIGHT), ("b", "check()"), first=first)
    assert "1 of 1 passed" in said
    assert "Next: Chapter 4, Cards" in said


def test_the_welcome_notebook_explains_errors_though_it_is_no_chapter(last_cell_says):
    first = "from twentyone import *\nprogress()"
    assert "Python writes `true` as `True`." in last_cell_says(("a", "x = true"), first=first)
