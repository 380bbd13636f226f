"""Chapter 9: counting, betting by the count, and keeping a bankroll alive."""

from twentyone.exercises._09_counting._bankroll import GROWTH_RATE, IS_RUINED, KELLY_BET
from twentyone.exercises._09_counting._bets import BET_RAMP, SHOULD_INSURE
from twentyone.exercises._09_counting._counts import RUNNING_COUNT, TRUE_COUNT_AFTER

EXERCISES = (
    RUNNING_COUNT,
    TRUE_COUNT_AFTER,
    BET_RAMP,
    SHOULD_INSURE,
    GROWTH_RATE,
    KELLY_BET,
    IS_RUINED,
)
