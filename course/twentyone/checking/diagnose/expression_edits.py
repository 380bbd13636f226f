"""Small changes within a line. They know Python, and no exercise."""

import ast
import builtins
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import combinations
from types import FunctionType

from twentyone.checking.diagnose.cells import names_in
from twentyone.checking.diagnose.source import ATOM, Edit, Source, is_read, parameters, precedence
from twentyone.support.whose import author_of

# What else might have been meant, the likeliest first.
_COMPARISONS = {
    "<": "<= > >= == !=",
    "<=": "< == >= > !=",
    ">": ">= < <= != ==",
    ">=": "> == <= < !=",
    "==": "!= <= >= < > in",
    "!=": "== < > not_in",
    "in": "not_in ==",
    "not in": "in !=",
    "is": "== is_not",
    "is not": "!= is",
}
OPERATIONS = {"+": "- *", "-": "+", "*": "+ /", "/": "// *", "//": "/ %", "%": "//", "**": "*"}
OPERATIONS |= {"^": "** & |", "&": "and | ^", "|": "or & ^", "<<": ">>", ">>": "<<"}
_METHODS = {name for kind in (list, dict, str, set) for name in dir(kind) if name[0] != "_"}
_GIVE_ITERATORS = ("map", "filter", "zip", "reversed")
_CONFUSED = (
    ("min", "max"),
    ("any", "all"),
    ("sum", "len"),
    ("list", "tuple"),
    ("int", "round"),
    ("append", "extend"),
    ("append", "add"),
    ("pop", "remove"),
    ("index", "count"),
    ("items", "keys", "values"),
    ("randint", "randrange"),
)


def expression_edits(source: Source, node: ast.expr) -> Iterator[Edit]:
    if isinstance(source.parent[node], ast.JoinedStr):
        return
    match node:
        case ast.Compare():
            yield from _comparisons(source, node)
        case ast.BoolOp():
            yield from _and_or(source, node)
        case ast.BinOp():
            yield from _arithmetic(source, node)
        case ast.UnaryOp(op=ast.Not() | ast.USub()):
            slip = "logic" if isinstance(node.op, ast.Not) else "arithmetic"
            yield source.reduce(slip, 2, node, node.operand)
        case ast.Constant(value=bool()):
            yield source.replace("constant", 1, node, str(not node.value))
        case ast.Constant(value=int() | float() | None):
            yield from _numbers(source, node)
        case ast.Constant(value=str(text)):
            yield from _words(source, node, text)
        case ast.Starred(value=inner):
            yield source.replace("arguments", 3, node, source[inner])
        case ast.Dict(keys=[_, *_] as keys):
            if bare := [key for key in keys if isinstance(key, ast.Name)]:
                quoted = tuple((*source.span(key), repr(key.id)) for key in bare)
                yield Edit("quotes", 2, source.span(bare[0]), quoted)
        case ast.Name() if is_read(node):
            yield from _names(source, node)
        case ast.Name():
            yield from _assigned_names(source, node)
        case ast.Attribute():
            yield from _attributes(source, node)
        case ast.Call():
            yield from _calls(source, node)
        case ast.Subscript():
            yield from _subscripts(source, node)
        case ast.IfExp(body=first, orelse=second):
            yield _swap(source, "order", node, first, second)
        case ast.Tuple(elts=[first, second]) | ast.List(elts=[first, second]):
            yield _swap(source, "order", node, first, second)
        case ast.Tuple(elts=[only]) | ast.List(elts=[only]):
            yield source.reduce("kind of value", 3, node, only)
            yield source.replace("kind of value", 3, node, f"[{source[only]}]")
            yield source.replace("kind of value", 3, node, f"({source[only]},)")
        case ast.Tuple(elts=[]) | ast.List(elts=[]) | ast.Dict(keys=[]):
            for empty in ("[]", "()", "None"):
                yield source.replace("kind of value", 3, node, empty)
    yield from _by_place(source, node)


