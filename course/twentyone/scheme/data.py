"""Scheme's values, and its errors. Python's `==` on these values is Scheme's `equal?`.

A number is an int or a Fraction, and a symbol is a str. The booleans are not Python's, because
Python holds that True == 1.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from textwrap import indent
from typing import Any, NamedTuple

from twentyone.support.errors import UserError

Value = Any

_WIDEST = 80  # characters of a line or of a value, in a message


class TextPlace(NamedTuple):
    """A position in the text of a program."""

    text: str
    offset: int

    @property
    def line(self) -> int:
        return self.text.count("\n", 0, self.offset) + 1

    @property
    def before(self) -> str:
        """What stands to the left of the position, on its line."""
        start = self.text.rfind("\n", 0, self.offset) + 1
        return self.text[start : self.offset].expandtabs()

    @property
    def marked(self) -> str:
        """Its line, with a mark under the position."""
        left = self.before.lstrip()[-_WIDEST:]
        right = self.text[self.offset :].partition("\n")[0].rstrip()[:_WIDEST]
        return f"{left}{right}\n{' ' * len(left)}^"


class SchemeError(UserError):
    """A program is wrong, or asks for more than this Scheme can do."""

    def __init__(self, message: str, place: TextPlace | None = None) -> None:
        self.message, self.place = message, place
        if place:
            message = f"Line {place.line}: {message}\n\n{indent(place.marked, '    ')}"
        super().__init__(message)

    def _render_traceback_(self) -> list[str]:
        """Jupyter shows this in place of a traceback, whose lines would all be the evaluator's."""
        return [f"SchemeError: {self}"]


@dataclass(frozen=True, eq=False)
class Unique:
    """A value that is equal only to itself."""

    spelling: str
    in_python: object


TRUE = Unique("#t", True)
FALSE = Unique("#f", False)
EMPTY = Unique("()", ())
NOTHING = Unique("#!unspecific", None)


@dataclass(frozen=True)
class String:
    characters: str


@dataclass(frozen=True)
class Character:
    letter: str


CHARACTER_NAMES = {" ": "space", "\n": "newline"}


class Pair:
    """What `cons` makes. It never changes. A long list is hashed and compared without recursion."""

    __slots__ = ("car", "cdr", "hash")

    def __init__(self, car: Value, cdr: Value) -> None:
        self.car, self.cdr, self.hash = car, cdr, hash((car, cdr))

    def __hash__(self) -> int:
        return self.hash

    def __eq__(self, other: object) -> bool:
        waiting: list[tuple[Value, Value]] = [(self, other)]
        while waiting:
            a, b = waiting.pop()
            if a is b:
                continue
            if isinstance(a, Pair) and isinstance(b, Pair):
                waiting += [(a.cdr, b.cdr), (a.car, b.car)]
            elif isinstance(a, Pair) or isinstance(b, Pair) or a != b:
                return False
        return True


class SchemeProcedure:
    """Whatever a program can call."""

    name: str

    def __repr__(self) -> str:
        return f"#[procedure {self.name}]"


def boolean(truth: object) -> Unique:
    return TRUE if truth else FALSE


def lowest(number: int | Fraction) -> int | Fraction:
    """4/2 is the whole number 2."""
    return number.numerator if number.denominator == 1 else number


def linked(items: Iterable[Value], end: Value = EMPTY) -> Value:
    """The Scheme list of these items."""
    for item in reversed(list(items)):
        end = Pair(item, end)
    return end


def unlinked(value: Value) -> tuple[list[Value], Value]:
    """The items along a chain of pairs, and what it ends in. A list ends in EMPTY."""
    items = []
    while isinstance(value, Pair):
        items.append(value.car)
        value = value.cdr
    return items, value


def _parts(pair: Pair) -> list[Value]:
    """What stands between the brackets when it is written: (1 2) or (1 . 2)."""
    items, end = unlinked(pair)
    return items if end is EMPTY else [*items, ".", end]


def written(value: Value, with_quotes: bool = True) -> str:
    """A value as `write` shows it, or without the quotes of its strings, as `display` does."""
    match value:
        case Pair():
            return "(" + " ".join(written(part, with_quotes) for part in _parts(value)) + ")"
        case String(characters) if with_quotes:
            escaped = characters.replace("\\", r"\\").replace('"', r"\"")
            return '"' + escaped.replace("\n", r"\n").replace("\t", r"\t") + '"'
        case Character(letter) if with_quotes:
            return "#\\" + CHARACTER_NAMES.get(letter, letter)
        case String(characters) | Character(characters):
            return characters
        case Unique(spelling):
            return spelling
    return str(value)


def brief(value: Value) -> str:
    """A value as a message shows it."""
    text = written(value)
    return text if len(text) <= _WIDEST else text[:_WIDEST] + "..."


def to_python(value: Value) -> Any:
    """A list becomes a tuple, and the pair (1 . 2) becomes (1, ".", 2)."""
    match value:
        case Pair():
            try:
                return tuple(to_python(part) for part in _parts(value))
            except RecursionError:
                raise SchemeError("The value's lists are nested too deeply for Python.") from None
        case String(characters) | Character(characters):
            return characters
        case Unique(in_python=in_python):
            return in_python
    return value
