"""Bringing a newer edition's text into a started notebook, around the student's own work.

A cell that still has the hash with which it was handed out is untouched, and only such a cell is
ever replaced or removed.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from twentyone.support.headings import release_order
from twentyone.support.notebooks import JsonCell, Notebook, headings_of, names_bound, source_of
from twentyone.support.released import earlier_releases, possible_hashes
from twentyone.support.stamps import Stamp, has_hash, hash_of, released_stamps, stamp_of

_TOP = ""  # stands for the top of the notebook, where an id stands for a cell


class Merged(NamedTuple):
    notebook: Notebook
    changes: Counter[str]  # how many cells were "corrected", "added" and "removed"
    kept: list[int]  # the cells, from 1, that were corrected but that the student had changed
    clashes: list[str]  # the student's names, for whose sake some new code was left out


def why_not_merged(started: Notebook, edition: Notebook, earlier: Notebook | None) -> str:
    """If the notebook is from another edition, words that follow "since". Otherwise nothing.

    `earlier` is the notebook as the folder's record has it, if that has the new handout's title.
    """
    if not (headings_of(started) and headings_of(edition)):
        return ""
    theirs, ours = headings_of(started)[0], headings_of(edition)[0]
    give_handout = "To bring in its corrections, add --from and the folder or zip of that handout."
    if theirs.chapter != ours.chapter:
        return f"it holds {theirs.chapter}."
    if theirs.exercises is not None and ours.exercises is None:
        return f"it is from your instructor's handout. {give_handout}"
    if theirs.exercises is None and ours.exercises is not None:
        return "it is not from this handout."
    if theirs.exercises is not None and ours.exercises is not None:
        asked_then, asked_now = set(theirs.exercises), set(ours.exercises)
        asks_the_same = asked_then <= asked_now and theirs.personal == ours.personal
        is_from_record = earlier and (
            theirs in headings_of(earlier) or stamp_of(started) == stamp_of(earlier)
        )
        is_corrected = is_from_record and not asked_then.isdisjoint(asked_now)
        if not (asks_the_same or is_corrected):
            return f"it is from another handout. {give_handout}"
    if release_order(theirs.version or "") > release_order(ours.version or theirs.version or ""):
        return f"it is from release {theirs.version}, which is newer than {ours.version}."
    is_of_old_course = theirs.exercises is None and theirs.version in earlier_releases()
    if is_of_old_course and _is_reworked(started, edition):
        return "it is your instructor's own edition of this chapter."
    return ""


def _is_reworked(started: Notebook, edition: Notebook) -> bool:
    """Was it handed out with other cells than any release of its chapter had?"""
    noted, releases = stamp_of(started), released_stamps(started)
    if noted is None or not releases:
        return False
    # The first code cell differs with the address from which the package is installed.
    first = next(cell["id"] for cell in edition["cells"] if cell["cell_type"] == "code")
    known = [*releases, stamp_of(edition) or {}]
    return all(noted | {first: ""} != each | {first: ""} for each in known)


def merged(started: Notebook, edition: Notebook, earlier: Notebook | None = None) -> Merged:
    """The started notebook with the edition's corrections and new cells.

    `earlier` is the notebook as the folder's record has it, if there is one.
    """
    old = _as_handed_out(started, edition, earlier)
    new = {cell["id"]: cell for cell in edition["cells"]}
    placed = list(zip(started["cells"], _origins(started["cells"], old, new), strict=True))
    own_names: set[str] = set()
    for cell, name in placed:
        if not has_hash(cell, old.get(name)):
            own_names |= names_defined(cell) - names_defined(new.get(name))
    changes: Counter[str] = Counter()
    clashes: set[str] = set()
    outdated: list[JsonCell] = []

    # Each cell of the edition heads a run of cells; the student's own follow the one above them.
    runs: dict[str, list[JsonCell]] = {_TOP: []}
    run = runs[_TOP]
    for cell, name in placed:
        is_changed = not has_hash(cell, old.get(name))
        if name not in new:
            if is_changed:
                run.append(cell)
            else:
                changes["removed"] += 1
            continue
        run = runs[name] = [cell]
        if is_changed:
            if hash_of(new[name]) != old.get(name) and not has_hash(cell, hash_of(new[name])):
                outdated.append(cell)
        elif clash := (names_defined(new[name]) - names_defined(cell)) & own_names:
            clashes |= clash
        elif hash_of(new[name]) != old[name] or _pictures(new[name]) != _pictures(cell):
            run[0] = new[name]
            changes["corrected"] += 1

    order = _order(runs, old, new)
    above = _TOP
    for name, cell in new.items():
        if name not in old and name not in runs:
            if clash := names_defined(cell) & own_names:
                clashes |= clash
            else:
                runs[name] = [cell]
                order.insert(order.index(above) + 1, name)
                changes["added"] += 1
        if name in runs:
            above = name

    cells = [cell for name in order for cell in runs[name]]
    kept = [n for n, cell in enumerate(cells, 1) if any(cell is other for other in outdated)]
    metadata = {**(started.get("metadata") or {}), "twentyone": edition["metadata"]["twentyone"]}
    with_ids = _with_ids([(name, runs[name]) for name in order])
    result = {**started, "cells": with_ids, "metadata": metadata, "nbformat_minor": 5}
    return Merged(result, changes, kept, sorted(clashes))


def names_defined(cell: JsonCell | None) -> set[str]:
    return names_bound(source_of(cell)) if cell and cell["cell_type"] == "code" else set()


def _pictures(cell: JsonCell) -> dict[str, dict[str, str]]:
    """Its attachments, whether an editor saved each as one text or as a list of lines."""
    attachments = cell.get("attachments") or {}
    return {
        name: {kind: "".join("".join(content).split()) for kind, content in forms.items()}
        for name, forms in attachments.items()
    }


def _order(
    runs: Mapping[str, list[JsonCell]], old: Stamp, new: Mapping[str, JsonCell]
) -> list[str]:
    """The edition's order, unless the student has their own, or it would reorder their work."""
    present, editions = list(runs), [_TOP, *(name for name in new if name in runs)]
    is_rearranged = [name for name in old if name in runs] != [n for n in present if n in old]
    with_work = [
        name
        for name, run in runs.items()
        if any(cell is not new.get(name) and not has_hash(cell, old.get(name)) for cell in run)
    ]
    if is_rearranged or with_work != [name for name in editions if name in with_work]:
        return present
    return editions


