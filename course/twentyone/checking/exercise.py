"""An exercise as its own specification."""

import inspect
import sys
from collections.abc import Callable, Mapping, Sequence
from copy import copy
from dataclasses import KW_ONLY, dataclass
from types import FrameType
from typing import Any

from twentyone.checking.expected.cases import Case, Cases
from twentyone.checking.expected.decisions import judge_strategy, observe_strategy
from twentyone.checking.expected.examples import Asked, Examples
from twentyone.checking.expected.forbidding import warn_if_unknown
from twentyone.checking.observing import plain
from twentyone.checking.reach import DECLARED
from twentyone.checking.verdict import Wrong
from twentyone.game import Strategy
from twentyone.support.errors import UserError
from twentyone.support.whose import author_of

# An answer, as a change to the worked one: {old text: new text}, or more code to run after it.
AnswerChange = Mapping[str, str] | str
Check = Cases | Examples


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
    example: AnswerChange | None = None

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

    - `examples`: doctest text, which is run as one sitting, or a list of texts, each run afresh.
      They see the answer, its `needs`, and the names of the file that declares the exercise;
    - `cases`: pairs of (arguments, the right result);
    - `strategy`: the right strategy, to be matched in all 1,650 situations;
    - `observe` and `judge`: `observe(answer, *needs)` calls the student's code and returns
      JSON-like data; `judge(data)` returns None if that is right, or else a sentence.

    `within` is how near a float must come. With `partial`, each text or case earns its share of
    the points. With `points=0` the exercise is a step.

    `needs` names other answers that are checked with this one. `library` lists functions, or
    "module:name", that the answer may not call, and `forbid` names built-ins ("sorted"), methods
    (".sort") and keywords ("while") that it may not use. `seconds` is its budget of CPU time.

    `hidden` holds further examples or cases, of which a verdict shows nothing. In a handout it is
    only their number, and `strategy` is an H or an S for each situation.

    `wrong` and `right` are further answers for the tests: those that must fail, and unusual ones
    that must pass. Each is a change to the worked answer, alone or after some words that its
    verdict must hold. `since` is the release that added the exercise to the course.
    """

    def __init__(
        self,
        name: str,
        *,
        asks: str,
        examples: str | Sequence[str] | Examples = (),
        cases: Sequence[Case] = (),
        strategy: Strategy | str | None = None,
        observe: Callable[..., Any] | None = None,
        judge: Callable[[Any], str | Wrong | None] | None = None,
        mistakes: Sequence[Mistake] = (),
        hints: Sequence[str] = (),
        points: float = 1,
        needs: Sequence[str] = (),
        library: Sequence[Callable[..., Any] | str] = (),
        hidden: str | Sequence[str] | Sequence[Case] | int = (),
        within: float = 0,
        partial: bool = False,
        forbid: Sequence[str] = (),
        seconds: float = 2,
        wrong: Sequence[AnswerChange | tuple[str, AnswerChange]] = (),
        right: Sequence[AnswerChange | tuple[str, AnswerChange]] = (),
        since: str = "",
    ) -> None:
        if not name.isidentifier():
            raise UserError(f"An exercise is named after the function it asks for, not {name!r}.")
        for argument, number in (("points", points), ("within", within)):
            if not (isinstance(number, int | float) and number >= 0):
                raise UserError(f"Exercise {name!r}: {argument} must be a number, 0 or more.")
        self.name, self.asks, self.points, self.seconds = name, asks, points, seconds
        self.within, self.partial, self.strategy = within, partial, strategy
        self.mistakes, self.library, self.cases = tuple(mistakes), tuple(library), tuple(cases)
        self.needs, self.hints, self.forbid = _several(needs), _several(hints), _several(forbid)
        self.wrong, self.right, self.since = tuple(wrong), tuple(right), since
        self.hidden = hidden if isinstance(hidden, int) else _several(hidden)
        declaring = sys._getframe(1)
        self.names: Mapping[str, Any] = declaring.f_globals
        self.is_own = author_of(declaring) != "course"  # it is an instructor's own

        self.shown_check: Check | None = None
        if examples:
            self.shown_check = self._examples(examples)
        elif self.cases:
            self.shown_check = Cases(name, self.cases, within)
        self.examples = self.shown_check.texts if isinstance(self.shown_check, Examples) else ()
        self.hidden_check = self._hidden_check()
        ways = [examples, self.cases, strategy, observe or judge]
        if self.shown_check:
            observe, judge = self.shown_check.observe, self.shown_check.judge
        elif strategy:
            observe, judge = observe_strategy, judge_strategy(strategy)
        if sum(map(bool, ways)) != 1 or observe is None or judge is None:
            raise UserError(
                f"Exercise {name!r} needs one of examples=, cases=, strategy=, or observe= with "
                "judge=."
            )
        self.observe: Callable[..., Any] = observe
        self.judge: Callable[[Any], str | Wrong | None] = judge
        self.cases_stand_alone = True  # not so if `observe` may try them in a second way
        self.built_on: tuple[Any, ...] | None = None  # the arguments, if `built_on` has made it
        self._insist_on_sense()
        _declare(self)

    def _examples(self, given: str | Sequence[Any] | Examples) -> Examples:
        asked = Asked(self.name, self.asks, self.needs, self.names, self.within)
        if isinstance(given, Examples):
            return given.of(asked)
        if not all(isinstance(text, str) for text in _several(given)):
            raise UserError(
                f"Exercise {self.name!r}: examples are doctest text, or a list of such texts. "
                "Pairs of (arguments, result) are cases, and one list cannot hold both."
            )
        examples = Examples(_several(given)).of(asked)
        if self.is_own:
            examples.rights  # noqa: B018, so that a faulty text is reported at its own line
        return examples

    def _hidden_check(self) -> Check | None:
        if isinstance(self.hidden, int) or not self.hidden:
            return None
        if not any(isinstance(each, str) for each in self.hidden):
            return Cases(self.name, self.hidden, self.within, is_hidden=True)
        examples = self._examples(self.hidden)
        if isinstance(self.shown_check, Examples):
            examples.follows = self.shown_check
        return examples

    def _insist_on_sense(self) -> None:
        if self.partial and not self.shown_check:
            raise UserError(f"Exercise {self.name!r}: partial= goes with examples= or cases=.")
        for word in self.forbid:
            if not (isinstance(word, str) and word.removeprefix(".").isidentifier()):
                raise UserError(
                    f'Exercise {self.name!r}: forbid= takes names in quotes, such as "sorted" for '
                    f'a function, ".sort" for a method or "while", not {word!r}.'
                )
            if self.is_own:
                warn_if_unknown(word, self.name, self.names)
        for forbidden in filter(callable, self.library):
            watchable(forbidden)

    @property
    def answer_names(self) -> tuple[str, ...]:
        """The names of the answers that `observe` is given, in order."""
        return (self.name, *self.needs)

    @property
    def hidden_cases(self) -> tuple[Case, ...]:
        """The hidden cases, if they are pairs."""
        if isinstance(self.hidden, int) or not isinstance(self.hidden_check, Cases):
            return ()
        return self.hidden

    @property
    def hidden_results(self) -> list[Any]:
        """Their right results, as plain data."""
        return [plain(case[1]) for case in self.hidden_cases]

    def forget_hidden(self) -> None:
        """From now on, be as in a handout, with only the number of the hidden cases."""
        if not isinstance(self.hidden, int):
            self.hidden, self.hidden_check = len(self.hidden), None

    @property
    def each_case(self) -> Sequence[Callable[..., tuple[bool, object]]]:
        """For each case or text, a function of the answers: is it right, and what did it give?"""
        if self.shown_check is None or not self.cases_stand_alone:
            return ()
        return self.shown_check.one_by_one()

    @property
    def most_runs(self) -> int:
        """How many times one observation may use up `seconds`."""
        if self.partial:
            hidden = self.hidden_check.one_by_one() if self.hidden_check else ()
            return 1 + len(self.each_case) + len(hidden)
        return 2 if self.hidden_check else 1

    @property
    def is_step(self) -> bool:
        """A step is checked like any exercise, but earns nothing and never has to be done."""
        return self.points == 0

    def __repr__(self) -> str:
        return f"<exercise {self.name}>"


def _several(given: Any) -> tuple[Any, ...]:
    """One text may stand in place of a list of texts."""
    return (given,) if isinstance(given, str) else tuple(given)


def checked_by(exercise: Exercise, check: Check) -> Exercise:
    """The exercise with only these examples or cases, and all of them shown. It is not declared."""
    changed = copy(exercise)
    changed.observe, changed.judge, changed.shown_check = check.observe, check.judge, check
    changed.hidden, changed.hidden_check, changed.partial = (), None, False
    changed.cases, changed.mistakes = (), ()
    return changed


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
        if _is_drawing_a_variant(frame):
            return  # a variant is the course's own, whichever cell asked for it
        frame = frame.f_back
    if author_of(frame) != "course":
        earlier = [
            (code, other)
            for code, other in frame.f_globals.get(DECLARED, ())
            if other is not in_place_of and (code is frame.f_code or other.name != exercise.name)
        ]
        frame.f_globals[DECLARED] = (*earlier, (frame.f_code, exercise))


def _is_drawing_a_variant(frame: FrameType) -> bool:
    return frame.f_globals.get("__name__") == "twentyone.checking.personal.drawing"


def declared_in(namespace: Mapping[str, Any]) -> tuple[Exercise, ...]:
    """The exercises that were made while the module with this namespace ran."""
    return tuple(exercise for _, exercise in namespace.get(DECLARED, ()))
