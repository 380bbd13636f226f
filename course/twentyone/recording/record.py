"""What is kept of a run: its calls, its lines with their values, and its frames step by step."""

import linecache
from collections.abc import Iterator
from dataclasses import dataclass, field
from types import CodeType
from typing import Any, NamedTuple

from twentyone.recording.source import Statement
from twentyone.recording.watcher import Ending


class SourcePlace(NamedTuple):
    """A line of a function."""

    code: CodeType
    line: int

    def text(self) -> str:
        return linecache.getline(self.code.co_filename, self.line).strip()


@dataclass(eq=False)
class Call:
    """One call of a function, or one stretch of a generator from a pause to the next."""

    label: str  # "fib(3)"
    start: int  # the moment at which it starts
    parent: "Call | None"  # its caller
    is_tail: bool  # its caller has nothing left to do but hand the answer on
    is_repeat: bool  # the same function has been given the same arguments before
    function: str = ""  # its qualified name, such as "Shoe.deal"
    given: list[Any] = field(default_factory=list)  # the run may have changed them since
    arguments: dict[str, str] = field(default_factory=dict)  # in words, by parameter
    children: list["Call"] = field(default_factory=list)
    end: int | None = None  # the moment at which it ends, if the record reaches that far
    ending: Ending | None = None
    value: Any = None  # what it returned, yielded or raised
    shown: str = ""  # that value in words, as it was then
    answer: str = ""  # "→ 5", "yields 5" or "raises ValueError"

    def ancestors(self) -> Iterator["Call"]:
        """Itself, its caller, and so on."""
        call: Call | None = self
        while call:
            yield call
            call = call.parent

    @property
    def depth(self) -> int:
        return sum(1 for _ in self.ancestors()) - 1


class Moment(NamedTuple):
    """A call starts or ends: one step of the call tree."""

    text: str
    call: Call
    place: SourcePlace
    printed: int  # how many characters have been printed so far

    def pending(self) -> int:
        """How many calls are waiting with work still to do: the height of SICP's shapes."""
        return sum(1 for call in self.call.ancestors() if call.parent and not call.is_tail)


@dataclass(eq=False)
class RanLine:
    """One time that a statement ran. Every value is in words, as it was at that time."""

    statement: Statement
    call: Call | None  # None at the top level of a program
    read: dict[str, str]  # the names that it mentions, as it began
    parts: dict[str, list[str]] = field(default_factory=dict)  # each sub-expression's values
    test: bool | None = None  # how the test of its `if` or `while` came out
    bound: dict[str, str] = field(default_factory=dict)  # the names that it bound or changed
    outcome: str = ""  # "returns 5", "yields 5" or "raises ValueError"
    is_stopped: bool = False  # what it raises is the guard's or the check's, to end the run
    is_loop_end: bool = False  # a `for` that found no further item


class Row(NamedTuple):
    name: str
    value: str  # in words, even where an arrow is drawn
    arrow: str = ""  # the key of the box that it points to


class DiagramBox(NamedTuple):
    """A frame, whose key is its label, or an object, whose key is #1, #2 and so on."""

    key: str
    title: str
    rows: tuple[Row, ...] = ()
    parent: str = ""
    state: str = ""


class DiagramSnapshot(NamedTuple):
    """One step of the environment diagram."""

    text: str
    frames: list[DiagramBox]
    objects: list[DiagramBox]
    place: SourcePlace | None
    printed: int  # how many characters have been printed so far
    event: str = ""  # "call", "resume", "line", or an Ending; "" before and after the run
    frame: str = ""  # the key of the frame in which that happens
    subject: str = ""  # the call that starts, or the value with which it ends, in words
    outer_names: tuple[tuple[str, str], ...] = ()  # names read from other frames, with their keys


@dataclass(eq=False)
class Record:
    """A run. `lines` and `snapshots` are empty unless they were asked for."""

    call: str = ""  # what was run, as in "fib(5)"; "" for a program that ends with no expression
    file: str = ""  # of a program that was given as text
    calls: list[Call] = field(default_factory=list)
    moments: list[Moment] = field(default_factory=list)
    lines: list[RanLine] = field(default_factory=list)
    snapshots: list[DiagramSnapshot] = field(default_factory=list)
    printed: str = ""
    result: Any = None
    shown: str = ""  # the result in words
    error: BaseException | None = None
    problem: str = ""  # that error in words
    cut_short: str = ""  # why the record ends before the run does

    def outcome(self) -> str:
        """The whole run, in a sentence."""
        if self.problem:
            return f"{self.call} did not return." if self.call else "The program did not finish."
        return f"{self.call} returned {self.shown}." if self.call else "The program has ended."
