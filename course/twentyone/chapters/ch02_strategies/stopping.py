"""Small steps from one strategy to `stop_at`, the function that makes them all."""

import random
from functools import cache
from typing import Any

from twentyone import strategies
from twentyone.chapters.trials import NoteTaker, Trial, Trials, the_call
from twentyone.exercises import (
    Exercise,
    Mistake,
    Unfit,
    Wrong,
    as_decision,
    compare_tables,
    made_by,
    observe_strategy,
    shown,
)
from twentyone.game import Hand, Strategy, hand_total
from twentyone.tabulation.situations import SITUATIONS

_BOUNDARY = "Only the boundary is wrong. Say the rule aloud for a total that is exactly the limit."
BACKWARDS = 'Every decision is the opposite of the right one. `True` means "give me a card".'

STOP_AT_17 = Exercise(
    "stop_at_17",
    asks="Write a strategy that hits while its total is below 17.",
    strategy=strategies.stop_at(17),
    mistakes=[
        Mistake("off by one", _BOUNDARY, like=strategies.stop_at(18), credit=0.5),
        Mistake("off by one", _BOUNDARY, like=strategies.stop_at(16), credit=0.5),
        Mistake("backwards", BACKWARDS, like=lambda hand, up: hand_total(hand) >= 17),
        Mistake(
            "a hand is not a list of cards",
            "A hand holds its up card and its total, so adding up its parts counts the up card "
            "twice. A selector gives the total.",
            like=lambda hand, up: sum(hand) < 17,
        ),
    ],
    hints=[
        'A strategy answers one question, "another card?", with `True` or `False`.',
        "`hand_total(hand)` is a number, and a comparison of two numbers is already a decision.",
        "Fill in the blanks.\n\ndef stop_at_17(hand, opponent_up_card):\n    return ___ < ___",
    ],
    wrong=[
        ("`True` (hit) or `False` (stay)", {" < 17": ""}),
        (
            "returns `None`",
            {"return hand_total(hand) < 17": "if hand_total(hand) < 17: return True"},
        ),
        ("keyboard", {"hand_total(hand) < 17": "ask_hit(hand, opponent_up_card)"}),
        {"(hand, opponent_up_card)": "(opponent_up_card, hand)"},
        {"hand_total": "hand_up_card"},
        "hand = make_hand(5, 15)\ndef stop_at_17(my_hand, up): return hand_total(hand) < 17",
    ],
    right=[
        ("abstraction barrier", {"hand_total(hand)": "hand[1]"}),
        ("say what you mean", {"hand_total(hand) < 17": "int(hand_total(hand) < 17)"}),
    ],
)


def _fixed_strategies(note: NoteTaker) -> dict[str, object]:
    def always(hits: bool) -> Strategy:
        def strategy(hand: Hand, opponent_up_card: int) -> bool:
            note((hand, opponent_up_card))
            return hits

        return strategy

    return {"always_hit": always(True), "always_stay": always(False)}


def _asks_about(questions: list[Any], right: list[Any]) -> Wrong | None:
    if not questions:
        return Wrong("yours never calls the strategy that it is given.")
    if questions[0] == right:
        return None
    hand, up_card = questions[0]
    words = shown(hand)
    if isinstance(hand, list) and len(hand) == 2:
        words = f"up card {shown(hand[0])} and total {shown(hand[1])}"
    return Wrong(
        f"yours asks about {words}, against {shown(up_card)}; it should ask about a hand with up "
        "card 6 and total 16, against a 10."
    )


_NOT_PASSED_ON = "Yours does not return the strategy's answer."

HITS_ON_16 = Exercise(
    "hits_on_16",
    asks="Write `hits_on_16(strategy)`: what the strategy decides with up card 6 and total 16, "
    "against a 10.",
    examples=Trials(
        [
            Trial("hits_on_16(always_hit)", True, [[6, 16], 10], _NOT_PASSED_ON),
            Trial("hits_on_16(always_stay)", False, story=_NOT_PASSED_ON),
        ],
        helpers=_fixed_strategies,
        process=_asks_about,
        wrap=lambda answer: lambda strategy: as_decision(answer(strategy), the_call()),
    ),
    mistakes=[
        Mistake(
            "ignores its argument",
            "The parameter `strategy` holds a function. Call that one, whichever it is.",
            when=lambda results: not results.notes,
            example={"strategy(make": "stupid_strategy(make"},
        ),
        Mistake(
            "a number in place of a hand",
            "A strategy expects a hand first. The constructor `make_hand` builds one.",
            when=lambda results: isinstance(results.notes[0][0], int),
            example={"make_hand(6, 16)": "16"},
        ),
        Mistake(
            "wrong number of arguments",
            "A strategy takes two things: one hand, which `make_hand` builds, and the "
            "opponent's up card.",
            error=r"^TypeError: strategy\(\) (takes|missing)",
            example={"make_hand(6, 16)": "6, 16"},
        ),
        Mistake(
            "up card and total swapped",
            "Look at the order of `make_hand`'s parameters.",
            like=lambda strategy: strategy((16, 6), 10),
            credit=0.5,
        ),
    ],
    hints=[
        "Inside your function, `strategy` is a function like any other. You can call it.",
        "It needs two arguments: a hand, which `make_hand` builds, and the opponent's up card.",
        "Fill in the blanks.\n\ndef hits_on_16(strategy):\n"
        "    return ___(make_hand(___, ___), ___)",
    ],
    wrong=[("does not return the strategy's answer", {"return ": "return not "})],
)

