"""A class's answers to what is marked by hand, grouped, and the points that the marks give."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from twentyone.checking.predictions import predictions_in
from twentyone.grading.assignment import PREDICTIONS, Assignment, Question, RubricItem
from twentyone.grading.collect.submission import Submission
from twentyone.grading.lms.sheets import rounded
from twentyone.grading.marking.answers import AnswerToMark, digest_of, other_text
from twentyone.grading.marking.handout import Handout
from twentyone.grading.marking.marks import (
    FOLDER,
    HandMark,
    MarksFile,
    is_from_1_1_0,
    merged,
    standing,
)
from twentyone.grading.marking.work import Work, cells_of_answers, read_work
from twentyone.grading.marking.written import typed_in
from twentyone.grading.scope import Scope
from twentyone.grading.score.cache import Cache
from twentyone.grading.score.results import QuestionMark, RubricLine
from twentyone.grading.types import is_withheld
from twentyone.support.errors import UserError
from twentyone.support.released import is_released
from twentyone.support.text import suggestion

_WITHOUT_PREDICTIONS = "1.0.0"
_CHANGED = "The answer has changed since it was marked."
_PARTLY_READ = (
    "This was marked with release 1.1.0, which may not have shown all of the student's text."
    " The mark stands."
)


@dataclass
class Group:
    """Identical answers to one question, which get one mark."""

    digest: str
    answer: AnswerToMark  # without its code, which is read again when a page needs it
    start: float  # the points that the rubric's items are added to
    marks: list[HandMark]  # with those that were replaced
    members: list[Submission] = field(default_factory=list)
    earlier: list[HandMark] = field(default_factory=list)  # on what its student answered before
    is_read_whole: bool = False  # by the marker of a mark that release 1.1.0 made


class Reading(NamedTuple):
    """What a student is told of their answer, beside its mark."""

    asked: str
    answer: AnswerToMark
    missed: list[RubricItem]


class MarkDecision(NamedTuple):
    """What the marks on one answer come to."""

    items: list[str] | None = None  # None while it is pending
    comment: str = ""
    trouble: str = ""  # why it is pending, although it has marks
    offered: tuple[HandMark, ...] = ()  # those marks, for a marker to choose from
    notice: str = ""  # why to look at it again, although it is not pending


def require_exercises(assignment: Assignment, graded: Collection[str]) -> None:
    for name, question in assignment.questions.items():
        for shown in question.exercises:
            if shown not in graded:
                hint = suggestion(shown, graded) or " Take it out, or add it to the exercises."
                raise UserError(f"The question {name} shows {shown}, which is not graded.{hint}")
        if name in graded:
            raise UserError(
                f"{name} is an exercise. Give the question a name of its own, such as"
                f' [{question.kind}.{name}_{question.kind}], and under it exercises = ["{name}"].'
            )


def require_questions(assignment: Assignment, handout: Handout) -> None:
    """A handout must have a place for every answer that earns points."""
    for name, question in assignment.questions.items():
        if question.kind == "written" and name not in handout.questions:
            hint = suggestion(name, handout.questions)
            raise UserError(
                f"`{name}` is a written question, but no notebook has it.{hint} A question is a"
                f" Markdown cell whose first line is: **Your answer to `{name}`:**"
            )
    if assignment.predictions and not handout.predictions:
        raise UserError("The assignment gives points for predictions, but its notebooks have none.")


def direction(question: Question) -> str:
    return "down" if question.start else "up"


class Marking:
    def __init__(self, scope: Scope, cache: Cache, files: Sequence[MarksFile]) -> None:
        self._scope, self._cache = scope, cache
        self.questions = scope.assignment.questions
        self.handout = Handout(scope.assignment, scope.catalogue, scope.points)
        titles = (None, scope.assignment.title)
        self._foreign = [file for file in files if file.title not in titles]
        self._marks = merged(file for file in files if file.title in titles)
        self.groups: dict[str, dict[str, Group]] = {name: {} for name in self.questions}
        self._groups_of: dict[str, dict[str, Group]] = defaultdict(dict)  # by student and question
        self._asked: dict[tuple[str, str], str] = {}  # by student and question
        self._predicted: dict[str, dict[str, bool]] = {}  # by student
        self._marks_on: dict[tuple[str, str], list[HandMark]] = defaultdict(list)
        for name in self.questions:
            for mark in (mark for each in self._marks[name].values() for mark in each):
                for student in mark["students"]:
                    self._marks_on[student, name].append(mark)
        require_exercises(scope.assignment, scope.points)

    @property
    def points(self) -> dict[str, float]:
        points = {name: question.points for name, question in self.questions.items()}
        if any(self._predicted.values()):
            points[PREDICTIONS] = self._scope.assignment.predictions
        return points

    @property
    def warnings(self) -> Iterator[str]:
        for file in self._foreign:
            yield (
                f'{FOLDER}/{file.name} is not used: its marks are for "{file.title}", and this is'
                f' "{self._scope.assignment.title}". If the assignment was only renamed, change the'
                " title near the top of that file."
            )
        for name in sorted(self._marks.keys() - self.questions.keys()):
            yield f"The marks for {name} in {FOLDER}/ are not used: there is no such question."
        for name, question in self.questions.items():
            adding = [key for key, item in question.rubric.items() if item.points > 0]
            most = question.score(question.start, adding)
            if rounded(most) < rounded(question.points):
                yield f"The rubric of {name} gives at most {most:g} of its {question.points:g}."
            yield from self._on_direction(name)
        try:
            require_questions(self._scope.assignment, self.handout)
        except UserError as error:
            yield str(error)

    def _on_direction(self, name: str) -> Iterator[str]:
        """A mark of release 1.1.0 does not say which way the rubric counted, so it stands."""
        question = self.questions[name]
        marks = [mark for group in self.groups[name].values() for mark in _made(group.marks)]
        used = {item for mark in marks for item in mark["items"] or ()}
        adding = {key for key, item in question.rubric.items() if item.points > 0}
        is_mixed = any(item.points < 0 for item in question.rubric.values()) and bool(adding)
        rule = "A rubric counts down from the question's points only while no item adds points."
        if _counts_otherwise(question, marks):
            yield (
                f"The rubric of {name} now counts {direction(question)}, so its earlier marks are"
                f" pending. {rule} Undo the change, or mark them again."
            )
        elif is_mixed and used.isdisjoint(adding) and any(map(is_from_1_1_0, marks)):
            yield f"No mark on {name} has an item that adds points, so each gives 0. {rule}"

    def add(self, submission: Submission) -> None:
        """Take in the work of one student who handed some in."""
        if not (self.questions or self._scope.assignment.predictions):
            return
        work = read_work(submission)
        if not (submission.is_absent or is_withheld(self._cache.result(submission))):
            self._add_answers(submission, work)
        if self._scope.assignment.predictions:
            code = (cell.source for cell in work.cells if cell.kind == "code")
            made = {name for name, has_guess in predictions_in(code) if has_guess}
            self._predicted[submission.student] = {
                name: name in made for name in self._predictions_for(submission)
            }

    def _add_answers(self, submission: Submission, work: Work) -> None:
        for name in self.questions:
            group = self._groups_of[submission.student][name] = self._group(name, submission, work)
            group.members.append(submission)
            asked, _ = self.handout.questions.get(name, ("", ""))
            # A cell of a worked notebook may hold a secret, unless students were given it too.
            if is_released(asked) or any(asked.strip() in cell.source for cell in work.cells):
                self._asked[submission.student, name] = asked

    def _predictions_for(self, submission: Submission) -> Iterator[str]:
        parts = self._scope.catalogue.parts.values()
        chapters = {each.name: part.name for part in parts for each in part.predictions}
        for name in self.handout.predictions:
            if self._scope.release_of(submission, chapters.get(name, "")) != _WITHOUT_PREDICTIONS:
                yield name

    def answer(self, name: str, submission: Submission, work: Work) -> AnswerToMark:
        question, outcomes = self.questions[name], self._cache.result(submission)["exercises"]
        shown = question.exercises or (self._scope.points if question.kind == "style" else ())
        code = cells_of_answers(work, {each: outcomes[each] for each in shown}, self.handout)
        if question.kind == "style":
            is_unattempted = all(outcomes[each]["status"] == "missing" for each in shown)
            return AnswerToMark((), code, is_unattempted=is_unattempted)
        written = [key for key, each in self.questions.items() if each.kind == "written"]
        typed = typed_in(work, self.handout, written)
        pieces = typed.answers.get(name, [])
        answer = AnswerToMark(pieces, code, other_text(typed, name, written), name in typed.answers)
        if answer.text:
            return answer
        # Release 1.1.0 took a handout's record for a file that might hold the answer.
        marks = self._marks_on.get((submission.student, name), ())
        was_marked_alone = work.has_record and any(map(is_from_1_1_0, marks))
        if work.unread or was_marked_alone:
            return answer._replace(unread=work.unread, alone_for=submission.student)
        return answer

    def _group(self, name: str, submission: Submission, work: Work) -> Group:
        """An answer that has changed since it was marked stands alone.

        Otherwise it would get the mark of the group that it now belongs to, such as the blanks' 0.
        """
        answer, marks = self.answer(name, submission, work), self._marks[name]
        digest = answer.digest
        alone = digest_of([digest, submission.student])
        latest = _made(self._marks_on.get((submission.student, name), ()))
        inherited = []
        if alone in marks:
            digest = alone
        elif latest and all(mark["answer"] != digest for mark in latest):
            inherited = _on_a_part_of(answer, latest)
            if not inherited:
                digest = alone
        if digest not in self.groups[name]:
            # Code that was never written has no style to take points from.
            start = 0 if answer.is_unattempted else self.questions[name].start
            own = list(marks.get(digest, ()))
            self.groups[name][digest] = Group(digest, answer._replace(code={}), start, own)
        group = self.groups[name][digest]
        group.marks += [mark for mark in inherited if mark not in group.marks]
        if inherited and not answer.has_heading:
            has_text = bool(answer.other or answer.code)
            is_same = any(mark["answer"] == answer.digest_as_one_text for mark in inherited)
            if is_same or not has_text:
                group.is_read_whole = True
        if digest == alone:
            group.earlier = [mark for mark in latest if mark["answer"] != digest]
        return group

    def decision(self, name: str, group: Group) -> MarkDecision:
        """A comment counts only as part of a mark, so one that was withdrawn reaches nobody."""
        question, made = self.questions[name], _made(group.marks)
        if not made:
            return MarkDecision(
                trouble=_CHANGED if group.earlier else "", offered=(*group.earlier,)
            )
        choices = {tuple(mark["items"] or ()) for mark in made}
        markers = " and ".join(dict.fromkeys(mark["marker"] for mark in made))
        if len(choices) > 1:
            return MarkDecision(trouble=f"The marks of {markers} conflict.", offered=made)
        [items] = choices
        if gone := [item for item in items if item not in question.rubric]:
            trouble = f"The mark of {markers} uses `{gone[0]}`, which is no longer in the rubric."
            return MarkDecision(trouble=trouble, offered=made)
        if _counts_otherwise(question, made):
            trouble = f"The rubric counts {direction(question)}, and did not when this was marked."
            return MarkDecision(trouble=trouble, offered=made)
        comment = "\n".join(dict.fromkeys(mark["comment"] for mark in made if mark["comment"]))
        if group.earlier:
            notice = "The student has gone back to an answer that was marked before."
            return MarkDecision(list(items), comment, offered=made, notice=notice)
        if not group.is_read_whole and all(mark["answer"] != group.digest for mark in made):
            return MarkDecision(list(items), comment, offered=made, notice=_PARTLY_READ)
        return MarkDecision(list(items), comment)

    def of(self, submission: Submission) -> dict[str, QuestionMark]:
        student = submission.work.student
        marks = {}
        for name, question in self.questions.items():
            if group := self._groups_of[student].get(name):
                marks[name] = _mark(question, group.start, self.decision(name, group))
            else:
                marks[name] = _mark(question, 0, MarkDecision([] if submission.is_absent else None))
        if predicted := self._predicted.get(student):
            marks[PREDICTIONS] = _for_predictions(predicted, self._scope.assignment.predictions)
        return marks

    def readings(self, submission: Submission) -> dict[str, Reading]:
        """By question. The rubric is not given away before the answer is marked."""
        student, readings = submission.work.student, {}
        for name, group in self._groups_of[student].items():
            items, rubric = self.decision(name, group).items, self.questions[name].rubric
            absent = [] if items is None else [rubric[key] for key in rubric if key not in items]
            missed = [item for item in absent if item.points > 0]
            readings[name] = Reading(self._asked.get((student, name), ""), group.answer, missed)
        return readings

    def doubts(self, submission: Submission, pending: list[str]) -> Iterator[str]:
        work = submission.work
        for name, group in self._groups_of[work.student].items():
            decision = self.decision(name, group)
            if decision.trouble and name in pending:
                yield f"`{name}`: {decision.trouble} Mark it again on its page."
            elif decision.notice:
                yield f"`{name}`: {decision.notice} Read the answer again on its page."
        if self._predicted.get(work.student) == {} and PREDICTIONS in self.points:
            yield (
                f"Release {_WITHOUT_PREDICTIONS} of the course has no predictions, so the total is"
                " without them. The upload gives the same share of its column."
            )


def _made(marks: Sequence[HandMark]) -> tuple[HandMark, ...]:
    """The marks that stand, without withdrawals and comments that have no mark."""
    return tuple(mark for mark in standing(marks) if mark["items"] is not None)


def _counts_otherwise(question: Question, marks: Sequence[HandMark]) -> bool:
    """Was one of these marks made while the rubric counted the other way?"""
    return any(not is_from_1_1_0(mark) and mark["counts"] != direction(question) for mark in marks)


def _on_a_part_of(answer: AnswerToMark, marks: Sequence[HandMark]) -> list[HandMark]:
    """Those of a student's marks that release 1.1.0 made on what it showed of this answer."""
    old = [mark for mark in marks if is_from_1_1_0(mark)]
    if not old or not answer.has_heading:  # then there is no telling which cells it showed
        return old
    digests = answer.digests_of_parts()
    return [mark for mark in old if mark["answer"] in digests]


def _mark(question: Question, start: float, decision: MarkDecision) -> QuestionMark:
    applied = [item for name, item in question.rubric.items() if name in (decision.items or ())]
    is_marked = decision.items is not None
    return QuestionMark(
        kind=question.kind,
        score=rounded(question.score(start, decision.items or ())) if is_marked else None,
        max_score=rounded(question.points),
        rubric=[RubricLine(text=item.text, points=item.points) for item in applied],
        comment=(decision.comment or None) if is_marked else None,
        overridden=False,
    )


def _for_predictions(predicted: dict[str, bool], points: float) -> QuestionMark:
    made, left = sum(predicted.values()), [f"`{n}`" for n in predicted if not predicted[n]]
    text = f"You made {made} of {len(predicted)}. A wrong prediction costs nothing."
    if left:
        text += f" Not made: {', '.join(left)}."
    score = rounded(points * made / len(predicted))
    return QuestionMark(
        kind=PREDICTIONS,
        score=score,
        max_score=rounded(points),
        rubric=[RubricLine(text=text, points=score)],
        comment=None,
        overridden=False,
    )
