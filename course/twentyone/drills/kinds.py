"""The five kinds of question. Each is judged by running, so any right answer is accepted."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import islice
from random import Random
from string import ascii_uppercase
from typing import NamedTuple

from twentyone.drills.drawing import Drawn, Program, Shape, draw
from twentyone.drills.given import GIVEN, reminders
from twentyone.drills.running import CallResult, result_of
from twentyone.drills.slips import call_that_hides, slips_in
from twentyone.recording.questions import environment_questions, picture_html, tree_questions
from twentyone.recording.recorder import CALLS, FRAMES, LINES, record_program
from twentyone.recording.run_html import run_html
from twentyone.recording.run_table import run_table
from twentyone.support.errors import UserError

_SLIPS_TO_TRY = 6
_FEWEST_LINES, _MOST_LINES = 4, 9  # to put in order
_MOST_FRAMES = 6  # in a diagram
_FEWEST_CALLS, _MOST_CALLS = 3, 15  # in a tree
_IDEAS_OF_FRAMES = ("closures", "combinators", "what a function remembers", "frames", "local state")


class Reply(NamedTuple):
    """What is said to an answer. `shows` is HTML: the run, or the next picture."""

    is_right: bool
    says: str
    shows: str = ""


@dataclass(frozen=True)
class Drill:
    """One question. `judge` raises a UserError for an answer that it cannot read."""

    drawn: Drawn
    kind: str
    call: str  # the one that the question shows
    asks: str
    how: str  # to answer it at a keyboard
    listings: dict[str, str]  # code, by its caption
    key: str  # one right answer, as it is typed
    key_words: str  # the same, for a person to read
    judge: Callable[[str], Reply]
    picture: str = ""
    start: str = ""  # what the box for the answer holds at first

    @property
    def reminders(self) -> str:
        return reminders(f"{self.drawn.source()}\n{self.call}")

    @property
    def numbers(self) -> tuple[str, ...]:
        """Those of the right program and of the call that is shown."""
        return tuple(sorted(re.findall(r"\d+", f"{self.drawn.source()} {self.call}")))

    @property
    def has_one_try(self) -> bool:
        """The reply to a wrong answer shows the right one."""
        return self.kind in ("result", "next")


def drill(program: Program, shape: Shape, kind: str, luck: Random) -> Drill | None:
    """None if the program, with the numbers that were drawn, does not suit this kind."""
    return KINDS[kind](draw(program, shape, luck), luck)


def _run_shown(source: str, call: str) -> str:
    if not source:  # the call is the whole program, so there are no lines to show
        return ""
    return run_html(run_table(record_program(f"{source}\n{call}", GIVEN, LINES)))


# What does this give or print?


def _result(drawn: Drawn, luck: Random) -> Drill:
    source, call = drawn.source(), drawn.calls[0]
    right = result_of(source, call)
    if right.printed:
        asks = "What does the last line print?"
        how = "Put spaces between the things that it prints."
        key = " ".join(right.printed.split())
    else:
        asks = "What does the last line give?"
        how = "Write the value as Python writes it."
        key = right.text

    def judge(answer: str) -> Reply:
        if _is_written_as(right, answer.strip()):
            return Reply(True, f"It {right.words}.")
        return Reply(False, f"It {right.words}.", _run_shown(source, call))

    listings = {"": f"{source}\n\n{call}".lstrip("\n")}
    return Drill(drawn, "result", call, asks, how, listings, key, f"It {right.words}.", judge)


def _is_written_as(right: CallResult, answer: str) -> bool:
    if right.printed:
        return answer.replace(",", " ").split() == right.printed.replace(",", " ").split()
    if answer == right.value:
        return True  # a word without its quotes
    try:
        written = result_of("from fractions import Fraction", answer)
    except UserError:
        written = None
    if written is None or written.problem:
        raise UserError(
            "That is not a value as Python writes it, such as `7`, `[2, 9]` or `'hit'`."
        )
    if written.value != right.value and _without_brackets(written) == _without_brackets(right):
        raise UserError(
            "The items are right. Look at the brackets: `[1, 2]` is a list, `(1, 2)` a tuple."
        )
    return written.gives_the_same_as(right)


def _without_brackets(outcome: CallResult) -> list[str]:
    return re.findall(r"[^][(),\s]+", outcome.text)


# What happens next in this picture?


def _next(drawn: Drawn, luck: Random) -> Drill | None:
    if not drawn.code:
        return None
    call = drawn.calls[0]
    source = f"{drawn.source()}\n\n{call}"
    if drawn.program.idea in _IDEAS_OF_FRAMES:
        record = record_program(source, GIVEN, FRAMES)
        questions = [
            each
            for each in environment_questions(record)
            if len(record.snapshots[each.step].frames) <= _MOST_FRAMES
        ]
    else:
        record = record_program(source, GIVEN, CALLS)
        if not _FEWEST_CALLS <= len(record.calls) <= _MOST_CALLS:
            return None
        # The picture already shows the answer of a call that was made before.
        repeated = {each.label for each in record.calls if each.is_repeat}
        questions = [
            each
            for each in tree_questions(record)
            if not any(label in each.text for label in repeated)
        ]
    questions = [each for each in questions if "…" not in each.text]  # part of it is cut off
    if not questions:
        return None
    kind = luck.choice(sorted({each.kind for each in questions}))
    asked = luck.choice([each for each in questions if each.kind == kind])
    key_words = f"The answer is `{asked.answer}`. {asked.why}"

    def judge(answer: str) -> Reply:
        if asked.choices and answer.strip().casefold() not in map(str.casefold, asked.choices):
            raise UserError(f"Name one of these frames: {', '.join(asked.choices)}.")
        if asked.is_right(answer):
            return Reply(True, asked.why)
        return Reply(False, key_words, picture_html(record, asked.picture, asked.step + 1))

    how = "Write the value as Python writes it."
    if asked.choices:
        how = f"Write the frame's name: {', '.join(asked.choices)}."
    asks = f"The picture shows a moment in the run of the last line. {asked.text}"
    picture = picture_html(record, asked.picture, asked.step)
    return Drill(
        drawn, "next", call, asks, how, {"": source}, asked.answer, key_words, judge, picture
    )


# Find and mend the slip.


def _mend(drawn: Drawn, luck: Random) -> Drill | None:
    if not drawn.does:
        return None
    slip = next(slips_in(drawn, luck), None)
    if not slip:
        return None
    call, spoiled = slip.call, drawn.source(slip.code)
    wrong, right = result_of(spoiled, call), result_of(drawn.source(), call)
    asks = (
        f"{drawn.does} One line has a mistake: `{call}` {wrong.words}, where a right program "
        f"{right.words}. Find the mistake, and correct it."
    )
    line = drawn.code.splitlines()[slip.line - 1]
    key_words = f"One way is to write `{line.strip()}` in place of `{slip.text.strip()}`."
    if line.strip() == slip.text.strip():
        spaces = len(line) - len(line.lstrip())
        key_words = f"One way is to indent `{line.strip()}` by {spaces} spaces."
    return Drill(
        drawn,
        "mend",
        call,
        asks,
        "Change the code in the box. Then press Tab and Enter.",
        listings={},
        key=drawn.source(),
        key_words=key_words,
        judge=partial(_judge_program, drawn, [call, *drawn.calls]),
        start=spoiled,
    )


def _judge_program(drawn: Drawn, calls: list[str], source: str) -> Reply:
    for call in calls:
        yours, right = result_of(source, call), result_of(drawn.source(), call)
        if not yours.gives_the_same_as(right):
            yours = yours._replace(printed="")  # only its value was compared
            says = f"With your code, `{call}` {yours.words}. A right program {right.words}."
            return Reply(False, says, _run_shown(source, call))
    return Reply(True, f"Your code was right in all {len(set(calls))} cases that were tried.")


# Put these lines in order, some of which do not belong.


def _order(drawn: Drawn, luck: Random) -> Drill | None:
    needed = [line for line in drawn.code.splitlines() if line.strip()]
    if not drawn.does or not _FEWEST_LINES <= len(needed) <= _MOST_LINES:
        return None
    slips = islice(slips_in(drawn, luck), 2)
    spare = [slip.text for slip in slips if slip.text not in needed]
    if not spare:
        return None
    shuffled = luck.sample(needed + spare, len(needed + spare))
    lines = dict(zip(ascii_uppercase, shuffled, strict=False))
    unused, key = dict(lines), []
    for line in needed:
        key.append(next(letter for letter, text in unused.items() if text == line))
        del unused[key[-1]]

    def judge(answer: str) -> Reply:
        letters = re.findall(r"[^\s,.;]", answer.upper())
        if not letters or not set(letters) <= lines.keys():
            raise UserError(f"Write only letters from A to {max(lines)}, such as `C A D`.")
        code = "\n".join(lines[letter] for letter in letters)
        try:
            return _judge_program(drawn, list(drawn.calls), drawn.source(code))
        except UserError as error:
            advice = "Look at how far each line is indented."
            return Reply(False, f"{error} {advice}\n```\n{code}\n```")

    call = drawn.calls[0]
    belong = "One of them does" if len(spare) == 1 else "Two of them do"
    asks = (
        f"{drawn.does} For example, `{call}` {result_of(drawn.source(), call).words}. "
        f"Put these lines in order. {belong} not belong."
    )
    listings = {"": "\n".join(f"{letter} │ {line}" for letter, line in lines.items())}
    if drawn.story:
        listings["This is given"] = drawn.story
    how = "Write the letters of the lines that you need, from the first to the last."
    key_words = f"One right order is {' '.join(key)}."
    return Drill(drawn, "order", call, asks, how, listings, " ".join(key), key_words, judge)


# Give a case on which these two differ.


def _differ(drawn: Drawn, luck: Random) -> Drill | None:
    if not drawn.does:
        return None
    for slip in islice(slips_in(drawn, luck), _SLIPS_TO_TRY):
        if example := call_that_hides(drawn, slip):
            break
    else:
        return None
    first, second = luck.sample([drawn.code, slip.code], 2)

    def both_outcomes(call: str) -> tuple[CallResult, CallResult, str]:
        one, other = result_of(drawn.source(first), call), result_of(drawn.source(second), call)
        return one, other, f"With `{call}`, program 1 {one.words}, and program 2 {other.words}."

    def judge(answer: str) -> Reply:
        call = answer.strip()
        one, other, says = both_outcomes(call)
        if not (one.is_data or other.is_data):
            raise UserError(f"`{call}` {one.words}. Write a call like `{example}`.")
        if one != other:
            return Reply(True, says)
        return Reply(
            False, f"{says} This is program 1's run.", _run_shown(drawn.source(first), call)
        )

    call, key = example, slip.call
    asks = (
        f"These two programs differ in one line. With either, `{call}` "
        f"{result_of(drawn.source(), call).words}. Give a call for which they differ."
    )
    listings = {"Program 1": first, "Program 2": second}
    if drawn.story:
        listings["Both go on with"] = drawn.story
    how = "Change the call in the box."
    return Drill(
        drawn, "differ", call, asks, how, listings, key, both_outcomes(key)[2], judge, start=call
    )


KINDS: dict[str, Callable[[Drawn, Random], Drill | None]] = {
    "result": _result,
    "next": _next,
    "mend": _mend,
    "order": _order,
    "differ": _differ,
}
