"""How the records of release 1.1.0 were made. They are never made again from a later release.

    PYTHONPATH=CHECKOUT/course python -m tests.release.record_1_1_0 CHECKOUT

CHECKOUT is a checkout of release 1.1.0. Every submission is synthetic. The marker's files, the
site's zip and the site's storage come from that release's own pages, in Chromium.
"""

import json
import shutil
import sys
import tempfile
import zipfile
from pathlib import Path

from tests.browser import harness
from tests.browser.site.visitor import Visitor, serving
from tests.release import stored
from tests.release.record_1_0_0 import record, work_through, write

TERM = """\
title = "Homework 1"
notebooks = ["02_strategies", "exam.ipynb"]
exercise_files = ["exam_exercises.py"]
personal = "Spring 2027"
predictions = 1
markers = ["ta-1", "ta-2"]

[written.seven_of_ten]
points = 2
rubric.luck = { points = 1.5, text = "Says that ten games are mostly luck" }
rubric.tries = { points = 0.5, text = "Notes that Louis may have tried several times" }

[style.readable]
points = 1
exercises = ["stop_at"]
rubric.names = { points = -0.5, text = "A name does not say what it holds" }
"""
EXERCISES = """\
from twentyone.exercises import Exercise, Mistake, made_by, plain, same, shown, trying

Exercise(
    "safe_card",
    asks="Write `safe_card(total)`: the largest card that is safe.",
    cases=[((12,), 9), ((20,), 1), ((21,), 0), ((15,), 6)],
    hidden=[((25,), 0), ((30,), 0)],
    forbid=["abs"],
    mistakes=[Mistake("from 20", "21 is safe.", like=lambda total: 20 - total, credit=0.5)],
    points=2,
)


def observe(answer):
    pair_with_three = made_by(answer, "pairer", {"n": 3}, ["x"])
    trying("`pairer(3)(4)`")
    return {"pair": plain(pair_with_three(4)), "table": plain({1: (2, 3)})}


def judge(seen):
    if seen["table"] != {"1": [2, 3]}:
        return "plain() has changed."
    if not same(seen["pair"], [3, 4]):
        return f"`pairer(3)(4)` gives {shown(seen['pair'])}."


Exercise("pairer", asks="Write `pairer(n)`.", observe=observe, judge=judge)
"""
EXAM = [
    'from twentyone import *\nimport exam_exercises\n\nchapter("exam")',
    "def safe_card(total):\n    # BEGIN SOLUTION\n"
    "    return max(0, 21 - total)\n    # END SOLUTION",
    "def pairer(n):\n    # BEGIN SOLUTION\n    return lambda x: (n, x)\n    # END SOLUTION",
    "check()",
]
HEADING = "**Your answer to `seven_of_ten`:**"
LUCK = "Ten games are too few to tell skill from luck."
UNSEEN = "I put this above the heading: he may have tried many times."
ON_THE_SITE = "my_note = 'tréfle ♣'"


def cell(kind, name, source):
    made = {"cell_type": kind, "id": name, "metadata": {}, "source": source}
    return made | {"outputs": [], "execution_count": None} if kind == "code" else made


def start_handout(top, login, answer, changes):
    """A student's folder: the handout, answered from their key with these changes."""
    folder = top / "class" / login
    shutil.copytree(top / "handout", folder)
    stored.twentyone(top, f"release --assignment term.toml --key {login} --out key")
    for path in folder.glob("*.ipynb"):
        notebook = json.loads(path.read_bytes())
        key = json.loads((top / "key" / path.name).read_bytes())
        worked = {each["id"]: "".join(each["source"]) for each in key["cells"]}
        for each in notebook["cells"]:
            if "".join(each["source"]).startswith(HEADING):
                each["source"] = f"{HEADING}\n\n{answer}"
            elif each["id"] == "personal-login" or "SOLUTION" in worked[each["id"]]:
                lines = worked[each["id"]].replace("  # SOLUTION", "").splitlines()
                each["source"] = "\n".join(line for line in lines if "SOLUTION" not in line)
                for old, new in changes.items():
                    each["source"] = each["source"].replace(old, new)
        write(path, json.dumps(notebook, indent=1))
    shutil.rmtree(top / "key")


