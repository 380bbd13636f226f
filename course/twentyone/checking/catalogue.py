"""The catalogue: the course's chapters, an instructor's own files, and their exercises."""

import pkgutil
import re
import sys
import traceback
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, cached_property
from importlib import import_module
from pathlib import PurePath
from types import ModuleType
from typing import NamedTuple

from twentyone.checking.exercise import Exercise, declared_in
from twentyone.checking.predictions import Prediction
from twentyone.support.errors import UserError
from twentyone.support.headings import release_order
from twentyone.support.notebooks import Notebook, code_of, names_bound
from twentyone.support.text import decode, suggestion

WELCOME = "00_welcome"  # its exercise is for practice, and is never graded
_IMPORTS_THE_DOOR = re.compile(r"twentyone\.exercises|from twentyone import .*\bexercises\b")


class Part(NamedTuple):
    """A chapter, such as "02_strategies", or an instructor's file, which has no title."""

    name: str
    exercises: tuple[Exercise, ...]
    title: str = ""
    predictions: tuple[Prediction, ...] = ()
    is_elective: bool = False
    # The exercises whose names an instructor's file has taken. One that came after release 1.0.0
    # is not listed: the instructor may have had the name first, so the chapter goes on without it.
    replaced: tuple[str, ...] = ()

    @property
    def number(self) -> str:
        """A chapter's number as people write it: "2", "3a"."""
        return self.name.partition("_")[0].removeprefix("0") if self.title else ""

    @property
    def heading(self) -> str:
        return (
            f"Chapter {self.number}, {self.title}" if self.title else "Your instructor's exercises"
        )

    def in_release(self, release: str) -> list[str]:
        """The exercises and steps that this chapter had in a release, such as "1.1.0"."""
        order = release_order(release)
        return [each.name for each in self.exercises if release_order(each.since) <= order]


class Catalogue(Mapping[str, Exercise]):
    """Exercises by name, in order. It never changes: `plus` and `only` make new ones."""

    def __init__(self, parts: Iterable[Part]) -> None:
        self.parts: dict[str, Part] = {}
        self._exercises: dict[str, Exercise] = {}
        self.part_of: dict[str, Part] = {}
        for part in parts:
            if self.parts.setdefault(part.name, part) is not part:
                raise UserError(f"Two exercise files are named {part.name}. Rename one.")
            for exercise in part.exercises:
                if first := self.part_of.get(name := exercise.name):
                    owner = "the course" if first.title else first.name
                    raise UserError(
                        f"{part.name}: {owner} already has an exercise {name}. Rename yours."
                    )
                self._exercises[name], self.part_of[name] = exercise, part

    def __getitem__(self, name: str) -> Exercise:
        return self._exercises[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._exercises)

    def __len__(self) -> int:
        return len(self._exercises)

    @cached_property
    def by_answer(self) -> dict[str, Exercise]:
        """Each name that a student answers under, and the exercise that checks it first."""
        needed = {name: each for each in reversed(self._exercises.values()) for name in each.needs}
        return needed | self._exercises

    @cached_property
    def predictions(self) -> dict[str, Prediction]:
        return {each.name: each for part in self.parts.values() for each in part.predictions}

    def find(self, name: str) -> Exercise:
        """The exercise that checks the answer of this name."""
        if name not in self.by_answer:
            hint = suggestion(name, self.by_answer, quote="`")
            raise UserError(f"No exercise is named `{name}`.{hint}")
        return self.by_answer[name]

    def plus(self, own: Iterable[Part]) -> "Catalogue":
        """With an instructor's files. One of their exercises replaces ours of the same name."""
        own = tuple(own)
        taken = {exercise.name for part in own for exercise in part.exercises}
        parts = []
        for part in self.parts.values():
            if part.title:
                lost = [e.name for e in part.exercises if e.name in taken and not e.since]
                kept = tuple(each for each in part.exercises if each.name not in taken)
                part = part._replace(exercises=kept, replaced=(*part.replaced, *lost))
            parts.append(part)
        return Catalogue([*parts, *own])

    def require_whole(self, chapters: Iterable[str]) -> None:
        """A chapter cannot be assigned if an instructor's exercise has replaced one of its own."""
        for part in (self.parts[name] for name in sorted(chapters) if name in self.parts):
            if part.replaced:
                name = next(iter(part.replaced))
                raise UserError(
                    f"{self.part_of[name].name}: the course already has an exercise {name}, in "
                    f"chapter {part.number}, which is assigned too. Rename yours."
                )

    def only(self, names: Iterable[str]) -> "Catalogue":
        """With these exercises alone."""
        wanted = {self.find(name) for name in names}
        return Catalogue(
            part._replace(exercises=tuple(each for each in part.exercises if each in wanted))
            for part in self.parts.values()
        )

    def defined_in(self, notebook: Notebook) -> list[str]:
        """The exercises that a notebook has a place for."""
        bound = {name for source in code_of(notebook) for name in names_bound(source)}
        return [name for name in self if name in bound]

    def chosen(self, words: Iterable[str]) -> list[str]:
        """The exercises that these stand for: their names, chapters' names or numbers, or files."""
        numbers = {part.number: part.name for part in self.parts.values() if part.title}
        meant = {
            numbers.get(word.lower().lstrip("0"), word.removesuffix(".ipynb")) for word in words
        }
        self.require(meant - self.parts.keys(), "exercise or chapter", self.parts)
        self.require_whole(meant)
        return [name for name in self if name in meant or self.part_of[name].name in meant]

    def require(self, names: Iterable[str], kind: str, others: Iterable[str] = ()) -> None:
        if unknown := set(names) - self.keys():
            name = min(unknown)
            hint = suggestion(name, [*self, *others])
            raise UserError(f"There is no {kind} {name!r}.{hint} --list shows them all.")


