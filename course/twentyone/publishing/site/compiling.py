"""In Pyodide, while a site is built: start as a kernel does, and compile all that this imported."""

import sys
import zipfile
from contextlib import suppress
from importlib import import_module, util
from marshal import dumps
from pkgutil import walk_packages
from typing import Any

_NEVER_CHECKED = (1).to_bytes(4, "little")  # a flag of PEP 552: the source is not read to compare
_MODULES = ("publishing.site.kernel", "publishing.site.work", "publishing.progress")
_WHOLE_PACKAGES = ("chapters", "checking", "recording", "widgets")


def use_what_a_student_uses() -> None:
    shell = import_module("pyodide_kernel").ipython_shell
    shell.run_cell("import ipywidgets, piplite, tqdm.auto\n1 / 0")
    for name in _MODULES:
        import_module(f"twentyone.{name}")
    for name in _WHOLE_PACKAGES:
        package = import_module(f"twentyone.{name}")
        for module in walk_packages(package.__path__, f"{package.__name__}."):
            with suppress(ImportError):  # it needs a library that is loaded at first use
                import_module(module.name)


def write_bytecode(path: str) -> None:
    specs: list[Any] = [getattr(module, "__spec__", None) for module in list(sys.modules.values())]
    by_file = {spec.origin: spec for spec in specs if spec and str(spec.origin).endswith(".py")}
    with zipfile.ZipFile(path, "w") as archive:
        for file, spec in sorted(by_file.items()):
            source = spec.loader.get_data(file)
            code = compile(source, file, "exec", dont_inherit=True)
            header = util.MAGIC_NUMBER + _NEVER_CHECKED + util.source_hash(source)
            name = file.rpartition("/site-packages/")[2].rpartition(".zip/")[2]
            archive.writestr(name, header + dumps(code))


if __name__ == "__main__":
    use_what_a_student_uses()
    write_bytecode("/bytecode.zip")
