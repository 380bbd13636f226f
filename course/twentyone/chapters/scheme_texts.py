"""Exercises whose answer is a text in Scheme. Chapters 12 to 14 share this.

The library runs the text, so its score never depends on the student's own evaluator.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from twentyone.exercises import Unfit, shown

if TYPE_CHECKING:
    from twentyone.scheme.evaluator import Evaluator

SINCE = "1.2.0"


def as_text(answer: object, name: str) -> str:
    if not isinstance(answer, str):
        raise Unfit(
            f"`{name}` is {shown(answer)}; it should be a string that holds Scheme.",
            "not a text",
            'Write the Scheme between """ and """, with no comma after it.',
        )
    return answer


@contextmanager
def showing_slips(case: str = "") -> Iterator[None]:
    """An error of Scheme's becomes the verdict, with its place marked in the student's text."""
    from twentyone.scheme import SchemeError

    try:
        yield
    except SchemeError as error:
        words = f"{case} stops with an error. {error.message}" if case else error.message
        if error.place:
            words += f" See line {error.place.line} of the text:\n```\n{error.place.marked}\n```\n"
        raise Unfit(words, "a slip in the Scheme text" if error.place else "") from None


def load(scheme: "Evaluator", text: str, given: str, defines: str) -> None:
    """Run the given text, and then the student's, which has to define this name."""
    scheme.load(given, with_places=False)
    with showing_slips():
        scheme.load(text)
    if defines not in scheme.frame.names:
        raise Unfit(
            f"Your text does not define `{defines}`.",
            "another name",
            f"Start with `(define ({defines} ...`, and spell the name exactly so.",
        )


def ask(scheme: "Evaluator", expression: str) -> Any:
    with showing_slips(f"`{expression}`"):
        return scheme.load(expression, with_places=False)
