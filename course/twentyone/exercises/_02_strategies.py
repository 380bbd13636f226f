"""Chapter 2: functions as arguments, functions as results, and Louis's strategy."""

from collections.abc import Callable
from functools import cache
from typing import Any

from twentyone import strategies
from twentyone._table import Situation
from twentyone.exercises._bench import (
    forgot_to_return,
    function,
    plain,
    shown,
    trying,
)
from twentyone.exercises._decisions import (
    compare_tables,
    decision,
    differences,
    hits_in,
    letters,
    observe_strategy,
)
from twentyone.exercises._exercise import Exercise, Mistake
from twentyone.exercises._makers import made_by
from twentyone.exercises._verdict import Wrong
from twentyone.game import Hand, hand_total, hand_up_card

_BOUNDARY = "Only the boundary is wrong. Say the rule aloud for a total that is exactly the limit."
_BACKWARDS = 'Every decision is the opposite of the right one. `True` means "give me a card".'

STOP_AT_17 = Exercise(
    "stop_at_17",
    asks="Write a strategy that hits while its total is below 17.",
    strategy=strategies.stop_at(17),
    mistakes=[
        Mistake("off by one", _BOUNDARY, like=strategies.stop_at(18), credit=0.5),
        Mistake("off by one", _BOUNDARY, like=strategies.stop_at(16), credit=0.5),
        Mistake("backwards", _BACKWARDS, like=lambda hand, up: hand_total(hand) >= 17),
        Mistake("backwards", _BACKWARDS, like=lambda hand, up: hand_total(hand) > 17),
        Mistake(
            "up card for total",
            "Yours always hits, as it would if it looked at one card, which is never 17. "
            "Which selector gives the total?",
            like=lambda hand, up: True,
        ),
    ],
    hints=[
        'A strategy answers one question, "another card?", with `True` or `False`.',
        "`hand_total(hand)` is a number, and a comparison of two numbers is already a decision.",
        "Fill in the blanks.\n\ndef stop_at_17(hand, opponent_up_card):\n    return ___ < ___",
    ],
)


def _observe_hits_on_16(answer: Any) -> list[Any]:
    ask = function(answer, "strategy")
    seen = []
    for says in (True, False):
        asked: list[Any] = []

        def spy(hand: Hand, opponent_up_card: int, says: bool = says, log: Any = asked) -> bool:
            log.append(plain([hand, opponent_up_card]))
            return says

        trying(case := f"a strategy that always {'hits' if says else 'stays'}")
        seen.append([says, decision(ask(spy), f"Given {case}, yours"), asked])
    return seen


def _judge_hits_on_16(seen: list[Any]) -> str | None:
    (_, on_hit, asked), (_, on_stay, _) = seen
    if not asked:
        return "Yours never calls the strategy that it is given."
    if asked[0] != [[6, 16], 10]:
        return (
            f"Yours asks about {shown(asked[0][0])} against {shown(asked[0][1])}; it should ask "
            "about a hand with up card 6 and total 16, against a 10."
        )
    if (on_hit, on_stay) != (True, False):
        return "Yours asks the right question, but does not return the strategy's answer."
    return None


HITS_ON_16 = Exercise(
    "hits_on_16",
    asks="Write `hits_on_16(strategy)`: what the strategy decides with up card 6 and total 16, "
    "against a 10.",
    observe=_observe_hits_on_16,
    judge=_judge_hits_on_16,
    mistakes=[
        Mistake(
            "ignores its argument",
            "The parameter `strategy` holds a function. Call that one, whichever it is.",
            when=lambda seen: not seen[0][2],
        ),
        Mistake(
            "a number in place of a hand",
            "A strategy expects a hand first. The constructor `make_hand` builds one.",
            when=lambda seen: isinstance(seen[0][2][0][0], int),
        ),
        Mistake(
            "up card and total swapped",
            "Look at the order of `make_hand`'s parameters.",
            when=lambda seen: seen[0][2][0] == [[16, 6], 10],
            credit=0.5,
        ),
    ],
    hints=[
        "Inside your function, `strategy` is a function like any other. You can call it.",
        "It needs two arguments: a hand, which `make_hand` builds, and the opponent's up card.",
        "Fill in the blanks.\n\ndef hits_on_16(strategy):\n"
        "    return ___(make_hand(___, ___), ___)",
    ],
)

