"""The cut and the perfect shuffle."""

from collections.abc import Callable, Sequence
from itertools import chain, zip_longest
from typing import Any

from twentyone import decks
from twentyone.chapters.ch05_shuffles.decks import Kind, as_deck, insist_unchanged, on_either_kind
from twentyone.chapters.trials import Trial, Trials, the_call
from twentyone.exercises import Exercise, Mistake, Unfit, built_on

_DECKS = [
    *(tuple(range(1, size + 1)) for size in (4, 6, 5, 3, 2, 1, 0, 52)),
    (9, 2, 9, 9, 4, 2, 7),  # neither in order nor all different
]

HALF_A_CARD = Mistake(
    "a fraction for a place",
    "`/` always gives a decimal, even `2.0`, and a place in a deck is a whole number. `//` divides "
    "and rounds down.",
    error="slice indices must be integers|'float' object cannot be interpreted|not float",
)
SHORT_HALF = Mistake(
    "reads past the end",
    "That line asks for a card at a place where there is none. Remember that the halves need not "
    "be equally long, and that one may be empty.",
    error="^IndexError: (?!list assignment)",
    example={"cut(deck)\n": "cut(deck); deck[len(deck)]\n"},
)


def halves(deck: Sequence[int], top_is_larger: bool = True) -> list[list[int]]:
    middle = (len(deck) + 1) // 2 if top_is_larger else len(deck) // 2
    return [list(deck[:middle]), list(deck[middle:])]


def shuffled_by(shuffle: Callable[[Any], Any], kind: Kind, cards: Sequence[int]) -> Any:
    """The deck that a student's shuffle makes of these cards."""
    call, deck = the_call(), kind(cards)
    result = shuffle(deck)
    if result is None and kind is list and deck == list(cards):
        shuffle(deck)  # a shuffle in place may leave a small deck as it was, by chance
    if result is None and list(deck) != list(cards):
        raise Unfit(
            f"{call} changes the deck that it was given, and returns `None`.",
            "shuffles in place",
            "A shuffle should leave its argument alone and return a new deck. "
            "`random.shuffle` does the opposite on both counts.",
        )
    insist_unchanged(deck, cards, call)
    as_deck(result, call)
    return result


def _cut_by(cut: Callable[[Any], Any], kind: Kind, cards: Sequence[int]) -> Any:
    result = cut(deck := kind(cards))
    insist_unchanged(deck, cards, the_call())
    return result


def _code(deck: tuple[int, ...]) -> str:
    return f"tuple(range(1, {len(deck) + 1}))" if len(deck) > 12 else str(deck)


def _cutting(middle: Callable[[int], int], lost: int = 0) -> Callable[[Any], Any]:
    """The cut at `middle(size)`, where so many cards are lost."""
    return lambda deck: (deck[: middle(len(deck))], deck[middle(len(deck)) + lost :])


_SMALLER_TOP = "Of an odd deck the top half gets the extra card, and `//` rounds down."
_FIXED_SIZE = "Yours works for one size of deck. Let `len(deck)` say where the middle is."
_SLICES = "`deck[:k]` stops before place `k`, and `deck[k:]` starts at it. Try yours on four cards."

