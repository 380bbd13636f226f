"""One game of twenty-one cut into steps, by watching the real engine and strategies run."""

import inspect
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise
from random import Random
from types import CodeType, FrameType
from typing import Any

from twentyone.game import Hand, Strategy, hand_add_card, hand_total, play_hand
from twentyone.hosting.description import Scene, ShownEvent
from twentyone.hosting.games.classic import HOUSE, NAMES, PLAYER, Onlooker, Score
from twentyone.recording.names import closure_of, name_of
from twentyone.recording.watcher import Ending, Watcher, arguments_of
from twentyone.support.budget import Budget, within
from twentyone.support.guard import nobody
from twentyone.tabulation.situations import a_card


@dataclass
class StrategyPart:
    """A strategy, what it answered, and the same for each strategy that it is made of."""

    name: str
    function: Any = None
    answer: str = "thinking"  # then "hit" or "stay"; or "not asked"
    parts: list["StrategyPart"] = field(default_factory=list)


@dataclass
class GameStep:
    text: str
    scene: Scene
    calls: tuple[tuple[str, Hand, int], ...] = ()  # of play_hand, outermost first
    line: int | None = None  # the line of play_hand that runs
    decision: StrategyPart | None = None
    returned: Hand | None = None
    is_question: bool = False  # the answers are hidden, for the room to guess


class Recording(Watcher):
    """`steps` grows while `play` runs, so it can be read while a person is being asked."""

    def __init__(self, player: Strategy, house: Strategy, rng: Random) -> None:
        super().__init__()
        self.steps: list[GameStep] = []
        self._strategies = player, house
        self._onlooker = Onlooker(Score(), rng, self._hear)
        self._latest = ShownEvent("")
        self._calls: list[tuple[str, Hand, int]] = []
        self._hands_played = 0
        self._asking: list[tuple[FrameType, StrategyPart]] = []
        self._deciding = False
        self._running: FrameType  # the innermost call of play_hand

    def play(self) -> None:
        seats = partial(self._decide, PLAYER), partial(self._decide, HOUSE)
        within(Budget(), partial(self._onlooker.play, *seats), self.trace)
        self.steps.append(GameStep(self._latest.text, self._latest.scene or Scene()))

    def _hear(self, event: ShownEvent) -> None:
        self._latest = event

    def _decide(self, seat: int, hand: Hand, opponent_up_card: int) -> bool:
        strategy = self._strategies[seat]
        holds = f"{NAMES[seat]} holds {hand_total(hand)} against {a_card(opponent_up_card)}"
        question, step = self._add(f"{holds}. Hit or stay?"), self._add(f"{holds}.")
        question.is_question, question.line = True, self._running.f_lineno
        question.decision = step.decision = StrategyPart(name_of(strategy), strategy)
        self._deciding = True
        hits = bool(strategy(hand, opponent_up_card))
        self._deciding = False
        step.decision.answer = _word(hits)
        step.text = f"{holds}, and {'hits: play_hand calls itself' if hits else 'stays'}."
        return hits

    def _add(self, text: str) -> GameStep:
        self.steps.append(GameStep(text, self._onlooker.scene(face_up=True), tuple(self._calls)))
        return self.steps[-1]

    def is_watched(self, code: CodeType, module: str) -> bool:
        return self._deciding or code is play_hand.__code__

    def enter(self, frame: FrameType, resumed: bool) -> None:
        if frame.f_code is nobody.__code__:  # a person is asked, so the game goes no further yet
            self.is_watching = False
        elif not self._deciding:
            self._enter_play_hand(frame)
        elif _is_asked(frame, *self._calls[-1][1:]):
            self._asking.append((frame, self._part_for(frame)))

    def leave(self, frame: FrameType, ending: Ending, value: Any) -> None:
        if not self._deciding:
            self._leave_play_hand(frame, value)
        elif self._asking and self._asking[-1][0] is frame:
            self._leave_part(None if ending == "raises" else value)

    def _enter_play_hand(self, frame: FrameType) -> None:
        if not self.steps:
            self._add("Each side is dealt one card, the house first.")
        if self._calls and frame.f_back:
            self.steps[-1].line = frame.f_back.f_lineno
        self._running = frame
        seat = NAMES[self._hands_played].lower()
        self._calls.append((seat, frame.f_locals["hand"], frame.f_locals["opponent_up_card"]))

    def _leave_play_hand(self, frame: FrameType, hand: Hand) -> None:
        if not self._calls:  # the innermost call has told the story of them all
            return
        if self.steps[-1].calls != tuple(self._calls):
            self._add(f"{hand_total(hand)} is bust, so the strategy is not asked.")
        self.steps[-1].line = frame.f_lineno
        back = f"back through all {len(self._calls)} calls" if self._calls[1:] else "back"
        self._add(f"The final hand, {hand}, is handed {back}.").returned = hand
        self._calls = []
        self._hands_played += 1

    def _leave_part(self, answer: Any) -> None:
        _, part = self._asking.pop()
        part.answer = _word(answer) if answer is not None else "no answer"
        asked = [inner.function for inner in part.parts]
        part.parts += [
            StrategyPart(name_of(function), function, "not asked")
            for function in _held_strategies(part.function)
            if not any(function is other for other in asked)
        ]

    def _part_for(self, frame: FrameType) -> StrategyPart:
        whole = self.steps[-1].decision
        assert whole is not None
        if not self._asking:
            return whole
        outer_frame, outer = self._asking[-1]
        named = [outer_frame.f_globals.get(name) for name in outer_frame.f_code.co_names]
        known = [*_held_strategies(outer.function), *named]
        function = next((candidate for candidate in known if _runs(frame, candidate)), None)
        part = StrategyPart(name_of(function) if function else _name_from(frame), function)
        outer.parts.append(part)
        return part


def _word(answer: object) -> str:
    return "hit" if answer else "stay"


def _is_asked(frame: FrameType, hand: Hand, opponent_up_card: int) -> bool:
    """Is this call one more strategy being shown the situation?"""
    arguments = arguments_of(frame)[0]
    return frame.f_code is not hand_add_card.__code__ and any(
        first is hand and second is opponent_up_card for first, second in pairwise(arguments)
    )


def _runs(frame: FrameType, function: Any) -> bool:
    """stop_at(15) and stop_at(19) share their code, and differ in the values that they hold."""
    if isinstance(function, partial):
        return _runs(frame, function.func)
    if not inspect.isfunction(function):
        return callable(function) and any(function is first for first in arguments_of(frame)[0][:1])
    held = closure_of(function).items()
    return function.__code__ is frame.f_code and all(frame.f_locals.get(k) is v for k, v in held)


def _name_from(frame: FrameType) -> str:
    """For a strategy made on the spot, as in `stop_at(17)(hand, up_card)`."""
    maker, _, inner = frame.f_code.co_qualname.partition(".<locals>.")
    held = ", ".join(name_of(frame.f_locals.get(name)) for name in frame.f_code.co_freevars)
    return f"{maker}({held})" if inner and held else frame.f_code.co_name.strip("<>")


def _held_strategies(function: Any) -> Iterator[Any]:
    for value in closure_of(function).values() if inspect.isfunction(function) else ():
        for thing in value if isinstance(value, tuple | list) else [value]:
            if thing is not function and _takes_a_situation(thing):
                yield thing


def _takes_a_situation(thing: Any) -> bool:
    if not callable(thing) or inspect.isbuiltin(thing):
        return False
    try:
        inspect.signature(thing).bind("hand", "opponent_up_card")
    except (TypeError, ValueError):
        return False
    return True
