"""Napkins that the student writes or rewrites, judged on how they play and on their size."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache, lru_cache
from typing import Any

from twentyone import language, strategies
from twentyone.chapters.trials import SINCE
from twentyone.exercises import (
    Exercise,
    Mistake,
    Unfit,
    Wrong,
    as_function,
    compare_tables,
    forgot_to_return,
    observe_strategy,
    remark,
    shown,
    table_of,
    trying,
)
from twentyone.game import Hand, Strategy, hand_total, hand_up_card, make_hand
from twentyone.support.errors import UserError

_LONGEST = 2_000  # names and values


def _words(napkin: Any, who: str) -> list[Any]:
    """All its names and values, once it is seen to be made of nothing else."""
    if isinstance(napkin, tuple):
        words = [word for part in napkin for word in _words(part, who)]
        if len(words) > _LONGEST:
            raise Unfit(f"{who} has more than {_LONGEST:,} names and values, which is too many.")
        return words
    if not isinstance(napkin, str | int | float):
        raise Unfit(
            f"{who} holds {shown(napkin)}, which is no expression.",
            "not an expression",
            "An expression is a number, `True`, `False`, a name in quotes, or a tuple of "
            "expressions. A tuple has round brackets, and `tuple(...)` makes one of a list.",
        )
    return [napkin]


def _observe_napkin(napkin: Any, who: str = "Your napkin") -> dict[str, Any]:
    words, strategy = _words(napkin, who), language.as_strategy(napkin)
    looks_at_own, looks_at_opponent = "own" in words, "opponent" in words
    known: dict[tuple[int, int, int], object] = {}

    def remembering(hand: Hand, opponent: int) -> object:
        """Most napkins ignore one up card or both, so most situations are one and the same."""
        own = hand_up_card(hand) if looks_at_own else 0
        key = hand_total(hand), own, opponent if looks_at_opponent else 0
        if key not in known:
            known[key] = strategy(hand, opponent)
        return known[key]

    try:
        return {"table": observe_strategy(remembering), "size": len(words)}
    except UserError as error:
        raise Unfit(f"{who} cannot be evaluated. {error}") from None


def napkin_for(
    name: str, right: Callable[[], Strategy], most: int = _LONGEST, since: str = SINCE, **rest: Any
) -> Exercise:
    """A napkin that plays as `right()` does, in no more than so many names and values."""
    right_table = cache(lambda: table_of(right()))

    def judge(seen: dict[str, Any]) -> Wrong | None:
        wrong = compare_tables(seen["table"], right_table(), "your napkin")
        if wrong or seen["size"] <= most:
            return wrong
        case = f"Your napkin plays perfectly, but its size is {seen['size']}; {most} is the most."
        return Wrong(case, mistake="too long", advice="Does it say anything twice?", credit=0.5)

    return Exercise(name, observe=_observe_napkin, judge=judge, since=since, **rest)


def _best_reply(stop: int) -> Strategy:
    from twentyone import odds

    return odds.best_response(strategies.stop_at(stop))


LOUIS_NAPKIN = napkin_for(
    "louis_napkin",
    lambda: strategies.louis,
    asks="Set `louis_napkin` to an expression that is true exactly where Louis hits.",
    points=2,
    hints=[
        "Louis hits if the first row says so, or the second does, and so on. The last row never "
        "says so.",
        "Each of the middle rows is a condition on the total and a condition on the opponent.\n\n"
        'louis_napkin = (\n    "or",\n    ("<", "total", ___),\n'
        '    ("and", ("==", "total", 12), ___),\n    ___,\n    ___,\n)',
    ],
    wrong=[
        ("'Total' has no value", 'louis_napkin = ("<", "Total", 12)'),
        ('("total", "<", 12) has the wrong', 'louis_napkin = ("or", ("total", "<", 12), True)'),
        ('("<", 12, "own", 16) has the wrong', 'louis_napkin = ("not", ("<", 12, "own", 16))'),
        ("round brackets", 'louis_napkin = ["<", "total", 12]'),
        ("should stay", {'("!=", "opponent", 10)': "True"}),
    ],
)

SHORT_NAPKIN = napkin_for(
    "short_napkin",
    lambda: _best_reply(17),
    most=18,
    asks="Set `short_napkin` to the best reply to `stop_at(17)`, with a size of 18 or less.",
    points=2,
    hints=[
        "Against each up card, the best reply is a plain `stop_at`. Only the number changes.",
        'An `if` can give a number, so `"total"` need be written only once.\n\n'
        'short_napkin = ("<", "total", ("if", ___, ___, ("if", ___, ___, ___)))',
    ],
    wrong=[
        ("its size is 19", 'short_napkin = ("or", short_napkin, False)'),
        ("should hit", 'short_napkin = ("<", "total", 16)'),
    ],
)

_LOW, _HIGH = ("<", "total", 12), (">", "total", 18)
_NESTED = ("<", "total", ("-", 18, 1))
_SIMPLEST: dict[Any, Any] = {  # each napkin, and what the rules make of it
    True: True,
    _LOW: _LOW,
    ("<", 3, 4): True,
    ("!=", 10, 10): False,
    ("not", True): False,
    _NESTED: ("<", "total", 17),
    ("<", ("+", "total", 1), 12): ("<", ("+", "total", 1), 12),
    ("not", _LOW): ("not", _LOW),
    ("if", True, _LOW, _HIGH): _LOW,
    ("if", ("<", 7, 4), _LOW, _HIGH): _HIGH,
    ("if", _LOW, ("<", 3, 4), _HIGH): ("if", _LOW, True, _HIGH),
    ("and", _LOW, False): False,
    ("and", True, _LOW): _LOW,
    ("and", True, True): True,
    ("and", _LOW, True, (">", "total", 5)): ("and", _LOW, (">", "total", 5)),
    ("and", True, _LOW, (">", "total", 5)): ("and", _LOW, (">", "total", 5)),
    ("or", _LOW, True): True,
    ("or", False, _LOW): _LOW,
    ("or", False, False): False,
    ("or", _LOW, False, _HIGH, ("==", 15, "total")): ("or", _LOW, _HIGH, ("==", 15, "total")),
    ("or", _LOW, ("and", _HIGH, ("<", 7, 4)), ("and", (">", 7, 6), _HIGH)): ("or", _LOW, _HIGH),
}


def _call(napkin: Any) -> str:
    return f"`simplify({napkin!r})`".replace("'", '"')


@lru_cache(maxsize=256)
def _observed_once(text: str, napkin: Any) -> dict[str, Any]:
    """`text` tells apart napkins that are equal to Python, as 1 and True are."""
    return _observe_napkin(napkin, "What it gives") | {"text": text}


def _observe_simplify(answer: Any) -> dict[str, Any]:
    simplify, seen = as_function(answer, "expression"), {}
    for napkin in _SIMPLEST:
        trying(call := _call(napkin))
        if (result := simplify(napkin)) is None:
            raise forgot_to_return(call)
        try:
            _words(result, "That")
            seen[call] = _observed_once(repr(result), result)
        except Unfit as unfit:
            case = f"{call} gives {shown(result)}. {unfit.case}"
            raise Unfit(case, unfit.mistake, unfit.advice) from None
        if _fault(napkin, seen[call]):
            return seen
    _mind_truth(simplify)
    return seen


def _mind_truth(simplify: Callable[[Any], Any]) -> None:
    """Only a remark, because the rules once spoke of `True` and `False` alone."""
    napkin = ("or", 5, _LOW)
    with suppress(Exception):
        if not language.evaluate(simplify(napkin), language.environment_for(make_hand(9, 14), 7)):
            remark(
                f"{_call(napkin)} changes how that napkin plays. Any number but 0 counts as true, "
                "and so settles an `or`."
            )


def _fault(napkin: Any, seen: dict[str, Any]) -> str | Wrong | None:
    right = _observed_once(repr(_SIMPLEST[napkin]), _SIMPLEST[napkin])
    gives = f"{_call(napkin)} gives `{seen['text'][:200]}`".replace("'", '"')
    if wrong := compare_tables(seen["table"], right["table"], "that"):
        return f"{gives}, which plays differently. {wrong.case}"
    if seen["size"] > right["size"]:
        return f"{gives}, of size {seen['size']}; the rules bring it down to {right['size']}."
    return None


SIMPLIFY = Exercise(
    "simplify",
    observe=_observe_simplify,
    judge=lambda seen: next(filter(None, (_fault(n, seen[_call(n)]) for n in _SIMPLEST)), None),
    asks="Write `simplify(expression)`: an expression that plays the same, shortened by the rules.",
    points=3,
    since=SINCE,
    mistakes=[
        Mistake(
            "a special form taken for a primitive",
            "`if`, `and` and `or` are not in `PRIMITIVES`. Each has a rule of its own, even when "
            "all its operands are values.",
            error="^KeyError: '(if|and|or)'$",
            example={"operator in PRIMITIVES and ": ""},
        ),
        Mistake(
            "operands left as they were",
            "Yours works out a primitive that stands alone, but not one inside a combination. "
            "Each operand is an expression too.",
            when=lambda seen: seen[_call(_NESTED)]["text"] == repr(_NESTED),
            example={"simplify(operand) for": "operand for"},
        ),
    ],
    hints=[
        "It has the shape of `evaluate`: a base case, and then a case for each kind of operator. "
        "Simplify all the operands before you look at the operator.",
        "`and` and `or` are mirror images. Each has one value that settles it, and one that can "
        "be dropped. Write `and` first, and let the check lead you on.",
        "Fill in the blanks.\n\ndef simplify(expression):\n"
        "    if not isinstance(expression, tuple):\n        return ___\n"
        "    operator = expression[0]\n    operands = [___ for operand in expression[1:]]\n"
        "    if operator in PRIMITIVES and all(___ for operand in operands):\n        return ___\n"
        '    if operator == "if" and ___:\n        return ___\n'
        '    if operator == "and":\n        ___\n    if operator == "or":\n        ___\n'
        "    return (operator, *operands)",
    ],
    wrong=[
        ("bring it down", "def simplify(expression): return expression"),
        ("plays differently", "def simplify(expression): return True"),
        ("round brackets", {"return (operator, *operands)": "return [operator, *operands]"}),
    ],
    right=[("settles an `or`", {"bool(operand) for": "operand for"})],
)
