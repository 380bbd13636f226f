"""Evidence of copying, for a person to judge. It never changes a score.

Honest students often write the same thing, and in a large class two of them will even make the same
rare mistake. So what a few students share counts only for its *oddities*: the short stretches of it
that neither the rest of the class nor the course has. Each submission is read once, and what its
student wrote is kept, packed, for counting the oddities. No two students are ever compared.
"""

import hashlib
import pickle
import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, TypedDict

from twentyone.grading.collect.submission import Submission
from twentyone.grading.marking import traces
from twentyone.grading.marking.handout import Handout, words
from twentyone.grading.marking.work import cells_of_answers, joined_code, read_work
from twentyone.grading.marking.written import joined, typed_in
from twentyone.grading.personal import Borrowed, Logins
from twentyone.grading.score.cache import Cache
from twentyone.grading.score.enrolment import Enrolment
from twentyone.grading.types import is_withheld

_SOLUTION_MARK = re.compile(r"(?m)(#|<!--) *(BEGIN|END) SOLUTION|# SOLUTION *$")
_COURSE = ""  # stands for a team where the course itself has some code or text
_TEXT = ""  # the subject of comments and written answers, which are all one pool
_SMALL_MISTAKES = 3  # this many shared mistakes are evidence together, although one alone is not
_MOST_SHARING = 6  # if more teams than this share something, it is common and no evidence
_MOST_SHOWN = 4_000  # characters of an exhibit
_MOST_EXHIBITS = 5  # for one set of students


class Measure(NamedTuple):
    shortest: int  # in symbols or words; anything shorter is no evidence
    stretch: int  # how many neighbouring symbols or words are compared at a time
    oddities: int  # how many stretches that nobody else has it takes to be evidence


# One changed symbol makes 4 odd stretches, and an added `+ 1` makes 6. Neither is evidence alone.
_OF_CODE = Measure(shortest=12, stretch=4, oddities=7)
_OF_TEXT = Measure(shortest=6, stretch=2, oddities=5)


class Exhibit(TypedDict):
    why: str
    sides: list[tuple[str, str]]  # whose it is, and the text


class Finding(TypedDict):
    students: list[str]
    exhibits: list[Exhibit]


class WrittenPiece(NamedTuple):
    """Something that one student wrote."""

    subject: str  # an exercise, or _TEXT
    row: tuple[str, ...]
    what: str
    source: str

    @property
    def stretches(self) -> set[tuple[str, ...]]:
        return _stretches(self.subject, self.row)

    @property
    def digest(self) -> bytes:
        return hashlib.sha256(ascii((self.subject, self.row)).encode()).digest()[:8]


class Writing(NamedTuple):
    """All that one student wrote."""

    code: dict[str, str]  # by exercise
    pieces: list[WrittenPiece]  # wrong answers, written answers and comments


def find_copying(
    enrolment: Enrolment, cache: Cache, logins: Logins, handout: Handout, exercises: Sequence[str]
) -> list[Finding]:
    handed_in = enrolment.with_own_work
    teams = {each.student: enrolment.team_of(each) for each in handed_in}
    borrowed = list(logins.borrowed((each.student, cache.result(each)) for each in handed_in))
    return cache.about_the_class(
        "similar",
        (teams, borrowed, exercises, handout.digest),
        lambda: CopyingSearch(handed_in, teams, cache, handout, exercises).findings(borrowed),
    )


