"""What both evaluators stand on: frames, procedures, and a stack that is deeper than Python's."""

import difflib
import inspect
import math
from collections.abc import Callable, Generator, Sequence
from typing import Any

from twentyone.scheme.data import (
    EMPTY,
    SchemeError,
    SchemeProcedure,
    Value,
    brief,
    linked,
    unlinked,
)
from twentyone.scheme.syntax import Lambda, Variable

# A task is a recursive function in which `f(x)` is written `(yield f(x))`.
EvaluationTask = Generator["EvaluationTask", Any, Any]

UNDEFINED = object()  # what a name holds until its `define` has been reached
_DEEPEST = 200_000  # tasks that wait for one another

_PYTHON_WORDS = {
    "==": "Scheme writes `(= a b)`.",
    "!=": "Scheme writes `(not (= a b))`.",
    "%": "Scheme writes `(remainder a b)`.",
    "//": "Scheme writes `(quotient a b)`.",
    "return": "A procedure gives the value of its last expression.",
}


def finish(task: EvaluationTask) -> Any:
    """The task's result. The tasks that wait stand in a list, so Python's limit does not apply."""
    waiting, result = [task], None
    while waiting:
        try:
            waiting.append(waiting[-1].send(result))
            result = None
        except StopIteration as ended:
            waiting.pop()
            result = ended.value
        if len(waiting) > _DEEPEST:
            raise SchemeError("The recursion is too deep. Does every path reach a base case?")
    return result


class SchemeFrame:
    __slots__ = ("names", "parent")

    def __init__(self, names: dict[str, Value], parent: "SchemeFrame | None" = None) -> None:
        self.names, self.parent = names, parent

    def holding(self, variable: Variable) -> dict[str, Value]:
        """The names of the nearest frame that has this one."""
        frame: SchemeFrame | None = self
        while frame:
            if variable.name in frame.names:
                return frame.names
            frame = frame.parent
        close = difflib.get_close_matches(variable.name, self._visible(), n=1, cutoff=0.8)
        guess = f" Did you mean `{close[0]}`?" if close else ""
        if variable.name in _PYTHON_WORDS:
            guess = f" {_PYTHON_WORDS[variable.name]}"
        raise SchemeError(
            f"`{variable.name}` is not defined, and is not built into this Scheme.{guess}",
            variable.place,
        )

    def look_up(self, variable: Variable) -> Value:
        value = self.holding(variable)[variable.name]
        if value is UNDEFINED:
            raise SchemeError(f"`{variable.name}` is used before its `define`.", variable.place)
        return value

    def _visible(self) -> list[str]:
        return [*self.names, *(self.parent._visible() if self.parent else ())]


class Compound(SchemeProcedure):
    """The value of a `lambda`: its code, and the frame in which it was made."""

    def __init__(self, code: Lambda, frame: SchemeFrame) -> None:
        self.name, self.code, self.frame = code.name, code, frame

    def frame_for(self, arguments: Sequence[Value]) -> SchemeFrame:
        code, count = self.code, len(self.code.parameters)
        _count_arguments(self, arguments, count, math.inf if code.rest else count)
        names = dict.fromkeys(code.defined, UNDEFINED)
        names.update(zip(code.parameters, arguments, strict=False))
        if code.rest:
            names[code.rest] = linked(arguments[count:])
        return SchemeFrame(names, self.frame)


class Primitive(SchemeProcedure):
    """A procedure that is written in Python. It raises TypeError to refuse its arguments."""

    def __init__(self, name: str, function: Callable[..., Value]) -> None:
        self.name, self.function = name, function
        code = function.__code__
        self.fewest = code.co_argcount - len(function.__defaults__ or ())
        self.most = math.inf if code.co_flags & inspect.CO_VARARGS else code.co_argcount

    def call(self, arguments: Sequence[Value]) -> Value:
        _count_arguments(self, arguments, self.fewest, self.most)
        try:
            return self.function(*arguments)
        except TypeError as error:
            raise SchemeError(f"`{self.name}` {error}.") from None
        except ZeroDivisionError:
            raise SchemeError(f"`{self.name}` cannot divide by zero.") from None
        except SchemeError:
            raise
        except (RecursionError, OverflowError, MemoryError, ValueError):
            raise SchemeError(f"`{self.name}` was given something too large.") from None


def _count_arguments(
    procedure: SchemeProcedure, arguments: Sequence[Value], fewest: int, most: float
) -> None:
    if not fewest <= len(arguments) <= most:
        wanted = f"at least {fewest}" if len(arguments) < fewest else f"at most {most}"
        raise SchemeError(
            f"`{procedure.name}` was given the wrong number of arguments: {len(arguments)}. "
            f"It takes {fewest if fewest == most else wanted}."
        )


APPLY = Primitive("apply", lambda procedure, *arguments: None)  # `callee` does its work


def callee(values: Sequence[Value]) -> tuple[Compound | Primitive, Sequence[Value]]:
    """The procedure that the values of a call's parts ask for, and its arguments."""
    while values[0] is APPLY:
        items, end = unlinked(values[-1])
        if len(values) < 3 or end is not EMPTY:
            raise SchemeError("`apply` needs a procedure first, and a list last.")
        values = [*values[1:-1], *items]
    if not isinstance(values[0], Compound | Primitive):
        raise SchemeError(
            f"{brief(values[0])} is not a procedure, but it stands first in a pair of brackets. "
            "In Scheme, brackets always mean a call, and the procedure comes first inside them: "
            "`(f x)` and `(< a b)`, not `f(x)` and `(a < b)`."
        )
    return values[0], values[1:]
