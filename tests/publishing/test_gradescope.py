"""The autograder's own scripts, run in Gradescope's folder layout."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

import pytest

from tests.grading.classroom import zipped
from tests.grading.running import DOUBLE, FIRST, LOUIS, STOP_AT, notebook
from twentyone.cli import main
from twentyone.grading.types import File
from twentyone.publishing import gradescope

ASSIGNMENT = """exercises = ["stop_at", "louis", "double", "my_strategy"]
exercise_files = ["extra.py"]
[points]
stop_at = 5
louis = 3
my_strategy = 1
"""


def unpack(archive, root):
    with zipfile.ZipFile(archive) as files:
        assert files.getinfo("run_autograder").external_attr >> 16 & 0o111 == 0o111
        files.extractall(root / "source")
    shutil.copy(root / "source/run_autograder", root)
    (root / "run_autograder").chmod(0o755)


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    """/autograder after setup.sh. The wheel's dependencies are borrowed, to spare the network."""
    root = tmp_path_factory.mktemp("autograder")
    (root / DOUBLE.name).write_bytes(DOUBLE.content)
    (root / "a.toml").write_text(ASSIGNMENT, encoding="utf-8")
    options = ["--gradescope", f"{root}/a.zip", "--assignment", f"{root}/a.toml"]
    assert main(["release", *options]) == 0
    unpack(root / "a.zip", root)
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.defpath}"
    offline = {"PATH": path, "PIP_NO_INDEX": "1", "PIP_NO_DEPS": "1", "HOME": str(root)}
    subprocess.run(["bash", root / "source/setup.sh"], env=offline, check=True, timeout=600)
    [packages] = root.glob("source/venv/lib/*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"), encoding="utf-8")
    return root


def submit(root, *files):
    shutil.rmtree(root / "submission", ignore_errors=True)
    for name, content in files:
        (root / "submission" / name).parent.mkdir(parents=True, exist_ok=True)
        (root / "submission" / name).write_bytes(content)
    subprocess.run([root / "run_autograder"], env={"PATH": os.defpath}, check=True, timeout=600)
    return json.loads((root / "results/results.json").read_bytes())


def test_a_submission_is_scored_with_the_assignments_points(root):
    work = notebook(
        FIRST,
        f"open('{root}/results/planted', 'w')",
        STOP_AT,
        "def double(n): return n",
        "my_strategy = stop_at(17)",
    )
    (root / "results").mkdir(exist_ok=True)
    stale = notebook(FIRST, LOUIS, name=".ipynb_checkpoints/work-checkpoint.ipynb")
    results = submit(root, work, stale)
    scores = {test["name"]: (test["score"], test["max_score"]) for test in results["tests"]}
    assert scores == {"stop_at": (5, 5), "louis": (0, 3), "my_strategy": (1, 1), "double": (0, 1)}
    assert results["score"] == 6
    assert "double(1)" in results["tests"][-1]["output"]
    assert round(results["leaderboard"][0]["value"], 1) == 45.3  # stop_at(17) against 16
    assert not (root / "results/planted").exists()


def test_zips_copies_and_links_are_taken_as_in_a_class(root):
    old, new = notebook(FIRST, STOP_AT, LOUIS), notebook(FIRST, STOP_AT)
    copies = zipped({"a.ipynb": old.content, "a (1).ipynb": new.content})
    results = submit(root, File("work.zip", copies))
    assert (results["score"], "The newest copy counts" in results["output"]) == (5, True)
    (root / "outside.ipynb").write_bytes(old.content)
    (root / "submission/link.ipynb").symlink_to(root / "outside.ipynb")
    results = gradescope.grade(root)
    assert (results["score"], "links are not followed" in results["output"]) == (5, True)


def test_an_unreadable_submission_gets_zero_and_the_cause(root):
    results = submit(root, File("work.ipynb", b""))
    assert (results["score"], len(results["tests"]), results["leaderboard"]) == (0, 4, [])
    assert "work.ipynb could not be read: it is empty" in results["output"]


def test_a_file_that_the_machine_cannot_read_gives_no_score(root, monkeypatch):
    def refusing(path, read=Path.read_bytes):
        if path.name == "answers.py":
            raise OSError(5, "Input/output error")
        return read(path)

    submit(root, File("answers.py", b""))
    monkeypatch.setattr(Path, "read_bytes", refusing)
    with pytest.raises(ValueError, match="cannot be opened"):
        gradescope.grade(root)


