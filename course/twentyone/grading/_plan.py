"""Dividing a file into chapters, and leaving out the course's own cells that only show things."""

from collections.abc import Set
from functools import cache
from typing import NamedTuple

from twentyone._shipped import shipped_notebooks
from twentyone.grading._code import Code, analyse
from twentyone.grading._reading import Cell, Document, read
from twentyone.grading._types import File

_REACH_ANY_NAME = frozenset({"globals", "locals", "vars", "eval", "exec"})


class Section(NamedTuple):
    """The cells from one chapter's first cell to the next chapter's."""

    chapter: str | None  # None before the first such cell
    version: str | None
    first: int
    cells: dict[int, Code]  # by number: those that can change an answer


@cache
def _course_cells() -> list[Cell]:
    notebooks = (read(File(path.name, path.read_bytes())) for path in shipped_notebooks())
    return [cell for notebook in notebooks for cell in notebook.cells]


@cache
def course_prose() -> frozenset[str]:
    return frozenset(cell.source for cell in _course_cells() if cell.kind != "code")


@cache
def _course_statements() -> frozenset[int]:
    code = (analyse(cell.source) for cell in _course_cells() if cell.kind == "code")
    return frozenset(statement.fingerprint for cell in code for statement in cell.statements)


def plan(document: Document, answers: Set[str]) -> list[Section]:
    """The sections of a file, each with the cells that must run to find these answers."""
    cells = {c.number: analyse(c.source) for c in document.cells if c.kind == "code"}
    needed = _needed(cells, answers)
    sections = [Section(None, None, 0, {})]
    for number, code in cells.items():
        if code.chapter and code.chapter[0] != sections[-1].chapter:
            opening = {} if document.is_notebook else _take_last_imports(sections[-1].cells)
            sections.append(Section(*code.chapter, min(opening, default=number), opening))
        if number in needed:
            sections[-1].cells[number] = code
    return [section for section in sections if section.chapter or section.cells] or sections


def _take_last_imports(cells: dict[int, Code]) -> dict[int, Code]:
    """In a script, the imports just above `chapter(...)` belong to the new chapter."""
    taken = []
    while cells and any(s.imports for s in cells[next(reversed(cells))].statements):
        taken.append(cells.popitem())
    return dict(reversed(taken))


def is_unchanged(code: Code) -> bool:
    known = _course_statements()
    return bool(code.statements) and all(s.fingerprint in known for s in code.statements)


def _needed(cells: dict[int, Code], answers: Set[str]) -> set[int]:
    """All the student's own cells, and those of the course that set a name which matters."""
    optional = {number: code for number, code in cells.items() if is_unchanged(code)}
    needed = cells.keys() - optional.keys()
    wanted = set(answers).union(*(cells[number].reads for number in needed))
    if wanted & _REACH_ANY_NAME:
        return set(cells)
    while more := [number for number, code in optional.items() if _sets(code, wanted)]:
        needed.update(more)
        wanted.update(*(optional.pop(number).reads for number in more))
    return needed


def _sets(code: Code, wanted: Set[str]) -> bool:
    return bool(code.chapter or code.reads & _REACH_ANY_NAME) or any(
        "*" in s.imports or not wanted.isdisjoint(s.binds | s.imports | s.alters)
        for s in code.statements
    )
