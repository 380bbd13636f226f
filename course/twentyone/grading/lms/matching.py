"""Which row of the roster is whose. A doubtful match is no match: it goes to a person."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from twentyone.grading.lms.known import system
from twentyone.grading.lms.roster import Roster
from twentyone.grading.lms.sheets import SheetRow
from twentyone.grading.lms.system import Owner


class Clues(NamedTuple):
    """What is known of whose a submission is."""

    owner: Owner | None
    names: Sequence[str] = ()  # without an owner: what may be a name or login, likeliest first
    login: str = ""  # from the instructor, so it outranks the rest


@dataclass
class Matching:
    """A roster, and the rows of each student who was found in it. A team has several."""

    roster: Roster
    rows: dict[str, list[SheetRow]] = field(default_factory=dict)
    strangers: dict[str, str] = field(default_factory=dict)  # who matches nobody, and why if known

    def absent(self) -> list[str]:
        """Those in the roster who have no submission."""
        taken = {row.line for rows in self.rows.values() for row in rows}
        return [self.roster.name(row) for row in self.roster.students if row.line not in taken]

    def name(self, student: str) -> str | None:
        return ", ".join(map(self.roster.name, self.rows.get(student, []))) or None


class _Sureness(IntEnum):
    """How surely a row is a student's. Of two who fit one row, the surer gets it."""

    ONE_OF_SEVERAL = 0  # the rows are different people's, so none is claimed
    BY_NAME = 1  # also by what a download from another LMS says
    BY_LMS_ID = 2
    BY_LOGIN = 3


def match(roster: Roster, students: Mapping[str, Clues]) -> Matching:
    """By the LMS's own id where there is one; otherwise by login, number, email or name."""
    claims: dict[int, dict[str, _Sureness]] = defaultdict(dict)  # by line: who, and how surely
    found = {student: _candidates(clues, roster) for student, clues in students.items()}
    for student, (rows, sureness) in found.items():
        if sureness != _Sureness.ONE_OF_SEVERAL:
            for row in rows:
                claims[row.line][student] = sureness
    matching = Matching(roster)
    for student, (rows, sureness) in found.items():
        rivals = {
            row.line: [o for o, s in claims[row.line].items() if o != student and s >= sureness]
            for row in rows
        }
        has_claim = sureness != _Sureness.ONE_OF_SEVERAL
        if has_claim and (own := [row for row in rows if not rivals[row.line]]):
            matching.rows[student] = own
        elif has_claim and rows:
            other = rivals[rows[0].line][0]
            matching.strangers[student] = f"This and {other} both fit {roster.name(rows[0])}."
        else:
            people = " or ".join(roster.login(row) or f"line {row.line}" for row in rows[:5])
            matching.strangers[student] = f"In the roster, this could be {people}." if rows else ""
    return matching


def _candidates(clues: Clues, roster: Roster) -> tuple[list[SheetRow], _Sureness]:
    """The rows that fit, and how surely."""
    owner = clues.owner
    if clues.login:
        rows, sureness = roster.named(clues.login), _Sureness.BY_LOGIN
    elif owner:
        rows = system(owner.lms).rows_of(owner, roster)
        sureness = _Sureness.BY_LMS_ID if owner.lms == roster.lms else _Sureness.BY_NAME
        if system(owner.lms).is_team(owner, roster):
            return rows, sureness
    else:
        rows, sureness = next(filter(None, map(roster.named, clues.names)), []), _Sureness.BY_NAME
    if len(rows) != 1:
        return rows, _Sureness.ONE_OF_SEVERAL
    return rows, sureness
