"""Strategies for domino twenty-one, asked about some hundreds of hands of two to five tiles."""

from collections.abc import Callable
from functools import cache
from itertools import combinations
from random import Random
from typing import Any, NamedTuple

from twentyone.cards import best_of, possible_totals
from twentyone.exercises import Exercise, Mistake, Wrong, as_decision, as_function, made_by, trying

_LIMITS = (14, 9, 19)


class _TileCase(NamedTuple):
    hand: Any
    lowest: int
    words: str


TileRule = Callable[[int, int], bool]  # (best total, lowest total) -> hit?


@cache
def _cases() -> tuple[_TileCase, ...]:
    from twentyone.variants import Hand, domino

    rng = Random(21)
    longer = [rng.sample(domino.TILES, size) for size in (3, 4, 5) for _ in range(200)]
    cases = []
    for tiles in [*combinations(domino.TILES, 2), *longer]:
        choices = [domino.values(tile) for tile in tiles]
        total, lowest = best_of(choices), possible_totals(choices)[0]
        if total <= 21:
            words = f"holding {', '.join(map(str, tiles))} (best total {total}, lowest {lowest})"
            cases.append(_TileCase(Hand(best_of(choices[:1]), total, tuple(tiles)), lowest, words))
    return tuple(cases)


def _observe(strategy: Any, who: str) -> str:
    letters = []
    for case in _cases():
        trying(call := f"{case.words}, {who}")
        hits = as_decision(strategy(case.hand, 0), call.capitalize())
        letters.append("H" if hits else "S")
    return "".join(letters)


def _letters(rule: TileRule) -> str:
    return "".join("H" if rule(case.hand.total, case.lowest) else "S" for case in _cases())


def _compare(seen: str, rule: TileRule, who: str) -> Wrong | None:
    for case, got, right in zip(_cases(), seen, _letters(rule), strict=True):
        if got != right:
            does = "hits; it should stay" if got == "H" else "stays; it should hit"
            return Wrong(f"{case.words.capitalize()}, {who} {does}.", tried=f"{case.words}, {who}")
    return None


def _lowest_below(n: int) -> TileRule:
    return lambda total, lowest: lowest < n


def _observe_soft_below(answer: Any) -> dict[str, str]:
    made = {f"`soft_below({n})`": made_by(answer, "soft_below", {"n": n}) for n in _LIMITS}
    return {call: _observe(strategy, f"your {call}") for call, strategy in made.items()}


def _judge_soft_below(seen: dict[str, str]) -> Wrong | None:
    calls = {f"`soft_below({n})`": _lowest_below(n) for n in _LIMITS}
    return next(filter(None, (_compare(seen[c], r, f"your {c}") for c, r in calls.items())), None)


def _playing(rule: TileRule) -> Callable[[Any, int], bool]:
    """The strategy that follows this rule."""
    return lambda hand, up_card: rule(hand.total, _lowest_totals()[hand.cards])


@cache
def _lowest_totals() -> dict[object, int]:
    return {case.hand.cards: case.lowest for case in _cases()}


_BOUNDARY = 'Only a boundary is wrong. "Below 14" leaves out 14.'

SOFT_BELOW = Exercise(
    "soft_below",
    asks="Write `soft_below(n)`, which returns a domino strategy that hits while the hand's "
    "lowest possible total is below `n`.",
    observe=_observe_soft_below,
    judge=_judge_soft_below,
    mistakes=[
        Mistake(
            "the best total for the lowest",
            "That is `stop_at`. `hand_total` gives the best total; the lowest has to be worked "
            "out from the tiles in `hand.cards`.",
            like=lambda n: _playing(lambda total, lowest: total < n),
        ),
        Mistake("off by one", _BOUNDARY, like=lambda n: _playing(_lowest_below(n + 1)), credit=0.5),
        Mistake(
            "tiles in place of their values",
            "A tile is a pair of pips, and only looks like a list of choices. "
            "Turn each tile into its values first.",
            like=lambda n: lambda hand, up_card: sum(map(min, hand.cards)) < n,
        ),
    ],
    wrong=[{"< n": "< 14"}],
    hints=[
        "It has the shape of `stop_at`. Only the number that is compared with `n` differs.",
        "Tiles give values, values give totals, and `min` gives the lowest. "
        "You have written the first two steps.",
        "Fill in the blanks.\n\ndef soft_below(n):\n    def strategy(hand, opponent_up_card):\n"
        "        choices = [___ for tile in hand.cards]\n        return ___ < n\n\n    return ___",
    ],
)


def _collects(best_limit: int, lowest_limit: int) -> TileRule:
    return lambda total, lowest: total < best_limit or lowest < lowest_limit


COLLECTOR = Exercise(
    "collector",
    asks="Make `collector`, a domino strategy that hits when its best total is below 18, and "
    "also when its lowest total is below 14.",
    observe=lambda answer: _observe(as_function(answer, "hand", "opponent_up_card"), "yours"),
    judge=lambda table: _compare(table, _collects(18, 14), "yours"),
    mistakes=[
        Mistake(
            "both for either",
            "Yours hits only when it has both reasons. One is enough.",
            like=_playing(lambda total, lowest: total < 18 and lowest < 14),
        ),
        *(
            Mistake("off by one", _BOUNDARY, like=_playing(_collects(*limits)), credit=0.5)
            for limits in [(19, 14), (18, 15), (19, 15), (17, 14), (18, 13), (17, 13)]
        ),
    ],
    wrong=[("Holding 0-0, 2-2 (best total 18", "collector = stop_at(18) or soft_below(14)")],
    right=["collector = either(soft_below(14), stop_at(18))"],
    hints=[
        "Each of the two reasons is a strategy that you can already make.",
        "Fill in the blanks.\n\ncollector = ___(stop_at(___), ___)",
    ],
)
