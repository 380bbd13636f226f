"""Questions to a person: those that `input` asks, and which answers are allowed."""

import re
from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from twentyone.blackjack.money import written
from twentyone.hosting.description import AmountRange, Choice, SeatQuestion
from twentyone.support.errors import UserError

_OFFER = re.compile(r"[(\[]\s*(\w+(?:\s*/\s*\w+)+)\s*[)\]]")  # "(y/n)", "[hit/stay]"


def keyboard_question(seat: int, prompt: str) -> SeatQuestion:
    """Buttons for a prompt. Their values are what the person would have typed."""
    offer = _OFFER.search(prompt)
    words = re.findall(r"\w+", offer[1].lower()) if offer else ["y", "n"]
    labels = [word.capitalize() for word in words]
    if words == ["y", "n"]:
        labels = ["Hit", "Stay"] if "hit" in prompt.lower() else ["Yes", "No"]
    choices = tuple(map(Choice, labels, words))
    return SeatQuestion(seat, _OFFER.sub("", prompt).strip(), choices)


def allows(question: SeatQuestion, answer: Any) -> bool:
    if any(answer == choice.value for choice in question.choices):
        return True
    amount = question.amount
    if amount is None or not isinstance(answer, int | Fraction):
        return False
    return amount.low <= answer <= amount.high and (answer - amount.low) % amount.step == 0


def read_amount(amount: AmountRange, typed: str) -> int | Fraction:
    """The sum that was typed, exactly: "7.50" and "7,50" are both 15/2."""
    if re.fullmatch(r"[0-9]{1,12}[.,]?|[0-9]{0,12}[.,][0-9]{1,2}", typed.strip()):
        number = Fraction(typed.strip().replace(",", "."))
        if allows(SeatQuestion(0, "", amount=amount), number):
            return int(number) if number.denominator == 1 else number
    if amount.step % 1 == 0:
        wanted = f"a whole number from {describe_amount(amount)}"
    else:
        wanted = f"a sum from {describe_amount(amount)}, with at most two decimals"
    raise UserError(f"{typed.strip()[:20]!r} is not on offer. Type {wanted}.")


def describe_amount(amount: AmountRange) -> str:
    steps = f" in steps of {amount.step}" if amount.step > 1 else ""
    return f"{written(amount.low)} to {written(amount.high)}{steps}"


def keys(labels: Iterable[str]) -> list[str]:
    """For each label, its first letter that is still free. Q is kept for quitting."""
    taken: list[str] = []
    for label in labels:
        letters = re.findall("[a-pr-z]", label.lower() + "abcdefghijklmnoprstuvwxyz")
        taken.append(next(letter for letter in letters if letter not in taken))
    return taken
