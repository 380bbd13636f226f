"""Reading doctest text, and holding printed text and errors against it as `doctest` would.

`doctest` is slow to import, so that waits until some text has to be read.
"""

import ast
import dis
import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from types import CodeType, ModuleType
from typing import Any, NamedTuple

from twentyone.checking.expected.values import packed, unpacked
from twentyone.checking.reach import codes_in

NO_LITERAL: Any = object()
_READING, _STORING = ("LOAD_NAME", "LOAD_GLOBAL"), ("STORE_NAME", "STORE_GLOBAL")
_MODULE = re.compile(r"^(\w+\.)+(?=\w+(:|$))")  # as in "homework.EmptyShoe: no cards"


class Example(NamedTuple):
    """What follows one `>>>`, and what should come of it."""

    source: str
    text: str = ""  # what Python should show
    literal: Any = NO_LITERAL  # that text's value, if it is a literal
    error: str = ""  # as in "ValueError: no cards"
    any_type: bool = False
    flags: int = 0  # doctest's own directives
    is_checked: bool = True


@cache
def _doctest() -> ModuleType:
    import doctest

    doctest.register_optionflag("ANY_TYPE")
    return doctest


def examples_in(text: str) -> list[Example]:
    """Raises ValueError or SyntaxError if the text is no doctest."""
    doctest, examples = _doctest(), []
    for found in doctest.DocTestParser().get_examples(text, "its text"):
        flags = sum(flag for flag, is_on in found.options.items() if is_on)
        if flags & doctest.SKIP:
            continue
        source, wanted = found.source.rstrip("\n"), found.want
        is_expression = compiled(source)[1] is not None
        examples.append(
            Example(
                re.sub(r"\s*#\s*doctest:[^\n'\"]*$", "", source, flags=re.MULTILINE),
                wanted,
                _literal(wanted) if is_expression else NO_LITERAL,
                _without_module(found.exc_msg or ""),
                bool(flags & doctest.OPTIONFLAGS_BY_NAME["ANY_TYPE"]),
                flags,
            )
        )
    return examples


def _literal(text: str) -> Any:
    try:
        tree = ast.parse(text.strip(), mode="eval")
        value = ast.literal_eval(tree)
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        return NO_LITERAL
    if any(isinstance(node, ast.Constant) and node.value is ... for node in ast.walk(tree)):
        return NO_LITERAL
    if ast.get_source_segment(text.strip(), tree.body) != text.strip():  # a printed "3 ###"
        return NO_LITERAL
    if isinstance(value, tuple) and not text.lstrip().startswith("("):  # a printed "1, 2, 3"
        return NO_LITERAL
    return unpacked(packed(value))


@cache
def compiled(source: str) -> tuple[CodeType | None, CodeType | None]:
    """The code of the statements, and apart from it that of a last expression.

    They count as this file's, so that an error in them is never put down to a student's line.
    """
    with suppress(SyntaxError):  # most are one expression, and this way is quicker
        return None, compile(source, __file__, "eval", dont_inherit=True)
    statements = ast.parse(source).body
    last = None
    if statements and isinstance(statements[-1], ast.Expr):
        last = compile(ast.Expression(statements[-1].value), __file__, "eval", dont_inherit=True)
        statements = statements[:-1]
    return compile(ast.Interactive(statements), __file__, "single", dont_inherit=True), last


def names_read(source: str) -> set[str]:
    """The global names that the code looks up."""
    return {step.argval for step in _steps_of(source) if step.opname in _READING}


def unbound_names(sources: Sequence[str]) -> set[str]:
    """The global names that these examples look up, and that none of them gives a value."""
    steps = [step for source in sources for step in _steps_of(source)]
    read = {step.argval for step in steps if step.opname in _READING}
    return read - {step.argval for step in steps if step.opname in _STORING}


def _steps_of(source: str) -> list[dis.Instruction]:
    codes = (each for code in compiled(source) if code for each in codes_in(code))
    return [step for code in codes for step in dis.get_instructions(code)]


def is_right_text(example: Example, text: str) -> bool:
    """Spaces at the end of a line cannot be seen, so they do not count."""
    if text == example.text:
        return True
    doctest = _doctest()
    flags = example.flags | doctest.DONT_ACCEPT_TRUE_FOR_1
    wanted, text = (re.sub(r"(?m)[ \t]+$", "", each) for each in (example.text, text))
    return bool(doctest.OutputChecker().check_output(wanted, text, flags))


def is_right_error(example: Example, error: str) -> bool:
    """An error that is expected without a message may have any."""
    doctest, error = _doctest(), _without_module(error)
    kind, has_message, _ = example.error.partition(":")
    if not has_message or example.flags & doctest.IGNORE_EXCEPTION_DETAIL:
        return error.partition(":")[0] == kind
    return bool(doctest.OutputChecker().check_output(example.error, error, example.flags))


def _without_module(error: str) -> str:
    return _MODULE.sub("", error.strip())
