"""Tables as spreadsheets really save them, and as a spreadsheet may safely open them."""

import codecs
import csv
import io
import re
import unicodedata
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from twentyone.support.errors import UserError
from twentyone.support.text import decode

BOM = "\ufeff"  # tells Excel that a file is UTF-8
_FORMULA = ("=", "+", "-", "@")


class SheetRow(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int | None) -> str:
        """A cell without its padding; empty where the row is short."""
        return self.cells[column].strip() if column is not None and column < len(self.cells) else ""


class Sheet(NamedTuple):
    rows: list[SheetRow]  # without the empty ones
    delimiter: str
    has_bom: bool  # it starts with UTF-8's byte order mark


def read_text(path: Path) -> str:
    """The text of an instructor's file, whichever way Notepad or Excel saved it."""
    if not path.is_file():
        raise UserError(f"There is no file {path}. Check the path.")
    content = path.read_bytes()
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise UserError(f"{path} is not a text file. Save it as CSV UTF-8, and give that.")
    text = decode(content)
    if "\0" in text:
        raise UserError(f"{path} is not a text file. Save it again as UTF-8 text.")
    return text


def read_sheet(path: Path) -> Sheet:
    """Read a table with whichever delimiter splits most of its rows alike, or a workbook."""
    if path.is_file() and path.read_bytes().startswith(b"PK\x03\x04"):
        return Sheet(_without_margin(_workbook_rows(path)), ",", has_bom=False)
    text = re.sub(r'\A"?sep=.\W*?\n', "\n", read_text(path))
    has_bom = path.read_bytes().startswith(codecs.BOM_UTF8)
    try:
        delimiter = max(",;\t|", key=lambda each: _evenness(_rows(text, each, strict=False)))
        rows = list(_rows(text, delimiter, strict=True))
    except csv.Error as error:
        raise UserError(
            f"{path} has a quotation mark that is out of place or never closed ({error})."
            " Correct it, or save the file again from a spreadsheet."
        ) from None
    return Sheet(_without_margin(rows), delimiter, has_bom)


def _workbook_rows(path: Path) -> list[SheetRow]:
    """The sheet that was open when the workbook was saved, with the values of its formulas."""
    from openpyxl import load_workbook

    try:
        with warnings.catch_warnings(action="ignore"):  # about styles that it does not keep
            book = load_workbook(io.BytesIO(path.read_bytes()), data_only=True)
        sheets = sorted(book.worksheets, key=lambda sheet: sheet is not book.active)
        tables = (
            [[_shown(cell.value, cell.number_format) for cell in row] for row in sheet.iter_rows()]
            for sheet in sheets
        )
        table = next((table for table in tables if any(map(any, table))), [])
    except Exception:  # a damaged workbook raises errors of a dozen kinds
        raise UserError(
            f"{path} cannot be read as an .xlsx workbook. Save it as CSV UTF-8, and give that."
        ) from None
    return [
        SheetRow(line, cells) for line, cells in enumerate(table, 1) if any(map(str.strip, cells))
    ]


def _shown(value: object, form: str) -> str:
    """A cell as it looks in the spreadsheet, which keeps 50% as 0.5 and 007 as 7."""
    if isinstance(value, bool) or not isinstance(value, int | float):
        return "" if value is None else str(value).removesuffix(" 00:00:00")
    if "%" in form:
        return f"{100 * value:.15g}%"
    return f"{value:.15g}".zfill(len(form) if set(form) == {"0"} else 0)


def _rows(text: str, delimiter: str, strict: bool) -> Iterator[SheetRow]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, strict=strict)
    for cells in reader:
        if any(cell.strip() for cell in cells):
            yield SheetRow(reader.line_num, cells)


def _without_margin(rows: list[SheetRow]) -> list[SheetRow]:
    """Drop the empty columns on either side, which spreadsheets add."""
    used = [column for row in rows for column, cell in enumerate(row.cells) if cell.strip()]
    first, last = min(used, default=0), max(used, default=0)
    return [SheetRow(row.line, row.cells[first : last + 1]) for row in rows]


def _evenness(rows: Iterable[SheetRow]) -> tuple[int, int]:
    widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
    return max(((count, width) for width, count in widths.items()), default=(0, 0))


def plain(text: str) -> str:
    """A form for comparing that forgets what Excel changes: case, spaces, leading zeros, `.0`."""
    text = " ".join(unicodedata.normalize("NFKC", text).casefold().split()).removeprefix("'")
    whole = re.fullmatch(r"0*([0-9]+)(?:[.,]0{1,2})?", text)
    return whole[1] if whole else text


def number(text: str) -> float | None:
    """7.5, 7,5, 7.5E+00 or 1,000.00. None for anything else, and for 1,000, which could be 1."""
    text = text.strip()
    if grouped := re.fullmatch(r"(\d{1,3}(?:[., ]\d{3})+)[.,](\d{1,2})", text):
        return float(re.sub(r"\D", "", grouped[1]) + "." + grouped[2])
    if re.fullmatch(r"\d([.,]\d+)?[eE][-+]0?\d", text):
        return float(text.replace(",", "."))
    if re.fullmatch(r"\d{0,9}([.,]\d+)?", text) and not re.fullmatch(r"|[1-9]\d{0,2},\d{3}", text):
        return float(text.replace(",", "."))
    return None


def rounded(points: float) -> float:
    """To two places, and 7 for 7.0."""
    points = round(points + 1e-9, 2)  # so that a half rounds up, whatever binary makes of it
    return int(points) if points == int(points) else points


def as_text(text: str) -> str:
    """Keep a spreadsheet from running a student's words as a formula."""
    return f"'{text}" if text.lstrip().startswith(_FORMULA) else text


def csv_line(cells: Iterable[object], delimiter: str = ",", *, quoted: bool = False) -> str:
    line = io.StringIO()
    writer = csv.writer(
        line, delimiter=delimiter, quoting=csv.QUOTE_ALL if quoted else csv.QUOTE_MINIMAL
    )
    writer.writerow(cells)
    return line.getvalue()


def report_lines(rows: Iterable[Iterable[object]]) -> Iterator[str]:
    """A table of ours, for Excel: any script shows, and text stays text."""
    yield BOM
    for row in rows:
        yield csv_line(as_text(cell) if isinstance(cell, str) else cell for cell in row)
