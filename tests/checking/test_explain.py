"""The sentence under a beginner's error, in a cell and in a verdict."""

import pytest

from tests.chapters.worked import verdict_after
from tests.checking.tools import run, verdict_on
from twentyone.checking.explain.errors import explanation_of
from twentyone.exercises import Exercise

GIVEN = "hand, cards, text, n = make_hand(5, 15), [3, 4], 'a b', 2"
COUNTER = "def make():\n count = 0\n def tick():\n  count += 1\n return tick\nmake()()"
ACCOUNT = "class A:\n def __init__(self):\n  {}\n def get(self):\n  return {}\nA().get()"


def told(cell):
    try:
        run(cell, run(GIVEN))
    except Exception as error:
        explanation = explanation_of(error)
        return explanation.says if explanation else None
    raise AssertionError("The cell has no error.")


@pytest.mark.parametrize(
    ("cell", "words"),
    [
        ("hand_totl(hand)", "Did you mean `hand_total`?"),
        ("___ = ''\nn < ___", "waiting to be filled in"),
        ("Print(n)", "Did you mean `print`?"),
        ("done = true", "writes `true` as `True`"),
        ("math.sqrt(n)", "`import math`"),
        ("Counter(cards)", "`from collections import Counter`"),
        ("del make_hand\nmake_hand(1, 2)", "`from twentyone import make_hand`"),
        ("if n:\n  pass\nelse if n > 2:\n  pass", "one word: `elif`"),
        ("if n:\n  pass\nelse n > 2:\n  pass", "`else` takes no condition"),
        ("n > 1 && n < 3", "It writes `and`"),
        ("n > 1 || n < 3", "It writes `or`"),
        ("if !n:\n  pass", "It writes `not`"),
        ("n++", "`i += 1`"),
        ("if n = 2:\n  pass", "write `==`"),
        ("if hand_total(hand) = 2:\n  pass", "write `==`"),
        ("if n =< 2:\n  pass", "`<=`"),
        ("if n > 2\n  pass", "end in a colon"),
        ("if (n > 2) {\n  pass\n}", "not with braces"),
        ("let x = 3", "no word before"),
        ("for (i = 0; i < 3; i++):\n  pass", "range(10)"),
        ("print(\u201chit\u201d)", "curly quotes"),
        ("print('hit)", "no quote of the same kind"),
        ("print(max(1, 2)\nn = 3", "has no partner"),
        ("class = 3", "cannot be a name"),
        ("Def f():\n  pass", "small letters: `def`"),
        ("def f():\nreturn 1", "indented further"),
        ("return n", "not inside a `def`"),
        ("cards.length", "`len(cards)`"),
        ("cards.length()", "`len(cards)`"),
        ("cards.push(3)", "is `append`"),
        ("cards.apend(3)", "Did you mean `append`?"),
        ("hand.append(3)", "cannot be changed"),
        ("hand < 17", "`hand` is a whole hand, `(5, 15)`"),
        ("hand_total < 17", "`hand_total` is a function"),
        ("hand_total(15)", "inside `hand_total`, which your line called with the number `15`"),
        ("len(text.split)", "`text.split` is a function"),
        ("text.upper + '.'", "`text.upper` is a function"),
        ("cards.append[n]", "Round brackets call"),
        ("cards(0)", "`cards` is the list `[3, 4]`, so it cannot be called"),
        ("sum = 3\nsum(cards)", "taken the name of Python's own `sum`"),
        ("text + n", "`text` is the text `'a b'`, and `n` is the number `2`"),
        ("cards[n]", "Its last position is 1, and this asks for position 2"),
        ("i = n / 2\ncards[i]", "`i` is the number `1.0`"),
        ("tags = {2: 1}\ntags[3]", "the number `3` is not one of its keys"),
        ("hand[0] = 1", "cannot be changed"),
        ("for i in n:\n  pass", "`range(n)`"),
        ("games = 0\nn / games", "`games` is 0"),
        ("cards = cards.sort()\ncards[0]", "is `None`"),
        (COUNTER, "`nonlocal count`"),
        ("def f():\n n += 1\nf()", "`global n`"),
        (ACCOUNT.format("balance = 0", "self.balance"), "assigned to `self.balance`"),
        (ACCOUNT.format("self.balance = 0", "balance"), "as `self.balance`"),
    ],
)
def test_an_error_gets_its_sentence(cell, words):
    assert words in told(cell)


@pytest.mark.parametrize(
    "cell",
    [
        "raise ValueError('my own')",
        "assert n == 3",
        "n = 1 2  # && else if",
        "print('a && b' 'i++' n)",
        "int('seven')",
        "import no_such_module",
        "from twentyone.support.errors import UserError\nraise UserError('Said already.')",
    ],
)
def test_nothing_is_said_where_nothing_is_sure(cell):
    assert told(cell) is None


@pytest.mark.parametrize("cell", ["player1 = 1\nplayer2", "winner", "m"])
def test_another_name_is_no_misspelling(cell):
    assert "Did you mean" not in told(cell)


def test_no_code_of_the_students_runs():
    spy = "class A:\n def __repr__(self): log.append(1)\n def __dir__(self): log.append(2)\n"
    spy += " @property\n def n(self): log.append(3); return 1\n"
    for line, expected in (("xs = [A()]; xs + 1", []), ("A().nn", []), ("a = A(); a.n + ''", [3])):
        namespace = run(f"log = []\n{spy}")
        with pytest.raises((TypeError, AttributeError)) as caught:
            run(line, namespace)
        explanation_of(caught.value)
        assert namespace["log"] == expected


def test_nor_does_a_divisors_own_equality():
    namespace = run("log = []\nclass Zero(int):\n def __eq__(self, other): log.append(1)")
    with pytest.raises(ZeroDivisionError) as caught:
        run("zero = Zero(); 1 / zero", namespace)
    explanation_of(caught.value)
    assert namespace["log"] == []


def test_a_verdict_has_the_same_sentence():
    verdict = verdict_on("stop_at_17", "def stop_at_17(hand, up): return hand < 17")
    assert "`hand` is a whole hand" in verdict.advice


@pytest.mark.parametrize("body", ["xs + 1", "tuple(xs) < 3", "xs[0][0]", "sum(xs[0])", "xs()"])
def test_an_instructors_exercise_on_lists_hears_nothing_of_hands(body):
    own = Exercise("f", asks="", cases=[(([1, 2],), 3)])
    verdict = verdict_on(own, f"def f(xs): return {body}")
    assert verdict.advice
    assert "hand " not in verdict.message
    assert "deck" not in verdict.message


def test_a_function_that_is_handed_on_is_not_said_to_need_calling():
    answer = "def repeated(f, n):\n if n == 0: return lambda x: x\n return f(repeated(f, n - 1))"
    verdict = verdict_after("repeated", answer, search=True)
    assert "without calling" not in verdict.message
    assert "called with a function" in verdict.message
