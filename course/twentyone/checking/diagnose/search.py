"""Looking for a short chain of small edits with which a wrong answer passes.

Every single edit is tried. One that removes an error or gets more cases right is kept, and the
search goes on from it, the most promising first, until its work is used up.
"""

import ast
import heapq
import math
from collections.abc import Iterator, Mapping, Sequence, Set
from itertools import count, takewhile
from typing import Any, NamedTuple

from twentyone.checking.diagnose.cells import names_in
from twentyone.checking.diagnose.edits import edits_of
from twentyone.checking.diagnose.program import Program
from twentyone.checking.diagnose.source import Edit, Function, Source, parameters
from twentyone.checking.diagnose.trials import MOST_STEPS, NoTime, Trial, Trials, rebuilt
from twentyone.checking.diagnose.your_run import with_run
from twentyone.checking.exercise import Exercise
from twentyone.checking.explain.scene import blanks_in
from twentyone.checking.judge import LONGEST_CHAIN, judge, names_a_mistake
from twentyone.checking.observe import Observation
from twentyone.checking.observing import BUILT_ON
from twentyone.checking.verdict import Spot

_WORK = 600_000  # in the units of `trials`
_EDIT = 25  # the work of thinking one up
_CERTAIN = {"unknown name", "missing return"}  # like the edits that cost 0, these are no guess
_MOVES = {"indentation", "first turn", "unreachable"}  # what they write is still the student's


class Link(NamedTuple):
    """An edit to the piece with this number."""

    piece: int
    edit: Edit

    @property
    def is_certain(self) -> bool:
        return self.edit.cost == 0 or self.edit.slip in _CERTAIN


class Version(NamedTuple):
    """The texts of the pieces after a chain of edits."""

    texts: tuple[str, ...]
    chain: tuple[Link, ...] = ()

    def after(self, link: Link) -> "Version":
        texts = list(self.texts)
        texts[link.piece] = link.edit.apply(texts[link.piece])
        return Version(tuple(texts), (*self.chain, link))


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


def _has_a_function(program: Program) -> bool:
    return any(isinstance(node, Function) for p in program.pieces for node in ast.walk(p.tree))


