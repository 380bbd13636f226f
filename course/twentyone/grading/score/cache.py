"""Running a class once. Each result goes to disk as it comes, so a rerun does only what is left."""

import hashlib
import json
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path
from typing import TypeVar, cast

from tqdm import tqdm

import twentyone
from twentyone.checking.personal.variants import Draw
from twentyone.grading.collect.archives import CACHE_FOLDER
from twentyone.grading.collect.submission import Submission
from twentyone.grading.score.many_students import run_many, unconfined
from twentyone.grading.types import File, Result, Settings, Workers, is_withheld
from twentyone.support.files import write_atomically
from twentyone.support.released import RECORD
from twentyone.support.shipped import shipped_notebooks

_FORMAT = 2
_T = TypeVar("_T")


class _Bar(tqdm):  # type: ignore[type-arg]
    monitor_interval = 0  # starts no thread, which would keep workers from being forked


class Cache:
    """Results on disk, each under a digest of everything that could change it.

    This run's are also held in memory, packed, so nothing that befalls the disk changes one.
    """

    def __init__(self, out: Path, settings: Settings, workers: Workers) -> None:
        self._folder = out / CACHE_FOLDER / ("tournament" if settings.tabulate else "grade")
        self._settings = replace(settings, require_confinement=workers.require_confinement)
        self._workers = workers
        self.unconfined = unconfined(workers.cluster)
        self._keys: dict[str, str] = {}
        self._results: dict[str, bytes] = {}
        self.warnings: list[str] = []
        self.ran = 0
        package = Path(twentyone.__file__).parent
        course = [File(path.name, path.read_bytes()) for path in sorted(package.rglob("*.py"))]
        course += [File(path.name, path.read_bytes()) for path in (RECORD, *shipped_notebooks())]
        asked = (settings.exercises, settings.steps, len(settings.data_files))
        how = (asked, settings.limits, sys.version_info[:2], self.unconfined)
        self._setting = _digest(
            repr(how), [*course, *settings.exercise_files, *settings.data_files]
        )

    def run(self, submissions: Sequence[Submission]) -> None:
        """Run whatever is new or changed, with a progress bar where there is a terminal."""
        settings, workers = self._settings, self._workers
        draws: dict[str, tuple[Draw, ...]] = {}
        with _Bar(total=len(submissions), unit=" submissions", disable=None, leave=False) as bar:

            def waiting() -> Iterator[tuple[str, list[File]]]:
                started = set()
                for submission in submissions:
                    files, unreadable = submission.read()
                    submission.notes += unreadable
                    whose = repr((submission.student, submission.draws)) if submission.draws else ""
                    key = self._keys[submission.student] = _digest(self._setting + whose, files)
                    draws[key] = submission.draws
                    known = key not in started and not workers.fresh and self._load(key)
                    if not known:
                        self.ran += 1  # identical submissions share a run, and each counts
                    if known or key in started:
                        bar.update()
                    else:
                        started.add(key)
                        yield key, files

            results = run_many(
                waiting(), settings, jobs=workers.jobs, cluster=workers.cluster, draws=draws
            )
            with closing(results):
                for key, result in results:
                    self._store(key, result)
                    bar.update()

    def result(self, submission: Submission) -> Result:
        packed = self._results[self._keys[submission.student]]
        return cast(Result, json.loads(zlib.decompress(packed)))

    def key(self, submission: Submission) -> str:
        """It changes with the files, the course and the settings."""
        return self._keys[submission.student]

    def about_the_class(self, name: str, key: object, work_out: Callable[[], _T]) -> _T:
        """JSON data that depends on these results and on `key` alone, kept from the last run."""
        path = self._path(name)
        whole_key = _digest(ascii((self._keys, key)), [])
        if text := _stored(path, whole_key):
            return cast(_T, json.loads(text))
        text = json.dumps(found := work_out()).encode()
        if not any(is_withheld(json.loads(zlib.decompress(r))) for r in self._results.values()):
            with suppress(OSError):
                write_atomically(path, _opening(whole_key, text) + text + b"}")
        return found

    def _path(self, key: str) -> Path:
        return self._folder / f"{key}.json"

    def _store(self, key: str, result: Result) -> None:
        text = json.dumps(result).encode()
        self._results[key] = zlib.compress(text, 1)
        if is_withheld(result):
            return
        try:
            write_atomically(self._path(key), _opening(key, text) + text + b"}")
        except OSError as error:
            self._warn(
                f"Results could not be kept in {self._folder} ({error.strerror or error}). "
                "The scores are right, and the next run will work them out again."
            )

    def _warn(self, warning: str) -> None:
        if warning not in self.warnings:
            self.warnings.append(warning)

    def _load(self, key: str) -> bool:
        """Take in an entry, unless it is missing or not exactly what was written."""
        if text := _stored(self._path(key), key):
            self._results[key] = zlib.compress(text, 1)
        elif text is not None:
            self._warn(f"Damaged results in {self._folder} were worked out again.")
        return bool(text)


def _stored(path: Path, key: str) -> bytes | None:
    """An entry's text: None if there is none, and empty if it is damaged or has another key."""
    with suppress(OSError):
        stored = path.read_bytes()
        text = stored[len(_opening(key, b"")) : -1]
        return text if stored == _opening(key, text) + text + b"}" else b""
    return None


def _opening(key: str, text: bytes) -> bytes:
    """An entry is a JSON object: its format, a digest of the result, and the result."""
    digest = _digest(key, [File("", text)])
    return f'{{"format": {_FORMAT}, "digest": "{digest}", "result": '.encode()


def _digest(text: str, files: Iterable[File]) -> str:
    digest = hashlib.sha256(text.encode())
    for file in files:
        digest.update(repr((file.name, len(file.content))).encode())
        digest.update(file.content)
    return digest.hexdigest()[:32]
