"""What the students were given, so that their own words can be told from it."""

import hashlib
import re
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from pathlib import Path

from twentyone.checking.catalogue import Catalogue
from twentyone.checking.personal.drawing import ABOUT_LOGIN, DRAWN, personal_exercises
from twentyone.checking.predictions import predictions_in
from twentyone.grading.assignment import Assignment
from twentyone.grading.collect import reading
from twentyone.grading.collect.reading import Cell
from twentyone.grading.types import File
from twentyone.support.notebooks import names_bound
from twentyone.support.released import is_released
from twentyone.support.shipped import worked_notebook

_SOLUTION = re.compile(r"(?s)BEGIN SOLUTION[^\n]*\n(.*?)\n[^\n]*END SOLUTION")
_QUESTION = re.compile(r"\s*\*\*Your answer to `(\w+)`:\*\*")
STRING_OR_COMMENT = re.compile(r'''(?s)""".*?"""|"[^"\n]*"|'[^'\n]*'|(#[^\n]*)''')


def words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())


def comments_in(code: str) -> list[str]:
    """Each from its `#` to the end of its line."""
    return [found.rstrip() for found in STRING_OR_COMMENT.findall(code) if found]


class Handout:
    """The worked notebooks of an assignment: its own, or the course's for these exercises."""

    def __init__(
        self, assignment: Assignment, catalogue: Catalogue, exercises: Iterable[str]
    ) -> None:
        self.catalogue = catalogue
        parts = dict.fromkeys(catalogue.part_of[name].name for name in exercises)
        chapters = [worked_notebook(part) for part in parts if catalogue.parts[part].title]
        self._paths = assignment.notebooks or chapters
        self.has = lru_cache(maxsize=1024)(self._has)  # most cells are in every notebook

    @cached_property
    def _cells(self) -> list[Cell]:
        return list(_cells_of(self._paths))

    @cached_property
    def questions(self) -> dict[str, tuple[str, str]]:
        """For each written question, the text that leads up to it, and the model answer."""
        found, before = {}, ""
        for cell in (cell for cell in self._cells if cell.kind == "markdown"):
            if heading := _QUESTION.match(cell.source):
                found[heading[1]] = before, "\n\n".join(_SOLUTION.findall(cell.source))
            before = cell.source
        return found

    @cached_property
    def predictions(self) -> list[str]:
        code = (cell.source for cell in self._cells if cell.kind == "code")
        return list(dict(predictions_in(code)))

    def worked(self, name: str) -> str:
        """The worked cell of an exercise, or the model answer to a question."""
        code = (cell.source for cell in self._cells if cell.kind == "code")
        defining = [source for source in code if name in names_bound(source)]
        return defining[-1] if defining else self.questions.get(name, ("", ""))[1]

    @cached_property
    def texts(self) -> list[str]:
        """All that students may read, in any chapter or from a check."""
        others = [worked_notebook(name) for name, p in self.catalogue.parts.items() if p.title]
        texts = [_SOLUTION.sub("", cell.source) for cell in (*self._cells, *_cells_of(others))]
        for each in self.catalogue.values():
            texts += [each.asks, *each.hints, *(mistake.says for mistake in each.mistakes)]
        introductions = (personal.introduction for _, personal in personal_exercises().values())
        return [*texts, ABOUT_LOGIN, DRAWN, *filter(None, introductions)]

    @cached_property
    def comments(self) -> set[str]:
        code = (cell.source for cell in self._cells if cell.kind == "code")
        return {"# your answer here", *(each for source in code for each in comments_in(source))}

    @cached_property
    def _given(self) -> set[str]:
        """The cells that a handout has word for word, with those that a personal one adds."""
        added = [personal.introduction for _, personal in personal_exercises().values()]
        plain = [cell.source for cell in self._cells if "SOLUTION" not in cell.source]
        return {text.strip() for text in (*plain, ABOUT_LOGIN, DRAWN, *added) if text}

    @property
    def digest(self) -> str:
        return hashlib.sha256(ascii(self._cells).encode()).hexdigest()

    def _has(self, text: str) -> bool:
        """Whether this is the text of a cell of the handout, or of any release of the course."""
        return text.strip() in self._given or is_released(text)


def _cells_of(paths: Iterable[Path]) -> Iterator[Cell]:
    for path in filter(Path.is_file, paths):
        yield from reading.read(File(path.name, path.read_bytes())).cells
