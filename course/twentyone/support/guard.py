"""The one guard around a student's code, for checks, probing, widgets and grading."""

import builtins
import io
import linecache
import re
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import nullcontext
from typing import NamedTuple, NoReturn, TypeVar

from twentyone.support.budget import Budget, OutOfTime, Stop, Trace, stop, within
from twentyone.support.replacing import replaced
from twentyone.support.snapshot import borrowed_generators
from twentyone.support.whose import is_students

_T = TypeVar("_T")

MOST_OUTPUT = 20_000  # characters
_DEEPEST = 3_000  # calls, as in Jupyter. Much deeper, Python itself may crash.
_OUR_NAMES = re.compile(r"^twentyone\.support\.errors\.|\b_\w+\.<locals>\.")  # noise to a student
_ONE_AT_A_TIME = threading.RLock()  # the keyboard and the screen belong to the whole process


class AskedForInput(Stop):
    """The code asked a question, and nobody is there to answer."""

    def __init__(self, prompt: object = "") -> None:
        self.prompt = str(prompt)


class Screen(io.StringIO):
    """Keeps the start of what is printed, and drops a flood."""

    def write(self, text: str) -> int:
        super().write(text[: max(0, MOST_OUTPUT - self.tell())])
        return len(text)


def nobody(prompt: object = "") -> NoReturn:
    """A keyboard at which nobody sits."""
    raise stop(AskedForInput(prompt))


class _Keyboard(io.TextIOBase):
    def __init__(self, ask: Callable[..., str]) -> None:
        self._ask = ask

    def readline(self, size: int | None = -1) -> str:  # type: ignore[override]
        return self._ask("") + "\n"

    read = readline


def guarded(
    work: Callable[[], _T],
    budget: Budget | None = None,
    *,
    seed: int | None = None,
    screen: io.TextIOBase | None = None,
    keyboard: Callable[..., str] = nobody,
    trace: Trace | None = None,
) -> _T:
    """Return `work()`, or let through what it raises, or raise OutOfTime or AskedForInput.

    Meanwhile it prints to `screen`, has `keyboard` for `input`, and neither sleeps nor recurses
    so deep that Python crashes. With a `seed` it has the same luck every time, and uses up nobody
    else's random numbers. The guard starts no thread or process, and does without signals.
    """
    screen = screen or Screen()
    in_sys = {
        "stdout": screen,
        "stderr": screen,
        "stdin": _Keyboard(keyboard),
        "setrecursionlimit": lambda limit: None,
    }
    in_builtins: dict[str, object] = {"input": keyboard}
    in_time = {"sleep": lambda seconds: None}
    if hasattr(builtins, "display"):  # Jupyter's
        in_builtins["display"] = lambda *things, **options: print(*things)
    with _ONE_AT_A_TIME, nullcontext() if seed is None else borrowed_generators(seed):
        limit = sys.getrecursionlimit()
        sys.setrecursionlimit(_DEEPEST)
        try:
            with replaced(sys, in_sys), replaced(builtins, in_builtins), replaced(time, in_time):
                return within(budget or Budget(), work, trace)
        finally:
            sys.setrecursionlimit(limit)


class Line(NamedTuple):
    """A line of a student's code."""

    file: str
    number: int
    function: str  # the innermost named one that it stands in, or ""
    text: str

    @property
    def where(self) -> str:
        return f"Line {self.number}" + (f", in `{self.function}`" if self.function else "")


def students_line(error: BaseException, file: str | None = None) -> Line | None:
    """The last line of the student's own that the error came through, or the last in `file`."""
    while isinstance(error, OutOfTime) and isinstance(error.__context__, OutOfTime):
        error = error.__context__
    for frame, number in reversed(list(traceback.walk_tb(error.__traceback__))):
        its_file, around = frame.f_code.co_filename, frame.f_code.co_qualname.split(".<locals>.")
        if its_file == file if file else is_students(its_file):
            text = linecache.getline(its_file, number or 0).strip()[:200]
            name = next((name for name in reversed(around) if "<" not in name), "")
            return Line(its_file, number or 0, name, text)
    return None


def error_text(error: BaseException) -> str:
    """The error in one line, as in "TypeError: its message"."""
    return _OUR_NAMES.sub("", traceback.format_exception_only(error)[-1].strip()[:300])
