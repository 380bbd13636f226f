"""Putting the personal exercises into a worked notebook."""

import json
import re
from collections.abc import Sequence

from twentyone.checking.personal.drawing import (
    ABOUT_LOGIN,
    DRAWN,
    LOGIN,
    personal_exercises,
    variant,
)
from twentyone.checking.personal.variants import Draw
from twentyone.publishing.updating import names_defined
from twentyone.support.errors import UserError
from twentyone.support.notebooks import JsonCell, Notebook, chapters_named, source_of

_END = re.compile(r"(?m)^## What you have learned|\Acheck\(\)")
_TABLE = re.compile(r"(?m)(^\|.*\n)+\n*")


def personalised(worked: Notebook, name: str, draws: Sequence[Draw]) -> Notebook:
    """With a cell for the login, and each drawn exercise's statement and worked answer.

    The login has a cell to itself, so that `update` can still correct the first cell.
    """
    cells = [{**cell, "source": source_of(cell)} for cell in worked["cells"]]
    for draw in draws:
        personal = personal_exercises()[draw.exercise][1]
        if personal.introduction:
            _add(cells, draw, personal.introduction)
        else:
            _replace(cells, draw, name)
        for cell in cells:
            for old, new in personal.reworded.items():
                cell["source"] = cell["source"].replace(old, new)
    if draws:
        first = next((n for n, c in enumerate(cells) if chapters_named({"cells": [c]})), 0)
        login = json.dumps(draws[0].login, ensure_ascii=False)
        code = f"from twentyone import my_exercise\n\n{LOGIN} = {login}"
        about = _cell("markdown", "about-login", ABOUT_LOGIN)
        cells[first + 1 : first + 1] = [about, _cell("code", "login", code)]
    return {**worked, "cells": cells}


def _replace(cells: list[JsonCell], draw: Draw, name: str) -> None:
    """The public statement goes: its table, and all from the word Exercise on."""
    places = [n for n, cell in enumerate(cells) if draw.exercise in names_defined(cell)]
    above, answer = cells[places[0] - 1], cells[places[0]]
    lead_in, found, _ = above["source"].partition("**Exercise")
    stands_alone = len(places) == 1 and len(names_defined(answer)) == 1
    if not (stands_alone and found and above["cell_type"] == "markdown"):
        raise UserError(
            f"{name}: `{draw.exercise}` cannot be made personal. Define it once, in a cell of its "
            "own, under a Markdown cell in which its statement begins with **Exercise.**"
        )
    above["source"] = _TABLE.sub("", lead_in).strip() or DRAWN
    answer["source"] = variant(draw).solution
    cells.insert(places[0], _statement(draw))


def _add(cells: list[JsonCell], draw: Draw, introduction: str) -> None:
    """It goes above the chapter's summary, or else above its last checks."""
    ends = (n for n, cell in enumerate(cells) if _END.search(cell["source"]))
    place, name = next(ends, len(cells)), draw.exercise
    if place < len(cells) and (before := _END.split(cells[place]["source"])[0]):
        cells.insert(place, _cell("markdown", f"{name}-before", before.strip()))
        place += 1
        cells[place]["source"] = cells[place]["source"].removeprefix(before)
    cells[place:place] = [
        _cell("markdown", f"{name}-introduction", introduction),
        _statement(draw),
        _cell("code", f"{name}-answer", variant(draw).solution),
        _cell("code", f"{name}-check", f'check("{name}")  # stuck? run hint("{name}")'),
    ]


def _statement(draw: Draw) -> JsonCell:
    """Every student gets the same file, so a cell shows the statement. A key has it in print."""
    if draw.login:
        return _cell("markdown", f"{draw.exercise}-statement", variant(draw).statement)
    code = f'my_exercise("{draw.exercise}")  # run this cell to read your own exercise'
    return _cell("code", f"{draw.exercise}-statement", code)


def _cell(kind: str, name: str, source: str) -> JsonCell:
    return {"cell_type": kind, "id": f"personal-{name}", "metadata": {}, "source": source}
