"""Basic strategy by totals: a letter for each kind of hand against each up card."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache
from math import factorial, prod

from twentyone.blackjack.engine.hands import ACE, Action, Hand, is_soft, total
from twentyone.blackjack.engine.seats import card_name
from twentyone.blackjack.exact.best import Moves
from twentyone.blackjack.exact.multisets import DEALT, HANDS, OF_SIZE, Multiset
from twentyone.blackjack.rules import Rules

Rows = dict[str, dict[int, str]]  # a row's label -> up card -> code
BasicChart = dict[str, Rows]

UP_CARDS = (*range(2, 11), ACE)
LETTERS = {
    Action.STAND: "S",
    Action.HIT: "H",
    Action.DOUBLE: "D",
    Action.TRIPLE: "T",
    Action.SPLIT: "P",
    Action.SURRENDER: "R",
}


@cache
def _orders(cards: Multiset) -> int:
    return factorial(len(cards)) // prod(factorial(cards.count(card)) for card in set(cards))


def _code(moves: Moves, hands: list[Hand], actions: Iterable[Action]) -> str:
    """The best action over these hands, each counted by how likely it is.

    Doubling and surrender are not always open, so a small letter gives the next best.
    """

    def worth(action: Action) -> float:
        return sum(_orders(hand.cards) * moves.worth(hand, action) for hand in hands)

    best, *others = sorted(actions, key=worth, reverse=True)
    if best not in (Action.DOUBLE, Action.SURRENDER):
        return LETTERS[best]
    otherwise = next(each for each in others if each not in (Action.DOUBLE, Action.SURRENDER))
    return LETTERS[best] + LETTERS[otherwise].lower()


def _by_total(hands: Iterable[Multiset]) -> dict[str, list[Multiset]]:
    """Hard totals, then soft ones, without those that stop by themselves."""
    groups = defaultdict(list)
    for cards in sorted(hands, key=lambda cards: (is_soft(cards), total(cards))):
        if total(cards) < 21:
            name = f"soft {total(cards)}" if is_soft(cards) else str(total(cards))
            groups[name].append(cards)
    return groups


def _dealt_rows(groups: Mapping[str, list[Multiset]], moves: Mapping[int, Moves]) -> Rows:
    return {
        label: {
            up: _code(moves[up], list(map(Hand, hands)), moves[up].first_actions(hands[0]))
            for up in UP_CARDS
        }
        for label, hands in groups.items()
    }


def _later_rows(size: int, stakes: int, draw: Action, moves: Mapping[int, Moves]) -> Rows:
    """Hands of more than two cards, for which the choice is to stand or to draw."""
    rows = {}
    for label, group in _by_total(HANDS[OF_SIZE[size]]).items():
        hands = [Hand(cards, stakes=stakes) for cards in group]
        rows[label] = {up: _code(moves[up], hands, (Action.STAND, draw)) for up in UP_CARDS}
    return rows


def make_chart(rules: Rules, moves: Mapping[int, Moves]) -> BasicChart:
    unpaired = [cards for cards in DEALT if cards[0] != cards[1]]
    parts: dict[str, dict[str, list[Multiset]]] = {
        "Hard": _by_total(cards for cards in unpaired if not is_soft(cards)),
        "Soft": {f"A,{card}": [(ACE, card)] for card in range(2, 10)},
        "Pairs": {f"{card_name(card)},{card_name(card)}": [(card, card)] for card in UP_CARDS},
    }
    chart = {part: _dealt_rows(groups, moves) for part, groups in parts.items()}
    if rules.five_cards_win:
        chart["Three cards"] = _later_rows(3, 1, Action.HIT, moves)
        chart["Four cards"] = _later_rows(4, 1, Action.HIT, moves)
    if rules.triple:
        chart["After a double"] = _later_rows(3, 2, Action.TRIPLE, moves)
    return chart
