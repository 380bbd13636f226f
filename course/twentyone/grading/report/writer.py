"""From results to records, and from records to every file in the output folder."""

import zipfile
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from twentyone import __version__
from twentyone.grading.collect.submission import Submission
from twentyone.grading.lms import gradebook
from twentyone.grading.lms.known import SYSTEMS, system
from twentyone.grading.lms.sheets import report_lines
from twentyone.grading.marking.copying import reasons
from twentyone.grading.marking.questions import Marking
from twentyone.grading.report import doubts
from twentyone.grading.report.folder import Draft
from twentyone.grading.report.pages import other_pages, page
from twentyone.grading.report.returned import returned
from twentyone.grading.report.staff_pages import StaffPages, work_page
from twentyone.grading.report.summary import QuestionTally, Summary
from twentyone.grading.scope import Scope
from twentyone.grading.score import results
from twentyone.grading.score.cache import Cache
from twentyone.grading.score.changes import changed_scores
from twentyone.grading.score.enrolment import Enrolment
from twentyone.grading.score.lateness import Lateness, lateness
from twentyone.grading.score.overrides import LATE
from twentyone.grading.score.results import StudentRecord
from twentyone.grading.types import Result

_FEEDBACK_ZIPS = {
    key: f"{key}-feedback.zip" for key, lms in SYSTEMS.items() if lms.how_to_hand_back
}


