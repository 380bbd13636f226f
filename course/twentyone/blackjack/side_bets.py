"""Side bets: what each one looks for in the first cards, and its pay table."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from twentyone.blackjack.money import Amount, positive
from twentyone.cards import Card
from twentyone.support.errors import UserError


def _pair(first: Card, second: Card) -> str | None:
    if first.rank != second.rank:
        return None
    if first.suit == second.suit:
        return "perfect"
    return "coloured" if first.is_red == second.is_red else "mixed"


def _thirteen(first: Card, second: Card) -> str:
    points = first.points + second.points
    return "exactly" if points == 13 else "over" if points > 13 else "under"


def _suited(first: Card, second: Card) -> str | None:
    return "suited" if first.suit == second.suit else None


def _aces(*cards: Card) -> str | None:
    aces = [card for card in cards if card.rank == "A"]
    if len(aces) == 4 and len({ace.is_red for ace in aces}) == 1:
        return "four_of_a_colour"
    return {2: "two", 3: "three", 4: "four"}.get(len(aces))


class _SideBetKind(NamedTuple):
    judge: Callable[..., str | None]
    outcomes: tuple[str, ...]
    cards: int = 2


_KINDS = {
    "perfect_pairs": _SideBetKind(_pair, ("perfect", "coloured", "mixed")),
    "over_13": _SideBetKind(_thirteen, ("over",)),
    "under_13": _SideBetKind(_thirteen, ("under",)),
    "exactly_13": _SideBetKind(_thirteen, ("exactly",)),
    "suited": _SideBetKind(_suited, ("suited",)),
    "aces_jackpot": _SideBetKind(_aces, ("four_of_a_colour", "four", "three", "two"), cards=4),
}


@dataclass(frozen=True)
class SideBet:
    """A bet on the first cards, and what each outcome pays to 1. Any other outcome loses."""

    name: str
    pays: tuple[tuple[str, Fraction], ...]

    def __post_init__(self) -> None:
        if self.name not in _KINDS:
            raise UserError(f"There is no side bet {self.name!r}. Choose from {', '.join(_KINDS)}.")
        pays, outcomes = dict(self.pays), _KINDS[self.name].outcomes
        for outcome in pays:
            if outcome not in outcomes:
                raise UserError(f"{self.name} pays on {', '.join(outcomes)}, not on {outcome!r}.")
        table = tuple((outcome, positive(rate, outcome)) for outcome, rate in pays.items())
        object.__setattr__(self, "pays", table)

    @property
    def cards(self) -> int:
        """How many cards decide it: the player's first two, or those and the dealer's first two."""
        return _KINDS[self.name].cards

    def net(self, cards: Sequence[Card]) -> Fraction:
        """What one unit wins on the player's two cards followed by the dealer's: -1 if it loses."""
        outcome = _KINDS[self.name].judge(*cards[: self.cards])
        return dict(self.pays).get(outcome or "", Fraction(-1))


def _side_bet(name: str, pays: Mapping[str, Amount]) -> SideBet:
    return SideBet(name, tuple((key, positive(rate, key)) for key, rate in pays.items()))


def perfect_pairs(*, perfect: Amount = 25, coloured: Amount = 12, mixed: Amount = 6) -> SideBet:
    """The first two cards are of one rank: in one suit, in one colour, or one red and one black."""
    return _side_bet("perfect_pairs", {"perfect": perfect, "coloured": coloured, "mixed": mixed})


def over_13(pays: Amount = 1) -> SideBet:
    """The first two cards total more than 13, an ace counting 1."""
    return _side_bet("over_13", {"over": pays})


def under_13(pays: Amount = 1) -> SideBet:
    """The first two cards total less than 13, an ace counting 1."""
    return _side_bet("under_13", {"under": pays})


def exactly_13(pays: Amount = 10) -> SideBet:
    """The first two cards total 13, an ace counting 1."""
    return _side_bet("exactly_13", {"exactly": pays})


def suited(pays: Amount = 2.5) -> SideBet:
    """The first two cards are of one suit."""
    return _side_bet("suited", {"suited": pays})


def aces_jackpot(
    *, four_of_a_colour: Amount = 20_000, four: Amount = 1000, three: Amount = 100, two: Amount = 20
) -> SideBet:
    """Two or more aces among the player's first two cards and the dealer's first two."""
    pays = {"four_of_a_colour": four_of_a_colour, "four": four, "three": three, "two": two}
    return _side_bet("aces_jackpot", pays)
