"""Exercises that are specified by lines of Python, and by what should come of each.

The lines of one sitting run in order, in a namespace of their own. What is observed is a list with
a record of each example: its packed "value", what it "printed", and the "error" that it raised.
"""

import builtins
import re
import sys
import traceback
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from copy import copy
from functools import cached_property, partial
from types import ModuleType
from typing import Any, NamedTuple

from twentyone.checking.expected.comparing import EqualityRule, gives_wrongly, quoted
from twentyone.checking.expected.doctests import (
    NO_LITERAL,
    Example,
    compiled,
    examples_in,
    is_right_error,
    is_right_text,
    names_read,
    unbound_names,
)
from twentyone.checking.expected.values import (
    Other,
    object_in_words,
    packed,
    room_for,
    unpacked,
    without_texts,
    written,
)
from twentyone.checking.expected.wording import as_shown, in_words, shows_wrongly
from twentyone.checking.observing import (
    NOTES,
    PRINTS_INSTEAD,
    RETURNS_NOTHING,
    Unfit,
    as_function,
    printed,
    trying,
)
from twentyone.checking.verdict import Wrong
from twentyone.support.errors import UserError
from twentyone.support.guard import Screen
from twentyone.support.replacing import replaced
from twentyone.support.whose import author_of

TurnRecord = dict[str, Any] | None  # None if the example did not come to an end

_MOST_OBJECTS = 10_000
_RETURNS_INSTEAD = (
    "returns in place of printing",
    "The text is right, but yours hands it to the caller with `return`. Show it with `print`.",
)
_NO_REPR = (
    "no __repr__ method",
    "Python shows an object as the text that its `__repr__` method returns. Your class has none.",
)


class Asked(NamedTuple):
    """What the examples need to know of their exercise."""

    name: str
    asks: str
    needs: Sequence[str]
    names: Mapping[str, Any]  # of the file that declares it
    within: float


class Turn(NamedTuple):
    """An example in its sitting."""

    example: Example
    sitting: int  # its number
    is_last: bool
    room: int  # how much of a result is read
    code: str  # the sitting up to here, to be pasted
    subject: str  # the start of a sentence about it


