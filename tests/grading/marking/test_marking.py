"""Marking by hand and points for predictions, through the command."""

import hashlib
import json
import re
import zipfile

import pytest

from tests.grading.classroom import CANVAS_ROSTER, RIGHT, looks, read_rows, scores, write
from tests.grading.marked_class import ASSIGNMENT, HEADING, QUOTING, STYLE, Course, cell, worked
from twentyone.checking.personal.drawing import ABOUT_LOGIN
from twentyone.cli import main
from twentyone.grading.assignment import read_assignment
from twentyone.support.edition import Edition
from twentyone.support.errors import UserError


@pytest.fixture
def course(tmp_path):
    answers = {"a": "It is luck.", "b": "It is\nluck. ", "c": "He is good.", "d": None}
    course = Course(tmp_path, {f"{name}.ipynb": worked(text) for name, text in answers.items()})
    course.grade()
    return course


def test_unmarked_is_pending_and_a_changed_value_reapplies(course):
    assert sorted(group["students"] for group in course.groups()) == [["a", "b"], ["c"], ["d"]]
    course.mark("ta-1", "a", ["luck"], "Say <b>why</b>.")
    course.mark("ta-2", "c", [])
    course.mark("ta-2", "d", None, "A comment alone is no mark.")
    results = course.grade()
    assert scores(results) == {"a": 6, "b": 6, "c": 4, "d": None}
    assert (results["d"]["pending"], results["d"]["withheld"]) == (["seven_of_ten"], False)
    assert read_rows(course.out / "grades.csv")[4][3:] == ["", "7", "no", "", "4", ""]
    page = course.read("feedback/b.html")
    assert "Ten games are mostly luck" in page and "Say &lt;b&gt;why" in page
    assert "Missed, worth 1:</b> Louis may have &lt;tried" in page and "ta-1" not in page
    assert "It is luck." in page and "seven of ten games" in page
    assert "once in 30 tries" not in page
    page = course.read("feedback/d.html")
    assert "pending" in page and "Missed" not in page
    page = course.read("index.html")
    assert "3 of 4 marked" in page and "1.33 of 3" in page and "Left blank: 1" in page
    assert "67%" in page and "Pending, and now marked (3)" in page

    course.assignment = ASSIGNMENT.replace("points = 2", "points = 2.5")
    assert scores(course.grade()) == {"a": 6.5, "b": 6.5, "c": 4, "d": None}
    assert course.read("index.html").count("<code>total</code>: 6 → <b>6.5</b>") == 2
    course.assignment = ASSIGNMENT.replace("rubric.luck", "rubric.chance")
    assert scores(course.grade()) == {"a": None, "b": None, "c": 4, "d": None}
    assert "no longer in the rubric" in looks(course.out)["a"]


def test_a_conflict_is_pending_until_somebody_who_saw_it_marks_again(course):
    course.mark("ta-1", "a", ["luck"])
    course.mark("ta-2", "a", ["luck", "tries"])
    course.mark("ta-1", "c", ["tries"], "One.")
    course.mark("ta-2", "c", ["tries"], "Two.")
    results = course.grade()
    assert (results["a"]["score"], results["c"]["score"]) == (None, 5)
    assert results["c"]["questions"]["seven_of_ten"]["comment"] == "One.\nTwo."
    assert "The marks of ta-1 and ta-2 conflict" in looks(course.out)["b"]
    course.mark("a-third", "a", ["tries"])
    assert course.grade()["a"]["score"] == 5
    assert not looks(course.out)


def test_a_changed_answer_is_flagged_and_a_late_identical_one_is_marked(course):
    course.mark("ta-1", "a", ["luck"])
    course.hand_in({"b.ipynb": worked("Something else."), "e.ipynb": worked("It is luck.")})
    assert scores(course.grade()) == {"a": 6, "b": None, "c": None, "d": None, "e": 6}
    assert [*looks(course.out)] == ["b"] and "has changed" in looks(course.out)["b"]
    assert "Something else." in course.read("marking/work/b.html")


