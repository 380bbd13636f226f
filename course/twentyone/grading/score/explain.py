"""From what a file's run found to verdicts and notes, in words that a student can act on."""

import json
import re
import threading
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

import twentyone
from twentyone.checking.catalogue import Catalogue
from twentyone.checking.exercise import Exercise
from twentyone.checking.judge import judge
from twentyone.checking.verdict import Status, Verdict
from twentyone.grading.replay.attempts import Findings, answer_names
from twentyone.grading.replay.cell_code import ANY_NAME, looks_defined
from twentyone.grading.replay.plan import Plan, Section, Spot
from twentyone.grading.replay.protocol import Cause
from twentyone.grading.types import Note

# What the code did, the status that this earns, and the mistake's name.
_CAUSES: dict[Cause, tuple[str, Status, str]] = {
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
_JUDGING = threading.Lock()  # a judge may observe a known mistake, which borrows the process


class Answer(NamedTuple):
    """One section's answer to one exercise."""

    verdict: Verdict
    file: str | None
    chapter: str | None
    cell: int | None = None
    seen: Any = None  # its observation
    doubt: str = ""  # what a person should know before it counts


def verdict_on(exercise: Exercise, seen: object) -> Verdict:
    """Most of a class makes one of a few observations, so verdicts are remembered."""
    text = json.dumps(seen)
    return (_remembered if len(text) < 50_000 else _judge)(exercise, text)


def _judge(exercise: Exercise, text: str) -> Verdict:
    with _JUDGING:
        return judge(exercise, json.loads(text))


_remembered = lru_cache(maxsize=500)(_judge)


def with_remark(verdict: Verdict, remark: str) -> Verdict:
    return replace(verdict, remarks=[*verdict.remarks, remark])


def answers_in(
    plan: Plan, found: Findings, exercises: Mapping[str, Exercise]
) -> Iterator[tuple[tuple[int, str], Answer]]:
    """What each section has to say about each exercise, in the file's order."""
    prose, sections = _answers_as_prose(plan), plan.sections
    ends = [*(section.first for section in sections[1:]), float("inf")]
    for section, end in zip(sections, ends, strict=True):
        here = _Reader(plan, section, found)
        for name, exercise in exercises.items():
            answer = here.observed(exercise)
            if answer is None or answer.verdict.status == "missing":
                cell = prose.get(name)
                in_prose = cell and (section is sections[0] or section.first <= cell) and cell < end
                answer = (
                    here.never_defined(exercise)
                    or (here.not_code(exercise, cell) if cell and in_prose else None)
                    or answer
                )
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
            found.update(dict.fromkeys(looks_defined("\n".join(lines)), cell.number))
    return found


class _Reader(NamedTuple):
    """Reads the findings about one section."""

    plan: Plan
    section: Section
    found: Findings

    def observed(self, exercise: Exercise) -> Answer | None:
        key = self.section.first, exercise.name
        if cause := self.found.stopped.get(key):
            verdict = _stopped(exercise, cause, "When it was checked, yours {}.")
            return self._answer(verdict, max((c for c, _ in self._holding(exercise)), default=None))
        if (said := self.found.observed.get(key)) is None:
            return None
        seen, verdict = said.get("seen"), verdict_on(exercise, said.get("seen"))
        own = {cell for cell, _ in self.section.statements}
        listed = said.get("cells") if isinstance(said.get("cells"), list) else []
        cells = [cell for cell in listed or [] if type(cell) is int and cell in own]
        answer = self._answer(verdict, cells[-1] if cells else None, seen)
        if len(cells) > 1:
            earlier, last = map(self.plan.document.place, cells[-2:])
            remark = (
                f"`{exercise.name}` is defined in {earlier} and again in {last}. "
                "The last definition counts."
            )
            doubt = "" if verdict.passed else f"{remark[:-1]}, and does not pass."
            answer = answer._replace(verdict=with_remark(verdict, remark), doubt=doubt)
        if verdict.passed or verdict.status == "missing":
            return answer
        return self._with_cause(exercise, answer, str(isinstance(seen, dict) and seen.get("error")))

    def never_defined(self, exercise: Exercise) -> Answer | None:
        """Why the last statement that should have defined the answer did not."""
        name = exercise.name
        for spot in reversed(self._holding(exercise)):
            place = self._place(spot)
            if cause := self.found.dropped.get(spot):
                sentence = f"{place}, which defines `{name}`, {{}}, so it was left out."
                return self._answer(_stopped(exercise, cause, sentence), spot[0])
            if raised := self.found.raised.get(spot):
                answer = self._answer(_raised(exercise, place, raised), spot[0])
                return self._with_cause(exercise, answer, str(raised.get("error")), spot)
            if (self.section.first, name) in self.found.unreached:
                summary = f"`{name}` was never checked: too much in its file had to be stopped."
                return self._answer(Verdict(name, "error", 0, exercise.points, summary), spot[0])
        return None

    def not_code(self, exercise: Exercise, cell: int) -> Answer:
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
        self, exercise: Exercise, answer: Answer, error: str, own: Spot | None = None
    ) -> Answer:
        """Name the statement whose failure explains this one, or else one that may."""
        failed = sorted({*self.found.raised, *self.found.dropped} - {own})
        if not failed and not own:
            return answer
        verdict, culprit, name = answer.verdict, own, ""
        while (unknown := _UNKNOWN_NAME.match(error)) and (spot := self._sets(unknown[1], failed)):
            failed.remove(spot)
            culprit, name, error = spot, unknown[1], self._error(spot)
        if culprit and name:
            advice = f"{self._place(culprit)} should define `{name}`, but {self._fate(culprit)}"
            verdict = replace(verdict, mistake="another cell failed", advice=advice)
        elif not own:
            needed = self.plan.needed(answer_names([exercise]))
            if culprit := next((spot for spot in failed if spot in needed), None):
                remark = f"{self._place(culprit)}, which this may depend on, {self._fate(culprit)}"
                verdict = with_remark(verdict, remark)
        if culprit and _ONLY_HERE.match(self._error(culprit)):
            doubt = (
                f"`{exercise.name}` may pass where it was written. Here it depends on "
                f"{self._place(culprit).lower()}, which {self._fate(culprit)}"
            )
            answer = answer._replace(doubt=doubt)
        return answer._replace(verdict=verdict)

    def _sets(self, name: str, failed: list[Spot]) -> Spot | None:
        """The failed statement that names this name, or else an `import *` that failed."""
        statements = self.plan.statements
        by_name = [s for s in failed if name in statements[s].binds | statements[s].imports]
        may_be = [s for s in failed if ANY_NAME in statements[s].imports]
        is_ours = name in twentyone.__all__
        by_star = [s for s in may_be if is_ours and "twentyone" in statements[s].source]
        return next(iter(by_name or by_star), None)

    def _place(self, spot: Spot) -> str:
        return self.plan.document.place(spot[0]).capitalize()

    def _error(self, spot: Spot) -> str:
        return str(self.found.raised.get(spot, {}).get("error"))[:300]

    def _fate(self, spot: Spot) -> str:
        if cause := self.found.dropped.get(spot):
            return f"{_CAUSES[cause][0]}."
        line = str(self.found.raised[spot].get("line"))[:200].replace("`", "'")
        return f"stops{f' at `{line}`' if line else ''} with {self._error(spot)}"

    def _holding(self, exercise: Exercise) -> list[Spot]:
        return [spot for spot, s in self.section.statements.items() if exercise.name in s.binds]

    def _answer(self, verdict: Verdict, cell: int | None, seen: object = None) -> Answer:
        document = self.plan.document
        cell = cell if document.is_notebook else None
        return Answer(verdict, document.name, self.section.chapter, cell, seen)


