"""A student's own test, scored by the faulty versions of `both` that it catches."""

from collections.abc import Callable
from typing import Any

from twentyone import strategies
from twentyone.exercises import Exercise, Unfit, Wrong, as_function, shown, trying
from twentyone.game import Strategy, hand_total, hand_up_card

Both = Callable[[Strategy, Strategy], Strategy]


def _faulty(rule: Callable[[Strategy, Strategy, Any, int], object]) -> Both:
    return lambda a, b: lambda hand, up: bool(rule(a, b, hand, up))


def _remembers(a: Strategy, b: Strategy) -> Strategy:
    first: list[bool] = []

    def strategy(hand: Any, up: int) -> bool:
        if not first:
            first.append(a(hand, up) and b(hand, up))
        return first[0]

    return strategy


_FAULTY: dict[str, Both] = {
    "always stays": _faulty(lambda a, b, h, up: False),
    "hits when only one of the two would": _faulty(lambda a, b, h, up: a(h, up) or b(h, up)),
    "listens only to `a`": _faulty(lambda a, b, h, up: a(h, up)),
    "listens only to `b`": _faulty(lambda a, b, h, up: b(h, up)),
    "hits when both would stay": _faulty(lambda a, b, h, up: a(h, up) == b(h, up)),
    "repeats its first decision for ever": _remembers,
    "shows `b` the wrong up card": _faulty(lambda a, b, h, up: a(h, up) and b(h, hand_up_card(h))),
    "never hits on 21": _faulty(lambda a, b, h, up: hand_total(h) < 21 and a(h, up) and b(h, up)),
}
_RIGHT = (strategies.both, _faulty(lambda a, b, h, up: all([a(h, up), b(h, up)])))


def _observe_test(answer: Any) -> dict[str, list[bool]]:
    test = as_function(answer, "candidate")

    def approves(candidate: Both, which: str = "is right") -> bool:
        trying(f"a `both` that {which}")
        try:
            result = test(candidate)
        except AssertionError:
            return False
        if result not in (True, False, None):
            raise Unfit(f"Yours returns {shown(result)}; it should return `True` or `False`.")
        return result is None or bool(result)  # a test made of asserts returns nothing

    return {
        "right": [approves(candidate) for candidate in _RIGHT],
        "faulty": [approves(candidate, fault) for fault, candidate in _FAULTY.items()],
    }


def _judge_test(seen: dict[str, list[bool]]) -> Wrong | None:
    if seen["right"] != [True] * len(_RIGHT):
        return Wrong(
            "Your test rejects a `both` that is right.",
            mistake="rejects a right answer",
            advice="Try `both_works(both)`, which should give `True`. Remember that "
            "`candidate(a, b)` is a strategy, which decides nothing until it is called with a hand "
            "and an up card, and that a right one may ask `b` even when `a` stays.",
        )
    missed = [fault for fault, passed in zip(_FAULTY, seen["faulty"], strict=True) if passed]
    if not missed:
        return None
    caught = len(_FAULTY) - len(missed)
    if not caught:
        advice = (
            "Build strategies with `candidate`, not with your own `both`, and return `False` "
            "when one decides wrongly."
        )
    elif _FAULTY[missed[0]] is _remembers:
        advice = (
            "That fault shows only when the same combined strategy is asked more than once. Call "
            "`candidate` once, keep what it returns, and ask that about several situations: some "
            "where it should hit, and some where it should stay. For that, it must be built from "
            "a strategy that looks at the hand, such as `stop_at(17)`."
        )
    else:
        advice = "Which strategies, in which situation, would make that one decide wrongly?"
    return Wrong(
        f"Your test catches {caught} of {len(_FAULTY)} faulty versions of `both`. "
        f"It approves a `both` that {missed[0]}.",
        mistake="too few cases" if caught else "approves everything",
        advice=advice,
        credit=caught / len(_FAULTY),
    )


BOTH_WORKS = Exercise(
    "both_works",
    asks="Write `both_works(candidate)`: `True` if the candidate behaves as `both` should, "
    "and `False` if not.",
    points=2,
    observe=_observe_test,
    judge=_judge_test,
    hints=[
        "Choose strategies whose answers you know, combine them with `candidate`, and see "
        "whether the result says what it should. Two strategies can answer in four ways.",
        "Some faults hide in a few situations, or show only with strategies that look at the up "
        "card. Loops are cheap: try every total and every up card.",
        "Fill in the blanks.\n\ndef both_works(candidate):\n    for a in ___:\n"
        "        for b in ___:\n            combined = ___\n"
        "            for hand, up_card in ___:\n                if ___ != ___:\n"
        "                    return False\n    return True",
    ],
    wrong=[
        ("approves everything", "def both_works(candidate): return True"),
        ("rejects a right answer", "def both_works(candidate): return False"),
        ("decides nothing until", "def both_works(c): return c(louis, louis) == False"),
        ("catches 7 of 8", {"(never, never), ": ""}),
        ("asked more than once", {"combined(hand": "candidate(a, b)(hand"}),
    ],
    right=[{"return False": "assert False", "    return True": ""}],
)
