"""The search for a small repair, on exercises that it has never heard of."""

import json
import textwrap

import pytest

from tests.checking.tools import marked, run, verdict_on
from twentyone.checking.diagnose.search import diagnosed
from twentyone.checking.judge import judge
from twentyone.checking.observe import observe
from twentyone.checking.render import verdict_html
from twentyone.checking.slips import SLIPS
from twentyone.exercises import Exercise, Mistake

LISTS = [[1, 9, 4], [5], [], [5, 6, 5, 7], [8, 8, 2], [0, 3]]
BIG = Exercise("big", asks="", cases=[((xs, 5), len([x for x in xs if x > 5])) for xs in LISTS])
RIGHT = """
def big(xs, limit):
    count = 0
    for x in xs:
        if x > limit:  # größer
            count += 1
    return count
"""


def changed(*pairs):
    source = RIGHT
    for old, new in pairs:
        assert source.count(old) == 1
        source = source.replace(old, new)
    return source


def diagnosis(exercise, namespace):
    return diagnosed(exercise, namespace, observe(exercise, namespace), {}).get("diagnosis")


@pytest.mark.parametrize(
    ("old", "new", "slip", "text"),
    [
        ("x > limit", "x >= limit", "comparison", "x >= limit"),
        ("x > limit", "'é' and x >= limit", "comparison", "x >= limit"),
        ("count = 0", "count = 1", "constant", "1"),
        ("return count", "print(count)", "missing return", "print(count)"),
        ("return count", "return cuont", "unknown name", "cuont"),
        ("    return count", "        return count", "first turn", "return count"),
        ("    return count\n", "", "missing ending", "for x in xs:"),
        ("count += 1", "count + 1", "dropped result", "count + 1"),
        ("count += 1", "count =+ 1", "assignment", "="),
        ("x > limit", "xs > limit", "name", "xs"),
        ("in xs", "in len(xs)", "extra call", "len(xs)"),
        ("    count = 0\n", "    global count\n", "never reset", "global count"),
    ],
)
def test_one_slip_is_marked_and_its_repair_passes(old, new, slip, text):
    source = "count = 0\n" * ("global" in new) + changed((old, new))
    verdict = verdict_on(BIG, source, search=True)
    assert (marked(verdict), verdict.is_proved, verdict.score) == ([(slip, text)], True, 0)
    mended = diagnosis(BIG, run(source))["source"]
    assert verdict_on(BIG, f"{source}\n{mended}").passed
    assert "# größer" in mended
    for line in set(mended.splitlines()) - set(source.splitlines()):
        assert line.strip() not in verdict.message.replace(verdict.spots[0]["line"], "")


def test_of_two_slips_the_first_is_marked_and_then_the_other():
    source = changed(("count = 0", "count = -1 + 2"), ("x > limit", "x >= limit"))
    verdict = verdict_on(BIG, source, search=True)
    assert [spot["where"] for spot in verdict.spots] == ["Line 2, in `big`"]
    assert "Two small changes" in verdict.message
    verdict = verdict_on(BIG, source.replace("-1 + 2", "0"), search=True)
    assert marked(verdict) == [("comparison", "x >= limit")]


def test_the_failing_case_comes_first_and_the_students_text_stays_text():
    verdict = verdict_on(BIG, changed(("x > limit:  #", "x >= limit:  # <b>")), search=True)
    assert verdict.message.startswith("`big([5], 5)` gives `1`; it should give `0`.")
    assert "\n    if x >= limit:  # <b> größer\n       ^^^^^^^^^^" in verdict.message
    assert "x &gt;= limit</mark>:  # &lt;b&gt;" in verdict_html(verdict)


@pytest.mark.parametrize(
    ("source", "changes"),
    [
        ("LIMIT = 0\ndef big(xs, n): return sum(x > n + LIMIT - 2 for x in xs)", None),
        (
            "def is_big(x, n): return x >= n\ndef big(xs, n): return sum(is_big(x, n) for x in xs)",
            1,
        ),
        ("def by(t): return lambda xs, n: sum(x >= n + t for x in xs)\nbig = by(0)", None),
        ("big = lambda xs, n: sum(x >= n for x in xs)", 1),
        ("def big(xs, n): return sum(x >= n for x in xs)\nbig = (lambda f: f)(big)", 1),
    ],
)
def test_a_repair_may_lie_in_what_the_answer_is_made_of(source, changes):
    mended = diagnosis(BIG, run(source))["source"]
    assert verdict_on(BIG, f"{source}\n{mended}").passed
    assert changes is None or mended.count("def ") <= changes


