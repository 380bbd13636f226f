"""Comparing a value with the right one, as Python does but with room for rounding, and saying
where they differ. The values are those that `values.unpacked` gives.
"""

import cmath
from collections.abc import Iterable
from itertools import zip_longest
from typing import Any, NamedTuple

from twentyone.checking.expected.values import Other, written

_NUMBERS = (bool, int, float, complex)
_SEQUENCES = (list, tuple, bytes)
_SETS = (set, frozenset)
_ROUNDING = 1e-9  # as a share of the number
_NEAR_WHOLE = 0.01  # however large a whole number is, rounding explains no more than this
_LONGEST = 100  # characters of one value in a sentence


class EqualityRule(NamedTuple):
    """When two values count as equal."""

    any_type: bool = True  # `2.0` will do for `2`, and any sequence for a list
    within: float = 0  # how far off a number may be, beyond rounding

    def equal(self, seen: Any, right: Any) -> bool:
        if self.any_type and seen == right:
            return True
        if type(seen) is Other or type(right) is Other:
            if type(seen) is type(right) and seen.text == right.text and not seen.like:
                return True
            seen, right = self._as_built_in(seen), self._as_built_in(right)
        if not self._are_of_a_kind(seen, right):
            return False
        if isinstance(right, _NUMBERS):
            return self._is_near(seen, right)
        if isinstance(right, _SEQUENCES):
            return len(seen) == len(right) and all(map(self.equal, seen, right))
        if isinstance(right, dict):
            return len(seen) == len(right) and not self._unmatched(seen.items(), right.items())
        if isinstance(right, _SETS):
            return len(seen) == len(right) and not self._unmatched(seen, right)
        return bool(seen == right)

    def _as_built_in(self, value: Any) -> Any:
        if type(value) is Other and value.like is not None and (self.any_type or value.is_subclass):
            return value.like
        return value

    def _are_of_a_kind(self, seen: Any, right: Any) -> bool:
        if type(seen) is type(right):
            return True
        kinds = (_NUMBERS, _SEQUENCES, _SETS) if self.any_type else ()
        return any(isinstance(seen, kind) and isinstance(right, kind) for kind in kinds)

    def _is_near(self, seen: Any, right: Any) -> bool:
        if seen == right or (seen != seen and right != right):  # the second is for `nan`
            return True
        if isinstance(seen, int) and isinstance(right, int):
            return False
        try:
            if self.within and abs(seen - right) <= self.within * (1 + _ROUNDING):
                return True
            if not cmath.isclose(seen, right, rel_tol=_ROUNDING, abs_tol=1e-12):
                return False
        except OverflowError:  # a whole number that is beyond any float
            return False
        if isinstance(right, int):
            whole = round(seen.real)
            return bool(whole == right and abs(seen - whole) < _NEAR_WHOLE)
        return True

    def _unmatched(self, seen: Iterable[Any], right: Iterable[Any]) -> list[Any]:
        """The first right item that has no equal of its own among those seen, in a list."""
        left = sorted(seen, key=_rank)
        for wanted in sorted(right, key=_rank):
            for place, item in enumerate(left):
                if self.equal(item, wanted):
                    del left[place]
                    break
            else:
                return [wanted]
        return []

    def difference(self, seen: Any, right: Any) -> str:
        """A sentence that helps to see why two values are unequal, or "" if that is plain."""
        is_long = max(len(quoted(seen)), len(quoted(right))) > _LONGEST / 2
        place, seen, right = self._first_difference(seen, right)
        at = f"At `{place}`, yours" if place else "Yours"
        if not self.any_type and self._replace(any_type=True).equal(seen, right):
            return f"{at} is {_type_in_words(seen)}; it should be {_type_in_words(right)}."
        if self.within > _ROUNDING and isinstance(right, float) and not is_long:
            return f"It may be off by {self.within:g} at most."
        if written(seen) == written(right):
            return f"{at} is written the same, but is not {_type_in_words(right)}."
        if not is_long:
            return ""
        if detail := self._detail(self._as_built_in(seen), self._as_built_in(right)):
            return f"{at} {detail}."
        return f"{at} has {quoted(seen)}; it should have {quoted(right)}." if place else ""

    def _first_difference(self, seen: Any, right: Any) -> tuple[str, Any, Any]:
        """The innermost place that both values have, such as `[3]['a']`, and what is there."""
        yours, wanted = self._as_built_in(seen), self._as_built_in(right)
        keys: Iterable[Any] = ()
        if self._are_of_a_kind(yours, wanted) and isinstance(wanted, _SEQUENCES):
            keys = range(min(len(yours), len(wanted)))
        elif isinstance(yours, dict) and isinstance(wanted, dict) and yours.keys() == wanted.keys():
            keys = wanted
        for key in keys:
            if not self.equal(yours[key], wanted[key]):
                place, seen, right = self._first_difference(yours[key], wanted[key])
                return f"[{written(key)}]{place}", seen, right
        return "", seen, right

    def _detail(self, seen: Any, right: Any) -> str:
        if not self._are_of_a_kind(seen, right):
            return ""
        if isinstance(right, str) and max(len(seen), len(right)) > _LONGEST / 2:
            place = next(n for n, (a, b) in enumerate(zip_longest(seen, right)) if a != b)
            yours, wanted = (text[max(place - 10, 0) : place + 20] for text in (seen, right))
            return f"differs from position {place}: it has `{yours!r}` in place of `{wanted!r}`"
        if isinstance(right, _SEQUENCES):
            return f"starts well, but its length is {len(seen)}; it should be {len(right)}"
        if isinstance(right, (dict, *_SETS)):
            what = "the key " if isinstance(right, dict) else ""
            if missing := self._unmatched(seen, right):
                return f"lacks {what}{quoted(missing[0])}"
            if extra := self._unmatched(right, seen):
                return f"has {what}{quoted(extra[0])}, which should not be there"
        if type(right) is int and type(seen) is int and abs(right) > 10**20:
            return f"is too {'large' if seen > right else 'small'} by {quoted(abs(seen - right))}"
        return ""


