"""A failing verdict shows the student's own lines and values. Each value was worked out by hand."""

import json
from dataclasses import asdict

import pytest

from tests.chapters.worked import verdict_after
from tests.checking.tools import run, verdict_on
from twentyone.checking.catalogue import course
from twentyone.checking.diagnose.search import diagnosed
from twentyone.checking.judge import judge
from twentyone.checking.observe import observe
from twentyone.checking.render import verdict_html, verdict_text
from twentyone.checking.verdict import Verdict
from twentyone.exercises import Exercise, trying
from twentyone.recording.run_table import _is_obvious

TOTAL = Exercise("add_up", asks="Add.", cases=[(([],), 0), (([4, 5, 6],), 15)], hints="Loop.")


def shown(verdict):
    assert len(verdict.run["rows"]) <= 12
    assert Verdict(**json.loads(json.dumps(asdict(verdict)))).run == verdict.run
    return " ".join(verdict_text(verdict).split())


def rows(verdict):
    return [(row["line"], row["says"] or row["code"]) for row in verdict.run["rows"]]


def test_the_lines_of_the_failing_case_in_order():
    verdict = verdict_on(
        TOTAL,
        """
        def add_up(cards):
            total = 0
            for card in cards:
                total = max(total, card)
            return total
        """,
        search=True,
    )
    assert rows(verdict) == [
        (0, "add_up(cards = [4, 5, 6])"),
        (2, "`total` becomes `0`"),
        (3, "`total` is `0`; `card` becomes `4`"),
        (4, "`total` becomes `4`"),
        (3, "`total` is `4`; `card` becomes `5`"),
        (4, "`total` becomes `5`"),
        (3, "`total` is `5`; `card` becomes `6`"),
        (4, "`total` becomes `6`"),
        (3, "there is no further item, so the loop ends"),
        (5, "returns `6`"),
    ]
    assert 'hint("add_up")' in verdict.run["offer"]
    assert "environment(add_up, [4, 5, 6])" in verdict.run["offer"]
    assert not verdict.spots
    assert "<details open" in verdict_html(verdict)


def test_it_is_folded_when_a_line_is_marked_and_text_stays_text():
    verdict = verdict_on(TOTAL, "def add_up(cards):\n tag = '<b>'\n return sum(cards) + 1", True)
    assert verdict.spots
    assert "<details style" in verdict_html(verdict)
    assert "&lt;b&gt;" in verdict_html(verdict)


@pytest.mark.parametrize(
    ("name", "change", "facts"),
    [
        (
            "evaluate_if",
            """
            def evaluate_if(operands, env):
                if evaluate(operands[1], env):
                    return evaluate(operands[0], env)
                return evaluate(operands[2], env)
            """,
            ["operands = (False, 1, 2)", "`operands[1]` is `1`"],
        ),
        (
            "fair_trial",
            """
            def fair_trial(players, house, cards, games):
                results, wins = [], 0
                for player in players:
                    shoe = make_shoe(cards)
                    for _ in range(games):
                        wins += twenty_one(player, house, shoe)
                    results.append(wins)
                return results
            """,
            ["for player in players: `wins` is `1`"],
        ),
        (
            "stream_take",
            "def stream_take(n, stream):\n    return list(stream[:n])",
            ["stream = stream pair (", "a promise)", "`stream[:n]` is"],
        ),
        (
            "ben",
            {"bust_risk(hand_total(hand), unseen)": "bust_risk(hand, unseen)"},
            ["in `ben`: lambda", "`bust_risk(total = hand(up card", "passes its own check"],
        ),
        (
            "louis_napkin",
            {'("!=", "opponent", 10)': '("==", "opponent", 10)'},
            ['("==", "opponent", 10) `opponent` is `1`; gives `False`', "napkin_lab(louis_napkin)"],
        ),
        (
            "louis",
            """
            def louis(hand, opponent_up_card):
                if hand_total(hand) < 12:
                    return True
                return False
            """,
            ["total 12), opponent_up_card = 1)", "`hand_total(hand)` is `12`; the test is false"],
        ),
    ],
)
def test_it_shows_what_an_assistant_would_point_at(name, change, facts):
    words = shown(verdict_after(name, change, search=True))
    for fact in facts:
        assert fact in words


def test_an_error_shows_the_values_in_its_line():
    source = "def add_up(cards):\n    return sum(cards[n + 1] for n in range(len(cards)))"
    assert "`cards` is `[4, 5, 6]`" in shown(verdict := verdict_on(TOTAL, source, True))
    assert "`n + 1` is in turn `1`, `2`, `3`" in shown(verdict)
    assert rows(verdict)[-1][1].endswith("raises `IndexError`")


def test_an_endless_loop_shows_what_does_not_change():
    quick = Exercise("add_up", asks="Add.", cases=[(([4, 5],), 9)], seconds=0.1)
    source = """
        def add_up(cards):
            total = place = 0
            while place < len(cards):
                total += cards[place]
            return total
        """
    words = shown(verdict_on(quick, source, search=True))
    assert "The loop at line 3" in words
    assert "`place` stayed `0`" in words


