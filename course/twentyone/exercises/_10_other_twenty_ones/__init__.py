"""Chapter 10: one best total for all games, old combinators in new ones, and one's own game.

`twentyone.variants` is imported only where it is used, so that the first check stays instant.
"""

from twentyone.exercises._10_other_twenty_ones._own_game import MY_VARIANT
from twentyone.exercises._10_other_twenty_ones._tile_strategies import COLLECTOR, SOFT_BELOW
from twentyone.exercises._10_other_twenty_ones._totals import BEST_OF, POSSIBLE_TOTALS
from twentyone.exercises._10_other_twenty_ones._values import PUB_VALUES, TILE_VALUES

EXERCISES = (POSSIBLE_TOTALS, BEST_OF, PUB_VALUES, TILE_VALUES, SOFT_BELOW, COLLECTOR, MY_VARIANT)