class Examples:
    """Doctest texts, each of which is one sitting. They are read when they are first needed."""

    def __init__(self, texts: Sequence[Any]) -> None:
        self.texts = tuple(texts)
        self.follows: Examples | None = None  # for hidden examples, the visible ones

    def of(self, asked: Asked) -> "Examples":
        """Tell them which exercise they belong to."""
        self.asked = asked
        return self

    def read_all(self) -> Iterable[list[Example]]:
        """The examples of each sitting."""
        return map(self.read, self.texts)

    def read(self, text: Any) -> list[Example]:
        start = f"Exercise {self.asked.name!r}:"
        try:
            examples = examples_in(text)
        except ValueError as error:
            raise UserError(f"{start} this is no doctest: {error}") from None
        except SyntaxError as error:
            line = (error.text or "").strip()
            raise UserError(f"{start} the example `{line}` is not Python: {error.msg}.") from None
        if not examples:
            raise UserError(
                f"{start} {text.strip()[:60]!r} holds no example. Start each with `>>> `, and "
                "put what Python should show on the lines below it."
            )
        return examples

    @cached_property
    def sittings(self) -> list[list[Turn]]:
        return [
            [_turn(number, examples, place) for place in range(len(examples))]
            for number, examples in enumerate(self.read_all())
        ]

    @cached_property
    def turns(self) -> list[Turn]:
        return [turn for sitting in self.sittings for turn in sitting]

    @property
    def rights(self) -> list[Any]:
        """What is expected of each example that expects something."""
        examples = (turn.example for turn in self.turns if _expects(turn.example))
        return [each.text if each.literal is NO_LITERAL else each.literal for each in examples]

    @cached_property
    def names_used(self) -> set[str]:
        """The names that the examples may look up in their exercise's file."""
        read = {name for turn in self.turns for name in names_read(turn.example.source)}
        return read - {self.asked.name, *self.asked.needs}

    @cached_property
    def _words(self) -> set[str]:
        """Every word in the examples. They are quicker to find than the names."""
        return set(re.findall(r"\w+", " ".join(turn.example.source for turn in self.turns)))

    def unknown_names(self) -> list[str]:
        """Those that the file does not have, and that no example binds."""
        unbound = unbound_names([turn.example.source for turn in self.turns])
        return sorted((self.names_used & unbound) - {*self.asked.names, *vars(builtins), "_"})

    @cached_property
    def is_about_printing(self) -> bool:
        """If not, a literal has to be returned, and what the answer prints does not matter."""
        if "print" in f"{self.asked.name} {self.asked.asks}".lower():
            return True
        if self.follows and self.follows.is_about_printing:
            return True
        return any(_expects_text(turn.example) for turn in self.turns)

    def parts(self) -> list["Examples"]:
        """Each sitting by itself."""
        parts = [Examples([text]).of(self.asked) for text in self.texts]
        for part in parts:
            part.follows = self
        return parts

    def observe(self, answer: Any, *needs: Any) -> list[TurnRecord]:
        answers = self._by_name(answer, *needs)
        records: list[TurnRecord] = []
        with _as_at_the_prompt():
            for sitting in self.sittings:
                end = len(records) + len(sitting)
                try:
                    self._sit(sitting, answers, records)
                except (Exception, Unfit) as error:
                    # A wrong result that came earlier is simpler, and is the one to tell.
                    if all(map(self.is_right, self.turns, records)):
                        if isinstance(error, TypeError):
                            self._insist_on_parameters(answers)
                        raise
                    records += [None] * (end - len(records))
        return records

    def _insist_on_parameters(self, answers: Mapping[str, Any]) -> None:
        for name, answer in answers.items():
            whose = "Yours" if name == self.asked.name else f"Your `{name}`"
            insist_on_parameters(answer, name, self.asked.asks, whose)

    def _by_name(self, *answers: Any) -> dict[str, Any]:
        return dict(zip((self.asked.name, *self.asked.needs), answers, strict=True))

    def one_by_one(self) -> list[Callable[..., tuple[bool, object]]]:
        """For each sitting, a function of the answers: is it right, and what did it give?"""
        return [partial(self._try, sitting) for sitting in self.sittings]

    def _try(self, sitting: list[Turn], *answers: Any) -> tuple[bool, object]:
        records: list[TurnRecord] = []
        with _as_at_the_prompt():
            self._sit(sitting, self._by_name(*answers), records)
        return self.is_right_sitting(sitting, records), records

    def is_right_sitting(self, sitting: list[Turn], records: list[TurnRecord]) -> bool:
        return all(map(self.is_right, sitting, records))

    def _sit(self, sitting: list[Turn], answers: dict[str, Any], records: list[TurnRecord]) -> None:
        names = self.namespace(answers)
        saved = _contents_of([names[name] for name in {*answers, *(names.keys() & self._words)}])
        try:
            for turn in sitting:
                trying(turn.code)
                records.append(self.record(turn, names))
        finally:
            _put_back(saved)

    def namespace(self, answers: Mapping[str, Any]) -> dict[str, Any]:
        return {**self.asked.names, **answers}

    def record(self, turn: Turn, names: dict[str, Any]) -> dict[str, Any]:
        printed()
        try:
            value = run(turn.example, names)
            if _expects_text(turn.example) and author_of(value) == "student":
                repr(value)  # an error in its `__repr__` should show its own line
        except (NotImplementedError, RecursionError, MemoryError) as error:
            if not turn.example.error.startswith(type(error).__name__):
                raise
            return {"error": _last_line(error)}
        except Exception as error:
            if not turn.example.error:
                raise
            return {"error": _last_line(error)}
        return {"printed": printed(), "value": packed(value, turn.room)}

    def _rule(self, example: Example) -> EqualityRule:
        return EqualityRule(example.any_type, self.asked.within)

    def _minds_printing(self, example: Example) -> bool:
        return self.is_about_printing or "print" in example.source

    def is_right(self, turn: Turn, record: TurnRecord) -> bool:
        example = turn.example
        if record is None:
            return False
        if example.error or "error" in record:
            return "error" in record and is_right_error(example, record["error"])
        if not example.is_checked:
            return True
        value = unpacked(record["value"])
        text = record["printed"] if self._minds_printing(example) else ""
        if example.literal is not NO_LITERAL and not text:
            if self._rule(example).equal(value, example.literal):
                return True
            if not example.flags and written(value) != written(example.literal):
                return False
        if example.literal is not NO_LITERAL and not example.text:
            return False  # the right value was given as a value, so there is no text to match
        return is_right_text(example, as_shown(text, value))

    def judge(self, records: list[TurnRecord]) -> Wrong | None:
        turns = zip(self.turns, records, strict=True)
        wrong = [(turn, record) for turn, record in turns if not self.is_right(turn, record)]
        if not wrong:
            return None
        if NOTES[-1].is_trial:
            NOTES[-1].misses = len(wrong)
            return Wrong("")
        turn, record = wrong[0]
        if record is None:
            raise ValueError("The first failure always has a record.")
        mistake, advice = self._cause(turn, record)
        return Wrong(self.complaint(turn, record), None, mistake, advice, tried=turn.code)

    def complaint(self, turn: Turn, record: dict[str, Any]) -> str:
        example, subject = turn.example, turn.subject
        if "error" in record:
            return f"{subject} raises `{record['error']}`; it should raise `{example.error}`."
        value = unpacked(record["value"])
        text = record["printed"] if self._minds_printing(example) else ""
        if example.error:
            does = "raises no error" if value is None else f"gives {quoted(value)}"
            return f"{subject} {does}; it should raise `{example.error}`."
        if not text and not _expects(example):
            return f"{subject} gives {quoted(value)}; it should give `None`."
        is_about_a_value = not text and (value is not None or not self._minds_printing(example))
        if is_about_a_value and example.literal is not NO_LITERAL:
            return gives_wrongly(subject, value, example.literal, self._rule(example))
        return shows_wrongly(subject, text, value, example.text)

    def _cause(self, turn: Turn, record: dict[str, Any]) -> tuple[str, str]:
        """The name of a mistake and some advice, if the result alone proves one."""
        example = turn.example
        if "error" in record:
            return "", ""
        if _expects_text(example) and not record["printed"]:
            return self._why_not_shown(example, unpacked(record["value"]))
        if record["value"] is not None or example.literal is NO_LITERAL:
            return "", ""
        if self._minds_printing(example) or not example.source.endswith(")"):
            return "", ""
        if record["printed"]:
            return PRINTS_INSTEAD
        function = example.source.partition("(")[0] + "("
        for other in (turn.example for turn in self.turns):
            wants_none = other.is_checked and (other.literal is None or not _expects(other))
            if wants_none and other.source.startswith(function):
                return "", ""  # `None` is sometimes the right result, so it may be meant
        return RETURNS_NOTHING

    def _why_not_shown(self, example: Example, value: Any) -> tuple[str, str]:
        """Some text should be shown, but nothing was printed and this value was given."""
        should_print = "print" in self.asked.asks.lower()
        if (
            should_print
            and isinstance(value, str)
            and is_right_text(example, as_shown(value, None))
        ):
            return _RETURNS_INSTEAD
        if isinstance(value, Other) and value.words == object_in_words(self.asked.name):
            return _NO_REPR
        return "", ""

    def are_alike(self, records: list[TurnRecord], others: list[TurnRecord]) -> bool:
        """Did two answers do the same?"""
        rule = EqualityRule(within=self.asked.within)
        for turn, record, other in zip(self.turns, records, others, strict=True):
            if record is None or other is None:
                if record is not other:
                    return False
            elif not rule.equal(self._all_of(turn, record), self._all_of(turn, other)):
                return False
        return True

    def _all_of(self, turn: Turn, record: dict[str, Any]) -> list[Any]:
        text = record.get("printed") if self._minds_printing(turn.example) else ""
        value = without_texts(record.get("value")) if turn.example.is_checked else None
        return [unpacked(value), text, record.get("error"), record.get("notes")]

    def for_when(self, records: list[TurnRecord]) -> Any:
        """What the `when` of a `Mistake` is given: a result for each example that expects one."""
        turns = zip(self.turns, records, strict=True)
        return [_result(turn.example, record) for turn, record in turns if _expects(turn.example)]


