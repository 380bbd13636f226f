"""Calling a student's answer under guard. Only plain data comes out.

An observation's "outcome" is one of: absent, blank, imported, waiting (there is nothing to call);
unfit, raised, timeout (the call went wrong); observed (the exercise's own "data" is there).
`hidden.py` describes "hidden" and "parts", and "diagnosis" is what `diagnose` has added.
"""

import inspect
import pkgutil
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from functools import partial
from types import CodeType
from typing import Any, NoReturn, TypeVar

from twentyone.checking.answers import is_blank
from twentyone.checking.exercise import Check, Exercise, watchable
from twentyone.checking.expected.hidden import parts_of
from twentyone.checking.observing import NOTES, Notes, Unfit
from twentyone.checking.reach import BORROWED, is_shell, refuse_what_is_barred
from twentyone.support.budget import Budget, OutOfTime
from twentyone.support.guard import AskedForInput, error_text, guarded, students_line
from twentyone.support.replacing import replaced
from twentyone.support.whose import is_imported

Observation = dict[str, Any]
_T = TypeVar("_T")

_NO_KEYBOARD = Unfit(
    "Yours asks for something at the keyboard.",
    "asks for input",
    "Nobody is there to answer during a check. Work from the arguments alone, "
    "without `input` or `ask_hit`.",
)


def observe(
    exercise: Exercise, answers: Mapping[str, object], budget: Budget | None = None
) -> Observation:
    """Observe the answer that `answers` holds under the exercise's name."""
    if lack := _lack(exercise.name, answers):
        return {"outcome": lack}
    if waits := [name for name in exercise.needs if _lack(name, answers)]:
        return {"outcome": "waiting", "names": waits}
    arguments = [answers[name] for name in exercise.answer_names]
    try:
        refuse_what_is_barred(arguments, exercise.forbid)
    except Unfit as unfit:
        return {"outcome": "unfit", "is_barred": True, **vars(unfit)}
    seen = observe_freely(exercise, arguments, budget)
    if not exercise.is_own and all(map(is_shell, arguments)):  # an instructor may give it credit
        seen["is_shell"] = True
    earns_parts = exercise.partial and seen["outcome"] != "blank" and not seen.get("is_barred")
    if earns_parts:
        seen["parts"] = observe_parts(exercise, exercise.shown_check, arguments)
        if seen["outcome"] == "timeout" and None not in seen["parts"]:  # each alone is in time
            data = [item for part in seen["parts"] for item in part]
            seen |= {"outcome": "observed", "data": data, "remarks": []}
    if exercise.hidden_check and (earns_parts or seen["outcome"] == "observed"):
        seen["hidden"] = observe_parts(exercise, exercise.hidden_check, arguments)
    return seen


def observe_freely(
    exercise: Exercise, arguments: Sequence[object], budget: Budget | None = None
) -> Observation:
    """Observe an answer, whoever wrote it, on all but the hidden cases."""
    notes = Notes()
    try:
        data = attempt(exercise, lambda: exercise.observe(*arguments), notes, budget)
    except Unfit as unfit:
        return {"outcome": "unfit", "is_barred": unfit is BORROWED, **vars(unfit)}
    except AskedForInput:
        return {"outcome": "unfit", **vars(_NO_KEYBOARD)}
    except NotImplementedError:
        return {"outcome": "blank"}
    except OutOfTime as error:
        return {"outcome": "timeout", "case": notes.case, **_place(error)}
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        from twentyone.checking.explain.errors import explanation_of

        return {
            "outcome": "raised",
            "explanation": explanation_of(error),
            "case": notes.case,
            "error": error_text(error),
            **_place(error),
        }
    return {"outcome": "observed", "data": data, "remarks": notes.remarks}


def attempt(
    exercise: Exercise, work: Callable[[], _T], notes: Notes, budget: Budget | None = None
) -> _T:
    """Return `work()`, done under the guard and with the exercise's `library` out of bounds."""
    tripwires = _tripwires(exercise)
    NOTES.append(notes)
    try:
        with ExitStack() as stack:
            for function, code in tripwires.items():
                stack.enter_context(replaced(function, {"__code__": code}))
            result = guarded(work, budget or Budget(exercise.seconds), seed=21, screen=notes.output)
    finally:
        NOTES.pop()
    if notes.has_borrowed:  # the answer caught what was raised then
        raise BORROWED.with_traceback(None)
    return result


def observe_parts(
    exercise: Exercise, check: Check | None, arguments: Sequence[object]
) -> list[Any]:
    """The data of each part, or None for one in which anything goes wrong."""
    observed: list[Any] = []
    for part in parts_of(exercise, check):
        try:
            observed.append(attempt(exercise, partial(part.observe, *arguments), Notes()))
        except KeyboardInterrupt:
            raise
        except BaseException:
            observed.append(None)
    return observed


def _lack(name: str, answers: Mapping[str, object]) -> str:
    if name not in answers:
        return "absent"
    if is_blank(answers[name]):
        return "blank"
    return "imported" if is_imported(name, answers[name]) else ""


def _place(error: BaseException) -> dict[str, str]:
    line = students_line(error)
    return {"where": line.where if line else "", "line": line.text if line else ""}


def _tripwires(exercise: Exercise) -> dict[object, CodeType]:
    """Code to put in place of each library function that the answer may not call."""
    changes: dict[object, CodeType] = {}
    for entry in exercise.library:
        forbidden: Callable[..., Any] = (
            pkgutil.resolve_name(entry) if isinstance(entry, str) else entry
        )
        if hasattr(forbidden, "cache_clear"):  # a remembered result would be given without a call
            forbidden.cache_clear()
        function = watchable(forbidden)
        tripwire = _generator_tripwire if inspect.isgeneratorfunction(function) else _tripwire
        changes[function] = tripwire.__code__
    return changes


def _tripwire(*arguments: object, **keywords: object) -> NoReturn:
    # This code stands in for a library function's, whatever name the student reaches it by.
    # It runs with that function's globals, hence the import.
    from twentyone.checking.observe import _borrowed

    _borrowed()


def _generator_tripwire(*arguments: object, **keywords: object) -> Iterator[NoReturn]:
    from twentyone.checking.observe import _borrowed

    yield _borrowed()


def _borrowed() -> NoReturn:
    NOTES[-1].has_borrowed = True
    raise BORROWED.with_traceback(None)
