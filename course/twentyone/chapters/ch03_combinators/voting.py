"""`both`, `either` and `majority`, judged on every mix of votes."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import product
from typing import Any

from twentyone import strategies
from twentyone.chapters.ch03_combinators.watching import DOES, SAMPLES
from twentyone.checking.personal.variants import listed
from twentyone.exercises import (
    Exercise,
    Mistake,
    Spy,
    Unfit,
    Wrong,
    as_decision,
    compare_tables,
    made_by,
    observe_strategy,
    remark,
    table_of,
    trying,
)
from twentyone.game import stupid_strategy

_VOTERS = (strategies.louis, stupid_strategy, strategies.stop_at(18))
VotingRule = Callable[[Iterable[bool]], bool]


def _ballots(size: int) -> list[tuple[bool, ...]]:
    return list(product((False, True), repeat=size))


def _observe_combinator(name: str, names: str, rule: VotingRule, answer: Any) -> dict[str, Any]:
    """Try every mix of votes with spies, then every situation with real strategies."""
    spies = {parameter: Spy() for parameter in names}
    combined = made_by(answer, name, spies)
    if combined in spies.values():
        raise Unfit(
            f"Your `{name}` returns one of the strategies that it was given, unchanged.",
            "combines the functions, not their answers",
            "To `and`, `or` and `if`, every function counts as true. The answers exist only "
            "inside a new strategy, once there is a hand to ask about.",
        )
    voters = dict(zip(names, _VOTERS, strict=False))
    real = made_by(answer, name, voters)
    results = []
    for situation, votes in product(SAMPLES, _ballots(len(names))):
        for spy, hits in zip(spies.values(), votes, strict=True):
            spy.hits, spy.asked = hits, []
        trying(f"{_ballot(names, votes)} ({situation})")
        result = combined(situation.hand, situation.opponent_up_card)
        results.append(as_decision(result, f"When {_ballot(names, votes)}, yours"))
        for spy in spies.values():
            spy.insist_on(situation.hand, situation.opponent_up_card)
        if not any(spy.asked for spy in spies.values()):
            raise Unfit(
                "Yours decides without asking the strategies that it was made from.",
                "never asks its strategies",
                "Call them, with the hand and the up card: a function that is not called counts "
                "as true. If you keep them in globals, the next combination replaces them.",
            )
        _mind_manners(list(spies.values()), rule)
    return {"results": results, "table": observe_strategy(real, _real_call(name, names))}


def _real_call(name: str, names: str) -> str:
    return f"`{name}({', '.join(('louis', 'stupid_strategy', 'stop_at(18)')[: len(names)])})`"


def _mind_manners(spies: list[Spy], rule: VotingRule) -> None:
    if any(len(spy.asked) > 1 for spy in spies):
        remark("Yours can ask one strategy twice. A person would be prompted twice.")
    first = spies[0].hits
    is_settled = rule([first, True]) == rule([first, False])
    if len(spies) == 2 and is_settled and spies[1].asked:
        remark(
            "Yours asks the second strategy even when the first has settled the matter. If the "
            "second is `ask_hit`, a person is asked a useless question. In `x and y` and in "
            "`x or y`, Python works out `y` only when it is needed."
        )


def _ballot(names: str, votes: Iterable[bool]) -> str:
    return listed((f"`{n}` {DOES[hits]}" for n, hits in zip(names, votes, strict=True)), "and")


def _judge_combinator(
    name: str, names: str, rule: VotingRule, seen: dict[str, Any]
) -> str | Wrong | None:
    cases = product(SAMPLES, _ballots(len(names)))
    for (situation, votes), hits in zip(cases, seen["results"], strict=True):
        if hits != rule(votes):
            should = "stay" if hits else "hit"
            return (
                f"When {_ballot(names, votes)} ({situation}), yours {DOES[hits]}; "
                f"it should {should}."
            )
    columns = zip(*map(table_of, _VOTERS[: len(names)]), strict=True)
    right = "".join("H" if rule(letter == "H" for letter in column) else "S" for column in columns)
    return compare_tables(seen["table"], right, f"your {_real_call(name, names)}")


def _combinator(name: str, names: str, rule: VotingRule, **rest: Any) -> Exercise:
    return Exercise(
        name,
        observe=partial(_observe_combinator, name, names, rule),
        judge=partial(_judge_combinator, name, names, rule),
        library=[getattr(strategies, name)],
        **rest,
    )


def _voting(rule: Callable[[list[bool]], object]) -> Callable[..., Any]:
    """The combinator that counts the votes by this rule."""
    return lambda *voters: lambda hand, up: bool(rule([voter(hand, up) for voter in voters]))


def _for_each_voter(
    name: str, says: str, rule: Callable[..., object], credit: float = 0
) -> list[Mistake]:
    """A mistake in which one of three voters, the first argument of `rule`, is singled out."""

    def turned(first: int, votes: list[bool]) -> object:
        return rule(*votes[first:], *votes[:first])

    return [Mistake(name, says, like=_voting(partial(turned, i)), credit=credit) for i in range(3)]


_A, _B = "a(hand, up_card)", "b(hand, up_card)"
_SKELETON = (
    "Fill in the blanks.\n\ndef {}:\n    def strategy(hand, opponent_up_card):\n"
    "        return {}\n\n    return ___"
)

BOTH = _combinator(
    "both",
    "ab",
    all,
    asks="Write `both(a, b)`: a strategy that hits only when `a` and `b` both would.",
    points=2,
    mistakes=[
        Mistake(
            "or for and",
            "Yours hits when one of the two wants to. It takes the two of them.",
            like=_voting(any),
            credit=0.5,
        ),
        Mistake(
            "agreement for hitting",
            "Two strategies that both stay also agree. Agreeing is not enough.",
            like=_voting(lambda votes: sum(votes) != 1),
            credit=0.5,
        ),
    ],
    hints=[
        "`a` and `b` are functions. They have no opinion until they are shown a situation.",
        "Return a new strategy that passes its own two arguments to each, and joins the answers.",
        _SKELETON.format("both(a, b)", "___(___, ___) ___ ___(___, ___)"),
    ],
    wrong=[
        ("combines the functions", "def both(a, b): return a and b"),
        ("never asks its strategies", {f"{_A} and {_B}": "bool(a and b)"}),
        ("another situation", {_B: "b(hand, hand_up_card(hand))"}),
        ("1 of its two arguments", {_A: "a(hand)"}),
        ("your `both(louis, stupid_strategy)`", {_B: f"{_B} and hand_total(hand) != 5"}),
        {_A: "a"},
    ],
    right=[
        "def both(*ss): return lambda *x: all(s(*x) for s in ss)",
        {_B: "b(hand=hand, opponent_up_card=up_card)"},
        ("even when the first has settled", {" and ": " & "}),
    ],
)

EITHER = _combinator(
    "either",
    "ab",
    any,
    asks="Write `either(a, b)`: a strategy that hits when at least one of `a` and `b` would.",
    mistakes=[
        Mistake(
            "and for or",
            "Yours waits for the two to agree. One is enough.",
            like=_voting(all),
            credit=0.5,
        ),
        Mistake(
            "exactly one",
            '"At least one" includes the case where both want a card.',
            like=_voting(lambda votes: sum(votes) == 1),
            credit=0.5,
        ),
    ],
    hints=[
        "Start from `both`. For which mixes of answers do the two differ?",
        _SKELETON.format("either(a, b)", "___ ___ ___"),
    ],
)

MAJORITY = _combinator(
    "majority",
    "abc",
    lambda votes: sum(votes) >= 2,
    asks="Write `majority(a, b, c)`: a strategy that hits when at least two of the three would.",
    mistakes=[
        Mistake("needs all three", "Two votes are already a majority.", like=_voting(all)),
        Mistake("one is enough", "One vote in three is a minority.", like=_voting(any)),
        Mistake(
            "exactly two",
            "Three votes out of three are a majority too.",
            like=_voting(lambda votes: sum(votes) == 2),
            credit=0.5,
        ),
        *_for_each_voter(
            "listens to one pair",
            "Only two of the three have any say. If you put `or` between strategies, it just "
            "picks the first. It is their answers that must be joined.",
            lambda one, second, third: second and third,
        ),
        *_for_each_voter(
            "a pair left out",
            "There are three ways to pick two of the three strategies. Yours knows only two.",
            lambda one, second, third: one and (second or third),
            credit=0.5,
        ),
        *_for_each_voter(
            "one vote outweighs two",
            "One of the three gets its card even when it is alone. Every hit needs two votes.",
            lambda one, second, third: one or (second and third),
        ),
    ],
    hints=[
        "Ask each of the three, and count.",
        "In arithmetic, `True` is 1 and `False` is 0.",
        _SKELETON.format("majority(a, b, c)", "___ + ___ + ___ >= ___"),
    ],
    right=[("prompted twice", {"in (a, b, c)": "in (a, b, c) * 2", ">= 2": ">= 4"})],
)
