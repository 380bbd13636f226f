"""Short names for values and functions, made without running any of the student's code."""

import dis
import inspect
import reprlib
from collections import ChainMap, deque
from collections.abc import Iterable, Mapping
from contextlib import suppress
from fractions import Fraction
from functools import partial
from itertools import dropwhile
from types import CodeType, FunctionType
from typing import Any

from twentyone.recording.names import closure_of, name_of
from twentyone.support.whose import author_of

_ATOMS = (bool, int, float, complex, str, bytes, range, Fraction, type(None))


def is_plain(value: Any) -> bool:
    """Is it a number, a text, or a small tuple of such, and so a thing that can never change?"""
    parts = [value]
    for part in parts:
        if isinstance(part, tuple | frozenset) and len(parts) + len(part) < 200:
            parts += part
        elif not isinstance(part, _ATOMS):
            return False
    return True


def is_flat(value: Any) -> bool:
    """Is it plain, with no tuple inside another?"""
    parts = value if isinstance(value, tuple) else ()
    return is_plain(value) and not any(isinstance(part, tuple) for part in parts)


def shortened(text: str, width: int) -> str:
    return text if len(text) <= width else text[: width - 1] + "…"


def code_name(code: CodeType) -> str:
    return {"<lambda>": "λ", "<genexpr>": "generator expression"}.get(code.co_name, code.co_name)


def attributes_of(value: Any) -> dict[str, Any]:
    """An object's own attributes, read without its `__getattr__` or its properties."""
    found = {}
    for kind in type(value).__mro__:
        if "__slots__" in vars(kind):
            for name, slot in vars(kind).items():
                if inspect.ismemberdescriptor(slot):
                    with suppress(AttributeError):  # not bound yet
                        found[name] = slot.__get__(value)
    with suppress(AttributeError):
        found |= object.__getattribute__(value, "__dict__")
    return found


class ValueNames(reprlib.Repr):
    """Writes values briefly. A function goes by its global name in one of the `namespaces`."""

    def __init__(self, namespaces: list[dict[str, Any]]) -> None:
        super().__init__()
        self.maxlevel, self.maxtuple, self.maxlist, self.maxlong = 8, 10, 10, 24
        self.maxdict, self.namespaces = 5, namespaces

    def global_name(self, value: Any) -> str | None:
        for namespace in self.namespaces:
            for name, bound in list(namespace.items()):
                if bound is value and not name.startswith("_"):
                    return name
        return None

    def brief(self, value: Any, width: int = 30) -> str:
        return shortened(self.repr(value).replace("...", "…"), width)

    def call(self, name: str, args: Iterable[Any], kwargs: Mapping[str, Any]) -> str:
        given = [*map(self._argument, args)]
        given += [f"{key}={self._argument(value)}" for key, value in kwargs.items()]
        return f"{name}({shortened(', '.join(given), 60)})"

    def _argument(self, value: Any) -> str:
        """An environment is long, and the same in every call, so it goes by its global name."""
        is_environment = type(value) is dict and any(map(callable, value.values()))
        if is_environment and (name := self.global_name(value)):
            return name
        return self.brief(value)

    def repr1(self, x: Any, level: int) -> str:
        if inspect.isfunction(x):
            return self._function_name(x)
        if isinstance(x, int) and x.bit_length() > 10_000:
            return "a huge number"
        if isinstance(x, float):
            return repr(x) if len(repr(x)) < 9 else f"≈{x:.4g}"
        if isinstance(x, Fraction) and x.denominator > 10**6 and abs(x) < 10**9:
            return f"≈{float(x):.4g}"
        if isinstance(x, Fraction):
            return f"{self.repr1(x.numerator, level)}/{self.repr1(x.denominator, level)}"
        if type(x) in (*_ATOMS, tuple, list, set, frozenset):
            return super().repr1(x, level)
        if isinstance(x, dict):
            pairs = zip(range(self.maxdict if level > 0 else 0), dict.items(x), strict=False)
            items = [
                f"{self.repr1(k, level - 1)}: {self.repr1(v, level - 1)}" for _, (k, v) in pairs
            ]
            if len(x) > len(items):
                items.append("…")
            return "{" + ", ".join(items) + "}"
        if isinstance(x, tuple) and author_of(x) == "course":
            return str(x)
        if isinstance(x, tuple):
            return type(x).__name__ + self.repr_tuple(x, level)
        if type(x).__module__ in ("numpy", "decimal", "datetime") and not callable(x):
            return " ".join(str(x).split())
        if inspect.isgenerator(x):
            return f"<generator {code_name(x.gi_code).removeprefix('generator ')}>"
        if inspect.ismethod(x):
            return str(getattr(x.__func__, "__qualname__", "method"))
        if isinstance(x, partial):
            return self.global_name(x) or f"partial({self.repr1(x.func, level - 1)}, …)"
        if inspect.isbuiltin(x) or inspect.isclass(x) or inspect.ismodule(x):
            return str(x.__name__)
        if callable(x) and (name := self.global_name(x)):
            return name
        return f"<{type(x).__name__}>"

    def _function_name(self, function: FunctionType) -> str:
        code = function.__code__
        if "<" not in code.co_qualname:
            return code.co_qualname
        name, held = self.global_name(function), closure_of(function).values()
        if name and not any(
            inspect.isfunction(f) and f.__name__ == name for f in held if f is not function
        ):
            return name  # but after `fib = memoize(fib)`, the wrapper must not be called fib too
        return name_of(function) if _is_named_by_its_maker(function) else code_name(code)


