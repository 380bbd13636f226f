"""Where an error happened: the student's expression, and the values of its parts."""

import ast
import builtins
import inspect
import linecache
import reprlib
import warnings
from collections.abc import Iterator
from itertools import islice
from types import FrameType, ModuleType, TracebackType
from typing import Any, NamedTuple

from twentyone.support.whose import author_of

UNKNOWN: Any = object()  # a value that only running code could tell

_BUILT_IN = (int, float, bool, str, list, tuple, dict, set, range, type(None))
_KINDS = {int: "a number", float: "a number", str: "text", dict: "a dictionary"}
_KINDS |= {bool: "a truth value", type(None): "`None`"}


class ErrorExplanation(NamedTuple):
    name: str  # of the kind of mistake, by which a class's mistakes are counted
    says: str


class ErrorScene(NamedTuple):
    """The last frame of the student's own that the error came through."""

    frame: FrameType
    node: ast.AST | None  # what Python was working out there
    around: tuple[ast.AST, ...]  # what that stands in, from the inside out
    callee: FrameType | None  # if the error came from inside somebody else's function

    def value_of(self, node: ast.AST) -> Any:
        match node:
            case ast.Constant(value=value):
                return value
            case ast.Name(id=name):
                for names in (self.frame.f_locals, self.frame.f_globals, vars(builtins)):
                    if name in names:
                        return UNKNOWN if self._may_have_changed(name) else names[name]
            case ast.Attribute(value=owner, attr=name):
                if (whole := self.value_of(owner)) is not UNKNOWN:
                    found = inspect.getattr_static(whole, name, UNKNOWN)
                    return UNKNOWN if inspect.isdatadescriptor(found) else found
            case ast.Subscript(value=owner, slice=index):
                whole, place = self.value_of(owner), self.value_of(index)
                if type(whole) in (list, tuple, str) and type(place) is int:
                    return whole[place] if -len(whole) <= place < len(whole) else UNKNOWN
        return UNKNOWN

    def _may_have_changed(self, name: str) -> bool:
        """From Python 3.12 on, a comprehension's variable is gone once an error has left it."""
        for outer in self.around:
            for loop in getattr(outer, "generators", ()):
                if any(getattr(each, "id", "") == name for each in ast.walk(loop.target)):
                    return not self.frame.f_code.co_name.endswith(("comp>", "genexpr>"))
        return False


def scene_of(error: BaseException) -> ErrorScene | None:
    steps = list(_steps(error.__traceback__))
    own = [number for number, step in enumerate(steps) if author_of(step.tb_frame) == "student"]
    if not own:
        return None
    step, deeper = steps[own[-1]], steps[own[-1] + 1 :]
    code = step.tb_frame.f_code
    position = next(islice(code.co_positions(), max(step.tb_lasti, 0) // 2, None), None)
    path = _path_to(position, "".join(linecache.getlines(code.co_filename)))
    callee = deeper[0].tb_frame if deeper else None
    return ErrorScene(step.tb_frame, path[0] if path else None, tuple(path[1:]), callee)


def _steps(step: TracebackType | None) -> Iterator[TracebackType]:
    while step:
        yield step
        step = step.tb_next


def _path_to(position: tuple[int | None, ...] | None, text: str) -> list[ast.AST]:
    """The innermost node at exactly this position, and then all that it stands in."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text)
    except (SyntaxError, ValueError):
        return []
    parents = {child: node for node in ast.walk(tree) for child in ast.iter_child_nodes(node)}
    fields = ("lineno", "end_lineno", "col_offset", "end_col_offset")
    found = [n for n in parents if tuple(getattr(n, each, -1) for each in fields) == position]
    path = found[-1:]
    while path and path[-1] in parents:
        path.append(parents[path[-1]])
    return path


def blanks_in(tree: ast.AST) -> list[ast.Name]:
    """Each `___` that is still to be filled in. IPython keeps an old result under that name."""
    names = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
    bound = {name.id for name in names if not isinstance(name.ctx, ast.Load)}
    blanks = [name for name in names if name.id.startswith("___") and not name.id.strip("_")]
    return sorted((n for n in blanks if n.id not in bound), key=lambda n: (n.lineno, n.col_offset))


def code_of(node: ast.AST) -> str:
    text = ast.unparse(node)
    return f"`{text}`" if len(text) <= 50 else f"`{text[:47]}...`"


def is_function(value: object) -> bool:
    return inspect.isroutine(value)


def kind_of(value: object) -> str:
    """As in "a list"."""
    if is_function(value):
        return "a function"
    if isinstance(value, ModuleType):
        return "a module"
    if isinstance(value, type):
        return "a class"
    name = type(value).__name__
    article = "an" if name[0].lower() in "aeiou" else "a"
    if type(value) in _BUILT_IN:
        return _KINDS.get(type(value), f"{article} {name}")
    return f"{article} `{name}` object"


class _Short(reprlib.Repr):
    def repr1(self, x: object, level: int) -> str:
        return super().repr1(x, level) if type(x) in _BUILT_IN else "..."


def value_in_words(value: object) -> str:
    """As in "the list `[1, 2]`"."""
    if value is None or type(value) not in _BUILT_IN:
        return kind_of(value)
    if type(value) is int and abs(value) > 10**30:
        return "a very large number"
    return f"the {kind_of(value).removeprefix('a ')} `{_Short().repr(value)}`"


def described(node: ast.AST, value: object) -> str:
    """As in "`cards` is the list `[1, 2]`"."""
    is_written_out = isinstance(node, ast.Constant)
    return f"{code_of(node)} is {kind_of(value) if is_written_out else value_in_words(value)}"
