"""Putting a slip into a right program, with the small edits by which `check` mends a wrong one."""

import ast
import re
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from twentyone.checking.diagnose.edits import edits_of
from twentyone.checking.diagnose.source import Source
from twentyone.drills.drawing import Drawn
from twentyone.drills.given import GIVEN
from twentyone.drills.running import result_of
from twentyone.support.errors import UserError

_CALLS_TO_TRY = 6
_TOKEN = re.compile(r"\w+|[<>=!]=|\*\*|//|\S")
_ALWAYS_KNOWN = {"+", "-", "*", "<", "<=", ">", ">=", "==", "!=", "True", "False"}


class Planted(NamedTuple):
    code: str
    line: int  # counted from 1
    call: str  # it shows the slip

    @property
    def text(self) -> str:
        return self.code.splitlines()[self.line - 1]


def slips_in(drawn: Drawn, luck: Random) -> Iterator[Planted]:
    """Slips of one line, in words that the program has, which change a result without an error."""
    known = set(_TOKEN.findall(drawn.source())) | _ALWAYS_KNOWN
    lines = drawn.code.splitlines()
    names = {name: value for name, value in GIVEN.items() if name in known}
    exec(drawn.source(), names)
    text = drawn.code + "\n"
    edited = [edit.apply(text) for edit in edits_of(Source(text, names, sorted(names)))]
    codes = list(dict.fromkeys(code.rstrip("\n") for code in edited))
    luck.shuffle(codes)
    for code in codes:
        changed = _changed_lines(lines, code.splitlines())
        is_plain = all(token in known or token.isdigit() for token in _TOKEN.findall(code))
        if len(changed) == 1 and is_plain:
            code = _without_needless_brackets(code, changed[0])
            if call := _call_that_shows(drawn, code):
                yield Planted(code, changed[0], call)


def _without_needless_brackets(code: str, line: int) -> str:
    """An edit puts brackets around what it adds, and those would point to the slip."""
    lines = code.splitlines()
    text, opened = lines[line - 1], []
    for place, letter in enumerate(text):
        if letter == "(":
            opened.append(place)
        elif letter == ")" and opened:
            start = opened.pop()
            lines[line - 1] = text[:start] + text[start + 1 : place] + text[place + 1 :]
            if text[start - 1] in " ([" and _tree_of("\n".join(lines)) == _tree_of(code):
                return "\n".join(lines)
    return code


def _tree_of(code: str) -> str:
    try:
        return ast.dump(ast.parse(code))
    except SyntaxError:
        return ""


def _call_that_shows(drawn: Drawn, code: str) -> str | None:
    for call in drawn.calls:
        try:
            outcome = result_of(drawn.source(code), call)
        except UserError:  # the edit has left something that is not Python
            return None
        if not outcome.is_data:
            return None
        if not outcome.gives_the_same_as(result_of(drawn.source(), call)):
            return call
    return None


def call_that_hides(drawn: Drawn, slip: Planted) -> str | None:
    """A call for which the slip makes no difference."""
    for call in drawn.calls[:_CALLS_TO_TRY]:
        if result_of(drawn.source(slip.code), call) == result_of(drawn.source(), call):
            return call
    return None


def _changed_lines(before: list[str], after: list[str]) -> list[int]:
    if len(before) != len(after):
        return []
    pairs = enumerate(zip(before, after, strict=True), 1)
    return [number for number, (old, new) in pairs if old != new]
