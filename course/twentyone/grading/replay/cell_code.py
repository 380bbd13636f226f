"""What a cell's statements read and change, as far as can be told without running them."""

import ast
import dis
import re
import sys
import warnings
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from twentyone.checking.reach import codes_in
from twentyone.grading.collect.script import first_line
from twentyone.grading.replay.magics import RUN_THEIR_CODE, magic_called, translated

ANY_NAME = "*"  # stands for the names of `import *`, `exec` or `%run`
OUTSIDE = "<outside>"  # stands for files, and for Python's own settings

_LOOKS_DEFINED = re.compile(r"^[ \t>]*(?:def|class) +(\w+)|^(\w+) *=(?!=)", re.MULTILINE)
_LOOKS_IMPORTED = re.compile(r"^(?:from +\S+ +)?import +(.*)", re.MULTILINE)
_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
_SCOPES = (*_FUNCTIONS, ast.ClassDef)
_LIBRARIES = {"twentyone", "numpy", "scipy", "matplotlib", "ipywidgets", "IPython"}
_CHANGES_IT_WORDS = (
    "append appendleft extend insert add update setdefault remove discard clear sort"
)
_ONLY_LOOKS_WORDS = """
    get items keys values index count copy join len sum min max sorted list tuple set dict
    enumerate zip any all print range reversed str repr abs round isinstance
"""
_REACHES_OUTSIDE_WORDS = """
    open chdir mkdir makedirs write_text write_bytes save savez savetxt to_csv path environ
    getcontext builtins __builtins__ setattr
"""
_CHANGES_IT, _ONLY_LOOKS, _REACHES_OUTSIDE = (
    frozenset(words.split())
    for words in (_CHANGES_IT_WORDS, _ONLY_LOOKS_WORDS, _REACHES_OUTSIDE_WORDS)
)


@dataclass(eq=False)
class Statement:
    """A top-level statement, or several that share a line. Every name here is a global one."""

    source: str
    line: int  # its first within the cell, from 0
    binds: set[str] = field(default_factory=set)  # by anything but an import
    imports: set[str] = field(default_factory=set)
    alters: set[str] = field(default_factory=set)  # plainly, as by `x.append(1)` or `x[0] = 1`
    reads_now: set[str] = field(default_factory=set)
    reads_later: set[str] = field(default_factory=set)  # when its functions are called
    binds_later: set[str] = field(default_factory=set)
    may_alter_later: set[str] = field(default_factory=set)
    only_defines: bool = False  # it calls nothing
    is_constant: bool = False  # what it binds cannot be changed afterwards
    replaces: bool = False  # it binds each of its names, unless it raises

    @property
    def sets(self) -> set[str]:
        return self.binds | self.imports | self.alters


class Heading(NamedTuple):
    """The arguments of a notebook's call of `chapter`."""

    chapter: str
    version: str | None = None
    exercises: tuple[str, ...] | None = None

    def is_before(self, release: str) -> bool:
        """Whether the notebook is stamped with a version older than this one."""
        return self.version is not None and _numbers(self.version) < _numbers(release)


