"""A piece of source as the edits see it: a tree whose nodes can be turned back into text."""

import ast
import builtins
import re
from collections.abc import Iterator, Mapping
from itertools import accumulate
from typing import Any, NamedTuple

from twentyone.checking.explain.names import missing_import

Span = tuple[int, int]
Change = tuple[int, int, str]  # the text from here to there is replaced by this
Function = ast.FunctionDef | ast.Lambda
Loop = ast.For | ast.While
ATOM = ast.Name | ast.Constant | ast.Call | ast.Subscript | ast.Attribute | ast.List
COMPREHENSION = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
_WHOLE = ATOM | COMPREHENSION | ast.Dict | ast.Set | ast.JoinedStr  # these never need brackets
# Python's operations, from the one that holds its operands most loosely to the tightest.
_PRECEDENCE: tuple[Any, ...] = (
    *(ast.Lambda | ast.IfExp, ast.Or, ast.And, ast.Not, ast.Compare),
    *(ast.BitOr, ast.BitXor, ast.BitAnd),
    *(ast.LShift | ast.RShift, ast.Add | ast.Sub, ast.Mult | ast.Div | ast.FloorDiv | ast.Mod),
    *(ast.USub | ast.UAdd | ast.Invert, ast.Pow, _WHOLE),
)
_TIGHTEST = len(_PRECEDENCE)


class Edit(NamedTuple):
    """One small change. `cost` runs from 0, for what the code shows by itself, to 5."""

    slip: str  # a key of SLIPS
    cost: int
    mark: Span
    changes: tuple[Change, ...]

    def apply(self, text: str) -> str:
        for start, end, new in sorted(self.changes, reverse=True):
            text = text[:start] + new + text[end:]
        return text

    def mark_in_one_line(self, text: str) -> Span:
        """The mark. If that fills several lines, it is the first of them that the edit changes."""
        start, end = self.mark
        if "\n" not in text[start:end]:
            return start, end
        new = self.apply(text)
        first = next((n for n in range(start, end) if text[n] != new[n : n + 1]), end - 1)
        first += len(text[first:end]) - len(text[first:end].lstrip("([{ \n"))
        line_start = text.rfind("\n", 0, first) + 1
        line = text[line_start:].partition("\n")[0]
        indent = len(line) - len(line.lstrip())
        return max(start, line_start + indent), min(end, line_start + len(line))

    def is_like(self, other: "Edit") -> bool:
        """Does it make the same changes, wherever that is?"""

        def shape(edit: Edit) -> list[tuple[int, str]]:
            return [(end - start, new) for start, end, new in edit.changes]

        return self.slip == other.slip and shape(self) == shape(other)

    def before(self, span: Span) -> Span | None:
        """Where a span of the edited text was at first. None if the edit wrote it."""
        shift = end_shift = 0
        for start, end, new in sorted(self.changes):
            if span[0] - shift >= start + len(new):
                shift += len(new) - (end - start)
            elif span[0] - shift >= start and new.strip() and span[1] - shift <= start + len(new):
                return None
            if span[1] - end_shift >= start + len(new) and span[1] - end_shift > start:
                end_shift += len(new) - (end - start)
        return span[0] - shift, max(span[1] - end_shift, span[0] - shift + 1)


