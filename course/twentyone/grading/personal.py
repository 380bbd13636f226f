"""Whose variant of a personal exercise a submission is graded on, and whose it would be right for.

The login that a notebook names counts, since that is the statement which its student saw, unless
it is a classmate's. Any doubt about it becomes a note.
"""

import ast
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from difflib import SequenceMatcher
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from twentyone.checking.personal.drawing import LOGIN, personal_exercises, variant
from twentyone.checking.personal.variants import Draw, fingerprint, plain_login
from twentyone.grading.collect import reading
from twentyone.grading.collect.script import parse
from twentyone.grading.collect.submission import Submission
from twentyone.grading.confinement.jobs import run_job
from twentyone.grading.replay.attempts import Attempts
from twentyone.grading.replay.plan import Plan
from twentyone.grading.replay.protocol import Fault, JobStep, NoProcess
from twentyone.grading.score.one_student import files_beside
from twentyone.grading.types import File, Note, Result, Settings
from twentyone.support.errors import UserError

if TYPE_CHECKING:
    from twentyone.grading.score.enrolment import Enrolment

_TYPO = 0.7  # how alike a login and its misspelling are, at least


def named_in(files: Sequence[File], settings: Settings | None = None) -> dict[str, Draw]:
    """What the files themselves say: for each personal exercise, a text and a login, or ""."""
    named: dict[str, Draw] = {}
    for file in files:
        if reading.holds_code(file):
            with suppress(UserError):  # grading it will say why
                plan = Plan(reading.read(file))
                for draw in _named_by(plan, _login_in(plan, files, settings or Settings())):
                    if draw.login or draw.exercise not in named:  # a clean copy changes nothing
                        named[draw.exercise] = draw
    return named


def _named_by(plan: Plan, login: str) -> Iterator[Draw]:
    defined = {name for statement in plan.statements.values() for name in statement.binds}
    texts = dict.fromkeys(defined if login else (), "")
    for heading in plan.headings:
        if heading.personal:
            texts |= dict.fromkeys(heading.exercises or texts, heading.personal)
    return (Draw(name, texts[name], login) for name in personal_exercises() if name in texts)


def _login_in(plan: Plan, files: Sequence[File], settings: Settings) -> str:
    """The last value that the file gives its login, other than an empty one."""
    statements = [
        each for each in plan.statements.values() if LOGIN in each.sets | each.binds_later
    ]
    values = [_written_value(statement.source) for statement in statements]
    if None in values:
        values = [*values, *_logins_when_run(plan, files, settings)]
    return next(filter(None, reversed(values)), "")


def _written_value(source: str) -> str | None:
    """The login, if the statement assigns one that is written out. Then nothing needs to run."""
    with suppress(SyntaxError):
        match parse(source).body:
            case [ast.Assign([ast.Name()], ast.Constant(value))]:
                return plain_login(value)
            case [ast.AnnAssign(ast.Name(), _, ast.Constant(value))]:
                return plain_login(value)
    return None


def _logins_when_run(plan: Plan, files: Sequence[File], settings: Settings) -> list[str]:
    """What the login holds at the end of each section, in a run from the top."""
    requests = [JobStep("login", 1, LOGIN, section.first) for section in plan.sections]
    run = partial(run_job, beside=list(files_beside(files)), settings=settings)
    found = Attempts(plan, {LOGIN}, requests, settings, from_the_top=True).run(run)
    return [plain_login(said.get("login"))[:200] for said in found.observed.values()]


def as_named(files: Sequence[File], settings: Settings) -> Settings:
    """For a student's own check, which takes the notebook's word for the login."""
    try:
        named = named_in(files, settings)
    except NoProcess:  # as in a browser
        named = named_in(files, replace(settings, in_this_process=True))
    except Fault as fault:
        raise UserError(f"Your login could not be read ({fault}). Try again.") from None
    draws = [d._replace(login=named.get(d.exercise, d).login) for d in settings.draws]
    return replace(settings, draws=tuple(draws or (d for d in named.values() if d.text)))


def settled(
    settings: Settings, named: dict[str, Draw], own: Sequence[str], is_taken: Callable[[str], bool]
) -> tuple[tuple[Draw, ...], list[Note]]:
    """The draws for those with the logins `own`. `is_taken` says if a login is somebody else's."""
    draws, doubts = [], defaultdict(list)
    anywhere = next((draw.login for draw in named.values() if draw.login), "")
    for draw in settings.draws:
        said = named.get(draw.exercise)
        login, doubt = _login((said and said.login) or anywhere, own, is_taken)
        draws.append(draw._replace(login=login, meant=own[0] if own and login not in own else ""))
        if said or settings.exercises or not (named or login):  # not for another week's chapter
            doubts[doubt].append(f"`{draw.exercise}`")
        if said and said.text and said.text != draw.text:
            other = f"The notebook is from another handout, with the text `{said.text:.60}`."
            doubts[f"{other} It was graded on this one's."].append(f"`{draw.exercise}`")
    messages = [f"{doubt} That concerns {', '.join(of)}." for doubt, of in doubts.items() if doubt]
    return tuple(draws), [Note(kind="chosen", file=None, cell=None, message=m) for m in messages]


