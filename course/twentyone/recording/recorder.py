"""Running a call or a program under the guard, and keeping a record of what it does."""

import ast
import dis
import inspect
from collections.abc import Callable, Hashable, Mapping
from functools import lru_cache, partial
from itertools import count
from types import CodeType, FrameType
from typing import Any, NamedTuple, TypeVar

from twentyone.hosting.attempts import explain
from twentyone.recording.functions import KnownFunctions
from twentyone.recording.lines import Lines
from twentyone.recording.record import Call, Moment, Record, SourcePlace
from twentyone.recording.snapshots import Snapshots
from twentyone.recording.source import PART, TEST, remember, reporting
from twentyone.recording.values import CourseWords, ValueNames, code_name, is_plain, shortened
from twentyone.recording.watcher import (
    COMPREHENSIONS,
    Ending,
    Watcher,
    arguments_of,
    is_function_code,
    is_generator_code,
    parameters_of,
)
from twentyone.support.budget import Budget, OutOfTime, Stop
from twentyone.support.errors import UserError
from twentyone.support.guard import AskedForInput, Screen, guarded
from twentyone.support.whose import is_students

_T = TypeVar("_T")

_SECONDS, _STEPS = 3, 300_000
_READ_BY_STUDENTS = {f"twentyone.{name}" for name in ("game", "strategies", "decks", "finite")}
_SELECTORS = ("hand_", "make_", "top_card", "rest_of_deck", "_")  # too small to be worth a box
_PROGRAMS = count(1)


class Detail(NamedTuple):
    """What a record holds besides its calls, and where it stops. The run itself goes on."""

    most_calls: int
    deepest: int
    most_lines: int = 0
    most_snapshots: int = 0


CALLS = Detail(most_calls=200, deepest=40)
LINES = Detail(most_calls=1_500, deepest=100, most_lines=1_500)
FRAMES = Detail(most_calls=400, deepest=30, most_snapshots=400)


class _NothingToDraw(UserError):
    def _render_traceback_(self) -> list[str]:
        """IPython shows these lines in place of a traceback."""
        return [str(self)]


def record_call(
    function: Any, args: tuple[Any, ...], kwargs: dict[str, Any], detail: Detail
) -> Record:
    """Run `function(*args, **kwargs)`. What goes wrong in it is part of the record."""
    if not callable(function):
        raise _NothingToDraw(
            "Give the function and then its arguments, as in call_tree(fib, 5) or "
            "environment(fib, 5). If you wrote fib(5) there, the call was over before the "
            "picture began."
        )
    given = [function, *args, *kwargs.values()]
    chosen = [plain for thing in given if (plain := _plain_function(thing))]
    recorder = Recorder([plain.__globals__ for plain in chosen], detail, _plain_function(function))
    recorder.record.call = recorder.names.call(recorder.names.brief(function), args, kwargs)
    return recorder.run(partial(function, *args, **kwargs), given)


def record_program(source: str, names: Mapping[str, Any], detail: Detail) -> Record:
    """Run a program from its first line, with these names already bound.

    As in a notebook's cell, its result is the value of its last line, if that is an expression.
    """
    file = f"program {next(_PROGRAMS)}"
    remember(file, source)
    namespace = {**names, "__name__": "__main__"}
    recorder = Recorder([namespace], detail)
    recorder.record.file = file
    try:
        tree = ast.parse(source, file)
        last = tree.body[-1].value if tree.body and isinstance(tree.body[-1], ast.Expr) else None
        if last and not ast.unparse(last).startswith("print("):
            recorder.record.call = shortened(ast.unparse(last), 60)
        if detail.most_lines:
            tree = reporting(tree)
            namespace |= recorder.reporters()
        end = ast.Expression(tree.body.pop().value) if last else None  # type: ignore[attr-defined]
        statements = compile(tree, file, "exec", dont_inherit=True)
        ending = compile(end, file, "eval", dont_inherit=True) if end else None
    except (SyntaxError, ValueError, RecursionError) as error:
        where = f"line {error.lineno}: {error.msg}" if isinstance(error, SyntaxError) else error
        raise UserError(f"Python cannot read this, at {where}.") from None

    def work() -> Any:
        exec(statements, namespace)
        return eval(ending, namespace) if ending else None

    return recorder.run(work, [])


