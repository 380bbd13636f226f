"""A student's score, and the two files that hold everyone's: results.json and grades.csv."""

import hashlib
import json
import re
import sys
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import TypedDict

from twentyone.checking.verdict import Run, Status
from twentyone.grading.collect.submission import Submission
from twentyone.grading.lms.sheets import rounded
from twentyone.grading.score.lateness import Lateness
from twentyone.grading.score.overrides import EXTENSION, LATE, TOTAL, Override
from twentyone.grading.types import Note, Outcome, Repair, Result, is_withheld

FORMAT = 1
_RESERVED = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)  # on Windows


class Mark(TypedDict):
    """One exercise of one student."""

    status: Status
    score: float
    max_score: float
    message: str
    mistake: str | None
    repair: Repair | None
    run: Run | None
    file: str | None
    cell: int | None
    overridden: bool
    comment: str | None


class RubricLine(TypedDict):
    text: str
    points: float


class QuestionMark(TypedDict):
    """Points that no check gives."""

    kind: str  # "written", "style" or "predictions"
    score: float | None  # None while it is pending
    max_score: float
    rubric: list[RubricLine]  # the items that apply
    comment: str | None
    overridden: bool


class StudentRecord(TypedDict):
    """One student, as results.json has them."""

    student: str
    id: str | None
    name: str | None
    login: str | None
    partner_of: str | None  # the student who handed this work in
    files: list[str]
    score: float | None  # None while it is withheld or pending
    max_score: float
    withheld: bool  # the grader failed, so no exercise has a mark
    pending: list[str]  # the questions that are yet to be marked
    late: bool
    days_late: int
    late_percent: float
    late_penalty: float
    overridden: bool
    comment: str | None
    feedback: str
    notes: list[Note]
    exercises: dict[str, Mark]
    questions: dict[str, QuestionMark]


def record(
    submission: Submission,
    name: str | None,
    result: Result,
    points: Mapping[str, float],
    overrides: Mapping[str, Override],
    lateness: Lateness,
    question_marks: Mapping[str, QuestionMark],
) -> StudentRecord:
    """Points first, then overrides of exercises, then the late penalty, then one of the total."""
    notes = [*submission.notes, *result["notes"]]
    withheld = is_withheld({**result, "notes": notes})
    marks = {
        exercise: _mark(result["exercises"][exercise], worth, overrides.get(exercise))
        for exercise, worth in points.items()
        if not withheld
    }
    questions = {n: _overridden(mark, overrides.get(n)) for n, mark in question_marks.items()}
    pending = [name for name, mark in questions.items() if mark["score"] is None and not withheld]
    earned = sum(mark["score"] for mark in marks.values())
    earned += sum(mark["score"] or 0 for mark in questions.values())
    total = overrides.get(TOTAL)
    is_final = total is not None and total.score is not None and not total.relative
    penalty = 0 if is_final or pending or withheld else rounded(earned * lateness.percent / 100)
    score = total.applied_to(earned - penalty) if total else earned - penalty
    comments = [overrides[key].comment for key in (EXTENSION, LATE, TOTAL) if key in overrides]
    return StudentRecord(
        student=submission.student,
        id=(submission.owner.id or None) if submission.owner else None,
        name=name,
        login=submission.login,
        partner_of=submission.partner_of.student if submission.partner_of else None,
        files=[file.name for file in submission.files],
        score=None if (withheld or pending) and not is_final else rounded(score),
        max_score=rounded(sum(points.values()) + sum(q["max_score"] for q in questions.values())),
        withheld=withheld,
        pending=pending,
        late=lateness.days > 0,
        days_late=lateness.days,
        late_percent=lateness.percent,
        late_penalty=penalty,
        overridden=total is not None and total.score is not None,
        comment=" ".join(filter(None, comments)) or None,
        feedback=f"feedback/{page_name(submission.student)}.html",
        notes=notes,
        exercises=marks,
        questions={} if withheld else questions,
    )


def _overridden(mark: QuestionMark, override: Override | None) -> QuestionMark:
    """A score settles a pending mark. A change, such as `plus 1`, waits for it."""
    if not override:
        return mark
    comment = "\n".join(filter(None, [mark["comment"], override.comment])) or None
    if override.score is None or (override.relative and mark["score"] is None):
        return {**mark, "comment": comment}
    score = rounded(override.applied_to(mark["score"] or 0))
    return {**mark, "score": score, "comment": comment, "overridden": True}


def _mark(outcome: Outcome, worth: float, override: Override | None) -> Mark:
    earned = worth * outcome["credit"]
    return Mark(
        status=outcome["status"],
        score=rounded(override.applied_to(earned) if override else earned),
        max_score=rounded(worth),
        message=outcome["message"],
        mistake=outcome["mistake"],
        repair=outcome["repair"],
        run=outcome.get("run"),
        file=outcome["file"],
        cell=outcome["cell"],
        overridden=override is not None and override.score is not None,
        comment=(override.comment or None) if override else None,
    )


def page_name(student: str) -> str:
    """A file name that any system takes. Where the name had to change, a digest keeps it unique."""
    safe = re.sub(r'[<>:"/\\|?*%#]', "_", student).strip(". ")[:50]
    encoding = sys.getfilesystemencoding()  # an old Linux locale cannot spell every name
    safe = safe.encode(encoding, "replace").decode(encoding).replace("?", "_")
    if safe == student and not _RESERVED.fullmatch(safe):
        return safe
    return f"{safe.replace('.', '_')}-{hashlib.sha256(student.encode()).hexdigest()[:8]}"


def json_lines(about: Mapping[str, object], records: Iterable[StudentRecord]) -> Iterator[str]:
    """results.json, a student a line, so that the class is never in memory at once."""
    yield json.dumps({"format": FORMAT, **about}, indent=1).removesuffix("\n}")
    yield ',\n "submissions": ['
    for index, each in enumerate(records):
        if index:
            yield ","
        yield f"\n  {json.dumps(each)}"
    yield "\n ]\n}\n"


def marks_of(record: StudentRecord) -> dict[str, Mark | QuestionMark]:
    return {**record["exercises"], **record["questions"]}


def csv_rows(names: Collection[str], records: Iterable[StudentRecord]) -> Iterator[list[object]]:
    """A cell is empty where a score is withheld or pending, or does not count for the student."""
    yield ["student", "id", "name", "score", "max_score", "late", "late_penalty", *names]
    for each in records:
        who, marks = [each["student"], each["id"], each["name"]], marks_of(each)
        is_open = each["withheld"] or each["score"] is None
        late = ["yes" if each["late"] else "no", None if is_open else each["late_penalty"]]
        scores = [marks[name]["score"] if name in marks else None for name in names]
        yield [*who, each["score"], each["max_score"], *late, *scores]
