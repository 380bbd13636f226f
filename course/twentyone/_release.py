"""Making a student's notebook from a worked one."""

import json
import re
from pathlib import Path
from typing import Any
from urllib.parse import quote

from twentyone import __version__
from twentyone._errors import UserError

_BLANK = "...  # your answer here"
_BLOCK = re.compile(r"^( *)# BEGIN SOLUTION *\n.*?^ *# END SOLUTION *$", re.M | re.S)
_ASSIGNMENT = re.compile(r"^( *\w+ = ).*# SOLUTION *$", re.M)
_CHAPTER = re.compile(r'^chapter\(("\w+")\)$', re.M)

# The first cell must speak for itself, since it runs where the package may be missing.
_GUARD = """\
try:
    import twentyone
except ModuleNotFoundError:
    raise SystemExit(
        "The twentyone package is missing. In a new cell, run\\n"
        {command}
        "(on Colab, add --no-deps), then run this cell again."{more}
    ) from None
"""


def _guard(url: str | None) -> str:
    address = quote(url, safe="/:@?&=+%#~,") if url else "ADDRESS"
    more = '\n        " ADDRESS is your instructor\'s link to the course, or its .whl file."'
    command = json.dumps(f'    %pip install "{address}"\n').replace('\\"', '"')
    return _GUARD.format(command=f"'{command[1:-1]}'", more="" if url else more)


def _blanked(source: str) -> str:
    return _ASSIGNMENT.sub(rf"\1{_BLANK}", _BLOCK.sub(rf"\1{_BLANK}", source))


def student_notebook(solution: Path, url: str | None = None) -> str:
    """The text of the notebook with answers blanked, outputs cleared and the version stamped."""
    try:
        notebook: dict[str, Any] = json.loads(solution.read_bytes())
        code = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
    except (ValueError, LookupError, TypeError):
        raise UserError(f"{solution} is not a notebook. Open it in Jupyter and save it.") from None
    for number, cell in enumerate(code, 1):
        source = _blanked("".join(cell["source"]))
        if re.search(r"#.*\b(BEGIN|END) +(?i:solution)|#\s*SOLUTION", source):
            raise UserError(
                f"{solution}, code cell {number}: a solution mark is not understood. Put the "
                "answer between the lines `# BEGIN SOLUTION` and `# END SOLUTION`, or end a "
                "one-line assignment with `# SOLUTION`."
            )
        source = _CHAPTER.sub(rf'chapter(\1, version="{__version__}")', source)
        source = _guard(url) + source if number == 1 else source
        cell.update(source=source.splitlines(keepends=True), outputs=[], execution_count=None)
        cell["metadata"].pop("execution", None)
    notebook["metadata"] = {
        "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
        "language_info": {"name": "python"},
    }
    return json.dumps(notebook, indent=1, sort_keys=True, ensure_ascii=False) + "\n"
