"""The one account of a student's saved work on a chapter: its files, and its next exercise.

The first cell, `progress()` and `check_saved()` all ask here. Nothing here runs the student's code.
"""

import ast
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from twentyone.checking.notebook.copies import Copy, are_copies, newest, original
from twentyone.support.notebooks import Notebook, chapters_named, names_bound, source_of
from twentyone.support.stamps import has_hash, is_untouched, stamp_of


class ExercisePlace(NamedTuple):
    """Where an exercise is set."""

    exercise: str
    path: Path
    cell: str  # the id of the text above its blank


class SavedWork(NamedTuple):
    """The files in which a student has begun one chapter."""

    counting: dict[Path, Notebook]  # the one with the most answers first
    set_aside: dict[Path, Path]  # each older copy, and the newer one that replaces it

    @property
    def written(self) -> set[str]:
        """The names under which some file that counts holds more than a blank."""
        return set().union(*map(answered_in, self.counting.values()))

    @property
    def remark(self) -> str:
        """What to tell a student who has more than one file."""
        sentences = [
            f"{old.name} does not count, since {new.name} is a newer copy of it. Delete or move "
            "the one that you do not want."
            for old, new in self.set_aside.items()
        ]
        if len(self.counting) > 1:
            *others, last = (path.name for path in self.counting)
            sentences.append(
                f"You have worked on this chapter in {', '.join(others)} and {last}. For each "
                "exercise the answer that earns most counts, so hand these in together."
            )
        return " ".join(sentences)

    def next_place(
        self, exercises: Collection[str], steps: Collection[str]
    ) -> ExercisePlace | None:
        """The first exercise that is blank in every file, or the blank steps that lead up to it."""
        written = self.written
        for path, notebook in self.counting.items():
            first_step = None
            for name, cell in places_in(notebook, {*exercises, *steps}).items():
                if name in written:
                    first_step = None
                elif name in steps:
                    first_step = first_step or ExercisePlace(name, path, cell)
                else:
                    return first_step or ExercisePlace(name, path, cell)
        return None


def saved_work(chapter: str, notebooks: Mapping[Path, Notebook]) -> SavedWork:
    """Of a folder's notebooks, those that the grader would read for this chapter."""
    namesakes: dict[str, dict[Copy, Path]] = defaultdict(dict)
    for path, notebook in notebooks.items():
        if chapter in chapters_named(notebook):
            saved = path.stat().st_mtime
            copy = Copy(PurePosixPath(path.name), path.stem, saved, is_untouched(notebook))
            namesakes[original(path.stem).casefold()][copy] = path
    counting: list[Path] = []
    set_aside: dict[Path, Path] = {}
    for paths in namesakes.values():
        begun = [copy for copy in paths if not copy.is_untouched]
        if begun and are_copies([copy.stem for copy in paths]):
            kept = newest(begun)
            counting.append(paths[kept])
            set_aside |= {paths[copy]: paths[kept] for copy in begun if copy != kept}
        else:
            counting += [paths[copy] for copy in begun]
    counting.sort(key=lambda path: (-len(answered_in(notebooks[path])), path.name))
    return SavedWork({path: notebooks[path] for path in counting}, set_aside)


def places_in(notebook: Notebook, names: Iterable[str]) -> dict[str, str]:
    """For each of these names that the notebook defines, in order, the id of the text above."""
    places: dict[str, str] = {}
    above = ""
    for cell in notebook["cells"]:
        if cell["cell_type"] == "markdown":
            above = str(cell.get("id", ""))
        elif cell["cell_type"] == "code":
            source = source_of(cell)
            for name in sorted(names_bound(source).intersection(names), key=source.find):
                places.setdefault(name, above)
    return places


def answered_in(notebook: Notebook) -> set[str]:
    """The names under which it holds more than a blank."""
    handed_out = stamp_of(notebook) or {}
    names = set()
    for cell in notebook["cells"]:
        is_as_handed_out = has_hash(cell, handed_out.get(str(cell.get("id"))))
        if cell["cell_type"] == "code" and not is_as_handed_out:
            names |= _answered_by(source_of(cell))
    return names


@lru_cache(maxsize=512)
def _answered_by(source: str) -> set[str]:
    try:
        statements = ast.parse(source).body
    except (SyntaxError, ValueError, RecursionError):
        return names_bound(source)
    names = set()
    for statement in statements:
        match statement:
            case ast.FunctionDef(name=name, body=body) | ast.ClassDef(name=name, body=body):
                if not all(map(_is_idle, body)):
                    names.add(name)
            case ast.Assign(value=value) | ast.AnnAssign(value=value) if not _is_gap(value):
                stored = (node for node in ast.walk(statement) if isinstance(node, ast.Name))
                names |= {node.id for node in stored if isinstance(node.ctx, ast.Store)}
            case ast.ImportFrom(module=str(module)) if not module.startswith("twentyone"):
                names |= {each.asname or each.name for each in statement.names}
    return names


def _is_gap(value: ast.expr | None) -> bool:
    return value is None or (isinstance(value, ast.Constant) and value.value is ...)


def _is_idle(statement: ast.stmt) -> bool:
    """A docstring, `...` or `pass`."""
    match statement:
        case ast.Pass() | ast.Expr(ast.Constant()):
            return True
    return False
