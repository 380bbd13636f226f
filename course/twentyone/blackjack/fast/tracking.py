"""Shuffle tracking: following rich packets of cards through a shuffle done by hand."""

import math
from typing import NamedTuple

import numpy as np

from twentyone.blackjack.counting import HI_LO, System, bet_ramp
from twentyone.blackjack.engine.state import as_rules
from twentyone.blackjack.fast.compiled import (
    POINTS_MASK,
    CardArray,
    Floats,
    Ints,
    tally,
    zone_shuffle,
)
from twentyone.blackjack.fast.dealing import Engine, in_parallel, prepare, whole
from twentyone.blackjack.fast.results import Z_95, CountTally, Simulation, empty_sums, row_counts
from twentyone.blackjack.fast.simulation import offer_sums
from twentyone.blackjack.ramps import Ramp, check_bets, units_bet
from twentyone.blackjack.rules import Rules
from twentyone.support.errors import UserError

GRAB = 26  # cards
ZONE = 2 * GRAB  # what two grabs riffle into
BATCH = 2000  # shoes
PRACTICE = 500  # shoes on which the tracker learns how far to trust a forecast
_RAMP = bet_ramp({2: 4, 3: 6, 4: 8})


class Tracking(NamedTuple):
    """A tracker and a plain counter, who played the same cards with the same ramp."""

    tracker: Simulation
    counter: Simulation
    gain: float  # what the tracker won over the counter, in units a round
    error: float  # its standard error

    def __repr__(self) -> str:
        return (
            f"Counter  {self.counter}\nTracker  {self.tracker}\nTracking gains "
            f"{100 * self.gain:+.2f} ± {100 * Z_95 * self.error:.2f} units in 100 rounds"
        )


def track_shuffles(
    rules: Rules | str,
    shoes: int,
    seed: int | None = None,
    *,
    passes: int = 1,
    slack: int = 3,
    system: System = HI_LO,
    bet: Ramp = _RAMP,
    jobs: int | None = None,
) -> Tracking:
    """Measure what it is worth to remember where the last shoe's rich cards went.

    The dealer cuts the used shoe in two and riffles half a deck from each side at a time, missing
    each mark by up to `slack` cards, and does all this `passes` times. The tracker remembers the
    count of each half deck that was dealt, and so forecasts the count of each deck of the new shoe.
    The forecast is corrected as the cards come out, so with nothing to track it is a plain count.
    """
    rules, shoes, passes = as_rules(rules), whole(shoes, "shoes"), whole(passes, "passes")
    if (slack := whole(slack, "slack", 0)) > GRAB // 2:
        raise UserError(f"slack is at most {GRAB // 2} cards, half a grab, not {slack}.")
    if (rules.decks or 0) < 2 or rules.penetration == 0:
        raise UserError("Tracking needs a shoe of 2 to 8 decks with a cut card, such as Rules().")
    check_bets(bet)
    engine = prepare(rules, None, system, None)
    if system.forgets:
        raise UserError("A casual counter forgets the last shoe. Track with a system like HI_LO.")
    tracker = _Tracker(engine, passes, slack)
    counts = row_counts(empty_sums(system)).tolist()
    stakes = np.array([units_bet(rules, bet, count) for count in counts])

    def work(amount: int, rng: np.random.Generator) -> tuple[Floats, float]:
        stacked, forecasts = tracker.watch(amount, rng)
        played = engine.play(amount * (engine.dealing.cut // 3 + 1), rng, stacked)
        tracked = tracker.counts(stacked, forecasts, played.starts.astype(np.int64))
        sums = np.array([empty_sums(system), empty_sums(system), offer_sums(played, system)])
        extra = stakes[tally(tracked, played.nets, sums[0])]
        extra -= stakes[tally(played.counts, played.nets, sums[1])]
        return sums, float(np.sum((extra * played.nets) ** 2))

    sums, squares = np.array([empty_sums(system)] * 3), 0.0
    for more, more_squares in in_parallel(work, shoes, BATCH, seed, jobs):
        sums, squares = sums + more, squares + more_squares
    tracked, counted, offers = map(CountTally.of, sums)
    ours, theirs = (Simulation(rules, system, bet, bets, offers) for bets in (tracked, counted))
    return Tracking(ours, theirs, ours.mean - theirs.mean, math.sqrt(squares) / ours.rounds)


class _Tracker:
    def __init__(self, engine: Engine, passes: int, slack: int) -> None:
        self.dealing, self.passes, self.slack = engine.dealing, passes, slack
        # A zone whose count is known exactly is a shoe of 52 cards to count down. The worse the
        # forecasts, the less each card seen says about the rest: the larger that shoe is in effect.
        shoes, forecasts = self.watch(PRACTICE, np.random.default_rng(0))
        tags = self.tags(shoes)
        misses = tags.reshape(PRACTICE, -1, ZONE).sum(axis=2) - ZONE * forecasts
        known = 1 - misses.var(axis=0) / max(ZONE * tags.var(), 1e-12)
        self.cards_left = np.arange(shoes.shape[1], 0, -ZONE)  # at the start of each zone
        self.zone_sizes = ZONE / np.maximum(known, ZONE / self.cards_left)

    def tags(self, shoes: CardArray) -> Floats:
        tags: Floats = self.dealing.tags / self.dealing.scale
        return tags.take(shoes & POINTS_MASK)

    def watch(self, amount: int, rng: np.random.Generator) -> tuple[CardArray, Floats]:
        """Newly shuffled shoes, and the average tag that is expected in each zone of each."""
        shoes = rng.permuted(np.tile(self.dealing.fresh, (amount, 1)), axis=1)
        expected, cut = self.tags(shoes), self.dealing.cut
        expected[:, cut:] = expected[:, cut:].mean(axis=1, keepdims=True)  # only their sum is known
        grabs = expected.reshape(amount, -1, GRAB).mean(axis=2)
        for _ in range(self.passes):
            shoes = zone_shuffle(np.ascontiguousarray(shoes), GRAB, self.slack, rng)
            zones = grabs.reshape(amount, 2, -1).mean(axis=1)
            grabs = zones.repeat(2, axis=1)
        return shoes, zones

    def counts(self, shoes: CardArray, forecasts: Floats, starts: Ints) -> Floats:
        """The true count that the coming cards deserve, at the start of each round."""
        shoe, zone, seen = np.cumsum(starts == 0) - 1, starts // ZONE, starts % ZONE
        tags = self.tags(shoes)
        before = np.cumsum(tags, axis=1) - tags
        # What the earlier zones had over their forecasts is missing from the rest of the shoe.
        foretold = ZONE * (np.cumsum(forecasts, axis=1) - forecasts)
        expected = (forecasts - (before[:, ::ZONE] - foretold) / self.cards_left)[shoe, zone]
        surprise = before[shoe, starts] - before[shoe, zone * ZONE] - expected * seen
        counts: Floats = 52 * (surprise / (self.zone_sizes[zone] - seen) - expected)
        return counts
