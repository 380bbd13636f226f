"""Chapter 4: cards, card sets and hands, each behind a constructor and selectors."""

from twentyone.exercises._04_cards._aces import BEST_TOTAL
from twentyone.exercises._04_cards._cards import DEAL_CARD, MAKE_CARD, MAKE_CARD_SET
from twentyone.exercises._04_cards._hands import HAND_ADD_CARD, MAKE_HAND
from twentyone.exercises._04_cards._reckless import RECKLESS
from twentyone.exercises._04_cards._suits import SUIT_STRATEGY

EXERCISES = (
    MAKE_CARD,
    MAKE_CARD_SET,
    MAKE_HAND,
    HAND_ADD_CARD,
    DEAL_CARD,
    BEST_TOTAL,
    SUIT_STRATEGY,
    RECKLESS,
)
