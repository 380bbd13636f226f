"""Chapter 6: a deck that runs out, passed from call to call, and Ben's count."""

from twentyone.exercises._06_finite_deck._counting import BEN, BUST_RISK, EARNED_RATE
from twentyone.exercises._06_finite_deck._deck import PLAY_DECK
from twentyone.exercises._06_finite_deck._game import TWENTY_ONE_FINITE
from twentyone.exercises._06_finite_deck._hand import PLAY_HAND_FINITE

EXERCISES = (PLAY_HAND_FINITE, TWENTY_ONE_FINITE, PLAY_DECK, EARNED_RATE, BUST_RISK, BEN)
