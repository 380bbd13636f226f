"""`evaluate` and its special forms. A spy among the operands shows which of them are evaluated."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import product
from typing import Any

from twentyone import language
from twentyone.chapters.trials import NoteTaker, Trial, by_trials
from twentyone.exercises import Exercise, Mistake, Wrong, built_on, made_by, remark, shown
from twentyone.game import make_hand


def _helpers(note: NoteTaker) -> dict[str, object]:
    """The notebook's `env`, with a `spy` that takes notes where the notebook's prints."""

    def spy(value: object) -> object:
        note(value)
        return value

    return {"env": language.environment_for(make_hand(9, 14), 7) | {"spy": spy}}


def _spies(notes: list[Any], wanted: list[Any]) -> Wrong | None:
    if notes == wanted:
        return None
    return Wrong(
        f"the spies see {shown(notes)}; they should see {shown(wanted)}.",
        mistake="evaluates too much" if len(notes) > len(wanted) else "",
        advice="Go from left to right. Evaluate each operand once at most, and only when the "
        "answer depends on it.",
    )


_FIRST_SPECIAL_FORM = 12  # its place among the trials

EVALUATE = by_trials(
    "evaluate(expression, env)",
    [
        Trial("evaluate(12, env)", 12),
        Trial("evaluate(False, env)", False),
        Trial('evaluate("total", env)', 14),
        Trial('evaluate("n", {"n": 0})', 0),
        Trial('evaluate(("-", 5, 3), env)', 2),
        Trial('evaluate(("<", "total", 12), env)', False),
        Trial('evaluate(("not", False), env)', True),
        Trial('evaluate(("-", ("+", "total", 10), ("+", "own", "opponent")), env)', 8),
        Trial('evaluate(("f", 1, 2, 3), {"f": max})', 3),
        Trial('evaluate(("f",), {"f": lambda: 5})', 5),
        Trial('evaluate((("adder", 3), 4), {"adder": lambda a: lambda b: a + b})', 7),
        Trial('evaluate(("+", ("spy", 1), ("spy", 2)), env)', 3, [1, 2]),
        Trial(
            'SPECIAL_FORMS["last"] = lambda operands, env: env[operands[-1]]; '
            'evaluate(("last", "nonsense", "total"), env)',
            14,
        ),
        Trial(
            'SPECIAL_FORMS["count"] = lambda operands, env: len(operands); '
            'evaluate(("+", 10, ("count", ("spy", 1), ("spy", 2))), env)',
            12,
            [],
        ),
    ],
    helpers=_helpers,
    process=_spies,
    needs=["SPECIAL_FORMS"],
    library=[language.evaluate],
    asks="Write `evaluate(expression, env)`: the value of an expression, by the four rules.",
    points=3,
    mistakes=[
        Mistake(
            "an operand that is not evaluated",
            "A primitive was handed a name or a combination as it was written. It needs values.",
            error="(not supported between instances of|unsupported operand).*'(str|tuple)'",
            example={"[evaluate(operand, env) for operand in operands]": "operands"},
        ),
        Mistake(
            "an operator that is not evaluated",
            "The operator is an expression like any other. It may be a name, or a combination "
            "whose value is a function.",
            error=r"'str' object is not callable|^KeyError: \('adder'",
            example={"evaluate(operator, env)": "env[operator]"},
        ),
        Mistake(
            "the operands as one argument",
            "The primitive takes two arguments, and was handed one. If that one is a list of "
            "values, a star in the call spreads it out.",
            error="expected 2 arguments, got 1",
            example={"function(*": "function("},
        ),
        Mistake(
            "a special form inside a call",
            "Yours finds a special form only when it is the whole expression. Each operand must "
            "go through all four rules too. Do you call `evaluate` for the operands, or an "
            "earlier function?",
            error="^KeyError: 'count'",
            example={
                "[evaluate(operand, env) for": "[evaluate(operand, env) "
                "if not isinstance(operand, tuple) or env[operand[0]] else None for"
            },
        ),
        Mistake(
            "a special form that is not called",
            "Yours returns a function where a special form stands. Rule 3 asks for what that "
            "function returns.",
            when=lambda results: results.index("a function") == _FIRST_SPECIAL_FORM,
            example={"[operator](operands, env)": "[operator]"},
        ),
    ],
    hints=[
        "Write one `if` for each of the first three rules, in the order of the table.",
        "An operand may be a name or a whole combination, and so may the operator. You are "
        "writing a function that finds the value of any of those.",
        "Fill in the blanks.\n\ndef evaluate(expression, env):\n"
        "    if isinstance(expression, str):\n        return ___\n"
        "    if not isinstance(expression, tuple):\n        return ___\n"
        "    operator, operands = expression[0], expression[1:]\n"
        "    if operator in SPECIAL_FORMS:\n        return ___(operands, env)\n"
        "    function = ___\n    return function(*[___ for operand in operands])",
    ],
    wrong=[
        ("last", {"operator in SPECIAL_FORMS": "operator in ('if', 'and', 'or')"}),
        ("count", {"(operands, env)": "(expression, env)"}),
    ],
    right=[
        {"operator, operands = expression[0], expression[1:]": "operator, *operands = expression"}
    ],
)


def _special_form(name: str, trials: Sequence[Trial], **rest: Any) -> Exercise:
    exercise = by_trials(
        f"{name}(operands, env)",
        trials,
        helpers=_helpers,
        process=_spies,
        library=[getattr(language, each) for each in (name, *rest.get("needs", ()))],
        **rest,
    )
    return built_on(exercise, [EVALUATE], {"evaluate": language.evaluate})


def _spied(name: str, values: Sequence[object], right: object, seen: list[Any]) -> Trial:
    operands = repr(tuple(("spy", value) for value in values)).replace("'", '"')
    return Trial(f"{name}({operands}, env)", right, seen)


def _returns_a_branch_as_written(values: list[Any]) -> bool:
    right_or_as_written: list[list[Any]] = [
        [1],
        [2],
        [2],
        [9, "own"],
        [0, ["spy", 0]],
        [2, ["spy", 2]],
    ]
    return values != [each[0] for each in right_or_as_written] and all(
        value in each for value, each in zip(values, right_or_as_written, strict=True)
    )


EVALUATE_IF = _special_form(
    "evaluate_if",
    [
        Trial("evaluate_if((True, 1, 2), env)", 1),
        Trial("evaluate_if((False, 1, 2), env)", 2),
        Trial('evaluate_if((("<", "total", 12), 1, 2), env)', 2),
        Trial('evaluate_if((("<", "total", 17), "own", "opponent"), env)', 9),
        _spied("evaluate_if", (True, 0, 2), 0, [True, 0]),
        _spied("evaluate_if", (False, 1, 2), 2, [False, 2]),
    ],
    asks="Write `evaluate_if(operands, env)`, which evaluates the test and then only one branch.",
    mistakes=[
        Mistake(
            "does not evaluate the test",
            "The test arrives as it was written, and to Python every tuple with something in it "
            "counts as true. Find its value first.",
            like=lambda operands, env: language.evaluate(operands[1 if operands[0] else 2], env),
        ),
        Mistake(
            "does not evaluate the branch",
            "Yours picks the right branch, and returns it as it was written. Its value is wanted.",
            when=_returns_a_branch_as_written,
            credit=0.5,
            example={
                "return evaluate(if_true": "return (if_true",
                "if_false, env)": "evaluate(if_false, env))",
            },
        ),
        Mistake(
            "counts from the operator",
            'The `"if"` itself is not among the operands. There are three, in places 0, 1 and 2.',
            error=r"^IndexError: tuple index|expected 4, got 3",
            example={"test, if_true, if_false = ": "_, test, if_true, if_false = "},
        ),
    ],
    hints=[
        "The three operands are expressions, not values. Python's own `if` can pick between them.",
        "Fill in the blanks.\n\ndef evaluate_if(operands, env):\n"
        "    test, if_true, if_false = operands\n    if ___:\n        return ___\n    return ___",
    ],
    wrong=[
        (
            "the spies see",
            "def evaluate_if(operands, env):\n"
            "    test, a, b = [evaluate(x, env) for x in operands]\n    return a if test else b",
        ),
        (
            "as it was written",
            "def evaluate_if(xs, env): return xs[1] if evaluate(xs[0], env) else xs[2]",
        ),
        ("built on", {"return env[expression]": "return expression"}),
    ],
)


def _never_evaluates(example: str) -> Mistake:
    return Mistake(
        "does not evaluate the operands",
        "No spy was ever called. The operands arrive as they were written, and to Python every "
        "tuple with something in it counts as true.",
        when=lambda results: not results.notes,
        example=example,
    )


_TRUTH = (
    "An operand need not be `True` or `False`: 0 counts as false, and any other number as true."
)

EVALUATE_AND = _special_form(
    "evaluate_and",
    [
        Trial('evaluate_and((True, ("<", "total", 12)), env)', False),
        Trial('evaluate_or((False, ("<", "total", 12)), env)', False),
        _spied("evaluate_and", (True, True), True, [True, True]),
        _spied("evaluate_and", (False, True), False, [False]),
        _spied("evaluate_and", (True, False, True), False, [True, False]),
        _spied("evaluate_and", (True, True, False), False, [True, True, False]),
        _spied("evaluate_or", (True, False), True, [True]),
        _spied("evaluate_or", (False, True, False), True, [False, True]),
        _spied("evaluate_or", (False, False, True), True, [False, False, True]),
        Trial("evaluate_and((), env)", True),
        Trial("evaluate_or((), env)", False),
        Trial('bool(evaluate_and((True, ("spy", 0)), env))', False, story=_TRUTH),
        Trial('bool(evaluate_and((("spy", 5), True), env))', True, story=_TRUTH),
        Trial('bool(evaluate_or((False, ("spy", 5)), env))', True, story=_TRUTH),
        Trial('bool(evaluate_or((("spy", 0), False), env))', False, story=_TRUTH),
    ],
    needs=["evaluate_or"],
    asks="Write `evaluate_and` and `evaluate_or`, which stop at the operand that settles it.",
    mistakes=[
        _never_evaluates(
            "def evaluate_and(xs, env): return all(xs)\ndef evaluate_or(xs, env): return any(xs)"
        )
    ],
    points=2,
    hints=[
        "Loop over the operands. Which value lets `and` return at once? Which lets `or`?",
        "Fill in the blanks. `evaluate_or` is its mirror image.\n\n"
        "def evaluate_and(operands, env):\n    for operand in operands:\n        if ___:\n"
        "            return ___\n    return ___",
    ],
    wrong=[
        ("the spies see", "def evaluate_or(xs, env): return any([evaluate(x, env) for x in xs])"),
        "def evaluate_and(xs, env): return evaluate(xs[0], env) and evaluate(xs[1], env)",
        ("0 counts", "evaluate_and = lambda xs, e: not any(evaluate(x, e) is False for x in xs)"),
        ("0 counts", "evaluate_or = lambda xs, e: any(evaluate(x, e) is True for x in xs)"),
    ],
)


def _mind_truth(evaluate_majority: Any) -> None:
    """Only a remark, because the exercise once spoke of `True` and `False` alone."""
    with suppress(Exception):
        if not evaluate_majority((2, 3, 0), {}):
            remark(
                'Yours finds no majority in `("majority", 2, 3, 0)`, although 2 and 3 both count '
                "as true. Compare the truth of the two values, which `bool` gives."
            )


def _vote(first: bool, second: bool, third: bool) -> Trial:
    """The third vote is evaluated only to break a tie, and then it decides."""
    votes = (first, second, third)
    if first == second:
        return _spied("evaluate_majority", votes, first, [first, second])
    return _spied("evaluate_majority", votes, third, [first, second, third])


EVALUATE_MAJORITY = _special_form(
    "evaluate_majority",
    [
        *(_vote(*votes) for votes in product((True, False), repeat=3)),
        Trial('evaluate_majority((("not", True), ("not", True), True), env)', False),
        Trial('evaluate_majority((True, False, ("not", False)), env)', True),
    ],
    first=_mind_truth,
    asks="Write `evaluate_majority(operands, env)`, which evaluates the third only to break a tie.",
    mistakes=[_never_evaluates("def evaluate_majority(xs, env): return sum(map(bool, xs)) > 1")],
    hints=[
        "Evaluate the first two, and keep their values. If they differ, who decides?",
        "Fill in the blanks.\n\ndef evaluate_majority(operands, env):\n    a, b, c = operands\n"
        "    first, second = ___, ___\n    if ___:\n        return first\n    return ___",
    ],
    wrong=[
        (
            "the spies see",
            "def evaluate_majority(xs, e): return sum(evaluate(x, e) for x in xs) > 1",
        ),
        ('("not", True)', {"return first if": "return a[1] if"}),
    ],
    right=[
        (
            "both count as true",
            "def evaluate_majority(xs, env):\n    a, b = evaluate(xs[0], env), evaluate(xs[1], env)"
            "\n    return a if a == b else evaluate(xs[2], env)",
        )
    ],
)


def _lambda_with(extend: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    """An `evaluate_lambda` whose calls take place in `extend(frame, env)`."""
    return lambda operands, env: (
        lambda *values: language.evaluate(
            operands[1], extend(dict(zip(operands[0], values, strict=True)), env)
        )
    )


def _written_into(frame: dict[str, Any], env: dict[str, Any]) -> dict[str, Any]:
    env.update(frame)
    return env


EVALUATE_LAMBDA = _special_form(
    "evaluate_lambda",
    [
        Trial('f = evaluate_lambda((("x",), "x"), env); f(5)', 5),
        Trial('f = evaluate_lambda((("x", "y"), ("-", "x", "y")), env); f(5, 3), f(9, 1)', (2, 8)),
        Trial('f = evaluate_lambda((("n",), ("+", "total", "n")), env); f(3)', 17),
        Trial('f = evaluate_lambda((("total",), "total"), env); f(3)', 3),
        Trial('f = evaluate_lambda((("total",), "total"), env); f(3); env["total"]', 14),
        Trial('f = evaluate_lambda(((), ("spy", 1)), env); f(), f()', (1, 1), [1, 1]),
        Trial(  # a frame that two calls shared would lose the outer call's n
            'f = evaluate_lambda((("g", "n"), ("+", ("g",), "n")), env); '
            "f(lambda: f(lambda: 0, 1), 10)",
            11,
        ),
    ],
    first=lambda answer: made_by(
        answer, "evaluate_lambda", {"operands": (("x",), 1), "env": {}}, ["x"]
    ),
    asks="Write `evaluate_lambda(operands, env)`, whose calls each get a new frame.",
    points=2,
    mistakes=[
        Mistake(
            "writes into the old environment",
            "Yours binds the parameters in `env` itself, so they outlive the call and replace "
            "what was there. Each call needs a new frame.",
            like=_lambda_with(_written_into),
            credit=0.5,
        ),
        Mistake(
            "looks in the parent first",
            "When a parameter has the same name as something outside, the parameter must win.",
            like=_lambda_with(lambda frame, env: frame | env),
            credit=0.5,
        ),
        Mistake(
            "a frame with no parent",
            "The body cannot see the primitives. The new frame needs `env` behind it.",
            error="^KeyError: '-'$",
            example={"ChainMap(frame, env)": "frame"},
        ),
    ],
    hints=[
        "Nothing is evaluated when the function is made. All the work is in an inner function, "
        "which takes `*arguments`.",
        "Fill in the blanks.\n\ndef evaluate_lambda(operands, env):\n"
        "    parameters, body = operands\n\n    def function(*arguments):\n"
        "        frame = dict(zip(___, ___))\n        return evaluate(___, ChainMap(___, ___))\n\n"
        "    return ___",
    ],
    right=[{"ChainMap(frame, env)": "env | frame"}],
)
