"""Names and attributes that Python does not find."""

import ast
import builtins
import re
import sys
from collections.abc import Iterable
from difflib import SequenceMatcher, get_close_matches
from types import ModuleType

import twentyone
from twentyone.checking.explain.scene import (
    UNKNOWN,
    ErrorExplanation,
    ErrorScene,
    code_of,
    described,
    is_function,
)

_FOREIGN_WORDS = {"true": "True", "false": "False", "TRUE": "True", "FALSE": "False"}
_FOREIGN_WORDS |= dict.fromkeys(("none", "null", "NULL", "nil"), "None")
_MODULES = {"math", "random", "itertools", "functools", "collections", "statistics", "operator"}
_MODULES |= {"time", "sys", "os", "re", "json", "csv", "heapq", "bisect", "fractions", "numpy"}
_SHORT_FOR = {"np": "numpy", "plt": "matplotlib.pyplot", "pd": "pandas"}
_HOMES = {  # only of names that nobody would give to a variable
    "math": "sqrt floor ceil factorial gcd isclose comb log2",
    "random": "randint randrange",
    "itertools": "permutations combinations islice",
    "functools": "reduce lru_cache",
    "collections": "Counter defaultdict deque namedtuple",
    "fractions": "Fraction",
    "copy": "deepcopy",
    "dataclasses": "dataclass",
}
_FOREIGN_METHODS: dict[tuple[type, str], str] = {
    (list, "push"): "append",
    (list, "add"): "append",
    (list, "indexOf"): "index",
    (set, "append"): "add",
    (str, "indexOf"): "index",
    (str, "toUpperCase"): "upper",
    (str, "toLowerCase"): "lower",
    (str, "trim"): "strip",
}


def missing_import(name: str, has_a_dot: bool) -> str:
    """The `import` that would give this name its usual meaning, or ""."""
    if has_a_dot and name in _MODULES:
        return f"import {name}"
    if has_a_dot and name in _SHORT_FOR:
        return f"import {_SHORT_FOR[name]} as {name}"
    for module, names in _HOMES.items():
        if name in names.split():
            return f"from {module} import {name}"
    return ""


def about_name(error: NameError, scene: ErrorScene) -> ErrorExplanation | None:
    found = re.search(r"'(\w+)'", str(error))
    if not found or scene.callee:
        return None
    name, frame = found[1], scene.frame
    if isinstance(error, UnboundLocalError):
        return _about_local(name, scene)
    if "free variable" in str(error) or set(name) == {"_"}:
        return None
    if name in _FOREIGN_WORDS:
        return ErrorExplanation(
            "unknown name", f"Python writes `{name}` as `{_FOREIGN_WORDS[name]}`."
        )
    if "self" in frame.f_locals:
        if name == "this":
            return ErrorExplanation("unknown name", "Here the object is called `self`, not `this`.")
        if scene.value_of(ast.Attribute(ast.Name("self"), name)) is not UNKNOWN:
            return ErrorExplanation(
                "unknown name",
                f"`{name}` belongs to the object, so a method reaches it as `self.{name}`.",
            )
    line = missing_import(name, bool(scene.around) and isinstance(scene.around[0], ast.Attribute))
    if name in twentyone.__all__ and callable(getattr(twentyone, name, None)):
        line = f"from twentyone import {name}"
    if line:
        return ErrorExplanation("a missing import", f"`{name}` has to be imported first: `{line}`.")
    if near := nearest(name, [*frame.f_locals, *frame.f_globals, *vars(builtins)]):
        return ErrorExplanation(
            "unknown name", f"Nothing is named `{name}`. Did you mean `{near}`?"
        )
    return None


def nearest(name: str, known: Iterable[str]) -> str:
    """The one name that this looks like a misspelling of, or ""."""
    names = sorted({each for each in known if isinstance(each, str) and each[:1] != "_"} - {name})
    near = [each for each in names if each.lower() == name.lower() and len(name) > 1]
    if not near and len(name) > 3:  # the same letters, in another order
        near = [each for each in names if sorted(each) == sorted(name)]
    if not near:
        near = get_close_matches(name, names, 2, 0.82)
    likeness = [SequenceMatcher(None, name, each).ratio() for each in near]
    is_a_tie = len(near) > 1 and likeness[0] == likeness[1]
    if not near or is_a_tie or _differ_only_in_digits(name, near[0]):
        return ""
    return near[0]


