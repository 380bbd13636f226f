"""A program's text: the statement to which a line belongs, and code that reports its own parts."""

import ast
import linecache
import warnings
from collections.abc import Iterator
from functools import lru_cache
from types import CodeType
from typing import Any, NamedTuple

# The names by which reporting code reaches the recorder.
PART, TEST = "__recorded_part__", "__recorded_test__"

_WORTH_REPORTING = (ast.Call, ast.Subscript, ast.Attribute, ast.Compare, ast.BinOp)
_BLOCKS = ("body", "orelse", "finalbody", "handlers", "cases")


class Statement(NamedTuple):
    """A simple statement, the heading of a compound one, or a lambda."""

    first: int
    last: int
    text: str
    names: tuple[str, ...] = ()  # that it mentions
    stores: frozenset[str] = frozenset()  # those of them that it binds
    reads: frozenset[str] = frozenset()  # and those whose values it uses
    loop: str = ""  # "for" or "while"
    body: range = range(0)  # the lines of the block that it heads
    carried: tuple[str, ...] = ()  # the names that a loop's body binds or may change
    column: int = 0  # at which it begins


def remember(file: str, text: str) -> None:
    """Keep the text of a program that stands in no file, so that its lines can be shown."""
    linecache.cache[file] = (len(text), None, f"{text}\n".splitlines(True), file)


def statement_at(code: CodeType, line: int) -> Statement:
    """Where the source is not to be had, this is a statement with no text."""
    text = "".join(linecache.getlines(code.co_filename))
    statements, lambdas = _statements_in(text)
    if code.co_name == "<lambda>":
        lines = {(start, column) for start, _, column, _ in code.co_positions()}
        candidates = lambdas.get(code.co_firstlineno, [])
        for node in candidates:
            starts = {_start(each) for each in ast.walk(node.body)}
            if len(candidates) == 1 or starts & lines:
                return _statement(node.lineno, [node.body], ast.unparse(node))
    unknown = Statement(line, line, linecache.getline(code.co_filename, line).strip())
    return statements.get(line, unknown)


@lru_cache(maxsize=32)
def _statements_in(text: str) -> tuple[dict[int, Statement], dict[int, list[ast.Lambda]]]:
    """The statement of each line, and the lambdas that begin on it."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text)
    except (SyntaxError, ValueError):
        return {}, {}
    lines = text.split("\n")
    starting: dict[int, list[ast.stmt]] = {}
    lambdas: dict[int, list[ast.Lambda]] = {}
    for node in ast.walk(tree):
        if isinstance(node, ast.stmt):
            starting.setdefault(node.lineno, []).append(node)
        elif isinstance(node, ast.Lambda):
            lambdas.setdefault(node.lineno, []).insert(0, node)  # the innermost first
    statements: dict[int, Statement] = {}
    for first, nodes in starting.items():  # `if done: return` is two nodes, shown as one
        statement = _statement(first, [part for node in nodes for part in _heading(node)], "")
        written = " ".join(line.strip() for line in lines[first - 1 : statement.last])
        statement = _with_block(
            statement._replace(text=written, column=nodes[0].col_offset), nodes[0]
        )
        statements |= dict.fromkeys(range(first, statement.last + 1), statement)
    return statements, lambdas


def _start(node: ast.AST) -> tuple[int, int]:
    return getattr(node, "lineno", -1), getattr(node, "col_offset", -1)


def _heading(node: ast.stmt) -> Iterator[ast.AST]:
    """All of a simple statement; of a compound one, what stands before its colon."""
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        yield ast.copy_location(ast.Name(node.name, ast.Store()), ast.Pass())
    elif not any(hasattr(node, block) for block in _BLOCKS):
        yield node
    else:
        for name, part in ast.iter_fields(node):
            if name not in _BLOCKS:
                parts = part if isinstance(part, list) else [part]
                yield from (each for each in parts if isinstance(each, ast.AST))


def _statement(first: int, parts: list[ast.AST], text: str) -> Statement:
    nodes = [node for part in parts for node in ast.walk(part)]
    last = max([first, *(getattr(node, "end_lineno", None) or first for node in nodes)])
    names = [node for node in nodes if isinstance(node, ast.Name)]
    names.sort(key=_start)
    private = {node.target for node in nodes if isinstance(node, ast.comprehension)}
    private = {each for target in private for each in ast.walk(target) if each in names}
    stores = {n.id for n in names if isinstance(n.ctx, ast.Store) and n not in private}
    added_to = [node.target for node in nodes if isinstance(node, ast.AugAssign)]
    reads = {n.id for n in names if isinstance(n.ctx, ast.Load) or n in added_to}
    mentioned = tuple(dict.fromkeys(name.id for name in names))
    return Statement(first, last, text, mentioned, frozenset(stores), frozenset(reads))


def _with_block(statement: Statement, node: ast.stmt) -> Statement:
    if not isinstance(node, ast.For | ast.While):
        return statement
    carried = []
    inside = [each for part in node.body for each in ast.walk(part)]
    loops = [each for each in inside if isinstance(each, ast.For | ast.comprehension)]
    counters = {each for loop in loops for each in ast.walk(loop.target)}
    for inner in inside:
        match inner:
            case ast.Name(id=name, ctx=ast.Store()) if inner not in counters:
                carried.append(name)
            case ast.Expr(value=ast.Call(func=ast.Attribute(value=ast.Name(id=name)))):
                carried.append(name)
    return statement._replace(
        loop="for" if isinstance(node, ast.For) else "while",
        body=range(node.body[0].lineno, (node.body[-1].end_lineno or 0) + 1),
        carried=tuple(dict.fromkeys(carried)),
    )


def reporting(tree: ast.AST) -> Any:
    """Change the tree so that its tests and sub-expressions tell the recorder their values.

    Python's tracing knows only of whole lines. To work a part out again could change the run.
    """
    return ast.fix_missing_locations(_Reporting().visit(tree))


class _Reporting(ast.NodeTransformer):
    def __init__(self) -> None:
        self._quiet: set[ast.AST | None] = set()  # their values are told in another way

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, ast.pattern | ast.arguments | ast.JoinedStr):
            return node
        match node:
            case ast.Return() | ast.Yield() | ast.Assign(targets=[ast.Name()]):
                self._keep_quiet(node.value)
            case ast.Lambda():
                self._keep_quiet(node.body)
            case ast.Call():
                if isinstance(node.func, ast.Attribute):
                    self._quiet.add(node.func)
            case ast.If() | ast.While() if isinstance(node.test, ast.Compare):
                self._quiet.add(node.test)
        is_read = isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
        if isinstance(node, _WORTH_REPORTING) and is_read and node not in self._quiet:
            text = ast.Constant(ast.unparse(node))
            return _call(PART, node, text, self.generic_visit(node))
        self.generic_visit(node)
        if isinstance(node, ast.If | ast.While) and not isinstance(node.test, ast.Constant):
            node.test = _call(TEST, node.test, node.test)
        return node

    def _keep_quiet(self, node: ast.AST | None) -> None:
        """This also leaves a call whose answer is returned at once as it is."""
        self._quiet.add(node)
        if isinstance(node, ast.IfExp):
            self._keep_quiet(node.body)
            self._keep_quiet(node.orelse)


def _call(name: str, at: ast.AST, *arguments: Any) -> ast.Call:
    return ast.copy_location(ast.Call(ast.Name(name, ast.Load()), [*arguments], []), at)
