"""A Gradescope autograder: building its zip, and what it does with each submission."""

import json
import sys
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from twentyone.checking.personal.drawing import draws_for
from twentyone.checking.personal.variants import plain_login
from twentyone.checking.render import verdict_text
from twentyone.grading.assignment import Assignment
from twentyone.grading.collect.archives import Trees
from twentyone.grading.collect.submission import read_alone
from twentyone.grading.personal import looks_taken, named_in, settled
from twentyone.grading.review import review
from twentyone.grading.scope import for_grading, settings_for
from twentyone.grading.score.explain import credit
from twentyone.grading.score.many_students import run_one, unconfined
from twentyone.grading.score.one_student import TOURNAMENT_ENTRY
from twentyone.grading.types import File, Settings
from twentyone.publishing.wheel import own_wheel, zipped
from twentyone.support.errors import UserError
from twentyone.support.files import write_atomically

_FORMAT = 1

_SETUP = """\
#!/usr/bin/env bash
# Gradescope runs this once, to build the autograder's image.
set -euo pipefail
source="$(cd "$(dirname "$0")" && pwd)"
venv="$source/venv"

for python in python3 python3.13 python3.12 python3.11; do
    if "$python" -c 'import sys, ensurepip; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
        "$python" -m venv --clear "$venv"
        exec "$venv/bin/python" -m pip install --quiet "$source"/twentyone-*.whl
    fi
done

echo "This image has no Python 3.11 or newer that can make an environment. Fetching one with uv."
if ! python3 -m pip --version >/dev/null 2>&1; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install --yes python3-pip
fi
python3 -m pip install --quiet --upgrade --target "$source/uv" uv
rm -rf "$venv"
"$source/uv/bin/uv" venv --python '>=3.11,<3.14' "$venv"
"$source/uv/bin/uv" pip install --compile-bytecode --python "$venv" "$source"/twentyone-*.whl
"""

_RUN = """\
#!/usr/bin/env bash
# Gradescope copies this from /autograder/source to /autograder, and runs it for each submission.
set -euo pipefail
root="$(cd "$(dirname "$0")" && pwd)"
[ -d "$root/source" ] || root="$(dirname "$root")"
exec "$root/source/venv/bin/python" -P -m twentyone.publishing.gradescope "$root"
"""


def write_autograder(path: Path, assignment: Assignment) -> str:
    """Write the zip, and return a sentence on what it grades."""
    settings = for_grading(settings_for(assignment), assignment)
    plan = {
        "format": _FORMAT,
        "exercises": settings.exercises,
        "personal": assignment.personal,
        "points": dict(assignment.points),
        "exercise_files": [file.name for file in settings.exercise_files],
        "data_files": [file.name for file in settings.data_files],
    }
    wheel = own_wheel()
    files = {
        "setup.sh": _SETUP.encode(),
        "run_autograder": _RUN.encode(),
        "assignment.json": json.dumps(plan, indent=1).encode(),
        wheel.name: wheel.content,
        **{f"exercises/{name}": content for name, content in settings.exercise_files},
        **{f"data/{name}": content for name, content in settings.data_files},
    }
    write_atomically(path, zipped(files))
    has_penalty = assignment.late_percent or assignment.late_percent_per_day
    late = " Set the late penalty in Gradescope itself." if has_penalty else ""
    if settings.exercises is None:
        return (
            f"Wrote {path}. It grades whichever chapters a submission holds; "
            f"choose them with --exercises to give everyone the same total.{late}"
        )
    total = sum(assignment.points.get(name, e.points) for name, e in settings.asked.items())
    return f"Wrote {path}. In Gradescope, set Autograder Points to {total:g}.{late}"


def grade(root: Path) -> dict[str, Any]:
    """Gradescope's results.json for the submission under `root`."""
    plan = json.loads((root / "source/assignment.json").read_bytes())
    own = (root / "source/exercises" / name for name in plan["exercise_files"])
    data = (root / "source/data" / name for name in plan.get("data_files", ()))
    settings = Settings(
        exercises=None if plan["exercises"] is None else tuple(plan["exercises"]),
        exercise_files=tuple(File(path.name, path.read_bytes()) for path in own),
        data_files=tuple(File(path.name, path.read_bytes()) for path in data),
        draws=draws_for(plan.get("personal", ""), among=plan["exercises"]),
    )
    settings = for_grading(settings, Assignment(points=plan["points"]))
    with closing(Trees()) as trees:
        files, notes = read_alone(trees.handed_in(root / "submission"))
    if settings.draws:
        logins = _logins(root)
        named = named_in(files, settings)
        draws, doubts = settled(settings, named, logins, partial(looks_taken, own=logins))
        settings, notes = replace(settings, draws=draws), [*doubts, *notes]
    seen = review(files, settings)
    if faults := [note["message"] for note in notes if note["kind"] == "fault"]:
        raise UserError(" ".join(faults))  # as `review` does: no results.json, so no score
    tests = []
    for verdict in seen.verdicts:
        points = plan["points"].get(verdict.name, verdict.max_score)
        tests.append(
            {
                "name": verdict.name,
                "score": round(points * credit(verdict), 2),
                "max_score": points,
                "status": "passed" if verdict.passed else "failed",
                "output": verdict_text(verdict),
                # Or a student could find a hidden case by handing in again and again.
                "visibility": "after_published" if verdict.name in seen.hidden else "visible",
            }
        )
    messages = [note["message"] for note in (*notes, *seen.notes)]
    if not (messages or tests):
        messages = ["No answers were found."]
    entered = any(v.name == TOURNAMENT_ENTRY and v.status != "missing" for v in seen.verdicts)
    return {
        "score": round(sum(test["score"] for test in tests), 2),
        "output": "\n".join(messages),
        "output_format": "text",  # it quotes students' code, which Gradescope would read as HTML
        "test_output_format": "text",
        "tests": tests,
        "leaderboard": list(_leaderboard(files, settings)) if entered else [],
    }


def _logins(root: Path) -> list[str]:
    """Of the student, or of each in the group: what stands before the @ of their email."""
    try:
        users = json.loads((root / "submission_metadata.json").read_bytes())["users"]
        return list(filter(None, (plain_login(user.get("email")) for user in users)))
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return []


def _leaderboard(files: list[File], settings: Settings) -> Iterator[dict[str, object]]:
    """Gradescope sees one submission at a time, so every entry meets the same opponent."""
    from twentyone.odds import win_probability
    from twentyone.strategies import stop_at
    from twentyone.tabulation.mixed import Mixed

    entry = run_one(files, Settings((), data_files=settings.data_files, tabulate=True))["entry"]
    if entry and entry["chances"]:
        strategy, opponent = Mixed(entry["chances"]), stop_at(16)
        chances = {
            "player": win_probability(strategy, opponent),
            "house": 1 - win_probability(opponent, strategy),
        }
        for seat, chance in chances.items():
            name = f"Wins as {seat} against stop_at(16), %"
            yield {"name": name, "value": round(100 * float(chance), 4)}


def main(root: Path) -> None:
    """After a fault of ours this writes no results, so Gradescope shows an error and no score."""
    for gap in unconfined():
        print(gap)  # Gradescope shows this to instructors only
    try:
        write_atomically(root / "results/results.json", json.dumps(grade(root), indent=1))
    except UserError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
