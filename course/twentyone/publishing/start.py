"""A student's folder: filling it, and bringing corrections into it. No work is ever lost."""

import os
import stat
import time
from collections.abc import Iterator
from itertools import chain, count
from pathlib import Path

from twentyone.publishing.updating import Merged, merged, why_not_merged
from twentyone.support.edition import Edition, handout_in
from twentyone.support.errors import UserError
from twentyone.support.files import write_atomically
from twentyone.support.notebooks import as_text, chapters_named, parsed
from twentyone.support.text import counted

BACKUPS = ".backups"
_CLEAN_COPY = "`start --clean {}` gives a copy with the new text."
_READ_ONLY = "{} is read-only, so it was left as it is. Allow changes to it, and update again."


def _write_unless_there(target: Path, content: bytes) -> bool:
    try:
        copy = target.open("xb")
    except FileExistsError:
        return False
    try:
        with copy:
            copy.write(content)
    except BaseException:
        target.unlink()  # half a chapter would pass for the student's own work next time
        raise
    return True


def _write_beside(target: Path, content: bytes) -> Path:
    """Write under this name, or under the first like it that is free."""
    names = chain([target], (target.with_stem(f"{target.stem}_{n}") for n in count(2)))
    return next(path for path in names if _write_unless_there(path, content))


def add_missing(folder: Path, edition: Edition) -> list[str]:
    """Put in the files that the folder lacks, and return their names."""
    if folder.is_file() and folder.suffix.lower() == ".zip":
        raise UserError(f"{folder} is a zip. Unpack it, and name the folder that it gives.")
    if folder.exists() and not folder.is_dir():
        raise UserError(f"{folder} is a file. Name a folder for the course to go in.")
    folder.mkdir(parents=True, exist_ok=True)
    contents = edition.contents
    return [name for name in contents if _write_unless_there(folder / name, contents[name])]


def add_clean_copy(name: str, folder: Path, edition: Edition) -> Path:
    """Put an untouched copy of a notebook in the folder, under a name that is free."""
    target = folder / name.replace(".ipynb", "_clean.ipynb")
    return _write_beside(target, edition.files[name].encode())


def update(folder: Path, edition: Edition, clean_copy: str = _CLEAN_COPY) -> Iterator[str]:
    """Bring the edition into the folder, and yield a sentence on each thing done."""
    before = handout_in(folder)
    notebooks = {name: parsed(edition.files[name], name) for name in edition.notebooks}
    by_chapter = {tuple(chapters_named(notebooks[name])): name for name in notebooks}
    present, displaced = set(), set()  # displaced: another edition's notebook has its file's name
    for path in sorted(folder.glob("*.ipynb")):
        try:
            started = parsed(path.read_bytes(), path.name)
        except (UserError, OSError) as error:
            yield f"{path.name} was left as it is. {error}"
            continue
        chapters = tuple(chapters_named(started))
        if len(set(chapters)) > 1:
            yield f"{path.name} was left as it is, since it holds several chapters."
            continue
        name = by_chapter.get(chapters[:1]) if chapters else None
        if name is None and path.name not in notebooks:
            continue
        name = name or path.name
        earlier = None
        if name in before.files and before.title == edition.title:
            earlier = parsed(before.files[name], name)
        if reason := why_not_merged(started, notebooks[name], earlier):
            yield f"{path.name} was left as it is, since {reason}"
            if path.name == name:
                displaced.add(name)
            continue
        present.add(name)
        result = merged(started, notebooks[name], earlier)
        yield from _save(path, result, clean_copy.format(Path(name).stem))
    for name, content in edition.contents.items():
        path = folder / name
        if name in present:
            continue
        if _write_unless_there(path, content):
            yield f"{name} is new."
        elif name not in notebooks:
            yield from _correct_file(path, content, before.contents.get(name))
        elif name in displaced and edition.title:
            yield f"This handout's {name} is {_write_beside(path, content).name}."
    for name, text in edition.record.items():
        write_atomically(folder / name, text)


def _save(path: Path, result: Merged, clean_copy: str) -> Iterator[str]:
    if not (result.changes or result.kept or result.clashes):
        return
    if _is_read_only(path):
        yield _READ_ONLY.format(path.name)
        return
    saved = path.stat().st_mtime
    backup = replace_with_backup(path, as_text(result.notebook))
    # The time says which chapter the student worked on last, and which of two copies counts.
    # It moves by just enough for an editor to notice that the file has changed.
    os.utime(path, (saved + 2, saved + 2))
    changes = [f"{counted(n, 'cell')} {what}" for what, n in sorted(result.changes.items())]
    yield f"{path.name}: {', '.join(changes) or 'no cell changed'}. The old file is {backup}."
    if result.kept:
        yield f"  You had changed cell {', '.join(map(str, result.kept))}, so yours stays."
    if result.clashes:
        names = ", ".join(f"`{name}`" for name in result.clashes)
        yield f"  Some new code was left out, since it would replace your own {names}."
    if result.kept or result.clashes:
        yield f"  {clean_copy}"


def _correct_file(path: Path, content: bytes, handed_out: bytes | None) -> Iterator[str]:
    """Bring an exercise file or a data file up to date."""
    if not path.is_file() or path.read_bytes() == content:
        return
    if _is_read_only(path):
        yield _READ_ONLY.format(path.name)
    elif path.read_bytes() == handed_out:
        write_atomically(path, content)
        yield f"{path.name} was corrected."
    else:
        yield f"{path.name} had been changed. Yours is now {replace_with_backup(path, content)}."


def _is_read_only(path: Path) -> bool:
    return not (path.stat().st_mode & stat.S_IWUSR and os.access(path, os.W_OK))


def replace_with_backup(path: Path, text: str | bytes) -> Path:
    """Write the file anew. Return where its backup is, from the file's folder."""
    backup = path.parent / BACKUPS / f"{path.stem}_{time.strftime('%Y-%m-%d')}{path.suffix}"
    backup.parent.mkdir(exist_ok=True)
    backup = _write_beside(backup, path.read_bytes())
    write_atomically(path.resolve(), text)  # a link stays a link
    return backup.relative_to(path.parent)
