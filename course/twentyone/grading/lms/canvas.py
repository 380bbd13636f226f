"""Canvas, after its source: content_zipper.rb, quiz_submission_zipper.rb, gradebook_importer.rb,
and `infer_comment_context_from_filename` for feedback."""

import re
from collections.abc import Iterator, Sequence

from twentyone.grading.lms.roster import KEYS, Roster, choose, columns, letters, points_in, titles
from twentyone.grading.lms.sheets import SheetRow, as_text, number, plain
from twentyone.grading.lms.system import (
    FileReader,
    Lms,
    Owner,
    RosterStanding,
    TableOfCells,
    Upload,
)

# Ids have no leading zero, which tells them from the 02 of 02_strategies.ipynb.
_ID = r"(?P<id>[1-9]\d*)"
_FILE = r"(?:(?P<serial>[1-9]\d*)_(?P<file>.+)|(?P<entry>(?:text|link)\.html))"
_STUDENT = re.compile(rf"(?P<name>[^\s.]*?)(?P<late>_LATE)?_{_ID}_{_FILE}")
_NUMBERED_GROUP = re.compile(rf"(?P<name>[^\s.]*?_\d\d?)_{_ID}_(?=\d{{3}}|text\.|link\.){_FILE}")
_ANONYMOUS = re.compile(rf"(?P<late>LATE_)?(?P<name>anon_(?P<id>[^\W_]+))_{_FILE}")
_QUIZ = re.compile(rf"(?P<name>[-\w]*?){_ID}(?P<quiz>_question_\d+)_{_FILE}")

_COLUMN = re.compile(r"(?P<title>.+) \(\d+\)")
_POINTS_ROW = "    Points Possible"
# The import drops every column with such words in its heading, as one of its own totals.
_TOTALS = re.compile(r"(Current|Final|Override) (Score|Points|Grade)")
_WORDS = ("incomplete", "complete")


class Canvas(Lms):
    key = "canvas"
    how_to_upload = "In Canvas: Grades, Import."
    how_to_hand_back = "In Canvas: the assignment, Re-Upload Submissions."

    def uploads(self, names: Sequence[str], read: FileReader) -> list[Upload | None]:
        # `project_1_101_9001_a` is group Project_1, unless students here have ids as small as 1.
        sure = [_STUDENT.fullmatch(name) for name in names if not _NUMBERED_GROUP.fullmatch(name)]
        small_ids = any(match and int(match["id"]) < 100 for match in sure)
        patterns = [_ANONYMOUS, _QUIZ, _NUMBERED_GROUP, _STUDENT]
        if small_ids:
            patterns.remove(_NUMBERED_GROUP)
        matches = (next(filter(None, (p.fullmatch(n) for p in patterns)), None) for n in names)
        return [_upload(match) if match else None for match in matches]

    def roster(self, heading: SheetRow, rows: list[SheetRow], asked: str | None) -> Roster | None:
        names = columns(heading, "student", "firstname", "lastname")
        if not names or len(columns(heading, "id", "section")) < 2:
            return None
        id_column = columns(heading, "id")[0]
        students = [row for row in rows if row.cell(id_column)]
        points = next(
            (r for r in rows if plain(_POINTS_ROW) in map(plain, r.cells)), SheetRow(0, [])
        )
        found = titles(heading, _COLUMN).items()
        graded = {i: title for i, title in found if "read only" not in plain(points.cell(i))}
        column, keys = choose(heading, graded, asked), columns(heading, *KEYS)
        out_of = points_in(points.cell(column))
        return Roster(self.key, heading, rows, students, id_column, names, keys, column, out_of)

    def rows_of(self, owner: Owner, roster: Roster) -> list[SheetRow]:
        """The roster's rows that this owner may be.

        In a quiz's files the id follows the name directly. If the name ends in digits, they
        look like the start of the id, so each place to cut is tried against the roster.
        """
        if roster.lms == self.key:
            for cut in range(1, len(owner.id)):
                for row in roster.with_id(owner.id[cut:]):
                    if letters(roster.name(row)) == letters(owner.name + owner.id[:cut]):
                        return [row]
        return super().rows_of(owner, roster)

    def standing(self, owner: Owner | None, row: SheetRow, roster: Roster) -> RosterStanding:
        name = roster.name(row)
        if not owner or owner.lms != self.key or _is_named(owner, row, roster):
            return RosterStanding()
        return RosterStanding(
            doubts=(
                f"The download calls this {owner.name}, and its id is that of {name}. If it is a"
                " group, Canvas copies the grade to the other members, though they are listed as"
                " having no submission.",
            )
        )

    def add_column(self, table: TableOfCells, title: str, out_of: float) -> int:
        column = super().add_column(table, title, out_of)
        for cells in table:
            if plain(cells[0]) == plain(_POINTS_ROW):
                cells[column] = str(out_of)
        return column

    def finish(self, table: TableOfCells, column: int, roster: Roster | None) -> Iterator[str]:
        if _TOTALS.search(title := table[0][column]):
            table[0][column] = _TOTALS.sub(r"\1-\2", title)
            yield (
                f'Canvas would take "{title}" for a total of its own and ignore it, so the upload'
                f' calls the column "{table[0][column]}".'
            )
        if roster and any(plain(row.cell(roster.column)) in _WORDS for row in roster.students):
            id_column = roster.id_column or 0
            for cells in table[1:]:
                if cells[id_column].strip() and (score := number(cells[column])) is not None:
                    is_complete = score > 0 and 2 * score >= (roster.points or 0)
                    cells[column] = "complete" if is_complete else "incomplete"
            yield (
                f'"{title}" is graded complete or incomplete, so the upload has those words.'
                " Half of the points or more is complete. To change one, override its total."
            )

    def new_gradebook(
        self, scores: list[tuple[Owner, str]], title: str, out_of: float
    ) -> TableOfCells:
        return [
            ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", title],
            [_POINTS_ROW, "", "", "", "", str(out_of)],
            *([as_text(o.name), o.id, "", "", "", s] for o, s in scores if not _is_anonymous(o)),
        ]

    def feedback(
        self, uploads: Sequence[Upload], rows: Sequence[SheetRow], roster: Roster | None
    ) -> list[tuple[str, Upload | None]]:
        """Canvas shows each file under the name of the student's own, so it must be of its kind."""
        return [
            (f"{upload.reply_to}feedback.{re.sub(r'.*[^a-zA-Z]', '', upload.file)}", upload)
            for upload in uploads
            if upload.reply_to
        ]


def _upload(match: re.Match[str]) -> Upload:
    part = match.groupdict()
    owner = Owner(Canvas.key, part["name"].rstrip("_") or part["id"], part["id"])
    # The first two parts that are all digits are taken for the ids, so leave the name out.
    returnable = part["serial"] and not part.get("quiz") and not _is_anonymous(owner)
    return Upload(
        owner,
        part["file"] or part["entry"],
        late=bool(part.get("late")),
        serial=int(part["serial"] or 0),
        reply_to=f"student_{owner.id}_{part['serial']}_" if returnable else "",
    )


def _is_anonymous(owner: Owner) -> bool:
    return owner.name.startswith("anon_")


def _is_named(owner: Owner, row: SheetRow, roster: Roster) -> bool:
    """A quiz drops the letters that are not ASCII, and may give a name's last digits to the id."""
    in_ascii = roster.name(row).encode("ascii", "ignore").decode()
    return (
        row in roster.named(owner.name)
        or owner.name == owner.id
        or letters(owner.name + owner.id) == letters(in_ascii + row.cell(roster.id_column))
    )
