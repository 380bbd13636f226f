"""What `grade` and `tournament` have in common."""

import argparse
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from twentyone.grading.collect.archives import tidy
from twentyone.grading.types import Workers
from twentyone.support.errors import UserError


def add_class_arguments(parser: argparse.ArgumentParser, required: bool) -> None:
    parser.add_argument(
        "paths",
        type=Path,
        nargs="+" if required else "*",
        metavar="PATH",
        help="an LMS download, or notebooks, .py files, folders and zips",
    )
    parser.add_argument(
        "--out", type=Path, required=required, metavar="DIR", help="the folder for the results"
    )
    running = parser.add_argument_group("running the students' code")
    running.add_argument(
        "--jobs", type=int, metavar="N", help="how many at once (default: all cores)"
    )
    running.add_argument("--cluster", metavar="ADDRESS", help="run on this Dask scheduler")
    running.add_argument(
        "--require-confinement",
        action="store_true",
        help="stop, where the code cannot be fully confined",
    )
    running.add_argument("--fresh", action="store_true", help="run unchanged submissions again too")


def workers(arguments: argparse.Namespace) -> Workers:
    if arguments.jobs is not None and arguments.jobs < 1:
        raise UserError(f"--jobs is 1 or more, not {arguments.jobs}.")
    out = arguments.out
    if out.exists() and not out.is_dir():
        raise UserError(f"--out needs a folder, and {out} is a file.")
    if any(path.resolve() == out.resolve() for path in arguments.paths):
        raise UserError(f"The results would land among the submissions. Try --out {out / 'graded'}")
    return Workers(
        arguments.jobs, arguments.cluster, arguments.require_confinement, arguments.fresh
    )


@contextmanager
def resumable() -> Iterator[None]:
    """Say how to carry on, after Ctrl-C."""
    try:
        yield
    except KeyboardInterrupt:
        print("\nWhat is done is kept. The same command carries on from here.", file=sys.stderr)
        raise


def printable(message: str) -> str:
    """The first line of a message that may quote a student, safe for a terminal."""
    return tidy(message.partition("\n")[0])
