"""What a benchmark is made of: rows that carry their own baseline, and two ways to measure.

A topic is a file `bench_TOPIC.py` beside this one. The first line of its docstring is its
heading, and its function `rows()` yields a Row for each figure, or a str for a remark.
"""

import contextlib
import os
import platform
import sys
import time
import tracemalloc
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from importlib import import_module, metadata
from pathlib import Path


@dataclass(frozen=True)
class Row:
    """One figure, beside a baseline measured in the same run and the same unit."""

    what: str
    value: float
    unit: str  # "s" and "B" are costs, and are scaled for show; "games/s" and the like are rates
    baseline: str
    baseline_value: float
    method: str

    @property
    def ratio(self) -> str:
        """The figure against its baseline, in words that say which way is up."""
        if not self.value or not self.baseline_value:
            return "too small to compare"
        ratio = self.value / self.baseline_value
        if self.unit.endswith("/s"):
            return f"{_digits(ratio)}× the speed"
        return f"{_digits(ratio)}× the {'time' if self.unit == 's' else 'size'}"


def seconds(
    work: Callable[[], object], repeat: int = 5, clock: Callable[[], float] = time.process_time
) -> float:
    """The least time that work() takes in `repeat` tries: CPU time, unless given another clock.

    Work too quick for the clock is looped. For child processes pass `clock=time.perf_counter`.
    """

    def timed(loops: int) -> float:
        start = clock()
        for _ in range(loops):
            work()
        return clock() - start

    loops = 1
    while (first := timed(loops)) < 0.05:
        loops *= 4
    return min([first, *(timed(loops) for _ in range(repeat - 1))]) / loops


def peak_bytes(work: Callable[[], object]) -> int:
    """The most memory that work() holds at once, NumPy's arrays included."""
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def quantity(value: float, unit: str) -> str:
    """0.0042 s is '4.2 ms'; 67e6 games/s is '67 million games/s'."""
    scales = {
        "s": [(1, "s"), (1e-3, "ms"), (1e-6, "µs")],
        "B": [(1e9, "GB"), (1e6, "MB"), (1e3, "kB"), (1, "B")],
    }.get(unit, [(1e9, f"billion {unit}"), (1e6, f"million {unit}"), (1, unit)])
    scale, name = next((pair for pair in scales if value >= pair[0]), scales[-1])
    return f"{_digits(value / scale)} {name}"


def section(topic: str) -> str:
    """Run one topic. Whatever it prints goes to stderr, so that stdout is the page alone."""
    with contextlib.redirect_stdout(sys.stderr):
        module = import_module(f"tests.benchmarks.bench_{topic}")
        heading = (module.__doc__ or topic).splitlines()[0].rstrip(".")
        return markdown(heading, module.rows())


def markdown(heading: str, rows: Iterable[Row | str]) -> str:
    """A topic's section of the performance page."""
    table = [_line("What", "Measured", "Baseline", "Ratio", "Method"), _line(*["---"] * 5)]
    remarks = []
    for row in rows:
        if isinstance(row, str):
            remarks.append(row)
        else:
            measured = quantity(row.value, row.unit)
            baseline = f"{row.baseline}: {quantity(row.baseline_value, row.unit)}"
            table.append(_line(row.what, measured, baseline, row.ratio, row.method))
    return "\n\n".join([f"## {heading}", "\n".join(table), *remarks])


def hardware() -> str:
    """The machine and the versions that the figures belong to."""
    parts = [
        _processor(),
        f"{os.cpu_count()} cores",
        f"{platform.system()} {platform.machine()}",
        f"{platform.python_implementation()} {platform.python_version()}",
    ]
    for package in ("numpy", "scipy", "numba"):
        try:
            parts.append(f"{package} {metadata.version(package)}")
        except metadata.PackageNotFoundError:
            parts.append(f"no {package}")
    return ", ".join(parts)


def _processor() -> str:
    cpuinfo = Path("/proc/cpuinfo")
    lines = cpuinfo.read_text(encoding="utf-8").splitlines() if cpuinfo.exists() else []
    names = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    return next(names, platform.processor() or "unknown processor")


def _digits(number: float) -> str:
    """Three significant digits, and never an exponent for a large number."""
    return f"{float(f'{number:.3g}'):,.0f}" if number >= 100 else f"{number:.3g}"


def _line(*cells: str) -> str:
    return "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |"
