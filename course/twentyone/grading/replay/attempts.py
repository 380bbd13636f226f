"""Running one file to its end, again and again without whatever ended its process."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import asdict, dataclass, field
from typing import Any

from twentyone.checking.exercise import Exercise
from twentyone.grading.replay.plan import Plan, Spot
from twentyone.grading.replay.protocol import MACHINE_ERRORS, Cause, Fault, Job, Step, Transcript
from twentyone.grading.types import Settings, last_part
from twentyone.support.text import decode

Key = tuple[int, str]  # an answer in a section: the section's first cell, and the exercise's id

_NEEDED = 3  # a statement that an answer plainly depends on may take this many times as long
_DIAGNOSIS_SECONDS = 4  # after an observation, for finding out why it failed
_MOST_STOPPED_ANSWERS = 12
_MACHINE_ERROR = re.compile(rf"OSError: \[Errno ({'|'.join(map(str, MACHINE_ERRORS))})\]")


@dataclass
class Findings:
    """What became of a file's statements and answers. Its data is the student's process's word."""

    observed: dict[Key, dict[str, Any]] = field(default_factory=dict)
    stopped: dict[Key, Cause] = field(default_factory=dict)  # answers that ended the process
    raised: dict[Spot, dict[str, Any]] = field(default_factory=dict)
    dropped: dict[Spot, Cause] = field(default_factory=dict)
    only_definitions: bool = False  # in the end nothing else was run
    unreached: set[Key] = field(default_factory=set)  # answers that the run never got to


def answer_names(exercises: Iterable[Exercise]) -> set[str]:
    return {name for exercise in exercises for name in (exercise.name, *exercise.needs)}


def make_job(settings: Settings, steps: Sequence[Step] = ()) -> Job:
    return Job(
        steps=list(steps),
        names=[],
        folder=".",
        exercise_files=[(last_part(n), decode(content)) for n, content in settings.exercise_files],
        draws=list(settings.draws),
        limits=asdict(settings.limits),
        errors_end_cells=False,
        require_confinement=settings.require_confinement,
    )


class Attempts:
    """The runs of one file: of what its answers plainly need, or else `thorough` ones."""

    def __init__(
        self, plan: Plan, exercises: Mapping[str, Exercise], settings: Settings, thorough: bool
    ) -> None:
        self._plan, self._exercises, self._settings = plan, exercises, settings
        self._names, self._thorough = answer_names(exercises.values()), thorough
        self._needed = plan.needed(self._names)
        self._spots: Set[Spot] = plan.possibly_needed(self._names) if thorough else self._needed
        self._pending = {(section.first, name) for section in plan.sections for name in exercises}
        self._stopped_answers = self._ended_runs = 0
        self._undiagnosed: set[str] = set()
        self._found = Findings()

    def run(
        self,
        run_job: Callable[[Job], Transcript],
        folder: str,
        without: Mapping[Spot, Cause] | None = None,
    ) -> Findings:
        self._found.dropped.update(without or {})
        while self._pending:
            job = make_job(self._settings, list(self._steps()))
            job["names"], job["folder"] = sorted(self._names), folder
            job["errors_end_cells"] = self._thorough
            transcript = run_job(job)
            self._keep(job["steps"], transcript.said)
            if transcript.cause and not self._recover(job["steps"], transcript, transcript.cause):
                break
        self._found.unreached = self._pending
        return self._found

    def _steps(self) -> Iterator[Step]:
        document, found = self._plan.document, self._found
        for section in self._plan.sections:
            for spot, statement in section.statements.items():
                is_wanted = statement.only_defines or not found.only_definitions
                if spot in self._spots and spot not in found.dropped and is_wanted:
                    is_extra = spot not in self._needed
                    seconds = self._settings.limits.cell_seconds * (1 if is_extra else _NEEDED)
                    line = statement.line + (1 if document.is_notebook else spot[0])
                    place = document.place(spot[0])
                    yield Step("run", seconds, place, *spot, statement.source, line, is_extra)
            for name, exercise in self._exercises.items():
                if (section.first, name) in self._pending:
                    seconds = 2 * exercise.seconds + min(2 * exercise.seconds, _DIAGNOSIS_SECONDS)
                    diagnose = not self._thorough and name not in self._undiagnosed
                    yield Step("observe", seconds + 1, name, section.first, diagnose=diagnose)

    def _keep(self, steps: Sequence[Step], all_said: Sequence[Any]) -> None:
        for step, said in zip(steps, all_said, strict=False):
            if said and _MACHINE_ERROR.match(error := _error_in(said)):
                raise Fault(error)
            if step.action == "observe":
                self._pending.discard((step.cell, step.name))
                if said:
                    self._found.observed[step.cell, step.name] = said
            elif said and said.get("stopped"):
                self._found.dropped[step.cell, step.position] = "time"
            elif said:
                self._found.raised[step.cell, step.position] = said

    def _recover(self, steps: Sequence[Step], transcript: Transcript, cause: Cause) -> bool:
        """Arrange for the next run to get further. False if it is time to give up."""
        found, done = self._found, len(transcript.said)
        if cause == "spoiled" or done == len(steps):  # between two steps
            self._stopped_answers += 1
            return self._stopped_answers <= _MOST_STOPPED_ANSWERS
        step = steps[done]
        if step.diagnose and cause != "overall":  # our edit of the answer may have done it
            self._undiagnosed.add(step.name)
            return True
        if cause != "overall" and step.action == "observe":
            self._pending.remove((step.cell, step.name))
            found.stopped[step.cell, step.name] = cause
            self._stopped_answers += 1
            return self._stopped_answers <= _MOST_STOPPED_ANSWERS
        if cause != "overall":
            found.dropped[step.cell, step.position] = cause
        if found.only_definitions:
            return False
        self._ended_runs += 1
        is_last = self._ended_runs >= self._settings.limits.reruns
        found.only_definitions = is_last or cause == "overall"
        return True


def _error_in(said: Mapping[str, Any]) -> str:
    seen = said.get("seen")
    return str((seen if isinstance(seen, dict) else said).get("error"))
