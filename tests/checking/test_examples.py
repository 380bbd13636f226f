"""Doctests as an exercise's examples."""

import doctest
import re
import sys
import textwrap

import pytest

from tests.checking.tools import run, verdict_on
from twentyone.checking.catalogue import run_exercise_file
from twentyone.checking.exercise import checked_by
from twentyone.exercises import Exercise, Mistake
from twentyone.support.errors import UserError

STOCK = {"cards": [9, 4]}  # the examples see this file's names


def square(x):
    return x * x


SHOE_TEXT = """
    >>> shoe = Shoe([9, 4])
    >>> shoe.deal(), len(shoe)
    (9, 1)
    >>> shoe.deal()
    4
    >>> shoe.deal()
    Traceback (most recent call last):
      ...
    IndexError: the shoe is empty
    >>> shoe
    Shoe([])
    """
SHOE = Exercise("Shoe", asks="Write it.", examples=SHOE_TEXT)
RIGHT_SHOE = """
    class Shoe:
        def __init__(self, cards): self.cards = list(cards)
        def __len__(self): return len(self.cards)
        def __repr__(self): return f"Shoe({self.cards})"
        def deal(self):
            if not self.cards: raise IndexError("the shoe is empty")
            return self.cards.pop(0)
    """
RAISES = ">>> f(1)\nTraceback (most recent call last):\n"


def verdict(examples, source, asks="", **rest):
    return verdict_on(Exercise("f", asks=asks, examples=examples, **rest), source)


@pytest.mark.parametrize(
    ("text", "right", "wrong", "words"),
    [
        (">>> f(2)\n4", "return 2 * x", "return 2.0 * x", "is a `float`; it should be an `int`"),
        (">>> f(2)\n[2]", "return [x]", "return (x,)", "is a `tuple`; it should be a `list`"),
        (">>> f(2)\n(2, 1)", "return x, 1", "return x, 1.0", "At `[1]`, yours is a `float`"),
        (">>> f(2)\n'2'", "return str(x)", "return x", "gives `2`; it should give `'2'`"),
        (">>> f(2)\n4", "return 2 * x", "2 * x", "returns nothing"),
        (">>> f(2)\n2\n1", "print(x); print(1)", "print(x)", "first difference is in line 2"),
        (">>> f(2)\nIt is 2.", "print(f'It is {x}.')", "return 'It is 2.'", "gives `'It is 2.'`"),
        (">>> f(2)\na\n<BLANKLINE>\nb", "print('a\\n\\nb')", "print('a\\nb')", "line 2"),
        (">>> f(2)\n1, 2", "print(1, x, sep=', ')", "return 1, x", "should show `1, 2`"),
        (">>> f(2)\n2 ##", "print(x, '#' * x)", "return x", "should show `2 ##`"),
        (">>> f(2)", "x + 1", "return x", "gives `2`; it should give `None`"),
        (">>> print(f(2))\n2", "return x", "return -x", "prints `-2`; Python should show `2`"),
        (
            ">>> xs = [1]\n>>> f(xs)\n>>> xs\n[1, 1]",
            "x += x",
            "x = x + x",
            "After `xs = [1]; f(xs)`, `xs` gives `[1]`; it should give `[1, 1]`.",
        ),
        (">>> f(1)(2)\n3", "return lambda y: x + y", "return lambda y: y", "`f(1)(2)` gives `2`"),
        (">>> g = f(1)\n>>> next(g)\n1\n>>> _ + 1\n2", "yield x", "yield 2", "`next(g)` gives"),
        (">>> for n in f(2):\n...     n\n0\n1", "return range(x)", "return [0]", "line 2"),
        (">>> f(square)\n9", "return x(3)", "return x(2)", "gives `4`"),
        (RAISES + "ValueError: no", "raise ValueError('no')", "return x", "should raise `Val"),
        (RAISES + "ValueError: no", "raise ValueError('no')", "{}[x]", "raises `KeyError: 1`"),
        (RAISES + "ValueError: no", "raise ValueError('no')", "raise ValueError('x')", "Error: x"),
        (
            ">>> f(1)  # doctest: +IGNORE_EXCEPTION_DETAIL\n"
            "Traceback (innermost last):\nKeyError: 0",
            "{}[x]",
            "[][x]",
            "`f(1)` raises `IndexError",
        ),
        (">>> f(9) # doctest: +ELLIPSIS\n[0, ..., 8]", "return [*range(x)]", "return [0]", "`[0]`"),
        (">>> f(9) # doctest: +ELLIPSIS\n'a...'", "return 'abc'", "return 'b'", "`'b'`"),
        (">>> f(1) # doctest: +ELLIPSIS\n<function ... at 0x...>", "return f", "return 1", "`1`"),
        (">>> f(1) # doctest: +NORMALIZE_WHITESPACE\na b", "print('a\\n b')", "print('ab')", "ab"),
        (">>> f(0) # doctest: +SKIP\n7\n>>> f(1)\n1", "return 1 // x", "return 7", "`f(1)`"),
    ],
)
def test_it_agrees_with_doctest_and_says_what_is_wrong(text, right, wrong, words):
    for body, is_right in ((right, True), (wrong, False)):
        source = f"def f(x): {body}"
        test = doctest.DocTestParser().get_doctest(text, globals() | run(source), "f", "f", 0)
        assert (doctest.DocTestRunner(verbose=False).run(test, out=len).failed == 0) == is_right
        found = verdict(text, source)
        assert found.passed == is_right, found.message
    assert words in found.message


