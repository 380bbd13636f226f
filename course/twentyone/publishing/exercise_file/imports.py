"""How the students' file imports what the instructor's file got from a library."""

import ast
import sys
from types import ModuleType

_DOORS = ("twentyone.exercises", "twentyone")  # public, so they hold in later releases
_DATA = (type(None), bool, int, float, complex, str, bytes)


class Imports:
    def __init__(self, tree: ast.Module) -> None:
        """`tree` is the instructor's file, whose own imports are preferred."""
        self.of_the_future: list[str] = []
        self._packages: list[str] = []  # as in `import os.path`
        self._sources: list[tuple[str, str]] = []  # a module, and a name in it or "*"
        for node in ast.walk(tree):
            match node:
                case ast.ImportFrom("__future__"):
                    self.of_the_future.append(ast.unparse(node))
                case ast.ImportFrom(str(module), aliases):
                    self._sources += [(module, alias.name) for alias in aliases]
                case ast.Import(aliases):
                    self._packages += [alias.name for alias in aliases if not alias.asname]

    def line_for(self, value: object, name: str) -> str:
        """The import that gives this value this name, or nothing if no library has it."""
        if type(value) in _DATA:
            return ""
        if isinstance(value, ModuleType):
            if value.__name__ != name:
                return f"import {value.__name__} as {name}"
            inside = (each for each in self._packages if each.startswith(f"{name}."))
            return "import " + ", ".join(dict.fromkeys([name, *inside]))
        own_name = str(getattr(value, "__name__", ""))
        homes = [*_DOORS, str(getattr(value, "__module__", None)), "builtins", "types"]
        for module, called in [*self._sources, *((home, own_name) for home in homes)]:
            called = name if called == "*" else called
            if getattr(sys.modules.get(module), called, None) is value:
                return f"from {module} import {called}" + (f" as {name}" if name != called else "")
        return ""
