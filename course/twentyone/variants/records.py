"""The plain values of the four games: what a strategy is shown, and what a round reports."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

# Every decision is a function of (hand, opponent_up_card), so the combinators fit them all.
YesOrNoStrategy = Callable[[Any, int], bool]
AmountStrategy = Callable[[Any, int], int]


class Opponent(NamedTuple):
    """Another's hand, from across the table."""

    cards: tuple[Any, ...]  # those that lie face up
    face_down: int
    stake: int


class Hand(NamedTuple):
    """All that a strategy is shown. It begins as a 6.001 hand does, so `hand_total` reads it."""

    up_card: int  # what the first card counts, face up or not
    total: int  # the best total
    cards: tuple[Any, ...] = ()
    opponents: tuple[Opponent, ...] = ()  # the banker; for the banker, the players still in
    is_banker: bool = False
    stake: int = 0
    limit: int = 0  # the most that can still be staked
    bank: int = 0
    opening_bank: int = 0


class Money(NamedTuple):
    """A purse starts at 0 and may go below it, so the purses and the bank always add up to 0."""

    purses: tuple[int, ...]
    banker: int
    bank: int = 0
    opening_bank: int = 0  # what each new banker puts up

    @classmethod
    def at_first(cls, seats: int, bank: int = 0) -> "Money":
        """The last seat banks first, so that the first seat plays first."""
        return cls((0,) * (seats - 1) + (-bank,), seats - 1, bank, bank)


class Place(NamedTuple):
    """What lies in front of one seat."""

    cards: tuple[Any, ...] = ()
    face_down: int = 0  # the first so many
    total: int = 0
    stake: int = 0
    call: str = ""  # what ended the hand, if not its holder: "bust", "royal"
    done: bool = False  # settled, so its cards may be dealt again


class TableMoment(NamedTuple):
    """One moment of a round, secrets and all. No strategy is ever shown it."""

    places: tuple[Place, ...]
    stock: tuple[Any, ...]
    discards: tuple[Any, ...]
    money: Money


EventKind = Literal[
    "turn", "stakes", "backs", "raises", "sits out", "hits", "stays", "swaps", "shows",
    "settles", "shares", "reshuffles", "no cards",
    "stuk", "back pass", "last round", "king of hearts", "hands on", "cashes", "banks",
]  # fmt: skip


class Event(NamedTuple):
    """What a seat did, any sum involved, and the table just afterwards."""

    kind: EventKind
    seat: int
    amount: int
    table: TableMoment


Watch = Callable[[Event], None]
