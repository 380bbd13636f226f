"""One hand, played from a deck."""

from collections.abc import Callable
from typing import Any, NamedTuple

from twentyone import finite
from twentyone.chapters.ch05_shuffles.decks import Kind, tuples_or_lists
from twentyone.chapters.ch06_finite_deck.rigged import (
    ERRORS,
    Watched,
    is_hand,
    pair_from,
    wrong_only_by,
)
from twentyone.exercises import Exercise, Mistake, as_function, shown_deck, trying
from twentyone.game import hand_add_card, hand_total, make_hand

_UP_CARD, _OPPONENT_UP_CARD = 6, 9


class _DeckTurn(NamedTuple):
    total: int
    deck: list[int]
    final_total: int | None
    rest: list[int]
    limit: int = 17

    def __str__(self) -> str:
        hand = f"make_hand({_UP_CARD}, {self.total})"
        arguments = f"stop_at({self.limit}), {hand}, {_OPPONENT_UP_CARD}, {tuple(self.deck)}"
        return f"`play_hand_finite({arguments})`"

    @property
    def right(self) -> list[Any]:
        hand = None if self.final_total is None else [_UP_CARD, self.final_total]
        return [hand, self.rest]

    def complaint(self, seen: dict[str, Any]) -> str | None:
        hand, rest = seen["pair"]
        returns = f"returns {shown_deck(seen['pair'])}"
        if not isinstance(rest, list) or not (hand is None or is_hand(hand)):
            return f"{returns}; it should return a hand and the rest of the deck."
        if self.final_total is None and seen["pair"] != self.right:
            return f"{returns}. It needs a card and none is left, so it should return `(None, ())`."
        if seen["pair"] != self.right:
            return (
                f"{returns}. It should return {shown_deck(self.right)}: a hand with up card "
                f"{_UP_CARD} and total {self.final_total}, and the cards that were not taken."
            )
        if any(card != _OPPONENT_UP_CARD for card in seen["up_cards"]):
            return "shows the strategy another up card than the opponent's."
        if max(seen["totals"], default=0) > 21:
            return "asks the strategy about a bust hand."
        if len(set(seen["totals"])) < len(seen["totals"]):
            return "asks the strategy twice about the same hand."
        return None


_TURNS = {
    "stays": _DeckTurn(18, [2, 5], 18, [2, 5]),
    "hits once": _DeckTurn(10, [8, 3, 5], 18, [3, 5]),
    "hits often": _DeckTurn(6, [2, 3, 2, 5, 4, 2], 18, [4, 2]),
    "busts": _DeckTurn(16, [9, 3, 5], 25, [3, 5]),
    "runs out": _DeckTurn(10, [2], None, []),
    "starts on nothing": _DeckTurn(10, [], None, []),
    "stays on the last card": _DeckTurn(10, [8], 18, []),
    "busts on the last card": _DeckTurn(16, [9], 25, []),
    "stays on nothing": _DeckTurn(18, [], 18, []),
    "would hit when bust": _DeckTurn(16, [9, 3, 5], 25, [3, 5], limit=30),
    "would hit on 22": _DeckTurn(16, [6, 3], 22, [3], limit=30),
    "hits on 21": _DeckTurn(16, [5, 3, 4], 24, [4], limit=22),
}


def _observe(answer: Any, kind: Kind) -> dict[str, Any]:
    play_hand = as_function(answer, "strategy", "hand", "opponent_up_card", "deck")

    def play(turn: _DeckTurn) -> dict[str, Any]:
        strategy, hand = Watched(turn.limit), make_hand(_UP_CARD, turn.total)
        trying(str(turn))
        pair = pair_from(
            lambda deck: play_hand(strategy, hand, _OPPONENT_UP_CARD, deck),
            turn.deck,
            kind,
            "the hand and the rest of the deck",
        )
        return {"pair": pair, **strategy.questions()}

    return {name: play(turn) for name, turn in _TURNS.items()}


def _judge(seen: dict[str, Any]) -> str | None:
    for name, turn in _TURNS.items():
        if complaint := turn.complaint(seen[name]):
            return f"{turn} {complaint}"
    return None


def _returns(test: Callable[[_DeckTurn, Any, Any], object]) -> Callable[[Any], bool]:
    """A mistake that shows in (the turn, the hand returned, the deck returned)."""
    return wrong_only_by(_TURNS, lambda turn, seen: test(turn, *seen["pair"]))


def _from_the_bottom(strategy: Any, hand: Any, opponent_up_card: int, deck: Any) -> Any:
    while hand_total(hand) <= 21 and strategy(hand, opponent_up_card):
        if not deck:
            return None, ()
        hand, deck = hand_add_card(hand, deck[-1]), deck[:-1]
    return hand, deck


_BUST = "if hand_total(hand) > 21 or"


