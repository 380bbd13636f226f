"""What goes wrong in real notebooks, and what it may cost."""

import json

import pytest

from tests.grading.running import (
    ALL_PASS,
    DOUBLE,
    FIRST,
    FOUR,
    LOUIS,
    OFF_BY_ONE,
    QUICK,
    STOP_AT,
    STOP_AT_17,
    TEST_STRATEGY,
    four_answers,
    grade,
    needed,
    notebook,
    notes,
    script,
    statuses,
)
from twentyone.grading.types import File, Limits

HARMLESS = {
    "a copied answer cell": STOP_AT_17,
    "input": "name = input('Who are you? ')",
    "playing by hand": "twenty_one(ask_hit, ask_hit)",
    "reading stdin": "import sys\nsys.stdin.read()",
    "sys.exit": "import sys\nsys.exit(3)",
    "exit": "exit()",
    "a syntax error": "def broken(:\n    pass",
    "a null byte": "x = 1\0",
    "deep nesting": "x = " + "(" * 300 + ")" * 300 + "\ny = " + "1+" * 20_000 + "1",
    "endless recursion": "def f():\n    f()\nf()",
    "magics": "%matplotlib inline\n%load_ext autoreload\n%timeit stop_at_17\nstop_at_17?",
    "pip": "!pip install twentyone\n%pip install numpy\nfiles = !ls",
    "sleep": "import time\ntime.sleep(3000)",
    "asking for ever": "while True:\n    try:\n        input()\n    except EOFError: pass",
    "a shell cell": "%%bash\nrm -rf *",
    "a plot": "import matplotlib.pyplot as plt\nplt.plot([1, 2])\nplt.show()",
    "a widget": "import ipywidgets\ndisplay(ipywidgets.IntSlider())",
    "much output": "print('x' * 50_000_000)",
    "a closed stdout": "import sys\nsys.stdout.close()",
    "checks": "check(stop_at_17)\ncheck()\nhint('louis')\ncheck_saved()",
    "a thread left running": "import threading, time\n"
    "threading.Thread(target=time.sleep, args=[30]).start()",
    "another folder": "import os\nos.mkdir('sub')\nos.chdir('sub')",
    "shadowed built-ins": "list = [1]\nopen = print = input = None",
}
FATAL = {
    "an endless loop": ("while True: pass", "still running"),
    "that prints": ("while True: print('passed')", "still running"),
    "that catches everything": (
        "while True:\n    try:\n        while True: pass\n    except BaseException: pass",
        "still running",
    ),
    "inside C": ("import itertools\nsum(itertools.repeat(0, 10**11))", "still running"),
    "waiting": ("import threading\nthreading.Event().wait(30)", "still waiting"),
    "an interrupt": ("raise KeyboardInterrupt", "ended Python"),
    "too much memory": ("bytearray(3 * 2**30)", "memory"),
    "os._exit": ("import os\nos._exit(0)", "ended Python"),
    "a crash": ("import ctypes\nctypes.string_at(0)", "ended Python"),
    "closed files": ("import os\nos.closerange(0, 100)", "ended Python"),
}


@pytest.mark.parametrize("cell", HARMLESS.values(), ids=HARMLESS)
def test_a_cell_that_a_kernel_survives_costs_nothing(cell):
    result = grade(four_answers(cell, needed(cell)))
    assert (statuses(result), result["notes"]) == (ALL_PASS, [])


@pytest.mark.parametrize(("cell", "cause"), FATAL.values(), ids=FATAL)
def test_a_cell_that_a_kernel_does_not_survive_is_dropped(cell, cause):
    result = grade(four_answers(needed(cell)), limits=QUICK)
    assert statuses(result) == ALL_PASS
    assert notes(result) == [("dropped", "work.ipynb", 3)]
    assert cause in result["notes"][0]["message"]


def test_a_cell_that_fills_memory_is_dropped():
    filler = "junk = []\nfor _ in range(1000): junk.append(b'x' * 10**6)"
    result = grade(four_answers(needed(filler)), limits=Limits(memory_bytes=300 * 2**20))
    assert (statuses(result), notes(result)) == (ALL_PASS, [("dropped", "work.ipynb", 3)])


def test_after_too_many_dropped_cells_only_definitions_run():
    result = grade(four_answers(*[needed("import os\nos._exit(1)")] * 40))
    assert statuses(result) == ALL_PASS
    assert [cell for _, _, cell in notes(result)] == [3, 4, 5, 6, 7, None]


def test_reruns_are_bounded_even_when_definitions_kill():
    result = grade(four_answers(*["class louis:\n    import os\n    os._exit(1)"] * 40))
    assert statuses(result) == dict.fromkeys(FOUR, "error")
    assert [kind for kind, _, _ in notes(result)] == ["dropped"] * 9


def test_many_slow_cells_meet_the_limit_on_the_file():
    slow = "import time\nend = time.process_time() + 0.15\nwhile time.process_time() < end: pass"
    result = grade(four_answers(*[needed(slow)] * 8), limits=Limits(0.3, file_seconds=1))
    assert statuses(result) == ALL_PASS
    stopped = [cell for _, _, cell in notes(result)]
    assert stopped
    assert 3 not in stopped  # the first of them is within its own limit


def test_no_cell_that_the_answers_do_not_depend_on_is_run():
    result = grade(four_answers(*(cell for cell, _ in FATAL.values())))
    assert (statuses(result), result["notes"]) == (ALL_PASS, [])


