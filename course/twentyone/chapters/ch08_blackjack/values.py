"""Standing and hitting, by expected value."""

from collections import Counter
from collections.abc import Callable, Mapping
from functools import cache, partial
from typing import Any

from twentyone.chapters.ch08_blackjack.dealer import (
    ACES_AS_1,
    BUST,
    CHANCES,
    EVEN_CHANCES,
    TENS_TOO_RARE,
    Cards,
    points,
)
from twentyone.chapters.trials import Trial, Trials
from twentyone.exercises import Exercise, Mistake

DealerOutcomes = Mapping[int, float]

_MIXED = {17: 0.125, 19: 0.25, 21: 0.125, 22: 0.5}
_STANDS: list[tuple[int, DealerOutcomes, float]] = [
    (20, {19: 1}, 1),
    (18, {19: 1}, -1),
    (19, {19: 1}, 0),
    (12, {22: 1}, 1),
    (16, {20: 0.75, 22: 0.25}, -0.5),
    (19, _MIXED, 0.5),
    (21, _MIXED, 0.875),
    (17, _MIXED, 0.125),
    (20, _MIXED, 0.75),
    (23, {19: 1}, -1),
    (22, {22: 1}, -1),
    (25, _MIXED, -1),
]


def _standing(
    mine: int, outcomes: DealerOutcomes, tie: int = 0, bust: int = 1, limit: int = 21
) -> float:
    """Each further argument makes one mistake."""
    gains = {end: 1 if mine > end else -1 for end in outcomes} | {mine: tie, BUST: bust}
    return -1 if mine > limit else sum(chance * gains[end] for end, chance in outcomes.items())


def _stands(name: str, says: str, **how: Any) -> Mistake:
    return Mistake(name, says, like=partial(_standing, **how), credit=0.5)


_PUSH = "A tie is a push: nothing is won or lost."

# Outcomes are handed over as Counters. Every up card can lead to all six, so an answer may rightly
# look up `outcomes[BUST]`, which these short examples would otherwise lack.
STAND_VALUE = Exercise(
    "stand_value",
    asks="Write `stand_value(my_total, outcomes)`: the average gain from standing on this total, "
    "for a stake of 1.",
    cases=[((mine, Counter(outcomes)), value) for mine, outcomes, value in _STANDS],
    mistakes=[
        _stands("a tie loses", _PUSH, tie=-1),
        _stands("a tie wins", _PUSH, tie=1),
        _stands(
            "the dealer's bust wins", "`BUST` is more than your total, and yet you win.", bust=-1
        ),
        _stands("a bust can still win", "A bust has lost before the dealer plays.", limit=99),
    ],
    wrong=[{"wins - losses": "wins"}, ("a bust can still win", {"my_total > 21": "False"})],
    right=[{"wins - losses": "0 * outcomes[BUST] + wins - losses"}],
    hints=[
        "Against one final total of the dealer's you gain 1, 0 or -1. Work that out first.",
        "The value is the sum, over the outcomes, of chance times gain. Your own bust comes "
        "before all else, and the dealer's before comparing totals.",
        "Fill in the blanks.\n\ndef stand_value(my_total, outcomes):\n    if ___:\n"
        "        return -1\n    wins = sum(p for end, p in outcomes.items() if ___ or ___)\n"
        "    losses = sum(p for end, p in outcomes.items() if ___ < end < ___)\n    return ___",
    ],
)

_SOMETIMES = {17: 0.25, 20: 0.5, BUST: 0.25}
_HITS: list[tuple[Cards, DealerOutcomes, float]] = [
    ((10, 10), {19: 1}, -11 / 13),
    ((10, 10), {BUST: 1}, -11 / 13),
    ((10, 6), {BUST: 1}, -3 / 13),
    ((10, 6), {19: 1}, -0.5539371870732818),
    ((10, 2), _SOMETIMES, -0.3514932950526942),
    ((6, 5), _SOMETIMES, 0.15993029763556008),
    ((1, 9), {19: 1}, 0.1076677618471108),
    ((10, 9), {21: 1}, -155 / 169),
]


def _hitting(
    cards: Cards,
    outcomes: DealerOutcomes,
    *,
    chances: DealerOutcomes = CHANCES,
    choose: Callable[[float, float], float] = max,
    total: Callable[[Cards], int] = points,
) -> float:
    """Right as it stands; each keyword makes one mistake."""

    @cache
    def hit(cards: Cards) -> float:
        return sum(p * after(tuple(sorted((*cards, card)))) for card, p in chances.items())

    def after(cards: Cards) -> float:
        stand = _standing(total(cards), outcomes)
        return stand if total(cards) >= 21 else choose(stand, hit(cards))

    return hit(cards)


HIT_VALUE = Exercise(
    "hit_value",
    asks="Write `hit_value(cards, outcomes)`: the average gain from taking a card and then "
    "playing as well as possible.",
    points=2,
    library=["twentyone.blackjack.exact.analysis:action_values"],
    examples=Trials(
        [Trial(f"hit_value({cards}, Counter({ends}))", value) for cards, ends, value in _HITS]
    ),
    mistakes=[
        Mistake(
            "stands after one card",
            "After the card you choose again, and take the better of standing and hitting.",
            like=partial(_hitting, choose=lambda stand, hit: stand),
            credit=0.5,
        ),
        Mistake(
            "tens as rare as any card",
            TENS_TOO_RARE,
            like=partial(_hitting, chances=EVEN_CHANCES),
            credit=0.5,
        ),
        Mistake("aces always count 1", ACES_AS_1, like=partial(_hitting, total=sum), credit=0.5),
        Mistake(
            "a dictionary given to a cache",
            "`@cache` cannot remember a dictionary. Do without it, or put it on an inner function "
            "that takes only the cards.",
            error="unhashable type: '(dict|Counter)'",
        ),
        Mistake(
            "the best move, not the hit",
            "This function says what a hit is worth, even where that is a bad idea.",
            like=lambda cards, ends: max(_standing(points(cards), ends), _hitting(cards, ends)),
            credit=0.5,
        ),
    ],
    wrong=[("given to a cache", {"def hit_value": "@cache\ndef hit_value"}), {">= 21": ">= 20"}],
    right=[{">= 21": "> 21"}],
    hints=[
        "Each card leads to a longer hand. What is that hand worth to someone who plays it well?",
        "At 21 or over it is worth its `stand_value`. Below that, the larger of its `stand_value` "
        "and its `hit_value`. Average this over the cards, by their chances.",
        "Fill in the blanks.\n\ndef hit_value(cards, outcomes):\n    def best_value(cards):\n"
        "        stand = ___\n        return stand if ___ else max(___, ___)\n\n"
        "    return sum(chance * ___ for card, chance in CHANCES.items())",
    ],
)
