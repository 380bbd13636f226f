"""Combinators that need to see the cards."""

from collections.abc import Callable
from typing import Any, NamedTuple

from twentyone.cards import engine_over
from twentyone.exercises._04_cards._cards import MAKE_CARD, MAKE_CARD_SET
from twentyone.exercises._04_cards._hands import HAND_ADD_CARD, MAKE_HAND
from twentyone.exercises._04_cards._parts import (
    ALL_LAYERS,
    Face,
    Parts,
    against,
    barrier_remark,
    needs,
    with_parts,
)
from twentyone.exercises._bench import Unfit, remark, shown, trying
from twentyone.exercises._decisions import decision
from twentyone.exercises._exercise import Exercise, Mistake
from twentyone.exercises._layers import built_on
from twentyone.exercises._makers import made_by
from twentyone.exercises._spies import Spy

_BELOW = [MAKE_CARD, MAKE_CARD_SET, MAKE_HAND, HAND_ADD_CARD]
_BARRIER = barrier_remark("cards, card sets or hands")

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


def _observe_suits(parts: Parts) -> list[list[bool]]:
    """For each case, the decision when only `holding` would hit, then when only `otherwise`."""
    spies = {suit: (Spy(), Spy()) for suit in _SUITS}
    made = {
        suit: made_by(
            parts.functions["suit_strategy"],
            "suit_strategy",
            {"suit": suit, "holding": holding, "otherwise": otherwise},
        )
        for suit, (holding, otherwise) in spies.items()
    }
    seen = []
    for suit, faces in _CASES:
        hand, (holding, otherwise), decisions = parts.hand(faces), spies[suit], []
        trying(case := against(faces, 9))
        for hits in (True, False):
            holding.hits, otherwise.hits = hits, not hits
            holding.asked, otherwise.asked = [], []
            decisions.append(decision(made[suit](hand, 9), f"{case.capitalize()}, yours"))
            holding.insist_on(hand, 9)
            otherwise.insist_on(hand, 9)
            if len(holding.asked + otherwise.asked) > 1:
                remark(
                    "Yours asks more than it needs to. Were a strategy `ask_hit`, it would show."
                )
        seen.append(decisions)
    return seen


def _following(test: Callable[[str, list[str]], bool]) -> list[list[bool]]:
    """What is observed of an answer that picks `holding` by this test of (suit, suits held)."""
    picks = [test(suit, [held for _, held in faces]) for suit, faces in _CASES]
    return [[pick, not pick] for pick in picks]


def _judge_suits(seen: list[list[bool]]) -> str | None:
    rights = _following(lambda suit, held: suit in held)
    for (suit, faces), (first, second), right in zip(_CASES, seen, rights, strict=True):
        if [first, second] != right:
            return (
                f"{against(faces, 9).capitalize()}, your "
                f"`suit_strategy({suit!r}, holding, otherwise)` {_FOLLOWS[first, second]}; "
                f"it should follow `{'holding' if right[0] else 'otherwise'}`."
            )
    return None


def _picks(test: Callable[[str, list[str]], bool]) -> Callable[[Any], bool]:
    return lambda seen: seen == _following(test)