class CourseWords(ValueNames):
    """Writes values at more length; and hands, linked cards and streams in the course's words."""

    def __init__(self, namespaces: list[dict[str, Any]]) -> None:
        super().__init__(namespaces)
        self.maxlevel, self.maxlist, self.maxtuple, self.maxstring = 4, 12, 12, 50
        self.maxdict = self.maxset = 10
        self._hands: dict[int, Any] = {}  # it holds each hand, so no id is reused
        self._linked: dict[int, Any] = {}  # likewise, what may be a single linked card

    def of_name(self, name: str, value: Any) -> str:
        """A hand is only a pair of numbers, so it is known by the name that holds or makes it."""
        if name.rpartition("_")[2] == "hand" or name == "hand_add_card":
            self._hands[id(value)] = value
        elif name == "cards":
            self._linked[id(value)] = value
        return self.brief(value)

    def brief(self, value: Any, width: int = 70) -> str:
        return super().brief(value, width)

    def repr1(self, x: Any, level: int) -> str:
        if author_of(x) == "course" and (in_a_run := vars(type(x)).get("_in_a_run")):
            return str(in_a_run(x))  # a check's stand-in, whose notes are not for the student
        if type(x) is tuple and len(x) == 2 and (words := self._pair(x, level)):
            return words
        if inspect.isfunction(x) and _is_internal(x):
            return "a function"
        if inspect.isfunction(x):
            name = name_of(x) if _is_named_by_its_maker(x) else x.__code__.co_name
            return "a lambda" if name == "<lambda>" else f"function {name}"
        if wrapped := _wrapped(x):
            return self.repr1(wrapped, level)
        if type(x) is dict and len(x) > 5 and any(map(callable, x.values())):  # an environment
            data = {key: value for key, value in x.items() if not callable(value)}
            return super().repr1(data, level)[:-1] + (", and functions}" if data else "functions}")
        if inspect.ismethod(x) or inspect.isbuiltin(x):
            return f"function {getattr(x, '__name__', '')}"
        if isinstance(x, float):
            return repr(float(x))
        if type(x) is deque:
            return self.repr_deque(x, level)
        if type(x) is ChainMap:
            return f"ChainMap{self.repr_tuple(tuple(x.maps), level)}"
        written = super().repr1(x, level)
        if written == f"<{type(x).__name__}>" and level > 0 and (held := attributes_of(x)):
            shown = [f"{name}={self.repr1(part, level - 1)}" for name, part in held.items()]
            return f"{type(x).__name__}({', '.join(shown[:6])})"
        return written

    def _pair(self, pair: tuple[Any, Any], level: int) -> str:
        first, rest = pair
        is_whole = level == self.maxlevel  # so that a list is always written alike
        if is_whole and id(pair) in self._hands and type(first) is int and type(rest) is int:
            return f"hand(up card {first}, total {rest})"
        rest = _wrapped(rest) or rest
        is_promise = inspect.isfunction(rest) and rest.__code__.co_argcount == 0
        if is_promise and not callable(first):
            return f"stream pair ({self.repr1(first, level - 1)}, a promise)"
        cards: list[Any] = []
        last = left = pair
        while type(left) is tuple and len(left) == 2 and len(cards) < self.maxtuple:
            cards.append(left[0])
            last, left = left, left[1]
        is_linked = left is None and (len(cards) > 1 or (is_whole and id(pair) in self._linked))
        are_numbers = all(isinstance(card, int) and author_of(card) != "student" for card in cards)
        if is_linked and are_numbers:
            self._linked[id(last)] = last
            return f"linked({cards})"
        return ""


def _wrapped(value: Any) -> FunctionType | None:
    """The function inside a cache."""
    inner = attributes_of(value).get("__wrapped__") if callable(value) else None
    return inner if inspect.isfunction(inner) and not inspect.isfunction(value) else None


def _is_internal(function: FunctionType) -> bool:
    """Would its name be one of the course's own, which no student has seen or can type?"""
    code, is_ours = function.__code__, author_of(function) == "course"
    if is_ours and code.co_qualname.startswith("_"):
        return True
    if _is_named_by_its_maker(function):  # then the name has the maker's arguments in it
        held = [each for each in closure_of(function).values() if each is not function]
        return any(inspect.isfunction(each) and _is_internal(each) for each in held)
    return is_ours and ".<locals>." in code.co_qualname and code.co_name != "<lambda>"


def _is_named_by_its_maker(function: FunctionType) -> bool:
    """Is this lambda all that its maker returns, as for `stop_at(17)`? A stream's rest is not."""
    code, held = function.__code__, closure_of(function)
    maker = function.__globals__.get(code.co_qualname.partition(".")[0])
    if code.co_name != "<lambda>" or not inspect.isfunction(maker):
        return False
    parameters = maker.__code__.co_varnames[: maker.__code__.co_argcount]
    if not parameters or not all(
        isinstance(held.get(name), int | float | str | FunctionType) for name in parameters
    ):
        return False
    after = dropwhile(lambda each: each.argval != code, dis.get_instructions(maker))
    steps = [each.opname for each in after if "FUNCTION" not in each.opname]
    return steps[1:2] == ["RETURN_VALUE"]