PLAY_HAND_FINITE = Exercise(
    "play_hand_finite",
    asks="Write `play_hand_finite(strategy, hand, opponent_up_card, deck)`, which returns the "
    "final hand and the rest of the deck, or `(None, ())` if the deck runs out.",
    points=2,
    library=[finite.play_hand_finite],
    observe=tuples_or_lists(_observe, _judge),
    judge=_judge,
    mistakes=[
        Mistake(
            "ignores the strategy",
            "Whether to hit is for the strategy that you are given to say. Yours never asks it.",
            when=lambda seen: not any(turn["totals"] for turn in seen.values()),
            example={"not strategy(hand, opponent_up_card)": "hand_total(hand) >= 17"},
        ),
        Mistake(
            "returns the hand alone",
            "A hand is two numbers, so it looks like a pair. The caller needs the deck as well.",
            when=_returns(
                lambda turn, up_card, total: [up_card, total] == [_UP_CARD, turn.final_total]
            ),
            example={"return hand, deck": "return hand"},
        ),
        Mistake(
            "pair swapped",
            "The hand comes first, the deck second.",
            when=_returns(lambda turn, hand, rest: [rest, hand] == turn.right),
            credit=0.5,
            example={"return hand, deck": "return deck, hand"},
        ),
        Mistake(
            "the card stays on the deck",
            "A card that joins the hand must leave the deck. Pass on the rest of the deck.",
            when=_returns(
                lambda turn, hand, rest: rest == turn.deck and hand_total(hand) > turn.total
            ),
            example={"rest_of_deck(deck)": "deck"},
        ),
        Mistake(
            "takes from the bottom",
            "The top of a deck is its start.",
            like=_from_the_bottom,
            credit=0.5,
        ),
        Mistake(
            "a bust throws the rest of the deck away",
            "A bust ends the hand, not the deck. The next game needs the cards that are left.",
            when=_returns(
                lambda turn, hand, rest: turn.final_total == hand_total(hand) > 21 and rest == []
            ),
            credit=0.5,
            example={_BUST: "if hand_total(hand) > 21: return hand, ()\n    if"},
        ),
        Mistake(
            "running out goes unreported",
            "The caller must be able to tell a hand that stayed from one that wanted a card and "
            "got none.",
            when=_returns(lambda turn, hand, rest: turn.final_total is None and is_hand(hand)),
            credit=0.5,
            example={"return None, ()": "return hand, ()"},
        ),
        Mistake(
            "runs out too soon",
            "An empty deck is no trouble until a card is needed. First see whether the hand is "
            "bust or stays.",
            when=_returns(lambda turn, hand, rest: hand is None and rest == turn.rest == []),
            credit=0.75,
            example={_BUST: f"if not deck: return None, ()\n    {_BUST}"},
        ),
        Mistake(
            "plays on after a bust",
            "Over 21 the hand is finished, and the strategy is not asked.",
            when=wrong_only_by(_TURNS, lambda turn, seen: max(seen["totals"]) > 21),
            credit=0.5,
            example={_BUST: "if"},
        ),
        Mistake(
            "off by one",
            "Exactly 21 is no bust: the strategy is still asked.",
            when=_returns(lambda turn, hand, rest: hand == [_UP_CARD, 21]),
            credit=0.75,
            example={"> 21": ">= 21"},
        ),
        Mistake(
            "asks twice",
            "A person would be prompted twice, and might answer differently. Ask once.",
            when=wrong_only_by(
                _TURNS,
                lambda turn, seen: (
                    seen["pair"] == turn.right and len(set(seen["totals"])) < len(seen["totals"])
                ),
            ),
            credit=0.75,
            example={"if not deck": "if strategy(hand, opponent_up_card) and not deck"},
        ),
        *ERRORS,
    ],
    hints=[
        "Start from a copy of `play_hand`. Every `return` must now hand back a deck as well.",
        "Where it called `deal()`, use `top_card(deck)`, and give the next call "
        "`rest_of_deck(deck)`. Only at that point does an empty deck matter.",
        "Fill in the blanks.\n\ndef play_hand_finite(strategy, hand, opponent_up_card, deck):\n"
        "    if ___ or not ___:\n        return hand, deck\n    if ___:\n        return None, ()\n"
        "    return play_hand_finite(strategy, ___, opponent_up_card, ___)",
    ],
    wrong=[
        ("cards from the infinite deck", {"top_card(deck)": "deal()"}),
        ("changes the deck", {"top_card(deck)": "deck.pop(0)", "rest_of_deck(deck)": "deck"}),
        ("takes what is not there", {"if not deck": "if deck is None"}),
        ("a tuple is called", {"return play_hand_finite": "return play_hand"}),
        ("which is no hand", {"not strategy(hand,": "not strategy(hand_total(hand),"}),
        (
            "keeps playing",
            {"(strategy, bigger_hand": "(strategy, hand", "rest_of_deck(deck)": "deck"},
        ),
        {"> 21": "> 22"},
    ],
    right=[
        {"return None, ()": "return [None, []]"},
        ("not on a tuple", {"not deck": "deck == []", "rest_of_deck(deck)": "deck[1:]"}),
    ],
)
