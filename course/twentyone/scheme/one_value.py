"""The evaluator of chapter 12: an expression has one value, and `random` picks one number."""

import operator
import random

from twentyone.scheme.data import (
    FALSE,
    NOTHING,
    Character,
    Pair,
    SchemeError,
    String,
    Value,
    boolean,
    written,
)
from twentyone.scheme.evaluator import Evaluator
from twentyone.scheme.primitives import PrimitiveFunctions, at_least, comparing
from twentyone.scheme.procedures import Compound, EvaluationTask, Primitive, SchemeFrame, callee
from twentyone.scheme.reader import read_forms
from twentyone.scheme.syntax import (
    Assign,
    Begin,
    Constant,
    Define,
    If,
    Lambda,
    ParsedExpression,
    ProcedureCall,
    Variable,
    quoted,
)


class OneValue(Evaluator):
    def __init__(self) -> None:
        own: PrimitiveFunctions = {
            "random": lambda n: random.randrange(at_least(1, n)),
            "require": _require,
        }
        super().__init__(own | comparing(_is_same, operator.eq) | PRINTING | ASKING)

    def evaluate(self, expression: ParsedExpression, frame: SchemeFrame) -> EvaluationTask:
        while True:  # a tail call goes round this loop, and so leaves nothing waiting
            match expression:
                case Variable():
                    return frame.look_up(expression)
                case ProcedureCall():
                    values = []
                    for part in reversed(expression.parts):  # as MIT Scheme does
                        values.append((yield self.evaluate(part, frame)))
                    self.last_call = expression.place or self.last_call
                    procedure, arguments = callee(values[::-1])
                    if isinstance(procedure, Primitive):
                        return procedure.call(arguments)
                    expression, frame = procedure.code.body, procedure.frame_for(arguments)
                case Constant(value):
                    return value
                case If(test, if_true, if_false):
                    decision = yield self.evaluate(test, frame)
                    expression = if_false if decision is FALSE else if_true
                case Lambda():
                    return Compound(expression, frame)
                case Begin(steps, last):
                    for step in steps:
                        yield self.evaluate(step, frame)
                    expression = last
                case Define(variable, value):
                    frame.names[variable.name] = yield self.evaluate(value, frame)
                    return variable.name
                case Assign(variable, value):
                    frame.holding(variable)[variable.name] = yield self.evaluate(value, frame)
                    return NOTHING


def _is_same(a: Value, b: Value) -> bool:
    return a is b if isinstance(a, Pair | String) else bool(a == b)


def _require(holds: Value) -> Value:
    if holds is FALSE:
        raise SchemeError("This requirement does not hold. `chances` would leave this run out.")
    return NOTHING


def _show(text: str) -> Value:
    print(text, end="")
    return NOTHING


def _typed_line(prompt: str = "") -> str:
    try:
        return input(prompt)
    except EOFError:
        raise SchemeError("The program asks a question, and the input has ended.") from None


def _read() -> Value:
    forms = read_forms(_typed_line(), with_places=False)
    return quoted(forms[0]) if forms else _read()


def _read_character(prompt: str = "") -> Character:
    """The first character of a line, since a terminal hands over only whole lines."""
    return Character((_typed_line(prompt) + "\n")[0])


def _confirm(question: Value) -> Value:
    answer = _typed_line(f"{_displayed(question)} (y or n) ").strip().lower()
    return boolean(answer == "y") if answer in ("y", "n") else _confirm(question)


def _displayed(value: Value) -> str:
    return written(value, with_quotes=False)


PRINTING: PrimitiveFunctions = {
    "display": lambda value: _show(_displayed(value)),
    "princ": lambda value: _show(_displayed(value)),
    "write-string": lambda value: _show(_displayed(value)),
    "write": lambda value: _show(written(value)),
    "write-line": lambda value: _show(written(value) + "\n"),
    "newline": lambda: _show("\n"),
}
ASKING: PrimitiveFunctions = {
    "read": _read,
    "read-from-keyboard": _read,
    "read-line": lambda: String(_typed_line()),
    "prompt-for-confirmation": _confirm,
    "read-char": lambda: _read_character(),
    "prompt-for-command-char": lambda prompt: _read_character(_displayed(prompt)),
}
