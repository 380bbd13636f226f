"""What standing, hitting, doubling and tripling are worth, for all hands against one up card.

Every amount here is *weighted*: what comes back from the table, the first stake included and any
later stakes taken off, times the chance of drawing the hand's cards in one given order. So a bust
is worth 0, and a hit is worth the plain sum of the ten hands it can lead to.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from twentyone.blackjack.engine.hands import Hand, settle
from twentyone.blackjack.exact.chances import ShoeCounts, joint_chances
from twentyone.blackjack.exact.dealer import ENDINGS, NATURAL
from twentyone.blackjack.exact.multisets import (
    AFTER,
    BUST,
    HANDS,
    OF_SIZE,
    ROW,
    SIZES,
    TOTALS,
    Flags,
    Floats,
    Indices,
)
from twentyone.blackjack.rules import Rules


def _kinds() -> tuple[Indices, Indices]:
    """One hand of each kind that the rules pay alike, and each hand's kind."""
    # Hands of one kind get one number. Each total from 16 up has two: an even one, and an odd
    # one for five cards or more. The three hands with a rate of their own get negative ones.
    marks = 2 * TOTALS.clip(min=16) + np.where(SIZES >= 5, 1, 0)
    marks[[ROW[1, 1], ROW[1, 10], ROW[7, 7, 7]]] = -1, -2, -3
    _, examples, kinds = np.unique(marks, return_index=True, return_inverse=True)
    return examples, kinds


_EXAMPLES, _KIND = _kinds()


def paid_back(rules: Rules, hand: Hand) -> list[float]:
    """What comes back for one stake on this hand, for each way the dealer can end."""
    return [1 + float(settle(rules, [hand], dealer)[0].net) for dealer in ENDINGS.values()]


@lru_cache(maxsize=4)
def pay_table(rules: Rules, split: bool) -> Floats:
    """[row, ending]: `paid_back` for every hand."""
    table = np.array([paid_back(rules, Hand(HANDS[row], split)) for row in _EXAMPLES])
    suited = np.array(paid_back(rules, Hand((1, 10), split, suited=True)))
    natural = _KIND[ROW[1, 10]]
    table[natural] += (suited - table[natural]) / 4  # one natural in four is of one suit
    return table[_KIND]


class ShoeSituation(NamedTuple):
    """What is the same for every hand: the rules, the up card, and the shoe without it."""

    rules: Rules
    up_card: int
    shoe: ShoeCounts
    peeked: bool = False  # the dealer is known to have no natural

    def chances(self, counts: Indices) -> Floats:
        joint = joint_chances(self.rules, self.up_card, self.shoe, counts)
        if self.peeked:
            joint[:, NATURAL] = 0
        return joint

    def cost_of_a_stake(self, chances: Floats) -> Floats:
        """At most tables a later stake is never put down against a natural, or is given back."""
        at_risk = np.ones(len(ENDINGS))
        at_risk[NATURAL] = self.rules.hole_card == "none-all-bets"
        return weigh(chances, at_risk)


def weigh(chances: Floats, pays: Floats) -> Floats:
    """[row]: the sum over the dealer's endings of chance times pay."""
    weighted: Floats = np.einsum("...e,...e->...", chances, pays)
    return weighted


class MoveValues(NamedTuple):
    """[row]: the weighted worth of each move, with the best play after it."""

    stand: Floats
    hit: Floats  # 0 where the hand has to stop
    double: Floats  # for two cards
    stand_doubled: Floats
    triple: Floats  # for three cards


def may_draw(rules: Rules) -> Flags:
    flags: Flags = (TOTALS < 21) & ((5 if rules.five_cards_win else 21) > SIZES)
    return flags


def solve(situation: ShoeSituation, chances: Floats, split: bool) -> MoveValues:
    """Work back from the longest hands to the shortest."""
    rules = situation.rules
    stand = weigh(chances, pay_table(rules, split))
    stake = situation.cost_of_a_stake(chances)
    draws = may_draw(rules)

    hit, best = np.zeros(BUST), np.append(stand, 0)
    for rows in reversed(OF_SIZE[2:]):
        hit[rows] = best[AFTER[rows]].sum(axis=1) * draws[rows]
        best[rows] = np.maximum(stand[rows], hit[rows])

    stand_doubled = 2 * stand - stake
    triple, double = np.zeros(BUST), np.zeros(BUST)
    two, three = OF_SIZE[2:4]
    best_doubled = np.append(2 * stand, 0)
    if rules.triple:
        once_more = 3 * np.append(stand, 0)[AFTER[three]].sum(axis=1) - stake[three]
        best_doubled[three] = np.maximum(best_doubled[three], once_more * draws[three])
        triple[three] = (once_more - stake[three]) * draws[three]
    double[two] = best_doubled[AFTER[two]].sum(axis=1) - stake[two]
    return MoveValues(stand, hit, double, stand_doubled, triple)
