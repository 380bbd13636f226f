"""Grading a class from end to end: collect, find who is who, run, score, and write every report."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from twentyone import __version__
from twentyone.grading.assignment import PREDICTIONS, Assignment
from twentyone.grading.collect.students import Class, collect
from twentyone.grading.collect.submission import Submission
from twentyone.grading.lms.gradebook import FILE_NAMES
from twentyone.grading.lms.known import read_roster
from twentyone.grading.lms.roster import Roster
from twentyone.grading.lms.sheets import report_lines
from twentyone.grading.marking import marks
from twentyone.grading.marking.copying import find_copying
from twentyone.grading.marking.questions import Marking, require_exercises
from twentyone.grading.personal import Logins
from twentyone.grading.report import folder
from twentyone.grading.report.folder import Identity
from twentyone.grading.report.summary import Summary
from twentyone.grading.report.writer import Writer
from twentyone.grading.scope import Scope, for_grading, points_of, settings_for
from twentyone.grading.score.cache import Cache
from twentyone.grading.score.changes import warnings_about
from twentyone.grading.score.enrolment import Enrolment
from twentyone.grading.score.overrides import HEADING, LATE, read_overrides
from twentyone.grading.types import Workers
from twentyone.support.errors import UserError
from twentyone.support.text import counted


def grade(
    paths: Sequence[Path],
    out: Path,
    assignment: Assignment,
    *,
    roster: Path | None = None,
    overrides: Path | None = None,
    workers: Workers,
) -> Summary:
    """Write the reports to `out`. The instructor's files are all checked before anything runs."""
    settings = for_grading(settings_for(assignment), assignment)
    catalogue = settings.catalogue
    chosen = [*points_of(settings.exercises, catalogue, assignment)] if settings.exercises else []
    require_exercises(assignment, settings.asked)
    own_file = out / "overrides.csv"
    rows_file = overrides or own_file
    names = [*catalogue, *assignment.questions]
    if assignment.predictions:
        names.append(PREDICTIONS)
    rows = read_overrides(rows_file, names) if overrides or own_file.exists() else []
    hand_marks = marks.read_marks(out / marks.FOLDER)
    unasked = own_file if rows and not overrides else None
    last = folder.last_identity(out)
    with collect(paths) as found:
        table = _roster(roster, out, assignment, found) if roster else None
        column = table.heading.cell(table.column) if table else ""
        work = [folder.work_digest(each) for each in found.submissions]
        now = Identity(assignment.title, chosen, column, work)
        if last and now.exercises and {*last.exercises}.isdisjoint(now.exercises):
            _against(last, now, unasked)  # there is no need to run anything to know
        enrolment = Enrolment(found.submissions, table, assignment, rows, rows_file)
        handed_in = enrolment.with_own_work
        logins = Logins(replace(settings, require_confinement=workers.must_confine_here), enrolment)
        cache = Cache(out, settings, workers)
        cache.run(handed_in)
        results = map(cache.result, found.submissions)
        release = last.release if last else __version__
        scope = Scope(assignment, settings, found.submissions, results, release)
        now = now._replace(exercises=[*scope.points], release=scope.release)

        summary = Summary(assignment.title, scope.points, remarks=scope.remarks, ran=cache.ran)
        summary.known = len(handed_in) - cache.ran
        summary.overrides = "overrides.csv" if not overrides else rows_file.absolute().as_uri()
        summary.warnings += [*scope.warnings, *_against(last, now, unasked)]
        if last and last.exercises != now.exercises and not settings.exercises:
            summary.warnings.append(
                "These are not the exercises of the last run. To settle them, use --exercises."
            )
        for row in rows:
            if row.exercise in catalogue.keys() - scope.points.keys() - {*assignment.questions}:
                enrolment.unapplied(row, f"{row.exercise} is not in this assignment.")
        if not settings.draws and (count := sum(each.is_personal for each in handed_in)):
            summary.warnings.append(
                f"The work of {count} of the students is from a personal handout, and was graded as"
                " if it were not. Give --assignment the file that the handout was made from."
            )
        summary.warnings += warnings_about(out / "results.json")
        if assignment.due:
            summary.warnings += _doubt_those_without_a_time(enrolment)
        if found.ignored:
            summary.remarks.append(f"Not taken for submissions: {', '.join(found.ignored)}.")
        older = _run_older_copies(handed_in, cache, scope)
        summary.warnings += [*enrolment.warnings, *cache.unconfined, *cache.warnings]
        marking = Marking(scope, cache, hand_marks)
        for submission in handed_in:
            marking.add(submission)
        summary.question_points, summary.to_mark = marking.points, [*marking.questions]
        summary.warnings += marking.warnings
        summary.similar = find_copying(enrolment, cache, logins, marking.handout, now.exercises)
        with folder.all_or_nothing(out) as draft:
            Writer(out, draft, enrolment, cache, scope, summary, older, marking).write()
            if marking.questions:
                (out / marks.FOLDER).mkdir(exist_ok=True)
            draft.write(folder.MEMO, now.text())
            if not overrides and not own_file.exists():
                draft.write(own_file.name, report_lines([HEADING]))
    return summary


def _roster(path: Path, out: Path, assignment: Assignment, found: Class) -> Roster:
    if any(path.resolve() == (out / name).resolve() for name in (*FILE_NAMES, "grades.csv")):
        raise UserError(f"{path} would be overwritten by the results. Move it out of {out}.")
    downloads = {each.owner.lms for each in found.submissions if each.owner}
    return read_roster(path, assignment.column, downloads)


def _against(last: Identity | None, now: Identity, unasked: Path | None) -> list[str]:
    """Warnings about what the folder held. Stop, if `unasked` has another assignment's rows."""
    if last and last.is_another(now):
        names = ", ".join(last.exercises[:3])
        if len(last.exercises) > 3:
            names += ", …"
        held = f'another assignment, "{last.column or last.title}" ({names})'
        if unasked:
            raise UserError(
                f"{unasked.parent} holds {held}, with its overrides. Give this one a folder of its"
                f" own with --out. If they are meant for this one too, add --overrides {unasked}"
            )
        return [f"This folder held {held}. Its results were replaced."]
    if last and unasked and last.has_other_work(now):
        return [f"Most submissions are new since the last run. Do the rows of {unasked.name} hold?"]
    return []


def _doubt_those_without_a_time(enrolment: Enrolment) -> list[str]:
    """Where nobody has a time, the reports warn once that `due` has no effect."""
    submissions = enrolment.with_own_work
    if not any(each.handed_in for each in submissions):
        return []
    untimed = [
        each
        for each in submissions
        if not (each.handed_in or each.late or each.is_absent)
        and each.late_by is None
        and LATE not in enrolment.overrides_of(each)
    ]
    for each in untimed:
        each.doubts.append(
            "Nothing says when this was handed in, so it was taken to be on time. To say "
            "otherwise, give the days in a `late` row of the overrides."
        )
    if not untimed:
        return []
    count = counted(len(untimed), "submission")
    return [f"`due` could not be applied to {count} without a time. See who needs a human look."]


def _run_older_copies(
    submissions: Sequence[Submission], cache: Cache, scope: Scope
) -> dict[str, list[Submission]]:
    """A copy that was set aside may be the better one, unless the newest earns everything."""
    older = {
        each.student: each.older_copies()
        for each in submissions
        if each.replaced
        and any(cache.result(each)["exercises"][n]["credit"] < 1 for n in scope.points_for(each))
    }
    if copies := [copy for each in older.values() for copy in each]:
        cache.run(copies)
    return older
