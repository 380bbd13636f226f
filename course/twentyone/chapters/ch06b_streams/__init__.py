"""Chapter 6b: promises, endless streams, and Python's generators."""

from twentyone.chapters.ch06b_streams import steps
from twentyone.chapters.ch06b_streams.laziness import (
    ALL_GAMES,
    DELAY,
    ENDLESS_SHOE,
    GAME_RESULTS,
    RUNNING_SHARE,
    STREAM_KEEP,
    STREAM_MAP,
    STREAM_TAKE,
)
from twentyone.chapters.ch06b_streams.streams import items, stream_from
from twentyone.exercises import Prediction

TITLE = "Streams"
EXERCISES = (
    steps.TWO_CARDS_LATER,
    steps.ONE_CARD_LATER,
    DELAY,
    steps.DOUBLING_STAKES,
    ENDLESS_SHOE,
    steps.STREAM_ITEM_AT,
    STREAM_TAKE,
    STREAM_MAP,
    STREAM_KEEP,
    ALL_GAMES,
    RUNNING_SHARE,
    GAME_RESULTS,
)


def _cards_forced() -> int:
    cards = [3, 8, 2, 5, 9, 10, 1, 7]
    remaining = iter(cards)
    busts = (card for card in items(stream_from(remaining.__next__)) if 15 + card > 21)
    next(busts), next(busts)
    return len(cards) - len(list(remaining))


def _second_sum() -> int:
    cards = (card for card in [9, 4, 7])
    sum(cards)
    return sum(cards)


PREDICTIONS = (
    Prediction(
        "cards_forced",
        happens=_cards_forced,
        why="Each stage asks the one before it for just one item at a time. The second bust "
        "comes with the 9, and nothing after that is ever dealt.",
        guesses={
            2: "Two are kept, but those that were thrown away had to be dealt too.",
            8: "Lists would do each stage in full before the next. Streams do not.",
        },
    ),
    Prediction(
        "second_sum",
        happens=_second_sum,
        why="The first `sum` used the generator up, and the sum of no cards is 0.",
        guesses={20: "That is the first sum. A stream remembers its items; a generator does not."},
    ),
)
