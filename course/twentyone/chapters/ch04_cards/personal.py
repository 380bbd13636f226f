"""A house for each student, which counts some cards in its own way."""

from collections.abc import Callable, Sequence
from typing import Any

from twentyone.cards import SUITS
from twentyone.chapters.ch04_cards.cards import MAKE_CARD
from twentyone.chapters.ch04_cards.parts import CARD_LAYER, Face, barrier_remark, in_words
from twentyone.checking.personal.variants import Dice, Personal, Variant
from twentyone.exercises import (
    Exercise,
    Mistake,
    as_function,
    built_on,
    forgot_to_return,
    plain,
    same,
    shown,
    trying,
)

_DECK = [(value, suit) for value in range(1, 11) for suit in SUITS]
_TRIED: list[Sequence[Face]] = [*([f] for f in _DECK), [], _DECK[:2], [_DECK[9]] * 2, _DECK]


def _case(faces: Sequence[Face]) -> str:
    return f"`house_total` of {in_words(faces) if len(faces) < 3 else 'all 40 cards'}"


def _observe(answer: Any, make_card: Any) -> list[Any]:
    house_total, totals = as_function(answer, "cards"), []
    for faces in _TRIED:
        trying(_case(faces))
        if (total := house_total([make_card(*face) for face in faces])) is None:
            raise forgot_to_return(_case(faces))
        totals.append(plain(total))
    return totals


def _totals(worth: Callable[[Face], int]) -> list[int]:
    return [sum(map(worth, faces)) for faces in _TRIED]


def _draw(dice: Dice) -> Variant:
    suits, bonus = dice.several(SUITS, 3), dice.pick(range(1, 10))
    faces = zip(dice.several(range(1, 11), 3), suits, strict=True)
    special = dict(sorted(zip(faces, dice.several(range(20, 31), 3), strict=True)))
    lucky = suits[0]

    def extra(face: Face) -> int:
        return bonus if face[1] == lucky else 0

    right = _totals(lambda face: special.get(face, face[0] + extra(face)))

    def judge(totals: list[Any]) -> str | None:
        for tried, total, should in zip(_TRIED, totals, right, strict=True):
            if not same(total, should):
                return f"{_case(tried)} gives {shown(total)}; it should give {shown(should)}."
        return None

    def is_like(worth: Callable[[Face], int]) -> Callable[[Any], bool]:
        return lambda totals: totals == _totals(worth)

    exercise = Exercise(
        "house_total",
        asks="Write `house_total(cards)`: what a list of cards is worth by your house's rules.",
        points=2,
        needs=["make_card"],
        observe=_observe,
        judge=judge,
        mistakes=[
            Mistake(
                "two rules for one card",
                f"One of the named cards is of {lucky}. Only its own row counts for it.",
                when=is_like(lambda f: special.get(f, f[0]) + extra(f)),
                credit=0.5,
            ),
            Mistake(
                "the suit's rule comes first",
                f"One of the named cards is of {lucky}, and yours never gets to its row. "
                "Test for the narrower case before the wider one.",
                when=is_like(lambda f: f[0] + bonus if f[1] == lucky else special.get(f, f[0])),
                credit=0.5,
            ),
        ],
        hints=[
            "Work out what one card is worth, in a function of its own. Then add those up.",
            "Ask `card_value` and `card_suit`, and go through the rows from the top.\n\n"
            "def worth(card):\n    if card_value(card) == ___ and card_suit(card) == ___:\n"
            "        return ___\n    ___",
        ],
    )
    statement = (
        "| Card | Is worth |\n|---|---|\n"
        + "".join(f"| {in_words([face])} | {worth} |\n" for face, worth in special.items())
        + f"| any other card of {lucky} | its value plus {bonus} |\n"
        "| any other card | its value |\n\n**Exercise.** Write `house_total(cards)`, which takes a "
        "list of cards from your `make_card`, and returns what they are worth together. An ace is "
        "just a 1 here. Stay above the barrier."
    )
    solution = (
        'def house_total(cards):\n    """What these cards are worth in this house."""\n'
        f"    # BEGIN SOLUTION\n    special = {special}\n    total = 0\n    for card in cards:\n"
        "        value, suit = card_value(card), card_suit(card)\n"
        "        if (value, suit) in special:\n            total += special[value, suit]\n"
        f"        elif suit == {lucky!r}:\n            total += value + {bonus}\n"
        "        else:\n            total += value\n    return total\n    # END SOLUTION"
    ).replace("'", '"')
    checked = built_on(exercise, [MAKE_CARD], CARD_LAYER, barrier_remark("cards"))
    return Variant(checked, statement, solution, right)


PERSONAL = Personal(
    "house_total",
    _draw,
    "## House rules\n\nDown the road is a house that pays a prize for the best cards of the night, "
    "and has its own ideas of what a card is worth.",
)
