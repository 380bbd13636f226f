"""GitHub Classroom: a repository `<assignment>-<username>` for each student. It imports nothing."""

from collections import Counter
from collections.abc import Sequence

from twentyone.grading.lms.roster import Roster, columns
from twentyone.grading.lms.sheets import SheetRow
from twentyone.grading.lms.system import Lms


class GitHubClassroom(Lms):
    key = "github-classroom"

    def people_in(self, names: Sequence[str]) -> list[list[str]]:
        """Both halves may hold `-`, so the assignment is what most of the names start with."""
        starts = [[name[: i + 1] for i, mark in enumerate(name) if mark == "-"] for name in names]
        counts = Counter(start for each in starts for start in each)
        return [
            [
                rest
                for start in each
                if 2 * counts[start] > len(names) and " " not in name
                if not (rest := name.removeprefix(start)).isdigit()
            ]
            for name, each in zip(names, starts, strict=True)
        ]

    def roster(self, heading: SheetRow, rows: list[SheetRow], asked: str | None) -> Roster | None:
        """`identifier` is whatever the instructor calls a student; `name` is from their profile."""
        keys = columns(heading, "identifier", "githubusername")
        roster = super().roster(heading, rows, asked) if len(keys) == 2 else None
        if roster:
            roster.id_column, roster.name_columns = keys[0], keys[:1]
        return roster
