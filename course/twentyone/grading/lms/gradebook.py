"""The file to upload: the instructor's own export with one column filled, or a new one."""

import codecs
from collections.abc import Mapping
from dataclasses import dataclass, field

from twentyone.grading.lms.known import SYSTEMS, system
from twentyone.grading.lms.matching import Matching
from twentyone.grading.lms.sheets import as_text, csv_line, number, plain, rounded
from twentyone.grading.lms.system import Lms, Owner, TableOfCells

FILE_NAMES = (*(f"{key}.csv" for key in (*SYSTEMS, Lms.key)), "blackboard.xls")


@dataclass
class Gradebook:
    file_name: str
    content: bytes = b""
    remarks: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    doubts: list[tuple[str, str]] = field(default_factory=list)  # (student, sentence)


def filled(
    matching: Matching,
    owners: Mapping[str, Owner | None],
    shares: Mapping[str, float],
    out_of: float,
    title: str,
) -> Gradebook:
    """The roster with each student's share of its column's points. Other cells stay as they are."""
    roster, lms = matching.roster, system(matching.roster.lms)
    width = len(roster.heading.cells)
    lines = {r.line: [*r.cells, *[""] * width][:width] for r in [roster.heading, *roster.rows]}
    table, column = list(lines.values()), roster.column
    if column is None:
        column = lms.add_column(table, as_text(title), out_of)
    book = Gradebook("blackboard.xls" if roster.tabs else f"{lms.key}.csv")
    graded = [(student, row) for student in shares for row in matching.rows.get(student, [])]
    for student, row in graded:
        cells, owner = lines[row.line], owners[student]
        if plain(cells[column]) == "ex":
            book.remarks.append(f"{roster.name(row)} is excused in the roster, and stays so.")
            continue
        cells[column] = str(rounded(shares[student] * (roster.points or out_of)))
        if (
            owner
            and owner.lms == roster.lms
            and plain(owner.id) == plain(row.cell(roster.id_column))
        ):
            cells[roster.id_column or 0] = owner.id  # Excel drops a username's leading zeros
    book.warnings += lms.finish(table, column, roster)
    book.remarks.append(f'The scores are in the column "{table[0][column]}".')
    if roster.points and roster.points != out_of:
        book.remarks.append(
            f"They are scaled from {out_of} points to its {rounded(roster.points)}."
        )
    elif not roster.points:
        book.remarks.append(f"The roster gives it no points, so they are out of {out_of}.")
    replaced = 0
    for student, row in graded:
        old, new = row.cell(roster.column), lines[row.line][column]
        before, now = _worth(old), _worth(new)
        if before is not None and before != now:
            replaced += 1
        if (before or 0) > (now or 0) or (before is None and _is_grade(old) and old != new):
            change = "replaces" if before is None else "lowers"
            sentence = f"The upload {change} the grade of {roster.name(row)}, from {old} to {new}."
            book.doubts.append((student, sentence))
    if replaced:
        book.remarks.append(f"It replaces {replaced} of the grades that the column already held.")
    if roster.tabs:  # as the LMS exports it, whatever Excel did
        text = "".join(csv_line(row, "\t") for row in table)
        book.content = codecs.BOM_UTF16_LE + text.encode("utf-16-le")
    else:
        book.content = _with_commas(table, lms).encode("utf-8-sig" if roster.has_bom else "utf-8")
    book.remarks += filter(None, [lms.how_to_upload])
    return book


def made(
    owners: Mapping[str, Owner | None], shares: Mapping[str, float], out_of: float, title: str
) -> Gradebook | None:
    """With no roster, the least that an import needs, from the ids in the download."""
    keys = {owner.lms for owner in owners.values() if owner}
    if len(keys) != 1:
        return None
    lms, title = system(keys.pop()), as_text(title)
    scores = [(o, str(rounded(share * out_of))) for s, share in shares.items() if (o := owners[s])]
    table = lms.new_gradebook(scores, title, out_of)
    listed = len(table) - len(lms.new_gradebook([], title, out_of))
    if not listed and (scores or not table):
        return None
    book = Gradebook(f"{lms.key}.csv")
    book.warnings += lms.finish(table, len(table[0]) - 1, None)
    book.content = _with_commas(table, lms).encode()
    book.remarks += [
        f"Its scores are out of {out_of}. With --roster they are scaled to your own column.",
        lms.how_to_upload,
    ]
    if lms.key == "moodle":
        book.warnings.append("For teams, or a Moodle that is not in English, give --roster.")
    if left_out := len(shares) - listed:
        book.remarks.append(f"It leaves out {left_out} whose files carry no id. See grades.csv.")
    return book


def _worth(cell: str) -> float | None:
    return {"incomplete": 0, "complete": 1}.get(plain(cell), number(cell))


def _is_grade(cell: str) -> bool:
    """A letter or a percentage, and no words such as "Needs Grading"."""
    return cell.endswith("%") or cell.rstrip("+-") in tuple("ABCDEF")


def _with_commas(table: TableOfCells, lms: Lms) -> str:
    return "".join(csv_line(row, quoted=lms.quotes_every_cell) for row in table)
