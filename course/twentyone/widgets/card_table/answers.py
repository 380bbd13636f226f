"""The buttons and the number box with which a person answers."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Any

import ipywidgets

from twentyone.blackjack.money import written
from twentyone.hosting.description import SeatQuestion
from twentyone.hosting.questions import describe_amount
from twentyone.widgets.style import Widget, button, classed, focus, row, show, watched

DEAL, LOOK = "Deal", "Show my cards"
_WAIT_FOR_TEXT = 0.3  # seconds


class AnswerControls:
    """Two sets of controls take turns, and only the one that is showing is heard.

    So a click that was sent before the next question appeared cannot answer it. For the second
    half of a double click, which comes just after, table.css keeps the new set deaf for a moment.
    """

    def __init__(self, answered: Callable[[str, str], None]) -> None:
        self._answered = answered  # is told the button's label, and the text in the box
        self._showing, self._spare = _Controls(self._hear), _Controls(self._hear)
        self._clicked = ""
        self._labels: list[str] = []
        self.widget = row(self._showing.widget, self._spare.widget)

    def offer(self, question: SeatQuestion | None, *, must_look: bool, may_deal: bool) -> None:
        """A choice that falls away, as Double does after a hit, keeps its place, greyed."""
        labels = [choice.label for choice in question.choices] if question else []
        if not (question and not question.amount and set(labels) < set(self._labels)):
            self._labels = labels
        self._showing, self._spare = self._spare, self._showing
        for controls in (self._showing, self._spare):
            controls.offer(question, self._labels, must_look, may_deal)
        show(self._spare.widget, False)  # first, so that the two are never seen side by side
        show(self._showing.widget, True)
        self._showing.keep_focus(self._clicked)
        self._clicked = ""

    def _hear(self, controls: "_Controls", label: str, typed: str) -> None:
        if controls is self._showing:
            self._clicked = label
            self._answered(label, typed)


class _Controls:
    def __init__(self, hear: Callable[["_Controls", str, str], None]) -> None:
        self._hear = hear
        self._buttons: dict[str, Widget] = {}
        self._box = classed(ipywidgets.Text(continuous_update=False), "t-amount")
        self._box_button = ""  # the label of the button that Enter in the box stands for
        self._has_entered = False
        watched(self._box, self._finish_entering).on_msg(self._on_message)
        self._choices = row(kind="t-answers")
        self._look, self._deal = (self._button(label, "t-next") for label in (LOOK, DEAL))
        self.widget = row(self._choices, self._look, self._deal, kind="t-controls")

    def offer(
        self, question: SeatQuestion | None, labels: list[str], must_look: bool, may_deal: bool
    ) -> None:
        """With no question the last buttons stay, greyed, so that nothing jumps under the mouse."""
        self._has_entered = False
        if question:
            controls = [self._button(label) for label in labels]
            if amount := question.amount:
                self._box.description = describe_amount(amount)
                self._box.value, self._box_button = written(amount.default), amount.label
                controls[:0] = [self._box, self._button(amount.label)]
            self._choices.children = controls
        gone = set(labels) - {choice.label for choice in question.choices} if question else ()
        for control in self._choices.children:
            control.disabled = question is None or control.description in gone
        show(self._choices, not must_look)  # the last person's choices hint at their cards
        show(self._look, must_look)
        self._deal.disabled = not may_deal

    def keep_focus(self, label: str) -> None:
        """Somebody who plays by Tab and Enter stays on the button that they pressed."""
        if label in self._buttons:
            focus(self._buttons[label])

    def _button(self, label: str, kind: str = "") -> Widget:
        if label not in self._buttons:
            click = partial(self._press, label)
            self._buttons[label] = button(label, click, f"t-big t-main {kind}")
        return self._buttons[label]

    def _press(self, label: str) -> None:
        self._has_entered = False
        self._hear(self, label, self._box.value)

    def _on_message(self, box: Widget, content: dict[str, Any], buffers: object) -> None:
        """The browser reports Enter first, and then the box's text if that has changed."""
        if content.get("event") == "submit":
            self._has_entered = True
            try:
                asyncio.get_running_loop().call_later(_WAIT_FOR_TEXT, self._finish_entering)
            except RuntimeError:  # no kernel is running, so no text will follow
                self._finish_entering()

    def _finish_entering(self) -> None:
        if self._has_entered:
            self._press(self._box_button)