def _comparisons(source: Source, node: ast.Compare) -> Iterator[Edit]:
    for left, right in zip([node.left, *node.comparators], node.comparators, strict=False):
        span = source.operator(left, right)
        symbol = " ".join(source.text[slice(*span)].split())
        others = _COMPARISONS.get(symbol, "").split()
        if source[right] in ("()", "[]"):  # `x < ()` is never true, and only switches a test off
            others = [other for other in others if other in ("==", "!=")]
        for rank, other in enumerate(others):
            new = f" {other} ".replace("_", " ") if other[0].isalpha() else other
            yield Edit("comparison", 2 if rank else 1, source.span(node), ((*span, new),))
    if node.ops[1:]:  # as in `x in seen == True`
        start, end = source.span(node)[0], source.span(node.comparators[0])[1]
        yield Edit("brackets", 2, source.span(node), ((start, start, "("), (end, end, ")")))


def _and_or(source: Source, node: ast.BoolOp) -> Iterator[Edit]:
    other = "or" if isinstance(node.op, ast.And) else "and"
    for left, right in zip(node.values, node.values[1:], strict=False):
        yield source.replace("logic", 1, source.operator(left, right), other)
    word = " and " if other == "or" else " or "
    for part in node.values:
        rest = [each for each in node.values if each is not part]
        if len(rest) == 1:
            edit = source.reduce("logic", 4, node, rest[0])
        else:
            edit = source.replace("logic", 4, node, word.join(source.operand(e, e) for e in rest))
        yield edit._replace(mark=source.span(part))
    match node.values:
        case [ast.BoolOp(values=[a, b]), c]:
            a_, b_, c_ = (source.operand(each, node.values[0]) for each in (a, b, c))
            yield source.replace("brackets", 2, node, f"{a_} {other} ({b_}{word}{c_})")
        case [a, ast.BoolOp(values=[b, c])]:
            a_, b_, c_ = (source.operand(each, a) for each in (a, b, c))
            yield source.replace("brackets", 2, node, f"({a_}{word}{b_}) {other} {c_}")


def _arithmetic(source: Source, node: ast.BinOp) -> Iterator[Edit]:
    def symbol(of: ast.BinOp) -> str:
        return source.text[slice(*source.operator(of.left, of.right))]

    own = symbol(node)
    for other in OPERATIONS.get(own, "").split():
        yield source.replace("arithmetic", 2, source.operator(node.left, node.right), other)
    if own != "*":
        first, second = source.operand(node.right, node.left), source.operand(node.left, node.right)
        yield source.replace("order", 3, node, f"{first} {own} {second}")
    if isinstance(inner := node.left, ast.BinOp):
        a, b = source.operand(inner.left, inner.left), source.operand(inner.right, node.left)
        group = f"{b} {own} {source.operand(node.right, node.right)}"
        if precedence(node) <= precedence(inner):
            group = f"({group})"
        cost = 1 if own == symbol(inner) else 2
        yield source.replace("brackets", cost, node, f"{a} {symbol(inner)} {group}")
    if isinstance(inner := node.right, ast.BinOp):
        a, b = source.operand(inner.left, node.right), source.operand(inner.right, inner.right)
        group = f"{source.operand(node.left, node.left)} {own} {a}"
        if precedence(node) < source.precedence_at(inner.left):
            group = f"({group})"
        yield source.replace("brackets", 2, node, f"{group} {symbol(inner)} {b}")
    if own == "//":  # to round up
        left, right = source.operand(node.left), source.operand(node.right)
        yield source.replace(
            "off by one", 2, node, _negative(source, f"(-{left} // {right})", node)
        )
    if own in ("+", "-") and source[node.right] == "1":
        yield source.reduce("off by one", 1, node, node.left)
    else:
        yield source.reduce("arithmetic", 4, node, node.left)
        yield source.reduce("arithmetic", 4, node, node.right)


def _negative(source: Source, text: str, place: ast.expr) -> str:
    """The text with a minus sign before it, to stand in this place."""
    needs_brackets = source.precedence_at(place) > precedence(ast.USub())
    return f"(-{text})" if needs_brackets else f"-{text}"


