"""The failing case, run again on the rebuilt program and recorded line by line.

Only the exercise's `observe` is run, so no hidden case can be shown. It runs twice: once to learn
which of the cases that it names with `trying` is the failing one, and once to record that case.
"""

import ast
import linecache
import re
from collections.abc import Callable, Collection, Mapping
from types import CodeType, FrameType
from typing import Any

from twentyone import language
from twentyone.checking.diagnose.cells import Piece
from twentyone.checking.diagnose.limits import no_files
from twentyone.checking.diagnose.program import StudentProgram, other_exercises
from twentyone.checking.exercise import Exercise
from twentyone.checking.judge import judge
from twentyone.checking.observe import Observation, attempt, observe
from twentyone.checking.observing import STARTING_AGAIN, Notes
from twentyone.checking.verdict import Wrong
from twentyone.recording.record import Call, RanLine, Record
from twentyone.recording.recorder import LINES, Recorder
from twentyone.recording.run_html import RunTable
from twentyone.recording.run_table import heading, napkin_table, run_table, turns_of_endless_loop
from twentyone.recording.source import reporting
from twentyone.recording.watcher import is_function_code
from twentyone.support.budget import Budget, OutOfTime, Stop, stop, trace_from_now, within
from twentyone.support.released import is_released

_SECONDS = 0.25  # of processor time to find the failing case, and as much again to record it
_SECONDS_IF_ENDLESS = 0.1  # to find a case that never ends, which uses up all that it is given
_LONGEST_LEAD_UP = 200  # lines that are kept from the calls before one that goes wrong


class _Enough(Stop):
    """All that is wanted of the observation has been seen."""


def with_run(
    exercise: Exercise,
    program: StudentProgram,
    seen: Observation,
    catalogue: Mapping[str, Exercise],
) -> Observation:
    """The observation of a wrong answer, with its "run" if the failing case can be replayed."""
    found = exercise.judge(seen["data"]) if seen["outcome"] == "observed" else ""
    if found is None:  # it fails only hidden cases
        return seen
    if program.copied and any(each.hidden_check for each in (exercise, *catalogue.values())):
        return seen  # data that was copied from the student's own may remember a hidden case
    finding = found if isinstance(found, Wrong) else Wrong(str(found))
    has_stopped = seen["outcome"] != "observed"
    given = _given_names(program) - set(exercise.answer_names)
    # An error or an endless loop may lie in other code. Otherwise that code's result says enough.
    unwatched: set[str] = set()
    if seen["outcome"] not in ("raised", "timeout"):
        used = other_exercises(program, exercise, catalogue)
        unwatched = given.union(*(other.answer_names for other in used))
    tried: list[str] = []
    with no_files():
        cases = _failing_cases(exercise, program, seen, finding, tried)
        if cases is None:
            return seen
        replay = _Replay(exercise, program, cases, has_stopped, unwatched)
        record = replay.recorded()
        if not record.calls and (making := _case_that_made(tried, cases)):
            replay = _Replay(exercise, program, making, has_stopped, unwatched)
            record = replay.recorded()
    right = _right_code_that_failed(record, exercise, program, catalogue)
    if record.lines:
        others = [name for name in catalogue if name not in exercise.answer_names]
        unfinished = [call for call in record.calls if call.ending in ("raises", None)]
        trusted = given - set(map(_top_name, unfinished))
        if right:
            trusted.add(_top_name(right))
        table = run_table(record, trusted, others, is_endless=seen["outcome"] == "timeout")
    else:
        table = napkin_table(record)
    is_whole = not table["note"] and not any(row["skipped"] for row in table["rows"])
    if not table["rows"] or not (cases or has_stopped or is_whole):
        return seen  # without a named case, some lines chosen from many would mean nothing
    run = {
        **table,
        "title": _title(record, bool(cases)),
        "offer": _offer(exercise, program, record, replay.case),
    }
    if right:
        run |= _blame_the_caller(record, right, table)
    elif seen["outcome"] == "timeout" and (turns := turns_of_endless_loop(record.lines)):
        run["own_line"] = _place(turns[0])  # the line at which the clock stopped it is chance
    return seen | {"run": run}


def _given_names(program: StudentProgram) -> set[str]:
    """What the course's own cells define, where the student has left those cells as they were."""
    files = {piece.file for piece in program.pieces}
    ours = {file for file in files if is_released("".join(linecache.getlines(file)))}
    changed = {piece.name for piece in program.pieces if piece.file not in ours}
    return {piece.name for piece in program.pieces} - changed


