"""Overrides, partners, lateness, copies and releases. Each score was worked out by hand."""

import json
from datetime import datetime, timedelta

import pytest

from tests.grading.classroom import (
    CANVAS_ROSTER,
    MOODLE_ROSTER,
    OFF_BY_ONE,
    RIGHT,
    grade,
    looks,
    notebook,
    read_rows,
    scores,
    write,
)
from twentyone.checking.catalogue import course
from twentyone.cli import main
from twentyone.grading.assignment import Assignment
from twentyone.grading.collect.submission import Submission
from twentyone.grading.score import cache
from twentyone.grading.score.lateness import lateness
from twentyone.grading.score.overrides import Override

TWO = "02_strategies.ipynb"
GOOD, NEARLY = notebook(RIGHT), notebook(OFF_BY_ONE)
DUE, DAY = datetime(2027, 3, 1, 12), timedelta(days=1)


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def graded(tmp_path, out, monkeypatch):
    """Grade `stop_at`, for 10 points."""
    monkeypatch.setattr(cache, "unconfined", lambda cluster: [])  # spares each run a process

    def graded(files, rows="", toml="", roster=None):
        toml = f'exercises = ["stop_at"]\n{toml}\n[points]\nstop_at = 10'
        write(tmp_path, {"a.toml": toml, "r.csv": roster or ""})
        write(out, {"overrides.csv": f"student,exercise,score,comment\n{rows}"})
        options = ("--roster", tmp_path / "r.csv") * bool(roster)
        folder = write(tmp_path / "in", files)
        return grade(folder, out, "--assignment", tmp_path / "a.toml", *options)

    return graded


def warnings(out):
    return json.loads((out / "results.json").read_bytes())["warnings"]


@pytest.mark.parametrize(
    ("known", "extension", "said", "days", "doubtful"),
    [
        ({"handed_in": DUE}, None, None, 0, False),
        ({"handed_in": DUE + timedelta(seconds=1)}, None, None, 1, False),
        ({"handed_in": DUE + 2.5 * DAY}, None, None, 3, False),
        ({"handed_in": DUE + 2.5 * DAY}, 2 * DAY, None, 1, False),
        ({"handed_in": DUE + 2.5 * DAY}, DUE + 3 * DAY, None, 0, False),
        ({"handed_in": DUE + 2.5 * DAY}, None, "yes", 3, False),
        ({"handed_in": DUE + 30 * DAY}, None, None, 30, False),
        ({"late_by": 2.5 * DAY}, DUE + DAY, None, 2, False),
        ({"late": True}, None, None, 1, True),
        ({"late": True}, 2 * DAY, None, 0, True),
        ({"late": True}, None, "4", 4, False),
        ({}, 2 * DAY, None, 0, False),
    ],
)
def test_days_late(known, extension, said, days, doubtful):
    assignment = Assignment(late_percent=5, late_percent_per_day=10, due=DUE)
    row = said and Override(2, "a", "late", 1 if said == "yes" else int(said), "", text=said)
    found = lateness(Submission("a", "", **known), assignment, extension, row)
    percent = {0: 0, 1: 15, 2: 25, 3: 35, 4: 45, 30: 100}[days]
    assert (found.days, found.percent, bool(found.doubt)) == (days, percent, doubtful)


def test_a_penalty_by_the_day_and_extensions_from_either_file(graded):
    late = "Submitted for grading - 2 days 3 hours late"
    roster = MOODLE_ROSTER.replace(" - 2 hours late", "").replace("Submitted for grading", late)
    names = ["Jane Doe_11", "Jane Doe_12", "Zoë Müller_13"]
    files = {f"{name}_assignsubmission_file/{TWO}": GOOD for name in names}
    toml = "[late]\npercent_per_day = 10\n[extensions]\njdoe2 = 1"
    assert [*scores(graded(files, "zm,extension,3", toml, roster)).values()] == [7, 8, 10]


def test_partners_share_the_work_and_its_overrides(graded, out):
    files = {f"doejane_4021_91_{TWO}": NEARLY}
    rows = "jdoe,stop_at,+1\nzm,partner,jdoe2\nzm,total,-2"
    results = graded(files, rows, 'partners = [["jdoe2", "jdoe"]]', CANVAS_ROSTER)
    assert scores(results) == {"doejane": 6, "jdoe2": 6, "zm": 4}
    assert results["zm"]["partner_of"] == "doejane"
    assert [row[6] for row in read_rows(out / "canvas.csv")[3:]] == ["6", "6", "4", ""]


def test_a_total_that_reaches_a_partner_is_shown(graded, out, capsys):
    assert scores(graded({"a.ipynb": GOOD}, "a,partner,b\na,total,-4")) == {"a": 6, "b": 6}
    assert looks(out) == {"b": "Your change to the total of a counts for this partner too."}
    assert "known already" not in capsys.readouterr().out


