"""Chains of edits, endless loops, the slips of classes and methods, and the edits by themselves."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.checking.tools import marked, run, verdict_on
from twentyone.checking.diagnose.edits import edits_of
from twentyone.checking.diagnose.search import diagnosed
from twentyone.checking.diagnose.source import Source
from twentyone.checking.observe import observe
from twentyone.checking.slips import SLIPS
from twentyone.exercises import Exercise


def exercise(right, arguments, **options):
    return Exercise("f", asks="", cases=[((a,), right(a)) for a in arguments], **options)


LISTS = [[1, 2, 4], [6], [3, 8, 8, 5, 10], [], [7, 12, 2], [0, 1]]
TEXTS = ["a b", "hit me now", "", "stay", "one two three four"]
EVENS = exercise(lambda xs: [x for x in xs if x % 2 == 0], LISTS)
BITS = exercise(int.bit_count, range(12), seconds=0.05)
SUM = exercise(sum, LISTS, seconds=0.05)
ACCOUNT = Exercise(
    "Account",
    asks="",
    examples="""
        >>> a = Account()
        >>> a.deposit(5), a.deposit(7)
        (5, 12)
        >>> a.balance
        12
    """,
)
CLASS = """
class Account:
    def __init__(self):
        self.balance = 0
    def deposit(self, n):
        self.balance += n
        return self.balance
