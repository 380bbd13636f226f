"""A submission as a person reads it: its cells, which of them are ours, and an answer's code."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from twentyone.grading.collect import reading
from twentyone.grading.collect.reading import Cell, Document
from twentyone.grading.collect.submission import Submission
from twentyone.grading.marking.handout import Handout
from twentyone.grading.types import File, Outcome, last_part
from twentyone.support.edition import RECORD, edition_in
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
    has_record: bool  # the handout's record was handed in with it

    @property
    def cells(self) -> Iterator[Cell]:
        return (cell for document in self.documents for cell in document.cells)

    def is_ours(self, text: str, handout: Handout) -> bool:
        """Whether a cell was handed out with this very text. A likeness counts for nothing."""
        return handout.has(text) or not self.handed_out.isdisjoint(_possible_hashes(text))


def read_work(submission: Submission) -> Work:
    """The files that count, without the handout's exercise files and data, if those are unchanged.

    A script's comments become cells of text, as they were if it was exported from a notebook.
    """
    files, notes = submission.read()
    records = [file for file in files if last_part(file.name) == RECORD]
    work = Work([], {}, [note["file"] or "" for note in notes], set(), bool(records))
    given = set(_given_beside_the_notebooks(records))
    for file in files:
        if (last_part(file.name), file.content) in given:
            continue
        try:
            if not reading.holds_code(file):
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


def _given_beside_the_notebooks(records: list[File]) -> Iterator[tuple[str, bytes]]:
    """The name and content of each record, and of the exercise files and data that it holds."""
    for record in records:
        yield RECORD, record.content
        with suppress(UserError):
            edition = edition_in(record.content, record.name)
            for name, content in edition.contents.items():
                if name not in edition.notebooks:
                    yield name, content


def _comments(script: str) -> Iterator[Cell]:
    line, counted = 1, 0
    for block in _COMMENTS.finditer(script):
        line, counted = line + script.count("\n", counted, block.start()), block.start()
        text = re.sub(r"(?m)^# ?(In\[.*\]:|%%.*)?", "", block[0])
        yield Cell(line, "markdown", text)


def joined_code(cells: list[Cell]) -> str:
    return "\n\n".join(cell.source.strip("\n") for cell in cells)


def cells_of_answers(
    work: Work, outcomes: Mapping[str, Outcome], handout: Handout
) -> dict[str, list[Cell]]:
    """For each of these exercises, its cells, with those of the student's helpers that they use."""
    code = {each.name: [c for c in each.cells if c.kind == "code"] for each in work.documents}
    defined = {
        file: {n: c for c in cells for n in _bound(c.source)} for file, cells in code.items()
    }
    found = {}
    for exercise, outcome in outcomes.items():
        file = outcome["file"] or ""
        defining = dict(defined.get(file, {}))
        for cell in code.get(file, ()):
            if cell.number == outcome["cell"]:  # it is None in a script
                defining[exercise] = cell
        found[exercise] = _with_helpers(exercise, defining, work, handout)
    return found


def _with_helpers(
    exercise: str, defining: Mapping[str, Cell], work: Work, handout: Handout
) -> list[Cell]:
    names = [exercise, *handout.catalogue[exercise].needs]
    used = list(dict.fromkeys(defining[name] for name in names if name in defining))
    answers, settled = handout.catalogue.by_answer, set[str]()
    for cell in used:  # the loop adds helpers to `used`, and so comes to them too
        settled |= {*_bound(cell.source), *_local(cell.source)}
        for name in sorted(defining.keys() & re.findall(r"\w+", cell.source)):
            helper = defining[name]
            is_new = name not in settled and name not in answers and helper not in used
            if is_new and not work.is_ours(helper.source, handout):
                used.append(helper)
    return sorted(used)


# Most cells are the same in every notebook.
_bound = lru_cache(maxsize=1024)(names_bound)
_possible_hashes = lru_cache(maxsize=1024)(possible_hashes)


def _local(source: str) -> list[str]:
    """Parameters and assigned names. A cell elsewhere that tries one out is no helper."""
    places = re.findall(r"def +\w+(\(.*\))|lambda (.*?):|for (.*?) in |(\w+) *=(?!=)", source)
    return re.findall(r"\w+", " ".join(map("".join, places)))
