"""Exercises whose answers call earlier answers: the blame goes to the one that is wrong."""

import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any

from twentyone.checking.exercise import Exercise, Mistake, varied
from twentyone.checking.observing import BUILT_ON, Unfit, is_replay, remark
from twentyone.checking.verdict import Wrong
from twentyone.support.whose import author_of

Functions = Mapping[str, Callable[..., Any]]

_FOLLOWS_THROUGH = Mistake(
    "built on an answer that is not right yet",
    "Leave this one as it is, and fix the earlier one.",
    when=lambda data: isinstance(data, dict) and BUILT_ON in data,
    credit=0.75,
)


def passing(observe: Callable[[], Any], judge: Callable[[Any], object]) -> Any:
    """The observed data if the judge would pass it, or else None."""
    try:
        data = observe()
        return data if judge(data) is None else None
    except (Exception, Unfit):
        return None


def built_on(
    exercise: Exercise, below: Sequence[Exercise], stand_ins: Functions, barrier: str = ""
) -> Exercise:
    """The same exercise, but pointing at one of those `below` when the fault lies there.

    `stand_ins` are right answers to put in their place. If they keep their data in a form of
    their own, give `barrier`: the remark for a right answer that does not work with them.
    """
    observe_alone, judge_alone = exercise.observe, exercise.judge

    def observe(answer: Any, *needs: Any) -> Any:
        if is_replay():
            return observe_alone(answer, *needs)
        namespace, luck = _namespace_of(answer, *needs), random.getstate()
        given = dict(zip(exercise.needs, needs, strict=True))
        used = set(given)

        def observe_with_stand_ins() -> Any:
            with _standing_in(namespace, stand_ins, used):
                return observe_alone(answer, *(stand_ins.get(n, f) for n, f in given.items()))

        if (data := passing(partial(observe_alone, answer, *needs), judge_alone)) is not None:
            if barrier and passing(observe_with_stand_ins, judge_alone) is None:
                remark(barrier)
            return data
        right_in_itself = passing(observe_with_stand_ins, judge_alone) is not None
        answers = namespace | given
        for lower in below:
            if lower.name in used and not _passes(lower, answers):
                if right_in_itself:
                    return {BUILT_ON: lower.name}
                raise Unfit(
                    f"Yours is built on `{lower.name}`, which does not pass yet. "
                    f'Start with `check("{lower.name}")`.'
                )
        random.setstate(luck)  # a replay starts from there, and must give what the verdict tells
        return observe_alone(answer, *needs)

    def judge(data: Any) -> str | Wrong | None:
        if isinstance(data, dict) and BUILT_ON in data:
            return (
                f"Yours is right in itself, but it is built on `{data[BUILT_ON]}`, "
                "which does not pass yet."
            )
        return judge_alone(data)

    mistakes = (_FOLLOWS_THROUGH, *exercise.mistakes)
    arguments = (exercise, below, stand_ins, barrier)
    return varied(exercise, observe=observe, judge=judge, mistakes=mistakes, built_on=arguments)


def _passes(exercise: Exercise, answers: Mapping[str, Any]) -> bool:
    arguments = [answers.get(name) for name in (exercise.name, *exercise.needs)]
    return passing(partial(exercise.observe, *arguments), exercise.judge) is not None


def _namespace_of(*answers: Any) -> dict[str, Any]:
    """Where the student's functions look up one another."""
    for answer in answers:
        namespace: dict[str, Any] = getattr(answer, "__globals__", {})
        if namespace and author_of(answer) != "course":
            return namespace
    return {}


@contextmanager
def _standing_in(namespace: dict[str, Any], stand_ins: Functions, used: set[str]) -> Iterator[None]:
    """Put the stand-ins in the namespace for a while, and note which of them are called."""

    def call(name: str, *arguments: Any, **keywords: Any) -> Any:
        used.add(name)
        return stand_ins[name](*arguments, **keywords)

    before = {name: namespace[name] for name in stand_ins if name in namespace}
    try:
        namespace.update({name: partial(call, name) for name in before})
        yield
    finally:
        namespace.update(before)
