"""A strategy on a command line: `both(stop_at(17), louis)`, `file.py:name` or `file.scm:name`.

An expression is parsed, never evaluated: it can hold known names, whole numbers and calls.
"""

import ast
import contextlib
import inspect
import re
import sys
import traceback
from collections.abc import Callable, Mapping
from pathlib import Path
from types import ModuleType
from typing import Any, get_origin

from twentyone.support.errors import UserError
from twentyone.support.text import decode, suggestion
from twentyone.support.whose import is_imported
from twentyone.tabulation.probe import accepts

KnownNames = Mapping[str, Any]

_LONGEST = 2000
_FILE = re.compile(r"(?P<path>.+\.(py|scm))(:(?P<expression>[^:]*))?", re.IGNORECASE | re.DOTALL)


def read_strategy(text: str, names: KnownNames) -> Any:
    """What the text stands for. After `file.py:` the file's own names can be used too."""
    if re.search(r"\.ipynb(:|$)", text, re.IGNORECASE):
        raise UserError("A notebook cannot be read here. Copy the strategy into a .py file.")
    if not (match := _FILE.fullmatch(text.strip())):
        return evaluate(text, names)
    path = Path(match["path"]).expanduser()
    if not path.is_file():
        raise UserError(f"There is no file {path}. Check the name, and the folder you are in.")
    expression = (match["expression"] or "").strip()
    if path.suffix.lower() == ".scm":
        return _scheme_strategy(path, expression)
    own = _run_file(path)
    if not expression:
        functions = ", ".join(own) or "none"
        raise UserError(f"Say which strategy, as {path}:NAME. Its functions: {functions}.")
    # The library's stop_at must not pass for the one that the file was expected to hold.
    return evaluate(expression, own if expression.isidentifier() else {**names, **own})


def names_a_file(text: str) -> bool:
    return _FILE.fullmatch(text.strip()) is not None


def _scheme_strategy(path: Path, expression: str) -> Any:
    """After `file.scm:` comes a name, or any expression in Scheme."""
    from twentyone.scheme.strategy import Definitions  # most commands need no Scheme

    try:
        with contextlib.redirect_stdout(sys.stderr):  # its prints are no part of our output
            definitions = Definitions(decode(path.read_bytes()))
        if expression:
            return definitions.strategy(expression)
    except UserError as error:
        raise UserError(f"{path}: {error}") from None
    procedures = ", ".join(definitions.procedures) or "none"
    raise UserError(f"Say which strategy, as {path}:NAME. Its procedures: {procedures}.")


def evaluate(text: str, names: KnownNames) -> Any:
    """The value of an expression made of these names, whole numbers and calls."""
    if len(text) > _LONGEST:
        raise UserError(f"That expression is over {_LONGEST} characters. Put it in a .py file.")
    try:
        return _value(ast.parse(text.strip(), mode="eval").body, names)
    except UserError:
        raise
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise UserError(f"Cannot read {text!r}. Check its brackets. {_help(names)}") from None


def _value(node: ast.expr, names: KnownNames) -> Any:
    match node:
        case ast.Constant(value=int(number)):
            return number
        case ast.Name(id=name) if name in names:
            return names[name]
        case ast.Name(id=name):
            guess = suggestion(name.lower(), names)
            raise UserError(f"There is no {name!r}.{guess} {_known(names)}")
        case ast.Attribute(attr="player" | "house" as seat):
            if hasattr(pair := _value(node.value, names), seat):
                return getattr(pair, seat)
        case ast.Call(func=ast.Name()) if all(keyword.arg for keyword in node.keywords):
            arguments = [_value(argument, names) for argument in node.args]
            keywords = {str(keyword.arg): _value(keyword.value, names) for keyword in node.keywords}
            return _call(_value(node.func, names), arguments, keywords, node)
    raise UserError(f"Cannot use {ast.unparse(node)!r} here. {_help(names)}")


def _call(
    function: Callable[..., Any], arguments: list[Any], keywords: dict[str, Any], node: ast.Call
) -> Any:
    name, written = ast.unparse(node.func), ast.unparse(node)
    try:
        signature = inspect.signature(function)
        bound = signature.bind(*arguments, **keywords).arguments
    except (TypeError, ValueError):
        raise UserError(f"{written} does not fit: write {usage(name, function)}.") from None
    for parameter, value in bound.items():
        wanted = signature.parameters[parameter].annotation
        if wanted is int and not isinstance(value, int):
            raise UserError(f"In {written}, {parameter} must be a whole number.")
        if get_origin(wanted) is Callable and not accepts(value, len(wanted.__args__) - 1):
            raise UserError(f"In {written}, {parameter} must be a strategy, such as stop_at(16).")
    try:
        return function(*arguments, **keywords)
    except UserError:
        raise
    except Exception as error:
        raise UserError(f"{written} raises {type(error).__name__} ({error}).") from error


def usage(name: str, thing: Any) -> str:
    """How a name is written: `louis` bare, since it is a strategy, but `stop_at(n)`."""
    if not inspect.isroutine(thing):
        return name
    with contextlib.suppress(ValueError):
        parameters = list(inspect.signature(thing).parameters)
        if parameters[:1] not in (["hand"], ["view"]):
            return f"{name}({', '.join(parameters)})"
    return name


def _known(names: KnownNames) -> str:
    listed = ", ".join(usage(name, names[name]) for name in sorted(names))
    return f"The names known are: {listed or 'none'}."


def _help(names: KnownNames) -> str:
    return f"Write names, whole numbers and calls, FILE.py:NAME or FILE.scm:NAME. {_known(names)}"


def _run_file(path: Path) -> dict[str, Any]:
    """The functions that a file defines. It runs as on import, and can import its neighbours."""
    module = sys.modules["twentyone_strategy_file"] = ModuleType("twentyone_strategy_file")
    module.__file__ = str(path)
    sys.path.append(str(path.resolve().parent))
    try:
        with contextlib.redirect_stdout(sys.stderr):  # its prints are no part of our output
            exec(compile(decode(path.read_bytes()), str(path), "exec"), vars(module))
    except (Exception, SystemExit) as error:
        frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename == str(path)]
        line = frames[-1].lineno if frames else getattr(error, "lineno", None)
        where = f"{path}, line {line}" if line else f"{path}"
        reason = error.msg if isinstance(error, SyntaxError) else error
        raise UserError(f"{where}: {type(error).__name__} ({reason}). Fix that first.") from error
    return {name: thing for name, thing in vars(module).items() if _is_own(name, thing)}


def _is_own(name: str, thing: object) -> bool:
    """Is it a function of the file's, and not just the library's under its usual name?"""
    return callable(thing) and not is_imported(name, thing) and not name.startswith("__")
