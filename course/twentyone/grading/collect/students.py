"""Finding the students in files, folders and archives. In doubt, two students stay two."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from twentyone.checking.notebook.copies import original
from twentyone.grading.collect import file_names as names
from twentyone.grading.collect.archives import Folder, Leaf, Node, Trees, Unreadable, leaves
from twentyone.grading.collect.reading import is_code
from twentyone.grading.collect.submission import Handed, Submission
from twentyone.grading.lms.known import system, uploads
from twentyone.grading.lms.system import Owner, Upload
from twentyone.support.edition import RECORD, edition_in
from twentyone.support.errors import UserError

_PAPERWORK = re.compile(r"\.(csv|tsv|xlsx?|toml|md|log)$|^readme", re.IGNORECASE)
_CLASS_FOLDER = re.compile(r"submissions|\bclass\b|students", re.IGNORECASE)
_DRIVE_NAMESAKE = re.compile(r"\S\(\d+\)$")  # Google Drive's mark on files that share a name
_NOT_A_NAME = re.compile(r"(final|done|new|my|v|solutions?|answers?)?\W*\d{0,2}", re.IGNORECASE)


@dataclass
class Class:
    """Everyone who handed something in, and the files that are nobody's."""

    submissions: list[Submission] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)
    _by_owner: dict[Owner, Submission] = field(default_factory=dict)

    def add_class(self, folder: Folder, place: str) -> None:
        """Each thing in the folder is a student's, unless it is a download in its own right."""
        others = []
        found = _uploads(folder)
        paperwork = {name for each in found if each for name in system(each.owner.lms).paperwork}
        for child, upload in zip(folder.children, found, strict=True):
            if upload:
                self.add_upload(child, upload, place)
            elif child.name in (*paperwork, RECORD):
                continue
            elif isinstance(child, Leaf) and _PAPERWORK.search(child.name):
                self.ignored.append(f"{place}/{child.name}")
            elif isinstance(child, Folder) and _is_download(child):
                self.add_class(child, f"{place}/{child.name}")
            else:
                others.append(child)
        folders = [child for child in others if isinstance(child, Folder)]
        if len(others) == len(folders) == 1 and _is_class(folders[0], folder):
            self.add_class(folders[0], f"{place}/{folders[0].name}")
            return
        for child in folders:
            self.add_student(child, place)
        self.add_files([child for child in others if isinstance(child, Leaf)], place)

    def add_student(self, folder: Folder, place: str) -> None:
        files = [Handed(*found) for found in _contents(folder)]
        name = names.stem(folder.name) if folder.is_archive else folder.name
        self.submissions.append(Submission(name, f"{place}/{folder.name}".lstrip("/"), files=files))

    def add_files(self, files: list[Leaf], place: str) -> None:
        """A student to a file, but for one student's chapters, or a notebook and its PDF."""
        found: dict[str, Submission] = {}
        for name, group in _groups([file for file in files if is_code(file.name)]):
            found[name] = self._add_group(name, group, place)
        for file in files:
            if not is_code(file.name):
                name = names.stem(file.name)
                if name not in found:
                    found[name] = self._add_group(name, [file], place)
                else:
                    found[name].files.append(Handed(file.name, file))

    def _add_group(self, name: str, files: list[Leaf], place: str) -> Submission:
        handed = [Handed(file.name, file) for file in files]
        submission = Submission(name, f"{place}/{files[0].name}".lstrip("/"), files=handed)
        self.submissions.append(submission)
        return submission

    def add_upload(self, node: Node, upload: Upload, place: str) -> None:
        owner = upload.owner
        if owner not in self._by_owner:
            self._by_owner[owner] = Submission(owner.name, f"{place}/{node.name}", owner)
            self.submissions.append(self._by_owner[owner])
        submission = self._by_owner[owner]
        submission.late |= upload.late
        submission.uploads.append(upload)
        submission.doubts += filter(None, [upload.doubt])
        if upload.attempt:
            submission.handed_in = max(upload.attempt, submission.handed_in or upload.attempt)
        if isinstance(node, Folder):
            above = f"{upload.file}/" if upload.file else ""
            inside = [(above + name, leaf) for name, leaf in _contents(node)]
        else:
            inside = [(upload.file, node)] if upload.file else []
        submission.files += [Handed(*found, upload.serial, upload.attempt) for found in inside]


