"""Folders and zip archives as one kind of tree. Nothing is unpacked, and files are read late."""

import io
import os
import re
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from pathlib import Path

from twentyone.grading.collect.reading import is_code
from twentyone.support.errors import UserError

MB = 2**20
LARGEST_FILE = 100 * MB
DEEPEST_ARCHIVE = 4  # zips inside zips
DEEPEST_FOLDER = 40
CACHE_FOLDER = ".twentyone"  # marks a folder of our own results, which holds no submissions

_JUNK = {"__macosx", "__pycache__", "venv", "site-packages", "node_modules", "thumbs.db"}
_JUNK |= {"desktop.ini", "anaconda_projects", "practice.json"}
_SITES_COMMENT = b"twentyone: one student's work"  # on the zip that the site gives a student
_SITES_NAME = re.compile(r"-my-work( ?\(\d+\)|-\d+)?\.zip$")
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError)


class Unreadable(Exception):
    """Why a file cannot be read, in words that follow its name."""


class CannotOpen(Unreadable):
    """This machine refuses a file, which is no fault of the student's."""


@dataclass
class Allowance:
    """What an archive, with the archives in it, may still hold once unpacked."""

    files: int
    size: int

    def spend(self, members: list[zipfile.ZipInfo]) -> None:
        self.files -= len(members)
        self.size -= sum(member.file_size for member in members)
        if self.files < 0:
            raise Unreadable("holds more files than the limit for an archive")
        if self.size < 0:
            raise Unreadable("unpacks to more than the size limit for an archive")


def class_allowance() -> Allowance:
    return Allowance(files=500_000, size=20_000 * MB)


def student_allowance() -> Allowance:
    return Allowance(files=20_000, size=1_000 * MB)


@dataclass(slots=True)
class Leaf:
    """A file. If it has a problem, it is never read."""

    name: str
    read: Callable[[], bytes] = bytes
    size: int = 0
    modified: float = 0.0
    problem: str | None = None


@dataclass(slots=True)
class Folder:
    """A folder, or an archive that could be opened."""

    name: str
    children: list["Leaf | Folder"] = field(default_factory=list)
    is_archive: bool = False
    is_from_site: bool = False  # the zip of “Download my work”


Node = Leaf | Folder


def leaves(node: Node, above: str = "") -> Iterator[tuple[str, Leaf]]:
    """Every file at or below a node, with its path."""
    if isinstance(node, Leaf):
        yield above + node.name, node
    else:
        for child in node.children:
            yield from leaves(child, f"{above}{node.name}/")


def tidy(name: str) -> str:
    """One spelling for accents, and no character that could drive a terminal or break a file."""
    name = unicodedata.normalize("NFC", name)
    return re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", "\ufffd", name)


def _is_junk(name: str) -> bool:
    hidden = name.startswith((".", "~$")) and not name.startswith(". ")  # ". Ann": no first name
    return hidden or name.endswith((".pyc", "~")) or name.lower() in _JUNK


def _holds_results(path: Path) -> bool:
    return os.path.isdir(path / CACHE_FOLDER) and not any(map(is_code, os.listdir(path)))


def _is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def _leaf(name: str, read: Callable[[], bytes], size: int, modified: float) -> Leaf:
    if name.lower().endswith((".rar", ".7z", ".tar", ".gz", ".tgz", ".xz", ".bz2")):
        return Leaf(name, problem="is a kind of archive that is not opened: only .zip is")
    if size > LARGEST_FILE:
        return Leaf(name, problem=f"is larger than the limit of {LARGEST_FILE // MB} MB")
    return Leaf(name, read, size, modified)


