"""The students' exercise file, for many ordinary ways to write the instructor's.

Each way asks for `room`, whose hidden case is 98765 and whose solution says `secret`.
"""

import ast
import math
import re
from fractions import Fraction
from pathlib import Path
from types import ModuleType

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.checking.tools import verdict_on
from twentyone.checking.catalogue import run_exercise_file
from twentyone.publishing.exercise_file.building import students_file
from twentyone.publishing.exercise_file.program import HandoutProgram
from twentyone.support.errors import UserError

TOP = '''"""A secret remark."""
from twentyone.exercises import *

def solution(secret):  # a secret remark
    return max(0, 21 - secret)

CASES, HIDDEN = [(5, 16), (12, 9), (25, 0)], [((98765,), 0), ((-98765,), 98786)]
def observe(f): return [f(5), f(25)]
def judge(seen): return None if seen == [16, 0] else 'No.'
'''
RIGHT, WRONG = "def room(total): return max(0, 21 - total)", "def room(total): return 21 - total"
ROOM = 'Exercise("room", asks="Room.", hidden=HIDDEN, {})\n'
PLAIN = ROOM.format("cases=CASES")
SECTIONS = Path(__file__).with_name("exercise_files.txt").read_text("utf-8").split("\n== ")[1:]
FILES = dict(section.split("\n", 1) for section in SECTIONS)
WAYS = {name: text for name, text in FILES.items() if ":" not in name}
LEAKS = {name: text for name, text in FILES.items() if ":" in name}


def built(text, *cells):
    return students_file("hw.py", TOP + text, cells)


@pytest.mark.parametrize("way", WAYS.values(), ids=WAYS)
def test_the_students_check_works_and_no_secret_is_left(way, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = built(way).text
    assert not [word for word in ("secret", "98765", tmp_path.name) if word in text], text
    [room] = (each for each in run_exercise_file("hw.py", text)[1].exercises if each.name == "room")
    assert room.hidden in (1, 2, 3)
    assert [verdict_on(room, answer).status for answer in (RIGHT, WRONG)] == ["passed", "failed"]


@pytest.mark.parametrize("heading", LEAKS)
def test_a_secret_that_a_check_needs_stops_the_release(heading):
    with pytest.raises(UserError, match=re.escape(heading.partition(": ")[2])):
        built(LEAKS[heading])


def test_each_function_that_is_shipped_is_listed():
    mistake = "mistakes=[Mistake('m', 's', like=lambda t: 21 - t)]"
    file = built(ROOM.format(f"observe=observe, judge=judge, {mistake}"))
    assert (file.functions, file.judged) == (["observe", "judge", "lambda (line 10)"], ["room"])
    assert verdict_on(run_exercise_file("hw.py", file.text)[1].exercises[0], WRONG).mistake == "m"


@pytest.mark.parametrize(
    "cells",
    [
        ["import hw", "hw.given()"],
        ["import hw as h\nh.given()"],
        ["from hw import (\n  given as g,\n)"],
        ["from hw import *", "%time pass\ndef room(solution): return given(solution)"],
    ],
)
def test_what_the_notebook_takes_from_the_file_is_shipped(cells):
    assert built("def given(): pass\ndef other(): pass\n" + PLAIN, *cells).functions == ["given"]


simple = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text()
simple |= st.binary() | st.fractions() | st.text('\n"\\a')
values = st.recursive(
    simple | st.sets(simple) | st.frozensets(simple),
    lambda inner: st.lists(inner) | st.tuples(inner) | st.dictionaries(simple, inner),
    max_leaves=10,
)


@given(values | st.just([math.inf, -0.0, Fraction(1, 3), range(2, 9, 3), 1j]))
def test_data_comes_back_as_it_was(value):
    program = HandoutProgram(ModuleType("hw"), ast.parse(""))
    program.add(f"value = {program.expression(value)}")
    exec(program.text, names := {})
    assert names["value"] == value
    assert type(names["value"]) is type(value)
