"""Where a strategy loses its points.

A mistake costs the chance of meeting it, times what the better decision would have gained with
best play afterwards. Counted so, the costs add up exactly to the gap to the best reply.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple, TypeVar

from twentyone.game import Strategy
from twentyone.odds.exact import UP_CARDS, chance_of_winning, column, course, tables
from twentyone.odds.replies import SeatName, checked, worth
from twentyone.tabulation.mixed import StrategyTable
from twentyone.tabulation.situations import a_card

Label = TypeVar("Label", bound=Hashable)

_ROUNDING = 1e-10  # the equilibrium's chances are rounded, which is no mistake


class WrongDecision(NamedTuple):
    """A situation that the strategy meets and gets wrong. `cost` is a chance of winning."""

    up_card: int
    total: int
    opponent_up_card: int
    should_hit: bool
    cost: Fraction


@dataclass(frozen=True, repr=False)
class Explanation:
    """One seat's chance, the best that seat could do, and the mistakes between, dearest first."""

    seat: SeatName
    chance: Fraction
    best: Fraction
    mistakes: tuple[WrongDecision, ...]

    def by(self, label: Callable[[WrongDecision], Label]) -> dict[Label, Fraction]:
        """Add up the costs under labels of your own, dearest first: `by(lambda m: m.total)`."""
        costs: dict[Label, Fraction] = defaultdict(Fraction)
        for mistake in self.mistakes:
            costs[label(mistake)] += mistake.cost
        return dict(sorted(costs.items(), key=lambda item: item[1], reverse=True))

    def report(self, top: int = 5) -> str:
        """The story in plain text, with this many lines in each list."""
        wins = f"The {self.seat} wins {float(self.chance):.2%}"
        if self.best - self.chance < _ROUNDING:
            return f"{wins}, and no strategy does better against this opponent."
        gap = _points(self.best - self.chance)
        lines = [f"{wins}. The best reply wins {float(self.best):.2%}: {gap} points more."]
        situations = self.by(lambda m: (m.total, m.should_hit, m.opponent_up_card))
        totals = self.by(lambda m: (m.total, m.should_hit))
        for heading, costs in (("The costliest situations", situations), ("By total", totals)):
            lines += ["", f"{heading}, in points of win probability:"]
            ranked = list(costs.items())
            lines += [f"{_points(cost):>7}  {self._told(*key)}" for key, cost in ranked[:top]]
            if rest := [cost for _, cost in ranked[top:]]:
                lines.append(f"{_points(sum(rest, Fraction())):>7}  {len(rest)} more, together")
        return "\n".join(lines)

    def _told(self, total: int, should_hit: int, against: int | None = None) -> str:
        these = [
            m
            for m in self.mistakes
            if (m.total, m.should_hit) == (total, should_hit)
            and against in (None, m.opponent_up_card)
        ]
        cards = {m.opponent_up_card for m in these}
        opponent = a_card(min(cards)) if len(cards) == 1 else _ranges(cards)
        own_cards = {m.up_card for m in these}
        own = f" (own up card {_ranges(own_cards)})" if len(own_cards) < min(total, 10) else ""
        verdict = "stays; it should hit" if should_hit else "hits; it should stay"
        return f"holding {total} against {opponent}{own}, it {verdict}"

    __repr__ = report


def explain(player: Strategy, house: Strategy, *, seat: SeatName = "player") -> Explanation:
    """Which decisions cost the player (or, with seat="house", the house) the most."""
    mine, theirs = tables(player, house)
    chance = chance_of_winning(mine, theirs)
    if checked(seat) == "house":
        mine, theirs, chance = theirs, mine, 1 - chance
    found = [mistake for cards in UP_CARDS for mistake in _mistakes(mine, theirs, seat, *cards)]
    found.sort(key=lambda mistake: float(mistake.cost), reverse=True)
    return Explanation(seat, chance, chance + sum(m.cost for m in found), tuple(found))


def _mistakes(
    mine: StrategyTable, theirs: StrategyTable, seat: SeatName, own: int, other: int
) -> Iterator[WrongDecision]:
    met, worths = course(mine, own, other), worth(theirs, seat, own, other)
    for total, hits in enumerate(column(mine, own, other), own):
        gain = worths.hit[total] - worths.stay[total]
        if cost := met.reaches[total] * (gain * (1 - hits) if gain > 0 else -gain * hits):
            scale = len(UP_CARDS) * met.scale * worths.scale
            yield WrongDecision(own, total, other, gain > 0, Fraction(cost, scale))


def _points(chance: Fraction) -> str:
    return f"{float(100 * chance):.2f}" if chance >= Fraction(1, 20_000) else "<0.01"


def _ranges(cards: Iterable[int]) -> str:
    """{1, 2, 3, 7} is '1-3, 7'."""
    runs = groupby(enumerate(sorted(cards)), key=lambda pair: pair[1] - pair[0])
    spans = [[card for _, card in run] for _, run in runs]
    return ", ".join(f"{span[0]}-{span[-1]}" if len(span) > 1 else f"{span[0]}" for span in spans)
