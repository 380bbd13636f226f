"""What chapters 12 and 13 hand to the student, who builds an evaluator from it.

An expression is as in chapter 11: a value, a string for a name, or a tuple for a combination.
"""

import math
import operator
import random
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

from twentyone.language import Expression
from twentyone.support.errors import UserError

Chances = dict[Any, int | Fraction]
Functions = dict[str, Any]


class Frame:
    def __init__(self, names: dict[str, Any], parent: "Frame | None") -> None:
        self.names = names
        self.parent = parent

    def __repr__(self) -> str:
        if len(self.names) > 8:
            return f"<a frame with {len(self.names)} names>"
        return f"<a frame with {', '.join(map(str, self.names)) or 'no names'}>"


class Procedure:
    def __init__(self, parameters: Sequence[str], body: Sequence[Expression], frame: Frame) -> None:
        self.parameters = parameters
        self.body = body
        self.frame = frame

    def __repr__(self) -> str:
        return f"<a procedure of {self.parameters!r}>"


class Delayed:
    def __init__(self, expression: Expression, frame: Frame) -> None:
        self.expression = expression
        self.frame = frame

    def __repr__(self) -> str:
        return f"<delayed {self.expression!r}>"


_COMPUTING: Functions = {
    "+": lambda *terms: sum(terms),
    "*": lambda *factors: math.prod(factors),
    "-": lambda first, *others: first - sum(others) if others else -first,
    "abs": abs,
    "min": lambda *numbers: min(numbers),
    "max": lambda *numbers: max(numbers),
    "quotient": lambda a, b: math.trunc(Fraction(a, b)),
    "remainder": lambda a, b: a - b * math.trunc(Fraction(a, b)),
    "cons": lambda car, cdr: (car, cdr),
    "car": lambda pair: pair[0],
    "cdr": lambda pair: pair[1],
}
_TESTING: Functions = {
    "=": operator.eq,
    "<": operator.lt,
    ">": operator.gt,
    "<=": operator.le,
    ">=": operator.ge,
    "even?": lambda n: n % 2 == 0,
    "odd?": lambda n: n % 2 == 1,
}


def global_frame() -> Frame:
    """A new frame with the primitives of chapter 12."""
    others: dict[str, Any] = {"not": lambda value: value is False, "random": random.randrange}
    others |= {"list": lambda *items: items, "list-ref": operator.getitem}
    others |= {"true": True, "false": False}
    return Frame({**_COMPUTING, **_TESTING, **others}, None)


# The rest is for chapter 13, where the booleans are the strings "#t" and "#f".

STRATEGIES = """
(define (stop-at limit)
  (lambda (hand shown)
    (< (hand-total hand) limit)))

(define (louis hand shown)
  (let ((held (hand-total hand)))
    (cond ((< held 12) #t)
          ((= held 12) (< shown 4))
          ((< held 16) (> shown 6))
          ((= held 16) (not (= shown 10)))
          (else #f))))
"""


def look_up(name: str, frame: Frame | None) -> Any:
    while frame is not None:
        if name in frame.names:
            return frame.names[name]
        frame = frame.parent
    raise NameError(f"{name} is not defined in this Scheme program")


def _linked(*items: Any) -> Any:
    return (items[0], _linked(*items[1:])) if items else ()


_COMPUTING_WITH_LISTS: Functions = {
    "list": _linked,
    "cadr": lambda pair: pair[1][0],
    "caddr": lambda pair: pair[1][1][0],
    "cadddr": lambda pair: pair[1][1][1][0],
    "list-ref": lambda items, index: _item_at(items, index),
}
_TESTING_WITH_LISTS: Functions = {
    "not": lambda value: value == "#f",
    "null?": lambda value: value == (),
    "eq?": operator.eq,
    "equal?": operator.eq,
}


def _item_at(items: Any, index: int) -> Any:
    return items[0] if index == 0 else _item_at(items[1], index - 1)


def chance_frame(more: dict[str, Any] | None = None) -> Frame:
    """A new frame with the primitives of chapter 13, which give distributions, and these names."""

    def computing(function: Callable[..., Any]) -> Callable[..., Chances]:
        return lambda *arguments: {function(*arguments): 1}

    def testing(function: Callable[..., bool]) -> Callable[..., Chances]:
        return lambda *arguments: {"#t" if function(*arguments) else "#f": 1}

    names: dict[str, Any] = {"#t": "#t", "#f": "#f", "true": "#t", "false": "#f"}
    names |= {name: computing(f) for name, f in (_COMPUTING | _COMPUTING_WITH_LISTS).items()}
    names |= {name: testing(f) for name, f in (_TESTING | _TESTING_WITH_LISTS).items()}
    return Frame(names | (more or {}), None)


def readable(chances: Any) -> Any:
    """A distribution with each chance as text: "1/2" in place of Fraction(1, 2)."""
    if not isinstance(chances, dict):
        return chances
    return {value: str(chance) for value, chance in chances.items()}


def core_program(text: str) -> tuple[Expression, ...]:
    """The expressions of a text, with no special forms but `if`, `lambda`, `define` and `quote`."""
    from twentyone.scheme import read  # every check imports this file, and few need the reader

    return tuple(map(_core, read(text)))


def _core(expression: Expression) -> Expression:
    match expression:
        case bool():
            return "#t" if expression else "#f"
        case ("quote", data):
            return ("quote", _data(data))
        case ("define", (name, *parameters), *body):
            return _core(("define", name, ("lambda", tuple(parameters), *body)))
        case ("lambda", parameters, *body):
            return ("lambda", parameters, *map(_core, body))
        case ("let" | "let*", (*bindings,), *body):
            if expression[0] == "let*" and len(bindings) > 1:
                return _core(("let", bindings[:1], ("let*", bindings[1:], *body)))
            names = tuple(name for name, _ in bindings)
            return _core((("lambda", names, *body), *(value for _, value in bindings)))
        case ("if", test, if_true):
            return _core(("if", test, if_true, ("cond",)))
        case ("cond",):
            return ("quote", None)
        case ("cond", ("else", *steps)):
            return _core(("begin", *steps))
        case ("cond", (test,), *others):
            return _core(("or", test, ("cond", *others)))
        case ("cond", (test, *steps), *others):
            return _core(("if", test, ("begin", *steps), ("cond", *others)))
        case ("begin" | "and" | "or", only):
            return _core(only)
        case ("begin", *steps):
            return _core(("let", (), *steps))
        case ("and", first, *others):
            return _core(("if", first, ("and", *others), False))
        case ("or", first, *others):
            kept = "first value"  # no name in a program can have a space in it
            return _core(("let", ((kept, first),), ("if", kept, kept, ("or", *others))))
        case ("let", *_):
            raise UserError("Chapter 13's Scheme has no named `let`. Use `define`.")
        case ("set!" | "letrec" | "when" | "unless" as keyword, *_):
            raise UserError(f"Chapter 13's Scheme has no `{keyword}`.")
        case tuple():
            return tuple(map(_core, expression))
    return expression


def _data(data: Any) -> Any:
    match data:
        case bool():
            return _core(data)
        case (car, ".", cdr):
            return (_data(car), _data(cdr))
        case (car, *others):
            return (_data(car), _data(tuple(others)))
    return data
