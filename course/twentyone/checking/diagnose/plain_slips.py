"""Slips that the code shows by itself. Each comes as the edits that might mend it."""

import ast
import inspect
import re
from collections.abc import Iterator
from itertools import permutations
from types import FunctionType, ModuleType

from twentyone.checking.diagnose.cells import names_in
from twentyone.checking.diagnose.source import (
    Edit,
    Loop,
    Source,
    always_leaves,
    is_read,
    own_nodes,
    parameters,
)
from twentyone.checking.diagnose.statement_edits import kept_results, moves
from twentyone.support.whose import author_of

_IN_PLACE = {"append", "extend", "insert", "remove", "reverse", "sort", "shuffle", "update"}
_METHODS = _IN_PLACE | {"split", "strip", "upper", "lower", "title", "pop", "copy"}
_METHODS |= {"keys", "values", "items", "isdigit", "isalpha"}
_PURE = {"sorted", "reversed", "sum", "len", "min", "max", "abs", "round", "int", "tuple"}
_LEAVING = ast.Return | ast.Break | ast.Continue


def plain_slips(source: Source, node: ast.AST) -> Iterator[Edit]:
    """Those of cost 0 are certain. The others count only if the answer then passes."""
    match node:
        case ast.BoolOp(op=ast.Or(), values=[ast.Compare(ops=[ast.Eq()]) as first, *rest]):
            if bare := [each for each in rest if isinstance(each, ast.Constant) and each.value]:
                asked = f"{source[first.left]} == "
                changes = tuple((*source.span(each), asked + source[each]) for each in bare)
                yield Edit("or constant", 0, source.span(bare[0]), changes)
        case ast.Compare(ops=[ast.Eq() | ast.NotEq()], comparators=[ast.BoolOp() as choice]):
            if isinstance(choice.op, ast.Or) and isinstance(choice.values[0], ast.Constant):
                word = "in" if isinstance(node.ops[0], ast.Eq) else "not in"
                new = f"{source[node.left]} {word} ({', '.join(source[v] for v in choice.values)})"
                yield source.replace("or constant", 0, node, new)
        case ast.BoolOp(values=parts) if all(isinstance(part, ast.Name) for part in parts):
            if function := source.function_around(node):  # as in `first and second`
                call = f"({', '.join(parameters(function))})"
                changes = tuple((*source.span(part), source[part] + call) for part in parts)
                yield Edit("never called", 2, source.span(node), changes)
        case ast.Name() if is_read(node):
            yield from _never_called(source, node)
            yield from _stray_global(source, node)
            yield from _late_binding(source, node)
            yield from _unknown_name(source, node)
        case ast.Attribute(attr=method) if method in _METHODS and not source.is_called(node):
            yield from _method_never_called(source, node)
        case ast.Assign(targets=[ast.Name() as target]) if _is_meant_for_self(source, target):
            yield source.wrap("not kept", 0, target, "self.")
        case ast.Expr() if source.functions_around(node) and _only_gives(source, node.value):
            for edit in kept_results(source, node):
                slip = edit.slip if edit.slip == "assignment" else "dropped result"
                yield edit._replace(slip=slip, cost=0)
        case ast.Assign(value=ast.Call(func=ast.Name(id=name)), targets=[ast.Name() as target]):
            if name == target.id and isinstance(source.parent[node], ast.Module):
                yield source.replace("name reused", 0, node, "pass")
        case ast.Call(func=ast.Attribute(attr=method, value=changed)) if method in _IN_PLACE:
            yield from _no_result(source, node, source[changed])
        case ast.Constant(value=str(text)):
            yield from _missing_f(source, node, text)
        case ast.Global(names=names):
            function = source.function_around(node)
            if function and set(names) <= set(source.in_scope(function)):
                yield source.replace("not global", 0, node, f"nonlocal {', '.join(names)}")
        case ast.For() | ast.While():
            yield from _one_turn(source, node)
        case ast.FunctionDef():
            yield from _outer_variables(source, node)
            yield from _returns_itself(source, node)
    if isinstance(node, _LEAVING):
        yield from _unreachable(source, node)


def _never_called(source: Source, node: ast.Name) -> Iterator[Edit]:
    parent, value = source.parent[node], source.global_value(node)
    is_used = isinstance(parent, ast.BoolOp | ast.UnaryOp | ast.BinOp | ast.Compare)
    is_identity = any(isinstance(op, ast.Is | ast.IsNot) for op in getattr(parent, "ops", ()))
    is_used = (is_used and not is_identity) or getattr(parent, "test", None) is node
    scope = source.in_scope(node)
    if isinstance(value, FunctionType):
        count = value.__code__.co_argcount - len(value.__defaults__ or ())
        cost = 0 if is_used and not _may_compare_functions(parent) else 3
    elif node.id in scope and (is_used or isinstance(parent, ast.Return)):
        count, cost = 0, 5  # it may hold a function; only a repair would show that
    else:
        return
    if not source.is_called(node):
        function = source.function_around(node)
        own = [parameters(function)] if function else []
        others = [name for name in scope[:5] if name != node.id]
        for given in [*own, *permutations(others, count)]:
            if node.id not in given:
                yield source.wrap("never called", cost, node, "", f"({', '.join(given)})")