class CopyingSearch:
    def __init__(
        self,
        submissions: Sequence[Submission],
        teams: Mapping[str, str],
        cache: Cache,
        handout: Handout,
        exercises: Iterable[str],
    ) -> None:
        """`teams` gives the same name for students who may share their work."""
        self._class = {s.student: s for s in submissions if not is_withheld(cache.result(s))}
        self._teams, self._cache, self._handout = teams, cache, handout
        self._exercises = list(exercises)
        self._few = min(_MOST_SHARING, max(3, len(submissions) // 10))
        self._packed: dict[str, bytes] = {}  # by student
        self._found: dict[tuple[str, ...], list[Exhibit]] = defaultdict(list)

    def findings(self, borrowed: Iterable[Borrowed]) -> list[Finding]:
        """The evidence of copying. A finding that names several students comes first."""
        # The teams that have each piece. Once they are too many to be evidence, none is added.
        holders: dict[bytes, set[str]] = defaultdict(set)
        for student in self._class:
            writing = self._read(student)
            self._packed[student] = zlib.compress(pickle.dumps(writing), 1)
            for piece in writing.pieces:
                if len(piece.row) >= _measure(piece.subject).shortest:
                    teams = holders[piece.digest]
                    if len(teams) <= self._few:
                        teams.add(self._teams[student])
        for each in borrowed:
            self._note_borrowed(each)
        if shared := {key: teams for key, teams in holders.items() if 1 < len(teams) <= self._few}:
            self._weigh(shared)
        ranked = sorted(self._found.items(), key=lambda f: (len(f[0]) < 2, -len(f[1]), f[0]))
        return [Finding(students=[*who], exhibits=shown[:_MOST_EXHIBITS]) for who, shown in ranked]

    def _read(self, student: str) -> Writing:
        work, handout = read_work(self._class[student]), self._handout
        outcomes = self._cache.result(self._class[student])["exercises"]
        answered = {n: outcomes[n] for n in self._exercises if outcomes[n]["status"] != "missing"}
        cells = cells_of_answers(work, answered, handout)
        code = {name: joined_code(each) for name, each in cells.items()}
        answers = typed_in(work, handout).answers
        written = {name: joined(text) for name, text in answers.items()}
        self._note_solution_marks(student, code | written)
        pieces = []
        for name in sorted(name for name in answered if answered[name]["status"] != "passed"):
            what = f"wrong answer to `{name}`, whatever its names"
            pieces.append(WrittenPiece(name, self._shape(name, code[name]), what, code[name]))
        for name, text in written.items():
            pieces.append(
                WrittenPiece(_TEXT, tuple(words(text)), f"written answer to `{name}`", text)
            )
        commented = (c.source for c in work.cells if c.kind == "code" and "#" in c.source)
        own = [source for source in commented if not work.is_ours(source, handout)]
        for source in dict.fromkeys([*code.values(), *own]):
            rows = traces.comments(source, _OF_TEXT.shortest)
            pieces += [WrittenPiece(_TEXT, row, "comment", source) for row in rows]
        return Writing(code, pieces)

    def _writing(self, student: str) -> Writing:
        writing: Writing = pickle.loads(zlib.decompress(self._packed[student]))
        return writing

    def _shape(self, exercise: str, source: str) -> tuple[str, ...]:
        return traces.shape(source, (exercise, *self._handout.catalogue[exercise].needs))

    def _weigh(self, shared: Mapping[bytes, set[str]]) -> None:
        copies: dict[bytes, dict[str, WrittenPiece]] = defaultdict(dict)
        suspects = {team for teams in shared.values() for team in teams}
        for student in (each for each in self._class if self._teams[each] in suspects):
            for piece in self._writing(student).pieces:
                if piece.digest in shared:
                    copies[piece.digest][student] = piece
        pieces = {key: next(iter(each.values())) for key, each in copies.items()}
        users = self._users(pieces.values())
        too_small_alone: dict[tuple[str, ...], list[Exhibit]] = defaultdict(list)
        for key, piece in pieces.items():
            rare = filter(_is_rare, (users[piece.subject][each] for each in piece.stretches))
            odd, near = _oddities([teams - shared[key] for teams in rare], _measure(piece.subject))
            sides = [(student, each.source) for student, each in copies[key].items()]
            why = f"They have the same {piece.what}, and nobody else has."
            if near:
                why += f" Much of it is also in the work of {' and '.join(near)}."
            exhibit = _exhibit(why, sides)
            if odd >= _measure(piece.subject).oddities:
                self._note(copies[key], exhibit)
            elif odd and piece.subject != _TEXT:
                too_small_alone[tuple(copies[key])].append(exhibit)
        for students, exhibits in too_small_alone.items():
            if len(exhibits) >= _SMALL_MISTAKES:
                for exhibit in exhibits:
                    self._note(students, exhibit)

    def _users(self, pieces: Iterable[WrittenPiece]) -> dict[str, dict[tuple[str, ...], set[str]]]:
        """For each stretch of these pieces, the teams that have it anywhere, or the course."""
        users: dict[str, dict[tuple[str, ...], set[str]]] = defaultdict(dict)
        for piece in pieces:
            users[piece.subject].update({stretch: set() for stretch in piece.stretches})

        def count(subject: str, row: Sequence[str], team: str) -> None:
            wanted = users[subject]
            for stretch in _stretches(subject, row) & wanted.keys():
                if len(wanted[stretch]) <= _MOST_SHARING:
                    wanted[stretch].add(team)

        for name in users.keys() - {_TEXT}:
            count(name, self._shape(name, self._handout.worked(name)), _COURSE)
        if _TEXT in users:
            for text in self._handout.texts:
                count(_TEXT, words(text), _COURSE)
        for student in self._class:
            # Right answers are read only where some stretch may still turn out to be odd.
            in_doubt = {subject for subject in users if any(map(_is_rare, users[subject].values()))}
            code, pieces = self._writing(student)
            for piece in pieces:
                if piece.subject in in_doubt:
                    count(piece.subject, piece.row, self._teams[student])
            for name in (code.keys() & in_doubt) - {piece.subject for piece in pieces}:
                count(name, self._shape(name, code[name]), self._teams[student])
        return users

    def _note(self, students: Iterable[str], exhibit: Exhibit) -> None:
        exhibits = self._found[tuple(sorted(students))]
        if exhibit not in exhibits:
            exhibits.append(exhibit)

    def _note_solution_marks(self, student: str, answers: Mapping[str, str]) -> None:
        if names := [name for name, text in answers.items() if _SOLUTION_MARK.search(text)]:
            listed = ", ".join(f"`{name}`" for name in names)
            sides = [
                (student, answers[names[0]]),
                ("the worked notebook", self._handout.worked(names[0])),
            ]
            why = f"The marks of a worked solution, which no handout has, are left in {listed}."
            self._note([student], _exhibit(why, sides))

    def _note_borrowed(self, found: Borrowed) -> None:
        student, exercise, login, lender = found
        if student not in self._class or (lender and self._teams[lender] == self._teams[student]):
            return
        students = [student, lender] if lender else [student]
        known = (each for each in students if each in self._class)
        sides = [(each, self._writing(each).code.get(exercise, "")) for each in known]
        why = (
            f"The `{exercise}` of {student} is wrong for their own variant,"
            f" and right for that of {lender or login}."
        )
        self._note(students, _exhibit(why, sides))


def _measure(subject: str) -> Measure:
    return _OF_TEXT if subject == _TEXT else _OF_CODE


def _stretches(subject: str, row: Sequence[str]) -> set[tuple[str, ...]]:
    return traces.runs(row, _measure(subject).stretch)


def _is_rare(teams: set[str]) -> bool:
    return _COURSE not in teams and len(teams) <= _MOST_SHARING


def _oddities(rare: Sequence[set[str]], measure: Measure) -> tuple[int, list[str]]:
    """How many of a piece's stretches are odd, and who has a near copy of it.

    `rare` gives, for each rare stretch, those who have it without having the whole piece. One who
    has enough of them for evidence has a near copy, and so makes none of them common.
    """
    counts = Counter(team for teams in rare for team in teams)
    near = {team for team, count in counts.items() if count >= measure.oddities}
    return sum(teams <= near for teams in rare), sorted(near)


def _exhibit(why: str, sides: Iterable[tuple[str, str]]) -> Exhibit:
    return Exhibit(why=why, sides=[(whose, text[:_MOST_SHOWN]) for whose, text in sides if text])


def reasons(finding: Finding) -> str:
    return " ".join(dict.fromkeys(exhibit["why"] for exhibit in finding["exhibits"]))
