"""Ben's count, and what it earns."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from twentyone.chapters.ch06_finite_deck.rigged import (
    FREE_WIN,
    LOSS,
    WIN,
    asks_both_seats,
    noting_seats,
)
from twentyone.chapters.trials import Trial, Trials
from twentyone.exercises import (
    Exercise,
    Mistake,
    Wrong,
    built_on,
    compare_tables,
    made_by,
    observe_strategy,
    table_of,
)
from twentyone.finite import Game, deck_games
from twentyone.game import hand_total
from twentyone.strategies import stop_at


def _bust_risk(total: int, unseen: Sequence[int]) -> float:
    return sum(total + card > 21 for card in unseen) / len(unseen)


def _rescaled(scale: Callable[[float, int], float]) -> Callable[[int, Sequence[int]], float]:
    """A `bust_risk` that returns `scale(the right share, the number of unseen cards)`."""
    return lambda total, unseen: scale(_bust_risk(total, unseen), len(unseen))


_WHOLE_DECK = "divides by a whole deck", "Only the unseen cards can come, however few they are."
_ROUNDING = "Return the share as it is. Rounding is for printing."
BUST_RISK = Exercise(
    "bust_risk",
    asks="Write `bust_risk(total, unseen)`: the share of the unseen cards that would take this "
    "total over 21.",
    cases=[
        ((15, (2, 3, 4, 10)), 1 / 4),
        ((16, (5, 6)), 1 / 2),
        ((13, (2, 10, 10, 10)), 3 / 4),
        ((11, (1, 10)), 0),
        ((21, (1, 1, 7)), 1),
        ((18, (1, 2, 3, 3, 4, 8, 9, 9)), 1 / 2),
        ((12, (9, 9, 10)), 1 / 3),
    ],
    mistakes=[
        Mistake(
            "off by one",
            "A card that makes exactly 21 does not bust the hand.",
            like=lambda total, unseen: _bust_risk(total + 1, unseen),
            credit=0.5,
        ),
        Mistake(
            "the chance of surviving",
            "Yours counts the cards that are safe.",
            like=_rescaled(lambda share, cards: 1 - share),
            credit=0.5,
        ),
        Mistake(
            "a count for a share",
            "Yours counts the right cards. What share of all the unseen cards are they?",
            like=_rescaled(lambda share, cards: share * cards),
            credit=0.5,
        ),
        Mistake(
            "a percentage",
            "A chance runs from 0 to 1.",
            like=_rescaled(lambda share, cards: 100 * share),
            credit=0.75,
        ),
        Mistake(
            "equal cards counted once",
            "Three tens are three chances to go bust.",
            like=lambda total, unseen: _bust_risk(total, [*set(unseen)]),
            credit=0.5,
        ),
        Mistake(
            "equal cards counted once",
            "Three tens are three chances to go bust.",
            like=lambda total, unseen: sum(total + card > 21 for card in set(unseen)) / len(unseen),
            credit=0.5,
        ),
        Mistake(*_WHOLE_DECK, like=_rescaled(lambda share, cards: share * cards / 40), credit=0.5),
        Mistake(*_WHOLE_DECK, like=_rescaled(lambda share, cards: share * cards / 52), credit=0.5),
        Mistake(
            "adds up the cards",
            "Yours adds up the values of the cards that would bust. Each should count as one.",
            like=lambda total, unseen: sum(c for c in unseen if total + c > 21) / len(unseen),
        ),
        Mistake(
            "divides by ten",
            "Ten equally likely cards were the infinite deck. Here only the unseen cards can come.",
            like=_rescaled(lambda share, cards: share * cards / 10),
            credit=0.5,
        ),
        Mistake(
            "rounds down",
            "`//` throws the fraction away, and here the fraction is everything.",
            like=_rescaled(lambda share, cards: int(share)),
            credit=0.5,
        ),
        Mistake(
            "rounds the chance", _ROUNDING, like=_rescaled(lambda s, _: round(s, 2)), credit=0.75
        ),
    ],
    hints=[
        "Every unseen card is as likely to come next as any other.",
        "Count the cards that would take the total over 21, and compare with the number of all.",
        "Fill in the blanks.\n\ndef bust_risk(total, unseen):\n"
        "    busting = [card for card in unseen if ___]\n    return ___ / ___",
    ],
    right=["import numpy\nbust_risk = lambda t, cards: numpy.mean(numpy.array(cards) + t > 21)"],
)

# The unseen cards, and the total that Ben stops at.
_LIMITS = {(3, 3, 3, 8, 9): 19, (2, 3, 9, 10): 13, (2, 2, 4, 4, 5, 5, 9, 9, 9, 10, 10): 17}


@cache
def _stopping(limits: tuple[int, ...]) -> list[str]:
    return [table_of(stop_at(limit)) for limit in limits]


def _observe_ben(answer: Any) -> list[str]:
    made = {unseen: made_by(answer, "ben", {"unseen": unseen}) for unseen in _LIMITS}
    return [observe_strategy(made[unseen], f"`ben({unseen})`") for unseen in _LIMITS]


def _judge_ben(tables: list[str]) -> Wrong | None:
    rights = _stopping(tuple(_LIMITS.values()))
    for unseen, table, right in zip(_LIMITS, tables, rights, strict=True):
        if wrong := compare_tables(table, right, f"your `ben({unseen})`"):
            return wrong
    return None


BEN = Exercise(
    "ben",
    asks="Write `ben(unseen)`, which returns a strategy that hits while its chance of going bust "
    "is below one half.",
    observe=_observe_ben,
    judge=_judge_ben,
    mistakes=[
        Mistake(
            "hits on an even chance",
            "Ben hits only when the chance is below one half. At exactly a half he stays.",
            like=lambda unseen: lambda hand, up: _bust_risk(hand_total(hand), unseen) <= 0.5,
            credit=0.75,
        ),
        Mistake(
            "backwards",
            '`True` means "give me a card", which Ben wants when the danger is small.',
            like=lambda unseen: lambda hand, up: _bust_risk(hand_total(hand), unseen) >= 0.5,
        ),
    ],
    hints=[
        "`ben` has the shape of `stop_at`: it takes one thing, and returns a strategy that "
        "remembers it.",
        "The inner function gets a hand. `bust_risk` wants that hand's total.",
        "Fill in the blanks.\n\ndef ben(unseen):\n    def strategy(hand, opponent_up_card):\n"
        "        return bust_risk(___, ___) < ___\n\n    return ___",
    ],
    wrong=[
        ("built on `bust_risk`", {"card > 21": "card >= 21"}),
        {"0.5": "0.45"},
        {"unseen) <": "range(1, 11)) <"},
    ],
    right=[
        "def ben(unseen): return stop_at(min(t for t in range(22) if bust_risk(t, unseen) >= 0.5))"
    ],
)
BEN = built_on(BEN, [BUST_RISK], {"bust_risk": _bust_risk})

_RATES: list[tuple[list[tuple[int, ...]], str, float]] = [  # (the decks, their story, the rate)
    ([WIN + LOSS * 3 + FREE_WIN], "The deck holds a win, three losses and a free win", 1 / 4),
    ([LOSS + WIN], "The deck holds a loss, and a win on the very last card", 1 / 2),
    (
        [WIN + FREE_WIN, WIN * 2 + LOSS * 2 + FREE_WIN],
        "The two decks hold three wins, two losses and two free wins",
        3 / 5,
    ),
    ([WIN + LOSS * 2], "The deck holds a win and two losses", 1 / 3),
]
_TRIALS = [
    Trial(
        f"earned_rate(lambda unseen: stop_at(16), stop_at(17), {decks})",
        rate,
        ("counter", "house"),
        f"{story}.",
    )
    for decks, story, rate in _RATES
]


def _rating(rate: Callable[[list[list[Game]]], float]) -> Callable[..., float]:
    """An `earned_rate` that works its answer out from the games of each deck."""
    return lambda counter, house, decks: rate([[*deck_games(counter, house, d)] for d in decks])


def _share(
    decks: list[list[Game]],
    wins: Callable[[Game], object] = lambda game: not game.ran_out,
    games: Callable[[Game], object] = lambda game: not game.ran_out,
) -> float:
    """The wins among some of the games, over the number of some. The defaults are right."""
    every = [game for deck in decks for game in deck]
    return sum(game.result for game in filter(wins, every)) / len([*filter(games, every)])


_FREE = "counts the free wins", "A game that ran out says nothing about the strategy. Leave it out."
_ONE_DECK = (
    "one deck only",
    "The tallies should run over all the decks. Is a `return` inside the loop, or do they start "
    "afresh with each deck?",
)
_AS_A_SHARE = "a count for a share", "Return the wins as a share of the games, from 0 to 1."


EARNED_RATE = Exercise(
    "earned_rate",
    asks="Write `earned_rate(counter, house, decks)`: of all the games in these decks that did not "
    "run out, the share that the player won.",
    points=2,
    examples=Trials(_TRIALS, helpers=noting_seats, process=asks_both_seats),
    mistakes=[
        Mistake(*_FREE, like=_rating(lambda decks: _share(decks, wins=bool, games=bool))),
        Mistake(*_FREE, like=_rating(lambda decks: _share(decks, wins=bool))),
        Mistake(
            "free wins counted as losses",
            "A game that ran out is left out altogether: from the games as well as from the wins.",
            like=_rating(lambda decks: _share(decks, games=bool)),
            credit=0.5,
        ),
        Mistake(*_AS_A_SHARE, like=_rating(lambda decks: 100 * _share(decks)), credit=0.5),
        Mistake(
            *_AS_A_SHARE,
            when=lambda rates: rates == [1, 1, 3, 1],
            credit=0.5,
            example={" / len(results)": ""},
        ),
        Mistake(
            "drops every last game",
            "A deck's last game may end properly, on the last card. `game.ran_out` tells.",
            like=_rating(lambda decks: _share([games[:-1] for games in decks])),
            credit=0.5,
        ),
        Mistake(*_ONE_DECK, like=_rating(lambda decks: _share(decks[:1])), credit=0.5),
        Mistake(*_ONE_DECK, like=_rating(lambda decks: _share(decks[-1:])), credit=0.5),
        Mistake(
            "rounds the share", _ROUNDING, like=_rating(lambda d: round(_share(d), 2)), credit=0.75
        ),
        Mistake(
            "an average of the decks' rates",
            "Decks hold different numbers of finished games. Add up all wins and all games, "
            "and divide once.",
            like=_rating(lambda decks: sum(_share([games]) for games in decks) / len(decks)),
            credit=0.5,
        ),
    ],
    hints=[
        "`deck_games(counter, house, deck)` gives the games of one deck. Each has a `.result` and "
        "a `.ran_out`.",
        "Collect the results of the games that did not run out, from every deck, in one list. "
        "A result is 1 or 0.",
        "Fill in the blanks.\n\ndef earned_rate(counter, house, decks):\n    results = []\n"
        "    for deck in decks:\n        for game in ___:\n            if ___:\n"
        "                results.append(___)\n    return ___ / ___",
    ],
    wrong=[("never asks the `house`", {"(counter, house, deck)": "(counter, stop_at(17), deck)"})],
    right=[{"sum(results) / len(results)": "statistics.mean(results)"}],
)
