"""Chapter 5: fresh decks, and shuffles as functions from a deck to a deck."""

from twentyone.exercises._05_shuffles._fresh import FRESH_DECK, FRESH_DECK_WITH_FACES
from twentyone.exercises._05_shuffles._perfect import CUT, SHUFFLE
from twentyone.exercises._05_shuffles._random import RANDOM_SHUFFLE
from twentyone.exercises._05_shuffles._repeated import REPEATED

EXERCISES = (FRESH_DECK, FRESH_DECK_WITH_FACES, CUT, SHUFFLE, REPEATED, RANDOM_SHUFFLE)
