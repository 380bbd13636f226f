"""Whose a piece of code is: the course's, a library's or a student's. Its file decides."""

import os
import sys
from functools import lru_cache
from types import CodeType, FrameType, FunctionType, MethodType, ModuleType
from typing import Literal

Author = Literal["course", "library", "student"]

_COURSE = os.path.dirname(os.path.dirname(__file__)) + os.sep
_PYTHON = (os.path.dirname(os.__file__) + os.sep, "<frozen")


def author_of(thing: object) -> Author:
    """Who wrote this module, class, function, frame or code? For any other object, its class.

    Python itself counts as a library, and an instructor's file as a student's.
    """
    if isinstance(thing, MethodType):
        return author_of(thing.__func__)
    if isinstance(thing, FunctionType):
        return author_of(thing.__code__)
    if isinstance(thing, FrameType):
        return author_of(thing.f_code)
    if isinstance(thing, CodeType):
        return _author_of_file(thing.co_filename)
    if isinstance(thing, ModuleType):
        names = vars(thing)
        if names.get("__name__") == "__main__":
            return "student"
        file = names.get("__file__") or next(iter(names.get("__path__", ())), None)
        return _author_of_file(str(file)) if file else "library"
    kind = thing if isinstance(thing, type) else type(thing)
    module = sys.modules.get(kind.__module__)
    return author_of(module) if isinstance(module, ModuleType) else "student"


def is_imported(name: str, value: object) -> bool:
    """Is it the course's own function or class of this name?"""
    home = sys.modules.get(str(getattr(value, "__module__", "")))
    return home is not None and author_of(home) == "course" and vars(home).get(name) is value


@lru_cache(maxsize=4096)
def is_students(file: str) -> bool:
    """The same question of a file's name. It is quick enough to ask at every step of a run."""
    return _author_of_file(file) == "student"


def _author_of_file(file: str) -> Author:
    if file.startswith(_COURSE):
        return "course"
    if file.startswith(_PYTHON) or "-packages" in file:
        return "library"
    return "student"
