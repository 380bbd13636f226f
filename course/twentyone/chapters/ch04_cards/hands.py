"""Hands of cards: how they are made, read and added to."""

import re
from collections.abc import Callable
from typing import Any

from twentyone.cards import SUITS
from twentyone.chapters.ch04_cards.cards import MAKE_CARD, MAKE_CARD_SET
from twentyone.chapters.ch04_cards.parts import (
    ALL_LAYERS,
    HAND_LAYER,
    OTHER_FORMS,
    SET_LAYER,
    Face,
    Parts,
    barrier_remark,
    in_words,
    observing,
)
from twentyone.chapters.trials import about, the_call
from twentyone.exercises import (
    Exercise,
    Mistake,
    Unfit,
    Wrong,
    built_on,
    plain,
    remark,
    shown_deck,
    trying,
)

_SEVEN, _FIVE = (7, "hearts"), (5, "clubs")
# No hand here has an ace, so a `hand_total` that has learned about aces still passes.
_HANDS: list[list[Face]] = [
    [_SEVEN],
    [_SEVEN, _FIVE],
    [(3, "spades"), (3, "spades"), (10, "diamonds"), (9, "clubs")],
]
_BARRIER = barrier_remark("cards or card sets")


def _right(faces: list[Face]) -> dict[str, Any]:
    values = [value for value, _ in faces]
    return {"up": values[0], "cards": plain(faces), "total": sum(values)}


def _but(part: str, test: Callable[[Any, list[int]], bool]) -> Callable[[Any], bool]:
    """A mistake in one selector alone, as a test of (what it gives, the cards' values)."""
    return lambda hands: all(
        hand == _right(faces) | {part: hand[part]} and test(hand[part], [v for v, _ in faces])
        for faces, hand in zip(_HANDS, hands, strict=True)
    )


def _compare(faces: list[Face], seen: dict[str, Any], hand: str) -> str | None:
    """The first thing that the selectors get wrong about a hand of these cards."""
    up, cards, total = _right(faces).values()
    if seen["up"] != up:
        return f"For {hand}, `hand_up_card` gives {shown_deck(seen['up'])}; it should give {up}."
    if seen["cards"] != cards:
        return f"For {hand}, `hand_cards` gives {in_words(seen['cards'])}."
    if seen["total"] != total:
        return (
            f"For {hand}, `hand_total` gives {shown_deck(seen['total'])}; it should give {total}."
        )
    return None


def _made_hands(parts: Parts, skipped: int) -> list[Any]:
    hands = []
    for faces in _HANDS:
        trying(f"a hand of {in_words(faces)}")
        cards = [parts.card(face) for face in faces]
        card_set = parts.call("make_card_set", cards[skipped:])
        hands.append(parts.call("make_hand", cards[0], card_set))
    described = []
    for faces, hand in zip(_HANDS, hands, strict=True):
        trying(f"the selectors of a hand of {in_words(faces)}")
        described.append(parts.described(hand))
    return described


def _up_card_twice(hands: list[Any]) -> bool:
    return all(
        hand["cards"][:2] == plain(faces[:1] * 2) and hand["cards"][-len(faces) :] == plain(faces)
        for faces, hand in zip(_HANDS, hands, strict=True)
    )


def _observe_hands(parts: Parts) -> list[Any]:
    seen = _made_hands(parts, skipped=0)
    if _up_card_twice(seen) and _judge_hands(apart := _made_hands(parts, skipped=1)) is None:
        remark(
            "Yours keeps the up card apart from the card set, where the chapter has it in both. "
            "That works, as long as your later functions do the same."
        )
        return apart
    return seen


def _judge_hands(seen: list[Any]) -> Wrong | None:
    for faces, described in zip(_HANDS, seen, strict=True):
        if wrong := _compare(faces, described, f"a hand of {in_words(faces)}"):
            return about(f"the selectors of a hand of {in_words(faces)}", wrong)
    return None


