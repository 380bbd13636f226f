"""A released notebook notes a hash of each cell, so that we can tell what a student has changed."""

import hashlib
import json

from twentyone.support.notebooks import JsonCell, Notebook, chapters_named, source_of
from twentyone.support.released import cell_hash, earlier_releases, hashes_by_id, possible_hashes

Stamp = dict[str, str]  # the hash of each cell as it was handed out, by id and in order


def hash_of(cell: JsonCell) -> str:
    return cell_hash(cell["cell_type"], source_of(cell))


def has_hash(cell: JsonCell, noted: str | None) -> bool:
    """Is it the cell that had this hash? Editors such as Colab trim the blank space around it."""
    return noted == hash_of(cell) or noted in possible_hashes(source_of(cell))


def stamp(notebook: Notebook) -> Notebook:
    """Give each cell an id of its own, and note how it is handed out."""
    hashes: Stamp = {}
    for cell in notebook["cells"]:
        name = cell.get("id") or hash_of(cell)
        while name in hashes:
            name = f"{hash_of(cell)}-{len(hashes)}"
        cell["id"], hashes[name] = name, hash_of(cell)
    notebook["metadata"]["twentyone"] = {"cells": " ".join(map(":".join, hashes.items()))}
    return notebook


def stamp_of(notebook: Notebook) -> Stamp | None:
    """None for a notebook of release 1.0.0, and for one whose editor dropped the note."""
    try:
        noted = notebook["metadata"]["twentyone"]["cells"]
        return hashes_by_id(noted)
    except (LookupError, TypeError, ValueError, AttributeError):
        return None


def released_stamps(notebook: Notebook) -> list[Stamp]:
    """The stamps that this notebook's chapter had in earlier releases, oldest first."""
    chapter = (chapters_named(notebook) or ["00_welcome"])[0]
    return [release[chapter] for release in earlier_releases().values() if chapter in release]


def is_untouched(notebook: Notebook) -> bool:
    """Is every cell as it was handed out?"""
    match notebook:
        case {"metadata": {"twentyone": {"as_released": str(whole)}}}:  # as release 1.0.0 noted it
            sources = json.dumps([source_of(cell) for cell in notebook["cells"]])
            return hashlib.sha256(sources.encode()).hexdigest()[:16] == whole
    noted = stamp_of(notebook)
    stamps = released_stamps(notebook) if noted is None else [noted]
    hashes = [hash_of(cell) for cell in notebook["cells"]]
    return any(hashes == list(each.values()) for each in stamps)