def insist_on_parameters(answer: Any, name: str, asks: str, whose: str = "Yours") -> None:
    """Raise Unfit if the answer does not take the parameters that `asks` gives it."""
    found = re.search(rf"`{name}\(([\w, ]*)\)`", asks)
    parameters = re.findall(r"\w+", found[1]) if found else []
    if found and all(parameter.isidentifier() for parameter in parameters):
        as_function(answer, *parameters, what=whose)


def run(example: Example, names: dict[str, Any]) -> Any:
    """The value of its last expression."""
    statements, last = compiled(example.source)
    if statements:
        exec(statements, names)
    value = eval(last, names) if last else None
    if value is not None:
        names["_"] = value
    return value


def _as_at_the_prompt() -> AbstractContextManager[object]:
    """An expression in a loop shows its value, and a warning is no part of what is printed."""
    return replaced(sys, {"stderr": Screen(), "displayhook": _echo})


def _echo(value: object) -> None:
    if value is not None:
        print(repr(value))


def _last_line(error: BaseException) -> str:
    lines = traceback.format_exception_only(error)
    return next(line for line in lines if not line.startswith(" ")).strip()[:2000]


def _expects(example: Example) -> bool:
    return bool(example.text) or example.literal is not NO_LITERAL


def _expects_text(example: Example) -> bool:
    return bool(example.text) and example.literal is NO_LITERAL and not example.error


