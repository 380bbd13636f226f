"""Giving names other values for a while."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial

_ABSENT = object()


@contextmanager
def replaced(place: object, changes: Mapping[str, object]) -> Iterator[None]:
    """Change these keys of a dictionary, or these attributes of anything else, and put them back.

    A name that had no value before has none afterwards.
    """
    read = place.get if isinstance(place, dict) else partial(getattr, place)
    before = {name: read(name, _ABSENT) for name in changes}
    try:
        for name, value in changes.items():
            _write(place, name, value)
        yield
    finally:
        for name, value in before.items():
            _write(place, name, value)


def _write(place: object, name: str, value: object) -> None:
    if isinstance(place, dict):
        if value is _ABSENT:
            place.pop(name, None)
        else:
            place[name] = value
    elif value is not _ABSENT:
        setattr(place, name, value)
    elif hasattr(place, name):
        delattr(place, name)
