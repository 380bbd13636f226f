"""The one set of small edits. It mends a student's program, and puts slips into ours."""

import ast
import warnings
from collections.abc import Container, Iterator, Mapping
from typing import Any, NamedTuple

from twentyone.checking.diagnose.expression_edits import expression_edits
from twentyone.checking.diagnose.plain_slips import plain_slips
from twentyone.checking.diagnose.source import Edit, Source
from twentyone.checking.diagnose.statement_edits import statement_edits


class Edited(NamedTuple):
    """A program after one edit."""

    text: str
    line: int  # of the old text, counted from 1
    slip: str  # a key of SLIPS
    cost: int  # from 0, for what the code shows by itself, to 5 for a long shot


def single_edits(text: str, namespace: Mapping[str, Any] | None = None) -> list[Edited]:
    """Every program that is one edit away from this one, the smallest edits first.

    `namespace` holds the program's global names. Without it, they all count as unknown.
    """
    found: dict[str, Edited] = {}
    source = Source(text, namespace or {}, sorted(namespace or ()))
    for edit in sorted(edits_of(source), key=lambda edit: edit.cost):
        new = edit.apply(text)
        if new != text and new not in found and _is_python(new):
            found[new] = Edited(
                new, source.line_at(edit.mark_in_one_line(text)[0]), edit.slip, edit.cost
            )
    return list(found.values())


def edits_of(source: Source, lines_run: Container[int] | None = None) -> Iterator[Edit]:
    """If it is known which statements were run, the others are only moved, and not changed."""
    was_run = True
    for node in source.nodes:  # a statement comes just before its expressions
        yield from plain_slips(source, node)
        if isinstance(node, ast.stmt):
            was_run = lines_run is None or node.lineno in lines_run
            for edit in statement_edits(source, node):
                if was_run or edit.slip in ("indentation", "control", "order"):
                    yield edit
        elif was_run:
            yield from expression_edits(source, node)


def _is_python(text: str) -> bool:
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(text, "<edited>", "exec", dont_inherit=True)
    except SyntaxError:
        return False
    return True
