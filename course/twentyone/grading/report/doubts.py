"""Why a person should look at a submission: whatever the grader chose, dropped or lowered."""

from collections.abc import Iterator, Mapping

from twentyone.checking.catalogue import Catalogue
from twentyone.grading.collect.file_names import chapter_in, is_clean_copy, is_notebook, is_scratch
from twentyone.grading.collect.submission import Submission
from twentyone.grading.lms.sheets import rounded
from twentyone.grading.score.overrides import TOTAL, Override
from twentyone.grading.score.results import StudentRecord, marks_of
from twentyone.grading.types import Result, is_withheld, needs_a_look

_FORGOTTEN = "The student may have forgotten to attach a notebook."


def in_the_work(record: StudentRecord, submission: Submission) -> Iterator[str]:
    if submission.is_absent:
        yield "Nothing was handed in. The score comes from your overrides alone."
        return
    marks = record["exercises"]
    nothing = all(mark["status"] == "missing" for mark in marks.values())
    notes = [note["message"] for note in record["notes"] if nothing or needs_a_look(note)]
    if record["withheld"] and record["score"] is None:
        yield "No score, because of a fault of the grader's. The same command tries again."
    yield from notes
    if nothing and not notes:
        files = ", ".join(record["files"][:5])
        yield f"No answer to this assignment in {files}." if files else "No files."
    for name, mark in marks.items():
        if mark["status"] == "timeout":
            yield f"`{name}` ran too long."
        elif mark["status"] == "missing" and mark["cell"] is not None:
            yield mark["message"].partition("\n")[0]
    if not submission.owner and not submission.partner_of:
        yield from _idle_notebooks(record)


def _idle_notebooks(record: StudentRecord) -> Iterator[str]:
    """A notebook that another one outranks in everything may be a second student's."""
    counted = {mark["file"] for mark in record["exercises"].values() if mark["file"]}
    chapters = {None, *map(chapter_in, counted)}
    explained = counted | {note["file"] for note in record["notes"] if note["kind"] == "unreadable"}
    explained |= {file for file in record["files"] if is_scratch(file) or is_clean_copy(file)}
    for file in filter(is_notebook, record["files"] if counted else ()):
        if file not in explained and chapter_in(file) in chapters:
            yield f"No answer in {file} counts. If it is another student's, give it its own folder."


def in_a_missing_chapter(
    record: StudentRecord, result: Result, catalogue: Catalogue
) -> Iterator[str]:
    """One who hands in some of the chapters may have forgotten to attach the rest."""
    marks = record["exercises"]
    begun = {catalogue.part_of[name].name for name in marks if marks[name]["status"] != "missing"}
    held = {*begun, *result["chapters"], *map(chapter_in, record["files"])}
    asked = {part.name: part for part in map(catalogue.part_of.__getitem__, marks) if part.title}
    for name, part in asked.items():
        if begun and name not in held:
            yield f"No file holds {part.heading}. {_FORGOTTEN}"


def in_a_missing_notebook(record: StudentRecord, catalogue: Catalogue) -> Iterator[str]:
    """The same for a notebook of the instructor's own, which is known by its exercises."""
    marks = record["exercises"]
    own = [name for name in marks if not catalogue.part_of[name].title]
    absent = [f"`{name}`" for name in own if not marks[name]["file"]]
    if absent and any(mark["status"] != "missing" for mark in marks.values()):
        yield f"No file holds {', '.join(absent)}. {_FORGOTTEN}"


def in_an_older_copy(
    file: str, older: Result, counted: Result, record: StudentRecord
) -> Iterator[str]:
    if is_withheld(older):
        yield f"The older copy {file} could not be compared with the one that counts."
    elif better := [
        f"`{name}`"
        for name in record["exercises"]
        if older["exercises"][name]["credit"] > counted["exercises"][name]["credit"]
    ]:
        yield f"The older copy {file} was set aside, but earns more on {', '.join(better)}."


def in_the_overrides(record: StudentRecord, overrides: Mapping[str, Override]) -> Iterator[str]:
    marks, score, total = marks_of(record), record["score"], overrides.get(TOTAL)
    for name, mark in marks.items():
        if (mark["score"] or 0) > mark["max_score"]:
            yield f"Your override gives {name} {mark['score']} of {mark['max_score']}."
    if not (record["overridden"] and total and score is not None):
        return
    if record["partner_of"] and total.is_shared:
        yield f"Your change to the total of {record['partner_of']} counts for this partner too."
    if score > record["max_score"]:
        yield f"Your override gives {score} of {record['max_score']} in all."
    earned = rounded(sum(mark["score"] or 0 for mark in marks.values()))
    hidden = [f"your score for `{name}`" for name, mark in marks.items() if mark["overridden"]]
    hidden += [f"the mark to come for `{name}`" for name in record["pending"]]
    if record["late_percent"]:
        hidden.append(f"the late penalty of {record['late_percent']:g}%")
    if earned > score:
        hidden.append(f"the {earned} that the work earns")
    if hidden and not total.relative:
        yield (
            f"Your total of {score} is final, so it hides {' and '.join(hidden)}."
            " To add to a score or take from it, write `plus 2` or `minus 1`."
        )