CUT = Exercise(
    "cut",
    asks="Write `cut(deck)`, which returns the top half and the bottom half. Of an odd deck, the "
    "top half is the larger.",
    library=[decks.cut],
    examples=Trials([Trial(f"cut({_code(d)})", tuple(map(tuple, halves(d)))) for d in _DECKS]),
    mistakes=[
        Mistake(
            "the smaller half on top", _SMALLER_TOP, like=_cutting(lambda n: n // 2), credit=0.5
        ),
        Mistake(
            "rounds to even",
            "Python's `round` takes a half to the nearest even number: `round(2.5)` is 2.",
            like=_cutting(lambda n: round(n / 2)),
            credit=0.5,
        ),
        Mistake(
            "halves swapped",
            "The top of a deck is its start, and the top half comes first.",
            like=lambda deck: halves(deck)[::-1],
            credit=0.5,
        ),
        Mistake("a fixed size", _FIXED_SIZE, like=_cutting(lambda n: 20)),
        Mistake("a fixed size", _FIXED_SIZE, like=_cutting(lambda n: 26)),
        Mistake("off by one", _SLICES, like=_cutting(lambda n: n // 2 + 1), credit=0.5),
        Mistake("off by one", _SLICES, like=_cutting(lambda n: (n + 1) // 2, lost=1), credit=0.5),
        HALF_A_CARD,
    ],
    hints=[
        "`deck[:k]` is the first `k` cards, and `deck[k:]` is all the others.",
        "`k` should be 2 for four cards, and 3 for five or six. `//` rounds down: what could you "
        "add first?",
        "Fill in the blanks.\n\ndef cut(deck):\n    middle = (___) // 2\n    return ___, ___",
    ],
    wrong=[
        ("a fraction for a place", {"//": "/"}),
        ("changes the deck", {"deck[:middle]": "[deck.pop(0) for _ in range(middle)]"}),
    ],
    right=[{"deck[:middle], deck[middle:]": "[deck[:middle], deck[middle:]]"}],
)
CUT = on_either_kind(CUT, _cut_by)


def _woven(first: Sequence[int], second: Sequence[int]) -> list[int]:
    return [card for card in chain(*zip_longest(first, second)) if card is not None]


def _zipped(top: Sequence[int], bottom: Sequence[int]) -> list[int]:
    return [*chain(*zip(top, bottom, strict=False))]


_ZIP = "A loop over the shorter half, or a `zip`, ends while the other half still holds a card."
_LOST = "an odd deck loses a card"
SHUFFLE = Exercise(
    "shuffle",
    asks="Write `shuffle(deck)`: cut it, then take single cards from each half in turn, top half "
    "first.",
    points=2,
    library=[decks.shuffle],
    examples=Trials([Trial(f"shuffle({_code(d)})", tuple(_woven(*halves(d)))) for d in _DECKS]),
    mistakes=[
        Mistake(_LOST, _ZIP, like=lambda deck: _zipped(*halves(deck)), credit=0.5),
        Mistake(_LOST, _ZIP, like=lambda deck: _zipped(*halves(deck, False)), credit=0.5),
        Mistake(
            "the bottom half leads",
            "The first card of the new deck comes from the top half.",
            like=lambda deck: _woven(*halves(deck)[::-1]),
            credit=0.5,
        ),
        Mistake(
            "the smaller half on top",
            _SMALLER_TOP,
            like=lambda deck: _woven(*halves(deck, top_is_larger=False)),
            credit=0.75,
        ),
        Mistake(
            "deals two piles",
            "Yours takes every second card, which undoes a shuffle. The halves are the top and "
            "the bottom of the deck, and it is the result that alternates.",
            like=lambda deck: deck[::2] + deck[1::2],
        ),
        Mistake(
            "pairs inside the deck",
            "A deck is one flat sequence of cards. Add each card of a pair by itself.",
            like=lambda deck: [*zip(*halves(deck), strict=False)],
        ),
        Mistake(
            "goes by the cards' values",
            "Yours works on 1, 2, 3... only. A shuffle moves cards by their places, without "
            "looking at them: `index`, `remove` and `in` confuse equal cards.",
            when=lambda seen: seen[:-1] == [_woven(*halves(cards)) for cards in _DECKS[:-1]],
            credit=0.5,
            example={"tuple(cards)": "tuple(dict.fromkeys(cards))"},
        ),
        HALF_A_CARD,
        SHORT_HALF,
    ],
    hints=[
        "Start with your `cut`. Then shuffle five cards on paper: which half runs out first?",
        "Go through the places of the top half. At each, take its card, and then the bottom "
        "half's card if it has one there.",
        "Fill in the blanks.\n\ndef shuffle(deck):\n    top, bottom = ___\n    cards = []\n"
        "    for place in range(len(___)):\n        cards.append(___)\n        if ___:\n"
        "            cards.append(___)\n    return tuple(cards)",
    ],
    wrong=[
        ("built on `cut`", {"len(deck) + 1": "len(deck)"}),
        ("shuffles in place", "def shuffle(deck): return random.shuffle(deck)"),
        {"    return tuple": "        return tuple"},
    ],
    right=[
        "from twentyone.decks import cut",
        ("not on a tuple", {"= cut(deck)": "= cut(deck.copy())"}),
    ],
)
SHUFFLE = built_on(on_either_kind(SHUFFLE, shuffled_by), [CUT], {"cut": decks.cut})
