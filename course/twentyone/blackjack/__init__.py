"""Casino blackjack: rules as data, a readable engine, exact analysis, counting and simulation.

Each name is loaded when it is first used, so NumPy and Numba are imported only by what needs them.
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

_HOMES = {
    "_rules": ("Rules", "TABLES"),
    "_hands": ("Action", "View", "is_soft", "total"),
    "_side_bets": (
        "SideBet",
        "aces_jackpot",
        "exactly_13",
        "over_13",
        "perfect_pairs",
        "suited",
        "under_13",
    ),
}

if TYPE_CHECKING:
    from twentyone.blackjack._hands import Action, View, is_soft, total
    from twentyone.blackjack._rules import TABLES, Rules
    from twentyone.blackjack._side_bets import (
        SideBet,
        aces_jackpot,
        exactly_13,
        over_13,
        perfect_pairs,
        suited,
        under_13,
    )

__all__ = [
    "TABLES",
    "Action",
    "Rules",
    "SideBet",
    "View",
    "aces_jackpot",
    "exactly_13",
    "is_soft",
    "over_13",
    "perfect_pairs",
    "suited",
    "total",
    "under_13",
]


def __getattr__(name: str) -> object:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(_import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return list(__all__)
