"""`python -m tests.benchmarks [TOPIC...]` measures, and prints Markdown. It passes no verdict."""

import argparse
import contextlib
import io
import os
import sys
import traceback
from importlib import import_module
from pathlib import Path

from tests.benchmarks.harness import hardware, markdown

TOPICS = sorted(
    path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py")
)


def section(topic: str) -> str:
    """Run one topic. Whatever it prints goes to stderr, so that stdout is the page alone."""
    with contextlib.redirect_stdout(sys.stderr):
        module = import_module(f"tests.benchmarks.bench_{topic}")
        heading = (module.__doc__ or topic).splitlines()[0].rstrip(".")
        return markdown(heading, module.rows())


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    parser.add_argument("topics", nargs="*", metavar="TOPIC", help=", ".join(TOPICS))
    topics = parser.parse_args().topics or TOPICS
    if unknown := [topic for topic in topics if topic not in TOPICS]:
        parser.error(f"no topic {unknown[0]!r}; choose from {', '.join(TOPICS)}")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    # Idle BLAS threads spin, and would be counted as CPU time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    print(f"Measured on: {hardware()}.", flush=True)
    status = 0
    for topic in topics:
        try:
            print(f"\n{section(topic)}", flush=True)
        except Exception:  # one broken topic must not cost the others' figures
            traceback.print_exc()
            status = 1
    return status


if __name__ == "__main__":
    raise SystemExit(main())
