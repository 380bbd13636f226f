"""`twentyone start`: copy the notebooks to a folder, and open JupyterLab there."""

import argparse
import os
import sys
import warnings
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

from twentyone.publishing.progress import where_left_off
from twentyone.publishing.start import add_clean_copy, add_missing
from twentyone.support.edition import RECORD, edition_of
from twentyone.support.errors import UserError
from twentyone.support.text import counted

_LAST_FOLDER = Path(sys.prefix, "twentyone-folder.txt")  # it goes when the installation does


def add_folder_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder", nargs="?", type=Path, metavar="DIR", help="with your work (default: my-course)"
    )


def chosen_folder(arguments: argparse.Namespace) -> Path:
    """Started from inside the course's folder, carry on there rather than nest a second one."""
    is_course = Path("00_welcome.ipynb").exists() or Path(RECORD).exists()
    here = is_course and Path.cwd().name not in ("notebooks", "solutions")
    return (arguments.folder or Path("." if here else "my-course")).expanduser().resolve()


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_folder_argument(parser)
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    parser.add_argument("--copy-only", action="store_true", help="do not start JupyterLab")
    parser.add_argument("--clean", metavar="CHAPTER", help="add a clean copy beside your own")
    parser.add_argument("--port", type=int, default=8888, help="the first port to try")


def run(arguments: argparse.Namespace) -> int:
    folder = chosen_folder(arguments)
    edition = edition_of(folder)
    spoiled = edition.notebook_named(arguments.clean) if arguments.clean else None
    is_new = not folder.exists()
    added = add_missing(folder, edition)
    news = f"Added {counted(len(added), 'file')}" if added else "Nothing to add"
    print(f"Your course is in {folder}. {news}; no file of yours was changed.", flush=True)
    _mention_last_folder(folder, is_new)
    first = edition.notebooks[0]
    if spoiled:
        first = add_clean_copy(spoiled, folder, edition).name
        print(f"The clean copy is {first}.", flush=True)
    if not arguments.copy_only:
        _open_lab(folder, first if spoiled else where_left_off(folder) or first, arguments)
    return 0


def _mention_last_folder(folder: Path, is_new: bool) -> None:
    with suppress(OSError, ValueError):
        last = Path(_LAST_FOLDER.read_text(encoding="utf-8"))
        if is_new and any(last.glob("*.ipynb")) and last != folder:
            print(
                f"This folder is new. Your earlier work is still in {last}. "
                f'To go on with that, put "{last}" after the word start.',
                flush=True,
            )
    with suppress(OSError, ValueError):
        _LAST_FOLDER.write_text(str(folder), encoding="utf-8")


def _open_lab(folder: Path, notebook: str, arguments: argparse.Namespace) -> None:
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")  # the kernel that has this package
    # These settings keep Jupyter's question about news from covering the first notebook.
    settings = (os.environ.get("JUPYTER_CONFIG_PATH"), str(Path(__file__).with_name("jupyter")))
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, settings))
    try:
        from jupyterlab.labapp import LabApp
    except ImportError:
        raise UserError(
            "JupyterLab is not installed. Run `pip install jupyterlab`, "
            "or open the notebooks in another editor."
        ) from None
    # Jupyter's own warnings are no student's concern. A filter would not hold: Voilà, which the
    # server loads later, puts one of its own in front.
    warnings.showwarning = lambda *warning, **keywords: None
    print("Starting JupyterLab. Keep this window open; Ctrl-C here stops it.", flush=True)
    LabApp.launch_instance(  # type: ignore[no-untyped-call]
        [
            f"--ServerApp.root_dir={folder}",
            f"--ServerApp.port={arguments.port}",
            f"--ServerApp.open_browser={not arguments.no_browser}",
            f"--LabApp.open_browser={not arguments.no_browser}",
            f"--LabApp.default_url=/lab/tree/{quote(notebook)}",
            # A browser installed as a snap may not read Jupyter's hidden redirect file.
            "--ServerApp.use_redirect_file=False",
            "--ServerApp.allow_root=True",
            "--MappingKernelManager.transport_encryption=auto",  # or the kernel warns of its lack
            "--ServerApp.answer_yes=True",
            "--ServerApp.log_level=ERROR",
            "--LabApp.log_level=ERROR",
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
            "--LabApp.extension_manager=readonly",
        ]
    )
