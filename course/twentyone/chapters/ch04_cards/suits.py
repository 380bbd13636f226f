"""A combinator that looks at the suits."""

from collections.abc import Callable
from typing import Any

from twentyone.chapters.ch04_cards.hands import built_on_hands
from twentyone.chapters.ch04_cards.parts import (
    ALL_LAYERS,
    OTHER_FORMS,
    Face,
    Parts,
    against,
    observing,
)
from twentyone.exercises import Exercise, Mistake, Spy, as_decision, made_by, remark, trying

_HEART, _CLUB, _SPADE = (5, "hearts"), (3, "clubs"), (4, "spades")
_HANDS: list[list[Face]] = [
    [_HEART],
    [_CLUB],
    [_HEART, _CLUB],
    [_CLUB, _HEART],
    [_CLUB, _SPADE],
    [_CLUB, _HEART, _SPADE],
    [_HEART, _HEART],
]
_SUITS = ("hearts", "spades")
_CASES = [(suit, faces) for suit in _SUITS for faces in _HANDS]
_FOLLOWS = {
    (True, False): "follows `holding`",
    (False, True): "follows `otherwise`",
    (True, True): "hits whatever the two strategies say",
    (False, False): "stays whatever the two strategies say",
}


def _case(suit: str, faces: list[Face]) -> str:
    return f"{against(faces, 9).capitalize()}, your `suit_strategy({suit!r}, holding, otherwise)`"


def _observe_suits(parts: Parts) -> list[str]:
    """What it does in each case, found by letting only one of the two strategies hit, in turn."""
    spies = {suit: {"holding": Spy(), "otherwise": Spy()} for suit in _SUITS}
    maker, seen = parts.functions["suit_strategy"], []
    made = {suit: made_by(maker, "suit_strategy", {"suit": suit, **spies[suit]}) for suit in _SUITS}
    for suit, faces in _CASES:
        hand, (holding, otherwise), decisions = parts.hand(faces), spies[suit].values(), {}
        trying(case := _case(suit, faces))
        for hits in (True, False):
            holding.hits, otherwise.hits = hits, not hits
            holding.asked, otherwise.asked = [], []
            decisions[hits] = as_decision(made[suit](hand, 9), case)
            holding.insist_on(hand, 9)
            otherwise.insist_on(hand, 9)
            if len(holding.asked + otherwise.asked) > 1:
                remark("Yours asks more than it needs to. A person would be asked for nothing.")
        seen.append(_FOLLOWS[decisions[True], decisions[False]])
    return seen


def _following(test: Callable[[str, list[str]], bool]) -> list[str]:
    """What is observed of an answer that picks `holding` by this test of (suit, suits held)."""
    picks = [test(suit, [held for _, held in faces]) for suit, faces in _CASES]
    return [_FOLLOWS[pick, not pick] for pick in picks]


def _judge_suits(seen: list[str]) -> str | None:
    rights = _following(lambda suit, held: suit in held)
    for (suit, faces), does, right in zip(_CASES, seen, rights, strict=True):
        if does != right:
            return f"{_case(suit, faces)} {does}; it should {right.replace('follows', 'follow')}."
    return None


def _picks(test: Callable[[str, list[str]], bool]) -> Callable[[Any], bool]:
    return lambda seen: seen == _following(test)


SUIT_STRATEGY = Exercise(
    "suit_strategy",
    asks="Write `suit_strategy(suit, holding, otherwise)`: a strategy that follows `holding` while "
    "any card of the hand has that suit, and `otherwise` while none has.",
    points=2,
    **observing("suit_strategy", ALL_LAYERS, _observe_suits),
    judge=_judge_suits,
    mistakes=[
        Mistake(
            "branches swapped",
            "`holding` is for a hand that has the suit.",
            when=_picks(lambda suit, held: suit not in held),
            credit=0.5,
            example={"any(": "not any("},
        ),
        Mistake(
            "looks at the first card only",
            'Any card may have the suit. A loop can say "yes" at the first match, but "no" only '
            "after the last card.",
            when=_picks(lambda suit, held: held[0] == suit),
            credit=0.5,
            example={"cards(hand))": "cards(hand)[:1])"},
        ),
        Mistake(
            "looks at the last card only",
            "Once a card of the suit is found, later cards must not undo that.",
            when=_picks(lambda suit, held: held[-1] == suit),
            credit=0.5,
            example={"cards(hand))": "cards(hand)[-1:])"},
        ),
        Mistake(
            "all for any",
            "One card of the suit is enough.",
            when=_picks(lambda suit, held: set(held) == {suit}),
            credit=0.5,
            example={"any(": "all("},
        ),
        Mistake(
            "never finds the suit",
            "Yours follows `otherwise` whatever the hand holds. What do you compare with the suit? "
            "It has to be a card's suit: a whole card is never equal to one.",
            when=_picks(lambda suit, held: False),
            example={"card_suit(card) ==": "card =="},
        ),
    ],
    hints=[
        "Like `both`, it returns an inner function of a hand and an up card. That one first "
        "chooses a strategy, then asks it.",
        "`hand_cards` gives the cards, and `card_suit` the suit of each. One card of the suit "
        "settles it, but to know that there is none you must have seen them all.",
        "Fill in the blanks.\n\ndef suit_strategy(suit, holding, otherwise):\n"
        "    def strategy(hand, opponent_up_card):\n        for card in ___:\n"
        "            if ___:\n                return ___\n        return ___\n\n"
        "    return strategy",
    ],
    wrong=[{"== suit": "== 'hearts'"}, {"otherwise)(hand, opponent_up_card)": "otherwise)"}],
    right=[*OTHER_FORMS, ("abstraction barrier", {"card_suit(card) ==": "card[1] =="})],
)
SUIT_STRATEGY = built_on_hands(SUIT_STRATEGY)
