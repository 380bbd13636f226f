"""Which function is a frame running? Python tells only its code, which a maker's closures share.

So each inner function that is met is lent a copy of its code, equal to the old, until the run ends.
"""

import inspect
from collections.abc import Callable, Iterable, Mapping
from types import CodeType, FrameType, FunctionType
from typing import Any

from twentyone.recording.names import cells_of, closure_of

_PROBE = object()


class KnownFunctions:
    def __init__(self) -> None:
        self._by_code: dict[int, FunctionType] = {}  # by the id of the code that it has now
        self._own_code: dict[FunctionType, CodeType] = {}

    def meet(self, values: Iterable[Any]) -> None:
        """Note the functions among these values, in their lists, and in their closures."""
        waiting = list(values)
        for value in waiting:
            if inspect.isfunction(value) and value not in self._own_code:
                self._own_code[value] = value.__code__
                if "<" in value.__code__.co_qualname:
                    value.__code__ = value.__code__.replace()
                self._by_code[id(value.__code__)] = value
                waiting += closure_of(value).values()
            elif isinstance(value, tuple | list):
                waiting += filter(inspect.isfunction, value[:20])

    def meet_names_of(self, frame: FrameType) -> None:
        """Note the functions that this frame can call by name."""
        self.meet([*frame.f_locals.values(), *map(frame.f_globals.get, frame.f_code.co_names)])

    def running_in(self, frame: FrameType) -> FunctionType | None:
        """None if it had not been met when it was called, and may be one of several."""
        code = frame.f_code
        if id(code) in self._by_code or "<" not in code.co_qualname:
            return self._by_code.get(id(code))
        known = len(self._own_code)
        if frame.f_back:
            self.meet_names_of(frame.f_back)
        new = list(self._own_code.items())[known:]
        found = [f for f, own in new if own is code and has_cells_of(frame, f)]
        return found[0] if len(found) == 1 else None

    def give_back(self) -> None:
        for function, code in self._own_code.items():
            if function.__code__ is not code and function.__code__ == code:
                function.__code__ = code
        self._own_code, self._by_code = {}, {}


def has_cells_of(frame: FrameType, function: FunctionType) -> bool:
    """Does the frame keep its outer variables in the very cells of this function's closure?"""
    cells = cells_of(function).items()
    return all(_reads_cell(lambda: frame.f_locals, name, cell) for name, cell in cells)


def _reads_cell(read: Callable[[], Mapping[str, Any]], name: str, cell: Any) -> bool:
    """Python does not say, and two counters may both hold 0. So mark the cell for a moment."""
    try:
        held = cell.cell_contents
    except ValueError:  # not bound yet
        return name not in read()
    try:
        cell.cell_contents = _PROBE
        return read().get(name) is _PROBE
    finally:
        cell.cell_contents = held
        read()  # before Python 3.13, a frame's f_locals is a copy, which must not keep the mark
