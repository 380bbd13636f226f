"""Looking for a short chain of small edits with which a wrong answer passes.

Single edits are tried first. One that removes an error or comes closer to the right results is
kept, and the search goes on from it, the most promising first, until its work is used up.
"""

import ast
import heapq
import math
from collections.abc import Iterator, Mapping, Sequence, Set
from contextlib import suppress
from itertools import count, takewhile
from typing import Any, NamedTuple

from twentyone.checking.diagnose.cells import names_in
from twentyone.checking.diagnose.edits import edits_of
from twentyone.checking.diagnose.program import StudentProgram, other_exercises
from twentyone.checking.diagnose.source import Edit, Function, Source, parameters
from twentyone.checking.diagnose.trials import (
    MOST_STEPS,
    CaseOutcome,
    NoTime,
    VersionTrial,
    VersionTrials,
    rebuilt,
)
from twentyone.checking.diagnose.your_run import with_run
from twentyone.checking.exercise import Exercise
from twentyone.checking.explain.scene import blanks_in
from twentyone.checking.judge import LONGEST_CHAIN, judge, names_a_mistake
from twentyone.checking.observe import Observation
from twentyone.checking.observing import BUILT_ON
from twentyone.checking.verdict import Spot

_WORK = 480_000  # in the units of `trials`
_EDIT = 25  # the work of thinking one up
_LATER = 4  # added to the rank of a task that is unlikely to help
# An edit for one of these slips is no guess, even at a cost of 1.
_CERTAIN = {"unknown name", "missing return", "no first value"}
# What such an edit writes is still the student's own code, so a later edit may change it.
_KEEP_THE_SENSE = {"indentation", "unknown name"}


class Link(NamedTuple):
    """An edit to the piece with this number."""

    piece: int
    edit: Edit

    @property
    def is_certain(self) -> bool:
        return self.edit.cost == 0 or (self.edit.cost == 1 and self.edit.slip in _CERTAIN)


class Version(NamedTuple):
    """The texts of the pieces after a chain of edits."""

    texts: tuple[str, ...]
    chain: tuple[Link, ...] = ()

    def after(self, link: Link) -> "Version":
        texts = list(self.texts)
        texts[link.piece] = link.edit.apply(texts[link.piece])
        return Version(tuple(texts), (*self.chain, link))


class Task(NamedTuple):
    """An edit to try on a version. With no edit, the task is to think up the version's edits."""

    start: Version
    trial: VersionTrial  # of the start
    link: Link | None = None
    is_second_try: bool = False


class _Agenda:
    """The tasks that wait: those of the lowest rank first, and among equals the oldest."""

    def __init__(self) -> None:
        self._heap: list[tuple[float, int, Task]] = []
        self._turns = count()

    def __len__(self) -> int:
        return len(self._heap)

    def add(self, rank: float, task: Task) -> None:
        heapq.heappush(self._heap, (rank, next(self._turns), task))

    def take(self) -> tuple[float, Task]:
        rank, _, task = heapq.heappop(self._heap)
        return rank, task


def diagnosed(
    exercise: Exercise,
    answers: Mapping[str, object],
    seen: Observation,
    catalogue: Mapping[str, Exercise],
) -> Observation:
    """The observation, with a diagnosis if the answer is wrong and its code shows why.

    A diagnosis has the "spots" to mark and whether that slip "is_plain" to see in the code. If the
    answer passes after some "changes", it has the mended "source", which is for the staff alone.
    """
    if not _is_worth_a_search(exercise, seen):
        return seen
    try:
        program = rebuilt(exercise, answers, seen)
        if program:
            with suppress(Exception):  # a run that cannot be shown must not cost the search
                seen = with_run(exercise, program, seen, catalogue)
        # To mark a bare value would be to give it away.
        if program and (callable(answers[exercise.name]) or _has_a_function(program)):
            is_named = names_a_mistake(exercise, judge(exercise, seen))
            if diagnosis := Search(exercise, program, catalogue).diagnosis(is_named):
                seen = seen | {"diagnosis": diagnosis}
    except Exception:  # the verdict is true without it
        pass
    return seen


def _is_worth_a_search(exercise: Exercise, seen: Observation) -> bool:
    if seen.get("is_barred") or seen.get("is_shell"):
        return False
    if seen["outcome"] == "observed":
        blames_another = isinstance(seen["data"], dict) and BUILT_ON in seen["data"]
        return not (blames_another or judge(exercise, seen).passed)
    return seen["outcome"] in ("unfit", "raised", "timeout")


