"""In the browser: every cell runs under the guard, since the stop button cannot end one there."""

import builtins
import math
import re
import sys
import types
import warnings
from collections.abc import Callable, Generator
from functools import partial
from importlib import import_module
from typing import Any

from twentyone.publishing.site.libraries import Libraries
from twentyone.publishing.site.stack import free_chains_in_pieces, limit_recursion
from twentyone.support.budget import Budget, OutOfTime, uncounted, within
from twentyone.support.errors import OutOfReach
from twentyone.support.guard import students_line
from twentyone.support.notebooks import names_bound
from twentyone.support.replacing import replaced

SECONDS = 20  # for a cell that does not ask for more
MOST_WRITES, MOST_CHARACTERS = 2_000, 200_000  # of a cell's printing; far more freezes the page
_ALLOW = re.compile(r"#\s*allow\s+(\d+(?:\.\d+)?)\s*(sec|min|hour)", re.IGNORECASE)
_UNITS = {"sec": 1, "min": 60, "hour": 3600}
_RUNS_A_CHAPTER = re.compile(r"^(check|check_saved|progress)\(\)", re.MULTILINE)


def prepare() -> None:
    shell = sys.modules["IPython"].get_ipython()
    sys.path[:] = [*filter(None, sys.path), ""]  # the student's folder is slow to search
    sys.meta_path.insert(0, Libraries())
    shell.Completer.use_jedi = False
    warnings.filterwarnings("ignore", "tqdm:disabling monitor support")  # it wants a thread
    shell.events.register("pre_execute", limit_recursion)
    limit_recursion()
    free_chains_in_pieces()
    _send_none_as_null()
    CellGuard(shell)


def _send_none_as_null() -> None:
    """The kernel drops None from a widget's messages, so what was hidden is never shown again."""
    comm, null = import_module("pyodide_kernel.comm").Comm, import_module("pyodide.ffi").jsnull
    publish = comm.publish_msg

    def with_nulls(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: with_nulls(item) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return [with_nulls(item) for item in value]
        return null if value is None else value

    def publish_with_nulls(self: Any, kind: str, data: Any = None, **more: Any) -> None:
        publish(self, kind, data=data and with_nulls(data), **more)

    comm.publish_msg = publish_with_nulls


def seconds_for(source: str) -> float:
    if allowed := _ALLOW.search(source):
        return float(allowed[1]) * _UNITS[allowed[2].lower()]
    return 600 if _RUNS_A_CHAPTER.search(source) else SECONDS  # each answer has its own limit


class CellGuard:
    """Takes over the running of an IPython shell's cells."""

    def __init__(self, shell: Any) -> None:
        self.shell, self.budget, self.source = shell, Budget(), ""
        self.writes = self.characters = 0
        self.unmade: set[str] = set()  # what cells that lacked a library would have defined
        self.run_unguarded, shell.run_ast_nodes = shell.run_ast_nodes, self.run
        self.show_traceback, shell.showtraceback = shell.showtraceback, self.show_error

    async def run(self, *arguments: Any, result: Any = None, **options: Any) -> Any:
        """Run a cell's statements, and return whether one of them failed."""
        work = self.run_unguarded(*arguments, result=result, **options)
        if self.source or result is None:  # a cell that a cell runs, as `%%capture` does
            return await work
        self.source, self.writes, self.characters = result.info.raw_cell, 0, 0
        seconds = seconds_for(self.source)
        self.budget = Budget(seconds, is_fallback=True)
        try:
            with (
                replaced(builtins, {"input": uncounted()(builtins.input)}),
                replaced(sys.stdout, {"write": partial(self._write, sys.stdout.write)}),
                replaced(sys.stderr, {"write": partial(self._write, sys.stderr.write)}),
            ):
                return await self._guarded(work)
        except OutOfTime as stopped:
            self.shell._showtraceback("Stopped", "", _why_stopped(stopped, seconds))
            return True
        finally:
            self.source = ""

    @types.coroutine
    def _guarded(self, work: Any) -> Generator[Any, Any, Any]:
        """Guard each stretch between two `await`s. Most cells are one stretch."""

        def stretch() -> Any:
            try:
                return work.send(None)
            except StopIteration as end:
                return end

        while not isinstance(awaited := within(self.budget, stretch), StopIteration):
            yield awaited
        return awaited.value

    def _write(self, write: Callable[[str], object], text: str) -> int:
        room = MOST_CHARACTERS - self.characters if self.writes < MOST_WRITES else 0
        if room > 0:
            self.writes, self.characters = self.writes + 1, self.characters + len(text)
            write(text[:room])
            if self.writes == MOST_WRITES or len(text) >= room:
                write("\n(The rest of what this cell prints is left out.)\n")
        return len(text)

    def show_error(self, *arguments: Any, **options: Any) -> None:
        """A missing library gets a note, after which Run All goes on. `run` tells of a stop."""
        error = sys.exception()
        if isinstance(error, OutOfTime) and self.source:
            self.budget.seconds = math.inf
            return
        with uncounted():
            if isinstance(error, OutOfReach):
                self._skip(str(error))
            elif isinstance(error, NameError) and error.name in self.unmade:
                self._skip(
                    f"This cell needs `{error.name}`, from a cell whose library could not be "
                    "fetched. Go on, and run both again when you are online."
                )
            else:
                _shorten(error)
                self.show_traceback(*arguments, **options)

    def _skip(self, note: str) -> None:
        imported = re.findall(r"(?m)^(?:import|from) .*?(\w+)$", self.source)
        self.unmade |= {*names_bound(self.source), *imported}
        import_module("twentyone.checking.render").show_note(note)


def _shorten(error: BaseException | None) -> None:
    """IPython studies each frame of a traceback, and a thousand take it many seconds here."""
    links = [error.__traceback__] if error and error.__traceback__ else []
    while links and links[-1].tb_next:
        links.append(links[-1].tb_next)
    if isinstance(error, RecursionError) and len(links) > 12:
        links[6].tb_next = links[-4]


def _why_stopped(stopped: OutOfTime, seconds: float) -> list[str]:
    unit = "second" if seconds == 1 else "seconds"
    sentences = [f"This cell was stopped after {seconds:g} {unit}."]
    if line := students_line(stopped):
        where = f"{line.where}," if line.function else line.where
        sentences.append(f"{where} was running:  {line.text}")
    return [
        *sentences,
        "If that is in a loop, ask what was meant to end it.",
        "If the cell just needs longer, put this line at its top and run it again:  "
        f"# allow {max(5, math.ceil(seconds / 15))} minutes",
    ]
