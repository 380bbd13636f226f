"""A notebook's heading: the call of `chapter` in its first cell, read without running it."""

import ast
import json
import re
import warnings
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

_START_OF_A_CALL = re.compile(r"^(?:\w+\.)?chapter *\(", re.MULTILINE)
_MOST_PARENTHESES = 20  # closing ones in a call, in its texts and comments too
_JSON_TEXT = r'"(?:[^"\\\n]++|\\.)*+"'
_CELLS_SOURCE = re.compile(rf'"(?:source|input)"\s*:\s*({_JSON_TEXT}|\[(?:\s*{_JSON_TEXT},?)*+)')


class Heading(NamedTuple):
    """The arguments of a call of `chapter`."""

    chapter: str
    version: str | None = None
    exercises: tuple[str, ...] | None = None
    personal: str = ""

    def is_before(self, release: str) -> bool:
        """Whether the notebook is stamped with a version older than this one."""
        return self.version is not None and release_order(self.version) < release_order(release)


def release_order(release: str) -> list[int]:
    """A key that sorts "1.9.0" before "1.10.0"."""
    return [int(number) for number in re.findall(r"\d{1,9}", release)]


def headings_in(source: str) -> list[Heading]:
    """The calls that stand in the left margin of a cell. The rest of it need not be Python."""
    return [heading for heading, _, _ in _calls(source)]


def headings_in_file(text: str) -> list[Heading]:
    """The same for a whole script, or for a notebook's JSON, even if that was cut off."""
    if not text.lstrip().startswith("{"):
        return headings_in(text)
    headings = []
    for written in _CELLS_SOURCE.findall(text):
        if "chapter" in written:
            with suppress(ValueError):
                lines = [json.loads(line) for line in re.findall(_JSON_TEXT, written)]
                headings += headings_in("".join(lines))
    return headings


def with_options(source: str, options: Mapping[str, object]) -> str:
    """The cell, with these options in place of those that its calls had."""
    words = "".join(f", {key}={json.dumps(options[key], ensure_ascii=False)}" for key in options)
    for heading, start, end in reversed(list(_calls(source))):
        function = source[start:end].partition("(")[0]
        source = f'{source[:start]}{function}("{heading.chapter}"{words}){source[end:]}'
    return source


def heading_of(statement: ast.stmt) -> Heading | None:
    """What this statement says, if it is a call of `chapter` with a name in quotes."""
    match statement:
        case ast.Expr(
            ast.Call(
                ast.Name("chapter") | ast.Attribute(_, "chapter"),
                [ast.Constant(str(name)), *rest],
                keywords,
            )
        ):
            given = {keyword.arg: keyword.value for keyword in keywords}
            version = _text_of(rest[0] if rest else given.get("version"))
            exercises = None
            if isinstance(listed := given.get("exercises"), ast.List | ast.Tuple | ast.Set):
                exercises = tuple(filter(None, map(_text_of, listed.elts)))
            return Heading(name, version, exercises, _text_of(given.get("personal")) or "")
    return None


def _text_of(node: ast.expr | None) -> str | None:
    if isinstance(node, ast.Constant) and node.value is not None:
        return str(node.value)
    return None


def _calls(source: str) -> Iterator[tuple[Heading, int, int]]:
    """Each call, with its start and its end: the first `)` at which it is whole Python."""
    for opening in _START_OF_A_CALL.finditer(source):
        start = opening.start()
        for closing in islice(re.compile(r"\)").finditer(source, start), _MOST_PARENTHESES):
            try:
                with warnings.catch_warnings(action="ignore"):
                    statement = ast.parse(source[start : closing.end()]).body[0]
            except (SyntaxError, ValueError, RecursionError, MemoryError):
                continue
            if heading := heading_of(statement):
                yield heading, start, closing.end()
            break
