"""Handing a deck to a student's function, and reading the deck that comes back."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any

from twentyone.checking.exercise import varied
from twentyone.checking.expected.examples import insist_on_parameters
from twentyone.checking.observing import STARTING_AGAIN, is_replay
from twentyone.exercises import (
    Exercise,
    Unfit,
    forgot_to_return,
    passing,
    plain,
    remark,
    shown,
    shown_deck,
    trying,
)

Kind = Callable[[Iterable[int]], Sequence[int]]  # tuple or list

_WANTS_A_LIST = r"'tuple' object (has no attribute|does ?n.t support item)|can only concatenate"
_LISTS_ONLY = (
    "Yours works on a list, but not on a tuple, and the library's decks are tuples. "
    "`list(deck)` makes a list of either."
)


def tuples_or_lists(
    observe: Callable[[Any, Kind], Any], judge: Callable[[Any], object]
) -> Callable[[Any], Any]:
    """An observer that is content if the answer works on one of the two kinds of deck."""

    def observe_either(answer: Any) -> Any:
        complaint: Exception | None = None
        try:
            if judge(data := observe(answer, tuple)) is None:
                return data
        except Exception as error:
            complaint = error
        if re.search(_WANTS_A_LIST, str(complaint)):  # it was written for lists, so it gets them
            trying(STARTING_AGAIN)
            if judge(data := observe(answer, list)) is None:
                remark(_LISTS_ONLY)
            return data
        with_lists = None if is_replay() else passing(partial(observe, answer, list), judge)
        if with_lists is not None:
            remark(_LISTS_ONLY)
            return with_lists
        if complaint is None:
            return data
        raise complaint

    return observe_either


def on_either_kind(exercise: Exercise, call: Callable[..., Any]) -> Exercise:
    """The exercise, but with `call(answer, kind, *arguments)` in place of each call."""

    def observe(answer: Any, kind: Kind) -> Any:
        insist_on_parameters(answer, exercise.name, exercise.asks)
        return exercise.observe(partial(call, answer, kind))

    either = tuples_or_lists(observe, exercise.judge)
    return varied(exercise, observe=either, cases_stand_alone=False)


def as_deck(value: Any, case: str) -> list[Any]:
    """A returned deck as plain data, once it is seen to be a sequence. `case` starts a sentence."""
    if type(value) in (tuple, list) and len(value) < 200 and set(map(type, value)) <= {int}:
        return list(value)
    if value is None:
        raise forgot_to_return(case)
    if isinstance(value, Iterator):
        raise Unfit(
            f"{case} gives {shown(value)}; a deck should be a tuple or a list.",
            "an iterator for a deck",
            "An iterator can be read only once, and has no length. `tuple(...)` collects it.",
        )
    if not isinstance(deck := plain(value), list):
        raise Unfit(
            f"{case} gives {shown(value)}; a deck should be a tuple or a list.",
            "not a deck",
            "A deck is a sequence: it keeps its cards in order, and equal cards apart.",
        )
    return deck


def insist_unchanged(deck: Sequence[int], cards: Sequence[int], case: str) -> None:
    """End the observation if the deck that was handed in no longer holds these cards."""
    if list(deck) != list(cards):
        raise Unfit(
            f"{case} changes the deck that it was given, to {shown_deck(deck)}.",
            "changes its argument",
            "The caller may still need the old deck. `pop`, `remove`, `del` and `random.shuffle` "
            "change a list in place; a slice makes a new one.",
        )
