"""An edition is all the files that students get: the course's own, or an instructor's handout."""

import json
import zipfile
import zlib
from base64 import b64decode, b64encode
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from twentyone.support.errors import UserError
from twentyone.support.shipped import shipped_notebooks
from twentyone.support.text import decode

RECORD = "handout.json"  # a handout's clean copy of itself, for `start` and `update`
_FORMAT = 1


class Edition(NamedTuple):
    files: dict[str, str]  # the text of each, by name; notebooks come first, in order
    title: str = ""  # a handout's
    data: Mapping[str, bytes] = {}  # a handout's data files, which need not be text

    @property
    def notebooks(self) -> list[str]:
        return [name for name in self.files if name.endswith(".ipynb")]

    @property
    def contents(self) -> dict[str, bytes]:
        """Each file and each data file, as it is written."""
        return {name: text.encode() for name, text in self.files.items()} | dict(self.data)

    @property
    def record(self) -> dict[str, str]:
        """A handout's record, by its file's name. The course's own edition has none."""
        if not self.title:
            return {}
        record: dict[str, object] = {"format": _FORMAT, "title": self.title, "files": self.files}
        if self.data:
            record["data"] = {name: b64encode(self.data[name]).decode() for name in self.data}
        return {RECORD: json.dumps(record, indent=1) + "\n"}

    def notebook_named(self, word: str) -> str:
        """The notebook that "2", "02", "3a", "strategies" or its file name means."""
        wanted = Path(word).name.lower().removesuffix(".ipynb")
        stems = [name.removesuffix(".ipynb") for name in self.notebooks]
        for stem in stems:
            number, _, title = stem.lower().partition("_")
            if wanted in (stem.lower(), title, number, number.removeprefix("0")):
                return f"{stem}.ipynb"
        names = ", ".join(stems)
        raise UserError(
            f"There is no chapter {word!r}. Give the number or name of one of: {names}."
        )


def course_edition() -> Edition:
    return Edition({path.name: path.read_bytes().decode() for path in shipped_notebooks()})


def edition_of(folder: Path) -> Edition:
    """What a student's folder was made from."""
    return read_handout(folder) if (folder / RECORD).is_file() else course_edition()


def handout_in(folder: Path) -> Edition:
    """The handout whose record lies in this folder. With no record, it has no files."""
    return read_handout(folder) if (folder / RECORD).is_file() else Edition({})


def read_handout(path: Path) -> Edition:
    """The handout in this folder or zip, or of which this file is the record."""
    try:
        if path.is_dir():
            content = (path / RECORD).read_bytes()
        elif zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                [name] = (name for name in archive.namelist() if Path(name).name == RECORD)
                content = archive.read(name)
        else:
            content = path.read_bytes()
    except (OSError, ValueError, RuntimeError, zipfile.BadZipFile, zlib.error):
        content = b""
    return edition_in(content, path)


def edition_in(content: bytes, place: object) -> Edition:
    """The handout of which this is the record."""
    try:
        record = json.loads(decode(content))
        if record["format"] > _FORMAT:
            raise UserError(f"{place} is from a newer release of the course. Install that first.")
        files = record["files"]
        data = {name: b64decode(text) for name, text in record.get("data", {}).items()}
        are_texts = all(isinstance(text, str) for text in files.values())
        if are_texts and all(map(_is_plain_name, [*files, *data])):
            return Edition(files, str(record["title"]), data)
    except UserError:
        raise
    except (ValueError, LookupError, TypeError, AttributeError):
        pass
    raise UserError(
        f"{place} has no {RECORD} that can be read. Get the handout from your instructor again, "
        "and give its folder or its zip."
    )


def _is_plain_name(name: str) -> bool:
    return bool(name) and not name.startswith(".") and not set(name) & set("/\\:\0")
