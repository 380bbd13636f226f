"""A large class: memory, reruns and the tournament"""

import base64
import json
import random
import subprocess
import sys
import tempfile
import time
import zipfile
from contextlib import suppress
from pathlib import Path

import psutil

from tests.benchmarks.harness import Row

CHAPTER = Path(__file__).parents[2] / "solutions" / "02_strategies.ipynb"


def download(path, students):
    """A Canvas zip of chapter 2, all different, each with a tournament entry and a saved plot."""
    rng = random.Random(0)
    notebook = json.loads(CHAPTER.read_bytes())
    cells = notebook["cells"]
    with zipfile.ZipFile(path, "w") as archive:
        for n in range(1, students + 1):
            limits = [rng.randint(14, 19) for _ in range(11)]
            source = f"def my_strategy(hand, up):\n    return hand_total(hand) < {limits}[up]"
            plot = {"data": {"image/png": base64.b64encode(rng.randbytes(75_000)).decode()}}
            notebook["cells"] = [*cells, {"cell_type": "code", "source": source, "outputs": [plot]}]
            archive.writestr(f"student_{n}_9{n}_02_strategies.ipynb", json.dumps(notebook))
    return path


def measured(*arguments):
    """Seconds by the clock, and the most memory that the command and its workers held at once."""
    start, peak = time.perf_counter(), 0
    command = psutil.Popen(
        [sys.executable, "-m", "twentyone", *map(str, arguments)], stdout=subprocess.DEVNULL
    )
    while command.poll() is None:
        with suppress(psutil.Error):
            family = [command, *command.children()]
            peak = max(peak, sum(process.memory_info().rss for process in family))
        time.sleep(0.05)
    if command.returncode:
        raise RuntimeError(f"twentyone {arguments[0]} failed")
    return time.perf_counter() - start, peak


def rows():
    with tempfile.TemporaryDirectory() as scratch:
        small, large = (download(Path(scratch, f"{n}.zip"), n) for n in (300, 3000))
        few = measured("grade", small, "--out", Path(scratch, "few"))
        many = measured("grade", large, "--out", Path(scratch, "many"))
        again = measured("grade", large, "--out", Path(scratch, "many"))
        played = measured("tournament", small, "--out", Path(scratch, "played"))
    method = "Canvas zip of chapter 2, 100 kB of saved output each; all cores; by the clock"
    resident = "resident memory of the command and its workers, sampled every 50 ms"
    yield Row("Grading 3,000: memory", many[1], "B", "grading 300", few[1], resident)
    yield Row("Grading 3,000", many[0], "s", "grading 300", few[0], method)
    yield Row("A rerun of 3,000, nothing changed", again[0], "s", "the first run", many[0], method)
    yield Row("A tournament of 300", played[0], "s", "grading 300", few[0], method)
