"""Running a student's function for a widget, where nothing may block, hang or crash."""

import random
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

from twentyone.support.budget import Budget, OutOfTime
from twentyone.support.errors import UserError
from twentyone.support.guard import (
    AskedForInput,
    Screen,
    error_text,
    guarded,
    nobody,
    students_line,
)

_T = TypeVar("_T")

PATIENCE = 5.0  # seconds of processor time, after which a call is taken to be an endless loop


class Attempt(NamedTuple):
    """How far one call got: to a result, to a problem, or to a prompt that has no reply yet."""

    printed: str
    result: Any = None
    problem: str = ""
    prompt: str | None = None


def attempt(
    who: str, work: Callable[[], Any], seed: object, replies: Sequence[str] = ()
) -> Attempt:
    """Call `work` under the guard. To go on from a prompt, call again with one more reply.

    It has the same luck for the same seed, so it comes back to the same prompts.
    """
    screen, unread = Screen(), list(replies)

    def keyboard(prompt: object = "") -> str:
        return unread.pop(0) if unread else nobody(prompt)

    def seeded() -> Any:
        random.seed(str(seed))  # whether or not the guard has drawn a seed for NumPy
        return work()

    try:
        luck = random.Random(str(seed)).getrandbits(32)
        result = guarded(seeded, Budget(PATIENCE), seed=luck, screen=screen, keyboard=keyboard)
    except AskedForInput as asked:
        return Attempt(screen.getvalue(), prompt=asked.prompt)
    except (Exception, SystemExit, OutOfTime) as error:
        return Attempt(screen.getvalue(), problem=explain(who, error))
    return Attempt(screen.getvalue(), result)


def unattended(who: str, work: Callable[[], _T], seed: object = 0) -> _T:
    """The result of work that no person is there to help with. UserError if there is none."""
    tried = attempt(who, work, seed)
    if tried.prompt is not None:
        raise UserError(f"{who} asks a person. Play it at the table; here, use one that does not.")
    if tried.problem:
        raise UserError(tried.problem)
    result: _T = tried.result
    return result


def explain(who: str, error: BaseException) -> str:
    """What went wrong, and at which line of the student's own code."""
    if isinstance(error, UserError):
        return str(error)
    said = f"{who} raised {error_text(error)}"
    if isinstance(error, OutOfTime):
        said = f"{who} did not finish. Look for a loop that never ends."
    line = students_line(error)
    return f"{said}\n{line.where.replace('`', '')}: {line.text}".rstrip(": ") if line else said


def chosen_seed(seed: object) -> int:
    """The seed given, or one from `random`: either way it can be shown, and typed in again."""
    if seed is None:
        return random.randint(1, 9999)
    if not hasattr(seed, "__index__"):
        raise UserError(f"A seed is a whole number, such as seed=21, not {seed!r}.")
    return int(seed.__index__())
