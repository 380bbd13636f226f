"""Putting a site together: JupyterLite, Python, the course, and the pages that are ours."""

import hashlib
import json
from collections.abc import Sequence
from pathlib import Path

import jinja2

from twentyone.grading.types import File
from twentyone.publishing.site import lite
from twentyone.publishing.site.bytecode import bytecode_for, with_bytecode
from twentyone.publishing.site.libraries import AT_FIRST_USE, SPARE_NUMPY
from twentyone.publishing.site.parts import gathered, pins
from twentyone.publishing.wheel import own_wheel, zipped
from twentyone.support.edition import Edition
from twentyone.support.errors import UserError
from twentyone.support.files import write_atomically
from twentyone.support.notebooks import parsed, source_of

LISTING = "site-files.txt"  # what the last build wrote, and the next one may replace
_PAGE = Path(__file__).with_name("page")
_EXTENSIONS = ("jupyterlite_pyodide_kernel", "jupyterlab_widgets")
_SCRIPTS = ("basics", "files", "notebooks", "pythons", "bar", "start")  # in the order of their use
_START_UP = "/lib/python3.14/site-packages/twentyone/publishing/site/start_up.py"
_SETTINGS = {
    "@jupyterlab/docmanager-extension:plugin": {"autosave": False},  # notebooks.js saves
    "@jupyterlab/filebrowser-extension:browser": {"showHiddenFiles": True},  # for the backups
    "@jupyterlab/notebook-extension:tracker": {"kernelShutdown": True},  # a tablet's memory
}


def site_files(
    edition: Edition, copies: Sequence[Path] = (), demos: dict[str, str] | None = None
) -> lite.Files:
    """`demos` are the files of the demo page, its notebook first."""
    parts, title = gathered(pins(), copies), edition.title or "Twenty-one"
    extensions = [lite.part(parts, name) for name in _EXTENSIONS]
    files, config = lite.application(lite.part(parts, "jupyterlite_core"), extensions)
    wheels = _wheels(parts, files)
    spare_numpy = wheels.pop("numpy")
    files |= _python(lite.part(parts, "pyodide"), wheels, spare_numpy, copies)
    files["pyodide/start.mjs"] = (_PAGE / "start.mjs").read_bytes()
    files["extensions/twentyone/lab.css"] = (_PAGE / "lab.css").read_bytes()
    files["extensions/twentyone/lab.js"] = _script()
    script = f"lab.js?{_digest(files['extensions/twentyone/lab.js'])}"
    config["federated_extensions"].append({"name": "twentyone", "extension": ".", "load": script})
    kernel = {
        "pyodideUrl": "./pyodide/start.mjs",
        "disablePyPIFallback": True,
        "loadPyodideOptions": {"packages": list(wheels), "env": {"PYTHONSTARTUP": _START_UP}},
    }
    files["jupyter-lite.json"] = lite.configured(
        config,
        appName=title,
        allow_hidden_files=True,
        exposeAppInBrowser=True,
        litePluginSettings={f"{lite.KERNEL}:kernel": kernel},
        settingsOverrides=_SETTINGS,
    )
    files["lab/course.json"] = _course(edition.files | edition.record, title=edition.title)
    if demos:
        files |= _demo_page(files, demos)
    page = jinja2.Template((_PAGE / "index.html").read_text(encoding="utf-8"), autoescape=True)
    headings = {name: _heading(name, edition.files[name]) for name in edition.notebooks}
    needed_soon = [*lite.RUNTIME, *(wheel.name for wheel in wheels.values())]
    first = page.render(
        title=title, is_handout=edition.title, headings=headings, demos=demos, python=needed_soon
    )
    return files | {"index.html": first.encode(), ".nojekyll": b""}  # or GitHub drops some files