def _numbers(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d{1,9}", version)]


class Code(NamedTuple):
    statements: tuple[Statement, ...]  # a cell with a syntax error is one statement
    heading: Heading | None = None


def looks_defined(text: str) -> set[str]:
    """The names that text seems to define, when it cannot be parsed or is not code."""
    return {a or b for a, b in _LOOKS_DEFINED.findall(text)}


def analyse(source: str) -> Code:
    """Most cells recur all through a class, so short ones are remembered."""
    return _remembered(source) if len(source) < 5_000 else _analyse(source)


def _analyse(source: str, first: int = 0) -> Code:
    python, module = translated(source)
    if module is not None:
        with suppress(RecursionError):
            return Code(tuple(_statements(python.split("\n"), module, first)), _heading(module))
    imports = set(re.findall(r"\w+|\*", " ".join(_LOOKS_IMPORTED.findall(source))))
    return Code((Statement(python, first, looks_defined(source), imports),))


_remembered = lru_cache(maxsize=2_000)(_analyse)


def _statements(lines: list[str], module: ast.Module, first: int) -> Iterator[Statement]:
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
                yield _described(Statement(source, first + start - 1), nodes)


def _described(statement: Statement, nodes: list[ast.stmt]) -> Statement:
    module = ast.Module(nodes, [])
    now = list(_outside_functions(module))
    _note_names(statement, module)
    for node in now:
        _note_effects(statement, node)
    statement.binds -= statement.imports
    if "exec" in statement.reads_now or "globals" in statement.alters:
        statement.imports.add(ANY_NAME)
    if statement.reads_later:
        statement.may_alter_later = statement.reads_later & _escaping(module)
    statement.only_defines = all(map(_only_defines, nodes))
    statement.is_constant = all(map(_is_constant, nodes))
    statement.replaces = all(isinstance(node, (ast.Assign, *_SCOPES)) for node in nodes)
    match nodes:
        case [ast.For(ast.Name(name), items)] if name not in _names_in(items):
            statement.reads_now.discard(name)
        case [ast.Expr(ast.Call(ast.Attribute(_, "seed") | ast.Name("seed")))]:
            statement.alters.add(OUTSIDE)
    return statement


def _note_names(statement: Statement, module: ast.Module) -> None:
    """Python's compiler knows best which names are global."""
    try:
        with warnings.catch_warnings(action="ignore"):
            code = compile(module, "", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    except (SyntaxError, ValueError):
        statement.binds = looks_defined(statement.source)
        return
    for each in codes_in(code):
        for step in dis.get_instructions(each) if each.co_names else ():
            if step.opname in ("LOAD_NAME", "LOAD_GLOBAL"):
                (statement.reads_now if each is code else statement.reads_later).add(step.argval)
            elif step.opname == "STORE_GLOBAL" and each is not code:
                statement.binds_later.add(step.argval)
            elif step.opname in ("STORE_NAME", "STORE_GLOBAL", "DELETE_NAME") and each is code:
                statement.binds.add(step.argval)
        if not _REACHES_OUTSIDE.isdisjoint(each.co_names):
            statement.binds_later.add(OUTSIDE)


def _note_effects(statement: Statement, node: ast.AST) -> None:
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


def _escaping(tree: ast.AST) -> set[str]:
    """The names whose values this code might change: all but those that it only looks into."""
    names: list[ast.Name] = []
    harmless: list[ast.AST] = []
    changed: set[str] = set()
    parts: list[tuple[ast.AST, ast.AST]] = []  # `row = table[0]`, or `for row in table`
    for node in ast.walk(tree):
        match node:
            case ast.Name():
                names.append(node)
            case ast.Subscript(value, _, ast.Load()):
                harmless.append(value)
            case ast.Subscript() | ast.Attribute(_, _, ast.Store()):
                changed.add(_root(node))
            case ast.Compare() | ast.BinOp() | ast.FormattedValue():
                harmless += ast.iter_child_nodes(node)
            case ast.For(variable, items) | ast.comprehension(variable, items):
                harmless.append(items)
                parts.append((variable, items))
            case ast.Assign([variable, *_], value):
                parts.append((variable, value))
            case ast.Call(ast.Name(function), arguments) if function in _ONLY_LOOKS:
                harmless += arguments
            case ast.Call(ast.Attribute(value, method)):
                if method in _ONLY_LOOKS:
                    harmless.append(value)
                else:
                    changed.add(_root(value))
    for part, whole in reversed(parts):
        if _names_in(part) & changed and not isinstance(whole, ast.List | ast.ListComp):
            changed |= _names_in(whole)
    return changed | {name.id for name in set(names).difference(harmless)}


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


def _is_constant(node: ast.AST) -> bool:
    match node:
        case ast.Constant():
            return True
        case ast.Call(ast.Name("range" | "frozenset" | "Fraction" | "namedtuple")):
            return True
        case ast.Assign(_, value) | ast.UnaryOp(_, value):
            return _is_constant(value)
        case ast.BinOp(left, _, right):
            return _is_constant(left) and _is_constant(right)
        case ast.Tuple(items):
            return all(map(_is_constant, items))
        case ast.FunctionDef(_, arguments) | ast.Lambda(arguments):
            return all(map(_is_constant, arguments.defaults))
        case ast.Import(aliases):
            return all(_is_library(alias.name) for alias in aliases)
        case ast.ImportFrom(str(module)):
            return _is_library(module)
    return False


def _is_library(module: str) -> bool:
    package = module.partition(".")[0]
    return package in _LIBRARIES or package in sys.stdlib_module_names


def _heading(module: ast.Module) -> Heading | None:
    for statement in module.body:
        match statement:
            case ast.Expr(
                ast.Call(
                    ast.Name("chapter") | ast.Attribute(_, "chapter"),
                    [ast.Constant(str(name)), *rest],
                    keywords,
                )
            ):
                given = {keyword.arg: keyword.value for keyword in keywords}
                version = _constants([*rest, given.get("version")])
                listed = getattr(given.get("exercises"), "elts", None)
                asked = None if listed is None else _constants(listed)
                return Heading(name, version[0] if version else None, asked)
    return None


def _constants(nodes: Sequence[ast.AST | None]) -> tuple[str, ...]:
    return tuple(str(node.value) for node in nodes if isinstance(node, ast.Constant))
