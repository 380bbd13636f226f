"""The first cell, `progress()`, `check_saved()` and `grade` give one account of the work."""

import json
import os
import sys
import zipfile
from pathlib import Path
from types import ModuleType

import pytest

from tests.grading.classroom import grade, students
from tests.grading.running import LOUIS, OFF_BY_ONE, STOP_AT
from twentyone import check_saved, progress
from twentyone.checking import session
from twentyone.checking.catalogue import course
from twentyone.checking.notebook.saved_work import SavedWork
from twentyone.checking.notebook.whereabouts import welcome_back
from twentyone.support.edition import Edition, course_edition
from twentyone.support.notebooks import as_text
from twentyone.support.stamps import stamp

FIRST = "from twentyone import *\nchapter('02_strategies', exercises=['stop_at', 'louis'])"
BLANKS = {"stop_at": "def stop_at(n): ...", "louis": "def louis(hand, up): ..."}


def chapter_with(blanks=BLANKS, **answers):
    cells = [{"cell_type": "code", "id": "top", "source": FIRST}]
    for name, blank in blanks.items():
        cells.append({"cell_type": "markdown", "id": f"about-{name}", "source": name})
        cells.append({"cell_type": "code", "id": name, "source": blank})
    notebook = stamp({"cells": cells, "metadata": {}})
    for cell in cells:
        cell["source"] = answers.get(cell["id"], cell["source"])
    return notebook


def save(stem, hour, **answers):
    path = Path(f"{stem}.ipynb")
    path.write_text(as_text(chapter_with(**answers)))
    os.utime(path, (hour * 3600, hour * 3600))


@pytest.fixture
def accounts(tmp_path, monkeypatch, capsys):
    """What the first cell, `progress()` and `check_saved()` say with this file open."""
    (tmp_path / "synthetic").mkdir()
    monkeypatch.chdir(tmp_path / "synthetic")
    monkeypatch.setitem(sys.modules, "__main__", main := ModuleType("__main__"))
    monkeypatch.setattr(session, "SESSION", session.Session(chapter="02_strategies"))

    def accounts(stem):
        main.__session__ = f"{stem}.ipynb"
        said = []
        for ask in (
            lambda: welcome_back(vars(main), "02_strategies", course()),
            progress,
            check_saved,
        ):
            capsys.readouterr()
            ask()
            said.append(" ".join(capsys.readouterr().out.split()))
        return said

    return accounts


def graded(tmp_path):
    (tmp_path / "class").mkdir()
    (tmp_path / "class/synthetic").symlink_to(tmp_path / "synthetic")
    grade(tmp_path / "class", tmp_path / "out", "--exercises", "stop_at,louis")
    [student] = json.loads((tmp_path / "out/results.json").read_bytes())["submissions"]
    return {name: (mark["status"], mark["file"]) for name, mark in student["exercises"].items()}


def test_a_wrong_try_in_a_clean_copy_costs_nothing(accounts, tmp_path):
    save("02_strategies", 1, stop_at=STOP_AT, louis=LOUIS)
    save("02_strategies_clean", 2, stop_at=OFF_BY_ONE)
    first_cell, overview, saved = said = accounts("02_strategies_clean")
    assert all("in 02_strategies.ipynb and 02_strategies_clean.ipynb" in each for each in said)
    assert "2 of 2 passed" in overview and "2 of 2 passed" in saved
    assert "next exercise" not in first_cell
    assert set(graded(tmp_path).values()) == {("passed", "02_strategies.ipynb")}


def test_an_older_copy_counts_for_nobody_and_all_say_so(accounts, tmp_path):
    save("02_strategies", 1, stop_at=STOP_AT, louis=LOUIS)
    save("02_strategies-Copy1", 2, stop_at=STOP_AT)
    first_cell, overview, saved = said = accounts("02_strategies")
    assert all("02_strategies.ipynb does not count" in each for each in said)
    assert "1 of 2 passed" in overview and "1 of 2 passed" in saved
    assert "next exercise is louis" in first_cell and "Go on with louis" in overview
    assert graded(tmp_path)["louis"][0] == "missing"


def test_a_blank_copy_replaces_no_work(accounts, tmp_path):
    save("02_strategies", 1, stop_at=STOP_AT, louis=LOUIS)
    save("02_strategies (1)", 2)
    assert "2 of 2 passed" in accounts("02_strategies")[1]
    assert set(graded(tmp_path).values()) == {("passed", "02_strategies.ipynb")}


def test_after_a_wrong_answer_both_name_the_same_next_exercise(accounts):
    save("02_strategies", 1, stop_at=OFF_BY_ONE)
    first_cell, overview, _ = accounts("02_strategies")
    assert "next exercise is louis" in first_cell and "Go on with louis" in overview
    assert "not right yet: stop_at" in overview


@pytest.mark.parametrize(
    ("written", "next_name"),
    [
        ("", "a"),
        ("a", "b"),
        ("b", "first"),
        ("first", "c"),
        ("first c", "last"),
        ("first last", None),
    ],
)
def test_a_step_is_next_only_on_the_way_to_a_blank_exercise(written, next_name):
    names = ["a", "b", "first", "c", "last", "d"]
    blanks = {name: f"def {name}(n):\n    return n + ..." for name in names}
    notebook = chapter_with(blanks, **{name: f"{name} = 1" for name in written.split()})
    place = SavedWork({Path("a.ipynb"): notebook}, {}).next_place({"first", "last"}, set("abcd"))
    assert (place and place.exercise) == next_name


def zipped(path, files, comment=b""):
    with zipfile.ZipFile(path, "w") as archive:
        archive.comment = comment
        for name, text in files.items():
            archive.writestr(name, text)
    return path


COURSE = dict.fromkeys(
    [*course_edition().files, "02_strategies_clean.ipynb", "practice.json"], "{}"
)
EXAM = Edition({"exam.ipynb": "{}", "extra.py": ""}, "Exam")
MESSY = COURSE | dict.fromkeys(["notes.ipynb", "more/mine.py", "03_combinators-Copy1.ipynb"], "{}")


@pytest.mark.parametrize(
    ("name", "files", "comment"),
    [
        ("ann.zip", COURSE, b""),
        ("ann.zip", EXAM.files | EXAM.record | {"exam_clean_2.ipynb": "{}"}, b""),
        ("twentyone-my-work (1).zip", MESSY, b""),
        ("ann.zip", MESSY, b"twentyone: one student's work"),
    ],
    ids=["a clean copy", "a handout", "by its name", "by its comment"],
)
def test_the_sites_zip_is_one_student(tmp_path, name, files, comment):
    (tmp_path / "class").mkdir()
    path = zipped(tmp_path / "class" / name, files, comment)
    for given in (path, path.parent):
        [found] = students(given).values()
        assert "practice.json" not in found


def test_a_class_that_lies_beside_a_handout_is_still_a_class(tmp_path):
    files = EXAM.record | {"ann.ipynb": "{}", "bob.ipynb": "{}", "practice.json": "{}"}
    assert students(zipped(tmp_path / "all.zip", files)).keys() == {"ann", "bob"}
