"""Running the compiled engine: its inputs, its random numbers, and all the cores."""

import math
import os
import warnings
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from numbers import Real
from typing import Any, NamedTuple, TypeVar

import numpy as np

from twentyone import blackjack
from twentyone.blackjack.counting import System
from twentyone.blackjack.engine.hands import Strategy
from twentyone.blackjack.engine.shoe import DECK, cut_card
from twentyone.blackjack.fast import compiled
from twentyone.blackjack.fast.arrays import Machine, build_machine
from twentyone.blackjack.fast.compiled import CardArray, Dealing, Rounds
from twentyone.blackjack.ramps import number
from twentyone.blackjack.rules import Rules
from twentyone.cards import SUITS, Card
from twentyone.support.errors import UserError
from twentyone.support.snapshot import snapshot

_T = TypeVar("_T")


def encode(cards: Sequence[Card]) -> CardArray:
    return np.array([card.points + 16 * SUITS.index(card.suit) for card in cards], np.uint8)


class Engine(NamedTuple):
    """One box at one table, ready to be played."""

    machine: Machine
    dealing: Dealing

    def play(
        self, rounds: int, rng: np.random.Generator, stacked: CardArray | None = None
    ) -> Rounds:
        """So many rounds from shuffled shoes, or at most so many from the rows of `stacked`."""
        kinds = (np.int16, np.float64, np.float64, np.float64, np.int8)
        out = Rounds._make(np.empty(rounds, kind) for kind in kinds)
        shoes = np.empty((0, 0), np.uint8) if stacked is None else stacked
        cards = np.resize(self.dealing.fresh, len(self.dealing.fresh) + 2 * compiled.LONGEST_ROUND)
        endings = np.zeros(self.machine.split_hands, np.int64)
        played = compiled.play(self.machine, self.dealing, shoes, rng, out, cards, endings)
        return Rounds._make(column[:played] for column in out)


def prepare(
    rules: Rules, strategy: Strategy | None, system: System, insure_above: float | None
) -> Engine:
    if not isinstance(system, System):
        raise UserError(f"system must be like HI_LO or System(name, tags), not {system!r}.")
    if strategy is not None and not callable(strategy):
        raise UserError(f"strategy must be a function of a view, not {strategy!r}.")
    if not compiled.IS_COMPILED:
        warnings.warn(
            "Numba is not installed, so this simulation runs some hundreds of times slower. "
            "To speed it up, run: pip install numba",
            stacklevel=3,
        )
    scale = math.lcm(*(tag.denominator for tag in system.tags))
    dealing = Dealing(
        fresh=encode(DECK * (rules.decks or 1)),
        is_infinite=rules.decks is None,
        cut=cut_card(rules) if rules.decks else 1,
        tags=np.array([0, *(int(t * scale) if rules.decks else 0 for t in system.tags)], np.int64),
        scale=scale,
        forgets=bool(system.forgets),
        insure_above=math.inf if insure_above is None else number(insure_above, "insure_above"),
    )
    if strategy is None:
        return Engine(_basic_machine(rules.replace(penetration=0)), dealing)
    luck, machine = snapshot(strategy).generators, build_machine(rules, strategy)
    if snapshot(strategy).generators != luck:
        raise UserError(
            "This strategy draws random numbers, and a simulation asks about each hand only once. "
            "Play it round by round, with play_round."
        )
    return Engine(machine, dealing)


@lru_cache(maxsize=32)
def _basic_machine(rules: Rules) -> Machine:
    return build_machine(rules, blackjack.basic_strategy(rules))


def whole(value: Any, name: str, least: int = 1) -> int:
    """A whole number, which may be written 1e8."""
    is_number = isinstance(value, Real) and not isinstance(value, bool)
    if not is_number or value % 1 != 0 or value < least:
        raise UserError(f"{name} must be a whole number, {least} or more, not {value!r}.")
    return int(value)


def in_parallel(
    work: Callable[[int, np.random.Generator], _T],
    total: int,
    batch: int,
    seed: int | None,
    jobs: int | None,
) -> Iterator[_T]:
    """`work(amount, rng)` for each batch of the total, in order.

    A batch has random numbers of its own, so the number of cores changes no result.
    """
    entropy = np.random.SeedSequence(None if seed is None else whole(seed, "seed", 0)).entropy
    threads = _cores() if jobs is None else whole(jobs, "jobs")

    def run(start: int) -> _T:
        sequence = np.random.SeedSequence(entropy, spawn_key=(start // batch,))
        return work(min(batch, total - start), np.random.default_rng(sequence))

    starts = range(0, total, batch)
    if threads == 1 or not compiled.IS_COMPILED:
        yield from map(run, starts)
        return
    with ThreadPoolExecutor(threads) as pool:
        for first in range(0, len(starts), 16 * threads):  # so that memory stays flat
            yield from pool.map(run, starts[first : first + 16 * threads])


def _cores() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return len(usable(0)) if usable else os.cpu_count() or 1
