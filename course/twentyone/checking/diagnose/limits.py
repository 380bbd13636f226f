"""What keeps edited code from harm: its work is counted, its values are weighed, it has no files.

All is counted in steps, so a trial ends at the same place on every machine. A step is a call, a
loop's turn, an item of an iterator that may be endless, or 50 items of a large new value.
The guard counts steps by tracing, which takes fifteen times as long as the code itself. Edited
code is compiled here anyway, so the counting is written into it.
"""

import ast
import builtins
import itertools
import logging
import math
import os
import sys
import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, lru_cache, partial
from operator import length_hint
from types import CodeType, ModuleType
from typing import Any, NoReturn

from twentyone.support.budget import OutOfTime
from twentyone.support.whose import is_students

UNBOUNDED_MODULES = (itertools, math)  # they offer endless work in one call
_ITEMS_A_STEP = 50
_LARGEST_FREE = 200  # a value of no more items, or bits, takes no step
_LARGEST = 1_000_000  # items in one value, or bits in one number
_SIZED = frozenset({str, bytes, list, tuple, set, dict})
_MAY_BE_ENDLESS = {"count", "cycle", "repeat", "product", "permutations", "combinations"}
_MAY_BE_ENDLESS |= {"combinations_with_replacement"}
_SERIAL_NUMBERS = itertools.count()  # by which an error can be traced to its piece
_GROWING_METHODS = {"extend", "join", "replace", "format"}


class OutOfSteps(OutOfTime):
    """The steps are used up. If the code catches this, its next step raises it again."""


def _give_up() -> NoReturn:
    raise OutOfSteps


