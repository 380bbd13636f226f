"""The dealer as a strategy, and the chance of each of the dealer's final totals."""

from collections.abc import Callable, Mapping
from functools import cache, partial
from itertools import product
from typing import Any

from twentyone.chapters.trials import Trial, Trials, the_call
from twentyone.exercises import Exercise, Mistake, as_decision, made_by

Cards = tuple[int, ...]
Draws = Callable[[Cards], bool]

BUST = 22
CHANCES = {card: (4 if card == 10 else 1) / 13 for card in range(1, 11)}
EVEN_CHANCES = dict.fromkeys(CHANCES, 1 / 10)
ACES_AS_1 = "`sum` counts every ace as 1. Go by the hand's `total`."
TENS_TOO_RARE = "Four of the thirteen ranks count 10. Take each card's chance from `CHANCES`."


def points(cards: Cards) -> int:
    return sum(cards) + (10 if 1 in cards and sum(cards) <= 11 else 0)


def _is_soft_17(cards: Cards) -> bool:
    return points(cards) == 17 and sum(cards) < 17


def _dealer(hits_soft_17: bool, special: Draws = _is_soft_17) -> Draws:
    return lambda cards: points(cards) < 17 or (hits_soft_17 and special(cards))


_BOTH = (False, True)
_HANDS = [
    *[(10, 6), (10, 7), (10, 8), (2, 3), (10,), (10, 10), (1, 5), (1, 6), (6, 1), (1, 7), (1, 10)],
    *[(1, 1), (1, 2, 4), (1, 1, 5), (1, 6, 10), (1, 5, 10), (5, 5, 7), (10, 5, 6), (10, 6, 10)],
]


def _asked(hits_soft_17: bool, cards: Cards) -> Trial:
    draws, kind = _dealer(hits_soft_17)(cards), "soft" if points(cards) > sum(cards) else "hard"
    story = (
        f"That is a {kind} {points(cards)}, on which this dealer {'draws' if draws else 'stands'}."
    )
    return Trial(f"make_dealer({hits_soft_17})({cards})", draws, story=story)


def _deciding(make_dealer: Any) -> Callable[[bool], Draws]:
    """Both dealers are made before one is asked, so that two who share their rule show it."""
    made = {rule: make_dealer(rule) for rule in _BOTH}
    return lambda rule: lambda cards: as_decision(made[rule](cards), the_call())


def _also_draws(name: str, says: str, special: Draws) -> Mistake:
    return Mistake(name, says, like=partial(_dealer, special=special), credit=0.5)


_IGNORED = "Both of your dealers play alike. Where does the inner function use `hits_soft_17`?"

MAKE_DEALER = Exercise(
    "make_dealer",
    asks="Write `make_dealer(hits_soft_17)`, which returns a function from the dealer's cards to "
    "whether the dealer draws.",
    examples=Trials(
        [_asked(hits_soft_17, cards) for hits_soft_17, cards in product(_BOTH, _HANDS)],
        first=lambda answer: made_by(answer, "make_dealer", {"hits_soft_17": False}, ["cards"]),
        wrap=_deciding,
    ),
    mistakes=[
        Mistake("ignores the rule", _IGNORED, like=lambda rule: _dealer(True), credit=0.25),
        Mistake("ignores the rule", _IGNORED, like=lambda rule: _dealer(False), credit=0.25),
        _also_draws(
            "any ace is soft",
            "A hand with an ace is soft only while that ace can count 11.",
            lambda cards: points(cards) == 17 and 1 in cards,
        ),
        _also_draws(
            "draws to a hard 17", "Every dealer stands on a hard 17.", lambda c: points(c) == 17
        ),
        _also_draws(
            "draws to every soft hand",
            "The rule is about a soft 17 and no other total.",
            lambda cards: points(cards) > sum(cards),
        ),
    ],
    wrong=[("a soft 17, on which this dealer stands", {"hits_soft_17 and ": ""})],
    right=[{"total(cards) == 17 and is_soft(cards)": "1 in cards and sum(cards) == 7"}],
    hints=[
        "Like `stop_at`, this makes a strategy. The inner function takes only `cards`.",
        "There are two reasons to draw: the total is low, or it is one special hand and the rule "
        "is in force.",
        "Fill in the blanks.\n\ndef make_dealer(hits_soft_17):\n    def draws(cards):\n"
        "        soft_17 = ___ and ___\n        return ___ or (___ and soft_17)\n\n    return ___",
    ],
)

