"""A student's look at their own file where no process can be started, as in a browser.

Nothing is confined. The file gets a fresh namespace and a scratch folder, and what the student's
kernel holds is put back afterwards.
"""

import importlib
import json
import os
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import PurePosixPath
from types import ModuleType
from typing import NoReturn

from twentyone.checking.render import running_shell
from twentyone.grading.confinement import scratch
from twentyone.grading.replay.protocol import Job, Transcript
from twentyone.grading.replay.runner import Runner
from twentyone.grading.types import File
from twentyone.support.replacing import replaced
from twentyone.support.snapshot import borrowed_generators
from twentyone.support.whose import is_students


def run_job(job: Job, beside: Sequence[File]) -> Transcript:
    transcript = Transcript(gaps=[])

    def end_the_run(status: int = 0) -> NoReturn:
        transcript.cause = "exit"
        raise SystemExit(status)

    with scratch.furnished(beside) as folder, ExitStack() as undo:
        undo.callback(os.chdir, os.getcwd())
        undo.enter_context(replaced(vars(sys), {"path": list(sys.path)}))
        undo.enter_context(replaced(vars(os), {"_exit": end_the_run}))
        undo.enter_context(_modules_kept(job, beside, str(folder)))
        undo.enter_context(borrowed_generators(21))
        if running_shell():
            undo.enter_context(importlib.import_module("IPython.utils.capture").capture_output())
        scratch.enter(folder / scratch.HOME, job["folder"])
        scratch.offer_scripts(folder / scratch.HOME)
        runner = Runner(job)
        undo.enter_context(runner.as_the_kernel())
        for step in job["steps"]:
            try:
                said = runner.take(step)
            except MemoryError:
                transcript.cause = "memory"
            if transcript.cause:
                break
            transcript.said.append(json.loads(json.dumps(said, default=repr)))
    return transcript


@contextmanager
def _modules_kept(job: Job, beside: Sequence[File], folder: str) -> Iterator[None]:
    """Have the student's scripts imported anew, and undo what the file does to other modules."""
    words = {word for step in job["steps"] for word in re.findall(r"\w+", step.source)}
    scripts = {PurePosixPath(file.name).stem for file in beside}
    hidden = {
        name: sys.modules.pop(name)
        for name, module in list(sys.modules.items())
        if name.isidentifier() and name not in ("__main__", "twentyone")
        if (name in scripts or name in words) and is_students(_file_of(module) or "<frozen>")
    }
    named = [m for name, m in sys.modules.items() if name.rpartition(".")[2] in words]
    before = [(vars(m), dict(vars(m))) for m in named if isinstance(m, ModuleType)]
    pyplot = sys.modules.get("matplotlib.pyplot")
    figures = set(pyplot.get_fignums()) if pyplot else set()
    importlib.invalidate_caches()
    try:
        yield
    finally:
        for names, were in before:
            for name in names.keys() - were.keys():
                if not isinstance(names[name], ModuleType):
                    del names[name]
            names.update(were)
        for name, module in list(sys.modules.items()):
            if _file_of(module).startswith((folder, os.path.realpath(folder))):
                del sys.modules[name]
        sys.modules.update(hidden)
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            for number in set(pyplot.get_fignums()) - figures:
                pyplot.close(number)


def _file_of(module: object) -> str:
    return str(getattr(module, "__dict__", {}).get("__file__") or "")
