"""A chapter's last cell: what the grader will make of the notebook as it is saved."""

import json
import os
import sys
import time
from collections.abc import Iterable
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from twentyone.checking import render, session
from twentyone.checking.catalogue import makes_exercises
from twentyone.checking.notebook.saved_work import saved_work
from twentyone.checking.render import show, show_note
from twentyone.checking.verdict import Verdict
from twentyone.grading.personal import as_named
from twentyone.grading.replay.protocol import NoProcess
from twentyone.grading.review import Review, hidden_remain, imported_beside, reminder, review
from twentyone.grading.types import File, Settings
from twentyone.support.edition import handout_in
from twentyone.support.errors import UserError
from twentyone.support.notebooks import chapters_named, notebooks_in, open_notebook

_HOW_TO_SAVE = "Save the notebook (Ctrl+S, or Cmd+S on a Mac) and run this cell again"


class _Found(NamedTuple):
    notebooks: list[File]
    folder: Path
    origin: str  # words that follow "what the grader will see in"
    remark: str = ""  # if the chapter is saved in more than one file


def check_saved(path: str | os.PathLike[str] | None = None) -> None:
    """Run the saved notebook from the top, as the grader will, and show what it earns."""
    try:
        found = _from_colab() if path is None and _on_colab() else _find(path)
        saved, helpers = _review(found.notebooks, found.folder)
        _show(saved, found)
        if helpers:
            show_note(reminder(helpers))
    except UserError as error:
        show_note(str(error))
    except OSError as error:
        show_note(f"The saved notebook could not be checked here ({error}). `check()` still works.")
    finally:
        close_processes()


def review_saved(*paths: Path) -> Review:
    """What saved notebooks of one folder earn together, with the scripts that they import.

    A process stays ready for the next call, until `close_processes`.
    """
    return _review(_oldest_first(paths), paths[0].parent)[0]


def _oldest_first(paths: Iterable[Path]) -> list[File]:
    return [File(path.name, path.read_bytes()) for path in sorted(paths, key=os.path.getmtime)]


def close_processes() -> None:
    if process := sys.modules.get("twentyone.grading.confinement.process"):  # never in a browser
        process.close_servers()


def _review(notebooks: list[File], folder: Path) -> tuple[Review, list[File]]:
    """The review, and the student's own scripts that it took."""
    data = tuple(File(*pair) for pair in handout_in(folder).data.items())
    imported = (file for notebook in notebooks for file in imported_beside(notebook, folder))
    beside = [file for file in dict.fromkeys(imported) if file.name not in dict(data)]
    helpers = [file for file in beside if not makes_exercises(file.content)]
    files = [*helpers, *notebooks]
    own = tuple(file for file in beside if file not in helpers)
    settings = as_named(files, Settings(exercise_files=own, data_files=data))
    if sys.platform not in ("emscripten", "wasi"):
        try:
            return review(files, settings), helpers
        except UserError as error:
            if not isinstance(error.__cause__, NoProcess):
                raise
    return review(files, replace(settings, in_this_process=True)), helpers


def _namespace() -> dict[str, Any]:
    shell = render.running_shell()
    return shell.user_ns if shell else vars(sys.modules["__main__"])


def _on_colab() -> bool:
    return "google.colab" in sys.modules


def _from_colab() -> _Found:
    """Colab keeps the notebook in the browser, not on the kernel's disk, and will hand it over."""
    try:
        reply = import_module("google.colab._message").blocking_request("get_ipynb", timeout_sec=20)
        notebook = File("this notebook", json.dumps({"cells": reply["ipynb"]["cells"]}).encode())
    except Exception:  # Colab does not promise this service
        raise UserError(
            "Colab did not hand over this notebook, so it was not checked. To see what the grader "
            "will, choose Runtime > Restart session and run all, and read what `check()` shows."
        ) from None
    origin = "this notebook, once you download it (File > Download > .ipynb)"
    return _Found([notebook], Path(), origin)


def _find(given: str | os.PathLike[str] | None) -> _Found:
    """The file that is given, or else every file that counts for the open notebook's chapter."""
    if given is not None and not isinstance(given, str | os.PathLike):
        raise UserError("`check_saved()` needs nothing in its parentheses, or a file's name.")
    chapter = session.SESSION.chapter
    path = open_notebook(_namespace(), chapter) if given is None else Path(given).expanduser()
    if path is None:
        raise UserError(
            f"No saved copy of this notebook was found in {Path.cwd()}. {_HOW_TO_SAVE}, "
            'or say where it is: `check_saved("my_notebook.ipynb")`.'
        )
    if not path.is_file():
        raise UserError(f"There is no file {path}. Check its name; this folder is {Path.cwd()}.")
    paths, remark = [path], ""
    if given is None and chapter:
        notebooks = dict(notebooks_in(path.parent))
        work = saved_work(chapter, notebooks)
        if work.counting and path in notebooks and chapter in chapters_named(notebooks[path]):
            paths, remark = list(work.counting), work.remark
    origins = [f"{each.name}, saved {_ago(time.time() - each.stat().st_mtime)}" for each in paths]
    return _Found(_oldest_first(paths), path.parent, ", and ".join(origins), remark)


def _ago(seconds: float) -> str:
    for unit, length in (("day", 86_400), ("hour", 3_600), ("minute", 60), ("second", 1)):
        if seconds >= 2 * length:
            return f"{seconds // length:.0f} {unit}s ago"
    return "just now"


def _show(saved: Review, found: _Found) -> None:
    show_note(f"This is what the grader will see in {found.origin}.")
    if found.remark:
        show_note(found.remark)
    for note in saved.notes:
        show_note(note["message"])
    for title, verdicts in saved.groups.items():
        show(render.progress_text(title, verdicts), render.progress_html(title, verdicts))
    if not saved.groups and not saved.notes:
        show_note(f"It holds no answers. {_HOW_TO_SAVE}.")
    lost = [verdict for verdict in saved.verdicts if not verdict.passed and _passes_here(verdict)]
    if lost:
        show_note(_why_only_here(lost))
    for verdict in saved.to_explain:
        show(render.verdict_text(verdict), render.verdict_html(verdict))
    if saved.hidden:
        show_note(hidden_remain(saved))


def _passes_here(saved: Verdict) -> bool:
    exercise = session.SESSION.catalogue(_namespace()).get(saved.name)
    return exercise is not None and session.SESSION.verdict_here(exercise, _namespace()).passed


def _why_only_here(lost: list[Verdict]) -> str:
    names = ", ".join(f"`{verdict.name}`" for verdict in lost)
    verb = "pass" if len(lost) > 1 else "passes"
    return (
        f"Careful: {names} {verb} here, but not in the saved file. "
        f"{_HOW_TO_SAVE}. If this stays, the kernel remembers something that the notebook no "
        "longer says: a cell was deleted or changed after it ran, or cells were run out of order. "
        "Choose Kernel > Restart Kernel and Run All Cells, and fix the first thing to go wrong."
    )
