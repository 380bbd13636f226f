"""Strategies that give a fixed answer and note what they were asked."""

from dataclasses import dataclass, field
from typing import Any

from twentyone.checking.observing import Unfit


@dataclass(eq=False)
class Spy:
    """Says `hits`, whatever the question."""

    hits: bool = False
    asked: list[tuple[Any, ...]] = field(default_factory=list)
    __name__ = "strategy"  # a student may print it

    def __repr__(self) -> str:
        """The same whatever it says: printing a strategy does not show its decision."""
        return "<function strategy>"

    def _in_a_run(self) -> str:
        return "a strategy that hits" if self.hits else "a strategy that stays"

    def __call__(self, *arguments: Any, **keywords: Any) -> bool:
        question = (*arguments, *keywords.values())
        if len(question) != 2:
            raise Unfit(
                f"Yours calls a strategy with {len(question)} of its two arguments."
                if len(question) < 2
                else f"Yours calls a strategy with {len(question)} arguments; it takes two.",
                "does not pass the situation on",
                "The inner function receives a hand and the opponent's up card, and each "
                "strategy that it consults needs both.",
            )
        self.asked.append(question)
        return self.hits

    def insist_on(self, hand: Any, opponent_up_card: int) -> None:
        """End the observation unless every question so far was this one."""
        if any(question != (hand, opponent_up_card) for question in self.asked):
            raise Unfit(
                "Yours asks a strategy about another situation than the one it was asked about.",
                "does not pass the situation on",
                "Pass on the very hand and opponent's up card that you received, in that order.",
            )
