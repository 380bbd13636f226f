"""Writing files so that a crash leaves the old one or the new one, never half of either."""

import os
from pathlib import Path


def write_atomically(path: Path, content: str | bytes) -> None:
    """Write content (text as UTF-8, line ends untouched), making folders as needed."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{os.urandom(8).hex()}.tmp")
    try:
        draft.write_bytes(content.encode(errors="replace") if isinstance(content, str) else content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
