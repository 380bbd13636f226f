"""Brightspace (D2L), after public samples of its files and the programs that read them."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime

from twentyone.grading.lms.roster import (
    EMAILS,
    KEYS,
    Roster,
    choose,
    columns,
    letters,
    points_in,
    titles,
)
from twentyone.grading.lms.sheets import SheetRow
from twentyone.grading.lms.system import FileReader, Lms, Owner, TableOfCells, Upload

_NAMES = (
    re.compile(
        r"(?P<head>(?P<id>\d+)-\d+ - (?P<name>.+?) ?- "
        r"(?P<time>(?:[^-]*?\b20\d\d,?|20\d\d-\d\d-\d\d) [^-]*?\d\d[^-]*?))"
        r"(?:(?P<joint> ?- )(?P<file>.+))?"
    ),
    # Some sites join the parts with `_`, which may also stand for the colon in the time.
    re.compile(
        r"(?P<head>(?P<id>\d+)-\d+ - (?P<name>.+?)_"
        r"(?P<time>(?:[^_]*?\b20\d\d,?|20\d\d-\d\d-\d\d) \D*\d\d?\D{0,3}\d\d[^_]*))"
        r"(?:(?P<joint>_)(?P<file>.+))?"
    ),
)
_TIME = re.compile(
    r"(?P<date>.*\b(?P<year>20\d\d)(?:-(?P<month>\d\d)-(?P<day>\d\d))?),? \D*"
    r"(?P<hour>\d\d?)\D{0,3}(?P<minute>\d\d)\s*(?:(?P<half>[ap])\.? ?m\.?)?(?: ?\(\d+\))?",
    re.IGNORECASE,
)
# How each month starts in English, Dutch, French, German, Spanish and Portuguese.
_MONTHS = "jan|ene fe m[ar][rat] a[pvb]r m[ae][yi] jui?n jui?l a[uog] se o[cku] nov d[ei][cz]"
_COLUMN = re.compile(r"(?P<title>.+?) Points Grade\s*(<.*>)?", re.IGNORECASE)
_LAST_COLUMN = "endoflineindicator"


class Brightspace(Lms):
    key = "brightspace"
    paperwork = ("index.html",)
    how_to_upload = "In Brightspace: Grades, Import."
    how_to_hand_back = "In Brightspace: the assignment's submissions, Add Feedback Files."

    def uploads(self, names: Sequence[str], read: FileReader) -> list[Upload | None]:
        return [_upload(name) for name in names]

    def roster(self, heading: SheetRow, rows: list[SheetRow], asked: str | None) -> Roster | None:
        ids = columns(heading, "orgdefinedid", "username")
        if not ids or not (columns(heading, _LAST_COLUMN) or titles(heading, _COLUMN)):
            return None
        names, keys = columns(heading, "firstname", "lastname"), columns(heading, *KEYS, *EMAILS)
        students = [row for row in rows if any(row.cell(i).lstrip("#") for i in ids)]
        column = choose(heading, titles(heading, _COLUMN), asked)
        most = re.search(r"Max ?Points:\s*([\d.,]+)", heading.cell(column), re.IGNORECASE)
        points = points_in(most[1]) if most else None
        return Roster(self.key, heading, rows, students, ids[0], names, keys, column, points)

    def rows_of(self, owner: Owner, roster: Roster) -> list[SheetRow]:
        """The id in a download is in no export. A site may put a login or a group by the name."""
        parts = owner.name.split(" - ") if " - " in owner.name else owner.name.rsplit("_", 1)
        found = [roster.named(part) for part in (owner.name, *parts)]
        found = [rows for rows in found if rows]
        return [row for row in found[0] if all(row in rows for rows in found)] if found else []

    def add_column(self, table: TableOfCells, title: str, out_of: float) -> int:
        column = next(iter(columns(SheetRow(0, table[0]), _LAST_COLUMN)), len(table[0]))
        for cells in table:
            heading = f"{title} Points Grade <Numeric MaxPoints:{out_of}>"
            cells.insert(column, heading if cells is table[0] else "")
        return column

    def feedback(
        self, uploads: Sequence[Upload], rows: Sequence[SheetRow], roster: Roster | None
    ) -> list[tuple[str, Upload | None]]:
        newest = sorted(uploads, key=lambda upload: upload.attempt or datetime.min)[-1:]
        return [(f"{upload.reply_to}feedback.html", None) for upload in newest]


def _upload(name: str) -> Upload | None:
    """The first date in the name is Brightspace's. The student's own file may have another."""
    matches = [match for form in _NAMES if (match := form.fullmatch(name))]
    if not matches:
        return None
    match = min(matches, key=lambda match: match.end("time"))
    attempt = _moment(match["time"])
    unread = f'The time "{match["time"]}" was not understood: check its lateness and its attempts.'
    return Upload(
        Owner(Brightspace.key, match["name"], match["id"]),
        match["file"] or "",
        attempt=attempt,
        reply_to=match["head"] + (match["joint"] or "/"),
        doubt="" if attempt else unread,
    )


def _moment(text: str) -> datetime | None:
    """`Mar 1, 2027 1015 AM`, `1 maart 2027 22_15` or `2027-03-01 10:15`."""
    if not (time := _TIME.fullmatch(text.strip())):
        return None
    words = [letters(word) for word in time["date"].split()]
    starts = enumerate(_MONTHS.split(), 1)
    months = [time["month"]] if time["month"] else []
    months += [n for n, start in starts if any(re.match(start, word) for word in words)]
    days = [time["day"]] if time["day"] else re.findall(r"\b\d\d?\b", time["date"])
    hour = int(time["hour"])
    if time["half"]:
        hour = hour % 12 + (12 if time["half"].lower() == "p" else 0)
    with suppress(ValueError):
        [month], [day] = months, days
        return datetime(int(time["year"]), int(month), int(day), hour, int(time["minute"]))
    return None