def test_an_answer_that_may_be_elsewhere_is_not_grouped_with_the_blank_ones(tmp_path):
    files = {"a.ipynb": worked(), "b.ipynb": worked(""), "c.py": RIGHT, "d.pdf": "", "e.pdf": ""}
    course = Course(tmp_path, files)
    course.grade()
    groups = sorted(group["students"] for group in course.groups())
    assert groups == [["a", "b"], ["c"], ["d"], ["e"]]


def whole_folder(student, notebook):
    """A synthetic handout with an exercise file and data, as its student zips it."""
    given = Edition({"hw.ipynb": worked(), "own.py": '"""Our words."""'}, "HW", {"a.csv": b"1,2"})
    files = given.contents | given.record | {"hw.ipynb": notebook}
    return {f"{student}/{name}": content for name, content in files.items()}


def test_the_files_that_came_with_a_handout_are_not_taken_for_the_students(tmp_path):
    files = whole_folder("whole", worked()) | {"bare/hw.ipynb": worked()}
    files |= whole_folder("edited", worked()) | {"edited/a.csv": "It was luck."}
    course = Course(tmp_path, files)
    course.grade()
    assert [group["students"] for group in course.groups()] == [["bare", "whole"], ["edited"]]
    page = course.read("marking/seven_of_ten.html")
    assert re.findall(r"They are (.*?)\.<", page) == ["a.csv"]
    assert "Our words" not in page


def test_a_mark_of_release_1_1_0_on_a_blank_beside_a_handouts_record_stands(tmp_path):
    course = Course(tmp_path, whole_folder("a", worked()) | whole_folder("b", worked()))
    digest = hashlib.sha256(b"\0a\0no heading").hexdigest()[:20]  # as that release made it
    mark = {"id": "1", "replaces": [], "marker": "ta-1", "comment": "", "items": ["luck"]}
    mark |= {"answer": digest, "students": ["a"]}
    file = {"format": 1, "question": "seven_of_ten", "marks": [mark]}
    write(course.out, {"marks/old.json": json.dumps(file)})
    results = course.grade()
    assert [results[each]["questions"]["seven_of_ten"]["score"] for each in "ab"] == [2, None]
    assert "Other files" not in course.read("marking/seven_of_ten.html")


def test_text_in_another_place_names_its_file_where_names_are_shown(tmp_path):
    notes = json.dumps({"cells": [cell("It was luck.")]})
    course = Course(tmp_path, {"a/hw.ipynb": worked(), "a/notes.ipynb": notes})
    course.grade()
    said = 'Typed in cell 1<span class="name"> of <bdi>notes.ipynb</bdi></span>:'
    assert said in course.read("marking/seven_of_ten.html")


def test_an_assignment_pasted_from_a_web_page(tmp_path):
    write(tmp_path, {"a.toml": ASSIGNMENT, "b.toml": ASSIGNMENT.replace(" ", "\xa0")})
    assert read_assignment(tmp_path / "a.toml") == read_assignment(tmp_path / "b.toml")


def test_overrides_partners_and_lateness_reach_the_marks(course):
    course.assignment = 'partners = [["a", "p"]]\n' + ASSIGNMENT + "[late]\npercent = 50\n"
    course.mark("ta-1", "a", ["luck"])
    rows = "b,late,yes\nb,seven_of_ten,plus 1\nc,seven_of_ten,1.5\nd,seven_of_ten,plus 1\n"
    write(course.out, {"overrides.csv": f"student,exercise,score\n{rows}"})
    assert scores(course.grade()) == {"a": 6, "b": 3.5, "c": 5.5, "d": None, "p": 6}


