"""`twentyone grade`, from the download to the files that it writes."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.grading.classroom import (
    BLACKBOARD_ROSTER,
    BOTH,
    CANVAS_ROSTER,
    MOODLE_ROSTER,
    OFF_BY_ONE,
    RIGHT,
    grade,
    notebook,
    read_rows,
    scores,
    write,
    write_zip,
    zipped,
)
from twentyone.cli import main
from twentyone.grading.score import cache

ROOT = Path(__file__).parents[2]
TWO = "02_strategies.ipynb"
GOOD, NEARLY = notebook(RIGHT), notebook(OFF_BY_ONE)
LATE = 'exercises = ["stop_at"]\n[points]\nstop_at = 8\n[late]\npercent = 25\n'
OWN = """\
from twentyone.exercises import Exercise
Exercise("treble", asks="Treble it.", cases=[((1,), 3), ((2,), 6)], points=5)
"""


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def runs(monkeypatch):
    """The content of each submission that is really run."""
    seen = []
    real = cache.run_many

    def watched(submissions, *args, **options):
        noted = (seen.append(files[0].content.decode()) or (k, files) for k, files in submissions)
        return real(noted, *args, **options)

    monkeypatch.setattr(cache, "run_many", watched)
    return seen


def text_of(page):
    return " ".join(re.sub(r"<[^>]*>", " ", page.read_text(encoding="utf-8")).split())


def test_the_sample_class(out, capsys):
    examples = ROOT / "examples"
    results = grade(examples / "class", out, "--roster", examples / "roster.csv")
    # Of 9 points. 2: half of stop_at. 3: half of three answers. 4: a loop, and half of louis.
    # 5: an error, half of stop_at, louis in Markdown. 6: no test_strategy. 7: half of louis.
    assert list(scores(results).values()) == [9, 8, 6, 6, 5, 7, 8, 0]
    assert read_rows(out / "canvas.csv")[3][-1] == "88.89"
    assert "Left out 03_combinators (attempted by 1)" in capsys.readouterr().out
    page = text_of(out / "index.html")
    assert "3 off by one stop_at who student-002 , student-003 , student-005" in page
    assert "6.13 mean, of 9 6.5 median 3 to look at" in page
    assert "1 0–10% 10–20% 20–30% 30–40% 40–50% 1 50–60% 2 60–70% 1 70–80% 2 80–90% 1 90" in page
    assert "stop_at 2 50% 4 3 · · 1" in page
    assert "(1): Synthetic student 9" in page
    look = page[page.index("Needs a human look") : page.index("Commonest mistakes")]
    assert re.findall(r"student-\d+", look) == ["student-004", "student-005", "student-008"]
    assert "The newest copy counts" in text_of(out / "feedback/student-006.html")
    assert main(["grade", "--list", "--assignment", str(examples / "assignment.toml")]) == 0
    assert re.search(r"\n  louis +3\n", capsys.readouterr().out)


def holds(new, old):
    """Format 1 may gain keys, and must keep every one that it has."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old and type(new) is type(old)


def test_results_keep_to_the_stored_sample(tmp_path, out):
    write(tmp_path, {f"in/doejane_LATE_4021_9_{TWO}": NEARLY, "r.csv": CANVAS_ROSTER})
    results = grade(
        tmp_path / "in", out, "--exercises=stop_at,both", "--roster", tmp_path / "r.csv"
    )
    sample = (ROOT / "tests/grading/results_format_1.json").read_bytes()
    assert holds(json.loads((out / "results.json").read_bytes()), json.loads(sample))
    assert "off by one" in results["doejane"]["exercises"]["stop_at"]["message"]
    assert read_rows(out / "grades.csv") == [
        ["student", "id", "name", "score", "max_score", "late", "late_penalty", "stop_at", "both"],
        ["doejane", "4021", "Doe, Jane", "1", "4", "yes", "0", "1", "0"],
    ]