def _rank(item: Any) -> tuple[Any, ...]:
    """An order in which equal items mostly come in the same place, so that matching is quick."""
    if type(item) is Other and item.like is not None:
        return _rank(item.like)
    if isinstance(item, int | float) and item == item:
        return (0, item)
    if isinstance(item, list | tuple):
        return (1, [_rank(part) for part in item])
    return (2, written(item))


def _type_in_words(value: Any) -> str:
    if type(value) is Other:
        return quoted(value)
    name = type(value).__name__
    return f"an `{name}`" if name == "int" else f"a `{name}`"


def quoted(value: Any) -> str:
    """An unpacked value as a sentence shows it."""
    if type(value) is Other and value.words:
        return value.words
    text = written(value, in_words=True).replace("\n", " ")
    if len(text) > _LONGEST:
        start, end = text[: _LONGEST - 40], text[-25:]
        if ", " in start and ", " in end:  # cut between items
            start, end = start.rpartition(", ")[0] + ",", end.partition(", ")[2]
        text = f"{start} ... {end}"
    return f"`{text}`"


def gives_wrongly(subject: str, seen: Any, right: Any, rule: EqualityRule) -> str:
    """The sentences for a wrong result. `subject` starts them."""
    sentence = f"{subject} gives {quoted(seen)}; it should give {quoted(right)}."
    return f"{sentence} {rule.difference(seen, right)}".rstrip()


def same(seen: Any, right: Any) -> bool:
    """Equality of plain data, with room for rounding in floats."""
    if isinstance(seen, list) and isinstance(right, list):
        return len(seen) == len(right) and all(map(same, seen, right))
    if isinstance(seen, dict) and isinstance(right, dict):
        return seen.keys() == right.keys() and all(same(seen[key], right[key]) for key in right)
    if {type(seen), type(right)} in ({float}, {int, float}):
        return _ANY_TYPE.equal(seen, right)
    return bool(seen == right)


_ANY_TYPE = EqualityRule()
