"""A picture for the projector, of an example or of a program that the lecturer types."""

from collections.abc import Mapping

import ipywidgets

from twentyone import game, strategies
from twentyone.recording.recorder import record_program
from twentyone.support.errors import UserError
from twentyone.widgets.pictures.diagram import Diagrams
from twentyone.widgets.pictures.slides import Slides, SlideShow
from twentyone.widgets.pictures.tree import CallTree
from twentyone.widgets.style import (
    button,
    classed,
    column,
    focus,
    html,
    panel,
    program_box,
    reporting,
    row,
    show,
)

_OWN = "Your own"
_HELP = (
    "Type a program. The game is already imported. "
    "Tab indents, Shift+Enter draws, and Escape leaves the box."
)


class TypedPicture:
    def __init__(self, picture: type[CallTree | Diagrams], examples: Mapping[str, str]) -> None:
        self._picture = picture
        self._programs = {name: source.strip() for name, source in examples.items()}
        self._menu = ipywidgets.Dropdown(options=[*examples, _OWN], description="Example")
        self._box = program_box("Program", rows=14)
        self._problem = html()
        self._edit = button("Type a function", self._open_editor)
        self._editor = column(
            row(
                html(_HELP, "t-prompt"),
                button("Cancel", lambda: self._show_editor(False), "t-big"),
                button("Draw", self._draw_typed, "t-big t-main t-next"),
                kind="t-turn",
            ),
            self._problem,
            self._box,
        )
        self._show = SlideShow(self._slides(self._programs[self._menu.value]), can_ask=True)
        self._menu.observe(lambda _: self._on_menu(), "value")
        settings = row(self._menu, self._edit, kind="t-settings")
        self.widget = classed(panel(self._show, self._editor, settings), "t-typed")
        self._show_editor(False)

    def _show_editor(self, editing: bool) -> None:
        show(self._editor, editing)
        show(self._show, not editing)
        show(self._edit, not editing)

    def _open_editor(self) -> None:
        """An example is there to start from, until the lecturer has typed something."""
        if not self._box.value or self._box.value in map(str.strip, self._examples()):
            self._box.value = self._programs.get(self._menu.value, "")
        self._show_editor(True)
        focus(self._box)  # or a digit that is typed would choose another demo

    def _examples(self) -> list[str]:
        return [source for name, source in self._programs.items() if name != _OWN]

    def _on_menu(self) -> None:
        if self._menu.value in self._programs:
            self._show.show(self._slides(self._programs[self._menu.value]))
            self._show_editor(False)
        else:
            self._open_editor()

    def _draw_typed(self) -> None:
        with reporting(self._problem):
            slides = self._slides(self._box.value)
            self._programs.pop(_OWN, None)  # so that the menu does not run the old one again
            self._menu.value = _OWN
            self._programs[_OWN] = self._box.value
            self._show.show(slides)
            self._show_editor(False)

    def _slides(self, source: str) -> Slides:
        """A program that goes wrong before it has called anything stays in the box."""
        names = {k: v for m in (game, strategies) for k, v in vars(m).items() if callable(v)}
        record = record_program(source, names, self._picture.detail)
        if record.problem and not record.calls:
            raise UserError(record.problem)
        if not source.strip() or (self._picture is CallTree and not record.calls):
            raise UserError("End with the call to draw, such as fib(5), on a line of its own.")
        return self._picture(record)
