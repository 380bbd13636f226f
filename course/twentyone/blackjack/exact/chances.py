"""Shoes, and the chance of drawing some cards together with each way the dealer can end."""

from typing import NamedTuple

import numpy as np

from twentyone.blackjack.exact.dealer import ENDINGS, dealer_endings
from twentyone.blackjack.exact.multisets import Floats, Indices, tally
from twentyone.blackjack.rules import Rules
from twentyone.support.errors import UserError

_MOST_CARDS = 40  # more than one hand and the split cards beside it


class ShoeTooSmall(UserError):
    def __str__(self) -> str:
        return (
            "This shoe could run out of cards before the round is over, so it has no exact "
            "answer. Add the cards that would be shuffled back in."
        )


class ShoeCounts(NamedTuple):
    """How many aces, twos, ... tens there are. An infinite shoe keeps these proportions."""

    counts: tuple[float, ...]
    finite: bool = True

    def without(self, *cards: int) -> "ShoeCounts":
        return self._changed(-tally(cards))

    def with_back(self, *cards: int) -> "ShoeCounts":
        return self._changed(tally(cards))

    def chance(self, card: int) -> float:
        return self.counts[card - 1] / sum(self.counts)

    def _changed(self, change: Indices) -> "ShoeCounts":
        return ShoeCounts(tuple((change + self.counts).tolist())) if self.finite else self


def fresh_shoe(decks: int | None) -> ShoeCounts:
    return ShoeCounts((4 * (decks or 1),) * 9 + (16 * (decks or 1),), finite=decks is not None)


def chance_in_order(shoe: ShoeCounts, counts: Indices) -> Floats:
    """[row]: the chance that a row's cards are the next ones, in one given order."""
    at_first = np.array([*shoe.counts, sum(shoe.counts)], dtype=float)
    gone = np.arange(_MOST_CARDS) if shoe.finite else np.zeros(_MOST_CARDS)
    left = (at_first[:, None] - gone).clip(min=0)
    *of_card, of_all = np.column_stack([np.ones(11), left.cumprod(axis=1)])
    ways = np.ones(len(counts))
    for ways_to_draw, count in zip(of_card, counts.T, strict=True):
        ways *= ways_to_draw[count]
    np.divide(ways, of_all[counts.sum(axis=1)], out=ways, where=ways > 0)
    return ways


def joint_chances(rules: Rules, up_card: int, shoe: ShoeCounts, counts: Indices) -> Floats:
    """[row, ending]: the chance that a row's cards come in one given order, and the dealer ends so.

    The up card is out of the shoe already.
    """
    chance, full = chance_in_order(shoe, counts), np.array([shoe.counts], dtype=float)
    if not shoe.finite:
        return chance[:, None] * dealer_endings(rules, up_card, full, finite=False)
    possible = np.flatnonzero(chance)
    endings = dealer_endings(rules, up_card, full - counts[possible], finite=True)
    if (endings.sum(axis=1) < 1 - 1e-9).any():
        raise ShoeTooSmall
    joint = np.zeros((len(counts), len(ENDINGS)))
    joint[possible] = endings * chance[possible, None]
    return joint