def test_the_lms_gets_the_rubric_and_no_score_that_is_pending(tmp_path):
    script = f"from twentyone import *\n{RIGHT}\n# {HEADING}\n#\n# Luck.\n"
    files = {"doejane_4021_1_hw.ipynb": worked("Luck."), "doejane_4022_2_hw.py": script}
    course = Course(tmp_path, files | {"mullerzoe_4023_3_hw.ipynb": worked("Skill.")})
    roster = ["--roster", write(tmp_path, {"roster.csv": CANVAS_ROSTER}) / "roster.csv"]
    first = next(iter(course.grade(*roster)))
    assert [row[6] for row in read_rows(course.out / "canvas.csv")[3:]] == ["", "", "", ""]
    assert not (course.out / "canvas-feedback.zip").exists()
    assert [group["section"] for group in course.groups()] == ["A", "B"]
    course.mark("ta-1", first, ["luck"], "Well put.")
    course.grade(*roster)
    assert [row[6] for row in read_rows(course.out / "canvas.csv")[3:]] == ["8.57", "8.57", "", ""]
    with zipfile.ZipFile(course.out / "canvas-feedback.zip") as archive:
        texts = [archive.read(name).decode() for name in archive.namelist()]
    assert ["mostly luck" in text and "Well put." in text for text in texts] == [True, True]


def test_style_counts_down_and_shows_the_helpers_of_an_answer(tmp_path):
    helped = json.loads(worked(code="def stop_at(n):\n    return below(n)"))
    helper = "def below(q):\n    return lambda hand, up: hand_total(hand) < q"
    helped["cells"].insert(2, {"cell_type": "code", "source": helper})
    files = {"a.ipynb": worked(), "b.ipynb": worked(code=RIGHT + "\n\n")}
    files["e.py"] = "x = 1"
    files["d.py"] = f"from twentyone import *\nhand = 3\n{RIGHT}"
    course = Course(
        tmp_path, files | {"c.ipynb": json.dumps(helped)}, 'exercises = "stop_at"' + STYLE
    )
    course.grade()
    assert "def below(q)" in course.read("marking/tidy.html")
    course.mark("ta-1", "a", [], question="tidy")
    [unattempted] = [group for group in course.groups("tidy") if group["students"] == ["e"]]
    assert unattempted["answer"] == "9f406a72131bd3c019e8"  # as release 1.1.0 has it
    course.mark("ta-1", "e", [], question="tidy")
    course.mark("ta-1", "c", ["names"], question="tidy")
    marks = [each["questions"]["tidy"]["score"] for each in course.grade().values()]
    assert marks == [1, 1, 0.75, 1, 0]


def test_predictions_earn_their_share_right_or_wrong(tmp_path):
    blank = worked()
    asked = len(re.findall(r'predict\(\\"\w+\\", \.\.\.\)', blank))
    guess = r'(predict\(\\"\w+\\", )\.\.\.', r"\g<1>-99"
    files = {
        "all.ipynb": re.sub(*guess, blank),
        "none.ipynb": blank,
        "old.ipynb": re.sub(r'version=\\"[\d.]+', r'version=\\"1.0.0', blank),
        "one.ipynb": re.sub(*guess, blank, count=1),
    }
    assignment = f'exercises = "stop_at"\npredictions = {asked}\n[points]\nstop_at = 4'
    results = Course(tmp_path, files, assignment).grade()
    assert asked > 1
    assert scores(results) == {"all": 4 + asked, "none": 4, "old": 4, "one": 5}
    assert [results[name]["max_score"] for name in ("none", "old")] == [4 + asked, 4]


@pytest.mark.parametrize("content", ["", "[]", '{"format": 1, "marks": [{}]}', '{"format": 2}'])
def test_a_bad_file_of_marks_stops_the_command(tmp_path, content, capsys):
    write(tmp_path, {"out/marks/ta-1.json": content, "in/a.py": RIGHT})
    assert main(["grade", str(tmp_path / "in"), "--out", str(tmp_path / "out")]) == 2
    assert "ta-1.json is" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("points = 3", "", "give points"),
        ("points = 2,", 'points = "2",', "must be a number"),
        ("points = 2,", "", "the item luck needs points"),
        ("points = 3", "points = 3\npredictions = 1", "move predictions to the top"),
        ("written.seven_of_ten", "written", "a heading of its own"),
        ("seven_of_ten", '"../up"', "letters, digits"),
        ("seven_of_ten", "total", "is taken"),
    ],
)
def test_slips_in_the_assignment_file(tmp_path, old, new, message):
    write(tmp_path, {"hw.toml": ASSIGNMENT.replace(old, new)})
    with pytest.raises(UserError, match=message):
        read_assignment(tmp_path / "hw.toml")


