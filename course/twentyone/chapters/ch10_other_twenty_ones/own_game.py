"""A student's own game. Its rules are theirs, so it is judged only on being fit to measure."""

from collections.abc import Callable
from math import isfinite
from numbers import Real
from random import Random
from typing import Any

from twentyone.cards import best_total, full_deck
from twentyone.exercises import Exercise, Unfit, Wrong, as_function, forgot_to_return, shown, trying
from twentyone.game import Strategy, hand_total, make_hand, twenty_one
from twentyone.strategies import stop_at

_GAMES = 100
_STOPS = (17, 8, 13, 20, 28)  # a game of one's own may have another limit than 21
_MOST_QUESTIONS = 1000  # in one game


def _careful(strategy: Strategy) -> Strategy:
    """The strategy, for one game, minding what it is shown and how often."""
    questions = 0

    def decide(*shown_to_it: Any) -> bool:
        nonlocal questions
        questions += 1
        if questions > _MOST_QUESTIONS:
            raise Unfit(
                f"One game asked for a decision {_MOST_QUESTIONS:,} times, and had not ended.",
                "a game that never ends",
                "A strategy may hit for ever. Does each hit add a card, and does a bust stop it?",
            )
        if not _is_question(shown_to_it):
            raise Unfit(
                f"Yours calls a strategy with {shown(shown_to_it)}.",
                "not a hand and a card",
                "Strategies expect two arguments: a hand, which `make_hand` builds, and a number "
                "for the opponent's up card (0 if none shows).",
            )
        return strategy(*shown_to_it)

    return decide


def _is_question(arguments: tuple[Any, ...]) -> bool:
    try:
        hand, up_card = arguments
        return isinstance(hand_total(hand), Real) and isinstance(up_card, Real)
    except (TypeError, ValueError, LookupError):
        return False


def _gains(game: Callable[..., Any], player: Strategy) -> list[float]:
    gains = []
    for seed in range(_GAMES):
        gain = game(_careful(player), _careful(stop_at(17)), Random(seed))
        if gain is None:
            raise forgot_to_return("In one game, yours")
        if not (isinstance(gain, Real) and isfinite(gain)):
            raise Unfit(
                f"In one game, yours returns {shown(gain)}; it should return a number.",
                "not a gain",
                "Return what the player gains, such as 1, or -1 for a loss, or 0 for a draw.",
            )
        gains.append(float(gain))
    return gains


def _observe(answer: Any) -> dict[str, Any]:
    game = as_function(answer, "player", "banker", "rng")
    runs = {}
    for n in _STOPS:
        trying(f"`my_variant(stop_at({n}), stop_at(17), rng)`")
        runs[str(n)] = _gains(game, stop_at(n))
    again = _gains(game, stop_at(_STOPS[0]))
    trying("a player who always hits")
    _gains(game, lambda hand, opponent_up_card: True)
    return {"runs": runs, "again": again}


def _classic(player: Strategy, banker: Strategy, rng: Random) -> int:
    return 1 if twenty_one(player, banker, lambda: rng.randint(1, 10)) else -1


def _plain_game(player: Strategy, banker: Strategy, rng: Random) -> int:
    """The chapter's example, card for card."""
    deck = list(full_deck())
    rng.shuffle(deck)

    def draw(strategy: Strategy) -> int:
        points = [deck.pop().points]
        while (total := best_total(points)) <= 21 and strategy(make_hand(points[0], total), 0):
            points.append(deck.pop().points)
        return total

    mine = draw(player)
    if mine > 21:
        return -1
    theirs = draw(banker)
    return 1 if theirs > 21 or mine > theirs else -1


def _judge(seen: dict[str, Any]) -> Wrong | None:
    runs = [seen["runs"][str(n)] for n in _STOPS]
    gains = [gain for run in runs for gain in run]
    if all(len(set(run)) == 1 for run in runs):
        return Wrong(f"With the same strategies, {_GAMES} games all end alike. Does it use `rng`?")
    if seen["again"] != runs[0]:
        return Wrong(
            "Played twice with the same strategies and the same `rng`, yours ends differently.",
            mistake="chance that is not from rng",
            advice="Take every card from `rng`, not from `random` or `deal`, and start each game "
            "with a new deck. Only then can two strategies be tried on the same cards.",
            credit=0.5,
        )
    if all(run == runs[0] for run in runs):
        return Wrong(
            f"The player gets the same results with `stop_at` {min(_STOPS)} and {max(_STOPS)}."
        )
    if min(gains) >= 0 or max(gains) <= 0:
        return Wrong(
            f"In {len(gains)} games the player never {'lost' if min(gains) >= 0 else 'won'}.",
            mistake="only one side can win",
            advice="The result is the player's gain: above 0 for a win, below 0 for a loss. "
            "(`twenty_one` gives 0 for a loss, which here would be a draw.)",
            credit=0.5,
        )
    for name, known in (("`plain_game`", _plain_game), ("the game of chapter 1", _classic)):
        if all(run == _gains(known, stop_at(n)) for n, run in zip(_STOPS, runs, strict=True)):
            return Wrong(
                f"In {len(gains)} games yours always ended just as {name} does.",
                mistake="no new rule",
                advice="Change something that comes up often: the cards, a prize, who wins a tie.",
            )
    return None


MY_VARIANT = Exercise(
    "my_variant",
    asks="Write `my_variant(player, banker, rng)`, which plays one hand of a twenty-one of your "
    "own and returns the player's gain.",
    points=3,
    observe=_observe,
    judge=_judge,
    wrong=[
        ("not from rng", {"rng.shuffle(deck)": "__import__('random').shuffle(deck)"}),
        ("all end alike", {"rng.shuffle(deck)": "pass"}),
        ("the same results", {"draw(player,": "draw(banker,"}),
        ("only one side", {"return -1": "return 0", "else -1": "else 0"}),
        ("not a gain", {"return 0 if": "return 'draw' if"}),
        ("not a hand and a card", "my_variant = lambda player, banker, rng: player(12, 0)"),
        ("never ends", {"    deck =": "    while player(make_hand(1, 1), 0): pass\n    deck ="}),
        ("no new rule", {'(0, 7) if card.rank == "7" else ': "", "2 if": "1 if", "0 if": "-1 if"}),
    ],
    hints=[
        "Start from `plain_game`, and change one rule: the deck, what a card counts, "
        "who wins a tie, or what a win pays.",
        "Fill in the blanks.\n\ndef my_variant(player, banker, rng):\n    deck = list(___)\n"
        "    rng.shuffle(deck)\n    mine = draw(player, deck, ___)\n    if ___:\n"
        "        return -1\n    theirs = draw(banker, deck, ___)\n    return ___",
    ],
)
