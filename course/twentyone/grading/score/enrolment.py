"""Who gets a grade: each student with their login, their row of the roster and their overrides.

All of it is settled before anything runs. A partner, a member of a team whom the overrides single
out, and an absent student who is given a score each gain a submission of their own here.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from twentyone.grading.assignment import Assignment, Extension
from twentyone.grading.collect import file_names
from twentyone.grading.collect.submission import Submission
from twentyone.grading.lms.known import SYSTEMS, system
from twentyone.grading.lms.matching import Clues, Matching, match
from twentyone.grading.lms.roster import Roster
from twentyone.grading.lms.sheets import SheetRow, plain
from twentyone.grading.lms.system import Owner
from twentyone.grading.score.overrides import EXTENSION, LATE, LOGIN, PARTNER, Override, extension
from twentyone.support.errors import UserError


class Unknown(Exception):
    """Why a name does not pick out one student."""


class Enrolment:
    def __init__(
        self,
        submissions: Sequence[Submission],
        roster: Roster | None,
        assignment: Assignment,
        overrides: Sequence[Override],
        overrides_file: Path,
    ) -> None:
        self.students = {each.student: each for each in submissions}
        self.matching: Matching | None = None
        self.warnings: list[str] = []
        self._overrides_file = overrides_file
        self._overrides: dict[str, dict[str, Override]] = defaultdict(dict)
        self._extensions: dict[str, Extension] = {}
        self._teams: dict[str, str] = {}  # of partners who each handed in: the first of them
        self._aliases: dict[str, set[str]] = defaultdict(set)
        for each in submissions:
            self._index(each)
            for partner in each.owner.partners if each.owner else ():
                self._add(partner.name, each, owner=partner)
        self._assign(row for row in overrides if row.exercise == LOGIN)
        self._identify(roster)
        pairs = [(row.student, row.text) for row in overrides if row.exercise == PARTNER]
        for group in _joined([*assignment.partners, *pairs]):
            self._share_work(group)
        self._assign(row for row in overrides if row.exercise not in (LOGIN, PARTNER))
        self._extend(assignment.extensions)
        self.students = dict(sorted(self.students.items(), key=lambda item: item[0].casefold()))

    @property
    def with_own_work(self) -> list[Submission]:
        """Everyone but the partners who share another's submission."""
        return [each for each in self.students.values() if not each.partner_of]

    def overrides_of(self, submission: Submission) -> dict[str, Override]:
        """A partner gets the overrides of the student who handed in. Their own come first."""
        rows = self._overrides[submission.work.student].items()
        shared = {subject: row._replace(is_shared=True) for subject, row in rows}
        return shared | self._overrides[submission.student]

    def extension_of(self, submission: Submission) -> Extension | None:
        if row := self.overrides_of(submission).get(EXTENSION):
            return extension(row.text)
        shared = self._extensions.get(submission.work.student)
        return self._extensions.get(submission.student, shared)

    def team_of(self, submission: Submission) -> str:
        """A name that partners share, as do two submissions of one student. They may be alike."""
        first = self.students[self._teams.get(submission.student, submission.student)]
        return first.login or first.student

    def rows_of(self, submission: Submission) -> list[SheetRow]:
        return self.matching.rows.get(submission.student, []) if self.matching else []

    def unapplied(self, row: Override, why: object) -> None:
        self.warnings.append(
            f"{self._overrides_file.name}, line {row.line}, was not applied: {why}"
        )

    def _identify(self, roster: Roster | None) -> None:
        """Match the roster, and give each student a login: from the LMS, the roster or a name."""
        names = _people([each.student for each in self.students.values() if not each.owner])
        stated = {s: rows[LOGIN].text for s, rows in self._overrides.items() if LOGIN in rows}
        clues = {
            student: Clues(each.owner, names.get(student, ()), stated.get(student, ""))
            for student, each in self.students.items()
        }
        self.matching = match(roster, clues) if roster else None
        for student, each in self.students.items():
            rows = self.rows_of(each)
            logins = [roster.login(rows[0])] if roster and len(rows) == 1 else []
            logins += [stated.get(student, ""), each.owner.login if each.owner else ""]
            if not each.owner:
                logins.append(_login_in(names[student]))
            if each.owner and each.owner.id == each.owner.login:  # Excel drops leading zeros
                logins.insert(0, stated.get(student, each.owner.login))
            each.login = next(filter(None, logins), "").partition("@")[0].casefold() or None
            self._index(each)
            if self.matching and self.matching.strangers.get(student):
                each.doubts.append(
                    f"{self.matching.strangers[student]} It is not in the upload. Say whose it is"
                    f" with a row of the overrides: `{student},login,THEIR-LOGIN`."
                )
            if roster:
                owner = None if student in stated else each.owner
                for late_by, doubts in (
                    system(roster.lms).standing(owner, r, roster) for r in rows
                ):
                    each.late_by = each.late_by or late_by
                    each.doubts += [doubt for doubt in doubts if doubt not in each.doubts]

    def _index(self, each: Submission) -> None:
        owner = [each.owner.name, each.owner.id] if each.owner else []
        name = self.matching.name(each.student) if self.matching else None
        for alias in filter(None, [each.student, each.login, name, *owner]):
            self._aliases[plain(alias)].add(each.student)

    def _add(
        self,
        name: str,
        work: Submission | None,
        owner: Owner | None = None,
        row: SheetRow | None = None,
    ) -> Submission:
        taken = {student.casefold() for student in self.students}
        while name.casefold() in taken:
            name += "+"
        added = Submission(name, "")
        if work:
            added = replace(work, student=name, doubts=[], uploads=[], partner_of=work.work)
        added.owner, added.login = owner, None
        if self.matching and row:
            self.matching.rows[name] = [row]
            added.login = self.matching.roster.login(row).casefold() or None
        self.students[name] = added
        self._index(added)
        return added

    def _find(
        self, name: str, add: bool = False, work: Submission | None = None
    ) -> Submission | None:
        """The student of this name.

        For one who is in the roster but handed in nothing, this gives None, unless `add` is true.
        """
        known = [name] if name in self.students else sorted(self._aliases.get(plain(name), ()))
        if len(known) > 1:
            raise Unknown(f"{name} could be {' or '.join(known)}.")
        if known:
            return self.students[known[0]]
        rows = self.matching.roster.named(name.removeprefix("'")) if self.matching else []
        if not self.matching or len(rows) != 1:
            where = "the roster has several" if rows else "there is no student"
            raise Unknown(f"{where} called {name}. Give a login, or a name from grades.csv.")
        [row] = rows
        own_name = self.matching.roster.login(row) or self.matching.roster.name(row)
        for student, held in self.matching.rows.items():
            if held == rows:
                return self.students[student]
            if row in held:  # what is said of one member is not said of the team
                self.matching.rows[student] = [other for other in held if other != row]
                return self._add(own_name, self.students[student], row=row)
        return self._add(own_name, work, row=row) if add else None

    def _assign(self, overrides: Iterable[Override]) -> None:
        for row in overrides:
            try:
                found = self._find(row.student, add=row.score is not None and row.exercise != LATE)
            except Unknown as why:
                self.unapplied(row, why)
                continue
            if not found:
                self.unapplied(row, f"{row.student} has no submission, and it gives no score.")
                continue
            first = self._overrides[found.student].setdefault(row.exercise, row)
            repeated = first[3:5] == row[3:5] and (row.score is not None or first.text == row.text)
            if first is not row and (first.relative or row.relative or not repeated):
                raise UserError(
                    f"{self._overrides_file}, lines {first.line} and {row.line}: both set"
                    f" {row.exercise.lstrip(':')} for {found.student}. Delete one."
                )

    def _extend(self, extensions: Mapping[str, Extension]) -> None:
        for name, granted in extensions.items():
            try:
                if found := self._find(name):
                    self._extensions[found.student] = granted
            except Unknown as why:
                self.warnings.append(f"The extension for {name} was not applied: {why}")

    def _share_work(self, group: list[str]) -> None:
        """Whoever of these partners handed in nothing gets the work of the one who did."""
        found: dict[str, Submission | None] = {}
        for name in group:
            try:
                found[name] = self._find(name)
            except Unknown as why:
                if self.matching or plain(name) in self._aliases:
                    self.warnings.append(f"Among the partners {', '.join(group)}: {why}")
                else:
                    found[name] = None
        works = {each.work.student: each.work for each in found.values() if each}
        if not works:
            self.warnings.append(f"None of the partners {', '.join(group)} has a submission.")
            return
        work = next(iter(works.values()))
        for name in (name for name, each in found.items() if not each):
            if self.matching:
                self._find(name, add=True, work=work)
            else:
                self._add(name, work).login = name.casefold()
        self._teams |= dict.fromkeys(works, work.student)
        if len(works) > 1:
            work.doubts.append(
                f"The partners {' and '.join(works)} each handed in work, and each keeps their own"
                f" score. Any other partner has that of {work.student}."
            )


