"""The lines of a run, each with the values that it read, worked out and bound."""

import inspect
from dataclasses import dataclass, field
from types import CodeType, FrameType
from typing import Any

from twentyone.recording.record import Call, RanLine
from twentyone.recording.source import Statement, statement_at
from twentyone.recording.values import CourseWords, is_plain
from twentyone.recording.watcher import Ending

_FIRST_VALUES = 3  # of a part that a comprehension works out many times. The last is kept too.


@dataclass
class _Running:
    frame: FrameType
    call: Call | None
    line: RanLine | None = None
    before: dict[str, Any] = field(default_factory=dict)  # what the line's names held as it began


class Lines:
    def __init__(self, words: CourseWords, ran: list[RanLine]) -> None:
        self._words, self._ran = words, ran
        self._running: list[_Running] = []
        self._statements: dict[tuple[CodeType, str, int], Statement] = {}

    def enter(self, frame: FrameType, call: Call | None) -> None:
        self._running.append(_Running(frame, call))

    def reach_line(self, frame: FrameType) -> None:
        if not self._running or self._running[-1].frame is not frame:
            return
        running, statement = self._running[-1], self._statement(frame)
        if line := running.line:
            is_whole_loop = statement.loop and statement.first in statement.body
            if line.statement == statement and not is_whole_loop:  # it spans several lines
                return
            self._finish(running, line, frame.f_lineno)
        running.before = _values(frame, (*statement.names, *statement.carried))
        read = {name: self._words.of_name(name, value) for name, value in running.before.items()}
        running.line = RanLine(statement, running.call, read)
        self._ran.append(running.line)

    def meet_error(self, frame: FrameType, error: BaseException) -> None:
        if (line := self._line()) and self._running[-1].frame is frame:
            line.outcome = f"raises {type(error).__name__}"
            line.is_stopped = not isinstance(error, Exception | SystemExit)

    def leave(self, frame: FrameType, ending: Ending, value: Any) -> None:
        if not self._running or self._running[-1].frame is not frame:
            return
        running = self._running.pop()
        if not (line := running.line):
            return
        self._finish(running, line, None)
        if ending == "raises" or running.call is None:
            return
        line.outcome = f"{ending} {self._words.brief(value)}"

    def note_part(self, text: str, value: Any) -> None:
        if line := self._line():
            values = line.parts.setdefault(text, [])
            if len(values) > _FIRST_VALUES:
                values[_FIRST_VALUES:] = ["…"]
            values.append(self._words.of_name(text.partition("(")[0], value))

    def note_test(self, is_true: bool) -> None:
        if line := self._line():
            line.test = is_true

    def _line(self) -> RanLine | None:
        return self._running[-1].line if self._running else None

    def _statement(self, frame: FrameType) -> Statement:
        key = frame.f_code, frame.f_code.co_filename, frame.f_lineno
        if key not in self._statements:
            self._statements[key] = statement_at(frame.f_code, frame.f_lineno)
        return self._statements[key]

    def _finish(self, running: _Running, line: RanLine, next_line: int | None) -> None:
        statement = line.statement
        has_failed = line.outcome.startswith("raises")
        if statement.loop == "for" and next_line not in statement.body and not has_failed:
            line.is_loop_end = True
            return
        stores = frozenset() if has_failed else statement.stores
        for name, value in _values(running.frame, statement.names).items():
            if name in stores or value is not running.before.get(name, value):
                line.bound[name] = self._words.of_name(name, value)
            elif not is_plain(value) and name in line.read:  # it may have been changed in place
                words = self._words.brief(value)
                if words != line.read[name]:
                    line.bound[name] = words


def _values(frame: FrameType, names: tuple[str, ...]) -> dict[str, Any]:
    """A global name that holds a function, a class or a module is no news."""
    own, values = frame.f_locals, {}
    for name in names:
        if name in own and own is not frame.f_globals:
            values[name] = own[name]
        elif name in frame.f_globals and name not in frame.f_code.co_varnames:
            value = frame.f_globals[name]
            if not _is_called_by_its_name(value, name):
                values[name] = value
    return values


def _is_called_by_its_name(value: Any, name: str) -> bool:
    if inspect.isroutine(value) or inspect.isclass(value):
        return bool(getattr(value, "__name__", None) == name)
    return inspect.ismodule(value)
