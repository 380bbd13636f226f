"""Who has the edge, and where to stop: estimates with intervals, from playing the real rounds.

Rounds at one table depend on each other through the bank. So the rounds are split over fifty
series, each at a new table, and the interval comes from how much those series differ.
"""

import inspect
import random
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from math import isfinite, sqrt
from numbers import Real
from statistics import stdev
from types import ModuleType
from typing import Any, Literal, NamedTuple

from twentyone import variants
from twentyone.strategies import stop_at
from twentyone.support.errors import UserError
from twentyone.support.snapshot import borrowed_generators
from twentyone.variants.seats import seated, whole_number

_SERIES = 50
_STUDENTS_T = 2.0096  # 95 % of Student's t, with 49 degrees of freedom, lies within this
_USUAL = stop_at(17)

# One of the four games, as a module or by name, or one's own: (player, banker, rng) -> gain.
Playable = ModuleType | str | Callable[[Any, Any, random.Random], float]
_Series = tuple[float, int]  # the players' gain, and the number of their hands


class Edge(NamedTuple):
    """The average gain from one player's hand, and a 95 % interval for its true value."""

    gain: float
    interval: tuple[float, float]
    hands: int

    def __repr__(self) -> str:
        low, high = self.interval
        return (
            f"{self.gain:+.3f} a hand (95% interval {low:+.3f} to {high:+.3f}, "
            f"{self.hands:,} hands)"
        )


class Stops(NamedTuple):
    """What each stopping total gains for one side."""

    best: int
    rivals: tuple[int, ...]  # the other totals that this many rounds cannot tell from the best
    edges: dict[int, Edge]

    def __repr__(self) -> str:
        marks = {self.best: "  best"} | dict.fromkeys(self.rivals, "  too close to call")
        return "\n".join(f"stop_at({n}): {e}{marks.get(n, '')}" for n, e in self.edges.items())


def simulate(
    game: Playable,
    player: Any = _USUAL,
    banker: Any = _USUAL,
    rounds: int = 10_000,
    seed: int | None = None,
    **options: Any,
) -> Edge:
    """The players' edge. Whoever holds the bank plays `banker`; all others play `player`.

    In team twenty-one those are teams 2 and 1. The options are those of the game's `start`.
    """
    return _edge(_many_series(game, player, banker, rounds, _seed(seed), options))


def best_stop(
    game: Playable,
    against: Any = _USUAL,
    rounds: int = 10_000,
    seed: int | None = None,
    *,
    side: Literal["player", "banker"] = "player",
    totals: Iterable[int] = range(12, 22),
    **options: Any,
) -> Stops:
    """Try `stop_at` each of the totals on the same shuffles. The gains are that side's own."""
    if side not in ("player", "banker"):
        raise UserError(f"The side is 'player' or 'banker', not {side!r}.")
    if side == "banker" and game in (variants.ochko, "ochko"):
        raise UserError("Ochko's banker always stops at 17. Only side='player' has a choice.")
    if not (stops := list(totals) if isinstance(totals, Iterable) else []):
        raise UserError("Give the totals to try, such as totals=range(14, 19).")
    seed, runs = _seed(seed), {}
    for n in [whole_number("A stopping total", n, 0) for n in stops]:
        if side == "player":
            runs[n] = _many_series(game, stop_at(n), against, rounds, seed, options)
        else:
            series = _many_series(game, against, stop_at(n), rounds, seed, options)
            runs[n] = [(-gain, hands) for gain, hands in series]
    edges = {n: _edge(series) for n, series in runs.items()}
    best = max(edges, key=lambda n: edges[n].gain)
    rivals = tuple(n for n in runs if n != best and not _is_ahead(runs[best], runs[n]))
    return Stops(best, rivals, edges)


# Statistics


def _gain(series: Sequence[_Series]) -> float:
    return sum(gain for gain, _ in series) / sum(hands for _, hands in series)


def _deviations(series: Sequence[_Series]) -> list[float]:
    """How far each series pulls the gain per hand, allowing for its number of hands."""
    average, usual_hands = _gain(series), sum(hands for _, hands in series) / len(series)
    return [(gain - average * hands) / usual_hands for gain, hands in series]


def _margin(deviations: Sequence[float]) -> float:
    return _STUDENTS_T * stdev(deviations) / sqrt(len(deviations))


def _edge(series: Sequence[_Series]) -> Edge:
    gain, margin = _gain(series), _margin(_deviations(series))
    return Edge(gain, (gain - margin, gain + margin), sum(hands for _, hands in series))


def _is_ahead(first: Sequence[_Series], second: Sequence[_Series]) -> bool:
    """Series are compared in pairs, so the luck of the shuffles they share cancels out."""
    differences = [a - b for a, b in zip(_deviations(first), _deviations(second), strict=True)]
    return _gain(first) - _gain(second) > _margin(differences)


# Playing


def _seed(seed: int | None) -> int:
    return random.getrandbits(64) if seed is None else whole_number("The seed", seed, 0)


def _many_series(
    game: Playable, player: Any, banker: Any, rounds: int, seed: int, options: dict[str, Any]
) -> list[_Series]:
    rounds = whole_number("The number of rounds", rounds, _SERIES)
    play = _series_player(game, options)
    lengths = [len(range(first, rounds, _SERIES)) for first in range(_SERIES)]
    with borrowed_generators(seed):  # for strategies that toss coins
        return [
            play(player, banker, length, random.Random(f"{seed}/{number}"))
            for number, length in enumerate(lengths)
        ]


def _series_player(
    game: Any, options: dict[str, Any]
) -> Callable[[Any, Any, int, random.Random], _Series]:
    if callable(game) and _takes_three(game):
        _check_options(options, [])
        return partial(_own_series, game)
    games = {name: module for name, module in vars(variants).items() if hasattr(module, "SEATS")}
    module = games.get(game) if isinstance(game, str) else game
    if module not in games.values():
        raise UserError(
            f"There is no game {game!r}. Choose from {', '.join(games)}, "
            "or pass a function of (player, banker, rng)."
        )
    return partial(_series, module, _first_state(module, options))


def _takes_three(function: Callable[..., Any]) -> bool:
    try:
        inspect.signature(function).bind("player", "banker", "rng")
    except (TypeError, ValueError):
        return False
    return True


def _first_state(game: Any, options: dict[str, Any]) -> Any:
    _check_options(options, list(inspect.signature(game.start).parameters))
    return game.start(**options)


def _check_options(options: Iterable[str], known: Sequence[str]) -> None:
    for name in options:
        if name not in known:
            raise UserError(
                f"This game has no option {name!r}. It has {', '.join(known) or 'none'}."
            )


def _series(
    game: Any, state: Any, player: Any, banker: Any, rounds: int, rng: random.Random
) -> _Series:
    gain = hands = 0
    for _ in range(rounds):
        seats = [player, banker]
        if hasattr(state, "money"):
            seats = [player] * len(state.money.purses)
            seats[state.money.banker] = banker
        events, state = game.play_round(state, seats, rng)
        gain += sum(event.amount for event in events if event.kind in ("settles", "shares"))
        hands += sum(event.kind == "settles" for event in events)
    return gain, hands


def _own_series(
    play: Callable[..., Any], player: Any, banker: Any, rounds: int, rng: random.Random
) -> _Series:
    seated([player, banker], 2)
    total = 0.0
    for _ in range(rounds):
        gain = play(player, banker, rng)
        if not (isinstance(gain, Real) and isfinite(gain)):
            raise UserError(f"A game must return the player's gain, a number, not {gain!r}.")
        total += float(gain)
    return total, rounds
