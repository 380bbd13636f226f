"""Finding the source of a live function or class, and the names that a piece of code looks up."""

import ast
import dis
import inspect
from collections.abc import Iterator
from copy import deepcopy
from types import CodeType, FunctionType
from typing import TypeVar

Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
FunctionNode = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda
_AnyNode = TypeVar("_AnyNode", bound=ast.AST)
# The instructions that read a global name. Python uses the last one in annotations.
_LOADS = ("LOAD_NAME", "LOAD_GLOBAL", "LOAD_FROM_DICT_OR_GLOBALS")


def function_in(tree: ast.Module, function: FunctionType) -> FunctionNode | None:
    """The `def` or `lambda` that made the function."""
    code = function.__code__
    found = [
        node
        for node in ast.walk(tree)
        if isinstance(node, FunctionNode)
        and getattr(node, "name", "<lambda>") == code.co_name
        and _first_line(node) == code.co_firstlineno
    ]
    if len(found) <= 1:
        return next(iter(found), None)
    # Several lambdas start on this line. It is the innermost whose body holds its first step.
    lambdas = [node for node in found if isinstance(node, ast.Lambda)]
    for line, _, start, end in code.co_positions():
        if line and start is not None and end:
            around = [node for node in lambdas if _holds(node.body, (line, start))]
            if around:
                return around[-1]
    return None


def _first_line(node: FunctionNode) -> int:
    return min(each.lineno for each in [node, *getattr(node, "decorator_list", [])])


def _holds(node: ast.expr, place: tuple[int, int]) -> bool:
    end = (node.end_lineno or 0, node.end_col_offset or 0)
    return (node.lineno, node.col_offset) <= place < end


def class_in(tree: ast.Module, kind: type) -> ast.ClassDef | None:
    """The `class` statement that made it. Of several with its name, the one around its methods."""
    name = kind.__name__
    found = [n for n in ast.walk(tree) if isinstance(n, ast.ClassDef) and n.name == name]
    lines = [f.__code__.co_firstlineno for f in vars(kind).values() if isinstance(f, FunctionType)]
    around = [n for n in found if any(n.lineno <= line <= (n.end_lineno or 0) for line in lines)]
    return next(reversed(around or found), None)


def statement_that_binds(tree: ast.Module, name: str) -> ast.stmt | None:
    """The statement that last binds this name, outside all functions and classes."""
    return next((each for each in reversed(tree.body) if name in _bound_by(each)), None)


def _bound_by(statement: ast.stmt) -> Iterator[str]:
    for step in dis.get_instructions(_compiled(statement)):
        if step.opname in ("STORE_NAME", "STORE_GLOBAL"):
            yield step.argval


def attributes_set_on(tree: ast.Module, name: str) -> list[str]:
    """The attributes that statements such as `Shoe.decks = 6` give to a class or a function."""
    outside = (each for each in tree.body if not isinstance(each, Definition))
    attributes = []
    for node in (node for statement in outside for node in ast.walk(statement)):
        match node:
            case ast.Attribute(ast.Name(owner), attribute, ast.Store()) if owner == name:
                attributes.append(attribute)
    return list(dict.fromkeys(attributes))


def bare(node: _AnyNode) -> _AnyNode:
    """A copy without docstrings and without its functions' annotations: no check runs those."""
    node = deepcopy(node)
    for each in ast.walk(node):
        if isinstance(each, Definition) and ast.get_docstring(each) is not None:
            each.body = each.body[1:] or [ast.Pass()]
        if isinstance(each, ast.FunctionDef | ast.AsyncFunctionDef):
            each.returns = None
        elif isinstance(each, ast.arg):
            each.annotation = None
    return node


def names_read(source: str | CodeType) -> tuple[list[str], list[str]]:
    """The global names that the code reads as it runs, and those that its functions read later."""
    now: list[str] = []
    later: list[str] = []
    if isinstance(source, str):
        source = compile(source, "", "exec", dont_inherit=True)
    waiting = [(source, now)]
    for code, names in waiting:
        bound: set[str] = set()  # so far, as in the body of a class
        for step in dis.get_instructions(code):
            if step.opname in _LOADS and step.argval not in bound:
                names.append(step.argval)
            elif step.opname == "STORE_NAME":
                bound.add(step.argval)
        for inner in (each for each in code.co_consts if isinstance(each, CodeType)):
            is_function = inner.co_flags & inspect.CO_NEWLOCALS
            is_comprehension = inner.co_name.endswith(("comp>", "<genexpr>"))
            waiting.append((inner, later if is_function and not is_comprehension else names))
    return list(dict.fromkeys(now)), list(dict.fromkeys(later))


def _compiled(statement: ast.stmt) -> CodeType:
    return compile(ast.Module([statement], []), "", "exec", dont_inherit=True)