def _result(example: Example, record: TurnRecord) -> Any:
    if record is None:
        return None
    if "error" in record:
        return record["error"]
    if example.literal is NO_LITERAL:
        return as_shown(record["printed"], unpacked(record["value"]))
    return unpacked(record["value"], built_in=True)


def _turn(sitting: int, examples: Sequence[Example], place: int) -> Turn:
    before, example = examples[:place], examples[place]
    code, subject = in_words(before, example)
    room = room_for(example.text if example.literal is NO_LITERAL else example.literal)
    return Turn(example, sitting, place == len(examples) - 1, room, code, subject)


def _contents_of(things: list[Any]) -> list[tuple[Any, Any]]:
    """Each list, dictionary and set within these things, with a copy of it."""
    saved: dict[int, tuple[Any, Any]] = {}
    for thing in things:  # the list grows by what each thing holds
        if thing is None or callable(thing) or id(thing) in saved or len(saved) > _MOST_OBJECTS:
            continue
        if isinstance(thing, list | dict | set | tuple):
            saved[id(thing)] = thing, copy(thing)
            things.extend(thing.values() if isinstance(thing, dict) else thing)
        elif hasattr(thing, "__dict__") and not isinstance(thing, ModuleType):
            things.append(vars(thing))
    return list(saved.values())


def _put_back(saved: list[tuple[Any, Any]]) -> None:
    """A sitting may change what it is given, and the next one must find it as it was."""
    for thing, before in saved:
        if isinstance(thing, list):
            thing[:] = before
        elif not isinstance(thing, tuple):
            thing.clear()
            thing.update(before)
