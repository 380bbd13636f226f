"""Practice: the wait for a question"""

import statistics
import tempfile
import time
from pathlib import Path
from random import Random

from tests.benchmarks.harness import Row, seconds
from tests.widgets.driver import click, offered
from twentyone.drills.drawing import all_programs
from twentyone.strategies import louis, stop_at, test_strategy
from twentyone.widgets.practice import PracticeRound

QUESTIONS = 500


def rows():
    baseline = seconds(lambda: test_strategy(louis, stop_at(16), 10_000))
    waits = []
    with tempfile.TemporaryDirectory() as folder:
        start = time.process_time()
        widget = PracticeRound(all_programs(), 5, Path(folder), Random(1)).widget
        first = time.process_time() - start
        for _ in range(QUESTIONS):
            click(widget, "Show an answer")
            (Path(folder) / "practice.json").unlink()  # or the same five would come back
            start = time.process_time()
            click(widget, *offered(widget))
            waits.append(time.process_time() - start)
    method = f"CPU time, {QUESTIONS} questions on the whole course"
    for what, wait in [
        ("The first question, after the imports", first),
        ("The next question, median", statistics.median(waits)),
        ("The next question, slowest", max(waits)),
    ]:
        yield Row(what, wait, "s", "10,000 plain games", baseline, method)
