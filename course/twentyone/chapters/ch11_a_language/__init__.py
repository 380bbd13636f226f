"""Chapter 11: strategies as data, and the evaluator that gives them their meaning."""

from twentyone import language
from twentyone.chapters.ch11_a_language import steps
from twentyone.chapters.ch11_a_language.evaluator import (
    EVALUATE,
    EVALUATE_AND,
    EVALUATE_IF,
    EVALUATE_LAMBDA,
    EVALUATE_MAJORITY,
)
from twentyone.chapters.ch11_a_language.napkins import LOUIS_NAPKIN, SHORT_NAPKIN, SIMPLIFY
from twentyone.exercises import Prediction

TITLE = "A language"
EXERCISES = (
    steps.TIMID_NAPKIN,
    LOUIS_NAPKIN,
    steps.VALUE_OF_WORD,
    steps.VALUE_OF_FLAT_CALL,
    steps.RESULTS_OF_CALLS,
    steps.VALUE_OF_NESTED_CALL,
    EVALUATE,
    EVALUATE_IF,
    EVALUATE_AND,
    EVALUATE_MAJORITY,
    steps.VALUE_OF_BODY,
    EVALUATE_LAMBDA,
    steps.AFTER_PRIMITIVE_RULE,
    steps.AFTER_IF_RULE,
    steps.AFTER_AND_RULE,
    SIMPLIFY,
    SHORT_NAPKIN,
)


def _spies_called() -> int:
    seen: list[int] = []
    env = {"choose": lambda test, a, b: a if test else b, "spy": seen.append}
    language.evaluate(("choose", True, ("spy", 1), ("spy", 2)), env)
    return len(seen)


_ADDER = ("lambda", ("n",), ("lambda", ("x",), ("+", "x", "n")))

PREDICTIONS = (
    Prediction(
        "spies_called",
        happens=_spies_called,
        why="`choose` is an ordinary function, so rule 4 evaluates all of its operands before "
        "`choose` is called.",
        guesses={1: "`choose` uses only one of the two values, but it is handed both."},
    ),
    Prediction(
        "which_n",
        happens=lambda: language.evaluate(
            (("lambda", ("f", "n"), ("f", 1)), (_ADDER, 10), 500), language.PRIMITIVES
        ),
        why="The inner function was made in the frame where `n` is 10, and that frame is the "
        "parent of each of its calls. Python follows the same rule.",
        guesses={501: "That `n` belongs to the caller, and a function never sees its caller's."},
    ),
)
