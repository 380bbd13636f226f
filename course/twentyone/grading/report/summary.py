"""What an instructor wants to know about a whole class, gathered a student at a time."""

import statistics
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from twentyone.grading.assignment import Question
from twentyone.grading.lms.sheets import rounded
from twentyone.grading.marking.copying import Finding
from twentyone.grading.marking.questions import Reading
from twentyone.grading.score.changes import ScoreChange
from twentyone.grading.score.results import QuestionMark, StudentRecord, marks_of

BINS = 10
_NO_CAUSE = "no cause was found"


class StudentLine(NamedTuple):
    """One student, in short."""

    student: str
    name: str | None
    partner_of: str | None
    feedback: str
    work: str  # the page of the whole submission
    score: float | None  # None while it is withheld or pending
    pending: list[str]
    max_score: float
    passed: int
    exercises: int
    late: bool
    overridden: bool

    @property
    def share(self) -> float | None:
        return None if self.score is None else self.score / self.max_score


class Bin(NamedTuple):
    low: int  # percent
    high: int
    students: int


@dataclass
class QuestionTally:
    """How one question that is marked by hand went."""

    question: Question
    scores: list[float] = field(default_factory=list)  # of the students whose answer is marked
    applied: Counter[tuple[str, float]] = field(default_factory=Counter)  # by item of the rubric
    blank: int = 0

    def add(self, mark: QuestionMark, reading: Reading | None) -> None:
        if mark["score"] is not None:
            self.scores.append(mark["score"])
            self.applied.update({(item["text"], item["points"]) for item in mark["rubric"]})
        if reading and self.question.kind == "written":
            answer = reading.answer
            if not (answer.text or answer.other or answer.unread):
                self.blank += 1

    @property
    def mean(self) -> float:
        return rounded(statistics.mean(self.scores))

    @property
    def full_marks(self) -> int:
        return sum(score >= rounded(self.question.points) for score in self.scores)


@dataclass
class Summary:
    """Everything on the class page."""

    title: str
    points: dict[str, float]  # of the exercises
    question_points: dict[str, float] = field(default_factory=dict)  # of the predictions too
    to_mark: list[str] = field(default_factory=list)  # the questions that have a page
    tallies: dict[str, QuestionTally] = field(default_factory=dict)  # for each of those
    lines: list[StudentLine] = field(default_factory=list)
    statuses: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    made_by: dict[tuple[str, str], list[StudentLine]] = field(
        default_factory=lambda: defaultdict(list)
    )
    unexplained: dict[str, list[StudentLine]] = field(default_factory=lambda: defaultdict(list))
    reasons: dict[str, list[str]] = field(default_factory=dict)  # by student: why to take a look
    changes: list[ScoreChange] = field(default_factory=list)  # since the last run
    similar: list[Finding] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)  # about the class as a whole
    remarks: list[str] = field(default_factory=list)  # how it was graded
    absent: list[str] = field(default_factory=list)
    strangers: list[str] = field(default_factory=list)
    upload: str | None = None
    upload_remarks: list[str] = field(default_factory=list)
    feedback_zips: dict[str, str] = field(default_factory=dict)  # with how to upload each
    overrides: str = ""  # a link to the file
    ran: int = 0
    known: int = 0  # from an earlier run

    def add(self, record: StudentRecord, work: str, reasons: Iterable[str]) -> None:
        marks = record["exercises"]
        line = StudentLine(
            record["student"],
            record["name"],
            record["partner_of"],
            record["feedback"],
            work,
            record["score"],
            record["pending"],
            record["max_score"],
            passed=sum(mark["status"] == "passed" for mark in marks.values()),
            exercises=len(marks),
            late=record["late"],
            overridden=record["overridden"]
            or any(m["overridden"] for m in marks_of(record).values()),
        )
        self.lines.append(line)
        for name, mark in marks.items():
            self.statuses[name][mark["status"]] += 1
            if mark["mistake"] and mark["status"] != "passed":
                self.made_by[name, mark["mistake"]].append(line)
            elif mark["status"] not in ("passed", "missing"):
                self.unexplained[name].append(line)
        self.reasons[line.student] = list(dict.fromkeys(reasons))

    @property
    def looks(self) -> list[tuple[StudentLine, list[str]]]:
        return [
            (line, self.reasons[line.student]) for line in self.lines if self.reasons[line.student]
        ]

    @property
    def withheld(self) -> list[str]:
        return [line.student for line in self.lines if line.score is None and not line.pending]

    @property
    def pending(self) -> list[str]:
        return [line.student for line in self.lines if line.score is None and line.pending]

    def unmarked(self, question: str) -> int:
        return sum(question in line.pending for line in self.lines)

    @property
    def all_points(self) -> dict[str, float]:
        return self.points | self.question_points

    @property
    def scores(self) -> list[float]:
        """Those that are known, all out of the same total."""
        return [line.share * self.out_of for line in self.lines if line.share is not None]

    @property
    def out_of(self) -> float:
        return rounded(sum(self.all_points.values()))

    @property
    def mean(self) -> float:
        return rounded(statistics.mean(self.scores))

    @property
    def median(self) -> float:
        return rounded(statistics.median(self.scores))

    @property
    def untried(self) -> list[str]:
        return [name for name in self.points if [*+self.statuses[name]] == ["missing"]]

    @property
    def distribution(self) -> list[Bin]:
        """Students by tenth of the points. The last tenth takes full marks too."""
        tenths = (int(BINS * score / self.out_of + 1e-9) for score in self.scores)
        counts = Counter(min(tenth, BINS - 1) for tenth in tenths)
        return [Bin(100 * i // BINS, 100 * (i + 1) // BINS, counts[i]) for i in range(BINS)]

    @property
    def mistakes(self) -> list[tuple[str, str, list[StudentLine]]]:
        """(exercise, mistake, who made it), commonest first."""
        ranked = sorted(self.made_by.items(), key=lambda item: (-len(item[1]), item[0]))
        return [(exercise, mistake, lines) for (exercise, mistake), lines in ranked]

    @property
    def failures(self) -> list[tuple[str, str, list[StudentLine]]]:
        """The mistakes, and for each exercise those who failed it with no cause that was named."""
        rest = [(exercise, _NO_CAUSE, lines) for exercise, lines in self.unexplained.items()]
        return sorted([*self.mistakes, *rest], key=lambda row: -len(row[2]))

    @property
    def regraded(self) -> dict[str, list[ScoreChange]]:
        """The changes of each student who had a score that was settled, and has moved."""
        moved = {change.student for change in self.changes if change.before != "pending"}
        return _by_student(change for change in self.changes if change.student in moved)

    @property
    def newly_marked(self) -> dict[str, list[ScoreChange]]:
        """The changes of the other students, each of which settled a pending score."""
        regraded = self.regraded
        return _by_student(change for change in self.changes if change.student not in regraded)


def _by_student(changes: Iterable[ScoreChange]) -> dict[str, list[ScoreChange]]:
    by_student = defaultdict(list)
    for change in changes:
        by_student[change.student].append(change)
    return by_student