def _has_a_function(program: StudentProgram) -> bool:
    return any(isinstance(node, Function) for p in program.pieces for node in ast.walk(p.tree))


class Search:
    """One search. The answers to other exercises, which this one uses, are never edited."""

    def __init__(
        self, exercise: Exercise, program: StudentProgram, catalogue: Mapping[str, Exercise]
    ) -> None:
        self._exercise, self._program = exercise, program
        self.trials = VersionTrials(exercise, program)
        self.original = Version(self.trials.original)
        apart = other_exercises(program, exercise, catalogue)
        before = set(takewhile(lambda name: name != exercise.name, catalogue))
        self._earlier = {each for each in apart if each.name in before}
        settled = {name for each in apart for name in each.answer_names}
        names = [name for name in exercise.answer_names if name not in settled]
        for name in names:  # the list grows by the helpers that each one uses
            used = {other for p in program.pieces if p.name == name for other in p.reads}
            names += sorted(used - {*names, *settled})
        # The numbers of the pieces that may be edited.
        self._open = [n for name in names for n, p in enumerate(program.pieces) if p.name == name]
        self._shared = sorted({name for n in self._open for name in program.pieces[n].reads})
        self._namespace = self.trials.namespace(self.original.texts) or {}
        # An exercise that asks for more time has a library do work that no step counts.
        self._most_work = _WORK / max(1, exercise.seconds / 2)
        self._edits: dict[tuple[str, frozenset[int] | None], list[Edit]] = {}
        # The steps that one case may take, or the whole check if it has no separate cases.
        self._steps = 300 if exercise.shown_check else 15_000
        # The first edit of cost 0 that changes what the answer does. It is told if none mends it.
        self._plain_slip: Version | None = None

    def diagnosis(self, is_named: bool) -> dict[str, Any] | None:
        """`is_named` says that the exercise has a name of its own for what is wrong."""
        if blank := self._first_blank():
            return self._report(blank)
        try:
            repair = self._agreed_repair() if is_named else next(self._repairs(), None)
        except NoTime:
            repair = None
        if repair:
            return self._report(repair) | {"source": self._source(repair)}
        return self._report(self._plain_slip) if self._plain_slip else None

    def _first_blank(self) -> Version | None:
        """A blank is not searched: any edit that filled it would give the answer away."""
        for number in self._open:
            source = Source(self.original.texts[number], {}, [])
            if blank := next(iter(blanks_in(source.tree)), None):
                return self.original.after(Link(number, source.replace("blank", 0, blank, "...")))
        return None

    def _agreed_repair(self) -> Version | None:
        """A mark beside a named mistake must point to the same edit, or there would be two stories.

        So it is made only where one edit is enough, and all that are enough lie in one line.
        """
        first = None
        for repair in self._repairs(longest=1):
            if first is None:
                first = repair
                if _is_plain(first.chain[0].edit):  # this takes the place of the named mistake
                    break
            elif self._spot(repair.chain[0])["where"] != self._spot(first.chain[0])["where"]:
                return None
        return first

    def _repairs(self, longest: int = LONGEST_CHAIN) -> Iterator[Version]:
        """The versions that pass, as they are found."""
        first = self.trials.run(self.original.texts, 20 * self._steps)
        if first is None:
            return
        self._steps = max(self._steps, 2 * first.steps)
        agenda, tried, behaviours = _Agenda(), {self.original.texts}, set()
        agenda.add(0, Task(self.original, first))
        while agenda and self.trials.work < self._most_work:
            rank, (start, before, link, is_second_try) = agenda.take()
            if link is None:
                for further, link in self._ranked_links(start, before):
                    agenda.add(rank + further, Task(start, before, link))
                continue
            version = start.after(link)
            if version.texts in tried and not is_second_try:
                continue
            tried.add(version.texts)
            steps = self._more_steps() if is_second_try else self._steps
            trial = self.trials.run(version.texts, steps, before)
            if trial is None:
                continue
            if trial.is_right:
                # If only hidden cases fail, the others are no evidence, and edits fit by chance.
                is_a_guess = first.is_right and link.edit.cost > 1
                if not is_a_guess and (repair := self._confirmed(version)):
                    yield repair
                continue
            differs = not all(map(CaseOutcome.is_same_as, trial.outcomes, before.outcomes))
            if not start.chain:
                if trial.may_need_more_steps and not is_second_try:
                    agenda.add(rank + _LATER, Task(start, before, link, is_second_try=True))
                if link.edit.cost == 0 and differs:
                    self._plain_slip = self._plain_slip or version
            # Of versions that behave alike, only the first is followed. But a certain edit is
            # followed from each start, since the next slip may be hiding how they differ.
            behaviour = (trial.outcomes, start.texts if link.is_certain else None)
            if differs and behaviour not in behaviours and len(version.chain) < longest:
                behaviours.add(behaviour)
                agenda.add(_rank_of(version, trial, before), Task(version, trial))

    def _more_steps(self) -> int:
        """For a version that may be right but slow: as many as the work that is left allows."""
        return int(min(20 * self._steps, MOST_STEPS, (self._most_work - self.trials.work) / 2))

    def _confirmed(self, version: Version) -> Version | None:
        if not self.trials.passes(version.texts):
            return None
        version = self._shortened(version)
        return version if self._is_sound(version) else None

    def links_from(
        self, version: Version, lines_run: Set[tuple[int, int]] | None = None
    ) -> Iterator[Link]:
        """Every edit that could come next, or only those that could matter to these lines."""
        for number in self._open:
            text = version.texts[number]
            lines = frozenset(n for piece, n in lines_run if piece == number) if lines_run else None
            if (text, lines) not in self._edits:
                source = Source(text, self._namespace, self._shared)
                self._edits[text, lines] = list(edits_of(source, lines))
                self.trials.work += _EDIT * len(self._edits[text, lines])
            for edit in self._edits[text, lines]:
                if not _edits_an_edit(version.chain, link := Link(number, edit)):
                    yield link

    def _ranked_links(self, version: Version, trial: VersionTrial) -> Iterator[tuple[float, Link]]:
        """Small edits come first, and those in the line of an error."""
        failure = trial.outcomes[trial.first_failure]
        lines_run = self.trials.lines_run(version.texts, self._steps, trial)
        for link in self.links_from(version, lines_run):
            rank = float(link.edit.cost)
            if failure.line and not link.is_certain:
                line = version.texts[link.piece].count("\n", 0, link.edit.mark[0]) + 1
                if (link.piece, line) == failure.line:
                    rank -= 1 if version.chain else 0.5
                elif "NameError" in failure.detail:  # no other line can mend that
                    rank += _LATER
                else:
                    rank += 1
            yield rank, link

    def _shortened(self, version: Version) -> Version:
        """The chain without the edits that it passes without. They were no faults."""
        for place in range(len(version.chain) - 1):
            shorter = self._made_again([*version.chain[:place], *version.chain[place + 1 :]])
            if shorter and self.trials.passes(shorter.texts):
                return self._shortened(shorter)
        return version

    def _made_again(self, links: Sequence[Link]) -> Version | None:
        """The original after these edits, whose places may have moved. None if one is not found."""
        version = self.original
        for link in links:
            alike = [
                each
                for each in self.links_from(version)
                if each.piece == link.piece and each.edit.is_like(link.edit)
            ]
            if not alike:
                return None
            distances = [abs(each.edit.mark[0] - link.edit.mark[0]) for each in alike]
            version = version.after(alike[distances.index(min(distances))])
        return version

    def _is_sound(self, version: Version) -> bool:
        """Is there reason to think that it is right, and does not merely fit the check?

        It must use every parameter that the student used, and not make up for an earlier answer's
        fault. And the cases must be so many that no edits as small as these are likely to fit them
        by chance.
        """
        written = {new.lstrip(")") for link in version.chain for *_, new in link.edit.changes}
        if {" + 1", " - 1"} <= written:  # the one may only undo the other
            return False
        for old, new in zip(self.original.texts, version.texts, strict=True):
            if old != new and _used_parameters(old) - _used_parameters(new):
                return False
        edits = (link.edit for link in version.chain)
        guesses = [edit.cost for edit in edits if edit.cost and edit.slip not in _CERTAIN]
        if not guesses:
            return True
        if not all(
            VersionTrials(each, self._program).passes(version.texts) for each in self._earlier
        ):
            return False
        if not self._exercise.shown_check:
            return True
        costs = [link.edit.cost for link in self.links_from(self.original)]
        # So many chains are as cheap as this one, and each has one chance in 2**bits to fit.
        rivals = math.prod(sum(cost <= guess for cost in costs) for guess in guesses)
        bits = _bits_of_evidence(self._exercise)
        return bits > 3 and 2**bits > rivals

    def _report(self, version: Version) -> dict[str, Any]:
        """Only the first step is shown. The student makes it, and checks again."""
        first = version.chain[0]
        return {
            "spots": [self._spot(first)],
            "is_plain": _is_plain(first.edit),
            "changes": len(version.chain),
            "source": "",
        }

    def _spot(self, link: Link) -> Spot:
        piece = self._program.pieces[link.piece]
        begins, ends = link.edit.mark_in_one_line(piece.text)
        before = piece.text[:begins].split("\n")
        line = piece.text.split("\n")[len(before) - 1].strip()
        start = len(before[-1].lstrip())
        where = f"Line {piece.line + len(before) - 1}, in `{piece.name}`"
        end = min(start + max(ends - begins, 1), len(line))
        return Spot(slip=link.edit.slip, where=where, line=line, start=min(start, end - 1), end=end)

    def _source(self, version: Version) -> str:
        """The pieces that changed, and those that have to be run again after them."""
        pieces = self._program.pieces
        changed = {pieces[link.piece].name for link in version.chain}
        stale = set(changed)
        while more := {piece.name for piece in pieces if piece.reads & stale} - stale:
            stale |= more
        for piece in pieces:
            if _is_an_empty_table(piece.tree) or (
                piece.name in stale and not _is_a_bare_def(piece.tree)
            ):
                changed.add(piece.name)
        pairs = zip(pieces, version.texts, strict=True)
        return "\n\n".join(text for piece, text in pairs if piece.name in changed)