UP_CARD_APART = {"return card_set_cards(hand[1])": "return [hand[0], *card_set_cards(hand[1])]"}
_CARDS = "in hand_cards(hand)"
MAKE_HAND = Exercise(
    "make_hand",
    asks="Write `make_hand(up_card, card_set)`, and its selectors `hand_up_card`, `hand_cards` "
    "and `hand_total`.",
    points=2,
    **observing("make_hand", HAND_LAYER, _observe_hands),
    judge=_judge_hands,
    mistakes=[
        Mistake(
            "a card for its value",
            "Old strategies compare the up card with numbers. The hand may keep the whole card, "
            "but `hand_up_card` must still give its value.",
            when=_but(
                "up",
                lambda up, values: (
                    re.findall(r"\d+", str(up)) == [str(values[0])]
                    and any(suit in str(up) for suit in SUITS)
                ),
            ),
            credit=0.5,
            example={"card_value(hand[0])": "hand[0]"},
        ),
        Mistake(
            "the first card left out",
            "The total is that of all the cards, the up card among them.",
            when=_but("total", lambda total, values: total == sum(values[1:])),
            credit=0.5,
            example={_CARDS: f"{_CARDS}[1:]"},
        ),
        Mistake(
            "the up card counted twice",
            "The card set already holds the up card.",
            when=_but("total", lambda total, values: total == values[0] + sum(values)),
            credit=0.5,
            example={"return sum": "return hand_up_card(hand) + sum"},
        ),
        Mistake(
            "adds cards, not values",
            "A card is no longer a number. `card_value` gets the number out.",
            error=r"unsupported operand type\(s\) for \+=?: 'int' and '(tuple|list|dict)'",
            example={"card_value(card) for": "card for"},
        ),
    ],
    hints=[
        "As with a card, the constructor only packs its two arguments. The selectors do the work.",
        "`hand_up_card` needs `card_value`, and `hand_cards` needs `card_set_cards`. "
        "`hand_total` can be built on `hand_cards`.",
        "Fill in the blanks.\n\ndef make_hand(up_card, card_set):\n    return (___, ___)\n\n"
        "def hand_up_card(hand):\n    return ___(hand[0])\n\n"
        "def hand_cards(hand):\n    return ___(hand[1])\n\n"
        "def hand_total(hand):\n    return sum([___ for card in ___])",
    ],
    wrong=[
        ("built on `make_card_set`", {"tuple(cards)": "sorted(cards)"}),
        {"card_value(card) for": "1 for"},
    ],
    right=[
        *OTHER_FORMS,
        ("apart from the card set", UP_CARD_APART),
        ("abstraction barrier", {"card_value(card) for": "card[0] for"}),
    ],
)
MAKE_HAND = built_on(MAKE_HAND, [MAKE_CARD, MAKE_CARD_SET], SET_LAYER, _BARRIER)


def _observe_growth(parts: Parts) -> dict[str, Any]:
    try:
        dealt = [parts.described(parts.hand(faces)) for faces in _HANDS]
    except Unfit as unfit:
        if unfit.mistake != "not a list of cards":
            raise
        raise Unfit(
            f"In {the_call()}, `hand_cards` finds no list of cards.",
            "not a card set",
            "`make_hand` takes a card and then a card set. Look at what your `make_new_hand` and "
            "`hand_add_card` hand to it: one card by itself is not yet a card set.",
        ) from None
    except (TypeError, AttributeError) as error:
        if "'int' object" not in str(error):
            raise
        raise Unfit(
            "After `make_new_hand` and `hand_add_card`, a selector finds a number where it "
            "expects a card or a card set.",
            "a value for a card",
            "`make_hand` takes a whole card and a card set. `hand_up_card` and `hand_total` give "
            "numbers, so they cannot supply either.",
        ) from None
    old = parts.hand(_HANDS[0])
    parts.call("hand_add_card", old, parts.card(_FIVE))
    return {"dealt": dealt, "old": parts.described(old)}


