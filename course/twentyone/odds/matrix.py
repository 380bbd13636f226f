"""Many strategies against many, in floats: the sums of `_exact`, as one matrix product."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from twentyone.game import Strategy
from twentyone.odds.exact import BUST
from twentyone.support.errors import UserError
from twentyone.tabulation.mixed import Mixed
from twentyone.tabulation.probe import tabulate
from twentyone.tabulation.situations import SITUATIONS

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Floats = NDArray[np.float64]

StrategyOrTable = Strategy | Sequence[float]  # a strategy, or its table


def win_matrix(
    players: Iterable[StrategyOrTable], houses: Iterable[StrategyOrTable] | None = None
) -> Floats:
    """The player's chance for every pair, as floats: a row a player, a column a house.

    Entries are strategies or their tables. With no houses given, the players take both seats.
    """
    mine = final_stays(grids(players))
    theirs = mine if houses is None else final_stays(grids(houses))
    flat = 10 * 10 * BUST
    beaten = payoffs(theirs, "player")
    return mine.reshape(-1, flat) @ beaten.reshape(-1, flat).T / 100


def best_reply_to_field(field: Iterable[StrategyOrTable], seat: str = "player") -> Mixed:
    """The best strategy against a random one of the field, as "player", "house" or "both"."""
    import numpy as np

    stays = final_stays(grids(field)).mean(axis=0, keepdims=True)
    seats = ("player", "house") if seat == "both" else (seat,)
    stay = np.sum([payoffs(stays, each)[0] for each in seats], axis=0)
    best, hits = stay.copy(), np.zeros(stay.shape, dtype=bool)
    for total in range(21, 0, -1):
        hit = best[..., total + 1 : total + 11].sum(axis=-1) / 10
        hits[..., total] = (hit > stay[..., total]) | (total <= 11)
        best[..., total] = np.maximum(hit, stay[..., total])
    return Mixed(hits[own - 1, other - 1, total] for own, total, other in SITUATIONS)


def grids(entries: Iterable[StrategyOrTable]) -> Floats:
    """Chances of hitting, indexed [entry, own up card - 1, opponent's up card - 1, total]."""
    import numpy as np

    if not isinstance(entries, Iterable):
        raise UserError("Give lists of strategies. For one pair there is win_probability.")
    rows = [_row(entry, f"Strategy number {n}") for n, entry in enumerate(entries, 1)]
    own, total, other = np.array(SITUATIONS).T
    chances = np.zeros((len(rows), 10, 10, BUST))
    chances[:, own - 1, other - 1, total] = np.reshape(rows, (len(rows), len(SITUATIONS)))
    return chances


def final_stays(chances: Floats) -> Floats:
    """The chance that a hand stays on each total, indexed like its grid."""
    import numpy as np

    reaches = np.zeros_like(chances)
    for card in range(1, 11):
        reaches[:, card - 1, :, card] = 1
    for total in range(1, 21):
        each_card = reaches[..., total] * chances[..., total] / 10
        reaches[..., total + 1 : total + 11] += each_card[..., None]
    return reaches * (1 - chances)


def payoffs(opponent_stays: Floats, seat: str) -> Floats:
    """What staying on each total wins for this seat, beyond what a bust would."""
    import numpy as np

    stays = opponent_stays.swapaxes(1, 2)
    if seat == "house":
        return stays.cumsum(axis=-1)
    at_least: Floats = np.flip(np.flip(stays, -1).cumsum(axis=-1), -1)
    return 1 - at_least  # the player wins unless the house stays on as much or more


def _row(entry: StrategyOrTable, called: str) -> Floats:
    import numpy as np

    if callable(entry) or not isinstance(entry, Iterable) or isinstance(entry, str):
        return np.array(tabulate(entry, called=called), dtype=float)
    try:
        row = np.array(entry, dtype=float)
        if row.shape == (len(SITUATIONS),) and ((row >= 0) & (row <= 1)).all():
            return row
    except (TypeError, ValueError):
        pass
    return np.array(Mixed(entry).chances, dtype=float)  # Mixed says what is wrong with it
