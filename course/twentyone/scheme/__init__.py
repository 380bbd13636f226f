"""The Scheme of chapters 12 and 13: enough of it to run the 6.001 assignment as it was written.

`reader` turns text into forms, and `syntax` turns forms into eight kinds of expression. Two
evaluators give those a meaning: `one_value` plays a program once, and `every_value` follows every
result of every `(random n)`. They share `data`, `procedures` and `primitives`.
"""

from fractions import Fraction
from importlib.resources import files
from typing import Any

from twentyone.scheme.data import SchemeError, Value, to_python, written
from twentyone.scheme.every_value import EveryValue
from twentyone.scheme.one_value import OneValue
from twentyone.scheme.reader import read_forms
from twentyone.scheme.syntax import program_of, quoted

__all__ = ["GAME", "SchemeError", "chances", "read", "run"]

GAME = files(__name__).joinpath("game.scm").read_text(encoding="utf-8")


def run(text: str) -> Any:
    """The value of the last expression: a symbol or a string as a str, and a list as a tuple."""
    return to_python(OneValue().load(text))


def chances(text: str) -> dict[Any, Fraction]:
    """Each value that the last expression can have, with its exact chance.

    Where the program uses `require`, these are the chances given that every requirement holds.
    """
    outcomes = EveryValue().load(text)
    if not outcomes:
        raise SchemeError("No run of this program gets past `require`, so it has no chances.")
    total = sum(outcomes.values())
    values: dict[Any, Value] = {}
    for value in outcomes:
        other = values.setdefault(to_python(value), value)
        if other is not value:
            raise SchemeError(
                f"This program can give {written(other)} and also {written(value)}. Scheme tells "
                "them apart, but a Python dictionary cannot. Let it give another value for one."
            )
    return {key: Fraction(outcomes[value], total) for key, value in values.items()}


def read(text: str) -> tuple[Any, ...]:
    """The expressions of a text, as nested tuples. A slip in their shape is shown in the text."""
    program_of(text)
    return tuple(to_python(quoted(form)) for form in read_forms(text))
