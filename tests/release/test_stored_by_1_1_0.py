"""What release 1.1.0 stored still opens, and earns what it earned."""

import json
import shutil

import pytest

from tests.release import stored
from tests.release.kept import RUN_NOTEBOOKS, assert_regrades_as_before, unpacked
from twentyone.publishing.site.work import put_back

UNSEEN = "I put this above the heading"


@pytest.fixture
def folder(tmp_path):
    return unpacked("1.1.0", tmp_path)


def scores(out):
    results = json.loads((out / "results.json").read_bytes())
    return [(each["score"], each["max_score"]) for each in results["submissions"]]


def sources(path):
    return ["".join(cell["source"]) for cell in json.loads(path.read_bytes())["cells"]]


@pytest.mark.parametrize("out", ["graded-course", "graded-site"])
def test_a_stored_output_folder_regrades_as_before(folder, out):
    assert_regrades_as_before(folder, out, stored.GRADINGS_OF_1_1_0[out])


def test_a_mark_stands_and_is_flagged_where_its_marker_never_saw_some_text(folder):
    before = scores(folder / "graded-term")
    page = folder / "graded-term/marking/seven_of_ten.html"
    assert UNSEEN not in page.read_text("utf-8")
    assert_regrades_as_before(folder, "graded-term", stored.GRADINGS_OF_1_1_0["graded-term"])
    assert scores(folder / "graded-term") == before
    assert None not in [score for score, _ in before]
    assert UNSEEN in page.read_text("utf-8")


def test_a_started_handout_keeps_every_answer_through_an_update(folder):
    mine = folder / "class/student-2"
    blank = sources(folder / "handout/02_strategies.ipynb")
    written = [text for text in sources(mine / "02_strategies.ipynb") if text not in blank]
    assert len(written) > 8
    stored.twentyone(folder, "release --assignment term.toml --out newer")
    stored.twentyone(folder, "update class/student-2 --from newer")
    updated = sources(mine / "02_strategies.ipynb")
    assert [text for text in updated if text in written] == written
    assert any("practice(" in text for text in updated)
    before = scores(folder / "graded-term")
    stored.twentyone(folder, f"{stored.GRADINGS_OF_1_1_0['graded-term']} --out graded-term")
    assert scores(folder / "graded-term") == before


def test_a_handouts_exercise_file_still_checks_answers(folder):
    program = """from twentyone import *
import exam_exercises
def safe_card(total): return 20 - total
def pairer(n): return lambda x: (n, x)
check(safe_card)
check(pairer)"""
    said = stored.python(folder / "handout", "-c", program)
    assert "21 is safe." in said and "pairer: passed" in said


def test_a_stored_autograder_gives_the_same_scores(folder):
    def points():
        results = json.loads((folder / "gradescope/results/results.json").read_bytes())
        return results["score"], [(test["name"], test["score"]) for test in results["tests"]]

    before = points()
    shutil.rmtree(folder / "gradescope/results")
    stored.python(folder, "-m", "twentyone.publishing.gradescope", "gradescope")
    assert points() == before


def test_the_sites_zip_is_put_back_whole(folder):
    site = folder / "site"
    site.mkdir()
    list(put_back((folder / "from-the-site/student-1.zip").read_bytes(), site))
    started = sources(folder / "class/student-1/02_strategies.ipynb")
    assert sources(site / "02_strategies.ipynb") == [*started, "my_note = 'tréfle ♣'"]


def test_the_notebooks_that_it_added_run_from_top_to_bottom(folder):
    added = ["0[36][ab]*.ipynb", "11*.ipynb"]
    printed = stored.python(folder / "course/worked", "-c", RUN_NOTEBOOKS, *added)
    assert printed.count("Ran to the end:") == 4
