"""Rosters in, gradebooks out. Every expected table is the roster with cells filled in by hand."""

import csv
import io
from datetime import timedelta

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.grading.classroom import BLACKBOARD_ROSTER, CANVAS_ROSTER, MOODLE_ROSTER, rows
from twentyone.grading.lms.gradebook import filled, made
from twentyone.grading.lms.known import read_roster, system
from twentyone.grading.lms.matching import Clues, match
from twentyone.grading.lms.sheets import number, report_lines
from twentyone.grading.lms.system import Owner
from twentyone.support.errors import UserError

SHARES = {"a": 1, "b": 2 / 3, "c": 0, "stranger": 1 / 3}
CASES = {
    "canvas": (CANVAS_ROSTER, ["4021", "4022", "4023", "9"], 6, ["10", "6.67", "0"]),
    "moodle": (MOODLE_ROSTER, ["11", "12", "13", "9"], 4, ["100", "66.67", "0"]),
    "blackboard": (BLACKBOARD_ROSTER, ["j_doe", "doe", "00733", "x"], 6, ["50", "33.33", "0"]),
}


def handed_in(lms):
    ids = CASES[lms][1]
    return {s: Owner(lms, s, i) for s, i in zip(SHARES, ids, strict=True)}


def expected(lms):
    text, _, column, cells = CASES[lms]
    table = rows(text)
    for row, cell in zip(table[-4:-1], cells, strict=True):
        row[column] = cell
    return table


def delimited(text, delimiter, **options):
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter, **options).writerows(rows(text))
    return out.getvalue()


def workbook(text):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for row in rows(text):
        book.active.append([int(c) if c.isdigit() and c[0] != "0" else c or None for c in row])
    book.create_sheet("Notes", 0).append(["Name", "no student"])
    book.active = 1
    book.save(content)
    return content.getvalue()


@pytest.fixture
def fill(tmp_path):
    def fill(content, owners, column=None):
        path = tmp_path / "roster.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        roster = read_roster(path, column, {owner.lms for owner in owners.values() if owner})
        matching = match(roster, {s: Clues(owner, [s]) for s, owner in owners.items()})
        shares = {student: SHARES.get(student, 1) for student in owners}
        return matching, filled(matching, owners, shares, 3, "Twenty-one")

    return fill


SAVED = {
    "as exported": lambda text: text,
    "with a mark and CRLF": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "a workbook": workbook,
    "old Mac lines": lambda text: text.replace("\n", "\r"),
    "semicolons in cp1252": lambda text: delimited(text, ";").encode("cp1252"),
    "sep line": lambda text: "sep=;\n" + delimited(text, ";"),
    "all quoted": lambda text: delimited(text, ",", quoting=csv.QUOTE_ALL),
    "UTF-16": lambda text: text.encode("utf-16"),
    "title and empty rows": lambda text: f"My class,,\n\n{text},,,\n\n",
    "empty columns": lambda text: text.replace("\n", ",,\n"),
    "empty first column": lambda text: "".join(f",{line}\n" for line in text.splitlines()),
}


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("lms", CASES)
def test_one_column_is_filled_and_the_rest_is_as_exported(fill, lms, saved):
    matching, book = fill(SAVED[saved](CASES[lms][0]), handed_in(lms))
    assert book.file_name == f"{lms}.csv"
    assert rows(book.content.decode()) == expected(lms)
    assert [name.replace(",", "").split() for name in matching.absent()] in (
        [["Absent", "Roe"]],
        [["Roe", "Absent"]],
    )
    assert [*matching.strangers] == ["stranger"]


def test_blackboards_xls_stays_tab_separated_utf_16(fill):
    _, book = fill(delimited(BLACKBOARD_ROSTER, "\t").encode("utf-16"), handed_in("blackboard"))
    assert book.file_name == "blackboard.xls"
    assert rows(book.content.decode("utf-16"), "\t") == expected("blackboard")


def test_ids_that_excel_changed_are_matched_and_put_back(fill):
    _, book = fill(BLACKBOARD_ROSTER.replace("00733", "733"), handed_in("blackboard"))
    assert rows(book.content.decode()) == expected("blackboard")
    _, book = fill(CANVAS_ROSTER.replace("4021", "4021.0"), handed_in("canvas"))
    assert rows(book.content.decode()) == expected("canvas")


def test_a_worksheet_in_another_language(fill):
    german = (
        "ID;Vollständiger Name;Matrikel;Status;Bewertung;Bestwertung;Änderbar;Zuletzt geändert\n"
        "Teilnehmer/in11;Jane Doe;7;Abgegeben;;12,50;Ja;-\n"
        "Teilnehmer/in14;Absent Roe;8;Keine Abgabe;;12,50;Ja;-\n"
    )
    matching, book = fill(german, handed_in("moodle"))
    assert [row[4] for row in rows(book.content.decode())] == ["Bewertung", "12.5", ""]
    assert matching.absent() == ["Absent Roe"]


def late_by(matching, student):
    return system("moodle").standing(None, matching.rows[student][0], matching.roster).late_by


