"""Sorting all that a student typed: under the question that it answers, or apart from them all.

An answer is the rest of its heading's cell, and the student's cells directly below that. What they
typed anywhere else is kept too, since it may be an answer in the wrong place.
"""

import re
from collections.abc import Collection, Iterable, Iterator
from difflib import get_close_matches
from functools import lru_cache
from typing import NamedTuple

from twentyone.grading.collect.reading import Cell, Document
from twentyone.grading.marking.handout import Handout, comments_in
from twentyone.grading.marking.work import Work
from twentyone.support.notebooks import names_bound

_HEADING = re.compile(
    r"(?im)^[\W_]{0,12}(?:(?:your|my|our) +)?answer +(?:to|for)\b[\W_]{1,6}(?=\w)"
)
_CLOSING = r"[`'\"*_ ]*:?(?:\*\*|__)?:?"
_PLACEHOLDER = re.compile(r"(?i)[*_]{0,2}Write your answer here\.?[*_]{0,2}")
_PROGRAM = re.compile(r"(?m)^(?:(?:def|class) +\w+ *[(:]|chapter\(|my_login\b)")
_STRING = re.compile(r"""[rf]?["']""")
_MOST_LINES = 200  # of a cell of ours


class Passage(NamedTuple):
    """Text of the student's that is not under the question's heading."""

    text: str
    place: str  # such as "in cell 5"
    file: str = ""  # its name may be the student's, so the page hides it with the other names
    remark: str = ""  # follows those two
    is_code: bool = False


class Typed(NamedTuple):
    """All that one student typed, but for the code of their program."""

    answers: dict[str, list[str]]  # in pieces, for each question whose heading was found
    apart: list[Passage]
    comments: list[Passage]  # in the program


class AnswerHeading(NamedTuple):
    question: str
    start: int
    end: int


def typed_in(work: Work, handout: Handout, questions: Collection[str] = ()) -> Typed:
    """`questions` are looked for as well as the handout's."""
    names = tuple(dict.fromkeys([*handout.questions, *questions]))
    typed = Typed({}, [], [])
    for document in work.documents:
        answer: list[str] | None = None  # the one that a new cell here would continue
        for cell in (cell for cell in document.cells if cell.source.strip()):
            is_ours = work.is_ours(cell.source, handout)
            if headings := _headings(cell.source, names, is_ours):
                above = cell.source[: headings[0].start]
                if cell.kind == "code":
                    typed.apart.append(_passage(document, cell, above))
                elif not work.is_ours(above, handout):
                    typed.answers.setdefault(headings[0].question, []).append(above)
                answer = _note_answers(typed, cell, headings)
            elif is_ours:
                answer = None
            elif _answers_an_exercise(cell, handout):
                answer = None
                typed.comments.append(_own_comments(document, cell, handout))
            elif (added := _added_to_ours(cell.source, work, handout)) is not None:
                answer = None
                typed.apart.append(_passage(document, cell, added, ", added to the handout's text"))
            elif answer is not None:
                answer.append(cell.source)
            elif _is_program(document, cell):
                typed.comments.append(_own_comments(document, cell, handout))
            else:
                typed.apart.append(_passage(document, cell, cell.source))
    return typed._replace(
        apart=[passage for passage in typed.apart if passage.text],
        comments=[passage for passage in typed.comments if passage.text],
    )


def joined(pieces: Iterable[str]) -> str:
    texts = (_PLACEHOLDER.sub("", piece).strip() for piece in pieces)
    return "\n\n".join(dict.fromkeys(filter(None, texts)))


def _passage(document: Document, cell: Cell, text: str, remark: str = "") -> Passage:
    place = f"in {document.place(cell.number)}"
    return Passage(joined([text]), place, document.name, remark, is_code=cell.kind == "code")


def _note_answers(typed: Typed, cell: Cell, headings: list[AnswerHeading]) -> list[str]:
    """Give each heading the text up to the next one. Return the last one's answer."""
    ends = [*(heading.start for heading in headings[1:]), len(cell.source)]
    for heading, end in zip(headings, ends, strict=True):
        typed.answers.setdefault(heading.question, []).append(cell.source[heading.end : end])
    return typed.answers[headings[-1].question]


def _answers_an_exercise(cell: Cell, handout: Handout) -> bool:
    """A prediction counts as one."""
    if cell.kind != "code":
        return False
    exercises = handout.catalogue.by_answer
    return "predict(" in cell.source or any(name in exercises for name in names_bound(cell.source))


def _is_program(document: Document, cell: Cell) -> bool:
    """A helper, the first cell or the login; in a script, any statement but a bare string."""
    if cell.kind != "code":
        return False
    if document.is_notebook:
        return _PROGRAM.search(cell.source) is not None
    return _STRING.match(cell.source) is None


def _own_comments(document: Document, cell: Cell, handout: Handout) -> Passage:
    own = [comment for comment in comments_in(cell.source) if comment not in handout.comments]
    return _passage(document, cell, "\n".join(own), ", as comments")


def _added_to_ours(source: str, work: Work, handout: Handout) -> str | None:
    """What was typed after or above the whole text of a cell of ours, if this is such a cell."""
    breaks = [found.start() for found in re.finditer(r"(?<=\S)[ \t]*\n", source.rstrip())]
    after_questions = [found.end() for found in re.finditer(r"\?(?=.*\S)", source)]
    for place in sorted(breaks[:_MOST_LINES] + after_questions[:_MOST_LINES], reverse=True):
        if work.is_ours(source[:place], handout):
            return source[place:]
    for place in breaks[-_MOST_LINES:]:
        if work.is_ours(source[place:], handout):
            return source[:place]
    return None


@lru_cache(maxsize=1024)  # most cells are the same in every notebook
def _headings(source: str, names: tuple[str, ...], is_ours: bool) -> list[AnswerHeading]:
    """A heading may have lost its stars, its case, its underscores, its words or a letter."""
    headings = list(_with_words(source, names))
    if headings or is_ours:
        return headings
    for name in names:
        bare = rf"(?i)[\W_]{{0,12}}{_spelt(name)}(?=[`*_ ]*(:|\n|$)){_CLOSING}"
        if found := re.match(bare, source):
            return [AnswerHeading(name, 0, found.end())]
    return []


def _with_words(source: str, names: tuple[str, ...]) -> Iterator[AnswerHeading]:
    for opening in _HEADING.finditer(source):
        for name in sorted(names, key=len, reverse=True):
            if found := re.compile(_spelt(name) + _CLOSING, re.I).match(source, opening.end()):
                yield AnswerHeading(name, opening.start(), found.end())
                break
        else:
            found = re.compile(r"(\w+)" + _CLOSING).match(source, opening.end())
            if found and (close := get_close_matches(found[1].lower()[:80], names, 1, 0.85)):
                yield AnswerHeading(close[0], opening.start(), found.end())


def _spelt(name: str) -> str:
    return r"(?:\\?_|[ -])".join(name.split("_")) + r"(?![^\W_]|\\?_[^\W_])"
