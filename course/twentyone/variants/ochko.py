"""Ochko, the Russian twenty-one: each player in turn against a banker who has no choices."""

from collections.abc import Sequence
from functools import partial
from random import Random
from typing import NamedTuple

from twentyone.cards import Card, full_deck
from twentyone.strategies import stop_at
from twentyone.support.errors import UserError
from twentyone.variants.records import AmountStrategy, Event, Money, Place, Watch, YesOrNoStrategy
from twentyone.variants.rounds import Round
from twentyone.variants.seats import least_stake, nothing, seated, whole_number

__all__ = ["DECK", "SEATS", "Seat", "State", "play_round", "start", "values"]

DECK = full_deck(["6", "7", "8", "9", "10", "J", "Q", "K", "A"])
SEATS = range(2, 11)

_LOW_PICTURES = {"J": 2, "Q": 3, "K": 4, "A": 11}
_HIGH_PICTURES = {"J": 8, "Q": 9, "K": 10, "A": 11}
_BONUS_HANDS = ("6-7-8", "7-7-7")
_BANKER = stop_at(17)


class Seat(NamedTuple):
    """One person's decisions, each a function of (hand, opponent_up_card)."""

    hit: YesOrNoStrategy
    stake: AmountStrategy = least_stake
    back: AmountStrategy = nothing  # what to add to the last player's stake in the last round


class State(NamedTuple):
    money: Money
    high_pictures: bool = False
    bonus: int = 0
    stuk: bool = False  # the bank has tripled, so this round is its last


def start(seats: int = 2, *, bank: int = 10, high_pictures: bool = False, bonus: int = 0) -> State:
    """The first state. 6-7-8 and 7-7-7 win `bonus` more stakes."""
    seats = whole_number("The number of seats", seats, SEATS[0], SEATS[-1])
    if high_pictures not in (True, False):
        raise UserError(f"high_pictures must be True or False, not {high_pictures!r}.")
    money = Money.at_first(seats, whole_number("The bank", bank, 1))
    return State(money, high_pictures, whole_number("The bonus", bonus, 0))


def values(card: Card, high_pictures: bool = False) -> tuple[int, ...]:
    """What a card may count. In this game there is never a choice."""
    return ((_HIGH_PICTURES if high_pictures else _LOW_PICTURES).get(card.rank, card.points),)


def play_round(
    state: State, seats: Sequence[Seat | YesOrNoStrategy], rng: Random, watch: Watch | None = None
) -> tuple[tuple[Event, ...], State]:
    """Once round the table, or until the bank is empty."""
    chairs: list[Seat] = seated(seats, len(state.money.purses), Seat)
    count = partial(values, high_pictures=state.high_pictures)
    table = Round(DECK, count, state.money, rng, watch)
    for player in table.players:
        table.deal(player, face_down=True)
    for player in table.players:
        if table.money.bank:
            _play_turn(table, player, chairs, state)

    passes = state.stuk or table.money.bank == 0
    stuk = not passes and table.money.bank >= 3 * table.money.opening_bank
    if passes:
        table.pass_bank(table.left_of(table.banker))
    if stuk:
        table.tell("stuk", table.banker, table.money.bank)
    return tuple(table.events), state._replace(money=table.money, stuk=stuk)


def _play_turn(table: Round[Card], player: int, chairs: list[Seat], state: State) -> None:
    table.discard(table.banker)
    table.deal(table.banker)
    table.begin_turn(player)
    stakes = {player: table.ask_amount(player, chairs[player].stake, 1, table.money.bank)}
    table.stake("stakes", player, stakes[player])
    if state.stuk and player == table.players[-1]:
        stakes |= _backers(table, player, chairs)

    wins, call = _duel(table, player, chairs[player].hit)
    bonus = state.bonus if call in _BONUS_HANDS else 0
    spare = table.money.bank - sum(stakes.values())  # all that the bank has for bonuses
    for seat, stake in stakes.items():
        extra = min(bonus * stake, spare) if wins else bonus * stake
        spare -= extra
        gain = stake + extra if wins else -(stake + extra)
        if seat == player:
            table.settle(seat, gain)
        else:
            table.pay(seat, gain)
            table.tell("shares", seat, gain)


def _backers(table: Round[Card], player: int, chairs: list[Seat]) -> dict[int, int]:
    """What the other players add to this one's stake, as far as the bank covers it."""
    added = {}
    for seat in table.players[:-1]:
        limit = table.money.bank - table.places[player].stake
        if limit and (amount := table.ask_amount(seat, chairs[seat].back, 0, limit)):
            added[seat] = amount
            table.add_stake(player, amount)
            table.tell("backs", seat, amount)
    return added


def _duel(table: Round[Card], player: int, hit: YesOrNoStrategy) -> tuple[bool, str]:
    """Whether the player wins, and the call that decided it, if any."""
    if call := _draw(table, player, hit):
        table.show(player, call)
        return call != "bust", call
    table.begin_turn(table.banker)
    call = _draw(table, table.banker, _BANKER)
    table.show(table.banker, call)
    table.show(player)
    return (call == "bust" if call else table.beats_banker(player)), call


def _draw(table: Round[Card], seat: int, hit: YesOrNoStrategy) -> str:
    while not (call := _call(table.places[seat])) and table.wants_card(seat, hit):
        table.deal(seat, face_down=seat != table.banker, from_bottom=True)
        table.tell("hits", seat)
    return call


def _call(hand: Place) -> str:
    """The name of a hand that wins or loses at once."""
    ranks = "-".join(sorted(card.rank for card in hand.cards))
    if ranks == "A-A":
        return "golden point"
    if hand.total > 21:
        return "bust"
    if len(hand.cards) == 5 and all(card.is_picture for card in hand.cards):
        return "five pictures"
    if hand.total == 21:
        return ranks if ranks in _BONUS_HANDS else "21"
    return ""
