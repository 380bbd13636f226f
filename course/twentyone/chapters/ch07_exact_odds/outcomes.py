"""Where a hand ends: one card, then the whole tree of cards, then the tree without its repeats."""

from collections.abc import Callable
from functools import cache
from operator import add
from typing import Any

from twentyone import strategies
from twentyone.chapters.ch07_exact_odds.chances import (
    ALL_TEN,
    CARDS,
    Distribution,
    as_distribution,
    close,
    exact_result,
    final_chances,
    limited,
)
from twentyone.chapters.trials import Trial, Trials, the_call
from twentyone.exercises import Exercise, Mistake, Unfit
from twentyone.game import (
    Hand,
    Strategy,
    hand_add_card,
    hand_total,
    hand_up_card,
    make_hand,
    stupid_strategy,
)
from twentyone.strategies import louis

# An answer may file its results under `id(strategy)`, so each strategy is made once, and kept.
stop_at = cache(strategies.stop_at)

_SAFE_21 = "21 itself is safe. A bust is over 21."


def _busting(total: int, cards: range = CARDS) -> int:
    return sum(total + card > 21 for card in cards)


BUST_CHANCE = Exercise(
    "bust_chance",
    asks="Write `bust_chance(total)`: the chance that one more card takes this total over 21.",
    cases=[(total, _busting(total) / 10) for total in (12, 11, *range(13, 22), *range(1, 11))],
    mistakes=[
        Mistake(name, says, like=like, credit=0.5)
        for name, says, like in [
            ("21 taken for a bust", _SAFE_21, lambda total: _busting(total + 1) / 10),
            ("a card left out", ALL_TEN, lambda total: _busting(total, CARDS[:-1]) / 10),
            ("a card left out", ALL_TEN, lambda total: _busting(total, CARDS[:-1]) / 9),
            ("a count for a chance", "A chance is the busting cards' share of all.", _busting),
            ("percent for a chance", "A chance is from 0 to 1.", lambda t: 10 * _busting(t)),
            ("a chance below zero", "What should a low total give?", lambda t: (t - 11) / 10),
        ]
    ],
    wrong=[{"> 21": "<= 21"}],
    right=["from fractions import Fraction\nbust_chance = lambda t: Fraction(max(t - 11, 0), 10)"],
    hints=[
        "On 16, which of the cards 1 to 10 bust you? How many of the ten is that?",
        "Count the cards for which the new total is over 21. `sum` counts `True` as 1.",
        "Fill in the blanks.\n\ndef bust_chance(total):\n"
        "    return sum(___ > ___ for card in CARDS) / ___",
    ],
)


def _stop_at_card_plus_10(hand: Hand, opponent_up_card: int) -> bool:
    return hand_total(hand) < hand_up_card(hand) + 10


_OWN_CARD = "lambda hand, up: hand_total(hand) < hand_up_card(hand) + 10"


def _trials(name: str) -> list[Trial]:
    def trial(code: str, strategy: Strategy, up_card: int, total: int, opponent: int) -> Trial:
        call = f"{name}({code}, make_hand({up_card}, {total}), {opponent})"
        return Trial(call, _busts_together(final_chances(strategy, up_card, total, opponent)))

    return [
        *(trial("stop_at(17)", stop_at(17), 10, total, 5) for total in (18, 16, 15)),
        trial("stop_at(16)", stop_at(16), 10, 15, 5),
        *(trial("stupid_strategy", stupid_strategy, 10, total, 6) for total in (22, 21)),
        *(trial("louis", louis, *situation) for situation in [(9, 12, 3), (9, 12, 8), (3, 11, 8)]),
        *(trial(_OWN_CARD, _stop_at_card_plus_10, up_card, 13, 7) for up_card in (6, 8)),
        trial("stop_at(21)", stop_at(21), 1, 1, 5),  # too long a hand for `hand_outcomes`
    ]


_REMEMBER = (
    "Each total needs working out once. The recursive calls must go to the memoised function: "
    "wrapping `hand_outcomes` from outside remembers only the first call, and a table made "
    "anew in every recursive call remembers nothing. If you use your `memoize`, make sure that "
    "`check(memoize)` passes."
)


def _busts_together(chances: Distribution) -> Distribution:
    ends = {total: chances[total] for total in sorted(chances) if total <= 21}
    ends[22] = sum(chance for total, chance in chances.items() if total > 21)
    return {end: chance for end, chance in ends.items() if not close(chance, 0)}


def _endings(outcomes: Any) -> Callable[[Strategy, Hand, int], Distribution]:
    def call(strategy: Strategy, hand: Hand, opponent: int) -> Distribution:
        if hand_total(hand) == 1:
            strategy = limited(strategy, 1000, _REMEMBER)
        chances = as_distribution(exact_result(outcomes, strategy, hand, opponent), the_call())
        if hand_total(hand) > 21 and sum(end > 21 and p > 0 for end, p in chances.items()) > 1:
            raise Unfit(f"{the_call()} has several endings, but a bust hand takes no more cards.")
        return _busts_together(chances)

    return call


def _explain(trial: Trial, chances: Distribution) -> str:
    sentences = []
    if not close(whole := sum(chances.values()), 1):
        sentences.append(f"Your chances add up to {whole:.10g}, not 1.")
    if 22 in chances or 22 in trial.right:
        sentences.append("(All the totals over 21 are counted together here, as 22.)")
    return " ".join(sentences)


