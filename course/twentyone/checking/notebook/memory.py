"""What a kernel remembers between calls, and what that says about an answer that is not found."""

import re
import sys
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from twentyone.checking.answers import Answers, is_blank
from twentyone.checking.catalogue import WELCOME, Catalogue, Part, chapter_part
from twentyone.checking.exercise import Exercise, declared_in
from twentyone.checking.judge import judge
from twentyone.checking.notebook import whereabouts
from twentyone.checking.notebook.whereabouts import RUN_ALL
from twentyone.checking.observe import observe
from twentyone.checking.personal.drawing import LOGIN, course_with, draws_for
from twentyone.checking.personal.variants import Draw, plain_login
from twentyone.checking.render import (
    running_shell,
    show_note,
)
from twentyone.checking.verdict import Spot, Verdict
from twentyone.support.errors import UserError
from twentyone.support.guard import error_text
from twentyone.support.notebooks import names_bound

NOT_RUN = "written, but not run"
_UNREADABLE = ("SyntaxError", "IndentationError", "TabError")
_LIKE_A_DEFINITION = re.compile(r"(?mi)^[ \t]*(?:(?:def\w*|function) *)?(\w+) *\(.*\) *[:{] *$")
COVERED = (
    "A blank in another cell has taken the name of your answer. Delete that cell, and run "
    "your answer's cell again."
)


@dataclass
class Session:
    """What this kernel remembers between calls."""

    chapter: str | None = None
    asked: Collection[str] | None = None  # the chapter's exercises that this notebook asks for
    personal: str = ""  # the text from which its personal exercises are drawn
    draws: tuple[Draw, ...] = ()
    answers: Answers = field(default_factory=Answers)
    hints_given: Counter[str] = field(default_factory=Counter)
    spots: dict[str, list[Spot]] = field(default_factory=dict)  # marked, and not yet hinted at
    own: dict[str, Part] = field(default_factory=dict)  # the instructor's exercises, by module
    predicted: set[str] = field(default_factory=set)
    cell_of: dict[str, object] = field(default_factory=dict)  # the id of each answer's cell
    failures: dict[str, str] = field(default_factory=dict)  # why an answer's cell did not run
    modules_seen: int = 0
    known: Catalogue | None = None

    def catalogue(self, namespace: Mapping[str, object]) -> Catalogue:
        """The course, and the instructor's exercises that were imported or made in `namespace`."""
        names = list(sys.modules if len(sys.modules) != self.modules_seen else self.own)
        self.modules_seen = len(sys.modules)
        places = {name: getattr(sys.modules.get(name), "__dict__", {}) for name in names}
        places = {name: place for name, place in places.items() if place is not namespace}
        found = {
            declared_in(place): name for name, place in (places | {"__main__": namespace}).items()
        }
        own = {name: Part(name, exercises) for exercises, name in found.items() if exercises}
        draws = draws_for(self.personal, plain_login(namespace.get(LOGIN)), self.asked)
        if self.known is None or (own, draws) != (self.own, self.draws):
            self.own, self.draws = own, draws
            self.known = Catalogue([chapter_part(WELCOME), *course_with(draws).parts.values()])
            for part in own.values():
                try:
                    known = self.known.plus([part])
                    known.require_whole([self.chapter or ""])
                    self.known = known
                except UserError as error:  # the instructor's to mend: the other checks go on
                    show_note(str(error))
        return self.known

    def answers_in(self, namespace: Mapping[str, object]) -> Answers:
        """The answers as of now. Only a notebook's namespace has a history that we could follow."""
        shell = running_shell()
        answers = self.answers if shell and namespace is shell.user_ns else Answers()
        answers.names |= self.catalogue(namespace).by_answer.keys()
        answers.note(namespace)
        return answers

    def verdict_here(self, exercise: Exercise, namespace: Mapping[str, object]) -> Verdict:
        """The verdict, with no search for a cause."""
        return judge(exercise, observe(exercise, self.answers_in(namespace)))

    def is_covered(self, name: str, namespace: Mapping[str, object]) -> bool:
        """Has a blank in another cell taken the name of the student's answer?"""
        return is_blank(namespace.get(name)) and not is_blank(self.answers_in(namespace).get(name))

    def with_whereabouts(self, verdict: Verdict, namespace: Mapping[str, object]) -> Verdict:
        """The verdict, with the reason if an answer that the student wrote is not the one found."""
        name = verdict.name
        if self.is_covered(name, namespace):
            return replace(verdict, remarks=[*verdict.remarks, COVERED])
        failure = self.failures.get(name, "")
        if verdict.status != "missing" and failure.startswith(_UNREADABLE):
            return Verdict(
                name,
                "error",
                0,
                verdict.max_score,
                f"Python could not read your new `{name}`: {failure}\n"
                f"So it still holds your earlier `{name}`. Fix the new one and run its cell "
                "again. To go back to the earlier one, run that one's cell.",
            )
        if verdict.status != "missing" or not is_blank(namespace.get(name, ...)):
            return verdict
        if failure:
            summary = f"The cell with `{name}` stopped at an error: {failure}"
            return _not_found(
                verdict, "its cell failed", summary, "Fix that, and run the cell again."
            )
        if near := whereabouts.near_miss(name, namespace, self.catalogue(namespace)):
            summary = f"You have written `{near}`, and the exercise is named `{name}`."
            return _not_found(verdict, "another name", summary, "Answers are found by their names.")
        if name not in namespace and name in whereabouts.saved_answers(namespace, self.chapter):
            summary = (
                f"Your `{name}` is safe in this notebook, but its cell has not been run. {RUN_ALL}"
            )
            return _not_found(verdict, NOT_RUN, summary, "Python forgets it when it is restarted.")
        return verdict

    def after_cell(self, result: Any) -> None:
        """Follow the answers from cell to cell, and notice a cell that failed to give one."""
        namespace, answers = running_shell().user_ns, self.answers
        cell, error = (
            getattr(result.info, "cell_id", None),
            result.error_before_exec or result.error_in_exec,
        )
        source = result.info.raw_cell or ""
        names = names_bound(source) & answers.names
        if isinstance(error, SyntaxError):  # the slip may be in the very words `def name`
            names |= answers.names.intersection(_LIKE_A_DEFINITION.findall(source))
        for name in names:
            self.failures[name] = _failure(error) if error else ""
            if is_blank(namespace.get(name)) and self.cell_of.get(name) == cell:
                answers.pop(name, None)  # the student put the blank back in the answer's own cell
        self.cell_of |= dict.fromkeys(answers.note(namespace), cell)
        if isinstance(error, NameError) and error.name in answers.names:
            verdict = self.verdict_here(self.catalogue(namespace).find(error.name), namespace)
            if (verdict := self.with_whereabouts(verdict, namespace)).mistake:
                show_note(verdict.summary)
        elif error:
            from twentyone.checking.explain.errors import explain_cell  # only an error needs it

            explain_cell(error)


def _failure(error: BaseException) -> str:
    if isinstance(error, SyntaxError):
        return f"{type(error).__name__} in line {error.lineno}: {error.msg}"
    return error_text(error)


def _not_found(verdict: Verdict, cause: str, summary: str, advice: str) -> Verdict:
    return replace(verdict, summary=summary, mistake=cause, advice=advice)
