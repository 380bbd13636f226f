"""Calling a student's answer under guard. Only plain data comes out.

An observation's "outcome" is one of: absent, blank, imported, waiting (there is nothing to call);
unfit, raised, timeout (the call went wrong); observed (the exercise's own "data" is there).
"""

import builtins
import inspect
import io
import linecache
import os
import pkgutil
import re
import sys
import time
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from typing import Any, NoReturn

from twentyone._snapshot import borrowed_generators
from twentyone.exercises._answers import is_blank, is_imported
from twentyone.exercises._bench import BENCHES, Bench, Unfit
from twentyone.exercises._exercise import Exercise, watchable
from twentyone.exercises._watchdog import OutOfTime, within

Observation = dict[str, Any]

_OURS = (
    os.path.dirname(os.path.dirname(__file__)) + os.sep,
    os.path.dirname(os.__file__),
    "<frozen",
)
_OUR_NAMES = re.compile(r"^twentyone\._errors\.|\b_\w+\.<locals>\.")  # noise to a student
_BORROWED: list[Unfit] = []


def observe(exercise: Exercise, answers: Mapping[str, object]) -> Observation:
    """Observe the answer that `answers` holds under the exercise's name."""
    if lack := _lack(exercise.name, answers):
        return {"outcome": lack}
    if waits := [name for name in exercise.needs if _lack(name, answers)]:
        return {"outcome": "waiting", "names": waits}
    arguments = [answers[name] for name in (exercise.name, *exercise.needs)]
    bench = Bench()
    _BORROWED.clear()
    with _surroundings(exercise, bench):
        try:
            data = within(exercise.seconds, lambda: exercise.observe(*arguments))
            if _BORROWED:
                raise _BORROWED[0]
        except Unfit as unfit:
            return {"outcome": "unfit", **vars(unfit)}
        except NotImplementedError:
            return {"outcome": "blank"}
        except OutOfTime as error:
            return {"outcome": "timeout", "case": bench.case, **_students_line(error)}
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            text = traceback.format_exception_only(error)[-1].strip()[:300]
            text = _OUR_NAMES.sub("", text)
            return {"outcome": "raised", "case": bench.case, "error": text, **_students_line(error)}
    return {"outcome": "observed", "data": data, "remarks": bench.remarks}


def _lack(name: str, answers: Mapping[str, object]) -> str:
    if name not in answers:
        return "absent"
    return "blank" if is_blank(answers[name]) else "imported" * is_imported(name, answers[name])


def _students_line(error: BaseException) -> dict[str, str]:
    """The innermost line of the traceback that is neither ours nor a library's."""
    while isinstance(error, OutOfTime) and isinstance(error.__context__, OutOfTime):
        error = error.__context__
    for frame, number in reversed(list(traceback.walk_tb(error.__traceback__))):
        file, name = frame.f_code.co_filename, frame.f_code.co_qualname.split(".")[0]
        if not file.startswith(_OURS) and "-packages" not in file:
            where = f"Line {number}" + (f", in `{name}`" if name.isidentifier() else "")
            return {"where": where, "line": linecache.getline(file, number or 0).strip()[:200]}
    return {"where": "", "line": ""}


@contextmanager
def _surroundings(exercise: Exercise, bench: Bench) -> Iterator[None]:
    """No keyboard, no screen, no pauses, no library answer, and the same luck every time."""
    with ExitStack() as undo:

        def swap(owner: object, name: str, value: object) -> None:
            undo.callback(setattr, owner, name, getattr(owner, name))
            setattr(owner, name, value)

        undo.enter_context(borrowed_generators(21))
        for entry in exercise.library:
            forbidden: Callable[..., Any] = (
                pkgutil.resolve_name(entry) if isinstance(entry, str) else entry
            )
            getattr(forbidden, "cache_clear", list)()
            function = watchable(forbidden)
            tripwire = _generator_tripwire if inspect.isgeneratorfunction(function) else _tripwire
            swap(function, "__code__", tripwire.__code__)
        swap(sys, "stdout", bench.output)
        swap(sys, "stderr", bench.output)
        swap(sys, "stdin", io.StringIO())
        swap(builtins, "input", _no_keyboard)
        if hasattr(builtins, "display"):  # Jupyter's
            swap(builtins, "display", lambda *things, **options: print(*things))
        swap(time, "sleep", lambda seconds: None)
        BENCHES.append(bench)
        undo.callback(BENCHES.pop)
        yield


def _no_keyboard(prompt: object = "") -> NoReturn:
    raise Unfit(
        "Yours asks for something at the keyboard.",
        "asks for input",
        "Nobody is there to answer during a check. Work from the arguments alone, "
        "without `input` or `ask_hit`.",
    )


def _tripwire(*arguments: object, **keywords: object) -> NoReturn:
    # This code stands in for a library function's, whatever name the student reaches it by.
    # It runs with that function's globals, hence the import.
    from twentyone.exercises._observe import _borrowed

    _borrowed()


def _generator_tripwire(*arguments: object, **keywords: object) -> Iterator[NoReturn]:
    from twentyone.exercises._observe import _borrowed

    yield _borrowed()


def _borrowed() -> NoReturn:
    _BORROWED.append(
        Unfit(
            "Yours calls the library's version of this same exercise.",
            "borrowed from the library",
            "The library's is there for later chapters. Here, write your own.",
        )
    )
    raise _BORROWED[-1]
