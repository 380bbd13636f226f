"""The functions that a widget offers, under names that differ."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from twentyone.recording.names import name_of
from twentyone.support.errors import UserError


def named(
    functions: Iterable[Any], library: Mapping[str, Any] | None = None
) -> dict[str, Callable[..., Any]]:
    """The functions under names that differ, then those of the library that are still free."""
    found: dict[str, Callable[..., Any]] = {}
    for function in functions:
        name = base = name_of(required_function(function))
        while found.get(name, function) is not function:
            name = f"{base}_{len(found) + 1}" if name == base else f"{name}_"
        found[name] = function
    return found | {name: thing for name, thing in (library or {}).items() if name not in found}


def required_function(thing: Any) -> Any:
    if not callable(thing):
        raise UserError(
            f"Pass a function, such as louis or stop_at(16), and not {thing!r:.60}. "
            "If you called yours, leave out the call; if it gave None, it lacks a return."
        )
    return thing