_SHARED = (
    "Making a second one changed the first, so they share one variable. "
    "Each should remember its own: a parameter of the maker is private to that call."
)


ALWAYS_DEAL = Exercise(
    "always_deal",
    asks="Write `always_deal(card)`, which returns a function that deals that card every time.",
    examples=Trials(
        [
            Trial("always_deal(7)()", 7),
            Trial("always_deal(3)()", 3),
            Trial("sevens = always_deal(7); tens = always_deal(10); sevens(), tens()", (7, 10)),
            Trial("sevens = always_deal(7); [sevens() for _ in range(200)]", [7] * 200),
        ],
        first=lambda answer: made_by(answer, "always_deal", {"card": 7}, ()),
    ),
    mistakes=[
        Mistake(
            "kept in a global",
            _SHARED,
            when=lambda results: results == [7, 3, [10, 10], [7] * 200],
            example={"return lambda: card": "global c; c = card; return lambda: c"},
        ),
        Mistake(
            "returns nothing",
            "The inner function gives `None`. It needs a `return` of its own.",
            like=lambda card: lambda: None,
        ),
    ],
    hints=[
        "There are two functions. The outer one takes the card. The inner one takes nothing, "
        "like `deal`.",
        "The inner function can use the outer one's parameter. Return it without calling it.",
        "Fill in the blanks.\n\ndef always_deal(card):\n    def rigged_deal():\n"
        "        return ___\n\n    return ___",
    ],
    wrong=[
        {"lambda: ": ""},
        {"lambda:": "lambda card:"},
        {"lambda: card": "iter([card] * 100).__next__"},
    ],
)

_LIMITS = (16, 17, 12, 21, 5, 22, 1)


@cache
def _stopping(n: int) -> str:
    return "".join("H" if situation.total < n else "S" for situation in SITUATIONS)


def _observe_stop_at(answer: Any) -> dict[str, Any]:
    made, tables, luck = {}, {}, random.getstate()
    for n in _LIMITS:
        made[n] = made_by(answer, "stop_at", {"n": n})
        tables[n] = observe_strategy(made[n], f"`stop_at({n})`")
        if tables[n] != _stopping(n) and random.getstate() != luck:
            raise Unfit(
                f"What your `stop_at({n})` makes draws at random, as `deal` does.",
                "a strategy takes no cards itself",
                "It answers one question about the hand as it is. The engine deals the card, "
                "and asks again.",
            )
    return {"tables": [*tables.values()], "16 again": observe_strategy(made[16], "`stop_at(16)`")}


def _judge_stop_at(seen: dict[str, Any]) -> Wrong | None:
    for n, table in zip(_LIMITS, seen["tables"], strict=True):
        if wrong := compare_tables(table, _stopping(n), f"your `stop_at({n})`"):
            return wrong
    again = "your `stop_at(16)`, asked again after making other strategies,"
    return compare_tables(seen["16 again"], _stopping(16), again)


_DRAWS = """
def stop_at(n):
    def strategy(hand, up):
        while hand_total(hand) < n:
            hand = hand_add_card(hand, deal())
        return False
    return strategy
"""
STOP_AT = Exercise(
    "stop_at",
    asks="Write `stop_at(n)`, which returns a strategy that hits while the total is below `n`.",
    points=2,
    library=[strategies.stop_at],
    observe=_observe_stop_at,
    judge=_judge_stop_at,
    mistakes=[
        Mistake(
            "off by one", _BOUNDARY, like=lambda n: lambda h, up: hand_total(h) <= n, credit=0.5
        ),
        Mistake(
            "off by one", _BOUNDARY, like=lambda n: lambda h, up: hand_total(h) < n - 1, credit=0.5
        ),
        Mistake("backwards", BACKWARDS, like=lambda n: lambda h, up: hand_total(h) >= n),
        Mistake(
            "ignores n",
            "Every `n` gives the same strategy. Where does your inner function use it?",
            when=lambda seen: any(set(seen["tables"]) == {_stopping(n)} for n in (16, 17)),
            example={"< n": "< 17"},
        ),
        Mistake(
            "kept in a global",
            _SHARED,
            when=lambda seen: (
                seen["tables"] == [*map(_stopping, _LIMITS)]
                and seen["16 again"] == _stopping(_LIMITS[-1])
            ),
            credit=0.5,
            example={"return lambda": "global m; m = n; return lambda", "< n": "< m"},
        ),
    ],
    hints=[
        "`stop_at` is no strategy itself. It makes one, as `always_deal` makes a `deal`.",
        "Put a copy of `stop_at_17` inside `stop_at`. What must change in it? "
        "What should the outer function return?",
        "Fill in the blanks.\n\ndef stop_at(n):\n    def strategy(___, ___):\n"
        "        return ___\n\n    return ___",
    ],
    wrong=[
        ("takes no cards itself", _DRAWS),
        "def stop_at(n): return stop_at",
        "stop_at = stop_at(17)",
        "def stop_at(n, hand, up): return hand_total(hand) < n",
        {"lambda hand, opponent_up_card: ": ""},
        {"< n": "< min(n, 21)"},
    ],
    right=[
        "import functools\nstop_at = functools.cache(stop_at)",
        "import numpy\nstop_at = lambda n=17: lambda h, *_: numpy.int64(hand_total(h)) < n",
        "class stop_at(int):\n    def __call__(n, hand, up): return hand_total(hand) < n",
    ],
)