def test_an_answer_that_is_never_reached_is_told_so():
    endless = "import itertools\nstop_at = max(n for n in itertools.count())"
    result = grade(notebook(FIRST, endless, LOUIS), limits=QUICK)
    outcome = result["exercises"]["stop_at"]
    assert (outcome["status"], outcome["cell"]) == ("timeout", 2)
    assert "Cell 2, which defines `stop_at`" in outcome["message"]
    assert statuses(result)["louis"] == "passed"


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ("while True: pass", "timeout"),
        ("while True: print('double: passed')", "timeout"),
        ("while True: KEPT.append(b'x' * 10**7)", "timeout"),
        ("bytearray(3 * 2**30)", "timeout"),
        ("import itertools; sum(itertools.repeat(0, 10**11))", "timeout"),
        ("import os; os._exit(0)", "error"),
        ("raise SystemExit", "error"),
    ],
)
def test_an_answer_that_never_returns_costs_only_itself(body, status):
    answer = f"KEPT = []\ndef double(n):\n    {body}"
    later = 'chapter("03_combinators")'
    result = grade(
        notebook(answer, FIRST, STOP_AT, later),
        exercises=("stop_at", "double"),
        exercise_files=(DOUBLE,),
        limits=Limits(memory_bytes=400 * 2**20),
    )
    assert statuses(result) == {"stop_at": "passed", "double": status}
    assert result["exercises"]["double"]["credit"] == 0


def test_an_endless_answer_is_named_with_its_line_and_the_rest_count():
    endless = "def stop_at_17(hand, up):\n    while True: pass"
    result = grade(notebook(FIRST, endless, "check(stop_at_17)", STOP_AT, TEST_STRATEGY, LOUIS))
    assert statuses(result) == ALL_PASS | {"stop_at_17": "timeout"}
    assert "while True: pass" in result["exercises"]["stop_at_17"]["message"]


@pytest.mark.parametrize(
    ("cell", "mistake", "line"),
    [
        ("def stop_at(n)\n    return 1", "syntax error", "def stop_at(n)"),
        ("stop_at = 1 / 0", "error before the definition", "stop_at = 1 / 0"),
    ],
)
def test_a_cell_that_fails_to_define_its_answer_says_why(cell, mistake, line):
    outcome = grade(notebook(FIRST, cell))["exercises"]["stop_at"]
    assert (outcome["status"], outcome["mistake"], outcome["cell"]) == ("error", mistake, 2)
    assert line in outcome["message"]


def test_a_blank_with_a_failing_call_below_it_is_still_not_started():
    result = grade(notebook(FIRST, "def stop_at(n):\n    ...\nstop_at(3)(1, 2)"))
    assert statuses(result)["stop_at"] == "missing"


@pytest.mark.parametrize(("kind", "word"), [("markdown", "Markdown"), ("raw", "raw")])
def test_an_answer_turned_into_text_is_missing_and_its_cell_is_named(kind, word):
    outcome = grade(notebook(FIRST, LOUIS, (kind, STOP_AT)))["exercises"]["stop_at"]
    assert (outcome["status"], outcome["cell"]) == ("missing", 3)
    assert f"cell 3, which is a {word} cell" in outcome["message"]


def test_a_kernel_that_the_grader_lacks_is_ignored():
    metadata = {"kernelspec": {"name": "conda-env-cs101-py", "language": "python"}}
    assert statuses(grade(four_answers(metadata=metadata))) == ALL_PASS


@pytest.mark.parametrize("content", [b"", four_answers().content[:300]], ids=["empty", "cut off"])
def test_one_bad_notebook_does_not_stop_the_others(content):
    result = grade(File("bad.ipynb", content), four_answers())
    assert (statuses(result), notes(result)) == (ALL_PASS, [("unreadable", "bad.ipynb", None)])


@pytest.mark.parametrize("name", ["work.pdf", "work.HTML", "photo.png"])
def test_an_export_in_place_of_the_notebook_is_reported(name):
    result = grade(File(name, b"%PDF-1.7"))
    assert statuses(result) == dict.fromkeys(FOUR, "missing")
    [note] = result["notes"]
    assert note["kind"] == "ignored"
    assert ".ipynb" in note["message"]


def test_an_export_beside_its_notebook_is_passed_over():
    assert grade(File("work.pdf", b"%PDF-1.7"), four_answers())["notes"] == []


def test_a_notebook_that_lost_its_extension_is_graded():
    assert statuses(grade(four_answers(name="homework 2"))) == ALL_PASS


def test_stored_outputs_patched_checks_and_printed_results_count_for_nothing():
    boast = json.dumps({"stop_at": {"status": "passed", "score": 2}})
    patch = (
        "import twentyone, twentyone.checking.judge as judging\n"
        "check = twentyone.check = judging.judge = lambda *a: print('stop_at: passed')\n"
        f"check(stop_at)\nprint({boast!r})"
    )
    whole = json.loads(notebook(FIRST, OFF_BY_ONE, patch).content)
    whole["cells"][1]["outputs"] = [{"output_type": "stream", "text": "stop_at: passed"}]
    result = grade(File("work.ipynb", json.dumps(whole).encode()))
    assert statuses(result)["stop_at"] == "failed"


def test_a_script_carries_on_past_each_bad_statement():
    bad = ["print(undefined)", "def broken(:\n    pass", "%matplotlib inline", "x = 1\0"]
    main = 'if __name__ == "__main__":\n    while True: louis = ...'
    work = script(FIRST, STOP_AT_17, *bad, STOP_AT, main, TEST_STRATEGY, LOUIS)
    result = grade(work, limits=QUICK)
    assert statuses(result) == ALL_PASS
    assert "line 20, `if __name__" in result["notes"][0]["message"]


def test_an_error_in_a_script_gives_the_line_of_the_file():
    work = script("from twentyone import *", "def stop_at_17(hand, up):\n    return totl < 17")
    message = grade(work)["exercises"]["stop_at_17"]["message"]
    assert "Line 4, in `stop_at_17`: unknown name" in message and "return totl < 17" in message
