"""The chapters, their exercises, and an instructor's own."""

import difflib
import runpy
import traceback
from collections.abc import Iterable
from importlib import import_module
from pathlib import Path

from twentyone._errors import UserError
from twentyone.exercises._00_welcome import TWICE
from twentyone.exercises._exercise import DEFINED, Exercise

CHAPTERS = {
    "01_the_game": "The game",
    "02_strategies": "Strategies",
    "03_combinators": "Combinators",
    "04_cards": "Cards",
    "05_shuffles": "Shuffles",
    "06_finite_deck": "A finite deck",
    "07_exact_odds": "Exact odds",
    "08_blackjack": "Blackjack",
    "09_counting": "Counting",
    "10_other_twenty_ones": "Other twenty-ones",
}


def exercises_of(chapter: str) -> tuple[Exercise, ...]:
    """A chapter's exercises, in order."""
    if chapter not in CHAPTERS:
        raise UserError(f"There is no chapter {chapter!r}. The chapters: {', '.join(CHAPTERS)}.")
    return tuple(import_module(f"twentyone.exercises._{chapter}").EXERCISES)


def course_exercises() -> dict[str, Exercise]:
    """Every exercise of the course by name, in order."""
    return {e.name: e for chapter in CHAPTERS for e in exercises_of(chapter)}


def own_exercises() -> dict[str, Exercise]:
    """The exercises made so far outside the course."""
    course = course_exercises()
    return {name: e for name, e in DEFINED.items() if name not in course and e is not TWICE}


def known_exercises() -> dict[str, Exercise]:
    """Each name that a student answers under, and the exercise that checks it first."""
    known = {TWICE.name: TWICE} | course_exercises() | own_exercises()
    for exercise in list(known.values()):
        for name in exercise.needs:
            known.setdefault(name, exercise)
    return known


def find(name: str) -> Exercise:
    """The exercise of this name, the course's or an instructor's."""
    known = known_exercises()
    if name not in known:
        raise UserError(no_such_exercise(name, known))
    return known[name]


def no_such_exercise(name: str, known: Iterable[str]) -> str:
    """The complaint about a name, with the nearest right one."""
    near = difflib.get_close_matches(name, list(known), n=1)
    return f"No exercise is named `{name}`." + (f" Did you mean `{near[0]}`?" if near else "")


def load_exercises(path: Path) -> tuple[Exercise, ...]:
    """Run an instructor's Python file, and return the exercises that it makes."""
    course, before = course_exercises(), dict(DEFINED)
    if not path.is_file():
        raise UserError(f"There is no exercise file {path}. Check the path.")
    try:
        runpy.run_path(str(path))
    except Exception as error:
        lines = [
            f.lineno for f in traceback.extract_tb(error.__traceback__) if f.filename == str(path)
        ]
        where = f"{path}, line {lines[-1]}" if lines else path
        raise UserError(f"{where}: {type(error).__name__}: {error}") from None
    made = tuple(e for name, e in DEFINED.items() if before.get(name) is not e)
    if not made:
        raise UserError(f"{path} makes no exercise. It should call Exercise(...) at least once.")
    if taken := [e.name for e in made if e.name in course]:
        raise UserError(f"{path}: the course already has an exercise {taken[0]}. Rename yours.")
    return made