def _judge_growth(seen: dict[str, Any]) -> str | None:
    for faces, described in zip(_HANDS, seen["dealt"], strict=True):
        if wrong := _compare(faces, described, f"a hand dealt {in_words(faces)}"):
            return wrong
    old = f"a hand of {in_words(_HANDS[0])}, after a card was added to make a new one"
    return _compare(_HANDS[0], seen["old"], old)


def _dealt(test: Callable[[dict[str, Any], list[Face]], bool]) -> Callable[[Any], bool]:
    """A mistake, as a test of (what the selectors say, the cards dealt) that every hand meets."""
    return lambda seen: all(map(test, seen["dealt"], _HANDS))


HAND_ADD_CARD = Exercise(
    "hand_add_card",
    asks="Write `make_new_hand(first_card)` and `hand_add_card(hand, card)` for your hands.",
    points=2,
    **observing("hand_add_card", ALL_LAYERS, _observe_growth),
    judge=_judge_growth,
    mistakes=[
        Mistake(
            "the first card left out",
            "A new hand already holds one card, and it counts. Does your card set start with it?",
            when=_dealt(lambda hand, faces: hand["cards"] == plain(faces[1:])),
            credit=0.5,
            example={"[first_card]": "[]", "(cards[0],": "(hand[0],"},
        ),
        Mistake(
            "the up card counted twice",
            "Your selectors add the up card to the card set, so it must not be in there too.",
            when=lambda seen: _up_card_twice(seen["dealt"]),
            credit=0.5,
            example=UP_CARD_APART,
        ),
        Mistake(
            "changes the old hand",
            "The hand that was passed in should stay as it was. Build a new one around a new "
            "card set.",
            when=lambda seen: (
                seen["dealt"] == [*map(_right, _HANDS)] and seen["old"] == _right([_SEVEN, _FIVE])
            ),
            credit=0.5,
            example={
                "tuple(cards)": "list(cards)",
                "cards = hand_": "hand[1].append(card); return hand  #",
            },
        ),
        Mistake(
            "the up card changes",
            "The up card is the first card dealt, however many follow.",
            when=_dealt(
                lambda hand, faces: hand == _right(faces) | {"up": _right(faces[::-1])["up"]}
            ),
            credit=0.5,
            example={"(cards[0],": "(card,"},
        ),
    ],
    hints=[
        "Both end in a call of `make_hand`. For each, ask: which up card, and which card set?",
        "A new hand's card set holds one card. `hand_add_card` needs the old up card as a whole "
        "card, and `hand_up_card` gives only its value; but it is also the first of `hand_cards`.",
        "Fill in the blanks.\n\ndef make_new_hand(first_card):\n"
        "    return make_hand(___, make_card_set([___]))\n\n"
        "def hand_add_card(hand, card):\n    cards = hand_cards(hand)\n"
        "    return make_hand(___, card_set_add(make_card_set(___), ___))",
    ],
    wrong=[
        ("a value for a card", {"(cards[0],": "(hand_up_card(hand),"}),
        {"(cards[0],": "(cards[-1],"},
        ("not yet a card set", {"make_card_set([first_card])": "first_card"}),
    ],
    right=[
        *OTHER_FORMS,
        UP_CARD_APART | {"[first_card]": "[]", "set(cards), card": "set(cards[1:]), card"},
    ],
)
HAND_ADD_CARD = built_on(HAND_ADD_CARD, [MAKE_CARD, MAKE_CARD_SET, MAKE_HAND], SET_LAYER, _BARRIER)


def built_on_hands(exercise: Exercise) -> Exercise:
    """Set an exercise on top of all the chapter's layers."""
    below = [MAKE_CARD, MAKE_CARD_SET, MAKE_HAND, HAND_ADD_CARD]
    return built_on(exercise, below, ALL_LAYERS, barrier_remark("cards, card sets or hands"))
