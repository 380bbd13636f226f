"""Values that do not suit what is done with them."""

import ast
import builtins
import re

from twentyone.checking.explain.names import never_called
from twentyone.checking.explain.scene import (
    UNKNOWN,
    ErrorExplanation,
    ErrorScene,
    code_of,
    described,
    is_function,
    value_in_words,
)

_MISMATCH = re.compile(
    "not supported between|unsupported operand|can only concatenate|multiply seq"
)


def about_operands(error: Exception, scene: ErrorScene) -> ErrorExplanation | None:
    if scene.callee:
        return _about_the_call(error, scene)
    message = str(error) if isinstance(error, TypeError) else ""
    match scene.node:
        case ast.BinOp(left=left, right=right) | ast.AugAssign(target=left, value=right):
            if isinstance(error, ZeroDivisionError):
                return _about_division(right, scene)
            if _MISMATCH.search(message):
                return _about_two(left, right, message, scene)
        case ast.Compare(left=left, comparators=[right]) if _MISMATCH.search(message):
            return _about_two(left, right, message, scene)
        case ast.Subscript() as node:
            return _about_subscript(error, node, scene)
        case ast.Call(func=function) if "is not callable" in message:
            return _about_no_function(function, scene)
        case ast.Call(args=[one]) if "has no len" in message or "not iterable" in message:
            return _about_no_collection(one, message, scene)
        case ast.For(iter=one) if "not iterable" in message:
            return _about_no_collection(one, message, scene)
        case ast.Name() | ast.Attribute() as one if "not iterable" in message:
            return _about_no_collection(one, message, scene)
    return None


def _about_the_call(error: Exception, scene: ErrorScene) -> ErrorExplanation | None:
    """The error lies in code that is right, so what matters is what that code was handed."""
    callee, call = scene.callee, scene.node
    if not (callee and isinstance(call, ast.Call) and isinstance(error, TypeError | IndexError)):
        return None
    code = callee.f_code
    names = code.co_varnames[: code.co_argcount]
    if len(names) != len(call.args) or not 0 < len(names) <= 3 or call.keywords:
        return None
    values = [scene.value_of(each) for each in call.args]
    values = [
        callee.f_locals.get(name, UNKNOWN) if value is UNKNOWN else value
        for name, value in zip(names, values, strict=True)
    ]
    if any(value is UNKNOWN for value in values):
        return None
    return ErrorExplanation(
        "a call with the wrong kind of value",
        f"The error came from inside {code_of(call.func)}, which your line called with "
        f"{' and '.join(map(value_in_words, values))}. Is that what it takes?",
    )


def _about_division(divisor: ast.AST, scene: ErrorScene) -> ErrorExplanation | None:
    value = scene.value_of(divisor)
    is_zero = type(value) in (int, float, bool) and value == 0
    if not (is_zero and isinstance(divisor, ast.Name | ast.Attribute)):
        return None
    says = f"{code_of(divisor)} is 0 here, and nothing can be divided by 0."
    return ErrorExplanation("division by zero", says)


def _about_two(
    left: ast.AST, right: ast.AST, message: str, scene: ErrorScene
) -> ErrorExplanation | None:
    known = [(node, scene.value_of(node)) for node in (left, right)]
    known = [(node, value) for node, value in known if value is not UNKNOWN]
    for node, value in known:
        if is_function(value):
            return never_called(node)
    for node, value in known:
        if value is None:
            return None  # the general sentence says where a `None` comes from
        is_a_pair = type(value) is tuple and [type(each) for each in value] == [int, int]
        is_a_hand = is_a_pair and "hand" in ast.unparse(node)
        meets_a_number = re.search(r"\b(int|float)\b", message)
        if is_a_hand and meets_a_number and "hand_total" in scene.frame.f_globals:
            return ErrorExplanation(
                "hand used as a number",
                f"{code_of(node)} is a whole hand, `{value}`, and not a number. "
                "`hand_total` gives the total of a hand.",
            )
    if all(isinstance(node, ast.Constant) for node, _ in known) and len(known) < 2:
        return None  # nothing is known that the line does not show
    says = ", and ".join(described(node, value) for node, value in known) + "."
    if re.search(r"\bstr\b", message) and re.search(r"\b(int|float)\b", message):
        says += " Text and numbers do not mix. `int` and `str` turn the one into the other."
    elif "concatenate" in message:
        says += " `+` joins a list only to a list, a tuple to a tuple, and text to text."
    else:
        says += " The two sides of this operation do not go together."
    return ErrorExplanation("values that do not go together", says)


def _about_subscript(
    error: Exception, node: ast.Subscript, scene: ErrorScene
) -> ErrorExplanation | None:
    whole, index = scene.value_of(node.value), scene.value_of(node.slice)
    if whole is UNKNOWN or whole is None:
        return None
    start = described(node.value, whole)
    if isinstance(error, IndexError) and type(whole) in (list, tuple, str):
        has = f"Its last position is {len(whole) - 1}" if whole else "It has no positions at all"
        asked = f", and this asks for position {index}" if type(index) is int else ""
        return ErrorExplanation("a position that is not there", f"{start}. {has}{asked}.")
    if isinstance(error, KeyError) and type(whole) is dict and error.args:
        says = f"{start}, and {value_in_words(error.args[0])} is not one of its keys."
        return ErrorExplanation("a key that is not there", says)
    if not isinstance(error, TypeError):
        return None
    if is_function(whole):
        return ErrorExplanation(
            "the wrong kind of brackets",
            f"{start}. Round brackets call a function, and square ones pick out an item.",
        )
    if "item assignment" in str(error) and type(whole) in (tuple, str):
        says = f"{start}, which cannot be changed. Make a new one in its place."
        return ErrorExplanation("changes what cannot be changed", says)
    if type(whole) in (int, float):
        return ErrorExplanation("a number used as a collection", f"{start}, which has no items.")
    if "indices must be" in str(error) and index is not UNKNOWN:
        says = f"A position has to be a whole number, but {described(node.slice, index)}."
        if type(index) is float:
            says += " `/` always gives a number with a decimal point, and `//` does not."
        return ErrorExplanation("a position that is no whole number", says)
    return None


def _about_no_function(node: ast.AST, scene: ErrorScene) -> ErrorExplanation | None:
    value = scene.value_of(node)
    if value is UNKNOWN or value is None or callable(value):
        return None
    says = f"{described(node, value)}, so it cannot be called."
    if isinstance(node, ast.Name) and hasattr(builtins, node.id):
        says += f" Your variable has taken the name of Python's own `{node.id}`. Give it another."
        if node.id in scene.frame.f_globals:
            says += f" Then run `del {node.id}` once."
    elif type(value) in (list, tuple, dict, str):
        says += " Square brackets pick out an item."
    return ErrorExplanation("a result used as a function", says)


def _about_no_collection(node: ast.AST, message: str, scene: ErrorScene) -> ErrorExplanation | None:
    value = scene.value_of(node)
    if is_function(value) and re.search("function|method", message):
        return never_called(node)
    if type(value) in (int, float) and f"'{type(value).__name__}'" in message:
        says = f"{described(node, value)}, which has no items."
        is_in_a_for = any(isinstance(n, ast.For) for n in (scene.node, *scene.around[:1]))
        if type(value) is int and is_in_a_for:
            says += f" To count up to it, loop over `range({ast.unparse(node)})`."
        return ErrorExplanation("a number used as a collection", says)
    return None