@pytest.mark.parametrize(
    ("text", "body"),
    [
        (">>> f(1)\n{'a': 1, 'b': 2}", "return {'b': 2, 'a': 1}"),
        (">>> f(1)\n0.3", "return 0.1 + 0.2"),
        ('>>> f(1)\n"a"', "return 'a'"),
        (">>> f(1)\n1", "print('here', x); return x"),
        (">>> f(1)\na b", "print('a b ')"),
        (">>> f(1)\na b", "import sys; print('a b'); print('warning', file=sys.stderr)"),
        (">>> f(1)  # doctest: +ANY_TYPE\n[2]", "return (2.0,)"),
        (RAISES + "KeyError", "{}[x]"),
        (RAISES + "homework.Empty: no", "raise type('Empty', (Exception,), {})('no')"),
    ],
)
def test_it_forgives_what_does_not_matter(text, body):
    assert verdict(text, f"def f(x): {body}").passed


def test_a_literal_is_returned_unless_the_exercise_is_about_printing():
    prints, text = "def f(x): print(x)", ">>> f(1)\n1"
    assert verdict(text, prints).mistake == "prints in place of returning"
    assert verdict(text, prints, asks="Print it.").passed
    assert verdict([text, ">>> f('a')\na"], prints, hidden=">>> f(2)\n2").passed
    assert not verdict(text, "def f(x): return True").passed


def test_a_class():
    assert verdict_on(SHOE, RIGHT_SHOE).passed
    for blank in ("class Shoe: ...", "class Shoe:\n 'Text.'\n def deal(self): pass"):
        assert verdict_on(SHOE, blank).status == "missing"
    broken = verdict_on(SHOE, RIGHT_SHOE.replace("{self.cards}", "{self.card}"))
    assert (broken.status, broken.line[:12]) == ("error", "def __repr__")
    error = Exercise("Empty", asks="", examples=">>> issubclass(Empty, KeyError)\nTrue")
    assert verdict_on(error, "class Empty(KeyError): pass").passed


def test_the_failing_example_can_be_pasted():
    wrong = RIGHT_SHOE.replace("Shoe({", "Deck({")
    summary = verdict_on(SHOE, wrong).summary
    assert summary.endswith("gives `Deck([])`; Python should show `Shoe([])`.")
    code = re.search(r"```\n(.*)\n```", summary, re.DOTALL)[1]
    assert repr(run(textwrap.dedent(wrong) + code)["shoe"]) == "Deck([])"


def test_each_text_starts_afresh_and_leaves_the_file_as_it_was():
    takes = ">>> f(STOCK['cards'])\n4\n>>> STOCK\n{'cards': [9]}"
    assert verdict([takes, takes], "def f(cards): return cards.pop()").passed
    assert STOCK == {"cards": [9, 4]}
    assert "NameError" in verdict([">>> x = 1", ">>> f(x)\n1"], "f = abs").summary


def test_an_error_shows_the_students_line_unless_a_simpler_example_failed():
    texts = [">>> f(1)\n1", ">>> f(0)\n0"]
    found = verdict(texts, "def f(x):\n return 1 // x")
    assert (found.status, found.line) == ("error", "return 1 // x")
    assert verdict(texts, "def f(x):\n return 2 // x").summary.startswith("`f(1)` gives `2`")
    assert verdict(texts, "def f(): return 1", asks="Write `f(x)`.").mistake == "wrong parameters"


def test_needs_and_mistakes():
    assert verdict(">>> g(f(1))\n3", "f = abs", needs=["g"]).status == "missing"
    assert verdict(">>> g(f(1))\n3", "f = abs\ng = lambda x: 3 * x", needs="g").passed
    mistakes = [
        Mistake("like", "", like=lambda x: [x], credit=0.5),
        Mistake("when", "", when=lambda results: results == [(0,), (0,)]),
    ]
    texts = [">>> x = 1\n>>> f(x)\n(2,)", ">>> f(2)\n(4,)"]
    assert verdict(texts, "f = lambda x: (x,)", mistakes=mistakes).score == 0.5
    assert verdict(texts, "f = lambda x: (0,)", mistakes=mistakes).mistake == "when"


