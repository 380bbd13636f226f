"""The grader's shortcuts, held against a real kernel that runs every cell."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from jupyter_client.manager import KernelManager

from tests.grading.running import (
    FIRST,
    FOUR,
    cells_of,
    four_answers,
    grade,
    needed,
    notebook,
    shipped,
    statuses,
)
from twentyone.grading.collect.reading import read
from twentyone.grading.replay.plan import Plan
from twentyone.grading.types import File

# Each ends with `answer` set, or not. A kernel decides which, and to what.
TRICKY = [
    ["answer = 1\n1 / 0\nanswer = 2"],
    ["answer = 1", "answer = 2\ndef broken(:"],
    ["answer = 1\nreturn 2\nanswer = 3"],
    ["import sys\nanswer = 1\nsys.exit()\nanswer = 2"],
    ["answer = 1\ncheck(never_defined)\nanswer = 2"],
    ["check('louis')\nhint('louis')\nanswer = 1"],
    ["answer = 1\nif ready('louis'):\n    answer = 2"],
    ["answer = __name__"],
    ["    answer = 4\n    answer += 1"],
    [">>> answer = 6"],
    ["%%time\nanswer = 7"],
    ["%%capture\nanswer = 8"],
    ["%time answer = 9"],
    ["answer = %time 5 + 5"],
    ["answer = 1", "%%timeit -n1 -r1\nanswer = 2"],
    ["%matplotlib inline\n!echo\nanswer = 11"],
    ["%%writefile mine.py\nvalue = 12", "from mine import value as answer"],
    ["%%writefile other.py\nanswer = 13", "%run other.py"],
    ["import asyncio\nawait asyncio.sleep(0)\nanswer = 14"],
    ["from __future__ import annotations", "def f(x: Unknown): return 15\nanswer = f(0)"],
    ["import dataclasses, pickle", "@dataclasses.dataclass\nclass A:\n    x: int = 16",
     "answer = pickle.loads(pickle.dumps(A())).x"],
    ["open('n.txt', 'w').write('17')", "answer = int(open('n.txt').read())"],
    ["from concurrent.futures import ThreadPoolExecutor as P\nanswer = sum(P().map(abs, [9, 9]))"],
    ["import numpy as np\nanswer = int(np.linalg.det(np.eye(3) * 2).round())"],
    ["import matplotlib.pyplot as plt\nfigure, (a, b) = plt.subplots(1, 2)\na.plot([1])\nx = 19",
     "answer = x"],
    ["import matplotlib.pyplot as plt\nheights, _, _ = plt.hist([1, 1, 2], bins=2)",
     "answer = int(heights[0])"],
    ["import matplotlib.pyplot as plt", "answer = 1\nplt.plot([1], [1, 2])\nanswer = 2"],
    ["import ipywidgets\nslider = ipywidgets.IntSlider(21)", "answer = slider.value"],
    ["from IPython.display import HTML, display\ndisplay(HTML('hi'))\nx = 22", "answer = x"],
    ["from IPython import get_ipython\nget_ipython().run_line_magic('matplotlib', 'inline')\n"
     "get_ipython().run_cell_magic('time', '', 'def f():\\n    return 23\\n')\nanswer = f()"],
    ["import IPython\nanswer = IPython.get_ipython().run_line_magic('time', '12 + 12')"],
    ["get_ipython().config.InlineBackend.figure_format = 'retina'\nimport math",
     "answer = math.isqrt(625)"],
    ["where = !pwd\nprint(where[0])\nanswer = 26"],
    ["answer = '''\n!not a command\n%nor a magic'''\n!echo\nanswer += str(7\n% 4)"],
    ["for n in (27,):\n    !echo\n    %time answer = n"],
    ["def setup():\n    global answer\n    answer = 28", "setup()"],
    ["answer = []\ndef fill(items):\n    items.append(29)", "fill(answer)"],
    ["rows = [[]]\ndef fill():\n    for row in rows:\n        row.append(30)", "fill()",
     "answer = rows"],
    ["answer = [31]", "alias = answer", "alias.pop()"],
    ["known = {}\ndef register(f):\n    known[f.__name__] = 32",
     "@register\ndef f(): pass", "answer = known"],
    ["import itertools\ncount = itertools.count(32)", "print(next(count))", "answer = next(count)"],
    ["import random\nrandom.seed(34)", "answer = random.random()"],
    ["exec('answer = 35')"],
    ["hidden_36 = 36", "answer = eval('hidden_' + '36')"],
    ["match (37, 0):\n    case (answer, _): pass"],
    ["[answer := n for n in (38,)]"],
    ["answer = t = {}", "t.update(a=39)"],
    ["answer, systems = {}, {}", "systems['hilo'] = answer", "systems['hilo'][2] = 40"],
    ["def make_table():\n    rows = {}\n    return rows.__setitem__, rows.get",
     "put, tag = make_table()", "for n in (1, 2): put(n, 41)", "answer = tag(2)"],
    ["from functools import singledispatch\n@singledispatch\ndef tag(x): return 0",
     "@tag.register\ndef _(x: int): return 42", "answer = tag(1)"],
    ["def define(name): globals()[name] = 43", "define('ans' + 'wer')"],
    ["box = []\ndef fill(): box.append(44)", "fill()", "while not box: pass\nanswer = box"],
    ["2 * 20", "6", "7;", "print(8)", "answer = _ + __"],
    ["predict('old_hand', 15)", "if ready('old_hand'):\n    answer = 45"],
]  # fmt: skip

# Statements from which notebooks are generated.
OPENING = """a, b, box, other = 1, 2, [3], [4]
answer = 0
def put(items): items.append(a)
def bump():
    global b
    b += 1