def test_the_students_variables_stay_as_they_were():
    logs = "    calls.append(xs)\n    global n\n    n += 1\n    count = 0"
    namespace = run("calls, n = [], 0" + changed(("    count = 0", logs), ("x >", "x >=")))
    seen = observe(BIG, namespace)
    before, calls = dict(namespace), list(namespace["calls"])
    assert diagnosed(BIG, namespace, seen, {})["diagnosis"]["source"]
    assert (namespace, namespace["calls"]) == (before, calls)


def test_code_that_touches_files_is_not_edited(tmp_path):
    writes = f"    open({str(tmp_path / 'log')!r}, 'a').close()\n    count = 0"
    assert not diagnosis(BIG, run(changed(("    count = 0", writes), ("x >", "x >="))))


def test_an_edit_that_doubles_a_list_for_ever_is_stopped():
    long = Exercise("long", asks="", cases=[((n,), n) for n in (60, 70, 80, 90)])
    source = "def long(n):\n  xs = [0]\n  ys = [0]\n  for _ in range(n):\n    xs = xs + ys\n"
    assert not verdict_on(long, source + "  return len(xs) * 7 % 11", search=True).spots


def test_a_repair_that_merely_fits_a_few_cases_is_refused():
    source = "def odd(n): return n > 5"
    few = Exercise("odd", asks="", cases=[((2,), False), ((5,), True)])
    assert verdict_on(few, source.replace(">", ">=")).passed
    assert not verdict_on(few, "def odd(n): return n > 2 + 3 * 1", search=True).spots
    ignoring = Exercise("add", asks="", cases=[((n, 0), n) for n in range(9)])
    assert not verdict_on(ignoring, "def add(a, b): return a + b.size", search=True).is_proved


def test_a_bare_value_is_not_given_away():
    guess = Exercise("guess", asks="", observe=int, judge=lambda n: None if n == 7 else "No.")
    assert verdict_on(guess, "guess = 6", search=True).message == "No."


def test_a_known_mistake_keeps_its_name_and_credit_beside_the_marked_line():
    edge = Mistake("edge", "Mind it.", like=lambda xs, n: sum(x >= n for x in xs), credit=0.5)
    exercise = Exercise("big", asks="", cases=BIG.cases, mistakes=[edge])
    verdict = verdict_on(exercise, changed(("x >", "x >=")), search=True)
    assert (verdict.mistake, verdict.score, marked(verdict)) == (
        "edge",
        0.5,
        [("comparison", "x >= limit")],
    )


NEVER = Exercise("f", asks="", observe=lambda f: repr(f(13)), judge=lambda seen: "Not right.")


@pytest.mark.parametrize(
    ("body", "slip"),
    [
        ("return t == 12 or 14", "or constant"),
        ("return 1 if hand_total else t + 2", "never called"),
        ("t + 1\nreturn -t", "dropped result"),
        ("for x in range(t):\n    return x + 1", "first turn"),
        ("return -t\nt = 2", "unreachable"),
        ("return 'it is {t}'.upper() + '{t}'", "missing f"),
        ("return [g(0) for g in [lambda x: n for n in range(t)]]", "late binding"),
        ("def g():\n    t -= 1\n    return t\nreturn g()", "outer variable"),
        ("xs = [t]\nxs = xs.append(1)\nreturn xs", "no result"),
        ("return -t\nprint('never')", None),  # true, but no cause of the failure
        ("return '{t}'.format(t=t)", None),
        ("for x in range(t):\n    return x", None),
        ("return [sorted('ab', key=lambda c: c * n) for n in range(t)]", None),
    ],
)
def test_a_slip_that_the_code_shows_is_named_without_a_repair(body, slip):
    verdict = verdict_on(NEVER, "def f(t):\n" + textwrap.indent(body, "    "), search=True)
    assert (verdict.mistake, verdict.is_proved) == (SLIPS[slip].name if slip else "", False)


@pytest.mark.parametrize(
    "forged",
    [5, {"spots": []}, {"spots": [{"slip": "x"}]}, {"spots": "ab", "source": 1, "is_plain": 1}],
)
def test_a_diagnosis_that_makes_no_sense_changes_nothing(forged):
    seen = json.loads(json.dumps(observe(BIG, run(changed(("x >", "x >="))))))
    assert judge(BIG, seen | {"diagnosis": forged}) == judge(BIG, seen)


def test_a_runaway_recursion_is_offered_its_call_tree():
    down = Exercise("down", asks="", cases=[((3,), 0)])
    assert "`call_tree(down, 3)`" in verdict_on(down, "def down(n): return down(n - 1)").message
