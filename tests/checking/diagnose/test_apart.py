"""The search touches nothing of the student's, and cannot hang their kernel or fill its memory."""

import logging
import random
import sys
import textwrap

import pytest

from tests.checking.tools import marked, run, verdict_on
from twentyone.checking.catalogue import course
from twentyone.checking.diagnose.limits import Meter, OutOfSteps, compiled_with_steps, no_files
from twentyone.checking.diagnose.program import program_of
from twentyone.checking.diagnose.search import Search, diagnosed
from twentyone.checking.judge import judge
from twentyone.checking.observe import observe
from twentyone.exercises import Exercise

LISTS = [[1, 9, 4], [5], [], [5, 6, 5, 7], [8, 8, 2], [0, 3]]
BIG = Exercise("big", asks="", cases=[((xs, 5), len([x for x in xs if x > 5])) for xs in LISTS])


def with_a_slip(before, line):
    return f"{before}\ndef big(xs, n):\n    {line}\n    return sum(x >= n for x in xs)"


def searched(exercise, namespace, state):
    """The verdict, once it is seen that the search has left the value of `state` as it was."""
    seen = observe(exercise, namespace)
    names, before = dict(namespace), repr(eval(state, namespace))
    verdict = judge(exercise, diagnosed(exercise, namespace, seen, course()))
    assert repr(eval(state, namespace)) == before
    assert namespace == names
    return verdict


COUNTER = """
def make():
    n = 0
    def tick(by=1):
        nonlocal n
        n += by
        return n
    return tick
tick = make()
"""


@pytest.mark.parametrize(
    ("before", "line", "state"),
    [
        ("class Log:\n    calls = []", "Log.calls.append(xs)", "Log.calls"),
        ("class Log: pass\nlog = Log()\nlog.n = 0", "log.n += 1", "log.n"),
        (COUNTER, "tick()", "tick(0)"),
        ("log = []\nnote = log.append", "note(xs)", "log"),
        ("log = other = []", "other.append(xs)", "log"),
        ("log = []\nlogs = {'big': log}", "logs['big'].append(1)", "log"),
        ("def note(x, log=[]):\n    log.append(x)", "note(1)", "note.__defaults__"),
        ("def note():\n    note.n += 1\nnote.n = 0", "note()", "note.n"),
        ("from collections import deque\nlog = deque()", "log.append(1)", "log"),
        ("import random\nrng = random.Random(1)", "rng.random()", "rng.getstate()"),
        ("import random", "random.random()", "random.getstate()"),
        ("log = []", "globals()['log'].append(1) if log is not None else 0", "log"),
        ("ids = iter(range(10**4))", "next(ids)", "ids.__reduce__()"),
    ],
)
def test_the_cause_is_found_and_the_students_objects_stay_as_they_were(before, line, state):
    verdict = searched(BIG, run(with_a_slip(before, line)), state)
    assert marked(verdict) == [("comparison", "x >= n")]


def test_a_class_attribute_keeps_all_its_cards():
    source = """
        class Deck:
            CARDS = [v for v in range(1, 11) for _ in range(4)]
        def fresh_deck():
            cards = list(Deck.CARDS); cards.pop(); return tuple(cards)
    """
    namespace = run(source)
    assert searched(course()["fresh_deck"], namespace, "Deck.CARDS").is_proved
    assert len(namespace["Deck"].CARDS) == 40


@pytest.mark.parametrize(
    ("before", "line"),
    [
        ("import my_notes", "my_notes.LOG.append(1)"),
        ("from my_notes import note", "note(1)"),
        ("from my_notes import *", "note(1)"),
        ("from my_notes import LOG", "LOG.append(1)"),
        ("", "import my_notes; my_notes.note(1)"),
    ],
)
def test_the_students_own_module_is_run_again(before, line, tmp_path, monkeypatch):
    (tmp_path / "my_notes.py").write_text("LOG = []\ndef note(x):\n    LOG.append(x)\n")
    monkeypatch.syspath_prepend(tmp_path)
    try:
        verdict = searched(BIG, run(with_a_slip(before, line)), "__import__('my_notes').LOG")
    finally:
        del sys.modules["my_notes"]
    assert marked(verdict) == [("comparison", "x >= n")]


