"""`test_strategy`, judged on matches whose every game is fixed in advance."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any

from twentyone import strategies
from twentyone.chapters.trials import about
from twentyone.exercises import (
    Exercise,
    Mistake,
    Wrong,
    as_function,
    forgot_to_return,
    plain,
    shown,
    trying,
)
from twentyone.game import Hand, Strategy, hand_total, hand_up_card, twenty_one

_MATCHES = (1, 2, 7, 10, 40)


def _wins_game(number: int) -> bool:
    """The script: the player wins the first game, and two of every five."""
    return number % 5 in (1, 4)


def _scripted_wins(games: int) -> int:
    return sum(map(_wins_game, range(1, games + 1)))


def _rigged_match(test: Callable[..., Any], n: int) -> dict[str, Any]:
    """The strategies fix each result whatever the cards: whoever is to lose hits until bust."""
    match: dict[str, Any] = {"n": n, "games": 0, "first": "", "house asked": False}
    up_cards = set()

    def player(hand: Hand, opponent_up_card: int) -> bool:
        match["first"] = match["first"] or "player"
        up_cards.add(opponent_up_card)
        if hand_total(hand) == hand_up_card(hand):  # the hand has one card, so a game has begun
            match["games"] += 1
        return not _wins_game(match["games"])

    def house(hand: Hand, opponent_up_card: int) -> bool:
        match["first"] = match["first"] or "house"
        match["house asked"] = True
        return True

    trying(call := _call(n))
    result = test(player, house, n)
    if result is None:
        raise forgot_to_return(call)
    return match | {"result": plain(result), "same cards": len(up_cards) == 1}


def _call(n: int) -> str:
    return f"`test_strategy(player, house, {n})`"


def _complaint(n: int, match: dict[str, Any]) -> str | None:
    asked = "Asked for 1 game" if n == 1 else f"Asked for {n} games"
    if not match["first"]:
        return f"{asked}, yours never asks the strategies that it is given."
    if match["first"] != "player":
        return f"{asked}, yours lets the house's strategy play first."
    if not match["house asked"]:
        return f"{asked}, yours never asks the house's strategy."
    if match["games"] != n:
        return f"{asked}, yours plays {match['games']}."
    if match["result"] != (wins := _scripted_wins(n)):
        return f"{asked}, of which the player won {wins}, yours returns {shown(match['result'])}."
    return None


def _judge_matches(matches: list[dict[str, Any]]) -> Wrong | None:
    for n, match in zip(_MATCHES, matches, strict=True):
        if complaint := _complaint(n, match):
            return about(_call(n), complaint)
    if matches[-1]["same cards"]:
        return Wrong(
            f"Asked for {_MATCHES[-1]} games, yours deals the house the same card in every one.",
            mistake="the same game every time",
            advice="Each game needs new cards from the honest `deal`. Is yours rigged, or "
            "seeded afresh before every game?",
            credit=0.5,
        )
    return None


def _wins(player: Strategy, house: Strategy, n: int) -> int:
    return sum(twenty_one(player, house) for _ in range(n))


def _until_n_wins(player: Strategy, house: Strategy, n: int) -> int:
    wins = 0
    while wins < n:
        wins += twenty_one(player, house)
    return wins


def _plays_in_each_test(player: Strategy, house: Strategy, n: int) -> int:
    wins = 0
    for _ in range(n):
        if twenty_one(player, house) == 1:
            wins += 1
        else:
            twenty_one(player, house)  # as an `elif twenty_one(...) == 0` does
    return wins


def _counts_nothing(player: Strategy, house: Strategy, n: int) -> int:
    _wins(player, house, n)
    return 0


def _is_a_rate(match: dict[str, Any]) -> bool:
    rate = _scripted_wins(match["n"]) / match["n"]
    near = any(abs(match["result"] / scale - rate) < 0.01 for scale in (1, 100))
    return near and match["games"] == match["n"]


_COUNT = "Count the turns of your loop, or your calls, when `n` is 1."


TEST_STRATEGY = Exercise(
    "test_strategy",
    asks="Write `test_strategy(player, house, n)`: play `n` games, and return how many the "
    "player won.",
    points=2,
    library=[strategies.test_strategy],
    observe=lambda answer: [
        _rigged_match(as_function(answer, "player", "house", "n"), n) for n in _MATCHES
    ],
    judge=_judge_matches,
    mistakes=[
        Mistake("one game too few", _COUNT, like=lambda p, h, n: _wins(p, h, n - 1), credit=0.5),
        Mistake("one game too many", _COUNT, like=lambda p, h, n: _wins(p, h, n + 1), credit=0.5),
        Mistake(
            "one game times n",
            "One game is played and its result counted `n` times. Each game needs its own call.",
            like=lambda p, h, n: n * twenty_one(p, h),
        ),
        Mistake(
            "plays until n wins",
            "`n` is the number of games to play, won or lost. Yours goes on until it has `n` wins.",
            like=_until_n_wins,
        ),
        Mistake(
            "plays again while tallying",
            "Every call of `twenty_one` is a new game. To look at one result twice, "
            "keep it in a variable.",
            like=_plays_in_each_test,
            credit=0.5,
        ),
        Mistake(
            "a rate for a count",
            "Return the number of wins, not their share of the games.",
            when=lambda matches: all(map(_is_a_rate, matches)),
            credit=0.5,
            example={"return wins": "return round(wins / n, 2)"},
        ),
        Mistake(
            "counts the house's wins",
            "`twenty_one` gives 1 when the player wins, and 0 when the house does.",
            like=lambda p, h, n: n - _wins(p, h, n),
            credit=0.5,
        ),
        Mistake(
            "never counts a win",
            "Yours plays every game, and always returns 0. `twenty_one` gives the number 1 when "
            "the player wins. Follow that 1 through your code: does it reach what you return?",
            like=_counts_nothing,
        ),
        Mistake(
            "kept in a global",
            "Wins from earlier calls are counted again. Start the tally inside the function.",
            when=lambda matches: all(
                match["result"] - last["result"] == _scripted_wins(match["n"])
                for last, match in pairwise(matches)
            ),
            example={
                "(player, house, n)": "(player, house, n, w=[])",
                "return wins": "w.append(wins); return sum(w)",
            },
        ),
    ],
    hints=[
        "One call of `twenty_one` plays one game, and gives 1 for a win and 0 for a loss.",
        "So the number of wins is the sum of `n` results. Keep a tally in a loop.",
        "Fill in the blanks.\n\ndef test_strategy(player, house, n):\n    wins = ___\n"
        "    for _ in range(___):\n        wins += ___\n    return ___",
    ],
    wrong=[
        ("lets the house's strategy play first", {"(player, house)": "(house, player)"}),
        ("never asks the house's strategy", {"(player, house)": "(player, player)"}),
        ("never counts a win", {"(player, house)": "(player, house) == 'player'"}),
        ("never asks the strategies", "def test_strategy(player, house, n): return n // 2"),
        ("the same game every time", {"(player, house)": "(player, house, lambda: 5)"}),
    ],
    right=[
        "def test_strategy(p, h, n): return n and twenty_one(p, h) + test_strategy(p, h, n - 1)",
        "def test_strategy(p, h, n): return sum(twenty_one(p, h) for _ in range(n))",
    ],
)