def _differ_only_in_digits(name: str, other: str) -> bool:
    """`stop_at_16` is no misspelling of `stop_at_17`."""
    has_a_digit = re.search(r"\d", name + other) is not None
    return has_a_digit and re.sub(r"[\d_]", "", name) == re.sub(r"[\d_]", "", other)


def _about_local(name: str, scene: ErrorScene) -> ErrorExplanation | None:
    functions = [node for node in scene.around if isinstance(node, ast.FunctionDef)]
    if not functions or _is_given_a_first_value(name, functions[0]):
        return None
    start = (
        f"Assigning to `{name}` makes it a new variable of `{functions[0].name}`, with no value."
    )
    for outer in functions[1:]:
        is_parameter = any(getattr(each, "arg", "") == name for each in ast.walk(outer.args))
        if is_parameter or _is_given_a_first_value(name, outer):
            return ErrorExplanation(
                "variable used before it is set",
                f"{start} To change the `{name}` of `{outer.name}`, begin `{functions[0].name}` "
                f"with the line `nonlocal {name}`.",
            )
    if name in scene.frame.f_globals and not callable(scene.frame.f_globals[name]):
        return ErrorExplanation(
            "variable used before it is set",
            f"{start} Give it a first value there, or write `global {name}` if you mean the one "
            "outside the function.",
        )
    return None


def _is_given_a_first_value(name: str, function: ast.FunctionDef) -> bool:
    """Is there an assignment in the function itself that does not read the name?"""
    nodes: list[ast.AST] = list(function.body)
    for node in nodes:  # the list grows by each node's children
        if not isinstance(node, ast.FunctionDef):
            nodes.extend(ast.iter_child_nodes(node))
        if isinstance(node, ast.Assign | ast.For | ast.AnnAssign):
            parts = [node.target, node.iter] if isinstance(node, ast.For) else [node]
            uses = [
                n for p in parts for n in ast.walk(p) if isinstance(n, ast.Name) and n.id == name
            ]
            if uses and all(isinstance(use.ctx, ast.Store) for use in uses):
                return True
    return False


def about_attribute(error: AttributeError, scene: ErrorScene) -> ErrorExplanation | None:
    name, owner, node = error.name, error.obj, scene.node
    if scene.callee or not name or not isinstance(node, ast.Attribute) or owner is None:
        return None
    whole, kind = ast.unparse(node.value), type(owner)
    is_a_collection = kind in (list, tuple, str, dict, set)
    if is_a_collection and name in ("length", "size", "len"):
        says = f"Python asks for a length with a function: `len({whole})`."
    elif is_a_collection and name in ("contains", "includes", "has_key"):
        says = f"Python asks that with `in`, as in `item in {whole}`."
    elif (kind, name) in _FOREIGN_METHODS:
        method = _FOREIGN_METHODS[kind, name]
        says = f"{described(node.value, owner)}. Its method for that is `{method}`."
    elif kind in (tuple, str) and hasattr(list, name):
        says = f"{described(node.value, owner)}, which cannot be changed. `{name}` is for lists."
    elif is_function(owner):
        return never_called(node.value)
    elif near := nearest(name, _attributes_of(owner)):
        says = f"{code_of(node.value)} has no `{name}`. Did you mean `{near}`?"
    elif name in _locals_of_init(kind):
        says = (
            f"In `__init__`, `{name}` is only a variable of that call. The object keeps a value "
            f"that is assigned to `self.{name}`."
        )
    elif is_a_collection or kind in (int, float):
        says = f"{described(node.value, owner)}, which has no `{name}`."
    else:
        return None
    return ErrorExplanation("unknown attribute", says)


def never_called(node: ast.AST) -> ErrorExplanation:
    return ErrorExplanation(
        "function used without calling it",
        f"{code_of(node)} is a function, and not yet its result. Parentheses after it call it.",
    )


def _attributes_of(owner: object) -> list[str]:
    if isinstance(owner, ModuleType):
        return list(vars(sys.modules.get(owner.__name__, owner)))
    return list(type.__dir__(owner) if isinstance(owner, type) else object.__dir__(owner))


def _locals_of_init(kind: type) -> tuple[str, ...]:
    code = getattr(vars(kind).get("__init__"), "__code__", None)
    return code.co_varnames if code else ()
