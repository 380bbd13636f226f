"""What a card of the pub game, and a domino, may count."""

from functools import partial
from itertools import product
from typing import Any

from twentyone.cards import Card, full_deck
from twentyone.chapters.ch10_other_twenty_ones.numbers import giving, sorted_numbers
from twentyone.chapters.trials import Trials
from twentyone.exercises import Exercise, Mistake

Values = tuple[int, ...]

_PUB_CARDS = full_deck(["8", "9", "10", "7", "J", "Q", "K", "A"])


def _in_the_pub(
    card: Card, chantal: str = "hearts", ace: Values = (11,), picture: int = 1
) -> Values:
    """Each further argument makes one mistake."""
    if card.rank == "7" and chantal in (card.suit, "any"):
        return (1, 7, 10, 11)
    return ace if card.rank == "A" else (picture if card.is_picture else card.points,)


def _pub_like(name: str, says: str, **how: Any) -> Mistake:
    return Mistake(name, says, like=partial(_in_the_pub, **how), credit=0.5)


_OTHERWISE = "Aces and pictures count otherwise in the pub, and each has just one value."

PUB_VALUES = Exercise(
    "pub_values",
    asks="Write `pub_values(card)`: the values that a card may take in pub twenty-one.",
    library=["twentyone.variants.pub:values"],
    examples=Trials(
        [giving(f"pub_values(Card{c.rank, c.suit})", _in_the_pub(c)) for c in _PUB_CARDS],
        wrap=sorted_numbers,
    ),
    mistakes=[
        Mistake(
            "a letter taken for a number",
            "Only the ranks 7 to 10 can be turned into numbers. Deal with the others first.",
            error="invalid literal for int",
        ),
        _pub_like(
            "Chantal missed", 'The 7 of hearts has four values. A rank is text, `"7"`.', chantal=""
        ),
        _pub_like("every 7 is Chantal", "Only one of the four sevens is Chantal.", chantal="any"),
        _pub_like("blackjack's values", _OTHERWISE, ace=(1, 11)),
        _pub_like("blackjack's values", _OTHERWISE, picture=10),
    ],
    wrong=[("a tuple", {"(11,)": "(11)"}), ("be a number", {"int(card.rank)": "card.rank"})],
    right=[{"(1, 7, 10, 11)": "[11, 10, 7, 1]"}],
    hints=[
        "There are four kinds of card: Chantal, aces, pictures and numbers. Test the rarest first.",
        'Fill in the blanks.\n\ndef pub_values(card):\n    if card == Card("7", ___):\n'
        "        return ___\n    if card.rank == ___:\n        return ___\n"
        "    if card.is_picture:\n        return ___\n    return (int(___),)",
    ],
)

_TILES = sorted(
    ((low, high) for high in range(7) for low in range(high + 1)),
    key=lambda tile: (tile.count(0), tile[0] == tile[1]),  # the plain ones first
)


def _of_a_tile(tile: tuple[int, int]) -> set[int]:
    low, high = tile
    halves = [(0, 7) if pips == 0 else (pips,) for pips in tile]
    return {a + b for a, b in product(*halves)} | ({low} if low == high else set())


TILE_VALUES = Exercise(
    "tile_values",
    asks="Write `tile_values(tile)`: the values that a domino, a pair of numbers, may take.",
    library=["twentyone.variants.domino:values"],
    examples=Trials(
        [giving(f"tile_values({tile})", _of_a_tile(tile)) for tile in _TILES], wrap=sorted_numbers
    ),
    mistakes=[
        Mistake(
            "the double blank",
            "Only 0-0 is wrong. It has two blank halves, and each chooses for itself.",
            like=lambda tile: _of_a_tile(tile) if any(tile) else (0, 7),
            credit=0.75,
        ),
        Mistake(
            "doubles",
            "A double has two values: all of its pips, or those of one half.",
            like=lambda tile: _of_a_tile(tile) if 0 in tile else (sum(tile),),
            credit=0.5,
        ),
        Mistake(
            "blanks",
            "It is the blank half that counts 0 or 7. The other half still counts its pips.",
            like=lambda tile: (0, 7) if tile.count(0) == 1 else _of_a_tile(tile),
            credit=0.5,
        ),
    ],
    right=[{"(0, 7, 14)": "range(0, 15, 7)"}],
    hints=[
        "`low, high = tile` takes it apart. Which tile is both a double and a blank?",
        "Fill in the blanks.\n\ndef tile_values(tile):\n    low, high = tile\n"
        "    if high == 0:\n        return ___\n    if low == 0:\n        return ___\n"
        "    if ___:\n        return ___\n    return (___,)",
    ],
)
