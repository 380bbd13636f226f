"""Which exercises an assignment means, when it says so and when it does not."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from twentyone.checking.catalogue import Catalogue, chapter_names, makes_exercises
from twentyone.checking.personal.drawing import added_to, draws_for
from twentyone.grading.assignment import Assignment, data_files
from twentyone.grading.collect.submission import Submission
from twentyone.grading.lms.sheets import rounded
from twentyone.grading.score.one_student import TOURNAMENT_ENTRY
from twentyone.grading.types import File, Result, Settings, is_course_step, is_withheld
from twentyone.support.errors import UserError
from twentyone.support.headings import release_order
from twentyone.support.notebooks import Notebook, code_of, parsed

GOOD_PART = 3  # one in so many of those who attempted anything


def settings_for(assignment: Assignment, handed_out: tuple[File, ...] = ()) -> Settings:
    """Read the instructor's own files, and check the names in the assignment.

    `handed_out` are the data files to use if the assignment lists none.
    """
    paths = {path.resolve(): path for path in assignment.exercise_files}.values()
    for path in paths:
        if not path.is_file():
            raise UserError(f"There is no exercise file {path}. Check the path.")
    own = tuple(File(path.name, path.read_bytes()) for path in paths)
    data = data_files(assignment) or handed_out
    catalogue = Settings(None, own, data, draws=draws_for(assignment.personal)).catalogue
    chosen = catalogue.chosen(assignment.exercises)
    if assignment.notebooks:
        chosen = _in_notebooks(assignment, catalogue, chosen)
    catalogue.require(assignment.points, "exercise, under [points], named")
    ours = {name for name, part in catalogue.part_of.items() if part.title}
    draws = draws_for(assignment.personal, among=ours.intersection(chosen or ours))
    if assignment.personal and not draws:
        names = ", ".join(draw.exercise for draw in draws_for(assignment.personal))
        raise UserError(
            f"The assignment is personal, but none of its exercises can be. Add one of {names}, "
            "or take the line with personal out."
        )
    return Settings(tuple(chosen) or None, own, data, draws=draws)


def for_grading(settings: Settings, assignment: Assignment) -> Settings:
    """The same without the course's steps, but for those that the assignment gives points."""
    return replace(
        settings, steps=tuple(name for name, worth in assignment.points.items() if worth)
    )


def _in_notebooks(assignment: Assignment, catalogue: Catalogue, chosen: list[str]) -> list[str]:
    """An exercise that the instructor has taken out of the notebooks is not graded."""
    there = set(assignment.exercises)
    for path in assignment.notebooks:
        if not path.is_file():
            raise UserError(
                f"There is no worked notebook {path.name}. Under notebooks, give a path that ends "
                'in .ipynb, or the name of one of the course\'s chapters, such as "02_strategies".'
            )
        notebook = parsed(path.read_bytes(), path)
        _require_imported_exercises(assignment, path, notebook)
        there.update(catalogue.defined_in(notebook), added_to(notebook))
    if names := [name for name in chosen or catalogue if name in there]:
        return names
    raise UserError("The assignment's notebooks define none of its exercises. Check both lists.")


def _require_imported_exercises(assignment: Assignment, path: Path, notebook: Notebook) -> None:
    """An exercise file that is not listed would be neither handed out nor graded."""
    code = "\n".join(code_of(notebook))
    listed = {each.name for each in assignment.exercise_files}
    for module in re.findall(r"^(?:import|from) +(\w+)", code, re.MULTILINE):
        file = path.with_name(f"{module}.py")
        if file.name not in listed and file.is_file() and makes_exercises(file.read_bytes()):
            raise UserError(
                f"{path.name} imports {file.name}, which the assignment does not list. "
                f'Add it, as in exercise_files = ["{file.name}"].'
            )


def attempted(catalogue: Catalogue, result: Result) -> set[str]:
    """The parts in which this student wrote an answer."""
    outcomes = result["exercises"].items()
    answered = {name for name, o in outcomes if o["status"] != "missing" and o["file"]}
    if len(answered) > 1:
        answered.discard(TOURNAMENT_ENTRY)  # an entry may come with any chapter
    if chapters := result["chapters"]:
        # A helper in an older notebook may happen to have the name of a newer exercise.
        answered = {
            name
            for name in answered
            if not catalogue[name].since or catalogue.part_of[name].name in chapters
        }
    return {catalogue.part_of[name].name for name in answered}


def usual(catalogue: Catalogue, attempts: Sequence[set[str]], named: Iterable[str]) -> set[str]:
    """The instructor's own parts, and the chapters that a good part of the class attempted.

    Failing that, those most attempted; and if nobody wrote anything, those handed in blank.
    """
    chapters = set(chapter_names())
    own = catalogue.parts.keys() - chapters
    counts = Counter(part for parts in attempts for part in parts)
    if not counts:
        return (own | chapters.intersection(named)) or chapters
    enough = min(sum(map(bool, attempts)) / GOOD_PART, max(counts.values()))
    return own | {part for part, count in counts.items() if count >= enough}


