"""The built-in procedures that compute a value from their arguments, and do nothing else."""

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from functools import reduce
from itertools import pairwise, product

from twentyone.scheme.data import (
    EMPTY,
    FALSE,
    Character,
    Pair,
    SchemeError,
    SchemeProcedure,
    String,
    Value,
    boolean,
    brief,
    linked,
    lowest,
    unlinked,
    written,
)

PrimitiveFunctions = dict[str, Callable[..., Value]]
Sameness = Callable[[Value, Value], bool]


def _must_be(kinds: tuple[type, ...], words: str) -> Callable[[Value], Value]:
    def checked(value: Value) -> Value:
        if type(value) not in kinds:
            raise TypeError(f"needs {words}, and was given {brief(value)}")
        return value

    return checked


number = _must_be((int, Fraction), "a number")
whole = _must_be((int,), "a whole number")
pair = _must_be((Pair,), "a pair")
string = _must_be((String,), "a string")
character = _must_be((Character,), "a character")
symbol = _must_be((str,), "a symbol")


def at_least(least: int, value: Value) -> int:
    if whole(value) < least:
        raise TypeError(f"needs a number of at least {least}, and was given {value}")
    return int(value)


def items(value: Value) -> list[Value]:
    found, end = unlinked(value)
    if end is not EMPTY:
        raise TypeError(f"needs a list, and was given {brief(value)}")
    return found


def _inverse(undo: Callable[[Value, Value], Value], unit: int) -> Callable[..., Value]:
    """`-` or `/`. With one argument, (- x) is (- 0 x) and (/ x) is (/ 1 x)."""

    def function(first: Value, *others: Value) -> Value:
        operands = (first, *others) if others else (unit, first)
        return lowest(reduce(undo, map(number, operands)))

    return function


def _ordered(holds: Callable[[Value, Value], bool]) -> Callable[..., Value]:
    def function(first: Value, *others: Value) -> Value:
        numbers = [number(each) for each in (first, *others)]
        return boolean(all(holds(a, b) for a, b in pairwise(numbers)))

    return function


def _quotient(a: Value, b: Value) -> int:
    return math.trunc(Fraction(whole(a), whole(b)))


def _selector(letters: str) -> Callable[[Value], Value]:
    """The letters "ad" give `cadr`: the car of the cdr."""

    def select(value: Value) -> Value:
        for letter in reversed(letters):
            value = pair(value).car if letter == "a" else pair(value).cdr
        return value

    return select


def _tail(value: Value, count: Value) -> Value:
    for _ in range(at_least(0, count)):
        if not isinstance(value, Pair):
            raise TypeError("was given a list that is too short")
        value = value.cdr
    return value


def _head(value: Value, count: Value) -> Value:
    _tail(value, count)
    return linked(unlinked(value)[0][:count])


def _append(*lists: Value) -> Value:
    if not lists:
        return EMPTY
    return linked([item for each in lists[:-1] for item in items(each)], lists[-1])


def _error(message: Value, *details: Value) -> Value:
    raise SchemeError(" ".join([written(message, with_quotes=False), *map(brief, details)]))


def comparing(is_same: Sameness, is_equal: Sameness) -> PrimitiveFunctions:
    """The procedures that compare, given the meanings of `eq?` and of `equal?`."""

    def member(matches: Sameness, wanted: Value, rest: Value) -> Value:
        while rest is not EMPTY:
            if matches(wanted, pair(rest).car):
                return rest
            rest = rest.cdr
        return FALSE

    def entry(matches: Sameness, key: Value, table: Value) -> Value:
        return next((each for each in items(table) if matches(key, pair(each).car)), FALSE)

    return {
        "eq?": lambda a, b: boolean(is_same(a, b)),
        "eqv?": lambda a, b: boolean(is_same(a, b)),
        "equal?": lambda a, b: boolean(is_equal(a, b)),
        "memq": lambda wanted, among: member(is_same, wanted, among),
        "member": lambda wanted, among: member(is_equal, wanted, among),
        "assq": lambda key, table: entry(is_same, key, table),
        "assoc": lambda key, table: entry(is_equal, key, table),
    }


PURE: PrimitiveFunctions = {
    "+": lambda *terms: lowest(sum(map(number, terms))),
    "*": lambda *factors: lowest(math.prod(map(number, factors))),
    "-": _inverse(operator.sub, 0),
    "/": _inverse(Fraction, 1),
    "=": _ordered(operator.eq),
    "<": _ordered(operator.lt),
    ">": _ordered(operator.gt),
    "<=": _ordered(operator.le),
    ">=": _ordered(operator.ge),
    "1+": lambda x: number(x) + 1,
    "-1+": lambda x: number(x) - 1,
    "abs": lambda x: abs(number(x)),
    "min": lambda first, *others: min(map(number, (first, *others))),
    "max": lambda first, *others: max(map(number, (first, *others))),
    "quotient": _quotient,
    "remainder": lambda a, b: whole(a) - whole(b) * _quotient(a, b),
    "modulo": lambda a, b: whole(a) % whole(b),
    "expt": lambda base, power: lowest(Fraction(number(base)) ** whole(power)),
    "floor": lambda x: math.floor(number(x)),
    "ceiling": lambda x: math.ceil(number(x)),
    "round": lambda x: round(number(x)),
    "zero?": lambda x: boolean(number(x) == 0),
    "positive?": lambda x: boolean(number(x) > 0),
    "negative?": lambda x: boolean(number(x) < 0),
    "even?": lambda n: boolean(whole(n) % 2 == 0),
    "odd?": lambda n: boolean(whole(n) % 2 == 1),
    "not": lambda x: boolean(x is FALSE),
    "number?": lambda x: boolean(isinstance(x, int | Fraction)),
    "integer?": lambda x: boolean(isinstance(x, int)),
    "symbol?": lambda x: boolean(isinstance(x, str)),
    "string?": lambda x: boolean(isinstance(x, String)),
    "procedure?": lambda x: boolean(isinstance(x, SchemeProcedure)),
    "pair?": lambda x: boolean(isinstance(x, Pair)),
    "null?": lambda x: boolean(x is EMPTY),
    "list?": lambda x: boolean(unlinked(x)[1] is EMPTY),
    "cons": lambda car, cdr: Pair(car, cdr),
    **{
        f"c{''.join(letters)}r": _selector("".join(letters))
        for length in (1, 2, 3, 4)
        for letters in product("ad", repeat=length)
    },
    "first": _selector("a"),
    "second": _selector("ad"),
    "third": _selector("add"),
    "last": lambda chain: items(pair(chain))[-1],
    "list": lambda *values: linked(values),
    "iota": lambda count, start=0: linked(number(start) + n for n in range(at_least(0, count))),
    "make-list": lambda count, value: linked([value] * at_least(0, count)),
    "length": lambda chain: len(items(chain)),
    "reverse": lambda chain: linked(reversed(items(chain))),
    "append": _append,
    "zip": lambda first, *others: linked(
        map(linked, zip(*map(items, (first, *others)), strict=False))
    ),
    "list-ref": lambda chain, index: pair(_tail(chain, index)).car,
    "list-head": _head,
    "take": _head,
    "list-tail": _tail,
    "drop": _tail,
    "sublist": lambda chain, start, end: _tail(_head(chain, end), start),
    "char=?": lambda a, b: boolean(character(a) == character(b)),
    "string=?": lambda a, b: boolean(string(a) == string(b)),
    "string-append": lambda *parts: String("".join(string(part).characters for part in parts)),
    "number->string": lambda x: String(str(number(x))),
    "symbol->string": lambda x: String(symbol(x)),
    "error": _error,
}
