"""The commands that are run on the stored files, by a release to record them and by the tests."""

import subprocess
import sys

CHAPTERS = ",".join(map(str, range(1, 11)))

# The output folder -> the command that made it.
GRADINGS = {
    "graded-course": "grade course",
    "graded-by-number": f"grade course --exercises {CHAPTERS}",
    "graded-third": "grade course/half/03_combinators.ipynb --exercises 3",
    "graded-homework": "grade class --assignment homework.toml --roster roster.csv",
    "graded-own": "grade own --assignment own.toml",
}
TOURNAMENT = "tournament class --out tournament --pseudonyms"
GRADINGS_OF_1_1_0 = {
    "graded-course": "grade course",
    "graded-term": "grade class --assignment term.toml",
    "graded-site": "grade from-the-site --assignment term.toml",
}


def python(folder, *words):
    done = subprocess.run(
        [sys.executable, *words], cwd=folder, capture_output=True, encoding="utf-8", timeout=900
    )
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done.stdout


def twentyone(folder, command):
    return python(folder, "-m", "twentyone", *command.split())
