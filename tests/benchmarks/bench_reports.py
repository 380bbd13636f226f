"""Grading again, and the tournament."""

import base64
import json
import random
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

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


def twentyone(*arguments):
    """Seconds by the clock for one command."""
    command = [sys.executable, "-m", "twentyone", *map(str, arguments)]
    start = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def rows():
    with tempfile.TemporaryDirectory() as scratch:
        submissions = download(Path(scratch, "submissions.zip"), 300)
        first = twentyone("grade", submissions, "--out", Path(scratch, "graded"))
        again = twentyone("grade", submissions, "--out", Path(scratch, "graded"))
        played = twentyone("tournament", submissions, "--out", Path(scratch, "played"))
    method = "Canvas zip of chapter 2, 100 kB of saved output each; all cores; by the clock"
    yield Row("A rerun of 300, nothing changed", again, "s", "the first run", first, method)
    yield Row("A tournament of 300", played, "s", "grading them", first, method)