@cache
def chapter_names() -> tuple[str, ...]:
    """The chapters, found by listing their folders."""
    found = pkgutil.iter_modules(import_module("twentyone.chapters").__path__)
    names = {each.name.removeprefix("ch") for each in found if each.ispkg}
    return tuple(sorted(names - {WELCOME}))


def chapter_part(name: str) -> Part:
    if name not in (WELCOME, *chapter_names()):
        names = ", ".join(chapter_names())
        raise UserError(f"There is no chapter {name!r}. The chapters: {names}.")
    module = import_module(f"twentyone.chapters.ch{name}")
    predictions, is_elective = getattr(module, "PREDICTIONS", ()), hasattr(module, "ELECTIVE")
    return Part(name, tuple(module.EXERCISES), module.TITLE, tuple(predictions), is_elective)


@cache
def course() -> Catalogue:
    return Catalogue(map(chapter_part, chapter_names()))


def makes_exercises(source: bytes) -> bool:
    """Is this script an instructor's exercise file, going by its text?"""
    text = decode(source)
    return bool(_IMPORTS_THE_DOOR.search(text) and re.search(r"\bExercise\b", text))


def run_exercise_file(name: str, source: str) -> tuple[ModuleType, Part]:
    """Run an instructor's Python file. Give the module that it makes, and its exercises."""
    module = ModuleType(PurePath(name).stem)
    module.__file__ = name
    is_new = sys.modules.setdefault(module.__name__, module) is module  # a dataclass looks there
    try:
        exec(compile(source, name, "exec", dont_inherit=True), vars(module))
    except Exception as error:
        lines = [f.lineno for f in traceback.extract_tb(error.__traceback__) if f.filename == name]
        where = f"{name}, line {lines[-1]}" if lines else name
        advice = ""
        if isinstance(error, FileNotFoundError):
            advice = '. List each data file in the assignment, as in files = ["prices.csv"].'
        raise UserError(f"{where}: {type(error).__name__}: {error}{advice}") from None
    finally:
        if is_new:
            del sys.modules[module.__name__]
    if not (exercises := declared_in(vars(module))):
        raise UserError(f"{name} makes no exercise. It should call Exercise(...) at least once.")
    return module, Part(name, exercises)
