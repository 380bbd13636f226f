"""What release 1.0.0 stored still opens, and earns what it earned."""

import json

import pytest

from tests.release import stored
from tests.release.kept import (
    RUN_NOTEBOOKS,
    assert_kept,
    assert_regrades_as_before,
    earnings,
    rows,
    unpacked,
)
from twentyone.widgets import leaderboard


@pytest.fixture
def folder(tmp_path):
    return unpacked("1.0.0", tmp_path)


@pytest.mark.parametrize("out", stored.GRADINGS)
def test_a_stored_output_folder_regrades_as_before(folder, out):
    assert_regrades_as_before(folder, out, stored.GRADINGS[out])


def test_a_new_output_folder_has_the_same_scores_out_of_the_same_total(folder):
    stored.twentyone(folder, "grade course --out new")
    before = earnings(folder / "graded-course" / "results.json")
    assert_kept(before, earnings(folder / "new" / "results.json"))
    half, worked = before["submissions"]
    assert 0 < half["score"] < worked["score"] == worked["max_score"] == 95


def test_worked_notebooks_pass_a_students_own_check(folder):
    stored.twentyone(
        folder, "check course/worked/08_blackjack.ipynb course/worked/09_counting.ipynb"
    )


@pytest.mark.parametrize(
    ("student", "which", "many"), [("worked", "*", 11), ("half", "0[1-4]*", 4)]
)
def test_notebooks_run_from_top_to_bottom(folder, student, which, many):
    printed = stored.python(folder / "course" / student, "-c", RUN_NOTEBOOKS, f"{which}.ipynb")
    assert printed.count("Ran to the end:") == many


def test_an_own_exercise_file_works_in_a_notebook(folder):
    def checked(student):
        answers = (folder / "own" / f"{student}.py").read_text("utf-8")
        return stored.python(folder / "exercises", "-c", f"import mine\n{answers}check(doubled)")

    assert "That is the square." in checked("mistaken")
    assert "That is the square." not in checked("right")


def test_a_stored_tournament_opens_and_is_held_again_under_the_same_pseudonyms(folder):
    def outcome():
        results = json.loads((folder / "tournament" / "tournament.json").read_bytes())
        names = rows(folder / "tournament" / "private-pseudonyms.csv")
        entries = {entry["name"]: entry for entry in results["entries"]}
        return {**results, "entries": entries, "names": names}

    before = outcome()
    assert leaderboard(folder / "tournament").children
    (folder / "tournament" / "tournament.json").unlink()
    stored.twentyone(folder, stored.TOURNAMENT)
    assert_kept(before, outcome())
