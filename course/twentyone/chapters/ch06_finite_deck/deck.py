"""Games until the deck is gone."""

from collections.abc import Callable
from functools import partial
from typing import Any

from twentyone import finite
from twentyone.chapters.ch05_shuffles.decks import Kind, on_either_kind
from twentyone.chapters.ch06_finite_deck.game import TWENTY_ONE_FINITE
from twentyone.chapters.ch06_finite_deck.hand import PLAY_HAND_FINITE
from twentyone.chapters.ch06_finite_deck.rigged import (
    ERRORS,
    FREE_WIN,
    LOSS,
    WIN,
    asks_both_seats,
    noting_seats,
    pair_from,
)
from twentyone.chapters.trials import Trial, Trials
from twentyone.exercises import Exercise, Mistake, built_on

_SCORES = {  # for each deck, the wins and the games
    LOSS: (0, 1),
    WIN + LOSS: (1, 2),
    WIN + WIN + LOSS: (2, 3),
    LOSS + FREE_WIN: (1, 2),
    (*LOSS, 7): (1, 2),
    (): (0, 0),
    (10, 10, 6, 6, 2): (0, 1),  # with the seats swapped, the player would go bust
    tuple(sorted([*range(1, 11)] * 4)): (2, 6),
}
_TRIALS = [
    Trial(
        f"play_deck(stop_at(16), stop_at(17), {deck})",
        (wins, games),
        ("player", "house") if games > 5 else None,
        f"The player wins {wins} of {games}.",
    )
    for deck, (wins, games) in _SCORES.items()
]


def _played_by(play_deck: Any, kind: Kind, player: Any, house: Any, deck: Any) -> Any:
    play = partial(play_deck, player, house)
    return tuple(pair_from(play, deck, kind, "the wins and the games"))


def _scoring(
    score: Callable[[int, int], Any] = lambda *score: score, fewest: int = 1
) -> Callable[..., Any]:
    """A `play_deck` that plays while `fewest` cards are left, and returns `score(wins, games)`."""

    def play(player: Any, house: Any, deck: Any) -> Any:
        results = []
        while len(deck) >= fewest:
            result, deck = finite.twenty_one_finite(player, house, deck)
            results.append(result)
        return score(sum(results), len(results))

    return play


_TO_THE_END = "As long as even one card is left, another game starts, and it counts."


PLAY_DECK = Exercise(
    "play_deck",
    asks="Write `play_deck(player, house, deck)`: play until the deck is gone, and return the "
    "player's wins and the number of games.",
    points=2,
    library=[finite.play_deck, finite.deck_games],
    examples=Trials(_TRIALS, helpers=noting_seats, process=asks_both_seats),
    mistakes=[
        Mistake(
            "pair swapped",
            "The wins come first, the games second.",
            like=_scoring(lambda wins, games: (games, wins)),
            credit=0.5,
        ),
        Mistake(
            "losses for games",
            "The second number counts every game, won or lost.",
            like=_scoring(lambda wins, games: (wins, games - wins)),
            credit=0.5,
        ),
        Mistake(
            "counts the house's wins",
            "A game gives 1 when the player wins.",
            like=_scoring(lambda wins, games: (games - wins, games)),
            credit=0.5,
        ),
        Mistake(
            "a game on an empty deck",
            "No game starts when no card is left. Look at the deck before each game, the first "
            "one too.",
            like=_scoring(lambda wins, games: (wins, games) if games else (1, 1)),
            credit=0.75,
        ),
        Mistake("stops before the deck is gone", _TO_THE_END, like=_scoring(fewest=2), credit=0.75),
        Mistake("stops before the deck is gone", _TO_THE_END, like=_scoring(fewest=4), credit=0.75),
        Mistake(
            "seats swapped",
            "`twenty_one_finite` takes the player's strategy first.",
            like=lambda player, house, deck: _scoring()(house, player, deck),
            credit=0.5,
        ),
        *ERRORS,
    ],
    hints=[
        "Each game gives you a result, and the deck for the next game.",
        "Three things change from game to game: the wins, the games and the deck. An empty deck "
        "counts as false.",
        "Fill in the blanks.\n\ndef play_deck(player, house, deck):\n    wins = games = 0\n"
        "    while ___:\n        result, deck = ___\n        wins += ___\n        games += ___\n"
        "    return wins, games",
    ],
    wrong=[
        ("plays the same cards again", {"result, deck =": "result, rest ="}),
        ("never asks the `player`", {"finite(player, house": "finite(stop_at(16), house"}),
        {"    return wins, games": "        return wins, games"},
        {"wins + result": "result"},
    ],
    right=["from twentyone.finite import twenty_one_finite"],
)
PLAY_DECK = built_on(
    on_either_kind(PLAY_DECK, _played_by),
    [PLAY_HAND_FINITE, TWENTY_ONE_FINITE],
    {"twenty_one_finite": finite.twenty_one_finite},
)
