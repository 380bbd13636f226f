"""Blackboard, in any language, after public samples of its files. It takes no feedback in bulk."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import datetime

from twentyone.grading.lms.roster import EMAILS, KEYS, Roster, choose, columns, points_in, titles
from twentyone.grading.lms.sheets import SheetRow, as_text, plain
from twentyone.grading.lms.system import FileReader, Lms, Owner, TableOfCells, Upload

_NAME = re.compile(
    r"(?P<head>.+?_.+?)_(?P<attempt>[^\d_]+)_(?P<time>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)"
)
_COLUMN = re.compile(r"(?P<title>.+?)\s*\[(?P<scale>[^\[\]]*)\]\s*\|\s*\d+")


class Blackboard(Lms):
    key = "blackboard"
    how_to_upload = "In Blackboard: Work Offline, Upload."
    quotes_every_cell = True

    def uploads(self, names: Sequence[str], read: FileReader) -> list[Upload | None]:
        matches = {name: match for name in names if (match := _NAME.fullmatch(name))}
        # A log with a time in its name is no receipt, unless files stand beside it.
        words = {"attempt", *(match["attempt"] for match in matches.values() if match["file"])}
        matches = {name: match for name, match in matches.items() if match["attempt"] in words}
        usernames = _usernames(matches, read)
        return [_upload(matches[name], usernames) if name in matches else None for name in names]

    def roster(self, heading: SheetRow, rows: list[SheetRow], asked: str | None) -> Roster | None:
        found = titles(heading, _COLUMN)
        if not found:
            return None
        # In any language, the download starts with last name, first name and username.
        login = next(iter(columns(heading, "username")), 2)
        names = columns(heading, "firstname", "lastname")
        if not names and login == 2:
            names = [1, 0]
        students = [row for row in rows if row.cell(login)]
        keys = [login, *columns(heading, *KEYS, *EMAILS)]
        roster = Roster(self.key, heading, rows, students, login, names, keys, login_column=login)
        graded = {i: t for i, t in found.items() if ": up to " not in plain(heading.cell(i))}
        roster.column = choose(heading, graded, asked)
        scale = heading.cell(roster.column).rpartition("[")[2].partition("]")[0]
        if points := re.search(r"\d[\d.,]*", scale):
            in_percent = re.search("p[eo]r[cs]ent|pourcent|pro[czs]ent", plain(scale))
            roster.points = 100 if in_percent else points_in(points[0])
        return roster

    def finish(self, table: TableOfCells, column: int, roster: Roster | None) -> Iterator[str]:
        if roster is None or roster.column is None:
            yield (
                f'"{table[0][column]}" is a new column. Blackboard makes that a text column worth 0'
                " points, which no total counts. After the upload, edit the column: show it as a"
                " score, and give it its points."
            )

    def new_gradebook(
        self, scores: list[tuple[Owner, str]], title: str, out_of: float
    ) -> TableOfCells:
        return [["Username", title], *([as_text(owner.id), score] for owner, score in scores)]


def _upload(match: re.Match[str], usernames: Mapping[str, str]) -> Upload | None:
    username = usernames[match["head"]]
    with suppress(ValueError):
        attempt = datetime.strptime(match["time"], "%Y-%m-%d-%H-%M-%S")
        owner = Owner(Blackboard.key, username, username, username)
        return Upload(owner, match["file"] or "", attempt=attempt)
    return None


def _usernames(matches: Mapping[str, re.Match[str]], read: FileReader) -> dict[str, str]:
    """Split each `<title>_<username>`, though both halves may hold `_`.

    A receipt starts `Name: Jane Doe (jdoe)`, which settles the title for everyone. Without one,
    the title is what all the names have in common.
    """
    heads = [match["head"] for match in matches.values()]
    known = set()
    for name, match in matches.items():
        receipt = "" if match["file"] else read(name)[:500].decode(errors="replace")
        stated = re.match(r".*[(（](.+?)[)）]\s*$", receipt, re.MULTILINE)
        if stated and match["head"].endswith(f"_{stated[1]}"):
            known.add(match["head"].removesuffix(stated[1]))
    shared = os.path.commonprefix(heads)  # noqa: RUF071 (these are not paths)
    fallback = shared[: shared.rfind("_") + 1]
    return {
        head: head.removeprefix(max(filter(head.startswith, known), key=len, default=fallback))
        for head in heads
    }
