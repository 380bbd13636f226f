"""The program that gives each job a process of its own.

With `fork` it is a server. It imports the course once, reads a folder's name from each line of
its input, forks, and answers with the child's process id and later its exit status. It never opens
a job itself, so no child inherits a trace of another submission. Without `fork` it is started
afresh for each job.
"""

import gc
import json
import os
import select
import signal
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from twentyone.grading.confinement import confine, scratch, student
from twentyone.grading.replay import protocol

_MANY = 60  # jobs


def serve() -> None:
    """Fork a child for each folder named on standard input, until that input ends."""
    confine.prepare()
    student.prepare()
    gc.freeze()  # or each child's collector would touch, and so copy, every page
    child_ended, wake = os.pipe()
    os.set_blocking(wake, False)
    signal.signal(signal.SIGCHLD, lambda *_: None)
    signal.set_wakeup_fd(wake)
    for served, line in enumerate(iter(sys.stdin.readline, "")):
        if served == _MANY:
            student.prepare_for_many()
            gc.freeze()
        folder = Path(json.loads(line))
        child = os.fork()
        if child == 0:
            signal.set_wakeup_fd(-1)
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
            os.closerange(3, wake + 1)
            os.setsid()
            _work(folder)
        _answer(child)
        status = _wait(child, child_ended)
        _kill_group(child)
        if status is None:
            scratch.remove(folder)
            return
        _answer(status)


def _answer(number: int) -> None:
    with suppress(BrokenPipeError):
        os.write(1, b"%d\n" % number)


def _wait(child: int, child_ended: int) -> int | None:
    """The child's exit status, or None if the grader went away first and the child was killed."""
    while child_ended in select.select([0, child_ended], [], [])[0]:
        os.read(child_ended, 256)
        ended, status = os.waitpid(child, os.WNOHANG)
        if ended:
            return os.waitstatus_to_exitcode(status)
    os.kill(child, signal.SIGKILL)
    os.waitpid(child, 0)
    return None


def _kill_group(leader: int) -> None:
    with suppress(OSError):
        os.killpg(leader, signal.SIGKILL)


def _work(folder: Path) -> NoReturn:
    try:
        student.work(folder)
    finally:
        # Never back into the server's loop, and never waiting for a student's threads.
        os._exit(protocol.OUR_FAULT)


def _leave_with(grader: int) -> None:
    import psutil

    with suppress(psutil.Error):
        psutil.Process(grader).wait()
    os._exit(1)


def main(arguments: list[str]) -> None:
    if not arguments:
        return serve()
    folder, grader = arguments
    if sys.platform != "linux":  # there, `confine` asks the kernel to see to it
        threading.Thread(target=_leave_with, args=[int(grader)], daemon=True).start()
    _work(Path(folder))


if __name__ == "__main__":
    main(sys.argv[1:])
