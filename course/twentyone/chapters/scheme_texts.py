"""What the checks of chapters 12 to 14 share.

The library runs an answer that is a text in Scheme, so its score never depends on the student's
own evaluator.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from twentyone.checking.exercise import varied
from twentyone.exercises import Exercise, Unfit, shown
from twentyone.scheme_kit import Frame, Procedure
from twentyone.support.replacing import replaced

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
        if not error.place:
            raise Unfit(words) from None
        raise Unfit(
            f"{words} See line {error.place.line} of the text:\n```\n{error.place.marked}\n```\n",
            "a mistake in the Scheme text",
            "The mark shows where it was noticed. Its cause can be in another place.",
        ) from None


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


def handing_procedures_to(later: str, dispatcher: str, exercise: Exercise) -> Exercise:
    """The exercise of an evaluator, which must also reach `later`, though that is not written yet.

    The examples call only primitives. An evaluator that calls them directly would pass those, and
    then fail in a later exercise, far from the cause.
    """

    def observe(answer: Any, *needs: Any) -> Any:
        seen = exercise.observe(answer, *needs)
        if exercise.judge(seen) is None and hasattr(answer, "__globals__"):
            frame = Frame({"f": Procedure((), (1,), Frame({}, None))}, None)
            with replaced(answer.__globals__, {later: lambda procedure, arguments: {1: 1}}):
                try:
                    answer(("f",), frame)
                except TypeError:
                    raise Unfit(
                        "Yours can call a primitive, but not a procedure written in Scheme.",
                        "calls the procedure itself",
                        f"Python cannot call such a procedure. Leave the call to `{dispatcher}`.",
                    ) from None
        return seen

    return varied(exercise, observe=observe)
