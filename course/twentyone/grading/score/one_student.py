"""Grading one submission: read its files, run each, and pick the answer that counts."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import PurePosixPath
from typing import NamedTuple

from twentyone.checking.catalogue import Part, chapter_names
from twentyone.checking.exercise import Exercise
from twentyone.checking.personal.variants import fingerprint
from twentyone.checking.render import verdict_html
from twentyone.checking.verdict import Verdict
from twentyone.grading.collect import reading
from twentyone.grading.collect.reading import Document
from twentyone.grading.confinement.jobs import run_job
from twentyone.grading.replay.attempts import Attempts, answer_names
from twentyone.grading.replay.cell_code import Heading
from twentyone.grading.replay.plan import Plan
from twentyone.grading.score.explain import (
    Answer,
    answers_in,
    notes_on,
    verdict_on,
    version_notes,
    with_remark,
)
from twentyone.grading.types import Entry, File, Note, Outcome, Repair, Result, Settings, last_part
from twentyone.support.errors import UserError
from twentyone.support.text import decode

TOURNAMENT_ENTRY = "my_strategy"
_LONGEST_REPAIR = 50_000  # characters
_MOST_FILES = 100  # notebooks and scripts that are run for one student
_MOST_BESIDE = 16 * 2**20  # bytes of a student's other files that their code can open
_UPLOAD_MARK = re.compile(r"( ?\(\d+\)|-\d+)?\.py\b.*", re.IGNORECASE)


class Found(NamedTuple):
    """What one student's files hold."""

    answers: dict[str, Answer]  # the one that counts, for each exercise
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
) -> Found:
    files = [file for file in files if not _is_instructors(file, settings)]
    documents, notes = _read_all(files)
    unread = [note["file"] for note in notes if note["file"]]
    beside, asked = list(_beside(files)), settings.asked
    candidates: dict[str, list[Answer]] = defaultdict(list)
    found = Found({}, [], notes)
    for document in documents:
        plan = Plan(document)
        answers, its_notes = _run(plan, exercises, beside, settings)
        for (_, name), answer in answers.items():
            candidates[name].append(answer)
        notes += [*version_notes(plan, asked), *its_notes]
        found.headings.extend(plan.headings)
    chapters = found.chapters
    for name, exercise in exercises.items():
        part = settings.catalogue.part_of[name]
        is_here = part.name in chapters or bool(documents and not unread and not chapters)
        is_here |= bool(documents and not unread and not part.title and found.may_hold(name))
        best = _counting(name, part, candidates[name]) or _absent(exercise, is_here, unread)
        found.answers[name] = best
        if best.doubt:
            message = f"In {best.file}, {best.doubt}"
            notes.append(Note(kind="chosen", file=best.file, cell=best.cell, message=message))
    return found


def _run(
    plan: Plan, exercises: Mapping[str, Exercise], beside: Sequence[File], settings: Settings
) -> tuple[dict[tuple[int, str], Answer], list[Note]]:
    """Run what the answers plainly need. One that fails has a thorough run, if that differs."""
    folder = str(_inside(plan.document.name).parent)
    run = partial(run_job, beside=beside, settings=settings)
    found = Attempts(plan, exercises, settings, thorough=False).run(run, folder)
    answers, notes = dict(answers_in(plan, found, exercises)), list(notes_on(plan, found))
    passed = {name for (_, name), answer in answers.items() if answer.verdict.passed}
    again = {
        name: exercise
        for name, exercise in exercises.items()
        if name not in passed and name in plan.defined
    }
    names = answer_names(again.values())
    if not again or found.unreached or found.only_definitions:
        return answers, notes
    needed = plan.needed(names)
    went_on = any(cell == c and index < i for cell, index in found.raised for c, i in needed)
    if went_on or plan.possibly_needed(names) != needed:
        attempts = Attempts(plan, again, settings, thorough=True)
        found = attempts.run(run, folder, without=found.dropped)
        for key, answer in answers_in(plan, found, again):
            if key not in answers or _standing(answer) > _standing(answers[key]):
                answers[key] = answer
        notes += [note for note in notes_on(plan, found) if note not in notes]
    return dict(sorted(answers.items(), key=lambda item: item[0][0])), notes


def _standing(answer: Answer) -> tuple[float, bool]:
    return credit(answer.verdict), answer.verdict.status == "failed"


def _absent(exercise: Exercise, is_its_chapter_here: bool, unread: Sequence[str]) -> Answer:
    """Only someone whose notebook was run should be told to check their spelling."""
    verdict = verdict_on(exercise, {"outcome": "absent"})
    if not is_its_chapter_here:
        summary = f"No file that could be run holds `{exercise.name}` or its chapter."
        summary += f" See the note on {', '.join(unread[:3])}." if unread else ""
        verdict = replace(verdict, summary=summary)
    return Answer(verdict, None, None)