def test_a_run_that_the_check_ends_raises_no_error_of_the_students():
    verdict = verdict_on(TOTAL, "def add_up(cards):\n    return int(input())", search=True)
    assert "raises" not in verdict_text(verdict)
    assert "AskedForInput" not in verdict_text(verdict)
    source = "def endless_shoe(deal):\n    while True:\n        deal()"
    assert "the check stops the run here" in shown(verdict_after("endless_shoe", source, True))


def test_an_endless_recursion_shows_its_first_calls():
    source = "def add_up(cards):\n    return add_up(cards[1:])"
    assert "none of those had returned" in shown(verdict_on(TOTAL, source, search=True))


def test_a_long_run_keeps_its_base_case_and_says_what_is_left_out():
    long = Exercise("down", asks="Count.", cases=[(30, 30)])
    source = "def down(n):\n    if n == 0:\n        return 7\n    return 1 + down(n - 1)"
    verdict = verdict_on(long, source, search=True)
    assert "down(n = 0)" in shown(verdict)
    assert "call_tree(down, 30)" in verdict.run["offer"]
    lines = [row for row in verdict.run["rows"] if row["line"]]
    assert len(lines) + sum(row["skipped"] for row in verdict.run["rows"]) == 31 * 2


def test_a_function_on_one_line():
    verdict = verdict_on(TOTAL, "def add_up(cards): return len(cards) ** 2", search=True)
    assert rows(verdict)[1] == (1, "`len(cards)` is `3`; returns `9`")


def test_examples_show_their_whole_sitting():
    text = ">>> shoe = Pile([9, 4])\n>>> shoe.deal()\n9\n>>> shoe.deal()\n4"
    source = """
        class Pile:
            def __init__(self, cards):
                self.cards = cards
            def deal(self):
                return self.cards[0]
        """
    verdict = verdict_on(Exercise("Pile", asks="Deal.", examples=text), source, search=True)
    assert [line for line, _ in rows(verdict)] == [0, 3, 0, 5, 0, 5]
    assert "`self` becomes `Pile(cards=[9, 4])`" in shown(verdict)


def test_an_observer_that_names_its_call():
    def observe_halves(answer):
        results = []
        for n in (2, 25, 4):
            trying(f"half of {n}")
            results.append(answer(n))
        return results

    def judge_halves(results):
        return None if results[1] == 12.5 else "Half of 25 is 12.5."

    exercise = Exercise("half", asks="Halve.", observe=observe_halves, judge=judge_halves)
    verdict = verdict_on(exercise, "def half(n):\n    return n >> 1", search=True)
    assert rows(verdict) == [(0, "half(n = 25)"), (2, "returns `12`")]


def test_a_hidden_case_is_never_shown():
    exercise = Exercise("double", asks="Double.", cases=[(2, 4)], hidden=[(9173, 18346)])
    for source in ("def double(n): return n * n", "def double(n): return 4 // (n == 2)"):
        verdict = verdict_on(exercise, source, search=True)
        assert not verdict.passed
        assert verdict.run is None
        assert "9173" not in verdict_html(verdict)


@pytest.mark.parametrize("empty", ["{}", "Counter()"])
def test_nor_is_a_hidden_case_that_the_answer_remembers(empty):
    exercise = Exercise("double", asks="Double.", cases=[(2, 4)], hidden=[(9173, 18346)])
    source = (
        f"from collections import Counter\nmemo = {empty}\ndef double(n):\n memo[n] = 1\n return 7"
    )
    assert "9173" not in verdict_html(verdict_on(exercise, source, search=True))


def test_the_replay_leaves_the_students_objects_alone():
    answers = run("asked = []\ndef add_up(cards):\n    asked.append(cards)\n    return len(cards)")
    seen = observe(TOTAL, answers)
    assert "run" in diagnosed(TOTAL, answers, seen, {})
    assert answers["asked"] == [[], [4, 5, 6]]


@pytest.mark.parametrize("nonsense", [7, {"rows": [1]}, {"rows": [{"line": "x"}]}, {"rows": []}])
def test_a_run_that_makes_no_sense_is_left_out(nonsense):
    seen = observe(TOTAL, run("def add_up(cards): return 0"))
    assert judge(TOTAL, seen | {"run": nonsense}) == judge(TOTAL, seen)


def test_lines_left_out_of_a_call_are_counted_below_its_heading():
    source = """
        def make_shoe(cards):
            place = 0
            def next_card():
                nonlocal place
                card = cards[place]
                place += 1
                return card
            return next_card
        """
    table = verdict_on(course()["make_shoe"], source, search=True).run["rows"]
    assert [(row["code"], row["skipped"]) for row in table[7:9]] == [
        ("next_card()", 0),
        ("place += 1", 1),
    ]


def test_a_part_that_the_clock_left_without_a_value_is_not_told():
    assert _is_obvious("len(cards)", [], "while place < len(cards):")
