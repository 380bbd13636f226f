from fractions import Fraction

import pytest

from tests.scheme.programs import LUCK, STRATEGIES, drawn, enumerated
from twentyone import odds
from twentyone.scheme import GAME, SchemeError, chances
from twentyone.scheme.data import written
from twentyone.scheme.every_value import EveryValue
from twentyone.strategies import louis, stop_at

HALF, QUARTER = Fraction(1, 2), Fraction(1, 4)


@pytest.mark.parametrize(
    ("in_scheme", "player", "house"),
    [
        ("(stop-at 17) (stop-at 16)", stop_at(17), stop_at(16)),
        ("louis (both louis (stop-at 9))", louis, stop_at(9)),
    ],
)
def test_the_game_gives_its_exact_odds(in_scheme, player, house):
    wins = odds.win_probability(player, house)
    assert chances(f"{GAME}{STRATEGIES}(twenty-one {in_scheme})") == {1: wins, 0: 1 - wins}


def outcome(work, text):
    try:
        return work(text)
    except SchemeError:
        return "error"


def merged(text):
    return {written(value): chance for value, chance in EveryValue().load(text).items()}


def test_generated_programs_agree_with_plain_enumeration():
    with_several_values = 0
    for seed in range(400):
        text = drawn(seed, LUCK)
        if (expected := outcome(enumerated, text)) is not None:
            assert outcome(merged, text) == expected, text
            with_several_values += expected != "error" and len(expected) > 1
    assert with_several_values > 150


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("(define (f) (random 2)) (+ (f) (f))", {0: QUARTER, 1: HALF, 2: QUARTER}),
        ("(let ((x (random 2))) (define y (+ x x)) y)", {0: HALF, 2: HALF}),
        ("(number? (if (= (random 2) 0) #t 1))", {True: HALF, False: HALF}),
        ("(define (f x) (number? x)) (list (f 1) (f #t) (f 0) (f #f))", {(True, False) * 2: 1}),
        ("(define (f x) (symbol? (car x))) (list (f '(a)) (f '(\"a\")))", {(True, False): 1}),
        ("(let ((x (random 4))) (require (> x 1)) x)", {2: HALF, 3: HALF}),
        ("(define x 1) (define (f) x) (f) (define x 2) (f)", {2: 1}),
        ("(define (f) (abs -1)) (f) (define (abs x) 5) (f)", {5: 1}),
        ("((lambda (x) (define (f) x) (f) (define x 2) (f)) 1)", {2: 1}),
        ("(define (count n) (if (= n 0) 0 (+ 1 (count (- n 1))))) (count 10000)", {10000: 1}),
        ("(length (if (= (random 2) 0) (iota 5000) (reverse (reverse (iota 5000)))))", {5000: 1}),
        ("(display 1) (eq? (list 1) (list 2))", {False: 1}),
    ],
)
def test_by_hand(text, expected, capsys):
    found = chances(text)
    assert found == expected
    assert {type(chance) for chance in found.values()} == {Fraction}
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("(define n 0)\n(set! n (random 2)) n", "Line 2: `chances` cannot follow `set!`"),
        ("(define x (random 2)) (+ x x)", "(let ((x ...)) ...)"),
        ("(if (= (random 2) 0) #t 1)", "#t and also 1"),
        ("(if (= (random 2) 0) '(a) '(\"a\"))", "a Python dictionary cannot"),
        ("(define (f) (list 1)) (eq? (f) (f))", "Use `equal?`"),
        ("(define (f) (list 1)) (memq (f) (list (f)))", "Use `equal?`"),
        ("(define (f) (list (lambda () 1))) (equal? (f) (f))", "cannot compare procedures"),
        ("(define (f) (if (= (random 2) 0) 1 (f))) (f)", "can go on for ever"),
        ("(read)", "asks a person"),
        ("(require (> (random 2) 1))", "No run"),
        ("(/ 1 (random 2))", "divide by zero"),
        ("(random 10000000000)", "at most 1,000,000 outcomes"),
    ],
)
def test_what_cannot_be_exact_is_refused(text, words):
    with pytest.raises(SchemeError) as refusal:
        chances(text)
    assert words in str(refusal.value)
