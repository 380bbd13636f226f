"""An answer made again from its source, in a namespace that holds nothing of the student's.

Each name that the answer needs gets its value in one of three ways:
- a library's module, function or class is shared;
- the student's code, and data that they wrote out, is run again from its source;
- any other data is copied. What cannot be copied, such as an open file, is left out.
"""

import builtins
import io
import linecache
import pickle
import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches
from functools import partial
from importlib import import_module
from types import BuiltinFunctionType, CodeType, FunctionType, ModuleType
from typing import Any, NamedTuple

from twentyone.checking.diagnose.cells import Cells, Piece
from twentyone.checking.diagnose.limits import (
    UNBOUNDED_MODULES,
    Meter,
    bounded_module,
    compiled_with_steps,
)
from twentyone.checking.exercise import Exercise, declared_in
from twentyone.checking.reach import within_reach
from twentyone.support.whose import author_of

_LARGEST_COPY = 1_000_000  # bytes
_STEPS_UNEDITED = 1_000_000  # for the iterators and modules of a program that is not edited


class StudentProgram(NamedTuple):
    pieces: list[Piece]  # in an order in which they can be run
    shared: dict[str, Any]
    copied: dict[str, bytes]  # pickled here, from the values as they stood
    modules: dict[str, str]  # the source of the student's own modules that it imports

    def build(
        self,
        codes: Iterable[CodeType] | None = None,
        names: Mapping[str, object] | None = None,
        meter: Meter | None = None,
    ) -> dict[str, Any]:
        """A fresh namespace in which the pieces have been run. Call it under the guard.

        `codes` are run in place of the pieces, and may use the further `names`.
        """
        meter = meter or Meter(_STEPS_UNEDITED)
        meter.builtins["__import__"] = partial(_import, self.modules, meter, {})
        meter.builtins.update(names or {})
        namespace = self.shared | {"__builtins__": meter.builtins}
        for name, data in self.copied.items():
            namespace[name] = pickle.loads(data)
        for code in map(_as_written, self.pieces) if codes is None else codes:
            exec(code, namespace)
        return namespace


def other_exercises(
    program: StudentProgram, exercise: Exercise, catalogue: Mapping[str, Exercise]
) -> list[Exercise]:
    """Those whose answers the program uses, but which are checked without this exercise's."""
    used = [catalogue[piece.name] for piece in program.pieces if piece.name in catalogue]
    return [other for other in used if exercise.name not in other.answer_names]


def _as_written(piece: Piece) -> CodeType:
    return compile("\n" * (piece.line - 1) + piece.text, piece.file, "exec", dont_inherit=True)


def program_of(
    names: Sequence[str], answers: Mapping[str, object], copy_all_data: bool = False
) -> StudentProgram | None:
    """The program behind these answers, or None if the first one's source is not to be had.

    `copy_all_data` is for data that was filled in some way which its statements do not show.
    """
    reached = within_reach(answers[name] for name in names)
    own = [f for f in reached if isinstance(f, FunctionType) and author_of(f) == "student"]
    homes = [function.__globals__ for function in own]
    home = next((each for each in homes if each.get(names[0]) is answers[names[0]]), None)
    if home is None:
        home = homes[0] if homes else dict(answers)
    live = home | {name: answers[name] for name in names}
    cells = Cells([f.__code__.co_filename for f in own if f.__globals__ is home], live)
    shared = {name: value for name, value in live.items() if _is_shared(value)}
    program = StudentProgram([], shared | {"__name__": live.get("__name__", "__main__")}, {}, {})
    visited = set(program.shared)

    def visit(name: str) -> None:
        if name in visited or (hasattr(builtins, name) and name not in live):
            return
        visited.add(name)
        if name not in live:  # misspelt, perhaps: what was meant may be needed
            visit_all(get_close_matches(name, [n for n in live if n[0] != "_"], 2, 0.75))
            return
        pieces = cells.behind(name, live[name])
        may_copy = name not in names and (copy_all_data or _is_better_copied(pieces, live))
        if may_copy and (data := _pickled(live[name])):
            program.copied[name] = data
            return
        if any(piece.is_import for piece in pieces) and _holds_the_students(pieces, live[name]):
            return
        for piece in pieces:
            visit_all(piece.reads_at_once)
            if piece not in program.pieces:
                program.pieces.append(piece)
        for piece in pieces:
            visit_all(piece.reads)

    def visit_all(wanted: Iterable[str]) -> None:
        for name in sorted(wanted, key=lambda name: (not callable(live.get(name)), name)):
            visit(name)

    for name in names:
        visit(name)
    if not any(names[0] in piece.binds for piece in program.pieces):
        return None
    _add_modules(program.modules, "".join(piece.text for piece in program.pieces))
    return program


