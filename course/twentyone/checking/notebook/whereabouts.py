"""Telling a student where they are: why an answer is not found, and which chapter is next."""

import difflib
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from html import escape
from pathlib import Path
from types import FunctionType
from urllib.parse import quote

from twentyone import __version__
from twentyone.checking.answers import is_blank
from twentyone.checking.catalogue import Catalogue, Part, course
from twentyone.checking.notebook.saved_work import answered_in, saved_work
from twentyone.checking.render import note_html, show, show_note
from twentyone.support.errors import UserError
from twentyone.support.notebooks import (
    Notebook,
    code_of,
    headings_of,
    names_bound,
    notebooks_in,
    open_notebook,
    parsed,
)
from twentyone.support.shipped import shipped_notebooks
from twentyone.support.whose import is_students

RUN_ALL = "Choose Run > Run All Cells, and then go on."


def welcome_back(namespace: Mapping[str, object], chapter: str, catalogue: Catalogue) -> None:
    """If the file holds answers that have not been run, say so, and link to the next exercise.

    If the chapter is saved in more than one file, say which counts.
    """
    path = open_notebook(namespace, chapter)
    if path is None:
        return
    notebooks = dict(notebooks_in(path.parent))
    work = saved_work(chapter, notebooks)
    asked = _asked_in(notebooks[path], chapter, catalogue) if path in notebooks else list(catalogue)
    if saved_answers(namespace, chapter).intersection(asked) - namespace.keys():
        words = f"Welcome back. Your answers count again once their cells have run. {RUN_ALL}"
        html = note_html(words)
        steps = {name for name in asked if name in catalogue and catalogue[name].is_step}
        if place := work.next_place(set(asked) - steps, steps):
            words += f" Your next exercise is {place.exercise}."
            target = link(place.exercise, place.path.name, place.cell)
            html += f"<p>Your next exercise is {target}.</p>"
        show(words, html)
    if work.remark:
        show_note(work.remark)


def _asked_in(notebook: Notebook, chapter: str, catalogue: Catalogue) -> list[str]:
    """What its first cell lists, or else what its chapter had when it was handed out."""
    heading = next((each for each in headings_of(notebook) if each.chapter == chapter), None)
    if heading and heading.exercises is not None:
        return list(heading.exercises)
    if heading and chapter in catalogue.parts:
        return catalogue.parts[chapter].in_release(heading.version or __version__)
    return list(catalogue)


def saved_answers(namespace: Mapping[str, object], chapter: str | None) -> set[str]:
    """The names under which the saved file of this notebook holds more than a blank."""
    with suppress(UserError, OSError):
        if path := open_notebook(namespace, chapter):
            return answered_in(parsed(path.read_bytes(), path))
    return set()


def near_miss(name: str, namespace: Mapping[str, object], catalogue: Catalogue) -> str | None:
    """A function of the student's whose name is a slip away from this one."""
    own = {
        other.lower(): other
        for other, value in namespace.items()
        if isinstance(value, FunctionType)
        and other not in catalogue.by_answer
        and is_students(value.__code__.co_filename)
        and not is_blank(value)
    }
    near = (own[each] for each in difflib.get_close_matches(name, own, cutoff=0.8))
    return next((other for other in near if other not in _supplied_names()), None)


@cache
def _supplied_names() -> set[str]:
    """What the chapters define for the student."""
    notebooks = (parsed(path.read_bytes(), path) for path in shipped_notebooks())
    return {name for each in notebooks for source in code_of(each) for name in names_bound(source)}


def road() -> list[Part]:
    """The chapters in the order in which they are best taken: the electives come last."""
    return sorted(course().parts.values(), key=lambda part: part.is_elective)


def show_next_chapter(chapter: str | None) -> None:
    """Link to the next chapter on the road that the student has been given, if there is one."""
    names = [part.name for part in road()]
    for part in road()[names.index(chapter) + 1 :] if chapter in names else []:
        if Path(file := f"{part.name}.ipynb").is_file():
            words = "Next, if you like, an elective" if part.is_elective else "Next"
            html = f"<p><strong>{words}: {link(part.heading, file)}</strong></p>"
            return show(f"{words}: {part.heading}, in {file}", html)
    return None


def link(words: str, file: str, cell: str = "") -> str:
    """A link to a notebook beside this one, and to the cell with this id in it."""
    address = quote(file) + (f"#cell-id={quote(cell)}" if cell else "")
    return f'<a href="{address}">{escape(words)}</a>'
