"""The shapes that a recursion takes: a line with work left waiting, a line without, and a tree."""

import sys
from collections.abc import Sequence
from itertools import accumulate
from typing import Any

from twentyone.chapters.trials import NoteTaker, Trial, by_hand, by_trials
from twentyone.exercises import Exercise, Mistake, Wrong


def totals_called(up_card: int, cards: Sequence[int]) -> Exercise:
    """The calls of `play_hand` for `stop_at(17)`, which these cards must take over 21."""
    totals = list(accumulate(cards, initial=up_card))
    calls = totals[: 1 + sum(total < 17 for total in totals)]
    return by_hand(
        "totals_called",
        calls,
        lambda place: f"The hand's total in call number {place + 1}",
        asks="Set `totals_called` to a list of the hand's total in each call of `play_hand`.",
        mistakes=[
            Mistake(
                "leaves out the last call",
                "`play_hand` takes a card and calls itself without looking at the card. "
                "It takes one more call to find that the hand is bust.",
                like=calls[:-1],
                credit=0.5,
            ),
            Mistake(
                "leaves out the first call",
                "The call that you were shown counts too. No card has been taken in that one.",
                like=calls[1:],
                credit=0.5,
            ),
        ],
        hints=[
            "Put the arguments into the body of `play_hand`. Which of its `return`s is reached?",
            f"Each total is the last one plus the next card.\n\ntotals_called = [{up_card}, ___]",
        ],
        wrong=[("too long", f"totals_called = {totals}"), ("a list", "totals_called = 25")],
    )


def linked(values: Sequence[int]) -> Any:
    return (values[0], linked(values[1:])) if values else None


def _depth() -> int:
    frame, depth = sys._getframe(), 0
    while frame.f_back:
        frame, depth = frame.f_back, depth + 1
    return depth


def _watched_cards(note: NoteTaker) -> dict[str, object]:
    """Cards that note each addition that is made further out than the one before it."""
    last_depth = 0

    class Card(int):
        def __add__(self, other: int) -> int:
            nonlocal last_depth
            if (depth := _depth()) < last_depth:
                note("waited")
            last_depth = depth
            return Card(int(self) + int(other)) if isinstance(other, int) else NotImplemented

        __radd__ = __add__

        def _in_a_run(self) -> str:
            return str(int(self))

    Card.__name__ = "int"  # for error messages: the student's cards are plain numbers
    return {"linked": lambda values: linked([Card(value) for value in values])}


def _shape(notes: list[str], wanted: str) -> Wrong | None:
    is_recursive = len(notes) > 1
    if wanted == "recursive" and not is_recursive:
        return Wrong(
            "no additions wait for a call to return: its process is iterative.",
            mistake="an iterative process",
            advice="That is the next exercise. Here, keep no running total. Trust `total_of` to "
            "add up the rest of the cards, and do something with what it returns.",
        )
    if wanted == "iterative" and is_recursive:
        return Wrong(
            "its additions wait until the calls return: its process is recursive.",
            mistake="a recursive process",
            advice="Add before you call, and hand the new total on as an argument. "
            "What the call returns is then the answer, with nothing left to do.",
        )
    return None


def _all_but_last(cards: Any) -> Any:
    return cards[0] + _all_but_last(cards[1]) if cards and cards[1] else 0


def _drops_the_total(so_far: int, cards: Any) -> int:
    return _drops_the_total(cards[0], cards[1]) if cards else so_far


def uses_none(example: dict[str, str] | str) -> Mistake:
    return Mistake(
        "uses None as a card or a result",
        "Find where the `None` comes from. Linked cards end in one, and a `for` sees it as the "
        "second half of a pair. A call that ends without `return` gives `None` too.",
        error="'NoneType'",
        example=example,
    )


NO_BASE_CASE = Mistake(
    "runs off the end",
    "Yours takes the `first` or the `rest` of `None`, which is where linked cards end. "
    "What should have stopped it before that?",
    error="'NoneType' object is not subscriptable",
    example={"cards is None": "cards == []"},
)

_HANDS: tuple[list[int], ...] = ([], [7], [9, 4], [5, 5, 10], [3, 1, 6, 2, 10, 4])
_LOOP = """
    def {}cards):
        {}
        while cards is not None:
            so_far, cards = so_far + first(cards), rest(cards)
        return so_far
"""

