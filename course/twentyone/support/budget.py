"""Stopping code that runs too long, in the thread that runs it.

A budget is processor time, or steps, or both; a busy machine changes neither. A step is one call
or one turn of a loop in a student's code, and Python's own tracing counts them. Tracing is slow,
so where a timer is to be had, a budget of time alone is not traced until the time is up.

Python's garbage collector may start at any moment, and may then walk through all that the process
holds. That is no work of the code under way, so a run's longest collection is not counted.
"""

import gc
import math
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import cache, partial
from importlib import import_module
from itertools import cycle
from opcode import opmap
from types import CodeType, FrameType
from typing import Any, TypeVar

from twentyone.support.whose import is_students

_T = TypeVar("_T")
Trace = Callable[[FrameType, str, Any], object]

_TICK = 0.05  # seconds between the timer's looks at the processor time
_IDLE = 0.0003  # code that used less processor time than this in a tick is waiting for something
_PATIENCE = 10  # it may wait this many times its budget
_SLOWNESS = 4 if sys.platform == "emscripten" else 1  # slower, and timed by the wall clock
_TURNS = cycle([True] + [False] * 31)  # when a step reads the clock, which is slow
_JUMP_TO_ITSELF = bytes([opmap["JUMP_BACKWARD"], 1])  # `while True: pass` begins no new line
_TOOL = 4  # one of the numbers that `sys.monitoring` keeps free for any tool


class Stop(BaseException):
    """Ends a student's code. It is no Exception, so that `except Exception` lets it through."""


class OutOfTime(Stop):
    """The code has used up its budget."""


@dataclass
class Budget:
    """What one run may use. `taken` counts its steps, if there is a limit to them."""

    seconds: float = math.inf
    steps: float = math.inf
    taken: int = 0
    is_fallback: bool = False  # it never ends a run within it that has a limit of its own


@dataclass(eq=False)
class _BudgetedRun:
    budget: Budget
    trace: Trace | None
    outer: "_BudgetedRun | None"
    undo: ExitStack = field(default_factory=ExitStack)
    thread: int = field(default_factory=threading.get_ident)
    began: float = field(default_factory=time.process_time)
    longest_collection: float = 0  # seconds
    is_counted: bool = False
    stopped: Stop | None = None


_run: _BudgetedRun | None = None  # the innermost one under way
_collecting_since: float | None = None


def within(budget: Budget, work: Callable[[], _T], trace: Trace | None = None) -> _T:
    """Return `work()`, or raise OutOfTime.

    `trace` is told of each call, as by `sys.settrace`, and of what follows in that call if it
    returns something true.
    """
    global _run
    run = _run = _BudgetedRun(budget, trace, _run)
    try:
        if budget.seconds < math.inf and _note_start not in gc.callbacks:
            _watch_collections(run)
        is_timed = budget.seconds == math.inf or _start_timer(run)
        if trace or budget.steps < math.inf or not is_timed:
            _count_steps(run)
        result = work()
    finally:
        _run, run.trace = run.outer, None
        run.undo.close()
    if run.stopped:  # it was stopped, but caught the exception and returned
        raise run.stopped
    return result


def trace_from_now(trace: Trace) -> None:
    """Give the innermost run its `trace` only now, so that what came before was not slowed."""
    if _run:
        _run.trace = trace
        _count_steps(_run)


def stop(reason: Stop) -> Stop:
    """What to raise to end the run. If a bare `except:` catches it, the next step raises again."""
    if _run and not _run.stopped:
        _run.stopped = reason
        _count_steps(_run)
    return reason


@contextmanager
def uncounted() -> Iterator[None]:
    """Meanwhile nothing is stopped, and no budget is used: for waiting on a person or a network."""
    global _run
    runs, innermost, _run, began = list(_runs()), _run, None, time.process_time()
    try:
        yield
    finally:
        for run in runs:
            run.began += time.process_time() - began
        _run = innermost


def _runs() -> Iterator[_BudgetedRun]:
    run = _run
    while run:
        yield run
        run = run.outer


def _is_late(now: float) -> bool:
    is_limited = False
    for run in _runs():
        budget = run.budget
        seconds = budget.seconds * (1 if budget.is_fallback else _SLOWNESS)
        used = now - run.began - run.longest_collection
        if used > seconds and not (is_limited and budget.is_fallback):
            return True
        if min(budget.seconds, budget.steps) < math.inf:
            is_limited = True
    return False


def _watch_collections(run: _BudgetedRun) -> None:
    """One callback goes first and one last, so that other libraries' callbacks lie between them."""
    gc.callbacks[:] = [_note_start, *gc.callbacks, _note_end]
    run.undo.callback(gc.callbacks.remove, _note_start)
    run.undo.callback(gc.callbacks.remove, _note_end)


def _note_start(phase: str, about: object) -> None:
    global _collecting_since
    if phase == "start":
        _collecting_since = time.process_time()


def _note_end(phase: str, about: object) -> None:
    global _collecting_since
    if phase == "stop" and _collecting_since is not None:
        seconds = time.process_time() - _collecting_since
        for run in _runs():
            run.longest_collection = max(run.longest_collection, seconds)
        _collecting_since = None


def _stop_if_late(is_own: bool) -> None:
    if is_own or _collecting_since is None:
        if _is_late(time.process_time()):
            raise stop(OutOfTime())
    elif _is_late(_collecting_since):
        # The collector has called a library, where an exception would be printed and dropped.
        stop(OutOfTime())  # so the student's next step raises it


