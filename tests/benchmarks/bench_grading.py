"""Grading a class.

Every figure is for the whole `twentyone grade` command, start-up and reports included, by the
clock. See peers.py for how to include nbgrader and Otter.
"""

import compileall
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from tests.benchmarks import peers
from tests.benchmarks.harness import Row
from tests.grading.running import ROOT, cells_of, notebook, shipped
from twentyone.checking.catalogue import chapter_names

CORES = len(psutil.Process().cpu_affinity()) if sys.platform != "darwin" else os.cpu_count()
CORE_CHAPTERS = [name for name in chapter_names() if name[2] == "_"][:6]
LAST_RELEASE = "ee60d13"  # 1.1.0
FOUR_ANSWERS_CLASS = 100
KINDS = ("solutions", "notebooks")
SLIPS = [(" < ", " <= "), (" and ", " or "), (" > ", " >= "), ("return ", "")]


class Run(NamedTuple):
    seconds: float
    peak_bytes: int  # of all its processes together
    statuses: Counter


def checkout(commit: str, folder: Path) -> Path:
    """An earlier release, from this checkout's history, compiled as an installed one would be."""
    folder.mkdir(exist_ok=True)
    archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
    subprocess.run(["tar", "x"], input=archive, cwd=folder, check=True)
    compileall.compile_dir(folder / "course", quiet=1)
    return folder


def grade(submissions: Path, *options: str, release: Path | None = None) -> Run:
    """With this checkout's grader, or with that of the checkout `release`."""
    variables = os.environ | {"PYTHONPATH": str(release / "course")} if release else None
    with tempfile.TemporaryDirectory() as out:
        command = [sys.executable, "-m", "twentyone", "grade", submissions, "--out", out, *options]
        start, peak = time.perf_counter(), 0
        with psutil.Popen(command, stdout=subprocess.DEVNULL, env=variables) as grader:
            while grader.poll() is None:
                with suppress(psutil.Error):
                    family = [grader, *grader.children(recursive=True)]
                    peak = max(peak, sum(process.memory_info().rss for process in family))
                with suppress(psutil.TimeoutExpired):
                    grader.wait(0.5)
        seconds = time.perf_counter() - start
        results = json.loads(Path(out, "results.json").read_bytes())["submissions"]
    statuses = Counter(o["status"] for each in results for o in each["exercises"].values())
    return Run(seconds, peak, statuses)


def write_class(
    folder: Path, size: int, last_cells: dict[int, str] | None = None, source: Path = ROOT
) -> Path:
    """Six notebooks a student. No answer cell is like another's; one in ten gets a slip."""
    chapters = {
        name: list(zip(*(cells_of(shipped(source / kind, name)) for kind in KINDS), strict=True))
        for name in CORE_CHAPTERS
    }
    for n in range(size):
        rng, home = random.Random(n), folder / f"student-{n:04}"
        home.mkdir(parents=True)
        for name, pairs in chapters.items():
            cells = [
                _own(worked, n, rng) if _is_answer(worked) else blank for worked, blank in pairs
            ]
            if name == "02_strategies" and n in (last_cells or {}):
                cells.append(last_cells[n])
            (home / f"{name}.ipynb").write_bytes(notebook(*cells).content)
    return folder


def _is_answer(cell: tuple[str, str]) -> bool:
    return cell[0] == "code" and "SOLUTION" in cell[1]


def _own(cell: tuple[str, str], student: int, rng: random.Random) -> str:
    source = cell[1]
    if rng.random() < 0.1 and "while " not in source:  # an endless loop is timed by itself
        source = source.replace(*rng.choice(SLIPS))
    return f"{source}\nstudent_{student} = {rng.random()}"


def write_four_answers(folder: Path) -> Path:
    folder.mkdir()
    for n in range(FOUR_ANSWERS_CLASS):
        (folder / f"student-{n:03}.ipynb").write_text(peers.notebook(n), encoding="utf-8")
    return folder


def rate_on_four_answers(folder: Path, release: Path | None = None) -> float:
    """Submissions a second, the median of three runs."""
    runs = [
        grade(folder, "--exercises", ",".join(peers.ANSWERS), release=release) for _ in range(3)
    ]
    assert all(run.statuses == {"passed": len(peers.ANSWERS) * FOUR_ANSWERS_CLASS} for run in runs)
    return FOUR_ANSWERS_CLASS / statistics.median(run.seconds for run in runs)


def against_peers(folder: Path):
    count, few = FOUR_ANSWERS_CLASS, 2 * CORES
    rate = rate_on_four_answers(write_four_answers(folder / "four"))
    what = f"{count} notebooks of four answers"
    if not peers.environment():
        yield f"{what}: {rate:.0f} a second. Set TWENTYONE_PEERS to compare nbgrader and Otter."
        return
    for package, measure, size, how in (
        ("nbgrader", peers.nbgrader_rate, count, "one `nbgrader autograde` a core"),
        ("otter-grader", peers.otter_rate, few, f"one `otter run` a core, on the first {few}"),
    ):
        name = f"{package} {peers.version(folder, package)}"
        method = f"The same files on {CORES} cores, full marks from both; {how}"
        yield Row(what, rate, "submissions/s", name, measure(folder, size, CORES), method)


def beside_the_last_release(folder: Path, size: int = 300):
    """Both releases grade the last one's notebooks, so that they meet the same answers."""
    old = checkout(LAST_RELEASE, folder / "old")
    work = write_class(folder / "class", size, source=old)
    ours, theirs = grade(work), grade(work, release=old)
    passed = f"{ours.statuses['passed']:,} and {theirs.statuses['passed']:,} answers pass"
    method = f"Six chapters each, one answer cell in ten with a slip; {passed}"
    yield Row(f"{size} students", ours.seconds, "s", "1.1.0", theirs.seconds, method)
    four = write_four_answers(folder / "four-again")
    ours, theirs = rate_on_four_answers(four), rate_on_four_answers(four, old)
    what = f"{FOUR_ANSWERS_CLASS} notebooks of four answers"
    yield Row(what, ours, "submissions/s", "1.1.0", theirs, "The median of three runs")


def rows():
    with tempfile.TemporaryDirectory() as folder:
        yield from against_peers(Path(folder))
        yield from beside_the_last_release(Path(folder))