@pytest.mark.parametrize(
    ("before", "line"),
    [
        ("", "with open(PATH, 'a') as file: file.write('x')"),
        ("file = open(PATH, 'a', buffering=1)", "print(1, file=file)"),
        ("from pathlib import Path", "Path(PATH).write_text(Path(PATH).read_text() + 'x')"),
        ("import os", "os.truncate(PATH, os.path.getsize(PATH) + 1)"),
        ("import logging", "logging.getLogger('a student').warning('x')"),
    ],
)
def test_no_file_is_written(before, line, tmp_path):
    (path := tmp_path / "log").touch()
    logging.getLogger("a student").addHandler(handler := logging.FileHandler(path))
    namespace = run(with_a_slip(f"PATH = {str(path)!r}\n{before}", line))
    try:
        searched(BIG, namespace, "__import__('os').path.getsize(PATH)")
    finally:
        logging.getLogger("a student").removeHandler(handler)
        namespace.get("file", handler).close()
        handler.close()
    assert path.stat().st_size  # by the student's own run


@pytest.mark.parametrize(
    "code",
    [
        "from itertools import cycle\nlist(cycle([1]))",
        "import itertools\nsum(itertools.count())",
        "import itertools as it\n0 in it.repeat(1)",
        "from itertools import *\nlist(permutations(range(52)))",
        "sum(range(10**12))",
        "list(iter(int, 1))",
        "[0] * 10**10",
        "9 ** 9 ** 9",
        "pow(9, 9 ** 9)",
        "1 << 10**11",
        "import math\nmath.factorial(10**8)",
        "xs = [1]\nxs *= 10**10",
        "xs = [1]\nxs.extend(map(abs, xs))",
        "xs = [1]\nxs += iter(xs)",
        "n = 3\nfor _ in range(99): n *= n",
        "xs = [1]\nfor _ in range(99): xs = [*xs, *xs]",
        "s = 'a'\nfor _ in range(99): s = f'{s}{s}'",
        "s = 'a'\nfor _ in range(99): s = s.replace('a', 'aa')",
        "def f(n):\n  if n == 0: return [1]\n  half = f(n - 1)\n  return half + half\nf(99)",
        "while True:\n  try:\n    while True: pass\n  except: pass",
    ],
)
def test_endless_or_huge_work_runs_out_of_steps(code):
    with no_files(), pytest.raises(OutOfSteps):
        program_of(["f"], run("def f(): pass")).build([compiled_with_steps(code)], meter=Meter(999))


def test_counting_changes_no_result():
    code = """
        from itertools import count, islice
        xs = [1, 2]; same = xs; xs *= 2; xs += (n for n in (3,)); xs.extend(range(2))
        table = {"n": 2}; table["n"] **= 3; first, *rest = xs
        match xs:
            case [1, *_] if len(xs) > 2: kind = f"{first + len(rest):>3}"
        result = same, table, kind, list(islice(count(5), 2)), 2 ** -1, (lambda: 0)(), 1 << 3
    """
    with no_files():
        counted = compiled_with_steps(textwrap.dedent(code))
        namespace = program_of(["f"], run("def f(): pass")).build([counted])
    assert namespace["result"] == ([1, 2, 1, 2, 3, 0, 1], {"n": 8}, "  7", [5, 6], 0.5, 0, 8)


def test_a_shoe_on_an_endless_iterator_gets_its_verdict():
    answer = "from itertools import cycle\ndef make_shoe(cards):\n pile = cycle(cards)\n"
    assert not verdict_on("make_shoe", answer + " return next(pile)", search=True).passed


@pytest.mark.parametrize(
    "filling",
    [
        "for n in (4, 5): TABLE[n] = n",
        "TABLE.update({5: 5})",
        "def put(n): TABLE[n] = n\nput(5)",
        "alias = TABLE\nalias[5] = 5",
    ],
)
def test_a_table_is_there_however_it_was_filled(filling):
    answer = f"TABLE = {{}}\n{filling}\ndef big(xs, n): return sum(x >= TABLE[n] for x in xs)"
    assert marked(verdict_on(BIG, answer, search=True)) == [("comparison", "x >= TABLE[n]")]


def test_no_cause_is_claimed_for_a_program_that_is_not_the_students():
    namespace = run("def limit(n): return n\ndef big(xs, n): return sum(x > limit(n) for x in xs)")
    exec("def limit(n): return n - 1", namespace)  # its source is not to be had
    assert not searched(BIG, namespace, "0").spots


def test_the_work_of_a_search_is_counted_the_same_every_time():
    source = "def big(xs, n):\n  c = 1\n  while xs:\n    c += xs[0] >= n\n  return c"
    ends = set()
    for seed in (1, 2):
        random.seed(seed)
        search = Search(BIG, program_of(["big"], run(source)), {})
        ends.add((repr(search.diagnosis(is_named=False)), search.trials.work))
    assert len(ends) == 1
