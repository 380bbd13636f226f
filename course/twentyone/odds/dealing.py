"""Dealing thousands of games at once from two tables, several cards to a look-up.

A random number below 10,000 is four cards, a digit each, and a table made beforehand says where
those cards leave a hand. Cards that a hand turns out not to want are thrown away, which costs
nothing in an infinite deck. The few hands that want more are then dealt more.

A hand in play is one number: 64 × its pair of up cards (0 to 99) + its standing. The standing
is the final total, with 0 for a bust; or OPEN + the total, if the hand may still hit.
"""

import numpy as np
from numpy.typing import NDArray

from twentyone.tabulation.mixed import StrategyTable
from twentyone.tabulation.situations import SITUATIONS

OPEN = 32
STANDINGS = 64
FOUR_CARDS = 10_000

_CARDS = np.arange(1, 11, dtype=np.uint16)
_SITUATIONS = np.array(SITUATIONS).T


class FastSeat:
    """One strategy, ready to play many hands at once."""

    def __init__(self, table: StrategyTable, *, is_house: bool) -> None:
        own, total, other = _SITUATIONS
        pair = 10 * (other - 1) + own - 1 if is_house else 10 * (own - 1) + other - 1
        self.chance = np.zeros(100 * STANDINGS)
        self.chance[pair * STANDINGS + OPEN + total] = np.array(table, dtype=float)
        self.mixes = bool((self.chance % 1).any())

        hand = np.arange(100 * STANDINGS, dtype=np.uint16)
        settled = np.where(self.chance > 0, hand, hand & ~np.uint16(OPEN))
        pair_part, new_total = (hand - hand % STANDINGS)[:, None], hand[:, None] % OPEN + _CARDS
        self.after_hit = settled[pair_part + np.where(new_total > 21, 0, OPEN + new_total)]
        # Only a sure hit is looked up in advance. Where a coin decides, the hand waits for it.
        after_one = np.where(self.chance[:, None] == 1, self.after_hit, hand[:, None])
        self.after_two = after_one.take(after_one, axis=0).reshape(-1, 100)

        pairs = np.arange(100)
        first = settled[pairs * STANDINGS + OPEN + 1 + (pairs % 10 if is_house else pairs // 10)]
        standing_after_two = (self.after_two % STANDINGS).astype(np.uint8)
        self.opening = standing_after_two.take(self.after_two[first], axis=0).ravel()

    def play(self, deals: NDArray[np.int64], rng: np.random.Generator) -> NDArray[np.uint8]:
        """The final totals of hands dealt as 10,000 × the pair of up cards + four cards."""
        standings: NDArray[np.uint8] = self.opening.take(deals)
        places = np.flatnonzero(standings >= OPEN)
        hands = deals.take(places) // FOUR_CARDS * STANDINGS + standings.take(places)
        while len(places):
            hands = self._toss_and_deal(hands, rng) if self.mixes else self._deal(hands, rng)
            standings[places] = now = hands & (STANDINGS - 1)
            still_open = np.flatnonzero(now >= OPEN)
            places, hands = places.take(still_open), hands.take(still_open)
        return standings

    def _deal(self, hands: NDArray[np.int64], rng: np.random.Generator) -> NDArray[np.int64]:
        for cards in rng.integers(100, size=(2, len(hands))):
            hands = self.after_two.take(hands * 100 + cards).astype(np.int64)
        return hands

    def _toss_and_deal(
        self, hands: NDArray[np.int64], rng: np.random.Generator
    ) -> NDArray[np.int64]:
        hits = rng.random(len(hands)) < self.chance.take(hands)
        after_hit = self.after_hit.take(hands * 10 + rng.integers(10, size=len(hands)))
        return np.where(hits, after_hit, hands - OPEN)


class Dealer:
    """Plays games between two tables, from one seed."""

    def __init__(self, player: StrategyTable, house: StrategyTable, seed: int) -> None:
        self.player, self.house = FastSeat(player, is_house=False), FastSeat(house, is_house=True)
        self.rng = np.random.Generator(np.random.SFC64(seed))

    def __call__(self, games: int) -> int:
        """Play this many games, and count the player's wins."""
        deals = self.rng.integers(100 * FOUR_CARDS, size=games)
        player = self.player.play(deals, self.rng)
        deals //= FOUR_CARDS  # the same up cards, and four new ones for the house
        deals *= FOUR_CARDS
        deals += self.rng.integers(FOUR_CARDS, size=games)
        house = self.house.play(deals, self.rng)
        return int(np.count_nonzero(player > house))  # a bust is 0, so the player's loses first
