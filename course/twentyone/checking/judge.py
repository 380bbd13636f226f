"""Turning an observation into a verdict. No student code runs here.

The score follows from what the answer does, never from its diagnosis. A verdict tells one story
of the cause, the first of these that there is:
1. a slip that the code shows by itself;
2. what the exercise knows of this behaviour: a `Mistake`, or its judge's or observer's finding;
3. the first of a few small changes with which the answer passes;
4. what the error means in every exercise.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial
from typing import Any

from twentyone.checking.exercise import Exercise, Mistake
from twentyone.checking.expected.comparing import same
from twentyone.checking.expected.hidden import alike_on_hidden, parts_passed, passes_hidden
from twentyone.checking.explain.common import by_message
from twentyone.checking.observe import Observation, observe_freely, observe_parts
from twentyone.checking.observing import PRINTS_INSTEAD, RETURNS_NOTHING
from twentyone.checking.slips import SLIPS
from twentyone.checking.verdict import Spot, Verdict, Wrong, with_shown_run

LONGEST_CHAIN = 5  # of small changes, in a repair
_FAILS_HIDDEN = (
    "Yours is right in the cases that you can see, but not in all the hidden ones. "
    "Read again what is asked, and think of cases that the examples leave out."
)
# These say what was seen, and so agree with any repair.
_SYMPTOMS = {PRINTS_INSTEAD[0], RETURNS_NOTHING[0], "not a decision", "not a function"}


def judge(exercise: Exercise, observation: Observation) -> Verdict:
    """The verdict. Data that the judge cannot read is an error, never a pass."""
    try:
        verdict = _with_parts(_judge(exercise, observation), parts_passed(exercise, observation))
        if observation.get("is_shell") and not verdict.passed:
            verdict = replace(verdict, score=0)
        verdict = _with_diagnosis(exercise, verdict, observation.get("diagnosis"))
        return with_shown_run(verdict, observation.get("run"))
    except Exception as error:
        return Verdict(
            exercise.name,
            "error",
            0,
            exercise.points,
            f"The check could not make sense of what your answer gave ({type(error).__name__}). "
            f"Compare what it returns with what is asked: {exercise.asks}",
        )


def _judge(exercise: Exercise, seen: Observation) -> Verdict:
    name, outcome = exercise.name, seen["outcome"]
    verdict = partial(Verdict, name, score=0, max_score=exercise.points)
    if outcome in ("absent", "blank", "imported", "waiting"):
        return verdict("missing", summary=_not_started(exercise, seen))
    if outcome == "observed":
        remarks = [str(text) for text in seen["remarks"]]
        found = exercise.judge(seen["data"])
        if found is None and not passes_hidden(exercise, seen):
            found = _fails_hidden(exercise, seen.get("hidden"))
            mistakes: Sequence[Mistake] = ()
        else:
            mistakes = () if seen.get("is_shell") else exercise.mistakes  # it would fit by chance
        if found is None:
            return verdict("passed", score=exercise.points, remarks=remarks)
        wrong = found if isinstance(found, Wrong) else Wrong(str(found))
        known = next((m for m in mistakes if _fits(m, exercise, seen["data"])), None)
        if known:
            wrong = Wrong(wrong.case, wrong.chart, known.name, known.says, known.credit)
        return verdict(
            "failed",
            score=round(exercise.points * wrong.credit, 2),
            summary=wrong.case,
            chart=wrong.chart,
            mistake=wrong.mistake,
            advice=wrong.advice,
        )
    case = str(seen["case"])
    if outcome == "unfit":
        mistake, advice = str(seen["mistake"]), str(seen["advice"])
        return verdict("failed", summary=case, mistake=mistake, advice=advice)
    stopped = partial(verdict, where=str(seen["where"]), line=str(seen["line"]))
    yours = f"The case: {case}. Yours" if case else "Yours"
    if case.startswith("\n"):  # a block of code
        yours = f"The case:{case}Yours"
    if outcome == "timeout":
        return stopped(
            "timeout",
            summary=f"{yours} was still running after {exercise.seconds:g} s and was stopped.",
            mistake="endless loop",
            advice="What has to change for the loop to end, and does it change on every turn? "
            "If it does end, it does far more work than it needs to.",
        )
    error = str(seen["error"])
    known = next((m for m in exercise.mistakes if m.error and re.search(m.error, error)), None)
    if known:
        mistake, advice = known.name, known.says
    else:
        mistake, advice = seen.get("explanation") or by_message(error) or ("", "")
    return stopped(
        "error",
        score=round(exercise.points * known.credit, 2) if known else 0,
        summary=f"{yours} raised {error}",
        mistake=str(mistake)[:100],
        advice=str(advice)[:1000],
        remarks=[_call_tree(exercise, case)] if error.startswith("RecursionError") else [],
    )


def _with_parts(verdict: Verdict, passed: list[bool]) -> Verdict:
    """With `partial`, a wrong answer earns the share of its right parts, unless it has more."""
    if verdict.passed or not any(passed) or all(passed):
        return verdict
    score = round(verdict.max_score * sum(passed) / len(passed), 2)
    remark = f"Yours is right in {sum(passed)} of the {len(passed)} parts, and each earns a share."
    return replace(verdict, score=max(score, verdict.score), remarks=[*verdict.remarks, remark])


def _fails_hidden(exercise: Exercise, results: list[Any] | None) -> Wrong:
    """A `Mistake` that only the hidden cases show is known by its results on those."""
    for mistake in exercise.mistakes if results else ():
        if (
            mistake.like is not None
            and not exercise.needs
            and alike_on_hidden(
                exercise, results, observe_parts(exercise, exercise.hidden_check, [mistake.like])
            )
            and (data := _data_of(mistake, exercise)) is not NotImplemented
            and exercise.judge(data) is None
        ):
            return Wrong(
                _FAILS_HIDDEN, mistake=mistake.name, advice=mistake.says, credit=mistake.credit
            )
    return Wrong(_FAILS_HIDDEN)


def _call_tree(exercise: Exercise, case: str) -> str:
    """The offer to draw a runaway recursion, with the failing call if that can be typed in."""
    call = re.fullmatch(rf"`{exercise.name}\(([-\d\s.,()\[\]]+)\)`", case)
    return "To watch the calls, run `from twentyone.widgets import call_tree` and then " + (
        f"`call_tree({exercise.name}, {call[1]})`."
        if call and "..." not in case
        else f"`call_tree({exercise.name}, ...)`, with small arguments in place of the dots."
    )


def names_a_mistake(exercise: Exercise, verdict: Verdict) -> bool:
    """Does a verdict with no diagnosis give a cause that is the exercise's own?"""
    if verdict.status == "failed":
        return bool(verdict.mistake) and verdict.mistake not in _SYMPTOMS
    return any(verdict.advice == mistake.says for mistake in exercise.mistakes)