class Source:
    """`namespace` holds the student's globals, and `shared` names those that the answer uses."""

    def __init__(self, text: str, namespace: Mapping[str, Any], shared: list[str]) -> None:
        self.text, self.namespace, self.shared = text, namespace, shared
        self.lines = text.split("\n")
        self._starts = [0, *accumulate(len(line) + 1 for line in self.lines)]
        self.tree = ast.parse(text)
        self.parent: dict[ast.AST, ast.AST] = {}
        self.nodes = list(self._walk(self.tree))
        self.names = [node.id for node in self.nodes if isinstance(node, ast.Name)]
        self._locals: dict[ast.AST, list[str]] = {}

    def _walk(self, node: ast.AST) -> Iterator[ast.expr | ast.stmt]:
        for child in ast.iter_child_nodes(node):
            self.parent[child] = node
            if isinstance(child, ast.expr | ast.stmt):
                yield child
            yield from self._walk(child)

    def span(self, node: Any) -> Span:
        start = self._at(node.lineno, node.col_offset)
        return start, self._at(node.end_lineno, node.end_col_offset)

    def _at(self, line: int, column: int) -> int:
        """Python counts a column in bytes."""
        if not self.lines[line - 1].isascii():
            column = len(self.lines[line - 1].encode()[:column].decode(errors="ignore"))
        return self._starts[line - 1] + column

    def line_at(self, place: int) -> int:
        return self.text.count("\n", 0, place) + 1

    def __getitem__(self, node: ast.AST) -> str:
        return self.text[slice(*self.span(node))]

    def operand(self, node: ast.AST, place: ast.AST | None = None) -> str:
        """The node's text, in brackets if it needs them to stand in `place`, or else anywhere."""
        text, needed = self[node], self.precedence_at(place) if place else _TIGHTEST
        is_bracketed_tuple = isinstance(node, ast.Tuple) and text[0] + text[-1] == "()"
        if isinstance(node, _WHOLE) or is_bracketed_tuple:
            return text
        return text if precedence(node) >= needed and "\n" not in text else f"({text})"

    def precedence_at(self, place: ast.AST) -> int:
        """How tightly an expression must hold together, to stand here without brackets."""
        parent = self.parent[place]
        match parent:
            case ast.BinOp(left=left, op=op) if place is left and not isinstance(op, ast.Pow):
                return precedence(parent)
            case ast.BinOp() | ast.BoolOp() | ast.Compare() | ast.UnaryOp():
                return precedence(parent) + 1
            case ast.Call(func=start) | ast.Subscript(value=start) if place is start:
                return _TIGHTEST
            case ast.Attribute() | ast.Starred():
                return _TIGHTEST
            case ast.Call() | ast.stmt():
                return 1
        return precedence(ast.Or())

    def operator(self, left: ast.AST, right: ast.AST) -> Span:
        """The symbol or words between two nodes."""
        start, end = self.span(left)[1], self.span(right)[0]
        found = re.compile(r"not +in|is +not|[^\s()\\]+").search(self.text, start, end)
        return found.span() if found else (start, end)

    def head(self, node: ast.stmt) -> Span:
        """A statement's first line."""
        start, end = self.span(node)
        return start, min(end, self._starts[node.lineno] - 1)

    def whole_lines(self, node: ast.stmt) -> Span:
        return self._starts[node.lineno - 1], self._starts[node.end_lineno or 0]

    def indent(self, node: ast.stmt) -> str:
        line = self.lines[node.lineno - 1]
        return line[: len(line) - len(line.lstrip())]

    def begins_line(self, node: ast.stmt) -> bool:
        return len(self.indent(node)) == node.col_offset and not self[node].startswith("elif")

    def shifted(self, node: ast.stmt, indent: str) -> Iterator[Change]:
        """The changes that give a statement another indentation."""
        old = self.indent(node)
        for number in range(node.lineno - 1, node.end_lineno or 0):
            if self.lines[number].startswith(old):
                yield self._starts[number], self._starts[number] + len(old), indent

    def moved(self, node: ast.stmt, indent: str) -> str:
        """A statement's lines, with another indentation."""
        lines = self.lines[node.lineno - 1 : node.end_lineno]
        return "".join(f"{indent}{line.removeprefix(self.indent(node))}\n" for line in lines)

    def replace(self, slip: str, cost: int, place: ast.AST | Span, new: str) -> Edit:
        span = place if isinstance(place, tuple) else self.span(place)
        return Edit(slip, cost, span, ((*span, new),))

    def reduce(self, slip: str, cost: int, node: ast.AST, part: ast.AST) -> Edit:
        """Put a part of an expression in the place of the whole, and of the whole's brackets."""
        start, end = mark = self.span(node)
        is_in_brackets = self.text[:start].endswith("(") and self.text.startswith(")", end)
        is_an_operand = self.precedence_at(node) > precedence(ast.Or())
        if is_in_brackets and is_an_operand:  # otherwise they may be a call's
            start, end = start - 1, end + 1
        new = self.operand(part, node)
        if self.text[start - 1].isalpha():  # as in `not(a and b)`
            new = f" {new}"
        return Edit(slip, cost, mark, ((start, end, new),))

    def wrap(self, slip: str, cost: int, node: ast.AST, before: str, after: str = "") -> Edit:
        start, end = self.span(node)
        return Edit(slip, cost, (start, end), ((start, start, before), (end, end, after)))

    def around(self, node: ast.AST) -> Iterator[ast.AST]:
        """What the node stands in, from the inside out."""
        while node in self.parent:
            yield (node := self.parent[node])

    def functions_around(self, node: ast.AST) -> list[Function]:
        return [outer for outer in self.around(node) if isinstance(outer, Function)]

    def function_around(self, node: ast.AST) -> Function | None:
        """The innermost one."""
        return next(iter(self.functions_around(node)), None)

    def loops_around(self, node: ast.AST) -> list[Loop]:
        loops = []
        for outer in self.around(node):
            if isinstance(outer, Function):
                break
            if isinstance(outer, Loop):
                loops.append(outer)
        return loops

    def locals_of(self, function: Function) -> list[str]:
        if function not in self._locals:
            nodes = list(own_nodes(function))
            names = [n.id for n in nodes if isinstance(n, ast.Name) and not is_read(n)]
            names += [n.name for n in nodes if isinstance(n, ast.FunctionDef)]
            outer = [x for n in nodes if isinstance(n, ast.Global | ast.Nonlocal) for x in n.names]
            every = dict.fromkeys([*parameters(function), *names])
            self._locals[function] = [name for name in every if name not in outer]
        return self._locals[function]

    def in_scope(self, node: ast.AST) -> list[str]:
        """The names that are local to the functions around the node, innermost first."""
        functions = self.functions_around(node)
        return list(dict.fromkeys(name for each in functions for name in self.locals_of(each)))

    def is_defined(self, node: ast.Name) -> bool:
        name = node.id
        return name in self.namespace or hasattr(builtins, name) or name in self.in_scope(node)

    def global_value(self, node: ast.AST) -> Any:
        """What a name stands for, if it is a global one."""
        if not isinstance(node, ast.Name) or node.id in self.in_scope(node):
            return None
        return self.namespace.get(node.id, getattr(builtins, node.id, None))

    def missing_import(self, node: ast.Name) -> str:
        """The `import` that would give an unknown name its usual meaning, or ""."""
        if self.is_defined(node):
            return ""
        return missing_import(node.id, isinstance(self.parent[node], ast.Attribute))

    def is_called(self, node: ast.AST) -> bool:
        return getattr(self.parent[node], "func", None) is node

    def block_of(self, node: ast.stmt) -> list[ast.stmt]:
        blocks = (getattr(self.parent[node], part, []) for part in ("body", "orelse", "finalbody"))
        return next(block for block in blocks if node in block)


def precedence(node: ast.AST) -> int:
    """Its place in `_PRECEDENCE`, from 1. It is 0 for what is looser still, such as `a, b`."""
    kind = getattr(node, "op", node)
    return next((n for n, each in enumerate(_PRECEDENCE, start=1) if isinstance(kind, each)), 0)


def is_read(name: ast.Name) -> bool:
    return isinstance(name.ctx, ast.Load)


def parameters(function: Function) -> list[str]:
    given = function.args
    every = (*given.posonlyargs, *given.args, given.vararg, *given.kwonlyargs, given.kwarg)
    return [parameter.arg for parameter in every if parameter]


def own_nodes(node: ast.AST) -> Iterator[ast.AST]:
    """All that is inside the node, but not inside a function within it."""
    for child in ast.iter_child_nodes(node):
        yield child
        if not isinstance(child, Function):
            yield from own_nodes(child)


def always_leaves(block: list[ast.stmt], by: Any = ast.Return | ast.Raise) -> bool:
    """Does every path through the block end in such a statement?"""
    return any(
        isinstance(each, by)
        or (
            isinstance(each, ast.If)
            and always_leaves(each.body, by)
            and always_leaves(each.orelse, by)
        )
        for each in block
    )
