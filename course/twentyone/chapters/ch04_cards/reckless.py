"""A combinator that looks at the order of the cards."""

from collections.abc import Callable
from typing import Any, NamedTuple

from twentyone.cards import engine_over
from twentyone.chapters.ch04_cards.hands import built_on_hands
from twentyone.chapters.ch04_cards.parts import ALL_LAYERS, OTHER_FORMS, Parts, against, observing
from twentyone.chapters.trials import about
from twentyone.exercises import (
    Exercise,
    Mistake,
    Spy,
    Unfit,
    Wrong,
    as_decision,
    made_by,
    shown,
    trying,
)


class _RecklessTurn(NamedTuple):
    """One hand to play out, with cards enough to go bust."""

    strategy: str
    values: tuple[int, ...]
    opponent_up_card: int = 7

    def cards_taken(self, hits: Callable[..., bool]) -> int:
        """The cards in the end, for a player that decides by `hits(ask the strategy, values)`."""

        def ask(values: tuple[int, ...]) -> bool:
            return _STRATEGIES[self.strategy](self.values[0], sum(values), self.opponent_up_card)

        hands = (self.values[:size] for size in range(1, len(self.values) + 1))
        return next(len(held) for held in hands if sum(held) > 21 or not hits(ask, held))


_STRATEGIES: dict[str, Callable[[int, int, int], bool]] = {  # (up card, total, opponent's up card)
    "stop_at(8)": lambda up, total, theirs: total < 8,
    "stop_at(16)": lambda up, total, theirs: total < 16,
    "stupid_strategy": lambda up, total, theirs: theirs > 5,
    "stay_on_9_only": lambda up, total, theirs: total != 9,
    "stop_at_twice_my_up_card": lambda up, total, theirs: total < 2 * up,
}
_TURNS = [
    _RecklessTurn("stop_at(8)", (5, 4, 2, 3, 2, 2, 4)),
    _RecklessTurn("stop_at(8)", (2, 3, 4, 6, 2, 2, 4)),
    _RecklessTurn("stop_at(16)", (10, 7, 9)),  # the extra card busts, so it is never asked again
    _RecklessTurn("stop_at(16)", (9, 7, 2, 2, 2)),
    _RecklessTurn("stop_at(16)", (10, 5, 6, 2)),  # the extra card comes on top of 21
    _RecklessTurn("stupid_strategy", (5, 4, 2, 3, 2, 2, 4), opponent_up_card=3),
    _RecklessTurn("stop_at_twice_my_up_card", (4, 2, 3, 5, 2, 2, 4)),
    _RecklessTurn("stop_at_twice_my_up_card", (2, 9, 3, 5, 4)),
    _RecklessTurn("stay_on_9_only", (5, 4, 2, 3, 2, 2, 4)),
]
_RIGHT = [turn.cards_taken(lambda ask, held: ask(held)) + 1 for turn in _TURNS]


def _strategy_over(
    parts: Parts, name: str, turn: list[_RecklessTurn]
) -> Callable[[Any, Any], bool]:
    """The named strategy for the student's hands. `turn` holds the turn being played."""

    def strategy(*arguments: Any, **keywords: Any) -> bool:
        spy = Spy()
        spy(*arguments, **keywords)
        hand, theirs = spy.asked[-1]
        spy.insist_on(hand, turn[-1].opponent_up_card)
        try:
            up, total = parts.call("hand_up_card", hand), parts.call("hand_total", hand)
            return _STRATEGIES[name](up + 0, total + 0, theirs)  # `+ 0` fails on any but a number
        except Exception:
            raise Unfit(
                f"Yours asks its strategy about {shown(hand)}, which the selectors cannot read.",
                "not a hand",
                "A strategy needs a real hand: `make_hand` builds one from a whole card and a card "
                "set, not from the number that `hand_up_card` gives. And a hand of one card has "
                "no earlier hand to ask about.",
            ) from None

    return strategy


def _observe_reckless(parts: Parts) -> dict[str, Any]:
    counts = _play(parts, _TURNS)
    anew = counts != _RIGHT and [_play(parts, [turn]) for turn in _TURNS] == [[n] for n in _RIGHT]
    return {"cards": counts, "right when made anew": anew}


