"""How late a submission is, after any extension, and what that costs."""

import math
from datetime import datetime, timedelta
from typing import NamedTuple

from twentyone.grading.assignment import Assignment, Extension
from twentyone.grading.collect.submission import Submission
from twentyone.grading.lms.sheets import number
from twentyone.grading.score.overrides import Override

_DAY = timedelta(days=1)
_SAY = "The download does not say how late this is"


class Lateness(NamedTuple):
    days: int = 0  # every day that was begun
    percent: float = 0
    doubt: str = ""


def lateness(
    submission: Submission,
    assignment: Assignment,
    extension: Extension | None,
    override: Override | None,
) -> Lateness:
    """A `late` row of the overrides is final: it outranks both the clock and any extension."""
    days, doubt = _days(submission, assignment, extension)
    if override and override.score is not None:
        only_yes = override.score and number(override.text) is None
        days, doubt = (max(days, 1) if only_yes else math.ceil(override.score)), ""
    percent = assignment.late_percent + days * assignment.late_percent_per_day if days else 0
    return Lateness(days, min(percent, 100), doubt)


def _days(
    submission: Submission, assignment: Assignment, extension: Extension | None
) -> tuple[int, str]:
    due, handed_in, late_by = assignment.due, submission.handed_in, submission.late_by
    if due and handed_in:
        late_by = handed_in - due
    elif due and late_by:
        handed_in = due + late_by
    if handed_in and isinstance(extension, datetime):
        return _begun(handed_in - extension), ""
    if late_by is not None and not isinstance(extension, datetime):
        return _begun(late_by - (extension or timedelta())), ""
    if not submission.late and late_by is None:
        return 0, ""
    advice = "To say otherwise, give the days in a `late` row of the overrides."
    if extension:
        return 0, f"{_SAY}, so it was taken to be within the extension. {advice}"
    if assignment.late_percent_per_day:
        return 1, f"{_SAY}, so one day was counted. {advice}"
    return 1, ""


def _begun(span: timedelta) -> int:
    return max(0, math.ceil(span / _DAY))
