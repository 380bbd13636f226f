"""What the student is asked to foresee in chapter 4."""

from collections.abc import Callable
from functools import cache

from twentyone.cards import best_total
from twentyone.exercises import Prediction


def _cards_before() -> int:
    before = after = ["7 of hearts"]
    after.append("2 of clubs")
    return len(before)


@cache
def _bust_chance(total: Callable[..., int], hand: tuple[int, ...] = ()) -> float:
    if total(hand) >= 17:
        return total(hand) > 21
    return sum(_bust_chance(total, tuple(sorted((*hand, card)))) for card in range(1, 11)) / 10


PREDICTIONS = (
    Prediction(
        "two_names",
        happens=_cards_before,
        why="`after = before` copies nothing. There is one list with two names, and `append` "
        "changes it for both.",
    ),
    Prediction(
        "two_aces",
        happens=lambda: best_total([1, 1, 10]),
        why="Even one ace at 11 would make 11 + 1 + 10 = 22, so both count 1.",
        guesses={21: "That leaves out the second ace.", 22: "That is bust, and there is a choice."},
    ),
    Prediction(
        "aces_and_busts",
        happens=lambda: "less" if _bust_chance(best_total) < _bust_chance(sum) else "more",
        why="An ace at 11 protects the hand: if the next card is too big, the ace counts as 1.",
    ),
)
