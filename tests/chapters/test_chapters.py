"""What holds for every chapter. Running each notebook in a real kernel is nbval's part."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from twentyone.checking.catalogue import chapter_names, chapter_part, course
from twentyone.publishing.blanking import student_notebook

ROOT = Path(__file__).parents[2]
NAMES = ["00_welcome", *chapter_names()]


def cells(folder, name):
    return json.loads((ROOT / folder / f"{name}.ipynb").read_bytes())["cells"]


def code(folder, name):
    return ["".join(c["source"]) for c in cells(folder, name) if c["cell_type"] == "code"]


@pytest.mark.parametrize("folder", ["solutions", "notebooks"])
def test_the_folders_hold_the_chapters_without_outputs(folder):
    assert sorted(path.stem for path in (ROOT / folder).glob("*.ipynb")) == NAMES
    assert not any(cell.get("outputs") for name in NAMES for cell in cells(folder, name))


@pytest.mark.parametrize("name", NAMES)
def test_the_student_notebook_has_not_drifted(name):
    released = (ROOT / "notebooks" / f"{name}.ipynb").read_text(encoding="utf-8")
    assert released == student_notebook({"cells": cells("solutions", name)}, name), (
        "twentyone release"
    )


@pytest.mark.parametrize("name", chapter_names())
def test_a_chapter_names_itself_and_ends_with_its_checks(name):
    first, *_, progress, saved = code("solutions", name)
    assert f'chapter("{name}")' in first
    assert (progress, saved) == ("check()", "check_saved()")
    assert f"]({name}.ipynb)" in str(cells("notebooks", "00_welcome"))


def test_ids_are_unique():
    assert len(course()) == sum(len(chapter_part(name).exercises) for name in chapter_names())


@pytest.mark.parametrize("exercise", course().values(), ids=repr)
def test_two_or_three_hints_end_in_a_skeleton(exercise):
    assert len(exercise.hints) in (2, 3)
    assert "___" in exercise.hints[-1]


def test_solutions_pass_every_check_and_blanks_none(tmp_path):
    for folder in ("solutions", "notebooks"):
        shutil.copytree(ROOT / folder, tmp_path / "class" / folder)
    # A step is graded only where an assignment gives it points by name.
    points = "".join(f"{name} = 1\n" for name in course())
    (tmp_path / "all.toml").write_text(f"exercises = {json.dumps([*course()])}\n[points]\n{points}")
    command = ["grade", "class", "--out", "out", "--assignment", "all.toml"]
    subprocess.run([sys.executable, "-m", "twentyone", *command], cwd=tmp_path, check=True)
    results = json.loads((tmp_path / "out" / "results.json").read_bytes())["submissions"]
    statuses = {s["student"]: {n: e["status"] for n, e in s["exercises"].items()} for s in results}
    assert statuses == {
        "solutions": dict.fromkeys(course(), "passed"),
        "notebooks": dict.fromkeys(course(), "missing"),
    }


@pytest.mark.parametrize("name", [name for name in chapter_names() if name != "14_project"])
def test_the_main_road_opens_and_ends_with_practice(name):
    part, (_, second, *_, offer, _, _) = chapter_part(name), code("solutions", name)
    assert (second == 'practice("review")') == (not part.is_elective and part.number != "1")
    assert offer.endswith(f'practice("{part.number}")') == (not part.is_elective)
