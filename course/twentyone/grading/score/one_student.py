"""Grading one submission: read its files, run each, and pick the answer that counts."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from twentyone.checking.catalogue import Part, chapter_names, makes_exercises
from twentyone.checking.exercise import Exercise
from twentyone.checking.personal.variants import fingerprint
from twentyone.checking.render import verdict_html
from twentyone.grading.collect import reading
from twentyone.grading.collect.file_names import is_clean_copy
from twentyone.grading.collect.reading import Document
from twentyone.grading.confinement.jobs import run_job
from twentyone.grading.replay.plan import Plan
from twentyone.grading.score.explain import (
    SectionAnswer,
    credit,
    verdict_on,
    version_notes,
    with_remark,
)
from twentyone.grading.score.one_file import GradedFile
from twentyone.grading.types import (
    File,
    Note,
    Outcome,
    Repair,
    Result,
    Settings,
    TournamentEntry,
    inside,
    is_course_step,
    last_part,
)
from twentyone.support.errors import UserError
from twentyone.support.headings import Heading
from twentyone.support.text import decode

TOURNAMENT_ENTRY = "my_strategy"
_LONGEST_REPAIR = 50_000  # characters
_MOST_FILES = 100  # notebooks and scripts that are run for one student
_MOST_BESIDE = 16 * 2**20  # bytes of a student's other files that their code can open
_UPLOAD_MARK = re.compile(r"( ?\(\d+\)|-\d+)?\.py\b.*", re.IGNORECASE)


class FoundAnswers(NamedTuple):
    """What one student's files hold."""

    answers: dict[str, SectionAnswer]  # the one that counts, for each exercise
    headings: list[Heading]
    notes: list[Note]

    @property
    def chapters(self) -> list[str]:
        named = {heading.chapter for heading in self.headings}
        return [chapter for chapter in chapter_names() if chapter in named]

    def may_hold(self, exercise: str) -> bool:
        """False if each notebook lists its exercises, as a handout's do, and none lists this."""
        lists = [heading.exercises for heading in self.headings]
        return not lists or any(each is None or exercise in each for each in lists)


def grade_one(files: Sequence[File], settings: Settings) -> Result:
    """Grade one student's files, given oldest first. Raises Fault if the grader fails."""
    asked = settings.asked
    exercises = dict(asked)
    if settings.tabulate:
        exercises[TOURNAMENT_ENTRY] = settings.catalogue[TOURNAMENT_ENTRY]
    found = find_answers(files, exercises, settings)
    answers = found.answers
    outcomes = {name: _outcome(answers[name]) for name in asked}
    for name in outcomes.keys() & {draw.exercise for draw in settings.draws}:
        if answers[name].verdict.status == "failed" and "data" in answers[name].seen:
            outcomes[name]["fingerprint"] = fingerprint(answers[name].seen["data"])
    return Result(
        exercises=outcomes,
        chapters=found.chapters,
        notes=found.notes,
        entry=_entry(answers.get(TOURNAMENT_ENTRY)) if settings.tabulate else None,
    )


def find_answers(
    files: Sequence[File], exercises: Mapping[str, Exercise], settings: Settings
) -> FoundAnswers:
    files = [file for file in files if not _is_instructors(file, settings)]
    documents, notes = _read_all(files)
    unread = [note["file"] for note in notes if note["file"]]
    run = partial(run_job, beside=list(files_beside(files)), settings=settings)
    plans = [Plan(document) for document in documents]
    graded = [GradedFile(plan, exercises, settings, run) for plan in plans]
    candidates: dict[str, list[SectionAnswer]] = defaultdict(list)
    found = FoundAnswers({}, [], notes)
    for plan, file in zip(plans, graded, strict=True):
        file.explain()  # only now, when every score is settled
        for (_, name), answer in file.answers.items():
            candidates[name].append(answer)
        notes += [*version_notes(plan, settings.asked), *file.notes]
        found.headings.extend(plan.headings)
    chapters, is_all_read = found.chapters, bool(documents) and not unread
    for name, exercise in exercises.items():
        part = settings.catalogue.part_of[name]
        may_be_anywhere = not chapters or (not part.title and found.may_hold(name))
        is_here = part.name in chapters or (is_all_read and may_be_anywhere)
        best = _counting(exercise, part, candidates[name]) or _absent(exercise, is_here, unread)
        found.answers[name] = best
        if best.doubt:
            message = f"In {best.file}, {best.doubt}"
            notes.append(Note(kind="chosen", file=best.file, cell=best.cell, message=message))
    return found


def _absent(exercise: Exercise, is_its_chapter_here: bool, unread: Sequence[str]) -> SectionAnswer:
    """What stands for an answer that no file holds.

    The usual verdict asks the student to check their spelling. That would mislead a student
    whose notebook was never run, so they are told that instead.
    """
    verdict = verdict_on(exercise, {"outcome": "absent"})
    if not is_its_chapter_here:
        summary = f"No file that could be run holds `{exercise.name}` or its chapter."
        summary += f" See the note on {', '.join(unread[:3])}." if unread else ""
        verdict = replace(verdict, summary=summary)
    return SectionAnswer(verdict, None, None)


