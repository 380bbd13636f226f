"""Exact odds for the 6.001 game, best replies, the equilibrium, and fast simulation.

Importing this needs the standard library only. `simulate` and `win_matrix` load NumPy when they
are called, and `equilibrium` SciPy.
"""

from twentyone._mixed import Mixed
from twentyone._probe import NoTable, estimate_table, tabulate
from twentyone._table import SITUATIONS
from twentyone.odds._equilibrium import equilibrium
from twentyone.odds._exact import final_totals, win_probability
from twentyone.odds._explain import explain
from twentyone.odds._matrix import win_matrix
from twentyone.odds._replies import best_house_response, best_response, hit_or_stay
from twentyone.odds._simulate import running_estimate, simulate

__all__ = [
    "SITUATIONS",
    "Mixed",
    "NoTable",
    "best_house_response",
    "best_response",
    "equilibrium",
    "estimate_table",
    "explain",
    "final_totals",
    "hit_or_stay",
    "running_estimate",
    "simulate",
    "tabulate",
    "win_matrix",
    "win_probability",
]
