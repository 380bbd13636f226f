"""A submission as a person reads it: its cells, which of them are ours, and an answer's code."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from twentyone.grading.collect import reading
from twentyone.grading.collect.reading import Cell, Document
from twentyone.grading.collect.submission import Submission
from twentyone.grading.marking.handout import Handout
from twentyone.grading.types import Outcome
from twentyone.support.errors import UserError
from twentyone.support.notebooks import names_bound
from twentyone.support.released import possible_hashes
from twentyone.support.text import decode, plain_line_ends

_STAMP = re.compile(rb'"twentyone":\s*\{\s*"cells":\s*"([^"]*)"')
_COMMENTS = re.compile(r"(?m)(?:^#.*\n?)+")


class Work(NamedTuple):
    documents: list[Document]
    scripts: dict[str, str]  # the whole text of each document that is not a notebook
    unread: list[str]  # the names of the other files
    handed_out: set[str]  # the hashes that `release` noted in the notebooks' metadata

    @property
    def cells(self) -> Iterator[Cell]:
        return (cell for document in self.documents for cell in document.cells)

    def is_ours(self, text: str, handout: Handout) -> bool:
        """Whether a cell was handed out with this very text. A likeness counts for nothing."""
        return handout.has(text) or not self.handed_out.isdisjoint(_possible_hashes(text))


def read_work(submission: Submission) -> Work:
    """The files that count. A script's comments become cells of text, as they were if exported."""
    files, notes = submission.read()
    work = Work([], {}, [note["file"] or "" for note in notes], set())
    for file in files:
        try:
            if not (reading.is_code(file.name) or reading.holds_notebook(file)):
                raise UserError("It holds no code.")
            document = reading.read(file)
        except UserError:
            work.unread.append(file.name)
            continue
        if stamp := _STAMP.search(file.content):
            work.handed_out.update(re.findall(r":(\w+)", stamp[1].decode(errors="replace")))
        if not document.is_notebook:
            text = work.scripts[file.name] = plain_line_ends(decode(file.content))
            code = [c._replace(source=_COMMENTS.sub("", c.source)) for c in document.cells]
            document = document._replace(cells=sorted([*code, *_comments(text)]))
        work.documents.append(document)
    return work


def _comments(script: str) -> Iterator[Cell]:
    line, counted = 1, 0
    for block in _COMMENTS.finditer(script):
        line, counted = line + script.count("\n", counted, block.start()), block.start()
        text = re.sub(r"(?m)^# ?(In\[.*\]:|%%.*)?", "", block[0])
        yield Cell(line, "markdown", text)


def code_of_answer(work: Work, exercise: str, outcome: Outcome, handout: Handout) -> str:
    return joined_code(cells_of_answer(work, exercise, outcome, handout))


def joined_code(cells: list[Cell]) -> str:
    return "\n\n".join(cell.source.strip("\n") for cell in cells)


def cells_of_answer(work: Work, exercise: str, outcome: Outcome, handout: Handout) -> list[Cell]:
    """The answer's cells, with those of the student's own helpers that they use."""
    documents = [each for each in work.documents if each.name == outcome["file"]]
    cells = [cell for each in documents[-1:] for cell in each.cells if cell.kind == "code"]
    defining = {name: cell for cell in cells for name in _bound(cell.source)}
    if counted := [cell for cell in cells if cell.number == outcome["cell"]]:  # none in a script
        defining[exercise] = counted[0]
    names = [exercise, *handout.catalogue[exercise].needs]
    used = list(dict.fromkeys(defining[name] for name in names if name in defining))
    settled = {*handout.catalogue.by_answer}
    for cell in used:  # it grows
        settled |= {*_bound(cell.source), *_local(cell.source)}
        for name in sorted({*re.findall(r"\w+", cell.source)} & defining.keys() - settled):
            if defining[name] not in used and not work.is_ours(defining[name].source, handout):
                used.append(defining[name])
    return sorted(used)


# Most cells are the same in every notebook.
_bound = lru_cache(maxsize=1024)(names_bound)
_possible_hashes = lru_cache(maxsize=1024)(possible_hashes)


def _local(source: str) -> list[str]:
    """Parameters and assigned names. A cell elsewhere that tries one out is no helper."""
    places = re.findall(r"def +\w+(\(.*\))|lambda (.*?):|for (.*?) in |(\w+) *=(?!=)", source)
    return re.findall(r"\w+", " ".join(map("".join, places)))
