"""Doing something again and again."""

from collections.abc import Callable
from functools import reduce
from typing import Any

from twentyone.chapters.trials import Trial, Trials
from twentyone.exercises import Exercise, Mistake, made_by

_DOUBLE, _TIMES = "lambda x: 2 * x", (1, 2, 3, 0, 8)


def _applying(times: Callable[[int], int]) -> Callable[..., Any]:
    return lambda f, n: lambda x: reduce(lambda y, _: f(y), range(times(n)), x)


_COUNT = "Count the calls of `f` when `n` is 1."


REPEATED = Exercise(
    "repeated",
    asks="Write `repeated(f, n)`, which returns a function that applies `f` to its argument `n` "
    "times over.",
    examples=Trials(
        [
            Trial(f"repeated({_DOUBLE}, 1)(1)", 2),
            *(Trial(f"g = repeated({_DOUBLE}, {n}); g(1), g(1)", (2**n, 2**n)) for n in _TIMES),
            Trial(f"g = repeated({_DOUBLE}, 2); h = repeated(abs, 3); g(1)", 4),
        ],
        first=lambda answer: made_by(answer, "repeated", {"f": lambda x: 2 * x, "n": 1}, ["x"]),
    ),
    mistakes=[
        Mistake(
            "uses up its count",
            "The first call counts `n` down, and the second finds nothing left. "
            "Each call needs a count of its own.",
            when=lambda results: results[1:-1] == [[2**n, 1] for n in _TIMES],
            credit=0.5,
            example={"for _ in range(n):": "nonlocal n\n        while (n := n - 1) >= 0:"},
        ),
        Mistake(
            "assigns to the outer function's variable",
            "Assigning to `n` in the inner function makes a second `n` there, which has no value "
            "yet. Leave `n` as it is, and count in a variable of the inner function's own.",
            error="^UnboundLocalError.*'n'",
            example={"for _ in range(n):": "while n:\n            n -= 1"},
        ),
        Mistake(
            "multiplies by n",
            "Yours calls `f` once and multiplies the result. `f` must be called `n` times, each "
            "time on the result of the call before.",
            like=lambda f, n: lambda x: n * f(x),
        ),
        Mistake(
            "only one call counts",
            "Whether `n` is 1, 2 or 3, yours gives `f(x)`. Each call of `f` must be handed the "
            "result of the call before.",
            when=lambda results: results[1:4] == [[2, 2]] * 3,
            example={"x = f(x)": "y = f(x)", "return x": "return y"},
        ),
        Mistake("off by one", _COUNT, like=_applying(lambda n: n - 1), credit=0.5),
        Mistake("off by one", _COUNT, like=_applying(lambda n: n + 1), credit=0.5),
        Mistake(
            "no times at all",
            "Doing something 0 times leaves the argument as it is.",
            like=_applying(lambda n: max(n, 1)),
            credit=0.75,
        ),
    ],
    hints=[
        "Like `stop_at`, it defines an inner function and returns it. The inner one takes `x`.",
        "The inner function replaces `x` by `f(x)`, `n` times, and returns what it ends with.",
        "Fill in the blanks.\n\ndef repeated(f, n):\n    def again(x):\n"
        "        for _ in range(___):\n            x = ___\n        return ___\n\n    return ___",
    ],
    wrong=[{"x = f(x)": "f(x)"}, {"return again": "return f"}, {"return again": "return again(x)"}],
    right=["def repeated(f, n): return lambda x: repeated(f, n - 1)(f(x)) if n else x"],
)
