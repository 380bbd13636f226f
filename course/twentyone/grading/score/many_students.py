"""Grading many submissions on every core, or on a cluster, a few at a time."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from itertools import chain, islice
from multiprocessing.connection import Connection
from typing import TypeVar

from twentyone.checking.personal.variants import Draw
from twentyone.grading.confinement.jobs import insist_on_confinement, run_job
from twentyone.grading.replay.attempts import make_job
from twentyone.grading.replay.protocol import Fault
from twentyone.grading.score.one_student import grade_one
from twentyone.grading.types import File, Note, Result, Settings
from twentyone.support.errors import UserError

K = TypeVar("K")

_AHEAD = 2  # submissions in memory for each worker
_MOST_WORKERS_ON_WINDOWS = 61


def run_one(files: Sequence[File], settings: Settings) -> Result:
    """Grade one submission. A fault of the grader's is reported in the result, never a pass."""
    try:
        return grade_one(files, settings)
    except UserError:
        raise
    except Fault as error:
        return fault(settings, str(error))
    except Exception as error:
        return fault(settings, f"{type(error).__name__}: {error}")


def fault(settings: Settings, cause: str) -> Result:
    """The result for a submission that could not be graded at all."""
    result = grade_one([], settings)
    message = (
        f"The grader failed on this submission ({cause:.300}), so it has no score yet. "
        "Run the command again."
    )
    result["notes"] = [Note(kind="fault", file=None, cell=None, message=message)]
    return result


def unconfined(cluster: str | None = None) -> list[str]:
    """A sentence for each thing that is not confined, found by confining a process."""
    if cluster:
        from twentyone.grading.score.cluster import unconfined_on

        return unconfined_on(cluster, unconfined)
    settings = Settings()
    try:
        return run_job(make_job(settings), [], settings).gaps or []
    except Fault as error:
        raise UserError(f"Nothing can be graded on this machine just now: {error}.") from None


def run_many(
    submissions: Iterable[tuple[K, Sequence[File]]],
    settings: Settings,
    *,
    jobs: int | None = None,
    cluster: str | None = None,
    draws: Mapping[K, tuple[Draw, ...]] = {},
) -> Generator[tuple[K, Result]]:
    """Each submission's key and result, as they finish. Close it to stop at once.

    `draws` holds a submission's personal exercises, by the time that it is taken.
    """

    def settings_of(key: K) -> Settings:
        return replace(settings, draws=draws.get(key, settings.draws))

    len(settings.asked)  # complain now, and once
    if jobs is not None and jobs < 1:
        raise UserError(f"Grading needs at least one job at a time, not {jobs}.")
    if settings.require_confinement:
        insist_on_confinement(unconfined(cluster))
    if cluster:
        from twentyone.grading.score.cluster import run_on

        return run_on(cluster, iter(submissions), settings_of, run_one, fault)
    return _run_here(iter(submissions), settings_of, jobs or _cores())


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return min(os.cpu_count() or 1, _MOST_WORKERS_ON_WINDOWS)


def _run_here(
    submissions: Iterator[tuple[K, Sequence[File]]], settings_of: Callable[[K], Settings], jobs: int
) -> Generator[tuple[K, Result]]:
    first = list(islice(submissions, jobs))
    workers, submissions = len(first), chain(first, submissions)
    if workers < 2:
        yield from ((key, run_one(files, settings_of(key))) for key, files in submissions)
        return
    while lost := (yield from _run_in_pool(submissions, settings_of, workers)):
        for key, files in lost:  # each alone, to find the one that a worker died of
            if (yield from _run_in_pool(iter([(key, files)]), settings_of, 1)):
                yield key, fault(settings_of(key), "its process was killed")


def _run_in_pool(
    submissions: Iterator[tuple[K, Sequence[File]]],
    settings_of: Callable[[K], Settings],
    workers: int,
) -> Generator[tuple[K, Result], None, list[tuple[K, Sequence[File]]]]:
    """Yield results until none is left or a worker dies. Return what was then under way."""
    context = multiprocessing.get_context(_start_method())
    their_end, lifeline = context.Pipe(duplex=False)
    under_way: dict[Future[Result], tuple[K, Sequence[File]]] = {}
    with _safe_path():
        pool = ProcessPoolExecutor(workers, context, _hold_on_to, (their_end, lifeline))
    with pool, closing(their_end), closing(lifeline):
        while True:
            for key, files in islice(submissions, _AHEAD * workers - len(under_way)):
                try:
                    with _safe_path():
                        under_way[pool.submit(run_one, files, settings_of(key))] = key, files
                except BrokenProcessPool:
                    return [*under_way.values(), (key, files)]
            if not under_way:
                return []
            for future in wait(under_way, return_when=FIRST_COMPLETED).done:
                if isinstance(future.exception(), BrokenProcessPool):
                    return list(under_way.values())
                yield under_way.pop(future)[0], future.result()


def _start_method() -> str:
    """A forked worker has nothing to import. Forking is safe on Linux, from a single thread."""
    if sys.platform == "linux" and hasattr(os, "fork"):
        with suppress(OSError):
            if len(os.listdir("/proc/self/task")) == 1:
                return "fork"
    return "spawn"


@contextmanager
def _safe_path() -> Iterator[None]:
    """A new Python imports from the current folder, which may hold a student's `signal.py`."""
    before = os.environ.get("PYTHONSAFEPATH")
    os.environ["PYTHONSAFEPATH"] = "1"
    try:
        yield
    finally:
        del os.environ["PYTHONSAFEPATH"]
        if before is not None:
            os.environ["PYTHONSAFEPATH"] = before


def _hold_on_to(lifeline: Connection, graders_end: Connection) -> None:
    """Make a worker end when the grader lets go, even by being killed, and not on Ctrl-C."""

    def hold() -> None:
        with suppress(OSError):
            lifeline.poll(None)
        os._exit(0)

    graders_end.close()  # this worker's copy of it
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=hold, daemon=True).start()
