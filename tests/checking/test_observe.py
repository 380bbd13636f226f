import dataclasses
import json
import random
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.checking.tools import run, verdict_on
from twentyone import strategies
from twentyone.checking.answers import Answers
from twentyone.checking.catalogue import course, run_exercise_file
from twentyone.checking.judge import judge
from twentyone.checking.observe import observe
from twentyone.checking.render import verdict_html
from twentyone.checking.verdict import Verdict
from twentyone.exercises import Exercise, Mistake
from twentyone.support.errors import UserError

DEF = "def stop_at_17(hand, up):\n "


@pytest.mark.parametrize(
    "body",
    [
        "while True: pass",
        "while True: print('flood ' * 100)",
        "while True:\n  try:\n   while True: pass\n  except: pass",
    ],
)
def test_an_endless_loop_is_stopped_and_shown(body, monkeypatch, capsys):
    monkeypatch.setattr(course().find("stop_at_17"), "seconds", 0.1)
    tracer = sys.gettrace()
    verdict = verdict_on("stop_at_17", DEF + body)
    assert (verdict.status, verdict.line[:10]) == ("timeout", "while True")
    assert (capsys.readouterr().out, sys.gettrace()) == ("", tracer)


def test_an_exception_shows_the_students_own_line():
    source = "def helper(n):\n return hand_total(n)\n" + DEF + "return helper(up) < 17 or helper(3)"
    verdict = verdict_on("stop_at_17", source)
    assert (verdict.status, verdict.where) == ("error", "Line 2, in `helper`")
    assert verdict.line == "return hand_total(n)"
    assert "game.py" not in verdict.message


def test_leaving_python_is_an_error_like_any_other():
    assert verdict_on("stop_at_17", DEF + "raise SystemExit").status == "error"


@pytest.mark.parametrize(
    "source",
    [
        "",
        "stop_at = ...",
        "def stop_at(n): ...",
        "def stop_at(n): pass",
        "def stop_at(n):\n 'Docstring.'\n return ...",
        "def stop_at(n): raise NotImplementedError",
        "from twentyone.strategies import stop_at",
    ],
)
def test_not_started(source):
    assert verdict_on("stop_at", source).status == "missing"


def test_a_check_is_repeatable_and_leaves_no_trace():
    source = "import random\n" + DEF + "return random.random() < 0.5"
    state, code = random.getstate(), strategies.louis.__code__
    first = verdict_on("stop_at_17", source)
    assert random.getstate() == state
    random.random()
    assert verdict_on("stop_at_17", source) == first
    verdict_on("louis", "def louis(h, u): 1 / 0")
    assert strategies.louis.__code__ is code


def test_the_last_thing_the_student_bound_is_the_answer():
    answers, first, second = Answers(["louis"]), (lambda h, u: True), (lambda h, u: False)
    changes = [
        answers.note({"louis": value})
        for value in (strategies.louis, ..., first, second, strategies.louis, ...)
    ]
    assert changes == [["louis"]] * 4 + [[]] * 2
    assert answers["louis"] is second


junk = st.recursive(
    st.none() | st.integers(-30, 30) | st.text("HS1", max_size=3),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2)
    ),
    max_leaves=6,
)


@given(junk.filter(lambda data: data != 23))
def test_junk_data_passes_nothing(data):
    for name in ("stop_at", "test_strategy", "louis", "watch_player", "both", "both_works"):
        observation = {"outcome": "observed", "data": data, "remarks": []}
        assert not judge(course().find(name), observation).passed
        assert not judge(course().find(name), data).passed


@pytest.mark.parametrize(
    "answer", ["lambda *a: None", "lambda *a: 'x'", "lambda *a: [[]]", "object"]
)
def test_nonsense_passes_no_exercise_and_breaks_no_check(answer):
    namespace = run(f"answer = {answer}")
    answers = dict.fromkeys(course(), namespace["answer"])
    for exercise in course().values():
        observation = json.loads(json.dumps(observe(exercise, answers)))
        assert not judge(exercise, observation).passed, exercise


def test_a_students_text_stays_text():
    verdict = verdict_on("stop_at_17", DEF + "raise ValueError('<img src=x> `<b>`')")
    html = verdict_html(Verdict(**json.loads(json.dumps(dataclasses.asdict(verdict)))))
    assert "&lt;img src=x&gt;" in html
    assert "<img" not in html
    assert "<b>" not in html


@pytest.mark.parametrize(
    ("make", "complaint"),
    [
        (lambda: Exercise("two words", asks="", cases=[(1, 1)]), "named after the function"),
        (lambda: Exercise("f", asks=""), "needs one of"),
        (lambda: Exercise("f", asks="", observe=str), "needs one of"),
        (lambda: Exercise("f", asks="", cases=[(1, 1)], strategy=strategies.louis), "needs one of"),
        (lambda: Exercise("f", asks="", cases=[(1, 2, 3)]), "pair"),
        (lambda: Exercise("f", asks="", cases=[(1, 1)], points=-1), "points"),
        (lambda: Mistake("m", "says"), "needs like="),
        (lambda: Mistake("m", "says", like=1, credit=50), "0 to 1"),
    ],
)
def test_a_badly_written_exercise_is_explained(make, complaint):
    with pytest.raises(UserError, match=complaint):
        make()


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("x = 1", "makes no exercise"),
        ("x = 1\n1 / 0", "line 2: ZeroDivisionError"),
        ("def f(:", "SyntaxError"),
        ("from twentyone.exercises import *\nExercise('louis', asks='', cases=[(1, 1)])", "Rename"),
        (
            "from twentyone.exercises import *" + "\nExercise('f', asks='', cases=[(1, 1)])" * 2,
            "own.py already has an exercise f",
        ),
    ],
)
def test_a_bad_exercise_file_is_explained(text, complaint):
    with pytest.raises(UserError, match=complaint):
        course().plus([run_exercise_file("own.py", text)[1]]).chosen(["2"])
