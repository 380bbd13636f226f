"""What goes into grading and what comes out. Everything that comes out is plain JSON data."""

import re
import threading
from collections.abc import Iterator
from contextlib import ExitStack, chdir, contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path, PurePosixPath, PureWindowsPath
from tempfile import TemporaryDirectory
from typing import Literal, NamedTuple, NotRequired, TypedDict

from twentyone.checking.catalogue import Catalogue, Part, run_exercise_file
from twentyone.checking.exercise import Exercise
from twentyone.checking.personal.drawing import course_with
from twentyone.checking.personal.variants import Draw
from twentyone.checking.verdict import Run, Status
from twentyone.support.text import decode

_ONE_THREAD = threading.RLock()

NoteKind = Literal[
    "unreadable",  # a file that could not be read
    "dropped",  # code that was stopped or left out
    "chosen",  # the grader picked one of several answers or files, and another might earn more
    "version",  # a notebook from another version of the course
    "ignored",  # a file that holds no code, or was set aside
    "fault",  # the grader or its machine failed, so the submission has no score: see `is_withheld`
]


class File(NamedTuple):
    """One file as it was handed in. The name is the student's own, with `/` between folders."""

    name: str
    content: bytes


@dataclass(frozen=True)
class Limits:
    """What one submission may use."""

    cell_seconds: float = 5.0  # CPU time for one statement; thrice that if an answer needs it
    file_seconds: float = 120.0  # CPU time for one run of one file, checks included
    reruns: int = 5  # how many statements of a file may end its process
    memory_bytes: int = 2 * 2**30
    scratch_bytes: int = 128 * 2**20  # all the files that it writes
    scratch_files: int = 5_000
    result_bytes: int = 16 * 2**20  # what one run may send back
    processes: int = 16  # where the system cannot forbid new processes altogether


@dataclass(frozen=True)
class Settings:
    """How to grade. The same settings and the same files give the same result."""

    exercises: tuple[str, ...] | None = None  # ids to judge; None is every one
    exercise_files: tuple[File, ...] = ()  # the instructor's own exercises
    data_files: tuple[File, ...] = ()  # the instructor's, in the current folder of every run
    steps: tuple[str, ...] | None = None  # which of the course's steps to judge; None is every one
    tabulate: bool = False  # also turn `my_strategy` into a table
    require_confinement: bool = False
    limits: Limits = field(default_factory=Limits)
    draws: tuple[Draw, ...] = ()  # the personal exercises
    in_this_process: bool = False  # unconfined: only for a student's look at their own work

    @property
    def catalogue(self) -> Catalogue:
        """Every exercise that could be graded."""
        return _catalogue(self.exercise_files, self.data_files, self.draws)

    @property
    def asked(self) -> Catalogue:
        return _asked(self.exercise_files, self.data_files, self.draws, self.exercises, self.steps)


@dataclass(frozen=True)
class Workers:
    """How submissions are run."""

    jobs: int | None = None
    cluster: str | None = None
    require_confinement: bool = False
    fresh: bool = False  # run even those whose results are on disk

    @property
    def must_confine_here(self) -> bool:
        """Whoever grades on a cluster does not expect students' code to run loose at home."""
        return self.require_confinement or self.cluster is not None


def is_course_step(exercise: Exercise) -> bool:
    """An instructor's exercise of 0 points is no such step: it keeps its column of the grades."""
    return exercise.is_step and not exercise.is_own


@lru_cache(maxsize=8)
def _asked(
    own: tuple[File, ...],
    data: tuple[File, ...],
    draws: tuple[Draw, ...],
    names: tuple[str, ...] | None,
    steps: tuple[str, ...] | None,
) -> Catalogue:
    asked = _catalogue(own, data, draws)
    if names is not None:
        asked = asked.only(names)
    if steps is not None:
        asked = asked.only(n for n, each in asked.items() if n in steps or not is_course_step(each))
    return asked


@lru_cache(maxsize=8)
def _catalogue(own: tuple[File, ...], data: tuple[File, ...], draws: tuple[Draw, ...]) -> Catalogue:
    return course_with(draws).plus(_own_parts(own, data))


@lru_cache(maxsize=8)
def _own_parts(own: tuple[File, ...], data: tuple[File, ...]) -> list[Part]:
    with running_instructors_code(data):
        return [run_exercise_file(last_part(name), decode(text))[1] for name, text in own]


@contextmanager
def running_instructors_code(data_files: tuple[File, ...]) -> Iterator[None]:
    """For exercise files and judges, outside any student's process: they too find the data files.

    One thread at a time, since the current folder belongs to the whole process, and so does the
    guard under which a judge may observe a known mistake.
    """
    with _ONE_THREAD, ExitStack() as undo:
        if data_files:
            folder = undo.enter_context(TemporaryDirectory(ignore_cleanup_errors=True))
            for name, content in data_files:
                Path(folder, name).write_bytes(content)
            undo.enter_context(chdir(folder))
        yield


def inside(name: str) -> PurePosixPath:
    """A file's name as a path that stays inside a scratch folder, on every system."""
    parts = re.split(r"[/\\]", re.sub(r'[\0:*?"<>|]', "_", name))
    return PurePosixPath(*[part for part in parts if part.strip(". ")] or ["unnamed"])


def last_part(name: str) -> str:
    """A file's name without its folders, whichever slash parts them."""
    return PureWindowsPath(name).name


class Repair(TypedDict):
    """For the staff alone: with `source` as a last cell, the answer passes."""

    line: str  # the student's own, at the first change
    source: str  # the top-level definitions that changed


class Outcome(TypedDict):
    """The verdict on one exercise, and where its answer was found."""

    status: Status
    credit: float  # the share of the points earned, from 0 to 1
    mistake: str | None  # the name of a known mistake
    message: str  # what `check` says, as plain text
    html: str  # the same as an HTML fragment, with the student's text escaped
    file: str | None
    cell: int | None  # counted from 1, over cells of every kind
    fingerprint: NotRequired[str]  # of what a personal exercise observed
    repair: Repair | None
    run: NotRequired[Run]  # the student's own lines in the failing case


class Note(TypedDict):
    """Something about a submission that a person should see. The message stands alone."""

    kind: NoteKind
    file: str | None
    cell: int | None
    message: str


class TournamentEntry(TypedDict):
    """`my_strategy` as a table, or the reason why there is none."""

    chances: list[float] | None  # of hitting, in the order of `SITUATIONS`
    estimated: bool  # it uses randomness, so the chances are sampled
    problem: str | None


class Result(TypedDict):
    """All that running one submission found."""

    exercises: dict[str, Outcome]  # every exercise asked for, in the course's order
    chapters: list[str]  # named by the first cells of its notebooks
    notes: list[Note]
    entry: TournamentEntry | None  # only with `tabulate`, and only if `my_strategy` is defined


def is_withheld(result: Result) -> bool:
    """After a fault of ours the outcomes mean nothing. Show the note, no number, and run again."""
    return any(note["kind"] == "fault" for note in result["notes"])


def needs_a_look(note: Note) -> bool:
    """Whether the note belongs under "Needs a human look"."""
    return note["kind"] != "ignored"