def _stopped(exercise: Exercise, cause: Cause, sentence: str) -> Verdict:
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
    """An earlier release of the same series earns what it earned, but may lack an exercise."""
    name, ours = plan.document.name, twentyone.__version__
    for heading in dict.fromkeys(plan.headings):
        if heading.version in (None, ours):
            continue
        risk = "An exercise may have changed in between."
        if heading.is_before(ours) and not heading.is_before(ours.partition(".")[0]):
            part = asked.parts.get(heading.chapter)
            newer = [e.name for e in (part.exercises if part else ()) if heading.is_before(e.since)]
            if not newer:
                continue
            risk = f"It was handed out without {', '.join(f'`{each}`' for each in newer)}."
        message = (
            f"{name} is from version {heading.version:.40} of the course and was graded by "
            f"version {ours}. {risk}"
        )
        yield Note(kind="version", file=name, cell=None, message=message)


def notes_on(plan: Plan, found: Findings) -> Iterator[Note]:
    document = plan.document
    name = document.name
    for remark in document.remarks:
        yield Note(kind="chosen", file=name, cell=None, message=f"{name} {remark}")
    for spot, cause in sorted(found.dropped.items()):
        start = plan.statements[spot].source.strip().partition("\n")[0][:60].replace("`", "'")
        message = (
            f"In {name}, {document.place(spot[0])}, `{start}` {_CAUSES[cause][0]}. "
            "The file was graded without the rest of that statement."
        )
        cell = spot[0] if document.is_notebook else None
        yield Note(kind="dropped", file=name, cell=cell, message=message)
    if found.only_definitions:
        message = f"{name} had to be stopped too often or too late, so only definitions ran."
        yield Note(kind="dropped", file=name, cell=None, message=message)
    if found.unreached:
        message = f"Too much in {name} had to be stopped, so some answers were never checked."
        yield Note(kind="dropped", file=name, cell=None, message=message)
