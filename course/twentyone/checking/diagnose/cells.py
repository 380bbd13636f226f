"""The student's source text, as the top-level statements that gave each name its value."""

import ast
import inspect
import linecache
import sys
import warnings
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from types import FunctionType
from typing import Any, NamedTuple

from twentyone.checking.diagnose.source import COMPREHENSION
from twentyone.support.whose import is_students

_DEFINITION = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef


class Piece(NamedTuple):
    """A top-level statement, as the student wrote it."""

    name: str  # the first that it binds or changes
    text: str
    file: str
    line: int  # where it begins in its cell
    tree: ast.stmt
    binds: frozenset[str]
    changes: frozenset[str]  # as `table[2] = 1` and `table.update(more)` change `table`
    reads_at_once: frozenset[str]
    reads: frozenset[str]  # the global names that it reads, at once or when it is called

    @property
    def is_import(self) -> bool:
        return isinstance(self.tree, ast.Import | ast.ImportFrom)


class Cells:
    """The cells that have been run, and these files, from the oldest to the newest."""

    def __init__(self, files: Sequence[str], namespace: Mapping[str, Any]) -> None:
        # Python's cache of source lines holds a cell with no time of change, unlike a file.
        entries = list(linecache.cache.items())
        cells = [file for file, entry in entries if len(entry) == 4 and entry[1] is None]
        wanted = [file for file in dict.fromkeys([*cells, *files]) if is_students(file)]
        texts = [(file, "".join(linecache.getlines(file))) for file in wanted]
        # A cell that is run again keeps its old place in the cache, but not in IPython's history.
        history = namespace.get("_ih", ())
        last_run = {str(text).strip(): turn for turn, text in enumerate(history)}
        self._texts = dict(sorted(texts, key=lambda each: last_run.get(each[1].strip(), -1)))

    def behind(self, name: str, value: object) -> list[Piece]:
        """The statement that bound the name last, with those that it goes on from, as in
        `f = memoize(f)`, and those that have changed the value since. In the order that they ran.
        """
        if (definition := self._definition_of(name, value)) is not None:
            return [definition, *self._changes_after(definition, name)]
        found: list[Piece] = []
        for piece in self._newest_first(name):
            if _is_blank(piece):
                continue
            if name in piece.binds or _imports_all_with(piece, name, value):
                found.insert(0, piece)
                if name not in piece.reads_at_once or _starts_afresh(piece):
                    return found
            elif name in piece.changes:
                found.insert(0, piece)
        return []

    def _definition_of(self, name: str, value: Any) -> Piece | None:
        """A function says itself where its `def` or `lambda` stands."""
        function = inspect.unwrap(value) if isinstance(value, FunctionType) else None
        if not isinstance(function, FunctionType):
            return None
        code = function.__code__
        if code.co_qualname not in (name, "<lambda>"):
            return None
        for piece in _pieces_in(code.co_filename, self._texts.get(code.co_filename, "")):
            # A wrapper is made by this statement only if the statement has a decorator.
            is_whole = function is value or bool(getattr(piece.tree, "decorator_list", ()))
            is_here = piece.line == code.co_firstlineno and name in piece.binds
            if is_here and is_whole and name not in piece.reads_at_once:
                return piece
        return None

    def _changes_after(self, definition: Piece, name: str) -> list[Piece]:
        """Such as `f.calls = 0`, in the same cell."""
        pieces = _pieces_in(definition.file, self._texts[definition.file])
        return [each for each in pieces if each.line > definition.line and name in each.changes]

    def _newest_first(self, name: str) -> Iterator[Piece]:
        for file, text in reversed(self._texts.items()):
            if name in text or "import *" in text:
                yield from reversed(_pieces_in(file, text))


def _is_blank(piece: Piece) -> bool:
    value = getattr(piece.tree, "value", None)
    return isinstance(value, ast.Constant) and value.value is ...


def _starts_afresh(piece: Piece) -> bool:
    """A loop reads its own variable, but needs no earlier value of it."""
    return isinstance(piece.tree, ast.For) and piece.binds <= set(names_in(piece.tree.target))


def _imports_all_with(piece: Piece, name: str, value: object) -> bool:
    if not (isinstance(piece.tree, ast.ImportFrom) and "*" in piece.binds):
        return False
    names = getattr(sys.modules.get(piece.tree.module or ""), "__dict__", {})
    return name in names and names[name] is value


