"""Running a student's function on a rigged deck, with strategies that note what they see."""

import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from twentyone.chapters.ch05_shuffles.decks import Kind, insist_unchanged
from twentyone.chapters.trials import NoteTaker, the_call
from twentyone.exercises import Mistake, Spy, Unfit, Wrong, forgot_to_return, plain, shown
from twentyone.game import hand_total

_MOST_QUESTIONS = 100  # twice the cards of the longest rigged deck

_EMPTY_DECK = Mistake(
    "takes what is not there",
    "That line asks for an item that is not there. Every time a card is needed, there may be none "
    "left, so look before you take it.",
    error="^IndexError|An empty deck has no top card",
)
_OLD_ENGINE = Mistake(
    "a tuple is called",
    "A deck or a hand is being called like a function. Have you given a hand the name of a "
    "strategy, such as `house`? It also happens when a deck is given to "
    "the old `play_hand` or `twenty_one`, which call their last argument to get a card.",
    error="'tuple' object is not callable",
)
_TUPLE = Mistake(
    "a tuple used as a number",
    "One side of that line is a tuple: a hand, a deck, or the pair that one of this chapter's "
    "functions returns. Take a pair apart, as in `a, b = ...`, and a hand with a selector.",
    error="('tuple' and 'int'|'int' and 'tuple')",
)
ERRORS = (_EMPTY_DECK, _OLD_ENGINE, _TUPLE)

# For `stop_at(16)` against `stop_at(17)`:
WIN, LOSS, FREE_WIN = (9, 10, 9, 8), (10, 9, 8, 9), (9, 10, 2)


def wrong_only_by(
    cases: Mapping[str, Any], test: Callable[[Any, Any], object]
) -> Callable[[Any], bool]:
    """A mistake, as a test of (the case, what was seen) that every case with a complaint meets."""
    return lambda seen: all(
        test(case, seen[name]) for name, case in cases.items() if case.complaint(seen[name])
    )


@dataclass
class Watched:
    """`stop_at(limit)`, which notes the totals that it is asked about, and the up cards."""

    limit: int
    totals: list[int] = field(default_factory=list)
    up_cards: list[Any] = field(default_factory=list)
    when_first_asked: NoteTaker | None = None
    __name__ = "strategy"  # a student may print it

    def _in_a_run(self) -> str:
        return f"function stop_at({self.limit})"

    def questions(self) -> dict[str, list[Any]]:
        return {"totals": self.totals, "up_cards": self.up_cards}

    def __call__(self, *arguments: Any, **keywords: Any) -> bool:
        spy = Spy()
        spy(*arguments, **keywords)
        hand, opponent_up_card = spy.asked[0]
        if not is_hand(plain(hand)):
            raise Unfit(
                f"Yours asks a strategy about {shown(hand)}, which is no hand.",
                "not a hand",
                "A strategy takes a hand first. `make_new_hand` makes one from a card, and "
                "`hand_add_card` from a hand and a card.",
            )
        if len(self.totals) > _MOST_QUESTIONS:
            raise Unfit(
                "Yours keeps playing long after the cards should have run out.",
                "plays the same cards again",
                "Nothing changes a deck or a hand: each call returns new ones. Keep them, and "
                "pass those on in the next step.",
            )
        if self.when_first_asked and not self.totals:
            self.when_first_asked(self.limit)
        self.totals.append(int(hand_total(hand)))
        self.up_cards.append(plain(opponent_up_card))
        return bool(hand_total(hand) < self.limit)


def noting_seats(note: NoteTaker) -> dict[str, object]:
    """A `stop_at` whose strategies note their limit when they are first asked."""
    return {"stop_at": cache(lambda limit: Watched(limit, when_first_asked=note))}


def asks_both_seats(limits: list[int], seats: tuple[str, str]) -> Wrong | None:
    """The process of a trial of `stop_at(16)` against `stop_at(17)`."""
    for limit, seat in zip((16, 17), seats, strict=True):
        if limit not in limits:
            return Wrong(
                f"yours never asks the `{seat}` that it is given.",
                mistake="ignores a strategy",
                advice="It must serve any two. Hand on the two that you are given.",
            )
    return None


def is_hand(data: Any) -> bool:
    return isinstance(data, list) and [type(part) for part in data] == [int, int]


def pair_from(play: Callable[[Any], Any], cards: Sequence[int], kind: Kind, pair: str) -> list[Any]:
    """The two things that `play(deck)` returns, as plain data. `pair` says what they should be."""
    start = the_call()
    luck, deck = random.getstate(), kind(cards)
    try:
        result = play(deck)
    except Unfit as unfit:  # a strategy has complained, without knowing the case
        unfit.case = unfit.case.replace("Yours", start, 1)
        raise
    if random.getstate() != luck:
        raise Unfit(
            f"{start} draws random numbers.",
            "cards from the infinite deck",
            "Every card must come off the top of the deck that you were given, unshuffled. `deal`, "
            "and with it the old `play_hand` and `twenty_one`, make up cards at random.",
        )
    insist_unchanged(deck, cards, start)
    if result is None:
        raise forgot_to_return(start)
    if not isinstance(parts := plain(result), list) or len(parts) != 2:
        raise Unfit(
            f"{start} returns {shown(result)}; it should return a pair, {pair}.",
            "not a pair",
            "Every `return` in the function must hand back both things, with a comma between.",
        )
    return parts