def _numbers(source: Source, node: ast.Constant) -> Iterator[Edit]:
    if isinstance(value := node.value, int | float):
        for near in (value - 1, value + 1):
            new = repr(near) if near >= 0 else _negative(source, repr(-near), node)
            yield source.replace("constant", 2, node, new)
    every = (each.value for each in source.nodes if isinstance(each, ast.Constant))
    for other in list(dict.fromkeys([0, 1, *(n for n in every if type(n) is int)]))[:6]:
        yield source.replace("constant", 4, node, repr(other))
    for name in source.in_scope(node):
        yield source.replace("constant", 4, node, name)
    if value == 0 and isinstance(source.parent[node], ast.Call | ast.Return):
        yield source.replace("constant", 4, node, "None")


def _words(source: Source, node: ast.Constant, text: str) -> Iterator[Edit]:
    if text.isdecimal() or text in (*source.in_scope(node), "True", "False", "None"):
        yield source.replace("quotes", 2, node, text)
    if isinstance(source.parent[node], ast.Compare):
        for other in ("1", "0"):
            yield source.replace("constant", 3, node, other)


def _names(source: Source, node: ast.Name) -> Iterator[Edit]:
    name, scope = node.id, source.in_scope(node)
    if not source.is_defined(node):  # an unknown name is wrong wherever it stands
        spans = [source.span(n) for n in source.nodes if getattr(n, "id", "") == name]
        if source.span(node) == spans[0] and not source.missing_import(node):
            known = [*scope, *source.namespace, *dir(builtins)]
            likely = [each for each in known if each.lower() == name.lower()]
            likely += get_close_matches(name, known, 3, 0.75)
            read = {n.id for n in source.nodes if isinstance(n, ast.Name) and is_read(n)}
            likely += [each for each in scope if each not in read]
            for other in dict.fromkeys([*likely, *scope, *source.shared]):
                cost = 1 if other in likely else 2
                yield Edit("unknown name", cost, spans[0], tuple((*at, other) for at in spans))
    if source.is_called(node):
        for other in _functions_like(source, node):
            yield source.replace("function", 3, node, other)
    elif source.is_defined(node):
        value = source.global_value(node)
        is_stray = name not in scope and (isinstance(value, type) or not callable(value))
        for other in scope:
            yield source.replace("name", 2 if is_stray else 3, node, other)


def _assigned_names(source: Source, node: ast.Name) -> Iterator[Edit]:
    """The value goes to the wrong variable, or to one that is misspelt."""
    if not isinstance(source.parent[node], ast.Assign | ast.AugAssign):
        return
    scope = [name for name in source.in_scope(node) if name != node.id]
    stands_once = source.names.count(node.id) == 1
    near = get_close_matches(node.id, scope, 1, 0.75) if stands_once else []
    for other in near:
        yield source.replace("unknown name", 1, node, other)
    for other in scope:
        yield source.replace("name", 3 if stands_once else 4, node, other)


def _attributes(source: Source, node: ast.Attribute) -> Iterator[Edit]:
    name, end, call = node.attr, source.span(node)[1], source.parent[node]
    span = end - len(name), end
    for other in _confused_with(name):
        yield source.replace("function", 2, span, other)
    if isinstance(node.value, ast.Attribute) and node.value.attr in _METHODS:  # `xs.append.x`
        yield source.replace("call or index", 1, node, f"{source[node.value]}({name})")
    if name in _METHODS or source.global_value(node.value) is not None:
        return
    known = [each.attr for each in source.nodes if isinstance(each, ast.Attribute)]
    for other in get_close_matches(name, sorted({*known, *_METHODS} - {name}), 2, 0.75):
        yield source.replace("unknown name", 2, span, other)
    function = "len" if name in ("length", "size") else name
    if function in ("len", "sum", "min", "max", "sorted"):  # a function, written as a method
        whole = call if source.is_called(node) else node
        yield source.replace("function", 1, whole, f"{function}({source[node.value]})")


def _confused_with(name: str) -> list[str]:
    return [other for group in _CONFUSED if name in group for other in group if other != name]