@pytest.mark.parametrize(
    ("assignment", "message"),
    [
        (ASSIGNMENT.replace("seven_of_ten", "seven_of_tn"), "Did you mean seven_of_ten?"),
        (ASSIGNMENT.replace("seven_of_ten", "which_seat"), "no notebook has it"),
        (ASSIGNMENT + STYLE.replace("stop_at", "louis"), "shows louis, which is not graded"),
        (ASSIGNMENT + STYLE.replace("tidy", "stop_at"), "a name of its own"),
    ],
    ids=["misspelt", "in another chapter", "not graded", "an exercise's name"],
)
def test_release_refuses_a_question_without_a_place(tmp_path, assignment, message, capsys):
    file = write(tmp_path, {"hw.toml": assignment}) / "hw.toml"
    assert main(["release", "--assignment", str(file), "--out", str(tmp_path / "out")]) == 2
    assert message in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_an_absent_student_with_an_override_has_nothing_to_mark(course):
    write(course.folder, {"roster.csv": CANVAS_ROSTER})
    write(course.out, {"overrides.csv": "student,exercise,score,comment\naroe,stop_at,3,\n"})
    absent = course.grade("--roster", course.folder / "roster.csv", "--column", "Twenty-one")[
        "aroe"
    ]
    assert (absent["score"], absent["max_score"], absent["pending"]) == (3, 7, [])
    assert not any("aroe" in group["students"] for group in course.groups())
    assert looks(course.out)["aroe"].startswith("Nothing was handed in.")


def test_a_personal_handouts_words_are_not_taken_for_the_students(tmp_path):
    headless = json.loads(worked("", heading=""))
    headless["cells"].append(cell(ABOUT_LOGIN))
    course = Course(tmp_path, {"a.ipynb": json.dumps(headless)})
    course.grade()
    page = course.read("marking/seven_of_ten.html")
    assert "No cell is headed" in page and "yours alone" not in page


def test_text_in_the_wrong_place_is_shown_and_is_not_a_blank(tmp_path):
    files = {"a.ipynb": worked(), "b.ipynb": worked(above=cell("It was <luck>."))}
    course = Course(tmp_path, files)
    course.grade()
    page = course.read("marking/seven_of_ten.html")
    assert page.count("Nothing is written") == 1 and ">It was &lt;luck&gt;.<" in page
    course.mark("ta-1", "a", [])
    assert scores(course.grade()) == {"a": 4, "b": None}


def test_an_answer_that_is_handed_in_again_blank_does_not_get_the_mark_of_the_blanks(course):
    course.mark("ta-1", "a", ["luck"])
    course.mark("ta-1", "d", [])
    course.hand_in({"a.ipynb": worked(), "d.ipynb": worked("At last."), "e.ipynb": worked()})
    assert scores(course.grade()) == {"a": None, "b": 6, "c": None, "d": None, "e": 4}
    page = course.read("marking/seven_of_ten.html")
    assert re.search(r"The earlier answer:</span>\s*<div[^>]*>It is luck", page)
    course.mark("ta-1", "a", ["luck"])
    course.mark("ta-1", "d", ["tries"])
    assert scores(course.grade()) == {"a": 6, "b": 6, "c": None, "d": 5, "e": 4}
    assert not looks(course.out)
    course.hand_in({"d.ipynb": worked()})  # blank once more, as when it was first marked
    assert course.grade()["d"]["score"] is None


def test_a_withdrawn_comment_reaches_nobody(course):
    course.mark("ta-1", "a", None, "Withdrawn.")
    course.mark("ta-2", "a", ["luck", "tries"], "Good.")
    assert course.grade()["a"]["questions"]["seven_of_ten"]["comment"] == "Good."


def test_a_rubric_that_turns_round_makes_its_marks_pending(tmp_path):
    course = Course(tmp_path, {"a.ipynb": worked()}, 'exercises = "stop_at"' + STYLE)
    course.grade()
    course.mark("ta-1", "a", [], question="tidy")
    before = course.assignment
    course.assignment += 'rubric.neat = { points = 0.5, text = "Neat" }'
    assert course.grade()["a"]["pending"] == ["tidy"]
    assert "Undo the change" in course.read("index.html")
    course.assignment = before
    assert course.grade()["a"]["questions"]["tidy"]["score"] == 1