def _as_handed_out(started: Notebook, edition: Notebook, earlier: Notebook | None) -> Stamp:
    """The notebook's own stamp. If it has none, the known stamp that its cells fit best."""
    if (noted := stamp_of(started)) is not None:
        return noted
    known = [stamp_of(earlier) if earlier else None, *released_stamps(started), stamp_of(edition)]
    hashes = set().union(*(possible_hashes(source_of(cell)) for cell in started["cells"]))

    def fit(stamp: Stamp) -> tuple[int, int]:
        """How many of its cells are here, and then how few are not."""
        return len(hashes.intersection(stamp.values())), -len(stamp)

    return max((stamp for stamp in known if stamp is not None), key=fit)


def _origins(cells: list[JsonCell], old: Stamp, new: Mapping[str, JsonCell]) -> list[str]:
    """The id of the released cell that each one is, or "" for a cell that the student added.

    Some editors lose ids. Then a cell is known by its text, by what it defines, or by its place.
    """
    new_hashes = {name: hash_of(cell) for name, cell in new.items()}

    def by_id(cell: JsonCell) -> list[str]:
        ids = [cell.get("id"), (cell.get("metadata") or {}).get("id")]  # Colab has it there
        return [name for name in (*old, *new) if name in ids]

    def by_text(cell: JsonCell) -> list[str]:
        hashes = {hash_of(cell), *possible_hashes(source_of(cell))}
        return [name for name, noted in (*old.items(), *new_hashes.items()) if noted in hashes]

    def by_definition(cell: JsonCell) -> list[str]:
        defined = names_defined(cell)
        return [name for name in old if defined and defined & names_defined(new.get(name))]

    origins = [""] * len(cells)
    for candidates in (by_id, by_text, by_definition):
        for index, cell in enumerate(cells):
            if not origins[index]:
                origins[index] = next((n for n in candidates(cell) if n not in origins), "")

    if any(map(by_id, cells)):
        return origins
    # Between two known cells, as many unknown ones as are missing there are those, changed.
    places = {name: place for place, name in enumerate(old)}
    known = [(index, places[name]) for index, name in enumerate(origins) if name in places]
    for (first, start), (last, end) in pairwise([(-1, -1), *known, (len(cells), len(old))]):
        unknown = [index for index in range(first + 1, last) if not origins[index]]
        missing = [name for name in list(old)[start + 1 : end] if name not in origins]
        if len(unknown) == len(missing):
            for index, name in zip(unknown, missing, strict=True):
                if name in new and new[name]["cell_type"] == cells[index]["cell_type"]:
                    origins[index] = name
    return origins


def _with_ids(runs: Sequence[tuple[str, list[JsonCell]]]) -> list[JsonCell]:
    """Each released cell gets its id back. Jupyter wants an id on each cell, and none twice."""
    taken = {name for name, _ in runs}
    cells: list[JsonCell] = []
    for head, run in runs:
        for index, cell in enumerate(run):
            name = cell.get("id")
            if index == 0 and head != _TOP:
                name = head
            elif not isinstance(name, str) or name in taken:
                name = f"own-{len(cells)}-{hash_of(cell)}"
            taken.add(name)
            cells.append({**cell, "id": name})
    return cells
