"""IPython's `%` and `!` lines, as the plain Python that it turns them into."""

import ast
import re
import warnings
from contextlib import suppress
from functools import cache
from typing import Any

from twentyone.grading.collect.script import parse

RUN_THEIR_CODE = ("time", "capture", "prun")

_RUNS_ITS_BODY = re.compile(rf"\A\s*%%({'|'.join(RUN_THEIR_CODE)})\b.*")
_COMMON = re.compile(r"([ \t]*(?:\w[\w, ]*= *)?)(?:!(?!=)(.*)|%(\w+) ?(.*))(?<![\\?])$")
_IPYTHON = re.compile(r"^[ \t]*(?:[%!?,;/]|>>>|In \[)|= *[%!]|\? *$|\A\n*[ \t]", re.MULTILINE)
_MOST_TO_TRANSLATE = 20_000  # characters: IPython reads a cell anew for each magic in it
_MOST_READINGS = 500


def translated(source: str) -> tuple[str, ast.Module | None]:
    """A cell as plain Python, and its tree unless it has a syntax error."""
    python = _RUNS_ITS_BODY.sub(lambda magic: "\n" * magic[0].count("\n"), source)
    lines = python.split("\n")
    for _ in range(_MOST_READINGS):
        try:
            return "\n".join(lines), parse("\n".join(lines))
        except SyntaxError as error:
            if not _translate_from(lines, (error.lineno or 1) - 1):
                break
    if len(python) < _MOST_TO_TRANSLATE and _IPYTHON.search(python):
        with suppress(Exception), warnings.catch_warnings(action="ignore"):
            python = _ipython().transform_cell(python)
            return python, parse(python)
    return python, None


def _translate_from(lines: list[str], first: int) -> bool:
    """Translate the common forms from the line at which Python stumbled, so never in a string."""
    at = first
    while at < len(lines) and (found := _COMMON.match(lines[at])):
        start, command, magic, rest = found.groups()
        call = f"run_line_magic({magic!r}, {rest!r})" if magic else f"getoutput({command!r})"
        lines[at] = f"{start}get_ipython().{call}"
        at += 1
    return at > first


@cache
def _ipython() -> Any:
    from IPython.core import inputtransformer2

    translator: Any = inputtransformer2.TransformerManager
    return translator()


def magic_called(node: ast.AST) -> tuple[str, str] | None:
    """The name of the magic that this call runs, and its line or its cell's body."""
    match node:
        case ast.Call(
            ast.Attribute(_, "run_line_magic" | "run_cell_magic"),
            [ast.Constant(str(name)), *_, ast.Constant(str(text))],
        ):
            return name, text
        case ast.Call(ast.Attribute(_, "magic"), [ast.Constant(str(line))]):  # older exports
            name, _, text = line.lstrip("%").partition(" ")
            return name, text
    return None
