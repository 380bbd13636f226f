"""`twentyone check FILE...`: a student's own check, as the grader will see it."""

import argparse
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from twentyone.checking.catalogue import makes_exercises
from twentyone.checking.render import progress_text, verdict_text
from twentyone.cli.assignment_options import add_assignment_arguments, chosen_assignment
from twentyone.grading.assignment import Assignment
from twentyone.grading.collect.archives import Trees, leaves
from twentyone.grading.collect.reading import is_code
from twentyone.grading.collect.submission import read_alone
from twentyone.grading.personal import as_named
from twentyone.grading.review import (
    Review,
    hidden_remain,
    imported_beside,
    reminder,
    review,
)
from twentyone.grading.scope import settings_for
from twentyone.grading.types import File, Note, Settings
from twentyone.support.edition import handout_in
from twentyone.support.errors import UserError

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "Exits with 0 if every exercise shown passes, steps aside, and otherwise with 1."
    )
    parser.add_argument(
        "files",
        nargs="+",
        type=Path,
        metavar="FILE",
        help="notebooks, .py files or a folder or zip of them, checked together as one submission",
    )
    add_assignment_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    assignment = chosen_assignment(arguments)
    paths = [path for given in arguments.files for path in _expand(given)]
    settings = _settings(assignment, paths[0].parent)
    files, beside, notes = _submission(paths)
    helpers = [file for file in beside if not makes_exercises(file.content)]
    seen = review([*beside, *files], as_named(files, settings))
    seen = seen._replace(notes=notes + seen.notes)
    paragraphs = list(_paragraphs(seen))
    if helpers:
        paragraphs.append(reminder(helpers))
    unused = [file for file in (*beside, *files) if makes_exercises(file.content)]
    if unused and not settings.exercise_files:
        paragraphs.append(f"To check its exercises too, add --exercise-file {unused[0].name}")
    print(_CONTROLS.sub("?", "\n\n".join(paragraphs)))  # a file's text must not drive the terminal
    unread = any(note["kind"] in ("unreadable", "fault") for note in seen.notes)
    required = [verdict for verdict in seen.verdicts if verdict.max_score] or seen.verdicts
    return 0 if required and all(v.passed for v in required) and not unread else 1


def _settings(assignment: Assignment, folder: Path) -> Settings:
    """If the folder is a handout, it has the exercise files and the data that were not named."""
    handout = handout_in(folder)
    scripts = tuple(folder / name for name in handout.files if name.endswith(".py"))
    data = tuple(File(*pair) for pair in handout.data.items())
    return settings_for(
        replace(assignment, exercise_files=assignment.exercise_files or scripts), data
    )


def _expand(given: Path) -> list[Path]:
    if given.is_file():
        return [given]
    # Windows leaves patterns such as *.ipynb to the program.
    found = given.iterdir() if given.is_dir() else given.parent.glob(given.name)
    if paths := sorted(path for path in found if is_code(path.name) and path.is_file()):
        return paths
    if given.is_dir():
        raise UserError(f"{given} holds no notebook (.ipynb) or Python file (.py).")
    raise UserError(f"There is no file {given}. Check its name; this folder is {Path.cwd()}.")


def _submission(given: Sequence[Path]) -> tuple[list[File], list[File], list[Note]]:
    """The files that count, the scripts beside them that they import, and notes on the rest."""
    paths = list(dict.fromkeys(path.absolute() for path in given))
    top = Path(os.path.commonpath([path.parent for path in paths]))
    with closing(Trees()) as trees:
        files, notes = read_alone(
            found
            for path in paths
            for found in leaves(trees.of(path), _prefix(path.parent.relative_to(top)))
        )
    beside = {}
    for file in files:
        name = Path(file.name)
        for other in imported_beside(file, top / name.parent):
            if top / name.with_name(other.name) not in paths:
                beside[name.with_name(other.name).as_posix()] = other.content
    return files, [File(*pair) for pair in beside.items()], notes


def _prefix(folder: Path) -> str:
    return "".join(f"{part}/" for part in folder.parts)


def _paragraphs(seen: Review) -> Iterator[str]:
    yield from (note["message"] for note in seen.notes)
    yield from map(verdict_text, seen.to_explain)
    yield from (progress_text(title, verdicts) for title, verdicts in seen.groups.items())
    if seen.hidden:
        yield hidden_remain(seen)
    if not seen.groups and not seen.notes:
        yield "No answers were found. An answer is found by its name, such as `stop_at`."
