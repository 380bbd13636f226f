"""The best total, when an ace counts 1 or 11."""

import math
from collections.abc import Callable, Sequence
from functools import cache
from itertools import product
from typing import Any

from twentyone import cards
from twentyone.exercises import (
    Exercise,
    Mistake,
    as_function,
    forgot_to_return,
    plain,
    remark,
    shown,
    trying,
)


@cache
def _hands() -> list[tuple[int, ...]]:
    """Every hand of one or two cards, every hand of three with an ace, and some longer ones."""
    values = range(1, 11)
    threes = [hand for hand in product(values, repeat=3) if 1 in hand]
    longer = [(2, 6, 3, 8), (10, 9, 5), (1, 1, 1, 1), (1, 10, 10, 2), (1, 1, 1, 8), (1, 1, 9, 1)]
    return [*product(values), *product(values, repeat=2), *threes, *longer, (1,) * 12]


def _observe(answer: Any) -> list[Any]:
    """The total of each hand. Any number above 21 will do for a bust, and is noted as 22."""
    best_total, totals = as_function(answer, "values"), []
    for hand in _hands():
        values = list(hand)
        trying(call := f"`best_total({values})`")
        try:
            total = best_total(values)
        except ValueError as error:
            if sum(hand) <= 21 or "empty" not in str(error):
                raise
            total = "`ValueError`"  # as from `max` of no totals
        if total is None and sum(hand) <= 21:
            raise forgot_to_return(call)
        if tuple(values) != hand:
            remark("Yours changes the list that it is given, which its caller will not expect.")
        if type(total) is not int:
            total = 99 if total == math.inf else plain(total)  # plain data has no infinity
        is_bust = sum(hand) > 21 and type(total) in (int, float) and total > 21
        totals.append(22 if is_bust else total)
    return totals


def _raising(most: int = 11, by: int = 10) -> Callable[[Sequence[int]], int]:
    """Aces count 1, and a total of at most `most` with an ace is raised. The defaults are right."""
    return lambda hand: sum(hand) + (by if 1 in hand and sum(hand) <= most else 0)


@cache
def _rights() -> list[int]:
    return [min(22, total) for total in map(_raising(), _hands())]


def _judge(totals: list[Any]) -> str | None:
    for hand, total, right in zip(_hands(), totals, _rights(), strict=True):
        if total != right:
            should = "a number above 21, for a bust" if right > 21 else right
            return f"`best_total({list(hand)})` gives {shown(total)}; it should give {should}."
    return None


def _greedy(hand: Sequence[int]) -> int:
    total = 0
    for value in hand:
        total += 11 if value == 1 and total <= 10 else value
    return total


def _high(hand: Sequence[int]) -> int:
    return sum(hand) + 10 * hand.count(1)


_GREEDY = (
    "Yours makes an ace 11 as soon as that fits, and never takes it back. But the cards "
    "still to be counted, other aces too, may need the room."
)
_TWELVE = "The ace has been counted as 1 already. How much more makes it 11?"
BEST_TOTAL = Exercise(
    "best_total",
    asks="Write `best_total(values)`: the best total of a list of card values, where each 1 is an "
    "ace and counts 1 or 11.",
    points=2,
    library=[cards.best_total, cards.best_of],
    observe=_observe,
    judge=_judge,
    mistakes=[
        Mistake("counts aces greedily", _GREEDY, like=_greedy, credit=0.5),
        Mistake(
            "counts aces greedily", _GREEDY, like=lambda h: _greedy(sorted(h)[::-1]), credit=0.5
        ),
        Mistake("aces always 1", "An ace is worth 11 when the hand has room.", like=_raising(by=0)),
        Mistake(
            "aces always 11", "An ace is worth only 1 when 11 would bust the hand.", like=_high
        ),
        Mistake(
            "all aces alike",
            "Each ace has its own choice: one may be 11 while another is 1.",
            like=lambda hand: _high(hand) if _high(hand) <= 21 else sum(hand),
            credit=0.5,
        ),
        Mistake(
            "only one ace comes down",
            "After one ace has come down to 1 the hand may still be bust, with another at 11.",
            like=lambda hand: _high(hand) - (10 if 1 in hand and _high(hand) > 21 else 0),
            credit=0.5,
        ),
        Mistake("off by one", "Exactly 21 is no bust.", like=_raising(most=10), credit=0.5),
        Mistake("an ace worth 12", _TWELVE, like=_raising(by=11), credit=0.5),
        Mistake("an ace worth 12", _TWELVE, like=_raising(most=10, by=11), credit=0.5),
        Mistake(
            "a bonus without an ace",
            "Only a hand that holds an ace has a choice.",
            like=lambda hand: sum(hand) + (10 if sum(hand) <= 11 else 0),
            credit=0.5,
        ),
        Mistake(
            "no total for a bust",
            "When every choice is over 21 there is no best one, but the engine still needs "
            "a number, and it must be above 21.",
            when=lambda totals: all(
                t == r or r > 21 for t, r in zip(totals, _rights(), strict=True)
            ),
            credit=0.5,
            example={"else low": "else max(t for t in [low] if t <= 21)"},
        ),
    ],
    hints=[
        "Could two aces in one hand ever both count 11?",
        "So there are at most two totals worth a look: every ace as 1, and that with one ace "
        "raised. When is the second allowed?",
        "Fill in the blanks.\n\ndef best_total(values):\n    low = ___\n"
        "    if ___ and ___:\n        return low + ___\n    return low",
    ],
    wrong=[("no total for a bust", {"else low": "else low * (low <= 21)"}), {"<= 21": "<= 22"}],
    right=[
        {"else low": "else low if low <= 21 else float('inf')"},
        ("changes the list", {"low = sum": "values.sort(); low = sum"}),
    ],
)