@contextmanager
def collect(paths: Sequence[Path]) -> Iterator[Class]:
    """The submissions at these paths, by name. Their files can be read inside the `with`."""
    with closing(Trees()) as trees:
        distinct = list({path.resolve(): path for path in paths}.values())
        found = Class()
        loose: dict[Path, Folder] = {}
        for path in distinct:
            node = trees.of(path)
            if isinstance(node, Leaf) and node.problem and len(distinct) == 1:
                raise UserError(f"{path} {node.problem}. Download it again, or unpack it by hand.")
            if isinstance(node, Leaf) or _uploads(Folder("", [node]))[0]:
                beside = loose.setdefault(path.parent, Folder(path.absolute().parent.name))
                beside.children.append(node)
            elif _is_one_student(node, among_others=len(distinct) > 1):
                found.add_student(node, "")
            else:
                found.add_class(node, node.name)
        for folder in loose.values():
            found.add_class(folder, folder.name)
        if not found.submissions:
            raise UserError(
                f"No submissions in {', '.join(map(str, paths))}. Give notebooks or .py files,"
                " a folder of them, a folder of student folders, or the zip from your LMS."
            )
        for submission in found.submissions:
            submission.keep_newest()
        if len(found.submissions) == 1 and submission.replaced and not submission.owner:
            submission.doubts.append(
                f"All the files in {submission.place} were taken for one student's. If the copies"
                " are different students', name that folder on the command line."
            )
        _tell_apart(found.submissions)
        found.submissions.sort(key=lambda submission: submission.student.casefold())
        yield found


def _contents(folder: Folder) -> Iterator[tuple[str, Leaf]]:
    for child in folder.children:
        yield from leaves(child)


def _code(node: Node) -> list[str]:
    return [path for path, _ in leaves(node) if is_code(path)]


def _notebook_stems(paths: list[str]) -> list[str]:
    return [names.stem(p) for p in paths if names.is_notebook(p) and not names.is_scratch(p)]


def _uploads(folder: Folder) -> list[Upload | None]:
    files = {child.name: child for child in folder.children if isinstance(child, Leaf)}

    def read(name: str) -> bytes:
        with suppress(Unreadable, KeyError):
            return files[name].read()
        return b""

    found = uploads([child.name for child in folder.children], read)
    if _is_canvas([upload for upload in found if upload and upload.owner.lms == "canvas"]):
        return found
    return [None if upload and upload.owner.lms == "canvas" else upload for upload in found]


def _is_canvas(found: list[Upload]) -> bool:
    """`hw_2025_1_ann.ipynb` and `hw_2025_1_bob.ipynb` only look like the files of one student."""
    ids = [(upload.owner, upload.serial) for upload in found if upload.serial]
    stems = {original(names.stem(u.file)) for u in found if names.is_notebook(u.file)}
    own_names = [stem for stem in stems if not names.is_chapter(stem)]
    one_owner = len({upload.owner for upload in found}) == 1
    return len(set(ids)) == len(ids) and not (one_owner and len(own_names) > 1)


def _is_download(folder: Folder) -> bool:
    """Does an LMS's naming start here? Canvas-like names that all start alike are a student's."""
    if folder.is_from_site:
        return False
    owners = {upload.owner for upload in _uploads(folder) if upload}
    if len({owner.name for owner in owners}) > 1 or any(owner.lms != "canvas" for owner in owners):
        return True
    only = folder.children[0] if len(folder.children) == 1 else None
    return isinstance(only, Folder) and _is_download(only)