def _with_diagnosis(exercise: Exercise, verdict: Verdict, diagnosis: Any) -> Verdict:
    """A diagnosis comes from beside the student's code, so one that makes no sense is left out."""
    if not diagnosis or verdict.status in ("passed", "missing"):
        return verdict
    try:
        spot = _spot(**diagnosis["spots"][0])
        slip, is_proved = SLIPS[spot["slip"]], bool(diagnosis["source"])
        is_plain, changes = bool(diagnosis["is_plain"]), int(diagnosis.get("changes", 1))
    except (TypeError, ValueError, LookupError):
        return verdict
    if not 1 <= changes <= LONGEST_CHAIN:
        return verdict
    if is_plain or not (verdict.mistake in _SYMPTOMS or names_a_mistake(exercise, verdict)):
        verdict = replace(verdict, mistake=slip.name, advice="")
    if spot["line"].strip() == verdict.line:  # one line is not shown twice
        verdict = replace(verdict, where="", line="")
    return replace(verdict, spots=[spot], is_proved=is_proved, changes=changes)


def _spot(slip: str, where: str, line: str, start: int, end: int) -> Spot:
    line = str(line)[:200]
    if slip not in SLIPS or not 0 <= start <= end:
        raise ValueError(slip)
    start, end = min(int(start), len(line)), min(int(end), len(line))
    return Spot(slip=slip, where=str(where)[:100], line=line, start=start, end=end)


def _not_started(exercise: Exercise, seen: Observation) -> str:
    name = exercise.name
    if seen["outcome"] == "waiting":
        first = ", ".join(f"`{other}`" for other in seen["names"][:3])
        if len(seen["names"]) > 3:
            first += " and more"
        return f"`{name}` is checked together with {first}, not written yet."
    return {
        "absent": f"Nothing is named `{name}` yet. If you have written it, check the spelling "
        "and run its cell.",
        "blank": exercise.asks,
        "imported": f"This `{name}` is the library's, which is no answer. "
        "Write your own, and run its cell.",
    }[seen["outcome"]]


def _fits(mistake: Mistake, exercise: Exercise, data: Any) -> bool:
    check = exercise.shown_check if isinstance(data, list) else None
    if mistake.like is not None and not exercise.needs:
        other, are_alike = _data_of(mistake, exercise), check.are_alike if check else same
        if other is not NotImplemented and are_alike(data, other):
            return True
    try:
        if check and mistake.when:
            data = check.for_when(data)
        return bool(mistake.when and mistake.when(data))
    except (TypeError, ValueError, LookupError, ZeroDivisionError):  # too odd to be this mistake
        return False


@cache
def _data_of(mistake: Mistake, exercise: Exercise) -> Any:
    """It is tried again if unfit: a Dask thread's use of `random` can pass for the answer's."""
    tries = (observe_freely(exercise, [mistake.like]) for _ in range(20))
    seen = next((each for each in tries if each["outcome"] != "unfit"), {})
    return seen.get("data", NotImplemented)
