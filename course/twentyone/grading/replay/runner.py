"""Taking a job's steps under the guard: running statements, and observing answers."""

import builtins
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from typing import Any

import twentyone
from twentyone.checking import session
from twentyone.checking.answers import Answers, is_blank
from twentyone.checking.catalogue import Part, run_exercise_file
from twentyone.checking.exercise import Exercise
from twentyone.checking.notebook.memory import Session
from twentyone.checking.observe import Observation, observe
from twentyone.checking.personal.drawing import LOGIN, course_with
from twentyone.checking.personal.variants import Draw, plain_login
from twentyone.grading.replay.protocol import Job, JobStep
from twentyone.grading.replay.shell import Shell, do_nothing
from twentyone.grading.types import Limits
from twentyone.support.budget import Budget, OutOfTime
from twentyone.support.guard import AskedForInput, error_text, guarded, students_line
from twentyone.support.replacing import replaced
from twentyone.support.whose import is_imported

_ONLY_SHOW = ("check", "check_saved", "hint", "my_exercise", "practice", "progress")
_LEAST_SHARE = 0.02  # of its budget, for a statement that comes after the file's time is spent
_DEPENDS_ON_THE_MACHINE = (ImportError, OSError, AskedForInput)


class Runner:
    """One run of one file. The instructor's files are loaded at once, the student's only later."""

    def __init__(self, job: Job) -> None:
        self._errors_end_cells = job["errors_end_cells"]
        self._modules: dict[str, Any] = {}
        self._with_hidden: dict[str, Exercise] = {}
        self._exercises = course_with(tuple(Draw(*fields) for fields in job["draws"]))
        if own := [self._load(*file) for file in job["exercise_files"]]:
            self._exercises = self._exercises.plus(own)
        self._shell = Shell()
        self._answers = Answers(job["names"])
        self._changed_in: dict[str, int] = {}  # the last cell that bound a name to anything
        self._written_in: dict[str, list[int]] = defaultdict(list)  # ... to the student's own work
        self._ended_cell: int | None = None
        self._is_unlike_home = False  # something failed here that may work where it was written
        limits = Limits(**job["limits"])
        self._seconds_left = {"needed": limits.file_seconds / 2, "extra": 2 * limits.cell_seconds}

    def _load(self, name: str, source: str) -> Part:
        """Load an instructor's file, so that a notebook's `import` of it finds it there.

        The notebook gets it without the hidden cases, which `ready(...)` would otherwise run.
        """
        module, part = run_exercise_file(name, source)
        for exercise in part.exercises:
            self._with_hidden[exercise.name] = copy(exercise)
            exercise.forget_hidden()
        if module.__name__ not in sys.modules:
            self._modules[module.__name__] = module
        return part

    @contextmanager
    def as_the_kernel(self) -> Iterator[None]:
        """All that is changed for the student's code, apart from what the guard changes."""
        with (
            replaced(sys.modules, {"__main__": self._shell.main, **self._modules}),
            replaced(vars(twentyone), dict.fromkeys(_ONLY_SHOW, do_nothing)),
            replaced(vars(twentyone), {"chapter": _chapter, "predict": _predict}),
            replaced(vars(session), {"SESSION": Session()}),
            replaced(vars(builtins), dict.fromkeys(("_", "__", "___"), "")),
            replaced(vars(builtins), {"display": do_nothing, "get_ipython": lambda: self._shell}),
        ):
            yield

    def take(self, step: JobStep) -> dict[str, Any] | None:
        """What the step has to say. MemoryError and KeyboardInterrupt come through."""
        if step.action == "run":
            return self._run(step)
        if step.action == "login":
            return {"login": plain_login(self._answers.get(LOGIN))}
        exercise = self._exercises[step.name]
        if step.action == "observe":
            return self._observe(exercise, step.cell)
        exercise = self._with_hidden.get(step.name, exercise)
        if step.action == "hidden":
            return self._observe(exercise, step.cell)
        return self._explain(exercise, step.seen)

    def _run(self, step: JobStep) -> dict[str, Any] | None:
        if step.cell == self._ended_cell:
            return None
        file, began = f"<{step.name}>", time.process_time()
        kind = "extra" if step.is_extra else "needed"
        left = max(self._seconds_left[kind], _LEAST_SHARE * step.seconds)
        budget = Budget(min(step.seconds, left))
        try:
            guarded(lambda: self._shell.run(step.source, file, step.line, step.is_shown), budget)
        except (MemoryError, KeyboardInterrupt):
            raise
        except OutOfTime:
            self._is_unlike_home = True
            return {"stopped": True}
        except BaseException as error:
            if isinstance(error, _DEPENDS_ON_THE_MACHINE):
                self._is_unlike_home = True
            if self._errors_end_cells and not self._is_unlike_home:
                self._ended_cell = step.cell
            return _described(error, file)
        finally:
            self._seconds_left[kind] -= time.process_time() - began
            self._note_answers(step.cell)
        return None

    def _note_answers(self, cell: int) -> None:
        for name in self._answers.note(self._shell.namespace):
            self._changed_in[name] = cell
            value, cells = self._answers[name], self._written_in[name]
            if not (is_blank(value) or is_imported(name, value) or cell in cells):
                cells.append(cell)

    def _observe(self, exercise: Exercise, section: int) -> dict[str, Any] | None:
        """Observe an answer, if the section that has just ended touched it."""
        names = (exercise.name, *exercise.needs)
        if all(self._changed_in.get(name, -1) < section for name in names):
            return None
        seen = observe(exercise, self._answers)
        if "MemoryError" in seen.get("error", "").partition(":")[0]:
            raise MemoryError
        return {"cells": self._written_in[exercise.name], "seen": seen}

    def _explain(self, exercise: Exercise, seen: Observation) -> dict[str, Any]:
        from twentyone.checking.diagnose.search import diagnosed  # a right answer need not wait

        return {"seen": diagnosed(exercise, self._answers, seen, self._exercises)}


def _chapter(name: str, version: object = None, **options: Any) -> None:
    """Of what `chapter` and `predict` do, only what `ready` goes by."""
    session.SESSION.chapter = name
    session.SESSION.asked = options.get("exercises")
    session.SESSION.personal = options.get("personal", "")


def _predict(name: object, guess: object = ...) -> None:
    if guess is not ...:
        session.SESSION.predicted.add(str(name))


def _described(error: BaseException, file: str) -> dict[str, str]:
    """The error in a line, and the cell's own line that led to it."""
    line = students_line(error, file)
    if isinstance(error, SyntaxError) and not line:
        text = (error.text or "").strip()[:200]
        return {"error": f"{type(error).__name__}: {error.msg}"[:300], "line": text}
    asked = "EOFError: nobody is at the keyboard while a notebook is graded"
    said = asked if isinstance(error, AskedForInput) else error_text(error)
    return {"error": said, "line": line.text if line else ""}
