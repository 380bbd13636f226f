"""Who wins: between two distributions of totals, and then over the whole game."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import product
from typing import Any

from twentyone.chapters.ch07_exact_odds.chances import (
    ALL_TEN,
    CARDS,
    TIES,
    USE_FAST,
    Distribution,
    close,
    exact_result,
    final_chances,
    limited,
)
from twentyone.chapters.trials import Trial, Trials
from twentyone.exercises import Exercise, Mistake
from twentyone.strategies import louis, stop_at

WinningRule = Callable[
    [int, int], bool
]  # (the player's total, the house's) -> does the player win?


def _player_wins(player: int, house: int) -> bool:
    return player <= 21 and (house > 21 or player > house)


def winning_chance(
    player: Distribution, house: Distribution, rule: WinningRule = _player_wins
) -> float:
    return sum(player[p] * house[h] for p in player for h in house if rule(p, h))


_TOTALS = [(20, 18), (18, 20), (18, 18), (15, 23), (23, 18), (22, 25), (25, 22), (21, 20), (20, 21)]
_MEETINGS: list[tuple[Distribution, Distribution]] = [
    *(({player: 1}, {house: 1}) for player, house in [*_TOTALS, (22, 18), (21, 21)]),
    ({19: 1}, {18: 0.25, 20: 0.75}),
    ({17: 0.5, 20: 0.5}, {16: 0.25, 19: 0.75}),
    ({14: 0.125, 19: 0.5, 24: 0.375}, {17: 0.25, 19: 0.25, 22: 0.125, 26: 0.375}),
]
_FIRST = "The player plays first, and a bust loses at once, whatever the house would have done."
_BUST = "The higher total wins only if it is not over 21."
_SAFE_21 = "21 itself is the best total. A bust is over 21."
_WRONG_RULES: list[tuple[str, str, WinningRule]] = [
    ("ties go to the player", TIES, lambda p, h: p <= 21 and (h > 21 or p >= h)),
    ("a double bust goes to the player", _FIRST, lambda p, h: h > 21 or 21 >= p > h),
    ("the house's bust forgotten", _BUST, lambda p, h: 21 >= p > h),
    ("the player's bust forgotten", _BUST, lambda p, h: h > 21 or p > h),
    ("busts forgotten", _BUST, lambda p, h: p > h),
    ("21 taken for a bust", _SAFE_21, lambda p, h: p < 21 and (h >= 21 or p > h)),
    ("21 taken for a bust", _SAFE_21, lambda p, h: p < 21 and (h > 21 or p > h)),
    ("the house's chance", "Give the player's chance.", lambda p, h: not _player_wins(p, h)),
]

SHOWDOWN = Exercise(
    "showdown",
    asks="Write `showdown(player_totals, house_totals)`: the player's chance of winning, given "
    "where each hand may end.",
    cases=[(meeting, winning_chance(*meeting)) for meeting in _MEETINGS],
    mistakes=[
        *(
            Mistake(name, says, like=partial(winning_chance, rule=rule), credit=0.5)
            for name, says, rule in _WRONG_RULES
        ),
        Mistake(
            "one number taken for a pair",
            "That line takes a plain number apart. A loop over a dictionary gives only its keys; "
            "one over its `.items()` gives each key with its value.",
            error="cannot unpack non-iterable int",
            example={"player_totals.items()": "player_totals"},
        ),
    ],
    wrong=[{"p * q": "p + q"}, {"p * q": "1"}],
    hints=[
        "Go through every pair of a player's total and a house's total. Who wins that pair?",
        "The chance of a pair is the product of its two chances. Add up the pairs that the player "
        "wins. The last lines of `twenty_one` say which those are.",
        "Fill in the blanks.\n\ndef showdown(player_totals, house_totals):\n    return sum(\n"
        "        ___ * ___\n        for player, p in player_totals.items()\n"
        "        for house, q in house_totals.items()\n        if ___ and (___ or ___)\n    )",
    ],
)

_MATCHES = {
    "stop_at(1), stop_at(1)": (stop_at(1), stop_at(1)),  # the up cards alone decide
    "stop_at(16), stop_at(17)": (stop_at(16), stop_at(17)),
    "louis, louis": (louis, louis),  # both look at the other's up card
}
_UP_CARDS = tuple(product(CARDS, CARDS))


_TRIALS = [
    Trial(
        "win_probability(stop_at(1), stop_at(1))",
        0.45,
        story="Neither side takes a card there, so the two up cards decide.",
    ),
    Trial("win_probability(stop_at(16), stop_at(17))", 0.4023418988479963),
    Trial("win_probability(louis, louis)", 0.4472857294286159),
]


def _exactly(win_probability: Any) -> Callable[..., Any]:
    return lambda *seats: exact_result(
        win_probability, *(limited(seat, 60_000, USE_FAST) for seat in seats)
    )


@cache
def _odds(
    match: str,
    rule: WinningRule = _player_wins,
    up_cards: Sequence[tuple[int, int]] = _UP_CARDS,
    out_of: int = 100,
    sees_own_card: Sequence[str] = (),
) -> float:
    """The player's chance in a match. Each further argument makes one mistake."""
    player, house = _MATCHES[match]

    def given(p: int, h: int) -> float:
        players = final_chances(player, p, p, p if "player" in sees_own_card else h)
        houses = final_chances(house, h, h, h if "house" in sees_own_card else p)
        return winning_chance(players, houses, rule)

    return sum(given(p, h) for p, h in up_cards) / out_of


