"""From a function to its table, by asking it about every situation; and why some have no table."""

import inspect
import random
from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from typing import Literal, TypeVar

from twentyone.game import Hand, Strategy, make_new_hand, play_hand
from twentyone.support.errors import UserError
from twentyone.support.guard import AskedForInput, guarded
from twentyone.support.snapshot import borrowed_generators, snapshot
from twentyone.tabulation.mixed import Mixed, StrategyTable
from twentyone.tabulation.situations import CARDS, SITUATIONS, Situation

_T = TypeVar("_T")
NoTableCause = Literal["raises", "input", "random", "state"]
_Arguments = tuple[Hand, int]

_IN_ORDER = [(s.hand, s.opponent_up_card) for s in SITUATIONS]
_SHUFFLED_PLACES = random.Random(21).sample(range(len(SITUATIONS)), len(SITUATIONS))
_SHUFFLED = [_IN_ORDER[place] for place in _SHUFFLED_PLACES]

_WAYS_OUT: dict[NoTableCause, str] = {
    "raises": "A strategy must answer in every situation: fix it, then try again.",
    "input": "A person has no exact odds: play the games with simulate(player, house, games).",
    "random": "For exact odds state its chances with Mixed; for an estimate use "
    "simulate(player, house, games).",
    "state": "Exact odds need a decision that depends on the hand and the opponent's up card "
    "alone. For an estimate use simulate(player, house, games).",
}


class NoTable(UserError):
    """The function is not a fixed rule. `cause` is "raises", "input", "random" or "state"."""

    def __init__(self, cause: NoTableCause, finding: str) -> None:
        super().__init__(cause, finding)
        self.cause, self.finding = cause, finding

    def __str__(self) -> str:
        return f"{self.finding} {_WAYS_OUT[self.cause]}"


def tabulate(strategy: Strategy, *, called: str = "The strategy") -> StrategyTable:
    """The strategy's chance of hitting in each situation, or NoTable saying why it has none.

    It is asked about everything twice, in different orders. What it prints is dropped.
    """
    if isinstance(strategy, Mixed):
        return strategy.chances
    return _probing(strategy, called, lambda: _steady_table(strategy, called))


def _steady_table(strategy: Strategy, called: str) -> StrategyTable:
    table = _ask(strategy, _IN_ORDER, called)
    expected = [table[place] for place in _SHUFFLED_PLACES]
    before = snapshot(strategy)  # only now, when any cache is full
    for last_try in (False, True):  # a scratch variable settles once the order repeats
        answers, after = _ask(strategy, _SHUFFLED, called), snapshot(strategy)
        if after.generators != before.generators and (last_try or answers != expected):
            raise NoTable("random", f"{called} draws random numbers.")
        if answers != expected:
            raise NoTable("state", f"{called} {_change_of_mind(expected, answers)}.")
        if after == before:
            return tuple(table)
        before = after
    raise NoTable("state", f"{called} keeps state: asking it changes a variable it can read.")


def estimate_table(strategy: Strategy, hands: int = 500, seed: int = 0) -> StrategyTable:
    """How often a random or stateful strategy hits in each situation, seen by letting it play.

    It plays this many hands from each pair of up cards. A situation that they seldom reach is
    then put to it directly, so that no entry rests on fewer than a tenth as many answers.
    """
    if isinstance(strategy, Mixed):
        return strategy.chances
    asked: Counter[_Arguments] = Counter()
    hit: Counter[_Arguments] = Counter()

    def watched(hand: Hand, opponent_up_card: int) -> bool:
        question = hand, opponent_up_card
        [hits] = _ask(strategy, [question], "The strategy")
        asked[question] += 1
        hit[question] += hits
        return hits == 1

    cards = random.Random(f"cards {seed}")
    deal = partial(cards.choice, CARDS)
    starts = [(make_new_hand(own), other) for own in CARDS for other in CARDS] * hands
    cards.shuffle(starts)

    def play() -> None:
        for hand, opponent_up_card in starts:
            play_hand(watched, hand, opponent_up_card, deal)
        for question in _SHUFFLED:
            while asked[question] <= hands // 10:
                watched(*question)

    _probing(strategy, "The strategy", play, seed)
    return Mixed(Fraction(hit[question], asked[question]) for question in _IN_ORDER).chances


def accepts(function: object, count: int) -> bool:
    """Can it be called with this many arguments?"""
    if not callable(function):
        return False
    try:
        inspect.signature(function, follow_wrapped=False).bind(*range(count))
    except TypeError:
        return False
    except ValueError:  # a built-in that does not say
        pass
    return True


def _described(thing: object) -> str:
    if inspect.isfunction(thing):
        return f"a function of ({', '.join(inspect.signature(thing).parameters)})"
    return f"{thing!r:.60}"


def _ask(strategy: Strategy, questions: Sequence[_Arguments], called: str) -> list[int]:
    """The answers, read as the engine reads them: anything true is a hit."""
    answers = []
    try:
        for hand, opponent_up_card in questions:
            answers.append(1 if strategy(hand, opponent_up_card) else 0)
    except (Exception, SystemExit) as error:
        finding = f"{called} raises {type(error).__name__} when {_told(questions[len(answers)])}"
        raise NoTable("raises", f"{finding} ({error})." if str(error) else f"{finding}.") from error
    return answers


def _change_of_mind(first: list[int], second: list[int]) -> str:
    question = min(q for q, a, b in zip(_SHUFFLED, first, second, strict=True) if a != b)
    return f"keeps state or is random: asked twice about {_told(question)}, it hit only once"


def _told(question: _Arguments) -> Situation:
    return SITUATIONS[_IN_ORDER.index(question)]


def _probing(
    strategy: Strategy, called: str, work: Callable[[], _T], seed: int | None = None
) -> _T:
    """Let a strategy be asked without printing, waiting for a person or using up `random`."""
    if not accepts(strategy, 2):
        raise UserError(
            f"{called} must be a function (hand, opponent_up_card) -> bool, such as "
            f"stop_at(16) or louis, and not {_described(strategy)}."
        )
    try:
        with borrowed_generators(seed):
            return guarded(work)
    except AskedForInput:
        raise NoTable("input", f"{called} asks for input.") from None
