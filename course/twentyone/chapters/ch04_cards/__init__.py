"""Chapter 4: cards, card sets and hands, each behind a constructor and selectors."""

from twentyone.chapters.ch04_cards import steps
from twentyone.chapters.ch04_cards.aces import BEST_TOTAL
from twentyone.chapters.ch04_cards.cards import DEAL_CARD, MAKE_CARD, MAKE_CARD_SET
from twentyone.chapters.ch04_cards.hands import HAND_ADD_CARD, MAKE_HAND
from twentyone.chapters.ch04_cards.predictions import PREDICTIONS as PREDICTIONS
from twentyone.chapters.ch04_cards.reckless import RECKLESS
from twentyone.chapters.ch04_cards.suits import SUIT_STRATEGY

TITLE = "Cards"
EXERCISES = (
    MAKE_CARD,
    steps.VALUES_OF_CARDS,
    MAKE_CARD_SET,
    MAKE_HAND,
    HAND_ADD_CARD,
    DEAL_CARD,
    BEST_TOTAL,
    SUIT_STRATEGY,
    RECKLESS,
)
