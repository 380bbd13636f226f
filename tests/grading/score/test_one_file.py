"""The runs of one file: from the top, with hidden cases, with data, and for a cause."""

import pytest

from tests.grading.running import (
    FIRST,
    OFF_BY_ONE,
    QUICK,
    STOP_AT,
    cells_of,
    grade,
    notebook,
    notes,
    shipped,
    statuses,
)
from twentyone.grading.collect.reading import read
from twentyone.grading.replay.plan import Plan
from twentyone.grading.score import one_student
from twentyone.grading.types import File

FILLED_LATER = (
    "LIMITS = alias = {}\ndef stop_at_17(hand, up):\n    return hand_total(hand) < LIMITS[0]"
)


@pytest.fixture
def jobs(monkeypatch):
    """For each job that is run, the steps other than statements, as (action, name)."""
    jobs, run_job = [], one_student.run_job

    def noted(job, **options):
        jobs.append([(step.action, step.name) for step in job["steps"] if step.action != "run"])
        return run_job(job, **options)

    monkeypatch.setattr(one_student, "run_job", noted)
    return jobs


def test_right_answers_and_untouched_blanks_take_one_run(jobs):
    blank = cells_of(shipped("notebooks", "02_strategies"))
    result = grade(notebook(*blank, STOP_AT), exercises=("stop_at", "louis"))
    assert (statuses(result), len(jobs)) == ({"stop_at": "passed", "louis": "missing"}, 1)


def test_the_run_from_the_top_leaves_out_only_our_untouched_demonstrations():
    ours = [
        text for kind, text in cells_of(shipped("notebooks", "02_strategies")) if kind == "code"
    ]
    shown = next(text for text in ours if text.startswith("if ready("))
    adder = next(text for text in ours if "def make_adder" in text)
    cells = [FIRST, shown, adder, f"{shown}  # changed", "print(1)"]

    def cells_run(*more):
        plan = Plan(read(notebook(*cells, *more)))
        return {cell for cell, _ in plan.from_the_top(set())}

    assert cells_run() == {1, 4, 5}
    assert cells_run("make_adder(1)") == cells_run("eval('make_' + 'adder')") == {1, 3, 4, 5, 6}


def test_a_limit_that_cuts_the_run_from_the_top_short_is_told_to_both():
    slow = "for n in range(10**12): pass\nelse: alias[0] = 17"
    result = grade(notebook(FIRST, FILLED_LATER, slow, STOP_AT), limits=QUICK)
    told = {name: "cut short" in each["message"] for name, each in result["exercises"].items()}
    assert [name for name in told if told[name]] == ["stop_at_17"]
    assert "from the top (in cell 3)" in result["exercises"]["stop_at_17"]["message"]
    assert notes(result) == [("dropped", "work.ipynb", 3), ("dropped", "work.ipynb", None)]
    assert "`stop_at_17` may fail here and yet pass" in result["notes"][1]["message"]


def test_no_cause_is_looked_for_until_every_score_is_settled(jobs):
    wrong = notebook(FIRST, OFF_BY_ONE, name="a.ipynb")
    grade(wrong, wrong._replace(name="b.ipynb"), exercises=("stop_at",))
    assert jobs == [[("observe", "stop_at")]] * 4 + [[("explain", "stop_at")]] * 2


def test_the_search_for_one_cause_costs_no_other_answer_its_points():
    work = notebook(
        "class Deck:\n    CARDS = [v for v in range(1, 11) for _ in range(4)]",
        "def fresh_deck():\n    cards = list(Deck.CARDS); cards.pop(); return tuple(cards)",
        "def fresh_deck_with_faces():\n    return tuple(Deck.CARDS) + (10,) * 12",
    )
    result = grade(work, exercises=("fresh_deck", "fresh_deck_with_faces"))
    assert statuses(result) == {"fresh_deck": "failed", "fresh_deck_with_faces": "passed"}


HIDDEN = File(
    "quiz.py",
    b"""from twentyone.exercises import Exercise
Exercise("one", asks="?", cases=[((1,), 1)], hidden=[((7391,), 7391)])
Exercise("two", asks="?", cases=[((2,), 2)])
Exercise("three", asks="?", cases=[((3,), 3)], hidden=[((4,), 4)])
""",
)


@pytest.mark.parametrize("in_this_process", [False, True])
def test_a_hidden_case_leaves_no_trace_in_another_verdict(in_this_process):
    work = notebook(
        "from twentyone import *\nimport quiz",
        "def one(card, hand=[]):\n    hand.append(card)\n    return card",
        "ready(one)",
        "def two(card):\n    raise ValueError(one.__defaults__)",
        "def three(card):\n    return 0 if 7391 in one.__defaults__[0] else card",
    )
    options = {"exercise_files": (HIDDEN,), "in_this_process": in_this_process}
    result = grade(work, exercises=("one", "two", "three"), **options)
    assert statuses(result) == {"one": "passed", "two": "error", "three": "passed"}
    assert "ValueError: ([1" in result["exercises"]["two"]["message"]
    assert "7391" not in str(result)


@pytest.mark.parametrize("otherwise", ["0", "1 / 0", "__import__('os')._exit(1)"])
def test_an_answer_that_is_wrong_only_in_a_hidden_case_fails(otherwise):
    work = notebook(f"def one(card):\n    return 1 if card == 1 else {otherwise}")
    outcome = grade(work, exercises=("one",), exercise_files=(HIDDEN,))["exercises"]["one"]
    assert (outcome["status"], "hidden ones" in outcome["message"]) == ("failed", True)


def test_a_hidden_case_too_is_tried_from_the_top():
    work = notebook("KNOWN = alias = {1: 1}\none = KNOWN.get", "alias[7391] = 7391")
    assert statuses(grade(work, exercises=("one",), exercise_files=(HIDDEN,))) == {"one": "passed"}


PRICED = File(
    "shop.py",
    b"""from pathlib import Path
from twentyone.exercises import Exercise
ITEM = Path("prices.csv").read_text().split(",")[0]
def judge(price):
    return None if Path("prices.csv").read_text().endswith(f",{price}") else "No."
Exercise("price", asks="?", observe=lambda price: price(ITEM), judge=judge)
""",
)


@pytest.mark.parametrize("in_this_process", [False, True])
def test_the_instructors_data_is_there_for_the_answer_the_exercise_and_its_judge(in_this_process):
    answer = "def price(item):\n    return open('prices.csv').read().removeprefix(item + ',')"
    result = grade(
        notebook(answer, name="week/work.ipynb"),
        File("week/prices.csv", b"tea,999"),
        exercises=("price",),
        exercise_files=(PRICED,),
        data_files=(File("prices.csv", b"tea,3"),),
        in_this_process=in_this_process,
    )
    assert (statuses(result), result["notes"]) == ({"price": "passed"}, [])
