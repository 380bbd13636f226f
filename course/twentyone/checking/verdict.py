"""What judging yields: a finding about the data, and the verdict on the exercise."""

import textwrap
from dataclasses import dataclass, field, replace
from typing import Any, Literal, TypedDict

from twentyone.checking.slips import SLIPS
from twentyone.recording.run_html import BLOCK, RunRow, RunTable
from twentyone.tabulation.chart import Chart

Status = Literal["passed", "failed", "missing", "error", "timeout"]

_MOST_ROWS, _LONGEST = 20, 800
_NUMBERS = {2: "Two", 3: "Three", 4: "Four", 5: "Five"}


@dataclass(frozen=True)
class Wrong:
    """A judge's finding, when a sentence is not enough. `credit` is a share of the points."""

    case: str
    chart: Chart | None = None
    mistake: str = ""
    advice: str = ""
    credit: float = 0.0
    tried: str = ""  # the failing case as `trying` named it, if `case` does not repeat those words


class Spot(TypedDict):
    """A marked part of one of the student's lines: `line[start:end]`."""

    slip: str  # a key of SLIPS
    where: str
    line: str
    start: int
    end: int


class Run(RunTable):
    """The student's own lines for the failing case, with their values."""

    title: str
    offer: str  # of a hint, and of the full picture


@dataclass(frozen=True)
class Verdict:
    """How one answer fared. Plain data: `Verdict(**asdict(verdict))` survives JSON."""

    name: str
    status: Status
    score: float
    max_score: float
    summary: str = ""  # the smallest failing case, or what stopped the answer
    where: str = ""  # "Line 3, in stop_at"
    line: str = ""  # the student's own line
    mistake: str = ""  # the name of a known mistake
    advice: str = ""  # what that mistake is, without the code
    chart: Chart | None = None
    remarks: list[str] = field(default_factory=list)
    spots: list[Spot] = field(default_factory=list)
    is_proved: bool = False  # with some small changes, of which the spot is the first, it passes
    changes: int = 0  # how many small changes that takes
    run: Run | None = None

    @property
    def passed(self) -> bool:
        return self.status == "passed"

    @property
    def names_mistake(self) -> bool:
        """Is there a mistake to name, other than the slip at a spot?"""
        return bool(self.mistake and (self.advice or not self.spots))

    @property
    def proof(self) -> str:
        """What is known about the spots."""
        if not self.is_proved:
            return "Your code shows a mistake. There may be more to fix." if self.spots else ""
        if self.changes > 1:
            count = _NUMBERS.get(self.changes, "Several")
            first = "Here is the first; make it, and check again."
            return f"{count} small changes make yours pass. {first}"
        return "You are close. One small change makes yours pass."

    @property
    def message(self) -> str:
        """All the words, without the chart and the run."""
        named = "" if self.status == "missing" else f"Likely mistake: {self.mistake}. "
        parts = (
            BLOCK.sub(
                lambda block: f"\n{textwrap.indent(block[1], '    ')}\n", self.summary
            ).rstrip(),
            f"{self.where}:\n    {self.line}" if self.line else "",
            named + self.advice if self.names_mistake else "",
            self.proof,
            *map(_marked, self.spots),
            *(f"Remark: {remark}" for remark in self.remarks),
        )
        return "\n".join(part for part in parts if part)


def with_shown_run(verdict: Verdict, run: Any) -> Verdict:
    """A run comes from beside the student's code, so one that makes no sense is left out."""
    if not run or verdict.status in ("passed", "missing"):
        return verdict
    try:
        rows = [_row(**row) for row in run["rows"][:_MOST_ROWS]]
        title, note, offer = (str(run[key])[:_LONGEST] for key in ("title", "note", "offer"))
        where, line = (str(text)[:200] for text in run.get("own_line") or ("", ""))
    except (TypeError, ValueError, LookupError, OverflowError):
        return verdict
    if line and verdict.line:  # the run knows a better line than the one at which it stopped
        advice = verdict.advice
        if advice and verdict.status == "error":  # it speaks of a line that is no longer shown
            advice = f"The line that failed, further in, is `{verdict.line}`. {advice}"
        verdict = replace(verdict, where=where, line=line, advice=advice)
    # The run has its own offer of a picture.
    remarks = [remark for remark in verdict.remarks if "call_tree" not in remark]
    return replace(
        verdict, run=Run(rows=rows, note=note, title=title, offer=offer), remarks=remarks
    )


def _row(line: int, depth: int, code: str, says: str, skipped: int) -> RunRow:
    line, depth, skipped = (max(0, min(int(number), 10**6)) for number in (line, depth, skipped))
    code, says = str(code)[:_LONGEST], str(says)[:_LONGEST]
    return RunRow(line=line, depth=min(depth, 10), code=code, says=says, skipped=skipped)


def spot_words(spot: Spot) -> str:
    slip = SLIPS[spot["slip"]]
    return f"{spot['where']}: {slip.name}. {slip.says}"


def _marked(spot: Spot) -> str:
    marks = " " * spot["start"] + "^" * (spot["end"] - spot["start"])
    return f"{spot_words(spot)}\n    {spot['line']}\n    {marks}"
