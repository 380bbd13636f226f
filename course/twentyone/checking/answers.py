"""Finding answers by name: the last thing that the student bound to it."""

import dis
from collections.abc import Iterable, Mapping
from types import FunctionType

from twentyone.support.whose import is_imported

_IDLE = {"RESUME", "NOP", "POP_TOP", "RETURN_VALUE"}
_CONSTANT = {"LOAD_CONST", "RETURN_CONST"}


def is_blank(value: object) -> bool:
    """Is it `...`, a function with only a docstring, `...` or `pass` in it, or a class of such?"""
    if isinstance(value, type):
        return _is_blank_class(value)
    if not isinstance(value, FunctionType):
        return value is ...
    return len(value.__code__.co_code) <= 16 and all(
        step.opname in _IDLE
        or (step.opname in _CONSTANT and (step.argval is None or step.argval is ...))
        for step in dis.get_instructions(value)
    )


def _is_blank_class(kind: type) -> bool:
    """A class that only inherits, such as a new kind of error, may be a whole answer."""
    own = [
        getattr(value, "fget", None) or getattr(value, "__func__", value)
        for name, value in vars(kind).items()
        if not name.startswith("__") or callable(value)
    ]
    own = [each for each in own if getattr(each, "__name__", "") != "__annotate__"]
    if not own:
        return kind.__bases__ == (object,)
    return all(isinstance(each, FunctionType) and is_blank(each) for each in own)


def _rank(name: str, value: object) -> int:
    """The student's own work outranks a blank, and a blank outranks an import."""
    if is_imported(name, value):
        return 0
    return 1 if is_blank(value) else 2


class Answers(dict[str, object]):
    """What is bound to each of these names. Call `note` whenever more code has run.

    An import from the library and an untouched blank displace nothing that the student wrote.
    """

    def __init__(self, names: Iterable[str] = ()) -> None:
        self.names = set(names)

    def note(self, namespace: Mapping[str, object]) -> list[str]:
        """Take in the namespace as it is now. Return the names whose answer changed."""
        changed = []
        for name in sorted(self.names & namespace.keys()):
            value = namespace[name]
            if name not in self or (
                value is not self[name] and _rank(name, value) >= _rank(name, self[name])
            ):
                self[name] = value
                changed.append(name)
        return changed
