"""The files that markers hand back, and which of their marks stand.

A mark names the marks that its marker saw and replaced. So no clock decides, the order of the
files does not matter, and marks that were made unseen by each other both stand.
"""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypedDict

from twentyone.grading.lms.sheets import read_text
from twentyone.support.errors import UserError

FOLDER = "marks"
FORMAT = 1


class HandMark(TypedDict):
    id: str
    replaces: list[str]
    marker: str
    answer: str  # a digest, which identical answers share
    students: list[str]  # whose answer that was
    items: list[str] | None  # the rubric's that apply; None leaves the answer unmarked
    comment: str
    counts: str  # "up" from 0 or "down" from the points, as its page said; "" from release 1.1.0
    text: str | None  # the answer as its marker read it, if the file has that


class MarksFile(NamedTuple):
    name: str
    title: str | None  # the assignment's
    question: str
    marks: list[HandMark]


Marks = dict[str, dict[str, list[HandMark]]]  # by question, then by answer


def read_marks(folder: Path) -> list[MarksFile]:
    """The files in a folder and in the folders inside it."""
    files = []
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder)
        is_hidden = any(part.startswith((".", "__MACOSX")) for part in name.parts)
        if path.is_file() and not is_hidden and path.suffix.lower() not in (".db", ".ini"):
            files.append(_read(path, name.as_posix()))
    return files


def merged(files: Iterable[MarksFile]) -> Marks:
    """Each mark once. A marker's later files repeat it, and not all of them have its text."""
    marks: Marks = defaultdict(lambda: defaultdict(list))
    for file in files:
        for mark in file.marks:
            known = marks[file.question][mark["answer"]]
            same = [old for old in known if {**old, "text": None} == {**mark, "text": None}]
            if not same:
                known.append(mark)
            elif mark["text"] is not None:
                same[0]["text"] = mark["text"]
    return marks


def _read(path: Path, name: str) -> MarksFile:
    try:
        top = json.loads(read_text(path))
        if isinstance(top["format"], int) and top["format"] > FORMAT:
            raise NotImplementedError
        marks = [_mark(entry) for entry in _list(top["marks"])]
        title = None if top.get("title") is None else _text(top["title"])
        return MarksFile(name, title, _text(top["question"]), marks)
    except NotImplementedError:
        raise UserError(f"{path} is from a newer twentyone. Install that one.") from None
    except (UserError, ValueError, LookupError, TypeError, RecursionError) as error:
        where = f" at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        where = f": it lacks {error}" if isinstance(error, KeyError) else where
        raise UserError(
            f"{path} is not a file of marks, or is damaged{where}. Move it out of the folder. If it"
            ' is a marker\'s, ask them to press "Save marks" again; if a zip, unpack it.'
        ) from None


def _mark(entry: Any) -> HandMark:
    return HandMark(
        id=_text(entry["id"]),
        replaces=_texts(entry["replaces"]),
        marker=_text(entry["marker"]),
        answer=_text(entry["answer"]),
        students=_texts(entry["students"]),
        items=None if entry["items"] is None else sorted({*_texts(entry["items"])}),
        comment=_text(entry["comment"]).strip(),
        counts=_direction(entry.get("counts")),
        text=None if entry.get("text") is None else _text(entry["text"]),
    )


def _direction(value: object) -> str:
    if value not in (None, "", "up", "down"):
        raise ValueError(value)
    return str(value or "")


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError(value)
    return value


def _list(value: object) -> list[object]:
    if not isinstance(value, list):
        raise TypeError(value)
    return value


def _texts(value: object) -> list[str]:
    return [_text(each) for each in _list(value)]


def is_from_1_1_0(mark: HandMark) -> bool:
    return not mark["counts"]


def standing(marks: Sequence[HandMark]) -> list[HandMark]:
    """Those of these marks that none of the others replaces."""
    replaced = {old for mark in marks for old in mark["replaces"]}
    left = (mark for mark in marks if mark["id"] not in replaced)
    return sorted(left, key=lambda mark: (mark["marker"], mark["id"]))
