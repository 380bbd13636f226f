"""`run` is held against real MIT Scheme: the same printing, and the same value or an error."""

import contextlib
import io
import re
import shutil
import subprocess

import pytest

from tests.scheme.programs import EFFECTS, STRATEGIES, drawn
from twentyone.scheme import GAME, SchemeError
from twentyone.scheme.data import written
from twentyone.scheme.one_value import OneValue

pytestmark = pytest.mark.skipif(
    not shutil.which("mit-scheme"), reason="needs MIT Scheme: apt install mit-scheme"
)

# Both Schemes get the same cards from this, which takes the place of their own `random`.
SEEDED = """
(define seed 1996)
(define (random n)
  (set! seed (modulo (+ (* seed 1103515245) 12345) 2147483648))
  (modulo (quotient seed 65536) n))
"""
GAMES = """
(define (watched strategy)
  (lambda (hand shown) (write (list hand shown)) (newline) (strategy hand shown)))
(define (games n)
  (if (= n 0) '() (cons (twenty-one (watched louis) (both (stop-at 17) louis)) (games (- n 1)))))
(games 60)
"""
OURS = [
    SEEDED + GAME + STRATEGIES + GAMES,
    "(define (count n) (if (= n 0) 0 (+ 1 (count (- n 1))))) (count 10000)",
    "(define (make) (let ((n 0)) (lambda () (set! n (+ n 1)) n))) (define c (make)) (c) (c)",
    "(define (f a . more) (list a more)) (list (f 1) (f 1 2 3) (apply f 1 2 '(3)))",
    "(define (reverse x) 0) (map 1+ '(1 2))",
    "(define x 1) (define (f) x) (define x 2) (f)",
    "(begin (define x 1) (define y 2)) (+ x y)",
    "(let ((x 1)) (let ((x 2) (y x)) (list x y)))",
    "(define (loop x) 5) (let loop ((n (loop 0))) n)",
    "(letrec ((e? (lambda (n) (or (= n 0) (o? (- n 1))))) (o? (lambda (n) (and (> n 0) (e? (- n 1)"
    "))))) (e? 11))",
    "(list (eq? '() '()) (eq? (list 1) (list 1)) (eqv? 1/2 2/4) (equal? #t 1) (equal? 'a \"a\"))",
    "(let ((a (list 1))) (list (eq? a a) (memq a (list 2 a)) (memq (list 1) (list a))))",
    "(list (assq 'b '((a 1) (b 2))) (assoc '(1) '(((1) . 2))) (assoc 1 '()) (eq? 'Hit 'hit))",
    r"""(display "a\"b\\c\n") (write "a\"b\\c\n") (display '("a" b)) (write-string "c") 1""",
    """(write-line '(1 . 2)) (for-each display '(1 2 3)) (for-each + '(1) '(2)) '(1 2 . 3)""",
    '(string-append "a" (number->string 1/3) (symbol->string \'b))',
    '(list (string=? "a" "a") (string? "a") (symbol? "a") (procedure? car) (list? \'(1 . 2)))',
    "(list (expt 2 100) (expt 2/3 -2) (/ 4) (round 5/2) (round 7/2) (-1+ 0) (+) (*) (and) (or))",
    "(list (even? -2) (odd? -3) (zero? 0) (negative? 0) (number? 'a) true false ())",
    "(define l (iota 5 1)) (list (first l) (second l) (third l) (last l) (cadddr l) (iota 2))",
    "(define l (iota 5)) (list (sublist l 1 3) (take l 2) (drop l 2) (list-ref l 4) (zip l l))",
    "(list (append) (append '(1) 2) (make-list 2 'a) (when 1 2 3) (unless #f 4) (if '() 1 2))",
    r"(display #\y) (list #\Y #\( #\space (eq? #\y '#\y) (char=? #\y #\Y) (equal? #\y 'y))",
    "(append-map list '(1 2) '(3 4))",
    "#| a comment |# ; another\n(define (f) 1)",
    "(filter (lambda (x) (display x) (odd? x)) '(1 2 3))",
    *("(car '())", "(+ 1 #t)", "(1 2)", "((lambda (x) x))", "(set! unknown 1)", "(random 0)"),
    *("(length '(1 . 2))", "(list-ref '(1) 1)", '(error "no" 1)', "(< 1 'a)", "(list-head '(1) 2)"),
]
FOR_MIT = """
(define (try forms)
  (let ((frame (extend-top-level-environment system-global-environment)))
    (write-string "<<")
    (call/cc
      (lambda (leave)
        (with-exception-handler
          (lambda (problem) (write-string " => error") (leave 0))
          (lambda ()
            (let ((value (fold-left (lambda (before form) (eval form frame)) 0 forms)))
              (write-string " => ")
              (write value))))))
    (write-string ">>")))
"""


def by_mit(programs):
    script = FOR_MIT + "".join(f"(try '({program}\n))" for program in programs)
    done = subprocess.run(
        ["mit-scheme", "--quiet"], input=f"(begin {script} (exit))", text=True, capture_output=True
    )
    return re.findall("<<(.*?)>>", done.stdout, re.DOTALL)


def by_ours(program):
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        try:
            value = written(OneValue().load(program))
        except SchemeError:
            value = "error"
    return f"{printed.getvalue()} => {value}"


def differences(programs):
    results = zip(programs, map(by_ours, programs), by_mit(programs), strict=True)
    return [(program, ours, theirs) for program, ours, theirs in results if ours != theirs]


def test_our_programs():
    assert differences(OURS) == []


def test_generated_programs():
    programs = [drawn(seed, EFFECTS) for seed in range(400)]
    assert differences(programs) == []
    assert sum(not by_ours(program).endswith("error") for program in programs[:100]) > 60
