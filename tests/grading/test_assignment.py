"""The assignment file, the choice of exercises, and the overrides file."""

from datetime import datetime, timedelta

import pytest

from twentyone.checking.catalogue import course
from twentyone.grading import scope
from twentyone.grading.assignment import Assignment, data_files, read_assignment
from twentyone.grading.score.overrides import read_overrides
from twentyone.support.errors import UserError

TOML = """\
title = "Übung 2"
exercises = ["02_strategies", "both"]
exercise_files = ["own/dice.py"]
column = "HW 2"
partners = [["ann", 42]]

[extensions]
ann = 2
"j.doe" = 2027-03-04 12:00:00

[points]
louis = 2.5

[late]
percent = 10
percent_per_day = 5
due = 2027-03-01 23:59:00
"""
HEADING = "student,exercise,score,comment\n"


@pytest.fixture
def saved(tmp_path):
    def saved(text, encoding="utf-8"):
        (tmp_path / "file").write_bytes(text.encode(encoding))
        return tmp_path / "file"

    return saved


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_every_key_however_notepad_saved_it(saved, tmp_path, encoding):
    assert read_assignment(saved(TOML.replace("\n", "\r\n"), encoding)) == Assignment(
        title="Übung 2",
        exercises=("02_strategies", "both"),
        exercise_files=(tmp_path / "own/dice.py",),
        points={"louis": 2.5},
        late_percent=10,
        due=datetime(2027, 3, 1, 23, 59),
        column="HW 2",
        late_percent_per_day=5,
        partners=(("ann", "42"),),
        extensions={"ann": timedelta(days=2), "j.doe": datetime(2027, 3, 4, 12)},
    )


def test_data_files_are_read_byte_for_byte_under_their_own_names(saved, tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/prices.csv").write_bytes(b"caf\xe9;2\r\n")
    assignment = read_assignment(saved('files = ["data/prices.csv", "data/prices.csv"]'))
    assert data_files(assignment) == (("prices.csv", b"caf\xe9;2\r\n"),)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('files = ["none.csv"]', "no data file .*none.csv"),
        ('files = ["a"]', "no data file"),
        ('files = ["hw.ipynb"]', "under notebooks"),
        ('files = ["hw.py"]\nexercise_files = ["hw.py"]', "students get whole"),
        ('files = ["hw.py", "a/HW.py"]', "Two of the data files"),
    ],
)
def test_a_data_file_that_cannot_be_handed_out_is_named(saved, tmp_path, text, message):
    (tmp_path / "a").mkdir()
    for name in ("hw.ipynb", "hw.py", "a/HW.py"):
        (tmp_path / name).touch()
    with pytest.raises(UserError, match=message):
        data_files(read_assignment(saved(text)))


def test_a_due_date_lasts_all_day(saved):
    due = read_assignment(saved("[late]\npercent = 5\ndue = 2027-03-01")).due
    assert datetime(2027, 3, 1, 23, 59, 59) < due < datetime(2027, 3, 2)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('excercises = ["a"]', "Did you mean exercises"),
        ("exercises = []", "exercises is empty"),
        ('[points]\nlouis = 1\nexercises = ["a"]', "move exercises to the top"),
        ('partners = ["a", "b"]', "list of lists"),
        ("[extensions]\nj.doe = 2", "stands in quotes"),
        ("[late]\npercent_per_day = 0.1", "For a tenth"),
        ("points = 10", r"write \[points\]"),
        ('[points]\nlouis = "2"', "no quotes"),
        ("[points]\nlouis = -1", "from 0 to"),
        ("[points]\nlouis = nan", "from 0 to"),
        ("[late]\npercent = 101", "from 0 to 100"),
        ("[late]\npercent = 0.1", "For a tenth, write percent = 10"),
        ("[late]\npercent = 10%", "line 2.*no % sign"),
        ("[late]\ndue = 2027-03-01", "needs a percent"),
        ('[late]\npercent = 1\ndue = "03/01/2027"', "write the deadline as"),
        ("[late]\npercent = 1\ndue = 2027-03-01 10:00:00Z", "time zone"),
        ("title = “HW”", "straight quotes"),
        ('exercise_files = ["own\\dice.py"]', "paths with /"),
    ],
)
def test_a_slip_in_the_assignment_is_named(saved, text, message):
    with pytest.raises(UserError, match=message):
        read_assignment(saved(text))


