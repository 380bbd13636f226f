"""The rules of a single hand: its total, its moves, the dealer's draw, and what it wins.

Here a card is its points: 1 for an ace, up to 10.
"""

from collections.abc import Callable, Sequence
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from twentyone.blackjack.rules import Rules
from twentyone.support.errors import UserError

ACE, TEN = 1, 10
POINTS = range(ACE, TEN + 1)
Points = Sequence[int]
_ALL_POINTS = frozenset(POINTS)


class Action(StrEnum):
    """What a strategy answers. The plain word, such as "hit", will do as well."""

    STAND = "stand"
    HIT = "hit"
    DOUBLE = "double"
    TRIPLE = "triple"
    SPLIT = "split"
    SURRENDER = "surrender"

    def __repr__(self) -> str:
        return repr(self.value)


def _low_total(cards: Points) -> int:
    try:
        if _ALL_POINTS.issuperset(cards):
            return sum(cards)
    except TypeError:
        pass
    raise UserError(
        f"Give the cards as a list of points, an ace as 1 and a picture as 10, not {cards!r}."
    )


def is_soft(cards: Points) -> bool:
    """Is an ace counting 11?"""
    return _low_total(cards) <= 11 and ACE in cards


def total(cards: Points) -> int:
    """An ace (written 1) counts 11 unless that busts the hand."""
    low = _low_total(cards)
    if low <= 11 and ACE in cards:
        return low + 10  # one ace counts 11
    return low


class View(NamedTuple):
    """What a strategy is shown. It answers with one of `actions`."""

    cards: tuple[int, ...]  # in rising order, an ace as 1
    up_card: int
    actions: tuple[Action, ...]  # always two or more
    split_from: int | None = None  # the card whose pair was split to make this hand
    hands: int = 1  # how many the box has now
    doubled: bool = False  # if so the choice is to stand or triple
    # Early surrender at a table that peeks. Any other answer plays on, and the strategy is asked
    # again after the peek.
    before_peek: bool = False
    # How many aces, twos, ... tens this player has not seen, the hole card among them. None for
    # an infinite shoe, and when a strategy is asked about a hand in general.
    unseen: tuple[int, ...] | None = None
    rules: Rules = Rules()

    @property
    def total(self) -> int:
        return total(self.cards)

    @property
    def soft(self) -> bool:
        return is_soft(self.cards)


Strategy = Callable[[View], Action | str]


class Hand(NamedTuple):
    """A player's hand. After a split, its first card is the one that was split."""

    cards: tuple[int, ...]
    split: bool = False
    stakes: int = 1  # 2 once doubled, 3 once tripled
    surrendered: bool = False
    suited: bool = False  # the two cards dealt are of one suit


def is_natural(rules: Rules, cards: Points, split: bool = False) -> bool:
    return rules.naturals and not split and len(cards) == 2 and total(cards) == 21


def is_winning_aces(rules: Rules, hand: Hand) -> bool:
    return rules.pair_of_aces_pays is not None and not hand.split and hand.cards == (ACE, ACE)


def is_five_cards(rules: Rules, cards: Points) -> bool:
    return rules.five_cards_win and len(cards) >= 5


def may_have_natural(rules: Rules, up_card: int) -> bool:
    return rules.naturals and up_card in (ACE, TEN)


def dealer_peeks(rules: Rules, up_card: int) -> bool:
    return rules.hole_card == "peek" and may_have_natural(rules, up_card)


def offers_insurance(rules: Rules, up_card: int) -> bool:
    return rules.insurance and rules.naturals and up_card == ACE


def dealer_draws(rules: Rules, cards: Points) -> bool:
    if rules.dealer_five_cards_win and len(cards) >= 5:
        return False
    return total(cards) < 17 or (total(cards) == 17 and is_soft(cards) and rules.hits_soft_17)


def legal_actions(
    rules: Rules, hand: Hand, up_card: int, hands: int = 1, before_peek: bool = False
) -> tuple[Action, ...]:
    """The moves open to one of a box's `hands` hands. With only STAND, nobody is asked."""
    cards = hand.cards
    if total(cards) >= 21 or is_five_cards(rules, cards) or is_winning_aces(rules, hand):
        return (Action.STAND,)
    if hand.surrendered:
        return (Action.STAND,)
    split_aces = hand.split and cards[0] == ACE
    is_pair = len(cards) == 2 and cards[0] == cards[1]
    allowed = {
        Action.STAND: True,
        Action.HIT: hand.stakes == 1 and not split_aces,
        Action.DOUBLE: not split_aces and _may_double(rules, hand),
        Action.TRIPLE: hand.stakes == 2 and rules.triple,
        Action.SPLIT: (
            is_pair and hands < rules.split_hands and (rules.resplit_aces or not split_aces)
        ),
        Action.SURRENDER: _may_surrender(rules, hand, up_card, before_peek),
    }
    return tuple(action for action, is_allowed in allowed.items() if is_allowed)


