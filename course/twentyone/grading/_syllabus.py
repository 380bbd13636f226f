"""Every exercise that could be graded, and which of them an assignment means."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from twentyone._errors import UserError
from twentyone.exercises import Exercise
from twentyone.exercises._catalogue import CHAPTERS, exercises_of
from twentyone.grading._assignment import suggestion
from twentyone.grading._catalog import every_exercise
from twentyone.grading._grade_one import TOURNAMENT_ENTRY
from twentyone.grading._types import File, Result

GOOD_PART = 3  # one in so many of those who attempted anything


class Syllabus:
    """The course's chapters, and a part for each of the instructor's own files."""

    def __init__(self, own_files: Sequence[Path] = ()) -> None:
        self.parts = {chapter: exercises_of(chapter) for chapter in CHAPTERS}
        self.own_files: tuple[File, ...] = ()
        self.exercises: dict[str, Exercise] = every_exercise(())
        for path in {path.resolve(): path for path in own_files}.values():
            self._add(path)

    def _add(self, path: Path) -> None:
        if not path.is_file():
            raise UserError(f"There is no exercise file {path}. Check the path.")
        if path.name in self.parts:
            raise UserError(f"Two exercise files are named {path.name}. Rename one.")
        self.own_files += (File(path.name, path.read_bytes()),)
        before, self.exercises = self.exercises, every_exercise(self.own_files)
        self.parts[path.name] = tuple(e for e in self.exercises.values() if e.name not in before)

    def ids(self, parts: Iterable[str]) -> list[str]:
        """The exercises of these parts, in the course's order."""
        wanted = set(parts)
        return [each.name for part in self.parts if part in wanted for each in self.parts[part]]

    def chosen(self, words: Iterable[str]) -> list[str]:
        """What ids, chapter names, chapter numbers and own files' names stand for."""
        numbers = {chapter[:2]: chapter for chapter in CHAPTERS}
        meant = {numbers.get(word.zfill(2), word.removesuffix(".ipynb")) for word in words}
        self.require(meant - self.parts.keys(), "exercise or chapter", self.parts)
        meant |= {*self.ids(meant)}
        return [name for name in self.exercises if name in meant]

    def require(self, names: Iterable[str], kind: str, others: Iterable[str] = ()) -> None:
        for name in sorted(set(names) - self.exercises.keys()):
            hint = suggestion(name, [*self.exercises, *others])
            raise UserError(f"There is no {kind} {name!r}.{hint} --list shows them all.")

    def attempted(self, result: Result) -> set[str]:
        """The parts in which this student wrote an answer."""
        outcomes = result["exercises"].items()
        answered = {name for name, o in outcomes if o["status"] != "missing" and o["file"]}
        answered = answered - {TOURNAMENT_ENTRY} or answered  # an entry may come with any chapter
        return {part for part, each in self.parts.items() if answered & {e.name for e in each}}

    def usual(self, attempts: Sequence[set[str]], named: Iterable[str]) -> set[str]:
        """The instructor's own, and the chapters that a good part of the class attempted.

        Failing that, those most attempted; and if nobody wrote anything, those handed in blank.
        """
        own = {file.name for file in self.own_files}
        counts = Counter(part for parts in attempts for part in parts)
        if not counts:
            return own | (CHAPTERS.keys() & {*named}) or {*CHAPTERS}
        enough = min(sum(map(bool, attempts)) / GOOD_PART, max(counts.values()))
        return own | {part for part, count in counts.items() if count >= enough}
