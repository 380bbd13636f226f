"""Writing live values out as a Python program that makes them again.

Data is written as it is now, whatever computed it. A function or a class is written as its source,
and brings with it each global name that it looks up, and no other.
"""

import ast
import copyreg
import inspect
import math
import sys
from collections.abc import Iterable, Iterator
from itertools import chain, count
from pathlib import PurePath
from types import FunctionType, ModuleType
from typing import Any

from twentyone.publishing.exercise_file import source
from twentyone.publishing.exercise_file.imports import Imports

_DEEPEST = 50  # brackets in one expression; Python's parser stops at 200
_LITERALS = (type(None), type(...), bool, int, float, complex, str, bytes, range)
_CONTAINERS = (list, tuple, set, frozenset, dict)


class Unwritable(Exception):
    """A value that no code of ours can make again. The message describes it."""


class HandoutProgram:
    """Ask for the `expression` of each value, `add` what uses them, and then take the `text`."""

    def __init__(self, module: ModuleType, tree: ast.Module) -> None:
        self._globals, self._tree = vars(module), tree
        self._imports = Imports(tree)
        self._import_lines: list[str] = []
        self._statements: list[str] = []
        self._needed: set[str] = set()  # the global names that are written, or being written
        self._taken = set(self._globals)
        self._named: dict[int, tuple[object, str]] = {}  # by id; holding the value keeps its id
        self._open: list[int] = []  # the ids of the values whose parts are being written
        self.functions: dict[str, object] = {}  # the file's own code that was written, by label

    @property
    def text(self) -> str:
        imports = "\n".join([*self._imports.of_the_future, *sorted(set(self._import_lines))])
        return "\n\n".join([imports, *self._statements]) + "\n"

    def add(self, statement: str) -> None:
        self._statements.append(statement)

    def has(self, value: object) -> bool:
        return id(value) in self._named

    def name(self, value: object, wish: str, expression: str) -> str:
        """Give the value a name that is free, under which it is known from now on."""
        name = self._free_name(wish)
        self.add(f"{name} = {expression}")
        self._named[id(value)] = value, name
        return name

    def _free_name(self, wish: str) -> str:
        names = (f"{wish}_{number}" if number > 1 else wish for number in count(1))
        name = next(name for name in names if name not in self._taken)
        self._taken.add(name)
        return name

    # Global names

    def need(self, names: Iterable[str]) -> None:
        """Bind these names as the instructor's file binds them, where it does."""
        for name in names:
            if name in self._globals and name not in self._needed and not name.startswith("__"):
                self._needed.add(name)
                self._bind(name, self._globals[name])

    def _bind(self, name: str, value: Any) -> None:
        statement = source.statement_that_binds(self._tree, name)
        if line := self._imports.line_for(value, name):
            self._import_lines.append(line)
        elif id(value) in self._named:
            self.add(f"{name} = {self._named[id(value)][1]}")
        elif isinstance(statement, source.Definition) and _is_more_than_a_def(statement):
            self._as_written(name, value, statement)
        elif isinstance(statement, ast.Assign | ast.AnnAssign) and isinstance(value, PurePath):
            self._as_written(name, value, statement)  # it may be a path on the instructor's disk
        else:
            try:
                self._by_value(name, value)
            except Unwritable:
                if not isinstance(statement, ast.Assign | ast.AnnAssign):
                    raise
                self._as_written(name, value, statement)
        if callable(value):
            for attribute in source.attributes_set_on(self._tree, name):
                self.add(f"{name}.{attribute} = {self.expression(getattr(value, attribute))}")

    def _by_value(self, name: str, value: Any) -> None:
        if isinstance(value, FunctionType):
            self._function(value, name)
        elif type(value) in (*_LITERALS, *_CONTAINERS):
            self.add(f"{name} = {self.expression(value)}")
            if type(value) in (list, set, dict):  # it can be changed, so there must be only one
                self._named[id(value)] = value, name
        else:
            self.add(f"{name} = {self._object(value)}")

    def _as_written(self, name: str, value: object, statement: ast.stmt) -> None:
        if isinstance(statement, source.Definition):
            self.functions[name] = value
        self._add_code(ast.unparse(source.bare(statement)), value, name)

    def _add_code(self, code: str, value: object, name: str) -> None:
        """Add a statement that binds the name, with all the global names that it looks up."""
        now, later = source.names_read(code)
        self.need(now)
        self.add(code)
        self._named[id(value)] = value, name
        self.need(later)

    # Values

    def expression(self, value: Any) -> str:
        """Code for the value. What that code needs is added to the program first."""
        if type(value) in _LITERALS:
            return _literal(value)
        if id(value) in self._named:
            return self._named[id(value)][1]
        if type(value) in _CONTAINERS:
            code = self._container(value)
            is_deep = len(self._open) % _DEEPEST == _DEEPEST - 1
            return self.name(value, "_part", code) if is_deep else code
        for name, held in self._globals.items():
            if held is value and name not in self._needed and not name.startswith("_"):
                self.need([name])
                self._named.setdefault(id(value), (value, name))
                return name
        name = self._free_name(_wish_for(value))
        if line := self._imports.line_for(value, name):
            self._import_lines.append(line)
            self._named[id(value)] = value, name
            return name
        self._taken.remove(name)
        return self._function(value) if isinstance(value, FunctionType) else self._object(value)

    def _each(self, owner: object, parts: Iterable[Any]) -> list[str]:
        # A value may be met once inside itself, by way of a function that it holds.
        if self._open.count(id(owner)) > 1:
            raise Unwritable(f"a {type(owner).__name__} that holds itself")
        self._open.append(id(owner))
        try:
            return [self.expression(part) for part in parts]
        finally:
            self._open.pop()

    def _container(self, value: Any) -> str:
        items = self._each(value, value)
        if type(value) is dict:
            pairs = zip(items, self._each(value, value.values()), strict=True)
            return "{" + ", ".join(f"{key}: {item}" for key, item in pairs) + "}"
        if type(value) is list:
            return f"[{', '.join(items)}]"
        if type(value) is tuple:
            return f"({items[0]},)" if len(items) == 1 else f"({', '.join(items)})"
        if type(value) is set and items:
            return "{" + ", ".join(sorted(items)) + "}"
        return f"{type(value).__name__}([{', '.join(sorted(items))}])"

    def _call(self, owner: object, maker: object, *arguments: object) -> str:
        function, *given = self._each(owner, [maker, *arguments])
        return f"{function}({', '.join(given)})"

    def _object(self, value: Any) -> str:
        """Any other value is made in the steps that `copy` and `pickle` would take."""
        kind = type(value)
        if isinstance(value, type):
            return self._class(value)
        if isinstance(value, tuple) and hasattr(kind, "_fields"):
            return self._call(value, kind, *value)
        if isinstance(value, PurePath):
            return self._call(value, sys.modules["pathlib"].Path, value.as_posix())
        if kind.__module__ == "numpy" and hasattr(value, "dtype"):  # its steps differ by version
            array = self._call(value, sys.modules["numpy"].array, value.tolist(), value.dtype.str)
            return array if kind.__name__ == "ndarray" else f"{array}[()]"
        if hasattr(value, "cache_parameters"):
            cache = self._call(value, sys.modules["functools"].lru_cache, *_cache_options(value))
            return f"{cache}({self.expression(value.__wrapped__)})"
        try:
            steps = copyreg.dispatch_table.get(kind, lambda each: each.__reduce_ex__(4))(value)
        except TypeError:
            steps = ""
        if isinstance(steps, str):
            raise Unwritable(f"a {kind.__name__}")
        return self._made_in(value, *steps)

    def _made_in(
        self,
        value: object,
        maker: Any,
        arguments: tuple[Any, ...],
        state: Any = None,
        items: Iterator[Any] | None = None,
        pairs: Iterator[Any] | None = None,
    ) -> str:
        if getattr(maker, "__name__", "") == "__newobj__":
            given = self._each(value, arguments)
            code = f"{given[0]}.__new__({', '.join(given)})"
        else:
            code = self._call(value, maker, *arguments)
        if state is None and items is None and pairs is None:
            return code
        name = self.name(value, f"_{type(value).__name__.lower()}", code)
        if state is not None and hasattr(value, "__setstate__"):
            self.add(f"{name}.__setstate__({self.expression(state)})")
        elif state is not None:
            attributes, slots = state if isinstance(state, tuple) else (state, {})
            if attributes:
                self.add(f"vars({name}).update({self.expression(dict(attributes))})")
            for slot, held in slots.items():
                self.add(f"object.__setattr__({name}, {slot!r}, {self.expression(held)})")
        if items is not None:
            self.add(f"{name}.extend({self.expression(list(items))})")
        for key, item in pairs or ():
            self.add(f"{name}[{self.expression(key)}] = {self.expression(item)}")
        return name

    # Code

    def _class(self, kind: type) -> str:
        """A class that no global name holds. It is defined inside a function, to keep its name."""
        node = source.class_in(self._tree, kind)
        if node is None and issubclass(kind, tuple) and hasattr(kind, "_fields"):
            maker = sys.modules["collections"].namedtuple
            return self.name(
                kind, kind.__name__, self._call(kind, maker, kind.__name__, kind._fields)
            )
        if node is None or kind.__module__ != self._globals["__name__"]:
            raise Unwritable(f"the class {kind.__name__}")
        methods = [each for each in vars(kind).values() if isinstance(each, FunctionType)]
        around = {name: held for each in methods for name, held in _closure(each).items()}
        self.functions[kind.__qualname__.replace("<locals>.", "")] = kind
        name = self._free_name(f"_{kind.__name__}")
        return self._in_a_maker(kind, name, source.bare(node), around)

    def _function(self, function: FunctionType, name: str = "") -> str:
        """Write its source. `name` is the global name that it must get, if there is one."""
        is_own = function.__globals__ is self._globals
        found = source.function_in(self._tree if is_own else _tree_of(function), function)
        if found is None:
            raise Unwritable(f"the function {function.__name__}, whose source is not at hand")
        node = source.bare(found)
        self._settle_defaults(node, function)
        around = _closure(function)
        if not isinstance(node, ast.Lambda):
            node.decorator_list = []  # this is the bare function; what they return is written apart
        if is_own:
            label = name or function.__code__.co_qualname.replace("<locals>.", "")
            self.functions[label.replace("<lambda>", f"lambda (line {found.lineno})")] = function
        else:  # a library made it, as `stop_at(17)` does, and its global names are the library's
            read = chain(*source.names_read(function.__code__))
            around |= {n: function.__globals__[n] for n in read if n in function.__globals__}
        code, is_renamed = ast.unparse(node), function.__name__ != function.__code__.co_name
        if isinstance(node, ast.Lambda) and not (around or name or is_renamed):
            self.need(source.names_read(code)[1])
            return code
        if not around and not isinstance(node, ast.Lambda) and node.name == name:
            self._add_code(code, function, name)
        else:
            name = name or self._free_name(f"_{_wish_for(function)}")
            self._in_a_maker(function, name, node, around)
        if is_renamed:
            self.add(f"{name}.__name__ = {function.__name__!r}")
        return name

    def _settle_defaults(self, node: source.FunctionNode, function: FunctionType) -> None:
        """Its defaults are written as the values that they had, not as the code that gave them."""

        def as_node(value: object) -> ast.expr:
            return ast.parse(self._each(function, [value])[0], mode="eval").body

        keywords = function.__kwdefaults__ or {}
        node.args.defaults = [as_node(value) for value in function.__defaults__ or ()]
        node.args.kw_defaults = [
            as_node(keywords[each.arg]) if each.arg in keywords else None
            for each in node.args.kwonlyargs
        ]

    def _in_a_maker(
        self, value: object, name: str, node: ast.stmt | ast.Lambda, around: dict[str, Any]
    ) -> str:
        """Define it inside a function, whose parameters are the variables that were around it."""
        own_name = getattr(node, "name", "")
        for itself in (own_name, "__class__"):  # the definition binds these anew
            if around.get(itself) is value:
                del around[itself]
        maker = self._free_name(f"_make_{name.lstrip('_')}")
        [outer] = ast.parse(f"def {maker}({', '.join(around)}): pass").body
        assert isinstance(outer, ast.FunctionDef)
        if isinstance(node, ast.Lambda):
            outer.body = [ast.Return(node)]
        else:
            outer.body = [node, ast.Return(ast.Name(own_name))]
        given = self._each(value, around.values())
        code = f"{ast.unparse(outer)}\n{name} = {maker}({', '.join(given)})"
        if not isinstance(node, source.FunctionNode):  # the body of a class runs at once
            self.need(source.names_read(code)[1])
        self._add_code(code, value, name)
        return name


