"""Chapter 6a: frames, assignment, and what assignment costs."""

from twentyone.chapters.ch06a_state import steps
from twentyone.chapters.ch06a_state.frames import FRAME_PARENTS, cards_dealt
from twentyone.chapters.ch06a_state.objects import (
    FAIR_TRIAL,
    MAKE_BANKROLL,
    MAKE_MONITORED,
    MAKE_PEEKING,
    MAKE_SHOE,
    make_shoe,
)
from twentyone.exercises import Prediction

TITLE = "State"
EXERCISES = (
    steps.FRAMES_FOUND_IN,
    FRAME_PARENTS,
    steps.PARENTS_OF_LAMBDAS,
    steps.STAKES_RETURNED,
    steps.TALLIES_RETURNED,
    steps.MAKE_CARD_ADDER,
    MAKE_SHOE,
    cards_dealt([9, 4, 7, 2]),
    MAKE_BANKROLL,
    steps.DINNER_FUND,
    MAKE_MONITORED,
    MAKE_PEEKING,
    FAIR_TRIAL,
)


def _limit_seen() -> int:
    limit = 17

    def house_limit() -> int:
        return limit

    def louis_asks(limit: int) -> int:
        return house_limit()

    return louis_asks(21)


def _shoe_minus_shoe() -> int:
    shoe = make_shoe([9, 4])
    return shoe() - shoe()


PREDICTIONS = (
    Prediction(
        "limit_seen",
        happens=_limit_seen,
        why="`house_limit` was made in the global frame, so that is the parent of its frame. "
        "The frame of `louis_asks` is not on the way there.",
        guesses={21: "That `limit` is in the caller's frame, and a caller is not a parent."},
    ),
    Prediction(
        "shoe_minus_shoe",
        happens=_shoe_minus_shoe,
        why="Python works from left to right, and the first call changes what the second gives.",
        guesses={
            0: "Substitution says so, but these two calls do not have the same value.",
            -5: "That would be so if the call on the right were made first.",
        },
    ),
)
