"""Distributions, and the ways to combine them."""

from fractions import Fraction

from twentyone.chapters.ch13_chances.stand_ins import coin  # noqa: F401
from twentyone.chapters.scheme_texts import SINCE
from twentyone.exercises import Exercise, Mistake
from twentyone.scheme_kit import readable  # noqa: F401

_UNEVEN = ">>> uneven = {1: Fraction(1, 2), 2: Fraction(1, 3), 3: Fraction(1, 6)}\n"
_OVERWRITES = (
    "When a second way leads to the same value, yours replaces the first chance with the second. "
    "The two have to be added."
)

UNIFORM_CHANCES = Exercise(
    "uniform_chances",
    asks="Write `uniform_chances(n)`: the numbers from 0 to n - 1, all equally likely.",
    since=SINCE,
    examples=[
        ">>> readable(uniform_chances(2))\n{0: '1/2', 1: '1/2'}",
        ">>> readable(uniform_chances(3))\n{0: '1/3', 1: '1/3', 2: '1/3'}",
        ">>> readable(uniform_chances(1))\n{0: '1'}",
        ">>> sorted(uniform_chances(10)), str(uniform_chances(10)[9])\n"
        "([0, 1, 2, 3, 4, 5, 6, 7, 8, 9], '1/10')",
    ],
    mistakes=[
        Mistake(
            "a float for a chance",
            "`1 / n` is a float, which is rounded. `Fraction(1, n)` is exact.",
            like=lambda n: dict.fromkeys(range(n), 1 / n),
            credit=0.5,
        ),
        Mistake(
            "counts from 1",
            "Scheme's `(random n)` starts at 0, as `range(n)` does. That is why `deal` adds 1.",
            like=lambda n: dict.fromkeys(range(1, n + 1), Fraction(1, n)),
            credit=0.5,
        ),
    ],
    hints=[
        "The keys are the numbers of `range(n)`. Each has the same chance.",
        "Fill in the blanks.\n\ndef uniform_chances(n):\n    result = {}\n"
        "    for value in ___:\n        result[value] = ___\n    return result",
    ],
    right=["def uniform_chances(n): return {k: Fraction(1) / n for k in reversed(range(n))}"],
)

MAP_CHANCES = Exercise(
    "map_chances",
    asks="Write `map_chances(function, chances)`: the distribution of the function's result.",
    points=0,
    since=SINCE,
    examples=[
        ">>> readable(map_chances(lambda n: n + 1, coin()))\n{1: '1/2', 2: '1/2'}",
        _UNEVEN + ">>> readable(map_chances(lambda n: n % 2, uneven))\n{1: '2/3', 0: '1/3'}",
        _UNEVEN + ">>> readable(map_chances(lambda n: 7, uneven))\n{7: '1'}",
    ],
    mistakes=[
        Mistake(
            "does not merge",
            _OVERWRITES,
            like=lambda function, chances: {function(v): c for v, c in chances.items()},
        )
    ],
    hints=[
        "`result.get(outcome, 0)` is the chance that the outcome has so far.",
        "Fill in the blanks.\n\ndef map_chances(function, chances):\n    result = {}\n"
        "    for value, chance in chances.items():\n        outcome = ___\n"
        "        result[outcome] = result.get(outcome, 0) + ___\n    return result",
    ],
)

CHAIN_CHANCES = Exercise(
    "chain_chances",
    asks="Write `chain_chances(chances, next_chances)`: the distribution after both steps.",
    points=3,
    since=SINCE,
    examples=[
        ">>> readable(chain_chances({5: 1}, lambda n: {n + 1: 1}))\n{6: '1'}",
        ">>> readable(chain_chances(coin(), lambda n: {n + 10: 1}))\n{10: '1/2', 11: '1/2'}",
        ">>> readable(chain_chances({5: 1}, lambda n: coin()))\n{0: '1/2', 1: '1/2'}",
        ">>> readable(chain_chances(coin(), lambda n: coin() if n == 0 else {1: 1}))\n"
        "{0: '1/4', 1: '3/4'}",
        _UNEVEN + ">>> readable(chain_chances(uneven, lambda n: {0: Fraction(1, 4), n: "
        "Fraction(3, 4)}))\n{0: '1/4', 1: '3/8', 2: '1/4', 3: '1/8'}",
        ">>> readable(chain_chances(coin(), lambda n: {} if n == 0 else {n: 1}))\n{1: '1/2'}",
        ">>> kept = coin()\n>>> result = chain_chances(coin(), lambda n: kept)\n"
        ">>> readable(result), readable(kept)\n({0: '1/2', 1: '1/2'}, {0: '1/2', 1: '1/2'})",
    ],
    mistakes=[
        Mistake(
            "does not merge",
            _OVERWRITES,
            like=lambda chances, step: {
                outcome: first * second
                for value, first in chances.items()
                for outcome, second in step(value).items()
            },
            credit=0.5,
        ),
        Mistake(
            "adds along a path",
            "The chance that one thing happens and then another is the product of the two chances.",
            when=lambda results: results[0] == {6: "2"},
            example={"chance * further": "chance + further"},
        ),
        Mistake(
            "forgets the first step's chance",
            "The second step happens only as often as the first step leads to it.",
            when=lambda results: results[1] == {10: "1", 11: "1"},
            example={"chance * further": "further"},
        ),
    ],
    hints=[
        "Use a loop inside a loop. The outer one goes over `chances.items()`, and the inner one "
        "goes over the items of the distribution that `next_chances` gives for that value.",
        "Fill in the blanks.\n\ndef chain_chances(chances, next_chances):\n    result = {}\n"
        "    for value, chance in chances.items():\n        for outcome, further in ___.items():\n"
        "            result[outcome] = result.get(outcome, 0) + ___\n    return result",
    ],
    wrong=[{"chance * further": "chance"}, {"get(outcome, 0)": "get(outcome, 0.0)"}],
)