def test_an_installed_wheel_builds_the_same_autograder(root, tmp_path):
    python = [root / "source/venv/bin/python", "-P"]
    where = subprocess.check_output([*python, "-c", "import twentyone as t; print(t.__file__)"])
    assert where.decode().startswith(str(root))
    options = ["--gradescope", "b.zip", "--assignment", root / "a.toml"]
    subprocess.run([*python, "-m", "twentyone", "release", *options], cwd=tmp_path, check=True)

    def contents(archive):
        with zipfile.ZipFile(archive) as outer:
            [name] = [name for name in outer.namelist() if name.endswith(".whl")]
            with zipfile.ZipFile(outer.open(name)) as wheel:
                return {n: wheel.read(n) for n in wheel.namelist() if not n.endswith("RECORD")}

    again = contents(tmp_path / "b.zip")
    assert again == contents(root / "a.zip")
    assert "twentyone/_notebooks/02_strategies.ipynb" in again
    [described] = [content for name, content in again.items() if name.endswith("METADATA")]
    assert b"Requires-Dist: psutil" in described
    assert not any("solutions" in name for name in again)


OLD_PYTHON = """#!/bin/sh
[ "$1" = -c ] && exit 1
[ "$3" = install ] || exit 0
mkdir -p "$7/bin"
printf '#!/bin/sh\\necho "$@" >> "$0.log"\\n' > "$7/bin/uv"
chmod +x "$7/bin/uv"
"""


def test_an_image_with_an_old_python_gets_a_new_one_through_uv(root, tmp_path):
    unpack(root / "a.zip", tmp_path)
    programs = tmp_path / "bin"
    programs.mkdir()
    for name in ("bash", "dirname", "mkdir", "chmod", "rm"):
        (programs / name).symlink_to(shutil.which(name))
    (programs / "python3").write_text(OLD_PYTHON, encoding="utf-8")
    (programs / "python3").chmod(0o755)
    setup = [programs / "bash", tmp_path / "source/setup.sh"]
    subprocess.run(setup, env={"PATH": str(programs)}, check=True)
    made, installed = (tmp_path / "source/uv/bin/uv.log").read_text(encoding="utf-8").splitlines()
    assert made.startswith("venv --python >=3.11")
    assert installed.endswith("-py3-none-any.whl")


def test_hidden_cases_are_shown_only_with_the_published_grades(tmp_path):
    own = "from twentyone.exercises import *\n"
    own += "Exercise('f', asks='', cases=[(1, 1)], hidden=[(77, 0)])"
    (tmp_path / "own.py").write_text(own)
    options = ["--exercises", "f,stop_at", "--exercise-file", f"{tmp_path}/own.py"]
    assert main(["release", "--gradescope", f"{tmp_path}/a.zip", *options]) == 0
    unpack(tmp_path / "a.zip", tmp_path)
    (tmp_path / "submission").mkdir()
    (tmp_path / "submission/work.py").write_text("def f(x): return x")
    results = gradescope.grade(tmp_path)
    seen = {test["name"]: (test["score"], test["visibility"]) for test in results["tests"]}
    assert seen == {"stop_at": (0, "visible"), "f": (0, "after_published")}
    assert "77" not in json.dumps(results)


def test_the_assignments_data_reaches_the_autograder_and_its_output_is_text(tmp_path):
    (tmp_path / "limit.txt").write_text("0")
    (tmp_path / "a.toml").write_text('exercises = ["stop_at"]\nfiles = ["limit.txt"]')
    options = ["--gradescope", f"{tmp_path}/a.zip", "--assignment", f"{tmp_path}/a.toml"]
    assert main(["release", *options]) == 0
    unpack(tmp_path / "a.zip", tmp_path)
    answer = "def stop_at(n):\n    return lambda hand, up: hand_total(hand) < n + MORE"
    work = notebook(FIRST, 'MORE = int(open("limit.txt").read())', answer)
    (tmp_path / "submission").mkdir()
    (tmp_path / "submission" / work.name).write_bytes(work.content)
    results = gradescope.grade(tmp_path)
    assert [test["status"] for test in results["tests"]] == ["passed"]
    assert results["output_format"] == "text"
