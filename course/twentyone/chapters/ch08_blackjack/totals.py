"""Soft hands and their totals."""

from twentyone.exercises import Exercise, Mistake

Cards = tuple[int, ...]

_ONLY_JUST = (
    "An ace may count 11 even if that makes exactly 21. Look at your boundary, and remember that "
    "the sum has the ace in it as 1 already."
)

IS_SOFT = Exercise(
    "is_soft",
    asks="Write `is_soft(cards)`: can an ace in this hand count 11 without busting it?",
    library=["twentyone.blackjack.engine.hands:is_soft"],
    cases=[
        *[((cards,), False) for cards in [(10, 6), (2, 3), (5, 6)]],
        *[((cards,), True) for cards in [(1, 6), (6, 1), (1, 1), (1, 10), (1,), (2, 1, 3)]],
        *[((cards,), False) for cards in [(1, 6, 10), (1, 5, 6), (10, 1, 1), (9, 2, 1, 7, 1)]],
        *[((cards,), True) for cards in [(1, 1, 1, 6), (5, 5, 1), (1, 9, 1)]],
        (((1, 10, 10, 5),), False),
    ],
    mistakes=[
        Mistake(
            "any ace is soft",
            "Holding an ace is not enough. There must be room for it to count 11.",
            like=lambda cards: 1 in cards,
        ),
        Mistake(
            "off by one", _ONLY_JUST, like=lambda cards: 1 in cards and sum(cards) < 11, credit=0.5
        ),
        Mistake(
            "every ace as 11",
            "Two aces as 11 are 22, so at most one ever counts 11. The others stay 1.",
            like=lambda cards: 1 in cards and sum(cards) + 10 * cards.count(1) <= 21,
        ),
    ],
    wrong=[{"1 in": "11 in"}, {"+ 10 <= 21": "<= 12"}],
    right=[{"+ 10 <= 21": "< 12"}],
    hints=[
        "Two things must be true: one about which cards are there, and one about their sum.",
        "`sum(cards)` counts every ace as 1. Counting one of them as 11 adds how much?",
        "Fill in the blanks.\n\ndef is_soft(cards):\n    return ___ in cards and ___ <= 21",
    ],
)


def _ace_settled_on_arrival(cards: Cards) -> int:
    points = 0
    for card in cards:
        points += 11 if card == 1 and points + 11 <= 21 else card
    return points


BLACKJACK_TOTAL = Exercise(
    "blackjack_total",
    asks="Write `blackjack_total(cards)`, in which an ace counts 11 unless that busts the hand.",
    library=["twentyone.blackjack.engine.hands:total"],
    cases=[
        (((10, 6),), 16),
        (((2, 3),), 5),
        (((1, 6),), 17),
        (((1, 10),), 21),
        (((1, 1),), 12),
        (((1, 5, 6),), 12),
        (((1, 6, 10),), 17),
        (((10, 1, 1),), 12),
        (((10, 9, 5),), 24),
        (((1, 1, 1, 6),), 19),
        (((9, 2, 1, 7, 1),), 20),
        (((1, 10, 10, 5),), 26),
    ],
    mistakes=[
        Mistake("an ace is always 1", "In a soft hand one ace counts 11.", like=lambda c: sum(c)),
        Mistake(
            "an ace is settled when it arrives",
            "An ace that came as 11 must drop to 1 when a later card needs the room. "
            "Decide once, for the whole hand.",
            like=_ace_settled_on_arrival,
        ),
        Mistake(
            "off by one",
            _ONLY_JUST,
            like=lambda cards: sum(cards) + (10 if 1 in cards and sum(cards) < 11 else 0),
            credit=0.5,
        ),
        Mistake(
            "an ace is always 11",
            "An ace counts 11 only while that does not bust the hand.",
            like=lambda cards: sum(cards) + (10 if 1 in cards else 0),
        ),
        Mistake(
            "adds 11 to an ace already counted",
            "The ace is in the sum as 1 already. How much more is it as 11?",
            like=lambda cards: sum(cards) + (11 if 1 in cards and sum(cards) <= 11 else 0),
            credit=0.5,
        ),
    ],
    wrong=[
        {"is_soft(cards)": "is_soft"},
        ("library", "from twentyone import blackjack as b\nblackjack_total = lambda c: b.total(c)"),
    ],
    hints=[
        "Start from the sum with every ace as 1. When is the total more than that?",
        "`is_soft` tells you when. At most one ace ever counts 11.",
        "Fill in the blanks.\n\ndef blackjack_total(cards):\n"
        "    return sum(cards) + (___ if ___ else 0)",
    ],
)
