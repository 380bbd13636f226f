"""In the browser: what the page asks Python to do to a copy of the student's folder."""

import io
import json
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from twentyone.publishing.start import BACKUPS, add_clean_copy, replace_with_backup, update
from twentyone.support.edition import RECORD, Edition, edition_in
from twentyone.support.errors import UserError
from twentyone.support.files import write_atomically
from twentyone.support.notebooks import parsed, source_of
from twentyone.support.stamps import is_untouched
from twentyone.support.text import counted


def serve(folder: str, course: str, clean: str = "", upload: str = "") -> str:
    """Put back the `upload`, bring in corrections, and add a `clean` copy. The reply is JSON."""
    given, here = json.loads(course), Path(folder)
    record = given["files"].get(RECORD)
    edition = edition_in(record.encode(), RECORD) if record else Edition(given["files"])
    said: list[str] = []
    copy = None
    try:
        said += put_back(Path(upload).read_bytes(), here) if upload else []
        said += update(here, edition, "The site's first page has a clean copy with the new text.")
        if clean:
            copy = add_clean_copy(edition.notebook_named(clean), here, edition).name
    except UserError as error:
        said.append(str(error))
    paths = sorted(here.rglob("*"), key=lambda path: BACKUPS not in path.parts)
    files = [path.relative_to(here).as_posix() for path in paths if path.is_file()]
    return json.dumps({"said": said, "open": copy, "files": files})


def put_back(archive: bytes, folder: Path) -> Iterator[str]:
    """Bring a downloaded zip into the folder, and say what was done. No work is ever lost."""
    count = 0
    for name, content in _unzipped(archive).items():
        path = folder / name
        if path.is_dir() or any(parent.is_file() for parent in path.parents):
            yield f"{name} was left out, since something else here has that name."
        elif not path.exists() or (_has_work(name, content) and not _has_work(name, path)):
            write_atomically(path, content)
            count += 1
        elif _has_work(name, content) and _cells(content) != _cells(path.read_bytes()):
            backup = Path(name).parent / replace_with_backup(path, content)
            yield f"This browser had other work in {name}. That is now {backup}."
            count += 1
    yield f"{counted(count, 'file')} put back." if count else "All of it is here already."


def _unzipped(archive: bytes) -> dict[str, bytes]:
    """Its files, without the folder that a computer puts around them when it zips them again."""
    try:
        with zipfile.ZipFile(io.BytesIO(archive)) as zipped:
            files = {
                PurePosixPath(entry.filename.replace("\\", "/")).parts: zipped.read(entry)
                for entry in zipped.infolist()
                if not entry.filename.endswith(("/", "\\", ".DS_Store"))
            }
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError):
        files = {}
    files = {path: c for path, c in files.items() if not {"/", "//", "..", "__MACOSX"} & {*path}}
    if not any(path and path[-1].endswith(".ipynb") for path in files):
        raise UserError(
            "That is not a zip of notebooks, so nothing was changed. Choose the file that "
            "“Download my work” gave you."
        )
    while len({path[0] for path in files}) == 1 and all(path[1:] for path in files):
        files = {path[1:]: content for path, content in files.items()}
    return {"/".join(path): content for path, content in files.items()}


def _has_work(name: str, file: bytes | Path) -> bool:
    try:
        content = file.read_bytes() if isinstance(file, Path) else file
        return name != RECORD and not is_untouched(parsed(content, name))
    except UserError:
        return True


def _cells(content: bytes) -> object:
    """What a notebook says, without its outputs. Any other file is taken whole."""
    try:
        return [source_of(cell) for cell in parsed(content, "")["cells"]]
    except UserError:
        return content
