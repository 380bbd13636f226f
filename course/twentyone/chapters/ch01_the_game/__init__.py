"""Chapter 1: reading the engine, rigging the deal, and a first strategy."""

from typing import Any

from twentyone.chapters.trials import Trial, Trials
from twentyone.exercises import (
    Exercise,
    Mistake,
    Prediction,
    Wrong,
    compare_tables,
    observe_strategy,
    plain,
    shown,
    watch_barrier,
)
from twentyone.game import (
    hand_add_card,
    hand_total,
    make_hand,
    make_new_hand,
    play_hand,
    stupid_strategy,
)
from twentyone.tabulation.situations import SITUATIONS

_BUST = "21 itself is not a bust, and 22 is."
_HANDS = [(5, 15), (3, 21), (10, 10), (1, 1)]  # (up card, total)


ROOM_LEFT = Exercise(
    "room_left",
    asks="Write `room_left(hand)`: how many more points the hand can take without going bust.",
    examples=Trials(
        [Trial(f"room_left(make_hand{hand})", 21 - hand[1]) for hand in _HANDS],
        first=lambda room_left: watch_barrier(lambda hand, opponent_up_card: room_left(hand)),
    ),
    mistakes=[
        Mistake(
            "subtraction the wrong way round",
            "The size is right and the sign is not. Which of the two numbers is the larger?",
            like=lambda hand: hand_total(hand) - 21,
            credit=0.5,
        ),
        Mistake("off by one", _BUST, like=lambda hand: 20 - hand_total(hand), credit=0.5),
        Mistake("off by one", _BUST, like=lambda hand: 22 - hand_total(hand), credit=0.5),
        Mistake(
            "a hand used as a number",
            "A hand is not a number. It holds two numbers, and a selector gets each of them out.",
            error="^TypeError: unsupported operand .*'tuple'",
            example={"hand_total(hand)": "hand"},
        ),
    ],
    hints=[
        "A hand of 15 has room for 6 more points. How did you work that out?",
        "Fill in the blanks.\n\ndef room_left(hand):\n    return ___ - ___(hand)",
    ],
    wrong=[{"hand_total": "hand_up_card"}, {"hand_total(hand)": "hand"}],
    right=[("abstraction barrier", {"hand_total(hand)": "hand[1]"})],
)


def _judge_prediction(total: Any) -> str | None:
    if isinstance(total, bool) or not isinstance(total, int | float):
        return f"Yours is {shown(total)}; it should be one whole number."
    return None if total == 4 + 9 + 8 + 2 else f"The hand does not end on {total}."


_FIRST_CARD = "The hand already holds a card before anything is dealt."
PREDICTED_TOTAL = Exercise(
    "predicted_total",
    asks="Replace the `...` with the total that you expect the hand to end on.",
    observe=plain,
    judge=_judge_prediction,
    mistakes=[
        Mistake(
            "stops by itself at 21",
            "Read the first `if` of `play_hand`. Is 21 over 21? Until then, the strategy decides.",
            like=21,
        ),
        Mistake(
            "plays on after a bust",
            "Once the hand is over 21 the strategy is not asked again, and cards are left over.",
            like=28,
        ),
        Mistake(
            "never hits",
            "`stupid_strategy` looks at the opponent's up card, not at its own.",
            like=4,
        ),
        Mistake("forgets the first card", _FIRST_CARD, like=19),
        Mistake("forgets the first card", _FIRST_CARD, like=24),
    ],
    hints=[
        "What does `stupid_strategy` say when the opponent shows a 7? Does that ever change?",
        "Be the machine. Write down the total at each call of `play_hand`, and try its two "
        "`if`s in order.\n\n4, then ___, then ___, then ___",
    ],
    wrong=[("one whole number", {"23": "'23'"})],
    right=[{"23": "23.0"}],
)


def _judge_rigging(cards: Any) -> str | Wrong | None:
    if not isinstance(cards, list) or not all(card in range(1, 11) for card in cards):
        return f"Yours is {shown(cards)}; it should be a list of cards, each from 1 to 10."
    if len(cards) < 2:
        return "Your cards run out before each seat has its first."
    house, player, *hits = cards
    if house > 5:
        case = f"The player sees the house's {house} and keeps hitting, so the house never plays."
        advice = "Read the first two lines of `twenty_one`: who is dealt to first?"
        return case if player > 5 else Wrong(case, None, "who gets the first card", advice)
    if player <= 5:
        case = f"The house sees the player's {player} and stays on {house}, so it is not bust."
        advice = "Which of your cards does the house's strategy look at?"
        return Wrong(case, None, "the house never hits", advice)
    remaining = iter(hits)
    try:
        play_hand(stupid_strategy, make_new_hand(house), player, remaining.__next__)
    except StopIteration:
        return f"Your cards run out before the game ends: the house holds {house + sum(hits)}."
    if spare := list(remaining):
        return Wrong(f"The house goes bust, but {shown(spare)} is never dealt.", credit=0.5)
    return None


