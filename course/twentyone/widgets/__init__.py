"""Widgets and plots. Each takes your own functions, and loads its libraries on first use."""

from importlib import import_module as _import_module
from typing import Any as _Any

# Public name -> the module that defines it.
_HOMES = {
    "game_table": "_card_table",
    "leaderboard": "_leaderboard",
    "long_run": "_long_run",
    "plot_advantage": "_counting_plots",
    "plot_bankrolls": "_counting_plots",
    "plot_card_places": "_shuffle_plots",
    "plot_cards": "_deck_plots",
    "plot_convergence": "_plots",
    "plot_costs": "_strategy_charts",
    "plot_deck": "_deck_plots",
    "plot_difference": "_strategy_charts",
    "plot_insurance": "_counting_plots",
    "plot_penetration": "_counting_plots",
    "plot_riffle_distance": "_shuffle_plots",
    "plot_shuffle": "_shuffle_plots",
    "plot_shuffles": "_shuffle_plots",
    "plot_stop_at_matrix": "_plots",
    "plot_stops": "_stop_plot",
    "plot_strategy": "_strategy_charts",
    "plot_totals": "_plots",
    "plot_tracking": "_counting_plots",
    "rules_explorer": "_rules_explorer",
    "shuffle_lab": "_shuffle_lab",
    "stepper": "_stepper",
    "strategy_lab": "_strategy_lab",
    "table": "_card_table",
}

__all__ = sorted(_HOMES)


def __getattr__(name: str) -> _Any:
    if name in _HOMES:
        return getattr(_import_module(f"{__name__}.{_HOMES[name]}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