_DEALERS: dict[str, Draws] = {
    "make_dealer(False)": _dealer(False),
    "make_dealer(True)": _dealer(True),
    "lambda cards: total(cards) < 15": lambda cards: points(cards) < 15,
}
_USUAL, _SOFT_17, _EARLY = _DEALERS
_STARTS: list[tuple[str, Cards]] = [
    *((_USUAL, cards) for cards in [(10, 7), (10, 6), (10, 5), (10, 6, 10), (1, 6), (10,), (1, 5)]),
    (_USUAL, (7,)),
    (_SOFT_17, (1, 6)),
    (_EARLY, (10, 4)),
]
_HELPERS = {"make_dealer": cache(_dealer), "total": points}


def _without_zeros(dealer_outcomes: Any) -> Callable[[Draws, Cards], Any]:
    def call(draws: Draws, cards: Cards) -> Any:
        outcomes = dealer_outcomes(draws, cards)
        if not isinstance(outcomes, Mapping):
            return outcomes
        return {end: chance for end, chance in outcomes.items() if chance != 0}

    return call


@cache
def _outcomes(
    draws: Draws,
    cards: Cards,
    ending: Callable[[Cards], object] = lambda cards: min(points(cards), BUST),
    tally: Callable[[float, int, float], float] = lambda old, card, new: old + CHANCES[card] * new,
) -> dict[object, float]:
    """Each further argument makes one mistake."""
    if not draws(cards):
        return {ending(cards): 1}
    outcomes: dict[object, float] = {}
    for card in CHANCES:
        for end, then in _outcomes(draws, tuple(sorted((*cards, card))), ending, tally).items():
            outcomes[end] = tally(outcomes.get(end, 0), card, then)
    return outcomes


def _like(name: str, says: str, credit: float = 0.5, **how: Any) -> Mistake:
    return Mistake(name, says, like=partial(_outcomes, **how), credit=credit)


DEALER_OUTCOMES = Exercise(
    "dealer_outcomes",
    asks="Write `dealer_outcomes(draws, cards)`: a dictionary from each of the dealer's final "
    "totals to its chance, with every bust as 22.",
    points=2,
    library=["twentyone.blackjack.exact.analysis:dealer_totals"],
    examples=Trials(
        lambda: [
            Trial(f"dealer_outcomes({code}, {cards})", _outcomes(_DEALERS[code], cards))
            for code, cards in _STARTS
        ],
        helpers=lambda note: _HELPERS,
        wrap=_without_zeros,
    ),
    mistakes=[
        Mistake(
            "a card added to a tuple",
            "A tuple never changes. Make a longer one: `(*cards, card)`.",
            error=r"only concatenate tuple|'tuple' object has no attribute 'append'",
        ),
        _like(
            "busts kept apart", "Every total over 21 goes under the one key `BUST`.", ending=points
        ),
        _like(
            "a word for BUST",
            "`BUST`, without quotes, is the name of the number 22. That is the key for a bust.",
            ending=lambda cards: "BUST" if points(cards) > 21 else points(cards),
        ),
        _like("aces always count 1", ACES_AS_1, ending=lambda cards: min(sum(cards), BUST)),
        _like("tens as rare as any card", TENS_TOO_RARE, tally=lambda old, _, new: old + new / 10),
        _like(
            "overwrites in place of adding",
            "Several cards lead to the same outcome, and each must add its share to what is there.",
            0.25,
            tally=lambda old, card, new: CHANCES[card] * new,
        ),
        Mistake(
            "ignores draws",
            "Yours is right for the usual dealer only. Ask `draws(cards)` whether to go on.",
            like=lambda draws, cards: _outcomes(_dealer(False), cards),
            credit=0.5,
        ),
    ],
    wrong=[("a card added to a tuple", {"(*cards, card)": "cards + [card]"})],
    right=[{"Counter()": "dict.fromkeys(range(4, 23), 0.0)"}, {"def d": "@cache\ndef d"}],
    hints=[
        "If the dealer does not draw, one outcome has chance 1. That is the base case.",
        "Otherwise, for each card, find the outcomes of the longer hand. Multiply their chances "
        "by that card's chance, and add them to a tally.",
        "Fill in the blanks.\n\ndef dealer_outcomes(draws, cards):\n    if not draws(cards):\n"
        "        return {min(___, BUST): ___}\n    outcomes = Counter()\n"
        "    for card, chance in CHANCES.items():\n"
        "        for end, then in dealer_outcomes(___, ___).items():\n"
        "            outcomes[end] += ___\n    return outcomes",
    ],
)
