"""Every move's worth against one up card, and the best of them."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np

from twentyone.blackjack.engine.hands import ACE, POINTS, Action, Hand, dealer_peeks, legal_actions
from twentyone.blackjack.exact.chances import ShoeCounts, ShoeTooSmall
from twentyone.blackjack.exact.dealer import ENDINGS
from twentyone.blackjack.exact.multisets import (
    BUST,
    COUNTS,
    DEALT,
    ROW,
    Flags,
    Floats,
    Multiset,
    holding,
)
from twentyone.blackjack.exact.splits import split_gains
from twentyone.blackjack.exact.values import ShoeSituation, paid_back, solve, weigh
from twentyone.blackjack.rules import Rules

_PAIRS = [ROW[card, card] for card in POINTS]
# Splitting again cannot pay where splitting once loses this much of a stake against playing on.
_HOPELESS = 0.05


class Moves:
    """The worth of every move, weighted as in `values`, for the hands that hold some cards.

    `most_hands` is how many hands a pair may still become.
    """

    def __init__(
        self, situation: ShoeSituation, held: Multiset = (), most_hands: int | None = None
    ):
        self.situation = situation
        self.most_hands = situation.rules.split_hands if most_hands is None else most_hands
        self._held = held
        rows = holding(held)
        self._chances = np.zeros((BUST, len(ENDINGS)))
        self._chances[rows] = situation.chances(COUNTS[rows])
        self.weight: Floats = weigh(self._chances, np.ones(len(ENDINGS)))
        self._values = {split: solve(situation, self._chances, split) for split in (False, True)}

    def worth(self, hand: Hand, action: Action) -> float:
        """The hand's cards are in rising order."""
        row, values = ROW[hand.cards], self._values[hand.split]
        match action:
            case Action.STAND:
                return (values.stand if hand.stakes == 1 else values.stand_doubled).item(row)
            case Action.HIT:
                return values.hit.item(row)
            case Action.DOUBLE:
                return values.double.item(row)
            case Action.TRIPLE:
                return values.triple.item(row)
            case Action.SPLIT:
                return self._splits[0].item(hand.cards[0] - 1)
            case Action.SURRENDER:
                return self._surrender.item(row)

    def value(self, hand: Hand, action: Action) -> float:
        """What the move gains on average, in first stakes. Rounded, so that a sure 1.5 is 1.5."""
        return round(self.worth(hand, action) / self.weight.item(ROW[hand.cards]) - 1, 13) + 0.0

    def best(self, hand: Hand, actions: Iterable[Action]) -> Action:
        """A split pair is split again always or never, as was settled when it was first split."""
        choices = list(actions)
        if hand.split and Action.SPLIT in choices:
            if self._splits[1][hand.cards[0] - 1]:
                return Action.SPLIT
            choices.remove(Action.SPLIT)
        return max(choices, key=lambda action: self.worth(hand, action))

    def dealt_worth(self) -> float:
        """What comes back for the first stake, over all deals and with the best play."""
        return sum(
            len(set(cards))  # two different cards can come in either order
            * max(self.worth(Hand(cards), action) for action in self.first_actions(cards))
            for cards in DEALT
        )

    def first_actions(self, cards: Multiset) -> tuple[Action, ...]:
        """The moves open to a dealt hand, be it before the peek or after."""
        rules, up_card = self.situation.rules, self.situation.up_card
        early = rules.surrender.startswith("early") and dealer_peeks(rules, up_card)
        return legal_actions(rules, Hand(cards), up_card, before_peek=early)

    @cached_property
    def _surrender(self) -> Floats:
        given_up = Hand((6, 10), surrendered=True)
        return weigh(self._chances, np.array(paid_back(self.situation.rules, given_up)))

    @cached_property
    def _splits(self) -> tuple[Floats, Flags]:
        """[card - 1]: the worth of splitting, and whether that is with resplits."""
        situation, values = self.situation, self._values[True]
        cards, weight = np.array(POINTS), self.weight[_PAIRS]
        first_stake = situation.cost_of_a_stake(self._chances[_PAIRS])
        pairs = (weight > 0) & np.isin(cards, self._held or cards)
        once = first_stake + split_gains(situation, values, pairs, 2)

        playing_on = np.maximum(values.stand, values.hit)[_PAIRS]
        playing_on[ACE - 1] = values.stand[_PAIRS[ACE - 1]]  # a split ace may not draw
        pairs &= (self.most_hands > 2) & (once > playing_on - _HOPELESS * weight)
        pairs[ACE - 1] &= situation.rules.resplit_aces
        again = first_stake + split_gains(situation, values, pairs, max(2, self.most_hands))
        resplits = pairs & (again > once)
        return np.where(resplits, again, once), resplits


def against_each_up_card(rules: Rules, shoe: ShoeCounts) -> dict[int, Moves]:
    if sum(shoe.counts) < 4:
        raise ShoeTooSmall
    up_cards = [card for card in POINTS if shoe.counts[card - 1] > 0]
    return {card: Moves(ShoeSituation(rules, card, shoe.without(card))) for card in up_cards}


def edge(shoe: ShoeCounts, moves: dict[int, Moves]) -> float:
    return 1 - sum(shoe.chance(card) * against.dealt_worth() for card, against in moves.items())
