"""From what a file's run found to verdicts and notes, in words that a student can act on."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

import twentyone
from twentyone.checking.catalogue import Catalogue
from twentyone.checking.exercise import Exercise
from twentyone.checking.judge import judge
from twentyone.checking.verdict import Status, Verdict
from twentyone.grading.replay.attempts import Findings, Key, answer_names
from twentyone.grading.replay.cell_code import ANY_NAME
from twentyone.grading.replay.plan import Plan, Position, Section
from twentyone.grading.replay.protocol import StopCause
from twentyone.grading.types import File, Note, is_course_step, running_instructors_code
from twentyone.support.notebooks import names_bound

# What the code did, the status that this earns, and the mistake's name.
_CAUSES: dict[StopCause, tuple[str, Status, str]] = {
    "time": ("was still running when its time was up", "timeout", "endless loop"),
    "waiting": ("was still waiting when its time was up", "timeout", "endless wait"),
    "memory": ("filled all the memory that it may use", "timeout", "endless loop"),
    "disk": ("wrote more files than it may", "timeout", "endless loop"),
    "flood": ("gave back far more data than any right answer", "error", "too much data"),
    "processes": ("started more processes than it may", "error", "ends Python"),
    "exit": ("ended Python itself", "error", "ends Python"),
}
_ADVICE = {
    "timeout": "Look for a loop that never ends, there or in a function that it calls.",
    "error": "Look for `os._exit`, `exit` or a crash, there or in a function that it calls.",
}
_UNKNOWN_NAME = re.compile(r"NameError: name '(\w+)' is not defined")
# An error that the same line may well not raise on the student's own machine.
_ONLY_HERE = re.compile(r"(ModuleNotFound|Import|FileNotFound|Permission|EOF|OS|URL)Error")
_FENCED = re.compile(r"(?ms)^(```|~~~).*?(^\1|\Z)")


class SectionAnswer(NamedTuple):
    """One section's answer to one exercise."""

    verdict: Verdict
    file: str | None
    chapter: str | None
    cell: int | None = None
    seen: Any = None  # its observation
    doubt: str = ""  # what a person should know before it counts


def credit(verdict: Verdict) -> float:
    """The share of its points that an answer earns."""
    return verdict.score / verdict.max_score if verdict.max_score else float(verdict.passed)


def verdict_on(exercise: Exercise, seen: object, data_files: tuple[File, ...] = ()) -> Verdict:
    """Most of a class makes one of a few observations, so verdicts are remembered."""
    text = json.dumps(seen)
    return (_remembered if len(text) < 50_000 else _judge)(exercise, text, data_files)


def _judge(exercise: Exercise, text: str, data_files: tuple[File, ...]) -> Verdict:
    with running_instructors_code(data_files if exercise.is_own else ()):
        return judge(exercise, json.loads(text))


_remembered = lru_cache(maxsize=500)(_judge)


def with_remark(answer: SectionAnswer, remark: str) -> SectionAnswer:
    verdict = replace(answer.verdict, remarks=[*answer.verdict.remarks, remark])
    return answer._replace(verdict=verdict)


def answers_in(
    plan: Plan, found: Findings, exercises: Mapping[str, Exercise], data_files: tuple[File, ...]
) -> Iterator[tuple[Key, SectionAnswer]]:
    """What each section has to say about each exercise, in the file's order."""
    prose, sections = _answers_as_prose(plan), plan.sections
    borders = [0, *(section.first for section in sections[1:]), float("inf")]
    for section, (start, end) in zip(sections, pairwise(borders), strict=True):
        here = _FindingsReader(plan, section, found, data_files)
        for name, exercise in exercises.items():
            answer = here.observed(exercise)
            if answer is None or answer.verdict.status == "missing":
                if never_defined := here.never_defined(exercise):
                    answer = never_defined
                elif name in prose and start <= prose[name] < end:
                    answer = here.not_code(exercise, prose[name])
            if answer:
                yield (section.first, name), answer


def _answers_as_prose(plan: Plan) -> dict[str, int]:
    """The cell of each name that is defined in a cell that is not code, other than as an example.

    An example is indented, or is fenced off amid other text.
    """
    found = {}
    for cell in plan.document.cells:
        if cell.kind != "code":
            unfenced = _FENCED.sub("", cell.source)
            text = unfenced if unfenced.strip() else cell.source
            lines = [line for line in text.split("\n") if line[:1].isalpha()]
            found.update(dict.fromkeys(names_bound("\n".join(lines)), cell.number))
    return found


