"""Dividing a file into chapters, and choosing the statements of each kind of run."""

import re
from collections.abc import Set
from functools import cached_property
from typing import NamedTuple

from twentyone.checking.catalogue import chapter_names
from twentyone.grading.collect.reading import Document
from twentyone.grading.replay.cell_code import ANY_NAME, OUTSIDE, CellStatement, analyse
from twentyone.support.headings import Heading
from twentyone.support.released import is_released

Position = tuple[int, int]  # of a statement: its cell's number, and its index in the cell

# Code with one of these words may use a name that its text does not show.
_REACHES_ANY_NAME = re.compile(
    r"\b(globals|locals|vars|eval|exec|__main__|__name__|__globals__|f_globals|user_ns)\b"
)


class Section(NamedTuple):
    """The statements from one chapter's first cell to the next chapter's."""

    chapter: str | None  # None before the first such cell
    first: int
    statements: dict[Position, CellStatement]


class Plan:
    """A file's statements, and which of them must run."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.headings: list[Heading] = []
        self.sections = self._sections()
        self.statements = {s: each for part in self.sections for s, each in part.statements.items()}

    def _sections(self) -> list[Section]:
        sections = [Section(None, 0, {})]
        for number, kind, source in self.document.cells:
            if kind != "code":
                continue
            statements, heading = analyse(source)
            if heading:
                self.headings.append(heading)
                if heading.chapter in chapter_names() and heading.chapter != sections[-1].chapter:
                    above = {} if self.document.is_notebook else sections[-1].statements
                    opening = _take_last_imports(above)
                    first = min((cell for cell, _ in opening), default=number)
                    sections.append(Section(heading.chapter, first, opening))
            sections[-1].statements.update({(number, i): s for i, s in enumerate(statements)})
        return [section for section in sections if section.statements] or sections

    def needed(self, answers: Set[str], anyway: Set[Position] = frozenset()) -> set[Position]:
        """The statements that set what these answers read, or what those statements read.

        Going up from the last, `live` holds the names that something further down reads. A name
        that a function reads can be needed at any time, so finding one means going up again.
        """
        always = {*answers, ANY_NAME, OUTSIDE}
        while True:
            needed, live, settled = set(), set(always), len(always)
            read_here: set[str] = set()  # in this cell, where a later binding can settle it
            cell = None
            for position, statement in reversed(self.statements.items()):
                if position[0] != cell:
                    cell = position[0]
                    live |= read_here
                    read_here = set()
                sets = statement.sets
                if position in anyway or not (live.isdisjoint(sets) and read_here.isdisjoint(sets)):
                    needed.add(position)
                    read_here -= statement.binds if statement.replaces else set()
                    read_here |= statement.reads_now
                    always |= statement.reads_later
            if len(always) == settled:
                return needed

    def from_the_top(self, answers: Set[str]) -> set[Position]:
        """Every statement but the course's own demonstrations and checks.

        Those are its untouched cells that set no name which is read by anything that runs. Where
        such a name is defined, the whole cell runs, but for idle imports and `if ready(...)`.
        """
        positions = set(self._students)
        if self._may_reach_any_name:
            positions.update(at for at, statement in self.statements.items() if statement.sets)
        while True:
            positions = self.needed(answers, anyway=positions)
            cells = {at[0] for at in positions if not self.statements[at].imports}
            rest_of_the_cells = {
                at
                for at, statement in self.statements.items()
                if at[0] in cells and not statement.imports and "ready" not in statement.reads_now
            }
            if rest_of_the_cells <= positions:
                return positions
            positions |= rest_of_the_cells

    def may_define(self, name: str) -> bool:
        """Whether the student's own code could give this name a value, in whatever way."""
        if self._may_reach_any_name:
            return True
        return not self._set_by_student.isdisjoint([name, ANY_NAME])

    @cached_property
    def _students(self) -> dict[Position, CellStatement]:
        """The statements outside our untouched cells. Importing the course is ours, too."""
        code = (cell for cell in self.document.cells if cell.kind == "code")
        ours = {cell.number for cell in code if is_released(cell.source)}
        return {
            at: statement
            for at, statement in self.statements.items()
            if at[0] not in ours and not statement.is_course_import
        }

    @cached_property
    def _set_by_student(self) -> set[str]:
        return {name for each in self._students.values() for name in each.sets | each.binds_later}

    @cached_property
    def _may_reach_any_name(self) -> bool:
        return any(_REACHES_ANY_NAME.search(each.source) for each in self._students.values())


def _take_last_imports(statements: dict[Position, CellStatement]) -> dict[Position, CellStatement]:
    """In a script, the imports just above `chapter(...)` belong to the new chapter."""
    taken = []
    while statements and statements[next(reversed(statements))].imports:
        taken.append(statements.popitem())
    return dict(reversed(taken))
