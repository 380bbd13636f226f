"""Pub twenty-one: raises, swaps, a card called Chantal, and the back pass to cash the bank."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from twentyone.cards import Card, full_deck, possible_totals
from twentyone.strategies import stop_at
from twentyone.variants.records import (
    AmountStrategy,
    Event,
    Hand,
    Money,
    Place,
    Watch,
    YesOrNoStrategy,
)
from twentyone.variants.rounds import Round
from twentyone.variants.seats import least_stake, nothing, seated, whole_number

__all__ = ["CHANTAL", "DECK", "SEATS", "Seat", "State", "play_round", "start", "values"]

DECK = full_deck(["7", "8", "9", "10", "J", "Q", "K", "A"])
SEATS = range(2, 9)
CHANTAL = Card("7", "hearts")

_KING_OF_HEARTS = Card("K", "hearts")
_POINTS = {"J": 1, "Q": 1, "K": 1, "A": 11}


def _bank_has_doubled(hand: Hand, opponent_up_card: int) -> bool:
    return hand.bank >= 2 * hand.opening_bank


def _gladly(hand: Hand, opponent_up_card: int) -> bool:
    return True


class Seat(NamedTuple):
    """One person's decisions, each a function of (hand, opponent_up_card)."""

    hit: YesOrNoStrategy
    stake: AmountStrategy = least_stake
    raise_by: AmountStrategy = nothing  # asked before each further card
    swap: YesOrNoStrategy = stop_at(16)  # always, unless Chantal makes the hand better than 15
    back_pass: YesOrNoStrategy = _bank_has_doubled  # asked of the banker before the deal
    take_bank: YesOrNoStrategy = _gladly  # asked of whoever wins the last of the bank


class State(NamedTuple):
    money: Money
    back_pass: bool = False  # it has been announced


def start(seats: int = 2, *, bank: int = 10) -> State:
    """The first state."""
    seats = whole_number("The number of seats", seats, SEATS[0], SEATS[-1])
    return State(Money.at_first(seats, whole_number("The bank", bank, 1)))


def values(card: Card) -> tuple[int, ...]:
    """What a card may count."""
    return (1, 7, 10, 11) if card == CHANTAL else (_POINTS.get(card.rank, card.points),)


def play_round(
    state: State, seats: Sequence[Seat | YesOrNoStrategy], rng: Random, watch: Watch | None = None
) -> tuple[tuple[Event, ...], State]:
    """One deal: the players in turn, and then the banker against all who are left."""
    chairs: list[Seat] = seated(seats, len(state.money.purses), Seat)
    table = Round(DECK, values, state.money, rng, watch)
    banker = table.banker
    table.begin_turn(banker)
    back_pass = state.back_pass or table.ask(banker, chairs[banker].back_pass)
    if back_pass and not state.back_pass:
        table.tell("back pass", banker)
    for player in table.players:
        table.deal(player, face_down=True)
    table.deal(banker, face_down=not back_pass)

    first_card = table.places[banker].cards[0]
    ends_at_once = back_pass and first_card == _KING_OF_HEARTS
    last_round = back_pass and first_card.rank == "8"
    if ends_at_once:
        table.tell("king of hearts", banker)
    else:
        if last_round:
            table.tell("last round", banker)
        _play_hands(table, chairs)

    if table.money.bank == 0:
        table.pass_bank(_heir(table, chairs))
    elif ends_at_once or last_round:
        table.pass_bank(table.left_of(banker))
    else:
        return tuple(table.events), State(table.money, back_pass)
    return tuple(table.events), State(table.money)


def _play_hands(table: Round[Card], chairs: list[Seat]) -> None:
    for player in table.players:
        if _uncovered(table):
            _play_turn(table, player, chairs[player])
        else:
            table.sit_out(player)
    if not table.standing():
        return
    table.begin_turn(table.banker)
    call = _draw(table, table.banker, chairs[table.banker])
    table.show(table.banker, call)
    for player in table.standing():
        table.show(player)
        wins = call != "royal" and table.beats_banker(player)
        stake = table.places[player].stake
        table.settle(player, stake if wins else -stake)


def _play_turn(table: Round[Card], player: int, chair: Seat) -> None:
    table.begin_turn(player)
    table.stake("stakes", player, table.ask_amount(player, chair.stake, 1, _uncovered(table)))
    if call := _draw(table, player, chair):
        table.show(player, call)
        stake = table.places[player].stake
        table.settle(player, stake if call == "royal" else -stake)


def _uncovered(table: Round[Card]) -> int:
    """What the bank holds beyond the stakes that it may yet have to pay."""
    return table.money.bank - sum(table.places[player].stake for player in table.standing())


def _draw(table: Round[Card], seat: int, chair: Seat) -> str:
    """Swap, raise and hit until the seat stays, or until a call ends the hand."""
    swapped_a_seven = False
    while not (call := _call(table.places[seat])):
        cards = table.places[seat].cards
        limit = 0 if seat == table.banker else _uncovered(table)
        may_swap = reason_to_swap(cards, swapped_a_seven) and table.can_deal()
        if may_swap and table.ask(seat, chair.swap):
            swapped_a_seven = _is_a_seven(cards)
            table.discard(seat)
            table.deal(seat, face_down=True)
            table.tell("swaps", seat)
        elif table.wants_card(seat, chair.hit, limit):
            if limit and (amount := table.ask_amount(seat, chair.raise_by, 0, limit)):
                table.stake("raises", seat, amount)
            table.deal(seat)
            table.tell("hits", seat)
        else:
            break
    return call


def _is_a_seven(cards: Sequence[Card]) -> bool:
    return len(cards) == 1 and cards[0].rank == "7" and cards[0] != CHANTAL


def reason_to_swap(cards: Sequence[Card], swapped_a_seven: bool) -> str:
    """What lets this hand be swapped, if anything does."""
    if _is_a_seven(cards):
        return "a first 7"
    if swapped_a_seven and [card.rank for card in cards] == ["8"]:
        return "an 8 got for a 7"
    if len(cards) == 5 and all(card.is_picture for card in cards):
        return "five pictures"
    return "a total of 15" if 15 in possible_totals(map(values, cards)) else ""


def _call(hand: Place) -> str:
    """The name of a hand that wins or loses at once."""
    if [card.rank for card in hand.cards] == ["A", "A"]:
        return "royal"
    return "bust" if hand.total > 21 else ""


def _heir(table: Round[Card], chairs: list[Seat]) -> int:
    """Whoever won the last of the bank, unless they hand it on."""
    winner = [event.seat for event in table.events if event.kind == "settles"][-1]
    if table.ask(winner, chairs[winner].take_bank):
        return winner
    table.tell("hands on", winner)
    return table.left_of(winner)