def _rank_of(version: Version, trial: VersionTrial, before: VersionTrial) -> float:
    """When to go on from a version. The cost of each further edit is added to this.

    Certain edits are followed at once. Otherwise a version waits longer the more was guessed and
    the less it gets right, and the cheapest single edits always come before it.
    """
    guesses = [link.edit.cost for link in version.chain if not link.is_certain]
    was, now = before.outcomes[before.first_failure], trial.outcomes[before.first_failure]
    if not guesses:
        return 2 if now.line and now.line == was.line else 0.5
    rank = max(2, 2.5 + sum(guesses) - 5 * trial.closeness)
    return rank if _is_progress(version.chain[-1], trial, before) else rank + 2


def _is_progress(link: Link, new: VersionTrial, old: VersionTrial) -> bool:
    """Does the edit get more right, remove an error, or mend what is certainly a slip?"""
    if new.closeness > old.closeness or link.is_certain:
        return True
    was, now = old.outcomes[old.first_failure], new.outcomes[old.first_failure]
    if was.kind == "error" and now.kind == "error":
        return was.line != now.line
    return now.kind == "right" and new.closeness >= old.closeness


def _is_plain(edit: Edit) -> bool:
    return edit.cost == 0 or edit.slip == "stray global"


def _is_an_empty_table(tree: ast.stmt) -> bool:
    """Such as `memo = {}`. By now it may hold the wrong results of the code that was edited."""
    value = getattr(tree, "value", None)
    return isinstance(value, ast.Dict) and not value.keys


def _is_a_bare_def(tree: ast.stmt) -> bool:
    return isinstance(tree, ast.FunctionDef) and not tree.decorator_list


def _edits_an_edit(chain: Sequence[Link], link: Link) -> bool:
    """Would it change what an earlier edit wrote? That mends nothing of the student's."""
    span = link.edit.mark
    for earlier in reversed(chain):
        if earlier.piece == link.piece:
            old = earlier.edit.before(span)
            if old is None:
                return not (earlier.is_certain or earlier.edit.slip in _KEEP_THE_SENSE)
            if old == earlier.edit.mark and link.edit.slip == earlier.edit.slip:
                return True
            span = old
    return False


def _bits_of_evidence(exercise: Exercise) -> int:
    """How hard the right results are to hit by chance."""
    bits = 0
    for check in (exercise.shown_check, exercise.hidden_check):
        for right in check.rights if check else ():
            if isinstance(right, bool):
                bits += 1
            elif isinstance(right, int):
                bits += 3
            else:
                bits += 5
    return bits


def _used_parameters(text: str) -> set[str]:
    functions = [node for node in ast.walk(ast.parse(text)) if isinstance(node, Function)]
    return {name for each in functions for name in parameters(each) if name in names_in(each)}
