"""Each LMS from its download to its gradebook and its feedback. All the files are synthetic."""

import io
import json
import zipfile
from datetime import datetime

import nbformat
import pytest

from tests.grading.classroom import (
    CANVAS_ROSTER,
    OFF_BY_ONE,
    RIGHT,
    grade,
    looks,
    notebook,
    read_rows,
    scores,
    students,
    write,
    zipped,
)
from twentyone.grading.lms.known import uploads
from twentyone.support.errors import UserError

TWO = "02_strategies.ipynb"
GOOD, NEARLY = notebook(RIGHT), notebook(OFF_BY_ONE)


@pytest.fixture
def graded(tmp_path):
    def graded(files, roster=None, *options, overrides=""):
        write(tmp_path, {"r.csv": roster or "", "o.csv": "student,exercise,score\n" + overrides})
        options += ("--roster", tmp_path / "r.csv") * bool(roster)
        options += ("--overrides", tmp_path / "o.csv", "--exercises=stop_at")
        return grade(write(tmp_path / "in", files), tmp_path / "out", *options)

    return graded


def unzipped(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def column(path, index):
    return [row[index] for row in read_rows(path)]


def read(*names):
    return uploads(names, lambda name: b"")


@pytest.mark.parametrize(
    ("name", "owner", "file"),
    [
        (f"project_1_101_9001_{TWO}", ("project_1", "101"), TWO),
        (f"project_1_LATE_101_9001_{TWO}", ("project_1", "101"), TWO),
        ("project_12_101_text.html", ("project_12", "101"), "text.html"),
        ("doejane_4021_9001_20271234_hw.ipynb", ("doejane", "4021"), "20271234_hw.ipynb"),
        (f"doe_jane101_question_555_9001_{TWO}", ("doe_jane", "101"), TWO),
        (f"Week 2_jdoe_poging_2027-03-01-10-15-00_{TWO}", ("jdoe", "jdoe"), TWO),
        (f"Week 2_jdoe_尝试_2027-03-01-10-15-00_{TWO}", ("jdoe", "jdoe"), TWO),
        ("51-9 - Jo Doe-Roe - Mar 1, 2027 1015 AM", ("Jo Doe-Roe", "51"), ""),
        ("51-9 - jd - Jo Doe - Mar 1, 2027 1015 AM - a - b.py", ("jd - Jo Doe", "51"), "a - b.py"),
        ("51-9 - N01 - Jo Doe- Mar 1, 2027 1015 AM - a.py", ("N01 - Jo Doe", "51"), "a.py"),
        ("51-9 - A01_Jo Doe_Mar 1, 2027 1015 AM_a_b.py", ("A01_Jo Doe", "51"), "a_b.py"),
        (
            "51-9 - A01_Jo_Mar 1, 2027 905 AM_a - May 2027 10.py",
            ("A01_Jo", "51"),
            "a - May 2027 10.py",
        ),
    ],
)
def test_whose_file_a_name_is(name, owner, file):
    [upload] = read(name)
    assert (upload.owner[1:3], upload.file) == (owner, file)


def test_a_students_log_with_a_time_in_its_name_is_no_download():
    assert read("my_long_run_2027-03-01-10-15-00.txt") == [None]


@pytest.mark.parametrize(
    ("time", "moment"),
    [
        ("Mar 1, 2027 1015 AM", (3, 1, 10, 15)),
        ("Mar 1, 2027 905 PM", (3, 1, 21, 5)),
        ("Sep 29, 2027 12:17 AM", (9, 29, 0, 17)),
        ("May 2, 2027 12_00\u202fPM", (5, 2, 12, 0)),
        ("01 maart 2027 2215", (3, 1, 22, 15)),
        ("1 août 2027 10 h 15", (8, 1, 10, 15)),
        ("2027-03-01 1015", (3, 1, 10, 15)),
        ("1 Maaliskuu Kesä 40 2027 1015", None),
    ],
)
@pytest.mark.parametrize("form", ["Jo Doe - {}", "N1 - Jo Doe- {} - 02.py", "A1_Jo Doe_{}_02_a.py"])
def test_brightspaces_times(time, moment, form):
    [upload] = read(f"51-9 - {form.format(time)}")
    assert upload.attempt == (moment and datetime(2027, *moment))
    assert bool(upload.doubt) == (moment is None)


def test_canvas_gets_each_students_own_notebook_back(graded, tmp_path):
    hostile = "def stop_at(n):\n    raise ValueError('$a$\\n\\n<script>')"
    files = {
        f"project_1_4021_9001_{TWO}": notebook(OFF_BY_ONE, "1 + 1"),
        "project_1_4021_9002_link to 3.py": "x = 1",
        f"doejane_4022_9003_{TWO}": notebook(hostile),
        "müllerzoë_4023_9004_work.zip": zipped({TWO: GOOD}),
        "roeabsent_4024_9005_work.pdf": "%PDF-",
    }
    results = graded(files, CANVAS_ROSTER)
    assert results["project_1"]["login"] == "jdoe"
    assert "If it is a group" in looks(tmp_path / "out")["project_1"]
    assert "müllerzoë" not in looks(tmp_path / "out")
    back = {}
    for name, content in unzipped(tmp_path / "out/canvas-feedback.zip").items():
        assert not name.split("_")[-1].startswith("link")  # Canvas's rules for these names
        back[*[int(part) for part in name.split("_") if part.isdigit()][:2]] = content
    assert back.keys() == {(4021, 9001), (4021, 9002), (4022, 9003), (4023, 9004)}
    cells = [cell["source"] for cell in json.loads(back[4021, 9001])["cells"]]
    assert "1 of 2 points" in cells[0]
    assert (cells[2], "off by one" in cells[3], cells[4:]) == (OFF_BY_ONE, True, ["1 + 1"])
    assert back[4021, 9002].startswith(b"x = 1\n\n# Feedback: 1 of 2 points.")
    verdict = json.loads(back[4022, 9003])["cells"][-1]["source"]
    assert "&lt;script&gt;" in verdict
    assert not {"$", "\n"} & {*verdict}
    assert unzipped(io.BytesIO(back[4023, 9004])).keys() == {"feedback.html"}
    assert "pages yourself: roeabsent" in (tmp_path / "out/index.html").read_text("utf-8")


def test_a_returned_notebook_is_valid_and_can_be_handed_in_again(graded, tmp_path):
    cells = [nbformat.v4.new_code_cell(code) for code in ("from twentyone import *", RIGHT)]
    text = nbformat.writes(nbformat.v4.new_notebook(cells=cells))
    for _ in range(2):
        assert scores(graded({f"doe_4021_9001_{TWO}": text})) == {"doe": 2}
        [text] = unzipped(tmp_path / "out/canvas-feedback.zip").values()
        nbformat.validate(returned := json.loads(text))
        assert [cell["cell_type"][0] for cell in returned["cells"]] == [*"mccm"]


def test_a_canvas_quiz_of_a_student_whose_name_ends_in_a_digit(graded, tmp_path):
    roster = CANVAS_ROSTER.replace("Roe, Absent", "Student 7")
    files = {
        f"student_74024_question_5_91_{TWO}": GOOD,
        f"mller_zo4023_question_5_92_{TWO}": NEARLY,
    }
    graded(files, roster)
    assert column(tmp_path / "out/canvas.csv", 6)[-2:] == ["5", "10"]
    assert looks(tmp_path / "out") == {}
    assert not (tmp_path / "out/canvas-feedback.zip").exists()


def test_a_grade_that_falls_is_named(graded, tmp_path):
    roster = CANVAS_ROSTER.replace("4.50,,", "4.50,8.50,").replace("3.00,,", "3.00,2.00,")
    graded({f"doejane_4021_91_{TWO}": NEARLY, f"doejane_4022_92_{TWO}": NEARLY}, roster)
    assert looks(tmp_path / "out") == {
        "doejane (4021)": "The upload lowers the grade of Doe, Jane, from 8.50 to 5."
    }


def test_a_canvas_column_of_words_or_named_like_a_total(graded, tmp_path, capsys):
    roster = CANVAS_ROSTER.replace("4.50,,", "4.50,complete,").replace("Twenty-one", "Final Score")
    files = {f"doejane_4021_91_{TWO}": notebook(), f"doejane_4022_92_{TWO}": GOOD}
    graded(files, roster, "--column", "501")
    filled = column(tmp_path / "out/canvas.csv", 6)
    assert filled == [
        "Final-Score (501)",
        "Manual Posting",
        "10.00",
        "incomplete",
        "complete",
        "",
        "",
    ]
    assert "from complete to incomplete" in looks(tmp_path / "out")["doejane (4021)"]
    assert "is graded complete or incomplete" in capsys.readouterr().out


TEAMS = """\
Identifier,Full name,Email address,Status,Group,Grade,Maximum Grade
Participant 8,Red One,r1@example.org,Submitted for grading,Red,,10
Participant 9,Red Two,r2@example.org,Submitted for grading,Red,,10
Participant 7,Blue One,b1@example.org,Draft (not submitted),Blue,,10
"""
TEAM_FILES = {
    f"Red_7_assignsubmission_file/{TWO}": GOOD,
    f"Blue_8_assignsubmission_file/{TWO}": NEARLY,
}


def test_moodle_hands_a_teams_page_back_by_the_groups_id(graded, tmp_path):
    graded(TEAM_FILES, TEAMS)
    out = tmp_path / "out"
    assert column(out / "moodle.csv", 5) == ["Grade", "10", "10", "5"]
    pages = {n.split("_")[1]: page for n, page in unzipped(out / "moodle-feedback.zip").items()}
    assert pages == {
        "7": (out / "feedback/Red.html").read_bytes(),
        "8": (out / "feedback/Blue.html").read_bytes(),
    }
    assert looks(out) == {
        "Blue": 'Its status in Moodle is "Draft (not submitted)". It was graded all the same.'
    }


def test_an_override_of_one_member_leaves_the_team_alone(graded, tmp_path):
    graded(TEAM_FILES, TEAMS, overrides="r2,total,-1\nRed,stop_at,1.5")
    assert column(tmp_path / "out/moodle.csv", 5) == ["Grade", "7.5", "2.5", "5"]


def test_a_team_that_the_worksheet_does_not_name_is_not_taken_silently(graded, tmp_path):
    graded(TEAM_FILES, TEAMS.replace(",Red,", ",,"))
    assert "both fit Blue One" in looks(tmp_path / "out")["Red"]


BRIGHTSPACE = """\
OrgDefinedId,Username,Last Name,First Name,HW Points Grade <Numeric MaxPoints:10 Weight:5>,\
End-of-Line Indicator
#001,#jdoe,Doe,Jane,,#
#002,#apoe,Poe,Al,,#
#003,#apoe2,Poe,Al,,#
"""
ATTEMPTS = {
    f"51-9 - Jane Doe - Feb 28, 2027 1115 PM/{TWO}": NEARLY,
    f"51-9 - Jane Doe - Mar 1, 2027 905 AM/{TWO}": GOOD,
    f"52-9 - Al Poe - Mar 1, 2027 1015 AM - {TWO}": NEARLY,
    "index.html": "<html>",
}


def test_brightspace_in_full(graded, tmp_path):
    out = tmp_path / "out"
    assert scores(graded(ATTEMPTS, BRIGHTSPACE)) == {"Al Poe": 1, "Jane Doe": 2}
    assert column(out / "brightspace.csv", 4)[1:] == ["10", "", ""]
    assert "could be apoe or apoe2" in looks(out)["Al Poe"]
    assert unzipped(out / "brightspace-feedback.zip").keys() == {
        "51-9 - Jane Doe - Mar 1, 2027 905 AM/feedback.html",
        "52-9 - Al Poe - Mar 1, 2027 1015 AM - feedback.html",
    }
    results = graded(ATTEMPTS, BRIGHTSPACE, overrides="Al Poe,login,apoe2")
    assert [each["login"] for each in results.values()] == ["apoe2", "jdoe"]
    assert read_rows(out / "brightspace.csv")[3] == ["#003", "#apoe2", "Poe", "Al", "5", "#"]


def test_brightspaces_other_names_find_their_rows_and_get_their_feedback(graded, tmp_path):
    files = {
        f"51-9 - jdoe - Jane Doe- Mar 1, 2027 905 AM - {TWO}": GOOD,
        f"52-9 - apoe2_Al Poe_Mar 1, 2027 1015 AM_{TWO}": NEARLY,
    }
    graded(files, BRIGHTSPACE)
    assert column(tmp_path / "out/brightspace.csv", 4)[1:] == ["10", "", "5"]
    assert unzipped(tmp_path / "out/brightspace-feedback.zip").keys() == {
        name.replace(TWO, "feedback.html") for name in files
    }


@pytest.mark.parametrize("roster", [None, "Username,HW [Total Pts: 2 Score] |7\njdoe,\n"])
def test_blackboards_cells_are_quoted_and_a_new_column_is_warned_of(graded, tmp_path, roster):
    graded({f"HW_jdoe_attempt_2027-03-01-10-15-00_{TWO}": GOOD}, roster)
    assert (tmp_path / "out/blackboard.csv").read_text().splitlines()[1] == '"jdoe","2"'
    assert ("text column worth 0" in (tmp_path / "out/index.html").read_text("utf-8")) == (
        not roster
    )


def test_a_new_brightspace_column_stands_before_the_end_of_the_line(graded, tmp_path):
    graded(ATTEMPTS, "Username,Last Name,First Name,End-of-Line Indicator\n#jdoe,Doe,Jane,#\n")
    assert [row[3:] for row in read_rows(tmp_path / "out/brightspace.csv")] == [
        ["Twenty-one Points Grade <Numeric MaxPoints:2>", "End-of-Line Indicator"],
        ["2", "#"],
    ]


METADATA = """\
---
submission_3001:
  :submitters:
  - :name: Jane Doe
    :sid: 00731
    :email: jdoe@example.org
  - :name: Zoë Müller
    :sid:
    :email: zm@example.org
  :created_at: 2027-03-01 10:15:00.123456000 Z
  :score: 0.0
"""


def test_gradescopes_export(graded, tmp_path):
    files = {f"submission_{n}/{TWO}": work for n, work in [(3001, GOOD), (3002, NEARLY)]}
    files["submission_metadata.yml"] = METADATA
    results = graded({f"assignment_55_export/{k}": v for k, v in files.items()}, CANVAS_ROSTER)
    assert scores(results) == {"Jane Doe": 2, "submission_3002": 1, "Zoë Müller": 2}
    assert column(tmp_path / "out/canvas.csv", 6)[3:] == ["10", "", "10", ""]
    assert "does not say whose" in looks(tmp_path / "out")["submission_3002"]
    with pytest.raises(UserError, match="is damaged"):
        students(write(tmp_path / "bad", files | {"submission_metadata.yml": "a: ["}))


def test_google_classroom(graded, tmp_path):
    roster = (
        "Last Name,First Name,Email Address,Essay,Twenty-one\nDate,,,1 Feb,1 Mar\nPoints,,,5,50\n"
        "Doe,Jane,jdoe@example.org,4,\nPoe,Al,apoe@example.org,3,\n"
    )
    results = graded({f"Jane Doe - {TWO}": GOOD, "my work - Al Poe.ipynb": NEARLY}, roster)
    assert [each["login"] for each in results.values()] == ["jdoe", "apoe"]
    assert column(tmp_path / "out/google-classroom.csv", 4)[3:] == ["50", "25"]


def test_github_classroom(graded, tmp_path):
    roster = (
        "identifier,github_username,github_id,name\n"
        "Jane Doe,j-doe,1,\nAl Poe,apoe,2,\nDi Roe,roe,3,\n"
    )
    files = {f"hw-2-{who}/{TWO}": GOOD for who in ("j-doe", "apoe", "not-roe")}
    results = graded(files, roster)
    assert column(tmp_path / "out/github-classroom.csv", 4)[1:] == ["2", "2", ""]
    assert results["hw-2-j-doe"]["login"] == "j-doe"


@pytest.mark.parametrize(
    "logins",
    [
        {"JDoe.py": "jdoe", "apoe_02_strategies.py": "apoe", "Di Roe.py": None},
        {"hw-2-j-doe/a.py": "j-doe", "hw-2-apoe/a.py": "apoe"},
        {"student-001/a.py": "student-001", "student-002/a.py": "student-002"},
        {"HW_007_attempt_2027-03-01-10-00-00_a.py": "007", "doe_4021_91_a.py": None},
        {"student-01.py": "student-01", "student-02.py": "student-02", "ann-1.py": "ann"},
    ],
)
def test_a_login_without_a_roster(graded, logins):
    results = graded(dict.fromkeys(logins, ""))
    assert {each["login"] for each in results.values()} == {*logins.values()}