# In each, the first student is right, the second right but late, and the third nearly right.
DOWNLOADS = {
    "canvas": {
        f"doejane_4021_90_{TWO}": NEARLY,
        "doejane_4021_91_02_strategies-1.ipynb": GOOD,
        "doejane_4021_92_03_combinators.ipynb": GOOD[:40],
        "doejane_LATE_4022_93_02_strategies.IPYNB": GOOD.encode("utf-16"),
        "müllerzoë_4023_94_work.zip": zipped({f"work/{TWO}": NEARLY}),
    },
    "moodle": {
        f"Jane Doe_11_assignsubmission_file/{TWO}.txt": GOOD,
        f"Jane Doe_12_assignsubmission_file_/{TWO}": GOOD,
        f"Zoë Müller_13_assignsubmission_file_{TWO}": NEARLY,
    },
    "blackboard": {
        f"HW_2_j_doe_attempt_2027-02-28-10-00-00_{TWO}": NEARLY,
        f"HW_2_j_doe_attempt_2027-03-01-23-59-59_{TWO}": GOOD,
        f"HW_2_doe_attempt_2027-03-02-00-00-00_{TWO}": GOOD,
        f"HW_2_00733_attempt_2027-03-01-10-00-00_{TWO}": NEARLY,
    },
}


@pytest.mark.parametrize(
    ("lms", "roster", "column", "cells"),
    [
        ("canvas", CANVAS_ROSTER, 6, ["10", "7.5", "5", ""]),
        ("moodle", MOODLE_ROSTER, 4, ["100", "75", "50", ""]),
        ("blackboard", BLACKBOARD_ROSTER, 6, ["50", "37.5", "25", ""]),
    ],
    ids=list(DOWNLOADS),
)
def test_from_download_to_upload(tmp_path, out, lms, roster, column, cells):
    write(tmp_path, {"r.csv": roster, "a.toml": LATE + "due = 2027-03-01"})
    download = write_zip(tmp_path / "submissions.zip", DOWNLOADS[lms])
    grade(download, out, "--roster", tmp_path / "r.csv", "--assignment", tmp_path / "a.toml")
    assert [row[column] for row in read_rows(out / f"{lms}.csv")[-4:]] == cells
    assert (out / "moodle-feedback.zip").exists() == (lms == "moodle")


def test_overrides_apply_in_order_and_survive_reruns(tmp_path, out, runs):
    files = {f"{name}_LATE_{n}_9{n}_{TWO}": NEARLY for n, name in enumerate("abcd", 1)}
    folder = write(tmp_path / "in", files)
    options = "--assignment", write(tmp_path, {"a.toml": LATE}) / "a.toml"
    assert scores(grade(folder, out, *options)) == dict.fromkeys("abcd", 3)
    with (out / "overrides.csv").open("a", encoding="utf-8") as file:
        file.write("a,stop_at,6,On appeal\nb,late,no,\n3,total,7.5,\nd,stop_at,,Look again\n")
    mine = (out / "overrides.csv").read_bytes()
    for _ in range(2):
        assert scores(grade(folder, out, *options)) == {"a": 4.5, "b": 4, "c": 7.5, "d": 3}
    assert (out / "overrides.csv").read_bytes() == mine
    assert runs == [NEARLY]
    page = text_of(out / "feedback/a.html")
    assert "the penalty of 25% took 1.5" in page
    assert "Your instructor set this score. On appeal" in page


def test_a_rerun_grades_only_what_is_new_changed_or_lost(tmp_path, out, runs):
    folder = write(tmp_path / "in", {"a.ipynb": GOOD, "b.ipynb": NEARLY, "gone.ipynb": ""})
    grade(folder, out)
    write(folder, {"b.ipynb": notebook(RIGHT, "1"), "c.ipynb": notebook(RIGHT, "2")})
    (folder / "gone.ipynb").unlink()
    write(out, ["feedback/my-notes.html"])
    runs.clear()
    assert scores(grade(folder, out)) == {"a": 2, "b": 2, "c": 2}
    assert runs == [notebook(RIGHT, "1"), notebook(RIGHT, "2")]
    assert {page.stem for page in (out / "feedback").iterdir()} == {"a", "b", "c", "my-notes"}
    for stored in (out / ".twentyone").rglob("*.json"):
        stored.write_bytes(stored.read_bytes()[:50])
    assert scores(grade(folder, out)) == {"a": 2, "b": 2, "c": 2}
    assert len(runs) == 5
    grade(folder / "a.ipynb", out, "--fresh")
    assert len(runs) == 6


def test_only_results_of_an_earlier_run_are_called_known(tmp_path, out, runs, capsys):
    folder = write(tmp_path / "in", {"a/hw.ipynb": GOOD, "b/hw.ipynb": GOOD})
    grade(folder, out)
    assert (runs, "known already" in capsys.readouterr().out) == ([GOOD], False)
    grade(write(folder, {"c/hw.ipynb": NEARLY}), out)
    assert "3 submissions (1 run now, the rest known already)" in capsys.readouterr().out