def _may_compare_functions(node: ast.AST) -> bool:
    """In `made == always`, both sides may well be functions. In `hand_total == 21` they are not."""
    if not isinstance(node, ast.Compare):
        return False
    has_constant = any(isinstance(side, ast.Constant) for side in (node.left, *node.comparators))
    return all(isinstance(op, ast.Eq | ast.NotEq) for op in node.ops) and not has_constant


def _method_never_called(source: Source, node: ast.Attribute) -> Iterator[Edit]:
    """It is certain where the method is used in a way that no method can be."""
    parent = source.parent[node]
    if isinstance(parent, ast.Subscript) and parent.value is node:
        new = f"{source[node]}({source[parent.slice]})"
        yield source.replace("call or index", 0 if node.attr in _IN_PLACE else 1, parent, new)
    if isinstance(node.ctx, ast.Load):
        is_certain = isinstance(parent, ast.Expr) and node.attr in _IN_PLACE
        yield source.wrap("never called", 0 if is_certain else 1, node, "", "()")


def _no_result(source: Source, call: ast.Call, changed: str) -> Iterator[Edit]:
    """The `None` that a method such as `append` gives is taken for the list that it `changed`."""
    parent, alone = source.parent[call], source[call]
    if isinstance(parent, ast.Return):
        statements = [f"{alone}; return {changed}"]
    elif isinstance(parent, ast.Assign) and source[parent.targets[0]] != changed:
        statements = [alone, f"{alone}; {source[parent.targets[0]]} = {changed}"]
    elif isinstance(parent, ast.Assign | ast.AugAssign):
        statements = [alone]
    else:
        statements = []
        if not isinstance(parent, ast.Expr | ast.Lambda | ast.BoolOp):
            yield source.replace("no result", 1, call, f"({alone} or {changed})")
    for new in statements:
        yield source.replace("no result", 0, parent, new)._replace(mark=source.span(call))


def _unknown_name(source: Source, node: ast.Name) -> Iterator[Edit]:
    """A name that is spelt right, but needs an import or a `self.` before it."""
    if line := source.missing_import(node):
        yield Edit("missing import", 0, source.span(node), ((0, 0, f"{line}\n"),))
    elif not source.is_defined(node) and "self" in source.in_scope(node):
        is_the_objects = re.search(rf"(self\.|def ){node.id}\b", source.text)
        if is_the_objects:
            yield source.wrap("missing self", 0, node, "self.")


def _is_meant_for_self(source: Source, target: ast.Name) -> bool:
    """Does a method assign to a variable that it never reads, while the object has that name?"""
    method = source.function_around(target)
    if method is None or "self" not in parameters(method):
        return False
    for node in ast.walk(method):
        is_later = isinstance(node, ast.Name) and is_read(node) and node.lineno > target.lineno
        if is_later and source[node] == target.id:
            return False
    return bool(re.search(rf"\bself\.{target.id}\b", source.text))


def _stray_global(source: Source, node: ast.Name) -> Iterator[Edit]:
    """A global variable is read, while a parameter with a related name never is."""
    value, name = source.global_value(node), node.id
    if value is None or callable(value) or isinstance(value, ModuleType) or name.isupper():
        return
    spans = [source.span(each) for each in source.nodes if getattr(each, "id", "") == name]
    for function in source.functions_around(node):
        for unused in (p for p in parameters(function) if p not in names_in(function)):
            cost = 0 if name in unused.split("_") or unused in name.split("_") else 1
            yield Edit("stray global", cost, spans[0], tuple((*span, unused) for span in spans))


def _late_binding(source: Source, node: ast.Name) -> Iterator[Edit]:
    inner = source.function_around(node)
    if inner is None or node.id in source.locals_of(inner) or inner.args.vararg:
        return
    targets = [loop.target for loop in source.loops_around(inner) if isinstance(loop, ast.For)]
    targets += [each.target for each in getattr(source.parent[inner], "generators", ())]
    changing = [name for target in targets for name in names_in(target)]
    if isinstance(parent := source.parent[inner], ast.Assign) and source.loops_around(inner):
        changing += names_in(parent.targets[0])  # as in `g = lambda x: f(g(x))`
    if node.id in changing and inner.args.args:
        end = source.span((inner.args.defaults or inner.args.args)[-1])[1]
        yield Edit("late binding", 0, source.span(node), ((end, end, f", {node.id}={node.id}"),))
    elif node.id in changing:
        opening = "lambda" if isinstance(inner, ast.Lambda) else "("
        at = source.text.index(opening, source.span(inner)[0]) + len(opening)
        yield Edit("late binding", 0, source.span(node), ((at, at, f" {node.id}={node.id}"),))


