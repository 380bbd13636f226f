"""Predictions: the student commits to a value, and only then sees what happens and why."""

import ast
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from twentyone.checking.expected.comparing import same
from twentyone.checking.observing import plain, shown
from twentyone.support.guard import guarded


@dataclass(frozen=True, eq=False)
class Prediction:
    """A question for `predict(name, guess)`.

    `happens()` computes the outcome, and `why` explains it. `guesses` has a word for each likely
    wrong guess. A number counts as right when it is `within` so much of the outcome.
    """

    name: str
    _: KW_ONLY
    happens: Callable[[], object]
    why: str
    guesses: Mapping[Any, str] = field(default_factory=dict)
    within: float = 0


def reveal(prediction: Prediction, guess: object) -> str:
    """What to tell a student who has made this guess."""
    outcome = plain(value := guarded(prediction.happens, seed=21))
    said, happened = shown(guess), shown(_rounded(outcome) if type(outcome) is float else value)
    given = plain(guess)
    if type(outcome) is float and _is_number(given) and 0 < outcome < 1 < given <= 100:
        said, given = f"{given:g} %", given / 100
    if _agree(given, outcome, prediction.within):
        near = "" if _agree(given, outcome, 0) else f", and {said} is close"
        return f"Well predicted. It is {happened}{near}. {prediction.why}"
    words = (
        word
        for likely, word in prediction.guesses.items()
        if _agree(given, plain(likely), prediction.within)
    )
    parts = f"You predicted {said}.", next(words, ""), f"The answer is {happened}.", prediction.why
    return " ".join(filter(None, parts))


def _rounded(number: float) -> float:
    return float(f"{number:.4g}") if abs(number) < 1000 else round(number, 1)


def _is_number(value: object) -> bool:
    return type(value) in (int, float)


def _agree(guess: Any, outcome: Any, within: float) -> bool:
    if isinstance(guess, str) or isinstance(outcome, str):
        return str(guess).strip().casefold() == str(outcome).strip().casefold()
    if within and _is_number(guess) and _is_number(outcome):
        return bool(abs(guess - outcome) <= within + 1e-12)
    return same(guess, outcome)


def predictions_in(cells: Iterable[str]) -> Iterator[tuple[str, bool]]:
    """The name of each prediction in these code cells, and whether a guess stands there."""
    for source in (cell for cell in cells if "predict(" in cell):
        try:
            nodes = ast.walk(ast.parse(source))
        except (SyntaxError, ValueError, RecursionError):
            continue
        for node in nodes:
            match node:
                case ast.Call(ast.Name("predict"), [ast.Constant(str(name)), *rest], keywords):
                    guesses = [*rest, *(keyword.value for keyword in keywords)]
                    yield name, any(getattr(guess, "value", 0) is not ... for guess in guesses)