SUIT_STRATEGY = Exercise(
    "suit_strategy",
    asks="Write `suit_strategy(suit, holding, otherwise)`: a strategy that follows `holding` while "
    "any card of the hand has that suit, and `otherwise` while none has.",
    points=2,
    needs=needs(ALL_LAYERS),
    observe=with_parts(["suit_strategy", *needs(ALL_LAYERS)], _observe_suits),
    judge=_judge_suits,
    mistakes=[
        Mistake(
            "branches swapped",
            "`holding` is for a hand that has the suit.",
            when=_picks(lambda suit, held: suit not in held),
            credit=0.5,
        ),
        Mistake(
            "looks at the first card only",
            'Any card may have the suit. A loop can say "yes" at the first match, but "no" only '
            "after the last card.",
            when=_picks(lambda suit, held: held[0] == suit),
            credit=0.5,
        ),
        Mistake(
            "looks at the last card only",
            "Once a card of the suit is found, later cards must not undo that.",
            when=_picks(lambda suit, held: held[-1] == suit),
            credit=0.5,
        ),
        Mistake(
            "all for any",
            "One card of the suit is enough.",
            when=_picks(lambda suit, held: set(held) == {suit}),
            credit=0.5,
        ),
        Mistake(
            "never finds the suit",
            "A whole card is never equal to a suit. Ask each card for its suit, and compare that.",
            when=_picks(lambda suit, held: False),
        ),
        Mistake(
            "ignores the suit",
            "Yours looks for the same suit whichever it is given.",
            when=lambda seen: seen[: len(_HANDS)] == seen[len(_HANDS) :] and seen[0] != seen[1],
        ),
    ],
    hints=[
        "Like `both`, it returns an inner function of a hand and an up card. That one first "
        "chooses a strategy, then asks it.",
        "`hand_cards` gives the cards, `card_suit` the suit of each, and `any` tells whether some "
        "test came out true.",
        "Fill in the blanks.\n\ndef suit_strategy(suit, holding, otherwise):\n"
        "    def strategy(hand, opponent_up_card):\n        if any(___ for card in ___):\n"
        "            return ___\n        return ___\n\n    return strategy",
    ],
)
built_on(SUIT_STRATEGY, _BELOW, ALL_LAYERS, _BARRIER)


class _Turn(NamedTuple):
    """One hand played out. `alone` is the number of cards that the strategy itself ends with."""

    strategy: str
    values: tuple[int, ...]
    opponent_up_card: int
    alone: int


_STRATEGIES: dict[str, Callable[[int, int, int], bool]] = {  # (up card, total, opponent's up card)
    "stop_at(8)": lambda up, total, theirs: total < 8,
    "stop_at(16)": lambda up, total, theirs: total < 16,
    "stupid_strategy": lambda up, total, theirs: theirs > 5,
    "stay_on_9_only": lambda up, total, theirs: total != 9,
    "stop_at_twice_my_up_card": lambda up, total, theirs: total < 2 * up,
}
_TURNS = [
    _Turn("stop_at(8)", (5, 4, 2, 3, 2, 2, 4), 7, alone=2),
    _Turn("stop_at(8)", (2, 3, 4, 6, 2, 2, 4), 7, alone=3),
    _Turn(
        "stop_at(16)", (10, 7, 9), 7, alone=2
    ),  # the extra card busts, so it is never asked again
    _Turn("stop_at(16)", (9, 7, 2, 2, 2), 7, alone=2),
    _Turn("stupid_strategy", (5, 4, 2, 3, 2, 2, 4), 3, alone=1),
    _Turn("stop_at_twice_my_up_card", (4, 2, 3, 5, 2, 2, 4), 7, alone=3),
    _Turn("stay_on_9_only", (5, 4, 2, 3, 2, 2, 4), 7, alone=2),
]


def _strategy_over(parts: Parts, name: str, turn: list[_Turn]) -> Callable[[Any, Any], bool]:
    """The named strategy for the student's hands. `turn` holds the turn being played."""

    def strategy(*arguments: Any, **keywords: Any) -> bool:
        spy = Spy()
        spy(*arguments, **keywords)
        hand, theirs = spy.asked[-1]
        spy.insist_on(hand, turn[-1].opponent_up_card)
        try:
            up, total = parts.call("hand_up_card", hand), parts.call("hand_total", hand)
            return _STRATEGIES[name](up + 0, total + 0, theirs)
        except Exception:
            raise Unfit(
                f"Yours asks its strategy about {shown(hand)}, which the selectors cannot read.",
                "not a hand",
                "A strategy needs a real hand: `make_hand` builds one from a whole card and a card "
                "set. And a hand of one card has no earlier hand to ask about.",
            ) from None

    return strategy


