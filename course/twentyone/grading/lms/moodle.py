"""Moodle, after its source: mod/assign/feedback/offline, and file/importziplib.php."""

import re
from collections.abc import Sequence
from datetime import timedelta

from twentyone.grading.lms.roster import (
    EMAILS,
    KEYS,
    Roster,
    column_of,
    columns,
    letters,
    points_in,
)
from twentyone.grading.lms.sheets import SheetRow, as_text, number, plain
from twentyone.grading.lms.system import (
    FileReader,
    Lms,
    Owner,
    RosterStanding,
    TableOfCells,
    Upload,
)
from twentyone.support.errors import UserError

_NAME = re.compile(r"(?P<name>.*?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+(?:_(?P<file>.*))?")
_SECONDS = {"year": 365 * 86400, "day": 86400, "hour": 3600, "min": 60, "sec": 1}
_SPAN = re.compile(rf"(\d+) ({'|'.join(_SECONDS)})")
_LATE = re.compile(rf"(?:{_SPAN.pattern}[a-z]* )+late\b")


class Moodle(Lms):
    key = "moodle"
    how_to_upload = (
        "In Moodle: Upload grading worksheet, before the feedback. To upload grades again, tick"
        " the box that allows updating records that were modified more recently."
    )
    how_to_hand_back = "In Moodle, after the grades: Upload multiple feedback files in a zip."

    def uploads(self, names: Sequence[str], read: FileReader) -> list[Upload | None]:
        return [_upload(match) if match else None for match in map(_NAME.fullmatch, names)]

    def roster(self, heading: SheetRow, rows: list[SheetRow], asked: str | None) -> Roster | None:
        found = columns(heading, "identifier", "grade")
        if len(found) < 2 or columns(heading, "githubusername"):
            return None
        if columns(heading, "scale"):
            raise UserError("this assignment is graded on a scale. Set its grade type to Point.")
        maximum = column_of(heading, "maximumgrade")
        names, keys = columns(heading, "fullname"), columns(heading, *KEYS, *EMAILS)
        students = [row for row in rows if row.cell(found[0])[-1:].isdigit()]
        points = points_in(next(filter(None, (row.cell(maximum) for row in students)), ""))
        return Roster(self.key, heading, rows, students, found[0], names, keys, found[1], points)

    def is_team(self, owner: Owner, roster: Roster) -> bool:
        return roster.lms == self.key and bool(roster.with_cell(owner.name))

    def rows_of(self, owner: Owner, roster: Roster) -> list[SheetRow]:
        """A team's id is the group's, and could be some participant's too."""
        if self.is_team(owner, roster):
            return roster.with_cell(owner.name)
        return super().rows_of(owner, roster)

    def standing(self, owner: Owner | None, row: SheetRow, roster: Roster) -> RosterStanding:
        """The status reads `Submitted for grading - 1 day 2 hours late`, or `Draft (not …)`."""
        status, changeable = (
            row.cell(column_of(roster.heading, name)) for name in ("status", "gradecanbechanged")
        )
        doubts = []
        if re.match("draft|reopened|no submission", plain(status)):
            doubts.append(f'Its status in Moodle is "{status}". It was graded all the same.')
        if plain(changeable) == "no":
            doubts.append("Moodle says that this grade cannot be changed, and will skip it.")
        if owner and owner.lms == self.key and not self._is_named(owner, row, roster):
            doubts.append(
                f"The download calls this {owner.name}, and its id is that of {roster.name(row)}."
                " If it is a team, give the worksheet that has the column of groups."
            )
        late = _LATE.search(plain(status))
        seconds = sum(int(n) * _SECONDS[unit] for n, unit in _SPAN.findall(late[0] if late else ""))
        return RosterStanding(timedelta(seconds=seconds) if late else None, tuple(doubts))

    def _is_named(self, owner: Owner, row: SheetRow, roster: Roster) -> bool:
        """Blind marking gives no names. An older Moodle names a team and one of its members."""
        return (
            not roster.name_columns
            or self.is_team(owner, roster)
            or row in roster.named(owner.name)
            or letters(roster.name(row)) in letters(owner.name)
            or letters(owner.name) in letters(row.cell(roster.id_column))
        )

    def new_gradebook(
        self, scores: list[tuple[Owner, str]], title: str, out_of: float
    ) -> TableOfCells:
        return [
            ["Identifier", "Full name", "Grade", "Last modified (grade)"],
            *([f"Participant {o.id}", as_text(o.name), score, "-"] for o, score in scores if o.id),
        ]

    def feedback(
        self, uploads: Sequence[Upload], rows: Sequence[SheetRow], roster: Roster | None
    ) -> list[tuple[str, Upload | None]]:
        """By the id in the download. The worksheet's ids would reach another team."""
        folders = [upload.reply_to for upload in uploads if upload.reply_to]
        alone = roster and roster.lms == self.key and columns(roster.heading, "identifier")
        if not uploads and roster and alone and not columns(roster.heading, "group"):
            folders = [_folder(re.sub(r"\D", "", row.cell(roster.id_column))) for row in rows]
        return [(f"{folder}feedback.html", None) for folder in folders[:1]]


def translated_worksheet(
    heading: SheetRow, rows: list[SheetRow], asked: str | None
) -> Roster | None:
    """Headings are in the instructor's language, so go by the layout of the worksheet.

    The identifier comes first. The maximum grade is the last column with one number all the way
    down, and the grade stands just before it.
    """
    identifier = re.compile(r"\D+\d+")
    students = [row for row in rows if identifier.fullmatch(row.cell(0))]
    if not students or students[0] is not rows[0] or identifier.fullmatch(heading.cell(0)):
        return None
    for maximum in reversed(range(2, len(heading.cells))):
        points = {number(row.cell(maximum)) for row in students}
        if len(points) == 1 and None not in points and heading.cell(maximum):
            names = [1] if maximum > 3 else []  # blind marking leaves the names out
            keys = [i for i in range(maximum) if "@" in students[0].cell(i)]
            return Roster(
                Moodle.key, heading, rows, students, 0, names, keys, maximum - 1, points.pop()
            )
    return None


def _upload(match: re.Match[str]) -> Upload:
    owner = Owner(Moodle.key, match["name"], match["id"] or "")
    return Upload(owner, match["file"] or "", reply_to=_folder(owner.id) if owner.id else "")


def _folder(own_id: str) -> str:
    """The id must be the second of the parts between underscores, so leave the name out."""
    return f"Feedback_{own_id}_assignsubmission_file_/"
