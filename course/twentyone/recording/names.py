"""A function's name as a student would write it: `both(stop_at(19), louis)`, not `<lambda>`."""

import inspect
from contextlib import suppress
from functools import partial
from types import CellType
from typing import Any

_DEEPEST = 6


def name_of(thing: Any, depth: int = 0) -> str:
    """A closure is named by the call that made it, rebuilt from the values that it holds."""
    if depth > _DEEPEST:
        return "..."
    if isinstance(thing, partial):
        arguments = [name_of(value, depth + 1) for value in (thing.func, *thing.args)]
        arguments += [f"{k}={name_of(v, depth + 1)}" for k, v in thing.keywords.items()]
        return f"partial({', '.join(arguments)})"
    if not inspect.isfunction(thing):
        if isinstance(thing, int | float | str):
            return repr(thing)
        return str(getattr(thing, "__name__", type(thing).__name__))
    maker_name, _, inner = thing.__qualname__.partition(".<locals>.")
    maker, held = thing.__globals__.get(maker_name), closure_of(thing)
    if not inner or not inspect.isfunction(maker):
        return thing.__name__.strip("<>")
    arguments = []
    for name, parameter in inspect.signature(maker).parameters.items():
        if name in held:
            values = held[name] if parameter.kind is parameter.VAR_POSITIONAL else [held[name]]
            arguments += [name_of(value, depth + 1) for value in values]
    return f"{maker_name}({', '.join(arguments)})" if arguments else thing.__name__.strip("<>")


def cells_of(function: Any) -> dict[str, CellType]:
    return dict(zip(function.__code__.co_freevars, function.__closure__ or (), strict=True))


def contents_of(cells: dict[str, CellType]) -> dict[str, Any]:
    held = {}
    for name, cell in cells.items():
        with suppress(ValueError):  # not bound yet
            held[name] = cell.cell_contents
    return held


def closure_of(function: Any) -> dict[str, Any]:
    return contents_of(cells_of(function))