def _login(named: str, own: Sequence[str], is_taken: Callable[[str], bool]) -> tuple[str, str]:
    """The login to grade on, and what a person should know about that."""
    if named in own or (own and not named):
        return named or own[0], ""
    if not named:
        return "", (
            f"Nothing says whose work this is, and `{LOGIN}` is empty, so its personal exercises "
            "could not be graded. They count as 0 until the instructor gives the login."
        )
    says = f"The notebook names the login `{named:.60}`"
    if not own:
        if is_taken(named):
            says += ", which is somebody else's"
        return named, f"{says}. It was graded on that, since the student's own is not known."
    if is_taken(named):
        return own[0], f"{says}, which seems to be somebody else's. It was graded on `{own[0]}`."
    return named, f"{says}, not `{own[0]}`. That was taken for a slip, and costs nothing."


def _likeness(named: str, own: Iterable[str]) -> float:
    return max((SequenceMatcher(None, named[:60], login).ratio() for login in own), default=0)


def looks_taken(named: str, own: Sequence[str]) -> bool:
    """With no list of the class: it is no near miss, or it differs as `s012` does from `s013`."""
    numbered_alike = re.sub(r"\d", "0", named) in {re.sub(r"\d", "0", login) for login in own}
    return bool(own) and (numbered_alike or _likeness(named, own) < _TYPO)


class Borrowed(NamedTuple):
    """An answer that is wrong for its own variant, and right for somebody else's."""

    student: str
    exercise: str
    login: str  # whose variant it is right for
    lender: str | None  # the student with that login, if they handed anything in


def _named_in_work(submission: Submission, settings: Settings) -> dict[str, Draw]:
    try:
        return named_in(submission.read()[0], settings)
    except Fault as fault:
        message = f"The grader could not read the login ({fault}). Run the command again."
        submission.notes.append(Note(kind="fault", file=None, cell=None, message=message))
        return {}


class Logins:
    """A class's logins. Making it gives each submission its draws, and notes on them."""

    def __init__(self, settings: Settings, enrolment: "Enrolment") -> None:
        self._draws = settings.draws
        self._holders: dict[str, str | None] = {}  # of each login, the student who handed in
        if not settings.draws:
            return
        roster = enrolment.matching.roster if enrolment.matching else None
        own: dict[str, list[str]] = defaultdict(list)  # a team's or partners' are all their own
        for each in sorted(enrolment.students.values(), key=lambda each: bool(each.partner_of)):
            logins = [*map(roster.login, enrolment.rows_of(each))] if roster else []
            own[each.work.student] += filter(None, map(plain_login, [each.login, *logins]))
        if roster:
            self._holders = dict.fromkeys(plain_login(roster.login(r)) for r in roster.students)
        self._holders |= {login: student for student in own for login in own[student]}
        works = enrolment.with_own_work
        named = {each.student: _named_in_work(each, settings) for each in works}
        users = defaultdict(set)
        for student, draws in named.items():
            for draw in draws.values():
                users[draw.login].add(student)
        for login in users.keys() - self._holders.keys():  # a typo is only one student's
            self._holders[login] = max(sorted(users[login]), key=lambda s: _likeness(login, own[s]))
        for each in works:
            is_taken = partial(self._is_anothers, each.student)
            each.draws, notes = settled(settings, named[each.student], own[each.student], is_taken)
            each.notes += notes

    def _is_anothers(self, student: str, login: str) -> bool:
        return self._holders[login] != student

    def borrowed(self, results: Iterable[tuple[str, Result]]) -> Iterator[Borrowed]:
        """Look each student's wrong answers up among the right ones of the class's variants."""
        right_for: dict[str, dict[str, str]] = {}
        for student, result in results:
            for draw in self._draws:
                outcome = result["exercises"].get(draw.exercise)
                if not outcome or outcome["status"] == "passed" or "fingerprint" not in outcome:
                    continue
                if draw.exercise not in right_for:
                    right_for[draw.exercise] = {
                        fingerprint(variant(draw._replace(login=login)).right): login
                        for login in filter(None, self._holders)
                    }
                login = right_for[draw.exercise].get(outcome["fingerprint"])
                if login and self._is_anothers(student, login):
                    yield Borrowed(student, draw.exercise, login, self._holders[login])
