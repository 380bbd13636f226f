"""Chapter 7: exact odds by recursion, memoisation, the best reply, and the tournament entry."""

from twentyone.chapters.ch07_exact_odds import steps
from twentyone.chapters.ch07_exact_odds.entry import MY_STRATEGY, entry_table
from twentyone.chapters.ch07_exact_odds.memoize import MEMOIZE
from twentyone.chapters.ch07_exact_odds.outcomes import BUST_CHANCE, FAST_OUTCOMES, HAND_OUTCOMES
from twentyone.chapters.ch07_exact_odds.predictions import PREDICTIONS
from twentyone.chapters.ch07_exact_odds.replying import BEST_CHANCES, BEST_RESPONSE
from twentyone.chapters.ch07_exact_odds.winning import SHOWDOWN, WIN_PROBABILITY

__all__ = ["EXERCISES", "PREDICTIONS", "entry_table"]

TITLE = "Exact odds"
EXERCISES = (
    BUST_CHANCE,
    steps.CHANCE_OVER_21,
    steps.ENDINGS_FROM,
    HAND_OUTCOMES,
    steps.ORDERS_OF_GROWTH,
    MEMOIZE,
    FAST_OUTCOMES,
    steps.CHANCE_WITH_TOTAL,
    SHOWDOWN,
    WIN_PROBABILITY,
    steps.WORTH_OF_16_AND_15,
    BEST_CHANCES,
    steps.TOTALS_WORTH_A_HIT,
    BEST_RESPONSE,
    MY_STRATEGY,
)
