"""Copies of a file, such as `hw (1)` and `hw-Copy1`: which of them counts."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from twentyone.checking.catalogue import chapter_names

# As browsers, Canvas, Jupyter, macOS, Windows and Colab name a second copy.
_COPY_MARK = re.compile(
    r"^copy[ _]of[ _]|(?: ?\((\d{1,3})\)|-(\d{1,2})|[ _-]+copy ?(\d{0,3}))$", re.IGNORECASE
)
_SAME_MOMENT = 60  # seconds: copying or unzipping stamps files with times about this close


class Copy(NamedTuple):
    path: PurePosixPath
    stem: str
    saved: float
    is_untouched: bool  # it is a notebook as it was handed out


def original(stem: str) -> str:
    """`hw (1)`, `hw-2` and `Copy of hw` give `hw`."""
    while (shorter := _COPY_MARK.sub("", stem)) not in (stem, ""):
        stem = shorter
    return stem


def copy_number(stem: str) -> int:
    """0 for an original, and higher for each later copy."""
    marks = _COPY_MARK.finditer(stem)
    return sum(int(mark[1] or mark[2] or mark[3] or 1) for mark in marks)


def are_copies(stems: Sequence[str]) -> bool:
    """Of names with one original: `part-1` and `part-2` are two files, but beside `part` copies."""
    base = original(stems[0])
    is_chapter = re.sub("[ -]", "_", base.lower()) in chapter_names()
    are_numbered = all(re.fullmatch(rf"{re.escape(base)}-\d+", stem) for stem in stems)
    return is_chapter or not are_numbered or len(set(stems)) == 1


def newest(copies: Sequence[Copy]) -> Copy:
    """By the time of saving, then by the number of the copy. A blank copy replaces no work."""
    copies = [copy for copy in copies if not copy.is_untouched] or copies
    last_save = max(copy.saved for copy in copies)
    latest = [copy for copy in copies if copy.saved >= last_save - _SAME_MOMENT]
    return max(latest, key=lambda copy: (copy_number(copy.stem), -len(copy.path.parts), copy.saved))