_CARDS = [7, 3, 10]
_SHARED = (
    "Making a second one changed the first, so they share one variable. "
    "Each should remember its own: a parameter of the maker is private to that call."
)


def _observe_always_deal(answer: Any) -> dict[str, Any]:
    deals = {card: made_by(answer, "always_deal", {"card": card}, ()) for card in _CARDS}
    trying("calling what `always_deal` made")
    return {"dealt": [[plain(deal()) for _ in range(3)] for deal in deals.values()]}


def _judge_always_deal(seen: dict[str, Any]) -> str | None:
    for card, dealt in zip(_CARDS, seen["dealt"], strict=True):
        if dealt != [card] * 3:
            return f"Called three times, your `always_deal({card})` deals {shown(dealt)}."
    return None


ALWAYS_DEAL = Exercise(
    "always_deal",
    asks="Write `always_deal(card)`, which returns a function that deals that card every time.",
    observe=_observe_always_deal,
    judge=_judge_always_deal,
    mistakes=[
        Mistake("kept in a global", _SHARED, like=lambda card: lambda: _CARDS[-1]),
        Mistake(
            "returns nothing",
            "The inner function needs a `return` of its own.",
            like=lambda card: lambda: None,
        ),
    ],
    hints=[
        "There are two functions. The outer one takes the card. The inner one takes nothing, "
        "like `deal`.",
        "The inner function can use the outer one's parameter. Return it without calling it.",
        "Fill in the blanks.\n\ndef always_deal(card):\n    def rigged_deal():\n"
        "        return ___\n\n    return ___",
    ],
)

_LIMITS = (16, 17, 12, 21, 5, 22, 1)


@cache
def _stopping(n: int) -> str:
    return letters(strategies.stop_at(n))


def _observe_stop_at(answer: Any) -> dict[str, Any]:
    made, tables = [], []
    for n in _LIMITS:
        made.append(made_by(answer, "stop_at", {"n": n}))
        tables.append(observe_strategy(made[-1], f"`stop_at({n})`"))
    return {"tables": tables, "first again": observe_strategy(made[0], "`stop_at(16)`")}


def _judge_stop_at(seen: dict[str, Any]) -> Wrong | None:
    for n, table in zip(_LIMITS, seen["tables"], strict=True):
        if wrong := compare_tables(table, _stopping(n), f"your `stop_at({n})`"):
            return wrong
    again = "your `stop_at(16)`, asked again after making other strategies,"
    return compare_tables(seen["first again"], _stopping(16), again)


STOP_AT = Exercise(
    "stop_at",
    asks="Write `stop_at(n)`, which returns a strategy that hits while the total is below `n`.",
    points=2,
    library=[strategies.stop_at],
    observe=_observe_stop_at,
    judge=_judge_stop_at,
    mistakes=[
        Mistake(
            "off by one", _BOUNDARY, like=lambda n: lambda h, up: hand_total(h) <= n, credit=0.5
        ),
        Mistake(
            "off by one", _BOUNDARY, like=lambda n: lambda h, up: hand_total(h) < n - 1, credit=0.5
        ),
        Mistake("backwards", _BACKWARDS, like=lambda n: lambda h, up: hand_total(h) >= n),
        Mistake("backwards", _BACKWARDS, like=lambda n: lambda h, up: hand_total(h) > n),
        Mistake(
            "up card for total",
            "Yours compares an up card with `n`. The rule is about the hand's total.",
            when=lambda seen: (
                seen["tables"][_LIMITS.index(5)]
                in (letters(_own_up_card_below_5), letters(_opponent_below_5))
            ),
        ),
        Mistake(
            "ignores n",
            "Every `n` gives the same strategy. Where does your inner function use it?",
            when=lambda seen: len(set(seen["tables"])) == 1,
        ),
        Mistake(
            "kept in a global",
            _SHARED,
            when=lambda seen: seen["first again"] != seen["tables"][0] == _stopping(16),
            credit=0.5,
        ),
    ],
    hints=[
        "`stop_at` is no strategy itself. It makes one, as `always_deal` makes a `deal`.",
        "Put a copy of `stop_at_17` inside `stop_at`. What must change in it? "
        "What should the outer function return?",
        "Fill in the blanks.\n\ndef stop_at(n):\n    def strategy(___, ___):\n"
        "        return ___\n\n    return ___",
    ],
)


