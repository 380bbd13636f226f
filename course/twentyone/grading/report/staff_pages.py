"""The folder `marking`, for the staff: a page for each question, and each whole submission."""

import base64
import hashlib
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from twentyone.grading.assignment import Assignment
from twentyone.grading.collect.submission import Submission
from twentyone.grading.lms.roster import columns
from twentyone.grading.marking import marks
from twentyone.grading.marking.questions import Group, Marking, direction
from twentyone.grading.marking.work import read_work
from twentyone.grading.report.folder import Draft
from twentyone.grading.report.pages import other_pages, page
from twentyone.grading.score.cache import Cache
from twentyone.grading.score.enrolment import Enrolment
from twentyone.grading.score.results import page_name

_SCRIPT = Path(__file__).with_name("templates") / "marking.js"


def work_page(submission: Submission) -> str:
    """Where the whole submission is, from the folder `marking`."""
    return f"work/{page_name(submission.work.student)}.html"


@dataclass
class StaffPages:
    out: Path
    draft: Draft
    assignment: Assignment
    enrolment: Enrolment
    cache: Cache
    marking: Marking

    def write(self) -> None:
        handed_in = self.enrolment.with_own_work
        names = {page_name(each.student) for each in handed_in}
        for folder, kept in (("marking", self.marking.questions), ("marking/work", names)):
            for path in other_pages(self.out / folder, kept):
                self.draft.remove(f"{folder}/{path.name}")
        for submission in handed_in:
            self._write_work(submission)
        for name in self.marking.questions:
            self.draft.write(f"marking/{name}.html", self._question(name))

    def _write_work(self, submission: Submission) -> None:
        """A page whose files are as they were is left alone, which keeps a rerun quick."""
        name, key = f"marking/{work_page(submission)}", self.cache.key(submission)
        with suppress(OSError), (self.out / name).open("rb") as old:
            if key.encode() in old.read(1000):
                return
        values = {"student": submission.student, "work": read_work(submission), "key": key}
        self.draft.write(name, "".join(page("work.html", **values)))

    def _question(self, name: str) -> Iterator[str]:
        question, script = self.marking.questions[name], _SCRIPT.read_text("utf-8")
        groups = sorted(
            self.marking.groups[name].values(), key=lambda g: (-len(g.members), g.digest)
        )
        asked, model = self.marking.handout.questions.get(name, ("", ""))
        return page(
            "marking.html",
            title=self.assignment.title,
            name=name,
            question=question,
            counts=direction(question),
            asked=asked,
            model=model,
            markers=self.assignment.markers,
            sections=sorted({self._section(group.members[0]) for group in groups} - {""}),
            groups=(self._group(name, group) for group in groups),
            format=marks.FORMAT,
            script=script,
            script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        )

    def _group(self, name: str, group: Group) -> dict[str, Any]:
        """Identical answers have one marker and one section, so that nobody marks them twice."""
        markers, first = self.assignment.markers, group.members[0]
        answer = self.marking.answer(name, first, read_work(first))
        known = [*group.marks, *group.earlier]
        share = zlib.crc32(group.digest.encode())
        return {
            "answer": answer,
            "outcomes": self.cache.result(first)["exercises"],
            "earlier": list(dict.fromkeys(mark["text"] for mark in group.earlier)),
            "members": [(each.student, work_page(each)) for each in group.members],
            "for_script": {
                "answer": group.digest,
                "text": answer.whole_text,
                "students": [each.student for each in group.members],
                "section": self._section(first),
                "marker": markers[share % len(markers)] if markers else "",
                "start": group.start,
                **self.marking.decision(name, group)._asdict(),
                "standing": marks.standing(group.marks),
                "seen": sorted({key for mark in known for key in (mark["id"], *mark["replaces"])}),
            },
        }

    def _section(self, submission: Submission) -> str:
        matching, rows = self.enrolment.matching, self.enrolment.rows_of(submission)
        if not (matching and rows):
            return ""
        found = columns(matching.roster.heading, "section", "sections", "group", "groups")
        return rows[0].cell(found[0]) if found else ""
