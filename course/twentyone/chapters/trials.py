"""The course's own examples, written as lines of Python and values in place of doctest text.

They are judged as an instructor's are, except that any sequence or number will do for another that
is equal to it. A trial may also have a right process, which spies take notes on.
"""

import re
import traceback
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

from twentyone.checking.expected.comparing import quoted
from twentyone.checking.expected.doctests import Example
from twentyone.checking.expected.examples import Examples, Turn, TurnRecord
from twentyone.checking.expected.values import packed, unpacked
from twentyone.checking.observing import NOTES
from twentyone.exercises import Exercise, Unfit, Wrong, as_function, plain, same, shown
from twentyone.support.whose import author_of

NoteTaker = Callable[[object], None]
Helpers = Callable[
    [NoteTaker], Mapping[str, object]
]  # further names that trials use, spies included
ProcessJudge = Callable[
    [list[Any], Any], Wrong | None
]  # (the notes, what is expected) -> a complaint
Explain = Callable[["Trial", Any], str]  # (the trial, a wrong value) -> a sentence or ""

SINCE = "1.1.0"
ANYTHING: Any = object()  # as a right value: only the process counts
_MOST_NOTES = 100
_NEVER_ENDS_CALLS = (
    "Python works out a call's arguments before it makes the call. Work that should wait must "
    "stand inside a function, such as a `lambda`."
)
_NEVER_ENDS_LOOP = (
    "What has no end cannot be built in advance, so a loop over all of it never finishes. Work out "
    "only what is asked for now."
)


class Trial(NamedTuple):
    """Statements and a last expression, joined by "; ", and what should come of them."""

    code: str
    right: Any
    process: Any = None
    story: str = ""  # a sentence that follows the complaint about a wrong value


class Results(list[Any]):
    """For the `when` of a mistake: each trial's value as plain data, and all the spies' `notes`."""

    notes: list[Any]


class Trials(Examples):
    """What `examples=` takes in place of texts. Each trial is one sitting.

    Trials that take time to work out may be given as a function that lists them.

    `first` may look at the answer before any trial. `wrap` is given the answer, and gives the
    function that the trials call in its place. `explain` may add a sentence about a wrong value.
    """

    def __init__(
        self,
        trials: Sequence[Trial] | Callable[[], Sequence[Trial]],
        *,
        helpers: Helpers = lambda note: {},
        process: ProcessJudge = lambda notes, expected: None,
        first: Callable[[Any], object] = lambda answer: None,
        wrap: Callable[[Any], Any] = lambda answer: answer,
        explain: Explain = lambda trial, value: "",
    ) -> None:
        super().__init__(())
        self._trials = trials
        self._helpers, self._process = helpers, process
        self._first, self._wrap, self._explain = first, wrap, explain
        self._notes: list[Any] = []
        self.is_about_printing = False

    @cached_property
    def trials(self) -> Sequence[Trial]:
        return self._trials() if callable(self._trials) else self._trials

    def read_all(self) -> Iterable[list[Example]]:
        return map(self.read, self.trials)

    def read(self, text: Trial) -> list[Example]:
        if text.right is ANYTHING:
            return [Example(text.code, is_checked=False)]
        statements, _, expression = text.code.rpartition("; ")
        last = Example(expression, literal=unpacked(packed(text.right)), any_type=True)
        return [Example(statements, is_checked=False), last] if statements else [last]

    def observe(self, answer: Any, *needs: Any) -> list[TurnRecord]:
        self._first(answer)
        return super().observe(answer, *needs)

    def namespace(self, answers: Mapping[str, Any]) -> dict[str, Any]:
        self._notes = []
        wrapped = {self.asked.name: self._wrap(answers[self.asked.name])}
        return super().namespace({**self._helpers(self._note), **answers, **wrapped})

    def _note(self, event: object) -> None:
        self._notes.append(plain(event))
        if len(self._notes) > _MOST_NOTES:
            raise Unfit(
                f"{the_call()} needs only a few steps, but was still going after {_MOST_NOTES}.",
                "does not stop",
                _NEVER_ENDS_LOOP if _is_in_a_loop() else _NEVER_ENDS_CALLS,
            )

    def record(self, turn: Turn, names: dict[str, Any]) -> dict[str, Any]:
        """The notes are all those of its trial so far."""
        record = super().record(turn, names)
        if self._notes and turn.is_last:
            record["notes"] = self._notes
        return record

    def complaint(self, turn: Turn, record: dict[str, Any]) -> str:
        trial, value = self.trials[turn.sitting], unpacked(record["value"], built_in=True)
        sentences = [super().complaint(turn, record), trial.story, self._explain(trial, value)]
        return " ".join(filter(None, sentences))

    def _wrong_process(self, turn: Turn, record: TurnRecord) -> Wrong | None:
        expected = self.trials[turn.sitting].process
        if record is None or expected is None or not turn.is_last:
            return None
        if not (fault := self._process(record.get("notes", []), expected)):
            return None
        start = f"After {turn.code},"
        if turn.example.is_checked:
            start = f"{turn.subject} gives the right value, but"
        return replace(fault, case=f"{start} {fault.case}", tried=turn.code)

    def is_right_sitting(self, sitting: list[Turn], records: list[TurnRecord]) -> bool:
        has_right_value = super().is_right_sitting(sitting, records)
        return has_right_value and not self._wrong_process(sitting[-1], records[-1])

    def judge(self, records: list[TurnRecord]) -> Wrong | None:
        faults = filter(None, map(self._wrong_process, self.turns, records))
        return super().judge(records) or next(faults, None)

    def for_when(self, records: list[TurnRecord]) -> Results:
        results = Results(plain(value, 20, quoted) for value in super().for_when(records))
        results.notes = [note for record in records if record for note in record.get("notes", [])]
        return results


