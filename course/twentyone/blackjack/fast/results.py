"""What a simulation found, kept count by count so that any bet ramp can be priced afterwards."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from twentyone.blackjack.counting import System, risk_of_ruin
from twentyone.blackjack.fast.compiled import STEPS, Floats
from twentyone.blackjack.money import positive
from twentyone.blackjack.ramps import Ramp, check_bets, units_bet
from twentyone.blackjack.rules import Rules
from twentyone.support.errors import UserError

Z_95 = 1.959964


class AtCount(NamedTuple):
    """The bets of one unit that were made near one count."""

    at: float
    rounds: int
    share: float  # of all such bets
    advantage: float  # what each won on average
    error: float  # its standard error


def empty_sums(system: System) -> Floats:
    """Rows for `tally`, for counts past any that the system's tags can average."""
    reach = math.ceil(60 * max(map(abs, system.tags)) * STEPS)
    return np.zeros((4 * reach + 1, 3))


def row_counts(sums: Floats) -> Floats:
    """The count that each row of `tally` stands for."""
    return (np.arange(len(sums), dtype=np.float64) - len(sums) // 2) / (2 * STEPS)


class CountTally(NamedTuple):
    """For each count that came up: how often, the sum of the nets, and that of their squares."""

    counts: Floats
    rounds: Floats
    nets: Floats
    squares: Floats

    @classmethod
    def of(cls, sums: Floats) -> "CountTally":
        met = sums[:, 0] > 0
        return cls(row_counts(sums)[met], *sums[met].T)

    def rows(self, step: float) -> tuple[AtCount, ...]:
        nearest = np.floor(self.counts / float(positive(step, "step")) + 0.5)
        rows = []
        for label in np.unique(nearest):
            n, net, square = (float(column[nearest == label].sum()) for column in self[1:])
            error = math.sqrt(max(square - net**2 / n, 0) / (n * (n - 1))) if n > 1 else math.inf
            share = n / float(self.rounds.sum())
            rows.append(AtCount(float(label * step), int(n), share, net / n, error))
        return tuple(rows)

    def line(self) -> tuple[float, float]:
        """The slope and the height at 0 of the straight line that best fits net against count."""
        if len(self.counts) < 2:
            raise UserError("The count never moved. Deal more rounds, from a shoe with a cut card.")
        slope, at_zero = np.polyfit(self.counts, self.nets / self.rounds, 1, w=self.rounds**0.5)
        return float(slope), float(at_zero)


@dataclass(frozen=True, eq=False, repr=False)
class Simulation:
    """The outcome of `simulate`. Money is in units of the table's minimum bet."""

    rules: Rules
    system: System
    _bet: Ramp
    _bets: CountTally
    _offers: CountTally

    def __post_init__(self) -> None:
        check_bets(self._bet)
        _ = self._stakes  # ask the ramp now, while it is as its owner meant it

    @cached_property
    def _stakes(self) -> Floats:
        return np.array([units_bet(self.rules, self._bet, c) for c in self._bets.counts.tolist()])

    def betting(self, bet: Ramp) -> "Simulation":
        """The very same cards under another ramp. Nothing is dealt again, so it is instant."""
        return replace(self, _bet=bet)

    @property
    def rounds(self) -> int:
        """Those that were sat out too."""
        return int(self._bets.rounds.sum())

    @property
    def staked(self) -> float:
        """The sum of the first stakes."""
        return float((self._stakes * self._bets.rounds).sum())

    @property
    def net(self) -> float:
        """All that the player won."""
        return float((self._stakes * self._bets.nets).sum())

    @property
    def advantage(self) -> float:
        """What the player won for each unit of first stake."""
        return self.net / self.staked if self.staked else 0.0

    @property
    def house_edge(self) -> float:
        """The advantage from the other side: the figure to set beside `house_edge(rules)`."""
        return -self.advantage

    @property
    def error(self) -> float:
        """The standard error of `advantage`, and of `house_edge`."""
        bets, mean = self._bets, self.advantage
        if self.rounds < 2 or not self.staked:
            return math.inf
        scatter = bets.squares - 2 * mean * bets.nets + mean**2 * bets.rounds
        return math.sqrt(max((self._stakes**2 * scatter).sum(), 0)) / self.staked

    @property
    def interval(self) -> tuple[float, float]:
        """Where the house edge lies, with 95 % confidence."""
        return self.house_edge - Z_95 * self.error, self.house_edge + Z_95 * self.error

    @property
    def mean(self) -> float:
        """What a round won on average."""
        return self.net / self.rounds

    @property
    def spread(self) -> float:
        """The standard deviation of what a round won."""
        squares = (self._stakes**2 * self._bets.squares).sum()
        return math.sqrt(max(squares / self.rounds - self.mean**2, 0))

    def risk_of_ruin(self, bankroll: float, rounds: int | None = None) -> float:
        """The chance that this way of playing loses the bankroll in so many rounds, or ever."""
        return risk_of_ruin(bankroll, self.mean, self.spread, rounds) if self.spread else 0.0

    def by_count(self, step: float = 1) -> tuple[AtCount, ...]:
        """The player's advantage at each count, rounded to the nearest `step`."""
        return self._bets.rows(step)

    def advantage_at(self, count: float) -> float:
        """The advantage at a count, by the straight line that fits best. Kelly needs this."""
        slope, at_zero = self._line
        return at_zero + slope * count

    @cached_property
    def _line(self) -> tuple[float, float]:
        return self._bets.line()

    def insurance_by_count(self, step: float = 1) -> tuple[AtCount, ...]:
        """What a unit of insurance would have won at each count, whether it was taken or not."""
        return self._offers.rows(step)

    def insurance_count(self) -> float:
        """The count at which insurance breaks even, by the straight line that fits best."""
        if not len(self._offers.counts):
            raise UserError("Insurance was never offered. Check the rules, or deal more rounds.")
        slope, at_zero = self._offers.line()
        return -at_zero / slope

    def __repr__(self) -> str:
        side = "player's advantage" if self.advantage > 0 else "house edge"
        return (
            f"{self.rounds:,} rounds: {side} {abs(self.advantage):.3%} ± {Z_95 * self.error:.3%} "
            f"(95 %), {100 * self.mean:+.2f} units in 100 rounds"
        )
