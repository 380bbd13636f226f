"""The small step of chapter 4: a first function above an abstraction barrier."""

from twentyone.chapters.ch04_cards.cards import MAKE_CARD
from twentyone.chapters.ch04_cards.parts import CARD_LAYER, barrier_remark
from twentyone.exercises import Exercise, built_on

VALUES_OF_CARDS = Exercise(
    "values_of_cards",
    asks="Write `values_of_cards(cards)`, which gives a list of the values of these cards.",
    points=0,
    since="1.2.0",
    needs=["make_card"],
    examples=[
        '>>> values_of_cards([make_card(7, "hearts")])\n[7]',
        '>>> values_of_cards([make_card(10, "spades"), make_card(1, "clubs")])\n[10, 1]',
        ">>> values_of_cards([])\n[]",
    ],
    hints=[
        "Do not look inside a card. You have a selector that gives its value.",
        "Fill in the blank.\n\n    return [___(each_card) for each_card in cards]",
    ],
    wrong=[{"card_value(each_card)": "card_suit(each_card)"}],
    right=[("abstraction barrier", {"card_value(each_card)": "each_card[0]"})],
)
VALUES_OF_CARDS = built_on(VALUES_OF_CARDS, [MAKE_CARD], CARD_LAYER, barrier_remark("cards"))
