"""A blackjack table at one moment, as an immutable value."""

from collections.abc import Iterable
from fractions import Fraction
from random import Random
from typing import NamedTuple

from twentyone.blackjack.engine.hands import Hand, Settlement, is_soft, total
from twentyone.blackjack.engine.seats import Bet, Sight
from twentyone.blackjack.engine.shoe import Shoe, count_points, new_shoe
from twentyone.blackjack.rules import TABLES, Rules
from twentyone.cards import Card
from twentyone.support.errors import UserError
from twentyone.support.snapshot import check_generator


def points(cards: Iterable[Card]) -> tuple[int, ...]:
    return tuple(card.points for card in cards)


def spoken_total(cards: tuple[int, ...]) -> str:
    """'17', 'soft 17'."""
    return f"{'soft ' if is_soft(cards) and total(cards) < 21 else ''}{total(cards)}"


class Held(NamedTuple):
    """A player's hand as it lies on the table."""

    cards: tuple[Card, ...] = ()
    split: bool = False
    stakes: int = 1
    surrendered: bool = False
    result: Settlement | None = None

    @property
    def hand(self) -> Hand:
        suited = len(self.cards) == 2 and self.cards[0].suit == self.cards[1].suit
        return Hand(points(self.cards), self.split, self.stakes, self.surrendered, suited)


class Box(NamedTuple):
    """One player's place. What it won is filled in when the round is settled."""

    bet: Bet
    hands: tuple[Held, ...] = ()  # none while it sits out
    first_cards: tuple[Card, ...] = ()
    insurance: Fraction = Fraction(0)
    insurance_net: Fraction = Fraction(0)
    side_nets: tuple[tuple[str, Fraction], ...] = ()

    @property
    def net(self) -> Fraction:
        """All that the owner won in the round: hands, insurance and side bets."""
        return self._main_net + sum(net for _, net in self.side_nets)

    @property
    def behind_nets(self) -> tuple[Fraction, ...]:
        """What each of those who bet behind won."""
        stake = Fraction(self.bet.stake)
        return tuple(Fraction(amount) * self._main_net / stake for amount in self.bet.behind)

    @property
    def _main_net(self) -> Fraction:
        units = sum(held.result.net for held in self.hands if held.result)
        return units * Fraction(self.bet.stake) + self.insurance_net


class Table(NamedTuple):
    """Between rounds, `boxes` and `dealer` show how the last round ended."""

    rules: Rules
    shoe: Shoe
    boxes: tuple[Box, ...] = ()
    dealer: tuple[Card, ...] = ()
    shown: bool = True  # the hole card, and the players' cards in a hand-dealt game
    turn: tuple[int, int] | None = None  # (box, hand)
    last_round: tuple[int, ...] = ()


class Event(NamedTuple):
    """One thing that happened, in words that give away no hidden card, and the table after it."""

    text: str
    table: Table


def as_rules(rules: Rules | str) -> Rules:
    """Rules, or the name of a table."""
    if isinstance(rules, str):
        return TABLES[rules]
    if not isinstance(rules, Rules):
        raise UserError(f"Expected rules, such as Rules() or TABLES['european'], not {rules!r}.")
    return rules


def new_table(rules: Rules | str, rng: Random, *, top: Iterable[Card | str | int] = ()) -> Table:
    """A table with a shuffled shoe. `top="A 9 K 7"` rigs the first cards.

    Each box gets a card, then the dealer the up card, each box a second, the dealer the hole card.
    """
    rules = as_rules(rules)
    check_generator(rng)
    return Table(rules, new_shoe(rules, rng, top))


def face_down(table: Table, held: Held) -> int:
    """How many of a hand's first cards the other players cannot see."""
    turned_up = held.split or held.stakes > 1 or total(points(held.cards)) > 21
    return 0 if table.rules.face_up or table.shown or turned_up else 2


def sight(table: Table, seat: int) -> Sight:
    """What one player knows of the cards."""
    if table.rules.decks is None:
        return Sight(table.rules, None, table.last_round)
    unseen = [*table.shoe.cards, *(() if table.shown else table.dealer[1:])]
    for number, box in enumerate(table.boxes):
        if number != seat:
            unseen += [card for held in box.hands for card in held.cards[: face_down(table, held)]]
    return Sight(table.rules, count_points(unseen), table.last_round)
