"""The pair of strategies that are each other's best reply, by linear programming.

Each pair of up cards is a game of its own. Its unknowns are the chances that the player's hand
gets to each total and then hits, or stays; and what the game is worth to the player when the
house holds each total. The house picks its cheaper decision, so that worth is at most either.
The prices of those two limits (the dual solution) are how often the house hits and stays.
"""

from fractions import Fraction
from functools import cache
from typing import NamedTuple

from twentyone.odds.exact import UP_CARDS, chance_of_winning
from twentyone.odds.replies import best_table
from twentyone.tabulation.mixed import Mixed, StrategyTable
from twentyone.tabulation.situations import SITUATIONS, Situation

_NOISE = 1e-12  # a smaller chance is the solver's rounding
_Flows = dict[Situation, tuple[float, float]]  # the chance of getting here and hitting; staying


class Equilibrium(NamedTuple):
    """Neither seat gains by leaving its strategy. `value` is the player's chance of winning."""

    value: float
    player: Mixed
    house: Mixed


@cache
def equilibrium() -> Equilibrium:
    """Solve the game."""
    player_flows: _Flows = {}
    house_flows: _Flows = {}
    for cards in UP_CARDS:
        for flows, found in zip((player_flows, house_flows), _solve(*cards), strict=True):
            flows.update(found)
    # Where its own play never leads, a strategy is free: let it do the best it can there.
    always_stay = (0,) * len(SITUATIONS)
    player = _table(player_flows, best_table(_table(house_flows, always_stay), "player"))
    house = _table(house_flows, best_table(player, "house"))
    return Equilibrium(float(chance_of_winning(player, house)), Mixed(player), Mixed(house))


def _solve(player_card: int, house_card: int) -> tuple[_Flows, _Flows]:
    import numpy as np
    from scipy.optimize import linprog

    mine, theirs = np.arange(player_card, 22), np.arange(house_card, 22)
    m, n = len(mine), len(theirs)
    # draw[a, b]: the chance that a card takes total a to total b
    draw = (np.tri(22, k=-1) - np.tri(22, k=-11)).T / 10
    my_draw, their_draw = draw[player_card:, player_card:], draw[house_card:, house_card:]
    their_bust = np.maximum(theirs - 11, 0) / 10

    # The unknowns, in order: m chances of hitting, m of staying, n worths.
    what_arrives_leaves = np.hstack([np.eye(m) - my_draw.T, np.eye(m), np.zeros((m, n))])
    house_hits = [np.zeros((n, m)), -np.outer(their_bust, np.ones(m)), np.eye(n) - their_draw]
    house_stays = [np.zeros((n, m)), -1.0 * (mine > theirs[:, None]), np.eye(n)]
    solution = linprog(
        -np.eye(2 * m + n)[2 * m],  # make the most of the worth at the house's first card
        A_ub=np.block([house_hits, house_stays]),
        b_ub=np.zeros(2 * n),
        A_eq=what_arrives_leaves,
        b_eq=np.eye(m)[0],
        method="highs-ds",
    )
    if not solution.success or solution.x is None:
        raise ArithmeticError(f"SciPy could not solve the game: {solution.message}")
    x, y = solution.x, -solution["ineqlin"].marginals
    return (
        {Situation(player_card, player_card + i, house_card): (x[i], x[m + i]) for i in range(m)},
        {Situation(house_card, house_card + i, player_card): (y[i], y[n + i]) for i in range(n)},
    )


def _table(flows: _Flows, where_unreached: StrategyTable) -> StrategyTable:
    def chance(hits: float, stays: float, otherwise: int | Fraction) -> float | Fraction:
        if hits < _NOISE:
            return otherwise if stays < _NOISE else 0
        return 1 if stays < _NOISE else round(hits / (hits + stays), 12)

    pairs = zip(SITUATIONS, where_unreached, strict=True)
    return Mixed(chance(*flows[situation], otherwise) for situation, otherwise in pairs).chances
