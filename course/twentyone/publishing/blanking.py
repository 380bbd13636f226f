"""Making a student's notebook from a worked one. A mark that is not understood stops it."""

import ast
import re
from collections.abc import Iterable, Mapping
from urllib.parse import quote

from twentyone import __version__
from twentyone.support.errors import UserError
from twentyone.support.headings import with_options
from twentyone.support.notebooks import JsonCell, Notebook, as_text, source_of
from twentyone.support.stamps import stamp

_BLANK = "...  # your answer here"
_WRITE_HERE = "*Write your answer here.*"


def _between(words: str) -> re.Pattern[str]:
    """The lines from BEGIN to END, marked as the course, nbgrader or Otter marks them."""
    before, after = r"(?:#+|===|<!--) *", rf" {words} *(?:#*|===|-->) *"
    inside = rf"(?:(?!BEGIN {words}).)*?"
    return re.compile(rf"(?ms)^([ \t]*){before}BEGIN{after}\n{inside}^[ \t]*{before}END{after}$")


_SOLUTION, _FOR_STAFF = _between("SOLUTION"), (_between("HIDDEN TESTS"), _between("MARK SCHEME"))
_ONE_LINE = re.compile(r"""(?m)^( *\w+ = |predict\(["']\w+["'], ).*# SOLUTION *$""")
_HIDDEN = r"(?i:hidden([ _-]+(tests?|cases?|cell))?) *:?"
_HIDDEN_CELL = re.compile(rf"\s*#+ *(IGNORE|{_HIDDEN}) *#*\r?\n")
_ANY_MARK = re.compile(
    r"(#|==|<!--|\*\*|%)[ \t]*((BEGIN|END|START)[ _-]+[A-Z]{3,}"
    r"|(?i:(begin|end|start)[ _-]*(solution|hidden|answer|mark))"
    r"|(SOLUTION|HIDDEN|IGNORE|SEED|HASHED|AUTOTEST|ASSIGNMENT CONFIG)\b"
    rf"|{_HIDDEN} *(#*|-->) *$"
    r"|(?i:solutions? *:? *(\*\*|-->|$|[ _-]*(begin|start|end))))",
    re.MULTILINE,
)
_STAFF_TAG = re.compile("solution|answer|hid[de]|remove|instructor", re.IGNORECASE)

# The first cell must speak for itself, since it runs where the package may be missing.
_INSTALL_FIRST = """\
try:
    import twentyone
except ModuleNotFoundError:
    raise SystemExit(
        'The course is not installed. Run %pip install "{address}" in a new cell. '
        "{more}On Colab, add --no-deps."
    ) from None
"""
_ASKS_TO_INSTALL = re.compile(r"(?s)\Atry:\n    import twentyone\n.*?\n    \) from None\n")


def student_notebook(
    worked: Notebook, name: object, url: str | None = None, options: Mapping[str, object] = {}
) -> str:
    """The notebook with its answers blanked and its outputs cleared, as text.

    Its call of `chapter` gets the version, and these `options`.
    """
    cells = []
    for number, cell in enumerate(worked["cells"], 1):
        if not _HIDDEN_CELL.match(source_of(cell)):
            cells.append(_blanked(cell, f"{name}, cell {number}"))
    return _released(cells, url, options)


def staff_notebook(worked: Notebook, url: str | None, options: Mapping[str, object]) -> str:
    """The same with its answers left in."""
    cells = [{**cell, "source": source_of(cell)} for cell in worked["cells"]]
    for cell in (cell for cell in cells if cell["cell_type"] == "code"):
        cell.update(outputs=[], execution_count=None)
    return _released(cells, url, options)


def without_staff_parts(cells: Iterable[str]) -> list[str]:
    """The worked cells with their answers, but without hidden cells, tests and mark schemes."""
    kept = (source for source in cells if not _HIDDEN_CELL.match(source))
    return [_without_staff_lines(source.replace("\r\n", "\n")) for source in kept]


def _without_staff_lines(source: str) -> str:
    for pattern in _FOR_STAFF:
        source = pattern.sub("", source)
    return source


def _released(cells: list[JsonCell], url: str | None, options: Mapping[str, object]) -> str:
    given = {"version": __version__, **options}
    for number, cell in enumerate(cell for cell in cells if cell["cell_type"] == "code"):
        cell["source"] = with_options(cell["source"], given)
        if number == 0:
            cell["source"] = _install_first(url) + _ASKS_TO_INSTALL.sub("", cell["source"])
    for cell in cells:
        cell["source"] = cell["source"].splitlines(keepends=True)
    metadata = {
        "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
        "language_info": {"name": "python"},
    }
    return as_text(
        stamp({"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5})
    )


def _blanked(cell: JsonCell, place: str) -> JsonCell:
    is_code, metadata = cell["cell_type"] == "code", cell.get("metadata") or {}
    source = worked = source_of(cell).replace("\r\n", "\n")
    blank = _BLANK if is_code else _WRITE_HERE
    source = _SOLUTION.sub(rf"\1{blank}", source)
    if is_code:
        source = _ONE_LINE.sub(_blank_line, source)
    if source == worked and metadata.get("nbgrader", {}).get("solution"):
        source = blank  # nbgrader blanks such a cell whole
    source = _without_staff_lines(source)
    marks = [mark[0] for mark in _ANY_MARK.finditer(source)]
    if marks := [*marks, *filter(_STAFF_TAG.search, metadata.get("tags", ()))]:
        raise UserError(
            f"{place}: a mark is not understood, so an answer might leak: {marks[0].strip()}. Put "
            "the answer between the lines `# BEGIN SOLUTION` and `# END SOLUTION`, or end a "
            "one-line assignment with `# SOLUTION`. `# HIDDEN` as its first line keeps a whole "
            "cell back. If it is no mark, reword it."
        )
    if is_code and _is_python(worked) and not _is_python(source):
        raise UserError(
            f"{place}: only a part of the answer would be blanked. Put all of it between the "
            "lines `# BEGIN SOLUTION` and `# END SOLUTION`."
        )
    blanked = {"cell_type": cell["cell_type"], "id": cell.get("id"), "source": source}
    pictures = cell.get("attachments") or {}
    if kept := {name: pictures[name] for name in pictures if _shows_picture(source, name)}:
        blanked["attachments"] = kept
    blanked["metadata"] = {key: metadata[key] for key in ("tags", "slideshow") if key in metadata}
    return blanked | ({"outputs": [], "execution_count": None} if is_code else {})


def _shows_picture(source: str, name: str) -> bool:
    spellings = "|".join(map(re.escape, (name, quote(name))))
    return bool(
        re.search(rf"""attachment:({spellings})(?=[)>"']|\s+["'(]|\s*$)""", source, re.MULTILINE)
    )


def _blank_line(line: re.Match[str]) -> str:
    return line[1] + ("...)" if line[1].startswith("predict(") else _BLANK)


def _is_python(source: str) -> bool:
    try:
        ast.parse(source)
    except (SyntaxError, ValueError):
        return False
    return True


def _install_first(url: str | None) -> str:
    if url and not re.match(r"(git\+)?(https?|ssh|file)://", url):
        raise UserError(
            f"--url {url} is no URL. Give the link to a wheel (https://.../NAME.whl) or to the "
            "repository (git+https://...). A bare name would install a stranger's package."
        )
    address = quote(url, safe="/:@?&=+%#~,") if url else "LINK"
    more = "LINK is your instructor's link to the course. "
    return _INSTALL_FIRST.format(address=address, more="" if url else more)