def peek(): return len(box) + b
def counter():
    n = 0
    def step():
        nonlocal n
        n += 1
        return n
    return step
tick = counter()
def make_table():
    rows = {}
    return rows.__setitem__, rows.get
store, look = make_table()
class Pile:
    shared = []
    def __init__(self, cards): self.cards = cards
    def push(self): self.cards.append(a)
    @classmethod
    def note(cls): cls.shared.append(b)
pile, shelf = Pile(other), {"box": box}
def listed(f):
    shelf[f.__name__] = [a]
    return f"""
PIECES = [
    "a = a + b", "b = peek()", "a += 1", "del a", "box = [a]", "other = box", "box.append(b)",
    "other.pop()", "box[0] = a", "put(box)", "put(other)", "bump()", "tick()", "a = tick()",
    "print(peek())", "1 / 0", "nothing", "b = box[5]", "for a in box: b += a", "if a > 2: b = 0",
    "def peek(): return a", "%time bump()", "%time a = 7", "answer = a", "answer = peek()",
    "answer = [answer, b, *box]", "answer = tuple(other)", "x = (", "a = 5; b = 6",
    # aliases
    "box = twin = [b]", "twin = box", "twin += [a]", "shelf['box'] = other", "shelf['box'].pop()",
    "add = box.append", "add(b)", "[row.append(0) for row in (box, other)]", "_ = put(twin)",
    # closures
    "store(1, a)", "for n in (1, 2): store(n, b)", "a = look(1, 0)", "(lambda: bump())()",
    "again = tick", "again()", "store, look = make_table()",
    # classes
    "pile.push()", "Pile(box).push()", "Pile.note()", "pile = Pile(box)", "pile.note()",
    "class Sub(Pile):\n    Pile.shared.append(a)", "setattr(Pile, 'shared', box)",
    # decorators
    "@listed\ndef first(): pass", "@listed\nclass Second: pass", "listed(bump)()",
    "@(lambda f: f())\ndef run(): box.append(9)",
]  # fmt: skip

# Freezing spares `%reset` a search for garbage among all that was ever imported.
EMPTYING = "import gc\ngc.freeze()\n%xmode Minimal\n%reset -f"

IN_THE_KERNEL = """
from twentyone.checking.catalogue import chapter_names, chapter_part, course
from twentyone.checking.session import SESSION
_asked = chapter_part("02_strategies").exercises
told = {e.name: SESSION.verdict_here(e, globals()).status for e in _asked}
"""


@pytest.fixture(scope="module")
def kernel(tmp_path_factory):
    """Runs cells in an emptied namespace, carrying on past errors, and gives one name's repr."""
    manager = KernelManager(kernel_name="python3")
    manager.start_kernel(cwd=str(tmp_path_factory.mktemp("kernel")))
    client = manager.client()
    client.start_channels()
    client.wait_for_ready(timeout=120)

    def run(cells, name):
        options = {"allow_stdin": False, "stop_on_error": False, "timeout": 300, "reply": True}
        for cell in [EMPTYING, *cells]:
            client.execute(cell, **options)
        reply = client.execute("", user_expressions={"it": f"repr({name})"}, **options)
        return eval(reply["content"]["user_expressions"]["it"]["data"]["text/plain"])

    yield run
    client.stop_channels()
    manager.shutdown_kernel(now=True)