@pytest.mark.parametrize(
    ("body", "score"),
    [
        ("return x", 4),
        ("return x % 4", 3),
        ("return x + 0 // (x - 1)", 3),
        ("\n while x == 1: pass\n return min(x, 3)", 2),
        ("return 0 * x", 0),
        ("return abs(x)", 0),
    ],
)
def test_each_part_earns_its_share(body, score):
    texts = [f">>> f({n})\n{n}" for n in (1, 2, 3, 7351)]
    rest = {"points": 4, "partial": True, "seconds": 0.1, "forbid": ["abs"]}
    found = verdict(texts[:3], f"def f(x): {body}", hidden=texts[3:], **rest)
    assert found.score == score
    assert "7351" not in str(found)


def test_each_part_has_its_own_time():
    source = """
        from twentyone.support.budget import OutOfTime
        calls = []
        def f(x):
            calls.append(x)
            if calls == [1, 2]: raise OutOfTime
            return x
    """
    assert verdict([">>> f(1)\n1", ">>> f(2)\n2"], source, partial=True).passed


def test_an_instructor_can_be_told_the_hidden_example():
    exercise = Exercise("f", asks="", examples=">>> f(1)\n1", hidden=">>> f(-7)\n-7")
    assert "7" not in verdict_on(exercise, "f = abs").message
    assert "`f(-7)`" in verdict_on(checked_by(exercise, exercise.hidden_check), "f = abs").summary
    exercise.forget_hidden()
    assert verdict_on(exercise, "f = abs").passed


@pytest.mark.parametrize(
    ("source", "word"),
    [
        ("def f(n):\n for _ in 'a': pass\n return n", "for"),
        ("def f(n): return [n for _ in 'a'][0]", "for"),
        ("def g():\n while False: pass\ndef f(n): return g() or n", "while"),
        ("class f(int):\n @property\n def real(self):\n  while True: pass", "while"),
        ("def f(n):\n 'for a while'  # for a while\n return n", ""),
    ],
)
def test_keywords_can_be_forbidden(source, word):
    found = verdict(">>> f(1)\n1", source, forbid=["for", "while"])
    assert found.summary == (word and f"Yours uses `{word}`, which this exercise does not allow.")


def test_a_given_helper_may_use_what_is_forbidden(monkeypatch):
    text = "from twentyone.exercises import Exercise\ndef given(n): return [n for _ in 'a'][0]\n"
    text += "Exercise('f', asks='', examples='>>> f(1)\\n1', forbid=['for'])"
    module, part = run_exercise_file("homework.py", text)
    monkeypatch.setitem(sys.modules, "homework", module)
    source = "from homework import given\ndef f(n): return given(n)"
    assert verdict_on(part.exercises[0], source).passed


def test_an_unknown_word_in_forbid_warns(recwarn):
    Exercise("f", asks="", cases=[(1, 1)], forbid=["sqrt", ".most_common", "numpy", "square"])
    assert not recwarn
    with pytest.warns(UserWarning, match="Did you mean 'sorted'"):
        Exercise("f", asks="", cases=[(1, 1)], forbid=["sortd"])


@pytest.mark.parametrize(
    ("rest", "complaint"),
    [
        ({"examples": "f(1) == 1"}, "holds no example"),
        ({"examples": ">>>f(1)"}, "lacks blank"),
        ({"examples": ">>> f(1"}, "`f.1` is not Python"),
        ({"examples": ">>> f(1) # doctest: +NEAR"}, "invalid option"),
        ({"examples": [(1, 1)]}, "are cases"),
        ({"examples": ">>> f", "hidden": [">>> f", (1, 1)]}, "cannot hold both"),
        ({"examples": ">>> f", "within": "1%"}, "within must be a number"),
        ({"observe": str, "judge": str, "partial": True}, "partial= goes with"),
    ],
)
def test_bad_examples_are_explained(rest, complaint):
    with pytest.raises(UserError, match=complaint):
        Exercise("f", asks="", **rest)


def test_text_that_is_returned_and_should_be_printed_is_named():
    text, asks = ">>> f(2)\n*\n**", "Write `f(n)`, which prints stars."
    assert verdict(text, "def f(n): return '*\\n**'", asks).mistake == (
        "returns in place of printing"
    )
    assert "printing" not in verdict(text, "def f(n): return '+'", asks).mistake


def test_a_class_with_no_repr_is_told_so():
    found = verdict_on(SHOE, RIGHT_SHOE.replace("__repr__", "__str__"))
    assert "gives an object of type Shoe; Python should show" in found.summary
    assert found.mistake == "no __repr__ method"
    assert "__repr__" not in verdict_on(SHOE, RIGHT_SHOE.replace("Shoe({", "Deck({")).mistake