class Search:
    """One search. The answers to other exercises, which this one uses, are never edited."""

    def __init__(
        self, exercise: Exercise, program: Program, catalogue: Mapping[str, Exercise]
    ) -> None:
        self._exercise, self._program = exercise, program
        self.trials = Trials(exercise, program)
        self.original = Version(self.trials.original)
        others = (catalogue.get(piece.name) for piece in program.pieces)
        apart = [e for e in others if e and exercise.name not in (e.name, *e.needs)]
        before = set(takewhile(lambda name: name != exercise.name, catalogue))
        self._earlier = {each for each in apart if each.name in before}
        settled = {name for each in apart for name in (each.name, *each.needs)}
        names = [n for n in (exercise.name, *exercise.needs) if n not in settled]
        for name in names:
            used = {other for p in program.pieces if p.name == name for other in p.reads}
            names += sorted(used - {*names, *settled})
        self._open = [n for name in names for n, p in enumerate(program.pieces) if p.name == name]
        self._shared = sorted({name for n in self._open for name in program.pieces[n].reads})
        self._namespace = self.trials.namespace(self.original.texts) or {}
        self._tried = {self.original.texts}
        self._edits: dict[tuple[str, frozenset[int] | None], list[Edit]] = {}
        self._steps = 300 if exercise.shown_check else 15_000  # for a case, or the whole check
        self._plain_slip: Version | None = None  # the first that makes a difference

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
            for blank in blanks_in(source.tree):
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
        queue: list[tuple[float, int, Version, Trial, Link, int]] = []
        turn, known = count(), {first.outcomes}

        def go_on_from(version: Version, trial: Trial, handicap: float) -> None:
            for rank, link in self._ranked_links(version, trial):
                entry = handicap + rank, next(turn), version, trial, link, self._steps
                heapq.heappush(queue, entry)

        go_on_from(self.original, first, 0)
        waiting: list[tuple[float, int, Version, Trial]] = []
        while (queue or waiting) and self.trials.work < _WORK:
            if waiting and (not queue or waiting[0][0] <= queue[0][0]):
                handicap, _, version, trial = heapq.heappop(waiting)
                go_on_from(version, trial, handicap)
                continue
            rank, _, start, before, link, steps = heapq.heappop(queue)
            version = start.after(link)
            if steps == self._steps and version.texts in self._tried:
                continue
            self._tried.add(version.texts)
            found = self.trials.run(version.texts, steps, before)
            if found is None:
                continue
            if found.is_right:
                # If only hidden cases fail, the others are no evidence, and edits fit by chance.
                is_a_guess = first.is_right and link.edit.cost > 1
                if not is_a_guess and self.trials.passes(version.texts):
                    version = self._shortened(version)
                    if self._is_sound(version):
                        yield version
            elif _may_need_more_steps(found) and steps == self._steps and not start.chain:
                more = min(MOST_STEPS, 20 * steps)
                heapq.heappush(queue, (rank + _PUT_OFF, next(turn), start, before, link, more))
            if link.edit.cost == 0 and not start.chain and found.outcomes != first.outcomes:
                self._plain_slip = self._plain_slip or version
            is_new = found.outcomes not in known and not found.is_right
            if is_new and len(version.chain) < longest:
                known.add(found.outcomes)
                handicap = _handicap(version, found)
                if not _is_progress(link, found, before):
                    handicap += _FLAT
                heapq.heappush(waiting, (handicap, next(turn), version, found))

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

    def _ranked_links(self, version: Version, trial: Trial) -> Iterator[tuple[float, Link]]:
        """Small edits come first, and those in the line of an error."""
        failure = trial.outcomes[trial.first_failure]
        for link in self.links_from(
            version, self.trials.lines_run(version.texts, self._steps, trial)
        ):
            rank = float(link.edit.cost)
            if failure.line and not link.is_certain:
                line = version.texts[link.piece].count("\n", 0, link.edit.mark[0]) + 1
                if (link.piece, line) == failure.line:
                    rank -= _NEAR if version.chain else 0.5
                elif "NameError" in failure.detail:
                    rank += _FAR + 3
                else:
                    rank += _FAR
            yield rank, link

    def _shortened(self, version: Version) -> Version:
        """The chain without the edits that it passes without. They were no faults."""
        for place in range(len(version.chain) - 1):
            shorter: Version | None = self.original
            for link in (*version.chain[:place], *version.chain[place + 1 :]):
                shorter = shorter and self._after_one_like(shorter, link)
            if shorter and self.trials.passes(shorter.texts):
                return self._shortened(shorter)
        return version

    def _after_one_like(self, version: Version, link: Link) -> Version | None:
        """Make the same edit in a text in which things may have moved."""
        alike = [
            each
            for each in self.links_from(version)
            if each.piece == link.piece and each.edit.is_like(link.edit)
        ]
        if not alike:
            return None
        return version.after(min(alike, key=lambda e: abs(e.edit.mark[0] - link.edit.mark[0])))

    def _is_sound(self, version: Version) -> bool:
        """Is there reason to think that it is right, and does not merely fit the check?

        It must use every parameter that the student used, and not make up for an earlier answer's
        fault. And the cases must be so many that no edits as small as these are likely to fit them
        by chance.
        """
        written = {new for link in version.chain for *_, new in link.edit.changes}
        if {" + 1)", " - 1)"} <= written:  # the one may only undo the other
            return False
        for old, new in zip(self.original.texts, version.texts, strict=True):
            if old != new and _used_parameters(old) - _used_parameters(new):
                return False
        guesses = [link.edit.cost for link in version.chain if not link.is_certain]
        if not guesses:
            return True
        if not all(Trials(each, self._program).passes(version.texts) for each in self._earlier):
            return False
        if not self._exercise.shown_check:
            return True
        costs = [link.edit.cost for link in self.links_from(self.original)]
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
        for _ in pieces:
            stale |= {piece.name for piece in pieces if piece.reads & stale}
        for piece in pieces:
            is_memory = piece.text.split("#")[0].rstrip().endswith("= {}")
            if is_memory or (piece.name in stale and not _is_a_bare_def(piece.tree)):
                changed.add(piece.name)
        pairs = zip(pieces, version.texts, strict=True)
        return "\n\n".join(text for piece, text in pairs if piece.name in changed)


_PUT_OFF = 5
_NEAR = 1
_FAR = 1
_FLAT = 2
_A, _B, _C = 3.5, 0.5, 4


def _handicap(version: Version, trial: Trial) -> float:
    """How much later the edits that go on from this version are tried than the first edits."""
    guesses = [link.edit.cost for link in version.chain if not link.is_certain]
    if not guesses:
        return 0.5
    return max(2.5, _A + _B * sum(guesses) - _C * trial.closeness)


def _is_progress(link: Link, new: Trial, old: Trial) -> bool:
    """Does the edit get more right, remove an error, or mend what is certainly a slip?"""
    if new.closeness > old.closeness or link.is_certain:
        return True
    was, now = old.outcomes[old.first_failure], new.outcomes[old.first_failure]
    if was.kind == "error" and now.kind == "error":
        return was.line != now.line
    return now.kind == "right" and new.closeness >= old.closeness


def _may_need_more_steps(trial: Trial) -> bool:
    kinds = [outcome.kind for outcome in trial.outcomes]
    return kinds == ["endless"] or set(kinds) == {"right", "endless"}


def _is_plain(edit: Edit) -> bool:
    return edit.cost == 0 or edit.slip == "stray global"


def _is_a_bare_def(tree: ast.stmt) -> bool:
    return isinstance(tree, ast.FunctionDef) and not tree.decorator_list


def _edits_an_edit(chain: Sequence[Link], link: Link) -> bool:
    """Would it change what an earlier edit wrote? That mends nothing of the student's."""
    span = link.edit.mark
    for earlier in reversed(chain):
        if earlier.piece == link.piece:
            old = earlier.edit.before(span)
            if old is None:
                return earlier.edit.slip not in _MOVES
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
