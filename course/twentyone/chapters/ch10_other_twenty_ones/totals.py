"""The totals of cards that count in several ways, and the best of them."""

from collections.abc import Callable
from itertools import product
from numbers import Real
from typing import Any

from twentyone import cards
from twentyone.chapters.ch10_other_twenty_ones.numbers import giving, sorted_numbers
from twentyone.chapters.trials import Trial, Trials
from twentyone.exercises import Exercise, Mistake

_ACE, _CHANTAL = (1, 11), (1, 7, 10, 11)
_HANDS: tuple[list[tuple[int, ...]], ...] = (
    [(5,)],
    [_ACE],
    [(5,), (8,)],
    [_ACE, (8,)],
    [_ACE, (10,)],
    [_ACE, _ACE],
    [(10,), (10,), (5,)],
    [_ACE, (8,), (5,)],
    [_ACE, _ACE, (10,)],
    [_CHANTAL, (10,), (4,)],
    [(4, 8), (4, 11), (6,)],
    [(3, 10), (4, 8), (2, 9)],
    [(0, 7, 14), (0, 7, 14), (6,)],
    [(6, 13), (4, 8), (1, 2), (6,)],
    [(11, 1), (10,), (10,)],
    [_ACE, (10,), (10,), (5,)],
    [],
)


def _sums(choices: Any, most: int = 99) -> set[int]:
    return {sum(picks) for picks in product(*choices) if sum(picks) <= most}


_EMPTY = "Only the hand with no cards is wrong. It has exactly one total, 0."
_MORE = "A card may have more than two values. Loop over all that it has."

POSSIBLE_TOTALS = Exercise(
    "possible_totals",
    asks="Write `possible_totals(choices)`: every total that comes of taking one value from "
    "each card.",
    points=2,
    library=[cards.possible_totals],
    examples=Trials(
        [giving(f"possible_totals({hand})", _sums(hand)) for hand in _HANDS], wrap=sorted_numbers
    ),
    mistakes=[
        Mistake(
            "the empty hand", _EMPTY, like=lambda hand: _sums(hand) if hand else [], credit=0.75
        ),
        Mistake(
            "leaves out the busts",
            "Give every total, those over 21 too. Choosing among them is the next function's job.",
            like=lambda hand: _sums(hand, 21),
            credit=0.5,
        ),
        Mistake(
            "all low or all high",
            "Each card chooses for itself: one may count low while another counts high.",
            like=lambda hand: {sum(map(min, hand)), sum(map(max, hand))},
        ),
        Mistake("only two values", _MORE, like=lambda hand: _sums(v[:2] for v in hand), credit=0.5),
        Mistake(
            "only two values", _MORE, like=lambda h: _sums((v[0], v[-1]) for v in h), credit=0.5
        ),
    ],
    wrong=[{"{0}": "set()"}, ("a collection", {"return totals": "return max(totals)"})],
    right=[{"return totals": "return iter([*totals, *totals])"}],
    hints=[
        "Suppose you knew all the totals of the hand without its last card. "
        "How would you get those of the whole hand?",
        "Start from the totals of no cards. For each card, make new totals: each old total plus "
        "each of the card's values. A set drops the repeats.",
        "Fill in the blanks.\n\ndef possible_totals(choices):\n    totals = {___}\n"
        "    for values in choices:\n        totals = {___ for total in ___ for value in ___}\n"
        "    return totals",
    ],
)


def _best(hand: list[tuple[int, ...]]) -> Trial:
    if safe := _sums(hand, 21):
        return Trial(f"best_of({hand})", max(safe))
    return Trial(f"best_of({hand})", min(_sums(hand)), story="Any other total over 21 will do too.")


def _any_bust(best_of: Any) -> Callable[[Any], Any]:
    """For a bust hand, any total over 21 counts as the lowest."""

    def call(hand: Any) -> Any:
        lowest, total = min(_sums(hand)), best_of(hand)
        return lowest if lowest > 21 and isinstance(total, Real) and float(total) > 21 else total

    return call


_ALL_BUST = (
    "When every total is over 21, none is left to choose from. "
    "The hand is bust, and the result must say so by being over 21 too."
)

BEST_OF = Exercise(
    "best_of",
    asks="Write `best_of(choices)`: the highest possible total that is not over 21, or else "
    "a bust one.",
    library=[cards.best_of, cards.best_total],
    examples=Trials([_best(hand) for hand in _HANDS], wrap=_any_bust),
    mistakes=[
        Mistake(
            "no answer for a bust",
            _ALL_BUST,
            like=lambda hand: max(_sums(hand, 21), default=0),
            credit=0.5,
        ),
        Mistake(
            "21 counted as a bust",
            "Only the boundary is wrong: 21 itself is the best total there is.",
            like=lambda hand: max(_sums(hand, 20), default=min(_sums(hand))),
            credit=0.5,
        ),
        Mistake(
            "the nearest to 21",
            "A total just over 21 is near, but bust. Any total that is not bust is better.",
            like=lambda hand: min(sorted(_sums(hand)), key=lambda total: abs(21 - total)),
        ),
    ],
    wrong=[("(10,), (10,), (5,)", {", default=min(totals)": ", "})],
    right=[{"min(totals)": "22"}],
    hints=[
        "`possible_totals` has done the hard part. This function only chooses.",
        "Keep the totals that are not over 21. There are two cases: some are left, or none is.",
        "Fill in the blanks.\n\ndef best_of(choices):\n    totals = ___\n"
        "    safe = [total for total in totals if ___]\n    return ___ if safe else ___",
    ],
)
