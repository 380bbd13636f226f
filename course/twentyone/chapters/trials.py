"""Exercises that are specified by lines of Python, which a student can paste into a cell.

A trial has a right value and may have a right process, which spies take notes on.
Chapters 3a, 6a, 6b and 11 are written in this way.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from types import CodeType
from typing import Any, NamedTuple

from twentyone.exercises import (
    Exercise,
    Unfit,
    Wrong,
    as_function,
    forgot_to_return,
    plain,
    same,
    shown,
    shown_deck,
    trying,
)

Note = Callable[[object], None]
Helpers = Callable[[Note], Mapping[str, object]]  # the other names that trials use, spies included
Process = Callable[[list[Any], Any], Wrong | None]  # (the notes, what is expected) -> a complaint

SINCE = "1.1.0"
_DEEPEST_VALUE = 20
_MOST_NOTES = 100


class Trial(NamedTuple):
    """Statements and a last expression, joined by "; ", and what should come of them."""

    code: str
    right: Any
    process: Any = None

    @property
    def subject(self) -> str:
        """The start of a sentence about it."""
        statements, _, expression = self.code.rpartition("; ")
        return f"After `{statements}`, `{expression}`" if statements else f"`{expression}`"


def by_trials(
    signature: str,
    trials: Sequence[Trial],
    *,
    helpers: Helpers = lambda note: {},
    process: Process | None = None,
    first: Callable[[Any], object] = lambda answer: None,
    none_is_a_value: bool = False,
    **rest: Any,
) -> Exercise:
    """An exercise that asks for `signature`. `first` may look at the answer before any trial.

    Where `none_is_a_value`, as it is for linked cards, it is not taken for a missing `return`.
    """
    name, *parameters = re.findall(r"\w+", signature)
    rights = {trial.code: plain(trial.right, _DEEPEST_VALUE) for trial in trials}

    def observe(answer: Any, *needs: Any) -> dict[str, Any]:
        first(as_function(answer, *parameters))
        answers = {name: answer, **dict(zip(rest.get("needs", ()), needs, strict=True))}
        seen: dict[str, Any] = {}
        all_right = True
        for trial in trials:
            try:
                seen[trial.code] = _run(trial, helpers, answers)
                gives_none = seen[trial.code]["value"] is None
                if gives_none and trial.right is not None and not none_is_a_value:
                    raise forgot_to_return(trial.subject)
                all_right = all_right and same(seen[trial.code]["value"], rights[trial.code])
            except (Exception, Unfit):
                if all_right:  # otherwise the earlier and simpler failure is the one to tell
                    raise
                seen[trial.code] = None
        return seen

    def judge(seen: dict[str, Any]) -> str | Wrong | None:
        for trial in trials:
            if not same(seen[trial.code]["value"], rights[trial.code]):
                gives = seen[trial.code]["shown"]
                return f"{trial.subject} gives {gives}; it should give {shown(trial.right)}."
        for trial in (trial for trial in trials if trial.process is not None):
            if process and (fault := process(seen[trial.code]["notes"], trial.process)):
                case = f"{trial.subject} gives the right value, but {fault.case}"
                return Wrong(case, mistake=fault.mistake, advice=fault.advice, credit=0.5)
        return None

    return Exercise(name, observe=observe, judge=judge, **{"since": SINCE, **rest})


def _run(trial: Trial, helpers: Helpers, answers: Mapping[str, object]) -> dict[str, Any]:
    notes: list[Any] = []

    def note(event: object) -> None:
        notes.append(plain(event))
        if len(notes) > _MOST_NOTES:
            raise Unfit(
                f"{trial.subject} needs only a few steps, but was still going after {_MOST_NOTES}.",
                "does not stop",
                "Python works out a call's arguments before it makes the call. Work that should "
                "wait must stand inside a function, such as a `lambda`.",
            )

    trying(f"`{trial.code}`")
    names = {**helpers(note), **answers}
    tables = [(table, table.copy()) for table in answers.values() if isinstance(table, dict)]
    statements, expression = _compiled(trial.code)
    try:
        exec(statements, names)
        value = eval(expression, names)
    finally:  # a trial may add to a student's table, and must leave it as it was
        for table, before in tables:
            table.clear()
            table.update(before)
    return {"value": plain(value, _DEEPEST_VALUE), "shown": shown_steadily(value), "notes": notes}


def shown_steadily(value: object) -> str:
    """As `shown`, but with words for the functions in a value, whose addresses would vary."""
    text = shown(value)
    if not re.search(r"<\w| at 0x", text):
        return text
    return (shown_deck if isinstance(value, tuple) else shown)(plain(value)).replace("'", "")


@cache
def _compiled(code: str) -> tuple[CodeType, CodeType]:
    statements, _, expression = code.rpartition("; ")
    return compile(statements, __file__, "exec"), compile(expression, __file__, "eval")


def by_hand(
    name: str, items: Sequence[object], describe: Callable[[int], str], **rest: Any
) -> Exercise:
    """A list that is worked out on paper. The verdict says where it first goes wrong, no more.

    `describe(0)` says what the first place in the list stands for.
    """

    def observe(answer: Any) -> Any:
        if not isinstance(answer, list | tuple):
            raise Unfit(f"`{name}` is {shown(answer)}; it should be a list, in square brackets.")
        return [x.strip().lower() if isinstance(x, str) else plain(x) for x in answer[:_MOST_NOTES]]

    def judge(seen: list[Any]) -> str | None:
        for place, (yours, wanted) in enumerate(zip(seen, items, strict=False)):
            if yours != wanted:
                return f"{describe(place)} is not {shown(yours)}."
        if len(seen) > len(items):
            return "Your list starts well, but it goes on too long."
        return "Your list ends too soon." if len(seen) < len(items) else None

    return Exercise(name, observe=observe, judge=judge, **{"since": SINCE, **rest})