def _joined(groups: Iterable[Sequence[str]]) -> list[list[str]]:
    """Join the groups that share a member, since a partner's partner is a partner too."""
    joined: list[list[str]] = []
    for group in groups:
        names = set(map(plain, group))
        linked = [other for other in joined if names & set(map(plain, other))]
        members = {plain(name): name for each in (*linked, group) for name in each}
        joined = [*(other for other in joined if other not in linked), [*members.values()]]
    return joined


def _people(students: Sequence[str]) -> dict[str, list[str]]:
    """For each submission without an LMS's id: its name, then parts that may name its student."""
    short = [file_names.beside_chapter(student) for student in students]
    counts, whole = Counter(short), {*students}
    for index, (student, name) in enumerate(zip(students, short, strict=True)):
        is_numbered = student.removeprefix(f"{name}-").isdigit()
        if is_numbered and counts[name] > 1 and name not in whole:
            short[index] = student  # `s-01` and `s-02` are two people, unless there is an `s`
    parts = zip(*(lms.people_in(short) for lms in SYSTEMS.values()), strict=True)
    return {
        student: [student, name, *(part for found in each for part in found)]
        for student, name, each in zip(students, short, parts, strict=True)
    }


def _login_in(names: Sequence[str]) -> str:
    """The login in a submission's name: `jdoe`, of `jdoe_02_strategies` or of `hw2-jdoe`.

    A name is split only if the other part has a digit, since `ann-lee` may be one login.
    """
    _, short, *parts = names
    numbered = (part for part in parts if any(map(str.isdigit, short.removesuffix(part))))
    return "" if " " in short else next(numbered, short)
