"""What an `observe` function can use while it calls a student's code."""

import inspect
import numbers
import re
import reprlib
from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from typing import Any, cast

from twentyone.support.guard import MOST_OUTPUT, Screen
from twentyone.tabulation.probe import accepts

BUILT_ON = "built on"  # in observed data: the earlier answer that is to blame
_MOST_ITEMS = 2_000
_HUGE = 1e300
_IN_WORDS = re.compile(
    r"a function|an object of type \w{1,60}|a number out of all range|`[^`\n]{1,200}`"
)

PRINTS_INSTEAD = (
    "prints in place of returning",
    "`print` shows a value to a person; only `return` hands it to the caller.",
)
RETURNS_NOTHING = (
    "returns nothing",
    "A function gives `None` when it returns that, or ends without reaching a `return`. "
    "Follow this case through your code: where does it end, and with what?",
)


class Unfit(BaseException):
    """Ends an observation: the answer is not the kind of thing asked for, and fails.

    Not an Exception, so that a student's `except Exception` lets it through.
    """

    def __init__(self, case: str, mistake: str = "", advice: str = "") -> None:
        self.case, self.mistake, self.advice = case, mistake, advice


@dataclass
class Notes:
    """What one observation has noted so far."""

    case: str = ""
    remarks: list[str] = field(default_factory=list)
    output: Screen = field(default_factory=Screen)
    tries: int = 0
    has_borrowed: bool = False  # the answer has called a function of the exercise's `library`
    is_trial: bool = False  # of edited code: nobody will read the words or see the chart
    misses: int = 0  # in a trial, how many situations or examples were found to be wrong
    on_trying: Callable[[str], None] | None = None  # in a replay, this is told of each case


NOTES = [Notes()]  # the last are those of the observation under way
STARTING_AGAIN = "starting again"  # given to `trying`, it says that the cases so far do not count


def trying(case: str) -> None:
    """Say what is about to be tried ("`shuffle((1, 2))`"), for the message if it goes wrong."""
    NOTES[-1].case = case
    NOTES[-1].tries += 1
    if NOTES[-1].on_trying:
        NOTES[-1].on_trying(case)


def is_replay() -> bool:
    """Is an answer that is known to be wrong being run again, to show its failing case?"""
    return NOTES[-1].on_trying is not None


def remark(text: str) -> None:
    """Note poor style. It costs no points."""
    if text not in NOTES[-1].remarks:
        NOTES[-1].remarks.append(text)


def printed() -> str:
    """What the answer has printed since the last call of this."""
    output = NOTES[-1].output
    text = output.getvalue()
    output.seek(0)
    output.truncate()
    return text


class _Repr(reprlib.Repr):
    def repr_function(self, value: object, level: int) -> str:
        return "a function"


def shown(value: object) -> str:
    """A value as a message shows it: short, and the same in every run."""
    if isinstance(value, str) and _IN_WORDS.fullmatch(value):  # `plain` has shown it already
        return value
    if callable(value):
        return "a function"
    if inspect.isgenerator(value) or type(value).__repr__ is object.__repr__:
        return f"an object of type {type(value).__name__}"
    short = _Repr()
    short.maxlist = short.maxtuple = 12
    short.maxstring = short.maxother = 60
    return f"`{short.repr(value)}`"


def shown_deck(data: Any) -> str:
    """A deck, or plain data with decks in it, as a message shows it: with tuples for lists."""
    return shown(_tuples(data))


def _tuples(data: Any) -> Any:
    return tuple(map(_tuples, data)) if isinstance(data, list | tuple) else data


def plain(value: Any, depth: int = 6, otherwise: Callable[[object], str] = shown) -> Any:
    """A value as JSON-like data: sequences become lists, and what has no such form is `shown`."""
    return _plain(value, depth, otherwise, ())


def _plain(
    value: Any, depth: int, otherwise: Callable[[object], str], around: tuple[int, ...]
) -> Any:
    if type(value).__module__ == "numpy" and hasattr(value, "tolist"):
        value = value.tolist()
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, str):
        return value[:MOST_OUTPUT]
    if isinstance(value, numbers.Real):
        if not -_HUGE < cast(float, value) < _HUGE:
            return "a number out of all range"
        return int(value) if isinstance(value, numbers.Integral) else float(value)
    if id(value) in around:
        return "a collection inside itself"
    within = depth - 1, otherwise, (*around, id(value))
    if depth and isinstance(value, Mapping) and len(value) <= _MOST_ITEMS:
        return {str(key): _plain(item, *within) for key, item in value.items()}
    if depth and isinstance(value, Sequence) and len(value) <= _MOST_ITEMS:
        return [_plain(item, *within) for item in value]
    if depth and isinstance(value, Set) and len(value) <= _MOST_ITEMS:  # whole, and in one order
        items = sorted(repr(_plain(item, *within)) for item in value)
        return f"`{{{', '.join(items)}}}`" if items else "`set()`"
    return otherwise(value)


def as_function(answer: Any, *parameters: str, what: str = "Yours") -> Callable[..., Any]:
    """The answer, once it is seen to be a function that can take these parameters."""
    wanted = f"`({', '.join(parameters)})`" if parameters else "no arguments"
    if not callable(answer):
        raise Unfit(
            f"{what} is {shown(answer)}; it should be a function of {wanted}.",
            "not a function",
            "A name followed by parentheses calls the function and gives its result. "
            "The name alone is the function itself.",
        )
    if not accepts(answer, len(parameters)):
        names = ", ".join(inspect.signature(answer, follow_wrapped=False).parameters)
        raise Unfit(
            f"{what} takes `({names})`; it should take {wanted}.",
            "wrong parameters",
            "A function must accept all that its caller passes, even what it does not use, "
            "and may ask for nothing more.",
        )
    return answer  # type: ignore[no-any-return]


def forgot_to_return(case: str) -> Unfit:
    """The finding for a call that gave None. `case` starts the sentence."""
    if NOTES[-1].output.tell():
        return Unfit(f"{case} prints something and returns `None`.", *PRINTS_INSTEAD)
    return Unfit(f"{case} returns `None`.", *RETURNS_NOTHING)
