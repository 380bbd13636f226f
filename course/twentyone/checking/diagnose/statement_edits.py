"""Small changes to whole lines: what they do with a value, and where they stand."""

import ast
from collections.abc import Iterator

from twentyone.checking.diagnose.cells import names_in
from twentyone.checking.diagnose.expression_edits import OPERATIONS
from twentyone.checking.diagnose.source import (
    Edit,
    Loop,
    Source,
    always_leaves,
    is_read,
    own_nodes,
    parameters,
)


def statement_edits(source: Source, node: ast.stmt) -> Iterator[Edit]:
    start = source.span(node)[0]
    match node:
        case ast.Expr(value=ast.Constant(value=str())) | ast.Pass():
            return
        case ast.Expr():
            yield from kept_results(source, node)
        case ast.Assign(targets=[ast.Name() | ast.Subscript() as target], value=value):
            yield source.replace("assignment", 2, source.operator(target, value), "+=")
            if isinstance(value, ast.Call):
                yield source.replace("assignment", 4, node, source[value])
            if isinstance(target, ast.Name):
                yield from _reassignments(source, node, target)
            yield from _one_after_the_other(source, node)
        case ast.AugAssign(target=target, value=value):
            span = source.operator(target, value)
            for symbol in ("=", "+=", "-=", "*="):
                yield source.replace("assignment", 2, span, symbol)
            for other in OPERATIONS.get(source.text[span[0] : span[1] - 1], "").split():
                yield source.replace("arithmetic", 2, span, f"{other}=")
            if isinstance(value, ast.Name):
                new = f"{source[value]} {source.text[slice(*span)]} {source[target]}"
                yield source.replace("order", 3, node, new)
            if isinstance(target, ast.Name):
                yield from _carried_over(source, node, target)
        case ast.Break() | ast.Continue():
            for word in ("break", "continue"):
                yield source.replace("control", 2, node, word)
        case ast.Return(value=value):
            yield source.replace("control", 4, node, "break")
            if value is None or isinstance(value, ast.Constant):
                for result in _results(source, node):
                    if value is None:
                        end = start + len("return")
                        yield source.replace("constant", 4, (end, end), f" {result}")
                    else:
                        yield source.replace("constant", 4, value, result)
        case ast.While():
            yield source.replace("control", 3, (start, start + len("while")), "if")
            yield from _missing_steps(source, node)
        case ast.If() if source[node].startswith("elif"):
            yield source.replace("control", 3, (start, start + len("elif")), "if")
            yield from _separate_tests(source, node)
        case ast.If():
            for word in ("elif", "while"):
                yield source.replace("control", 3, (start, start + len("if")), word)
        case ast.FunctionDef():
            yield from _missing_lines(source, node)
    if source.begins_line(node) and source.functions_around(node):
        yield from moves(source, node)
        if not isinstance(node, ast.FunctionDef | Loop):
            yield source.replace("extra line", 4, node, "pass")._replace(mark=source.head(node))


def _separate_tests(source: Source, first: ast.If) -> Iterator[Edit]:
    """This `elif` and those after it, each as an `if`."""
    chain = [first]
    while chain[-1].orelse and source[following := chain[-1].orelse[0]].startswith("elif"):
        assert isinstance(following, ast.If)
        chain.append(following)
    changes = tuple((at, at + len("elif"), "if") for at, _ in map(source.span, chain))
    yield Edit("control", 3, changes[0][:2], changes)


def _reassignments(source: Source, node: ast.Assign, target: ast.Name) -> Iterator[Edit]:
    """Assignments that lose a value which is still needed, or that share one."""
    name, parent, mark = target.id, source.parent[node], source.span(target)
    block = source.block_of(node)
    place = block.index(node)
    is_used = any(name in names_in(each) for each in (*block[:place], node.value))
    if isinstance(parent, ast.FunctionDef) and name in parameters(parent) and not is_used:
        yield source.replace("parameter lost", 1, node, "pass")._replace(mark=mark)
    if name in names_in(node.value):
        yield from _carried_over(source, node, target)
    if isinstance(node.value, ast.Name):
        yield source.wrap("no copy", 2, node.value, "", ".copy()")


def _one_after_the_other(source: Source, first: ast.Assign) -> Iterator[Edit]:
    """Two assignments, of which the second needs the value that the first has replaced."""
    block, target = source.block_of(first), source[first.targets[0]]
    if first is block[-1]:
        return
    second = block[block.index(first) + 1]
    if isinstance(second, ast.Assign) and target in source[second.value]:
        values = f"{source.operand(first.value)}, {source.operand(second.value)}"
        both = source.span(first)[0], source.span(second)[1]
        new = f"{target}, {source[second.targets[0]]} = {values}"
        yield Edit("value lost", 2, source.span(first), ((*both, new),))


def _missing_steps(source: Source, loop: ast.While) -> Iterator[Edit]:
    """A line that moves on a variable of the loop's condition, if none does."""
    stored = (node for node in ast.walk(loop) if isinstance(node, ast.Name) and not is_read(node))
    changing, scope = {node.id for node in stored}, source.in_scope(loop)
    if changing.intersection(names_in(loop.test)) or not source.begins_line(loop.body[0]):
        return
    end, indent = source.whole_lines(loop.body[-1])[1], source.indent(loop.body[0])
    for name in dict.fromkeys(names_in(loop.test)):
        for step in ("+= 1", "-= 1") if name in scope else ():
            change = (end, end, f"{indent}{name} {step}\n")
            yield Edit("never changes", 2, source.span(loop.test), (change,))


