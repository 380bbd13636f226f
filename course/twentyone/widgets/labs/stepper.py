"""The stepper: one game, a decision at a time, forwards and back."""

import inspect
from functools import partial
from html import escape
from random import Random

from twentyone.game import Strategy, play_hand
from twentyone.hosting.attempts import attempt, chosen_seed
from twentyone.hosting.description import Scene
from twentyone.hosting.games.classic import STRATEGIES, USUAL_HOUSE
from twentyone.hosting.questions import keyboard_question
from twentyone.strategies import both, either, louis, majority, stop_at
from twentyone.widgets.card_table.scene_html import scene_html
from twentyone.widgets.labs.steps import GameStep, Recording, StrategyPart
from twentyone.widgets.names import named
from twentyone.widgets.style import (
    Widget,
    button,
    headline_html,
    html,
    panel,
    picker,
    problem_html,
    row,
    section_html,
    seed_box,
    source_html,
)

_EXAMPLES = (
    both(stop_at(19), louis),
    either(stop_at(14), louis),
    majority(stop_at(14), stop_at(18), louis),
)


def stepper(
    player: Strategy = _EXAMPLES[0], house: Strategy = USUAL_HOUSE, *, seed: int | None = None
) -> Widget:
    """Step through a game: the recursion of `play_hand`, and what each part of a strategy said."""
    return Stepper(player, house, chosen_seed(seed)).widget


class Stepper:
    def __init__(self, player: Strategy, house: Strategy, seed: int) -> None:
        offers = named([player, house], named(_EXAMPLES, STRATEGIES))
        self._player = picker("Player", offers, player, self._start)
        self._house = picker("House", offers, house, self._start)
        self._seed = seed_box(seed, self._start)
        self._scene, self._detail = html(kind="t-half"), html(kind="t-half t-fit")
        self._text, self._answers = html(kind="t-prompt"), row(kind="t-answers")
        self._back = button("Back", partial(self._move, -1), "t-big t-back")
        self._next = button("Next", partial(self._move, 1), "t-big t-main t-next")
        self.widget = panel(
            row(self._text, self._answers, self._back, self._next, kind="t-turn"),
            row(self._scene, self._detail, kind="t-split t-stepper"),
            row(
                self._player,
                self._house,
                self._seed,
                button("Another game", self._another_game),
                kind="t-settings",
            ),
            sheets=("table", "stepper"),
        )
        self._start()

    def _start(self) -> None:
        self._replies: list[str] = []
        self._place, self._drawn = 0, Scene()
        self._record()

    def _record(self) -> None:
        """Play the game from its start, as far as the person's replies reach."""
        seed = self._seed.value
        recording = Recording(self._player.value, self._house.value, Random(f"{seed}/stepper"))
        self._tried = attempt("The strategy", recording.play, seed, self._replies)
        self._steps = recording.steps
        self._move(0)

    def _another_game(self) -> None:
        self._seed.value += 1

    def _move(self, steps: int) -> None:
        self._place = max(0, min(self._place + steps, len(self._steps) - 1))
        self._draw()

    def _reply(self, place: int, reply: str) -> None:
        if self._tried.prompt is not None and place == len(self._steps) - 1:
            self._replies.append(reply)
            self._record()

    def _draw(self) -> None:
        step, is_last = self._steps[self._place], self._place == len(self._steps) - 1
        self._scene.value = scene_html(step.scene._replace(scores=()), self._drawn) + _source(step)
        self._drawn = step.scene
        self._detail.value = _detail(step)
        problem = problem_html(self._tried.problem) if is_last else ""
        self._text.value = problem or headline_html(step.text)
        self._back.disabled, self._next.disabled = self._place == 0, is_last
        prompt = self._tried.prompt if is_last else None
        self._answers.children = [
            button(choice.label, partial(self._reply, self._place, choice.value), "t-big t-main")
            for choice in (keyboard_question(0, prompt).choices if prompt is not None else ())
        ]


def _detail(step: GameStep) -> str:
    result = f' <b class="t-returned">→ {step.returned}</b>' if step.returned else ""
    calls = ""
    for seat, hand, opponent_up_card in reversed(step.calls):
        call = f"<code>play_hand({seat}, {hand}, {opponent_up_card}){result}</code>"
        kind = "t-call" if calls else "t-call t-innermost"
        calls = f'<div class="{kind}">{call}{calls}</div>'
    calls = calls or '<div class="t-muted">No call is running.</div>'
    title = "What will each part answer?" if step.is_question else "What each part answered"
    return section_html("Calls, with hands as (up card, total)", calls) + section_html(
        title, _part(step.decision, step.is_question) if step.decision else ""
    )


def _part(part: StrategyPart, hidden: bool) -> str:
    answer = f'<b class="t-said t-{part.answer.replace(" ", "-")}">{part.answer}</b>'
    if hidden:
        answer = '<b class="t-said">?</b>'
    inner = "".join(_part(each, hidden) for each in part.parts)
    return f'<div class="t-part"><p><code>{escape(part.name)}</code>{answer}</p>{inner}</div>'


def _source(step: GameStep) -> str:
    """The body of play_hand, with the line that this step ends on picked out."""
    lines, first = inspect.getsourcelines(play_hand)
    body = [line[4:].rstrip() for line in lines[2:]]
    return source_html(body, step.line and step.line - first - 2)
