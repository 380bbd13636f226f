"""A value on its way from a student's code to the judge: data that keeps its type and cannot run.

`packed` gives data that JSON can hold. `None`, booleans, ordinary numbers, text and lists stand
for themselves, and anything else is a dictionary that names its type. `unpacked` gives the value
back, made of built-in types alone, with an `Other` in the place of each object of another type.
"""

import math
import numbers
import re
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass
from typing import Any

_LARGEST_IN_JSON = 10**300
_DEEPEST = 100  # collections inside one another
_SPARE_ROOM = 2_000
_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")
_COLLECTIONS: dict[str, type] = {"tuple": tuple, "set": set, "frozenset": frozenset}
_INSIDE_ITSELF: dict[type, str] = {list: "[...]", dict: "{...}"}
_BUILT_IN = (int, float, complex, str, bytes, list, tuple, set, frozenset, dict)


@dataclass(frozen=True, eq=False)
class Other:
    """An object whose type is not built in, such as a function, a `range` or a `Counter`."""

    text: str  # as Python writes it
    words: str = ""  # what a sentence calls it, if the text would tell a beginner nothing
    like: Any = None  # the built-in value that it stands for, if there is one
    is_subclass: bool = False  # of that value's type

    def __repr__(self) -> str:
        return self.text


def object_in_words(type_name: str) -> str:
    """What a sentence calls an object whose class has no `__repr__`."""
    return f"an object of type {type_name}"


def room_for(right: object) -> int:
    """How many items and characters to read of a result that should be like this one."""
    return _SPARE_ROOM + 2 * _size(right)


def _size(value: Any) -> int:
    if type(value) is Other:
        return len(value.text) + _size(value.like)
    if isinstance(value, list | tuple | set | frozenset | dict):
        return 1 + sum(map(_size, value.items() if isinstance(value, dict) else value))
    if isinstance(value, str | bytes):
        return 1 + len(value)
    return 1 + value.bit_length() // 8 if isinstance(value, int) else 1


def packed(value: object, room: float = math.inf) -> Any:
    """The value as data. What does not fit in `room` items and characters is left out."""
    if value is None or type(value) is bool or (type(value) is int and abs(value) < 2**63):
        return value
    return _Packer(room).pack(value)


class _Packer:
    def __init__(self, room: float) -> None:
        self._room = room
        self._around: list[int] = []  # the collections that are being packed

    def pack(self, value: Any) -> Any:
        kind = type(value)
        self._room -= 1
        if value is None or kind is bool:
            return value
        if kind is int:
            return value if abs(value) < _LARGEST_IN_JSON else self._long_number(value)
        if kind is float:
            return value if math.isfinite(value) else {"float": repr(value)}
        if kind is complex:
            return {"complex": repr(value)}
        if kind is str or kind is bytes:
            if len(value) > self._room:
                return {"other": f"{value[: max(int(self._room), 20)]!r}..."}
            self._room -= len(value)
            return value if kind is str else {"bytes": value.hex()}
        if id(value) in self._around or len(self._around) > _DEEPEST:
            return {"other": _INSIDE_ITSELF.get(kind, "...")}
        self._around.append(id(value))
        try:
            return self._collection(value) if kind in _BUILT_IN else self._other(value)
        finally:
            self._around.pop()

    def _long_number(self, value: int) -> Any:
        if value.bit_length() > 16 * max(self._room, _SPARE_ROOM):
            return {"other": "a huge number", "words": "a huge number"}
        return {"int": hex(value)}

    def _collection(self, value: Any) -> Any:
        is_dict = type(value) is dict
        items: list[Any] = []
        for item in value.items() if is_dict else value:
            if self._room <= 0:
                items.append([{"other": "..."}] * 2 if is_dict else {"other": "..."})
                break
            items.append([self.pack(part) for part in item] if is_dict else self.pack(item))
        if isinstance(value, Set):
            items.sort(key=_order)  # Python's own order of texts changes from run to run
        return items if type(value) is list else {type(value).__name__: items}

    def _other(self, value: Any) -> Any:
        kind: Any = type(value)
        is_numpy_number = kind.__module__ == "numpy" and getattr(value, "shape", None) == ()
        if is_numpy_number and type(value.item()) is not kind:
            return self.pack(value.item())
        data: dict[str, Any] = {}
        if (like := self._built_in_like(value)) is not None:
            data = {"like": self.pack(like), "is_subclass": isinstance(value, type(like))}
        elif callable(value) and not isinstance(value, type):
            data = {"words": "a function"}
        elif kind.__repr__ is object.__repr__ or kind.__name__ == "generator":
            data = {"words": object_in_words(kind.__name__)}
        text = _ADDRESS.sub(" at 0x...", _repr_of(value))
        if len(text) > max(self._room, 60):
            text = text[: max(int(self._room), 60)] + "..."
        if "like" not in data:
            self._room -= len(text)
        return {"other": text, **data}

    def _built_in_like(self, value: Any) -> Any:
        if isinstance(value, str):
            return str.__str__(value)
        if isinstance(value, numbers.Rational) and value.denominator == 1:
            return int(value.numerator)
        if isinstance(value, numbers.Real) or type(value).__name__ == "Decimal":
            try:
                return float(value)
            except (OverflowError, ValueError):
                return None
        if type(value).__module__ == "numpy" and hasattr(value, "tolist"):
            return value.tolist() if value.size <= self._room else None
        if not isinstance(value, Mapping | Sequence | Set) or not self._fits(value):
            return None
        if isinstance(value, Mapping):
            return dict(value)
        if isinstance(value, Set):
            try:
                return set(value)
            except TypeError:  # the items of a dictionary whose values are lists
                return None
        return tuple(value) if isinstance(value, tuple) else list(value)

    def _fits(self, value: Any) -> bool:
        try:
            return len(value) <= self._room
        except OverflowError:  # as for `range(10**30)`
            return False


