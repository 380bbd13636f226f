"""Programs in Scheme for the tests: strategies, and programs drawn at random."""

import random
from collections import Counter
from fractions import Fraction
from unittest import mock

from twentyone.scheme import SchemeError
from twentyone.scheme.data import written
from twentyone.scheme.one_value import OneValue
from twentyone.scheme.syntax import program_of

STRATEGIES = """
(define (stop-at n) (lambda (hand shown) (< (hand-total hand) n)))
(define (both a b) (lambda (hand shown) (and (a hand shown) (b hand shown))))
(define (louis hand shown)
  (let ((held (hand-total hand)))
    (cond ((< held 12) #t)
          ((= held 12) (< shown 4))
          ((< held 16) (> shown 6))
          ((= held 16) (not (= shown 10)))
          (else #f))))
"""

# In a shape, N is a number, L a list of numbers, A any value and F a procedure of a number.
# x is a new name for a number, which only the parts written in braces can see.
SHAPES = {
    "N": [
        *(f"({name} N N)" for name in ("+", "-", "*", "/", "min", "max")),
        *(f"({name} (round N) (floor N))" for name in ("quotient", "remainder", "modulo")),
        *(f"({name} N)" for name in ("-", "abs", "1+", "ceiling", "F", "F")),
        "(if A N N)",
        "(cond (A N) (A A N) (else N))",
        "(let ((x N)) {A} {N})",
        "(let* ((x N) (x {N})) {N})",
        "((lambda (x) (define (twice) (+ x {N})) (+ (twice) (twice))) N)",
        "(let loop ((k 2) (x N)) (if (= k 0) x (loop (- k 1) {N})))",
        "(letrec ((down (lambda (k) (if (= k 0) N (+ 1 (down (- k 1))))))) (down 2))",
        "(length L)",
        "(apply + L)",
        "(fold-left - N L)",
        "(fold-right - N L)",
        "(reduce - N L)",
        "(car (cons N A))",
        "(cadr (cons N L))",
    ],
    "L": [
        *("(list N N)", "(cons N L)", "(append L L)", "(reverse L)", "(map F L)", "(map + L L)"),
        *("(filter positive? L)", "(list-tail L 1)", "(list-head L 1)", "((lambda all all) N N)"),
    ],
    "A": [
        *("N", "L", "(< N N)", "(= N N)", "(>= N N N)", "(not A)", "(and A A)", "(or A A)"),
        *("(equal? A A)", "(eq? 'a A)", "(member N L)", "(cons A A)", "(list A A)", "(if A A A)"),
        *("(null? L)", "(pair? A)", "(integer? N)", "(cond (A) (else A))"),
    ],
    "F": ["(lambda (x) {N})", "(if A F F)", "(let ((x N)) (lambda (y) (+ y {N})))"],
}
LEAVES = {
    "N": ["0", "1", "2", "3", "-4", "7", "1/2", "-5/3"],
    "L": ["'()", "'(1 2)", "'(3 -1 0)"],
    "A": ["#t", "#f", "#f", "1", "0", "'a", "'()", '"a"'],
    "F": ["abs", "-"],
}
EFFECTS = {"N": ["(begin (display A) N)", "(let ((x N)) (set! x {N}) {N})"] * 2}
LUCK = {
    "N": ["(random 2)", "(random 3)"] * 8 + ["(begin (require A) N)"] * 2,
    "A": ["(if (= 0 (random 2)) A A)"] * 8,
}


def drawn(seed, more_shapes):
    rng = random.Random(seed)

    def expression(kind, depth, names):
        if depth == 0:
            return rng.choice(LEAVES[kind] + (names * 4 if kind == "N" else []))
        name, text = f"v{depth}", ""
        letters = iter(rng.choice(SHAPES[kind] + more_shapes.get(kind, [])).replace("max", "MAX"))
        for letter in letters:
            if letter == "{":
                text += expression(next(letters), rng.randrange(depth), [*names, name])
                next(letters)
            elif letter == "M":
                text += (letter + next(letters) + next(letters)).lower()
            elif letter in SHAPES:
                text += expression(letter, rng.randrange(depth), names)
            else:
                text += name if letter == "x" else letter
        return text

    return f"(list {expression('N', 4, [])} {expression('A', 4, [])})"


def enumerated(text, most_runs=200):
    """{written value: chance}, from one plain run for each sequence of results of `random`.

    It is None if there are too many runs. Nothing is merged until a run has ended.
    """
    found, waiting, program, scheme = Counter(), [[]], program_of(text), OneValue()
    for _ in range(most_runs):
        planned, made, chances = waiting.pop(), [], [Fraction(1)]

        def pick(n, planned=planned, made=made, chances=chances):
            if len(made) < len(planned):
                made.append(planned[len(made)])
            else:
                waiting.extend([*made, other] for other in range(1, n))
                made.append(0)
            chances[0] /= n
            return made[-1]

        try:
            with mock.patch("random.randrange", pick):
                value = written(scheme.result_of(program))
            found[value] += chances[0]
        except SchemeError as error:
            if "requirement" not in error.message:
                raise
        if not waiting:
            return dict(found)
    return None
