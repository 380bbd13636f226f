"""What the grader asks of an LMS. The answers given here are those for a plain list of students."""

from collections.abc import Callable, Iterator, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from twentyone.grading.lms.roster import EMAILS, KEYS, NAMES, Roster, choose, columns
from twentyone.grading.lms.sheets import SheetRow


class Owner(NamedTuple):
    """A student or a team, as an LMS names them."""

    lms: str
    name: str
    id: str
    login: str = ""
    partners: tuple["Owner", ...] = ()  # who handed in the same work


class Upload(NamedTuple):
    """What the name of one file or folder in a download says."""

    owner: Owner
    file: str  # the student's own name for it; empty for a folder or a receipt
    late: bool = False
    serial: int = 0  # Canvas's file id: a later upload has a higher one
    attempt: datetime | None = None
    reply_to: str = ""  # how a name must start, for the LMS to hand that file back as feedback
    doubt: str = ""


class RosterStanding(NamedTuple):
    """What a roster says about one student's submission."""

    late_by: timedelta | None = None
    doubts: tuple[str, ...] = ()


FileReader = Callable[[str], bytes]  # the content of a file in the download, by its name
TableOfCells = list[list[str]]


class Lms:
    key = "gradebook"  # names the files that we write for it
    paperwork: tuple[str, ...] = ()  # files in a download that are nobody's
    how_to_upload = ""
    quotes_every_cell = False  # in a file with commas
    how_to_hand_back = ""  # empty where one upload cannot do that

    def uploads(self, names: Sequence[str], read: FileReader) -> list[Upload | None]:
        """Read the names that stand side by side in one folder."""
        return [None] * len(names)

    def people_in(self, names: Sequence[str]) -> list[list[str]]:
        """For names that carry no id: the parts of each that may be a student's name or login."""
        return [[] for _ in names]

    def roster(self, heading: SheetRow, rows: list[SheetRow], asked: str | None) -> Roster | None:
        """The export, if this is its heading. `asked` is the title of the column to fill."""
        names, keys = columns(heading, *NAMES), columns(heading, *KEYS, *EMAILS)
        if not names and not keys:
            return None
        names = columns(heading, *NAMES[:4])[:1] or names
        students = [row for row in rows if any(map(row.cell, names + keys))]
        roster = Roster(self.key, heading, rows, students, next(iter(keys), None), names, keys)
        if asked is not None:
            roster.column = choose(heading, dict(enumerate(heading.cells)), asked)
        return roster

    def rows_of(self, owner: Owner, roster: Roster) -> list[SheetRow]:
        """The rows that this owner may be. Several mean doubt, unless `is_team`."""
        if roster.lms == self.key:
            return roster.with_id(owner.id)
        return roster.named(owner.login) or roster.named(owner.name)

    def is_team(self, owner: Owner, roster: Roster) -> bool:
        """Whether every one of `rows_of` gets the grade."""
        return False

    def standing(self, owner: Owner | None, row: SheetRow, roster: Roster) -> RosterStanding:
        return RosterStanding()

    def add_column(self, table: TableOfCells, title: str, out_of: float) -> int:
        """Give the table, whose first row is the heading, a new column. Return its place."""
        for cells in table:
            cells.append(title if cells is table[0] else "")
        return len(table[0]) - 1

    def finish(self, table: TableOfCells, column: int, roster: Roster | None) -> Iterator[str]:
        """Make the filled table fit to import, with a warning for each thing that was changed."""
        return iter(())

    def new_gradebook(
        self, scores: list[tuple[Owner, str]], title: str, out_of: float
    ) -> TableOfCells:
        """The least that an import needs, from the download alone. The scores stand last."""
        return []

    def feedback(
        self, uploads: Sequence[Upload], rows: Sequence[SheetRow], roster: Roster | None
    ) -> list[tuple[str, Upload | None]]:
        """One student's names in the feedback zip: each for the page, or for a file of theirs."""
        return []
