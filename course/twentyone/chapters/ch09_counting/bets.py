"""Betting by the count: a ramp, and insurance."""

from collections.abc import Callable, Mapping
from typing import Any

from twentyone.chapters.trials import Trial, Trials
from twentyone.exercises import Exercise, Mistake, made_by

Steps = Mapping[float, float]
_RAMPS: tuple[Steps, ...] = (
    {2: 4},
    {2: 4, 4: 8},
    {4: 8, 1: 2, 3: 5},
    {-1: 3, 2.5: 6, 5: 2},
    {0: 2, 3: 4},
    {-99: 0, 2: 8},
    {},
)
_COUNTS = (0, 3, 5, 2, 4, 1.9, 3.6, 2.5, 1, -1, -0.5, -1.5, -8, 40)


def _ramp_by(choose: Callable[[Steps, list[float]], float], reach: float = 0) -> Any:
    """A `bet_ramp` that chooses in its own way among the steps that the count has reached."""

    def bet(steps: Steps, count: float) -> float:
        reached = [start for start in steps if count >= start + reach]
        return choose(steps, reached) if reached else 1

    return lambda steps: lambda count: bet(steps, count)


def _highest(steps: Steps, reached: list[float]) -> float:
    return steps[max(reached)]


_ORDER = "Of all the steps that the count has reached, the highest decides, in whatever order."

BET_RAMP = Exercise(
    "bet_ramp",
    asks="Write `bet_ramp(steps)`, which returns a function from the count to the bet: that of "
    "the highest step reached, or else 1.",
    points=2,
    library=["twentyone.blackjack.counting:bet_ramp"],
    examples=Trials(
        lambda: [
            *(
                Trial(f"bet_ramp({steps})({count})", _ramp_by(_highest)(steps)(count))
                for steps in _RAMPS
                for count in _COUNTS
            ),
            Trial("a = bet_ramp({2: 4}); b = bet_ramp({1: 8}); a(3), a(0), b(3)", (4, 1, 8)),
        ],
        first=lambda answer: made_by(answer, "bet_ramp", {"steps": {2: 4}}, ["count"]),
    ),
    mistakes=[
        Mistake(
            "off by one",
            "A count that is exactly on a step has reached it.",
            like=_ramp_by(_highest, reach=1e-9),
            credit=0.5,
        ),
        Mistake("first step reached", _ORDER, like=_ramp_by(lambda s, r: s[r[0]]), credit=0.25),
        Mistake("lowest step reached", _ORDER, like=_ramp_by(lambda s, r: s[min(r)]), credit=0.25),
        Mistake("trusts the order", _ORDER, like=_ramp_by(lambda s, r: s[r[-1]]), credit=0.75),
        Mistake(
            "only exact counts",
            "A true count is seldom exactly on a step. A step holds from its count upwards.",
            like=lambda steps: lambda count: steps.get(count, 1),
        ),
        *(
            Mistake(
                "largest bet for highest step",
                "Yours takes the largest bet that is reached. A ramp may also step down.",
                like=_ramp_by(largest),
                credit=0.75,
            )
            for largest in (
                lambda s, r: max(s[c] for c in r),
                lambda s, r: max(1, *(s[c] for c in r)),
            )
        ),
        Mistake(
            "0 taken for nothing",
            "Python counts 0 as false, but a bet of 0 is a bet: it sits the round out.",
            like=_ramp_by(lambda steps, reached: _highest(steps, reached) or 1),
            credit=0.75,
        ),
    ],
    wrong=[{"else 1": "else 0"}],
    right=[{"max(reached)": "sorted(reached)[-1]"}],
    hints=[
        "Like `stop_at`, it makes a function. The inner one takes the count and remembers `steps`.",
        "Collect the steps that the count has reached. If there are any, which one decides?",
        "Fill in the blanks.\n\ndef bet_ramp(steps):\n    def bet(count):\n"
        "        reached = [start for start in steps if ___]\n"
        "        return ___ if reached else ___\n\n    return ___",
    ],
)

SHOULD_INSURE = Exercise(
    "should_insure",
    asks="Write `should_insure(tens, others)`: with these cards unseen, does insurance gain on "
    "average?",
    cases=[
        ((16, 33), False),
        ((16, 8), True),
        ((16, 20), True),
        ((16, 31), True),
        ((16, 32), False),
        ((96, 191), True),
        ((96, 193), False),
        ((0, 5), False),
        ((3, 0), True),
    ],
    mistakes=[
        Mistake(
            "forgets the 2:1",
            "Yours asks if a ten is likelier than not. But a ten wins two units, and another card "
            "loses only one.",
            like=lambda tens, others: tens > others,
        ),
        Mistake(
            "a third of the others",
            "The tens must be over a third of *all* the unseen cards, the tens among them.",
            like=lambda tens, others: 3 * tens > others,
        ),
        Mistake(
            "insures at break-even",
            "With exactly a third tens the bet gains nothing.",
            like=lambda tens, others: 2 * tens >= others,
            credit=0.75,
        ),
        Mistake(
            "a rounded third",
            "0.33 is not quite a third. Compare whole numbers, and nothing is rounded.",
            like=lambda tens, others: tens / (tens + others) > 0.33,
            credit=0.75,
        ),
    ],
    wrong=[{"2 * tens > others": "others / tens < 2"}],
    right=[{"2 * tens > others": "tens / (tens + others) > 1 / 3"}],
    hints=[
        "Imagine making the bet once against each unseen card. What do you win, and what lose?",
        "Each ten wins 2, and each other card loses 1.",
        "Fill in the blanks.\n\ndef should_insure(tens, others):\n    return ___ * ___ > ___",
    ],
)