def points_of(
    names: Iterable[str], catalogue: Catalogue, assignment: Assignment
) -> dict[str, float]:
    points = {name: assignment.points.get(name, catalogue[name].points) for name in names}
    points = {n: worth for n, worth in points.items() if worth or not is_course_step(catalogue[n])}
    if not rounded(sum(points.values())):
        raise UserError("The assignment is worth 0 points. Give some exercise points.")
    return points


class Scope:
    """The exercises that count in a class, and for each student: none newer than their notebook."""

    def __init__(
        self,
        assignment: Assignment,
        settings: Settings,
        submissions: Sequence[Submission],
        results: Iterable[Result],
        release: str,
    ) -> None:
        """`release` is the one to assume if no notebook in the class says which it is from."""
        self.assignment, self.catalogue = assignment, settings.catalogue
        self.remarks: list[str] = []
        stamps = Counter(stamp for each in submissions for stamp in each.releases.values())
        self.release = max(stamps, key=lambda s: (stamps[s], release_order(s)), default=release)
        parts = [] if settings.exercises else self._by_default(results)
        names = settings.exercises or self.catalogue.chosen(parts)
        self._chosen = points_of(names, self.catalogue, assignment)
        # What was asked for by name counts for all, and so does a chapter that is wholly new.
        self._for_all = {*assignment.exercises}
        for part in self.catalogue.parts.values():
            if settings.exercises and all(each.since for each in part.exercises):
                self._for_all.update(each.name for each in part.exercises)
        counted = {name for each in submissions for name in self._own_points(each)}
        self.points = {name: worth for name, worth in self._chosen.items() if name in counted}
        if newer := [name for name in self._chosen if name not in counted]:
            self.remarks.append(f"Left out, as newer than the notebooks: {', '.join(newer)}.")
        own = [name for name in self.catalogue if not self.catalogue.part_of[name].title]
        idle = [n for n in dict.fromkeys([*assignment.points, *own]) if n not in self.points]
        self.warnings: list[str] = []
        if idle:
            self.warnings.append(f"Not graded, as not among the exercises: {', '.join(idle)}.")
        if unpaid := [n for n in assignment.exercises if n in names and n not in self._chosen]:
            self.warnings.append(
                f"Not graded, as a step earns no points: {', '.join(unpaid)}. To grade a step, "
                "give it some under [points] in the assignment file."
            )

    def points_for(self, submission: Submission) -> dict[str, float]:
        own = self._own_points(submission)
        return {name: own[name] for name in self.points if name in own} or self.points

    def doubt(self, submission: Submission) -> str:
        """In a class that mixes releases, what to say of a student with the smaller total."""
        own = self.points_for(submission)
        if not (newer := [name for name in self.points if name not in own]):
            return ""
        return (
            f"Graded out of {rounded(sum(own.values()))}, since release"
            f" {self._release_of(submission, newer[0])} of the course has no {', '.join(newer)}."
            " The upload gives the same share of its column."
        )

    def _release_of(self, submission: Submission, exercise: str) -> str:
        return self.release_of(submission, self.catalogue.part_of[exercise].name)

    def release_of(self, submission: Submission, chapter: str) -> str:
        stamps = submission.work.releases
        newest = max(stamps.values(), key=release_order, default=self.release)
        return stamps.get(chapter, newest)

    def _own_points(self, submission: Submission) -> dict[str, float]:
        own = {
            name: worth
            for name, worth in self._chosen.items()
            if name in self._for_all
            or release_order(self.catalogue[name].since)
            <= release_order(self._release_of(submission, name))
        }
        return own if rounded(sum(own.values())) else self._chosen

    def _by_default(self, results: Iterable[Result]) -> list[str]:
        catalogue, attempts, named = self.catalogue, [], set()
        for result in results:
            if not is_withheld(result):
                attempts.append(attempted(catalogue, result))
                named.update(result["chapters"])
        parts = usual(catalogue, attempts, named)
        graded = [part for part in catalogue.parts if part in parts]
        self.remarks.append(f"Graded {', '.join(graded)}.")
        counts = {p: sum(p in each for each in attempts) for p in catalogue.parts if p not in parts}
        if tried := [f"{part} (attempted by {count})" for part, count in counts.items() if count]:
            self.remarks.append(
                f"Left out {', '.join(tried)}. Choose for yourself with --exercises."
            )
        if untried := [part for part, count in counts.items() if not count]:
            self.remarks.append(f"Left out, as nobody attempted them: {', '.join(untried)}.")
        return graded
