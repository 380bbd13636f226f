"""When each program is due again. It is one small file, whose loss costs nothing else."""

import json
from datetime import date, timedelta
from pathlib import Path
from typing import NamedTuple

from twentyone.support.files import write_atomically
from twentyone.support.text import decode

FILE = "practice.json"
_FORMAT = 1
_DAYS_TO_WAIT = (0, 2, 5, 12, 30)  # by how many times in a row the answer was right


class Known(NamedTuple):
    right_in_a_row: int
    due: date


def recalled(folder: Path) -> dict[str, Known]:
    """By the key of each program that has been asked. A damaged file is as good as none."""
    try:
        programs = json.loads(decode((folder / FILE).read_bytes()))["programs"]
        return {
            key: Known(max(0, int(entry["right_in_a_row"])), date.fromisoformat(entry["due"]))
            for key, entry in programs.items()
        }
    except (OSError, ValueError, LookupError, TypeError, AttributeError, ArithmeticError):
        return {}


def remember(folder: Path, key: str, is_right: bool, today: date) -> None:
    """The file is read anew, because another notebook may have written it meanwhile."""
    memory = recalled(folder)
    before = memory.get(key, Known(0, today))
    if is_right and before.due > today:
        return  # asked early, so it shows nothing about the days to come
    right_in_a_row = before.right_in_a_row + 1 if is_right else 0
    days = _DAYS_TO_WAIT[min(right_in_a_row, len(_DAYS_TO_WAIT) - 1)]
    memory[key] = Known(right_in_a_row, today + timedelta(days))
    programs = {
        key: {"right_in_a_row": known.right_in_a_row, "due": known.due.isoformat()}
        for key, known in memory.items()
    }
    write_atomically(folder / FILE, json.dumps({"format": _FORMAT, "programs": programs}, indent=1))


def what_is_due(folder: Path, today: date) -> str:
    """A sentence for `progress()`, or nothing."""
    due = [key for key, known in recalled(folder).items() if known.due <= today]
    if not due:
        return ""
    ideas = ", ".join(dict.fromkeys(key.partition("/")[0] for key in due))
    count = "1 question is" if len(due) == 1 else f"{len(due)} questions are"
    return f"{count} due for practice, on {ideas}. Run `practice()`."