def _own_up_card_below_5(hand: Hand, opponent_up_card: int) -> bool:
    return hand_up_card(hand) < 5


def _opponent_below_5(hand: Hand, opponent_up_card: int) -> bool:
    return opponent_up_card < 5


_MATCHES = (1, 2, 7, 10, 40)


def _wins_game(number: int) -> bool:
    """The script: the player wins the first game, and two of every five."""
    return number % 5 in (1, 4)


def _scripted_wins(games: int) -> int:
    return sum(map(_wins_game, range(1, games + 1)))


def _rigged_match(test: Callable[..., Any], n: int) -> dict[str, Any]:
    """The strategies fix each result whatever the cards: whoever is to lose hits until bust."""
    match: dict[str, Any] = {"n": n, "games": 0, "first": "", "house asked": False}

    def player(hand: Hand, opponent_up_card: int) -> bool:
        match["first"] = match["first"] or "player"
        match["games"] += hand_total(hand) == hand_up_card(hand)
        return not _wins_game(match["games"])

    def house(hand: Hand, opponent_up_card: int) -> bool:
        match["first"] = match["first"] or "house"
        match["house asked"] = True
        return True

    trying(call := f"`test_strategy(player, house, {n})`")
    result = test(player, house, n)
    if result is None:
        raise forgot_to_return(call)
    return match | {"result": plain(result)}


def _judge_matches(matches: list[dict[str, Any]]) -> str | None:
    for n, match in zip(_MATCHES, matches, strict=True):
        asked, wins = f"Asked for {n} game{'s' * (n > 1)}", _scripted_wins(n)
        if not match["first"]:
            return f"{asked}, yours never asks the strategies that it is given."
        if match["first"] != "player":
            return f"{asked}, yours lets the house's strategy play first."
        if not match["house asked"]:
            return f"{asked}, yours never asks the house's strategy."
        if match["games"] != n:
            return f"{asked}, yours plays {match['games']}."
        if match["result"] != wins:
            return (
                f"{asked}, of which the player won {wins}, yours returns {shown(match['result'])}."
            )
    return None


def _always(test: Callable[[int, int, Any], object]) -> Callable[[Any], bool]:
    """A mistake seen in every match, as a test of (games asked for, games played, result)."""
    return lambda matches: all(test(m["n"], m["games"], m["result"]) for m in matches)


TEST_STRATEGY = Exercise(
    "test_strategy",
    asks="Write `test_strategy(player, house, n)`: play `n` games, and return how many the "
    "player won.",
    points=2,
    library=[strategies.test_strategy],
    observe=lambda answer: [
        _rigged_match(function(answer, "player", "house", "n"), n) for n in _MATCHES
    ],
    judge=_judge_matches,
    mistakes=[
        Mistake(
            "seats swapped",
            "`twenty_one` takes the player's strategy first.",
            when=lambda matches: matches[-1]["first"] == "house",
        ),
        Mistake(
            "ignores a strategy",
            "Hand both of the strategies that you are given on to `twenty_one`.",
            when=lambda matches: not (matches[-1]["house asked"] and matches[-1]["games"]),
        ),
        Mistake(
            "one game too few",
            "Count the turns of your loop, or your calls, when `n` is 1.",
            when=_always(lambda n, games, result: games == n - 1),
            credit=0.5,
        ),
        Mistake(
            "one game too many",
            "Count the turns of your loop, or your calls, when `n` is 1.",
            when=_always(lambda n, games, result: games == n + 1),
            credit=0.5,
        ),
        Mistake(
            "one game times n",
            "One game is played and its result counted `n` times. Each game needs its own call.",
            when=_always(lambda n, games, result: games == 1 and result == n),
        ),
        Mistake(
            "returns too early",
            "Yours stops after one game. Is a `return` inside the loop?",
            when=_always(lambda n, games, result: games == 1),
        ),
        Mistake(
            "plays again while tallying",
            "Every call of `twenty_one` is a new game. To look at one result twice, "
            "keep it in a variable.",
            when=lambda matches: (
                matches[-1]["n"] + 1 < matches[-1]["games"] <= 3 * matches[-1]["n"]
            ),
            credit=0.5,
        ),
        Mistake(
            "a rate for a count",
            "Return the number of wins, not their share of the games.",
            when=_always(
                lambda n, games, result: any(
                    abs(result / scale - _scripted_wins(n) / n) < 0.01 for scale in (1, 100)
                )
            ),
            credit=0.5,
        ),
        Mistake(
            "counts the house's wins",
            "`twenty_one` gives 1 when the player wins, and 0 when the house does.",
            when=_always(lambda n, games, result: result == n - _scripted_wins(n)),
            credit=0.5,
        ),
        Mistake(
            "keeps only the last game",
            "The tally starts afresh in every game. It should start once, and then grow.",
            when=_always(lambda n, games, result: games == n and result == _wins_game(n)),
        ),
        Mistake(
            "kept in a global",
            "Wins from earlier calls are counted again. Start the tally inside the function.",
            when=lambda matches: (
                matches[-1]["result"] - matches[-2]["result"] == _scripted_wins(_MATCHES[-1])
            ),
        ),
    ],
    hints=[
        "One call of `twenty_one` plays one game, and gives 1 for a win and 0 for a loss.",
        "So the number of wins is the sum of `n` results. A loop, `sum` or recursion will do.",
        "Fill in the blanks.\n\ndef test_strategy(player, house, n):\n    wins = ___\n"
        "    for _ in range(___):\n        wins += ___\n    return ___",
    ],
)