TOTAL_OF = by_trials(
    "total_of(cards)",
    [
        Trial(f"total_of(linked({hand}))", sum(hand), "recursive" if len(hand) > 4 else None)
        for hand in _HANDS
    ],
    helpers=_watched_cards,
    process=_shape,
    asks="Write `total_of(cards)`: the sum of linked cards, by a recursive process.",
    mistakes=[
        Mistake(
            "stops a card early",
            "The last card is never added. The base case is no cards at all, not one card.",
            like=_all_but_last,
        ),
        NO_BASE_CASE,
        Mistake(
            "uses None as a card or a result",
            "`rest(cards)` is not the total of the other cards: it is more linked cards, or "
            "`None`. A call that ends without `return` gives `None` too.",
            error=r"for \+: .*'NoneType'",
            example={"total_of(rest(cards))": "rest(cards)"},
        ),
        uses_none("def total_of(cards): return len(cards)"),
        Mistake(
            "linked cards used as a list",
            "However many cards there are, they are one pair, so a slice does not give the other "
            "cards as it would in a list. Take them apart with `first` and `rest`.",
            error="^IndexError: tuple index",
            example={"rest(cards)": "cards[1:]"},
        ),
    ],
    hints=[
        "What is the total of no cards? That is the base case.",
        "Suppose that somebody told you the total of `rest(cards)`. What would be left to do?",
        "Fill in the blanks.\n\ndef total_of(cards):\n    if cards is None:\n        return ___\n"
        "    return ___ + total_of(___)",
    ],
    wrong=[("is iterative", _LOOP.format("total_of(", "so_far = 0"))],
    right=[{"first(cards) + total_of(rest(cards))": "sum([total_of(cards[1]), cards[0]])"}],
)

TOTAL_FROM = by_trials(
    "total_from(so_far, cards)",
    [
        Trial(f"total_from({so_far}, linked({hand}))", so_far + sum(hand), "iterative")
        for so_far in (0, 12)
        for hand in _HANDS
    ],
    helpers=_watched_cards,
    process=_shape,
    asks="Write `total_from(so_far, cards)`: `so_far` plus all the cards, by an iterative process.",
    mistakes=[
        Mistake(
            "forgets the running total",
            "Only the last card is left. Each call must hand on all that has been counted so far.",
            like=_drops_the_total,
        ),
        NO_BASE_CASE,
        uses_none("def total_from(so_far, cards): return so_far + sum(cards)"),
    ],
    hints=[
        "`total_from(0, linked([9, 4]))` has the same answer as `total_from(9, linked([4]))`.",
        "Fill in the blanks.\n\ndef total_from(so_far, cards):\n    if cards is None:\n"
        "        return ___\n    return total_from(___, ___)",
    ],
    wrong=[
        ("is recursive", "def total_from(so_far, cards): return so_far + total_of(cards)"),
        ("is recursive", {"total_from(so_far + first": "so_far + total_from(0 + first"}),
    ],
    right=[_LOOP.format("total_from(so_far, ", "")],
)


def _in_every_order(total: int, highest: int) -> int:
    cards = range(1, min(total, highest) + 1)
    return sum(_in_every_order(total - card, highest) for card in cards) if total else 1


def _once_each(total: int, highest: int) -> int:
    if total <= 0 or highest == 0:
        return 1 if total == 0 else 0
    return _once_each(total - highest, highest - 1) + _once_each(total, highest - 1)


WAYS_TO_REACH = by_trials(
    "ways_to_reach(total, highest)",
    [
        Trial("ways_to_reach(0, 3)", 1),
        Trial("ways_to_reach(2, 0)", 0),
        Trial("ways_to_reach(1, 1)", 1),
        Trial("ways_to_reach(2, 1)", 1),
        Trial("ways_to_reach(1, 3)", 1),
        Trial("ways_to_reach(3, 2)", 2),
        Trial("ways_to_reach(4, 3)", 4),
        Trial("ways_to_reach(7, 4)", 11),
        Trial("ways_to_reach(11, 10)", 55),
    ],
    asks="Write `ways_to_reach(total, highest)`: how many collections of cards from 1 to "
    "`highest` add up to `total`.",
    points=2,
    mistakes=[
        Mistake(
            "counts every order",
            "Yours counts 2 + 1 and 1 + 2 as two ways. Once you have decided to take no more of "
            "a card, it must not come back.",
            like=_in_every_order,
            credit=0.5,
        ),
        Mistake(
            "uses each card once",
            "Yours never counts 1 + 1. After taking the highest card, you may take it again.",
            like=_once_each,
            credit=0.5,
        ),
    ],
    hints=[
        "There are three base cases: the total is exactly used up, it is overshot, or no kind of "
        "card is left. Only one of them is a success, and counts 1.",
        "If you take a highest card, what is left to reach, and with which cards? And if you "
        "take none?",
        "Fill in the blanks.\n\ndef ways_to_reach(total, highest):\n    if total == 0:\n"
        "        return ___\n    if ___ or ___:\n        return 0\n"
        "    return ways_to_reach(___, ___) + ways_to_reach(___, ___)",
    ],
)
