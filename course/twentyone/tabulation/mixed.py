"""A table that plays: the strategy made from 1,650 chances of hitting."""

import random
from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import final

from twentyone.game import Hand, hand_total, hand_up_card
from twentyone.support.errors import UserError
from twentyone.tabulation.situations import CARDS, SITUATIONS, Situation

Chance = int | Fraction  # 0 stays and 1 hits
StrategyTable = tuple[Chance, ...]  # in the order of SITUATIONS

PLACE: dict[tuple[int, int, int], int] = {s: place for place, s in enumerate(SITUATIONS)}


@final
class Mixed:
    """A strategy that hits with a stated chance in each situation. Its odds are exact.

    Give it a function (hand, opponent_up_card) -> chance, or a table as `tabulate` returns.
    A chance of 0.1 is read as exactly 1/10. It draws from `rng`, by default `random`, and
    only where a chance lies between 0 and 1.
    """

    __slots__ = ("_chances", "_rng")

    def __init__(
        self,
        chances: Callable[[Hand, int], float | Fraction] | Iterable[float | Fraction],
        *,
        rng: random.Random | None = None,
    ) -> None:
        if isinstance(chances, Mixed):
            chances = chances.chances
        elif callable(chances):
            chances = [chances(s.hand, s.opponent_up_card) for s in SITUATIONS]
        table = tuple(chances) if isinstance(chances, Iterable) else ()
        if len(table) != len(SITUATIONS):
            raise UserError(
                "Mixed takes a function (hand, opponent_up_card) -> chance of hitting, or one "
                f"chance for each of the 1,650 situations; it got {len(table) or repr(chances)}."
            )
        self._chances = tuple(map(_exact, table, SITUATIONS))
        self._rng = rng

    @property
    def chances(self) -> StrategyTable:
        """The whole table: by own up card, then total, then the opponent's up card."""
        return self._chances

    def chance(self, hand: Hand, opponent_up_card: int) -> Chance:
        """The chance of hitting in one situation."""
        up_card, total = hand_up_card(hand), hand_total(hand)
        if total > 21:
            return 0
        # No game deals a total below its own up card, but a sweep over all totals asks for one.
        place = PLACE.get((min(up_card, total), total, opponent_up_card))
        if place is None or up_card not in CARDS:
            raise UserError(
                f"No game has a hand {hand!r} against {opponent_up_card!r}: cards are 1 to 10."
            )
        return self._chances[place]

    def __call__(self, hand: Hand, opponent_up_card: int) -> bool:
        chance = self.chance(hand, opponent_up_card)
        if isinstance(chance, int):
            return chance == 1
        return (self._rng or random).random() < float(chance)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Mixed) and self._chances == other._chances

    def __hash__(self) -> int:
        return hash(self._chances)

    def __repr__(self) -> str:
        hits, stays = self._chances.count(1), self._chances.count(0)
        mixes = len(SITUATIONS) - hits - stays
        return f"<strategy that hits in {hits} situations, stays in {stays} and mixes in {mixes}>"


def _exact(chance: float | Fraction, situation: Situation) -> Chance:
    """The chance as the plain int 0 or 1, or else as a Fraction."""
    try:
        if chance in (0, 1):
            return int(chance)
        if 0 < chance < 1:
            return chance if isinstance(chance, Fraction) else Fraction(str(chance))
    except (TypeError, ValueError):
        pass
    raise UserError(f"A chance is a number from 0 to 1, but {situation} it is {chance!r}.")
