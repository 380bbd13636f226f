"""Running statements as a Jupyter kernel does, without the second that one takes to start."""

import __future__

import ast
import builtins
import inspect
import linecache
import re
import sys
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any

from twentyone.grading.replay.magics import RUN_THEIR_CODE

_CARRIED_OVER = __future__.annotations.compiler_flag


def do_nothing(*arguments: object, **options: object) -> None:
    pass


class Shell:
    """A fresh `__main__`, and the part of IPython's shell that can change it."""

    def __init__(self) -> None:
        self.main = ModuleType("__main__")
        self.namespace = self.user_ns = vars(self.main)
        self.namespace.update(__shell__=lambda: self, __shown__=_remember)
        self.events = SimpleNamespace(register=do_nothing)
        self._flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
        self._lines: dict[str, list[str]] = {}

    def run(self, source: str, file: str, first_line: int = 1, is_shown: bool = False) -> None:
        lines, new = self._lines.setdefault(file, []), [f"{line}\n" for line in source.split("\n")]
        lines += ["\n"] * (first_line - 1 - len(lines))
        lines[first_line - 1 : first_line - 1 + len(new)] = new
        linecache.cache[file] = (len(source), None, lines, file)
        tree = ast.parse("\n" * (first_line - 1) + source, file)
        if "get_ipython" in source:
            _ask_for_this_shell(tree)
        if is_shown and not source.rstrip().endswith(";"):
            _remember_the_last_value(tree)
        code = compile(tree, file, "exec", self._flags, dont_inherit=True)
        self._flags |= code.co_flags & _CARRIED_OVER
        result = eval(code, self.namespace)
        if code.co_flags & inspect.CO_COROUTINE:
            import asyncio

            asyncio.run(result)

    # IPython turns magics and `!` lines into calls of these methods.

    def run_line_magic(self, magic: str, line: str) -> Any:
        if magic in RUN_THEIR_CODE:
            try:
                code = compile(line.strip(), "<magic>", "eval")
            except SyntaxError:
                code = compile(line.strip(), "<magic>", "exec")
            return eval(code, self.namespace, sys._getframe(1).f_locals)
        if magic == "run":
            name = re.sub(r"^(-\w+\s+)*", "", line.strip()).strip("'\"")
            path = Path(name if name.endswith(".py") else f"{name}.py")
            self.run(path.read_text(encoding="utf-8"), f"<{path}>")
        elif magic == "reset" and "-f" in line.split():
            for name in [name for name in self.namespace if not name.startswith("__")]:
                del self.namespace[name]
        return None

    def run_cell_magic(self, magic: str, line: str, body: str) -> None:
        if magic in RUN_THEIR_CODE:
            self.run(body, "<magic>")
        elif magic in ("writefile", "file"):
            *options, name = line.split()
            with open(name, "a" if "-a" in options else "w", encoding="utf-8") as file:
                file.write(body)

    def magic(self, line: str) -> None:
        magic, _, rest = line.lstrip("%").partition(" ")
        self.run_line_magic(magic, rest)

    def getoutput(self, command: str) -> list[str]:
        return []

    system = do_nothing


def _remember(value: object) -> None:
    """As IPython does. Among the built-ins, these give way to a student's own `_`."""
    if value is not None:
        names = vars(builtins)
        names.update({"_": value, "__": names.get("_"), "___": names.get("__")})


def _remember_the_last_value(tree: ast.Module) -> None:
    if tree.body and isinstance(last := tree.body[-1], ast.Expr):
        remember = ast.copy_location(ast.Name("__shown__", ast.Load()), last)
        last.value = ast.copy_location(ast.Call(remember, [last.value], []), last)


def _ask_for_this_shell(tree: ast.AST) -> None:
    """Wherever `get_ipython` was imported from, calling it gives this shell."""
    for node in ast.walk(tree):
        match node:
            case ast.Call(ast.Name("get_ipython") | ast.Attribute(_, "get_ipython")):
                node.func = ast.copy_location(ast.Name("__shell__", ast.Load()), node.func)
