"""Putting a slip into a right program, with the small edits by which `check` mends a wrong one."""

import re
from collections.abc import Iterator
from functools import lru_cache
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
    """Slips that change a result without an error, in a random order."""
    edited = _edited_in_one_line(drawn.code, drawn.source())
    for code, line in luck.sample(edited, len(edited)):
        if call := _call_that_shows(drawn, code):
            yield Planted(code, line, call)


@lru_cache(maxsize=64)
def _edited_in_one_line(code: str, source: str) -> list[tuple[str, int]]:
    """The code after each edit that brings in no word that the source lacks, and the line."""
    known = set(_TOKEN.findall(source)) | _ALWAYS_KNOWN
    names = {name: value for name, value in GIVEN.items() if name in known}
    exec(source, names)
    text, found = code + "\n", {}
    for edit in edits_of(Source(text, names, sorted(names))):
        edited = edit.apply(text).rstrip("\n")
        changed = _changed_lines(code.splitlines(), edited.splitlines())
        if len(changed) == 1:
            tokens = _TOKEN.findall(edited.splitlines()[changed[0] - 1])
            if all(token in known or token.isdigit() for token in tokens):
                found[edited] = changed[0]
    return list(found.items())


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