class Meter:
    """The steps of one rebuilt program, and the built-in names through which it takes them."""

    def __init__(self, steps: int) -> None:
        self.builtins: dict[str, Any] = vars(builtins) | {
            "range": self._range,
            "iter": self._iter,
            "pow": self._pow,
            "__weighed__": self._weighed,
            "__items__": self._items,
            "__times__": self._times,
            "__power__": self._pow,
            "__shift__": self._shift,
            "__tried__": _tried,
        }
        self.builtins.pop("get_ipython", None)
        self._given, self._left = 0, itertools.repeat(True, 0)
        self.allow(steps)

    def allow(self, steps: int) -> None:
        """From now on it may take so many steps, whatever was left."""
        self._given += steps - length_hint(self._left)
        self._count_down_from(steps)

    @property
    def taken(self) -> int:
        return self._given - length_hint(self._left)

    @property
    def is_spent(self) -> bool:
        return length_hint(self._left) == 0

    def _count_down_from(self, steps: int) -> None:
        # `__step__()` gives True so many times, and after that calls `_give_up`. It is made of
        # built-in iterators, as they are quicker than a function.
        self._left = itertools.repeat(True, steps)
        self.builtins["__step__"] = itertools.chain(self._left, iter(_give_up, None)).__next__

    def _spend(self, items: int) -> None:
        """Pay for a value of this size, or refuse it."""
        if items > _LARGEST_FREE:
            left = length_hint(self._left) - items // _ITEMS_A_STEP
            if left <= 0 or items > _LARGEST:
                self._count_down_from(0)
                _give_up()
            self._count_down_from(left)

    def _weighed(self, value: Any) -> Any:
        if type(value) is int:
            if value.bit_length() > _LARGEST_FREE:
                self._spend(value.bit_length())
        elif type(value) in _SIZED and len(value) > _LARGEST_FREE:
            self._spend(len(value))
        return value

    def _items(self, items: Any) -> Any:
        """What is about to be added to a collection, which may be that collection itself."""
        if type(items) is not int and hasattr(items, "__next__"):
            return self.counted(items)
        return self._weighed(items)

    def counted(self, iterator: Iterator[Any]) -> Iterator[Any]:
        """The same items, with a step taken for each."""
        return itertools.compress(iterator, iter(lambda: self.builtins["__step__"](), None))

    def _times(self, left: Any, right: Any) -> Any:
        for sequence, times in ((left, right), (right, left)):
            if type(sequence) in _SIZED and isinstance(times, int):
                self._spend(len(sequence) * times)
        return self._weighed(left * right)

    def _pow(self, base: Any, exponent: Any, *modulus: Any) -> Any:
        if isinstance(base, int) and isinstance(exponent, int) and not modulus and abs(base) > 1:
            self._spend(base.bit_length() * exponent)
        return pow(base, exponent, *modulus)

    def _shift(self, number: Any, places: Any) -> Any:
        if isinstance(places, int):
            self._spend(places)
        return number << places

    def _range(self, *bounds: Any) -> range:
        numbers = range(*bounds)
        self._spend((numbers.stop - numbers.start) // numbers.step)
        return numbers

    def _iter(self, source: Any, *last: Any) -> Any:
        return self.counted(iter(source, *last)) if last else iter(source)

    def factorial(self, number: Any) -> int:
        if isinstance(number, int):
            self._spend(number * number.bit_length())
        return math.factorial(number)


def bounded_module(module: ModuleType, meter: Meter) -> ModuleType:
    """The module, or a stand-in for it that takes steps."""
    if module not in UNBOUNDED_MODULES:
        return module
    stand_in = ModuleType(module.__name__)
    vars(stand_in).update(vars(module))
    if module is math:
        vars(stand_in)["factorial"] = meter.factorial
    else:
        for name in _MAY_BE_ENDLESS:
            vars(stand_in)[name] = partial(_counted, meter, getattr(itertools, name))
    return stand_in


def _counted(meter: Meter, make: Callable[..., Any], /, *given: Any, **named: Any) -> Any:
    return meter.counted(make(*given, **named))


@lru_cache(maxsize=256)
def compiled_with_steps(text: str) -> CodeType | None:
    """Code that takes its steps from a Meter. None if the text is no Python.

    Call it within `no_files()`, which keeps Python's warnings about odd code from the student.
    """
    try:
        return with_steps(ast.parse(text))
    except (SyntaxError, ValueError, RecursionError):
        return None


def with_steps(tree: ast.Module) -> CodeType:
    file = f"<edited {next(_SERIAL_NUMBERS)}>"
    return compile(_with_steps(tree), file, "exec", dont_inherit=True)


_LEAVES = frozenset({ast.Name, ast.Constant, ast.alias, ast.arg})
_NOT_NODES = frozenset({"ctx", "op", "ops", "name", "attr", "names", "type_comment", "arg"})
_CHECKED_FIRST = {ast.Mult: "__times__", ast.Pow: "__power__", ast.LShift: "__shift__"}


@cache
def _fields_with_nodes(kind: type[ast.AST]) -> tuple[str, ...]:
    if issubclass(kind, ast.pattern):  # Python allows no call inside the pattern of a `case`
        return ()
    return tuple(field for field in kind._fields if field not in _NOT_NODES)


def _with_steps(node: Any) -> Any:
    """This runs for every trial, and `ast.NodeTransformer` would take three times as long."""
    kind: Any = type(node)
    for field in _fields_with_nodes(kind):
        value = getattr(node, field, None)
        if type(value) is list:
            for place, item in enumerate(value):
                if type(item) not in _LEAVES and isinstance(item, ast.AST):
                    value[place] = _with_steps(item)
        elif type(value) not in _LEAVES and isinstance(value, ast.AST):
            setattr(node, field, _with_steps(value))
    if kind in (ast.FunctionDef, ast.For, ast.While):
        node.body.insert(0, ast.Expr(_call("__step__", node), **_place(node)))
    elif kind is ast.Lambda:
        node.body = ast.BoolOp(ast.And(), [_call("__step__", node), node.body], **_place(node))
    elif kind is ast.comprehension:
        node.ifs.insert(0, _call("__step__", node.iter))
    elif kind is ast.BinOp:
        if type(node.op) in _CHECKED_FIRST:
            return _call(_CHECKED_FIRST[type(node.op)], node, node.left, node.right)
        if type(node.op) is ast.Add and ast.Constant not in (type(node.left), type(node.right)):
            return _call("__weighed__", node, node)
    elif kind is ast.AugAssign:
        return _update_with_steps(node)
    elif kind in (ast.Starred, ast.FormattedValue):
        if type(getattr(node, "ctx", None)) is not ast.Store:
            node.value = _call("__weighed__", node, node.value)
    elif kind is ast.Call and getattr(node.func, "attr", "") in _GROWING_METHODS:
        if node.func.attr == "extend" and node.args and type(node.args[0]) is not ast.Starred:
            node.args[0] = _call("__items__", node, node.args[0])
        return _call("__weighed__", node, node)
    return node


def _update_with_steps(node: ast.AugAssign) -> ast.stmt:
    """`x += y` weighs `y`. `x *= y` is first tried as `x * y`, which weighs the result."""
    if type(node.op) is ast.Add and type(node.value) is not ast.Constant:
        node.value = _call("__items__", node, node.value)
    elif type(node.op) in _CHECKED_FIRST:
        operation = ast.Name(_CHECKED_FIRST[type(node.op)], ast.Load(), **_place(node))
        before = ast.parse(ast.unparse(node.target), mode="eval").body
        node.value = _call("__tried__", node, operation, before, node.value)
    return node


def _tried(operation: Callable[[Any, Any], object], before: object, operand: object) -> object:
    if type(before) is int or type(before) in _SIZED:
        operation(before, operand)
    return operand


def _call(function: str, at: ast.AST, *arguments: ast.expr) -> ast.Call:
    place = _place(at)
    return ast.Call(ast.Name(function, ast.Load(), **place), list(arguments), [], **place)


def _place(node: Any) -> dict[str, Any]:
    return {"lineno": node.lineno, "col_offset": node.col_offset}


_THREADS_WITH_NO_FILES: list[int] = []
_REACHING_OUT = ("os.", "shutil.", "subprocess.", "socket.", "sqlite3.", "tempfile.", "webbrowser.")
_ONLY_LOOKING = ("os.listdir", "os.scandir")  # as `import` does


@contextmanager
def no_files() -> Iterator[None]:
    """Meanwhile this thread can open no file but to import a library, and start no process.

    Logging is off, since its files are open already. This guards against accidents, not attacks.
    """
    _install_audit_hook()
    level = logging.root.manager.disable
    logging.disable(sys.maxsize)
    _THREADS_WITH_NO_FILES.append(threading.get_ident())
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        _THREADS_WITH_NO_FILES.pop()
        logging.disable(level)


@cache
def _install_audit_hook() -> None:
    """Python tells such a hook of every use of a file. It cannot be taken away again."""
    sys.addaudithook(_refuse_files)


def _refuse_files(event: str, arguments: tuple[Any, ...]) -> None:
    if not _THREADS_WITH_NO_FILES:
        return
    if event == "open":
        path, _, flags = arguments
        is_allowed = not flags & (os.O_WRONLY | os.O_RDWR) and not is_students(str(path))
    else:
        is_allowed = event in _ONLY_LOOKING or not event.startswith(_REACHING_OUT)
    if not is_allowed and threading.get_ident() in _THREADS_WITH_NO_FILES:
        raise PermissionError("The search for a cause has no files.")
