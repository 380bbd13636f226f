"""Chapter 3a: substitution, the shapes of processes, and pipelines."""

from twentyone.chapters.ch03a_recursion import steps
from twentyone.chapters.ch03a_recursion.pipelines import (
    ACCUMULATE,
    BUST_IN_TWO,
    KEEP_CARDS,
    MAP_CARDS,
    from_the_back,
)
from twentyone.chapters.ch03a_recursion.processes import (
    TOTAL_FROM,
    TOTAL_OF,
    WAYS_TO_REACH,
    linked,
    totals_called,
)
from twentyone.exercises import Prediction

TITLE = "Recursion"
EXERCISES = (
    steps.RUN_OF_CARDS,
    totals_called(3, [5, 2, 6, 9, 4]),
    steps.COUNT_LINKED,
    steps.IS_AMONG_LINKED,
    TOTAL_OF,
    TOTAL_FROM,
    steps.ONES_TO_ELEVENS,
    steps.DEALT_ONTO,
    ACCUMULATE,
    MAP_CARDS,
    KEEP_CARDS,
    BUST_IN_TWO,
    WAYS_TO_REACH,
)


def _printed_by_call_out() -> list[int]:
    cards: list[int] = []
    from_the_back(lambda card, others: cards.append(card), None, linked([9, 4, 2]))
    return cards


PREDICTIONS = (
    Prediction(
        "called_out",
        happens=_printed_by_call_out,
        why="Each `print` waits for the call above it to return, so the innermost call, which "
        "holds the last card, prints first.",
        guesses={(9, 4, 2): "That is the order in which the calls begin."},
    ),
    Prediction(
        "accumulated_difference",
        happens=lambda: from_the_back(lambda card, others: card - others, 0, linked([9, 4, 2])),
        why="By substitution it is `9 - (4 - (2 - 0))`, and the innermost brackets come first.",
        guesses={
            3: "That is `(9 - 4) - 2`, which works from the front.",
            -15: "That takes each card away from 0, but `card` is on the left of the minus.",
        },
    ),
)
