"""Chapter 8: casino blackjack, from soft totals to what a rule costs."""

from twentyone.exercises._08_blackjack._dealer import DEALER_OUTCOMES, MAKE_DEALER
from twentyone.exercises._08_blackjack._naturals import NATURAL_CHANCE, SIX_TO_FIVE_COST
from twentyone.exercises._08_blackjack._totals import BLACKJACK_TOTAL, IS_SOFT
from twentyone.exercises._08_blackjack._values import HIT_VALUE, STAND_VALUE

EXERCISES = (
    IS_SOFT,
    BLACKJACK_TOTAL,
    MAKE_DEALER,
    DEALER_OUTCOMES,
    STAND_VALUE,
    HIT_VALUE,
    NATURAL_CHANCE,
    SIX_TO_FIVE_COST,
)
