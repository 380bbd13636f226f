import io
import random
import re
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.scheme.programs import STRATEGIES
from twentyone import odds, twenty_one
from twentyone.odds.named import parse_strategy
from twentyone.scheme import GAME, SchemeError, procedures, read, run
from twentyone.strategies import louis, stop_at
from twentyone.support.errors import UserError
from twentyone.tabulation.probe import NoTable, tabulate


def test_values_are_pythons():
    found = run("""(list 4/2 1/3 #t 'Hit "Hit" '() '(1 (2)) (cons 1 2) (if #f #f))""")
    assert repr(found) == repr(
        (2, Fraction(1, 3), True, "hit", "Hit", (), (1, (2,)), (1, ".", 2), None)
    )
    assert run("") is None
    assert read("(f 'a #f) 1") == (("f", ("quote", "a"), False), 1)


def test_the_game_is_game_py_card_for_card():
    for seed in range(40):
        random.seed(seed)
        expected = twenty_one(louis, stop_at(17)), random.random()
        random.seed(seed)
        found = run(f"{GAME}{STRATEGIES}(twenty-one louis (stop-at 17))"), random.random()
        assert found == expected


def test_a_tail_call_leaves_nothing_waiting(monkeypatch):
    monkeypatch.setattr(procedures, "_DEEPEST", 20)
    loop = "(define (f n) (cond ((= n 0) 'done) (else (let* ((m (- n 1))) (and 1 (or #f %s))))))"
    assert run(loop % "(apply f (list m))" + "(f 500)") == "done"
    with pytest.raises(SchemeError, match="too deep"):
        run(loop % "(list (f m))" + "(f 500)")


def test_a_program_can_ask(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("\nY\nsome words\nmaybe\nn\nyes\n"))
    assert run("(let* ((a (read)) (b (read-line))) (list a b (prompt-for-confirmation 1)))") == (
        "y",
        "some words",
        False,
    )
    assert run(r"(eq? (read-char) #\y)") is True
    with pytest.raises(SchemeError, match="the input has ended"):
        run("(read-from-keyboard)")


@pytest.mark.parametrize(
    ("marked", "words"),
    [
        ("1\n^(define (f x)\n  (+ x 1)\n(define y 2)", "never closed"),
        ("(define (f x)\n  (cond ^((= x 1) (< x 4)\n        (else #f)))", "closed before line 3"),
        ("(define (f x)\n  (if ^(< x 1 ; (\n      1\n      2))", "closed before line 3"),
        ("^(define (f x)\n  (if (< x 1)\n; a note\n      1\n      2)", "never closed"),
        ("(define (f)\n(+ 1\n2))\n^(define (g)\n  (f)", "never closed"),
        ("(^== 1 2)", "Scheme writes `(= a b)`"),
        ("(define (f x) x) (+ 1 f^(2))", "not `f(x)`"),
        ("(+ 1 2)^)", "closes nothing"),
        ('(display ^"a)', "string is never closed"),
        ("(+ 1\r\n\t^0.5)", "no decimals, such as `0.5`"),
        ("(lambda (^a, b) a)", "no commas"),
        ("(+ 1 ^___)", "still to be filled in"),
        ("^#lang racket", "cannot read #lang"),
        ("(display ^“a”)", "cannot read “a”"),
        ("\n\n(^do ((i 0 (+ i 1))) (#t))", "has no `do`"),
        ("(^vector 1)", "`vector` is not defined"),
        ("(define (hand-total h) 1) (^hand_total 1)", "Did you mean `hand-total`?"),
        ("(define (f)\n ^(if 1 2 3 4))", "(if TEST IF-TRUE IF-FALSE)"),
        ("^(let (x 1) x)", "(let ((NAME VALUE) ...) BODY)"),
        ("(cond (^else 1) (2 3))", "last clause"),
        ("(if 1 ^(define x 1))", "cannot stand inside"),
        ("(define (f x)\n  ^(x < 2))\n(f 1)", "1 is not a procedure"),
        (
            "(define (f x) x)\n^(f 1 2)",
            "`f` was given the wrong number of arguments: 2. It takes 1.",
        ),
        ("\n^(map car 5)", "needs a list, and was given 5"),
        ("^(+ 1 #t)", "`+` needs a number, and was given #t"),
        ("(define b 2) (define (f) (define a ^b) (define b 1) a) (f)", "before its `define`"),
        ("^(require #f)", "does not hold"),
    ],
)
def test_a_slip_is_shown_in_the_text(marked, words):
    before, after = marked.split("^")
    with pytest.raises(SchemeError) as error:
        run(before + after)
    message, _, line, mark = str(error.value).split("\n")
    assert message.startswith(f"Line {before.count(chr(10)) + 1}: ")
    assert words in message
    assert line[mark.index("^") :] == after.split("\n")[0]


WORDS = "define lambda let let* letrec cond else if quote set! begin and or . ' x y 1 car apply map"
FORMS = st.recursive(
    st.sampled_from(WORDS.split()),
    lambda form: st.lists(form, max_size=4).map(" ".join).map("({})".format),
)


@given(FORMS | st.text("()'\"\\;#|./1a \n", max_size=12))
def test_any_text_gives_a_value_or_a_message(text):
    try:
        run(text)
    except SchemeError as error:
        assert re.match(r"Line \d+: ", str(error))


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8"):
        (tmp_path / "mine.scm").write_bytes(text.encode(encoding))
        return tmp_path / "mine.scm"

    return save


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_names_a_strategy(saved, encoding, capsys):
    path = saved(f"; café\n{STRATEGIES}(display 1)".replace("\n", "\r\n"), encoding)
    assert tabulate(parse_strategy(f"{path}:louis")) == tabulate(louis)
    assert capsys.readouterr().out == ""


def test_a_file_may_keep_hands_in_its_own_way(saved):
    path = saved(
        f"(define (make-hand up total) (list total up)) (define hand-total car){STRATEGIES}"
    )
    found = odds.win_probability(parse_strategy(f"{path}:(stop-at 17)"), stop_at(16))
    assert found == odds.win_probability(stop_at(17), stop_at(16))


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("(= (random 2) 0)", "random"),
        ("(set! n (+ n 1)) (< n 100000)", "state"),
        ("(read)", "input"),
    ],
)
def test_a_strategy_that_is_no_fixed_rule_gets_no_exact_odds(saved, body, cause):
    path = saved(f"(define n 0) (define (f hand shown) {body})")
    with pytest.raises(NoTable) as refusal:
        tabulate(parse_strategy(f"{path}:f"))
    assert refusal.value.cause == cause


@pytest.mark.parametrize(
    ("text", "name", "words"),
    [
        (STRATEGIES, "", "Its procedures: stop-at, both, louis."),
        (STRATEGIES, ":stop-at", "A strategy is a procedure of a hand"),
        (STRATEGIES, ":lois", "Did you mean `louis`?"),
        ("\n(define (f", ":f", "mine.scm: Line 2: This `(` is never closed"),
    ],
)
def test_a_file_that_names_no_strategy(saved, text, name, words):
    with pytest.raises(UserError) as error:
        parse_strategy(f"{saved(text)}{name}")
    assert words in str(error.value)
