"""Chapter 12: a Scheme of the student's own, in which the game is played."""

from typing import Any

from twentyone.chapters.ch12_scheme.changes import ANALYSE_AND, COND_TO_IF, LAZY_FRAME, LET_TO_CALL
from twentyone.chapters.ch12_scheme.evaluator import (
    APPLY_PROCEDURE,
    EVAL_DEFINE_FORM,
    EVAL_IF_FORM,
    EVAL_LAMBDA_FORM,
    FRAME_FOR_CALL,
    LOOK_UP_NAME,
    SCHEME_EVAL,
)
from twentyone.chapters.ch12_scheme.reader import READ_EXPRESSION, READ_FLAT_LIST, SCHEME_TOKENS
from twentyone.chapters.ch12_scheme.texts import BUST_IN_SCHEME, LOUIS_IN_SCHEME, STOP_AT_IN_SCHEME
from twentyone.exercises import Prediction

TITLE = "Scheme"
EXERCISES = (
    BUST_IN_SCHEME,
    SCHEME_TOKENS,
    READ_FLAT_LIST,
    READ_EXPRESSION,
    LOOK_UP_NAME,
    SCHEME_EVAL,
    EVAL_IF_FORM,
    EVAL_LAMBDA_FORM,
    FRAME_FOR_CALL,
    APPLY_PROCEDURE,
    EVAL_DEFINE_FORM,
    LET_TO_CALL,
    COND_TO_IF,
    STOP_AT_IN_SCHEME,
    LOUIS_IN_SCHEME,
    ANALYSE_AND,
    LAZY_FRAME,
)


def _run(text: str) -> Any:
    from twentyone.scheme import run

    return run(text)


def _spies_when_lazy() -> int:
    seen: list[int] = []

    def x() -> int:
        seen.append(5)
        return 5

    x() + x()
    return len(seen)


PREDICTIONS = (
    Prediction(
        "scheme_nesting",
        happens=lambda: _run("(- 21 (+ 9 (* 2 4)))"),
        why="Start inside. `(* 2 4)` is 8, then `(+ 9 8)` is 17, and then `(- 21 17)` is 4.",
        guesses={-4: "`(- a b)` is `a - b`: the first operand comes first."},
    ),
    Prediction(
        "zero_as_a_test",
        happens=lambda: _run("(if 0 1 2)"),
        why="In Scheme, only `#f` is false. Every other value counts as true, and so does 0.",
        guesses={2: "That is Python's rule, by which 0 counts as false."},
    ),
    Prediction(
        "limit_in_scheme",
        happens=lambda: _run(
            "(define limit 21) (define (room total) (- limit total))"
            "(define (try limit) (room 15)) (try 17)"
        ),
        why="`room` was made in the global frame, so that frame is the parent of each of its "
        "calls. There, `limit` is 21.",
        guesses={2: "17 is in the frame of `try`, which calls `room` but is not its parent."},
    ),
    Prediction(
        "let_in_parallel",
        happens=lambda: _run("(define x 1) (let ((x 10) (y x)) (+ x y))"),
        why="This `let` means `((lambda (x y) (+ x y)) 10 x)`. The operands are evaluated before "
        "the new frame exists, so `y` gets the outer `x`, which is 1.",
        guesses={20: "That would need the new `x` to exist while the value for `y` is found."},
    ),
    Prediction(
        "lazy_spies",
        happens=_spies_when_lazy,
        why="The body uses `x` twice, and `lazy_eval` evaluates the delayed operand at each use. "
        "A better version would remember the value, as `delay` does in chapter 6b.",
        guesses={1: "That is what `scheme_eval` does. `lazy_eval` keeps no value for later."},
    ),
)
