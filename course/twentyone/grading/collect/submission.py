"""One student's work, and which of their files count when some are newer versions of others."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from pathlib import PurePosixPath

from twentyone.checking.notebook import copies
from twentyone.checking.personal.variants import Draw
from twentyone.grading.collect import file_names as names
from twentyone.grading.collect.archives import MB, CannotOpen, Leaf, Unreadable
from twentyone.grading.collect.reading import is_code
from twentyone.grading.lms.system import Owner, Upload
from twentyone.grading.types import File, Note, NoteKind
from twentyone.support.errors import UserError
from twentyone.support.headings import Heading, headings_in_file
from twentyone.support.notebooks import parsed
from twentyone.support.stamps import is_untouched
from twentyone.support.text import decode

MOST_BYTES = 300 * MB
_SMALL = 2 * MB  # other files this small are read too: data, or a notebook under another name
_MOST_OLDER_COPIES = 3  # that are run, to see whether one earns more


@dataclass(slots=True)
class Handed:
    """A file under the student's own name for it."""

    name: str
    leaf: Leaf
    serial: int = 0
    attempt: datetime | None = None


@dataclass(slots=True)
class Submission:
    """All that is known before anything runs."""

    student: str
    place: str  # where it was found
    owner: Owner | None = None
    files: list[Handed] = field(default_factory=list)
    late: bool = False
    handed_in: datetime | None = None
    late_by: timedelta | None = None  # as the roster says
    login: str | None = None  # in lower case, once the class is enrolled
    partner_of: "Submission | None" = None  # who handed in this work, if somebody else did
    uploads: list[Upload] = field(default_factory=list)
    releases: dict[str, str] = field(default_factory=dict)  # by chapter, once the files are read
    is_personal: bool = False  # from a personal handout, once the files are read
    draws: tuple[Draw, ...] = ()  # the variants that it is graded on
    replaced: list[Handed] = field(default_factory=list)  # older files, which do not count
    notes: list[Note] = field(default_factory=list)  # for the student and the instructor
    doubts: list[str] = field(default_factory=list)  # for the instructor alone

    @property
    def work(self) -> "Submission":
        """The submission that is run for this student."""
        return self.partner_of or self

    @property
    def is_absent(self) -> bool:
        """Nothing was handed in. Only an override gives such a student a submission."""
        return not (self.place or self.files)

    def older_copies(self) -> list["Submission"]:
        """Each replaced file as if it had been handed in alone, with the scripts it may import."""
        beside = [file for file in self.files if not names.is_notebook(file.name)]
        old = sorted((file for file in self.replaced if is_code(file.name)), key=_age)
        return [
            Submission(
                f"{self.student}/older/{n}",
                "",
                None,
                [*beside, file],
                login=self.login,
                draws=self.draws,
            )
            for n, file in enumerate(old[-_MOST_OLDER_COPIES:])
        ]

    def read(self) -> tuple[list[File], list[Note]]:
        """The files that count, oldest first, and a note on each that could not be read."""
        files, notes = [], []
        room = MOST_BYTES
        for file in self.files:
            small = file.leaf.size <= _SMALL and room > MOST_BYTES / 2
            wanted = is_code(file.name) or small
            try:
                if file.leaf.problem:
                    raise Unreadable(file.leaf.problem)
                if wanted and file.leaf.size > room:
                    raise Unreadable(f"is past the limit of {MOST_BYTES // MB} MB for one student")
                files.append(File(file.name, file.leaf.read() if wanted else b""))
                room -= len(files[-1].content)
                if is_code(file.name):
                    for heading in headings_in_file(decode(files[-1].content)):
                        if heading.version and _is_numbered(heading):
                            self.releases[heading.chapter] = heading.version
                        if heading.personal:
                            self.is_personal = True
            except Unreadable as cause:
                message = f"{file.name} {cause}."
                ours = isinstance(cause, CannotOpen) and is_code(file.name)
                kind: NoteKind = "fault" if ours else "unreadable"
                notes.append(Note(kind=kind, file=file.name, cell=None, message=message))
        return files, notes

    def keep_newest(self) -> None:
        """Set aside what a resubmission replaced, and say so."""
        self._keep_newest_attempt()
        self._keep_newest_copies()
        self.files.sort(key=_age)

    def _set_aside(self, old: list[Handed], message: str) -> None:
        gone = {id(file) for file in old}
        self.files = [file for file in self.files if id(file) not in gone]
        self.replaced += old
        self.notes.append(Note(kind="ignored", file=old[0].name, cell=None, message=message))

    def _keep_newest_attempt(self) -> None:
        attempts = {file.attempt for file in self.files if file.attempt and is_code(file.name)}
        if not attempts:
            return
        newest = self.handed_in = max(attempts)
        if old := _replaced_by_attempt(self.files, newest):
            listed = ", ".join(f"{file.name} of {file.attempt:%Y-%m-%d %H:%M}" for file in old)
            counts = f"The newest attempt counts, that of {newest:%Y-%m-%d %H:%M}."
            self._set_aside(old, f"{counts} Set aside: {listed}.")
        if any(file.attempt and file.attempt > newest for file in self.files):
            self.doubts.append("The last attempt holds no code, so an earlier one was graded.")

    def _keep_newest_copies(self) -> None:
        versions = defaultdict(list)
        for file in self.files:
            if is_code(file.name):
                versions[_identity(file)].append(file)
        for same in versions.values():
            for newest, old in _copies(same):
                listed = ", ".join(file.name for file in old)
                self._set_aside(old, f"The newest copy counts, {newest.name}. Set aside: {listed}.")
                if len({PurePosixPath(file.name).parent for file in (newest, *old)}) > 1:
                    self.doubts.append(
                        f"Several folders hold {names.stem(newest.name)}, and {newest.name} was"
                        " graded. If they are different students', name the folder that holds"
                        " them on the command line."
                    )


