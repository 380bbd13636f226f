"""Running one file to its end, again and again without whatever ended its process."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import asdict, dataclass, field
from typing import Any

from twentyone.checking.exercise import Exercise
from twentyone.grading.replay.plan import Plan, Position
from twentyone.grading.replay.protocol import (
    MACHINE_ERRORS,
    Fault,
    Job,
    JobStep,
    StepAction,
    StopCause,
    Transcript,
)
from twentyone.grading.types import Settings, inside, last_part
from twentyone.support.text import decode

Key = tuple[int, str]  # an answer in a section: the section's first cell, and the exercise's id

_NEEDED = 3  # a statement that an answer plainly depends on may take this many times as long
_SEARCH_SECONDS = 4  # for finding out why an answer failed
_MOST_STOPPED_ANSWERS = 12
_MACHINE_ERROR = re.compile(rf"OSError: \[Errno ({'|'.join(map(str, MACHINE_ERRORS))})\]")


@dataclass
class Findings:
    """What became of a file's statements and answers, as the student's process reported it."""

    from_the_top: bool
    observed: dict[Key, dict[str, Any]] = field(default_factory=dict)
    stopped: dict[Key, StopCause] = field(default_factory=dict)  # answers that ended the process
    raised: dict[Position, dict[str, Any]] = field(default_factory=dict)
    dropped: dict[Position, StopCause] = field(default_factory=dict)
    only_definitions: bool = False  # in the end nothing else was run
    unreached: set[Key] = field(default_factory=set)  # answers that the run never got to

    def seen(self, key: Key) -> dict[str, Any]:
        """The observation, or an empty one if the student's process sent none."""
        seen = self.observed.get(key, {}).get("seen")
        return seen if isinstance(seen, dict) else {}


def answer_names(exercises: Iterable[Exercise]) -> set[str]:
    return {name for exercise in exercises for name in (exercise.name, *exercise.needs)}


def make_job(settings: Settings, steps: Sequence[JobStep] = ()) -> Job:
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


def request(action: StepAction, exercise: Exercise, section: int, seen: object = None) -> JobStep:
    """The step that asks about an answer, at the end of the section with this first cell."""
    seconds = max(2, exercise.most_runs) * exercise.seconds + 1
    if action == "explain":
        seconds += _SEARCH_SECONDS
    return JobStep(action, seconds, exercise.name, section, seen=seen)


class Attempts:
    """As many jobs as it takes to get through `requests`, which concern the answers in `names`.

    The statements are those that these answers plainly need, or else all `from_the_top`.
    """

    def __init__(
        self,
        plan: Plan,
        names: Set[str],
        requests: Iterable[JobStep],
        settings: Settings,
        from_the_top: bool,
    ) -> None:
        self._plan, self._names, self._settings = plan, names, settings
        self._needed = plan.needed(names)
        self._wanted = plan.from_the_top(names) if from_the_top else self._needed
        self._pending = {(step.cell, step.name): step for step in requests}
        self._stopped_answers = self._ended_runs = 0
        self._found = Findings(from_the_top)

    def run(
        self, run_job: Callable[[Job], Transcript], without: Mapping[Position, StopCause] = {}
    ) -> Findings:
        self._found.dropped.update(without)
        while self._pending:
            job = make_job(self._settings, list(self._steps()))
            job["names"] = sorted(self._names)
            job["folder"] = str(inside(self._plan.document.name).parent)
            job["errors_end_cells"] = self._found.from_the_top
            transcript = run_job(job)
            self._keep(job["steps"], transcript.said)
            if transcript.cause and not self._recover(job["steps"], transcript, transcript.cause):
                break
        self._found.unreached = set(self._pending)
        return self._found

    def _steps(self) -> Iterator[JobStep]:
        found = self._found
        last_section = max(first for first, _ in self._pending)
        for section in self._plan.sections:
            if section.first > last_section:
                return
            for position, statement in section.statements.items():
                is_allowed = statement.only_defines or not found.only_definitions
                if position in self._wanted and position not in found.dropped and is_allowed:
                    yield self._running(position)
            yield from (step for step in self._pending.values() if step.cell == section.first)

    def _running(self, position: Position) -> JobStep:
        document, statement = self._plan.document, self._plan.statements[position]
        cell, index = position
        is_extra = position not in self._needed
        return JobStep(
            "run",
            self._settings.limits.cell_seconds * (1 if is_extra else _NEEDED),
            document.place(cell),
            cell,
            index,
            statement.source,
            line=statement.line + (1 if document.is_notebook else cell),
            is_extra=is_extra,
            is_shown=document.is_notebook and (cell, index + 1) not in self._plan.statements,
        )

    def _keep(self, steps: Sequence[JobStep], all_said: Sequence[Any]) -> None:
        for step, said in zip(steps, all_said, strict=False):
            if said and _MACHINE_ERROR.match(error := _error_in(said)):
                raise Fault(error)
            if step.action != "run":
                del self._pending[step.cell, step.name]
                if said:
                    self._found.observed[step.cell, step.name] = said
            elif said and said.get("stopped"):
                self._found.dropped[step.cell, step.place_in_cell] = "time"
            elif said:
                self._found.raised[step.cell, step.place_in_cell] = said

    def _recover(self, steps: Sequence[JobStep], transcript: Transcript, cause: StopCause) -> bool:
        """Arrange for the next run to get further. False if it is time to give up."""
        found, done = self._found, len(transcript.said)
        if cause == "spoiled" or done == len(steps):  # between two steps
            self._stopped_answers += 1
            return self._stopped_answers <= _MOST_STOPPED_ANSWERS
        step = steps[done]
        if cause != "overall" and step.action != "run":
            del self._pending[step.cell, step.name]
            found.stopped[step.cell, step.name] = cause
            self._stopped_answers += 1
            return self._stopped_answers <= _MOST_STOPPED_ANSWERS
        if cause != "overall":
            found.dropped[step.cell, step.place_in_cell] = cause
        if found.only_definitions:
            return False
        self._ended_runs += 1
        is_last = self._ended_runs >= self._settings.limits.reruns
        found.only_definitions = is_last or cause == "overall"
        return True


def _error_in(said: Mapping[str, Any]) -> str:
    seen = said.get("seen")
    return str((seen if isinstance(seen, dict) else said).get("error"))