class Trees:
    """Lists paths as trees. Their files can be read until this is closed."""

    def __init__(self) -> None:
        self._open: dict[object, zipfile.ZipFile] = {}  # the archives used last, oldest first

    def close(self) -> None:
        while self._open:
            self._open.popitem()[1].close()

    def of(self, path: Path) -> Node:
        """The tree at a path that the instructor named."""
        if not path.exists():
            raise UserError(f"There is no file or folder {path}. Check the path.")
        name = tidy(Path(os.path.abspath(path)).name)
        if path.is_file() and _is_zip(name):
            return self._archive(name, lambda: path, 1, class_allowance(), shared=False)
        return self._on_disk(path, name, 0)

    def handed_in(self, folder: Path) -> Iterator[tuple[str, Leaf]]:
        """The files in a folder that a student filled, so that no link in it is followed."""
        node = self._on_disk(folder, folder.name, 1)
        for child in node.children if isinstance(node, Folder) else [node]:
            yield from leaves(child)

    def _on_disk(self, path: Path, name: str, depth: int) -> Node:
        try:
            if depth > 1 and path.is_symlink():  # one level down, the link is the instructor's
                return Leaf(name, problem="is a link to another file, and links are not followed")
            facts = path.stat()
            if stat.S_ISDIR(facts.st_mode):
                return self._folder(path, name, depth)
        except OSError as error:
            return Leaf(name, problem=f"cannot be opened ({error.strerror})")
        if not stat.S_ISREG(facts.st_mode):
            return Leaf(name, problem="is not an ordinary file")
        if _is_zip(name):
            return self._archive(name, lambda: path, 1, student_allowance())
        return _leaf(name, partial(_read_path, path), facts.st_size, facts.st_mtime)

    def _folder(self, path: Path, name: str, depth: int) -> Node:
        if depth > DEEPEST_FOLDER:
            return Leaf(name, problem=f"lies more than {DEEPEST_FOLDER} folders deep")
        inside = [
            self._on_disk(child, tidy(child.name), depth + 1)
            for child in sorted(path.iterdir())
            if not _is_junk(child.name) and not _holds_results(child)
        ]
        return Folder(name, inside)

    def _opened(self, source: Callable[[], Path | io.BytesIO]) -> zipfile.ZipFile:
        """Only a few archives stay open, so a class of zips costs no more memory than one."""
        archive = self._open.pop(source, None) or zipfile.ZipFile(source())
        self._open[source] = archive
        if len(self._open) > 2 * DEEPEST_ARCHIVE:
            self._open.pop(next(iter(self._open))).close()
        return archive

    def _archive(
        self,
        name: str,
        source: Callable[[], Path | io.BytesIO],
        depth: int,
        allowance: Allowance,
        shared: bool = True,
    ) -> Node:
        """List an archive. Those inside it share its allowance, or else get their own."""
        try:
            if depth > DEEPEST_ARCHIVE:
                raise Unreadable(f"lies more than {DEEPEST_ARCHIVE} archives deep")
            archive = self._opened(source)
            members = archive.infolist()
            allowance.spend(members)
        except Unreadable as error:
            return Leaf(name, problem=str(error))
        except _ZIP_FAULTS:
            return Leaf(name, problem="is not a zip archive, or was cut off")
        # The site of release 1.1.0 wrote no comment, and is known by the name that it gave.
        is_from_site = archive.comment == _SITES_COMMENT or _SITES_NAME.search(name) is not None
        top = Folder(name, is_archive=True, is_from_site=is_from_site)
        folders: dict[tuple[str, ...], Folder] = {(): top}
        for member in sorted(members, key=lambda member: member.filename):
            parts, problem = _member_path(member)
            junk = next((i for i, part in enumerate(parts) if _is_junk(part)), None)
            if junk is not None or member.filename.endswith(("/", "\\")) or not parts:
                _folder_at(folders, parts[:junk])
                continue
            read = partial(self._read_member, source, member)
            node: Node = _leaf(parts[-1], read, member.file_size, _saved_at(member))
            if problem:
                node = Leaf(parts[-1], problem=problem)
            elif _is_zip(parts[-1]) and member.file_size <= LARGEST_FILE:
                within = allowance if shared else student_allowance()
                node = self._archive(parts[-1], partial(_as_stream, read), depth + 1, within)
            _folder_at(folders, parts[:-1]).children.append(node)
        return folders[()]

    def _read_member(
        self, source: Callable[[], Path | io.BytesIO], member: zipfile.ZipInfo
    ) -> bytes:
        try:
            with self._opened(source).open(member) as file:
                return file.read(member.file_size + 1)  # a bound, should the stated size lie
        except _ZIP_FAULTS as error:
            raise Unreadable("is damaged inside its zip archive") from error


def _as_stream(read: Callable[[], bytes]) -> io.BytesIO:
    return io.BytesIO(read())


def _read_path(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise CannotOpen(f"cannot be opened ({error.strerror})") from error


def _folder_at(folders: dict[tuple[str, ...], Folder], parts: tuple[str, ...]) -> Folder:
    if parts not in folders:
        folders[parts] = Folder(parts[-1])
        _folder_at(folders, parts[:-1]).children.append(folders[parts])
    return folders[parts]


def _member_path(member: zipfile.ZipInfo) -> tuple[tuple[str, ...], str | None]:
    """Where a member lies, and why it must not be read, if so."""
    path = tidy(_member_name(member)).replace("\\", "/")
    steps = re.sub(r"^[A-Za-z]:/", "/", path).split("/")
    parts = tuple(step for step in steps if step not in ("", ".", ".."))
    if ".." in steps or not steps[0]:
        return parts[:DEEPEST_FOLDER], f"has a path that leaves its archive ({path})"
    if len(parts) > DEEPEST_FOLDER:
        return (*parts[:2], parts[-1]), f"lies more than {DEEPEST_FOLDER} folders deep"
    if member.flag_bits & 1:
        return parts, "is locked with a password"
    if stat.S_ISLNK(member.external_attr >> 16):
        return parts, "is a link to another file, and links are not followed"
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return parts, "is compressed by an unusual method; zip it again with the default"
    return parts, None


def _member_name(member: zipfile.ZipInfo) -> str:
    """Many zip tools write UTF-8 names without the flag that says so."""
    if member.flag_bits & 0x800:
        return member.filename
    try:
        return member.filename.encode("cp437").decode()
    except UnicodeError:
        return member.filename


def _saved_at(member: zipfile.ZipInfo) -> float:
    try:
        return datetime(*member.date_time).timestamp()
    except (ValueError, OSError):
        return 0.0