class _FindingsReader(NamedTuple):
    """Reads the findings about one section."""

    plan: Plan
    section: Section
    found: Findings
    data_files: tuple[File, ...]

    def observed(self, exercise: Exercise) -> SectionAnswer | None:
        key = self.section.first, exercise.name
        if cause := self.found.stopped.get(key):
            verdict = _stopped(exercise, cause, "When it was checked, yours {}.")
            return self._answer(verdict, max((c for c, _ in self._holding(exercise)), default=None))
        if (said := self.found.observed.get(key)) is None:
            return None
        seen = said.get("seen")
        verdict = verdict_on(exercise, seen, self.data_files)
        own = {cell for cell, _ in self.section.statements}
        listed = said["cells"] if isinstance(said.get("cells"), list) else []
        cells = [cell for cell in listed if type(cell) is int and cell in own]
        answer = self._answer(verdict, cells[-1] if cells else None, seen)
        if len(cells) > 1:
            earlier, last = map(self.plan.document.place, cells[-2:])
            remark = (
                f"`{exercise.name}` is defined in {earlier} and again in {last}. "
                "The last definition counts."
            )
            doubt = "" if verdict.passed else f"{remark[:-1]}, and does not pass."
            answer = with_remark(answer, remark)._replace(doubt=doubt)
        if verdict.passed or verdict.status == "missing":
            return answer
        return self._with_cause(exercise, answer, str(self.found.seen(key).get("error")))

    def never_defined(self, exercise: Exercise) -> SectionAnswer | None:
        """Why the last statement that should have defined the answer did not."""
        name = exercise.name
        for position in reversed(self._holding(exercise)):
            place = self._place(position)
            if cause := self.found.dropped.get(position):
                sentence = f"{place}, which defines `{name}`, {{}}, so it was left out."
                return self._answer(_stopped(exercise, cause, sentence), position[0])
            if raised := self.found.raised.get(position):
                answer = self._answer(_raised(exercise, place, raised), position[0])
                return self._with_cause(exercise, answer, str(raised.get("error")), position)
            if (self.section.first, name) in self.found.unreached:
                summary = f"`{name}` was never checked: too much in its file had to be stopped."
                return self._answer(
                    Verdict(name, "error", 0, exercise.points, summary), position[0]
                )
        return None

    def not_code(self, exercise: Exercise, cell: int) -> SectionAnswer:
        kind = next(each.kind for each in self.plan.document.cells if each.number == cell)
        verdict = Verdict(
            exercise.name,
            "missing",
            0,
            exercise.points,
            f"`{exercise.name}` is written in cell {cell}, which is a "
            f"{'raw' if kind == 'raw' else 'Markdown'} cell and so is never run.",
            mistake="answer in a text cell",
            advice="Click the cell, change its type to Code in the toolbar, run it, and save.",
        )
        return self._answer(verdict, cell)

    def _with_cause(
        self, exercise: Exercise, answer: SectionAnswer, error: str, own: Position | None = None
    ) -> SectionAnswer:
        """Name the statement whose failure explains this one, or else one that may."""
        failed = sorted({*self.found.raised, *self.found.dropped} - {own})
        if not failed and not own:
            return answer
        culprit, name = own, ""
        while (unknown := _UNKNOWN_NAME.match(error)) and (
            position := self._sets(unknown[1], failed)
        ):
            failed.remove(position)
            culprit, name, error = position, unknown[1], self._error(position)
        if culprit and name:
            advice = f"{self._place(culprit)} should define `{name}`, but {self._fate(culprit)}"
            verdict = replace(answer.verdict, mistake="another cell failed", advice=advice)
            answer = answer._replace(verdict=verdict)
        elif not own:
            needed = self.plan.needed(answer_names([exercise]))
            if culprit := next((position for position in failed if position in needed), None):
                remark = f"{self._place(culprit)}, which this may depend on, {self._fate(culprit)}"
                answer = with_remark(answer, remark)
        if culprit and _ONLY_HERE.match(self._error(culprit)):
            doubt = (
                f"`{exercise.name}` may pass where it was written. Here it depends on "
                f"{self._place(culprit).lower()}, which {self._fate(culprit)}"
            )
            answer = answer._replace(doubt=doubt)
        return answer

    def _sets(self, name: str, failed: list[Position]) -> Position | None:
        """The failed statement that names this name, or else an `import *` that failed."""
        statements = self.plan.statements
        by_name = [s for s in failed if name in statements[s].binds | statements[s].imports]
        may_be = [s for s in failed if ANY_NAME in statements[s].imports]
        is_ours = name in twentyone.__all__
        by_star = [s for s in may_be if is_ours and "twentyone" in statements[s].source]
        return next(iter(by_name or by_star), None)

    def _place(self, position: Position) -> str:
        return self.plan.document.place(position[0]).capitalize()

    def _error(self, position: Position) -> str:
        return str(self.found.raised.get(position, {}).get("error"))[:300]

    def _fate(self, position: Position) -> str:
        if cause := self.found.dropped.get(position):
            return f"{_CAUSES[cause][0]}."
        line = str(self.found.raised[position].get("line"))[:200].replace("`", "'")
        return f"stops{f' at `{line}`' if line else ''} with {self._error(position)}"

    def _holding(self, exercise: Exercise) -> list[Position]:
        return [
            position for position, s in self.section.statements.items() if exercise.name in s.binds
        ]

    def _answer(self, verdict: Verdict, cell: int | None, seen: object = None) -> SectionAnswer:
        document = self.plan.document
        cell = cell if document.is_notebook else None
        return SectionAnswer(verdict, document.name, self.section.chapter, cell, seen)