@lru_cache(maxsize=256)
def _pieces_in(file: str, cell: str) -> list[Piece]:
    try:
        with warnings.catch_warnings(action="ignore"):
            statements = ast.parse(cell).body
    except (SyntaxError, ValueError):
        return []
    pieces = []
    for tree in _top_level(statements):
        binds, changes = _bound_by(tree), _changed_by(tree)
        if binds or changes:
            line = min(node.lineno for node in (tree, *getattr(tree, "decorator_list", ())))
            now = [node.id for node in _run_at_once(tree) if _is_read(node)]
            now += [n.target.id for n in _run_at_once(tree) if _is_update(n)]
            pieces.append(
                Piece(
                    name=[*changes, *binds][0],
                    text=_text_of(tree, line, cell),
                    file=file,
                    line=line,
                    tree=tree,
                    binds=frozenset(binds),
                    changes=frozenset(changes),
                    reads_at_once=frozenset(now),
                    reads=frozenset([*now, *_globals_in(tree)]),
                )
            )
    return pieces


def _top_level(statements: Sequence[ast.stmt]) -> Iterator[ast.stmt]:
    """What stands under `if ready(...):` counts as standing at the top."""
    for statement in statements:
        if isinstance(statement, ast.If) and not statement.orelse:
            yield from _top_level(statement.body)
        else:
            yield statement


def _text_of(tree: ast.stmt, first: int, cell: str) -> str:
    """Its whole lines, comments and all, unless it shares one with another statement."""
    lines = cell.split("\n")[first - 1 : tree.end_lineno]
    indent = lines[tree.lineno - first].encode()[: tree.col_offset].decode()
    rest = lines[-1].encode()[tree.end_col_offset :].decode()
    if indent.strip() or rest.strip().startswith(";"):
        return f"{ast.get_source_segment(cell, tree)}\n"
    return "".join(f"{line.removeprefix(indent)}\n" for line in lines)


def _run_at_once(node: ast.AST) -> Iterator[Any]:
    """The node and all within it, but for the bodies of functions."""
    yield node
    for field, value in ast.iter_fields(node):
        if field != "body" or not isinstance(node, ast.FunctionDef | ast.Lambda):
            for child in value if isinstance(value, list) else [value]:
                if isinstance(child, ast.AST):
                    yield from _run_at_once(child)


def _bound_by(node: ast.AST) -> list[str]:
    if isinstance(node, _DEFINITION):
        return [node.name]
    if isinstance(node, ast.alias):
        return [node.asname or node.name.partition(".")[0]]
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        return [node.id]
    if isinstance(node, COMPREHENSION | ast.Lambda):
        return []
    return [name for child in ast.iter_child_nodes(node) for name in _bound_by(child)]


def _changed_by(node: ast.AST) -> list[str]:
    match node:
        case ast.FunctionDef() | ast.ClassDef():  # as in `@tag.register`
            methods = (getattr(each, "func", each) for each in node.decorator_list)
            return [n for each in methods if isinstance(each, ast.Attribute) for n in _root(each)]
        case ast.Subscript(ctx=ast.Store() | ast.Del()) | ast.Attribute(ctx=ast.Store()):
            return _root(node)
        case ast.Expr(value=ast.Call(func=ast.Attribute() as method)):
            return _root(method)
    return [name for child in ast.iter_child_nodes(node) for name in _changed_by(child)]


def _root(node: ast.AST) -> list[str]:
    """The `table` of `table[2].rows`, if it begins with a name."""
    while isinstance(node, ast.Subscript | ast.Attribute):
        node = node.value
    return [node.id] if isinstance(node, ast.Name) else []


def _is_read(node: ast.AST) -> bool:
    return isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)


def _is_update(node: ast.AST) -> bool:
    return isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name)


def _globals_in(tree: ast.AST) -> list[str]:
    """Every name but the parameters. A local variable's may be meant for a global one."""
    parameters = set()
    if isinstance(tree, ast.FunctionDef):
        parameters = {node.arg for node in ast.walk(tree.args) if isinstance(node, ast.arg)}
    return [name for name in names_in(tree) if name not in parameters]


def names_in(tree: ast.AST) -> list[str]:
    return [node.id for node in ast.walk(tree) if isinstance(node, ast.Name)]