def test_partners_who_both_hand_in_are_named(graded, out):
    results = graded({"a.ipynb": GOOD, "b.ipynb": NEARLY}, toml='partners = [["a", "b", "c"]]')
    assert scores(results) == {"a": 10, "b": 5, "c": 10}
    assert "a and b each handed in work" in looks(out)["a"]


def test_an_override_reaches_one_student_or_is_reported(graded, out):
    files = {f"doejane_{n}_9{n}_{TWO}": NEARLY for n in (4021, 4022)}
    rows = "JDOE,,6\n04022,,7\naroe,total,8\ndoejane,,1\njdoe3,,1\nzm,late,yes\njdoe,both,1"
    results = graded(files, rows, roster=CANVAS_ROSTER)
    assert scores(results) == {"aroe": 8, "doejane (4021)": 6, "doejane (4022)": 7}
    assert [row[6] for row in read_rows(out / "canvas.csv")[3:]] == ["6", "7", "", "8"]
    assert [sentence.partition("applied: ")[2] for sentence in warnings(out)] == [
        "doejane could be doejane (4021) or doejane (4022).",
        "there is no student called jdoe3. Give a login, or a name from grades.csv.",
        "zm has no submission, and it gives no score.",
        "both is not in this assignment.",
    ]


@pytest.mark.parametrize("rows", ["a,total,1\nA,,2", "a,total,+1\na,total,+1"])
def test_two_overrides_of_one_score_are_refused(graded, capsys, rows):
    with pytest.raises(AssertionError):
        graded({"a.py": ""}, rows)
    assert "lines 2 and 3" in capsys.readouterr().err


def test_a_total_says_what_it_hides(graded, out):
    files = {f"{name}_LATE_{n}_9{n}_{TWO}": NEARLY for n, name in enumerate("ab", 1)}
    rows = "a,total,7\na,stop_at,8\nb,total,+2\nb,stop_at,8"
    assert scores(graded(files, rows, "[late]\npercent = 25")) == {"a": 7, "b": 8}
    [(student, why)] = looks(out).items()
    assert student == "a"
    assert "your score for `stop_at` and the late penalty of 25% and the 8 that the work" in why


@pytest.mark.parametrize(
    ("older", "newer", "flagged"),
    [(GOOD, notebook(), True), (GOOD, NEARLY, True), (notebook(), NEARLY, False)],
)
def test_an_older_copy_that_earns_more_needs_a_look(graded, out, older, newer, flagged):
    graded({f"a/{TWO}": older, "a/02_strategies (1).ipynb": newer, f"b/{TWO}": GOOD})
    why = looks(out).get("a", "")
    assert (f"The older copy {TWO} was set aside, but earns more on `stop_at`" in why) is flagged


@pytest.mark.parametrize("folder", ["", "homework/"])
def test_two_loose_files_of_one_name_are_both_graded_and_named(graded, out, folder):
    results = graded({folder + TWO: GOOD, f"{folder}02_strategies(1).ipynb": NEARLY})
    assert scores(results) == {"02_strategies": 10, "02_strategies(1)": 5}
    assert looks(out).keys() == results.keys()


def test_the_list_keeps_to_the_assignment(capsys):
    assert main(["grade", "--list", "--exercises", "louis"]) == 0
    assert capsys.readouterr().out.split() == ["02_strategies", "louis", "2", "in", "all", "2"]


def stamped(release):
    return notebook(f'chapter("02_strategies", version="{release}")', RIGHT)


@pytest.mark.parametrize("options", [(), ("--exercises", "2")])
def test_an_exercise_newer_than_a_notebook_does_not_count_for_it(
    tmp_path, out, monkeypatch, options
):
    monkeypatch.setattr(course()["louis"], "since", "1.1.0")
    total = sum(each.points for each in course().parts["02_strategies"].exercises if not each.since)
    folder = write(tmp_path / "in", {"jdoe.ipynb": stamped("1.0.0"), "zm.pdf": ""})
    results = grade(folder, out, *options)
    assert [each["max_score"] for each in results.values()] == [total, total]
    assert "louis" not in read_rows(out / "grades.csv")[0]

    write(tmp_path, {"in/aroe.ipynb": stamped("1.1.0"), "r.csv": CANVAS_ROSTER})
    results = grade(folder, out, *options, "--roster", tmp_path / "r.csv")
    assert (results["jdoe"]["max_score"], "louis" in results["aroe"]["exercises"]) == (total, True)
    assert f"Graded out of {total}, since release 1.0.0" in looks(out)["jdoe"]
    assert float(read_rows(out / "canvas.csv")[3][6]) == round(10 * 2 / total, 2)
    by_name = grade(folder, out, "--exercises=stop_at,louis")
    assert by_name["jdoe"]["max_score"] == 4
