"""Exact odds, backwards from 21: what each decision is worth, and so the best reply."""

from fractions import Fraction
from itertools import accumulate
from typing import Literal, NamedTuple

from twentyone.game import Hand, Strategy, hand_total, hand_up_card
from twentyone.odds.exact import BUST, UP_CARDS, beaten_by, course, house_table, player_table
from twentyone.support.errors import UserError
from twentyone.tabulation.mixed import Mixed, StrategyTable
from twentyone.tabulation.situations import SITUATIONS

SeatName = Literal["player", "house"]


class Worth(NamedTuple):
    """For one pair of up cards, the chance of winning by each decision and best play after it.

    Indexed by total, out of `scale`. For the house it leaves out the games that the player has
    already lost by a bust; `played` is what remains.
    """

    hit: list[int]
    stay: list[int]
    scale: int
    played: int


class Choices(NamedTuple):
    """The chance of winning after hitting (and playing on as well as can be), and after staying."""

    hit: Fraction
    stay: Fraction


def worth(opponent: StrategyTable, seat: SeatName, up_card: int, opponent_up_card: int) -> Worth:
    theirs = course(opponent, opponent_up_card, up_card)
    if seat == "player":
        wins, played = beaten_by(theirs), theirs.scale
    else:
        wins, played = list(accumulate(theirs.stays)), sum(theirs.stays)  # a tie wins too
    room = 10**21  # for a division by ten at every total
    hit, stay, best = [0] * BUST, [chance * room for chance in wins], [0] * BUST
    for total in range(21, up_card - 1, -1):
        hit[total] = sum(best[total + 1 : total + 11]) // 10
        best[total] = max(hit[total], stay[total])
    return Worth(hit, stay, theirs.scale * room, played * room)


def best_table(opponent: StrategyTable, seat: SeatName) -> StrategyTable:
    """The best decision everywhere. In a tie it hits if no card can bust it, and else stays."""
    worths = {cards: worth(opponent, seat, *cards) for cards in UP_CARDS}

    def hits(up_card: int, total: int, opponent_up_card: int) -> bool:
        hit, stay, _, _ = worths[up_card, opponent_up_card]
        return total <= 11 or hit[total] > stay[total]

    return tuple(int(hits(*situation)) for situation in SITUATIONS)


def best_response(house: Strategy) -> Mixed:
    """The player's strategy that wins most often against this house."""
    return Mixed(best_table(house_table(house), "player"))


def best_house_response(player: Strategy) -> Mixed:
    """The house's strategy that wins most often against this player."""
    return Mixed(best_table(player_table(player), "house"))


def hit_or_stay(
    hand: Hand, opponent_up_card: int, opponent: Strategy, *, seat: SeatName = "player"
) -> Choices:
    """The exact chance that this hand wins if it hits now, and if it stays.

    The house plays only when the player has not bust, and its chances take that into account.
    """
    try:
        up_card, total = hand_up_card(hand), hand_total(hand)
    except (TypeError, LookupError):
        raise UserError(f"{hand!r} is no hand. Make one with make_hand(up_card, total).") from None
    if (up_card, total, opponent_up_card) not in SITUATIONS:
        raise UserError(
            f"Nobody has to decide with up card {up_card!r} and total {total!r} against "
            f"{opponent_up_card!r}: cards are 1 to 10, and a total is from the up card to 21."
        )
    table = house_table(opponent) if checked(seat) == "player" else player_table(opponent)
    hit, stay, _, played = worth(table, seat, up_card, opponent_up_card)
    if not played:  # this player always busts, whatever the house would do
        return Choices(Fraction(1), Fraction(1))
    return Choices(Fraction(hit[total], played), Fraction(stay[total], played))


def checked(seat: SeatName) -> SeatName:
    if seat not in ("player", "house"):
        raise UserError(f'The seat is "player" or "house", not {seat!r}.')
    return seat
