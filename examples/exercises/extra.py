"""An instructor's own exercise."""

from twentyone import hand_total, make_hand
from twentyone.exercises import Exercise, Mistake

Exercise(
    "bust_cards",
    asks="Write `bust_cards(hand)`: how many of the ten cards would bust the hand.",
    cases=[
        ((make_hand(5, 12),), 1),
        ((make_hand(5, 16),), 5),
        ((make_hand(10, 21),), 10),
        ((make_hand(4, 4),), 0),
    ],
    points=2,
    mistakes=[
        Mistake(
            "goes below zero",
            "A small hand is safe from every card, but a count is never negative.",
            like=lambda hand: hand_total(hand) - 11,
            credit=0.5,
        ),
    ],
    hints=[
        "Try each card from 1 to 10 in turn, and count.",
        "Fill in the blanks.\n\ndef bust_cards(hand):\n    return sum(___ > 21 for card in ___)",
    ],
)
