"""The one set of small edits. It mends a student's program, and puts slips into ours."""

import ast
from collections.abc import Container, Iterator

from twentyone.checking.diagnose.expression_edits import expression_edits
from twentyone.checking.diagnose.plain_slips import plain_slips
from twentyone.checking.diagnose.source import Edit, Source
from twentyone.checking.diagnose.statement_edits import statement_edits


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
