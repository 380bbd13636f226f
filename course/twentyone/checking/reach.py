"""What an answer's code shows without being run: what it refers to, and whether it is a shell."""

import dis
import inspect
import io
import keyword
import tokenize
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from types import BuiltinFunctionType, CodeType, FunctionType, ModuleType
from typing import Any

from twentyone.checking.observing import Unfit
from twentyone.support.whose import is_students

_CHECKS = "twentyone.chapters"
DECLARED = "__exercises__"  # in the namespace of an exercise file
_MOST_OBJECTS = 300
_NAMED = (BuiltinFunctionType, FunctionType, type)
_PLAIN = {int, float, bool, str, type(None)}
_COMPUTING = (
    "CALL",
    "BINARY",
    "COMPARE",
    "CONTAINS",
    "UNARY",
    "IS_OP",
    "FOR_ITER",
    "POP_JUMP",
    "JUMP",
)

BORROWED = Unfit(
    "Yours calls the library's version of this same exercise.",
    "borrowed from the library",
    "The library's is there for later chapters. Here, write your own.",
)


def is_own_function(thing: object) -> bool:
    """Is it a function that the student wrote?"""
    return isinstance(thing, FunctionType) and is_students(thing.__code__.co_filename)


def codes_in(code: CodeType) -> list[CodeType]:
    """This code, and that of every function inside it."""
    inner = (constant for constant in code.co_consts if isinstance(constant, CodeType))
    return [code, *(each for constant in inner for each in codes_in(constant))]


@lru_cache(maxsize=512)
def _words_in(code: CodeType) -> tuple[str, ...]:
    """The global names, attributes and modules that the code mentions."""
    codes = codes_in(code)
    paths = (c for each in codes for c in each.co_consts if type(c) is str and _CHECKS in c[:18])
    return (*dict.fromkeys(name for each in codes for name in each.co_names), *paths)


def within_reach(answers: Iterable[object]) -> list[Any]:
    """The answers, and all that the student's own functions among them refer to, and so on."""
    found = {id(answer): answer for answer in answers}
    queue = list(found.values())
    for thing in queue:
        for part in _parts(thing):
            if type(part) not in _PLAIN and id(part) not in found and len(queue) < _MOST_OBJECTS:
                found[id(part)] = part
                queue.append(part)
    return queue


def _parts(thing: Any) -> Sequence[object]:
    kind = type(thing)
    if kind is FunctionType:
        parts = []
        for cell in thing.__closure__ or ():
            try:  # noqa: SIM105, for speed
                parts.append(cell.cell_contents)
            except ValueError:  # a variable with no value yet
                pass
        if is_students(thing.__code__.co_filename) and not _is_given(thing):
            words, known = _words_in(thing.__code__), thing.__globals__
            parts += [known[word] for word in words if word in known]
            for module in [part for part in parts if type(part) is ModuleType]:
                parts += [vars(module)[word] for word in words if word in vars(module)]
            parts += thing.__defaults__ or ()
        return parts
    if kind is property:
        return (thing.fget, thing.fset)
    if kind in (staticmethod, classmethod):
        return (thing.__func__,)
    if kind is partial:
        return (thing.func, *thing.args, *thing.keywords.values())
    if kind in (list, tuple, dict):
        items = thing.values() if kind is dict else thing
        return [item for item in items if callable(item)] if len(items) < 30 else ()
    if kind is type:
        return list(vars(thing).values()) if _is_from_a_cell(thing) else ()
    if not callable(thing):
        return ()
    return (vars(thing).get("__wrapped__") if hasattr(thing, "__dict__") else None, kind)


