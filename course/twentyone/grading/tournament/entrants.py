"""Each student's `my_strategy`, from the same confined run as grading, under any name."""

import hmac
import re
import secrets
from array import array
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from twentyone.grading.collect.archives import CACHE_FOLDER
from twentyone.grading.collect.students import collect
from twentyone.grading.collect.submission import Submission
from twentyone.grading.lms.sheets import report_lines
from twentyone.grading.score.cache import Cache
from twentyone.grading.tournament.standings import Broken, Entrant, publish
from twentyone.grading.types import Result, Settings, Workers, is_withheld
from twentyone.support.errors import UserError
from twentyone.support.files import write_atomically

_MOODS = "Bold Brisk Calm Canny Daring Eager Keen Lucky Merry Nimble Patient Quiet Sly Steady Wary"
_ANIMALS = "Badger Crane Falcon Fox Gecko Heron Ibex Lynx Marten Otter Owl Panda Raven Seal Wren"


def run_tournament(
    paths: Sequence[Path], out: Path, *, pseudonyms: bool, workers: Workers
) -> tuple[dict[str, Any], list[str]]:
    """Write the leaderboard to `out`. Return it, and what was not confined."""
    with collect(paths) as found:
        cache = Cache(out, Settings(exercises=(), tabulate=True), workers)
        cache.run(found.submissions)
    if failed := [each.student for each in found.submissions if is_withheld(cache.result(each))]:
        raise UserError(
            f"The grader failed on {', '.join(failed[:10])}, and a missing entry would change every"
            " score, so no leaderboard was written. Run the same command again."
        )
    students = [submission.student for submission in found.submissions]
    names = _pseudonyms(students, out) if pseudonyms else {name: name for name in students}
    entrants, broken = [], []
    for submission in found.submissions:
        result, name = cache.result(submission), names[submission.student]
        entry = result["entry"]
        if entry and entry["chances"]:
            entrants.append(Entrant(name, array("d", entry["chances"]), entry["estimated"]))
        else:
            cause = _cause(submission, result)
            broken.append(
                Broken(name=name, cause=_unnamed(cause, submission) if pseudonyms else cause)
            )
    return publish(entrants, broken, out), [*cache.unconfined, *cache.warnings]


def _cause(submission: Submission, result: Result) -> str:
    if result["entry"] and result["entry"]["problem"]:
        return result["entry"]["problem"]
    notes = [note["message"] for note in [*submission.notes, *result["notes"]]]
    return " ".join(["No `my_strategy` was found.", *notes[:3]])


def _unnamed(cause: str, submission: Submission) -> str:
    """The first line alone, since the rest quotes code; and no file's name, or the student's."""
    files = {file.name for file in submission.files}
    files |= {note["file"] for note in submission.notes if note["file"]}
    cause = cause.partition("\n")[0]
    for name in sorted(files, key=len, reverse=True):
        cause = cause.replace(name, "[a file]")
    own = submission.owner.name if submission.owner else submission.student
    words = [word for word in re.split(r"[\W_]+", own) if len(word) > 2]
    spellings = "|".join(map(re.escape, [own, *words]))
    return re.sub(rf"(?i)(?<![a-z])({spellings})(?![a-z])", "[name]", cause)


def _pseudonyms(students: Sequence[str], out: Path) -> dict[str, str]:
    """Names that stay the same from run to run, and that only a secret in `out` links to people."""
    secret = out / CACHE_FOLDER / "pseudonym-key"
    if not secret.exists():
        write_atomically(secret, secrets.token_hex())
    key = secret.read_bytes()
    owners: dict[str, str] = {}
    for student in students:
        digest = student.encode()
        while (name := _name(digest := hmac.digest(key, digest, "sha256"))) in owners:
            pass  # taken: draw again
        owners[name] = student
    rows = [("student", "pseudonym"), *((student, name) for name, student in owners.items())]
    write_atomically(out / "private-pseudonyms.csv", report_lines(rows))
    return {student: name for name, student in owners.items()}


def _name(digest: bytes) -> str:
    moods, animals = _MOODS.split(), _ANIMALS.split()
    number = int.from_bytes(digest[2:6]) % 900 + 100
    return f"{moods[digest[0] % len(moods)]} {animals[digest[1] % len(animals)]} {number}"
