"""Note the cells of the release that is out, once `__version__` names the next one.

    python -m tests.support.record_cells FOLDER

FOLDER holds the student notebooks as they were released. That is `notebooks`, until
`twentyone release` has rewritten it.
"""

import json
import sys
from pathlib import Path

from twentyone import __version__
from twentyone.support.notebooks import source_of
from twentyone.support.released import RECORD, cell_hash


def cells_in(folder):
    noted = {}
    for path in sorted(folder.glob("*.ipynb")):
        cells = json.loads(path.read_bytes())["cells"]
        words = [f"{c['id']}:{cell_hash(c['cell_type'], source_of(c))}" for c in cells]
        noted[path.stem] = " ".join(words)
    return noted


def main(folder):
    record = json.loads(RECORD.read_bytes())
    last = list(record)[-1]
    if last == __version__:
        sys.exit(f"Set __version__ to the release after {last} first.")
    if not any(f'\\"{last}\\"' in path.read_text("utf-8") for path in folder.glob("*.ipynb")):
        sys.exit(f"{folder} does not hold the notebooks of release {last}.")
    record |= {last: cells_in(folder), __version__: {}}
    RECORD.write_text(json.dumps(record, indent=1) + "\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
