"""Answers that give a collection of numbers, which may be of any type and in any order."""

from collections.abc import Callable, Iterable
from numbers import Real
from typing import Any

from twentyone.chapters.trials import Trial, the_call
from twentyone.exercises import Unfit, shown


def sorted_numbers(answer: Any) -> Callable[[Any], Any]:
    """The answer, but giving a sorted list without repeats."""

    def call(argument: Any) -> Any:
        if (result := answer(argument)) is None:
            return None
        if not isinstance(result, Iterable) or isinstance(result, str):
            raise Unfit(
                f"{the_call()} gives {shown(result)}; it should give a collection of numbers, even "
                "of one. (`(5)` is the number 5, and `(5,)` is a tuple.)"
            )
        items = list(result)
        if not all(isinstance(item, Real) for item in items):
            raise Unfit(f"{the_call()} gives {shown(items)}; each item should be a number.")
        return sorted(set(items))

    return call


def giving(code: str, numbers: Iterable[int]) -> Trial:
    return Trial(code, sorted(numbers), story="(Any collection will do, in any order.)")
