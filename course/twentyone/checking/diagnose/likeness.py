"""How near a wrong result is to the right one. It only says which edits to go on from first."""

from collections import Counter
from operator import eq
from typing import Any


def likeness(given: Any, right: Any) -> float:
    """From 0 to 1. Collections are alike in their kind, length, items and order."""
    if type(given) is not type(right):
        is_a_collection = isinstance(given, list | tuple) and isinstance(right, list | tuple)
        return 0.8 * likeness(list(given), list(right)) if is_a_collection else 0
    if isinstance(right, dict):
        return likeness(sorted(map(repr, given.items())), sorted(map(repr, right.items())))
    if not isinstance(right, list | tuple | str) or not (given and right):
        return 0.1
    yours, wanted = list(map(repr, given)), list(map(repr, right))
    longest = max(len(yours), len(wanted))
    length = min(len(yours), len(wanted)) / longest
    items = (Counter(yours) & Counter(wanted)).total() / longest
    order = sum(map(eq, yours, wanted)) / longest
    return 0.1 + 0.2 * length + 0.4 * items + 0.3 * order
