"""The part of a picture that asks what happens next, before the next step shows it."""

from functools import partial
from html import escape
from string import ascii_uppercase

import ipywidgets

from twentyone.recording.questions import PictureQuestion
from twentyone.recording.run_html import inline_html
from twentyone.widgets.style import Widget, button, classed, focus, html, row, show


class Asking:
    """Nobody has to answer: at a projector, the room calls out and the lecturer goes on."""

    def __init__(self, next_button: Widget) -> None:
        self._next = next_button
        self._replies: dict[PictureQuestion, str] = {}
        self._open: PictureQuestion | None = None
        self._words, self._choices = html(kind="t-prompt"), row(kind="t-answers")
        self._box = ipywidgets.Text(description="Your answer", continuous_update=False)
        self._box.observe(lambda _: self._reply(self._open, self._box.value), "value")
        self.widget = classed(row(self._words, self._choices, self._box), "t-asking")

    def forget(self) -> None:
        self._replies.clear()

    def draw(self, question: PictureQuestion | None, last: PictureQuestion | None) -> None:
        """`last` is the question of the step before, whose answer the picture now shows."""
        self._open = None if question in self._replies else question
        if question:
            words = f'<div class="t-question">{escape(question.text)}</div>'
            if question in self._replies:
                words += self._marked(question)
            elif last and last not in self._replies:  # its answer has not been told yet
                words = self._marked(last) + words
        elif last:
            words = self._marked(last)
        else:
            words = "There is no question at this step."
        self._words.value = f'<div role="status">{words}</div>'
        choices = self._open.choices if self._open else ()
        self._choices.children = [
            button(f"{letter}: {choice}", partial(self._reply, self._open, choice))
            for letter, choice in zip(ascii_uppercase, choices, strict=False)
        ]
        self._box.value = ""
        show(self._box, self._open and not choices)
        if self._open and not choices:
            focus(self._box)

    def _reply(self, question: PictureQuestion | None, reply: str) -> None:
        if question and question == self._open and reply.strip():
            self._replies[question] = reply.strip()
            self.draw(question, None)
            focus(self._next)

    def _marked(self, question: PictureQuestion) -> str:
        reply = self._replies.get(question)
        if reply is None:
            verdict = f"The answer was {question.answer}."
        elif question.is_right(reply):
            verdict = f"✓ Right: {question.answer}."
        else:
            verdict = f"✗ You said {reply[:60]}, but it is {question.answer}."
        return f"<div><b>{escape(verdict)}</b> {inline_html(question.why)}</div>"
