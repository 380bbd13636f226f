"""The small steps of chapter 3a: one recursion on numbers, and four on linked cards."""

from twentyone.chapters.ch03a_recursion.processes import linked  # noqa: F401
from twentyone.exercises import Exercise, Mistake

RUN_OF_CARDS = Exercise(
    "run_of_cards",
    asks="Write `run_of_cards(n)`, which adds the numbers from 1 to `n` by calling itself.",
    points=0,
    since="1.2.0",
    cases=[(0, 0), (1, 1), (2, 3), (3, 6), (10, 55)],
    forbid=["for", "while", "sum"],
    hints=[
        "`run_of_cards(3)` is 1 + 2 + 3, and `run_of_cards(2)` is 1 + 2. How do you get the "
        "first from the second?",
        "With no cards the total is 0. Otherwise add the last card to a shorter run.\n\n"
        "    return ___ + run_of_cards(n - ___)",
    ],
    wrong=[{"return n + ": "return 1 + "}],
)

COUNT_LINKED = Exercise(
    "count_linked",
    asks="Write `count_linked(cards)`, which tells how many linked cards there are.",
    points=0,
    since="1.2.0",
    examples=[
        ">>> count_linked(None)\n0",
        ">>> count_linked(linked([9]))\n1",
        ">>> count_linked(linked([9, 4, 2]))\n3",
        ">>> count_linked(linked([5, 5, 5, 5, 5]))\n5",
    ],
    forbid=["for", "while"],
    mistakes=[
        Mistake(
            "the length of linked cards",
            "`len` cannot count linked cards. The empty row is `None`, which has no length, and "
            "every other row is a pair, whose length is always 2.",
            error="^TypeError: object of type 'NoneType' has no len",
            example={"return 0": "return len(cards)"},
        )
    ],
    hints=[
        "The rest of 9, 4, 2 has two cards. The whole row has one card more than its rest, "
        "whatever that card is.",
        "Follow `highest_card`.\n\n    others = count_linked(rest(___))\n    return ___ + others",
    ],
    wrong=[{"1 + others": "others"}],
)

IS_AMONG_LINKED = Exercise(
    "is_among_linked",
    asks="Write `is_among_linked(card, cards)`, which tells whether the card is among them.",
    points=0,
    since="1.2.0",
    examples=[
        ">>> is_among_linked(9, None)\nFalse",
        ">>> is_among_linked(9, linked([9]))\nTrue",
        ">>> is_among_linked(9, linked([4]))\nFalse",
        ">>> is_among_linked(9, linked([9, 4]))\nTrue",
        ">>> is_among_linked(2, linked([9, 4, 2]))\nTrue",
        ">>> is_among_linked(7, linked([9, 4, 2]))\nFalse",
    ],
    forbid=["for", "while"],
    hints=[
        "With no cards, the answer is no. If the first card is the one that you want, the answer "
        "is yes. In any other case, the answer is the same as for the rest.",
        "Fill in the blanks.\n\ndef is_among_linked(card, cards):\n    if cards is None:\n"
        "        return ___\n    if ___ == card:\n        return ___\n"
        "    return is_among_linked(___, ___)",
    ],
    wrong=[{"return is_among_linked(card, rest(cards))": "return False"}],
)

ONES_TO_ELEVENS = Exercise(
    "ones_to_elevens",
    asks="Write `ones_to_elevens(cards)`, which gives linked cards with 11 in place of every 1.",
    points=0,
    since="1.2.0",
    examples=[
        ">>> ones_to_elevens(linked([1]))\n(11, None)",
        ">>> ones_to_elevens(linked([9]))\n(9, None)",
        ">>> ones_to_elevens(linked([9, 1]))\n(9, (11, None))",
        ">>> ones_to_elevens(linked([1, 4, 1]))\n(11, (4, (11, None)))",
        ">>> ones_to_elevens(None) is None\nTrue",
    ],
    forbid=["for", "while"],
    hints=[
        "Follow `one_higher`. Only the card that you link in front of `others` is different.",
        "Fill in the blanks.\n\ndef ones_to_elevens(cards):\n    if cards is None:\n"
        "        return None\n    others = ___\n    if first(cards) == 1:\n"
        "        return link(___, others)\n    return link(___, others)",
    ],
    wrong=[{"link(11, others)": "link(11, rest(cards))"}],
)

DEALT_ONTO = Exercise(
    "dealt_onto",
    asks="Write `dealt_onto(pile, cards)`, which puts the cards on the pile one at a time.",
    points=0,
    since="1.2.0",
    examples=[
        ">>> dealt_onto(linked([7]), None)\n(7, None)",
        ">>> dealt_onto(None, linked([9]))\n(9, None)",
        ">>> dealt_onto(None, linked([9, 4, 2]))\n(2, (4, (9, None)))",
        ">>> dealt_onto(linked([7, 1]), linked([9, 4]))\n(4, (9, (7, (1, None))))",
    ],
    forbid=["for", "while"],
    hints=[
        "Look at two rows of the table. Which card has moved, and where has it gone? When no "
        "card is left, the pile is the answer.",
        "The first card goes in front of the pile.\n\n"
        "    return dealt_onto(link(first(___), ___), rest(___))",
    ],
    wrong=[{"return pile": "return None"}],
)
