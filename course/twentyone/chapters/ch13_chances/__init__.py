"""Chapter 13: `random` gives every value with its chance, and the game gives its exact odds."""

from math import comb
from typing import Any

from twentyone.chapters.ch13_chances.distributions import (
    CHAIN_CHANCES,
    JOINT_CHANCES,
    MAP_CHANCES,
    RESCALE_CHANCES,
    UNIFORM_CHANCES,
)
from twentyone.chapters.ch13_chances.evaluator import CHANCE_EVAL, CHANCE_IF_FORM, REMEMBERED_CALL
from twentyone.chapters.ch13_chances.texts import BUSTING_CARD_IN_SCHEME, WINS_IN_SCHEME
from twentyone.exercises import Prediction

TITLE = "Chances"
EXERCISES = (
    UNIFORM_CHANCES,
    MAP_CHANCES,
    CHAIN_CHANCES,
    JOINT_CHANCES,
    CHANCE_EVAL,
    CHANCE_IF_FORM,
    REMEMBERED_CALL,
    WINS_IN_SCHEME,
    RESCALE_CHANCES,
    BUSTING_CARD_IN_SCHEME,
)


def _chances(text: str) -> dict[Any, Any]:
    from twentyone.scheme import GAME, chances

    return chances(GAME + text)


def _louis_wins_seven_or_more() -> float:
    from twentyone import odds
    from twentyone.strategies import louis, stop_at

    wins = odds.win_probability(louis, stop_at(17))
    return float(sum(comb(10, k) * wins**k * (1 - wins) ** (10 - k) for k in range(7, 11)))


PREDICTIONS = (
    Prediction(
        "sums_of_two_cards",
        happens=lambda: len(_chances("(+ (deal) (deal))")),
        why="There are 100 pairs of cards, but their sums run only from 2 to 20. Equal sums merge.",
        guesses={100: "That is the number of pairs.", 20: "Two cards never add up to 1."},
    ),
    Prediction(
        "true_and_one",
        happens=lambda: len(dict.fromkeys([1, True])),
        why="To Python, `True == 1`, so the two are the same key.",
        guesses={2: "That is what Scheme would need."},
    ),
    Prediction(
        "one_card_twice",
        happens=lambda: len(_chances("(let ((card (deal))) (+ card card))")),
        why="The body is evaluated once for each card. In each of those frames, `card` has one "
        "certain value. So the results are 2, 4, 6 and so on, up to 20.",
        guesses={19: "That is for two cards. Here `deal` is called once."},
    ),
    Prediction(
        "seven_of_ten",
        happens=_louis_wins_seven_or_more,
        within=0.02,
        why="It is rare, but it happens. Somebody who plays ten games on many evenings will have "
        "such an evening, and will remember it.",
    ),
    Prediction(
        "both_coins",
        happens=lambda: float(
            _chances("(let ((a (random 2)) (b (random 2))) (require (> (+ a b) 0)) (+ a b))")[2]
        ),
        within=0.01,
        why="Of the four equally likely runs, `require` removes one. Three are left, and in one of "
        "those both coins are 1.",
        guesses={
            0.5: "That would be right if we knew which coin is 1.",
            0.25: "That is the chance before we know anything.",
        },
    ),
)
