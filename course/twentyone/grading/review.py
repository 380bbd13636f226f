"""A student's own look at what the grader will see, for `twentyone check` and `check_saved`."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from twentyone.checking.catalogue import Catalogue
from twentyone.checking.verdict import Verdict
from twentyone.grading.collect import reading
from twentyone.grading.replay.cell_code import analyse
from twentyone.grading.replay.protocol import Fault
from twentyone.grading.score.one_student import find_answers
from twentyone.grading.types import File, Note, Settings
from twentyone.support.errors import UserError
from twentyone.support.headings import Heading

_IMPORT = re.compile(r"(?m)^\s*(?:from|import)\s+(\w+)|run_line_magic\('run', '(\w+)")


class Review(NamedTuple):
    groups: dict[str, list[Verdict]]  # by the title of their chapter
    notes: list[Note]
    uncounted: set[str]  # answers that stand in the file, and yet count as not started
    hidden: tuple[str, ...] = ()  # exercises that have further cases, which were not run

    @property
    def verdicts(self) -> list[Verdict]:
        return [verdict for verdicts in self.groups.values() for verdict in verdicts]

    @property
    def to_explain(self) -> list[Verdict]:
        """The verdicts that have more to say than "passed" or "not started"."""
        return [
            verdict
            for verdict in self.verdicts
            if verdict.mistake
            or verdict.remarks
            or verdict.name in self.uncounted
            or verdict.status not in ("passed", "missing")
        ]


def review(files: Sequence[File], settings: Settings) -> Review:
    """Grade these files as one submission, and keep to the chapters that they are about."""
    exercises = settings.asked
    try:
        found = find_answers(files, exercises, settings)
    except Fault as fault:
        message = f"The check itself failed ({fault}), which says nothing about your work."
        raise UserError(f"{message} Try again.") from fault
    answers = found.answers
    begun = {name for name, a in answers.items() if a.verdict.status != "missing" or a.cell}
    if settings.exercises:
        shown = set(exercises)
    elif found.headings:
        shown = {name for heading in found.headings for name in _asked_by(heading, exercises)}
        if any(heading.exercises is None for heading in found.headings):
            shown |= {name for name in begun if not exercises[name].since}
    else:
        shown = set()
    if not shown:
        about = {exercises.part_of[name].name for name in begun if not exercises[name].is_step}
        shown = {n for n, p in exercises.part_of.items() if not p.title or p.name in about}
    groups: dict[str, list[Verdict]] = {}
    for name, part in exercises.part_of.items():
        if name in shown:
            groups.setdefault(part.heading, []).append(answers[name].verdict)
    uncounted = {name for name, answer in answers.items() if _is_uncounted(answer.seen)}
    hidden = tuple(n for n, e in exercises.items() if n in shown and e.hidden)
    return Review(groups, found.notes, uncounted, hidden)


def _asked_by(heading: Heading, exercises: Catalogue) -> Iterator[str]:
    """What a notebook's first cell lists, or else what its chapter had when it was handed out."""
    for name, part in exercises.part_of.items():
        if heading.exercises is not None:
            is_asked = name in heading.exercises
        else:
            is_newer = heading.is_before(exercises[name].since)
            is_asked = not part.title or (part.name == heading.chapter and not is_newer)
        if is_asked:
            yield name


def _is_uncounted(seen: object) -> bool:
    """The library's own function, or an answer that waits for another."""
    return isinstance(seen, dict) and seen.get("outcome") in ("imported", "waiting")


def imported_beside(file: File, folder: Path) -> list[File]:
    """The scripts in `folder` that a file imports, and those that they import."""
    found: dict[str, File] = {}
    pending = [file]
    while pending:
        for module in _imports(pending.pop()):
            path = folder / f"{module}.py"
            if module != "twentyone" and path.name not in {*found, file.name} and path.is_file():
                found[path.name] = File(path.name, path.read_bytes())
                pending.append(found[path.name])
    return list(found.values())


def _imports(file: File) -> Iterator[str]:
    try:
        cells = reading.read(file).cells
    except UserError:
        return  # the review will say why
    for cell in cells:
        if cell.kind == "code":
            for statement in analyse(cell.source).statements:
                yield from (a or b for a, b in _IMPORT.findall(statement.source))
                yield from sorted(statement.imports)


def hidden_remain(seen: Review) -> str:
    names = ", ".join(f"`{name}`" for name in seen.hidden)
    return f"Hidden cases remain for {names}. Only your instructor's grader runs those."


def reminder(helpers: Sequence[File]) -> str:
    names = ", ".join(file.name for file in helpers)
    return f"Hand in {names} as well: your work imports {'them' if helpers[1:] else 'it'}."
