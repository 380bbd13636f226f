"""Grading large classes.

Every figure is for the whole `twentyone grade` command, by the clock.
"""

import tempfile
from pathlib import Path

from tests.benchmarks.bench_grading import CORES, Run, grade, write_class
from tests.benchmarks.harness import Row

# Cells to end a student's chapter 2 with.
RUNAWAYS = [
    "def stop_at_17(hand, up):\n    while True: pass",
    "wins = 0\nwhile wins >= 0:\n    wins += twenty_one(louis, stop_at(17))",
    "for n in (15, 16, 17):\n    print(test_strategy(louis, stop_at(n), 1_000_000))",
]
SLOW_AND_RIGHT = """import time
_end = time.process_time() + 4
while time.process_time() < _end:
    LIMIT = 17
def stop_at_17(hand, up):
    return hand_total(hand) < LIMIT"""


def runaways(folder: Path, size: int, clean: Run):
    last_cells = {n: RUNAWAYS[n // 10 % len(RUNAWAYS)] for n in range(0, size, 10)}
    endless = list(last_cells.values()).count(RUNAWAYS[0])
    run = grade(write_class(folder / "runaways", size, last_cells | {1: SLOW_AND_RIGHT}))
    assert run.statuses["timeout"] == clean.statuses["timeout"] + endless
    assert run.statuses["passed"] >= clean.statuses["passed"] - endless
    method = (
        "One in ten has an endless answer, an endless cell or three million games; "
        "one right answer needs a statement of 4 s"
    )
    yield Row(f"{size} students with runaways", run.seconds, "s", "none", clean.seconds, method)


def at_scale(folder: Path):
    small = grade(write_class(folder / "small", 300))
    alone = grade(folder / "small", "--jobs", "1")
    assert alone.statuses == small.statuses
    method = f"All different; {dict(small.statuses.most_common())}".replace("'", "")
    what = f"300 students, six chapters each, on {CORES} cores"
    yield Row(what, small.seconds, "s", "one job", alone.seconds, method)
    yield from runaways(folder, 300, small)
    large = grade(write_class(folder / "large", 3_000))
    yield Row("3,000 students", large.seconds, "s", "300", small.seconds, "The same recipe")
    method = "Resident memory of all processes, sampled twice a second"
    yield Row("Peak memory, 3,000", large.peak_bytes, "B", "300", small.peak_bytes, method)


def rows():
    with tempfile.TemporaryDirectory() as folder:
        yield from at_scale(Path(folder))