def _python(
    pyodide: bytes, wheels: lite.Wheels, spare_numpy: File, copies: Sequence[Path]
) -> lite.Files:
    """Pyodide's folder, with bytecode in its standard library and in these wheels."""
    bytecode = bytecode_for(lite.python(pyodide, wheels, [], []))
    compiled = {
        package: File(name, with_bytecode(content, bytecode, is_unpacked=True))
        for package, (name, content) in wheels.items()
    }
    files = lite.python(pyodide, compiled | {SPARE_NUMPY: spare_numpy}, AT_FIRST_USE, copies)
    library = with_bytecode(files[lite.STANDARD_LIBRARY], bytecode, is_unpacked=False)
    return files | {lite.STANDARD_LIBRARY: library}


def _script() -> bytes:
    """Our extension of JupyterLab: the files of its folder, joined within one function."""
    paths = [_PAGE / "extension" / f"{name}.js" for name in _SCRIPTS]
    return b"\n".join([b"(() => {", *(path.read_bytes() for path in paths), b"})();"])


def _course(texts: dict[str, str], **about: object) -> bytes:
    """What `lab.js` fills the browser's folder from."""
    stamp = _digest(json.dumps(texts).encode())
    return json.dumps({"files": texts, "stamp": stamp, **about}).encode()


def _demo_page(files: lite.Files, demos: dict[str, str]) -> lite.Files:
    """A second JupyterLab, which stores nothing and so cannot touch a student's work."""
    config = json.loads(files["lab/jupyter-lite.json"])["jupyter-config-data"]
    for store in ("contents", "settings", "workspaces"):
        config |= {f"{store}StorageDrivers": ["memoryStorageDriver"], f"{store}StorageName": "demo"}
    return {
        "demos/index.html": files["lab/index.html"],
        "demos/jupyter-lite.ipynb": files["lab/jupyter-lite.ipynb"],
        "demos/jupyter-lite.json": lite.configured(
            config, appUrl="/demos", enableMemoryStorage=True
        ),
        "demos/course.json": _course(demos, isDemo=True),
    }


def _wheels(parts: lite.Files, application: lite.Files) -> lite.Wheels:
    """What Python in the browser has: the pinned wheels, the kernel's own, and ours."""
    wheels = {n: c for n, c in parts.items() if n.endswith(".whl") and not n.startswith("jupyterl")}
    for path, content in application.items():
        if path.endswith(".whl") and "widgetsnbextension" not in path:
            wheels[Path(path).name] = content
    # The kernel insists on a package of this name. IPython completes names without it, and is
    # ready seconds sooner, so an empty wheel stands in.
    wheels["jedi-0-py3-none-any.whl"] = zipped({"jedi-0.dist-info/METADATA": b"Name: jedi\n"})
    ours = own_wheel()  # under a name of its own, so that no browser keeps an older one
    wheels[ours.name.replace("-py3-", f"-0{_digest(ours.content)}-py3-")] = ours.content
    return lite.by_package(wheels)


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]


def _heading(name: str, text: str) -> str:
    cells = [cell for cell in parsed(text, name)["cells"] if cell["cell_type"] == "markdown"]
    lines = (line for cell in cells for line in source_of(cell).splitlines())
    return next((line[2:] for line in lines if line.startswith("# ")), name)


def earlier_files(out: Path) -> set[str]:
    """What an earlier build left here. Any other folder must be empty, but for dot files."""
    if out.exists() and not out.is_dir():
        raise UserError(f"{out} is a file. Name a folder for the site to go in.")
    if (out / LISTING).is_file():
        listed = set((out / LISTING).read_text(encoding="utf-8").splitlines())
        return listed & {path.relative_to(out).as_posix() for path in out.rglob("*")}
    others = [path.name for path in out.glob("*") if not path.name.startswith(".")]
    if others:
        raise UserError(
            f"{out} holds {others[0]}, and is not a site from this command, so nothing was "
            "written. Choose a new or empty folder with --out."
        )
    return set()


def write_site(files: lite.Files, out: Path) -> None:
    """Replace an earlier site, and leave whatever else was put beside it, such as a CNAME."""
    earlier = earlier_files(out)
    write_atomically(out / LISTING, "\n".join(sorted({*earlier, *files})) + "\n")
    for name, content in files.items():
        write_atomically(out / name, content)
    for name in earlier - files.keys():
        (out / name).unlink()
    write_atomically(out / LISTING, "\n".join(sorted(files)) + "\n")
