"""Chapter 7: exact odds by recursion, memoisation, the best reply, and the tournament entry."""

from twentyone.exercises._07_exact_odds._entry import MY_STRATEGY, entry_table
from twentyone.exercises._07_exact_odds._memoize import MEMOIZE
from twentyone.exercises._07_exact_odds._outcomes import BUST_CHANCE, FAST_OUTCOMES, HAND_OUTCOMES
from twentyone.exercises._07_exact_odds._replying import BEST_CHANCES, BEST_RESPONSE
from twentyone.exercises._07_exact_odds._winning import SHOWDOWN, WIN_PROBABILITY

__all__ = ["EXERCISES", "entry_table"]

EXERCISES = (
    BUST_CHANCE,
    HAND_OUTCOMES,
    MEMOIZE,
    FAST_OUTCOMES,
    SHOWDOWN,
    WIN_PROBABILITY,
    BEST_CHANCES,
    BEST_RESPONSE,
    MY_STRATEGY,
)
