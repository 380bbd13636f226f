"""Bytecode for what Python imports as it starts, so that no student's browser has to compile it.

Only the same Python can write it, so the pinned Pyodide runs `compiling.py` under Node. Every
source file stays beside its bytecode, for tracebacks and for whatever else reads lines.
"""

import hashlib
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from twentyone.publishing.site.lite import LOCK, Files, unzipped
from twentyone.publishing.site.parts import cache_folder
from twentyone.publishing.wheel import zipped
from twentyone.support.files import write_atomically

_COMPILING = Path(__file__).with_name("compiling.py")
_RUN_IT = """
import { readFileSync, writeFileSync } from "node:fs";
import { loadPyodide } from "./pyodide/pyodide.mjs";
const lock = JSON.parse(readFileSync("%s", "utf8"));
const pyodide = await loadPyodide({ packages: Object.keys(lock.packages) });
pyodide.runPython(readFileSync("compiling.py", "utf8"));
writeFileSync("bytecode.zip", pyodide.FS.readFile("/bytecode.zip"));
"""


def bytecode_for(python: Files) -> Files:
    """The bytecode that these files of Pyodide need, by the source's path within its zip or wheel.

    The last three results are kept in the cache. Without a Node that works, there is none.
    """
    kept = cache_folder() / f"bytecode-{_digest_of_sources(python)}.zip"
    if kept.is_file():
        return unzipped(kept.read_bytes())
    print("Compiling Python's start, which takes about half a minute.", flush=True)
    try:
        archive = _compiled(python)
    except OSError as error:
        print(f"{error}\nThe site will work, but it will take about twice as long to start.")
        return {}
    for older in sorted(cache_folder().glob("bytecode-*.zip"), key=os.path.getmtime)[:-2]:
        older.unlink(missing_ok=True)
    write_atomically(kept, archive)
    return unzipped(archive)


def _digest_of_sources(python: Files) -> str:
    digest = hashlib.sha256()
    for name, archive in python.items():
        if name.endswith((".whl", ".zip")):
            for path, content in unzipped(archive).items():
                if path.endswith(".py"):
                    digest.update(path.encode() + content)
    return digest.hexdigest()[:12]


def _compiled(python: Files) -> bytes:
    node = shutil.which("node")
    if not node:
        raise OSError("Compiling needs Node.js, which is not installed.")
    scripts = {"run.mjs": (_RUN_IT % LOCK).encode(), "compiling.py": _COMPILING.read_bytes()}
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "pyodide").mkdir()
        for name, content in (python | scripts).items():
            Path(scratch, name).write_bytes(content)
        run = subprocess.run([node, "run.mjs"], cwd=scratch, capture_output=True)
        if run.returncode:
            said = run.stderr.decode(errors="replace").strip()[-600:]
            raise OSError(f"Node.js could not compile it, and may be too old. It said:\n{said}")
        return Path(scratch, "bytecode.zip").read_bytes()


def with_bytecode(archive: bytes, bytecode: Files, is_unpacked: bool) -> bytes:
    """Python looks for bytecode beside the source in a zip, and in `__pycache__` in a folder."""
    files = unzipped(archive)
    if bytecode:  # Pygments knows hundreds of languages, which would be a megabyte of each visit
        unused = {name for name in files if name.startswith("pygments/lexers/")} - bytecode.keys()
        files = {name: content for name, content in files.items() if name not in unused}
    for source in sorted(files.keys() & bytecode.keys()):
        folder, slash, module = source.removesuffix(".py").rpartition("/")
        if is_unpacked:
            files[f"{folder}{slash}__pycache__/{module}.cpython-314.pyc"] = bytecode[source]
        else:
            files[f"{source}c"] = bytecode[source]
    return zipped(files)
