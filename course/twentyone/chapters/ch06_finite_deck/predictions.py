"""What the student is asked to foresee in chapter 6."""

import random

from twentyone.decks import Deck, fresh_deck, fresh_deck_with_faces
from twentyone.exercises import Prediction
from twentyone.finite import Counter, deck_games
from twentyone.game import hand_total, make_new_hand, play_hand
from twentyone.strategies import stop_at


def _second_total() -> int:
    deal = iter([10, 7, 2, 3, 9, 5]).__next__
    play_hand(stop_at(17), make_new_hand(4), 10, deal)
    return hand_total(play_hand(stop_at(17), make_new_hand(4), 10, deal))


def _rate(counter: Counter, house: int, fresh: Deck, free_wins: bool = False) -> float:
    """The share of wins on the notebook's own 5,000 decks."""
    rng = random.Random(21)
    decks = [rng.sample(fresh, len(fresh)) for _ in range(5000)]
    games = [game for deck in decks for game in deck_games(counter, stop_at(house), deck)]
    results = [game.result for game in games if free_wins or not game.ran_out]
    return sum(results) / len(results)


def _bens_lead() -> float:
    """Fewer than half of the unseen cards bust Ben exactly when the middle one does not."""
    ben = _rate(lambda unseen: stop_at(22 - unseen[len(unseen) // 2]), 17, fresh_deck_with_faces())
    return round(100 * (ben - _rate(lambda unseen: stop_at(17), 17, fresh_deck_with_faces())), 1)


PREDICTIONS = (
    Prediction(
        "same_call_twice",
        happens=_second_total,
        why="The first call took the 10 and the 7 off the pile, so the second gets 2, 3 and 9. "
        "What a call does now depends on everything that happened before it.",
        guesses={21: "It is the same line, but no longer the same pile."},
    ),
    Prediction(
        "whole_decks",
        happens=lambda: _rate(lambda unseen: stop_at(17), 16, fresh_deck(), free_wins=True),
        within=0.02,
        why='"More than half!" says Louis, reaching for next month\'s dinner money. But nobody has '
        "counted a single card yet. The gain comes from the rule about running out.",
        guesses={0.45: "The cards are indeed much the same, but one rule is new."},
    ),
    Prediction(
        "bens_lead",
        happens=_bens_lead,
        within=1,
        why="Ben is delighted. He stops sooner when the deck is rich in tens, and so busts less.",
        guesses={10: "That is far too high: the count seldom changes a decision that matters."},
    ),
)