def _stopped(exercise: Exercise, cause: StopCause, sentence: str) -> Verdict:
    did, status, mistake = _CAUSES[cause]
    summary, advice = sentence.format(did), _ADVICE[status]
    return Verdict(
        exercise.name, status, 0, exercise.points, summary, mistake=mistake, advice=advice
    )


def _raised(exercise: Exercise, place: str, raised: dict[str, object]) -> Verdict:
    error, line = str(raised.get("error"))[:300], str(raised.get("line"))[:200]
    unreadable = error.startswith(("SyntaxError", "IndentationError", "TabError"))
    return Verdict(
        exercise.name,
        "error",
        0,
        exercise.points,
        f"{place} should define `{exercise.name}`, but stops with {error}",
        where=place,
        line=line,
        mistake="syntax error" if unreadable else "error before the definition",
        advice="Python runs nothing of a cell that it cannot read."
        if unreadable
        else "A statement that stops with an error defines nothing.",
    )


def version_notes(plan: Plan, asked: Catalogue) -> Iterator[Note]:
    """Notes on notebooks that come from another release of the course.

    An earlier release of the same series (1.x) needs none, unless it lacks a graded exercise.
    """
    name, ours = plan.document.name, twentyone.__version__
    for heading in dict.fromkeys(plan.headings):
        if heading.version in (None, ours):
            continue
        risk = "An exercise may have changed in between."
        if heading.is_before(ours) and not heading.is_before(ours.partition(".")[0]):
            part = asked.parts.get(heading.chapter)
            graded = [e for e in (part.exercises if part else ()) if not is_course_step(e)]
            newer = [each.name for each in graded if heading.is_before(each.since)]
            if not newer:
                continue
            risk = f"It was handed out without {', '.join(f'`{each}`' for each in newer)}."
        message = (
            f"{name} is from version {heading.version:.40} of the course and was graded by "
            f"version {ours}. {risk}"
        )
        yield Note(kind="version", file=name, cell=None, message=message)


def cut_short(plan: Plan, found: Findings) -> str:
    """Where a limit kept some of a run's statements from running to their end, or ""."""
    if found.dropped:
        places = dict.fromkeys(plan.document.place(cell) for cell, _ in sorted(found.dropped))
        return f"in {', '.join(list(places)[:5])}"
    if found.only_definitions or found.unreached:
        return "the limit on the whole file"
    return ""


def notes_on(plan: Plan, found: Findings) -> Iterator[Note]:
    document = plan.document
    name = document.name
    for remark in document.remarks:
        yield Note(kind="chosen", file=name, cell=None, message=f"{name} {remark}")
    for position, cause in sorted(found.dropped.items()):
        start = plan.statements[position].source.strip().partition("\n")[0][:60].replace("`", "'")
        message = (
            f"In {name}, {document.place(position[0])}, `{start}` {_CAUSES[cause][0]}. "
            "The file was graded without the rest of that statement."
        )
        cell = position[0] if document.is_notebook else None
        yield Note(kind="dropped", file=name, cell=cell, message=message)
    if found.only_definitions:
        message = f"{name} had to be stopped too often or too late, so only definitions ran."
        yield Note(kind="dropped", file=name, cell=None, message=message)
    if found.unreached:
        message = f"Too much in {name} had to be stopped, so some answers were never checked."
        yield Note(kind="dropped", file=name, cell=None, message=message)