def _observe_reckless(parts: Parts) -> list[int]:
    """How many cards it ends each turn with. Turns of one strategy share one reckless player."""
    engine, played, counts = engine_over(parts.functions), list[_Turn](), []
    made = {
        name: made_by(
            parts.functions["reckless"],
            "reckless",
            {"strategy": _strategy_over(parts, name, played)},
        )
        for name in _STRATEGIES
    }
    for turn in _TURNS:
        played.append(turn)
        faces = [(value, "clubs") for value in turn.values]
        hand, cards = parts.hand(faces[:1]), [parts.card(face) for face in reversed(faces[1:])]

        def player(hand: Any, theirs: int, turn: _Turn = turn) -> bool:
            trying(case := against(parts.faces("hand_cards", hand), theirs))
            return decision(made[turn.strategy](hand, theirs), f"{case.capitalize()}, yours")

        engine.play_hand(player, hand, turn.opponent_up_card, cards.pop)
        counts.append(len(faces) - len(cards))
    return counts


def _extras(counts: list[int]) -> list[int]:
    return [count - turn.alone for count, turn in zip(counts, _TURNS, strict=True)]


def _judge_reckless(counts: list[int]) -> str | None:
    for turn, count in zip(_TURNS, counts, strict=True):
        if count != turn.alone + 1:
            dealt = ", ".join(map(str, turn.values[: max(count, turn.alone + 1)]))
            return (
                f"Dealt {dealt} against a {turn.opponent_up_card}, `{turn.strategy}` ends with "
                f"{turn.alone} card{'s' * (turn.alone > 1)}. Your `reckless({turn.strategy})` "
                f"ends with {count}; it should end with {turn.alone + 1}."
            )
    return None


RECKLESS = Exercise(
    "reckless",
    asks="Write `reckless(strategy)`: a strategy that takes exactly one card more than "
    "`strategy` would.",
    points=2,
    needs=needs(ALL_LAYERS),
    observe=with_parts(["reckless", *needs(ALL_LAYERS)], _observe_reckless),
    judge=_judge_reckless,
    mistakes=[
        Mistake(
            "no extra card",
            "Asking about the hand as it is now gives the strategy's own decision. "
            "Which other hand could you ask about?",
            when=lambda counts: not any(_extras(counts)[:4]),
        ),
        Mistake(
            "never stops",
            "Yours hits until it is bust. How could it tell from the hand that it has had its "
            "extra card?",
            when=lambda counts: counts == [len(turn.values) for turn in _TURNS],
        ),
        Mistake(
            "drops the wrong card",
            "The hand of one card ago lacks the newest card, which is the last of `hand_cards`.",
            when=lambda counts: counts[:2] == [4, 4],
            credit=0.5,
        ),
        Mistake(
            "remembers between games",
            "A flag or a counter outlives the game that set it, as when the extra card busts. "
            "No memory is needed: the hand itself tells what it was one card ago.",
            when=lambda counts: _extras(counts)[0] == 1 and _extras(counts)[:4] != [1] * 4,
            credit=0.5,
        ),
        Mistake(
            "the first card",
            "Before its first card a hand was nothing, so there is no earlier hand to ask about. "
            "Whatever the strategy would do with one card, what must a reckless one do?",
            when=lambda counts: _extras(counts)[:5] == [1, 1, 1, 1, 0] or counts[:4] == [1] * 4,
            error="IndexError: (list|tuple) index out of range",
            credit=0.5,
        ),
        Mistake(
            "asks about the present hand too",
            "A strategy may stay on one total and hit on a higher one, as Louis does. Once it has "
            "stayed its turn is over, so only the hand of one card ago matters.",
            when=lambda counts: _extras(counts)[:-1] == [1] * (len(_TURNS) - 1),
            credit=0.75,
        ),
    ],
    hints=[
        "A reckless player is always one card behind: it does now what its strategy would have "
        "done one card ago.",
        "Build the hand without its newest card, and ask the strategy about that. A hand of one "
        "card needs a case of its own.",
        "Fill in the blanks.\n\ndef reckless(strategy):\n"
        "    def one_more(hand, opponent_up_card):\n        cards = hand_cards(hand)\n"
        "        if ___:\n            return True\n"
        "        earlier = make_hand(___, make_card_set(___))\n        return ___\n\n"
        "    return one_more",
    ],
)
built_on(RECKLESS, _BELOW, ALL_LAYERS, _BARRIER)
