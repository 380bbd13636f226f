"""In the browser: the large libraries are fetched when something first imports them.

Pyodide does this by itself only for an `import` that stands in the cell, and ours are in the
package. So a finder asks Pyodide's loader for them, which also prepares their shared libraries.
"""

import hashlib
import io
import sysconfig
import time
import zipfile
from collections.abc import Sequence
from importlib import import_module, invalidate_caches
from importlib.machinery import ModuleSpec, PathFinder
from typing import Any
from urllib.parse import urljoin

from twentyone.support.budget import uncounted
from twentyone.support.errors import OutOfReach

AT_FIRST_USE = {"numpy": "NumPy", "matplotlib": "Matplotlib", "scipy": "SciPy"}
# Pyodide's Matplotlib and SciPy are built for Pyodide's NumPy, so that one is asked for first. The
# checks must work without Pyodide's server, so the site holds another NumPy, under this name.
SPARE_NUMPY = "spare-numpy"
_RETRY = 20  # seconds before a folder that gave no answer is asked again


class Libraries:
    """A finder for `sys.meta_path`. The time that it takes is charged to nobody's code."""

    def __init__(self) -> None:
        self.pyodide, self.ffi = import_module("pyodide_js"), import_module("pyodide.ffi")
        self.lock = self.pyodide.lockfile.packages
        self.silent_since: dict[str, float] = {}  # by the address of a folder

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: object = None
    ) -> ModuleSpec | None:
        library = name.partition(".")[0]
        if library not in AT_FIRST_USE:
            return None
        if name == library:
            with uncounted():
                self._provide(library)
        spec: Any = PathFinder.find_spec(name, path)
        if spec and spec.loader:
            spec.loader.exec_module = uncounted()(spec.loader.exec_module)
        return spec or None

    def _provide(self, library: str) -> None:
        if not self._lacking(library):
            return
        if library == "numpy":
            self._provide_numpy()
        elif self._is_in_reach(library):
            self._provide("numpy")
            self._load(library)
        if self._lacking(library):
            advice = "Run this cell again when you are online."
            if library != "numpy":
                advice = f"No exercise depends on it, so you can go on. {advice}"
            raise OutOfReach(
                f"This needs {AT_FIRST_USE[library]}, which could not be fetched just now. "
                f"{advice}",
                name=library,
            )

    def _provide_numpy(self) -> None:
        if self.ffi.can_run_sync() and self._is_in_reach("numpy"):
            self._load("numpy")
        if self._lacking("numpy") and self._unpacked(SPARE_NUMPY):
            self.pyodide.loadedPackages.numpy = "default channel"  # so the loader adds no second

    def _load(self, library: str) -> None:
        """Pyodide's loader is asynchronous, and not every browser lets an import wait for it."""
        names = self.ffi.to_js(self._lacking(library))
        loading = self.pyodide.loadPackage(names, messageCallback=import_module("js").console.log)
        if not self.ffi.can_run_sync():
            raise OutOfReach(
                f"This needs {AT_FIRST_USE[library]}, which is being fetched now. Run this cell "
                "again in a moment.",
                name=library,
            )
        self.ffi.run_sync(loading)

    def _lacking(self, name: str) -> list[str]:
        """Those of this package, and of all that it needs, that are not loaded."""
        entry = getattr(self.lock, name)
        lacking = [each for other in entry.depends for each in self._lacking(other)]
        if not hasattr(self.pyodide.loadedPackages, entry.name):
            lacking.append(name)
        return lacking

    def _address_of(self, name: str) -> str:
        return urljoin(str(self.pyodide.lockfileBaseUrl), str(getattr(self.lock, name).file_name))

    def _is_in_reach(self, name: str) -> bool:
        """The loader would wait for minutes on a silent server, and nobody could stop the cell."""
        address = self._address_of(name)
        folder = urljoin(address, ".")
        if folder in self.silent_since and time.monotonic() < self.silent_since[folder] + _RETRY:
            return False
        if self._answer("HEAD", address, seconds=10) is None:
            self.silent_since[folder] = time.monotonic()
            return False
        return True

    def _unpacked(self, name: str) -> bool:
        """Install a wheel without the loader, and so in any browser. Say whether that worked."""
        answer = self._answer("GET", self._address_of(name), seconds=600)
        wheel = answer.response.to_bytes() if answer else b""
        if hashlib.sha256(wheel).hexdigest() != getattr(self.lock, name).sha256:
            return False
        zipfile.ZipFile(io.BytesIO(wheel)).extractall(sysconfig.get_path("purelib"))
        invalidate_caches()
        return True

    def _answer(self, method: str, address: str, seconds: int) -> Any:
        """Ask and wait, as the kernel's worker may. Returns None unless the file is there."""
        request = import_module("js").XMLHttpRequest.new()
        request.open(method, address, False)
        request.responseType, request.timeout = "arraybuffer", seconds * 1000
        try:
            request.send()
        except self.ffi.JsException:
            return None
        return request if request.status == 200 else None
