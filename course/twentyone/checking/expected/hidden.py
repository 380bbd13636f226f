"""The two things that count apart from an exercise's main observation: hidden cases, and parts.

An observation's "hidden" is a list with the data of each hidden part, or None for a part that went
wrong, because an error's words could give a case away. Only with `partial` is there more than one
part, and then "parts" is the same for the cases that are shown.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from twentyone.checking.exercise import Check, Exercise


def parts_of(exercise: Exercise, check: Check | None) -> Sequence[Check]:
    if check is None:
        return []
    return check.parts() if exercise.partial else [check]


def _passes(parts: Sequence[Check], observed: Any) -> list[bool]:
    observed = [None] * len(parts) if observed is None else observed
    pairs = zip(parts, observed, strict=True)
    return [data is not None and part.judge(data) is None for part, data in pairs]


def passes_hidden(exercise: Exercise, seen: Mapping[str, Any]) -> bool:
    return all(_passes(parts_of(exercise, exercise.hidden_check), seen.get("hidden")))


def alike_on_hidden(exercise: Exercise, results: Any, others: Any) -> bool:
    """Did two answers give the same results in all the hidden cases?"""
    parts = parts_of(exercise, exercise.hidden_check)
    if not results or None in results or None in others:
        return False
    return all(p.are_alike(a, b) for p, a, b in zip(parts, results, others, strict=True))


def parts_passed(exercise: Exercise, seen: Mapping[str, Any]) -> list[bool]:
    """Whether each part of an exercise with `partial` is right. Empty if they were not tried."""
    if not exercise.partial or "parts" not in seen:
        return []
    shown = _passes(parts_of(exercise, exercise.shown_check), seen["parts"])
    return shown + _passes(parts_of(exercise, exercise.hidden_check), seen.get("hidden"))