def _functions_like(source: Source, node: ast.Name) -> list[str]:
    """What else might be called here: what the answer calls elsewhere, or has a related name."""
    call, scope = source.parent[node], source.in_scope(node)
    assert isinstance(call, ast.Call)
    words = {*node.id.split("_"), *(w for a in call.args for w in source[a].split("_"))}
    called = [n.id for n in source.nodes if isinstance(n, ast.Name) and source.is_called(n)]
    local = [name for name in scope if name in called or node.id in scope]
    return [*_confused_with(node.id), *local, *_related(source, words, len(call.args))]


def _related(source: Source, words: set[str], count: int) -> list[str]:
    """Functions of `count` arguments that the answer uses, or the course's with such a word."""
    return [
        name
        for name, value in source.namespace.items()
        if isinstance(value, FunctionType)
        and value.__code__.co_argcount == count
        and (name in source.shared or (author_of(value) == "course" and words & {*name.split("_")}))
    ][:8]


def _calls(source: Source, node: ast.Call) -> Iterator[Edit]:
    function, arguments = source[node.func], [source[each] for each in node.args]
    for first, second in combinations(node.args[:4], 2):
        yield _swap(source, "arguments", node, first, second)
    if function in _METHODS and arguments and not source.is_defined(node.func):  # type: ignore[arg-type]
        rest = ", ".join([*arguments[1:], *(source[each] for each in node.keywords)])
        new = f"{source.operand(node.args[0])}.{function}({rest})"  # it is really a method
        yield source.replace("function", 1, node, new)
    if node.keywords:
        return
    if function in ("list", "tuple") and len(arguments) == 1:
        new = f"[{arguments[0]}]" if function == "list" else f"({arguments[0]},)"
        yield source.replace("kind of value", 2, node, new)
    if not isinstance(source.global_value(node.func), type) and function != "len":
        yield source.replace("extra call", 3, node, function)
    if len(arguments) == 1:
        yield source.reduce("extra call", 3, node, node.args[0])
        yield source.replace("call or index", 3, node, f"{function}[{arguments[0]}]")
        if isinstance(inner := node.args[0], ast.Call) and len(inner.args) == 1:
            new = f"{source[inner.func]}({function}({source[inner.args[0]]}))"
            yield source.replace("order", 3, node, new)
        if isinstance(node.args[0], ast.Name | ast.ListComp) and not hasattr(builtins, function):
            yield source.replace("arguments", 4, node, f"{function}(*{arguments[0]})")
    if len(arguments) > 1:
        for place in range(len(arguments)):
            fewer = arguments[:place] + arguments[place + 1 :]
            yield source.replace("arguments", 4, node, f"{function}({', '.join(fewer)})")
    if not hasattr(builtins, function) and isinstance(node.func, ast.Name):
        given = [p for each in source.functions_around(node) for p in parameters(each)]
        for name in (name for name in given if name not in (*arguments, function)):
            for more in ([*arguments, name], [name, *arguments]):
                yield source.replace("arguments", 4, node, f"{function}({', '.join(more)})")


def _subscripts(source: Source, node: ast.Subscript) -> Iterator[Edit]:
    whole, index = source.operand(node.value), node.slice
    if isinstance(index, ast.Slice):
        low, high = (source[end] if end else "" for end in (index.lower, index.upper))
        if not index.step:
            yield source.replace("order", 3, index, f"{high}:{low}")
    else:
        cost = 1 if isinstance(node.value, ast.Attribute) else 4
        yield source.replace("call or index", cost, node, f"{whole}({source[index]})")
        yield source.reduce("kind of value", 3, node, index)
    yield source.reduce("kind of value", 3, node, node.value)