def _is_in_a_loop() -> bool:
    """A recursion that has taken so many steps would be far deeper."""
    frames = [frame for frame, _ in traceback.walk_stack(None) if author_of(frame) == "student"]
    return max(Counter(frame.f_code for frame in frames).values(), default=0) < 10


def the_call() -> str:
    """The code that is being tried, to start a sentence with."""
    return NOTES[-1].case


def counting_calls(what: str, advice: str) -> ProcessJudge:
    """For a spy that takes one note at each call. The advice is for a call too many."""

    def process(notes: list[Any], right: int) -> Wrong | None:
        case = f"the number of calls of {what} is {len(notes)}; it should be {right}."
        if len(notes) > right:
            return Wrong(case, mistake="a call too many", advice=advice)
        return None if len(notes) == right else Wrong(case)

    return process


def about(call: str, finding: str | Wrong) -> Wrong:
    """A judge's finding, with the words by which `trying` named its case, for the replay."""
    return Wrong(finding, tried=call) if isinstance(finding, str) else replace(finding, tried=call)


def shown_steadily(value: object) -> str:
    """As `shown`, but with words for the functions in a value, whose addresses would vary."""
    return quoted(unpacked(packed(value, 500)))


def by_trials(
    signature: str,
    trials: Sequence[Trial],
    *,
    helpers: Helpers = lambda note: {},
    process: ProcessJudge = lambda notes, expected: None,
    first: Callable[[Any], object] = lambda answer: None,
    explain: Explain = lambda trial, value: "",
    **rest: Any,
) -> Exercise:
    """An exercise that asks for `signature`, in which right values alone earn half the points."""
    name, *parameters = re.findall(r"\w+", signature)

    def for_half(notes: list[Any], expected: Any) -> Wrong | None:
        fault = process(notes, expected)
        return replace(fault, credit=0.5) if fault else None

    def look(answer: Any) -> None:
        first(as_function(answer, *parameters))

    examples = Trials(trials, helpers=helpers, process=for_half, first=look, explain=explain)
    return Exercise(name, examples=examples, **{"since": SINCE, **rest})


def by_hand(
    name: str, items: Sequence[object], describe: Callable[[int], str], **rest: Any
) -> Exercise:
    """A list that is worked out on paper. The verdict says where it first goes wrong, no more.

    `describe(0)` says what the first place in the list stands for.
    """

    def observe(answer: Any) -> Any:
        if not isinstance(answer, list | tuple):
            raise Unfit(f"`{name}` is {shown(answer)}; it should be a list, in square brackets.")
        return [x.strip().lower() if isinstance(x, str) else plain(x) for x in answer[:_MOST_NOTES]]

    def judge(seen: list[Any]) -> str | None:
        for place, (yours, wanted) in enumerate(zip(seen, items, strict=False)):
            if not same(yours, wanted):
                return f"{describe(place)} is not {shown(yours)}."
        if len(seen) > len(items):
            return "Your list starts well, but it goes on too long."
        return "Your list ends too soon." if len(seen) < len(items) else None

    return Exercise(name, observe=observe, judge=judge, **{"since": SINCE, **rest})
