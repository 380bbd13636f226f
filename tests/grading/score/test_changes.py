"""What a regrade changed, and what must never change a total: steps and newer chapters."""

import json
from pathlib import Path

import pytest

from tests.grading.classroom import OFF_BY_ONE, RIGHT, grade, looks, notebook, write
from twentyone.checking.catalogue import course
from twentyone.grading.score.changes import ScoreChange, changed_scores


def record(student, score, withheld=False, max_score=4, **scores):
    exercises = {name: {"score": each} for name, each in scores.items()}
    whole = {"score": score, "max_score": max_score, "withheld": withheld, "questions": {}}
    return {"student": student, "exercises": exercises, **whole}


def test_every_difference_is_listed_even_under_an_unchanged_total(tmp_path):
    before = [
        record("same", 2, a=2),
        record("swapped", 2, a=2, b=0),
        record("failed", None, withheld=True),
        record("marked", None, a=None),
        record("longer", 2, a=2),
        record("gone", 1.5),
    ]
    after = [
        record("same", 2.0, a=2.0),
        record("swapped", 2, a=0, b=2),
        record("failed", 2, a=2),
        record("marked", 0.5, a=0.5),
        record("longer", 2, max_score=6, a=2, b=0),
        record("new", 3),
    ]
    (path := tmp_path / "results.json").write_text(json.dumps({"submissions": before}))
    assert changed_scores(path, after) == [
        ("swapped", "a", "2", "0"),
        ("swapped", "b", "0", "2"),
        ("failed", "total", "withheld", "2"),
        ("marked", "total", "pending", "0.5"),
        ("marked", "a", "pending", "0.5"),
        ("longer", "total", "2 of 4", "2 of 6"),
        ("longer", "b", "not graded", "0"),
        ("gone", "total", "1.5", "not graded"),
    ]


def test_the_results_of_the_first_release_are_compared_too():
    path = Path(__file__).parents[1] / "results_format_1.json"
    first = json.loads(path.read_bytes())["submissions"][0]
    gone = ScoreChange(first["student"], "total", f"{first['score']:g}", "not graded")
    assert gone in changed_scores(path, [])


def test_a_regrade_tells_what_it_changed(tmp_path, capsys):
    work, out = write(tmp_path / "in", {"ann.ipynb": notebook(RIGHT)}), tmp_path / "out"
    grade(work, out, "--exercises", "stop_at")
    assert "changed" not in capsys.readouterr().out
    write(work, {"ann.ipynb": notebook(OFF_BY_ONE)})
    grade(work, out, "--exercises", "stop_at")
    assert "ann: total 2 -> 1; stop_at 2 -> 1" in capsys.readouterr().out
    (out / "results.json").write_text("{ damaged")
    grade(work, out, "--exercises", "stop_at")
    assert "could not be read, so" in capsys.readouterr().out


def test_a_change_of_a_data_file_is_graded_again(tmp_path):
    exercise = (
        'from twentyone.exercises import Exercise\nExercise("n", asks="?", cases=[((), "1")])'
    )
    toml = 'exercises = ["n"]\nexercise_files = ["own.py"]\nfiles = ["n.txt"]'
    answer = notebook("def n():\n    return open('n.txt').read()")
    write(tmp_path, {"own.py": exercise, "a.toml": toml, "in/ann.ipynb": answer})
    for text, score in (("1", 1), ("2", 0)):
        write(tmp_path, {"n.txt": text})
        results = grade(tmp_path / "in", tmp_path / "out", "--assignment", tmp_path / "a.toml")
        assert results["ann"]["score"] == score


def test_with_due_set_a_submission_without_a_time_is_named(tmp_path):
    files = {"HW_ann_attempt_2027-03-01-10-00-00_a.ipynb": notebook(RIGHT)}
    write(tmp_path, {"a.toml": "exercises = ['stop_at']\n[late]\ndue = 2027-03-02\npercent = 5"})
    work, out = write(tmp_path / "in", files | {"bob.ipynb": notebook(RIGHT)}), tmp_path / "out"
    grade(work, out, "--assignment", tmp_path / "a.toml")
    assert [who for who, why in looks(out).items() if "taken to be on time" in why] == ["bob"]
    assert "1 submission without a time" in (out / "results.json").read_text(encoding="utf-8")


@pytest.mark.parametrize("stamp", ["", ', "1.0.0"', ', version="1.1.0"', ', version="1.2.0"'])
def test_a_chapter_keeps_its_total_whatever_has_joined_the_course(tmp_path, stamp):
    """The helpers have the names of all the new steps and exercises."""
    helpers = [f"def {name}(): return 1" for name, e in course().items() if e.since == "1.2.0"]
    work = notebook(f'chapter("02_strategies"{stamp})', RIGHT, *helpers)
    ann = grade(write(tmp_path / "in", {"ann.ipynb": work}), tmp_path / "out")["ann"]
    assert (ann["score"], ann["max_score"]) == (2, 9)
    assert all(mark["max_score"] for mark in ann["exercises"].values())


def test_a_step_earns_points_only_where_the_assignment_gives_it_some(tmp_path):
    step = next(name for name, exercise in course().items() if exercise.is_step)
    chapter = course().part_of[step].name
    worked = (Path(__file__).parents[3] / f"solutions/{chapter}.ipynb").read_bytes()
    write(tmp_path, {"in/ann.ipynb": worked, "a.toml": f"[points]\n{step} = 1.5"})
    plain = grade(tmp_path / "in", tmp_path / "out")["ann"]
    paid = grade(tmp_path / "in", tmp_path / "out", "--assignment", tmp_path / "a.toml")["ann"]
    assert step not in plain["exercises"]
    assert paid["score"] == paid["max_score"] == plain["max_score"] + 1.5
