"""The small steps of chapter 3: a first combinator, and two first tests."""

from twentyone.exercises import Exercise, Mistake
from twentyone.game import hand_total, hand_up_card, make_hand, stupid_strategy  # noqa: F401
from twentyone.strategies import stop_at  # noqa: F401

WITH_A_LIMIT = Exercise(
    "with_a_limit",
    asks="Write `with_a_limit(limit, strategy)`, which returns a strategy that stays on the limit.",
    points=0,
    since="1.2.0",
    examples=[
        ">>> with_a_limit(18, stop_at(21))(make_hand(10, 19), 5)\nFalse",
        ">>> with_a_limit(18, stop_at(21))(make_hand(10, 18), 5)\nFalse",
        ">>> with_a_limit(18, stop_at(21))(make_hand(10, 17), 5)\nTrue",
        ">>> with_a_limit(18, stop_at(12))(make_hand(10, 15), 5)\nFalse",
        ">>> with_a_limit(14, stupid_strategy)(make_hand(2, 13), 9)\nTrue",
        ">>> with_a_limit(14, stupid_strategy)(make_hand(9, 13), 2)\nFalse",
        ">>> with_a_limit(14, stupid_strategy)(make_hand(2, 14), 9)\nFalse",
    ],
    hints=[
        "Below the limit, the inner function asks `strategy`, as `contrary` does. The outer "
        "function returns the inner one, and does not call it.",
        "The last two blanks have these shapes.\n\n        return strategy(___, ___)\n\n"
        "    return ___  # the name of the inner function",
    ],
    wrong=[{">= limit": "> limit"}, {"return strategy(hand, opponent_up_card)": "return True"}],
)

IS_BUST_WORKS = Exercise(
    "is_bust_works",
    asks="Write `is_bust_works(candidate)`, which tells a right `is_bust` from a wrong one.",
    points=0,
    since="1.2.0",
    examples=[
        ">>> is_bust_works(lambda total: total > 21)\nTrue",
        ">>> is_bust_works(lambda total: total >= 22)\nTrue",
        ">>> is_bust_works(lambda total: True)\nFalse",
        ">>> is_bust_works(lambda total: False)\nFalse",
        ">>> is_bust_works(lambda total: total >= 21)\nFalse",
        ">>> is_bust_works(lambda total: total > 22)\nFalse",
    ],
    mistakes=[
        Mistake(
            "an assert for an answer",
            "A failed `assert` stops the program. This test should return `False` instead.",
            error="^AssertionError",
            example={"return False": "assert False"},
        ),
        Mistake(
            "an edge that is not tried",
            "The candidate in this case is wrong for just one total, and your test does not try "
            "that total. Which is it?",
            when=lambda results: results[:4] == [True, True, False, False],
            example={"(21, False), ": ""},
        ),
    ],
    hints=[
        "Try both sides of the edge. What is the highest total that is not bust, and what is the "
        "lowest that is?",
        "Follow `points_left_works`.\n\n"
        "    for total, right_result in [(10, False), (___, False), (___, True)]:\n"
        "        result = candidate(___)",
    ],
    wrong=[{"(22, True), ": ""}],
)

STOP_AT_17_WORKS = Exercise(
    "stop_at_17_works",
    asks="Write `stop_at_17_works(candidate)`, which tries a strategy in every situation.",
    points=0,
    since="1.2.0",
    examples=[
        ">>> stop_at_17_works(stop_at(17))\nTrue",
        ">>> stop_at_17_works(lambda hand, up_card: hand_total(hand) <= 16)\nTrue",
        ">>> stop_at_17_works(stop_at(16))\nFalse",
        ">>> stop_at_17_works(stop_at(18))\nFalse",
        ">>> stop_at_17_works(lambda hand, up_card: hand_total(hand) < 17 or up_card == 7)\nFalse",
        ">>> stop_at_17_works(lambda hand, up_card: hand_total(hand) < 17 "
        "and hand_up_card(hand) != 4)\nFalse",
    ],
    mistakes=[
        Mistake(
            "passes too much",
            "Yours passes every candidate that we tried. Does it reach the last situation before "
            "it returns `True`?",
            when=lambda results: all(result is True for result in results),
            example={"    return True": "        return True"},
        ),
        Mistake(
            "rejects a right strategy",
            "This candidate is right, so look at what you compare its decision with. Work out the "
            "right decision on a line of its own. Two comparisons in a row, as in `a != b < 17`, "
            "mean `a != b and b < 17`.",
            when=lambda results: results[0] is False,
            example={"< 17": "< 16"},
        ),
    ],
    hints=[
        "In each situation, compare what the candidate decides with what it should decide. One "
        "difference is enough to fail it. It passes only after the whole loop.",
        "Fill in the blanks.\n\ndef stop_at_17_works(candidate):\n"
        "    for hand, up_card in situations:\n        right_decision = ___\n"
        "        if candidate(___, ___) != right_decision:\n            return ___\n    return ___",
    ],
    wrong=[{"< 17": "<= 17"}],
)
