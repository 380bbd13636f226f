"""What this chapter's checks share: reading chances, and seeing how they were come by."""

import random
from collections.abc import Callable, Mapping
from functools import cache
from numbers import Real
from typing import Any

from twentyone.chapters.trials import the_call
from twentyone.exercises import Unfit, forgot_to_return, plain, shown
from twentyone.game import Hand, Strategy, make_hand

Distribution = Mapping[int, float]  # from a final total to its chance

CARDS = range(1, 11)
ALL_TEN = "There are ten cards, 1 to 10, and `range` stops just before its second argument."
TIES = "A tie goes to the house: the player needs a total that is strictly higher."
USE_FAST = (
    "Build on `fast_outcomes`, not on `hand_outcomes`, and call it once for each hand. "
    "If you do, see that `fast_outcomes` passes its own check."
)


@cache
def final_chances(strategy: Strategy, up_card: int, start: int, opponent: int) -> Distribution:
    """Where a hand ends. Forwards, a total at a time: not the way that the student is taught."""
    chances = {start: 1.0}
    for total in range(start, 22):
        if total in chances and strategy(make_hand(up_card, total), opponent):
            share = chances.pop(total) / 10
            for card in CARDS:
                chances[total + card] = chances.get(total + card, 0) + share
    return chances


def exact_result(answer: Callable[..., Any], *arguments: object) -> Any:
    """The result of a call that must work its answer out, and not sample it."""
    call = the_call()
    luck = random.getstate()
    result = answer(*arguments)
    if random.getstate() != luck:
        raise Unfit(
            f"{call} deals random cards.",
            "samples in place of computing",
            "`deal` gives one card, by luck. An exact answer goes through all ten cards, "
            "and gives each a tenth of the weight.",
        )
    if result is None:
        raise forgot_to_return(call)
    return result


def as_chance(value: object, call: str) -> float:
    if not isinstance(value, Real) or isinstance(plain(value), str):
        raise Unfit(f"{call} returns {shown(value)}; it should return a number from 0 to 1.")
    return float(value)


def as_distribution(value: object, call: str) -> Distribution:
    if not isinstance(value, Mapping):
        raise Unfit(
            f"{call} returns {shown(value)}; it should return a dictionary from totals to chances, "
            "even when only one total is possible."
        )
    for key in value:
        if not hasattr(key, "__index__"):
            raise Unfit(f"{call} gives a dictionary with the key {shown(key)}, which is no total.")
    return {int(t): as_chance(value[t], f"For the total {t}, {call}") for t in value}


def close(a: float, b: float) -> bool:
    return abs(a - b) < 1e-9


def limited(strategy: Strategy, questions: int, advice: str) -> Strategy:
    """The strategy, until it has been asked too often: slowness is judged by count, not clock."""
    # `odds` cannot see into an iterator, and so does not refuse this as a strategy with state.
    numbers = iter(range(questions))

    def asked(hand: Hand, opponent_up_card: int) -> bool:
        if next(numbers, None) is None:
            case = f"Yours asks one strategy over {questions:,} questions."
            raise Unfit(case, "works the same hand out again", advice)
        return strategy(hand, opponent_up_card)

    return asked