def test_names_in_any_script_under_a_locale_that_cannot_spell_them(tmp_path, out):
    files = {"学生甲/作业/一.ipynb": GOOD, "学生甲/作业/数据.txt": "1", "学生乙/二.py": ""}
    download = write_zip(tmp_path / "in.zip", files)
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    command = [sys.executable, "-m", "twentyone", "grade", download, "--out", out]
    subprocess.run(command, env=ascii_only, check=True, capture_output=True)
    graded = json.loads((out / "results.json").read_bytes())["submissions"]
    assert {each["student"]: each["score"] for each in graded} == {"学生甲": 2, "学生乙": 0}
    assert all(each["student"] in text_of(out / each["feedback"]) for each in graded)


def test_a_default_that_shifts_between_runs_is_pointed_out(tmp_path, out, capsys):
    folder = write(tmp_path / "in", {"a.ipynb": GOOD})
    grade(folder, out)
    grade(folder, out)
    assert "of the last run" not in capsys.readouterr().out
    grade(write(folder, {"b.ipynb": notebook(BOTH)}), out)
    assert "These are not the exercises of the last run" in capsys.readouterr().out


def test_ctrl_c_keeps_the_old_reports_and_the_work_done(tmp_path, out, runs, monkeypatch):
    folder = write(tmp_path / "in", {"a.ipynb": GOOD})
    grade(folder, out)
    before = (out / "results.json").read_bytes()
    write(folder, {"b.ipynb": NEARLY, "c.ipynb": notebook()})
    watched = cache.run_many

    def interrupted(*args, **options):
        yield next(watched(*args, **options))
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(cache, "run_many", interrupted)
        assert main(["grade", str(folder), "--out", str(out), "--jobs", "1"]) == 130
    assert (out / "results.json").read_bytes() == before
    runs.clear()
    assert scores(grade(folder, out)) == {"a": 2, "b": 1, "c": 0}
    assert runs == [notebook()]


def test_an_own_exercise_is_graded_and_regraded_when_it_changes(tmp_path, out):
    answer = notebook("def treble(x): return 3 * x", BOTH)
    write(tmp_path, {"in/a.ipynb": answer, "own.py": OWN})
    write(tmp_path, {"a.toml": 'exercise_files = ["own.py"]\nexercises = ["own.py", "both"]'})
    assert scores(grade(tmp_path / "in", out, "--assignment", tmp_path / "a.toml")) == {"a": 7}
    write(tmp_path, {"own.py": OWN.replace("6)", "7)")})
    assert scores(grade(tmp_path / "in", out, "--assignment", tmp_path / "a.toml")) == {"a": 2}
    result = grade(tmp_path / "in", out, "--exercise-file", tmp_path / "own.py")["a"]
    assert {"treble", "both", "either"} <= result["exercises"].keys()


def test_students_text_stays_text_and_pages_stand_alone(tmp_path, out):
    markup = "<script>alert(1)<"
    answer = notebook(f"def stop_at(n): raise ValueError('{markup}')")
    files = {f"=1+{markup}/{markup}.ipynb": answer, f"b #1?/{markup}.pdf": ""}
    results = grade(write_zip(tmp_path / "in.zip", files), out, "--exercises", "stop_at")
    assert read_rows(out / "grades.csv")[1][0] == f"'=1+{markup}"
    for page in [out / "index.html", *(out / each["feedback"] for each in results.values())]:
        html = page.read_text(encoding="utf-8")
        assert "&lt;script&gt;alert(1)&lt;" in html
        assert not re.search(r"<script|<link|src=|https?:", html)


def test_two_students_in_one_folder_go_to_a_person(tmp_path, out, capsys):
    files = {"late/ann.ipynb": GOOD, "late/bob.ipynb": GOOD, f"cy/{TWO}": GOOD}
    files |= {"cy/Untitled.ipynb": notebook(), "cy/03_combinators.ipynb": notebook(BOTH)}
    files |= {"cy/02_strategies_clean.ipynb": notebook()}
    grade(write(tmp_path / "in", files), out, "--exercises", "stop_at")
    assert "human look (1):\n  late: No answer in ann.ipynb counts" in capsys.readouterr().out


def test_a_chapter_that_was_not_attached_goes_to_a_person(tmp_path, out, capsys):
    files = {f"{student}/{TWO}": GOOD for student in ("forgot", "blank", "whole")}
    files["blank/work.ipynb"] = notebook('chapter("03_combinators")')
    files["whole/hw.ipynb"] = notebook(BOTH)
    grade(write(tmp_path / "in", files), out, "--exercises", "stop_at,both")
    assert "forgot: No file holds Chapter 3, Combinators." in (said := capsys.readouterr().out)
    assert said.count("No file holds") == 1


