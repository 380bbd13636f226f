"""A combinator for each student, over three friends with advice of their own."""

from collections.abc import Callable
from typing import Any

from twentyone.chapters.ch03_combinators.voting import BOTH, EITHER, MAJORITY
from twentyone.checking.personal.variants import Dice, Personal, Variant, listed
from twentyone.exercises import (
    Exercise,
    Mistake,
    Wrong,
    built_on,
    compare_tables,
    made_by,
    observe_strategy,
)
from twentyone.game import Hand, Strategy, hand_total, hand_up_card
from twentyone.strategies import both, either, majority
from twentyone.tabulation.situations import SITUATIONS

_TRIED: dict[str, Strategy] = {
    "always": lambda hand, up: True,
    "never": lambda hand, up: False,
    "hits_if_ahead": lambda hand, up: hand_up_card(hand) > up or hand_total(hand) > 2 * up,
}
_LOOKS_AT = {
    "the opponent's up card": ("up", range(1, 11)),
    "Louis's own up card": ("hand_up_card(hand)", range(1, 11)),
    "Louis's total": ("hand_total(hand)", range(12, 21)),
}
_FRIENDS = ("Alyssa", "Ben", "Eva")


def _observe(answer: Any) -> dict[str, str]:
    made = {name: made_by(answer, "advised", {name: given}) for name, given in _TRIED.items()}
    return {name: observe_strategy(made[name], f"`advised({name})`") for name in made}


def _draw(dice: Dice) -> Variant:
    low = dice.pick(range(6, 12))
    advice = {
        what: tuple(sorted(dice.several(_LOOKS_AT[what][1], 4)))
        for what in dice.several(_LOOKS_AT, 3)
    }

    def votes(hand: Hand, up: int) -> list[bool]:
        seen = dict(zip(_LOOKS_AT, (up, hand_up_card(hand), hand_total(hand)), strict=True))
        return [seen[what] in numbers for what, numbers in advice.items()]

    def tables(hits: Callable[..., bool]) -> dict[str, str]:
        """`hits` decides from the given strategy's decision and the three votes."""
        return {
            name: "".join(
                "H" if hand_total(hand) < low or hits(given(hand, up), *each) else "S"
                for hand, up, each in ballots
            )
            for name, given in _TRIED.items()
        }

    ballots = [(s.hand, s.opponent_up_card, votes(s.hand, s.opponent_up_card)) for s in SITUATIONS]
    right = tables(lambda given, a, b, c: sum([a, b, c and given]) >= 2)

    def judge(seen: dict[str, str]) -> Wrong | None:
        found = (compare_tables(seen[name], right[name], f"`advised({name})`") for name in right)
        return next(filter(None, found), None)

    exercise = Exercise(
        "advised",
        asks="Write `advised(strategy)`, which returns a strategy that follows the friends' vote.",
        points=2,
        observe=_observe,
        judge=judge,
        mistakes=[
            Mistake(
                "the given strategy has no say",
                "Yours always counts Eva's vote. It counts only where `strategy` would hit too.",
                when=lambda seen: seen == tables(lambda given, *each: sum(each) >= 2),
                credit=0.5,
            ),
            Mistake(
                "the given strategy overrules everybody",
                "Where `strategy` would stay, only Eva's vote is lost. The other two can still "
                "make a majority.",
                when=lambda seen: seen == tables(lambda given, *each: given and sum(each) >= 2),
                credit=0.5,
            ),
        ],
        hints=[
            "Each friend is a small strategy. Write those three first, and give them names.",
            'The rest is combinators. Which of yours means "only if this one would too", which '
            'means "at least two", and which means "in this case, or else in that one"?',
            "Fill in the blanks.\n\ndef advised(strategy):\n"
            "    alyssa = lambda hand, up: ___ in (___)\n    ben = ___\n    eva = ___\n"
            "    return ___(stop_at(___), ___(alyssa, ben, ___))",
        ],
    )
    friends = list(zip(_FRIENDS, advice.items(), strict=True))
    statement = (
        "| Friend | Votes to hit when |\n|---|---|\n"
        + "".join(f"| {name} | {what} is {listed(ns)} |\n" for name, (what, ns) in friends)
        + f"\n**Exercise.** Write `advised(strategy)`, which returns a strategy. Below {low} that "
        f"always hits. From {low} up it hits when at least two of the friends vote to hit. But "
        "Eva's vote counts only where the given `strategy` would hit too.\n\nThe check tries "
        "`always`, `never`, and `hits_if_ahead`, which hits when its up card is above the "
        "opponent's or its total is above twice the opponent's card."
    )
    solution = (
        'def advised(strategy):\n    """Follow the vote of the three friends."""\n'
        "    # BEGIN SOLUTION\n"
        + "".join(
            f"    {name.lower()} = lambda hand, up: {_LOOKS_AT[what][0]} in {numbers}\n"
            for name, (what, numbers) in friends
        )
        + f"    return either(stop_at({low}), majority(alyssa, ben, both(eva, strategy)))\n"
        "    # END SOLUTION"
    )
    stand_ins: dict[str, Any] = {"both": both, "either": either, "majority": majority}
    checked = built_on(exercise, [BOTH, EITHER, MAJORITY], stand_ins)
    return Variant(checked, statement, solution, right)


PERSONAL = Personal(
    "advised",
    _draw,
    "## Three friends\n\nLouis has stopped trusting himself, and asks three friends to vote on "
    "every card. With your combinators, their whole constitution fits on one line.",
)
