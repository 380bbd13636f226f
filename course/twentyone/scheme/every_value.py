"""The evaluator of chapter 13: an expression has every value that it can have, with its chance.

Equal values are merged, and each call is worked out once. Both are right only while nothing
changes and nothing asks which of two equal things it has, so programs that do either are refused.
"""

import math
from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from typing import NoReturn

from twentyone.scheme.data import FALSE, NOTHING, Pair, SchemeError, String, Value
from twentyone.scheme.evaluator import Evaluator
from twentyone.scheme.one_value import ASKING, PRINTING
from twentyone.scheme.primitives import PrimitiveFunctions, at_least, comparing
from twentyone.scheme.procedures import (
    UNDEFINED,
    Compound,
    EvaluationTask,
    Primitive,
    SchemeFrame,
    callee,
)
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
)

Chance = int | Fraction
Outcomes = dict[Value, Chance]  # the chances add up to less than 1 where `require` ended some runs

_MOST_OUTCOMES = 1_000_000  # of one `random`


class EveryValue(Evaluator):
    def __init__(self, most_calls: int = 10_000_000) -> None:
        self.most_calls, self.calls = most_calls, 0
        self.remembered: dict[tuple[Value, ...], Outcomes] = {}
        self.under_way: set[tuple[Value, ...]] = set()
        own: PrimitiveFunctions = {"random": _random, "require": _require}
        own |= dict.fromkeys(PRINTING, lambda *values: NOTHING) | dict.fromkeys(ASKING, _ask)
        super().__init__(own | comparing(_is_same, _is_equal))

    def evaluate(self, expression: ParsedExpression, frame: SchemeFrame) -> EvaluationTask:
        branches: list[tuple[Chance, Outcomes]] = []
        match expression:
            case Variable():
                return {frame.look_up(expression): 1}
            case ProcedureCall():
                parts: list[Outcomes] = []
                for part in reversed(expression.parts):
                    parts.insert(0, (yield self.evaluate(part, frame)))
                    if not parts[0]:
                        return {}
                for values in product(*parts):
                    self.last_call = expression.place or self.last_call
                    self._count_call()
                    outcomes = self.remembered.get(values)
                    if outcomes is None:
                        outcomes = yield self._apply(values)
                    branches.append((_chance_of(values, parts), outcomes))
            case Constant(value):
                return {value: 1}
            case If(test, if_true, if_false):
                decisions = yield self.evaluate(test, frame)
                passes = sum(chance for value, chance in decisions.items() if value is not FALSE)
                for chance, branch in (passes, if_true), (decisions.get(FALSE, 0), if_false):
                    if chance:
                        branches.append((chance, (yield self.evaluate(branch, frame))))
            case Lambda():
                return {Compound(expression, frame): 1}
            case Begin(steps, last):
                goes_on = 1
                for step in steps:
                    goes_on *= sum((yield self.evaluate(step, frame)).values())
                    if not goes_on:
                        return {}
                branches.append((goes_on, (yield self.evaluate(last, frame))))
            case Define(variable, value):
                return self._define(variable, (yield self.evaluate(value, frame)), frame)
            case Assign(variable):
                raise SchemeError(
                    "`chances` cannot follow `set!`: a change in one run would show in the others. "
                    "Pass the new value as an argument.",
                    variable.place,
                )
        return _mixed(branches)

    def _apply(self, values: tuple[Value, ...]) -> EvaluationTask:
        procedure, arguments = callee(values)
        if isinstance(procedure, Primitive):
            result = procedure.call(arguments)
            outcomes = result if isinstance(result, dict) else {result: 1}
        elif values in self.under_way:
            raise SchemeError(
                f"`{procedure.name}` comes back to the same call, so a run can go on for ever. "
                "`chances` needs every run to end. To leave some runs out, use `require`."
            )
        else:
            self.under_way.add(values)
            outcomes = yield self.evaluate(procedure.code.body, procedure.frame_for(arguments))
            self.under_way.remove(values)
        self.remembered[values] = outcomes
        return outcomes

    def _define(self, variable: Variable, outcomes: Outcomes, frame: SchemeFrame) -> Outcomes:
        if len(outcomes) > 1:
            raise SchemeError(
                f"`{variable.name}` could have several values, and `chances` lets `define` name "
                f"only one. Write (let (({variable.name} ...)) ...) around what uses it.",
                variable.place,
            )
        if frame.names.get(variable.name) is not UNDEFINED:  # the name may have had another meaning
            self.remembered.clear()
        if not outcomes:
            return {}
        [(value, chance)] = outcomes.items()
        frame.names[variable.name] = value
        return {variable.name: chance}

    def _count_call(self) -> None:
        self.calls += 1
        if self.calls > self.most_calls:
            raise SchemeError(
                f"This takes over {self.most_calls:,} calls. Does every recursion end? If so, "
                "fewer different values would help, such as a total in place of a list of cards."
            )


def _chance_of(values: Sequence[Value], parts: Sequence[Outcomes]) -> Chance:
    """The parts of a call are independent, so their chances multiply."""
    chance: Chance = 1
    for value, outcomes in zip(values, parts, strict=True):
        if (factor := outcomes[value]) != 1:
            chance = factor if chance == 1 else chance * factor
    return chance


def _mixed(branches: list[tuple[Chance, Outcomes]]) -> Outcomes:
    """The outcomes of taking one of these branches, each with its chance."""
    if len(branches) == 1 and branches[0][0] == 1:
        return branches[0][1]
    # Adding Fractions one at a time is slow, so numerators are added over one denominator.
    terms = [
        (value, first.numerator * second.numerator, first.denominator * second.denominator)
        for first, outcomes in branches
        for value, second in outcomes.items()
    ]
    common = math.lcm(*{denominator for _, _, denominator in terms})
    numerators: dict[Value, int] = {}
    for value, numerator, denominator in terms:
        numerators[value] = numerators.get(value, 0) + numerator * (common // denominator)
    return {value: Fraction(numerator, common) for value, numerator in numerators.items()}


def _random(n: Value) -> Outcomes:
    if at_least(1, n) > _MOST_OUTCOMES:
        raise TypeError(f"can have at most {_MOST_OUTCOMES:,} outcomes in `chances`")
    return dict.fromkeys(range(n), Fraction(1, n))


def _require(holds: Value) -> Outcomes:
    return {} if holds is FALSE else {NOTHING: 1}


def _ask(*question: Value) -> NoReturn:
    raise TypeError("asks a person, and `chances` cannot know what a person will say")


def _is_same(a: Value, b: Value) -> bool:
    if isinstance(a, Pair | String) and a == b:
        raise TypeError("cannot tell equal lists or strings apart in `chances`. Use `equal?`")
    return _is_equal(a, b)


def _is_equal(a: Value, b: Value) -> bool:
    """A remembered call gives its old procedure again, where a real run would make a new one."""
    if a != b:
        return False
    waiting = [a]
    while waiting:
        part = waiting.pop()
        if isinstance(part, Compound):
            raise TypeError("cannot compare procedures in `chances`")
        if isinstance(part, Pair):
            waiting += [part.car, part.cdr]
    return True
