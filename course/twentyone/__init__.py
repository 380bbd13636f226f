"""The game of twenty-one: what the assignment hands out, plus `check` and `hint`. No answers."""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

from twentyone.game import (
    ask_hit,
    deal,
    hand_add_card,
    hand_total,
    hand_up_card,
    make_hand,
    make_new_hand,
    play_hand,
    stupid_strategy,
    twenty_one,
)

__version__ = "1.2.0"

__all__ = [
    "ask_hit",
    "chapter",
    "check",
    "check_saved",
    "deal",
    "hand_add_card",
    "hand_total",
    "hand_up_card",
    "hint",
    "make_hand",
    "make_new_hand",
    "my_exercise",
    "play_hand",
    "practice",
    "predict",
    "progress",
    "ready",
    "stupid_strategy",
    "twenty_one",
]

if TYPE_CHECKING:
    from twentyone.checking.session import chapter, check, hint, my_exercise, predict, ready


def check_saved(path: str | None = None) -> None:
    """Run the saved notebook from the top, as the grader will, and show what it earns."""
    _import_module("twentyone.grading.saved").check_saved(path)


def practice(topic: str | int | None = None) -> None:
    """Ask a round of questions: on the chapters begun, on a chapter ("3a") or on an idea."""
    _import_module("twentyone.widgets.practice").practice(topic)


def progress() -> None:
    """Show each chapter as it is saved, with a link to the next exercise."""
    # The welcome notebook calls this and not `chapter`, and its errors need explaining too.
    _import_module("twentyone.checking.session").follow_cells()
    _import_module("twentyone.publishing.progress").progress()


def __getattr__(name: str) -> object:
    """Load the checker on first use, so that importing the game stays instant."""
    if name in __all__:
        return getattr(_import_module("twentyone.checking.session"), name)
    raise AttributeError(f"module 'twentyone' has no attribute {name!r}")