def _case_that_made(tried: list[str], cases: range) -> range:
    """For a case such as "`ben(cards)` holding 19", the earlier case "`ben(cards)`", if any.

    An answer that returns one of the library's functions has done all its work by then.
    """
    if cases:
        failing = tried[cases[-1] - 1]
        for number, case in enumerate(tried[: cases[0] - 1], start=1):
            if case and failing.startswith(f"{case} "):
                return range(number, number + 1)
    return range(0)


def _ending_of(
    exercise: Exercise, work: Callable[[], None], notes: Notes, seconds: float
) -> BaseException | None:
    """Do the work under the guard, and return what ended it early, if anything did."""
    try:
        attempt(exercise, work, notes, Budget(seconds))
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        return error
    return None


def _failing_cases(
    exercise: Exercise, program: StudentProgram, seen: Observation, finding: Wrong, tried: list[str]
) -> range | None:
    """The numbers, from 1, of the failing case and of those that lead up to it in one sitting.

    The range is empty if the observer names none, and None stands for a case that is out of reach.
    The name of each case is added to `tried`.
    """
    words = finding.tried or finding.case

    def note(case: str) -> None:
        if case == STARTING_AGAIN:
            tried[:] = [""] * (len(tried) + 1)  # these lose their names, but keep their numbers
            return
        if finding.tried and tried and tried[-1] == finding.tried:
            raise stop(_Enough())
        tried.append(case)

    def work() -> None:
        namespace = program.build()
        exercise.observe(*(namespace[name] for name in exercise.answer_names))

    is_endless = seen["outcome"] == "timeout"
    seconds = _SECONDS_IF_ENDLESS if is_endless else _SECONDS
    ending = _ending_of(exercise, work, Notes(on_trying=note), seconds)
    if seen["outcome"] == "observed":
        named = [case for case in tried if case and case.casefold() in words.casefold()]
        if not named:
            return range(0) if ending is None else None
        last = tried.index(max(named, key=len))  # a shorter name may be only a part of this one
    else:
        if is_endless:
            ends_as_before = isinstance(ending, OutOfTime)
        else:
            ends_as_before = ending is not None and not isinstance(ending, OutOfTime)
        if not ends_as_before:
            return None
        if not tried:
            return range(0)
        if is_endless and seen["case"] not in tried[-1]:
            return None
        last = len(tried) - 1
    first = last
    while first and _leads_up_to(tried[first - 1], tried[first]):
        first -= 1
    return range(first + 1, last + 2)


def _leads_up_to(case: str, later: str) -> bool:
    """An example is named by all the lines of its sitting, up to itself."""
    start, whole = case.strip("`\n"), later.strip("`\n")
    return bool(start) and whole.startswith((f"{start}\n", f"{start};"))


class _Replay(Recorder):
    """Records the student's own code, from the first of these cases to the end of the last."""

    def __init__(
        self,
        exercise: Exercise,
        program: StudentProgram,
        cases: range,
        has_stopped: bool,
        unwatched: Collection[str],
    ) -> None:
        super().__init__([], LINES)
        self._exercise, self._program, self._cases = exercise, program, cases
        self._has_stopped, self._unwatched = has_stopped, unwatched
        self._files = {piece.file for piece in program.pieces}
        self._is_napkin = False
        self.case = ""  # the last one that was recorded, as `trying` named it
        self._notes = Notes(on_trying=self._on_trying)

    def recorded(self) -> Record:
        def work() -> None:
            codes = (_code(p, p.name not in self._unwatched) for p in self._program.pieces)
            namespace = self._program.build(codes, self.reporters())
            answers = [namespace[name] for name in self._exercise.answer_names]
            self.names.namespaces.append(namespace)
            self._is_napkin = isinstance(answers[0], tuple)
            trace = None if self._cases else self.trace
            within(Budget(), lambda: self._exercise.observe(*answers), trace)

        try:
            ending = _ending_of(self._exercise, work, self._notes, _SECONDS)
        finally:
            self.finish()
        if isinstance(ending, OutOfTime):  # of an error, the verdict tells
            self.record.cut_short = "It takes too long."
        if self._is_napkin:
            self.record.lines.clear()  # they are the evaluator's
        return self.record

    def _on_trying(self, case: str) -> None:
        if self._cases and self._notes.tries >= self._cases.stop:
            raise stop(_Enough())
        if self._notes.tries in self._cases:
            self.case = case
            trace_from_now(self.trace)

    def is_watched(self, code: CodeType, module: str) -> bool:
        if self._is_napkin:
            return code is language.evaluate.__code__
        if code.co_qualname.partition(".")[0] in self._unwatched:
            return False
        return is_function_code(code) and code.co_filename in self._files

    def enter(self, frame: FrameType, resumed: bool) -> None:
        """One case may make many calls. If it ends in an error, the last is the one to keep."""
        lines = self.record.lines
        if self._has_stopped and self.is_between_calls and len(lines) > _LONGEST_LEAD_UP:
            self.forget()
        super().enter(frame, resumed)

    def stop_recording(self, reason: str) -> None:
        super().stop_recording(reason)
        raise stop(_Enough())


