"""Chapter 3: strategies made from strategies, and a test of the student's own."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from itertools import product
from typing import Any

from twentyone import strategies
from twentyone._table import Situation
from twentyone.exercises._bench import (
    Unfit,
    function,
    plain,
    printed,
    remark,
    shown,
    trying,
)
from twentyone.exercises._decisions import (
    compare_tables,
    decision,
    letters,
    observe_strategy,
    watch_barrier,
)
from twentyone.exercises._exercise import Exercise, Mistake
from twentyone.exercises._makers import made_by
from twentyone.exercises._spies import Spy
from twentyone.exercises._verdict import Wrong
from twentyone.game import Strategy, hand_total, hand_up_card, stupid_strategy

_SITUATIONS = (Situation(9, 14, 7), Situation(3, 21, 10), Situation(5, 8, 2))


def _does(hits: object) -> str:
    return "hits" if hits else "stays"


def _observe_watch_player(answer: Any) -> list[dict[str, Any]]:
    spy, seen = Spy(), []
    watched = made_by(answer, "watch_player", {"strategy": spy})
    made_by(answer, "watch_player", {"strategy": Spy()})  # must not disturb the first
    for situation, hits in product(_SITUATIONS, (True, False)):
        spy.hits, spy.asked = hits, []
        printed()
        trying(str(situation))
        result = watched(situation.hand, situation.opponent_up_card)
        spy.insist_on(situation.hand, situation.opponent_up_card)
        if callable(result):
            decision(result, f"{str(situation).capitalize()}, yours")
        seen.append({"asked": len(spy.asked), "printed": printed()[:500], "result": plain(result)})
    watch_barrier(watched)
    return seen


def _judge_watch_player(seen: list[dict[str, Any]]) -> Wrong | None:
    def wrong(case: str, mistake: str, advice: str, credit: float = 0) -> Wrong:
        return Wrong(f"{str(situation).capitalize()}, {case}.", None, mistake, advice, credit)

    for situation, on_hit, on_stay in zip(_SITUATIONS, seen[::2], seen[1::2], strict=True):
        for hits, call in ((True, on_hit), (False, on_stay)):
            if not call["asked"]:
                return wrong(
                    "yours does not ask the strategy that it watches",
                    "ignores its argument",
                    "Each time it is asked, it must put the question to the strategy that "
                    "this call of `watch_player` was given.",
                )
            if call["result"] != hits:
                return wrong(
                    f"the strategy {_does(hits)}, and yours returns {shown(call['result'])}",
                    "does not return the decision",
                    "`print` shows a value and returns `None`. The engine needs the "
                    "strategy's decision back, unchanged.",
                )
            if call["asked"] > 1:
                return wrong(
                    f"yours asks the strategy {call['asked']} times",
                    "asks the strategy twice",
                    "A person would be prompted twice, and might answer differently. "
                    "Ask once, and keep the answer in a variable.",
                    0.5,
                )
            numbers = {int(digits) for digits in re.findall(r"\d+", call["printed"])}
            if not numbers >= {situation.total, situation.opponent_up_card}:
                text = call["printed"].strip()
                return wrong(
                    f"yours prints {shown(text) if text else 'nothing'}",
                    "does not show the situation",
                    "At each decision, print the total and the opponent's up card, in any words.",
                    0.5 if text else 0,
                )
        if on_hit["printed"] == on_stay["printed"]:
            return wrong(
                "yours prints the same whether the strategy hits or stays",
                "does not show the decision",
                "Print what was decided too, in any words.",
                0.5,
            )
    return None


WATCH_PLAYER = Exercise(
    "watch_player",
    asks="Write `watch_player(strategy)`: a strategy that decides the same, and prints the "
    "total, the opponent's up card and the decision.",
    points=2,
    library=[strategies.watch_player],
    observe=_observe_watch_player,
    judge=_judge_watch_player,
    hints=[
        "It has the shape of `stop_at`: an outer function that returns an inner one.",
        "The inner one does three things in turn: asks the strategy, prints, and returns.",
        "Fill in the blanks.\n\ndef watch_player(strategy):\n"
        "    def watched(hand, opponent_up_card):\n        decision = ___\n"
        "        print(___)\n        return ___\n\n    return ___",
    ],
)

_VOTERS = (strategies.louis, stupid_strategy, strategies.stop_at(18))
Rule = Callable[[Iterable[bool]], bool]


def _ballots(size: int) -> list[tuple[bool, ...]]:
    return list(product((False, True), repeat=size))


def _observe_combinator(name: str, names: str, rule: Rule, answer: Any) -> dict[str, Any]:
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
    for situation, votes in product(_SITUATIONS, _ballots(len(names))):
        for spy, hits in zip(spies.values(), votes, strict=True):
            spy.hits, spy.asked = hits, []
        trying(str(situation))
        result = combined(situation.hand, situation.opponent_up_card)
        results.append(decision(result, f"When {_ballot(names, votes)}, yours"))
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
    return {"results": results, "table": observe_strategy(real)}


def _mind_manners(spies: list[Spy], rule: Rule) -> None:
    if any(len(spy.asked) > 1 for spy in spies):
        remark("Yours can ask one strategy twice. A person would be prompted twice.")
    first = spies[0].hits
    if len(spies) == 2 and rule([first, True]) == rule([first, False]) and spies[1].asked:
        remark(
            "Yours asks the second strategy even when the first has settled the matter. If the "
            "second is `ask_hit`, a person answers for nothing. `and` and `or` stop early."
        )


def _ballot(names: str, votes: Iterable[bool]) -> str:
    *most, last = (f"`{name}` {_does(hits)}" for name, hits in zip(names, votes, strict=True))
    return f"{', '.join(most)} and {last}"


def _judge_combinator(names: str, rule: Rule, seen: dict[str, Any]) -> str | Wrong | None:
    cases = product(_SITUATIONS, _ballots(len(names)))
    for (situation, votes), hits in zip(cases, seen["results"], strict=True):
        if hits != rule(votes):
            should = "stay" if hits else "hit"
            return (
                f"When {_ballot(names, votes)} ({situation}), yours {_does(hits)}; "
                f"it should {should}."
            )
    columns = zip(*map(letters, _VOTERS[: len(names)]), strict=True)
    right = "".join("SH"[rule(letter == "H" for letter in column)] for column in columns)
    voters = ", ".join(("louis", "stupid_strategy", "stop_at(18)")[: len(names)])
    return compare_tables(seen["table"], right, f"your combination of `{voters}`")


def _combinator(name: str, names: str, rule: Rule, **rest: Any) -> Exercise:
    return Exercise(
        name,
        observe=partial(_observe_combinator, name, names, rule),
        judge=partial(_judge_combinator, names, rule),
        library=[getattr(strategies, name)],
        **rest,
    )


def _votes_by(size: int, *rules: Callable[[tuple[bool, ...]], object]) -> Callable[[Any], bool]:
    """A mistake known by how it counts the votes."""
    ballots = _ballots(size) * len(_SITUATIONS)
    return lambda seen: any(seen["results"] == [bool(rule(b)) for b in ballots] for rule in rules)


_ONE_VOICE = Mistake(
    "listens to one strategy",
    "Only one of the two has any say. Is each of them called, with the hand and the up card?",
    when=_votes_by(2, lambda votes: votes[0], lambda votes: votes[1]),
)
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
            when=_votes_by(2, any),
            credit=0.5,
        ),
        Mistake(
            "agreement for hitting",
            "Two strategies that both stay also agree. Agreeing is not enough.",
            when=_votes_by(2, lambda votes: votes[0] == votes[1]),
            credit=0.5,
        ),
        _ONE_VOICE,
    ],
    hints=[
        "`a` and `b` are functions. They have no opinion until they are shown a situation.",
        "Return a new strategy that passes its own two arguments to each, and joins the answers.",
        _SKELETON.format("both(a, b)", "___(___, ___) ___ ___(___, ___)"),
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
            when=_votes_by(2, all),
            credit=0.5,
        ),
        Mistake(
            "exactly one",
            '"At least one" includes the case where both want a card.',
            when=_votes_by(2, lambda votes: votes[0] != votes[1]),
            credit=0.5,
        ),
        _ONE_VOICE,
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
        Mistake("needs all three", "Two votes are already a majority.", when=_votes_by(3, all)),
        Mistake("one is enough", "One vote in three is a minority.", when=_votes_by(3, any)),
        Mistake(
            "exactly two",
            "Three votes out of three are a majority too.",
            when=_votes_by(3, lambda votes: sum(votes) == 2),
            credit=0.5,
        ),
        Mistake(
            "a pair left out",
            "There are three ways to pick two of the three strategies. Yours knows only two.",
            when=_votes_by(3, *(lambda v, i=i: v[i] and sum(v) >= 2 for i in range(3))),
            credit=0.5,
        ),
    ],
    hints=[
        "Ask each of the three, and count.",
        "In arithmetic, `True` is 1 and `False` is 0.",
        _SKELETON.format("majority(a, b, c)", "___ + ___ + ___ >= ___"),
    ],
)

Both = Callable[[Strategy, Strategy], Strategy]


def _faulty(rule: Callable[[Strategy, Strategy, Any, int], object]) -> Both:
    return lambda a, b: lambda hand, up: bool(rule(a, b, hand, up))


def _remembers(a: Strategy, b: Strategy) -> Strategy:
    first: list[bool] = []

    def strategy(hand: Any, up: int) -> bool:
        first.append(first[0] if first else a(hand, up) and b(hand, up))
        return first[0]

    return strategy


# Each with what a test lacks if it lets this one through.
_FAULTY: dict[str, Both] = {
    "always stays": _faulty(lambda a, b, h, up: False),
    "hits when only one of the two would": _faulty(lambda a, b, h, up: a(h, up) or b(h, up)),
    "listens only to `a`": _faulty(lambda a, b, h, up: a(h, up)),
    "listens only to `b`": _faulty(lambda a, b, h, up: b(h, up)),
    "hits when both would stay": _faulty(lambda a, b, h, up: a(h, up) == b(h, up)),
    "repeats its first decision for ever": _remembers,
    "shows `b` the wrong up card": _faulty(lambda a, b, h, up: a(h, up) and b(h, hand_up_card(h))),
    "never hits on 21": _faulty(lambda a, b, h, up: hand_total(h) < 21 and a(h, up) and b(h, up)),
}
_RIGHT = (strategies.both, _faulty(lambda a, b, h, up: all([a(h, up), b(h, up)])))


def _observe_test(answer: Any) -> dict[str, list[bool]]:
    test = function(answer, "candidate")

    def approves(candidate: Both) -> bool:
        trying("a candidate `both`")
        try:
            result = test(candidate)
        except AssertionError:
            return False
        if result not in (True, False, None):
            raise Unfit(f"Yours returns {shown(result)}; it should return `True` or `False`.")
        return result is None or bool(result)  # a test made of asserts returns nothing

    return {"right": [*map(approves, _RIGHT)], "faulty": [*map(approves, _FAULTY.values())]}


def _judge_test(seen: dict[str, list[bool]]) -> Wrong | None:
    if seen["right"] != [True] * len(_RIGHT):
        return Wrong(
            "Your test rejects a `both` that is right.",
            mistake="rejects a right answer",
            advice="A test that fails everything finds nothing. Try it on the library's `both`, "
            "and remember that a right one may ask `b` even when `a` stays.",
        )
    missed = [fault for fault, passed in zip(_FAULTY, seen["faulty"], strict=True) if passed]
    if not missed:
        return None
    caught = len(_FAULTY) - len(missed)
    return Wrong(
        f"Your test catches {caught} of {len(_FAULTY)} faulty versions of `both`. "
        f"It approves one that {missed[0]}.",
        mistake="too few cases" if caught else "approves everything",
        advice="Which strategies, in which situation, would show that one up?"
        if caught
        else "Build strategies with `candidate`, not with your own `both`, and return `False` "
        "when one decides wrongly.",
        credit=caught / len(_FAULTY),
    )


BOTH_WORKS = Exercise(
    "both_works",
    asks="Write `both_works(candidate)`: `True` if the candidate behaves as `both` should, "
    "and `False` if not.",
    points=2,
    observe=_observe_test,
    judge=_judge_test,
    hints=[
        "Choose strategies whose answers you know, combine them with `candidate`, and see "
        "whether the result says what it should. Two strategies can answer in four ways.",
        "Some faults hide in a few situations, or show only with strategies that look at the up "
        "card. Loops are cheap: try every total and every up card.",
        "Fill in the blanks.\n\ndef both_works(candidate):\n    for a in ___:\n"
        "        for b in ___:\n            combined = ___\n"
        "            for hand, up_card in ___:\n                if ___ != ___:\n"
        "                    return False\n    return True",
    ],
)

EXERCISES = (WATCH_PLAYER, BOTH, EITHER, MAJORITY, BOTH_WORKS)
