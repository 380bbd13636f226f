"""Exact odds, forwards: where a hand ends, and who then wins.

Once the two up cards are known the two hands are independent, so the game is a hundred small
ones. Chances are whole numbers over a common denominator, which is far quicker than Fractions.
"""

from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate, product
from math import prod
from operator import mul
from typing import NamedTuple

from twentyone.game import Strategy
from twentyone.support.errors import UserError
from twentyone.tabulation.mixed import PLACE, Chance, StrategyTable
from twentyone.tabulation.probe import tabulate
from twentyone.tabulation.situations import CARDS

BUST = 22  # stands for every total above 21
UP_CARDS = tuple(product(CARDS, CARDS))


class Course(NamedTuple):
    """How a hand goes, indexed by total, in chances out of `scale`."""

    reaches: list[int]
    stays: list[int]
    scale: int

    @property
    def busts(self) -> int:
        return self.scale - sum(self.stays)


def column(table: StrategyTable, up_card: int, opponent_up_card: int) -> Sequence[Chance]:
    """The chances of hitting for one pair of up cards, from the lowest total to 21."""
    first = PLACE[up_card, up_card, opponent_up_card]
    last = PLACE[up_card, 21, opponent_up_card]
    return table[first : last + 1 : len(CARDS)]


def course(table: StrategyTable, up_card: int, opponent_up_card: int) -> Course:
    chances = column(table, up_card, opponent_up_card)
    scale = prod([10 * chance.denominator for chance in chances])  # so every // below is exact
    reaches, stays = [0] * BUST, [0] * BUST
    each_card = [0] * (BUST + 10)  # ten places of padding, then what each total passes on
    for total, chance in enumerate(chances, up_card):
        here = sum(each_card[total : total + 10]) if total > up_card else scale
        hits = here * chance.numerator // chance.denominator
        reaches[total], stays[total], each_card[total + 10] = here, here - hits, hits // 10
    return Course(reaches, stays, scale)


def beaten_by(house: Course) -> list[int]:
    """For each total the player may stay on, the chance that the house busts or ends lower."""
    return list(accumulate(house.stays[:-1], initial=house.busts))


def chance_of_winning(player: StrategyTable, house: StrategyTable) -> Fraction:
    def given(player_card: int, house_card: int) -> Fraction:
        mine, theirs = (
            course(player, player_card, house_card),
            course(house, house_card, player_card),
        )
        return Fraction(sum(map(mul, mine.stays, beaten_by(theirs))), mine.scale * theirs.scale)

    return sum((given(*cards) for cards in UP_CARDS), Fraction()) / len(UP_CARDS)


def tables(player: Strategy, house: Strategy) -> tuple[StrategyTable, StrategyTable]:
    """Both tables. A refusal says whose strategy it is about."""
    return player_table(player), house_table(house)


def player_table(player: Strategy) -> StrategyTable:
    return tabulate(player, called="The player's strategy")


def house_table(house: Strategy) -> StrategyTable:
    return tabulate(house, called="The house's strategy")


def win_probability(player: Strategy, house: Strategy) -> Fraction:
    """The exact chance that the player wins a game."""
    return chance_of_winning(*tables(player, house))


def final_totals(
    strategy: Strategy, *, up_card: int | None = None, opponent_up_card: int | None = None
) -> dict[int, Fraction]:
    """The exact chance of each total that a hand can end on, with 22 for every bust.

    An up card that is not given is dealt at random.
    """
    table = tabulate(strategy)
    starts = product(_cards(up_card), _cards(opponent_up_card))
    courses = [course(table, *cards) for cards in starts]
    chances = {
        total: sum((Fraction(c.stays[total], c.scale) for c in courses), Fraction()) / len(courses)
        for total in range(1, BUST)
    }
    chances[BUST] = Fraction(1) - sum(chances.values())
    return {total: chance for total, chance in chances.items() if chance}


def _cards(card: int | None) -> Sequence[int]:
    if card is not None and card not in CARDS:
        raise UserError(f"An up card is a whole number from 1 to 10, not {card!r}.")
    return CARDS if card is None else [int(card)]
