"""Every LMS that the grader knows, and finding which one a folder or a roster comes from."""

import re
from collections.abc import Collection, Sequence
from pathlib import Path

from twentyone.grading.lms.blackboard import Blackboard
from twentyone.grading.lms.brightspace import Brightspace
from twentyone.grading.lms.canvas import Canvas
from twentyone.grading.lms.github_classroom import GitHubClassroom
from twentyone.grading.lms.google_classroom import GoogleClassroom
from twentyone.grading.lms.gradescope import Gradescope
from twentyone.grading.lms.moodle import Moodle, translated_worksheet
from twentyone.grading.lms.roster import OURS, Roster
from twentyone.grading.lms.sheets import number, read_sheet
from twentyone.grading.lms.system import FileReader, Lms, Upload
from twentyone.support.errors import UserError

# The first that knows a name has it, so the loosest patterns come last.
SYSTEMS = {
    lms.key: lms
    for lms in (
        Gradescope(),
        Moodle(),
        Brightspace(),
        Blackboard(),
        Canvas(),
        GoogleClassroom(),
        GitHubClassroom(),
    )
}
_PLAIN_LIST = Lms()


def system(key: str) -> Lms:
    return SYSTEMS.get(key, _PLAIN_LIST)


def uploads(names: Sequence[str], read: FileReader) -> list[Upload | None]:
    """What each of the names in one folder says, to whichever LMS knows it."""
    readings = zip(*(lms.uploads(names, read) for lms in SYSTEMS.values()), strict=True)
    return [next(filter(None, reading), None) for reading in readings]


def read_roster(path: Path, column: str | None, downloads: Collection[str] = ()) -> Roster:
    """Recognise an export by its heading, wherever that stands. `downloads` are keys of LMSs."""
    sheet = read_sheet(path)
    readers = [lms.roster for lms in SYSTEMS.values()]
    if "moodle" in downloads:
        readers.append(translated_worksheet)
    for reader in [*readers, _PLAIN_LIST.roster]:
        for index, heading in enumerate(sheet.rows[:20]):
            below = [row for row in sheet.rows[index + 1 :] if row.cells != heading.cells]
            try:
                roster = reader(heading, below, column)
            except UserError as error:
                raise UserError(f"{path}: {error}") from None
            if roster:
                roster.tabs = roster.lms == "blackboard" and sheet.delimiter == "\t"
                roster.has_bom = sheet.has_bom
                _check(roster, path)
                if column is None and roster.lms != "moodle":
                    _check_unused(roster, path)
                return roster
    raise UserError(
        f"{path} has no heading that I know. Give your LMS's gradebook export (for Moodle, the"
        " grading worksheet), or a table with a column named Student, Name, Username, ID or Email."
    )


def _check(roster: Roster, path: Path) -> None:
    if not roster.students:
        raise UserError(f"{path} lists no students. Export it again.")
    width = len(roster.heading.cells)
    for row in roster.students:
        if re.fullmatch(r"\d[.,]?\d*E\+\d+", row.cell(roster.id_column), re.IGNORECASE):
            raise UserError(
                f"{path}, line {row.line}: a spreadsheet has rounded the id to"
                f" {row.cell(roster.id_column)}. Export the file again, and give it unopened."
            )
        if any(cell.strip() for cell in row.cells[width:]):
            raise UserError(
                f"{path}, line {row.line}: the row has more cells than the heading, so its grade"
                " could land in the wrong column. Export the file again."
            )


def _check_unused(roster: Roster, path: Path) -> None:
    """The only column of an export may still be some other assignment's."""
    title = roster.heading.cell(roster.column)
    in_use = any(number(row.cell(roster.column)) is not None for row in roster.students)
    if in_use and not OURS.search(title):
        raise UserError(
            f'{path}: {title} holds grades already. To replace them, add --column "{title}".'
        )
