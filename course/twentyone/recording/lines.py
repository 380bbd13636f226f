"""The lines of a run, each with the values that it read, worked out and bound."""

import inspect
from dataclasses import dataclass
from types import CodeType, FrameType
from typing import Any

from twentyone.recording.record import Call, RanLine
from twentyone.recording.source import Statement, statement_at
from twentyone.recording.values import CourseWords
from twentyone.recording.watcher import Ending

_MOST_VALUES = 5  # of one part, which a comprehension works out many times


@dataclass
class _Running:
    frame: FrameType
    call: Call | None
    line: RanLine | None = None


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
            self._finish(line, frame, frame.f_lineno)
        read = self._values(frame, (*statement.names, *statement.carried))
        running.line = RanLine(statement, running.call, read)
        self._ran.append(running.line)

    def meet_error(self, frame: FrameType, error: BaseException) -> None:
        if (line := self._line()) and self._running[-1].frame is frame:
            line.outcome = f"raises {type(error).__name__}"

    def leave(self, frame: FrameType, ending: Ending, value: Any) -> None:
        if not self._running or self._running[-1].frame is not frame:
            return
        running = self._running.pop()
        if not (line := running.line):
            return
        self._finish(line, frame, None)
        if ending == "raises" or running.call is None:
            return
        line.outcome = f"{ending} {self._words.brief(value)}"

    def note_part(self, text: str, value: Any) -> None:
        if line := self._line():
            values = line.parts.setdefault(text, [])
            if len(values) < _MOST_VALUES:
                values.append(self._words.brief(value))
            elif len(values) == _MOST_VALUES:
                values.append("…")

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

    def _finish(self, line: RanLine, frame: FrameType, next_line: int | None) -> None:
        statement = line.statement
        has_failed = line.outcome.startswith("raises")
        if statement.loop == "for" and next_line not in statement.body and not has_failed:
            line.is_loop_end = True
            return
        stores = frozenset() if has_failed else statement.stores
        for name, value in self._values(frame, statement.names).items():
            if name in stores or value != line.read.get(name, value):
                line.bound[name] = value

    def _values(self, frame: FrameType, names: tuple[str, ...]) -> dict[str, str]:
        """A global name that holds a function, a class or a module is no news."""
        own, values = frame.f_locals, {}
        for name in names:
            if name in own:
                value = own[name]
            elif name in frame.f_globals and name not in frame.f_code.co_varnames:
                value = frame.f_globals[name]
            else:
                continue
            is_global = name not in own or own is frame.f_globals
            if not (is_global and _is_called_by_its_name(value, name)):
                values[name] = self._words.of_name(name, value)
        return values


def _is_called_by_its_name(value: Any, name: str) -> bool:
    if inspect.isroutine(value) or inspect.isclass(value):
        return bool(getattr(value, "__name__", None) == name)
    return inspect.ismodule(value)