def assert_passes_as_in(kernel, cells):
    """The exercise asks for whatever the kernel is left with."""
    right = kernel([FIRST, *cells], "answer")
    source = (
        "from twentyone.exercises import Exercise\n"
        f"Exercise('answer', asks='?', observe=repr, judge=lambda x: None if x == {right!r} else x)"
    )
    own = (File("echo.py", source.encode()),)
    result = grade(notebook(FIRST, *cells), exercises=("answer",), exercise_files=own)
    outcome = result["exercises"]["answer"]
    assert (outcome["status"], result["notes"]) == ("passed", []), (right, outcome["message"])


@pytest.mark.parametrize("cells", TRICKY, ids=lambda cells: json.dumps(cells)[:50])
def test_what_a_kernel_is_left_with_passes(kernel, cells):
    assert_passes_as_in(kernel, cells)


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.lists(st.lists(st.sampled_from(PIECES), min_size=1, max_size=4), min_size=3, max_size=7))
def test_so_does_what_a_generated_notebook_leaves(kernel, cells):
    last = "answer = [answer, peek(), tick(), look(1), pile.cards, Pile.shared, shelf]"
    assert_passes_as_in(kernel, [OPENING, *map("\n".join, cells), last])


def test_a_chapter_with_its_displays_skipped_earns_what_it_earns_in_a_kernel(kernel):
    cells = [
        text for kind, text in cells_of(shipped("solutions", "02_strategies")) if kind == "code"
    ]
    cells = [text.replace("< n", "<= n") for text in cells[:-1]]  # a mistake, and no check_saved
    cells.append("def add_10(n):\n    return n + 10")
    cells.append("def stop_at_17(hand, up):\n    return hand_total(hand) < add_10(7)")
    real = eval(kernel([*cells, IN_THE_KERNEL], "told"))
    assert (real["stop_at"], real["stop_at_17"]) == ("failed", "passed")
    assert statuses(grade(notebook(*cells), exercises=tuple(real))) == real

    plan = Plan(read(notebook(*cells)))
    assert len(plan.from_the_top(set(real))) < len(plan.statements) * 2 / 3


def test_a_run_inside_a_kernel_shows_nothing_and_leaves_its_variables(kernel):
    shows = needed("from IPython.display import display\ndisplay(1)\nready('louis')\nmine = 2")
    run = f"""
from IPython.utils.capture import capture_output
from twentyone.grading.score.one_student import grade_one
from twentyone.grading.types import File, Settings
mine = 1
with capture_output() as screen:
    result = grade_one([{four_answers(shows)!r}], Settings({FOUR!r}, in_this_process=True))
told = [each["status"] for each in result["exercises"].values()], screen.outputs, screen.stdout
"""
    seen = kernel([FIRST, run], "(*told, mine, 'louis' in dir(), hasattr(get_ipython(), 'kernel'))")
    assert eval(seen) == (["passed"] * 4, [], "", 1, False, True)