HOUSE_BUST_CARDS = Exercise(
    "house_bust_cards",
    asks="Replace the `...` with a list of cards that makes the house go bust when both seats "
    "play `stupid_strategy`, with no card left over.",
    observe=plain,
    judge=_judge_rigging,
    hints=[
        "Once `stupid_strategy` starts hitting it never stops. So the player must not start, "
        "and the house must.",
        "Each seat looks at the other's first card. The house is dealt to first.",
        "Fill in the blanks: the house's card, the player's, then the house's hits.\n\n"
        "house_bust_cards = [___, ___, ___, ___]",
    ],
    wrong=[
        ("who gets the first card", {"5, 6": "6, 5"}),
        ("the house never hits", {"5, 6": "5, 5"}),
        ("`[1]` is never dealt", {"10]": "10, 1]"}),
        ("the house holds 21", {"10]": "6]"}),
        ("each from 1 to 10", {"10, 10": "20"}),
        ("Yours is a function;", "house_bust_cards = deal"),
        "house_bust_cards = []",
    ],
    right=["house_bust_cards = (1, 10, 10, 10, 1)"],
)


def _judge_sensible(table: str) -> Wrong | None:
    """From 12 to 20, whatever the student chose is right."""
    sensible = "".join(
        "H" if s.total <= 11 else "S" if s.total == 21 else letter
        for s, letter in zip(SITUATIONS, table, strict=True)
    )
    return compare_tables(table, sensible)


def _decides(table: str, totals: range) -> set[str]:
    return {letter for s, letter in zip(SITUATIONS, table, strict=True) if s.total in totals}


_SMALL, _FULL = range(12), range(21, 22)
_CHOICE = "< (17 if opponent_up_card > 6 else 14)"


FIRST_STRATEGY = Exercise(
    "first_strategy",
    asks="Write a strategy that hits on 11 or less and stays on 21. In between, you choose.",
    observe=observe_strategy,
    judge=_judge_sensible,
    mistakes=[
        Mistake(
            "backwards",
            'Yours stays on small totals and hits on 21. `True` means "give me a card".',
            when=lambda table: (
                (_decides(table, range(11)), _decides(table, _FULL)) == ({"S"}, {"H"})
            ),
            example={_CHOICE: "> 15"},
        ),
        Mistake(
            "hits on 21",
            "The engine still asks on 21, and any card at all would bust the hand.",
            when=lambda table: _decides(table, _SMALL) == {"H"} and "S" in table,
            credit=0.5,
            example={_CHOICE: "< 17 or opponent_up_card > 6"},
        ),
        Mistake(
            "turns down a free card",
            "On 11 or less even a 10 cannot bust the hand, whatever the opponent shows.",
            when=lambda table: _decides(table, _FULL) == {"S"} and "H" in table,
            credit=0.5,
            example={_CHOICE: "< 11"},
        ),
    ],
    hints=[
        "Look at `stupid_strategy`. Yours has the same shape, but should look at its own total.",
        "Return a comparison. `True` asks for a card, and `False` stays.",
        "Fill in the blanks.\n\ndef first_strategy(hand, opponent_up_card):\n"
        "    return ___(hand) < ___",
    ],
    wrong=[{_CHOICE: "<= 21"}],
    right=[{_CHOICE: "< 12"}, {_CHOICE: "< 12 + min(hand_up_card(hand), 9)"}],
)

TITLE = "The game"
EXERCISES = (ROOM_LEFT, PREDICTED_TOTAL, HOUSE_BUST_CARDS, FIRST_STRATEGY)


def _old_total() -> int:
    hand_add_card(hand := make_hand(5, 15), 4)
    return hand_total(hand)


PREDICTIONS = (
    Prediction(
        "old_hand",
        happens=_old_total,
        why="`hand_add_card` makes a new hand. No function of the engine ever changes a hand, "
        "which is much of why it is easy to follow.",
        guesses={19: "That is the total of `bigger`."},
    ),
    Prediction(
        "stupid_on_21",
        happens=lambda: stupid_strategy(make_hand(10, 21), 9),
        why="It never looks at its own hand, and 9 is more than 5. That is why we call it stupid.",
        guesses={False: "Any person would stay."},
    ),
)
