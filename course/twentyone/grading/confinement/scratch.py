"""The throwaway folder of one run: the job, the report, and the student's own corner."""

import json
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from itertools import count
from pathlib import Path

from twentyone.grading.replay.protocol import MACHINE_ERRORS
from twentyone.grading.types import File, Limits

JOB = "job.json"
REPORT = "report.jsonl"
HOME = "home"  # all that the student's code can reach
MATPLOTLIB = ".matplotlib"


@contextmanager
def furnished(beside: Sequence[File]) -> Iterator[Path]:
    """A new folder whose HOME holds these files. It is gone when the block ends."""
    folder = Path(tempfile.mkdtemp(prefix="twentyone-"))
    try:
        (folder / HOME).mkdir()
        for name, content in beside:
            path = folder / HOME / name
            try:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)
            except (OSError, ValueError) as error:  # a name that this system cannot hold is left
                if getattr(error, "errno", None) in MACHINE_ERRORS:
                    raise
        yield folder
    finally:
        remove(folder)


@cache
def font_lists() -> list[File]:
    """Matplotlib's list of the fonts that it brings, which a run would otherwise make anew."""
    try:
        from matplotlib import font_manager, get_cachedir

        name = f"fontlist-v{font_manager.FontManager.__version__}.json"
        fonts = json.loads(Path(get_cachedir(), name).read_bytes())
        for kind in ("ttflist", "afmlist"):
            fonts[kind] = [font for font in fonts[kind] if not os.path.isabs(font["fname"])]
    except (ImportError, OSError, ValueError, LookupError, AttributeError):
        return []
    return [File(f"{MATPLOTLIB}/{name}", json.dumps(fonts).encode())]


def enter(home: Path, inside: str) -> None:
    """Work where the file lay among the student's others."""
    os.chdir(home)
    try:
        os.makedirs(inside, exist_ok=True)
        os.chdir(inside)
    except (OSError, ValueError) as error:
        if getattr(error, "errno", None) in MACHINE_ERRORS:
            raise


def offer_scripts(home: Path) -> None:
    """A student's `random.py` hides no library, and no script of the grader's hides theirs."""
    pythons = (os.path.join(sys.prefix, ""), os.path.join(sys.base_prefix, ""))
    libraries = [p for p in sys.path if p.startswith(pythons) or p.endswith("-packages")]
    others = [place for place in sys.path if place not in libraries]
    sys.path[:] = [*libraries, os.getcwd(), str(home), *others]


def overfull(home: Path, limits: Limits) -> bool:
    """Whether a folder holds too much. Gives up counting as soon as it does."""
    files = size = 0
    pending = [str(home)]
    while pending:
        try:
            with os.scandir(pending.pop()) as entries:
                for entry in entries:
                    files += 1
                    size += entry.stat(follow_symlinks=False).st_size
                    if files > limits.scratch_files or size > limits.scratch_bytes:
                        return True
                    if entry.is_dir(follow_symlinks=False):
                        pending.append(entry.path)
        except (FileNotFoundError, NotADirectoryError):
            continue  # removed while we counted
        except OSError:
            return sys.platform != "win32"  # hidden from us, or nested too deep to count
    return False


def remove(folder: Path) -> None:
    """Delete a folder, whatever was done inside it."""
    with suppress(RecursionError):
        shutil.rmtree(folder, ignore_errors=True)
    if sys.platform != "win32" and folder.exists():
        with suppress(OSError):
            _flatten(folder)
        shutil.rmtree(folder, ignore_errors=True)


def _flatten(top: Path) -> None:
    """Unlock every folder and move it to the top, so that no path is too long to delete."""
    pending, names = [top], count()
    while pending:
        for path in list(pending.pop().iterdir()):
            if not path.is_symlink() and path.is_dir():
                path.chmod(0o700)
                pending.append(path.rename(top / f"flat-{next(names)}"))