def _is_more_than_a_def(statement: source.Definition) -> bool:
    return isinstance(statement, ast.ClassDef) or bool(statement.decorator_list)


def _cache_options(function: Any) -> tuple[object, object]:
    options = function.cache_parameters()
    return options["maxsize"], options["typed"]


def _closure(function: FunctionType) -> dict[str, Any]:
    cells = zip(function.__code__.co_freevars, function.__closure__ or (), strict=True)
    try:
        return {name: cell.cell_contents for name, cell in cells}
    except ValueError:
        raise Unwritable(
            f"the function {function.__name__}, which uses an unset variable"
        ) from None


def _tree_of(function: FunctionType) -> ast.Module:
    try:
        return ast.parse("".join(inspect.findsource(function.__code__)[0]))
    except OSError:
        return ast.parse("")


def _wish_for(value: object) -> str:
    name = str(getattr(value, "__name__", "")).rpartition(".")[2]
    return name if name.isidentifier() else "function"


def _literal(value: Any) -> str:
    if isinstance(value, float) and not math.isfinite(value):
        return f'float("{value}")'
    if isinstance(value, complex):
        return f"complex({_literal(value.real)}, {_literal(value.imag)})"
    if isinstance(value, int) and value.bit_length() > 10_000:
        return hex(value)  # Python refuses so many decimal digits
    if isinstance(value, str) and "\n" in value:
        is_simple = value.replace("\n", "").isprintable() and "\\" not in value
        if is_simple and '"""' not in value and not value.endswith('"'):
            return f'"""{value}"""'
    return repr(value)
