"""The instructor's own changes. We make the file once, and never write to it again."""

import re
from collections.abc import Collection
from contextlib import suppress
from datetime import date, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from twentyone.grading.assignment import Extension, end_of
from twentyone.grading.lms.sheets import SheetRow, number, plain, read_sheet
from twentyone.support.errors import UserError
from twentyone.support.text import suggestion

HEADING = ("student", "exercise", "score", "comment")
TOTAL = "total"
# These begin with a mark that no exercise's name has, since an instructor's may be called `login`.
LATE, EXTENSION, PARTNER, LOGIN = "late", ":extension", ":partner", ":login"
_SUBJECTS = {subject.lstrip(":"): subject for subject in (TOTAL, LATE, EXTENSION, PARTNER, LOGIN)}
_YES_OR_NO = {"yes": 1, "y": 1, "true": 1, "no": 0, "n": 0, "false": 0}
_SIGN = re.compile(r"'?(?:(?P<more>\+|plus )|[-−–]|minus )\s*", re.IGNORECASE)


class Override(NamedTuple):
    line: int
    student: str
    exercise: str  # an id, or TOTAL, LATE, EXTENSION, PARTNER or LOGIN
    score: float | None  # None for a comment alone; days for LATE
    comment: str
    relative: bool = False  # the score is added
    text: str = ""  # the score's cell as it was typed
    is_shared: bool = False  # it names the partner who handed the work in

    def applied_to(self, score: float) -> float:
        if self.score is None:
            return score
        return max(0, score + self.score) if self.relative else self.score


def read_overrides(path: Path, exercises: Collection[str]) -> list[Override]:
    rows = read_sheet(path).rows
    for index, heading in enumerate(rows):
        names = [plain(cell) for cell in heading.cells]
        if {"student", "exercise", "score"} <= {*names}:
            below = [row for row in rows[index + 1 :] if row.cells != heading.cells]
            return [_override(path, row, names, exercises) for row in below]
    if rows:
        raise UserError(f"{path} has lost its heading. Its first line is: {','.join(HEADING)}")
    return []


def _override(
    path: Path, row: SheetRow, heading: list[str], exercises: Collection[str]
) -> Override:
    def refuse(problem: str) -> UserError:
        return UserError(f"{path}, line {row.line}: {problem}")

    student, exercise, text, comment = (
        row.cell(heading.index(name) if name in heading else None) for name in HEADING
    )
    if comment.isdigit() or any(cell.strip() for cell in row.cells[len(heading) :]):
        raise refuse(
            'a comma splits a cell in two. Write 7.5, and put "text, like this" in quotes.'
        )
    if not student:
        raise refuse("it names no student. Copy the name from grades.csv.")
    known = _SUBJECTS | {plain(name): name for name in exercises} | {"": TOTAL}
    if exercise not in exercises:
        if plain(exercise) not in known:
            hint = suggestion(exercise, known) or f" Give an id, or one of {', '.join(_SUBJECTS)}."
            raise refuse(f"there is no exercise {exercise!r}.{hint}")
        exercise = known[plain(exercise)]
    found = Override(row.line, student, exercise, None, comment, text=text)
    if exercise in (PARTNER, LOGIN):
        if not text:
            raise refuse(f"give the {exercise[1:]} in the column for the score.")
        return found
    if exercise == EXTENSION:
        if extension(text) is None:
            raise refuse(f"an extension is a number of days, or 2027-03-04, not {text!r}.")
        return found
    if exercise == LATE:
        if (days := _YES_OR_NO.get(plain(text), number(text))) is None or days > 1000:
            raise refuse(f"in a row for late, give yes or no, or a number of days, not {text!r}.")
        return found._replace(score=days)
    sign = _SIGN.match(text)
    score = number(text[sign.end() :] if sign else text)
    if score is None and (text or not comment):
        raise refuse(f"{text!r} is not a score. Give the new points, such as 7.5, or +2 or -1.")
    if sign and score is not None:
        return found._replace(score=score if sign["more"] else -score, relative=True)
    return found._replace(score=score)


def extension(text: str) -> Extension | None:
    """Days, or a new deadline. 3/4/2027 could be either of two days, so it is none."""
    if (days := number(re.sub(r"^\+| *days?$", "", text))) is not None:
        return timedelta(days=days) if days <= 1000 else None
    with suppress(ValueError):
        return end_of(date.fromisoformat(text))
    with suppress(ValueError):
        return None if (moment := datetime.fromisoformat(text)).tzinfo else moment
    return None
