"""What a cell's statements read and change, as far as can be told without running them."""

import ast
import dis
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from twentyone.checking.reach import codes_in
from twentyone.grading.collect.script import first_line
from twentyone.grading.replay.magics import RUN_THEIR_CODE, magic_called, translated
from twentyone.support.headings import Heading, heading_of
from twentyone.support.notebooks import names_bound

ANY_NAME = "*"  # stands for the names of `import *`, `exec` or `%run`
OUTSIDE = "<outside>"  # stands for files, and for Python's own settings

_BEFORE_A_DEFINITION = re.compile(r"^[ \t>]+(?=def |class )", re.MULTILINE)
_LOOKS_IMPORTED = re.compile(r"^(?:from +\S+ +)?import +(.*)", re.MULTILINE)
_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
_SCOPES = (*_FUNCTIONS, ast.ClassDef)
_CHANGES_IT = frozenset(
    {"append", "appendleft", "extend", "insert", "add", "update", "setdefault"}
    | {"remove", "discard", "clear", "sort"}
)


@dataclass(eq=False)
class CellStatement:
    """A top-level statement, or several that share a line. Every name here is a global one."""

    source: str
    line: int  # its first within the cell, from 0
    binds: set[str] = field(default_factory=set)  # by anything but an import
    imports: set[str] = field(default_factory=set)
    alters: set[str] = field(default_factory=set)  # plainly, as by `x.append(1)` or `x[0] = 1`
    reads_now: set[str] = field(default_factory=set)
    reads_later: set[str] = field(default_factory=set)  # when its functions are called
    binds_later: set[str] = field(default_factory=set)
    only_defines: bool = False  # it calls nothing
    is_course_import: bool = False  # it imports from this course, and does nothing else
    replaces: bool = False  # it binds each of its names, unless it raises

    @property
    def sets(self) -> set[str]:
        return self.binds | self.imports | self.alters


class Code(NamedTuple):
    statements: tuple[CellStatement, ...]  # a cell with a syntax error is one statement
    heading: Heading | None = None


def analyse(source: str) -> Code:
    """Most cells recur all through a class, so short ones are remembered."""
    return _remembered(source) if len(source) < 5_000 else _analyse(source)


def _analyse(source: str, first: int = 0) -> Code:
    python, module = translated(source)
    if module is not None:
        with suppress(RecursionError):
            heading = next(filter(None, map(heading_of, module.body)), None)
            return Code(tuple(_statements(python.split("\n"), module, first)), heading)
    imports = set(re.findall(r"\w+|\*", " ".join(_LOOKS_IMPORTED.findall(source))))
    binds = names_bound(_BEFORE_A_DEFINITION.sub("", source))  # the indentation may be the error
    return Code((CellStatement(python, first, binds, imports),))


_remembered = lru_cache(maxsize=2_000)(_analyse)


def _statements(lines: list[str], module: ast.Module, first: int) -> Iterator[CellStatement]:
    groups: list[list[ast.stmt]] = []
    for node in module.body:
        if groups and node.lineno == groups[-1][-1].end_lineno:  # after a semicolon
            groups[-1].append(node)
        else:
            groups.append([node])
    for nodes in groups:
        start = first_line(nodes[0])
        match nodes:
            case [ast.Expr(call)] if (magic := magic_called(call)) and magic[0] in RUN_THEIR_CODE:
                yield from _analyse(magic[1], first + start - 1).statements
            case _:
                source = "\n".join(lines[start - 1 : nodes[-1].end_lineno])
                yield _described(CellStatement(source, first + start - 1), nodes)


def _described(statement: CellStatement, nodes: list[ast.stmt]) -> CellStatement:
    module = ast.Module(nodes, [])
    now = list(_outside_functions(module))
    _note_names(statement, module)
    for node in now:
        _note_effects(statement, node)
    statement.binds -= statement.imports
    if "exec" in statement.reads_now or "globals" in statement.alters:
        statement.imports.add(ANY_NAME)
    statement.only_defines = all(map(_only_defines, nodes))
    statement.is_course_import = all(map(_is_course_import, nodes))
    statement.replaces = all(isinstance(node, (ast.Assign, *_SCOPES)) for node in nodes)
    match nodes:
        case [ast.For(ast.Name(name), items)] if name not in _names_in(items):
            statement.reads_now.discard(name)
        case [ast.Expr(ast.Call(ast.Attribute(_, "seed") | ast.Name("seed")))]:
            statement.alters.add(OUTSIDE)
    return statement


def _note_names(statement: CellStatement, module: ast.Module) -> None:
    """Python's compiler knows best which names are global."""
    try:
        with warnings.catch_warnings(action="ignore"):
            code = compile(module, "", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    except (SyntaxError, ValueError):
        statement.binds = names_bound(statement.source)
        return
    for each in codes_in(code):
        if not each.co_names:
            continue  # it has no global name, and reading its instructions takes time
        for step in dis.get_instructions(each):
            if step.opname in ("LOAD_NAME", "LOAD_GLOBAL"):
                (statement.reads_now if each is code else statement.reads_later).add(step.argval)
            elif step.opname == "STORE_GLOBAL" and each is not code:
                statement.binds_later.add(step.argval)
            elif step.opname in ("STORE_NAME", "STORE_GLOBAL", "DELETE_NAME") and each is code:
                statement.binds.add(step.argval)


def _note_effects(statement: CellStatement, node: ast.AST) -> None:
    match node:
        case ast.ImportFrom("__future__"):
            statement.alters.add(OUTSIDE)
        case ast.alias(name, alias):
            statement.imports.add(alias or name.partition(".")[0])
        case ast.NamedExpr(ast.Name(name)):
            statement.binds.add(name)
        case ast.Call(ast.Attribute(target, method)) if method in _CHANGES_IT:
            statement.alters.add(_root(target))
        case ast.Attribute(_, _, ast.Store() | ast.Del()):
            statement.alters.add(_root(node))
        case ast.Subscript(_, _, ast.Store() | ast.Del()):
            statement.alters.add(_root(node))
    match magic_called(node):
        case "run" | "reset", _:
            statement.imports.add(ANY_NAME)
        case "writefile" | "file", _:
            statement.alters.add(OUTSIDE)
        case magic, text if magic in RUN_THEIR_CODE:
            for inner in _analyse(text).statements:
                statement.binds |= inner.binds | inner.imports
                statement.alters |= inner.alters
                statement.reads_later |= inner.reads_now | inner.reads_later


def _root(node: ast.AST) -> str:
    """`table`, of `table[1].row`."""
    while isinstance(node, ast.Attribute | ast.Subscript | ast.Call):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node.id if isinstance(node, ast.Name) else ""


def _names_in(tree: ast.AST) -> set[str]:
    return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}


def _outside_functions(node: ast.AST) -> Iterator[ast.AST]:
    yield node
    if not isinstance(node, (*_SCOPES, ast.Lambda, ast.comprehension)):
        for child in ast.iter_child_nodes(node):
            yield from _outside_functions(child)


def _only_defines(node: ast.stmt) -> bool:
    if isinstance(node, ast.Assign | ast.AnnAssign):
        return not any(isinstance(part, ast.Call) for part in _outside_functions(node))
    if isinstance(node, _SCOPES):
        return not node.decorator_list
    return isinstance(node, ast.Import | ast.ImportFrom)


def _is_course_import(node: ast.stmt) -> bool:
    match node:
        case ast.Import(aliases):
            return all(alias.name.partition(".")[0] == "twentyone" for alias in aliases)
        case ast.ImportFrom(str(module)):
            return module.partition(".")[0] == "twentyone"
    return False
