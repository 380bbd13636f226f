"""Decks as they come out of the box."""

from collections.abc import Callable, Sequence
from typing import Any

from twentyone import decks
from twentyone.chapters.ch05_shuffles.decks import as_deck
from twentyone.chapters.trials import Trial, Trials, the_call
from twentyone.exercises import Exercise, Mistake, built_on, remark, shown

_PLAIN = sorted([*range(1, 11)] * 4)
_WITH_FACES = _PLAIN + [10] * 12


def _called_twice(name: str, right: list[int]) -> Trials:
    return Trials(
        [Trial(f"{name}()", tuple(right)), Trial(f"first = {name}(); {name}()", tuple(right))],
        wrap=_giving_decks,
        explain=_explain,
    )


def _giving_decks(make: Any) -> Callable[[], Any]:
    made: list[Any] = []

    def call() -> Any:
        as_deck(deck := make(), the_call())
        if isinstance(deck, list) and any(deck is earlier for earlier in made):
            remark("Every call gives the very same list, so whoever changes it spoils it for all.")
        made.append(deck)
        return deck

    return call


def _explain(trial: Trial, deck: Sequence[Any]) -> str:
    if stray := [card for card in deck if card not in trial.right]:
        return f"Yours holds {shown(stray[0])}. Every card is a number from 1 to 10."
    for value in range(1, 11):
        if deck.count(value) != trial.right.count(value):
            return (
                f"Yours has {len(deck)} cards, and the number of {value}s is {deck.count(value)}. "
                f"It should be {trial.right.count(value)} of {len(trial.right)}."
            )
    return ""


def _common_mistakes(name: str, right: list[int]) -> list[Mistake]:
    faces, slips = right[40:], (range(10), range(11), range(1, 10), range(1, 12))
    return [
        Mistake(
            "lists inside the deck",
            "A deck is one flat sequence of numbers. `append` adds its argument as one item; "
            "`extend` and `+` add each of its items.",
            when=lambda made: any(isinstance(card, list) for card in made[0]),
            example={"return ": "return [1], "},
        ),
        Mistake(
            "grows with every call",
            "The cards are added to a list that outlives the call. Start a new one each time.",
            when=lambda made: (
                made[0] and made[1][len(made[0]) :] in (2 * right, 2 * (faces or right))
            ),
            credit=0.5,
            example=f"def {name}(kept=[]):\n    kept += {right}\n    return kept",
        ),
        Mistake(
            "out of order",
            "The right cards, but a fresh deck has all the 1s first, then all the 2s, and so on.",
            when=lambda made: sorted(made[0]) == sorted(made[1]) == right,
            credit=0.75,
            example=f"def {name}(): return sorted({right})[::-1]",
        ),
        Mistake(
            "off by one",
            "`range(a, b)` starts at `a` and stops before `b`; `range(b)` starts at 0.",
            when=lambda made: any(made[0] == sorted([*values] * 4) + faces for values in slips),
            credit=0.5,
            example=f"def {name}(): return sorted({_PLAIN[:36] + faces})",
        ),
    ]


FRESH_DECK = Exercise(
    "fresh_deck",
    asks="Write `fresh_deck()`: 40 cards in order, four each of the values 1 to 10.",
    library=[decks.fresh_deck],
    examples=_called_twice("fresh_deck", _PLAIN),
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
    examples=_called_twice("fresh_deck_with_faces", _WITH_FACES),
    mistakes=[
        *_common_mistakes("fresh_deck_with_faces", _WITH_FACES),
        Mistake(
            "face cards by name or rank",
            "A deck holds what its cards are worth, and a jack, a queen and a king are worth 10.",
            when=lambda made: made[0][:40] == _PLAIN and len(set(made[0][40:]) - set(_PLAIN)) == 3,
            credit=0.5,
            example={"(10,) * 12": "(11, 12, 13) * 4"},
        ),
        Mistake(
            "wrong number of tens",
            "Each of the four suits has a ten, a jack, a queen and a king.",
            when=lambda made: [card for card in made[0] if card != 10] == _PLAIN[:36],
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