@pytest.mark.parametrize("chapter", ["3", "03", "03_combinators", "03_combinators.ipynb"])
def test_exercises_by_id_or_chapter_in_the_courses_order(chapter):
    chosen = course().chosen([chapter, "both", "louis"])
    graded = [name for name in chosen if not course()[name].is_step]
    assert graded[:5] == ["louis", "watch_player", "both", "either", "majority"]
    assert "stop_at" not in chosen


def test_an_unknown_exercise_gets_a_suggestion():
    with pytest.raises(UserError, match=r"'lewis'\. Did you mean louis"):
        course().chosen(["lewis"])


@pytest.mark.parametrize(
    ("attempts", "usual"),
    [
        (["ab", "ab", "a", "a", "a", "ac"], "ab"),  # b: 2 of 6 is a third; c: 1 of 6 is not
        (["ab", "a", "a", "a"], "a"),
        (["ab", "a", "", "", "", ""], "ab"),  # those who wrote nothing have no vote
        (["a", "a", "b", "c", "d", "e", "f"], "a"),  # none has a third: the most attempted
    ],
)
def test_a_good_part_of_the_class_is_a_third(attempts, usual):
    assert scope.usual(course(), [set(each) for each in attempts], []) == set(usual)


def test_a_class_of_blanks_is_graded_on_what_it_handed_in():
    assert scope.usual(course(), [set()], ["04_cards"]) == {"04_cards"}


@pytest.mark.parametrize(
    "text",
    [
        HEADING + 'Zoë,louis,1.5,"Fine, thanks"\nbob,,7,\nbob,late,no,\n',
        "Student;Exercise;Score;Comment\r\n Zoë ;Louis;1,5;Fine, thanks\r\n;;;\r\n"
        "bob;Total;7\r\nbob;late;FALSE;\r\n",
        "Appeals\n\nscore\tcomment\tstudent\texercise\n1.5\tFine, thanks\tZoë\tlouis\n"
        "7\t\tbob\ttotal\nN\t\tbob\tlate\n",
    ],
)
def test_overrides_however_they_were_typed(saved, text):
    assert [row[1:5] for row in read_overrides(saved(text, "cp1252"), ["louis"])] == [
        ("Zoë", "louis", 1.5, "Fine, thanks"),
        ("bob", "total", 7, ""),
        ("bob", "late", 0, ""),
    ]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("ann,lewis,1,", "Did you mean louis"),
        ("ann,louis,1,5", "a comma splits"),
        ("ann,louis,1,5,fine", "a comma splits"),
        ("ann,louis,+-1,", "not a score"),
        ("ann,extension,3/4/2027,", "a number of days, or 2027-03-04"),
        ("ann,partner,,", "give the partner"),
        ("ann,louis,50%,", "not a score"),
        ("ann,louis,,", "not a score"),
        ("ann,late,maybe,", "yes or no"),
        (",louis,1,", "names no student"),
    ],
)
def test_a_slip_in_the_overrides_is_named_with_its_line(saved, row, message):
    with pytest.raises(UserError, match=f"line 2: .*{message}"):
        read_overrides(saved(HEADING + row), ["louis"])


@pytest.mark.parametrize(
    ("text", "score"),
    [("+2", 7), ("'+2", 7), ("plus 2", 7), ("-1", 4), ("−1", 4), ("-9", 0), ("1.5E+00", 1.5)],
)
def test_a_score_of_five_is_set_raised_or_lowered(saved, text, score):
    [row] = read_overrides(saved(f"{HEADING}ann,total,{text},"), [])
    assert row.applied_to(5) == score


def test_a_comment_may_hold_a_quotation_mark_and_a_line_break(saved):
    [row] = read_overrides(saved(HEADING + 'ann,,1,"A missing "" sign\nonly"'), [])
    assert row.comment == 'A missing " sign\nonly'