def refuse_what_is_barred(answers: Iterable[object], forbid: Sequence[str]) -> None:
    """Raise Unfit if the answers use the checks' own code, or something that is forbidden."""
    reached = within_reach(answers)
    for thing in reached:
        if is_own_function(thing):
            words = _words_in(thing.__code__)
            homes = [*words, _CHECKS] if "twentyone" in words and "chapters" in words else words
        elif type(thing) is ModuleType:
            homes = [thing.__name__]
        else:
            homes = [str(thing.__module__)] if callable(thing) and _has_home(thing) else []
        for home in homes:
            if home.startswith(_CHECKS):
                raise BORROWED
    uses = set(_uses([each for each in reached if not _is_given(each)])) if forbid else set()
    if used := [word for word in forbid if word in uses]:
        raise Unfit(
            f"Yours uses `{used[0]}`, which this exercise does not allow.",
            "uses what is not allowed",
            f"The point is to do that work yourself, without `{'`, `'.join(forbid)}`.",
        )


def _is_given(thing: object) -> bool:
    """Is it a helper from an exercise file? What it uses is not the student's doing."""
    names = thing.__globals__ if isinstance(thing, FunctionType) else {}
    return DECLARED in names and names.get("__name__") != "__main__"


def _is_from_a_cell(thing: object) -> bool:
    """`author_of` cannot say this: to it, a class of an instructor's file is a student's too."""
    return thing.__module__ == "__main__"


def _has_home(thing: object) -> bool:
    return isinstance(thing, FunctionType | type) or hasattr(type(thing), "cache_clear")


def _uses(reached: Sequence[Any]) -> Iterator[str]:
    """What the student uses and did not write: "sorted", "math", "while", or ".sort"."""
    for thing in reached:
        if is_own_function(thing):
            steps = [step for c in codes_in(thing.__code__) for step in dis.get_instructions(c)]
            imports = any(step.opname == "IMPORT_NAME" for step in steps)
            yield from keywords_in(_text_of(thing.__code__))
            for step in steps:
                if step.opname == "FOR_ITER":  # even inside an f-string
                    yield "for"
                elif step.opname in ("LOAD_ATTR", "LOAD_METHOD"):
                    yield f".{step.argval}"
                    if imports:  # it may be a function of the module that is imported here
                        yield step.argval
                elif step.opname in ("IMPORT_NAME", "IMPORT_FROM") or (
                    step.opname == "LOAD_GLOBAL" and step.argval not in thing.__globals__
                ):
                    yield step.argval
        elif hasattr(thing, "__objclass__"):  # as in `order = list.sort`
            yield f".{thing.__name__}"
        elif isinstance(thing, ModuleType):
            yield thing.__name__
        elif isinstance(thing, _NAMED) and not _is_from_a_cell(thing):
            yield from (thing.__name__, str(thing.__module__).lstrip("_"))


def _text_of(code: CodeType) -> str:
    try:
        return inspect.getsource(code)
    except (OSError, tokenize.TokenError):
        return ""


def keywords_in(text: str) -> set[str]:
    """Those of this code, apart from its comments and strings."""
    words = set()
    with suppress(SyntaxError, tokenize.TokenError):  # a lambda's line may close a bracket
        for token in tokenize.generate_tokens(io.StringIO(text).readline):
            if token.type == tokenize.NAME and keyword.iskeyword(token.string):
                words.add(token.string)
    return words


def is_shell(answer: object) -> bool:
    """Is it a function that works nothing out: one that gives a constant, or hands one back?"""
    if not (isinstance(answer, FunctionType) and is_own_function(answer)):
        return False
    code = answer.__code__
    if not code.co_argcount and any(type(c) is tuple and len(c) > 4 for c in code.co_consts):
        return False  # with no arguments, to write a long result out is an honest attempt
    return not (answer.__closure__ or _words_in(code)) and _is_shell(code)


@lru_cache(maxsize=512)
def _is_shell(code: CodeType) -> bool:
    steps = [step.opname for each in codes_in(code) for step in dis.get_instructions(each)]
    reads = [name for name in steps if name.startswith(("LOAD_FAST", "LOAD_DEREF"))]
    builds = "MAKE_FUNCTION" not in steps and any(name.startswith("BUILD") for name in steps)
    return not reads or not (builds or any(name.startswith(_COMPUTING) for name in steps))
