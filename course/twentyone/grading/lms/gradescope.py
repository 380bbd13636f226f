"""Gradescope's export: numbered folders, and a file that says whose each is. It imports nothing."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from typing import Any

from twentyone.grading.lms.roster import Roster
from twentyone.grading.lms.sheets import SheetRow
from twentyone.grading.lms.system import FileReader, Lms, Owner, Upload
from twentyone.support.errors import UserError
from twentyone.support.text import decode

_METADATA = "submission_metadata.yml"
_FOLDER = re.compile(r"submission_\d+")


class Gradescope(Lms):
    key = "gradescope"
    paperwork = (_METADATA,)

    def uploads(self, names: Sequence[str], read: FileReader) -> list[Upload | None]:
        if _METADATA not in names or not any(map(_FOLDER.fullmatch, names)):
            return super().uploads(names, read)
        entries = _entries(decode(read(_METADATA)))
        return [
            _upload(name, entries.get(name)) if _FOLDER.fullmatch(name) else None for name in names
        ]

    def roster(self, heading: SheetRow, rows: list[SheetRow], asked: str | None) -> Roster | None:
        return None  # its own table of grades is read as a plain list

    def rows_of(self, owner: Owner, roster: Roster) -> list[SheetRow]:
        """By email first: a student number may be some other kind of id in the roster."""
        by_email = roster.named(owner.login) or roster.named(owner.login.partition("@")[0])
        by_name, by_number = roster.named(owner.name), roster.named(owner.id)
        return by_email or [row for row in by_name if row in by_number] or by_name or by_number


def _entries(text: str) -> dict[str, Any]:
    import yaml

    # These loaders make nothing but text, lists and tables, so a number keeps its leading zeros.
    loader = yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader
    with suppress(yaml.YAMLError, RecursionError):
        if isinstance(entries := yaml.load(text, loader), dict):
            return entries
    raise UserError(f"{_METADATA} is damaged. Export the submissions from Gradescope again.")


def _upload(folder: str, entry: Any) -> Upload:
    try:
        first, *partners = map(_owner, entry[":submitters"])
    except (TypeError, KeyError, ValueError, AttributeError):
        doubt = f"{_METADATA} does not say whose {folder} is."
        return Upload(Owner(Gradescope.key, folder, ""), "", doubt=doubt)
    owner = first._replace(partners=tuple(partners))
    try:
        moment = datetime.fromisoformat(re.sub(r" (?=[-+Z])", "", entry[":created_at"].strip()))
    except (KeyError, ValueError, AttributeError):
        return Upload(owner, "")
    return Upload(owner, "", attempt=moment.astimezone().replace(tzinfo=None))


def _owner(submitter: dict[str, str]) -> Owner:
    name, number, email = (submitter.get(key, "").strip() for key in (":name", ":sid", ":email"))
    if not (name or email or number):
        raise ValueError("nobody is named")
    name = re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", name or email or number)
    return Owner(Gradescope.key, name, number, email)
