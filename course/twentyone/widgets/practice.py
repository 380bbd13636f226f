"""`practice`: a short round of questions, answered by keyboard and marked at once."""

from collections.abc import Sequence
from datetime import date
from pathlib import Path
from random import Random
from typing import Any

import ipywidgets

from twentyone.checking.render import running_shell, show_note
from twentyone.checking.session import SESSION
from twentyone.drills.drawing import Program, all_programs
from twentyone.drills.kinds import Reply
from twentyone.drills.memory import FILE, recalled, remember
from twentyone.drills.rounds import drills_on, in_turn, programs_of, programs_on
from twentyone.drills.showing import drill_html
from twentyone.recording.run_html import inline_html
from twentyone.support.errors import UserError
from twentyone.support.notebooks import chapters_named, notebooks_in
from twentyone.support.stamps import is_untouched
from twentyone.widgets import style

_ROUND, _REVIEW = 5, 3  # questions


def practice(topic: object = None) -> None:
    try:
        programs = _programs_for(topic)
    except UserError as error:
        return show_note(str(error))
    if not hasattr(running_shell(), "kernel"):
        return show_note("`practice()` asks its questions in a notebook. Run it in a cell.")
    from IPython.display import display

    count = _REVIEW if topic == "review" else _ROUND
    display(PracticeRound(programs, count, Path.cwd(), Random()).widget)  # type: ignore[no-untyped-call]
    return None


def _programs_for(topic: object) -> list[Program]:
    """A review is of earlier chapters: those that were begun, or else all of them."""
    if topic not in (None, "review"):
        return programs_on(str(topic))
    begun = {
        chapter
        for _, notebook in notebooks_in(Path())
        if not is_untouched(notebook)
        for chapter in chapters_named(notebook)
    }
    chapters = {program.chapter for program in all_programs()}
    if topic == "review":
        earlier = {chapter for chapter in chapters if chapter < (SESSION.chapter or "")}
        chosen = (earlier & begun) or earlier
    else:
        chosen = chapters & (begun | {SESSION.chapter})
    return programs_of(chosen or [min(chapters)])


class PracticeRound:
    """Enter checks an answer, and Enter again goes on. Only the first try is remembered."""

    def __init__(self, programs: Sequence[Program], count: int, folder: Path, luck: Random) -> None:
        self._programs, self._folder, self._luck = programs, folder, luck
        self._count = min(count, len(programs))
        self._question, self._reply = style.html(), style.html()
        self._line = ipywidgets.Text(description="Your answer", continuous_update=False)
        self._code = style.program_box("Your code", 8)
        self._main = style.button("Check", self._go_on, "t-main")
        self._give_up = style.button("Show an answer", self._show_answer)
        self._line.on_msg(self._on_key)
        style.watched(self._line, self._on_new_text)
        controls = style.row(style.classed(self._line, "t-answer"), self._main, self._give_up)
        self.widget = style.panel(
            self._question, self._code, controls, self._reply, sheets=("practice",)
        )
        self._begin()

    def _begin(self) -> None:
        programs = in_turn(self._programs, recalled(self._folder), date.today(), self._luck)
        self._drills = drills_on(programs, self._luck)
        self._first_tries: list[bool] = []
        self._ask()

    def _ask(self) -> None:
        self.drill = next(self._drills)
        self._number = len(self._first_tries) + 1
        self._is_answered = self._enter_was_pressed = False
        self._judged = self.drill.start  # the last text that was checked
        program = self.drill.drawn.program
        title = (
            f"Question {self._number} of {self._count}: {program.idea}, chapter {program.number}"
        )
        how = f'<p class="t-muted">{inline_html(self.drill.how)}</p>'
        self._question.value = style.section_html(title, drill_html(self.drill) + how)
        self._box = self._code if self.drill.kind == "mend" else self._line
        self._box.value, self._box.disabled = self.drill.start, False
        self._code.rows = self.drill.start.count("\n") + 2
        self._reply.value, self._main.description = "", "Check"
        style.show(self._code, self._box is self._code)
        style.show(self._line, self._box is self._line)
        style.show(self._give_up, True)

    def _on_key(self, box: object, message: dict[str, Any], buffers: object) -> None:
        """The browser tells of Enter first, and sends the new text only after that."""
        if message.get("event") == "submit" and not self._is_answered:
            if self._line.value != self._judged:
                self._go_on()
            else:
                self._enter_was_pressed = True

    def _on_new_text(self) -> None:
        if self._enter_was_pressed:
            self._go_on()

    def _go_on(self) -> None:
        self._enter_was_pressed = False
        if not self._is_answered:
            self._check(self._box.value)
            return
        if self._number < self._count:
            self._ask()
        else:
            self._begin()
        style.focus(self._box)

    def _check(self, answer: str) -> None:
        self._judged = answer
        try:
            if not answer.strip():
                raise UserError("Write your answer first.")
            reply = self.drill.judge(answer)
        except UserError as error:
            self._reply.value = _reply_html("", "", Reply(False, str(error)))
            return
        if reply.is_right:
            self._settle("t-right", "✓ Right.", reply)
        elif self.drill.has_one_try:
            self._settle("t-wrong", "✗ Not this time.", reply)
        else:
            trouble = self._note_first_try(False)
            self._reply.value = _reply_html("t-wrong", "✗ Not yet. Try again.", reply) + trouble

    def _show_answer(self) -> None:
        self._settle("", "", Reply(False, self.drill.key_words))

    def _settle(self, kind: str, headline: str, reply: Reply) -> None:
        self._is_answered = True
        html = _reply_html(kind, headline, reply) + self._note_first_try(reply.is_right)
        self._main.description = "Next question"
        if self._number == self._count:
            self._main.description = "Another round"
            html += f'<p class="t-asks">{self._summary()}</p>'
        self._reply.value = html
        style.show(self._give_up, False)
        self._box.disabled = True
        style.focus(self._main)

    def _summary(self) -> str:
        right = sum(self._first_tries)
        summary = f"The round is over: {right} of {self._count} were right at the first try."
        if right < self._count:
            return f"{summary} What you missed comes back in the next round, with new numbers."
        return f"{summary} These will come back in some days."

    def _note_first_try(self, is_right: bool) -> str:
        """Returns a word on a file that could not be written, or nothing."""
        if len(self._first_tries) < self._number:
            self._first_tries.append(is_right)
            try:
                remember(self._folder, self.drill.drawn.program.key, is_right, date.today())
            except OSError as error:
                return style.problem_html(
                    f"{FILE} could not be saved ({error.strerror}), so this answer will not be "
                    "remembered. You can still go on."
                )
        return ""


def _reply_html(kind: str, headline: str, reply: Reply) -> str:
    words = f"<b>{headline}</b> {inline_html(reply.says)}"
    return f'<div class="t-reply {kind}" role="status">{words}</div>{reply.shows}'
