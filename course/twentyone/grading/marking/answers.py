"""One student's answer to one question, as its marker is shown it, and the digest that names it."""

import hashlib
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import combinations, islice, product
from typing import NamedTuple, TypeVar

from twentyone.grading.collect.reading import Cell
from twentyone.grading.marking.work import joined_code
from twentyone.grading.marking.written import Passage, Typed, joined

_MOST_TRIED = 256
_T = TypeVar("_T")


class AnswerToMark(NamedTuple):
    pieces: Sequence[str]  # of the text under the heading
    code: Mapping[str, list[Cell]]  # by exercise
    other: Sequence[Passage] = ()  # the student's text that no other marker reads
    has_heading: bool = True
    unread: Sequence[str] = ()  # for a blank answer, the files that we cannot read
    alone_for: str = ""  # the student, if their blank answer must not be marked with the others
    is_unattempted: bool = False  # the mark is for style, and no exercise of it was attempted

    @property
    def text(self) -> str:
        return joined(self.pieces)

    @property
    def sources(self) -> dict[str, str]:
        return {exercise: joined_code(cells) for exercise, cells in self.code.items()}

    @property
    def whole_text(self) -> str:
        texts = [self.text, *(passage.text for passage in self.other), *self.sources.values()]
        return "\n\n".join(filter(None, texts))

    @property
    def digest(self) -> str:
        """The same for answers that differ only in blank space. Markers' files hold it."""
        lines = (line.rstrip() for source in self.sources.values() for line in source.split("\n"))
        parts = [" ".join(self.text.split()), self.alone_for, *filter(None, lines)]
        if not self.text and (self.alone_for or self.is_unattempted or not self.has_heading):
            # Markers' files hold digests that were made with these words in all three cases.
            parts.append("no heading")
        parts += [f"other: {' '.join(passage.text.split())}" for passage in self.other]
        return digest_of(parts)

    @property
    def digest_as_one_text(self) -> str:
        """Release 1.1.0's digest for an answer with no heading, if it showed all of the text."""
        return self._replace(pieces=[passage.text for passage in self.other], other=()).digest

    def digests_of_parts(self) -> set[str]:
        """The digests that release 1.1.0 may have given this answer.

        It showed no other text. It stopped at a cell that resembled one of ours, and left out such
        a helper, and such text above the heading.
        """
        filled = [piece for piece in self.pieces if joined([piece])]
        texts = {*_selections(filled), *(tuple(filled[:end]) for end in range(len(filled)))}
        cells = sorted({cell for each in self.code.values() for cell in each})
        digests = set()
        for pieces, kept in product(texts, _selections(cells)):
            code = {name: [c for c in each if c in kept] for name, each in self.code.items()}
            digests.add(self._replace(pieces=pieces, code=code, other=()).digest)
        return digests


def digest_of(parts: Sequence[str]) -> str:
    return hashlib.sha256("\0".join(parts).encode(errors="replace")).hexdigest()[:20]


def _selections(things: Sequence[_T]) -> Iterator[tuple[_T, ...]]:
    """The ways to leave some out, the fewest first."""
    ways = (way for size in range(len(things), -1, -1) for way in combinations(things, size))
    return islice(ways, _MOST_TRIED)


def other_text(typed: Typed, question: str, marked: Collection[str]) -> list[Passage]:
    """What stands beside an answer. A blank one also gets all else that no marker would read."""
    if joined(typed.answers.get(question, ())):
        return typed.apart
    unmarked = [
        Passage(joined(pieces), f"under the heading of {name}")
        for name, pieces in typed.answers.items()
        if name not in marked and joined(pieces)
    ]
    return [*typed.apart, *unmarked, *typed.comments]
