"""Writing each exercise again, with what a student's check needs of it and nothing else."""

import ast
import inspect
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import fields
from pathlib import PurePath
from typing import Any, Literal, NamedTuple

from twentyone.checking.catalogue import course, run_exercise_file
from twentyone.checking.exercise import Exercise, Mistake, checked_by, declared_in, varied
from twentyone.checking.expected.decisions import table_of
from twentyone.checking.expected.examples import Examples
from twentyone.checking.observe import observe_freely
from twentyone.exercises import built_on
from twentyone.publishing.exercise_file.leaks import insist_on_no_hidden_pair, insist_on_no_solution
from twentyone.publishing.exercise_file.program import HandoutProgram, Unwritable
from twentyone.publishing.exercise_file.source import names_read
from twentyone.support.errors import UserError
from twentyone.support.notebooks import names_bound

_DEEPEST_CALL = 20_000  # a linked list of a thousand items is written by recursion


class StudentsFile(NamedTuple):
    text: str
    functions: list[str]  # the instructor's own functions and classes that it holds
    judged: list[str]  # the exercises that have a judge of their own
    taken: list[str]  # the names that it holds because a notebook takes them


def students_file(name: str, source: str, worked_code: Sequence[str] = ()) -> StudentsFile:
    """The file that students get. It also has what the worked notebooks' cells import."""
    module, part = run_exercise_file(name, source)
    program = _ExercisesProgram(module, ast.parse(source))
    concerned = "your notebook"
    try:
        with _room_to_recurse():
            for exercise in part.exercises:
                concerned = f"`{exercise.name}`"
                _insist_on_known_names(name, exercise)
                program.declare(exercise)
            concerned = "your notebook"
            taken = _names_taken(PurePath(name).stem, worked_code)
            taken -= {exercise.name for exercise in part.exercises}
            program.need(sorted(taken))
    except Unwritable as what:
        raise UserError(
            f"{name}: {concerned} uses {what}, which cannot be written into the students' file. "
            "Make it in one assignment at the top level of the file, as in `NAME = ...`, or "
            "inside the function that uses it."
        ) from None
    exercises = {exercise.name: exercise for exercise in part.exercises}
    insist_on_no_solution(name, program.text, module, exercises)
    insist_on_no_hidden_pair(name, program.text, exercises)
    judged = [each.name for each in part.exercises if "judge" in _arguments(_innermost(each))]
    return StudentsFile(
        program.text, list(program.functions), judged, sorted(taken & vars(module).keys())
    )


class _ExercisesProgram(HandoutProgram):
    """A program that also knows how to write exercises and mistakes."""

    def declare(self, exercise: Exercise) -> None:
        if not self.has(exercise):
            self.expression(exercise)

    def _object(self, value: Any) -> str:
        if isinstance(value, Mistake):
            given = {
                field.name: getattr(value, field.name)
                for field in fields(Mistake)
                if field.name != "example"  # it quotes the worked answer
                and getattr(value, field.name) is not field.default
            }
            return f"{self.expression(Mistake)}({', '.join(self._keywords(given))})"
        if not isinstance(value, Exercise):
            return super()._object(value)
        if not value.is_own and course().get(value.name) is value:
            return f"{self.expression(course)}()[{value.name!r}]"
        if value.built_on:
            parts = ", ".join(map(self.expression, value.built_on))
            return self.name(value, f"_{value.name}", f"{self.expression(built_on)}({parts})")
        if isinstance(value.shown_check, Examples):
            self.need(sorted(value.shown_check.names_used))
        lines = "".join(f"    {line},\n" for line in self._keywords(_arguments(value)))
        if self.has(value):  # one of its own functions uses it, and so has had it written
            return self.expression(value)
        code = f"{self.expression(Exercise)}(\n    {value.name!r},\n{lines})"
        return self.name(value, f"_{value.name}", code)

    def _keywords(self, given: dict[str, Any]) -> list[str]:
        return [f"{key}={self.expression(value)}" for key, value in given.items()]


def _arguments(exercise: Exercise) -> dict[str, Any]:
    """What the students' copy is declared with, leaving out what has its default."""
    parameters = inspect.signature(Exercise).parameters
    given = {key: getattr(exercise, key) for key in parameters}
    for key in ("name", "wrong", "right"):  # the last two quote the worked answer
        del given[key]
    if exercise.shown_check or exercise.strategy:
        del given["observe"], given["judge"]
    if callable(exercise.strategy):
        given["strategy"] = table_of(exercise.strategy)
    if not isinstance(exercise.hidden, int):
        given["hidden"] = len(exercise.hidden) or ()
    given["mistakes"] = tuple(each for each in exercise.mistakes if _can_show(each, exercise))
    return {
        key: list(value) if isinstance(value, tuple) else value
        for key, value in given.items()
        if value != parameters[key].default
    }


def _can_show(mistake: Mistake, exercise: Exercise) -> bool:
    """May this mistake go into the students' file?

    A wrong answer that passes every visible case may not: it is nearly the solution, and it
    gives away what the hidden cases try.
    """
    if mistake.like is None or mistake.when or mistake.error or not exercise.hidden_check:
        return True
    seen = observe_freely(exercise, [mistake.like])
    return seen["outcome"] != "observed" or exercise.judge(seen["data"]) is not None


def _innermost(exercise: Exercise) -> Exercise:
    return _innermost(exercise.built_on[0]) if exercise.built_on else exercise


def _insist_on_known_names(file: str, exercise: Exercise) -> None:
    for check in (exercise.shown_check, exercise.hidden_check):
        if isinstance(check, Examples) and (unknown := list(check.unknown_names())):
            name = unknown[0]
            raise UserError(
                f"{file}: an example of `{exercise.name}` uses `{name}`, which the file does not "
                f'have. Define or import it there. If students write it, add needs=["{name}"].'
            )


def _names_taken(module: str, cells: Sequence[str]) -> set[str]:
    """The names that a notebook's code takes from this module, in any way of importing it."""
    code = "\n".join(cells)
    aliases = {module, *re.findall(rf"\b{re.escape(module)} +as +(\w+)", code)}
    names = {
        name for alias in aliases for name in re.findall(rf"\b{re.escape(alias)}\.(\w+)", code)
    }
    for listed in re.findall(rf"from +{re.escape(module)} +import +(\([^)]*\)|[^#\n;]*)", code):
        if listed.strip() == "*":
            names |= _unbound_names(cells)
        else:
            names |= {words[0] for part in listed.split(",") if (words := re.findall(r"\w+", part))}
    return names


def _unbound_names(cells: Sequence[str]) -> set[str]:
    """The global names that these cells read, and that none of them defines."""
    read: set[str] = set()
    for cell in cells:
        with suppress(SyntaxError, ValueError):
            read.update(*names_read(re.sub(r"(?m)^[%!].*", "", cell)))
    return read.difference(*map(names_bound, cells))


def keep_only(namespace: dict[str, Any], name: str, cases: Literal["visible", "hidden"]) -> None:
    """At the end of an exercise file, leave an exercise only these cases, and show them all."""
    for exercise in (each for each in declared_in(namespace) if each.name == name):
        if cases == "hidden" and exercise.hidden_check:
            varied(exercise, **vars(checked_by(exercise, exercise.hidden_check)))
        else:
            exercise.forget_hidden()


@contextmanager
def _room_to_recurse() -> Iterator[None]:
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(max(limit, _DEEPEST_CALL))
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)
