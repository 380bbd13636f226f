"""`call_tree`: the calls of a run, growing and returning."""

from collections.abc import Callable
from typing import Any

from twentyone.recording.questions import tree_questions
from twentyone.recording.record import Record
from twentyone.recording.recorder import CALLS, record_call
from twentyone.recording.tree_drawing import TreeDrawing, tree_words
from twentyone.widgets.pictures.slides import Slide, SlideShow, ending_slide
from twentyone.widgets.style import Widget, section_html


def call_tree(f: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Widget:
    """Run f(*args), and draw every call that it makes. Step through them, or print the result."""
    tree = CallTree(record_call(f, args, kwargs, CallTree.detail))
    return SlideShow(tree, start=len(tree) - 1, can_ask=True)


class CallTree:
    detail = CALLS

    def __init__(self, record: Record) -> None:
        self.record = record
        self._questions = {question.step: question for question in tree_questions(record)}
        self._drawing = TreeDrawing(record.calls)

    def __len__(self) -> int:
        return len(self.record.moments) + 1

    def __getitem__(self, now: int) -> Slide:
        run = self.record
        current = run.moments[now].call if now < len(run.moments) else None
        picture, notes = self._drawing.html(now, current), self._notes(now)
        if now == len(run.moments):
            return ending_slide(run, picture, notes)
        moment = run.moments[now]
        return Slide(
            moment.text,
            picture,
            notes,
            moment.place,
            run.printed[: moment.printed],
            program=run.file,
            question=self._questions.get(now),
        )

    def __str__(self) -> str:
        return f"{tree_words(self.record.calls)}\n{self[len(self) - 1].words()}".lstrip()

    def _notes(self, now: int) -> str:
        started = [call for call in self.record.calls if call.start <= now]
        if not started:
            return ""
        notes = [
            f"Calls: <b>{len(started)}</b>. Deepest: <b>{max(c.depth for c in started) + 1}</b>."
        ]
        if self.record.cut_short and now == len(self.record.moments):
            notes.insert(0, "As far as it is drawn:")
        if repeats := sum(call.is_repeat for call in started):
            notes += [f'<span class="t-key-again">Asked before</span>: <b>{repeats}</b>.']
        if any(call.is_tail for call in started):
            notes += ["A dashed line: the caller has nothing left to do but hand the answer on."]
        return f"<div>{' '.join(notes)}</div>{self._shape(now)}"

    def _shape(self, now: int) -> str:
        """A hill for a recursive process, and a plain for an iterative one."""
        heights = [moment.pending() for moment in self.record.moments]
        top = max(*heights, 4)
        outline = "".join(f"V{top - height}h1" for height in heights[: now + 1])
        most = max(heights[: now + 1])
        return section_html(
            f"Calls waiting with work to do: at most {most}",
            f'<svg class="t-shape" viewBox="0 0 {len(heights)} {top}" preserveAspectRatio="none" '
            f'aria-hidden="true"><path d="M0 {top}{outline}V{top}Z"/></svg>',
        )