def test_the_marks_of_another_assignment_are_not_merged(course):
    course.mark("ta-1", "a", ["luck"])
    [path] = (course.out / "marks").iterdir()
    path.write_text(json.dumps({**json.loads(path.read_text()), "title": "Homework 9"}))
    assert course.grade()["a"]["score"] is None
    assert f"marks/{path.name} is not used" in course.read("index.html")


def test_a_mark_of_release_1_1_0_stands_and_is_flagged_if_text_was_not_shown(tmp_path):
    files = {
        "blank.ipynb": worked(),
        "below.ipynb": worked(None, cell(QUOTING)),
        "above.ipynb": worked(above=cell("Luck.")),
        "partly.ipynb": worked("Luck.", cell(QUOTING)),
        "plain.ipynb": worked("Luck."),
        "headless.ipynb": worked("Luck.", heading=""),
        "changed.ipynb": worked("Skill."),
    }
    course = Course(tmp_path, files)
    old = {"replaces": [], "marker": "ta-1", "comment": ""}
    marks = [  # with the digests that release 1.1.0 gave to a blank answer and to "Luck."
        {
            "id": "1",
            "answer": "6e340b9cffb37a989ca5",
            "students": ["blank", "below", "above"],
            "items": [],
        },
        {
            "id": "2",
            "answer": "ffd5b6235fccaf1fc2ad",
            "students": ["partly", "plain", "changed"],
            "items": ["luck"],
        },
    ]
    marks[1]["students"].append("headless")
    file = {"format": 1, "question": "seven_of_ten", "marks": [old | mark for mark in marks]}
    write(course.out / "marks", {"old.json": json.dumps(file)})
    expected = {"blank": 4, "below": 4, "above": 4, "partly": 6, "plain": 6, "changed": None}
    expected["headless"] = 6
    assert scores(course.grade()) == expected
    flagged = {student for student, why in looks(course.out).items() if "not have shown" in why}
    assert flagged == {"below", "above", "partly"}
    course.mark("ta-2", "below", ["luck"])
    course.mark("ta-2", "blank", [], "Why?")
    assert scores(course.grade()) == expected | {"below": 6}
    assert sorted(looks(course.out)) == ["above", "changed", "partly"]


def test_failures_with_no_named_cause_have_a_row(tmp_path):
    odd = "def stop_at(n):\n    return lambda hand, up: (hand_total(hand) * 7 + up * n) % 5 == 2"
    course = Course(tmp_path, {"a.ipynb": worked(code=odd)}, 'exercises = "stop_at"')
    assert course.grade()["a"]["exercises"]["stop_at"]["mistake"] is None
    assert "<b>1</b></td><td>no cause was found" in course.read("index.html")


def test_the_failing_run_reaches_the_page_and_a_returned_script(tmp_path):
    script = f"from twentyone import *\n{RIGHT.replace('<', '<=')}"
    course = Course(tmp_path, {"doejane_4021_1_hw.py": script}, 'exercises = "stop_at"')
    [record] = course.grade().values()
    assert "Your run" in course.read(record["feedback"])
    with zipfile.ZipFile(course.out / "canvas-feedback.zip") as archive:
        [name] = archive.namelist()
        assert "# Your run" in archive.read(name).decode()


def test_the_pages_before_any_mark(tmp_path, capsys):
    course = Course(tmp_path, {"a/hw.ipynb": worked(), "a/<my>.pdf": "", "b/hw.ipynb": worked()})
    course.grade()
    assert "<h2>Scores" not in course.read("index.html")  # the chart would be empty
    assert "They are &lt;my&gt;.pdf." in course.read("marking/seven_of_ten.html")
    course.mark("ta-1", "b", [])
    course.grade()
    assert "<h2>Scores" in course.read("index.html")
    assert main(["grade", "--list", "--assignment", str(tmp_path / "hw.toml")]) == 0
    assert capsys.readouterr().out.split()[-3:] == ["in", "all", "7"]