def _carried_over(source: Source, node: ast.stmt, target: ast.Name) -> Iterator[Edit]:
    """A variable that a loop updates, with a new one in its place for the rest of the turn."""
    block, mark, new = source.block_of(node), source.span(target), f"next_{target.id}"
    later = (each for rest in block[block.index(node) + 1 :] for each in ast.walk(rest))
    uses = [(*source.span(each), new) for each in later if getattr(each, "id", "") == target.id]
    if uses and isinstance(source.parent[node], ast.For):
        yield Edit("carried over", 2, mark, ((*mark, f"{new} = {target.id}; {new}"), *uses))


def kept_results(source: Source, node: ast.Expr) -> Iterator[Edit]:
    """Ways to keep the value of an expression that stands alone."""
    match value := node.value:
        case ast.Call(func=ast.Name(id="print"), args=[*_, last]):
            yield source.replace("missing return", 1, node, f"return {source[last]}")
            return
        case ast.Compare(ops=[ast.Eq()], left=left, comparators=[right]):
            yield source.replace("assignment", 1, source.operator(left, right), "=")
    yield source.wrap("missing return", 1, node, "return ")
    for name in dict.fromkeys(names_in(value)):
        if name in source.in_scope(node):
            yield source.wrap("dropped result", 2, node, f"{name} = ")


def moves(source: Source, node: ast.stmt) -> Iterator[Edit]:
    """The statement in the block outside or inside its own, or after the next."""
    block, parent, mark = source.block_of(node), source.parent[node], source.head(node)
    place, (start, end) = block.index(node), source.whole_lines(node)
    removed = (start, end, f"{source.indent(node)}pass\n" if len(block) == 1 else "")
    may_leave = len(block) > 1 or block is getattr(parent, "orelse", None)  # an `if` needs a body
    outers = [outer for outer in source.around(node) if isinstance(outer, ast.stmt)]
    for outer in outers[:-1]:
        if not source.begins_line(outer):
            continue
        before, after = source.whole_lines(outer)
        moved = source.moved(node, source.indent(outer))
        if after == end and block[1:] and outer is parent:
            yield Edit("indentation", 1, mark, tuple(source.shifted(node, source.indent(outer))))
        elif node is block[-1] and (isinstance(outer, Loop) or (outer is parent and may_leave)):
            cost = 1 if isinstance(node, ast.Return) else 3
            yield Edit("indentation", cost, mark, (removed, (after, after, moved)))
        if isinstance(node, ast.Assign) and isinstance(outer, Loop):
            yield Edit("indentation", 2, mark, (removed, (before, before, moved)))
    if place and (inner := _last_block(block[place - 1])) and source.begins_line(inner[0]):
        yield Edit("indentation", 2, mark, tuple(source.shifted(node, source.indent(inner[0]))))
    for later in block[place + 1 :]:
        is_set_up = isinstance(node, ast.Assign) and isinstance(later, Loop | ast.FunctionDef)
        if is_set_up and source.begins_line(first := later.body[0]):  # type: ignore[attr-defined]
            at, moved = source.whole_lines(first)[0], source.moved(node, source.indent(first))
            if isinstance(first, ast.Nonlocal):
                at = source.whole_lines(first)[1]
            if isinstance(later, Loop):
                yield Edit("indentation", 2, mark, (removed, (at, at, moved)))
            yield Edit("never reset", 2, mark, ((at, at, moved),))
    if block[place + 1 :] and source.begins_line(following := block[place + 1]):
        after = source.whole_lines(following)[1]
        yield Edit("order", 3, mark, (removed, (after, after, source.text[start:end])))


def _last_block(node: ast.stmt) -> list[ast.stmt]:
    if isinstance(node, ast.If) and node.orelse:
        return node.orelse
    return node.body if isinstance(node, ast.If | Loop) else []


def _results(source: Source, inside: ast.AST) -> list[str]:
    """What a function might return when its work is done."""
    function = source.function_around(inside)
    if function is None:
        return []
    returned = [n.value for n in own_nodes(function) if isinstance(n, ast.Return) and n.value]
    is_yes_or_no = any(source[value] in ("True", "False") for value in returned)
    plain = ["False", "True"] if is_yes_or_no else ["0", "False", "True"]
    lengths = [f"len({name})" for name in parameters(function)]
    return [*source.locals_of(function), *plain, *lengths]


def _missing_lines(source: Source, node: ast.FunctionDef) -> Iterator[Edit]:
    first, last = node.body[0], node.body[-1]
    if not source.begins_line(first) or not any(map(_does_something, node.body)):
        return
    indent, results = source.indent(first), _results(source, first)
    if not always_leaves(node.body):
        end = source.whole_lines(last)[1]
        for result in results:
            change = (end, end, f"{indent}return {result}\n")
            yield Edit("missing ending", 2, source.head(last), (change,))
    start = source.whole_lines(first)[0]
    for given in node.args.args:
        if _is_a_collection(node, given.arg):
            for result in ("0", "False", given.arg):
                change = (start, start, f"{indent}if not len({given.arg}): return {result}\n")
                yield Edit("empty", 3, source.span(given), (change,))
    for each in node.body:
        if isinstance(each, ast.Global):
            at = source.whole_lines(each)[1]
            for name in each.names:
                for zero in ("0", "[]"):
                    change = (at, at, f"{indent}{name} = {zero}\n")
                    yield Edit("never reset", 2, source.span(each), (change,))


def _does_something(node: ast.stmt) -> bool:
    value = getattr(node, "value", node)
    return not (value is None or isinstance(value, ast.Constant | ast.Pass))


def _is_a_collection(function: ast.FunctionDef, name: str) -> bool:
    for node in ast.walk(function):
        match node:
            case ast.Subscript(value=inner) | ast.For(iter=inner) | ast.Call(args=[inner]):
                if name in names_in(inner):
                    return True
    return False
