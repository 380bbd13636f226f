"""The card table: one widget for every game. It draws what a `Host` shows, and knows no rule."""

from collections.abc import Mapping, Sequence
from html import escape
from typing import Any

import ipywidgets

from twentyone.game import Strategy, ask_hit
from twentyone.hosting.description import HostedGame, Scene
from twentyone.hosting.games.classic import USUAL_HOUSE
from twentyone.hosting.host import Host
from twentyone.hosting.questions import read_amount
from twentyone.hosting.registry import CLASSIC, load_game
from twentyone.widgets.card_table.answers import DEAL, AnswerControls
from twentyone.widgets.card_table.scene_html import aside_html, scene_html
from twentyone.widgets.card_table.setup import TableSetup
from twentyone.widgets.style import (
    Widget,
    button,
    column,
    headline_html,
    html,
    panel,
    problem_html,
    reporting,
    row,
    show,
    watched,
)

_STARTED_AGAIN = (
    '<div class="t-started-again" role="alert">This is a new game, so the scores start again at 0. '
    "Undo brings back the last game, with its scores.</div>"
)


def table(
    player: Strategy = ask_hit,
    house: Strategy = USUAL_HOUSE,
    *,
    seed: int | None = None,
    coach: bool = False,
) -> Widget:
    """Play twenty-one with buttons. `ask_hit` is you, in either seat or inside a combinator."""
    return game_table(CLASSIC, player, house, seed=seed, coach=coach)


def game_table(
    game: str, /, *seats: Any, seed: int | None = None, coach: bool = False, **options: Any
) -> Widget:
    """Play "twenty-one", "blackjack", "ochko", "pub", "domino" or "team" with buttons.

    A seat is "person", the name of one of the game's strategies, or a strategy of your own.
    `twentyone play GAME --help` lists the names and the options.
    """
    return CardTable(load_game(game), seats, options, seed, coach).widget


def _warm_up(game: HostedGame[Any, Any], options: Mapping[str, Any]) -> None:
    """Play a round unseen, so that what a game works out once does not delay the first click."""
    Host(game, [next(iter(game.strategies))] * game.seats[-1], options, seed=0)


class CardTable:
    def __init__(
        self,
        game: HostedGame[Any, Any],
        seats: Sequence[Any],
        options: Mapping[str, Any],
        seed: int | None,
        coach: bool,
    ) -> None:
        self._host = Host(game, seats, options, seed)
        _warm_up(game, options)
        self._drawn: Scene | None = None
        self._scene, self._aside = html(kind="t-wide"), html(kind="t-narrow")
        self._prompt, self._message = html(kind="t-prompt"), html()
        self._answers = AnswerControls(self._answer)
        self._undo = button("Undo", self._take_back, "t-back")
        self._setup = TableSetup(
            game, seats or game.lineup, options, self._host.seed, self._start_again
        )
        self._settings_in_use = self._setup.settings
        self._given_up: list[tuple[Host, Any]] = []  # games with a score, and their settings
        self._coach = ipywidgets.Checkbox(bool(coach), description="Coach", indent=False)
        show(watched(self._coach, self._draw), game.has_coach)
        self.widget = panel(
            row(self._scene, self._aside, kind="t-split"),
            row(self._prompt, self._answers.widget, kind="t-turn"),
            self._message,
            *self._settings(game),
            sheets=("table",),
        )
        self.widget.add_class("t-card-table")
        self._move_on()

    def _settings(self, game: HostedGame[Any, Any]) -> list[Widget]:
        """One line under the table. What does not fit there goes in a drawer, with the rules."""
        fits = game.seats[-1] == 2 and not game.options
        rules = html(escape(game.rules))
        drawer = column(*([] if fits else [self._setup.widget]), rules, kind="t-settings t-drawer")
        handle = ipywidgets.ToggleButton(description="Rules" if fits else "Seats and rules")
        watched(handle, lambda: show(drawer, handle.value))
        show(drawer, False)
        again = button("Start again", self._start_again)
        seats = [self._setup.widget] if fits else []
        controls = (self._undo, *seats, handle, self._coach, self._setup.seed_box, again)
        return [row(*controls, kind="t-settings"), drawer]

    # What a person does

    def _answer(self, label: str, typed: str) -> None:
        host, question = self._host, self._host.question
        with reporting(self._message):
            if question is None and label == DEAL:
                host.deal()
                self._drawn = Scene()
            elif question is None or host.must_look_away:
                host.look()
            elif question.amount and label == question.amount.label:
                host.answer(read_amount(question.amount, typed))
            elif chosen := [choice.value for choice in question.choices if choice.label == label]:
                host.answer(chosen[0])
            self._move_on()

    def _take_back(self) -> None:
        if self._host.can_undo:
            self._host.undo()
        elif self._given_up:
            self._host, self._settings_in_use = self._given_up.pop()
            self._setup.restore(self._settings_in_use)
        self._message.value = ""
        self._move_on()

    def _start_again(self) -> None:
        old, setup = self._host, self._setup
        with reporting(self._message):
            self._host = Host(old.game, setup.seats, setup.options, setup.seed_box.value)
        if self._host is old:
            return
        if old.has_score:
            self._given_up.append((old, self._settings_in_use))
        if self._given_up:
            self._message.value = _STARTED_AGAIN
        self._settings_in_use, self._drawn = setup.settings, Scene()
        self._move_on()

    # Drawing

    def _move_on(self) -> None:
        host = self._host
        self._answers.offer(
            None if host.must_look_away else host.question,
            must_look=host.must_look_away,
            may_deal=not (host.question or host.finished),
        )
        self._undo.disabled = not (host.can_undo or self._given_up)
        self._draw()

    def _draw(self) -> None:
        host, scene = self._host, self._host.scene
        if scene != self._drawn:
            self._scene.value = scene_html(scene, self._drawn, projector=host.game.projector)
            self._drawn = scene
        coaching = host.coaching() if self._coach.value else None
        self._aside.value = aside_html(scene, coaching, host.story)
        self._prompt.value = problem_html(host.problem) or headline_html(self._headline())

    def _headline(self) -> str:
        host = self._host
        if host.question is None:
            return " ".join([*host.story[-1:], host.finished]).strip()
        if host.must_look_away:
            return f"{host.names[host.question.seat]}'s turn. Everyone else, look away."
        return host.question.prompt
