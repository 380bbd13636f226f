"""Beside release 1.0.0.

That release is taken from this checkout's history. Both get its notebooks, and its 66 exercises.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from unittest import mock

from tests.benchmarks import bench_grading
from tests.benchmarks.harness import Row

RELEASE = "b81ea0b"
TIME_CHECKS = """
import contextlib, io, json, pathlib, re, sys, time
times = {}
for path in sorted(pathlib.Path(sys.argv[1]).glob("*.ipynb"))[1:]:
    names = {"__name__": "__main__", "display": id}
    for cell in json.loads(path.read_bytes())["cells"]:
        source = "".join(cell["source"]) * (cell["cell_type"] == "code")
        if not source.startswith(("check()", "check_saved", "if ready")):
            with contextlib.redirect_stdout(io.StringIO()):
                exec(source, names)
            for call in re.findall(r"(?m)^check\\(.+\\)$", source) * 5:
                with contextlib.redirect_stdout(io.StringIO()) as said:
                    start = time.process_time()
                    exec(call, names)
                    times[call] = min(times.get(call, 99), time.process_time() - start)
                assert ": passed" in said.getvalue(), said.getvalue()
print(json.dumps(list(times.values())))
"""


def check_times(solutions):
    command = [sys.executable, "-c", TIME_CHECKS, solutions]
    return json.loads(subprocess.check_output(command, cwd=solutions.parent))


def rows():
    with tempfile.TemporaryDirectory() as scratch:
        old = bench_grading.checkout(RELEASE, Path(scratch))
        work = bench_grading.write_class(old / "class", 300, source=old)
        checks, graded = check_times(old / "solutions"), bench_grading.grade(work)
        old_graded = bench_grading.grade(work, release=old)
        with mock.patch.dict(os.environ, PYTHONPATH=str(old / "course")):
            old_checks = check_times(old / "solutions")
    method = "The whole of `check` on the worked answer; CPU time, best of 5"
    for what, of in (("the median", statistics.median), (f"all {len(checks)} together", sum)):
        yield Row(f"A passing check, {what}", of(checks), "s", "1.0.0", of(old_checks), method)
    passed = f"{graded.statuses['passed']:,} and {old_graded.statuses['passed']:,} answers pass"
    method = f"Six chapters each, now with the search for causes; {passed}"
    yield Row("Grading 300 students", graded.seconds, "s", "1.0.0", old_graded.seconds, method)