def _order(item: Any) -> tuple[int, Any]:
    return (0, item) if isinstance(item, int | float) else (1, repr(item))


def _repr_of(value: object) -> str:
    try:
        return repr(value)
    except Exception as error:
        return f"<{type(value).__name__} object, whose __repr__ raises {type(error).__name__}>"


def unpacked(data: Any, *, built_in: bool = False) -> Any:
    """The value that was packed. With `built_in`, an `Other` gives way to the value it is like."""
    if isinstance(data, list):
        return [unpacked(item, built_in=built_in) for item in data]
    if not isinstance(data, dict):
        return data
    if "other" in data:
        like = unpacked(data.get("like"), built_in=built_in)
        if built_in and like is not None:
            return like
        words, is_subclass = str(data.get("words", "")), bool(data.get("is_subclass"))
        return Other(str(data["other"]), words, like, is_subclass)
    ((kind, content),) = data.items()
    if kind == "int":
        return int(content, 16)
    if kind == "float":
        return float(content)
    if kind == "complex":
        return complex(content)
    if kind == "bytes":
        return bytes.fromhex(content)
    if kind == "dict":
        return {unpacked(key): unpacked(item, built_in=built_in) for key, item in content}
    if kind == "tuple":
        return tuple(unpacked(content, built_in=built_in))
    return _COLLECTIONS[kind](unpacked(content))


def without_texts(data: Any) -> Any:
    """Packed data in which any function is like any other."""
    if isinstance(data, list):
        return [without_texts(item) for item in data]
    if isinstance(data, dict) and "words" in data:
        return {"other": data["words"]}
    if isinstance(data, dict):
        return {key: without_texts(item) for key, item in data.items()}
    return data


def written(value: Any, *, in_words: bool = False) -> str:
    """An unpacked value as Python writes it, the same in every run.

    `in_words` puts `<a function>` in place of `<function f.<locals>.g at 0x...>`.
    """
    kind = type(value)
    if kind is Other and in_words and value.words:
        return f"<{value.words}>"
    if kind is int and abs(value) >= _LARGEST_IN_JSON:
        from decimal import Decimal  # `repr` refuses a number of over 4,300 digits

        return str(Decimal(value))
    if kind not in (list, tuple, set, frozenset, dict) or not value:
        return repr(value)
    if kind is dict:
        pairs = [[written(part, in_words=in_words) for part in pair] for pair in value.items()]
        return "{" + ", ".join(f"{key}: {item}" for key, item in pairs) + "}"
    items = value if kind in (list, tuple) else sorted(value, key=_order)
    inside = ", ".join([written(item, in_words=in_words) for item in items])
    if kind is tuple:
        return f"({inside},)" if len(value) == 1 else f"({inside})"
    if kind is frozenset:
        return f"frozenset({{{inside}}})"
    return f"[{inside}]" if kind is list else f"{{{inside}}}"
