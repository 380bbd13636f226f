"""Right answers, which stand in for a student's earlier ones to find out whose fault it is."""

from collections.abc import Sequence
from typing import Any

from twentyone.language import Expression
from twentyone.scheme_kit import Frame, Procedure, look_up


def scheme_eval(expression: Expression, frame: Frame) -> Any:
    match expression:
        case str():
            return look_up(expression, frame)
        case ("if", test, if_true, if_false):
            return scheme_eval(if_false if scheme_eval(test, frame) is False else if_true, frame)
        case ("lambda", parameters, *body):
            return Procedure(parameters, tuple(body), frame)
        case tuple():
            primitive, *arguments = (scheme_eval(part, frame) for part in expression)
            return primitive(*arguments)
    return expression


def frame_for_call(procedure: Procedure, arguments: Sequence[Any]) -> Frame:
    return Frame(dict(zip(procedure.parameters, arguments, strict=True)), procedure.frame)
