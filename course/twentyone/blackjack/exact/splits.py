"""What splitting a pair is worth.

Each split hand is played as an unsplit hand of the same cards would be, whatever the box's other
hands hold. For that way of playing the sum is exact. The cards that other hands draw then change
nothing on average, except those that decide how many hands there are: second cards that match the
pair, or do not. "Does not match" is "any card" less "matches". So the whole split is a sum over
*one* hand, with 1, 2, 3, ... more cards of the pair's value out of the shoe.
"""

from functools import cache
from math import comb
from typing import NamedTuple

import numpy as np

from twentyone.blackjack.engine.hands import ACE, POINTS, Action, Hand, legal_actions
from twentyone.blackjack.exact.multisets import AFTER, BUST, COUNTS, ROW, Flags, Floats, Indices
from twentyone.blackjack.exact.values import MoveValues, ShoeSituation, may_draw, pay_table, weigh
from twentyone.blackjack.rules import Rules

# A split hand has one of 20 starts: each card with any second card, then each with its match.
_STARTS = 20
_ONE_OF = np.eye(10, dtype=np.intp)


class _Paths(NamedTuple):
    """In how many ways each start leads to each hand."""

    start: Indices
    row: Indices
    ways: Floats

    def where(self, keep: Flags) -> "_Paths":
        return _Paths(self.start[keep], self.row[keep], self.ways[keep])

    def times(self, factor: float) -> "_Paths":
        return self._replace(ways=self.ways * factor)

    def draw(self) -> "_Paths":
        """One more card. Bust hands bring nothing back, and are dropped."""
        rows = AFTER[self.row]
        path, card = np.nonzero(rows != BUST)
        if not len(path):
            return self.where(np.zeros(len(self.row), dtype=bool))
        keys = rows[path, card] * _STARTS + self.start[path]
        lowest = keys.min()
        ways = np.bincount(keys - lowest, self.ways[path])
        found = np.flatnonzero(ways)
        row, start = np.divmod(found + lowest, _STARTS)
        return _Paths(start, row, np.asarray(ways[found], dtype=float))


def _joined(parts: list[_Paths]) -> _Paths:
    return _Paths(*map(np.concatenate, zip(*parts, strict=True)))


@cache
def _first_two_cards(double_on: str, double_after_split: bool) -> tuple[_Paths, Flags]:
    """Every start's two-card hands, and whether each may be doubled."""
    rules = Rules(double_on=double_on, double_after_split=double_after_split)
    starts = [(card - 1, (card, second)) for card in POINTS for second in POINTS]
    starts += [(card + 9, (card, card)) for card in POINTS]
    paths = _Paths(
        np.array([start for start, _ in starts]),
        np.array([ROW[min(cards), max(cards)] for _, cards in starts]),
        np.ones(len(starts)),
    )
    moves = [legal_actions(rules, Hand(cards, split=True), 2) for _, cards in starts]
    return paths, np.array([Action.DOUBLE in legal for legal in moves])


def _play_out(rules: Rules, values: MoveValues, starts: Flags) -> tuple[_Paths, _Paths]:
    """Where these starts end, counted once for each stake; and where stakes are put down."""
    paths, may_double = _first_two_cards(rules.double_on, rules.double_after_split)
    paths, may_double = paths.where(starts[paths.start]), may_double[starts[paths.start]]
    hits = values.hit > values.stand
    triples = rules.triple & may_draw(rules) & (values.triple > values.stand_doubled)
    doubles = may_double & (values.double > np.maximum(values.hit, values.stand))[paths.row]
    aces = paths.start % 10 == ACE - 1

    doubled = paths.where(doubles).draw()
    tripling = doubled.where(triples[doubled.row])
    stakes = [paths, paths.where(doubles), tripling]
    ends = [
        paths.where(aces),
        doubled.where(~triples[doubled.row]).times(2),
        tripling.draw().times(3),
    ]
    paths = paths.where(~doubles & ~aces)
    while len(paths.row):
        ends.append(paths.where(~hits[paths.row]))
        paths = paths.where(hits[paths.row]).draw()
    return _joined(ends), _joined(stakes)


def _one_hand(situation: ShoeSituation, ends: _Paths, stakes: _Paths, others: range) -> Floats:
    """[others, start]: one hand's weighted gain, with so many more of the pair's cards out."""
    both = _joined([ends, stakes])
    counts = COUNTS[both.row] + np.multiply.outer(others, _ONE_OF[both.start % 10])
    chances = situation.chances(counts.reshape(-1, 10)).reshape(len(others), len(both.row), -1)
    back = weigh(chances[:, : len(ends.row)], pay_table(situation.rules, True)[ends.row])
    cost = situation.cost_of_a_stake(chances[:, len(ends.row) :])
    gains = np.hstack([back, -cost]) * both.ways
    return np.array([np.bincount(both.start, gain, _STARTS) for gain in gains])


@cache
def _shares(most_hands: int) -> tuple[Floats, Floats]:
    """[others - 1]: how often `_one_hand` counts, for any second card and for a matching one."""
    any_card, matching = np.zeros((2, 2 * most_hands - 3))

    def add(shares: Floats, times: int, matches: int, misses: int) -> None:
        for more in range(misses + 1):
            shares[matches + more - 1] += times * comb(misses, more) * (-1) ** more

    def deal(hands: int, missed: int) -> None:
        """Deal second cards, splitting again on each match, until that can happen no more."""
        if missed < hands < most_hands:
            deal(hands + 1, missed)
            deal(hands, missed + 1)
            return
        if missed:
            add(any_card, missed, hands - 1, missed - 1)
            add(matching, -missed, hands - 1, missed - 1)
        if missed < hands:
            add(any_card, hands - missed, hands - 1, missed)

    deal(2, 0)
    return any_card, matching


def split_gains(
    situation: ShoeSituation, values: MoveValues, pairs: Flags, most_hands: int
) -> Floats:
    """[card - 1]: the weighted gain of all the hands, splitting these pairs whenever allowed."""
    if not pairs.any():
        return np.zeros(10)
    starts = np.concatenate([pairs, pairs & (most_hands > 2)])
    ends, stakes = _play_out(situation.rules, values, starts)
    any_card, matching = _shares(most_hands)
    gains = _one_hand(situation, ends, stakes, range(1, len(any_card) + 1))
    return any_card @ gains[:, :10] + matching @ gains[:, 10:]
