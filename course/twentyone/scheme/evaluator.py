"""What the two evaluators have in common: a global frame, into which programs are loaded."""

from abc import ABC, abstractmethod
from functools import cache
from importlib.resources import files
from typing import Any

from twentyone.scheme.data import EMPTY, FALSE, TRUE, SchemeError, TextPlace, Value
from twentyone.scheme.primitives import PURE, PrimitiveFunctions
from twentyone.scheme.procedures import APPLY, EvaluationTask, Primitive, SchemeFrame, finish
from twentyone.scheme.syntax import Constant, ParsedExpression, ProcedureCall, program_of


@cache
def _prelude() -> ParsedExpression:
    text = files("twentyone.scheme").joinpath("prelude.scm").read_text(encoding="utf-8")
    return program_of(text, with_places=False)


class Evaluator(ABC):
    def __init__(self, own_primitives: PrimitiveFunctions) -> None:
        self.last_call: TextPlace | None = None
        built_in = SchemeFrame({"true": TRUE, "false": FALSE, "nil": EMPTY, "apply": APPLY})
        for name, function in (PURE | own_primitives).items():
            built_in.names[name] = Primitive(name, function)
        finish(self.evaluate(_prelude(), built_in))
        # A program has a frame of its own, so that its own `reverse` does not disturb our `map`.
        self.frame = SchemeFrame({}, built_in)

    @abstractmethod
    def evaluate(self, expression: ParsedExpression, frame: SchemeFrame) -> EvaluationTask: ...

    def load(self, text: str, with_places: bool = True) -> Any:
        """Evaluate a program in the global frame."""
        return self.result_of(program_of(text, with_places))

    def call(self, procedure: Value, *arguments: Value) -> Any:
        return self.result_of(ProcedureCall(tuple(map(Constant, (procedure, *arguments))), None))

    def result_of(self, expression: ParsedExpression) -> Any:
        """An error that names no place of its own is shown at the last call that was made."""
        self.last_call = None
        try:
            return finish(self.evaluate(expression, self.frame))
        except SchemeError as error:
            raise SchemeError(error.message, error.place or self.last_call) from None