def _wrong_totals(table: str) -> set[int]:
    return {s.total for s in differences(table, letters(strategies.louis))}


def _row(table: str, total: int) -> list[int]:
    """The up cards that the table hits against with this total."""
    hits = hits_in(table)
    return [card for card in range(1, 11) if hits[Situation(1, total, card)]]


def _falls_through(table: str) -> bool:
    """Is every wrong decision on 12 or 16, and what the rule for 13 to 15 would say?"""
    hits = hits_in(table)
    return all(
        s.total in (12, 16) and hits[s] == (s.opponent_up_card > 6)
        for s in differences(table, letters(strategies.louis))
    )


LOUIS = Exercise(
    "louis",
    asks="Write Louis's strategy, from the table of his five rules.",
    points=2,
    library=[strategies.louis],
    strategy=strategies.louis,
    mistakes=[
        Mistake(
            "backwards",
            _BACKWARDS,
            when=lambda t: len(differences(t, letters(strategies.louis))) == len(t),
        ),
        Mistake(
            "the 16 rule inverted",
            "On 16 a 10 is the one card that makes Louis stay.",
            when=lambda table: _wrong_totals(table) == {16} and _row(table, 16) == [10],
            credit=0.5,
        ),
        Mistake(
            "the 12 rule left out",
            "12 has a row of its own in the table, and yours treats it like a neighbouring total.",
            when=lambda table: (
                _wrong_totals(table) == {12}
                and _row(table, 12) in (_row(table, 11), _row(table, 13), [])
            ),
            credit=0.5,
        ),
        Mistake(
            "falls through to the rule for 13 to 15",
            "A natural reading, and a common one: when the special case for 12 or 16 does not "
            "apply, yours goes on to the rule for 13 to 15. But each row of the table settles its "
            "totals against every up card, both when to hit and when to stay.",
            when=_falls_through,
            credit=0.75,
        ),
        Mistake(
            "off by one",
            'Only the edge of a rule is wrong. "Below 4" leaves out 4, "above 6" leaves out 6.',
            when=lambda table: all(
                (s.total, s.opponent_up_card) in {(12, 3), (12, 4)}
                or (13 <= s.total <= 15 and s.opponent_up_card in (6, 7))
                for s in differences(table, letters(strategies.louis))
            ),
            credit=0.5,
        ),
        Mistake(
            "the 16 rule left out",
            "16 has a row of its own in the table, and there the up card matters.",
            when=lambda table: _wrong_totals(table) == {16} and len(_row(table, 16)) in (0, 10),
            credit=0.5,
        ),
    ],
    hints=[
        "Each row of the table is one branch, and each branch returns a decision.",
        "Test the total first, and nothing else. Then, inside a branch, return a comparison "
        'about the opponent\'s up card, so that the branch can say both "hit" and "stay".',
        "Fill in the blanks.\n\ndef louis(hand, opponent_up_card):\n    total = ___\n"
        "    if total < 12:\n        return ___\n    if ___:\n        return ___\n"
        "    if total == 12:\n        return ___\n    if ___:\n        return ___\n    return ___",
    ],
)

EXERCISES = (STOP_AT_17, HITS_ON_16, ALWAYS_DEAL, STOP_AT, TEST_STRATEGY, LOUIS)