def _like(
    name: str,
    says: str,
    credit: float = 0.5,
    *,
    cards: range = CARDS,
    weight: float = 0.1,
    merge: Callable[[float, float], float] = add,
    bust_from: int = 22,
    bust_weight: float = 1,
    draw: Callable[[Hand, int], Hand] = hand_add_card,
    then: Callable[[Strategy], Strategy] = lambda strategy: strategy,
    kept_under: Callable[[Hand, int], object] | None = None,
) -> Mistake:
    """Each keyword makes one mistake. `then` makes the strategy for all but the first decision."""
    for_ever: dict[object, Distribution] = {}

    def answer(strategy: Strategy, start: Hand, opponent: int) -> Distribution:
        known, later = for_ever if kept_under else {}, then(strategy)

        def outcomes(hand: Hand, hits: Strategy) -> Distribution:
            key, total = kept_under(hand, opponent) if kept_under else hand, hand_total(hand)
            if key not in known and (total >= bust_from or not hits(hand, opponent)):
                known[key] = {total: bust_weight if total > 21 else 1}
            if key not in known:
                ends: dict[int, float] = {}
                for card in cards:
                    for end, chance in outcomes(draw(hand, card), later).items():
                        ends[end] = merge(ends.get(end, 0), weight * chance)
                known[key] = ends
            return known[key]

        return outcomes(start, strategy)

    return Mistake(name, says, like=answer, credit=credit)


_MISTAKES = [
    _like("cards not weighted", "Each card's outcomes count only a tenth.", weight=1),
    _like("busts left out", "A bust hand ends on its total too, however high.", bust_weight=0),
    *(_like("a card left out", ALL_TEN, cards=CARDS[:-1], weight=1 / n) for n in (9, 10)),
    _like("21 taken for a bust", _SAFE_21, 0.75, bust_from=21),
    _like(
        "takes one card only",
        "After a card the strategy decides again. Let the recursion play the new hand out.",
        0,
        then=lambda strategy: stop_at(0),
    ),
    _like(
        "chances overwritten",
        "Different cards can lead to the same final total, and their chances must be added up.",
        merge=lambda old, new: new,
    ),
    _like(
        "opponent's up card not passed on",
        "The opponent's up card stays the same all through a hand, and every decision needs it.",
        then=lambda strategy: lambda hand, opponent: strategy(hand, hand_up_card(hand)),
    ),
    _like(
        "own up card lost",
        "A hand keeps its up card when it draws. `hand_add_card` sees to that.",
        draw=lambda hand, card: make_hand(card, hand_total(hand) + card),
    ),
]
_WRONG_QUESTION = (
    "A result is kept from one call to the next, and given for another strategy. Make the table "
    "inside each call of `fast_outcomes`, or file each result under all three arguments."
)

HAND_OUTCOMES = Exercise(
    "hand_outcomes",
    asks="Write `hand_outcomes(strategy, hand, opponent_up_card)`: a dictionary from each total "
    "that the hand can end on to its chance.",
    points=2,
    library=["twentyone.odds:final_totals"],
    examples=Trials(lambda: _trials("hand_outcomes")[:-1], wrap=_endings, explain=_explain),
    within=1e-9,
    mistakes=_MISTAKES,
    wrong=[
        ("Your chances add up to 10", {" / len(distributions)": ""}),
        ("takes no more cards", {"> 21": "> 22"}),
        {"(hand, opponent_up_card):\n        r": "(hand, opponent_up_card + 1):\n        r"},
        ("samples in place", {"hand_add_card(hand, card)": "hand_add_card(hand, deal())"}),
        ("which is no total", {"{hand_total(hand): 1}": "{hand: 1}"}),
        ("should return a dictionary", {"{hand_total(hand): 1}": "hand_total(hand)"}),
        ("library", "hand_outcomes = lambda s, hand, up: odds.final_totals(s)"),
    ],
    right=[
        {"{hand_total(hand): 1}": "{min(hand_total(hand), 22): 1.0, 3: 0}"},
        {"blend([": "blend(", "in next_hands])": "in next_hands)"},
    ],
    hints=[
        "Put `play_hand` beside you. It has three cases (bust, hit, stay), and so has this.",
        "A hand that is bust or stays is certain to end on its own total. A hand that hits "
        "becomes one of ten hands: get the outcomes of each, and `blend` them.",
        "Fill in the blanks.\n\ndef hand_outcomes(strategy, hand, opponent_up_card):\n"
        "    if ___ or not ___:\n        return {___: 1}\n"
        "    return blend([hand_outcomes(___, ___, ___) for card in CARDS])",
    ],
)

FAST_OUTCOMES = Exercise(
    "fast_outcomes",
    asks="Write `fast_outcomes(strategy, hand, opponent_up_card)`: the results of "
    "`hand_outcomes`, without working out any hand twice.",
    points=2,
    library=HAND_OUTCOMES.library,
    examples=Trials(lambda: _trials("fast_outcomes"), wrap=_endings, explain=_explain),
    within=1e-9,
    mistakes=[
        *_MISTAKES,
        _like("remembers the wrong question", _WRONG_QUESTION, kept_under=lambda hand, up: hand),
        _like("remembers the wrong question", _WRONG_QUESTION, kept_under=lambda *both: both),
    ],
    wrong=[("works the same hand out again", "fast_outcomes = memoize(hand_outcomes)")],
    right=["fast_outcomes = hand_outcomes = memoize(hand_outcomes)"],
    hints=[
        "During one call the strategy and the opponent's up card never change. Only the hand does.",
        "Write an inner function of the hand alone, with the body of `hand_outcomes`. Memoise it, "
        "and let it call itself by its own name.",
        "Fill in the blanks.\n\ndef fast_outcomes(strategy, hand, opponent_up_card):\n"
        "    @memoize\n    def outcomes(hand):\n        if ___:\n            return ___\n"
        "        return blend([outcomes(___) for card in CARDS])\n\n    return ___",
    ],
)
