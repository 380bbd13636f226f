"""All that it takes to write an exercise. The course's own checks are built from these names."""

from twentyone.checking.exercise import Exercise, Mistake
from twentyone.checking.expected.comparing import same
from twentyone.checking.expected.decisions import (
    as_decision,
    compare_tables,
    observe_strategy,
    table_of,
    watch_barrier,
)
from twentyone.checking.observing import (
    Unfit,
    as_function,
    forgot_to_return,
    plain,
    printed,
    remark,
    shown,
    shown_deck,
    trying,
)
from twentyone.checking.predictions import Prediction
from twentyone.checking.verdict import Wrong
from twentyone.exercises.dependent import built_on, passing
from twentyone.exercises.higher_order import made_by
from twentyone.exercises.spies import Spy

__all__ = [
    "Exercise",
    "Mistake",
    "Prediction",
    "Spy",
    "Unfit",
    "Wrong",
    "as_decision",
    "as_function",
    "built_on",
    "compare_tables",
    "forgot_to_return",
    "made_by",
    "observe_strategy",
    "passing",
    "plain",
    "printed",
    "remark",
    "same",
    "shown",
    "shown_deck",
    "table_of",
    "trying",
    "watch_barrier",
]
