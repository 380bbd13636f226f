"""Notebook files: loading and saving one, and finding the one that a kernel belongs to."""

import json
import os
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from twentyone.support.errors import UserError
from twentyone.support.headings import Heading, headings_in
from twentyone.support.text import decode

Notebook = dict[str, Any]
JsonCell = dict[str, Any]


def parsed(content: bytes | str, name: object) -> Notebook:
    """The notebook in this text, whole, so that it can be changed and saved again."""
    text = decode(content) if isinstance(content, bytes) else content
    try:
        notebook: Notebook = json.loads(text, strict=False)
        for cell in notebook["cells"]:
            source_of(cell)  # which raises if the cell has no text
            if not isinstance(cell["cell_type"], str):
                raise TypeError
    except json.JSONDecodeError as error:
        raise UserError(f"{name} could not be read: {why_not_json(error)}.") from None
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise UserError(f"{name} is not a notebook. Open it in Jupyter and save it.") from None
    return notebook


def why_not_json(error: json.JSONDecodeError) -> str:
    """What is wrong with a notebook's file, in words that follow its name and a colon."""
    text = error.doc.rstrip()
    if not text:
        return "it is empty"
    if re.search(r"^<{7} ", text, re.MULTILINE):
        return "it holds an unresolved Git merge conflict"
    if not text.lstrip().startswith("{"):
        return "it is not a notebook"
    if error.msg.startswith("Unterminated") or len(text) - error.pos <= len("false"):
        return "it was cut off before its end, probably while being saved or uploaded"
    return f"it is damaged at line {error.lineno} ({error.msg})"


def as_text(notebook: Notebook) -> str:
    return json.dumps(notebook, indent=1, sort_keys=True, ensure_ascii=False) + "\n"


def source_of(cell: JsonCell) -> str:
    return "".join(cell["source"])


def code_of(notebook: Notebook) -> list[str]:
    return [source_of(cell) for cell in notebook["cells"] if cell["cell_type"] == "code"]


def headings_of(notebook: Notebook) -> list[Heading]:
    """Its calls of `chapter`."""
    return [heading for source in code_of(notebook) for heading in headings_in(source)]


def chapters_named(notebook: Notebook) -> list[str]:
    return [heading.chapter for heading in headings_of(notebook)]


def names_bound(source: str) -> set[str]:
    """What a cell defines at its top level, as far as its text shows. It need not be Python."""
    found = re.findall(r"^(?:(?:def|class) +(\w+)|(\w+) *=(?!=))", source, re.MULTILINE)
    return {defined or assigned for defined, assigned in found}


def notebooks_in(folder: Path) -> Iterator[tuple[Path, Notebook]]:
    """Those that can be read, the one saved last first."""
    paths = [path for path in sorted(folder.glob("*.ipynb")) if path.is_file()]
    for path in sorted(paths, key=os.path.getmtime, reverse=True):
        with suppress(UserError, OSError):
            yield path, parsed(path.read_bytes(), path)


def open_notebook(namespace: Mapping[str, object], chapter: str | None) -> Path | None:
    """What the editor says that it has open; failing that, this chapter's latest notebook."""
    said = (namespace.get("__vsc_ipynb_file__"), namespace.get("__session__"))
    for name in filter(None, (*said, os.environ.get("JPY_SESSION_NAME"))):
        for path in (Path(str(name)), Path(Path(str(name)).name)):
            if path.suffix.lower() in (".ipynb", ".py") and os.path.isfile(path):
                return path
    found = (path for path, notebook in notebooks_in(Path()) if chapter in chapters_named(notebook))
    return next(found, None)
