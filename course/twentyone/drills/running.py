"""What comes of one call of a practice program, which a student may have changed."""

import ast
import re
import warnings
from functools import lru_cache
from types import CodeType
from typing import Any, NamedTuple

from twentyone.checking.diagnose.limits import Meter, with_steps
from twentyone.checking.expected.comparing import EqualityRule
from twentyone.checking.expected.values import packed, room_for, unpacked, written
from twentyone.drills.given import GIVEN
from twentyone.support.budget import Budget, OutOfTime, Stop
from twentyone.support.errors import UserError
from twentyone.support.guard import Screen, error_text, guarded

_RESULT = "__result__"
_STEPS = 500  # many times what any right program takes
_SECONDS = 2
_LONGEST = 150  # characters of a result


class CallResult(NamedTuple):
    value: object = None
    printed: str = ""
    problem: str = ""  # such as "raises KeyError: 3"

    @property
    def is_data(self) -> bool:
        """Did the call end well, with something that a person can write down?"""
        text = self.text + self.printed
        return not self.problem and len(text) <= _LONGEST and not re.search(r"<\w.*>", text)

    @property
    def text(self) -> str:
        """Unlike `repr`, this is quick even for a list that holds another a million times."""
        return written(unpacked(packed(self.value, _LONGEST)))

    def gives_the_same_as(self, right: "CallResult") -> bool:
        """With room for rounding. A list will do for a tuple."""
        seen = unpacked(packed(self.value, room_for(right.value)))
        return not self.problem and EqualityRule().equal(seen, unpacked(packed(right.value)))

    @property
    def words(self) -> str:
        """The end of a sentence that begins with the call."""
        if self.problem:
            return self.problem
        if self.printed:
            return f"prints `{' '.join(self.printed.split())}`"
        if not self.is_data:
            return "gives a function, or something else that cannot be written down here"
        return f"gives `{self.text}`"


@lru_cache(maxsize=2048)
def result_of(source: str, call: str) -> CallResult:
    """Each call meets a program that has just been made, and has the limits of edited code."""
    code, asking = _compiled(source, "exec"), _compiled(call, "eval")
    names = GIVEN | {"__builtins__": Meter(_STEPS).builtins}
    screen = Screen()

    def work() -> None:
        exec(code, names)
        exec(asking, names)

    try:
        guarded(work, Budget(_SECONDS), screen=screen)
    except (OutOfTime, RecursionError):
        return CallResult(problem="never ends")
    except (Exception, SystemExit, Stop) as error:
        return CallResult(problem=f"raises {error_text(error)}")
    return CallResult(names[_RESULT], screen.getvalue())


@lru_cache(maxsize=2048)
def _compiled(text: str, mode: str) -> CodeType:
    """In the mode "eval", the code keeps the expression's value under the name _RESULT."""
    try:
        with warnings.catch_warnings(action="ignore"):
            if mode == "exec":
                return with_steps(ast.parse(text))
            keeping: Any = ast.parse(f"{_RESULT} = ...")
            keeping.body[0].value = ast.parse(text, mode="eval").body
            return with_steps(keeping)
    except SyntaxError as error:
        where = f"line {error.lineno}" if mode == "exec" else "this"
        raise UserError(f"Python cannot read {where}: {error.msg}.") from None
    except (ValueError, RecursionError, MemoryError):
        raise UserError("Python cannot read this.") from None
