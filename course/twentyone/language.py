"""The napkin language of chapter 11: strategies written as data, such as ("<", "total", 17).

A number, True or False stands for itself. A string is a name. A tuple is a combination: an
operator, and then its operands.
"""

from collections import ChainMap
from collections.abc import Callable, Iterator, Sequence
from operator import add, eq, ge, gt, le, lt, ne, not_, sub
from typing import Any

from twentyone.game import Hand, Strategy, hand_total, hand_up_card
from twentyone.support.errors import UserError

Expression = Any
Environment = Any  # what each name stands for: a dictionary, or a chain of them


def evaluate(expression: Expression, env: Environment) -> Any:
    if isinstance(expression, str):
        return env[expression]
    if not isinstance(expression, tuple):
        return expression
    operator, operands = expression[0], expression[1:]
    if operator in SPECIAL_FORMS:
        return SPECIAL_FORMS[operator](operands, env)
    function = evaluate(operator, env)
    return function(*[evaluate(operand, env) for operand in operands])


def evaluate_if(operands: Sequence[Expression], env: Environment) -> Any:
    test, if_true, if_false = operands
    return evaluate(if_true if evaluate(test, env) else if_false, env)


def evaluate_and(operands: Sequence[Expression], env: Environment) -> bool:
    return all(evaluate(operand, env) for operand in operands)


def evaluate_or(operands: Sequence[Expression], env: Environment) -> bool:
    return any(evaluate(operand, env) for operand in operands)


def evaluate_majority(operands: Sequence[Expression], env: Environment) -> Any:
    a, b, c = operands
    first, second = bool(evaluate(a, env)), bool(evaluate(b, env))
    return first if first == second else bool(evaluate(c, env))


def evaluate_lambda(operands: Sequence[Expression], env: Environment) -> Callable[..., Any]:
    parameters, body = operands

    def function(*arguments: Any) -> Any:
        frame = dict(zip(parameters, arguments, strict=True))
        return evaluate(body, ChainMap(frame, env))

    return function


SPECIAL_FORMS: dict[str, Callable[[Sequence[Expression], Environment], Any]] = {
    "if": evaluate_if,
    "and": evaluate_and,
    "or": evaluate_or,
    "majority": evaluate_majority,
    "lambda": evaluate_lambda,
}
PRIMITIVES: dict[str, Any] = {"+": add, "-": sub, "not": not_}
PRIMITIVES |= {"<": lt, "<=": le, ">": gt, ">=": ge, "==": eq, "!=": ne}


def environment_for(hand: Hand, opponent_up_card: int) -> Environment:
    """The primitives, and the three names by which a napkin sees the game."""
    seen = {"total": hand_total(hand), "own": hand_up_card(hand), "opponent": opponent_up_card}
    return PRIMITIVES | seen


def _misshapen(expression: Expression) -> Iterator[str]:
    """Each combination outside a `lambda` that has no operator first, or the wrong length."""
    if not isinstance(expression, tuple) or expression[:1] in ((), ("lambda",)):
        return
    operator, *operands = expression
    if not isinstance(operator, tuple) and operator not in ("and", "or"):
        counts = dict.fromkeys(PRIMITIVES, 2) | {"not": 1, "if": 3, "majority": 3}
        if not isinstance(operator, str) or counts.get(operator) != len(operands):
            yield repr(expression).replace("'", '"')[:200]
    for part in expression:
        yield from _misshapen(part)


def as_strategy(napkin: Expression) -> Strategy:
    """The strategy that hits where the napkin is true. A faulty napkin raises UserError there."""

    def strategy(hand: Hand, opponent_up_card: int) -> Any:
        try:
            return evaluate(napkin, environment_for(hand, opponent_up_card))
        except KeyError as error:
            raise UserError(
                f"The name {error} has no value. The names are total, own and opponent, and the "
                f"operators are {' '.join([*PRIMITIVES, *SPECIAL_FORMS])}. Each goes in quotes of "
                "its own. Numbers, True and False go without."
            ) from None
        except (TypeError, ValueError, IndexError):
            which = next(_misshapen(napkin), "A combination")
            raise UserError(
                f"{which} has the wrong parts. A combination is a tuple, with the operator first "
                'and as many operands as that takes, such as ("<", "total", 12).'
            ) from None
        except RecursionError:
            raise UserError("This napkin's functions call one another without end.") from None

    return strategy


def size(expression: Expression) -> int:
    """How many names and values it takes to write."""
    return sum(map(size, expression)) if isinstance(expression, tuple) else 1
