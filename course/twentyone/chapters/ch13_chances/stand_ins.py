"""Right answers, which stand in for a student's earlier ones to find out whose fault it is."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import product
from typing import Any

from twentyone.language import Expression
from twentyone.scheme_kit import Chances, Frame, look_up


def coin() -> Chances:
    """The notebook has the same function, so that a student can paste an example."""
    return {0: Fraction(1, 2), 1: Fraction(1, 2)}


def chain_chances(chances: Chances, next_chances: Callable[[Any], Chances]) -> Chances:
    result: Chances = {}
    for value, chance in chances.items():
        for outcome, further in next_chances(value).items():
            result[outcome] = result.get(outcome, 0) + chance * further
    return result


def joint_chances(several: Sequence[Chances]) -> Chances:
    return {
        values: math.prod(each[value] for each, value in zip(several, values, strict=True))
        for values in product(*several)
    }


def chance_eval(expression: Expression, frame: Frame) -> Chances:
    """For expressions that call only primitives."""
    if isinstance(expression, str):
        return {look_up(expression, frame): 1}
    if not isinstance(expression, tuple):
        return {expression: 1}
    parts = joint_chances([chance_eval(part, frame) for part in expression])
    return chain_chances(parts, lambda values: values[0](*values[1:]))