def _gives(name: str, says: str, **how: Any) -> Mistake:
    def fits(results: list[float]) -> bool:
        return all(map(close, results, (_odds(match, **how) for match in _MATCHES)))

    return Mistake(name, says, when=fits, credit=0.5)


def _averages_early(results: list[float]) -> bool:
    def average(strategy: Any) -> Distribution:
        hands = [final_chances(strategy, own, own, other) for own, other in _UP_CARDS]
        return {end: sum(hand.get(end, 0) for hand in hands) / 100 for end in range(1, 32)}

    early = (winning_chance(average(player), average(house)) for player, house in _MATCHES.values())
    return all(map(close, results, early))


_HUNDRED = "There are 100 pairs of up cards, all equally likely. Each counts a hundredth."
_OTHERS = "Each hand starts from its own up card, and its strategy is shown the other's."
_NINE_CARDS = tuple(product(CARDS[:-1], repeat=2))

WIN_PROBABILITY = Exercise(
    "win_probability",
    asks="Write `win_probability(player, house)`: the exact chance that the player wins a game.",
    points=2,
    seconds=10,  # room for Fractions
    library=["twentyone.odds.exact:chance_of_winning", "twentyone.odds:win_matrix"],
    examples=Trials(_TRIALS, wrap=_exactly),
    within=1e-9,
    mistakes=[
        *(_gives(name, says, rule=rule) for name, says, rule in _WRONG_RULES),
        *(_gives("up cards not weighted", _HUNDRED, out_of=n) for n in (1, 10)),
        *(_gives("a card left out", ALL_TEN, up_cards=_NINE_CARDS, out_of=n) for n in (81, 100)),
        *(
            _gives("own up card for the opponent's", _OTHERS, sees_own_card=seats)
            for seats in [("player",), ("house",), ("player", "house")]
        ),
        Mistake(
            "averages too early",
            "When the strategies look at the up cards, the two hands are independent only once "
            "both cards are known. Hold a showdown for each pair, and average last.",
            when=_averages_early,
            credit=0.5,
            example="ends = lambda s: [fast_outcomes(s, (a, a), b) for a in CARDS for b in CARDS]\n"
            "win_probability = lambda p, h: showdown(blend(ends(p)), blend(ends(h)))",
        ),
    ],
    wrong=[
        ("ties go to the player", {"player > house": "player >= house"}),
        ("up cards not weighted", {" / 100": ""}),
        ("a card left out", {"in CARDS for h in CARDS": "in range(1, 10) for h in range(1, 10)"}),
        ("for the opponent's", {"(house_card), player_card": "(house_card), house_card"}),
        ("works the same hand out again", "fast_outcomes = hand_outcomes"),
        ("library", "win_probability = lambda p, h: odds.win_probability(p, h)"),
    ],
    hints=[
        "Suppose you knew both up cards. Which two calls of `fast_outcomes` would you make?",
        "Each hand starts as `make_new_hand` of its own card, and sees the other's. Hold a "
        "`showdown` for each of the 100 pairs of cards, and take the average.",
        "Fill in the blanks.\n\ndef win_probability(player, house):\n"
        "    def given(player_card, house_card):\n"
        "        player_totals = fast_outcomes(___, make_new_hand(___), ___)\n"
        "        house_totals = ___\n        return ___\n\n"
        "    return sum(given(p, h) for p in ___ for h in ___) / ___",
    ],
)