def test_a_worksheet_that_was_edited_by_hand(fill):
    edited = MOODLE_ROSTER.replace(" - 2", " – 2").replace("100.00", "", 1) + "Total,,,,0\n"
    matching, book = fill(edited, handed_in("moodle"))
    assert [late_by(matching, student) for student in "abc"] == [None, timedelta(hours=2), None]
    assert matching.absent() == ["Absent Roe"]
    assert rows(book.content.decode())[1][4] == "100"


def test_a_moodle_team_is_found_by_its_name_and_not_its_id(fill):
    worksheet = (
        "Identifier,Full name,Group,Grade,Maximum Grade,Last modified (grade)\n"
        "Participant 11,Jane Doe,Blue,,3,-\nParticipant 12,Jo Poe,Red_1,,3,-\n"
        "Participant 13,Al Moe,Red_1,,3,-\n"
    )
    _, book = fill(worksheet, {"b": Owner("moodle", "Red 1", "11")})
    assert [row[3] for row in rows(book.content.decode())] == ["Grade", "", "2", "2"]


def test_plain_files_are_matched_by_login_or_name_but_never_by_a_guess(fill):
    names = ["JDOE2", "zoe_muller", "Jane Doe", "aroe", "Absent Roe"]
    matching, book = fill(CANVAS_ROSTER, dict.fromkeys(names))
    assert [row[6] for row in rows(book.content.decode())[3:]] == ["", "10", "10", ""]
    assert [*matching.strangers] == ["Jane Doe", "aroe", "Absent Roe"]


def test_a_plain_list_gains_a_column(fill):
    _, book = fill("Name,Email\nAnn,a@example.org\nDi,d@example.org\n", {"a": None})
    assert book.file_name == "gradebook.csv"
    assert [row[2] for row in rows(book.content.decode())] == ["Twenty-one", "3", ""]


@pytest.mark.parametrize("column", ["quiz", "Quiz (7)", "(7)"])
def test_a_chosen_column_keeps_the_excused_and_the_absent(fill, column):
    _, book = fill(CANVAS_ROSTER, handed_in("canvas"), column)
    assert [row[5] for row in rows(book.content.decode())[3:]] == ["5", "3.33", "EX", "1.00"]
    assert "It replaces 2 of the grades that the column already held." in book.remarks


@pytest.mark.parametrize(
    ("content", "column", "message"),
    [
        (CANVAS_ROSTER.replace("Twenty-one", "HW"), None, r"--column.*\n  Quiz \(7\)\n  HW \(501"),
        (CANVAS_ROSTER.replace("Twenty-one (501)", "Notes"), None, "Quiz .* holds grades already"),
        (CANVAS_ROSTER, "Exam", "'Exam' does not pick out one column"),
        (CANVAS_ROSTER.replace("4021", "1.23457E+15"), None, "line 4: a spreadsheet has rounded"),
        (CANVAS_ROSTER.replace('"Roe, Absent"', "Roe, Absent"), None, "line 7: .* more cells"),
        (CANVAS_ROSTER.replace('Absent"', "Absent"), None, "never closed"),
        (CANVAS_ROSTER.replace("10.00", "ten"), None, "out of 'ten'"),
        (MOODLE_ROSTER.replace("Maximum Grade", "Scale"), None, "on a scale"),
        (MOODLE_ROSTER.splitlines()[0], None, "lists no students"),
        (b"PK\x03\x04...", None, "cannot be read as an .xlsx"),
        ("a,b\n1,2\n", None, "no heading that I know"),
        ("", None, "no heading that I know"),
    ],
)
def test_a_roster_that_cannot_be_filled_says_why(fill, content, column, message):
    with pytest.raises(UserError, match=message):
        fill(content, handed_in("canvas"), column)


@pytest.mark.parametrize(
    ("lms", "start"),
    [
        (
            "canvas",
            "Student,ID,SIS User ID,SIS Login ID,Section,HW\n"
            "    Points Possible,,,,,3\na,4021,,,,3",
        ),
        ("moodle", "Identifier,Full name,Grade,Last modified (grade)\nParticipant 11,a,3,-"),
        ("blackboard", '"Username","HW"\n"j_doe","3"'),
    ],
)
def test_without_a_roster_the_download_alone_makes_a_gradebook(lms, start):
    book = made({"a": handed_in(lms)["a"], "b": None}, {"a": 1, "b": 1}, 3, "HW")
    assert book.content.decode().splitlines() == start.splitlines()
    assert "leaves out 1" in book.remarks[-1]
    assert made({"b": None}, {"b": 1}, 3, "HW") is None


@pytest.mark.parametrize(
    ("text", "value"),
    [("7", 7), (" 7,5 ", 7.5), (".5", 0.5), ("1,000.00", 1000), ("1.000,50", 1000.5)]
    + [(text, None) for text in ("", "1,000", "-1", "+2", "50%", "nan", "1e3", "7/10")],
)
def test_numbers(text, value):
    assert number(text) == value


@given(st.text('=+-@a ,"\n\t', max_size=6))
def test_no_text_of_a_students_becomes_a_formula_or_another_cell(text):
    [[cell, score]] = rows("".join(report_lines([[text, -1]])))
    assert cell in (text, f"'{text}")
    assert cell.strip()[:1] not in ("=", "+", "-", "@")
    assert score == "-1"
