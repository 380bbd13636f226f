"""Casino blackjack: rules as data, a readable engine, exact analysis, counting and simulation.

Each name is loaded when it is first used, so NumPy and Numba are imported only by what needs them.
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

_HOMES = {
    "_exact.analysis": (
        "action_values",
        "dealer_totals",
        "effects_of_removal",
        "house_edge",
        "rule_effects",
    ),
    "_exact.indices": ("count_index",),
    "_exact.side_bets": ("side_bet_edge",),
    "_exact.strategy": ("basic_strategy",),
    "_rules": ("Rules", "TABLES"),
    "_hands": ("Action", "View", "is_soft", "total"),
    "_seats": ("Bet", "Offer", "Seat", "Sight"),
    "_state": ("Table", "new_table"),
    "_round": ("play_round",),
    "_results": ("Simulation",),
    "_simulate": ("bankroll_paths", "simulate"),
    "_tracking": ("track_shuffles",),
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
    from twentyone.blackjack._exact.analysis import (
        action_values,
        dealer_totals,
        effects_of_removal,
        house_edge,
        rule_effects,
    )
    from twentyone.blackjack._exact.indices import count_index
    from twentyone.blackjack._exact.side_bets import side_bet_edge
    from twentyone.blackjack._exact.strategy import basic_strategy
    from twentyone.blackjack._hands import Action, View, is_soft, total
    from twentyone.blackjack._results import Simulation
    from twentyone.blackjack._round import play_round
    from twentyone.blackjack._rules import TABLES, Rules
    from twentyone.blackjack._seats import Bet, Offer, Seat, Sight
    from twentyone.blackjack._side_bets import (
        SideBet,
        aces_jackpot,
        exactly_13,
        over_13,
        perfect_pairs,
        suited,
        under_13,
    )
    from twentyone.blackjack._simulate import bankroll_paths, simulate
    from twentyone.blackjack._state import Table, new_table
    from twentyone.blackjack._tracking import track_shuffles

__all__ = [
    "TABLES",
    "Action",
    "Bet",
    "Offer",
    "Rules",
    "Seat",
    "SideBet",
    "Sight",
    "Simulation",
    "Table",
    "View",
    "aces_jackpot",
    "action_values",
    "bankroll_paths",
    "basic_strategy",
    "count_index",
    "dealer_totals",
    "effects_of_removal",
    "exactly_13",
    "house_edge",
    "is_soft",
    "new_table",
    "over_13",
    "perfect_pairs",
    "play_round",
    "rule_effects",
    "side_bet_edge",
    "simulate",
    "suited",
    "total",
    "track_shuffles",
    "under_13",
]


def __getattr__(name: str) -> object:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(_import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return list(__all__)
