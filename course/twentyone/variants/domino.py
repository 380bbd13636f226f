"""Domino twenty-one: tiles count in several ways, and a long hand wins its length squared."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from twentyone.variants.records import Event, Money, Place, Watch, YesOrNoStrategy
from twentyone.variants.rounds import Round
from twentyone.variants.seats import seated, whole_number

__all__ = ["SEATS", "TILES", "State", "Tile", "play_round", "start", "values"]


class Tile(NamedTuple):
    """The pips on a domino's two halves."""

    low: int
    high: int

    def __str__(self) -> str:
        return f"{self.low}-{self.high}"


TILES = tuple(Tile(low, high) for high in range(7) for low in range(high + 1))
SEATS = range(2, 6)

_MOST_TILES = 9
_UNBEATABLE = (
    {(0, 0), (5, 6), (4, 6)},
    {(0, 0), (5, 6), (5, 5)},
    {(0, 0), (6, 6), (3, 6)},
    {(0, 0), (6, 6), (4, 5)},
)


class State(NamedTuple):
    money: Money


def start(seats: int = 2) -> State:
    """The first state. No bank is put up: the banker pays and collects in person."""
    return State(Money.at_first(whole_number("The number of seats", seats, SEATS[0], SEATS[-1])))


def values(tile: tuple[int, int]) -> tuple[int, ...]:
    """What a tile may count: a blank half is 0 or 7, and a double may count half."""
    pips = sum(tile)
    if pips == 0:
        return (0, 7, 14)
    if 0 in tile:
        return (pips, pips + 7)
    if tile[0] == tile[1]:
        return (pips // 2, pips)
    return (pips,)


def play_round(
    state: State, seats: Sequence[YesOrNoStrategy], rng: Random, watch: Watch | None = None
) -> tuple[tuple[Event, ...], State]:
    """One hand for everyone, the banker last. Then the bank passes to the left."""
    strategies: list[YesOrNoStrategy] = seated(seats, len(state.money.purses))
    table = Round(TILES, values, state.money, rng, watch)
    for seat in [*table.players, table.banker] * 2:
        table.deal(seat, face_down=True)
    for player in table.players:
        table.add_stake(player, 2)

    for player in table.players:
        if call := _draw(table, player, strategies[player]):
            table.show(player, call)
            _settle(table, player, wins=call == "unbeatable")
    if table.standing():
        table.show(table.banker, _draw(table, table.banker, strategies[table.banker]))
    for player in table.standing():
        table.show(player)
        _settle(table, player, wins=table.beats_banker(player))  # an unbeatable hand is a 21
    table.pass_bank(table.left_of(table.banker))
    return tuple(table.events), State(table.money)


def _draw(table: Round[Tile], seat: int, hit: YesOrNoStrategy) -> str:
    table.begin_turn(seat)
    while not (call := _call(table.places[seat])):
        if len(table.places[seat].cards) == _MOST_TILES or not table.wants_card(seat, hit):
            break
        table.deal(seat)
        if seat != table.banker:
            table.add_stake(seat, 1)
        table.tell("hits", seat)
    return call


def _call(hand: Place) -> str:
    """The name of a hand that wins or loses at once."""
    if set(hand.cards) in _UNBEATABLE:
        return "unbeatable"
    return "bust" if hand.total > 21 else ""


def _settle(table: Round[Tile], player: int, *, wins: bool) -> None:
    tiles = len(table.places[player].cards)
    table.settle(player, tiles**2 if wins else -tiles)
