"""Count indices: the true count from which a play changes."""

from collections.abc import Callable, Iterable
from numbers import Integral

import numpy as np

from twentyone.blackjack.counting import HI_LO, CardLike, System, read_card
from twentyone.blackjack.engine.hands import Action, View, is_soft
from twentyone.blackjack.engine.state import as_rules
from twentyone.blackjack.exact.analysis import action_values, values_of
from twentyone.blackjack.exact.chances import ShoeCounts, chance_in_order, fresh_shoe
from twentyone.blackjack.exact.inputs import read_cards, read_shoe
from twentyone.blackjack.exact.multisets import COUNTS, DEALT, ROW, Floats, Multiset
from twentyone.blackjack.rules import Rules
from twentyone.support.errors import UserError

_DEPTH = 0.5  # the share of the shoe that is gone
_PRECISION = 0.01


def count_index(
    rules: Rules | str,
    hand: Iterable[CardLike] | int,
    up_card: CardLike,
    action: Action | str,
    instead_of: Action | str,
    system: System = HI_LO,
) -> float | None:
    """The true count at which `action` becomes as good as `instead_of`, or None if there is none.

    `count_index(Rules(), 16, 10, "stand", "hit")` is close to 0. A number stands for all two-card
    hard hands of that total but the pair, each by its chance. The shoe is the average one at each
    count, halfway through, and the count includes the hand and the up card.
    """
    rules = as_rules(rules)
    if rules.decks is None:
        raise UserError("An infinite shoe has no count. Give rules with 1 to 8 decks.")
    if not isinstance(system, System) or len(set(system.tags)) == 1:
        raise UserError(f"Give a System whose tags differ, such as HI_LO, not {system!r}.")
    shown, hands = read_card(up_card), _hands_meant(hand)
    legal = action_values(rules, hands[0], shown)
    if action == instead_of or not (action in legal and instead_of in legal):
        raise UserError(f"Name two of this hand's actions under these rules: {', '.join(legal)}.")
    first, second = Action(action), Action(instead_of)
    tags = np.array(system.tags, dtype=float)
    whole = float(tags @ fresh_shoe(rules.decks).counts)
    lines = [_average_shoes(read_shoe(rules, None, (*h, shown)), tags, whole) for h in hands]
    weights = chance_in_order(read_shoe(rules, None, (shown,)), COUNTS[[ROW[h] for h in hands]])

    def gain(count: float) -> float:
        gains = []
        for cards, (at_zero, step) in zip(hands, lines, strict=True):
            shoe = ShoeCounts(tuple((at_zero + count * step).clip(min=0)))
            values = values_of(rules, View(cards, shown, (first, second)), shoe)
            gains.append(values[first] - values[second])
        return float(weights @ gains)

    return _crossing(gain, *_usual_counts(*lines[0]))


def _hands_meant(hand: object) -> list[Multiset]:
    if not isinstance(hand, Integral):
        return [read_cards(hand)]
    hands = [h for h in DEALT if sum(h) == hand and h[0] != h[1] and not is_soft(h)]
    if not hands:
        raise UserError(f"A hard total is 5 to 19, not {hand}. Or give the cards: [10, 10].")
    return hands


def _average_shoes(unseen: ShoeCounts, tags: Floats, whole: float) -> tuple[Floats, Floats]:
    """The average shoe at a true count of 0, and what each point of the count adds to it.

    Each card's share moves in proportion to its tag. `whole` is what a whole shoe counts.
    """
    cards = sum(unseen.counts) * (1 - _DEPTH)
    shares = np.array(unseen.counts) / sum(unseen.counts)
    mean = shares @ tags
    tilt = shares * (tags - mean) / (shares @ (tags - mean) ** 2)  # adds 1 to the unseen tags
    return cards * shares + tilt * (whole - cards * mean), -tilt * cards / 52


def _usual_counts(at_zero: Floats, step: Floats) -> tuple[float, float]:
    """The middle two thirds of the counts at which the average shoe has some of every card."""
    moving = np.abs(step) > 1e-12
    gone_at = -at_zero[moving] / step[moving]
    lowest, highest = gone_at[step[moving] > 0].max(), gone_at[step[moving] < 0].min()
    margin = (highest - lowest) / 6
    return lowest + margin, highest - margin


def _crossing(gain: Callable[[float], float], low: float, high: float) -> float | None:
    """Where a nearly straight function is 0, by the Illinois form of false position."""
    at_low, at_high = gain(low), gain(high)
    if at_low * at_high >= 0:
        return None
    while abs(high - low) > _PRECISION and at_high:
        middle = high - at_high * (high - low) / (at_high - at_low)
        at_middle = gain(middle)
        low, at_low = (high, at_high) if at_middle * at_high < 0 else (low, at_low / 2)
        high, at_high = middle, at_middle
    return round(float(high), 2) + 0.0