@dataclass
class Writer:
    """Each pass reads the results from disk again, so memory stays flat."""

    out: Path
    draft: Draft
    enrolment: Enrolment
    cache: Cache
    scope: Scope
    summary: Summary
    older_copies: Mapping[str, list[Submission]]  # by student: those that were run to compare
    marking: Marking

    def write(self) -> None:
        summary, draft = self.summary, self.draft
        summary.tallies = {
            name: QuestionTally(each) for name, each in self.marking.questions.items()
        }
        self._write_feedback()
        summary.changes = changed_scores(self.out / "results.json", self._records())
        assignment = self.scope.assignment
        StaffPages(self.out, draft, assignment, self.enrolment, self.cache, self.marking).write()
        if untried := summary.untried:
            summary.warnings.append(
                f"Nobody attempted {', '.join(untried)}. To leave that out, use --exercises."
            )
        self._remark_on_lateness()
        self._write_upload()
        self._write_feedback_zips()
        for name in (*gradebook.FILE_NAMES, *_FEEDBACK_ZIPS.values()):
            if name not in (summary.upload, *summary.feedback_zips) and (self.out / name).exists():
                summary.warnings.append(f"{name} is not from this run. Do not upload it.")
        about = {
            "version": __version__,
            "title": summary.title,
            "points": summary.all_points,
            "warnings": summary.warnings,
            "no_submission": summary.absent,
            "not_in_roster": summary.strangers,
            "needs_a_look": {line.student: why for line, why in summary.looks},
            "changed_scores": [change._asdict() for change in summary.changes],
            "similar": [{"students": f["students"], "why": reasons(f)} for f in summary.similar],
        }
        self._write_similar()
        draft.write("results.json", results.json_lines(about, self._records()))
        rows = results.csv_rows(summary.all_points, self._records())
        draft.write("grades.csv", report_lines(rows))
        draft.write("index.html", page("class.html", summary=summary))

    def _lateness(self, submission: Submission) -> Lateness:
        override = self.enrolment.overrides_of(submission).get(LATE)
        extension = self.enrolment.extension_of(submission)
        return lateness(submission, self.scope.assignment, extension, override)

    def _scored(self, submission: Submission) -> tuple[Result, StudentRecord]:
        result, matching = self.cache.result(submission.work), self.enrolment.matching
        return result, results.record(
            submission,
            matching.name(submission.student) if matching else None,
            result,
            self.scope.points_for(submission),
            self.enrolment.overrides_of(submission),
            self._lateness(submission),
            self.marking.of(submission),
        )

    def _records(self) -> Iterator[StudentRecord]:
        return (self._scored(each)[1] for each in self.enrolment.students.values())

    def _page_values(
        self, student: Submission, result: Result, record: StudentRecord
    ) -> dict[str, Any]:
        return {
            "assignment": self.scope.assignment,
            "record": record,
            "readings": self.marking.readings(student),
            "outcomes": result["exercises"],
            "exercises": self.scope.catalogue,
        }

    def _doubts(
        self, submission: Submission, result: Result, record: StudentRecord
    ) -> Iterator[str]:
        yield from doubts.in_the_work(record, submission)
        yield from doubts.in_a_missing_chapter(record, result, self.scope.catalogue)
        if self.scope.assignment.notebooks:
            yield from doubts.in_a_missing_notebook(record, self.scope.catalogue)
        yield from submission.doubts
        yield from self.marking.doubts(submission, record["pending"])
        for older in self.older_copies.get(submission.student, ()):
            file = older.files[-1].name
            yield from doubts.in_an_older_copy(file, self.cache.result(older), result, record)
        yield from doubts.in_the_overrides(record, self.enrolment.overrides_of(submission))
        yield from filter(None, [self._lateness(submission).doubt, self.scope.doubt(submission)])

    def _write_feedback(self) -> None:
        names = set(map(results.page_name, self.enrolment.students))
        for path in other_pages(self.out / "feedback", names):
            self.draft.remove(f"feedback/{path.name}")
        for submission in self.enrolment.students.values():
            result, record = self._scored(submission)
            work = f"marking/{work_page(submission)}"
            self.summary.add(record, work, self._doubts(submission, result, record))
            values = self._page_values(submission, result, record)
            for name, tally in self.summary.tallies.items():
                if name in record["questions"]:
                    tally.add(record["questions"][name], values["readings"].get(name))
            self.draft.write(record["feedback"], "".join(page("feedback.html", **values)))

    def _write_similar(self) -> None:
        summary = self.summary
        if summary.similar:
            work = {line.student: line.work for line in summary.lines}
            similar = page("similar.html", title=summary.title, findings=summary.similar, work=work)
            self.draft.write("similar.html", similar)
        elif self.out / "similar.html" in other_pages(self.out, ["index"]):
            self.draft.remove("similar.html")

    def _remark_on_lateness(self) -> None:
        summary, assignment = self.summary, self.scope.assignment
        costs = []
        if assignment.late_percent:
            costs.append(f"{assignment.late_percent:g}%")
        if assignment.late_percent_per_day:
            costs.append(f"{assignment.late_percent_per_day:g}% a day")
        if late := sum(line.late for line in summary.lines):
            cost = f"each loses {' and '.join(costs)} of the points earned"
            summary.remarks.append(
                f"{late} handed in late; {cost if costs else 'no penalty is set'}."
            )
        elif costs:
            summary.remarks.append(
                "Nobody is marked late. The marks come from Canvas's file names, an English Moodle"
                " worksheet given with --roster, `due` where files carry a time, or the overrides."
            )
        students = self.enrolment.students.values()
        if assignment.due and not any(each.handed_in or each.late_by for each in students):
            summary.warnings.append(
                "`due` has no effect: only the downloads of Blackboard, Brightspace and Gradescope"
                " carry a time."
            )

    def _write_upload(self) -> None:
        summary, matching = self.summary, self.enrolment.matching
        shares = {line.student: line.share for line in summary.lines if line.share is not None}
        owners = {student: each.owner for student, each in self.enrolment.students.items()}
        book: gradebook.Gradebook | None
        if matching:
            summary.absent, summary.strangers = matching.absent(), [*matching.strangers]
            book = gradebook.filled(matching, owners, shares, summary.out_of, summary.title)
            if not matching.rows:
                summary.warnings.append("The roster matches nobody. Is it this assignment's?")
        else:
            book = gradebook.made(owners, shares, summary.out_of, summary.title)
        if book:
            self.draft.write(book.file_name, book.content)
            summary.upload, summary.upload_remarks = book.file_name, book.remarks
            summary.warnings += book.warnings
            for student, sentence in book.doubts:
                summary.reasons[student].insert(0, sentence)

    def _write_feedback_zips(self) -> None:
        students, matching = self.enrolment.students, self.enrolment.matching
        roster = matching.roster if matching else None
        keys = {each.owner.lms for each in students.values() if each.owner}
        for key in sorted(_FEEDBACK_ZIPS.keys() & {*keys, roster.lms if roster else ""}):
            lms, left_out = system(key), []
            wanted = {}
            for student, each in students.items():
                uploads = [upload for upload in each.uploads if upload.owner.lms == key]
                wanted[student] = lms.feedback(uploads, self.enrolment.rows_of(each), roster)
            if not any(wanted.values()) or len(self.summary.pending) == len(students):
                continue
            with (
                self.draft.writing(_FEEDBACK_ZIPS[key]) as path,
                zipfile.ZipFile(path, "w") as archive,  # not compressed: plots are slow to shrink
            ):
                for line in (line for line in self.summary.lines if line.score is not None):
                    each, whole_page = students[line.student], self.draft.read(line.feedback)
                    values = self._page_values(each, *self._scored(each))
                    files = {
                        name: returned(upload, each, values, whole_page) if upload else whole_page
                        for name, upload in wanted[line.student]
                    }
                    for name, content in files.items():
                        if content:
                            archive.writestr(name, content)
                    if not any(files.values()):
                        left_out.append(line.student)
            how = lms.how_to_hand_back
            if left_out:
                how += f" Hand these their pages yourself: {'; '.join(left_out)}."
            self.summary.feedback_zips[_FEEDBACK_ZIPS[key]] = how
