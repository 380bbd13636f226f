"""A house for each student, which deals from a crooked shoe."""

from collections.abc import Callable, Sequence
from functools import cache

from twentyone.checking.personal.variants import Dice, Personal, Variant
from twentyone.exercises import Exercise, Mistake

_TOTALS = range(23, 7, -1)  # no lower, so that an answer need not remember its results to be quick


def _bust_chance(counts: Sequence[int], stop: int, limit: int = 21) -> Callable[[int], float]:
    @cache
    def chance(total: int) -> float:
        if total >= stop:
            return 1.0 if total > limit else 0.0
        return sum(n * chance(total + card) for card, n in enumerate(counts, 1)) / sum(counts)

    return chance


def _draw(dice: Dice) -> Variant:
    stop = dice.pick(range(15, 19))
    counts = dice.several([*range(1, 10), *range(1, 10)], 10)
    right = list(map(_bust_chance(counts, stop), _TOTALS))
    exercise = Exercise(
        "crooked_bust_chance",
        asks="Write `crooked_bust_chance(total)`: the chance that your house ends bust from there.",
        points=2,
        cases=list(zip(_TOTALS, right, strict=True)),
        mistakes=[
            Mistake(
                "a fair shoe",
                "Yours takes every card to be equally likely. Weigh each by its share of the shoe.",
                like=_bust_chance([1] * 10, stop),
            ),
            Mistake(
                "off by one",
                f"The house hits below {stop}, and so it stays on {stop} itself.",
                like=_bust_chance(counts, stop + 1),
                credit=0.5,
            ),
            Mistake(
                "21 as a bust",
                "A hand is bust only when it is over 21.",
                like=_bust_chance(counts, stop, limit=20),
                credit=0.5,
            ),
        ],
        hints=[
            "It has the shape of `busts_in_the_end`: two base cases, and a sum over the next card.",
            "A card's chance is its count, divided by the number of cards in the shoe.\n\n"
            "def crooked_bust_chance(total):\n    counts = {1: ___, 2: ___, ___}\n"
            "    if ___:\n        return 1\n    if ___:\n        return 0\n"
            "    return sum(___ * crooked_bust_chance(___) for card in counts)",
        ],
    )
    statement = (
        f"| Card | {' | '.join(map(str, range(1, 11)))} |\n{'|---' * 11}|\n"
        f"| How many in the shoe | {' | '.join(map(str, counts))} |\n\n"
        f"**Exercise.** This house hits while its total is below {stop}. Each card goes back into "
        "the shoe, so the chances never change. Write `crooked_bust_chance(total)`: the exact "
        "chance, from 0 to 1, that the house ends bust when it holds this total now. The total "
        "may be over 21 already."
    )
    solution = (
        "def crooked_bust_chance(total):\n"
        '    """The chance that this house ends bust, from this total."""\n'
        f"    # BEGIN SOLUTION\n    counts = {dict(enumerate(counts, 1))}\n"
        f"    if total > 21:\n        return 1\n    if total >= {stop}:\n        return 0\n"
        "    busts = sum(counts[card] * crooked_bust_chance(total + card) for card in counts)\n"
        "    return busts / sum(counts.values())\n    # END SOLUTION"
    )
    return Variant(exercise, statement, solution, right)


PERSONAL = Personal(
    "crooked_bust_chance",
    _draw,
    "## A crooked house\n\nAll of this chapter took the ten cards to be equally likely. Ben has "
    "counted the shoe of the house across the street, and there they are not.",
)