def _is_instructors(file: File, settings: Settings) -> bool:
    """A copy of an exercise file, handed back in, may hold a right answer. It is not theirs."""
    return any(
        file.content == own.content
        or (last_part(file.name) == last_part(own.name) and b"Exercise(" in file.content)
        for own in settings.exercise_files
    )


def _read_all(files: Sequence[File]) -> tuple[list[Document], list[Note]]:
    code = [file for file in files if reading.is_code(file.name) or reading.holds_notebook(file)]
    stems = {_stem(file.name) for file in code}
    documents, notes = [], []
    for file in files:  # an export beside its notebook is no cause for a word
        if _stem(file.name) not in stems and (why := reading.why_ignored(file.name)):
            notes.append(Note(kind="ignored", file=file.name, cell=None, message=why))
    if len(code) > _MOST_FILES:
        code.sort(key=lambda file: not reading.is_script(file.name))  # keep the notebooks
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


def _inside(name: str) -> PurePosixPath:
    """A path that stays inside the scratch folder, on every system."""
    parts = re.split(r"[/\\]", re.sub(r'[\0:*?"<>|]', "_", name))
    return PurePosixPath(*[part for part in parts if part.strip(". ")] or ["unnamed"])


def _beside(files: Sequence[File]) -> Iterator[File]:
    """What the student's code may import or open. `helpers (1).py` is `helpers.py` again."""
    room = _MOST_BESIDE
    for name, content in files[-10 * _MOST_FILES :]:
        path = _inside(name)
        if reading.is_script(name):
            path = path.with_name(_UPLOAD_MARK.sub(".py", path.name))
            content = decode(content).encode(errors="replace")
            content = re.sub(rb"(?m)^(#.*coding[:=] *)[-\w.]+", rb"\1utf-8", content, count=1)
        elif reading.is_code(name) or reading.why_ignored(name):
            continue
        if len(content) <= room:
            room -= len(content)
            yield File(str(path), content)


def _counting(name: str, part: Part, answers: list[Answer]) -> Answer | None:
    """A real answer beats a blank, its own chapter beats another, and a later one an earlier."""
    home = part.name if part.title else None
    real = [answer for answer in answers if answer.verdict.status != "missing"]
    # Another chapter's import of this name says nothing about this exercise.
    pool = real or [a for a in answers if a.cell or not (home and a.chapter) or a.chapter == home]
    if not pool:
        return None
    best: Answer = max(
        reversed(pool), key=lambda a: (bool(home) and a.chapter == home, bool(real or a.cell))
    )
    others = [a for a in real if a.verdict.message != best.verdict.message]
    if not others or _where(others[-1]) == _where(best):
        return best
    other = max(reversed(others), key=lambda answer: credit(answer.verdict))
    remark = f"`{name}` is also in {_where(other)}. The one in {_where(best)} counts."
    if credit(other.verdict) > credit(best.verdict):
        best = best._replace(doubt=f"`{name}` counts, but the one in {_where(other)} earns more.")
    return best._replace(verdict=with_remark(best.verdict, remark))


def _where(answer: Answer) -> str:
    return f"{answer.file} (cell {answer.cell})" if answer.cell else str(answer.file)


def credit(verdict: Verdict) -> float:
    """The share of its points that an answer earns."""
    return verdict.score / verdict.max_score if verdict.max_score else float(verdict.passed)


def _outcome(answer: Answer) -> Outcome:
    verdict = answer.verdict
    return Outcome(
        status=verdict.status,
        credit=credit(verdict),
        mistake=verdict.mistake or None,
        message=verdict.message,
        html=verdict_html(verdict),
        file=answer.file,
        cell=answer.cell,
        repair=_repair(answer),
    )


def _repair(answer: Answer) -> Repair | None:
    if not answer.verdict.is_proved:
        return None
    source = str(answer.seen["diagnosis"]["source"])[:_LONGEST_REPAIR]
    return Repair(line=answer.verdict.spots[0]["line"], source=source)


def _entry(answer: Answer | None) -> Entry | None:
    from twentyone.chapters.ch07_exact_odds import entry_table

    if answer is None or (answer.verdict.status == "missing" and not answer.verdict.mistake):
        return None
    try:
        chances, estimated = entry_table(answer.seen["data"])
    except (TypeError, ValueError, KeyError):
        problem = answer.verdict.message or "It did not give a table of decisions."
        return Entry(chances=None, estimated=False, problem=problem)
    return Entry(chances=list(chances), estimated=estimated, problem=None)
