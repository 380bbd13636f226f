"""What a regrade changed: each score beside the one that the last run's results.json has."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from twentyone.grading.score.results import StudentRecord, marks_of

TOTAL = "total"
_NOT_GRADED = "not graded"


class ScoreChange(NamedTuple):
    """A score before and after: a number, "pending", "withheld" or "not graded"."""

    student: str
    what: str  # the name of an exercise or a question, or TOTAL
    before: str
    after: str


class _Scores(NamedTuple):
    total: str
    out_of: float
    by_name: dict[str, str]


def changed_scores(last_results: Path, records: Iterable[StudentRecord]) -> list[ScoreChange]:
    """Every change for the students of the last run. A newcomer had no score to change."""
    last = _read(last_results)
    if not last:
        return []
    changes = []
    for record in records:
        if before := last.pop(record["student"], None):
            changes += _differences(record["student"], before, _scores(record))
    for student, before in last.items():
        changes.append(ScoreChange(student, TOTAL, before.total, _NOT_GRADED))
    return changes


def warnings_about(last_results: Path) -> list[str]:
    """An empty list of changes must not be taken to mean that nothing changed."""
    if last_results.exists() and _read(last_results) is None:
        return [
            f"The last {last_results.name} could not be read, so changed scores are not listed."
        ]
    return []


def _differences(student: str, before: _Scores, after: _Scores) -> list[ScoreChange]:
    totals = [before.total, after.total]
    if before.out_of != after.out_of:
        totals = [f"{scores.total} of {scores.out_of:g}" for scores in (before, after)]
    compared = [ScoreChange(student, TOTAL, *totals)]
    if "withheld" not in (before.total, after.total):  # or else one side has no other score
        for name in {**before.by_name, **after.by_name}:
            old, new = (scores.by_name.get(name, _NOT_GRADED) for scores in (before, after))
            compared.append(ScoreChange(student, name, old, new))
    return [change for change in compared if change.before != change.after]


def _read(path: Path) -> dict[str, _Scores] | None:
    """None, if there is no such file or it is not one that `grade` wrote."""
    try:
        submissions = json.loads(path.read_bytes())["submissions"]
        # Release 1.0.0 wrote neither of these two keys.
        return {
            s["student"]: _scores({"questions": {}, "withheld": False} | s) for s in submissions
        }
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return None


def _scores(record: StudentRecord) -> _Scores:
    total = _shown(record["score"])
    if record["withheld"] and record["score"] is None:
        total = "withheld"
    by_name = {name: _shown(mark["score"]) for name, mark in marks_of(record).items()}
    return _Scores(total, float(record["max_score"]), by_name)


def _shown(score: float | None) -> str:
    return "pending" if score is None else f"{score:.10g}"
