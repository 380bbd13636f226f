"""The confined process: it moves into its scratch folder, takes a job's steps, and reports."""

import errno
import json
import os
import pkgutil
import random
import sys
import tempfile
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import NoReturn

from twentyone.checking.catalogue import course
from twentyone.grading.confinement import scratch
from twentyone.grading.confinement.confine import confine
from twentyone.grading.replay import protocol
from twentyone.grading.replay.protocol import Job, JobStep
from twentyone.grading.replay.runner import Runner
from twentyone.grading.types import Limits

_OFTEN_IMPORTED = """
    collections dataclasses doctest fractions functools itertools math statistics
    twentyone.strategies twentyone.cards twentyone.decks twentyone.finite twentyone.odds
    twentyone.checking.diagnose.search
"""


def prepare() -> None:
    """Import once, before forking, what most jobs would import."""
    course()
    for module in _OFTEN_IMPORTED.split():
        import_module(module)


def prepare_for_many() -> None:
    """Import what only some jobs need, and a single check should not wait for."""
    library = (entry for exercise in course().values() for entry in exercise.library)
    for name in ("numpy", *(entry for entry in library if isinstance(entry, str))):
        with suppress(ImportError):  # the job that needs it will say so
            pkgutil.resolve_name(name)
    for exercise in course().values():
        _ = exercise.each_case  # its examples are parsed now, and not again in every fork


def work(folder: Path) -> NoReturn:
    """Do the job in `folder`, confined, and end the process."""
    job: Job = json.loads((folder / scratch.JOB).read_bytes())
    report = _Report(folder / scratch.REPORT)
    home = folder / scratch.HOME
    _move_in(home, job["folder"])
    runner = Runner(job)
    gaps = confine(home, Limits(**job["limits"]))
    report.say(gaps)
    if gaps and job["require_confinement"]:
        os._exit(1)
    scratch.offer_scripts(home)  # only now, confined
    with runner.as_the_kernel():
        for index, fields in enumerate(job["steps"]):
            try:
                said = runner.take(JobStep(*fields))
            except MemoryError:
                os._exit(protocol.OUT_OF_MEMORY)
            except KeyboardInterrupt:  # which only the student's code can raise here
                os._exit(1)
            report.say([index, said])
            if said and said.get("seen", {}).get("outcome") == "timeout":
                os._exit(protocol.SPOILED)
        os._exit(protocol.FINISHED)


class _Report:
    def __init__(self, path: Path) -> None:
        self._file, self._pid = path.open("ab"), os.getpid()

    def say(self, data: object) -> None:
        if os.getpid() != self._pid:  # a copy that the student's code forked
            os._exit(0)
        try:
            self._file.write(json.dumps(data, default=repr).encode() + b"\n")
            self._file.flush()
        except OSError as error:  # the student's code may have closed the file, or flooded it
            os._exit(1 if error.errno in (errno.EBADF, errno.EFBIG) else protocol.OUR_FAULT)


def _move_in(home: Path, inside: str) -> None:
    """Work in the scratch folder, with no keyboard and no screen."""
    scratch.enter(home, inside)
    sys.argv, sys.dont_write_bytecode, tempfile.tempdir = [""], True, None
    os.environ.update(dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"), str(home)))
    os.environ["MPLCONFIGDIR"] = str(home / scratch.MATPLOTLIB)
    nowhere = os.open(os.devnull, os.O_RDWR)
    for standard in (0, 1, 2):
        os.dup2(nowhere, standard)
    sys.stdout = sys.stderr = os.fdopen(nowhere, "w", encoding="utf-8", errors="replace")
    random.seed(21)