def _play(parts: Parts, turns: list[_RecklessTurn]) -> list[int]:
    """How many cards it ends each turn with. Turns of one strategy share one reckless player."""
    engine, played, counts = engine_over(parts.functions), list[_RecklessTurn](), []
    made = {
        name: made_by(
            parts.functions["reckless"],
            "reckless",
            {"strategy": _strategy_over(parts, name, played)},
        )
        for name in dict.fromkeys(turn.strategy for turn in turns)
    }
    for turn in turns:
        played.append(turn)
        faces = [(value, "clubs") for value in turn.values]
        hand, cards = parts.hand(faces[:1]), [parts.card(face) for face in reversed(faces[1:])]

        def player(hand: Any, theirs: int, turn: _RecklessTurn = turn) -> bool:
            case = against(held := parts.faces("hand_cards", hand), theirs)
            trying(f"`reckless({turn.strategy})` {case}")
            hits = as_decision(made[turn.strategy](hand, theirs), f"{case.capitalize()}, yours")
            if parts.faces("hand_cards", hand) != held:
                raise Unfit(
                    f"{case.capitalize()}, yours changes the hand that it is asked about.",
                    "changes the hand",
                    "The list that your `hand_cards` gives is the hand's own, so `pop` or `del` "
                    "takes a card out of the game. A slice makes a new list.",
                )
            return hits

        engine.play_hand(player, hand, turn.opponent_up_card, cards.pop)
        counts.append(len(faces) - len(cards))
    return counts


def _plays(hits: Callable[..., bool]) -> Callable[[Any], bool]:
    return lambda seen: seen["cards"] == [turn.cards_taken(hits) for turn in _TURNS]


def _judge_reckless(seen: dict[str, Any]) -> Wrong | None:
    for turn, count, right in zip(_TURNS, seen["cards"], _RIGHT, strict=True):
        if count != right:
            dealt = ", ".join(map(str, turn.values[: max(count, right)]))
            held = [(value, "clubs") for value in turn.values[: min(count, right)]]
            return about(
                f"`reckless({turn.strategy})` {against(held, turn.opponent_up_card)}",
                f"Dealt {dealt} against a {turn.opponent_up_card}, `{turn.strategy}` ends with "
                f"{right - 1} {'cards' if right > 2 else 'card'}. Your `reckless({turn.strategy})` "
                f"ends with {count}; it should end with {right}.",
            )
    return None


_FLAG = """
def reckless(strategy):
    extra = False
    def one_more(hand, up):
        nonlocal extra
        had, extra = extra, not extra and not strategy(hand, up)
        return not had
    return one_more
"""


RECKLESS = Exercise(
    "reckless",
    asks="Write `reckless(strategy)`: a strategy that takes exactly one card more than "
    "`strategy` would.",
    points=2,
    **observing("reckless", ALL_LAYERS, _observe_reckless),
    judge=_judge_reckless,
    mistakes=[
        Mistake(
            "no extra card",
            "Asking about the hand as it is now gives the strategy's own decision. "
            "Which other hand could you ask about?",
            when=lambda seen: (
                _plays(lambda ask, held: ask(held))(seen)
                or _plays(lambda ask, held: len(held) == 1 or ask(held))(seen)
            ),
            example={"[:-1]": ""},
        ),
        Mistake(
            "drops the wrong card",
            "The hand of one card ago lacks the newest card, which is the last of `hand_cards`.",
            when=_plays(lambda ask, held: len(held) == 1 or ask(held[1:])),
            credit=0.5,
            example={"[:-1]": "[1:]"},
        ),
        Mistake(
            "remembers between games",
            "A flag or a counter outlives the game that set it, as when the extra card busts. "
            "No memory is needed: the hand itself tells what it was one card ago.",
            when=lambda seen: seen["right when made anew"],
            credit=0.5,
            example=_FLAG,
        ),
        Mistake(
            "the first card",
            "Before its first card a hand was nothing, so there is no earlier hand to ask about. "
            "Whatever the strategy would do with one card, what must a reckless one do?",
            when=_plays(lambda ask, held: ask(held[:-1] or held)),
            credit=0.5,
            example={"return True": "return strategy(hand, opponent_up_card)"},
        ),
        Mistake(
            "asks about the present hand too",
            "A strategy may stay on one total and hit on a higher one, as Louis does. Once it has "
            "stayed its turn is over, so only the hand of one card ago matters.",
            when=_plays(lambda ask, held: len(held) == 1 or ask(held) or ask(held[:-1])),
            credit=0.75,
            example={"== 1": "== 1 or strategy(hand, opponent_up_card)"},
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
    wrong=[
        ("Dealt 10, 5, 6, 2", {"return strategy(": "return hand_total(hand) < 21 and strategy("}),
        ("not from the number", {"make_hand(cards[0]": "make_hand(hand_up_card(hand)"}),
        ("not a hand", {"(earlier,": "(cards[:-1],"}),
        (
            "changes the hand",
            {
                "(*card_set, card)": "[*card_set, card]",
                "list(card_set)": "card_set",
                "[:-1]": "[:]",
                "earlier =": "cards.pop(); earlier =",
            },
        ),
    ],
    right=[*OTHER_FORMS, _FLAG.replace("had,", "extra &= len(hand_cards(hand)) > 1; had,")],
)
RECKLESS = built_on_hands(RECKLESS)
