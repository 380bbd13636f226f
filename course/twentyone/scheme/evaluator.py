"""What the two evaluators have in common: a global frame, into which programs are loaded."""

from abc import ABC, abstractmethod
from functools import cache
from importlib.resources import files
from typing import Any

from twentyone.scheme.data import EMPTY, FALSE, TRUE, Place, SchemeError
from twentyone.scheme.primitives import PURE, Functions
from twentyone.scheme.procedures import APPLY, Frame, Primitive, Task, finish
from twentyone.scheme.syntax import Expression, program_of


@cache
def _prelude() -> Expression:
    text = files("twentyone.scheme").joinpath("prelude.scm").read_text(encoding="utf-8")
    return program_of(text, with_places=False)


class Evaluator(ABC):
    def __init__(self, own_primitives: Functions) -> None:
        self.last_call: Place | None = None
        built_in = Frame({"true": TRUE, "false": FALSE, "nil": EMPTY, "apply": APPLY})
        for name, function in (PURE | own_primitives).items():
            built_in.names[name] = Primitive(name, function)
        finish(self.evaluate(_prelude(), built_in))
        self.frame = Frame({}, built_in)  # so a program's own `reverse` does not disturb `map`

    @abstractmethod
    def evaluate(self, expression: Expression, frame: Frame) -> Task: ...

    def load(self, text: str, with_places: bool = True) -> Any:
        """Evaluate a program in the global frame."""
        return self.result_of(program_of(text, with_places))

    def result_of(self, expression: Expression) -> Any:
        """An error that names no place of its own is shown at the last call that was made."""
        self.last_call = None
        try:
            return finish(self.evaluate(expression, self.frame))
        except SchemeError as error:
            raise SchemeError(error.message, error.place or self.last_call) from None
