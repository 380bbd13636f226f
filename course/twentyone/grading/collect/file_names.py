"""What the name of a student's file gives away: its kind, its chapter, whether it is a copy."""

import re
from pathlib import PurePosixPath

from twentyone.checking.catalogue import chapter_names
from twentyone.checking.notebook.copies import original
from twentyone.grading.collect.reading import is_code, is_script

_ENDING = re.compile(r"(\.ipynb|\.py|\.tar)?\.\w{1,8}(?=( ?\(\d+\)|-\d+)?\s*$)", re.IGNORECASE)
_CLEAN_MARK = re.compile(r"_clean(_\d+)?$")
_CHAPTER = re.compile(
    "|".join(name.replace("_", "[ _-]") for name in chapter_names()), re.IGNORECASE
)


def stem(path: str) -> str:
    """`a/b.ipynb.txt` gives `b`."""
    name = PurePosixPath(path).name
    return _ENDING.sub("", name).strip() or name


def is_notebook(path: str) -> bool:
    return is_code(path) and not is_script(path)


def is_scratch(path: str) -> bool:
    """Notebooks that lie about in any student's course folder."""
    return stem(path).startswith(("Untitled", "00_welcome"))


def is_clean_copy(path: str) -> bool:
    """Is it named as `start --clean` names a fresh copy of a notebook?"""
    return _CLEAN_MARK.search(stem(path)) is not None


def without_clean_mark(stem: str) -> str:
    """`hw_clean` and `hw_clean_2` give `hw`."""
    return _CLEAN_MARK.sub("", stem)


def chapter_in(stem: str) -> str | None:
    """The chapter that a name mentions."""
    found = _CHAPTER.search(stem)
    return re.sub("[ -]", "_", found[0].lower()) if found else None


def is_chapter(stem: str) -> bool:
    """Is this a chapter's name and no more?"""
    return _CHAPTER.fullmatch(stem) is not None


def beside_chapter(stem: str) -> str:
    """`alice_02_strategies (1)` gives `alice`."""
    return _CHAPTER.sub("", original(stem)).strip(" _-.")