def _by_place(source: Source, node: ast.expr) -> Iterator[Edit]:
    """Changes that suit the place where the expression stands, whatever it is."""
    parent = source.parent[node]
    if not isinstance(getattr(node, "ctx", ast.Load()), ast.Load) or source.is_called(node):
        return
    if getattr(parent, "test", None) is node or isinstance(parent, ast.BoolOp):
        yield _negated(source, 3, node)
    elif isinstance(parent, ast.Return) and isinstance(node, ast.Call | ast.BoolOp | ast.Name):
        yield _negated(source, 4, node)
    if getattr(parent, "iter", None) is node:
        for before, after in (("range(", ")"), ("range(len(", "))"), ("enumerate(", ")")):
            yield source.wrap("kind of value", 2, node, before, after)
        yield source.wrap("kind of value", 3, node, "", ".items()")
        yield source.wrap("changed in its loop", 2, node, "list(", ")")
        yield source.wrap("order", 4, node, "reversed(", ")")
        return
    if not isinstance(node, ATOM | ast.BinOp) or isinstance(node, ast.Constant | ast.List):
        return
    in_range = getattr(getattr(parent, "func", None), "id", "") == "range"
    is_position = in_range or isinstance(parent, ast.Slice) or getattr(parent, "slice", 0) is node
    if is_position or isinstance(parent, ast.Return | ast.Compare | ast.Assign | ast.Call):
        cost = 2 if is_position or isinstance(parent, ast.Return) else 4
        for step in ("+", "-"):
            if precedence(node) < precedence(ast.Add()):
                yield source.wrap("off by one", cost, node, "(", f") {step} 1")
            else:
                yield source.wrap("off by one", cost, node, "", f" {step} 1")
    if isinstance(parent, ast.AugAssign | ast.BinOp) and not isinstance(node, ast.BinOp):
        yield source.wrap("kind of value", 3, node, "[", "]")
        yield source.wrap("kind of value", 3, node, "(", ",)")
    if isinstance(node, ast.Call | ast.Subscript):
        yield from _recursions(source, node)
    is_lazy = isinstance(node, ast.Call) and source[node.func] in _GIVE_ITERATORS
    if is_lazy or (isinstance(parent, ast.Return) and not isinstance(node, ast.Name)):
        for function in ("list", "tuple"):
            yield source.wrap("kind of value", 2 if is_lazy else 4, node, f"{function}(", ")")
    if isinstance(parent, ast.Assign) and isinstance(node, ast.Subscript):
        yield source.wrap("kind of value", 3, node, "[", "]")
    if isinstance(node, ast.Name) and not isinstance(parent, ast.Attribute):
        # That `f(g(x))` passes does not tell whether `f` or `x` is at fault in `f(x)`.
        mark = source.span(parent if getattr(parent, "args", None) == [node] else node)
        for function in _related(source, set(node.id.split("_")), 1):
            yield source.wrap("missing step", 4, node, f"{function}(", ")")._replace(mark=mark)
        for function in ("len", "list", "tuple"):
            yield source.wrap("kind of value", 3 if in_range else 5, node, f"{function}(", ")")
        if isinstance(parent, ast.Compare | ast.Call):
            for place in (0, 1):
                yield source.wrap("kind of value", 5, node, "", f"[{place}]")


def _negated(source: Source, cost: int, node: ast.expr) -> Edit:
    if precedence(node) < precedence(ast.Not()):
        return source.wrap("logic", cost, node, "not (", ")")
    return source.wrap("logic", cost, node, "not ")


def _recursions(source: Source, node: ast.expr) -> Iterator[Edit]:
    """A part of one parameter, handed to the function itself."""
    calls = [each for each in (node, *source.around(node)) if isinstance(each, ast.Call)]
    called = {source[call.func] for call in calls}
    for function in source.functions_around(node):
        if isinstance(function, ast.FunctionDef) and function.name not in called:
            given = parameters(function)
            if len(used := [name for name in given if name in names_in(node)]) == 1:
                arguments = ", ".join(source[node] if name in used else name for name in given)
                yield source.replace("unfinished", 3, node, f"{function.name}({arguments})")


def _swap(source: Source, slip: str, node: ast.expr, first: ast.expr, second: ast.expr) -> Edit:
    changes = (*source.span(first), source[second]), (*source.span(second), source[first])
    return Edit(slip, 2, source.span(node), changes)
