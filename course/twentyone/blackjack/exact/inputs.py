"""What users pass to the analysis, checked."""

from collections.abc import Iterable, Mapping, Sequence
from numbers import Integral
from typing import Any

from twentyone.blackjack.counting import read_card
from twentyone.blackjack.engine.hands import POINTS
from twentyone.blackjack.exact.chances import ShoeCounts, fresh_shoe
from twentyone.blackjack.exact.multisets import Multiset
from twentyone.blackjack.rules import Rules
from twentyone.support.errors import UserError

ShoeLike = Sequence[int] | Mapping[Any, int] | None

_MOST_OF_A_CARD = 100_000
_SHOE_FORMS = (
    "A shoe is ten counts, aces first and tens last, or a dictionary from card to count, "
    "such as Counter(cards)"
)


def read_cards(cards: object) -> Multiset:
    """As points, in rising order."""
    if isinstance(cards, str | Mapping) or not isinstance(cards, Iterable):
        raise UserError(f"A hand is a list of its cards, such as [10, 6], not {cards!r}.")
    return tuple(sorted(map(read_card, cards)))


def read_shoe(rules: Rules, shoe: ShoeLike, seen: Multiset = ()) -> ShoeCounts:
    """The shoe that is given, or else a fresh one without the cards seen."""
    if shoe is None:
        fresh = fresh_shoe(rules.decks)
        left = fresh.without(*seen)
        for card in POINTS:
            if left.counts[card - 1] < 0:
                raise UserError(
                    f"That takes {seen.count(card)} cards of value {card}, and the shoe has only "
                    f"{fresh.counts[card - 1]}. Use more decks."
                )
        return left
    if isinstance(shoe, Mapping):
        given = [(read_card(card), count) for card, count in shoe.items()]
    elif isinstance(shoe, Iterable) and len(in_order := list(shoe)) == len(POINTS):
        given = list(zip(POINTS, in_order, strict=True))
    else:
        raise UserError(f"{_SHOE_FORMS}.")
    for _, count in given:
        if not isinstance(count, Integral) or not 0 <= int(count) <= _MOST_OF_A_CARD:
            raise UserError(f"{_SHOE_FORMS}. A count is 0 to {_MOST_OF_A_CARD:,}, not {count!r}.")
    counts = tuple(sum(int(n) for card, n in given if card == points) for points in POINTS)
    if not any(counts):
        raise UserError("That shoe is empty. Give the cards that are still to come.")
    return ShoeCounts(counts)
