"""Chapter 3: strategies made from strategies, and a test of the student's own."""

from twentyone.chapters.ch03_combinators import steps
from twentyone.chapters.ch03_combinators.predictions import PREDICTIONS as PREDICTIONS
from twentyone.chapters.ch03_combinators.testing import BOTH_WORKS
from twentyone.chapters.ch03_combinators.voting import BOTH, EITHER, MAJORITY
from twentyone.chapters.ch03_combinators.watching import WATCH_PLAYER

TITLE = "Combinators"
EXERCISES = (
    steps.WITH_A_LIMIT,
    WATCH_PLAYER,
    BOTH,
    EITHER,
    MAJORITY,
    steps.IS_BUST_WORKS,
    steps.STOP_AT_17_WORKS,
    BOTH_WORKS,
)
