"""What the student is asked to foresee in chapter 5."""

from twentyone.decks import riffle_distance, rising_sequence_chances
from twentyone.exercises import Prediction

PREDICTIONS = (
    Prediction(
        "deck_of_40",
        happens=lambda: next(shuffles for shuffles in range(1, 40) if 2**shuffles % 39 == 1),
        why="Now the places wrap around at 39. Place 1 goes to 2, 4, 8, 16, 32, 25, 11, 22, 5, 10, "
        "20 and at last to 1.",
        guesses=dict.fromkeys((6, 7), "A smaller deck need not come home sooner."),
    ),
    Prediction(
        "mixed_sequences",
        happens=lambda: float(sum(n * p for n, p in rising_sequence_chances(None).items())),
        within=1.5,
        why="Card 1 starts one. Each of the other 51 starts another if it lies above the card "
        "numbered one less, and it does so half of the time.",
        guesses={52: "Only a deck in exactly reverse order has so many."},
    ),
    Prediction(
        "five_riffles",
        happens=lambda: riffle_distance(5),
        within=0.08,
        why="The distance does not fall steadily. For four riffles it hardly moves, the fifth "
        "lowers it a little, and then it falls fast. The seventh is the first to bring it below "
        "one half, and from there each further riffle about halves it.",
        guesses={0.5: "That takes between six and seven."},
    ),
)
