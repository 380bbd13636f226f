"""Observing and judging a strategy in all 1,650 situations.

Observed, a strategy is a string with an H or an S for each of SITUATIONS.
"""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache
from operator import ne
from typing import Any

from twentyone.checking.observing import (
    NOTES,
    Unfit,
    as_function,
    forgot_to_return,
    is_replay,
    remark,
    shown,
    trying,
)
from twentyone.checking.verdict import Wrong
from twentyone.game import Strategy
from twentyone.support.errors import UserError
from twentyone.support.whose import author_of
from twentyone.tabulation.chart import chart, minds_up_card
from twentyone.tabulation.situations import SITUATIONS, Situation, a_card, decisions

_QUESTIONS = [(s.hand, s.opponent_up_card) for s in SITUATIONS]


def as_decision(value: Any, case: str) -> bool:
    """What a strategy returned, once it is seen to be a decision. `case` starts the complaint."""
    if isinstance(value, bool) or type(value).__name__ in ("bool", "bool_"):  # NumPy's too
        return bool(value)
    if hasattr(value, "__index__") and value in (0, 1):
        remark("1 and 0 work as decisions, but `True` and `False` say what you mean.")
        return bool(value)
    if value is None:
        raise forgot_to_return(case)
    if callable(value):
        raise Unfit(
            f"{case} returns a function; it should return `True` or `False`.",
            "a strategy in place of its decision",
            "A strategy decides nothing until it is called with a hand and an up card.",
        )
    wrong = f"{case} returns {shown(value)}; it should return `True` (hit) or `False` (stay)."
    if isinstance(value, tuple) and [type(part) for part in value] == [int, int]:
        raise Unfit(
            wrong,
            "a hand in place of a decision",
            "A strategy takes no cards itself. It answers one question, and the engine deals "
            "the card and asks again.",
        )
    raise Unfit(
        wrong,
        "not a decision",
        "The engine puts the result in an `if`, where every word and every number but 0 "
        'counts as true: even "stay" would take a card.',
    )


class _WatchedHand(tuple[int, int]):
    """A hand that notices who looks inside it."""

    def __getitem__(self, index: Any) -> Any:
        _mind_barrier()
        return super().__getitem__(index)

    def __iter__(self) -> Iterator[int]:
        _mind_barrier()
        return super().__iter__()


def _mind_barrier() -> None:
    if author_of(sys._getframe(2)) != "course":
        remark(
            "Yours reaches inside the hand, through the abstraction barrier. Ask `hand_total` and "
            "`hand_up_card`, and it will still work when chapter 4 changes what a hand is."
        )


def watch_barrier(strategy: Callable[[Any, int], object]) -> None:
    """Remark on a strategy that takes a hand apart without the selectors."""
    with suppress(Exception):
        for total in (9, 12, 16, 20):
            strategy(_WatchedHand((5, total)), 7)


def _has_arguments_swapped(strategy: Callable[..., Any]) -> bool:
    try:
        return all(strategy(card, hand) in (True, False) for hand, card in _QUESTIONS[::7])
    except Exception:
        return False


def observe_strategy(answer: Any, made_by: str = "") -> str:
    """Ask about every situation. `made_by` is the call that made it, such as "`stop_at(16)`"."""
    strategy = as_function(answer, "hand", "opponent_up_card", what=made_by or "Yours")
    who = made_by or "yours"
    letters: list[str] = []
    names_cases = is_replay()  # otherwise, naming each case would only take time
    try:
        for hand, opponent_up_card in _QUESTIONS:
            if names_cases:
                trying(_tried(who, SITUATIONS[len(letters)]))
            hits = strategy(hand, opponent_up_card)
            if hits is not True and hits is not False:
                hits = as_decision(hits, f"{str(SITUATIONS[len(letters)]).capitalize()}, {who}")
            letters.append("H" if hits else "S")
    except BaseException as error:
        if names_cases:
            raise
        trying(f"{made_by} {SITUATIONS[len(letters)]}".strip())
        card_as_hand = isinstance(error, TypeError) and "'int' object" in str(error)
        if card_as_hand and _has_arguments_swapped(strategy):
            raise Unfit(
                f"Called with a hand and then a card, {who} raises a TypeError.",
                "arguments swapped",
                "Arguments are matched by position, not by name. The engine passes the hand "
                "first and the opponent's up card second.",
            ) from None
        raise
    if names_cases:
        trying("")
    watch_barrier(strategy)
    return "".join(letters)


def _tried(who: str, situation: Situation) -> str:
    """One name for a question, whether `who` is "`stop_at(16)`" or "your `stop_at(16)`"."""
    call = re.search("`[^`]*`", who)
    made_by = call[0] if call else ""
    return f"{made_by} {situation}, own up card {situation.up_card}".strip()


@cache
def table_of(strategy: Strategy) -> str:
    """A trusted strategy in the observed form."""
    return "".join("H" if hits else "S" for hits in decisions(strategy))


def hits_in(table: str) -> dict[Situation, bool]:
    """An observed table, to look situations up in."""
    return {s: letter == "H" for s, letter in zip(SITUATIONS, table, strict=True)}


def differences(table: str, right: str) -> list[Situation]:
    """Where two observed tables disagree, smallest total first."""
    wrong = (s for s, a, b in zip(SITUATIONS, table, right, strict=True) if a != b)
    return sorted(wrong, key=lambda s: (s.total, s.opponent_up_card, s.up_card))


def compare_tables(table: str, right: str, who: str = "yours") -> Wrong | None:
    """The smallest situation in which an observed table is wrong, and its chart."""
    if table == right:
        return None
    if NOTES[-1].is_trial:
        NOTES[-1].misses = sum(map(ne, table, right))
        return Wrong(who + table)  # nobody reads it
    wrong = differences(table, right)
    first, hits, should = wrong[0], hits_in(table), list(hits_in(right).values())
    yours = list(hits.values())
    own = first.up_card if minds_up_card(yours) or minds_up_card(should) else None
    showing = f" (own up card: {a_card(own)})" if own else ""
    does = "hits; it should stay" if hits[first] else "stays; it should hit"
    return Wrong(
        f"{str(first).capitalize()}{showing}, {who} {does}. "
        f"It is wrong in {len(wrong):,} of the {len(SITUATIONS):,} situations.",
        chart(yours, should, own),
        tried=_tried(who, first),
    )


def judge_strategy(right: Strategy | str) -> Callable[[str], Wrong | None]:
    """A judge that holds an observed table against this strategy, or against its table."""
    if isinstance(right, str) and (len(right) != len(SITUATIONS) or set(right) - {"H", "S"}):
        raise UserError("strategy= takes a function of a hand and the opponent's up card.")

    def judge(table: str) -> Wrong | None:
        should = right if isinstance(right, str) else table_of(right)
        wrong = compare_tables(table, should)
        if wrong and wrong.chart and table == _with_own_up_card(should):
            return replace(
                wrong,
                mistake="own up card for the opponent's",
                advice="Yours follows the rule, but with your own up card. "
                "`hand_up_card(hand)` is yours; the opponent's comes as the second argument.",
            )
        return wrong

    return judge


@cache
def _with_own_up_card(table: str) -> str:
    """What this table would do if it took its own up card for the opponent's."""
    hits = hits_in(table)
    return "".join(
        "H" if hits[Situation(s.up_card, s.total, s.up_card)] else "S" for s in SITUATIONS
    )
