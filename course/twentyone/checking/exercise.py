"""An exercise as its own specification."""

import inspect
import sys
from collections.abc import Callable, Mapping, Sequence
from copy import copy
from dataclasses import KW_ONLY, dataclass
from typing import Any

from twentyone.checking.cases import Case, judge_cases, observe_cases, right_results
from twentyone.checking.decisions import judge_strategy, observe_strategy
from twentyone.checking.verdict import Wrong
from twentyone.game import Strategy
from twentyone.support.errors import UserError

# An answer, as a change to the worked one: {old text: new text}, or more code to run after it.
Change = Mapping[str, str] | str

_DECLARED = "__exercises__"


@dataclass(frozen=True, eq=False)
class Mistake:
    """A known way to be wrong. `says` explains it without giving the code.

    It is recognised by `like`, a wrong answer that behaves the same; by `when`, a test of the
    observed data; or by `error`, a regular expression found in "TypeError: its message".
    `credit` is the share of the points that an answer with this mistake still earns.
    `example` is an answer that makes it, for the tests of one that has no `like`.
    """

    name: str
    says: str
    _: KW_ONLY
    like: object = None
    when: Callable[[Any], object] | None = None
    error: str | None = None
    credit: float = 0.0
    example: Change | None = None

    def __post_init__(self) -> None:
        if self.like is None and self.when is None and self.error is None:
            raise UserError(f"Mistake {self.name!r} needs like=, when= or error= to be known by.")
        if not 0 <= self.credit <= 1:
            raise UserError(f"Mistake {self.name!r}: credit is a share of the points, 0 to 1.")


def watchable(forbidden: Callable[..., Any]) -> Callable[..., Any]:
    """The function behind an entry of `library`, whose code a check replaces to notice calls."""
    function: Callable[..., Any] = inspect.unwrap(getattr(forbidden, "__func__", forbidden))
    if not inspect.isfunction(function) or function.__closure__:
        raise UserError(
            f"library= cannot watch `{getattr(forbidden, '__name__', forbidden)}`. Give functions "
            "defined in Python at the top of a module or class: no built-in, and no closure."
        )
    return function


class Exercise:
    """What is asked under one name, and how an answer is judged. Give one of:

    - `cases`: pairs of (arguments, the right result);
    - `strategy`: the right strategy, to be matched in all 1,650 situations;
    - `observe` and `judge`: `observe(answer, *needs)` calls the student's code and returns
      JSON-like data; `judge(data)` returns None if that is right, or else a sentence.

    `needs` names other answers that `observe` is handed. `library` lists functions, or
    "module:name", that the answer may not call, and `forbid` names built-ins ("sorted") and
    methods (".sort") that it may not use. `seconds` is its budget of CPU time.

    `hidden` holds further cases, of which a verdict shows nothing. In a handout it is only their
    number, and `strategy` is an H or an S for each situation.

    `wrong` and `right` are further answers for the tests: those that must fail, and unusual ones
    that must pass. Each is a change to the worked answer, alone or after some words that its
    verdict must hold. `since` is the release that added the exercise to the course.
    """

    def __init__(
        self,
        name: str,
        *,
        asks: str,
        cases: Sequence[Case] = (),
        strategy: Strategy | str | None = None,
        observe: Callable[..., Any] | None = None,
        judge: Callable[[Any], str | Wrong | None] | None = None,
        mistakes: Sequence[Mistake] = (),
        hints: Sequence[str] = (),
        points: float = 1,
        needs: Sequence[str] = (),
        library: Sequence[Callable[..., Any] | str] = (),
        hidden: Sequence[Case] | int = (),
        forbid: Sequence[str] = (),
        seconds: float = 2,
        wrong: Sequence[Change | tuple[str, Change]] = (),
        right: Sequence[Change | tuple[str, Change]] = (),
        since: str = "",
    ) -> None:
        if not name.isidentifier():
            raise UserError(f"An exercise is named after the function it asks for, not {name!r}.")
        if not (isinstance(points, int | float) and points >= 0):
            raise UserError(f"Exercise {name!r}: points must be a number, 0 or more.")
        self.hidden_cases = () if isinstance(hidden, int) else tuple(hidden)
        self.cases, self.strategy = tuple(cases), strategy
        self.hidden = hidden if isinstance(hidden, int) else self.hidden_cases
        self.forbid = (forbid,) if isinstance(forbid, str) else tuple(forbid)
        for case in (*self.cases, *self.hidden_cases):
            if not (isinstance(case, tuple | list) and len(case) == 2):
                raise UserError(f"Exercise {name!r}: each case is a pair, (arguments, result).")
        self.hidden_results = right_results(name, self.hidden_cases)
        for word in self.forbid:
            if not (isinstance(word, str) and word.removeprefix(".").isidentifier()):
                raise UserError(
                    f'Exercise {name!r}: forbid= takes names in quotes, such as "sorted" for a '
                    f'function or ".sort" for a method, not {word!r}.'
                )
        for forbidden in filter(callable, library):
            watchable(forbidden)
        ways = bool(self.cases) + bool(strategy) + bool(observe or judge)
        if self.cases:
            observe, judge = observe_cases(name, self.cases), judge_cases(name, self.cases)
        elif strategy:
            observe, judge = observe_strategy, judge_strategy(strategy)
        if ways != 1 or observe is None or judge is None:
            raise UserError(
                f"Exercise {name!r} needs one of cases=, strategy=, or observe= with judge=."
            )
        self.name, self.asks, self.points, self.seconds = name, asks, points, seconds
        self.observe, self.judge = observe, judge
        self.mistakes, self.needs, self.library = tuple(mistakes), tuple(needs), tuple(library)
        self.hints = (hints,) if isinstance(hints, str) else tuple(hints)
        self.wrong, self.right, self.since = tuple(wrong), tuple(right), since
        self.is_own = not sys._getframe(1).f_globals.get("__name__", "").startswith("twentyone.")
        _declare(self)

    @property
    def is_step(self) -> bool:
        """A step is checked like any exercise, but earns nothing and never has to be done."""
        return self.points == 0

    def __repr__(self) -> str:
        return f"<exercise {self.name}>"


def varied(exercise: Exercise, **changes: Any) -> Exercise:
    """A new exercise that takes this one's place, with other values for these attributes."""
    changed = copy(exercise)
    vars(changed).update(changes)
    _declare(changed, in_place_of=exercise)
    return changed


def _declare(exercise: Exercise, in_place_of: Exercise | None = None) -> None:
    """An instructor's file need not name its exercises, so each is noted in that file's module.

    When the file or cell is run again, its exercises replace those of the earlier run.
    """
    frame = sys._getframe()
    while frame.f_code.co_name != "<module>" and frame.f_back:
        if frame.f_globals.get("__name__") == "twentyone.checking.personal.drawing":
            return  # a variant is the course's own, whichever cell asked for it
        frame = frame.f_back
    if not str(frame.f_globals.get("__name__")).startswith("twentyone."):
        earlier = [
            (code, other)
            for code, other in frame.f_globals.get(_DECLARED, ())
            if other is not in_place_of and (code is frame.f_code or other.name != exercise.name)
        ]
        frame.f_globals[_DECLARED] = (*earlier, (frame.f_code, exercise))


def declared_in(namespace: Mapping[str, Any]) -> tuple[Exercise, ...]:
    """The exercises that were made while the module with this namespace ran."""
    return tuple(exercise for _, exercise in namespace.get(_DECLARED, ()))
