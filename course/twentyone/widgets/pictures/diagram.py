"""`environment`: the frames of a run, and the objects that they point to."""

from collections.abc import Callable
from typing import Any

from twentyone.recording.diagram_drawing import DiagramDrawing, diagram_words
from twentyone.recording.questions import environment_questions
from twentyone.recording.record import Record
from twentyone.recording.recorder import FRAMES, record_call
from twentyone.widgets.pictures.slides import Slide, SlideShow, ending_slide
from twentyone.widgets.style import Widget

_KEY = (
    "A name that is not in a frame is looked up in its parent, along the dashed arrow. "
    "A grey frame has returned. "
    '<span class="t-key-again">Orange</span> marks what has just changed.'
)
_MODULES = " A parent such as game.py is that file’s own global frame."


def environment(f: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Widget:
    """Run f(*args), and draw its frames, parents and closures. Step through, or print it."""
    return SlideShow(Diagrams(record_call(f, args, kwargs, Diagrams.detail)), can_ask=True)


class Diagrams:
    detail = FRAMES

    def __init__(self, record: Record) -> None:
        self.record = record
        self._questions = {question.step: question for question in environment_questions(record)}

    def __len__(self) -> int:
        """A whole run's last snapshot is its ending. One that is cut short needs a slide more."""
        return len(self.record.snapshots) + (1 if self.record.cut_short else 0)

    def __getitem__(self, now: int) -> Slide:
        run = self.record
        if now == len(self) - 1:
            has_run = run.file or any(snapshot.event for snapshot in run.snapshots)
            return ending_slide(run, DiagramDrawing(run.snapshots[-1]).html() if has_run else "")
        snapshot = run.snapshots[now]
        picture = DiagramDrawing(snapshot, run.snapshots[now - 1] if now else None).html()
        notes = _KEY
        if any(box.parent.endswith(".py") for box in snapshot.frames):
            notes += _MODULES
        return Slide(
            snapshot.text,
            picture,
            f'<div class="t-muted">{notes}</div>',
            snapshot.place,
            run.printed[: snapshot.printed],
            program=run.file,
            question=self._questions.get(now),
        )

    def __str__(self) -> str:
        """Every frame and object of the run, as it was when last seen."""
        frames = {box.key: box for step in self.record.snapshots for box in step.frames}
        objects = {box.key: box for step in self.record.snapshots for box in step.objects}
        boxes = diagram_words([*frames.values(), *objects.values()])
        return f"{boxes}\n{self[len(self) - 1].words()}"
