"""Google Classroom: a Drive folder of files with students' names in them. It imports nothing."""

from collections.abc import Sequence

from twentyone.grading.lms.roster import Roster, choose, points_in
from twentyone.grading.lms.sheets import SheetRow
from twentyone.grading.lms.system import Lms


class GoogleClassroom(Lms):
    key = "google-classroom"

    def people_in(self, names: Sequence[str]) -> list[list[str]]:
        """`Jane Doe - homework`, or `homework - Jane Doe`."""
        return [name.split(" - ") if " - " in name else [] for name in names]

    def roster(self, heading: SheetRow, rows: list[SheetRow], asked: str | None) -> Roster | None:
        """In any language: last name, first name, email; then a row of dates and one of points."""
        students = [row for row in rows if "@" in row.cell(2)]
        above = [row for row in rows[:2] if row.cell(0) and not row.cell(1) and not row.cell(2)]
        if not students or len(above) < 2 or not heading.cell(2):
            return None
        graded = {i: title for i, title in enumerate(heading.cells) if i > 2 and above[1].cell(i)}
        column = choose(heading, graded, asked)
        points = points_in(above[1].cell(column))
        return Roster(self.key, heading, rows, students, 2, [1, 0], [2], column, points)
