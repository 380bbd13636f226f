"""How the records of release 1.0.0 were made. They are never made again from a later release.

    PYTHONPATH=CHECKOUT/course python -m tests.release.record_1_0_0 CHECKOUT

CHECKOUT is a checkout of release 1.0.0. Every submission is synthetic.
"""

import json
import shutil
import sys
import tempfile
import zipfile
from pathlib import Path

import twentyone as course
from tests.release import stored, surface

HERE = Path(__file__).parent

HOMEWORK = """\
title = "Homework 2"
exercises = ["02_strategies", "both", "bust_cards"]
exercise_files = ["exercises/extra.py"]
column = "Twenty-one"

[points]
louis = 3

[late]
percent = 10
due = 2027-03-01 23:59:59
"""
OVERRIDES = """\
student-003,louis,1.5,"One sign wrong, the rest is right"
student-005,late,yes,
student-008,total,7,Shown in office hours
student-002,stop_at,,A comment alone
"""
OWN = """\
exercises = ["doubled", "timid", "twice", "quadrupled", "my_stop_at"]
exercise_files = ["exercises/mine.py"]
"""
MINE = """\
from twentyone import hand_total, make_hand
from twentyone.exercises import Exercise, Mistake
from twentyone.strategies import stop_at

Exercise(
    "doubled",
    asks="Double a number.",
    cases=[((1,), 2), ((3,), 6), ((0.1,), 0.2)],
    points=2,
    hints=["Multiply."],
    mistakes=[
        Mistake("squares", "That is the square.", like=lambda n: n * n, credit=0.5),
        Mistake("adds text", "Add numbers.", error="TypeError: unsupported", credit=0.25),
    ],
)
Exercise(
    "timid",
    asks="Hit below 12.",
    strategy=lambda hand, up: hand_total(hand) < 12,
    mistakes=[Mistake("one more", "It hits on 12.", like=stop_at(13), credit=0.5)],
)
Exercise(
    "twice",
    asks="Apply a function twice.",
    observe=lambda twice: {"sums": [twice(lambda n: n + 1)(n) for n in (0, 5)]},
    judge=lambda seen: None if seen["sums"] == [2, 7] else f"It gave {seen['sums']}.",
    mistakes=[Mistake("once", "Again!", when=lambda seen: seen["sums"] == [1, 6], credit=0.5)],
    seconds=3,
)
Exercise(
    "quadrupled",
    asks="Double twice.",
    observe=lambda quadrupled, doubled: [quadrupled(3), doubled(doubled(3))],
    judge=lambda seen: None if seen[0] == seen[1] == 12 else "They differ.",
    needs=["doubled"],
)
Exercise(
    "my_stop_at",
    asks="Write stop_at, without the library's.",
    observe=lambda make: [bool(make(15)(make_hand(5, total), 5)) for total in (14, 15)],
    judge=lambda seen: None if seen == [True, False] else "It stops elsewhere.",
    library=[stop_at, "twentyone.strategies:both"],
)
"""
ANSWERS = {
    "right": """\
from twentyone import *
def doubled(n): return 2 * n
def timid(hand, up): return hand_total(hand) < 12
def twice(f): return lambda x: f(f(x))
def quadrupled(n): return doubled(doubled(n))
def my_stop_at(n): return lambda hand, up: hand_total(hand) < n
""",
    "mistaken": """\
from twentyone import *
from twentyone import strategies
def doubled(n): return n * n
def timid(hand, up): return hand_total(hand) <= 12
def twice(f): return f
def quadrupled(n): return 4 * n
def my_stop_at(n): return strategies.stop_at(n)
""",
    "raising": """\
from twentyone import *
from twentyone import strategies
def doubled(n): return n + "n"
def timid(hand, up): return True
def twice(f): return lambda x: x
def my_stop_at(n):
    def below(hand, up): return hand_total(hand) < n
    return strategies.both(below, below)
""",
    "unready": "def quadrupled(n): return 4 * n\n",
}


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")


def work_through(blank, solution, share):
    """The notebook as released, with this share of its answer cells filled in, from the top."""
    notebook = json.loads(blank.read_bytes())
    worked = {cell["id"]: cell["source"] for cell in json.loads(solution.read_bytes())["cells"]}
    to_fill = [cell for cell in notebook["cells"] if "SOLUTION" in "".join(worked[cell["id"]])]
    for cell in to_fill[: round(share * len(to_fill))]:
        lines = [line for line in worked[cell["id"]] if not line.strip().endswith("N SOLUTION")]
        lines = [line for line in lines if line.strip() != "# END SOLUTION"]
        cell["source"] = [line.replace("  # SOLUTION", "") for line in lines]
    return json.dumps(notebook, indent=1)


def record_files(checkout, top):
    for blank in sorted((checkout / "notebooks").glob("*.ipynb")):
        for student, share in (("worked", 1), ("half", 0.5)):
            notebook = work_through(blank, checkout / "solutions" / blank.name, share)
            write(top / "course" / student / blank.name, notebook)
    shutil.copytree(checkout / "examples", top, dirs_exist_ok=True)
    shutil.rmtree(top / "class" / "student-004")  # it spends seconds in an endless loop
    files = {"homework.toml": HOMEWORK, "own.toml": OWN, "exercises/mine.py": MINE}
    for name, text in (files | {f"own/{n}.py": text for n, text in ANSWERS.items()}).items():
        write(top / name, text)
    for out, command in stored.GRADINGS.items():
        stored.twentyone(top, f"{command} --out {out}")
    with (top / "graded-homework" / "overrides.csv").open("a", encoding="utf-8") as overrides:
        overrides.write(OVERRIDES)
    stored.twentyone(top, f"{stored.GRADINGS['graded-homework']} --out graded-homework")
    stored.twentyone(top, stored.TOURNAMENT)


def record(version, checkout, record_files):
    """Write a release's names and flags, and a zip of the files that `record_files` makes."""
    assert course.__version__ == version
    assert Path(course.__file__).is_relative_to(checkout)
    parts = [
        f'"{part}": {{\n'
        + ",\n".join(f"{json.dumps(name)}: {json.dumps(it)}" for name, it in found.items())
        + "\n}"
        for part, found in (("names", surface.names()), ("flags", surface.flags()))
    ]
    write(HERE / f"surface-{version}.json", "{" + ",\n".join(parts) + "}\n")
    with (
        tempfile.TemporaryDirectory() as top,
        zipfile.ZipFile(HERE / f"stored-{version}.zip", "w", zipfile.ZIP_DEFLATED) as archive,
    ):
        record_files(checkout, Path(top))
        for path in sorted(Path(top).rglob("*")):
            if path.is_file() and "__pycache__" not in path.parts:
                archive.write(path, path.relative_to(top))


if __name__ == "__main__":
    record("1.0.0", Path(sys.argv[1]).resolve(), record_files)
