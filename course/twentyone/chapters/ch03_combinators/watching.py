"""`watch_player`, judged by what it asks, prints and returns."""

import random
import re
from typing import Any

from twentyone import strategies
from twentyone.exercises import (
    Exercise,
    Spy,
    Wrong,
    as_decision,
    made_by,
    plain,
    printed,
    shown,
    trying,
    watch_barrier,
)
from twentyone.tabulation.situations import Situation

SAMPLES = (Situation(9, 14, 7), Situation(3, 21, 10), Situation(5, 8, 2))  # to put to a spy
DOES = {True: "hits", False: "stays"}
_DECISIONS = (True, False, False, True, True, True, False, False)  # no rhythm to fall in with


def _case(situation: Situation, hits: bool) -> str:
    return f"{situation}, watching a strategy that {DOES[hits]}"


def _observe_watch_player(answer: Any) -> list[list[dict[str, Any]]]:
    """For each sample situation, what happens at each of the decisions."""
    spy, luck = Spy(), random.getstate()
    watched = made_by(answer, "watch_player", {"strategy": spy})
    made_by(answer, "watch_player", {"strategy": Spy()})  # must not disturb the first

    def call(situation: Situation, hits: bool) -> dict[str, Any]:
        spy.hits, spy.asked = hits, []
        random.setstate(luck)  # a wording that is picked at random is picked alike each time
        printed()
        trying(_case(situation, hits))
        result = watched(situation.hand, situation.opponent_up_card)
        spy.insist_on(situation.hand, situation.opponent_up_card)
        if callable(result):
            as_decision(result, f"{str(situation).capitalize()}, yours")
        return {"asked": len(spy.asked), "printed": printed()[:500], "result": plain(result)}

    seen = [[call(situation, hits) for hits in _DECISIONS] for situation in SAMPLES]
    watch_barrier(watched)
    return seen


def _shows_decision(texts: list[str]) -> bool:
    """Is some word or sign printed at every hit and at no stay, or the other way round?"""
    marks: dict[bool, list[set[object]]] = {True: [], False: []}
    for hits, text in zip(_DECISIONS, texts, strict=True):
        words = re.findall(r"\w+|\W", text)
        marks[hits].append({*words, *enumerate(words), *enumerate(words, -len(words))})
    return any(set.intersection(*marks[hits]).difference(*marks[not hits]) for hits in marks)


def _says_the_opposite(hits: bool, text: str) -> bool:
    right, opposite = ("hit", "stay") if hits else ("stay", "hit")
    return opposite in text.lower() and right not in text.lower()


def _judge_watch_player(seen: list[list[dict[str, Any]]]) -> Wrong | None:
    def wrong(case: str, mistake: str, advice: str, credit: float = 0) -> Wrong:
        sentence = f"{str(situation).capitalize()}, {case}."
        return Wrong(sentence, None, mistake, advice, credit, tried=_case(situation, hits))

    for situation, calls in zip(SAMPLES, seen, strict=True):
        for hits, call in zip(_DECISIONS, calls, strict=True):
            if not call["asked"]:
                return wrong(
                    "yours does not ask the strategy that it watches",
                    "ignores its argument",
                    "Each time it is asked, it must put the question to the strategy that "
                    "this call of `watch_player` was given.",
                )
            if call["result"] != hits:
                return wrong(
                    f"the strategy {DOES[hits]}, and yours returns {shown(call['result'])}",
                    "does not return the decision",
                    "The engine needs the strategy's decision back, unchanged.",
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
                    f"the strategy {DOES[hits]}, and yours prints "
                    f"{shown(text) if text else 'nothing'}",
                    "does not show the situation",
                    "At each decision, print the total and the opponent's up card, in any words.",
                    0.5 if text else 0,
                )
        texts = [call["printed"] for call in calls]
        if all(map(_says_the_opposite, _DECISIONS, texts)):
            return Wrong('Yours prints "stay" for a hit, and "hit" for a stay.', credit=0.5)
        if not _shows_decision(texts):
            return wrong(
                "what yours prints does not tell whether the strategy hits or stays",
                "does not show the decision",
                "Print what was decided too, in any words.",
                0.5,
            )
    return None


_WORD = "{'hit' if hits else 'stay'}"
_COUNTED = {"    def watched": "    calls = iter(range(999))\n    def watched"}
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
    wrong=[
        ("asks the strategy twice", {"return hits": "return strategy(hand, opponent_up_card)"}),
        ("does not show the decision", {_WORD: "{strategy}"}),
        ("does not show the decision", _COUNTED | {_WORD: "{next(calls) % 2}"}),
        ("does not show the decision", _COUNTED | {_WORD: "{next(calls)}"}),
        ('"stay" for a hit', {"if hits": "if not hits"}),
        ("does not show the situation", {"{hand_total(hand)}": ""}),
        ("yours returns `None`", {"return hits": "pass"}),
        ("does not ask the strategy", {"= strategy(": "= stupid_strategy("}),
        {"(strategy)": "(name, strategy)"},
    ],
    right=[{_WORD: "{'♠' * hits}"}, _COUNTED | {_WORD: "{next(calls)} {hits:d}"}],
)