def add_text_above_the_heading(path):
    """Release 1.1.0 does not show this text to the marker."""
    notebook = json.loads(path.read_bytes())
    place = next(n for n, c in enumerate(notebook["cells"]) if HEADING in "".join(c["source"]))
    notebook["cells"].insert(place, cell("markdown", "above", UNSEEN))
    write(path, json.dumps(notebook, indent=1))


def mark(browser, out, question, keys):
    with harness.new_page(browser) as page:
        page.goto((out / f"marking/{question}.html").as_uri())
        page.keyboard.type(f"ta-1\n{keys}")
        with page.expect_download() as download:
            page.keyboard.press("s")
        download.value.save_as(out / "marks" / download.value.suggested_filename)


def work_on_the_site(browser, top):
    with tempfile.TemporaryDirectory() as root, serving(Path(root)) as server:
        stored.twentyone(top, f"site --assignment term.toml --out {root}/class/homework")
        context = browser.new_context()
        context.set_default_timeout(600_000)
        student = Visitor(context.new_page())
        student.page.goto(f"{server.address}class/homework/lab/index.html?path=exam.ipynb")
        student.wait_for("exam.ipynb", kernel=False)
        started = json.loads((top / "class/student-1/02_strategies.ipynb").read_bytes())
        started["cells"].append(cell("code", "my-note", ON_THE_SITE))
        student.store("02_strategies.ipynb", started)
        student.download(top / "from-the-site" / "student-1.zip")
        storage = json.dumps(context.storage_state(indexed_db=True))
        write(top / "site-storage.json", storage.replace(server.address.rstrip("/"), "ORIGIN"))
        context.close()


def record_gradescope(top):
    stored.twentyone(top, "release --assignment term.toml --gradescope autograder.zip")
    with zipfile.ZipFile(top / "autograder.zip") as archive:
        for name in archive.namelist():
            if not name.endswith(".whl"):
                archive.extract(name, top / "gradescope/source")
    (top / "autograder.zip").unlink()
    shutil.copytree(top / "class/student-2", top / "gradescope/submission")
    users = {"users": [{"email": "student-2@example.org"}]}
    write(top / "gradescope/submission_metadata.json", json.dumps(users))
    stored.python(top, "-m", "twentyone.publishing.gradescope", "gradescope")


def record_files(checkout, top):
    for blank in sorted((checkout / "notebooks").glob("*.ipynb")):
        for student, share in (("worked", 1), ("half", 0.5)):
            notebook = work_through(blank, checkout / "solutions" / blank.name, share)
            write(top / "course" / student / blank.name, notebook)
    cells = [cell("code", f"exam-{n}", source) for n, source in enumerate(EXAM)]
    exam = {"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 5}
    write(top / "exam.ipynb", json.dumps(exam, indent=1))
    write(top / "exam_exercises.py", EXERCISES)
    write(top / "term.toml", TERM)
    stored.twentyone(top, "release --assignment term.toml --out handout")
    start_handout(top, "student-1", LUCK, {})
    start_handout(top, "student-2", "He was lucky.", {"max(0, 21 - total)": "21 - total"})
    start_handout(top, "student-3", "Luck, mostly.", {"max(0, 21 - total)": "20 - total"})
    add_text_above_the_heading(top / "class/student-3/02_strategies.ipynb")
    record_gradescope(top)
    stored.twentyone(top, f"{stored.GRADINGS_OF_1_1_0['graded-term']} --out graded-term")
    with harness.chromium() as browser:
        mark(browser, top / "graded-term", "seven_of_ten", "12j1cSay why.\nj1")
        mark(browser, top / "graded-term", "readable", "1")
        work_on_the_site(browser, top)
    with (top / "graded-term/overrides.csv").open("a", encoding="utf-8") as overrides:
        overrides.write("student-2,safe_card,1,Right but for a bust hand\n")
    for out, command in stored.GRADINGS_OF_1_1_0.items():
        stored.twentyone(top, f"{command} --out {out}")


if __name__ == "__main__":
    record("1.1.0", Path(sys.argv[1]).resolve(), record_files)
