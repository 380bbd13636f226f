"""Running one job under watch, and collecting what it reports. Nothing it says is trusted."""

import json
import re
import shutil
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import BinaryIO

from twentyone.grading.confinement import scratch
from twentyone.grading.confinement.confine import PROCESSES
from twentyone.grading.confinement.process import Process, started
from twentyone.grading.confinement.usage import Usage, family_of
from twentyone.grading.replay import protocol
from twentyone.grading.replay.protocol import Fault, Job, StopCause, Transcript
from twentyone.grading.types import File, Limits

_TICK = 0.05  # seconds between looks
_START_SECONDS = 30.0
_GRACE = 1.25  # the guard inside stops a step first, unless it is stuck where the guard cannot
_PATIENCE = 2  # a step may sleep this many times as long as it may compute
_LAST_RESORT = 120  # and take this many times as long by the clock, however busy the machine
_LEAST_ROOM = 2**20  # bytes: with fewer free, a write may have failed without our hearing of it
_DRAWS = re.compile(rb"matplotlib|pylab|widgets|seaborn|pandas")
_CAUSES: dict[int, StopCause] = {protocol.OUT_OF_MEMORY: "memory", protocol.SPOILED: "spoiled"}
_FAULTS = {
    protocol.FINISHED: "the report of its run was cut off",
    protocol.OUR_FAULT: "the process that ran it could not report",
    -9: "the system killed the process that ran it, perhaps for lack of memory",
    -15: "the process that ran it was ended from outside",
}


def run_job(job: Job, beside: Sequence[File]) -> Transcript:
    """Run a job in a new process, in a new folder that holds the files `beside`."""
    text = json.dumps(job).encode()
    if any(map(_DRAWS.search, [text, *(f.content for f in beside if f.name.endswith(".py"))])):
        beside = [*beside, *scratch.font_lists()]
    with scratch.furnished(beside) as folder:
        (folder / scratch.JOB).write_bytes(text)
        (folder / scratch.REPORT).touch()
        with (folder / scratch.REPORT).open("rb", buffering=0) as report, started(folder) as child:
            watch = _Watchdog(job, Limits(**job["limits"]), folder / scratch.HOME, report)
            transcript = watch.follow(child)
        if shutil.disk_usage(folder).free < _LEAST_ROOM:
            raise Fault(f"the disk that holds {folder.parent} is full")
        return transcript


class _Watchdog:
    def __init__(self, job: Job, limits: Limits, home: Path, report: BinaryIO) -> None:
        self._steps, self._limits, self._home, self._report = job["steps"], limits, home, report
        self._transcript = Transcript()
        self._unread = b""
        self._room = limits.result_bytes
        self._cpu = self._seconds = 0.0
        self._step_seconds = self._step_slept = 0.0
        self._step_began = self._looked = time.monotonic()

    def follow(self, child: Process) -> Transcript:
        transcript = self._transcript
        while True:
            status = child.wait(_TICK)
            step = len(transcript.said)
            self._read()
            if self._room < 0:
                transcript.cause = "flood"
            elif transcript.gaps is not None and len(transcript.said) == len(self._steps):
                return transcript
            elif status in _FAULTS:
                raise Fault(_FAULTS[status])
            elif status is not None:
                transcript.cause = _CAUSES.get(status, "exit")
            else:
                transcript.cause = self._excess(child.pid, new_step=len(transcript.said) != step)
            if transcript.cause and transcript.gaps is None:
                raise Fault("the process that should have run it did not start")
            if transcript.cause:
                return transcript

    def _read(self) -> None:
        news = self._report.read(self._room + 1)
        self._room -= len(news)
        *lines, self._unread = (self._unread + news).split(b"\n")
        transcript = self._transcript
        for line in lines:
            try:
                message = json.loads(line)
            except (ValueError, RecursionError):
                message = None
            match message:
                case [*gaps] if transcript.gaps is None and all(type(g) is str for g in gaps):
                    transcript.gaps = gaps  # written before any of the student's code ran
                case [step, dict() | None as data] if transcript.gaps is not None and step == len(
                    transcript.said
                ) < len(self._steps):
                    transcript.said.append(data)
                case _:
                    raise Fault("the report of its run was damaged")

    def _excess(self, pid: int, new_step: bool) -> StopCause | None:
        """The limit that has been passed, if any."""
        alone = not any(PROCESSES in gap for gap in self._transcript.gaps or ())
        family, limits = family_of(pid, alone and sys.platform == "linux"), self._limits
        if sum(member.memory for member in family) > limits.memory_bytes:
            return "memory"
        if len(family) > limits.processes:
            return "processes"
        if scratch.overfull(self._home, limits):
            return "disk"
        return self._charge(family, new_step) if family else None

    def _charge(self, family: list[Usage], new_step: bool) -> StopCause | None:
        """Count the CPU time and the sleep since the last look, but not the wait for a turn."""
        now, cpu, transcript = time.monotonic(), sum(each.cpu for each in family), self._transcript
        asleep = cpu == self._cpu and not any(each.queueing for each in family)
        slept = min(now - self._looked, 4 * _TICK) if asleep else 0.0
        spent = max(cpu - self._cpu, 0.0) + slept / _PATIENCE
        self._cpu, self._looked = cpu, now
        self._seconds += spent
        self._step_seconds += spent
        self._step_slept += slept / _PATIENCE
        if new_step:
            self._step_seconds, self._step_slept, self._step_began = 0.0, 0.0, now
        has_begun = transcript.gaps is not None
        budget = self._steps[len(transcript.said)].seconds if has_begun else _START_SECONDS
        if self._step_seconds > _GRACE * budget + 2 * _TICK:
            return "waiting" if self._step_slept > self._step_seconds / 2 else "time"
        if now - self._step_began > _LAST_RESORT * max(budget, 1):
            raise Fault("the machine was too busy to run it")
        return "overall" if self._seconds > self._limits.file_seconds else None