class Recorder(Watcher):
    """Keeps the calls itself, and hands each event on to the keepers of lines and of frames."""

    def __init__(
        self, namespaces: list[dict[str, Any]], detail: Detail, chosen: Any = None
    ) -> None:
        super().__init__()
        self.record, self.screen = Record(), Screen()
        self.names, self.words = ValueNames(namespaces), CourseWords(namespaces)
        self._functions = KnownFunctions()
        self._detail, self._chosen = detail, chosen
        self._lines = Lines(self.words, self.record.lines) if detail.most_lines else None
        self._snapshots: Snapshots | None = None
        if detail.most_snapshots:
            self._snapshots = Snapshots(self.record, self.names, self.is_watched, self.screen)
        self._running: list[tuple[FrameType, Call, Hashable]] = []
        self._answered: set[Hashable] = set()
        self._labels: dict[FrameType, str] = {}  # of generators

    def run(self, work: Callable[[], Any], given: list[Any]) -> Record:
        """`given` are the function and its arguments, which no name may hold."""
        record = self.record
        try:
            self._functions.meet(given)
            if self._snapshots:
                self._snapshots.begin(given, self._functions)
            budget = Budget(_SECONDS, _STEPS)
            record.result = guarded(work, budget, screen=self.screen, trace=self.trace)
        except (Exception, SystemExit, Stop) as error:
            record.error, record.problem = error, _problem_of(error)
        finally:
            if self._snapshots:
                self._snapshots.end([*given, record.result])
            self.finish()
        record.printed, record.shown = self.screen.getvalue(), self.names.brief(record.result, 60)
        return record

    @property
    def is_between_calls(self) -> bool:
        return not self._running

    def forget(self) -> None:
        """Between calls, begin the record anew."""
        self.record.calls.clear()
        self.record.moments.clear()
        self.record.lines.clear()

    def finish(self) -> None:
        """Stop watching, and leave every function as it was found."""
        self.is_watching = False
        self._functions.give_back()

    def reporters(self) -> dict[str, Any]:
        """The names that code needs after `reporting` has changed it."""
        return {PART: self._report_part, TEST: self._report_test}

    def _report_part(self, text: str, value: _T) -> _T:
        if self._lines and self.is_watching:
            self._lines.note_part(text, value)
        return value

    def _report_test(self, value: object) -> bool:
        is_true = bool(value)
        if self._lines and self.is_watching:
            self._lines.note_test(is_true)
        return is_true

    def is_watched(self, code: CodeType, module: str) -> bool:
        """Is this the student's code, or the course's that students read?"""
        if not is_function_code(code):
            return code.co_name == "<module>" and code.co_filename == self.record.file
        if self._chosen and code == self._chosen.__code__:
            return True
        if module in _READ_BY_STUDENTS:
            return not code.co_name.startswith(_SELECTORS)
        if self._chosen and module == self._chosen.__globals__.get("__name__"):
            return True
        return is_students(code.co_filename) and not module.startswith("namedtuple_")

    def enter(self, frame: FrameType, resumed: bool) -> None:
        code = frame.f_code
        is_call = is_function_code(code) and code.co_name not in (*COMPREHENSIONS, "<genexpr>")
        if is_call and len(self.record.calls) == self._detail.most_calls:
            return self.stop_recording(f"There are more than {self._detail.most_calls} calls")
        if is_call and len(self._running) == self._detail.deepest:
            return self.stop_recording(f"The calls go more than {self._detail.deepest} deep")
        if self._snapshots and self._has_room():
            self._snapshots.enter(frame, resumed)
        call = self._start_call(frame, resumed) if is_call else None
        if self._lines and (is_call or not is_function_code(code)):
            self._lines.enter(frame, call)

    def reach_line(self, frame: FrameType) -> None:
        if not self._has_room():
            return
        if self._snapshots:
            self._snapshots.reach_line(frame)
        if self._lines:
            self._lines.reach_line(frame)

    def meet_error(self, frame: FrameType, error: BaseException) -> None:
        if self._lines:
            self._lines.meet_error(frame, error)

    def leave(self, frame: FrameType, ending: Ending, value: Any) -> None:
        if self._snapshots and self._has_room():
            self._snapshots.leave(frame, ending, value)
        if self._lines:
            self._lines.leave(frame, ending, value)
        if not self._running or self._running[-1][0] is not frame:
            return
        _, call, question = self._running.pop()
        self._functions.meet([value])
        call.end, call.ending, call.value = len(self.record.moments), ending, value
        call.shown = type(value).__name__ if ending == "raises" else self.names.brief(value)
        call.answer = f"{'→' if ending == 'returns' else ending} {call.shown}"
        if question is not None and ending == "returns":
            self._answered.add(question)
        self._add_moment(f"{call.label} {ending} {call.shown}.", call, frame)

    def _has_room(self) -> bool:
        detail, record = self._detail, self.record
        if self._lines and len(record.lines) >= detail.most_lines:
            self.stop_recording(f"More than {detail.most_lines} lines run")
        elif self._snapshots and len(record.snapshots) >= detail.most_snapshots:
            self.stop_recording(f"There are more than {detail.most_snapshots} steps")
        return self.is_watching

    def stop_recording(self, reason: str) -> None:
        """The run goes on, so that its result can still be told."""
        self.record.cut_short = f"{reason}, so the picture stops there."
        self.is_watching = False
        if self._snapshots:
            self._snapshots.end([])

    def _start_call(self, frame: FrameType, resumed: bool) -> Call:
        code, (args, kwargs) = frame.f_code, arguments_of(frame)
        function = self._functions.running_in(frame)
        self._functions.meet([*args, *kwargs.values()])
        self._functions.meet_names_of(frame)
        name = self.names.brief(function) if function else code_name(code)
        label, question = self.names.call(name, args, kwargs), None
        if is_generator_code(code):
            label = self._labels.setdefault(frame, f"{name}(…)" if resumed else label)
        else:
            question = _question(code, function, args, kwargs)
        caller, parent, _ = self._running[-1] if self._running else (None, None, None)
        is_tail = bool(caller and caller is frame.f_back and _only_returns_after(caller))
        start, is_repeat = len(self.record.moments), question in self._answered
        call = Call(label, start, parent, is_tail, is_repeat, code.co_qualname, args)
        if self._lines and not resumed:
            values = frame.f_locals
            call.arguments = {n: self.words.of_name(n, values[n]) for n in parameters_of(code)}
        self.record.calls.append(call)
        self._running.append((frame, call, question))
        if parent:
            parent.children.append(call)
        if is_generator_code(code):
            text = f"{label} {'goes on from where it paused' if resumed else 'starts'}."
        else:
            text = f"{parent.label} calls {label}." if parent else f"{label} is called."
        self._add_moment(text, call, caller or frame)
        return call

    def _add_moment(self, text: str, call: Call, frame: FrameType) -> None:
        place = SourcePlace(frame.f_code, frame.f_lineno)
        self.record.moments.append(Moment(text, call, place, self.screen.tell()))


