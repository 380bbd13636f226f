"""How a game describes itself to a host: the terminal, or the table widget.

The game keeps every rule. It *tells* the host what happens, as plain data, and a person's seat
*asks* the host what to do. The host draws, hides what a viewer may not see, and checks answers.

A host may play the same round many times over, from the same state, with the same random numbers
and the answers recorded so far. So states are immutable, a round draws only from the `rng` it is
given, and no strategy draws from that `rng`.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from random import Random
from typing import Any, Generic, Literal, NamedTuple, TypeVar

State = TypeVar("State")
Seat = TypeVar("Seat")  # one function, or a NamedTuple of functions (stake, hit, swap...)

PERSON = "person"  # in a line-up, the name of the strategy that is a person


# What is on the table


class ShownCard(NamedTuple):
    """A hidden card is drawn face down, except for the person who holds it."""

    rank: str  # "A", "2" to "10", "J", "Q", "K"; "" if not even its holder knows it
    suit: str = ""  # "clubs", "diamonds", "hearts", "spades"; "" for a plain number card
    hidden: bool = False


class ShownTile(NamedTuple):
    """A domino."""

    left: int
    right: int
    hidden: bool = False


FACE_DOWN = ShownCard("", hidden=True)

HandOutcome = Literal["", "win", "lose", "push"]


class TableSpot(NamedTuple):
    """One hand on the table. A seat that has split has several."""

    name: str  # "Dealer", "Box 2, hand 1"
    pieces: tuple[ShownCard | ShownTile, ...] = ()
    seat: int | None = None  # who may look at its hidden pieces; None: nobody
    total: str = ""  # "17", "soft 18". Shown only to a viewer who sees every piece.
    stake: str = ""  # "10", drawn as a chip
    note: str = ""  # public: "Bust", "Insured for 5", "+15"
    outcome: HandOutcome = ""
    active: bool = False  # it is this hand's turn
    counts: tuple[str, ...] = ()  # what each piece counts in the total; "" where its rank says so
    may_count: tuple[str, ...] = ()  # the same for a viewer who cannot see them all: "4/11"


class Notice(NamedTuple):
    """Something to read from the back of a gym: Notice("Team 1", ("14 squats", "6 lunges"))."""

    title: str
    lines: tuple[str, ...] = ()
    reason: str = ""  # "Team 2's cards, twice"


class Scene(NamedTuple):
    """The whole table at one moment."""

    house: tuple[TableSpot, ...] = ()  # the far side: the dealer or the banker
    players: tuple[TableSpot, ...] = ()  # the near side
    facts: tuple[tuple[str, str], ...] = ()  # (("Bank", "40"), ("Cards left", "212"))
    scores: tuple[tuple[str, str], ...] = ()  # running, by seat: (("Box 1", "+15"), ...)
    notices: tuple[Notice, ...] = ()
    in_pairs: bool = False  # each of the players faces the hand at the same place in `house`
    yours: tuple[int, ...] = ()  # the seats to mark as a person's. The host fills this in.


class ShownEvent(NamedTuple):
    """One thing that happened. The last event of a round is its headline."""

    text: str  # public, so it names no hidden card; "" only redraws
    scene: Scene | None = None  # the table just afterwards; None: as it was


# What a person is asked


class Choice(NamedTuple):
    """A button. Its key is the first letter of its label that no earlier choice has taken."""

    label: str  # "Hit"
    value: Any  # what `ask` returns


class AmountRange(NamedTuple):
    """A sum to enter, from low to high in steps."""

    label: str  # "Bet"
    low: int | Fraction
    high: int | Fraction
    default: int | Fraction
    step: int | Fraction = 1  # Fraction(1, 100) allows 7.50


class Advice(NamedTuple):
    """One line from the coach: Advice("Hit", "+0.118", best=True)."""

    label: str
    figure: str
    best: bool = False


class Coaching(NamedTuple):
    caption: str  # what the figures are: "Expected gain for each unit staked"
    advice: tuple[Advice, ...] = ()


class SeatQuestion(NamedTuple):
    """Offer only what is legal: choices, an amount, or both ("Raise" by 1 to 9, or "No raise")."""

    seat: int
    prompt: str  # for that seat's eyes: "Box 1, you hold 15 against a 10."
    choices: tuple[Choice, ...] = ()
    amount: AmountRange | None = None
    scene: Scene | None = None  # None: as the latest event left it
    coach: Callable[[], Coaching] | None = None  # called only while the coach is switched on


Ask = Callable[[SeatQuestion], Any]  # may leave by a BaseException: let it through
Tell = Callable[[ShownEvent], None]


# The game itself


class Option(NamedTuple):
    """A setting: `--name` at the terminal, `name=` in Python, a control in the widget.

    Its kind is its default's: bool, int (within `limits`), or str (free text, or one of `choices`).
    In place of one of `choices`, Python callers may pass an object of their own, such as rules.
    """

    name: str
    label: str
    default: bool | int | str
    choices: tuple[str, ...] = ()
    limits: tuple[int, int] = (1, 1_000_000)
    explain: Callable[[str], str] | None = None  # what one of the choices means


class Setup(NamedTuple):
    """How a game begins."""

    options: Mapping[str, Any]  # every option, by name
    names: tuple[str, ...]  # of the seats
    strategies: tuple[Any, ...]  # in each seat; None for a person


@dataclass(frozen=True, kw_only=True)
class HostedGame(Generic[State, Seat]):
    """All that a host needs to know. `start` raises UserError for a setup it cannot play."""

    name: str  # as in `twentyone play NAME`
    title: str
    rules: str  # a few plain sentences for someone about to play
    seats: range  # how many may sit down: range(1, 8)
    seat_name: Callable[[int], str]  # 0 -> "Box 1"
    strategies: Mapping[str, Seat]  # by name; the first fills a seat that is added
    lineup: tuple[str, ...]  # who sits down by default: (PERSON, "careful")
    start: Callable[[Setup, Random], State]
    person: Callable[[int, State, Ask], Seat]  # made anew for each round, from its first state
    # Tell each event as it happens, so that a person sees what led up to a question.
    play_round: Callable[[State, Sequence[Seat], Random, Tell], State]
    options: tuple[Option, ...] = ()
    read_strategy: Callable[[str, int], Seat] | None = None  # if it knows more than the usual names
    finished: Callable[[State], str] = lambda state: ""  # why no more rounds can be played
    has_coach: bool = False
    projector: bool = False  # notices fill the screen