def _is_instructors(file: File, settings: Settings) -> bool:
    """A copy of an exercise file, handed back in, may hold a right answer. It is not theirs."""
    if any(last_part(file.name) == data.name for data in settings.data_files):
        return True
    return any(
        file.content == own.content
        or (last_part(file.name) == last_part(own.name) and makes_exercises(file.content))
        for own in settings.exercise_files
    )


def _read_all(files: Sequence[File]) -> tuple[list[Document], list[Note]]:
    code = [file for file in files if reading.holds_code(file)]
    stems = {_stem(file.name) for file in code}
    documents, notes = [], []
    for file in files:  # a PDF or the like gets a note, unless its notebook was handed in too
        if _stem(file.name) not in stems and (why := reading.why_ignored(file.name)):
            notes.append(Note(kind="ignored", file=file.name, cell=None, message=why))
    if len(code) > _MOST_FILES:
        code.sort(key=lambda file: not reading.is_script(file.name))  # the last ones are run
        message = f"Of {len(code):,} notebooks and scripts, only {_MOST_FILES} were run."
        notes.append(Note(kind="ignored", file=None, cell=None, message=message))
    for file in code[-_MOST_FILES:]:
        try:
            documents.append(reading.read(file))
        except UserError as error:
            notes.append(Note(kind="unreadable", file=file.name, cell=None, message=str(error)))
    if not code and not notes:
        message = "There is no notebook (.ipynb) or Python file (.py) to grade."
        notes.append(Note(kind="ignored", file=None, cell=None, message=message))
    return documents, notes


def _stem(name: str) -> str:
    return last_part(name).partition(".")[0]


def files_beside(files: Sequence[File]) -> Iterator[File]:
    """What the student's code may import or open. `helpers (1).py` is `helpers.py` again."""
    room = _MOST_BESIDE
    for name, content in files[-10 * _MOST_FILES :]:
        path = inside(name)
        if reading.is_script(name):
            path = path.with_name(_UPLOAD_MARK.sub(".py", path.name))
            content = decode(content).encode(errors="replace")
            content = re.sub(rb"(?m)^(#.*coding[:=] *)[-\w.]+", rb"\1utf-8", content, count=1)
        elif reading.is_code(name) or reading.why_ignored(name):
            continue
        if len(content) <= room:
            room -= len(content)
            yield File(str(path), content)


def _counting(exercise: Exercise, part: Part, answers: list[SectionAnswer]) -> SectionAnswer | None:
    """The answer that counts, where a student's files hold several.

    A real answer beats a blank, and one in its own chapter beats one elsewhere.
    After that, the later one counts within a file, and the one that earns most among files.
    """
    name, home = exercise.name, part.name if part.title else None
    if is_course_step(exercise):  # in another chapter, the name is the student's to use
        answers = [answer for answer in answers if answer.chapter in (home, None)]
    real = [answer for answer in answers if answer.verdict.status != "missing"]
    # Another chapter's import of this name says nothing about this exercise.
    pool = real or [a for a in answers if a.cell or not (home and a.chapter) or a.chapter == home]
    if not pool:
        return None
    if home:
        pool = [answer for answer in pool if answer.chapter == home] or pool
    if not real:
        pool = [answer for answer in pool if answer.cell] or pool
    last_of_each_file = {answer.file: answer for answer in pool}.values()
    best = max(
        reversed(last_of_each_file),
        key=lambda answer: (credit(answer.verdict), not is_clean_copy(str(answer.file))),
    )
    others = [a for a in real if a.verdict.message != best.verdict.message]
    if not others or _where(others[-1]) == _where(best):
        return best
    other = max(reversed(others), key=lambda answer: credit(answer.verdict))
    remark = f"`{name}` is also in {_where(other)}. The one in {_where(best)} counts."
    if credit(other.verdict) > credit(best.verdict):
        best = best._replace(doubt=f"`{name}` counts, but the one in {_where(other)} earns more.")
    return with_remark(best, remark)


def _where(answer: SectionAnswer) -> str:
    return f"{answer.file} (cell {answer.cell})" if answer.cell else str(answer.file)


def _outcome(answer: SectionAnswer) -> Outcome:
    verdict = answer.verdict
    outcome = Outcome(
        status=verdict.status,
        credit=credit(answer.verdict),
        mistake=verdict.mistake or None,
        message=verdict.message,
        html=verdict_html(verdict),
        file=answer.file,
        cell=answer.cell,
        repair=_repair(answer),
    )
    if verdict.run:
        outcome["run"] = verdict.run
    return outcome


def _repair(answer: SectionAnswer) -> Repair | None:
    if not answer.verdict.is_proved:
        return None
    source = str(answer.seen["diagnosis"]["source"])[:_LONGEST_REPAIR]
    return Repair(line=answer.verdict.spots[0]["line"], source=source)


def _entry(answer: SectionAnswer | None) -> TournamentEntry | None:
    """The student's entry for the tournament. An answer that passed has a table of chances."""
    if answer is None or (answer.verdict.status == "missing" and not answer.verdict.mistake):
        return None
    if not answer.verdict.passed:
        return TournamentEntry(chances=None, estimated=False, problem=answer.verdict.message)
    table = answer.seen["data"]
    chances = [float(chance) for chance in table["chances"]]
    return TournamentEntry(chances=chances, estimated=table["estimated"], problem=None)
