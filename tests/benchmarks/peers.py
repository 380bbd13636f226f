"""nbgrader and Otter, set up to grade the same notebooks with the same four checks.

They are never dependencies. Install them in an environment of their own, and name it:

    python -m venv peers && peers/bin/pip install nbgrader otter-grader ipykernel
    TWENTYONE_PEERS=peers python -m tests.benchmarks grading
"""

import json
import os
import sqlite3
import subprocess
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import twentyone
from tests.grading.running import FIRST, LOUIS, STOP_AT, STOP_AT_17, TEST_STRATEGY

_SAME = """from twentyone import strategies as s, make_hand
assert all({}(make_hand(u, t), o) == {}(make_hand(u, t), o)
           for u in range(1, 11) for t in range(u, 22) for o in range(1, 11))"""
ANSWERS = {
    "stop_at_17": (STOP_AT_17, _SAME.format("stop_at_17", "s.stop_at(17)")),
    "stop_at": (STOP_AT, _SAME.format("stop_at(16)", "s.stop_at(16)")),
    "test_strategy": (
        TEST_STRATEGY,
        "assert test_strategy(lambda h, u: False, lambda h, u: True, 100) == 100",
    ),
    "louis": (LOUIS, _SAME.format("louis", "s.louis")),
}


def environment() -> Path | None:
    name = os.environ.get("TWENTYONE_PEERS")
    return Path(name).absolute() if name else None


def notebook(student: int) -> str:
    """Four right answers and an extra cell, with the test cells and metadata for nbgrader."""

    def cell(name, source, **nbgrader):
        marks = {"schema_version": 3, "grade_id": name, "task": False, **nbgrader}
        metadata = {"nbgrader": marks} if nbgrader else {}
        empty = {"outputs": [], "execution_count": None}
        return {"cell_type": "code", "id": name, "metadata": metadata, "source": source, **empty}

    cells = [cell("first", FIRST)]
    for name, (answer, test) in ANSWERS.items():
        answer = f"{answer}  # {student}"
        cells.append(cell(name, answer, grade=False, solution=True, locked=False))
        cells.append(cell(f"test-{name}", test, grade=True, solution=False, locked=True, points=1))
    cells.insert(2, cell("extra", f"student = {student}"))
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
    return json.dumps({"cells": cells, "metadata": kernel, "nbformat": 4, "nbformat_minor": 5})


def _run(folder: Path, *command: str) -> str:
    programs = environment() / "bin"
    variables = os.environ | {
        "PATH": f"{programs}{os.pathsep}{os.environ['PATH']}",
        "PYTHONPATH": str(folder / "library"),
    }
    variables.pop("PYTHONDONTWRITEBYTECODE", None)
    (folder / "library").mkdir(exist_ok=True)
    if not (folder / "library/twentyone").exists():
        (folder / "library/twentyone").symlink_to(twentyone.__path__[0])
    done = subprocess.run(
        [programs / command[0], *command[1:]],
        cwd=folder,
        env=variables,
        capture_output=True,
        text=True,
        check=False,
    )
    if done.returncode:
        raise RuntimeError(f"{' '.join(command)} failed:\n{done.stderr[-2000:]}")
    return done.stdout


def version(folder: Path, package: str) -> str:
    program = f"from importlib.metadata import version; print(version({package!r}))"
    return _run(folder, "python", "-c", program).strip()


def _write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def _timed(work, items, cores: int) -> float:
    start = time.perf_counter()
    with ThreadPoolExecutor(cores) as pool:
        list(pool.map(work, items))
    return time.perf_counter() - start


def nbgrader_rate(folder: Path, count: int, cores: int) -> float:
    """Submissions a second: one `nbgrader autograde` for each core, each with its share."""
    courses = [folder / f"nbgrader-{core}" for core in range(cores)]
    for course in courses:
        _write(course / "source/ps/work.ipynb", notebook(0))
        _write(course / "nbgrader_config.py", "c.CourseDirectory.course_id = 'course'")
        _run(course, "nbgrader", "generate_assignment", "ps")
    for n in range(count):
        _write(courses[n % cores] / f"submitted/student-{n:03}/ps/work.ipynb", notebook(n))
    seconds = _timed(lambda course: _run(course, "nbgrader", "autograde", "ps"), courses, cores)
    earned = 0
    for course in courses:
        with closing(sqlite3.connect(course / "gradebook.db")) as gradebook:
            earned += gradebook.execute("select sum(auto_score) from grade").fetchone()[0]
    assert earned == len(ANSWERS) * count, "nbgrader did not give full marks"
    return count / seconds


def otter_rate(folder: Path, count: int, cores: int) -> float:
    """Submissions a second: `otter run`, which takes one at a time, on every core."""
    home = folder / "otter"
    for name, (_, test) in ANSWERS.items():
        body = test.replace("\n", "\n    ")
        _write(
            home / f"tests/{name}.py",
            f"from otter.test_files import test_case\nOK_FORMAT = False\nname = {name!r}\n"
            f"@test_case(points=1)\ndef test_it({name}):\n    {body}\n",
        )
    _run(home, "otter", "generate", "--output-path", "autograder.zip")
    assert zipfile.is_zipfile(home / "autograder.zip")
    for n in range(count):
        _write(home / f"{n}/work.ipynb", notebook(n))

    def run(n):
        _run(home, "otter", "run", "-a", "autograder.zip", "-o", str(n), f"{n}/work.ipynb")
        tests = json.loads((home / f"{n}/results.json").read_bytes())["tests"]
        assert sum(test.get("score", 0) for test in tests) == len(ANSWERS), "not full marks"

    return count / _timed(run, range(count), cores)
