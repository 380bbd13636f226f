"""The plain data that passes between the grader and the process that runs a student's file.

The job is a list of steps. The process reports in lines of JSON: first the list of what it could
not confine, then `[n, data]` as it finishes each step n. A statement's data is null, or
`{"error", "line"}` if it raised, or `{"stopped": true}`. An answer's is null if its section did
not touch it, or `{"cells", "seen"}`: the cells in which it was written, and its observation.
"""

import errno
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, TypedDict

# Exit statuses by which the process says why it ended.
FINISHED = 80
OUT_OF_MEMORY = 81
OUR_FAULT = 82
SPOILED = 83  # by an answer that had to be stopped: the others deserve a fresh process

MACHINE_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EIO, errno.ENFILE, errno.EROFS)

# Why a run ended early. "overall" is the limit on the whole file, and no one step's doing.
StopCause = Literal[
    "time", "waiting", "memory", "disk", "flood", "processes", "exit", "spoiled", "overall"
]

StepAction = Literal[
    "run",  # a statement
    "observe",  # an answer, on the cases that its student can see
    "hidden",  # the same, and then on the hidden cases
    "explain",  # look for the cause of a wrong answer
    "login",  # tell the value of `my_login`
]


class Fault(Exception):
    """The grader or its machine failed, so nothing is known about the submission."""


class NoProcess(Fault):
    """No process can be started here."""


class JobStep(NamedTuple):
    action: StepAction
    seconds: float  # its budget of CPU time
    name: str  # a cell's place, such as "cell 7", or an exercise's id
    cell: int = 0  # for anything but a statement, the first of its section
    place_in_cell: int = 0  # of a statement, from 0
    source: str = ""
    line: int = 1  # the number of the statement's first
    is_extra: bool = False  # no answer plainly depends on it
    is_shown: bool = False  # it ends a notebook's cell, so its value becomes `_`
    seen: Any = None  # the observation that is to be explained


class Job(TypedDict):
    steps: list[JobStep]
    names: list[str]  # of the answers to look for
    folder: str  # where the file lay among the student's others
    exercise_files: list[tuple[str, str]]  # (name, source)
    draws: list[tuple[str, str, str, str]]  # the fields of each personal exercise's Draw
    limits: dict[str, Any]
    errors_end_cells: bool
    require_confinement: bool


@dataclass
class Transcript:
    """How far a job got, and what it said on the way."""

    gaps: list[str] | None = None  # what was not confined; None if it never got that far
    said: list[Any] = field(default_factory=list)  # the data of each step that it finished
    cause: StopCause | None = None  # why it ended early
