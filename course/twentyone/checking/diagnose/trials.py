"""Running a rebuilt program, edited or not, against an exercise, and counting the work."""

import ast
import re
import traceback
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache, partial
from sys import setrecursionlimit
from types import CodeType
from typing import Any, Literal, NamedTuple

from twentyone.checking.diagnose.likeness import likeness
from twentyone.checking.diagnose.limits import (
    Meter,
    OutOfSteps,
    compiled_with_steps,
    no_files,
    with_steps,
)
from twentyone.checking.diagnose.program import StudentProgram, program_of
from twentyone.checking.exercise import Exercise
from twentyone.checking.expected.cases import Cases
from twentyone.checking.expected.values import unpacked
from twentyone.checking.judge import judge
from twentyone.checking.observe import Observation, attempt, observe
from twentyone.checking.observing import NOTES, Notes, Unfit
from twentyone.checking.reach import keywords_in
from twentyone.support.budget import Budget, OutOfTime

MOST_STEPS = 300_000  # in one run of a whole check
_DEEPEST = 400  # calls. Many edits make a recursion endless.
_LAST_RESORT = 1  # seconds, for an edit that sets a library to endless work
_ACCIDENTAL = r"0x[0-9a-fA-F]+|(?<=RecursionError).*"  # an address; the step that went too deep

# Work is counted, never timed. These are about the microseconds that each thing takes.
_TRIAL = 150
_CHARACTER = 1.5  # to compile
_CASE = 30
_CASE_CHARACTER = 2  # to copy the arguments and compare the result, by the length of the right one
_EXAMPLE = 40  # one that is put into words
_CHECK = 1_000  # what an observer and a judge do besides
_OBSERVERS_CASE = 250  # such as a rigged game, with its words
_STEP = 0.7
_RUNAWAY_STEP = 1.5  # code that runs away takes heavier ones

# What a case adds to the closeness of a version. A result of the wrong kind adds a little less
# than a wrong one.
_UNFIT_SHARE = -0.1
_WORTH = {"right": 1, "wrong": 0, "error": -0.25, "endless": -0.25}


class NoTime(Exception):
    """Only the clock could stop a trial, so what the search found next would depend on it."""


class CaseOutcome(NamedTuple):
    """What came of one case, or of the whole check if it has no separate cases."""

    kind: Literal["right", "wrong", "error", "endless", "unjudged"]
    detail: str = ""  # equal for what the check cannot tell apart
    share: float = 0  # of a wrong one, how much is right
    line: tuple[int, int] | None = None  # of an error: the piece's number, and the line in it
    code: str = ""  # what stands in that line

    def is_same_as(self, other: "CaseOutcome") -> bool:
        """An error is the same one if an edit has only moved its line, or only changed it."""
        is_same_place = self.line == other.line or self.code == other.code
        return (self.kind, self.detail) == (other.kind, other.detail) and is_same_place


class VersionTrial(NamedTuple):
    outcomes: tuple[CaseOutcome, ...]
    steps: int  # of the longest case that came to an end

    @property
    def is_right(self) -> bool:
        return all(each.kind == "right" for each in self.outcomes)

    @property
    def closeness(self) -> float:
        """1 if all is right, 0 if all is wrong, and less for errors and endless loops."""
        return sum(_WORTH[each.kind] + each.share for each in self.outcomes) / len(self.outcomes)

    @property
    def may_need_more_steps(self) -> bool:
        kinds = [each.kind for each in self.outcomes]
        return kinds == ["endless"] or set(kinds) == {"right", "endless"}

    @property
    def first_failure(self) -> int:
        return next((n for n, each in enumerate(self.outcomes) if each.kind != "right"), 0)


def rebuilt(
    exercise: Exercise, answers: Mapping[str, object], seen: Observation
) -> StudentProgram | None:
    """The answer's program, if its source is to be had and it fails as the answer was seen to."""
    for copy_all_data in (False, True):
        program = program_of(exercise.answer_names, answers, copy_all_data)
        if program is None:
            return None
        if VersionTrials(exercise, program).repeats(seen):
            return program
    return None


