"""Noticing a word in `forbid=` that forbids nothing, because it is misspelt."""

import builtins
import difflib
import importlib
import importlib.util
import keyword
import sys
import warnings
from collections.abc import Mapping
from types import ModuleType
from typing import Any

_TYPES = (object, int, float, str, bytes, list, tuple, dict, set)
_MODULES = (
    *("bisect", "collections", "copy", "functools", "heapq", "itertools", "math", "operator"),
    *("random", "re", "statistics", "string", "twentyone.game", "twentyone.strategies"),
)


def warn_if_unknown(word: str, exercise: str, names: Mapping[str, Any]) -> None:
    """`names` are those of the exercise's file, which may define or import what it forbids."""
    is_method, name = word.startswith("."), word.removeprefix(".")
    if is_method:
        known = {each for kind in _TYPES for each in dir(kind)}
    else:
        known = {*keyword.kwlist, *vars(builtins), *sys.stdlib_module_names, *names}
    if name in known or (not is_method and importlib.util.find_spec(name)):
        return
    modules = [importlib.import_module(module) for module in _MODULES]
    holders = [*modules, *(each for each in names.values() if isinstance(each, type | ModuleType))]
    if is_method:
        holders += [each for m in modules for each in vars(m).values() if isinstance(each, type)]
    if any(name in dir(holder) for holder in holders):
        return
    advice = "Check its spelling, or import it in this file."
    if near := difflib.get_close_matches(name, sorted(known), 1):
        advice = f"Did you mean {word.removesuffix(name) + near[0]!r}?"
    warnings.warn(
        f"Exercise {exercise!r}: forbid= has {word!r}, which Python does not know. {advice}",
        stacklevel=4,
    )
