"""The questions that exact analysis answers."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache

import numpy as np

from twentyone.blackjack.counting import CardLike, read_card
from twentyone.blackjack.engine.hands import (
    POINTS,
    Action,
    Hand,
    View,
    dealer_peeks,
    total,
    view_of,
)
from twentyone.blackjack.engine.state import as_rules
from twentyone.blackjack.exact.best import Moves, against_each_up_card, edge
from twentyone.blackjack.exact.chances import (
    ShoeCounts,
    ShoeTooSmall,
    chance_in_order,
    joint_chances,
)
from twentyone.blackjack.exact.dealer import ENDINGS, NATURAL
from twentyone.blackjack.exact.inputs import (
    ShoeLike,
    read_cards,
    read_shoe,
)
from twentyone.blackjack.exact.multisets import COUNTS, ROW, Multiset
from twentyone.blackjack.exact.strategy import as_played, basic_strategy
from twentyone.blackjack.exact.values import ShoeSituation
from twentyone.blackjack.money import odds
from twentyone.blackjack.rules import RULES, Rules
from twentyone.support.errors import UserError

_ROUNDING = 1e-12
_ONLY_NATURALS = (
    "With this shoe the dealer is sure to have a natural, so play never gets past the peek. "
    "Count the hole card among the shoe's cards."
)


def house_edge(rules: Rules | str, shoe: ShoeLike = None) -> float:
    """What the player loses on average in a round, as a fraction of the first stake.

    The shoe is fresh unless one is given: ten counts, aces first. The player makes the best play
    for the cards in the hand and that shoe, and takes no insurance and no side bet.
    """
    rules = as_played(rules)
    return _fresh_edge(rules) if shoe is None else _edge(rules, read_shoe(rules, shoe))


@lru_cache(maxsize=512)
def _fresh_edge(rules: Rules) -> float:
    return basic_strategy(rules)._edge


def _edge(rules: Rules, shoe: ShoeCounts) -> float:
    return edge(shoe, against_each_up_card(rules, shoe))


def dealer_totals(
    rules: Rules | str,
    up_card: CardLike | None = None,
    shoe: ShoeLike = None,
    *,
    peeked: bool = False,
) -> dict[int | str, float]:
    """The chance of each way the dealer can end: 17 to 21, "natural" and "bust".

    22 and "five cards" are listed where the rules treat them apart. A given shoe no longer holds
    a given up card. With `peeked` the dealer is known to have no natural.
    """
    rules = as_rules(rules)
    shown = () if up_card is None else (read_card(up_card),)
    unseen = read_shoe(rules, shoe, seen=shown)
    no_cards = COUNTS[:1]
    if shown:
        chances = joint_chances(rules, shown[0], unseen, no_cards)[0]
    else:
        chances = np.zeros(len(ENDINGS))
        for card in filter(unseen.chance, POINTS):
            rest = unseen.without(card)
            chances += unseen.chance(card) * joint_chances(rules, card, rest, no_cards)[0]
    if peeked:
        chances[NATURAL] = 0
        if chances.sum() < _ROUNDING:
            raise UserError(_ONLY_NATURALS)
    totals = dict(zip(ENDINGS, (chances / chances.sum()).tolist(), strict=True))
    if not rules.dealer_22_pushes:
        totals["bust"] += totals.pop(22)
    if not rules.dealer_five_cards_win:
        del totals["five cards"]
    if not rules.naturals:
        del totals["natural"]
    return totals


def action_values(
    rules: Rules | str,
    hand: Iterable[CardLike] | View,
    up_card: CardLike | None = None,
    shoe: ShoeLike = None,
    *,
    before_peek: bool = False,
) -> dict[Action, float]:
    """What each legal action gains on average, in first stakes, with the best play after it.

    The best comes first. `shoe` counts the unseen cards, aces first, the hole card among them;
    without it the shoe is fresh but for the cards on show. Where the dealer peeks, there was no
    natural, unless you ask `before_peek`, which is when early surrender is decided.

    In place of all but the rules, give the View that a strategy is shown. That is the way to ask
    about a split or doubled hand.
    """
    rules = as_played(rules)
    if not isinstance(hand, View):
        view = _first_view(rules, hand, up_card, before_peek)
    elif up_card is None and not before_peek:
        view = hand._replace(cards=_live(hand.cards), up_card=read_card(hand.up_card))
    else:
        raise UserError("A View has its own up card and before_peek. Leave those out.")
    others = (view.split_from,) * (view.hands - 1) if view.split_from else ()
    seen = (*view.cards, *others, view.up_card)
    unseen = read_shoe(rules, view.unseen if shoe is None else shoe, seen)
    values = values_of(rules, view, unseen)
    return dict(sorted(values.items(), key=lambda item: -item[1]))


def _live(hand: object) -> Multiset:
    cards = read_cards(hand)
    if len(cards) < 2:
        raise UserError(f"A hand has at least two cards, such as [10, 6], not {hand!r}.")
    if total(cards) > 21:
        raise UserError(f"{hand!r} is bust, and has no move left. An ace is written 1 or 'A'.")
    return cards


def _first_view(rules: Rules, hand: object, up_card: CardLike | None, before_peek: bool) -> View:
    if up_card is None:
        raise UserError("Give the dealer's up card too: action_values(rules, [10, 6], 10).")
    cards, shown = _live(hand), read_card(up_card)
    before_peek = before_peek and dealer_peeks(rules, shown)
    return view_of(rules, Hand(cards), shown, before_peek=before_peek)


def values_of(rules: Rules, view: View, unseen: ShoeCounts) -> dict[Action, float]:
    """`action_values`, once all is checked."""
    peeked = dealer_peeks(rules, view.up_card) and not view.before_peek
    shoe = unseen.with_back(*view.cards)
    moves = Moves(
        ShoeSituation(rules, view.up_card, shoe, peeked),
        held=view.cards[:1] if Action.SPLIT in view.actions else view.cards,
        most_hands=rules.split_hands - view.hands + 1,
    )
    row = ROW[view.cards]
    if moves.weight[row] <= _ROUNDING * chance_in_order(shoe, COUNTS[row : row + 1])[0]:
        raise UserError(_ONLY_NATURALS) if peeked else ShoeTooSmall()
    hand = Hand(view.cards, split=view.split_from is not None, stakes=2 if view.doubled else 1)
    return {action: moves.value(hand, action) for action in map(Action, view.actions)}


def effects_of_removal(rules: Rules | str, shoe: ShoeLike = None) -> dict[int, float]:
    """What the *player* gains when one ace (1), two, ... ten is taken out of the shoe.

    A fraction of the first stake, with the best play before and after.
    """
    rules = as_played(rules)
    full, before = read_shoe(rules, shoe), house_edge(rules, shoe)
    if not full.finite:
        return dict.fromkeys(POINTS, 0.0)
    return {card: before - _edge(rules, full.without(card)) for card in filter(full.chance, POINTS)}


_RARE = {"decks": (3, 5, 7), "split_hands": (5, 6, 7, 8)}  # values that are not worth the wait


def rule_effects(rules: Rules | str, *names: str) -> dict[str, float]:
    """How much changing one rule adds to the house edge: `{"hits_soft_17=True": 0.0021, ...}`.

    For the rules that are named, or else all. A change that contradicts another rule is left out.
    """
    for name in names:
        if name not in tuple(RULES):
            raise UserError(f"{name!r} is no rule of play. Choose from {', '.join(RULES)}.")
    rules = as_rules(rules)
    before = house_edge(rules)
    return {
        change: house_edge(changed) - before
        for name in names or RULES
        for change, changed in _changes(rules, name)
    }


def _changes(rules: Rules, name: str) -> Iterator[tuple[str, Rules]]:
    for value in RULES[name].choices:
        with suppress(UserError):
            changed = rules.replace(**{name: value})
            if changed != rules and value not in _RARE.get(name, ()):
                yield f"{name}={odds(value) if isinstance(value, Fraction) else value!r}", changed
