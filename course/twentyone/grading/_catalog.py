"""The exercises that a run is about: the course's, and the instructor's own."""

import os
import tempfile
from functools import lru_cache
from pathlib import Path, PureWindowsPath

from twentyone._errors import UserError
from twentyone._text import decode
from twentyone.exercises._catalogue import course_exercises, load_exercises, no_such_exercise
from twentyone.exercises._exercise import DEFINED, Exercise
from twentyone.grading._types import File, Settings


def catalog(settings: Settings) -> dict[str, Exercise]:
    """The exercises asked for, by id, in the course's order."""
    known = every_exercise(settings.exercise_files)
    if settings.exercises is None:
        return dict(known)
    for name in settings.exercises:
        if name not in known:
            raise UserError(no_such_exercise(name, known))
    return {name: exercise for name, exercise in known.items() if name in settings.exercises}


@lru_cache(maxsize=8)
def every_exercise(exercise_files: tuple[File, ...]) -> dict[str, Exercise]:
    known = course_exercises()
    for file in exercise_files:
        for exercise in _load(file):
            if known.setdefault(exercise.name, exercise) is not exercise:
                raise UserError(f"{file.name}: another file has {exercise.name} too. Rename one.")
    return known


def last_part(name: str) -> str:
    """A file's name without its folders, whichever slash parts them."""
    return PureWindowsPath(name).name


def _load(file: File) -> tuple[Exercise, ...]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, last_part(file.name))
        path.write_text(decode(file.content), encoding="utf-8")
        before = dict(DEFINED)
        try:
            return load_exercises(path)
        except UserError as error:
            raise UserError(str(error).replace(folder + os.sep, "")) from None
        finally:  # they belong to this run, not to a `check()` in the same process
            DEFINED.clear()
            DEFINED.update(before)