def read_alone(leaves: Iterable[tuple[str, Leaf]]) -> tuple[list[File], list[Note]]:
    """One student's files that count, and the notes on them, just as in a whole class."""
    submission = Submission("", "", files=[Handed(*found) for found in leaves])
    submission.keep_newest()
    files, unreadable = submission.read()
    return files, submission.notes + unreadable


def _is_numbered(heading: Heading) -> bool:
    """Does its name start with a number? A chapter's does, and an instructor's own does not."""
    return heading.chapter[:2].isdigit()


def _chapters(file: Handed) -> set[str]:
    """The chapters that a file says it holds; failing that, the one in its name."""
    if not is_code(file.name):
        return set()
    with suppress(Unreadable):
        headings = [] if file.leaf.problem else headings_in_file(decode(file.leaf.read()))
        if said := {heading.chapter for heading in headings if _is_numbered(heading)}:
            return said
    named = names.chapter_in(names.stem(file.name))
    return {named} if named else set()


def _replaced_by_attempt(files: list[Handed], newest: datetime) -> list[Handed]:
    """The files of earlier attempts that no longer count.

    A chapter that was never handed in again still counts, and so do the scripts beside it.
    """
    earlier = [file for file in files if file.attempt and file.attempt < newest]
    if not earlier:
        return []
    again = {chapter for file in files if file.attempt == newest for chapter in _chapters(file)}
    old, still_needed = [], set()
    for file in earlier:
        held = _chapters(file)
        if held and held.isdisjoint(again) and (again or names.chapter_in(file.name)):
            still_needed.add(file.attempt)
        else:
            old.append(file)
    return [f for f in old if names.is_notebook(f.name) or f.attempt not in still_needed]


def _copies(namesakes: list[Handed]) -> Iterator[tuple[Handed, list[Handed]]]:
    """Each file that replaces others, with them. One chapter is never a copy of another."""
    if len(namesakes) < 2 or not copies.are_copies([names.stem(file.name) for file in namesakes]):
        return
    held = {id(file): _chapters(file) for file in namesakes}
    while namesakes:
        newest = _newest(namesakes)
        own = held[id(newest)]
        apart = {key for key, other in held.items() if own and other and own.isdisjoint(other)}
        if old := [file for file in namesakes if file is not newest and id(file) not in apart]:
            yield newest, old
        namesakes = [file for file in namesakes if id(file) in apart]


def _identity(file: Handed) -> tuple[str, str]:
    """What all versions of one file share. A module is known by its folder too."""
    folder = "notebook" if names.is_notebook(file.name) else f"{PurePosixPath(file.name).parent}/"
    return folder, copies.original(names.stem(file.name)).casefold()


def _upload_order(file: Handed) -> tuple[datetime, int]:
    return file.attempt or datetime.min, file.serial


def _age(file: Handed) -> tuple[tuple[datetime, int], float, str]:
    return _upload_order(file), file.leaf.modified, file.name


def _newest(files: list[Handed]) -> Handed:
    """By the LMS's record, and then by the rule for copies in one folder."""
    last_upload = max(map(_upload_order, files))
    files = [file for file in files if _upload_order(file) == last_upload]
    alike = [
        copies.Copy(PurePosixPath(f.name), names.stem(f.name), f.leaf.modified, _is_untouched(f))
        for f in files
    ]
    return files[alike.index(copies.newest(alike))]


def _is_untouched(file: Handed) -> bool:
    with suppress(Unreadable, UserError):
        return names.is_notebook(file.name) and is_untouched(parsed(file.leaf.read(), file.name))
    return False
