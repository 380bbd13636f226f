"""Stopping an endless loop in the running thread, without signals or a second process."""

import ctypes
import sys
import threading
import time
from collections.abc import Callable
from types import FrameType
from typing import Any, TypeVar

_T = TypeVar("_T")
_PATIENCE = 10  # code that waits, using no CPU, gets this many times its budget on the clock


class OutOfTime(BaseException):
    """Raised inside code that has outrun its budget."""

    def __init__(self) -> None:
        # A bare `except:` in the loop would swallow this, so its next line raises again.
        frames = []
        frame: FrameType | None = sys._getframe(1)
        while frame and frame.f_code is not within.__code__:
            frames.append(frame)
            frame = frame.f_back
        if frame and frames:
            sys.settrace(lambda *_: None)
            for caller in frames:
                if not caller.f_globals.get("__name__", "").startswith("twentyone."):
                    caller.f_trace = _raise_again


def _raise_again(frame: FrameType, event: str, argument: object) -> Any:
    if event == "line":
        raise OutOfTime
    return _raise_again


def within(seconds: float, work: Callable[[], _T]) -> _T:
    """Return work(), or raise OutOfTime once it has used that much CPU time."""
    worker, tracer = ctypes.c_ulong(threading.get_ident()), sys.gettrace()
    cpu_limit, clock_limit = time.process_time() + seconds, time.monotonic() + seconds * _PATIENCE
    done = threading.Event()

    def watch() -> None:
        while not done.wait(0.1):
            if time.process_time() > cpu_limit or time.monotonic() > clock_limit:
                ctypes.pythonapi.PyThreadState_SetAsyncExc(worker, ctypes.py_object(OutOfTime))

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        try:
            return work()
        finally:
            done.set()
            watcher.join()
    finally:
        done.set()  # again, as OutOfTime may have arrived just before the first
        sys.settrace(tracer)
