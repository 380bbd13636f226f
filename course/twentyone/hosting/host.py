"""The host of one table: rounds of any game, played one answer at a time.

Buttons cannot block. So after each answer the round is played again from its start, with the same
cards and with every decision so far read from a record, until it ends or meets an open question.
"""

from collections import deque
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from random import Random
from typing import Any, NamedTuple, NoReturn

from twentyone.hosting import view
from twentyone.hosting.attempts import attempt, chosen_seed, explain
from twentyone.hosting.description import (
    Coaching,
    HostedGame,
    Scene,
    SeatQuestion,
    Setup,
    ShownEvent,
)
from twentyone.hosting.questions import allows, describe_amount, keyboard_question
from twentyone.hosting.registry import checked_options, seated
from twentyone.support.errors import UserError

_MOST_LINES_PRINTED = 10  # by one decision
_MOST_UNDONE = 100  # moves


class _OpenQuestion(BaseException):
    def __init__(self, question: SeatQuestion) -> None:
        self.question = question


def _leave_open(question: SeatQuestion) -> NoReturn:
    raise _OpenQuestion(question)


class _KeptDecision(NamedTuple):
    value: Any
    printed: str = ""


class Host:
    """A seat is "person", a strategy's name, or a strategy. The first round is dealt at once."""

    def __init__(
        self,
        game: HostedGame[Any, Any],
        seats: Sequence[Any] = (),
        options: Mapping[str, Any] | None = None,
        seed: int | None = None,
    ) -> None:
        self.game = game
        self.seed = chosen_seed(seed)
        self._strategies = seated(game, seats or game.lineup)
        self.names = tuple(map(game.seat_name, range(len(self._strategies))))
        setup = Setup(checked_options(game, options or {}), self.names, self._strategies)
        self.state = game.start(setup, Random(f"{self.seed}/start"))
        self.round = 0
        self.events: list[ShownEvent] = []  # of this round, so far
        self.question: SeatQuestion | None = None  # None: the round is over
        self.problem = ""  # why the round could not be finished
        self._scene = Scene()
        self._record: list[_KeptDecision] = []
        self._replayed = 0
        self._replies: list[str] = []  # to the `input`s of the strategy that is deciding
        self._is_typing = False  # the open question is one of those
        self._at_the_screen: int | None = None
        self._people = [seat for seat, it in enumerate(self._strategies) if it is None]
        self._first_state = self._state_at_deal = self.state
        self._earlier: deque[dict[str, Any]] = deque(maxlen=_MOST_UNDONE)
        self.deal()
        self._earlier.clear()

    # What a person does

    def deal(self) -> None:
        """Start the next round, if this one is over and the game allows another."""
        if self.question is None and not self.finished:
            self._remember()
            self.round, self._state_at_deal = self.round + 1, self.state
            self._record, self._replies, self._at_the_screen = [], [], None
            self._replay()

    def answer(self, value: Any) -> None:
        question = self.question
        if question is None:
            return
        if not allows(question, value):
            offers = [choice.label for choice in question.choices]
            offers += [describe_amount(question.amount)] if question.amount else []
            raise UserError(f"{value} is not on offer. Choose {', or '.join(offers)}.")
        self._remember()
        self.look()
        if self._is_typing:
            self._replies.append(value)
        else:
            self._record.append(_KeptDecision(value))
        self._replay()

    def undo(self) -> None:
        """Take back the last answer or deal. The cards to come stay the same."""
        if self._earlier:
            viewer = self._at_the_screen
            vars(self).update(self._earlier.pop())
            self._at_the_screen = viewer  # another person's cards stay hidden until they look
            self.state = self._state_at_deal
            self._replay()

    def _remember(self) -> None:
        """Keep a copy of this moment for `undo`, without the events, which a replay makes again."""
        moment = {k: v[:] if type(v) is list else v for k, v in vars(self).items()}
        self._earlier.append(moment | {"events": []})

    def look(self) -> None:
        """The person who is asked has the screen to themselves."""
        self._at_the_screen = self.seat_asked

    # What a person sees

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier)

    @property
    def has_score(self) -> bool:
        return self.state is not self._first_state

    @property
    def finished(self) -> str:
        return self.game.finished(self.state)

    @property
    def shows_secrets(self) -> bool:
        """Does the person asked hold cards that another person at this screen may not see?"""
        if self.question is None or self._strategies.count(None) < 2:
            return False
        return view.has_secrets(self._scene, self.question.seat)

    @property
    def seat_asked(self) -> int | None:
        return self.question.seat if self.question else None

    @property
    def must_look_away(self) -> bool:
        """Must the others look away before those cards are shown?"""
        return self.shows_secrets and self.seat_asked != self._at_the_screen

    @property
    def scene(self) -> Scene:
        """The table, with all that the person at the screen may not see taken out."""
        viewer = None
        if self.question and not self.must_look_away:
            viewer = self.question.seat
        elif self._strategies.count(None) == 1:
            viewer = self._strategies.index(None)
        yours = () if len(self._people) == len(self.names) else tuple(self._people)
        return view.as_seen_by(self._scene, viewer)._replace(yours=yours)

    @property
    def story(self) -> list[str]:
        return [event.text for event in self.events if event.text]

    def coaching(self) -> Coaching | None:
        if self.question is None or self.question.coach is None or self.must_look_away:
            return None
        try:
            return self.question.coach()
        except UserError as error:
            return Coaching(f"The coach cannot help. {error}")

    # Replaying

    def _replay(self) -> None:
        self.events, self.question, self.problem, self._replayed = [], None, "", 0
        self._is_typing = False
        seats = [self._seat(seat) for seat in range(len(self.names))]
        rng = Random(f"{self.seed}/{self.round}")
        try:
            self.state = self.game.play_round(self.state, seats, rng, self._tell)
        except _OpenQuestion as stop:
            self.question = stop.question
            self._scene = stop.question.scene or self._scene
        except Exception as error:  # the round is void, and the state stays as it was before it
            self.problem = explain("The round", error)

    def _tell(self, event: ShownEvent) -> None:
        self.events.append(event)
        self._scene = event.scene or self._scene

    def _seat(self, seat: int) -> Any:
        strategy = self._strategies[seat]
        if strategy is None:
            return self.game.person(seat, self.state, self._ask)
        if callable(strategy):
            return partial(self._decide, seat, "hit", strategy)
        parts = {name: part for name, part in strategy._asdict().items() if callable(part)}
        return strategy._replace(
            **{name: partial(self._decide, seat, name, part) for name, part in parts.items()}
        )

    def _ask(self, question: SeatQuestion) -> Any:
        return self._once(lambda: _leave_open(question))

    def _decide(self, seat: int, part: str, function: Callable[..., Any], *shown: Any) -> Any:
        return self._once(lambda: self._call(seat, part, function, shown))

    def _once(self, decide: Callable[[], _KeptDecision]) -> Any:
        """Replay the next decision in the record. If none is left, `decide` makes a new one."""
        if self._replayed == len(self._record):
            self._record.append(decide())
        decision = self._record[self._replayed]
        self._replayed += 1
        self._tell_printed(decision.printed)
        return decision.value

    def _call(
        self, seat: int, part: str, function: Callable[..., Any], shown: tuple[Any, ...]
    ) -> _KeptDecision:
        who = f"{self.names[seat]}'s strategy"
        seed = (self.seed, self.round, self._replayed)
        tried = attempt(who, lambda: function(*shown), seed, self._replies)
        if tried.prompt is None and not tried.problem:
            self._replies = []
            return _KeptDecision(tried.result, tried.printed)
        self._tell_printed(tried.printed)
        if tried.prompt is None:
            raise UserError(tried.problem)
        self._is_typing = True
        self._people = sorted({*self._people, seat})
        question = keyboard_question(seat, tried.prompt)
        _leave_open(question._replace(coach=self._borrowed_coach(seat, part, shown)))

    def _borrowed_coach(
        self, seat: int, part: str, shown: tuple[Any, ...]
    ) -> Callable[[], Coaching] | None:
        """The coach that a person in this seat would have had."""
        person = self.game.person(seat, self.state, _leave_open)
        try:
            getattr(person, part, person)(*shown)
        except _OpenQuestion as stop:
            return stop.question.coach
        except TypeError:  # a bare function sat where a person has several, and none is `hit`
            pass
        return None

    def _tell_printed(self, printed: str) -> None:
        for line in printed.splitlines()[:_MOST_LINES_PRINTED]:
            self._tell(ShownEvent(line))