def _question(code: CodeType, function: Any, args: list[Any], kwargs: dict[str, Any]) -> Hashable:
    """What a call asks, if exactly that can be asked again. Otherwise None."""
    given = (*args, *kwargs.values())
    if not given or (code.co_freevars and not function):
        return None
    if not all(is_plain(value) or inspect.isfunction(value) for value in given):
        return None
    return (function if code.co_freevars else code, given, *kwargs)


def _problem_of(error: BaseException) -> str:
    """What ended a run, and at which line of the student's."""
    if isinstance(error, AskedForInput):
        return "It asked for input, and a picture has nobody to answer."
    if isinstance(error, OutOfTime):
        return f"{explain('It', error)}\nIf there is no such loop, try a smaller case."
    if isinstance(error, RecursionError):
        return "It raised RecursionError: the calls went deeper than Python allows."
    return explain("It", error)


def _plain_function(thing: Any) -> Any:
    """The function inside a partial, a method or a cache, if there is one."""
    for _ in range(10):
        if inspect.isfunction(thing):
            return thing
        if isinstance(thing, partial):
            thing = thing.func
        elif inspect.ismethod(thing):
            thing = thing.__func__
        else:
            thing = inspect.getattr_static(thing, "__wrapped__", None)
    return None


def _only_returns_after(caller: FrameType) -> bool:
    return any(caller.f_lasti in span for span in _last_calls(caller.f_code))


@lru_cache(maxsize=64)
def _last_calls(code: CodeType) -> list[range]:
    """The offsets of each call whose answer is returned at once, or named and then returned."""
    instructions = list(dis.get_instructions(code))
    number_at = {instruction.offset: number for number, instruction in enumerate(instructions)}

    def after(number: int) -> int:
        following = instructions[min(number + 1, len(instructions) - 1)]
        is_jump = following.opname == "JUMP_FORWARD"
        return number_at[following.argval if is_jump else following.offset]

    spans = []
    for number, call in enumerate(instructions):
        if not call.opname.startswith("CALL"):
            continue
        then = after(number)
        store, load = instructions[then], instructions[after(then)]
        is_named = store.opname == "STORE_FAST" and load.opname.startswith("LOAD_FAST")
        if is_named and store.argval == load.argval:
            then = after(after(then))
        if instructions[then].opname == "RETURN_VALUE":
            spans.append(range(call.offset, instructions[number + 1].offset))
    return spans
