"""Four more twenty-ones, a module each, and the means to measure them or one of your own."""

from twentyone.variants import domino, ochko, pub, team
from twentyone.variants._simulate import Edge, Stops, best_stop, simulate
from twentyone.variants._values import Event, Hand

__all__ = [
    "Edge",
    "Event",
    "Hand",
    "Stops",
    "best_stop",
    "domino",
    "ochko",
    "pub",
    "simulate",
    "team",
]
