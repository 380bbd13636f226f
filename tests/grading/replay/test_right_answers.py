"""Right answers in awkward company earn their points, and the feedback names what failed."""

import textwrap

import pytest

from tests.grading.running import (
    ALL_PASS,
    FIRST,
    LOUIS,
    OFF_BY_ONE,
    QUICK,
    STOP_AT,
    STOP_AT_17,
    TEST_STRATEGY,
    four_answers,
    grade,
    notebook,
    notes,
    script,
    shipped,
    statuses,
)
from twentyone.checking.catalogue import chapter_names, chapter_part
from twentyone.grading.collect.reading import read
from twentyone.grading.replay import magics
from twentyone.grading.replay.attempts import answer_names
from twentyone.grading.replay.plan import Plan
from twentyone.grading.types import File

MILLIONS = "for n in (15, 16, 17):\n    print(test_strategy(louis, stop_at(n), 10**9))"
LEANS = "def stop_at(n):\n    return lambda hand, up: below(hand_total(hand), n)"
BELOW = "def below(a, b):\n    return a < b"
COLAB = "from google.colab import drive\ndrive.mount('/content/drive')"
THREE = (STOP_AT_17, TEST_STRATEGY, LOUIS)
TIMED = textwrap.indent(f"%%time\n{STOP_AT}\n\nprint(1)", "# ", lambda line: True)
MARIMO = f"""import marimo

app = marimo.App()

@app.cell
def _(hand_total, twenty_one):
{textwrap.indent(chr(10).join(THREE), "    ")}
    return

@app.cell
def _(make):
    stop_at = make
    return (stop_at,)

@app.cell(hide_code=True)
def _():
    from twentyone import hand_total, twenty_one
    make = maker
    return hand_total, make, twenty_one

if __name__ == "__main__":
    app.run()
""".replace(
    "@app.cell\n", f"@app.function\n{STOP_AT.replace('stop_at', 'maker')}\n\n@app.cell\n", 1
)
WORKS = {
    "a slow run below the answer": four_answers(f"{LOUIS}\n{MILLIONS}"),
    "below its helper": notebook(FIRST, *THREE, f"{BELOW}\n{MILLIONS}", LEANS),
    "Colab's drive": notebook(f"{COLAB}\n{FIRST}", STOP_AT, *THREE),
    "a question": notebook(f"name = input()\n{FIRST}", STOP_AT, *THREE),
    "Colab's export": script(
        FIRST, f"# Commented out IPython magic to ensure Python compatibility.\n{TIMED}", *THREE
    ),
    "VS Code's export": script(
        "# %%\nfrom IPython import get_ipython",
        FIRST,
        f"# %%\nget_ipython().run_cell_magic('time', '', {STOP_AT!r})",
        *THREE,
    ),
    "a handout of the instructor's": notebook(
        'from twentyone import *\nchapter("exam")\npredict("x", 1)', STOP_AT, *THREE, MILLIONS
    ),
}


@pytest.mark.parametrize("work", WORKS.values(), ids=WORKS)
def test_a_right_answer_earns_its_points(work):
    result = grade(work)
    assert (statuses(result), result["notes"]) == (ALL_PASS, [])


@pytest.mark.parametrize(
    "work",
    [script(MARIMO), File("work.py", four_answers().content + b"\n}\nstray")],
    ids=["marimo", "stray lines"],
)
def test_an_odd_file_is_graded_with_a_note(work):
    result = grade(work)
    assert (statuses(result), notes(result)) == (ALL_PASS, [("chosen", "work.py", None)])


def test_what_a_stopped_statement_had_already_set_still_counts():
    slow = f"if True:\n{textwrap.indent(BELOW, '    ')}\n    while True: pass"
    result = grade(notebook(FIRST, slow, LEANS, *THREE), limits=QUICK)
    assert (statuses(result), notes(result)) == (ALL_PASS, [("dropped", "work.ipynb", 2)])


@pytest.mark.parametrize(
    ("cells", "words", "is_doubted"),
    [
        ([FIRST, BELOW.replace(":", "")], "Cell 2 should define `below`, but stops at", False),
        ([f"{FIRST}\noops(", BELOW], "Cell 1 should define `hand_total`", False),
        ([FIRST, "import absent", "below = absent.lt"], "Cell 2 should define `absent`", True),
        ([FIRST, "x = 1\nbelow = y", "y = 1"], "name 'y' is not defined", False),
    ],
)
def test_the_cell_whose_failure_is_the_cause_is_named(cells, words, is_doubted):
    result = grade(notebook(*cells, LEANS), exercises=("stop_at",))
    message = result["exercises"]["stop_at"]["message"]
    assert words in message
    assert "spelling" not in message
    assert [note["kind"] for note in result["notes"]] == ["chosen"] * is_doubted


def test_a_misspelling_is_not_blamed_on_another_cell():
    work = notebook(FIRST, "from absent import *", STOP_AT.replace("hand_total", "hand_totl"))
    assert grade(work)["exercises"]["stop_at"]["mistake"] != "another cell failed"


def test_an_answer_that_loses_to_a_worse_one_is_shown_to_a_person():
    right, wrong = script(STOP_AT, "from twentyone import *"), notebook(FIRST, OFF_BY_ONE)
    assert notes(grade(right, wrong)) == [("chosen", "work.ipynb", 2)]  # its own chapter counts
    assert notes(grade(notebook(FIRST, STOP_AT, OFF_BY_ONE))) == [("chosen", "work.ipynb", 3)]


@pytest.mark.parametrize(
    "files", [[], [File("work.html", b"<html>")], [File("work.ipynb", b'{"cells": [')]]
)
def test_nobody_whose_file_was_refused_is_told_to_check_the_spelling(files):
    assert "spelling" not in grade(*files)["exercises"]["louis"]["message"]
    assert "spelling" in grade(notebook(FIRST))["exercises"]["louis"]["message"]


def test_shell_lines_are_translated_without_ipython(monkeypatch):
    monkeypatch.setattr(magics, "_ipython", None)
    python, tree = magics.translated("!pip install it's\nx = %time 1\n" * 1_000 + "y = 1")
    assert len(tree.body) == len(python.split("\n")) == 2_001


def test_an_answer_that_draws_is_handed_the_list_of_fonts():
    look = "import os, matplotlib\nLIMIT = 16 + len(os.listdir(matplotlib.get_cachedir()))"
    work = notebook(FIRST, look, STOP_AT_17.replace("< 17", "< LIMIT"))
    assert statuses(grade(work))["stop_at_17"] == "passed"


@pytest.mark.parametrize("chapter", chapter_names())
def test_no_worked_answer_waits_for_a_demonstration(chapter):
    plan = Plan(read(shipped("solutions", chapter)))
    names = answer_names(chapter_part(chapter).exercises)
    for positions in (plan.needed(names), plan.from_the_top(names)):
        statements = [plan.statements[position] for position in positions]
        assert [each.source for each in statements if "ready" in each.reads_now] == []
