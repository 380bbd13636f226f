"""What the student is asked to predict in this chapter."""

from twentyone import odds
from twentyone.chapters.ch07_exact_odds.chances import CARDS, final_chances
from twentyone.exercises import Prediction, table_of
from twentyone.strategies import stop_at


def _questions(total: int) -> int:
    """How often stop_at(17) is asked in the whole tree below this total."""
    if total >= 17:
        return 1 if total <= 21 else 0
    return 1 + sum(_questions(total + card) for card in CARDS)


def _surprises() -> int:
    pairs = zip(table_of(odds.best_response(stop_at(16))), table_of(stop_at(17)), strict=True)
    return sum(best != plain for best, plain in pairs)


PREDICTIONS = (
    Prediction(
        "ending_on_18",
        happens=lambda: final_chances(stop_at(17), 10, 15, 5)[18],
        why="There are two ways to 18: a 3, with the chance 0.1, or a 1 and then a 2, with the "
        "chance 0.1 × 0.1.",
        guesses={
            0.1: "That is for one card, but a hand of 16 draws again.",
            0.12: "That counts a 2 and then a 1, but a hand of 17 stays.",
        },
    ),
    Prediction(
        "memoized_from_outside",
        happens=lambda: _questions(10),
        why="Nothing is saved, because only the outermost call goes through the table. Inside, "
        "the name `hand_outcomes` still means the function that remembers nothing.",
        guesses={12: "That is what we want: one question for each hand."},
    ),
    Prediction(
        "best_reply_surprises",
        happens=_surprises,
        why="Of all the strategies there are, the best against this house is exactly "
        "`stop_at(17)`, which looks at neither up card. The same is true against a house that "
        "stops at 15. Louis's napkin of special cases was beaten by one line from chapter 2.",
    ),
)