def _only_gives(source: Source, value: ast.expr) -> bool:
    """Is its value all that there is to this expression?"""
    if not isinstance(value, ast.Call):
        return isinstance(value, ast.BinOp | ast.Compare | ast.Name | ast.Tuple)
    name, function = source[value.func], source.global_value(value.func)
    if isinstance(function, FunctionType) and author_of(function) == "course":
        gives = inspect.signature(function).return_annotation not in (None, "None")
        return gives and bool(value.args)
    for outer in source.functions_around(value):
        if getattr(outer, "name", "") == name:  # it calls itself
            nodes = list(own_nodes(outer))
            changes = any(isinstance(getattr(n, "ctx", 0), ast.Store) for n in nodes if _is_part(n))
            changes |= any(getattr(n, "attr", "") in _IN_PLACE for n in nodes)
            return not changes and any(isinstance(n, ast.Return) and n.value for n in nodes)
    return name in _PURE and function is not None


def _is_part(node: ast.AST) -> bool:
    return isinstance(node, ast.Subscript | ast.Attribute)


def _missing_f(source: Source, node: ast.Constant, text: str) -> Iterator[Edit]:
    parent = source.parent[node]
    if isinstance(parent, ast.Call | ast.Return | ast.BinOp) and source[node][0] in "'\"":
        inside = re.findall(r"\w+", " ".join(re.findall(r"\{[^{}]*\}", text)))
        if set(inside) & set(source.in_scope(node)):
            yield source.wrap("missing f", 0, node, "f")


def _one_turn(source: Source, loop: Loop) -> Iterator[Edit]:
    nodes = list(own_nodes(loop))
    if not always_leaves(loop.body, ast.Return) or any(isinstance(n, ast.Continue) for n in nodes):
        return
    returns = [node for node in nodes if isinstance(node, ast.Return)]
    if isinstance(loop, ast.For) and ast.unparse(loop.body[0]) == f"return {source[loop.target]}":
        return  # it asks for the first item, and means to
    for node in reversed(returns):
        mends = moves(source, node) if source.begins_line(node) else ()
        for edit in mends:
            if edit.slip == "indentation":
                yield edit._replace(slip="first turn", cost=0)
    yield source.replace("first turn", 0, returns[-1], "pass")


def _unreachable(source: Source, node: ast.stmt) -> Iterator[Edit]:
    block = source.block_of(node)
    lost = [each for each in block[block.index(node) + 1 :] if not isinstance(each, ast.Pass)]
    if not lost or not source.begins_line(node) or not source.begins_line(lost[0]):
        return
    is_text = isinstance(lost[0], ast.Expr) and isinstance(lost[0].value, ast.Constant)
    if not (is_text or isinstance(lost[0], _LEAVING)):
        (start, end), after = source.whole_lines(node), source.whole_lines(lost[-1])[1]
        changes = (start, end, ""), (after, after, source.text[start:end])
        yield Edit("unreachable", 0, source.head(lost[0]), changes)


def _outer_variables(source: Source, function: ast.FunctionDef) -> Iterator[Edit]:
    """A variable that is updated in this function, but given its first value outside, or never."""
    nodes, updates = list(own_nodes(function)), []
    for node in nodes:
        match node:
            case ast.AugAssign(target=ast.Name() as target):
                updates.append(target)
            case ast.Assign(targets=[ast.Name() as target]) if target.id in names_in(node.value):
                updates.append(target)
    names = (node for node in nodes if isinstance(node, ast.Name))
    started = {name.id for name in names if not is_read(name) and name not in updates}
    for target in updates:
        name, first = target.id, function.body[0]
        if name not in source.locals_of(function) or name in (*started, *parameters(function)):
            continue
        at, mark = source.whole_lines(first)[0], source.span(target)
        word = "nonlocal" if name in source.in_scope(function) else "global"
        if word == "nonlocal" or name in source.namespace:
            line = f"{source.indent(first)}{word} {name}\n"
            yield Edit("outer variable", 0, mark, ((at, at, line),))
        elif source.begins_line(first):
            for value in ("0", "[]", "()", "''", "1"):
                line = f"{source.indent(first)}{name} = {value}\n"
                yield Edit("no first value", 1, mark, ((at, at, line),))


def _returns_itself(source: Source, function: ast.FunctionDef) -> Iterator[Edit]:
    nodes = list(own_nodes(function))
    inner = [each.name for each in nodes if isinstance(each, ast.FunctionDef)]
    if function.name in inner:
        return
    for node in nodes:
        if isinstance(node, ast.Return) and node.value and source[node.value] == function.name:
            for name in inner:
                yield source.replace("returns itself", 0, node.value, name)
