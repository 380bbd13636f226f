"""What a declaration cannot say: causes that must not be named, scores, and luck."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.chapters.worked import verdict_after, worked
from tests.checking.tools import run
from twentyone.tabulation.situations import SITUATIONS

DRAW = "random.randint(1, 5)"
UNTIL = "while wins < n:"


@pytest.mark.parametrize(
    ("name", "change", "false_cause"),
    [
        ("louis", {"< 4": "< 3"}, "falls through"),
        ("louis", {"opponent_up_card != 10": "total != 10"}, "falls through"),
        ("test_strategy", {"for _ in range(n):": UNTIL}, "plays again"),
        ("stop_at_17", {"hand_total": "sum"}, "own up card"),
        ("stop_at_17", {"def ": "hand = (5, 15)\ndef ", "(hand, ": "(my_hand, "}, "up card"),
        ("always_deal", {"lambda: card": "lambda: 10"}, "global"),
        ("stop_at", "def stop_at(n): return stop_at", "wrong parameters"),
        ("stop_at", "stop_at = stop_at(17)", "does not make a function"),
        ("watch_player", {"(strategy)": "(name, strategy)"}, "does not make a function"),
        ("reckless", "reckless = lambda s: lambda h, u: not s(h, u)", "the first card"),
        ("reckless", "reckless = lambda s: lambda h, u: False", "the first card"),
        (
            "play_hand_finite",
            {"return play_": "play_", "_deck(deck))": "_deck(deck)); return hand, deck"},
            "stays on",
        ),
    ],
)
def test_no_false_cause_is_named(name, change, false_cause):
    verdict = verdict_after(name, change)
    assert not verdict.passed
    assert false_cause not in verdict.mistake


@given(st.sampled_from(SITUATIONS))
def test_one_wrong_situation_in_1650_is_found(s):
    flip = f"((hand_up_card(hand), hand_total(hand), opponent_up_card) == {tuple(s)})"
    verdict = verdict_after("stop_at_17", {"hand_total(hand) < 17": f"(hand[1] < 17) != {flip}"})
    assert verdict.summary.lower().startswith(str(s))
    assert sum(cell.islower() for _, cells in verdict.chart["rows"] for cell in cells) == 1


def test_a_test_scores_by_the_faults_it_catches():
    assert verdict_after("both_works", {"(never, never), ": ""}).score == 2 * 7 / 8


def test_an_answer_that_is_right_in_itself_keeps_most_of_its_points():
    assert verdict_after("twenty_one_finite", {"return hand, deck": "return hand, ()"}).score == 1.5


def test_a_fault_in_two_layers_points_to_the_lower():
    change = {"card[1]": "card[0]", "card_value(card) for": "1 for"}
    assert 'Start with `check("make_card")`' in verdict_after("make_hand", change).message


def test_a_check_leaves_the_students_functions_in_place():
    namespace = run(worked("reckless", {"*card_set, card": "card, *card_set"}))
    before = dict(namespace)
    exec("check(reckless)", namespace)
    assert namespace == before


@pytest.mark.parametrize(
    ("mistake", "sizes"),
    [("", "1, 5"), ("off by one", "1, 4"), ("too many cards in a row", "0, 5")],
)
def test_the_verdict_on_a_random_shuffle_does_not_depend_on_luck(mistake, sizes):
    for seed in range(10):
        own_luck = {DRAW: f"rng.randint({sizes})", "(deck):": f"(deck, rng=random.Random({seed})):"}
        verdict = verdict_after("random_shuffle", own_luck)
        assert (verdict.passed, verdict.mistake) == (not mistake, mistake)
