"""Python's trace events, told as calls that start, move on and end. Nothing else traces a run."""

import dis
import inspect
from contextlib import suppress
from types import CodeType, FrameType
from typing import Any, Literal

Ending = Literal["returns", "yields", "raises"]

# Python 3.11 gives these a frame, and later versions do not. A record never does.
COMPREHENSIONS = ("<listcomp>", "<setcomp>", "<dictcomp>")


class Watcher:
    """Give its `trace` to the guard, and it tells a subclass what happens in the watched code."""

    def __init__(self) -> None:
        self.is_watching = True
        self._errors: dict[FrameType, BaseException] = {}
        self._last_raise: tuple[FrameType, int] | None = None  # a yield may raise, too
        self._resuming: FrameType | None = None

    def is_watched(self, code: CodeType, module: str) -> bool:
        """Should the subclass hear of this code, which belongs to the module of that name?"""
        return True

    def enter(self, frame: FrameType, resumed: bool) -> None:
        """A call starts, or a generator goes on."""

    def reach_line(self, frame: FrameType) -> None:
        """A line is about to run."""

    def meet_error(self, frame: FrameType, error: BaseException) -> None:
        """The line that is running has raised an error, which may yet be caught."""

    def leave(self, frame: FrameType, ending: Ending, value: Any) -> None:
        """A call ends, or a generator pauses."""

    def trace(self, frame: FrameType, event: str, value: Any) -> bool:
        if not self.is_watching:
            return False
        if event == "call" and not self.is_watched(frame.f_code, module_name(frame.f_globals)):
            return False
        if self._resuming:
            resuming, self._resuming = self._resuming, None
            if resuming is frame and event == "exception" and value[0] is GeneratorExit:
                self._errors[frame] = value[1]  # Python is only tidying up
            else:
                self.enter(resuming, resumed=True)
        if isinstance(self._errors.get(frame), GeneratorExit) or not self.is_watching:
            return False
        if event == "call" and _is_resumed(frame):
            self._resuming = frame
        elif event == "call":
            self.enter(frame, resumed=False)
        elif event == "line":
            self._last_raise = None
            self.reach_line(frame)
        elif event == "exception" and not _ends_a_loop(frame, value[0]):
            self._errors[frame] = value[1]
            self._last_raise = frame, frame.f_lasti
            self.meet_error(frame, value[1])
        elif event == "return":
            ending = "raises" if self._last_raise == (frame, frame.f_lasti) else _ending(frame)
            if ending == "raises":
                self.leave(frame, "raises", self._errors.get(frame))
            else:
                self.leave(frame, ending, value)
        return True


def module_name(names: dict[str, Any]) -> str:
    return str(names.get("__name__"))


def is_function_code(code: CodeType) -> bool:
    """False for the body of a class or a module."""
    return bool(code.co_flags & inspect.CO_OPTIMIZED)


def is_generator_code(code: CodeType) -> bool:
    return bool(code.co_flags & inspect.CO_GENERATOR)


def _operation(frame: FrameType) -> str:
    return dis.opname[frame.f_code.co_code[frame.f_lasti]]


def _ends_a_loop(frame: FrameType, kind: type[BaseException]) -> bool:
    """Python reports the end of a generator to the loop that reads it, as if it were an error."""
    loops = ("FOR_ITER", "END_FOR", "SEND", "END_SEND")
    return issubclass(kind, StopIteration) and _operation(frame) in loops


def _is_resumed(frame: FrameType) -> bool:
    """RESUME's argument says where the frame stands: 0 at its start."""
    if _operation(frame) == "RESUME":
        return bool(frame.f_code.co_code[frame.f_lasti + 1] & 3)
    return is_generator_code(frame.f_code)


def _ending(frame: FrameType) -> Ending:
    operation = _operation(frame)
    if operation.startswith("RETURN"):
        return "returns"
    return "yields" if operation in ("YIELD_VALUE", "RESUME") else "raises"


def arguments_of(frame: FrameType) -> tuple[list[Any], dict[str, Any]]:
    """What a call that has just started was given: by place, and by name."""
    code, values = frame.f_code, frame.f_locals
    names = iter(code.co_varnames)
    args = [values.get(next(names)) for _ in range(code.co_argcount)]
    kwargs = {
        name: values.get(name) for name in [next(names) for _ in range(code.co_kwonlyargcount)]
    }
    with suppress(TypeError, KeyError):  # a generator may have bound the name anew
        if code.co_flags & inspect.CO_VARARGS:
            args += values[next(names)]
        if code.co_flags & inspect.CO_VARKEYWORDS:
            kwargs |= values[next(names)]
    return args, kwargs


def parameters_of(code: CodeType) -> tuple[str, ...]:
    """The names of all its parameters, without stars."""
    count = code.co_argcount + code.co_kwonlyargcount
    for flag in (inspect.CO_VARARGS, inspect.CO_VARKEYWORDS):
        if code.co_flags & flag:
            count += 1
    return code.co_varnames[:count]
