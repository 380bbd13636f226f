"""The small steps of chapter 7: distributions, orders of growth, and the way to a best reply."""

from twentyone.chapters.trials import by_hand
from twentyone.exercises import Exercise, Mistake

CHANCE_OVER_21 = Exercise(
    "chance_over_21",
    asks="Write `chance_over_21(distribution)`, which adds the chances of the totals over 21.",
    points=0,
    since="1.2.0",
    cases=[
        (({22: 1},), 1),
        (({21: 1},), 0),
        (({20: 0.5, 22: 0.25, 25: 0.25},), 0.5),
        (({26: 0.125, 17: 0.875},), 0.125),
    ],
    mistakes=[
        Mistake(
            "only the keys",
            "A loop over a dictionary gives only its keys. To get each key with its value, loop "
            "over its `.items()`.",
            error="cannot unpack non-iterable int",
            example={"distribution.items()": "distribution"},
        )
    ],
    hints=[
        "`distribution.items()` gives each total with its chance. Test the total, and add the "
        "chance.",
        "Fill in the blanks.\n\n    for total, chance in distribution.items():\n"
        "        if ___ > 21:\n            result += ___",
    ],
    wrong=[{"result += chance": "result += 1"}, {"total > 21": "total >= 21"}],
)

ENDINGS_FROM = Exercise(
    "endings_from",
    asks="Write `endings_from(total)`, the distribution of a player who stops at 17.",
    points=0,
    since="1.2.0",
    cases=[
        (17, {17: 1}),
        (24, {24: 1}),
        (16, dict.fromkeys(range(17, 27), 0.1)),
        # Not 15, whose distribution the student is about to predict.
        (14, dict.fromkeys(range(17, 25), 0.121) | {25: 0.021, 26: 0.011}),
    ],
    hints=[
        "A hand that is over ends on its own total, with the chance 1. Otherwise make a list of "
        "ten distributions, with one recursive call for each card.",
        "Fill in the blanks.\n\n    if total >= 17:\n        return {___: 1}\n"
        "    return blend([endings_from(___) for card in CARDS])",
    ],
    wrong=[{"endings_from(total + card)": "{total + card: 1}"}],
)

ORDERS_OF_GROWTH = by_hand(
    "orders_of_growth",
    ["quadratic", "constant", "exponential", "linear"],
    lambda place: f"The order of growth of function number {place + 1}",
    asks="Set `orders_of_growth` to a list of four strings, one for each function.",
    points=0,
    since="1.2.0",
    mistakes=[
        Mistake(
            "two calls taken for twice the work",
            "Each of the two calls makes two calls of its own. Count the calls for 1, 2 and 3 "
            "cards.",
            like=["quadratic", "constant", "linear", "linear"],
        ),
        Mistake(
            "two calls taken for a square",
            "One more card makes `count_choices` do all its work twice. Which row of the table "
            "says that adding one to n multiplies the work?",
            like=["quadratic", "constant", "quadratic", "linear"],
        ),
    ],
    hints=[
        "For each function, count the steps for 2 cards, for 3 cards and for 4 cards. Then "
        "compare with the table.",
        "With 10 cards there are 100 pairs, and with 20 cards there are 400.\n\n"
        'orders_of_growth = ["quadratic", ___, ___, ___]',
    ],
)

CHANCE_WITH_TOTAL = Exercise(
    "chance_with_total",
    asks="Write `chance_with_total(total, house_totals)`, the chance of winning on this total.",
    points=0,
    since="1.2.0",
    cases=[
        ((19, {18: 1}), 1),
        ((19, {20: 1}), 0),
        ((19, {19: 1}), 0),
        ((19, {22: 1}), 1),
        ((19, {21: 1}), 0),
        ((19, {18: 0.25, 19: 0.25, 20: 0.25, 23: 0.25}), 0.5),
        ((12, {17: 0.75, 22: 0.125, 26: 0.125}), 0.25),
    ],
    hints=[
        "It has the shape of `chance_over_21`. But now there are two kinds of ending to add.",
        "Fill in the blanks.\n\n    result = 0\n"
        "    for house_total, chance in house_totals.items():\n        if ___ or ___:\n"
        "            result += chance\n    return result",
    ],
    wrong=[{"total > house_total": "total >= house_total"}, {"house_total > 21 or ": ""}],
)

WORTH_OF_16_AND_15 = by_hand(
    "worth_of_16_and_15",
    [0.363, 0.3993],
    lambda place: f"The worth of {16 - place}",
    asks="Set `worth_of_16_and_15` to a list of two numbers: what 16 is worth, and what 15 is.",
    points=0,
    since="1.2.0",
    mistakes=[
        Mistake(
            "only one card ahead",
            "That counts only the cards that win at once. A card that reaches 17 or 18 is worth "
            "something too, because you can hit again.",
            like=[0.3, 0.3],
        ),
        Mistake(
            "rounded numbers",
            "Your numbers are close, but they are rounded. Write all their digits.",
            like=[0.36, 0.4],
        ),
    ],
    hints=[
        "From 16, the cards 1 to 5 reach 17 to 21, and the others bust. Add what those five "
        "totals are worth, and divide by ten. From 15, you also need your answer for 16.",
        "For 16 it is (0.33 + 0.3 + 1 + 1 + 1) / 10.\n\nworth_of_16_and_15 = [0.363, ___]",
    ],
)

TOTALS_WORTH_A_HIT = Exercise(
    "totals_worth_a_hit",
    asks="Write `totals_worth_a_hit(house_totals)`, a list of the totals on which to hit.",
    points=0,
    since="1.2.0",
    cases=[
        (({18: 1},), list(range(1, 19))),
        (({20: 1},), list(range(1, 21))),
        (({22: 1},), []),  # staying wins for certain, so a card can gain nothing
        (({13: 1},), list(range(1, 14))),
    ],
    hints=[
        "`best_chances` gives what every total is worth. To stay on a total is to have a "
        "distribution in which that total is certain.",
        "Fill in the blanks.\n\n    worth = best_chances(___)\n\n"
        "        stay = showdown({___: 1}, house_totals)\n        if worth[___] > stay + 1e-9:",
    ],
    wrong=[{"> stay + 1e-9": ">= stay"}],
)
