"""The output folder. It belongs to one assignment, and its files change together or not at all."""

import hashlib
import json
import os
import shutil
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from twentyone.grading.collect.archives import CACHE_FOLDER
from twentyone.grading.collect.submission import Submission
from twentyone.support.errors import UserError
from twentyone.support.files import write_atomically

MEMO = f"{CACHE_FOLDER}/assignment.json"
_FORMAT = 1


class Identity(NamedTuple):
    """What a folder remembers of the assignment that was last graded into it."""

    title: str
    exercises: list[str]
    column: str = ""  # the roster's heading, if there was one
    work: list[str] | None = None  # a digest of each submission; 1.0.0 kept none
    release: str = "1.0.0"  # of the course, for work that does not say which it is from

    def text(self) -> str:
        return json.dumps({"format": _FORMAT, **self._asdict()})

    def has_other_work(self, now: "Identity") -> bool:
        return self.work is not None and _mostly_apart(self.work, now.work or [])

    def is_another(self, now: "Identity") -> bool:
        """Is a different assignment now being graded into this folder?

        An instructor may change the title, the exercises or the download of one assignment.
        If two of those three have changed, it is taken to be another.
        """
        signs = [self.title != now.title, self.exercises != now.exercises, self.has_other_work(now)]
        other_column = all((self.column, now.column)) and self.column != now.column
        if other_column or _mostly_apart(self.exercises, now.exercises):
            return True
        return signs.count(True) >= 2


def _mostly_apart(first: Collection[str], second: Collection[str]) -> bool:
    return 2 * len({*first} & {*second}) < min(len(first), len(second))


def work_digest(submission: Submission) -> str:
    files = [(file.name, file.leaf.size) for file in submission.files]
    return hashlib.sha256(ascii((submission.student, files)).encode()).hexdigest()[:12]


def last_identity(out: Path) -> Identity | None:
    """From our memo; failing that, from the results, which is all that release 1.0.0 left."""
    faults = (OSError, ValueError, TypeError, KeyError)
    with suppress(*faults):
        memo = json.loads((out / MEMO).read_bytes())
        found = Identity(*(memo[key] for key in Identity._fields))
        if all(isinstance(word, str) for word in (found.release, *found.exercises, *memo["work"])):
            return found
    with suppress(*faults):
        results = json.loads((out / "results.json").read_bytes())
        return Identity(results["title"], [*results["points"]], release=str(results["version"]))
    with suppress(*faults):
        return Identity("", (out / CACHE_FOLDER / "exercises").read_text("utf-8").split())
    return None


class Draft:
    """New files, kept aside until all are written."""

    def __init__(self, out: Path) -> None:
        self._out, self._aside = out, out / CACHE_FOLDER / f"draft-{os.urandom(4).hex()}"
        self._changes: dict[str, Path | None] = {}  # None removes the file

    def write(self, name: str, content: str | bytes | Iterable[str]) -> None:
        with self.writing(name) as path:
            write_atomically(path, content)

    @contextmanager
    def writing(self, name: str) -> Iterator[Path]:
        """Where to write the file of this name."""
        path = self._changes[name] = self._aside / f"new-{len(self._changes)}"
        with _naming(self._out / name, "written"):
            self._aside.mkdir(parents=True, exist_ok=True)
            yield path

    def read(self, name: str) -> bytes:
        return (self._changes[name] or self._out / name).read_bytes()

    def remove(self, name: str) -> None:
        self._changes[name] = None

    def commit(self) -> None:
        """Put each file in its place. If one cannot be, put the old ones back."""
        done: list[tuple[Path, Path | None]] = []
        try:
            # Removals go first: some file systems respell names, so a page may go that is to stay.
            for name, new in sorted(self._changes.items(), key=lambda item: item[1] is not None):
                target = self._out / name
                with _naming(target, "replaced"):
                    target.parent.mkdir(parents=True, exist_ok=True)
                    old = _keep(target, self._aside / f"old-{len(done)}")
                    done.append((target, old))
                    _put(new, target)
        except BaseException:
            for target, old in reversed(done):
                try:
                    _put(old, target)
                except OSError as error:
                    if target != done[-1][0]:  # the one that failed is still the old one
                        raise UserError(
                            f"{target} could not be put back ({error.strerror}), so the results"
                            " are partly new. Upload nothing until a run has ended well."
                        ) from None
            raise

    def discard(self) -> None:
        shutil.rmtree(self._aside, ignore_errors=True)


@contextmanager
def all_or_nothing(out: Path) -> Iterator[Draft]:
    draft = Draft(out)
    try:
        yield draft
        draft.commit()
    finally:
        draft.discard()


def _keep(path: Path, place: Path) -> Path | None:
    if not path.exists():
        return None
    try:
        os.link(path, place)
    except OSError:  # some file systems have no links
        shutil.copy2(path, place)
    return place


def _put(source: Path | None, target: Path) -> None:
    if source:
        source.replace(target)
    else:
        target.unlink(missing_ok=True)


@contextmanager
def _naming(path: Path, verb: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        is_locked = isinstance(error, PermissionError)  # as Windows locks a file that is open
        advice = "If it is open in Excel, close it" if is_locked else "Fix that"
        raise UserError(
            f"{path} cannot be {verb} ({error.strerror or error}). {advice} and run again."
            " The folder's results are all still those of the last run."
        ) from None
