"""Starting a job's process, with a bare environment, and ending it."""

import atexit
import json
import os
import select
import signal
import site
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Protocol

import twentyone
from twentyone.grading.confinement.usage import family_of
from twentyone.grading.replay.protocol import NoProcess

_COMMAND = (sys.executable, "-P", "-m", "twentyone.grading.confinement.launcher")
_NEEDED_TO_START = ("SYSTEMROOT", "WINDIR", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "PYTHONHOME")
_MOMENT = 0.02  # seconds for a process that has finished to exit by itself
_FIXED = {
    "PYTHONHASHSEED": "0",  # the same files earn the same result
    "PYTHONUTF8": "1",
    "MPLBACKEND": "agg",
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "MALLOC_ARENA_MAX": "2",  # or every thread would count 64 MB against the memory limit
    "OBJC_DISABLE_INITIALIZE_FORK_SAFETY": "YES",
}


class Process(Protocol):
    pid: int

    def wait(self, seconds: float) -> int | None:
        """The exit status, or None if it is still running after so long."""

    def end(self) -> None:
        """Kill it if need be, and whatever it started."""


def _environment() -> dict[str, str]:
    """None of the instructor's variables, but the same places to import from."""
    here = ("", os.getcwd())
    places = [place for place in sys.path if place not in here]
    places.append(str(Path(twentyone.__file__).parent.parent))
    kept = {name: os.environ[name] for name in _NEEDED_TO_START if name in os.environ}
    path = os.environ.get("PATH", "") if sys.platform == "win32" else os.defpath  # conda's DLLs
    user_base = {"PYTHONUSERBASE": site.getuserbase()} if site.ENABLE_USER_SITE else {}
    return {**kept, **_FIXED, **user_base, "PATH": path, "PYTHONPATH": os.pathsep.join(places)}


def _launch(*arguments: str, pipes: int) -> "subprocess.Popen[bytes]":
    try:
        return subprocess.Popen(
            [*_COMMAND, *arguments],
            stdin=pipes,
            stdout=pipes,
            bufsize=0,
            cwd=Path(sys.executable).anchor,
            env=_environment(),
            start_new_session=True,  # away from the terminal and its Ctrl-C
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
    except OSError as error:
        raise NoProcess(f"no process could be started: {error}") from None


def _kill_family(pid: int) -> None:
    for member in family_of(pid):
        with suppress(OSError):
            os.kill(member.pid, getattr(signal, "SIGKILL", signal.SIGTERM))


class _Fresh:
    """A new Python for one job."""

    def __init__(self, folder: Path) -> None:
        self._python = _launch(str(folder), str(os.getpid()), pipes=subprocess.DEVNULL)
        self.pid = self._python.pid

    def wait(self, seconds: float) -> int | None:
        with suppress(subprocess.TimeoutExpired):
            return self._python.wait(seconds)
        return None

    def end(self) -> None:
        if self._python.poll() is None:
            _kill_family(self.pid)
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self.pid, signal.SIGKILL)
        self._python.wait()


class _Server:
    """A launcher that forks. It serves one job at a time."""

    def __init__(self) -> None:
        self.python = _launch(pipes=subprocess.PIPE)

    def ask(self, folder: Path) -> None:
        assert self.python.stdin
        self.python.stdin.write(json.dumps(str(folder)).encode() + b"\n")

    def answer(self, seconds: float | None = None) -> int | None:
        assert self.python.stdout
        if not select.select([self.python.stdout], [], [], seconds)[0]:
            return None
        line = self.python.stdout.readline()
        if not line:
            raise ChildProcessError("the process that launches submissions ended")
        return int(line)

    def close(self) -> None:
        with self.python:  # closes its input, which tells it to stop, and waits
            pass


class _Forked:
    """A server's child."""

    def __init__(self, server: _Server, folder: Path) -> None:
        server.ask(folder)
        self._server = server
        self._status: int | None = None
        pid = server.answer()
        assert pid
        self.pid = pid

    def wait(self, seconds: float | None) -> int | None:
        if self._status is None:
            self._status = self._server.answer(seconds)
        return self._status

    def end(self) -> None:
        if self.wait(_MOMENT) is None:
            _kill_family(self.pid)
            self.wait(None)


_idle_servers: list[_Server] = []
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_idle_servers.clear)  # a forked worker starts its own


def get_ready() -> None:
    """Let a server start up while the caller does something else."""
    if hasattr(os, "fork") and not _idle_servers:
        with suppress(NoProcess):  # the first job will say so
            _idle_servers.append(_Server())


@atexit.register
def close_servers() -> None:
    while _idle_servers:
        _idle_servers.pop().close()


def _server() -> _Server:
    with suppress(IndexError):
        while (server := _idle_servers.pop()).python.poll() is not None:
            server.close()
        return server
    return _Server()


@contextmanager
def started(folder: Path) -> Iterator[Process]:
    """A process at work on the job in `folder`. It is gone when the block ends."""
    if not hasattr(os, "fork"):
        fresh = _Fresh(folder)
        try:
            yield fresh
        finally:
            fresh.end()
        return
    server = _server()
    try:
        forked = _Forked(server, folder)
        yield forked
        forked.end()
    except BaseException:
        server.close()  # which kills its child
        raise
    _idle_servers.append(server)