def _is_one_student(folder: Folder, among_others: bool) -> bool:
    """Is a path that the instructor named one student's folder, and no class?"""
    if folder.is_from_site or _is_course_folder(folder):
        return True
    if any(_uploads(folder)) or any(isinstance(c, Folder) and _code(c) for c in folder.children):
        return False
    return among_others and len(_code(folder)) <= 1 and not _CLASS_FOLDER.search(folder.name)


def _is_course_folder(folder: Folder) -> bool:
    """Has it only notebooks under the names that they were handed out with, and clean copies?"""
    if any(_uploads(folder)) or any(isinstance(c, Folder) and _code(c) for c in folder.children):
        return False
    handed_out = set()
    for child in folder.children:
        if isinstance(child, Leaf) and child.name == RECORD:
            with suppress(Unreadable, UserError):
                handed_out = set(map(names.stem, edition_in(child.read(), RECORD).notebooks))
    stems = _notebook_stems(_code(folder))
    if not stems or len(set(stems)) < len(stems):
        return False
    given = map(names.without_clean_mark, stems)
    return all(names.is_chapter(stem) or stem in handed_out for stem in given)


def _is_class(folder: Folder, parent: Folder) -> bool:
    """A lone folder: does it wrap a class, or is it the only student?"""
    if folder.is_from_site:
        return False
    if any(_uploads(folder)) or _CLASS_FOLDER.search(folder.name):
        return True
    if _is_course_folder(folder):
        return False
    code = [child.name for child in folder.children if is_code(child.name)]
    stems = _notebook_stems(code)
    own_names = [stem for stem in stems if not names.is_chapter(original(stem))]
    if stems and not own_names:  # many copies of one chapter are likely many students'
        in_drive = any(map(_DRIVE_NAMESAKE.search, stems))
        most_of_one_student = 1 if in_drive else 2
        return max(Counter(map(names.chapter_in, stems)).values()) > most_of_one_student
    if parent.is_archive and folder.name == names.stem(parent.name):
        return True
    folders = [child for child in folder.children if isinstance(child, Folder) and _code(child)]
    if len(folders) == 1 and not code:
        return _is_class(folders[0], folder)
    scripts = sum(not names.is_notebook(name) for name in code)
    return len(own_names) + len(folders) + (scripts if scripts > 2 or not stems else 0) > 1


def _groups(files: list[Leaf]) -> Iterator[tuple[str, list[Leaf]]]:
    """`ann_02_strategies` and `ann_03_combinators` are both ann's. Other files stand alone."""
    by_name = defaultdict(list)
    for file in files:
        stem = names.stem(file.name)
        if names.chapter_in(stem) and not _NOT_A_NAME.fullmatch(names.beside_chapter(stem)):
            by_name[names.beside_chapter(stem)].append(file)
        else:
            yield stem, [file]
    chapters = {
        name: {names.chapter_in(file.name) for file in group} for name, group in by_name.items()
    }
    joining = any(len(different) > 1 for different in chapters.values())
    for name, group in by_name.items():
        if joining and len(chapters[name]) == len(group):
            yield name, group
        else:
            yield from ((names.stem(file.name), [file]) for file in group)


def _tell_apart(submissions: list[Submission]) -> None:
    """Give namesakes names of their own, and say where they may be one person."""
    alike = defaultdict(list)
    for submission in submissions:
        if submission.owner is None:
            alike[original(submission.student).casefold()].append(submission)
    for base, group in alike.items():
        is_copy = any(each.student.casefold() == base for each in group) or names.is_chapter(base)
        if len(group) > 1 and is_copy:
            for each in group:
                other = group[1] if each is group[0] else group[0]
                each.doubts.append(
                    f"{each.place} and {other.place} were graded as different students."
                    " If they are one, put both in one folder."
                )
    counts = Counter(submission.student.casefold() for submission in submissions)
    taken = {name for name, count in counts.items() if count == 1}
    for each in submissions:
        if counts[each.student.casefold()] > 1:
            name = f"{each.student} ({each.owner.id if each.owner else each.place})"
            while name.casefold() in taken:
                name += "+"
            taken.add(name.casefold())
            each.student = name
