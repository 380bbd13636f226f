"""Which cells are the course's own: those whose text is that of a cell that we released.

`released.json` has the id and the hash of every cell of every earlier release. This release's
entry there stays empty, as its notebooks are at hand. `tests/support/record_cells.py` fills it in
when the next release is begun.
"""

import hashlib
import json
from functools import cache
from pathlib import Path

from twentyone.support.notebooks import source_of
from twentyone.support.shipped import shipped_notebooks
from twentyone.support.text import plain_line_ends

RECORD = Path(__file__).with_name("released.json")


def cell_hash(kind: str, text: str) -> str:
    """What a released notebook notes for each cell. `kind` is "code", "markdown" or "raw"."""
    return hashlib.sha256(f"{kind} {text}".encode(errors="replace")).hexdigest()[:12]


def possible_hashes(text: str) -> set[str]:
    """The hashes that a cell had, if only its kind or its outer blank space has changed since."""
    text = plain_line_ends(text)
    forms = {text, text.strip(), text.strip() + "\n"}
    return {cell_hash(kind, form) for kind in ("code", "markdown") for form in forms}


def is_released(text: str) -> bool:
    """Whether some cell has this text, in the notebooks of this release or of an earlier one."""
    hashes = possible_hashes(text)
    return bool(hashes & _earlier_hashes() or hashes & _shipped_hashes())


@cache
def earlier_releases() -> dict[str, dict[str, dict[str, str]]]:
    """The hash of each cell, in order: `earlier_releases()["1.1.0"]["02_strategies"][cell_id]`."""
    record: dict[str, dict[str, str]] = json.loads(RECORD.read_bytes())
    return {
        release: {name: hashes_by_id(cells) for name, cells in notebooks.items()}
        for release, notebooks in record.items()
        if notebooks
    }


def hashes_by_id(cells: str) -> dict[str, str]:
    """Read a text of the form "id:hash id:hash"."""
    return dict(word.split(":") for word in cells.split())


@cache
def _earlier_hashes() -> set[str]:
    notebooks = (cells for release in earlier_releases().values() for cells in release.values())
    return {each for cells in notebooks for each in cells.values()}


@cache
def _shipped_hashes() -> set[str]:
    cells = (
        cell for path in shipped_notebooks() for cell in json.loads(path.read_bytes())["cells"]
    )
    return {cell_hash(cell["cell_type"], source_of(cell)) for cell in cells}
