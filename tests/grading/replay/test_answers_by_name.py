"""Which definition counts, among cells, chapters and files."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.grading.running import (
    ALL_PASS,
    DOUBLE,
    FIRST,
    LOUIS,
    OFF_BY_ONE,
    STOP_AT,
    STOP_AT_17,
    TEST_STRATEGY,
    cells_of,
    four_answers,
    grade,
    notebook,
    notes,
    script,
    shipped,
    statuses,
)
from twentyone import __version__
from twentyone.checking.catalogue import chapter_names, chapter_part
from twentyone.grading.confinement.process import close_servers
from twentyone.grading.types import File
from twentyone.support.errors import UserError
from twentyone.tabulation.situations import SITUATIONS

BLANK = 'def stop_at(n):\n    """Hit below n."""\n    ...'
THIRD = 'from twentyone import *\nchapter("03_combinators")'


def stop_at(*files):
    return grade(*files)["exercises"]["stop_at"]


def passed(result):
    return {name for name, status in statuses(result).items() if status == "passed"}


def names_in(*chapters):
    return {exercise.name for chapter in chapters for exercise in chapter_part(chapter).exercises}


@pytest.mark.parametrize("chapter", chapter_names())
def test_a_solution_earns_its_chapter_and_an_untouched_notebook_nothing(chapter):
    result = grade(shipped("solutions", chapter), exercises=None)
    assert passed(result) == names_in(chapter) != set()
    assert set(statuses(result).values()) == {"passed", "missing"}  # no other chapter's name
    assert (result["chapters"], result["notes"]) == ([chapter], [])
    untouched = grade(shipped("notebooks", chapter), exercises=None)
    assert set(statuses(untouched).values()) == {"missing"}
    assert not any(outcome["mistake"] for outcome in untouched["exercises"].values())


@pytest.mark.parametrize("order", [1, -1], ids=["in order", "backwards"])
@pytest.mark.parametrize("form", ["notebook", "script"])
def test_merged_chapters_are_each_observed_when_they_end(form, order):
    chapters = list(chapter_names())[:6]  # chapter 4 redefines hand_total
    cells = [cell for name in chapters[::order] for cell in cells_of(shipped("solutions", name))]
    code = [text for kind, text in cells if kind == "code"]
    result = grade(notebook(*cells) if form == "notebook" else script(*code), exercises=None)
    assert passed(result) == names_in(*chapters)
    assert (result["chapters"], result["notes"]) == (chapters, [])


@settings(max_examples=15)
@given(st.permutations([STOP_AT_17, STOP_AT, TEST_STRATEGY, LOUIS, LOUIS, "", "oops(", "1 / 0"]))
def test_cells_may_be_added_moved_and_copied(cells):
    assert statuses(grade(notebook(FIRST, *cells))) == ALL_PASS


def test_the_last_definition_counts_and_the_feedback_says_so():
    outcome = stop_at(notebook(FIRST, STOP_AT, ("markdown", "Scratch:"), OFF_BY_ONE))
    assert (outcome["status"], outcome["cell"]) == ("failed", 4)
    assert "defined in cell 2 and again in cell 4" in outcome["message"]


@pytest.mark.parametrize("later", ["from twentyone.strategies import *", BLANK, FIRST])
def test_an_import_a_blank_or_the_first_cell_again_displaces_no_answer(later):
    assert stop_at(notebook(FIRST, OFF_BY_ONE, later))["status"] == "failed"
    assert stop_at(notebook(FIRST, f"{STOP_AT}\n{later}"))["status"] == "passed"


def test_an_import_from_the_library_is_no_answer():
    outcome = stop_at(notebook(FIRST, "from twentyone.strategies import stop_at"))
    assert outcome["status"] == "missing"
    assert "the library's" in outcome["message"]


def test_a_helper_may_be_defined_below_the_answer():
    answer = "def stop_at(n):\n    return lambda hand, up: below(hand, n)"
    helper = "def below(hand, n):\n    return hand_total(hand) < n"
    assert stop_at(notebook(FIRST, answer, helper))["status"] == "passed"


@pytest.mark.parametrize(
    ("name", "use"),
    [
        ("helpers.py", "from helpers import below"),
        ("helpers (1).py", "from helpers import below"),
        ("helpers-1.PY", "%run helpers.py"),
    ],
)
@pytest.mark.parametrize("folder", ["", "week 2/", "../../"])
def test_a_notebook_may_import_a_script_beside_it(name, use, folder):
    helpers = "# coding: cp1252\ndef below(total, n):  # café\n    return total < n"
    answer = "def stop_at(n):\n    return lambda hand, up: below(hand_total(hand), n)"
    work = notebook(FIRST, use, answer, name=f"{folder}work.ipynb")
    assert stop_at(File(folder + name, helpers.encode("utf-16")), work)["status"] == "passed"


@pytest.mark.parametrize("name", ["random.py", "twentyone.py", "json.py", "colorsys.py"])
def test_a_script_named_like_a_module_hides_nothing_and_is_graded(name):
    first = f"import random, colorsys\nrandom.seed(colorsys.ONE_THIRD)\n{FIRST}"
    work = notebook(first, STOP_AT_17, TEST_STRATEGY, LOUIS)
    assert statuses(grade(script(first, STOP_AT, name=name), work)) == ALL_PASS


def test_each_file_has_its_own_namespace():
    uses = notebook(FIRST, "def stop_at(n):\n    return lambda h, up: hand_total(h) < n + ZERO")
    assert stop_at(script("ZERO = 0"), uses)["status"] == "error"


def test_of_two_files_the_better_counts_and_the_feedback_says_so():
    old, new = notebook(FIRST, STOP_AT, name="a.ipynb"), notebook(FIRST, OFF_BY_ONE, name="b.ipynb")
    outcome = stop_at(old, new)
    assert (outcome["status"], outcome["file"]) == ("passed", "a.ipynb")
    assert "also in b.ipynb (cell 2). The one in a.ipynb (cell 2) counts" in outcome["message"]
    assert stop_at(old, notebook(FIRST, STOP_AT, name="c.ipynb"))["file"] == "c.ipynb"
    assert stop_at(old, notebook(FIRST, BLANK))["status"] == "passed"


def test_an_answer_in_its_own_chapter_beats_scratch_work_in_another():
    assert stop_at(four_answers(), notebook(THIRD, OFF_BY_ONE))["status"] == "passed"
    assert stop_at(notebook(FIRST, STOP_AT, THIRD, OFF_BY_ONE))["status"] == "passed"
    assert stop_at(notebook(FIRST, BLANK, THIRD, STOP_AT))["status"] == "passed"


def test_another_version_of_the_course_is_reported_and_graded():
    def work(version):
        return notebook(FIRST.replace('")', f'", version="{version}")'), STOP_AT)

    result = grade(work("0.9.0"))
    assert notes(result) == [("version", "work.ipynb", None)]
    assert "version 0.9.0" in result["notes"][0]["message"]
    assert statuses(result)["stop_at"] == "passed"
    assert grade(work(__version__))["notes"] == grade(work("1.0.0"))["notes"] == []
    assert notes(grade(work("1.99.0"))) == [("version", "work.ipynb", None)]


def test_an_instructors_exercise_is_graded_and_its_import_works():
    for answer, status in (("n + n", "passed"), ("n + 1", "failed")):
        work = notebook(f"import extra\ndef double(n):\n    return {answer}")
        result = grade(work, exercises=("double",), exercise_files=(DOUBLE,))
        assert statuses(result) == {"double": status}


def test_the_instructors_file_handed_back_in_earns_nothing():
    own = File(DOUBLE.name, DOUBLE.content + b"\ndef double(n):\n    return 2 * n\n")
    assert statuses(grade(own, exercises=("double",), exercise_files=(own,))) == {
        "double": "missing"
    }


def test_no_script_of_a_students_is_imported_before_confinement(tmp_path):
    own = DOUBLE.content + b"try:\n    import optional\nexcept ImportError:\n    pass"
    work = script(f"open({str(tmp_path / 'escaped')!r}, 'w')", "double = lambda n: 2 * n")
    files = {"exercises": ("double",), "exercise_files": (File("extra.py", own),)}
    assert statuses(grade(File("optional.py", work.content), **files)) == {"double": "passed"}
    assert list(tmp_path.iterdir()) == []


def test_a_script_on_the_graders_path_does_not_hide_the_students(tmp_path, monkeypatch):
    (tmp_path / "helpers.py").write_text("LIMIT = 0", encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    work = notebook(FIRST, "from helpers import LIMIT", STOP_AT_17.replace("< 17", "< LIMIT"))
    close_servers()  # a server keeps the path that it started with
    result = grade(script("LIMIT = 17", name="helpers.py"), work, exercises=("stop_at_17",))
    close_servers()
    assert statuses(result) == {"stop_at_17": "passed"}


def test_a_broken_exercise_file_or_an_unknown_exercise_is_the_instructors_to_mend():
    with pytest.raises(UserError, match=r"^mine\.py, line 2: NameError"):
        grade(exercise_files=(File("mine.py", b"\nExercise()"),))
    with pytest.raises(UserError, match="Did you mean `stop_at`"):
        grade(exercises=("stopat",))


def entry(body):
    work = notebook("from twentyone import *\nimport random", f"def my_strategy(hand, up):{body}")
    result = grade(work, exercises=(), tabulate=True)
    assert result == json.loads(json.dumps(result))
    return result["entry"]


def test_the_tournament_entry_comes_back_as_a_table():
    table = [float(situation.total < 15) for situation in SITUATIONS]
    assert entry("return hand_total(hand) < 15") == {
        "chances": table,
        "estimated": False,
        "problem": None,
    }
    assert entry("return random.random() < 0.5")["estimated"]
    assert "ZeroDivisionError" in entry("return 1 / 0")["problem"]
    assert entry("...") is None