JOINT_CHANCES = Exercise(
    "joint_chances",
    asks="Write `joint_chances(several)`: the distribution of a tuple of independent values.",
    points=2,
    since=SINCE,
    examples=[
        ">>> readable(joint_chances([{5: 1}]))\n{(5,): '1'}",
        ">>> readable(joint_chances([{5: 1}, coin()]))\n{(5, 0): '1/2', (5, 1): '1/2'}",
        ">>> readable(joint_chances([coin(), {'a': Fraction(1, 3), 'b': Fraction(2, 3)}]))\n"
        "{(0, 'a'): '1/6', (0, 'b'): '1/3', (1, 'a'): '1/6', (1, 'b'): '1/3'}",
        ">>> readable(joint_chances([{1: 1}, {(2, 3): 1}, {4: 1}]))\n{(1, (2, 3), 4): '1'}",
        ">>> readable(joint_chances([]))\n{(): '1'}",
        ">>> readable(joint_chances([coin(), {}]))\n{}",
    ],
    mistakes=[
        Mistake(
            "starts with no outcome",
            "`{}` has no outcome at all, so there is nothing to make longer. Start with one "
            "certain outcome, which is the empty tuple.",
            when=lambda results: results == [{}] * 6,
            example={"{(): 1}": "{}"},
        ),
        Mistake(
            "keeps the shorter tuples",
            "Each turn of the outer loop needs a new, empty dictionary for its longer tuples.",
            when=lambda results: () in results[0],
            example={"longer = {}": "longer = dict(result)"},
        ),
    ],
    hints=[
        "Start with `{(): 1}`. For each distribution, build a new dictionary, in which every tuple "
        "so far is made longer by every value.",
        "Fill in the blanks.\n\ndef joint_chances(several):\n    result = {(): 1}\n"
        "    for chances in several:\n        longer = {}\n"
        "        for values, so_far in result.items():\n"
        "            for value, chance in chances.items():\n                longer[___] = ___\n"
        "        result = longer\n    return result",
    ],
    wrong=[{"(*values, value)": "(value, *values)"}, {"so_far * chance": "chance"}],
    right=[{"(*values, value)": "values + (value,)"}],
)

RESCALE_CHANCES = Exercise(
    "rescale_chances",
    asks="Write `rescale_chances(chances)`: the same proportions, but adding up to 1.",
    since=SINCE,
    examples=[
        ">>> readable(rescale_chances({5: Fraction(1, 4)}))\n{5: '1'}",
        ">>> readable(rescale_chances({1: Fraction(1, 2), 2: Fraction(1, 4)}))\n"
        "{1: '2/3', 2: '1/3'}",
        ">>> readable(rescale_chances(coin()))\n{0: '1/2', 1: '1/2'}",
        ">>> readable(rescale_chances({5: 1}))\n{5: '1'}",
        ">>> kept = {5: Fraction(1, 4)}\n>>> result = rescale_chances(kept)\n>>> readable(kept)\n"
        "{5: '1/4'}",
    ],
    mistakes=[
        Mistake(
            "a float for a chance",
            "When both numbers are whole, `/` gives a float. `Fraction(a, b)` is always exact.",
            like=lambda chances: {v: c / sum(chances.values()) for v, c in chances.items()},
            credit=0.75,
        )
    ],
    hints=[
        "Add up `chances.values()` once. Then divide each chance by that total.",
        "Fill in the blanks.\n\ndef rescale_chances(chances):\n    total = ___\n    result = {}\n"
        "    for value, chance in chances.items():\n        result[value] = Fraction(___, ___)\n"
        "    return result",
    ],
    wrong=[{"Fraction(chance, total)": "Fraction(1, len(chances))"}],
)