def _add_modules(modules: dict[str, str], text: str) -> None:
    """Read the student's modules that this text names, now: a trial can read no file."""
    for name in sorted(set(re.findall(r"\w+", text))):
        module = sys.modules.get(name)
        is_one_file = isinstance(module, ModuleType) and not hasattr(module, "__path__")
        if module and is_one_file and name not in modules and not _is_library(module):
            modules[name] = "".join(linecache.getlines(getattr(module, "__file__", None) or ""))
            _add_modules(modules, modules[name])


def _is_shared(value: Any) -> bool:
    """Is it a library's module, or a function or class that a library offers under its name?"""
    if isinstance(value, ModuleType):
        return _is_library(value) and value not in UNBOUNDED_MODULES
    if not isinstance(value, FunctionType | BuiltinFunctionType | type):
        return False
    module = sys.modules.get(value.__module__ or "")
    if module is None or not _is_shared(module):
        return False
    return vars(module).get(value.__name__) is value


def _is_library(module: ModuleType) -> bool:
    """An instructor's file of exercises is one too: the check uses the same classes."""
    if module.__name__ == "__main__":
        return False
    return author_of(module) != "student" or bool(declared_in(vars(module)))


def _is_better_copied(pieces: Sequence[Piece], live: Mapping[str, Any]) -> bool:
    """Has it no source, or did a library give it? That may have taken long."""
    if not pieces:
        return True
    if any(piece.is_import for piece in pieces):
        return True
    used = [live[name] for piece in pieces for name in piece.reads if name in live]
    is_the_students_work = any(callable(v) and author_of(v) == "student" for v in used)
    return any(map(_is_shared, used)) and not is_the_students_work


def _holds_the_students(pieces: Sequence[Piece], value: object) -> bool:
    """Is it a library's table, into which the student has put things? Importing would share it."""
    module = sys.modules.get(getattr(pieces[0].tree, "module", None) or "")
    return isinstance(value, list | dict | set) and module is not None and _is_library(module)


class _DataPickler(pickle.Pickler):
    """Refuses all that only running the source again can make."""

    def reducer_override(self, thing: Any) -> Any:
        kind = thing if isinstance(thing, type | FunctionType) else type(thing)
        is_the_students = author_of(kind) == "student" and not _is_shared(kind)
        is_unbounded = kind.__module__ == "itertools" or hasattr(kind, "__next__")
        if is_the_students or is_unbounded or (callable(thing) and not _is_shared(thing)):
            raise pickle.PicklingError
        return NotImplemented


def _pickled(value: object) -> bytes | None:
    file = io.BytesIO()
    try:
        _DataPickler(file).dump(value)
    except Exception:
        return None
    return file.getvalue() if file.tell() <= _LARGEST_COPY else None


def _import(
    sources: Mapping[str, str],
    meter: Meter,
    made: dict[str, ModuleType],
    name: str,
    within: Any = None,
    local: Any = None,
    wanted: Sequence[str] = (),
    level: int = 0,
) -> ModuleType:
    """What `import` does in a rebuilt program. A module of the student's is run again."""
    if level or name == "__main__":
        raise ImportError(name)
    module = sys.modules.get(name) or import_module(name)  # only a library's file can be read
    if _is_library(module):
        return bounded_module(builtins.__import__(name, fromlist=wanted), meter)
    if name not in made:
        if name not in sources or (code := compiled_with_steps(sources[name])) is None:
            raise ImportError(name)
        made[name] = ModuleType(name)
        vars(made[name]).update(__builtins__=meter.builtins, __file__=module.__file__)
        exec(code, vars(made[name]))
    return made[name]