def _code(piece: Piece, is_watched: bool) -> CodeType:
    tree = ast.increment_lineno(ast.parse(piece.text), piece.line - 1)
    return compile(reporting(tree) if is_watched else tree, piece.file, "exec", dont_inherit=True)


def _top_name(call: Call) -> str:
    return call.function.partition(".")[0]


def _right_code_that_failed(
    record: Record, exercise: Exercise, program: StudentProgram, catalogue: Mapping[str, Exercise]
) -> Call | None:
    """The call, of an earlier answer that passes its own check, inside which the error arose."""
    failed = [call for call in record.calls if call.ending == "raises"]
    if not failed or not any(call.parent is None for call in failed):
        return None
    path = list(failed[-1].ancestors())  # from the innermost call out
    for call in reversed(path[:-1]):
        earlier = catalogue.get(_top_name(call))
        if not earlier or exercise.name in earlier.answer_names:
            continue
        inside = path[: path.index(call)]
        if any(_top_name(each) == exercise.name for each in inside):  # it called the answer back
            continue
        with no_files():
            namespace = attempt(earlier, program.build, Notes())
            seen = observe(earlier, namespace, Budget(_SECONDS))
        if judge(earlier, seen).passed:
            return call
    return None


def _blame_the_caller(record: Record, right: Call, table: RunTable) -> dict[str, Any]:
    line = [line for line in record.lines if line.call is right.parent][-1]
    note = (
        f"The error came to light inside `{heading(right)}`. "
        "That function passes its own check, so look at what it was given."
    )
    return {"note": f"{table['note']} {note}".strip(), "own_line": _place(line)}


def _place(line: RanLine) -> list[str]:
    """Where the line stands, and its text."""
    where = f"Line {line.statement.first}"
    if line.call:
        where += f", in `{_top_name(line.call)}`"
    return [where, line.statement.text]


def _title(record: Record, has_case: bool) -> str:
    if not record.lines:
        return "Each part of your napkin, in that situation"
    return "Your run, in that case" if has_case else "Your run, in this check"


def _offer(exercise: Exercise, program: StudentProgram, record: Record, case: str) -> str:
    hint = f'If you need help, run `hint("{exercise.name}")`. ' if exercise.hints else ""
    is_recursive = any(c.parent and c.parent.function == c.function for c in record.calls)
    picture = "call_tree" if is_recursive else "environment"
    outermost = [call for call in record.calls if not call.parent]
    if not record.lines:
        picture, step = "napkin_lab", f"run `napkin_lab({exercise.name})`"
    elif len(outermost) == 1 and (arguments := _as_typed(outermost[0])):
        step = f"run `{picture}({arguments})`"
    elif _is_one_expression(case):
        step = f"run `{picture}(lambda: {case.strip('`')})`"
    else:
        step = f"put the case in a function `def case():`, and run `{picture}(case)`"
    if picture not in program.shared:  # the course's notebooks import it, but older ones do not
        step = f"run `from twentyone.widgets import {picture}`. Then {step}"
    return f"{hint}For the full picture, {step}."


def _is_one_expression(case: str) -> bool:
    if not re.fullmatch(r"`[^`\n…]+`", case) or "..." in case:
        return False
    try:
        ast.parse(case.strip("`"), mode="eval")
    except (SyntaxError, ValueError):
        return False
    return True


def _as_typed(call: Call) -> str:
    """The function and its arguments, if they can be typed in just as the record has them."""
    try:
        written = ast.parse(call.label, mode="eval").body
        if not isinstance(written, ast.Call):
            return ""
        for argument in (*written.args, *(keyword.value for keyword in written.keywords)):
            ast.literal_eval(argument)
    except (SyntaxError, ValueError):
        return ""
    if "." in call.function and not isinstance(written.func, ast.Call):  # no global name has it
        return ""
    typed = [ast.unparse(part) for part in (written.func, *written.args, *written.keywords)]
    for words in call.arguments.values():
        if hand := re.fullmatch(r"hand\(up card (\d+), total (\d+)\)", words):
            pair = f"({hand[1]}, {hand[2]})"
            typed = [f"make_hand{pair}" if part == pair else part for part in typed]
    return ", ".join(typed)
