"""One round of blackjack, from the bets to the payout. This is the engine to read."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from random import Random
from typing import Any

from twentyone.blackjack.engine.hands import (
    ACE,
    TEN,
    Action,
    Strategy,
    View,
    dealer_draws,
    dealer_peeks,
    decided,
    is_natural,
    may_have_natural,
    offers_even_money,
    offers_insurance,
    settle,
    total,
    view_of,
)
from twentyone.blackjack.engine.seats import Offer, Seat, checked_insurance, choose, place_bet
from twentyone.blackjack.engine.shoe import draw, is_spent, new_shoe
from twentyone.blackjack.engine.state import Box, Event, Held, Table, points, sight, spoken_total
from twentyone.blackjack.money import written
from twentyone.blackjack.rules import MOST_BOXES
from twentyone.cards import Card
from twentyone.support.errors import UserError
from twentyone.support.snapshot import check_generator

Watch = Callable[[Event], object]
_VERBS = {"win": "wins", "lose": "loses", "push": "pushes"}


def play_round(
    table: Table, seats: Sequence[Seat | Strategy], rng: Random, *, watch: Watch | None = None
) -> tuple[tuple[Event, ...], Table]:
    """Play a round for one to seven boxes. Return what happened, and the table afterwards.

    A bare strategy bets the minimum and never insures. `watch` is told each event as it happens,
    and with an event of no text whose turn it is.
    """
    if not isinstance(table, Table):
        raise UserError("play_round starts from a table. Make one with new_table(rules, rng).")
    if isinstance(seats, Seat) or not isinstance(seats, Sequence):
        raise UserError("seats must be a list, with a strategy or a Seat for each box.")
    if not 1 <= len(seats) <= MOST_BOXES:
        raise UserError(f"A table seats 1 to {MOST_BOXES} players, not {len(seats)}.")
    check_generator(rng)
    game = _DealersRound(table, [_as_seat(seat) for seat in seats], rng, watch)
    game.play()
    return tuple(game.events), game.table


def _as_seat(player: Seat | Strategy) -> Seat:
    seat = player if isinstance(player, Seat) else Seat(player)
    for name, part in seat._asdict().items():
        if not callable(part):
            raise UserError(f"A seat's {name} must be a function, not {part!r}.")
    return seat


class _DealersRound:
    """The dealer's routine. Each step replaces `table` with the next immutable one."""

    def __init__(self, table: Table, seats: list[Seat], rng: Random, watch: Watch | None) -> None:
        self.table = table._replace(boxes=(), dealer=(), shown=False)
        self.rules, self.seats, self.rng, self.watch = table.rules, seats, rng, watch
        self.events: list[Event] = []

    def play(self) -> None:
        self.take_bets()
        self.deal()
        playing = [seat for seat, box in enumerate(self.table.boxes) if box.hands]
        if dealer_peeks(self.rules, self.up_card):
            for seat in playing:
                self.offer_early_surrender(seat)
        if offers_insurance(self.rules, self.up_card):
            for seat in playing:
                self.offer_insurance(seat)
        if not self.peek_finds_natural():
            for seat in playing:
                self.play_box(seat)
        self.play_dealer()
        for seat in playing:
            self.pay(seat)
        self.clear_away()

    def take_bets(self) -> None:
        for number, seat in enumerate(self.seats):
            bet = place_bet(seat, sight(self.table, number))
            self.update(boxes=(*self.table.boxes, Box(bet, (Held(),) if bet.stake else ())))
            self.tell(f"bets {written(bet.stake)}" if bet.stake else "sits out", number)

    def deal(self) -> None:
        for is_first in (True, False):
            for seat, box in enumerate(self.table.boxes):
                if box.hands:
                    self.give_card(seat, 0)
                    self.update_box(seat, first_cards=self.held(seat, 0).cards)
            if is_first or self.rules.hole_card == "peek":
                self.give_dealer_card()
        self.tell(f"The dealer shows the {self.table.dealer[0]}")

    def offer_early_surrender(self, seat: int) -> None:
        view = self.view(seat, 0, before_peek=True)
        if Action.SURRENDER in view.actions and self.ask(seat, 0, view) == Action.SURRENDER:
            self.carry_out(Action.SURRENDER, seat, 0)

    def offer_insurance(self, seat: int) -> None:
        rules, hand = self.rules, self.held(seat, 0).hand
        if hand.surrendered:
            return
        even_money = offers_even_money(rules, hand)
        half = Fraction(self.table.boxes[seat].bet.stake) / 2
        offer = Offer(tuple(sorted(hand.cards)), half, even_money, sight(self.table, seat))
        self.turn_to(seat, 0)
        if amount := checked_insurance(offer, self.seats[seat].insure(offer)):
            self.update_box(seat, insurance=amount)
            takes_even = even_money and amount == half
            self.tell("takes even money" if takes_even else f"insures for {written(amount)}", seat)

    def peek_finds_natural(self) -> bool:
        if not dealer_peeks(self.rules, self.up_card):
            return False
        found = is_natural(self.rules, points(self.table.dealer))
        self.update(turn=None)
        self.tell(f"The dealer peeks, and has {'a' if found else 'no'} natural")
        return found

    def play_box(self, seat: int) -> None:
        number = 0
        while number < len(self.table.boxes[seat].hands):  # a split adds one
            self.play_hand(seat, number)
            number += 1

    def play_hand(self, seat: int, number: int) -> None:
        while True:
            if len(self.held(seat, number).cards) == 1:
                self.turn_to(seat, number)
                self.tell(f"gets the {self.give_card(seat, number)} on hand {number + 1}", seat)
            view = self.view(seat, number)
            if view.actions == (Action.STAND,):
                return
            action = self.ask(seat, number, view)
            self.carry_out(action, seat, number)
            if action == Action.STAND:
                return

    def carry_out(self, action: Action, seat: int, number: int) -> None:
        held = self.held(seat, number)
        if action == Action.SURRENDER:
            self.put(seat, number, held._replace(surrendered=True))
        elif action == Action.SPLIT:
            self.put(seat, number, *(Held((card,), split=True) for card in held.cards))
        elif action in (Action.DOUBLE, Action.TRIPLE):
            self.put(seat, number, held._replace(stakes=held.stakes + 1))
        news = ""
        if action in (Action.HIT, Action.DOUBLE, Action.TRIPLE):
            news = f" and gets the {self.give_card(seat, number)}"
            news += ": bust" if total(self.held(seat, number).hand.cards) > 21 else ""
        self.tell(f"{action}s{news}", seat)

    def play_dealer(self) -> None:
        self.update(shown=True, turn=None)
        hands = [held.hand for box in self.table.boxes for held in box.hands]
        is_live = any(decided(self.rules, hand) is None for hand in hands)
        if len(self.table.dealer) == 2:
            self.tell(f"The dealer turns over the {self.table.dealer[1]}")
        elif is_live or any(map(self.waits_for_second_card, self.table.boxes)):
            self.tell(f"The dealer draws the {self.give_dealer_card()}")
        while is_live and dealer_draws(self.rules, points(self.table.dealer)):
            self.tell(f"The dealer draws the {self.give_dealer_card()}")

    def waits_for_second_card(self, box: Box) -> bool:
        """Without a hole card and with no live hand: does money still hang on the next card?"""
        rules, hands = self.rules, [held.hand for held in box.hands]
        if box.insurance or any(b.cards > 2 and b.name in box.bet.side for b in rules.side_bets):
            return True
        if not hands or not may_have_natural(rules, self.up_card):
            return False
        with_natural, without = (settle(rules, hands, (card, TEN)) for card in (ACE, TEN))
        return sum(result.net for result in with_natural) != sum(result.net for result in without)

    def pay(self, seat: int) -> None:
        rules, box, dealer = self.rules, self.table.boxes[seat], points(self.table.dealer)
        results = settle(rules, [held.hand for held in box.hands], dealer)
        first_cards = box.first_cards + self.table.dealer[:2]
        self.update_box(
            seat,
            hands=tuple(h._replace(result=r) for h, r in zip(box.hands, results, strict=True)),
            insurance_net=box.insurance * (2 if is_natural(rules, dealer) else -1),
            side_nets=tuple(
                (bet.name, Fraction(box.bet.side[bet.name]) * bet.net(first_cards))
                for bet in rules.side_bets
                if bet.name in box.bet.side
            ),
        )
        for outcome, _, reason in dict.fromkeys(results):
            if reason:
                self.tell(f"{_VERBS[outcome]}: {reason}", seat)

    def clear_away(self) -> None:
        table = self.table
        played = (*(c for box in table.boxes for h in box.hands for c in h.cards), *table.dealer)
        shoe = table.shoe._replace(discards=table.shoe.discards + played)
        self.update(shoe=shoe if self.rules.decks else table.shoe, last_round=points(played))
        if is_spent(self.rules, shoe):
            self.update(shoe=new_shoe(self.rules, self.rng), last_round=())
            self.tell("The shoe is shuffled")
        self.tell(_headline(self.table))

    # Looking at the table, and changing it

    @property
    def up_card(self) -> int:
        return self.table.dealer[0].points

    def held(self, seat: int, number: int) -> Held:
        return self.table.boxes[seat].hands[number]

    def view(self, seat: int, number: int, before_peek: bool = False) -> View:
        hand, hands = self.held(seat, number).hand, len(self.table.boxes[seat].hands)
        return view_of(self.rules, hand, self.up_card, hands, before_peek)

    def ask(self, seat: int, number: int, view: View) -> Action:
        self.turn_to(seat, number)
        return choose(self.seats[seat].play, view._replace(unseen=sight(self.table, seat).unseen))

    def turn_to(self, seat: int, number: int) -> None:
        self.update(turn=(seat, number))
        if self.watch:
            self.watch(Event("", self.table))

    def next_card(self) -> Card:
        card, shoe = draw(self.rules, self.table.shoe, self.rng)
        self.update(shoe=shoe)
        return card

    def give_card(self, seat: int, number: int) -> Card:
        card, held = self.next_card(), self.held(seat, number)
        self.put(seat, number, held._replace(cards=(*held.cards, card)))
        return card

    def give_dealer_card(self) -> Card:
        card = self.next_card()
        self.update(dealer=(*self.table.dealer, card))
        return card

    def put(self, seat: int, number: int, *new: Held) -> None:
        hands = self.table.boxes[seat].hands
        self.update_box(seat, hands=(*hands[:number], *new, *hands[number + 1 :]))

    def update_box(self, seat: int, **changes: Any) -> None:
        boxes = self.table.boxes
        self.update(boxes=(*boxes[:seat], boxes[seat]._replace(**changes), *boxes[seat + 1 :]))

    def update(self, **changes: Any) -> None:
        self.table = self.table._replace(**changes)

    def tell(self, news: str, seat: int | None = None) -> None:
        event = Event(f"{news}." if seat is None else f"Box {seat + 1} {news}.", self.table)
        self.events.append(event)
        if self.watch:
            self.watch(event)


def _headline(table: Table) -> str:
    dealer = points(table.dealer)
    has = "a natural" if is_natural(table.rules, dealer) else spoken_total(dealer)
    parts = [f"The dealer {'busts with' if total(dealer) > 21 else 'has'} {has}"]
    totals = [total(points(held.cards)) for box in table.boxes for held in box.hands]
    if totals and min(totals) > 21 and not is_natural(table.rules, dealer):  # it played no part
        parts = ["Every hand is bust" if totals[1:] else f"Bust with {totals[0]}"]
    for number, box in enumerate(table.boxes, start=1):
        if box.hands:
            verb = "wins" if box.net > 0 else "loses"
            news = f"{verb} {written(abs(box.net))}" if box.net else "breaks even"
            parts.append(f"Box {number} {news}")
    return ". ".join(parts)
