"""Reading one notebook or script, as people really save it."""

import json
import re
from typing import Any, NamedTuple

from twentyone.grading.collect.script import marimo_cells, split_script, with_magics
from twentyone.grading.types import File
from twentyone.support.errors import UserError
from twentyone.support.notebooks import why_not_json
from twentyone.support.text import counted, decode, plain_line_ends

MAX_CODE_CHARACTERS = 1_000_000  # in one file; the whole course has a small fraction of that
MAX_CELLS = 5_000

_CELL_TYPES = ("code", "markdown", "raw", "heading", "html", "plaintext")  # with the old formats'
_STRAY_NULS = 3  # each costs only its own cell; more mean that the file is not text
_CODE_NAME = re.compile(r"\.(ipynb|py)( ?\(\d+\)|-\d+)?(\.txt|\.json)?\s*$", re.IGNORECASE)
_OTHER_FORMATS = (
    (re.compile(r"%PDF-"), "a PDF"),
    (re.compile(r"PK\x03\x04"), "a zip archive or a Word document"),
    (re.compile(r"\{\\rtf"), "a rich-text document"),
    (re.compile(r"<(!doctype|html|head|body|\?xml)", re.IGNORECASE), "a web page"),
    (re.compile(r"version https://git-lfs"), "a Git LFS pointer"),
)
_EXPORTS = {".pdf": "a PDF", ".html": "a web page", ".htm": "a web page", ".docx": "a document"}
_HAND_IN = "Hand in the notebook itself (the .ipynb file)."


class Cell(NamedTuple):
    """A notebook's cell, or a script's top-level statement."""

    number: int  # from 1: the cell's place among cells of every kind, or the statement's line
    kind: str  # "code", "markdown" or "raw"
    source: str


class Document(NamedTuple):
    name: str
    cells: list[Cell]
    is_notebook: bool
    remarks: tuple[str, ...] = ()  # on how it was read; each follows the file's name

    def place(self, number: int) -> str:
        return f"cell {number}" if self.is_notebook else f"line {number}"


def is_code(name: str) -> bool:
    """Whether a file of this name is meant as a notebook or a Python script."""
    return _CODE_NAME.search(name) is not None


def is_script(name: str) -> bool:
    found = _CODE_NAME.search(name)
    return found is not None and found[1].lower() == "py"


def holds_code(file: File) -> bool:
    """Whether a file is named as a notebook or a script, or is a notebook under another name."""
    if is_code(file.name):
        return True
    start = decode(file.content[:400]).lstrip()
    return re.match(r'\{\s*"(cells|nbformat|nbformat_minor)"\s*:', start) is not None


def why_ignored(name: str) -> str | None:
    """What to say about an export that was handed in. Other files need no word."""
    for suffix, kind in _EXPORTS.items():
        if name.lower().endswith(suffix):
            return f"{name} is {kind}, which cannot be run. {_HAND_IN}"
    return None


def read(file: File) -> Document:
    """The cells of a file, going by its content more than its name. UserError gives the cause."""
    text = decode(file.content)
    try:
        document = _parse(file.name, text)
        if len(document.cells) > MAX_CELLS:
            raise UserError(f"it has more than {MAX_CELLS:,} cells or statements. Split it up.")
        _within_limit(sum(len(cell.source) for cell in document.cells if cell.kind == "code"))
    except UserError as cause:
        raise UserError(f"{file.name} could not be read: {cause}") from None
    return document


def _within_limit(characters: int) -> None:
    if characters > MAX_CODE_CHARACTERS:
        raise UserError(
            f"it holds more than {MAX_CODE_CHARACTERS:,} characters of code. "
            "Delete any data that was pasted into it."
        )


def _parse(name: str, text: str) -> Document:
    start = text.lstrip()[:200]
    if not start:
        raise UserError("it is empty. Save it again, and check its size before handing it in.")
    for signature, kind in _OTHER_FORMATS:
        if signature.match(start):
            raise UserError(f"despite its name it is {kind}. {_HAND_IN}")
    if text.count("\0") > _STRAY_NULS:
        raise UserError(f"it is not text, or was damaged on the way. {_HAND_IN}")
    if start.startswith("{") and (not is_script(name) or '"cell_type"' in text):
        notebook, rest = _json(text)
        return _notebook(name, notebook, rest)
    if not is_script(name) and not re.search(r"^(def|from|import) ", text, re.MULTILINE):
        raise UserError(f"it is neither a notebook nor Python code. {_HAND_IN}")
    _within_limit(len(text))
    if sources := marimo_cells(text):
        remark = "is a marimo notebook. Its cells are numbered in the order in which they run."
        cells = [Cell(number, "code", source) for number, source in enumerate(sources, 1)]
        return Document(name, cells, True, (remark,))
    statements = split_script(with_magics(text), MAX_CELLS + 1)
    cells = [Cell(line, "code", source) for line, source in statements]
    return Document(name, cells, is_notebook=False)


def _json(text: str) -> tuple[Any, str]:
    """The JSON that the text starts with, and whatever follows it."""
    text = text.strip()
    try:
        data, end = json.JSONDecoder(strict=False).raw_decode(text)
        return data, text[end:].strip()
    except json.JSONDecodeError as error:
        cause = why_not_json(error)
    except (RecursionError, ValueError):
        cause = "it is damaged"
    raise UserError(
        f"{cause}. Jupyter cannot open this copy either. Hand in the one that you worked in, "
        "or the earlier one that Jupyter keeps in the folder .ipynb_checkpoints."
    )


def _notebook(name: str, notebook: dict[str, Any], rest: str) -> Document:
    """`rest` is the text that follows the notebook's last brace."""
    saved = _saved_cells(notebook)
    remarks = []
    if rest:
        remarks.append(
            f"goes on after the notebook's end. Those {len(rest):,} characters were left out."
        )
    unknown = [n for n, cell in saved.items() if cell.get("cell_type", "code") not in _CELL_TYPES]
    if unknown:
        remarks.append(
            f"has {counted(len(unknown), 'cell')} of a type that Jupyter does not know, starting "
            f"at cell {unknown[0]}. Such a cell is read as text, and is not run."
        )
    cells = [_cell(number, cell) for number, cell in saved.items()]
    return Document(name, cells, True, tuple(remarks))


def _saved_cells(notebook: dict[str, Any]) -> dict[int, dict[str, Any]]:
    """By number. Formats 2 and 3 keep cells in worksheets, and code under "input"."""
    sheets = notebook.get("worksheets") if "cells" not in notebook else [notebook]
    if not isinstance(sheets, list) or not all(
        isinstance(sheet, dict) and isinstance(sheet.get("cells"), list) for sheet in sheets
    ):
        raise UserError(f"it is JSON, but not a notebook: it has no list of cells. {_HAND_IN}")
    cells = [cell for sheet in sheets for cell in sheet["cells"]]
    return {number: cell for number, cell in enumerate(cells, 1) if isinstance(cell, dict)}


def _cell(number: int, cell: dict[str, Any]) -> Cell:
    source = cell.get("source", cell.get("input"))
    lines = [line for line in _as_list(source) if isinstance(line, str)]
    unended = not any(line.endswith(("\n", "\r")) for line in lines)  # as format 2 wrote them
    text = ("\n" if unended and "input" in cell else "").join(lines)
    kind = cell.get("cell_type", "code")
    return Cell(number, kind if kind in ("code", "raw") else "markdown", plain_line_ends(text))


def _as_list(value: object) -> list[object]:
    return value if isinstance(value, list) else [value]
