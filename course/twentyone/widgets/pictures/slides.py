"""The widget that both pictures share: a run as slides, forwards and back, beside its source."""

import linecache
import textwrap
from functools import partial
from html import escape
from typing import Any, NamedTuple, Protocol

import ipywidgets

from twentyone.recording.questions import PictureQuestion
from twentyone.recording.record import Record, SourcePlace
from twentyone.recording.svg import style
from twentyone.widgets.pictures.asking import Asking
from twentyone.widgets.style import (
    button,
    classed,
    headline_html,
    html,
    panel,
    problem_html,
    row,
    section_html,
    show,
    source_html,
    watched,
)

_MOST_LINES = 16


class Slide(NamedTuple):
    text: str
    picture: str  # HTML
    notes: str = ""  # HTML
    place: SourcePlace | None = None
    printed: str = ""
    problem: str = ""
    program: str = ""  # the file of a typed program, which stays in view
    question: PictureQuestion | None = None  # about the slide after this one

    def words(self) -> str:
        printed = f"It printed:\n{self.printed.rstrip()}" if self.printed else ""
        return "\n".join(filter(None, [self.text, self.problem, printed]))


class Slides(Protocol):
    def __len__(self) -> int: ...
    def __getitem__(self, place: int, /) -> Slide: ...


def ending_slide(run: Record, picture: str, notes: str = "") -> Slide:
    text = f"{run.cut_short} {run.outcome()}".strip()
    if not picture and not run.problem:
        text += " No line of your code ran, so there is nothing to draw."
        if hasattr(run.result, "gi_frame"):
            text += (
                " A generator runs only when it is asked: draw a function that calls next on it."
            )
    return Slide(text, picture, notes, None, run.printed, run.problem, run.file)


class SlideShow(ipywidgets.Box):  # type: ignore[misc]
    def __init__(self, slides: Slides, start: int = 0, can_ask: bool = False) -> None:
        self._slides = slides
        self._slider = ipywidgets.IntSlider(start + 1, 1, len(slides), description="Step")
        self._text = html(kind="t-prompt")
        self._picture, self._aside = html(kind="t-wide"), html(kind="t-narrow t-fit")
        self._backwards = [
            button("Start", lambda: self._move(-self._slider.max), "t-start"),
            button("Back", partial(self._move, -1), "t-big t-back"),
        ]
        self._forwards = [
            button("Next", partial(self._move, 1), "t-big t-main t-next"),
            button("End", lambda: self._move(self._slider.max), "t-end"),
        ]
        self._asking = Asking(self._forwards[0])
        self._ask_first = ipywidgets.Checkbox(False, description="Ask first", indent=False)
        show(watched(self._ask_first, self._on_ask_first), can_ask)
        self._whole = panel(
            row(self._text, *self._backwards, *self._forwards, kind="t-turn"),
            self._asking.widget,
            row(self._picture, self._aside, kind="t-split"),
            row(classed(watched(self._slider, self._draw), "t-steps"), self._ask_first),
            html(style(), "t-sheet"),
            sheets=("pictures",),
        )
        super().__init__([classed(self._whole, "t-slides")])
        self._draw()

    def show(self, slides: Slides, start: int = 0) -> None:
        """Go to other slides."""
        self._asking.forget()
        self._slider.value = 1
        self._slides, self._slider.max = slides, len(slides)
        self._slider.value += start
        self._draw()

    def __repr__(self) -> str:
        return str(self._slides)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return {**super()._repr_mimebundle_(**options), "text/plain": repr(self)}

    def _on_ask_first(self) -> None:
        """At the end there is nothing left to ask, so the questions then begin at the start."""
        self._asking.forget()
        if self._ask_first.value:
            self._whole.add_class("t-is-asking")
            if self._slider.value == self._slider.max:
                self._slider.value = 1
        else:
            self._whole.remove_class("t-is-asking")
        self._draw()

    def _move(self, steps: int) -> None:
        self._slider.value += steps  # the slider keeps it in range

    def _draw(self) -> None:
        """The buttons come first, so that they work as soon as the new slide can be read."""
        for control in self._backwards:
            control.disabled = self._slider.value == 1
        for control in self._forwards:
            control.disabled = self._slider.value == self._slider.max
        slide = self._slides[self._slider.value - 1]
        show(self._asking.widget, self._ask_first.value)
        if self._ask_first.value:
            before = self._slider.value - 2
            self._asking.draw(
                slide.question, self._slides[before].question if before >= 0 else None
            )
        self._text.value = headline_html(slide.text)
        self._picture.value = slide.picture or " "
        printed = "\n".join(slide.printed.splitlines()[-5:])
        if printed:
            printed = f'<pre class="t-code">{escape(printed)}</pre>'
        self._aside.value = (
            problem_html(slide.problem)
            + _source(slide.place, slide.program)
            + slide.notes
            + section_html("Printed", printed)
        ) or " "


def _source(place: SourcePlace | None, program: str) -> str:
    """The function that runs. The file of a typed `program` stays in view whole, if it fits."""
    file, running = (place.code.co_filename, place.line) if place else (program, 0)
    first, last = 1, len(linecache.getlines(file))
    if place and place.code.co_name != "<module>" and (file != program or last > _MOST_LINES):
        first = place.code.co_firstlineno
        last = max(end for _, end, _, _ in place.code.co_positions() if end is not None)
    first = max(first, min(running - _MOST_LINES // 2, last - _MOST_LINES + 1))
    lines = linecache.getlines(file)[first - 1 : last][:_MOST_LINES]
    return source_html(textwrap.dedent("".join(lines)).splitlines(), running - first)
