"""Rules and a strategy, turned into arrays for the compiled engine.

A hand in play is a state, and a card leads from one state to the next. The arrays are filled by
asking the strategy about every hand that it can reach, and `_hands` what each finished hand wins.
So the compiled engine holds no rule but the order of a round.
"""

from collections.abc import Hashable
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from twentyone.blackjack.engine.hands import (
    ACE,
    POINTS,
    TEN,
    Action,
    Hand,
    Strategy,
    dealer_draws,
    dealer_peeks,
    decided,
    is_natural,
    is_soft,
    may_have_natural,
    offers_insurance,
    settle,
    total,
    view_of,
)
from twentyone.blackjack.engine.seats import choose
from twentyone.blackjack.rules import Rules

SPLIT = -(2**30)
NATURAL = 0  # the dealer's first ending
States = NDArray[np.int32]


class Machine(NamedTuple):
    """A state of 0 or more takes a card. One below 0 is SPLIT, or ~ending for a finished hand."""

    dealt: States  # [up card, first card, second card, suited]
    at_peek: States  # the same, as the hand ends if the peek finds a natural
    split: States  # [up card, card that was split, the box is full]
    after: States  # [state, card]
    dealer_dealt: States  # [up card]
    dealer_after: States  # [state, card]
    pays: NDArray[np.float64]  # [player's ending, dealer's ending]
    is_live: NDArray[np.bool_]  # [player's ending]
    may_have_natural: NDArray[np.bool_]  # [up card]
    has_hole_card: bool
    original_bets_only: bool
    offers_insurance: bool
    split_hands: int


class _Numbering(dict[Hashable, int]):
    """Gives each new key the next number."""

    def __missing__(self, key: Hashable) -> int:
        return self.setdefault(key, len(self))


class _DealerHands:
    def __init__(self, rules: Rules) -> None:
        self.rules, self.rows = rules, _Numbering()
        self.endings: list[tuple[int, ...]] = []
        self.states: dict[Hashable, int] = {}
        self.state((ACE, TEN))

    def state(self, cards: tuple[int, ...]) -> int:
        key = (total(cards), is_soft(cards), min(len(cards), 5))
        if key not in self.states and dealer_draws(self.rules, cards):
            self.states[key] = self.rows[(0, *(self.state((*cards, card)) for card in POINTS))]
        elif key not in self.states:
            self.states[key] = ~len(self.endings)
            self.endings.append(cards)
        return self.states[key]


class _PlayerHands:
    def __init__(self, rules: Rules, strategy: Strategy) -> None:
        self.rules, self.strategy, self.rows = rules, strategy, _Numbering()
        self.kinds = _Numbering()
        self.endings: dict[int, Hand] = {}  # an example of each kind of finished hand
        self.state, self.ending = cache(self._state), cache(self._ending)

    def dealt(self, hand: Hand, up_card: int) -> tuple[int, int]:
        """The hand's state if it plays on, and its ending if the peek finds a natural."""
        if dealer_peeks(self.rules, up_card):
            view = view_of(self.rules, hand, up_card, before_peek=True)
            if Action.SURRENDER in view.actions and choose(self.strategy, view) == Action.SURRENDER:
                hand = hand._replace(surrendered=True)
        return self.state(hand, up_card, 1), self.ending(hand)

    def split(self, card: int, up_card: int, hands: int) -> int:
        """A card of a split pair, about to get its second. Only a new pair cares about `hands`."""
        row = (
            self.state(Hand((card, second), split=True), up_card, hands if second == card else 2)
            for second in POINTS
        )
        return self.rows[(0, *row)]

    def _state(self, hand: Hand, up_card: int, hands: int) -> int:
        view = view_of(self.rules, hand, up_card, hands)
        action = choose(self.strategy, view) if len(view.actions) > 1 else Action.STAND
        if action == Action.SPLIT:
            return SPLIT
        if action == Action.SURRENDER:
            return self.ending(hand._replace(surrendered=True))
        if action == Action.STAND:
            return self.ending(hand)
        stakes = hand.stakes if action == Action.HIT else hand.stakes + 1  # a double or a triple
        bust, room = self.ending(Hand((TEN, TEN, TEN), stakes=stakes)), 21 - sum(hand.cards)
        row = (
            self.state(Hand(cards, hand.split, stakes), up_card, min(hands, 2))
            for cards in _with_each_card(hand.cards, hand.split)[:room]
        )
        return self.rows[(0, *row, *[bust] * (TEN - room))]

    def _ending(self, hand: Hand) -> int:
        kind = self.kinds[decided(self.rules, hand) or total(hand.cards), hand.stakes]
        self.endings.setdefault(kind, hand)
        return ~kind


@cache
def _with_each_card(cards: tuple[int, ...], split: bool) -> list[tuple[int, ...]]:
    """The order of the cards is forgotten, but for the one that was split."""
    if split:
        return [(cards[0], *sorted((*cards[1:], card))) for card in POINTS]
    return [tuple(sorted((*cards, card))) for card in POINTS]


def build_machine(rules: Rules, strategy: Strategy) -> Machine:
    player, dealer = _PlayerHands(rules, strategy), _DealerHands(rules)
    dealt, at_peek = np.zeros((2, 11, 11, 11, 2), np.int32)
    split = np.zeros((11, 11, 2), np.int32)
    for up, first, second, suited in product(POINTS, POINTS, POINTS, (0, 1)):
        cards = (min(first, second), max(first, second))
        hand = Hand(cards, suited=bool(suited) and is_natural(rules, cards))
        state, at_peek[up, first, second, suited] = player.dealt(hand, up)
        dealt[up, first, second, suited] = state
        if state == SPLIT:
            split[up, first] = [player.split(first, up, n) for n in (2, rules.split_hands)]
    dealer_dealt = np.array([0, *(dealer.state((up,)) for up in POINTS)], np.int32)
    endings = list(player.endings.values())
    return Machine(
        dealt=dealt,
        at_peek=at_peek,
        split=split,
        after=np.array(list(player.rows), np.int32).reshape(-1, 11),
        dealer_dealt=dealer_dealt,
        dealer_after=np.array(list(dealer.rows), np.int32),
        pays=np.array(
            [[float(settle(rules, [h], cards)[0].net) for cards in dealer.endings] for h in endings]
        ),
        is_live=np.array([decided(rules, hand) is None for hand in endings]),
        may_have_natural=np.array([may_have_natural(rules, up) for up in range(11)]),
        has_hole_card=rules.hole_card == "peek",
        original_bets_only=rules.hole_card == "none-original-bets",
        offers_insurance=offers_insurance(rules, ACE),
        split_hands=rules.split_hands,
    )