def test_so_does_a_notebook_of_the_instructors_own(tmp_path, out, capsys):
    two = notebook('chapter("02_strategies", exercises=["stop_at"])', RIGHT)
    quiz = notebook('chapter("quiz", exercises=["treble"])', "def treble(n):\n    ...")
    toml = 'notebooks = ["two.ipynb", "quiz.ipynb"]\nexercise_files = ["own.py"]'
    write(tmp_path, {"two.ipynb": two, "quiz.ipynb": quiz, "own.py": OWN, "a.toml": toml})
    files = {"forgot/two.ipynb": two, "blank/two.ipynb": two, "blank/quiz.ipynb": quiz}
    results = grade(write(tmp_path / "in", files), out, "--assignment", tmp_path / "a.toml")
    assert "human look (1):\n  forgot: No file holds `treble`." in capsys.readouterr().out
    assert "spelling" not in results["forgot"]["exercises"]["treble"]["message"]


def test_feedback_has_the_words_of_check(tmp_path, out):
    from tests.checking.tools import verdict_on
    from twentyone.checking.render import verdict_html

    verdict = verdict_on("stop_at", OFF_BY_ONE, search=True)
    result = grade(write(tmp_path / "in", {"a.ipynb": NEARLY}), out)["a"]
    assert result["exercises"]["stop_at"]["message"] == verdict.message
    assert verdict_html(verdict) in (out / "feedback/a.html").read_text(encoding="utf-8")


def test_what_is_not_confined_is_said_and_the_flags_are_passed_on(tmp_path, out, monkeypatch):
    asked = {}
    real = cache.run_many

    def noted(submissions, settings, **options):
        del options["draws"]
        asked.update(options, strict=settings.require_confinement)
        return real(submissions, type(settings)(settings.exercises), jobs=1)

    monkeypatch.setattr(cache, "run_many", noted)
    monkeypatch.setattr(cache, "unconfined", lambda cluster: [f"Open on {cluster}."])
    grade(write(tmp_path / "in", {"a.py": ""}), out, "--cluster", "mock", "--require-confinement")
    assert asked == {"jobs": 1, "cluster": "mock", "strict": True}
    assert "Open on mock." in text_of(out / "index.html")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("in", "Give the submissions and --out"),
        ("in --out in", "among the submissions"),
        ("in --out r.csv", "is a file"),
        ("in --out out --jobs 0", "1 or more"),
        ("in --out out --exercises stopat", "Did you mean stop_at"),
        ("in --out out --exercises ,", "is empty"),
        ("in --out out --column HW", "Give --roster too"),
        ("in --out out --roster none.csv", "no file none.csv"),
        ("in --out out --overrides none.csv", "no file none.csv"),
        ("in --out out --exercise-file none.py", "no exercise file"),
        ("in --out out --assignment points.toml", "Did you mean louis"),
        ("in --out out --assignment zero.toml", "worth 0 points"),
        ("in --out . --roster canvas.csv", "would be overwritten"),
    ],
)
def test_bad_input_stops_before_anything_runs(
    tmp_path, monkeypatch, capsys, runs, options, message
):
    write(tmp_path, {"in/a.ipynb": GOOD, "r.csv": "", "canvas.csv": CANVAS_ROSTER})
    write(tmp_path, {"points.toml": "[points]\nlewis = 1", "zero.toml": LATE.replace("8", "0")})
    monkeypatch.chdir(tmp_path)
    assert main(["grade", *options.split()]) == 2
    assert message in capsys.readouterr().err
    assert runs == []
    assert not (tmp_path / "out").exists()


def test_the_manuals_assignment_and_overrides(tmp_path, out):
    manual = (ROOT / "docs/reference/grading.md").read_text(encoding="utf-8")
    toml, changes = re.findall(r"```(?:toml|csv)\n(.*?)```", manual, re.DOTALL)
    own = (ROOT / "examples/exercises/extra.py").read_bytes()
    write(tmp_path, {"a.toml": toml, "exercises/extra.py": own, "out/overrides.csv": changes})
    folder = write(tmp_path / "in", {f"student-00{n}.ipynb": GOOD for n in (2, 3, 5, 8)})
    results = grade(folder, out, "--assignment", tmp_path / "a.toml")
    assert list(scores(results).values()) == [2, 2.5, 1.7, 7]
    assert results["student-002"]["max_score"] == 10 + 2 + 2  # chapter 2, both, bust_cards