def view_of(
    rules: Rules, hand: Hand, up_card: int, hands: int = 1, before_peek: bool = False
) -> View:
    """The hand as its strategy is shown it."""
    actions = legal_actions(rules, hand, up_card, hands, before_peek)
    split_from = hand.cards[0] if hand.split else None
    cards = tuple(sorted(hand.cards))
    return View(
        cards, up_card, actions, split_from, hands, hand.stakes > 1, before_peek, None, rules
    )


def _may_double(rules: Rules, hand: Hand) -> bool:
    if len(hand.cards) != 2 or (hand.split and not rules.double_after_split):
        return False
    totals = {"any": range(21), "9-11": (9, 10, 11), "10-11": (10, 11), "none": ()}
    return total(hand.cards) in totals[rules.double_on]


def _may_surrender(rules: Rules, hand: Hand, up_card: int, before_peek: bool) -> bool:
    if len(hand.cards) != 2 or hand.split or rules.surrender == "none":
        return False
    if rules.surrender == "late":
        return not before_peek
    if rules.surrender == "early-except-ace" and up_card == ACE:
        return False
    return before_peek or not dealer_peeks(rules, up_card)


class Settlement(NamedTuple):
    """How a hand ended, and what it won for each unit of the box's first stake."""

    outcome: str  # "win", "lose", "push", "bust" or "surrender"
    net: Fraction
    reason: str = ""  # where the totals alone do not explain it


def settle(rules: Rules, hands: Sequence[Hand], dealer: Points) -> tuple[Settlement, ...]:
    """The result of each of a box's hands, in the order of precedence that `_rules` lists."""
    results = [_settle_hand(rules, hand, dealer) for hand in hands]
    if rules.hole_card == "none-original-bets" and is_natural(rules, dealer):
        first, *others = results
        returned = Settlement("push", Fraction(0), "only the first stake is lost")
        return (first._replace(net=max(first.net, Fraction(-1))), *[returned] * len(others))
    return tuple(results)


def offers_even_money(rules: Rules, hand: Hand) -> bool:
    """Would full insurance make this hand win exactly its stake, whatever the dealer has?"""
    pushes = settle(rules, [hand], (ACE, TEN))[0].net == 0
    return pushes and settle(rules, [hand], (TEN, TEN))[0].net == Fraction(3, 2)


def _settle_hand(rules: Rules, hand: Hand, dealer: Points) -> Settlement:
    if is_natural(rules, dealer):
        outcome, rate, reason = _against_natural(rules, hand)
    else:
        outcome, rate, reason = decided(rules, hand) or _showdown(rules, hand, dealer)
    return Settlement(outcome, rate * hand.stakes, reason)


def decided(rules: Rules, hand: Hand) -> Settlement | None:
    """The result for one stake, if nothing the dealer draws, short of a natural, can change it."""
    cards = hand.cards
    if is_winning_aces(rules, hand):
        return _win("a pair of aces", rules.pair_of_aces_pays)
    if hand.surrendered:
        return Settlement("surrender", Fraction(-1, 2))
    if is_natural(rules, cards, hand.split):
        if hand.suited and rules.suited_natural_pays:
            return _win("a suited natural", rules.suited_natural_pays)
        return _win("a natural", rules.natural_pays)
    if total(cards) > 21:
        return Settlement("bust", Fraction(-1))
    if rules.sevens_pay and cards == (7, 7, 7) and not hand.split:
        return _win("three sevens", rules.sevens_pay)
    if is_five_cards(rules, cards):
        return _win("five cards")
    if rules.twenty_one_wins and total(cards) == 21:
        return _win("any 21 does")
    return None


def _against_natural(rules: Rules, hand: Hand) -> Settlement:
    otherwise = decided(rules, hand)
    stands = is_winning_aces(rules, hand) or (hand.surrendered and rules.surrender != "late")
    if is_natural(rules, hand.cards, hand.split):
        if rules.natural_against_natural:
            return _win("natural against natural", rules.natural_against_natural)
        if not rules.twenty_one_wins:
            return _tie(rules)
        stands = True
    if otherwise and (stands or otherwise.outcome == "bust"):
        return otherwise
    return _lose()


def _showdown(rules: Rules, hand: Hand, dealer: Points) -> Settlement:
    mine, theirs = total(hand.cards), total(dealer)
    if theirs == 22 and rules.dealer_22_pushes:
        return Settlement("push", Fraction(0), "the dealer has 22")
    if theirs > 21:
        return _win()
    if rules.dealer_five_cards_win and len(dealer) >= 5:
        return _lose("the dealer has five cards")
    if mine == theirs:
        return _tie(rules)
    return _win() if mine > theirs else _lose()


def _win(reason: str = "", rate: Fraction | float | None = None) -> Settlement:
    return Settlement("win", Fraction(rate or 1), reason)


def _lose(reason: str = "") -> Settlement:
    return Settlement("lose", Fraction(-1), reason)


def _tie(rules: Rules) -> Settlement:
    if rules.ties == "dealer":
        return _lose("a tie goes to the dealer")
    return Settlement("push", Fraction(0))
