"""The small steps of chapter 6b: delaying, remembering, and making and reading a stream."""

from collections.abc import Sequence
from itertools import cycle

from twentyone.chapters.ch06b_streams import streams
from twentyone.exercises import Exercise, Mistake
from twentyone.game import Deal

head, tail = streams.head, streams.tail  # for the examples


def dealing(cards: Sequence[int]) -> Deal:
    """The notebook's dealer, who says each card that she deals."""
    remaining = cycle(cards)

    def deal_aloud() -> int:
        card = next(remaining)
        print("dealing", card)
        return card

    return deal_aloud


def stream_of(cards: Sequence[int]) -> streams.Stream:
    return streams.stream_from(dealing(cards))


def _dealing_at_once(deal: Deal) -> Deal:
    total = deal() + deal()
    return lambda: total


TWO_CARDS_LATER = Exercise(
    "two_cards_later",
    asks="Write `two_cards_later(deal)`, which returns a function that deals two cards.",
    points=0,
    since="1.2.0",
    examples="""
        >>> later = two_cards_later(dealing([9, 4, 7, 1]))
        >>> later()
        dealing 9
        dealing 4
        13
        >>> later()
        dealing 7
        dealing 1
        8
        """,
    mistakes=[
        Mistake(
            "deals too early",
            "Yours deals as soon as `two_cards_later` is called. The calls of `deal` must stand "
            "inside the function that you return.",
            like=_dealing_at_once,
        )
    ],
    hints=[
        "Write the expression that deals two cards and adds them. Then delay the whole of it.",
        "Both calls of `deal` must stand after the colon.\n\n    return lambda: ___ + ___",
    ],
    wrong=[
        {"return lambda: deal() + deal()": "total = deal() + deal(); return lambda: total"},
        {"deal() + deal()": "2 * deal()"},
    ],
)

ONE_CARD_LATER = Exercise(
    "one_card_later",
    asks="Write `one_card_later(deal)`, which returns a function that deals only once.",
    points=0,
    since="1.2.0",
    examples="""
        >>> get_card = one_card_later(dealing([9, 4]))
        >>> get_card()
        dealing 9
        9
        >>> get_card()
        9
        >>> one_card_later(dealing([7]))()
        dealing 7
        7
        """,
    hints=[
        "`get_card` should call `deal` only while it has no card. How can it tell?",
        "Fill in the blanks.\n\n        nonlocal card\n        if card is ___:\n"
        "            card = ___()",
    ],
    wrong=[{"if card is None": "if True"}, {"card = None": "card = deal()"}],
)

DOUBLING_STAKES = Exercise(
    "doubling_stakes",
    asks="Write `doubling_stakes(stake)`, the stream in which each item is twice the one before.",
    points=0,
    since="1.2.0",
    examples=[
        ">>> head(doubling_stakes(5))\n5",
        ">>> head(tail(doubling_stakes(5)))\n10",
        ">>> head(tail(tail(doubling_stakes(3))))\n12",
        ">>> head(tail(tail(tail(doubling_stakes(5)))))\n40",
    ],
    hints=[
        "The stream from 5 is 5, 10, 20, and so on. Its tail is 10, 20, 40, and so on. Which call "
        "of `doubling_stakes` makes that? (`make_stream` uses your `delay`, so check that first.)",
        "Follow `numbers_from`.\n\n    return make_stream(stake, lambda: doubling_stakes(2 * ___))",
    ],
    wrong=[{"make_stream(stake,": "make_stream(2 * stake,"}],
)

STREAM_ITEM_AT = Exercise(
    "stream_item_at",
    asks="Write `stream_item_at(place, stream)`, which gives one item and forces none after it.",
    points=0,
    since="1.2.0",
    examples=[
        ">>> stream_item_at(0, stream_of([9, 4, 7]))\ndealing 9\n9",
        ">>> stream_item_at(1, stream_of([9, 4, 7]))\ndealing 9\ndealing 4\n4",
        ">>> stream_item_at(2, stream_of([9, 4, 7]))\ndealing 9\ndealing 4\ndealing 7\n7",
    ],
    hints=[
        "Take the `tail` once for each item that comes before the one that you want. Then that "
        "item is the `head`.",
        "Fill in the blanks.\n\n    for _ in range(place):\n        stream = ___(stream)\n"
        "    return ___(stream)",
    ],
    wrong=[{"range(place)": "range(place + 1)"}],
)