def _step(is_own: bool) -> None:
    """Count a call or a loop's turn. The course's own code is left in peace to clean up."""
    run = _run
    while run:
        budget = run.budget
        if is_own:
            budget.taken += 1
        if run.stopped or budget.taken > budget.steps:
            if is_own and run.thread == threading.get_ident():
                raise run.stopped or stop(OutOfTime())
            return
        run = run.outer
    if _run and next(_TURNS) and _run.thread == threading.get_ident():
        _stop_if_late(is_own)


def _start_timer(run: _BudgetedRun) -> bool:
    """Look at the processor time on each tick of a timer. False if there can be no timer."""
    used, waited = run.began, 0.0

    def tick(number: int, frame: FrameType | None) -> None:
        nonlocal used, waited
        before, used = used, time.process_time()
        if used - before < _IDLE:
            waited += _TICK
        if run not in _runs() or frame is None or frame.f_globals is globals():
            return
        if waited > _PATIENCE * run.budget.seconds:
            raise stop(OutOfTime())
        _stop_if_late(is_students(frame.f_code.co_filename))

    try:
        before = signal.signal(signal.SIGALRM, tick)
        run.undo.callback(signal.signal, signal.SIGALRM, before or signal.SIG_DFL)
        if sys.platform == "emscripten":
            alarm = _browser_alarm()
            run.undo.callback(setattr, alarm, "isSet", alarm.isSet)
            alarm.isSet = True
        else:
            timer = signal.setitimer(signal.ITIMER_REAL, _TICK, _TICK)
            run.undo.callback(signal.setitimer, signal.ITIMER_REAL, *timer)
    except (AttributeError, ValueError, OSError, ImportError):  # Windows, or not the main thread
        return False
    return True


@cache
def _browser_alarm() -> Any:
    """A browser's own timers wait until the code has ended. But running code keeps reading
    `buffer[0]` for the number of a signal, and this buffer answers by the clock."""
    alarm = import_module("pyodide.code").run_js(
        f"""({{
            isSet: false,
            due: 0,
            get 0() {{
                if (!this.isSet || Date.now() < this.due) return 0;
                this.due = Date.now() + {_TICK * 1000};
                return {signal.SIGALRM:d};
            }},
            set 0(ignored) {{}},
        }})"""
    )
    import_module("pyodide_js").setInterruptBuffer(alarm)
    return alarm


def _count_steps(run: _BudgetedRun) -> None:
    if run.is_counted or (not run.trace and any(outer.is_counted for outer in _runs())):
        return
    run.is_counted = True
    monitoring = getattr(sys, "monitoring", None)  # quicker, from Python 3.12 on
    if monitoring and not run.trace and monitoring.get_tool(_TOOL) is None:
        run.undo.enter_context(_monitored(monitoring))
    else:
        run.undo.callback(_set_trace, sys.gettrace())
        _trace(run)


@contextmanager
def _monitored(monitoring: Any) -> Iterator[None]:
    def on_call(code: CodeType, offset: int) -> object:
        if not is_students(code.co_filename):
            return monitoring.DISABLE
        _step(True)
        return None

    def on_jump(code: CodeType, offset: int, target: int) -> object:
        if target > offset:
            return monitoring.DISABLE
        _step(is_students(code.co_filename))
        return None

    events = monitoring.events
    callbacks = {events.PY_START: on_call, events.PY_RESUME: on_call, events.JUMP: on_jump}
    monitoring.use_tool_id(_TOOL, "twentyone")
    try:
        for event, callback in callbacks.items():
            monitoring.register_callback(_TOOL, event, callback)
        monitoring.set_events(_TOOL, sum(callbacks))
        yield
    finally:
        monitoring.set_events(_TOOL, 0)
        monitoring.free_tool_id(_TOOL)


class _Tracer(partial[Any]):
    """Python drops a trace function that raises. This one then has the tracing begun again."""

    def __del__(self) -> None:
        if _run and _run.stopped and sys.gettrace() is None:
            _trace(_run)


def _trace(run: _BudgetedRun) -> None:
    """Trace each new call, and the student's calls that are under way."""
    frame: FrameType | None = sys._getframe()
    while frame and frame.f_code is not within.__code__:
        if is_students(frame.f_code.co_filename) and frame.f_trace is None:
            frame.f_trace = _follow(run, frame, True, None)
        frame = frame.f_back
    _set_trace(partial(_on_call, run))


def _set_trace(function: Any) -> None:
    """Jupyter's debugger replaces `sys.settrace` with one that prints a warning, which would pass
    for the student's output. It keeps the real one, and gets its own trace function back."""
    debugger = sys.modules.get("pydevd_tracing")
    getattr(debugger, "_original_settrace", sys.settrace)(function)


def _on_call(run: _BudgetedRun, frame: FrameType, event: str, argument: object) -> Any:
    if frame.f_globals is globals():
        return None
    is_own = is_students(frame.f_code.co_filename)
    _step(is_own)
    listener = run.trace if run.trace and run.trace(frame, event, argument) else None
    return _follow(run, frame, is_own, listener) if is_own or listener else None


def _follow(run: _BudgetedRun, frame: FrameType, is_own: bool, listener: Trace | None) -> Any:
    """The trace function of one call."""
    offset, line = -1, -1
    if is_own and _JUMP_TO_ITSELF in frame.f_code.co_code:
        frame.f_trace_opcodes = True

    def on_event(frame: FrameType, event: str, argument: object) -> None:
        nonlocal offset, line
        if event == "opcode":
            if frame.f_code.co_code.startswith(_JUMP_TO_ITSELF, frame.f_lasti):
                _step(is_own)
            return
        if event == "line":
            if frame.f_lasti <= offset or frame.f_lineno == line or run.stopped:
                _step(is_own)
            offset, line = frame.f_lasti, frame.f_lineno
        if listener and not run.stopped:
            listener(frame, event, argument)

    return _Tracer(on_event)
