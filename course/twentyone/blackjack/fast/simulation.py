"""Millions of rounds from real shoes, with counts and bet ramps."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from twentyone.blackjack.counting import HI_LO, System, flat_bet
from twentyone.blackjack.engine.hands import Strategy
from twentyone.blackjack.engine.state import as_rules
from twentyone.blackjack.fast.compiled import Floats, Rounds, tally
from twentyone.blackjack.fast.dealing import in_parallel, prepare, whole
from twentyone.blackjack.fast.results import CountTally, Simulation, empty_sums, row_counts
from twentyone.blackjack.money import positive
from twentyone.blackjack.ramps import Ramp, check_bets, units_bet
from twentyone.blackjack.rules import Rules

BATCH = 250_000  # rounds
CHECKPOINTS = 500


def simulate(
    rules: Rules | str,
    rounds: int,
    seed: int | None = None,
    *,
    strategy: Strategy | None = None,
    system: System = HI_LO,
    bet: Ramp = flat_bet,
    insure_above: float | None = None,
    jobs: int | None = None,
) -> Simulation:
    """Play one box, on all cores or on `jobs`. A seed gives one result on any number of them.

    strategy: `basic_strategy(rules)` unless given. It is asked once about each hand, with
        `unseen=None`, so it must go by the hand alone, and not by chance or by the count.
    bet: the count of `system` -> units of the table's minimum, held within the table's limits.
        At 0 the round is sat out: somebody else plays it, and the count goes on.
    insure_above: insure when the count, with this round's three open cards, is above it.
    """
    rules, rounds = as_rules(rules), whole(rounds, "rounds")
    check_bets(bet)
    engine = prepare(rules, strategy, system, insure_above)

    def work(amount: int, rng: np.random.Generator) -> tuple[Floats, Floats]:
        played, sums = engine.play(amount, rng), empty_sums(system)
        tally(played.counts, played.nets, sums)
        return sums, offer_sums(played, system)

    bets, offers = empty_sums(system), empty_sums(system)
    for more_bets, more_offers in in_parallel(work, rounds, BATCH, seed, jobs):
        bets += more_bets
        offers += more_offers
    return Simulation(rules, system, bet, CountTally.of(bets), CountTally.of(offers))


def offer_sums(played: Rounds, system: System) -> Floats:
    offered, sums = np.flatnonzero(played.offer_nets != 0), empty_sums(system)
    tally(played.offer_counts[offered], played.offer_nets[offered].astype(np.float64), sums)
    return sums


class Bankrolls(NamedTuple):
    """Each player's money as the rounds go by. A ruined player's stays at 0."""

    rounds: NDArray[np.int64]  # from 0 to the last, in at most 500 steps
    money: Floats  # [player, step]

    @property
    def ruined(self) -> float:
        """The share of the players who lost it all."""
        return float(np.mean(self.money[:, -1] == 0))

    @property
    def ahead(self) -> float:
        """The share who ended with more than they began with."""
        return float(np.mean(self.money[:, -1] > self.money[:, 0]))

    def __repr__(self) -> str:
        return (
            f"{len(self.money):,} players after {self.rounds[-1]:,} rounds: "
            f"{self.ruined:.1%} ruined, {self.ahead:.1%} ahead; "
            f"the median went from {self.money[0, 0]:,.0f} to {np.median(self.money[:, -1]):,.0f}"
        )


def bankroll_paths(
    rules: Rules | str,
    rounds: int,
    seed: int | None = None,
    *,
    bankroll: float,
    players: int = 200,
    resize: bool = False,
    strategy: Strategy | None = None,
    system: System = HI_LO,
    bet: Ramp = flat_bet,
    insure_above: float | None = None,
    jobs: int | None = None,
) -> Bankrolls:
    """Many players, each with a bankroll and a table of their own, playing as in `simulate`.

    Whoever has less than one unit left is ruined. With `resize`, bets grow and shrink in step
    with the bankroll, as Kelly would have it, and the table's limits move with them.
    """
    rules, rounds, players = as_rules(rules), whole(rounds, "rounds"), whole(players, "players")
    start = float(positive(bankroll, "bankroll"))
    check_bets(bet)
    engine = prepare(rules, strategy, system, insure_above)
    counts = row_counts(empty_sums(system)).tolist()
    stakes = np.array([units_bet(rules, bet, count) for count in counts])
    steps = np.unique(np.linspace(0, rounds, CHECKPOINTS + 1).astype(np.int64))

    def path(_: int, rng: np.random.Generator) -> Floats:
        money, kept, sums = start, np.zeros(len(steps)), empty_sums(system)
        kept[0] = start
        for done in range(0, rounds, BATCH):
            played = engine.play(min(BATCH, rounds - done), rng)
            nets = stakes[tally(played.counts, played.nets, sums)] * played.nets
            after = money * _growth(nets / start) if resize else money + np.cumsum(nets)
            after[np.logical_or.accumulate(after < 1)] = 0
            due = (steps > done) & (steps <= done + len(after))
            kept[due], money = after[steps[due] - done - 1], after[-1]
            if money == 0:
                break
        return kept

    return Bankrolls(steps, np.array(list(in_parallel(path, players, 1, seed, jobs))))


def _growth(returns: Floats) -> Floats:
    return np.cumprod(np.maximum(1 + returns, 0), dtype=np.float64)
