"""Every hand that is not bust, as a row of arrays. Shorter hands come first."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from twentyone.blackjack.engine.hands import POINTS, total

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Flags = NDArray[np.bool_]
Multiset = tuple[int, ...]


def _all_hands() -> list[Multiset]:
    hands: list[Multiset] = [()]
    for hand in hands:  # the list grows as it is read
        highest = min(10, 21 - sum(hand))
        hands += [(*hand, card) for card in range(max(hand, default=1), highest + 1)]
    return hands


def tally(cards: Multiset) -> Indices:
    """How many aces, twos, ... tens."""
    return np.array([cards.count(card) for card in POINTS])


def _rows_after_a_card() -> Indices:
    digits = 23 ** np.arange(10, dtype=np.int64)  # a tally, read as one number
    keys = COUNTS @ digits
    order = np.argsort(keys)
    found = np.searchsorted(keys[order], keys[:, None] + digits).clip(max=BUST - 1)
    hard_totals = COUNTS @ POINTS
    return np.where(hard_totals[:, None] + POINTS <= 21, order[found], BUST)


HANDS = _all_hands()
ROW = {hand: row for row, hand in enumerate(HANDS)}  # by the cards in rising order
BUST = len(HANDS)  # one more row, which stands for every bust hand
COUNTS = np.array([tally(hand) for hand in HANDS])
SIZES = COUNTS.sum(axis=1)
TOTALS = np.array([total(hand) for hand in HANDS])
AFTER = _rows_after_a_card()  # [row, card - 1]
OF_SIZE = [slice(*ends) for ends in pairwise(np.searchsorted(SIZES, range(23)).tolist())]
DEALT = HANDS[OF_SIZE[2]]


def holding(cards: Multiset) -> Indices:
    """The rows of all hands that have these cards among theirs."""
    return np.flatnonzero((tally(cards) <= COUNTS).all(axis=1))