"""


@pytest.mark.parametrize(
    ("asked", "answer", "slip", "text"),
    [
        (
            BITS,
            "def f(n):\n c = 0\n while n:\n  n ^= n - 1\n  c += 1\n return c",
            "arithmetic",
            "^=",
        ),
        (
            SUM,
            "def f(xs):\n i = t = 0\n while i < len(xs):\n  t += xs[i]\n return t",
            "never changes",
            "i < len(xs)",
        ),
        (SUM, "def f(xs):\n for x in xs:\n  t += x\n return t", "no first value", "t"),
        (SUM, "def f(xs):\n t = 0\n for x in xs:\n  x += t\n return t", "order", "x += t"),
        (SUM, "def f(xs): return xs.sum()", "function", "xs.sum()"),
        (
            exercise(lambda text: len(text.split()), TEXTS),
            "def f(text): return len(text.split)",
            "never called",
            "text.split",
        ),
        (
            exercise(lambda word: word.upper() + ".", TEXTS),
            "def f(word): return word.upper + '.'",
            "never called",
            "word.upper",
        ),
        (
            EVENS,
            "def f(s):\n cards = []\n for x in s:\n  if x % 2 == 0: cards.append[x]\n return cards",
            "call or index",
            "cards.append[x]",
        ),
        (ACCOUNT, CLASS.replace("self.balance = 0", "balance = 0"), "not kept", "balance"),
        (ACCOUNT, CLASS.replace("return self.", "return "), "missing self", "balance"),
        (
            exercise(lambda n: n**0.5, (4, 9, 16)),
            "def f(n): return math.sqrt(n)",
            "missing import",
            "math",
        ),
        (
            exercise(lambda n: [n + 1, 2 * n], range(2, 7)),
            "def f(n):\n return [\n  2 * n,\n  n + 1,\n ]",
            "order",
            "2 * n,",
        ),
        (
            exercise(lambda n: (n - 1, n), range(2, 7)),
            "def f(a):\n b = a - 1\n a = b\n b = a\n return a, b",
            "value lost",
            "a = b",
        ),
    ],
)
def test_the_slip_is_marked(asked, answer, slip, text):
    verdict = verdict_on(asked, answer, search=True)
    assert (marked(verdict), verdict.changes) == ([(slip, text)], 1), verdict.message
    assert verdict.is_proved
    assert "spelling" not in verdict.message


def test_following_each_first_step_leads_through_four_faults_to_a_pass():
    answer = """
        def f(xs):
            evens = []
            for x in xz:
                if x % 2 == 1:
                    evens = evens.append(x)
            print(evens)
    """
    mends = {"xz": "xs", "== 1": "== 0", "evens = evens.": "evens.", "print(": "return ("}
    for left in (4, 3, 2, 1):
        verdict = verdict_on(EVENS, answer, search=True)
        assert (verdict.is_proved, verdict.changes, len(verdict.spots)) == (True, left, 1)
        [fault] = [old for old in mends if old in verdict.spots[0]["line"]]
        answer = answer.replace(fault, mends.pop(fault))
    assert verdict_on(EVENS, answer).passed


@pytest.mark.parametrize("before", ["", "___ = ''", "___ = 2"])
def test_a_blank_is_marked_whatever_ipython_holds_under_that_name(before):
    verdict = verdict_on(SUM, f"{before}\ndef f(xs):\n t = ___\n return t * sum(xs)", search=True)
    assert (marked(verdict), verdict.is_proved) == ([("blank", "___")], False)


def test_a_wrong_guess_at_a_name_does_not_hide_the_right_one():
    answer = """
        def test_strategy(player, house, n):
            for i in range(n):
                if twenty_one(playr, house) == 0:
                    wins += 1
            print(wins)
    """
    verdict = verdict_on("test_strategy", answer, search=True)
    assert (marked(verdict), verdict.changes) == ([("unknown name", "playr")], 4)


def test_a_chain_that_only_comes_closer_is_no_repair():
    verdict = verdict_on(EVENS, "def f(xs): return sorted(xs)[1:]", search=True)
    assert (verdict.is_proved, verdict.spots) == (False, [])


def test_a_repair_may_not_use_a_forbidden_keyword():
    answer = "def f(n):\n if n > 9:\n  n -= 10\n return n"
    for forbid, slips in (([], ["control"]), (["while"], [])):
        asked = exercise(lambda n: n % 10, (3, 14, 27, 38, 45, 69), forbid=forbid)
        assert [slip for slip, _ in marked(verdict_on(asked, answer, search=True))] == slips


def test_hidden_cases_leave_no_trace():
    hidden = [(([7771, 7772],), 15543)]
    asked = Exercise("f", asks="", cases=SUM.cases, hidden=hidden)
    for answer in ("def f(xs): return sum(xs) + 1", "def f(xs): return sum(x % 99 for x in xs)"):
        namespace = run(answer)
        seen = diagnosed(asked, namespace, observe(asked, namespace), {})
        assert "777" not in repr([seen.get("diagnosis"), seen.get("run")])
        assert "777" not in repr(verdict_on(asked, answer, search=True))


LINES = ["t += n", "t = t * 2 - 1", "if n > 2: t = 0", "xs.append(t)", "n, t = t, n", "t = xs[n:]"]


@settings(max_examples=15, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(LINES), min_size=1, max_size=3))
def test_each_edit_names_a_slip_and_marks_the_line_that_it_changes(lines):
    text = "def f(n, xs):\n    t = 1\n" + "".join(f"    {x}\n" for x in [*lines, "return t"])
    source = Source(text, {}, [])
    edits = list(edits_of(source))
    assert len(edits) > 20
    for edit in edits:
        assert edit.slip in SLIPS
        old, new = text.splitlines(), edit.apply(text).splitlines()
        changed = [n for n, (a, b) in enumerate(zip(old, new, strict=False), 1) if a != b]
        if len(old) == len(new) and len(changed) == 1:
            assert changed == [source.line_at(edit.mark_in_one_line(text)[0])]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("g(a)", "g(a + 1)"),
        ("g(a | b)", "g((a | b) + 1)"),
        ("g(a - 1) + b", "a - 1 + b"),
        ("b - g(a - 1)", "b - (a - 1)"),
        ("(a - 1) * b", "a * b"),
        ("g(a - 1)", "g(a)"),
        ("a * b + c", "c + a * b"),
        ("a - b - c", "c - (a - b)"),
        ("a * (b + c)", "a * b + c"),
        ("a * b + c", "a * (b + c)"),
        ("a < b and c", "not a < b and c"),
        ("a or b", "not (a or b)"),
        ("not(a and b)", "not a"),
        ("a + (b,)", "(b,) + a"),
        ("a // 2", "-(-a // 2)"),
        ("g(lambda: a)", "lambda: a"),
        ("g(a if b else c) + 1", "(a if b else c) + 1"),
        ("a * 0", "a * -1"),
        ("0**a", "(-1)**a"),
    ],
)
def test_an_edit_writes_brackets_only_where_python_needs_them(old, new):
    text = f"def f(a, b, c):\n    return {old}\n"
    assert text.replace(old, new) in {edit.apply(text) for edit in edits_of(Source(text, {}, []))}
