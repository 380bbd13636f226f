"""JupyterLite and Pyodide as the files of a site. Their packages hold them ready built."""

import hashlib
import io
import json
import tarfile
import zipfile
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from twentyone.grading.types import File
from twentyone.publishing.site.parts import found

Files = dict[str, bytes]  # by path
Wheels = dict[str, File]  # by the name of the package

KERNEL = "@jupyterlite/pyodide-kernel-extension"
LOCK = "pyodide/pyodide-lock.json"
STANDARD_LIBRARY = "pyodide/python_stdlib.zip"
_DISTRIBUTION = "https://cdn.jsdelivr.net/pyodide/v{version}/full/"
RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")
_APP = ("build/", "lab/", "config-utils.js", "icon-", "jupyter-lite.", "manifest", "service-worker")


def part(parts: Mapping[str, bytes], project: str) -> bytes:
    return next(content for name, content in parts.items() if name.startswith(f"{project}-"))


def by_package(wheels: Files) -> Wheels:
    return {name.partition("-")[0].replace("_", "-"): File(name, wheels[name]) for name in wheels}


def configured(config: Mapping[str, object], **more: object) -> bytes:
    """A jupyter-lite.json."""
    return json.dumps({"jupyter-config-data": {**config, **more}}, indent=1).encode()


def unzipped(wheel: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(wheel)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def _unpacked(pack: bytes) -> Files:
    """The files of an npm package."""
    with tarfile.open(fileobj=io.BytesIO(pack)) as archive:
        files = ((entry.name, archive.extractfile(entry)) for entry in archive)
        return {name.removeprefix("package/"): file.read() for name, file in files if file}


def application(core: bytes, extension_wheels: Iterable[bytes]) -> tuple[Files, dict[str, Any]]:
    """JupyterLab with these extensions, and the configuration that goes with it."""
    [pack] = (content for name, content in unzipped(core).items() if name.endswith(".tgz"))
    files = {name: content for name, content in _unpacked(pack).items() if name.startswith(_APP)}
    extensions, settings = [], []
    for name, content in (file for wheel in extension_wheels for file in unzipped(wheel).items()):
        if path := name.partition("/share/jupyter/labextensions/")[2]:
            files[f"extensions/{path}"] = content
            package, _, schema = path.removesuffix(".json").partition("/schemas/")
            if path.endswith("/package.json"):
                about = json.loads(content)
                extensions.append({"name": about["name"], **about["jupyterlab"]["_build"]})
            elif schema and path.endswith(".json"):
                plugin = {"id": f"{package}:{Path(schema).name}", "schema": json.loads(content)}
                settings.append({**plugin, "raw": "{}", "settings": {}, "version": ""})
    files["build/schemas/all_federated.json"] = json.dumps(settings).encode()
    config = json.loads(files.pop("jupyter-lite.json"))["jupyter-config-data"]
    files = {name: content for name, content in files.items() if not name.endswith(".map")}
    return files, config | {"federated_extensions": extensions}


def python(pack: bytes, wheels: Wheels, borrowed: Iterable[str], copies: Sequence[Path]) -> Files:
    """Pyodide, with a lock of these wheels and of the `borrowed` packages of its distribution.

    A borrowed package is in the site if there is a copy of it, and otherwise stays on their server.
    """
    runtime = _unpacked(pack)
    lock = json.loads(runtime["pyodide-lock.json"])
    address = _DISTRIBUTION.format(version=json.loads(runtime["package.json"])["version"])
    theirs, ours = lock["packages"], {name: _entry(name, *wheel) for name, wheel in wheels.items()}
    files, wanted = (
        {name: runtime[name] for name in RUNTIME} | dict(wheels.values()),
        list(borrowed),
    )
    for name in wanted:
        if name not in ours:
            entry = theirs[name]
            copy = found({entry["file_name"]: entry["sha256"]}, copies)
            files |= copy
            place = entry["file_name"] if copy else address + entry["file_name"]
            ours[name] = entry | {"file_name": place, "imports": []}
            wanted += entry["depends"]
    files = {f"pyodide/{name}": content for name, content in files.items()}
    return files | {LOCK: json.dumps(lock | {"packages": ours}).encode()}


def _entry(name: str, file: str, wheel: bytes) -> dict[str, object]:
    """It lists no imports, since `libraries.py` loads whatever is not there from the start."""
    return {
        "name": name,
        "version": file.split("-")[1],
        "file_name": file,
        "sha256": hashlib.sha256(wheel).hexdigest(),
        "install_dir": "site",
        "package_type": "package",
        "depends": [],
        "imports": [],
    }
