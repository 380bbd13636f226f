"""Chapter 3: strategies made from strategies, and a test of the student's own."""

from twentyone.exercises._03_combinators._testing import BOTH_WORKS
from twentyone.exercises._03_combinators._voting import BOTH, EITHER, MAJORITY
from twentyone.exercises._03_combinators._watching import WATCH_PLAYER

EXERCISES = (WATCH_PLAYER, BOTH, EITHER, MAJORITY, BOTH_WORKS)
