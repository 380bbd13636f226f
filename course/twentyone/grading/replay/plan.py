"""Dividing a file into chapters, and finding the statements that its answers depend on."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Set
from typing import NamedTuple

from twentyone.checking.catalogue import chapter_names
from twentyone.grading.collect.reading import Document
from twentyone.grading.replay.cell_code import ANY_NAME, OUTSIDE, Heading, Statement, analyse

Spot = tuple[int, int]  # where a statement stands: its cell's number, and its index in the cell

_REACH_ANY_NAME = frozenset({"globals", "locals", "vars", "eval", "exec", "__main__"})


class Section(NamedTuple):
    """The statements from one chapter's first cell to the next chapter's."""

    chapter: str | None  # None before the first such cell
    first: int
    statements: dict[Spot, Statement]


class Plan:
    """A file's statements, and which of them must run."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.headings: list[Heading] = []
        self.sections = self._sections()
        self.statements = {s: each for part in self.sections for s, each in part.statements.items()}
        self.defined = {n for s in self.statements.values() for n in s.binds | s.binds_later}
        self._reach_any_name = _REACH_ANY_NAME - self.defined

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

    def needed(self, answers: Set[str], anyway: Set[Spot] = frozenset()) -> set[Spot]:
        """The statements that set what these answers read, or what those statements read.

        Going up from the last, `live` holds the names that something further down reads. A name
        that a function reads can be needed at any time, so finding one means going up again.
        """
        always = {*answers, ANY_NAME, OUTSIDE}
        while True:
            needed, live, settled = set(), set(always), len(always)
            read_here: set[str] = set()  # in this cell, where a later binding can settle it
            cell = None
            for spot, statement in reversed(self.statements.items()):
                if spot[0] != cell:
                    cell = spot[0]
                    live |= read_here
                    read_here = set()
                sets = statement.sets
                if spot in anyway or not (live.isdisjoint(sets) and read_here.isdisjoint(sets)):
                    needed.add(spot)
                    read_here -= statement.binds if statement.replaces else set()
                    read_here |= statement.reads_now
                    always |= statement.reads_later
            if len(always) == settled:
                return needed

    def possibly_needed(self, answers: Set[str]) -> set[Spot]:
        """Those, and the statements that might change what they set in a way that does not show.

        That is by a function that fills a list, by a file, or by an error that ends a cell before
        it changes something.
        """
        spots = self.needed(answers)
        while True:
            more = set(self._side_effects(answers, spots))
            more.update(self._above_changes(spots, more))
            if more <= spots:
                return spots
            spots = self.needed(answers, spots | more)

    def _side_effects(self, answers: Set[str], spots: Set[Spot]) -> Iterable[Spot]:
        live = {*answers, OUTSIDE}
        for spot in spots:
            live |= self.statements[spot].reads_now | self.statements[spot].reads_later
        if live & self._reach_any_name:
            return [spot for spot, statement in self.statements.items() if statement.sets]
        every = self.statements.values()
        changeable = live & {n for s in every if not s.is_constant for n in s.binds | s.imports}

        def may_change(s: Statement) -> bool:
            return bool(changeable & (s.reads_now | s.may_alter_later) or live & s.binds_later)

        users = defaultdict(list)
        for statement in every:
            for name in statement.reads_now | statement.reads_later:
                users[name].append(statement)
        risky = _spread(filter(may_change, every), users)
        return [spot for spot, s in self.statements.items() if s in risky and not s.only_defines]

    def _above_changes(self, spots: Set[Spot], risky: Set[Spot]) -> Iterable[Spot]:
        known: set[str] = set()
        last: dict[int, int] = {}
        for cell, index in sorted(spots | risky):
            statement = self.statements[cell, index]
            if (cell, index) in risky or not known.isdisjoint(statement.binds | statement.alters):
                last[cell] = index
            known |= statement.sets
        return [(cell, index) for cell, end in last.items() for index in range(end)]


def _spread(first: Iterable[Statement], users: Mapping[str, list[Statement]]) -> set[Statement]:
    """These statements, those that use a name that they bind, and so on."""
    found = set(first)
    pending, followed = list(found), set[str]()
    while pending:
        for name in pending.pop().binds - followed:
            followed.add(name)
            pending += (new := set(users.get(name, ())) - found)
            found |= new
    return found


def _take_last_imports(statements: dict[Spot, Statement]) -> dict[Spot, Statement]:
    """In a script, the imports just above `chapter(...)` belong to the new chapter."""
    taken = []
    while statements and statements[next(reversed(statements))].imports:
        taken.append(statements.popitem())
    return dict(reversed(taken))