class VersionTrials:
    """Tries versions of one program against one exercise."""

    def __init__(self, exercise: Exercise, program: StudentProgram) -> None:
        self._exercise, self._program = exercise, program
        self._cases = list(exercise.each_case)
        rights = exercise.shown_check.rights if exercise.shown_check else ()
        length = min(len(repr(rights)) / max(len(self._cases), 1), 1_000)
        self._work_of_a_case = _CASE + _CASE_CHARACTER * length
        self._deepest = _DEEPEST + sum(1 for _ in traceback.walk_stack(None))
        self.original = tuple(piece.text for piece in program.pieces)
        self.work = 0.0

    def namespace(self, texts: Sequence[str], meter: Meter | None = None) -> dict[str, Any] | None:
        """What these texts define. None if they are no Python, or stop at an error."""
        build = partial(self._build, texts, meter or Meter(MOST_STEPS))
        try:
            with no_files():
                return attempt(self._exercise, build, Notes(is_trial=True), Budget(_LAST_RESORT))
        except KeyboardInterrupt:
            raise
        except BaseException:
            return None

    def repeats(self, seen: Observation) -> bool:
        """Does the program, unedited, fail as the student's own did?"""
        meter = Meter(MOST_STEPS // 3)
        if (namespace := self.namespace(self.original, meter)) is None:
            return False
        first = self._failure(self._observed(namespace))
        if first == self._failure(seen) or meter.is_spent:  # a long run is taken on trust
            return True
        # A program that remembers its earlier calls does not even repeat itself.
        second = self._failure(self._observed(namespace))
        return first is not None and first != second

    def _observed(self, namespace: Mapping[str, object]) -> Observation:
        with no_files():
            return observe(self._exercise, namespace, Budget(_LAST_RESORT))

    def _failure(self, seen: Observation) -> str | None:
        verdict = judge(self._exercise, seen)
        return None if verdict.passed else re.sub(_ACCIDENTAL, "", verdict.summary)

    def passes(self, texts: Sequence[str]) -> bool:
        """The whole check, with its hidden cases and all that it forbids."""
        added = keywords_in("".join(texts)) - keywords_in("".join(self.original))
        if added.intersection(self._exercise.forbid):
            return False
        meter = Meter(MOST_STEPS)
        namespace = self.namespace(texts, meter)
        seen = self._observed(namespace) if namespace else None
        self.work += 4 * (_TRIAL + _CHECK) + _STEP * meter.taken
        return bool(seen and not meter.is_spent and judge(self._exercise, seen).passed)

    def run(
        self, texts: Sequence[str], steps: int, before: VersionTrial | None = None
    ) -> VersionTrial | None:
        """What comes of these texts for the pieces, with so many steps for each case.

        None if they cannot be run, or as soon as it is clear that they do no better than `before`.
        """
        self.work += _TRIAL
        for text, original in zip(texts, self.original, strict=True):
            if text != original:
                self.work += _CHARACTER * len(text)
        meter, notes = Meter(steps), Notes(is_trial=True)
        observed: list[Any] = []  # by a check that has no separate cases

        def observe_whole(answers: Sequence[Any]) -> CaseOutcome:
            observed.append(self._exercise.observe(*answers))
            return CaseOutcome("unjudged")

        def work() -> VersionTrial | None:
            setrecursionlimit(self._deepest)  # the guard puts it back
            answers = self._answers_in(self._build(texts, meter))
            if self._cases:
                return self._case_by_case(answers, texts, meter, steps, before)
            outcome = self._outcome(partial(observe_whole, answers), texts, meter)
            return VersionTrial((outcome,), 0 if outcome.kind == "endless" else meter.taken)

        try:
            with no_files():
                trial = attempt(self._exercise, work, notes, Budget(_LAST_RESORT))
            if trial and trial.outcomes[0].kind == "unjudged":
                return trial._replace(outcomes=(self._judged(observed[0], notes),))
            return trial
        except KeyboardInterrupt:
            raise
        except OutOfSteps:
            self.work += _RUNAWAY_STEP * steps
            return None
        except OutOfTime:
            raise NoTime from None
        except BaseException:
            return None
        finally:
            if self._cases:
                self.work += _EXAMPLE * min(notes.tries, 50)
            else:
                self.work += _CHECK + _OBSERVERS_CASE * min(notes.tries, 30)

    def lines_run(
        self, texts: Sequence[str], steps: int, trial: VersionTrial
    ) -> set[tuple[int, int]] | None:
        """The statements that its first failing case runs, each as a piece's number and a line."""
        if len(self._cases) < 2 or trial.is_right:
            return None
        lines: set[tuple[int, int]] = set()

        def work() -> None:
            setrecursionlimit(self._deepest)
            codes = map(_noting_lines, texts, range(len(texts)))
            namespace = self._program.build(codes, {"__ran__": lines.add}, Meter(steps))
            self._cases[trial.first_failure](*self._answers_in(namespace))

        self.work += _TRIAL + 2 * _CHARACTER * sum(map(len, texts))
        try:
            with no_files():
                attempt(self._exercise, work, Notes(is_trial=True), Budget(_LAST_RESORT))
        except (Exception, OutOfTime, Unfit):  # as it did before
            pass
        return lines

    def _answers_in(self, namespace: Mapping[str, Any]) -> list[Any]:
        return [namespace[name] for name in self._exercise.answer_names]

    def _one(self, number: int, answers: Sequence[Any]) -> CaseOutcome:
        is_right, given = self._cases[number](*answers)
        if is_right:
            return CaseOutcome("right")
        check = self._exercise.shown_check
        share = likeness(unpacked(given), check.rights[number]) if isinstance(check, Cases) else 0
        return CaseOutcome("wrong", repr(given), share / 2)  # well below a right one

    def _build(self, texts: Sequence[str], meter: Meter) -> dict[str, Any]:
        codes = [code for code in map(compiled_with_steps, texts) if code]
        if len(codes) < len(texts):
            raise SyntaxError
        return self._program.build(codes, meter=meter)

    def _case_by_case(
        self,
        answers: Sequence[Any],
        texts: Sequence[str],
        meter: Meter,
        steps: int,
        before: VersionTrial | None,
    ) -> VersionTrial | None:
        """The case that failed before comes first, since most edits leave it as it was."""
        first = before.first_failure if before else 0
        outcomes: dict[int, CaseOutcome] = {}
        longest = endless = lost = 0
        for number in dict.fromkeys([first, *range(len(self._cases))]):
            if endless == 2:  # the rest are taken to be endless too, to save their steps
                outcomes[number] = CaseOutcome("endless")
                continue
            meter.allow(steps)
            taken = meter.taken
            outcome = self._outcome(partial(self._one, number, answers), texts, meter)
            outcomes[number] = outcome
            self.work += self._work_of_a_case
            if outcome.kind == "endless":
                endless += 1
            else:
                longest = max(longest, meter.taken - taken)
            if before:
                old = before.outcomes[number]
                if number == first and not before.is_right and _is_no_better(outcome, old):
                    return None
                if _WORTH[outcome.kind] < _WORTH[old.kind]:
                    lost += 1  # this case was better before
                    if lost > 2:
                        return None
        return VersionTrial(tuple(outcomes[number] for number in sorted(outcomes)), longest)

    def _judged(self, data: Any, notes: Notes) -> CaseOutcome:
        """The judge works after the attempt, since it may use files and the barred `library`."""
        detail = repr(data)
        self.work += min(len(detail) / 3, 500)
        notes.misses = 0
        NOTES.append(notes)
        try:
            if self._exercise.judge(data) is None:
                return CaseOutcome("right")
        finally:
            NOTES.pop()
        if not notes.misses:  # this judge does not count them
            return CaseOutcome("wrong", detail)
        return CaseOutcome("wrong", detail, share=1 / (2 + notes.misses))

    def _outcome(
        self, run: Callable[[], CaseOutcome], texts: Sequence[str], meter: Meter
    ) -> CaseOutcome:
        taken = meter.taken
        try:
            outcome = run()
        except Unfit as unfit:
            outcome = CaseOutcome("wrong", unfit.case, share=_UNFIT_SHARE)
        except (OutOfSteps, RecursionError, MemoryError):
            outcome = CaseOutcome("endless")
        except Exception as error:
            words = [word for word in error.args if isinstance(word, str)]
            detail = f"{NOTES[-1].case} {type(error).__name__} {words}"
            outcome = CaseOutcome("error", detail, 0, *_line_of(error, texts))
        if meter.is_spent:  # the code may have caught that
            outcome = CaseOutcome("endless")
        self.work += (_RUNAWAY_STEP if outcome.kind == "endless" else _STEP) * (meter.taken - taken)
        return outcome


@lru_cache(maxsize=64)
def _noting_lines(text: str, number: int) -> CodeType:
    """The code of a piece, in which each statement first says that it is being run."""
    tree = ast.parse(text)
    for node in list(ast.walk(tree)):
        for field in ("body", "orelse", "finalbody"):
            if isinstance(block := getattr(node, field, None), list):
                for place, statement in reversed(list(enumerate(block))):
                    note = ast.parse(f"__ran__(({number}, {statement.lineno}))").body[0]
                    block.insert(place, note)
    return with_steps(tree)


def _is_no_better(new: CaseOutcome, old: CaseOutcome) -> bool:
    """One error may give way to another, but a result may not give way to an error."""
    if new.kind == "endless":
        return False  # it may only need more steps
    return new.is_same_as(old) or (new.kind == "error" and old.kind == "wrong")


def _line_of(error: BaseException, texts: Sequence[str]) -> tuple[tuple[int, int] | None, str]:
    """The last line of the program that the error came through: its place, and its code."""
    for frame, line in reversed(list(traceback.walk_tb(error.__traceback__))):
        for number, text in enumerate(texts):
            code = compiled_with_steps(text)
            if code and frame.f_code.co_filename == code.co_filename:
                return (number, line), text.split("\n")[line - 1].strip()
    return None, ""
