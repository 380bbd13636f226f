"""What the four games share: the cards and money on the table, and who may see what."""

from collections.abc import Callable, Iterable
from random import Random
from typing import Any, Generic, TypeVar

from twentyone.cards import best_of
from twentyone.support.errors import UserError
from twentyone.support.snapshot import check_generator
from twentyone.tabulation.probe import accepts
from twentyone.variants.records import (
    AmountStrategy,
    Event,
    EventKind,
    Hand,
    Money,
    Opponent,
    Place,
    TableMoment,
    Watch,
    YesOrNoStrategy,
)
from twentyone.variants.seats import whole_number

CardOrTile = TypeVar("CardOrTile")


class Round(Generic[CardOrTile]):
    """The table while one round is played. It knows how to deal and pay, never when."""

    def __init__(
        self,
        deck: Iterable[CardOrTile],
        values: Callable[[CardOrTile], tuple[int, ...]],
        money: Money,
        rng: Random,
        watch: Watch | None,
    ) -> None:
        check_generator(rng)
        self._values, self._rng, self._watch = values, rng, watch
        self._stock = list(deck)
        rng.shuffle(self._stock)
        self._discards: list[CardOrTile] = []
        self._set_aside: list[CardOrTile] = []  # discarded in this turn: not dealt again during it
        self.money = money
        self.banker = money.banker
        self.places = [Place()] * len(money.purses)
        self.players = [self.left_of(self.banker + n) for n in range(len(self.places) - 1)]
        self.events: list[Event] = []

    def left_of(self, seat: int) -> int:
        return (seat + 1) % len(self.places)

    def standing(self) -> list[int]:
        """The players whose hands are not settled yet."""
        return [player for player in self.players if not self.places[player].done]

    def tell(self, kind: EventKind, seat: int, amount: int = 0) -> None:
        discards = (*self._discards, *self._set_aside)
        table = TableMoment(tuple(self.places), tuple(self._stock), discards, self.money)
        self.events.append(Event(kind, seat, amount, table))
        if self._watch:
            self._watch(self.events[-1])

    def _change(self, seat: int, **changes: Any) -> None:
        self.places[seat] = self.places[seat]._replace(**changes)

    # Cards

    def begin_turn(self, seat: int) -> None:
        self._discards += self._set_aside
        self._set_aside = []
        self.tell("turn", seat)

    def can_deal(self) -> bool:
        return bool(self._stock or self._discards or any(p.done and p.cards for p in self.places))

    def deal(self, seat: int, *, face_down: bool = False, from_bottom: bool = False) -> None:
        if not self._stock:
            self._reshuffle()
        place = self.places[seat]
        cards = (*place.cards, self._stock.pop(-1 if from_bottom else 0))
        hidden = place.face_down + 1 if face_down else place.face_down
        self.places[seat] = Place(cards, hidden, self._total(cards), place.stake)

    def _reshuffle(self) -> None:
        self._stock, self._discards = self._discards, []
        for seat, place in enumerate(self.places):
            if place.done:
                self._stock += place.cards
                self._change(seat, cards=(), face_down=0)
        self._rng.shuffle(self._stock)
        self.tell("reshuffles", self.banker)

    def discard(self, seat: int) -> None:
        self._set_aside += self.places[seat].cards
        self.places[seat] = Place(stake=self.places[seat].stake)

    def show(self, seat: int, call: str = "") -> None:
        """Turn a hand face up."""
        self._change(seat, face_down=0, call=call)
        self.tell("shows", seat)

    def _total(self, cards: Iterable[CardOrTile]) -> int:
        return best_of(map(self._values, cards))

    # Decisions

    def seen_by(self, seat: int, limit: int = 0) -> tuple[Hand, int]:
        """A decision's two arguments. The second is the most that any opponent has face up."""
        own = Place() if self.places[seat].done else self.places[seat]
        against = self.standing() if seat == self.banker else [self.banker]
        opponents = tuple(
            Opponent(place.cards[place.face_down :], place.face_down, place.stake)
            for place in (self.places[other] for other in against)
        )
        hand = Hand(
            up_card=self._total(own.cards[:1]),
            total=own.total,
            cards=own.cards,
            opponents=opponents,
            is_banker=seat == self.banker,
            stake=own.stake,
            limit=limit,
            bank=self.money.bank,
            opening_bank=self.money.opening_bank,
        )
        return hand, max((self._total(other.cards) for other in opponents), default=0)

    def _answer(
        self, seat: int, decision: YesOrNoStrategy | AmountStrategy, limit: int = 0
    ) -> object:
        try:
            return decision(*self.seen_by(seat, limit))
        except TypeError:
            if accepts(decision, 2):
                raise
            raise UserError(
                "Every decision here is a function of (hand, opponent_up_card), such as "
                f"stop_at(17). One of seat {seat + 1}'s takes other arguments."
            ) from None

    def ask(self, seat: int, decision: YesOrNoStrategy) -> bool:
        return bool(self._answer(seat, decision))

    def wants_card(self, seat: int, hit: YesOrNoStrategy, limit: int = 0) -> bool:
        """With no card left anywhere nobody is asked: the hand stands as it is."""
        if not self.can_deal():
            self.tell("no cards", seat)
            return False
        if self._answer(seat, hit, limit):
            return True
        self.tell("stays", seat)
        return False

    def ask_amount(self, seat: int, amount: AmountStrategy, least: int, limit: int) -> int:
        """A sum above the limit is cut down to it."""
        answer = self._answer(seat, amount, limit)
        return min(whole_number("A stake or raise", answer, least), limit)

    # Money

    def add_stake(self, seat: int, amount: int) -> None:
        self._change(seat, stake=self.places[seat].stake + amount)

    def stake(self, kind: EventKind, seat: int, amount: int) -> None:
        self.add_stake(seat, amount)
        self.tell(kind, seat, amount)

    def sit_out(self, seat: int) -> None:
        self._change(seat, done=True)
        self.tell("sits out", seat)

    def pay(self, seat: int, gain: int) -> None:
        """From the bank to a purse; the other way if the gain is negative."""
        purses, banker, bank, opening_bank = self.money
        purses = (*purses[:seat], purses[seat] + gain, *purses[seat + 1 :])
        self.money = Money(purses, banker, bank - gain, opening_bank)

    def settle(self, seat: int, gain: int) -> None:
        self.pay(seat, gain)
        self._change(seat, done=True)
        self.tell("settles", seat, gain)

    def beats_banker(self, player: int) -> bool:
        """Between plain totals, a tie goes to the banker."""
        banker = self.places[self.banker].total
        return banker > 21 or self.places[player].total > banker

    def pass_bank(self, to: int) -> None:
        """The banker takes what is left, and the next one puts up a new bank."""
        left = self.money.bank
        self.pay(self.banker, left)
        self.tell("cashes", self.banker, left)
        self.money = self.money._replace(banker=to)
        self.pay(to, -self.money.opening_bank)
        self.tell("banks", to, self.money.bank)
