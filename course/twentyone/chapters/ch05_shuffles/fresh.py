"""Decks as they come out of the box."""

from functools import partial
from typing import Any

from twentyone import decks
from twentyone.chapters.ch05_shuffles.decks import as_deck
from twentyone.exercises import (
    Exercise,
    Mistake,
    as_function,
    built_on,
    remark,
    shown,
    shown_deck,
    trying,
)

_PLAIN = sorted([*range(1, 11)] * 4)
_WITH_FACES = _PLAIN + [10] * 12


def _observe(name: str, answer: Any) -> dict[str, Any]:
    make = as_function(answer)
    trying(call := f"`{name}()`")
    seen = {"first": as_deck(first := make(), call), "again": as_deck(again := make(), call)}
    if isinstance(first, list) and first is again:
        remark("Every call gives the very same list, so whoever changes it spoils it for all.")
    return seen


def _judge(name: str, right: list[int], seen: dict[str, Any]) -> str | None:
    for call, deck in (
        (f"`{name}()`", seen["first"]),
        (f"Called again, `{name}()`", seen["again"]),
    ):
        if stray := [card for card in deck if card not in right]:
            return f"{call} holds {shown(stray[0])}. Every card is a number from 1 to 10."
        for value in range(1, 11):
            if deck.count(value) != right.count(value):
                return (
                    f"{call} has {len(deck)} cards, and the number of {value}s is "
                    f"{deck.count(value)}. It should be {right.count(value)} of {len(right)}."
                )
        if deck != right:
            return f"{call} starts {shown_deck(deck[:6])}; a fresh deck is in rising order."
    return None


def _common_mistakes(name: str, right: list[int]) -> list[Mistake]:
    faces, slips = right[40:], (range(10), range(11), range(1, 10), range(1, 12))
    return [
        Mistake(
            "lists inside the deck",
            "A deck is one flat sequence of numbers. `append` adds its argument as one item; "
            "`extend` and `+` add each of its items.",
            when=lambda seen: any(isinstance(card, list) for card in seen["first"]),
            example={"return ": "return [1], "},
        ),
        Mistake(
            "grows with every call",
            "The cards are added to a list that outlives the call. Start a new one each time.",
            when=lambda seen: (
                seen["first"] and seen["again"][len(seen["first"]) :] in (right, faces or right)
            ),
            credit=0.5,
            example=f"def {name}(kept=[]):\n    kept += {right}\n    return kept",
        ),
        Mistake(
            "out of order",
            "The right cards, but a fresh deck has all the 1s first, then all the 2s, and so on.",
            when=lambda seen: sorted(seen["first"]) == sorted(seen["again"]) == right,
            credit=0.75,
            example=f"def {name}(): return sorted({right})[::-1]",
        ),
        Mistake(
            "off by one",
            "`range(a, b)` starts at `a` and stops before `b`; `range(b)` starts at 0.",
            when=lambda seen: any(
                seen["first"] == sorted([*values] * 4) + faces for values in slips
            ),
            credit=0.5,
            example=f"def {name}(): return sorted({_PLAIN[:36] + faces})",
        ),
    ]


FRESH_DECK = Exercise(
    "fresh_deck",
    asks="Write `fresh_deck()`: 40 cards in order, four each of the values 1 to 10.",
    library=[decks.fresh_deck],
    observe=partial(_observe, "fresh_deck"),
    judge=partial(_judge, "fresh_deck", _PLAIN),
    mistakes=[
        *_common_mistakes("fresh_deck", _PLAIN),
        Mistake(
            "appends to a tuple",
            "A tuple cannot be changed, so it has no `append`. Collect the cards in a list, and "
            "make a tuple of it at the end.",
            error="'tuple' object has no attribute 'append'",
            example="def fresh_deck(): ().append(1)",
        ),
    ],
    hints=[
        "For each value from 1 to 10, the deck gets that value four times.",
        "That is two loops, one inside the other. The outer one goes through the values.",
        "Fill in the blanks.\n\ndef fresh_deck():\n    cards = []\n"
        "    for value in range(___, ___):\n        for _ in range(___):\n"
        "            cards.append(___)\n    return tuple(cards)",
    ],
    wrong=[
        ("55 cards", {"range(4)": "range(value)"}),
        ("an iterator for a deck", {"tuple(": "("}),
        ("not a deck", {"tuple(": "set("}),
    ],
    right=[
        "import numpy\ndef fresh_deck(): return numpy.repeat(numpy.arange(1, 11), 4)",
        ("very same list", "DECK = list(fresh_deck())\ndef fresh_deck(): return DECK"),
    ],
)

FRESH_DECK_WITH_FACES = Exercise(
    "fresh_deck_with_faces",
    asks="Write `fresh_deck_with_faces()`: 52 cards in order, with jacks, queens and kings as 10s.",
    library=[decks.fresh_deck_with_faces],
    observe=partial(_observe, "fresh_deck_with_faces"),
    judge=partial(_judge, "fresh_deck_with_faces", _WITH_FACES),
    mistakes=[
        *_common_mistakes("fresh_deck_with_faces", _WITH_FACES),
        Mistake(
            "face cards by name or rank",
            "A deck holds what its cards are worth, and a jack, a queen and a king are worth 10.",
            when=lambda seen: (
                seen["first"][:40] == _PLAIN and len(set(seen["first"][40:]) - set(_PLAIN)) == 3
            ),
            credit=0.5,
            example={"(10,) * 12": "(11, 12, 13) * 4"},
        ),
        Mistake(
            "wrong number of tens",
            "Each of the four suits has a ten, a jack, a queen and a king.",
            when=lambda seen: [card for card in seen["first"] if card != 10] == _PLAIN[:36],
            credit=0.5,
            example={"* 12": "* 3"},
        ),
        Mistake(
            "joins unlike things",
            "`+` joins two lists or two tuples, but not one of each. A tuple of one item is "
            "written `(item,)`, with the comma.",
            error="can only concatenate (list|tuple)",
            example={"(10,)": "(10)"},
        ),
    ],
    hints=[
        "You have most of this deck already. How many cards are missing, and what are they worth?",
        "`+` joins two tuples, and `*` repeats one.",
        "Fill in the blanks.\n\ndef fresh_deck_with_faces():\n    return tuple(___) + (___,) * ___",
    ],
    wrong=[("built on `fresh_deck`", {"range(4)": "range(5)"})],
)
FRESH_DECK_WITH_FACES = built_on(
    FRESH_DECK_WITH_FACES, [FRESH_DECK], {"fresh_deck": decks.fresh_deck}
)
