"""Chapter 2: functions as arguments, functions as results, and Louis's strategy."""

from twentyone.exercises._02_strategies._louis import LOUIS
from twentyone.exercises._02_strategies._matches import TEST_STRATEGY
from twentyone.exercises._02_strategies._stopping import (
    ALWAYS_DEAL,
    HITS_ON_16,
    STOP_AT,
    STOP_AT_17,
)

EXERCISES = (STOP_AT_17, HITS_ON_16, ALWAYS_DEAL, STOP_AT, TEST_STRATEGY, LOUIS)
