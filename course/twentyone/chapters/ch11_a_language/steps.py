"""The small steps of chapter 11: the evaluator and the simplifier, one rule at a time."""

from twentyone import language
from twentyone.chapters.ch11_a_language.napkins import napkin_for
from twentyone.chapters.trials import by_hand
from twentyone.exercises import Exercise, Mistake
from twentyone.game import Hand, hand_total, make_hand

env = language.environment_for(make_hand(9, 14), 7)  # as in the notebook


def _timid(hand: Hand, opponent_up_card: int) -> bool:
    return hand_total(hand) < 15 and opponent_up_card != 6


TIMID_NAPKIN = napkin_for(
    "timid_napkin",
    lambda: _timid,
    asks="Set `timid_napkin` to a napkin that hits below 15, but never against a 6.",
    points=0,
    since="1.2.0",
    hints=[
        "Two tests must both hold: the total is below 15, and the opponent's card is not 6. "
        "Operators and names go in quotes. Numbers do not.",
        'Fill in the blanks.\n\ntimid_napkin = ("and", ("<", "total", ___), (___, "opponent", 6))',
    ],
    wrong=[{'"and"': '"or"'}, {'"!="': '">"'}],
)

VALUE_OF_WORD = Exercise(
    "value_of_word",
    asks="Write `value_of_word(word, env)`, for a word that is a name or a value.",
    points=0,
    since="1.2.0",
    examples=[
        ">>> value_of_word(12, env)\n12",
        '>>> value_of_word("total", env)\n14',
        ">>> value_of_word(True, env)\nTrue",
        '>>> value_of_word("total", {"total": 3})\n3',
        '>>> value_of_word("<", env) is env["<"]\nTrue',
    ],
    hints=[
        "A name is a string. Its value is what the dictionary `env` holds under that string.",
        "Fill in the blanks.\n\n    if isinstance(word, str):\n        return env[___]\n"
        "    return ___",
    ],
    wrong=[{"env[word]": "word"}],
)

VALUE_OF_FLAT_CALL = Exercise(
    "value_of_flat_call",
    asks="Write `value_of_flat_call(expression, env)`, for a combination of names and values.",
    points=0,
    since="1.2.0",
    examples=[
        '>>> value_of_flat_call(("+", 1, 2), env)\n3',
        '>>> value_of_flat_call(("<", "total", 12), env)\nFalse',
        '>>> value_of_flat_call(("-", "total", "own"), env)\n5',
        '>>> value_of_flat_call(("not", False), env)\nTrue',
        '>>> value_of_flat_call(("most", 4, "x", 2), {"most": max, "x": 8})\n8',
    ],
    hints=[
        "The operator is `expression[0]`. It and each operand is a name or a value, so your "
        "`value_of_word` can evaluate it.",
        "The star turns the list into separate arguments.\n\n"
        "    arguments = [value_of_word(___, env) for operand in expression[1:]]\n"
        "    return function(*___)",
    ],
    wrong=[{"function(*arguments)": "function(arguments)"}],
)

RESULTS_OF_CALLS = by_hand(
    "results_of_calls",
    [7, 3, 6, 13],
    lambda place: f"The result of call number {place + 1}",
    asks="Set `results_of_calls` to a list of the results of the four calls, in order.",
    points=0,
    since="1.2.0",
    mistakes=[
        Mistake(
            "the order of reading",
            "That is the order in which the operators are written. But a function cannot be "
            "called until all its arguments are known.",
            like=[13, 7, 6, 3],
        ),
        Mistake(
            "the deepest call first",
            "The operands are evaluated from left to right. The first is finished before the "
            "second is begun.",
            like=[3, 7, 6, 13],
        ),
    ],
    hints=[
        "The outer `+` has two operands. Work out the first completely, then the second, and "
        "only then add.",
        "The first call is `sub(21, 14)`.\n\nresults_of_calls = [7, ___, ___, ___]",
    ],
)

VALUE_OF_NESTED_CALL = Exercise(
    "value_of_nested_call",
    asks="Write `value_of_nested_call(expression, env)`, for values, names and calls in calls.",
    points=0,
    since="1.2.0",
    examples=[
        ">>> value_of_nested_call(12, env)\n12",
        '>>> value_of_nested_call("total", env)\n14',
        '>>> value_of_nested_call(("-", "total", "own"), env)\n5',
        '>>> value_of_nested_call((">", ("+", "total", 10), 21), env)\nTrue',
        '>>> value_of_nested_call(("not", ("<", 1, ("-", 9, ("+", 4, 4)))), env)\nTrue',
        '>>> value_of_nested_call((("pick",), 3, 8), {"pick": lambda: max})\n8',
    ],
    hints=[
        "There are two cases: something that is not a tuple, and a tuple. The second case "
        "is your `value_of_flat_call`, with a recursive call in place of each `value_of_word`.",
        "Fill in the blanks.\n\ndef value_of_nested_call(expression, env):\n"
        "    if not isinstance(expression, tuple):\n        return ___\n"
        "    function = ___\n    arguments = [___ for operand in expression[1:]]\n    return ___",
    ],
    wrong=[{"value_of_nested_call(operand, env)": "value_of_word(operand, env)"}],
)

VALUE_OF_BODY = Exercise(
    "value_of_body",
    asks="Write `value_of_body(parameters, body, arguments, parent)`, which uses a new frame.",
    points=0,
    since="1.2.0",
    examples=[
        '>>> value_of_body(("n",), "n", (17,), env)\n17',
        '>>> value_of_body(("n",), ("<", "total", "n"), (17,), env)\nTrue',
        '>>> value_of_body(("x", "y"), ("-", "x", "y"), (5, 3), env)\n2',
        '>>> value_of_body(("total",), "total", (3,), {"total": 14})\n3',
        """
        >>> parent = {"total": 14}
        >>> value_of_body(("n",), "n", (3,), parent)
        3
        >>> parent
        {'total': 14}
        """,
    ],
    hints=[
        "The names are the keys of the frame, and the arguments are its values. A `ChainMap` "
        "looks in its first dictionary first. Which should that be?",
        "Fill in the blanks.\n\n    frame = dict(zip(parameters, ___, strict=True))\n"
        "    return evaluate(body, ChainMap(___, ___))",
    ],
    wrong=[{"ChainMap(frame, parent)": "ChainMap(parent, frame)"}],
)

AFTER_PRIMITIVE_RULE = Exercise(
    "after_primitive_rule",
    asks="Write `after_primitive_rule(operator, operands)`, which works out a known primitive.",
    points=0,
    since="1.2.0",
    examples=[
        '>>> after_primitive_rule(">", [10, 6])\nTrue',
        '>>> after_primitive_rule("-", [18, 1])\n17',
        '>>> after_primitive_rule("not", [True])\nFalse',
        '>>> after_primitive_rule("<", ["total", 12])\n("<", "total", 12)',
        '>>> after_primitive_rule("<", [3, ("+", "own", 1)])\n("<", 3, ("+", "own", 1))',
    ],
    hints=[
        "`PRIMITIVES[operator]` is a function, and known operands are already its arguments.",
        "Fill in the blanks.\n\n    if all(isinstance(___, int) for operand in operands):\n"
        "        return PRIMITIVES[operator](*___)",
    ],
    wrong=[{"if all(": "if any("}],
)

AFTER_IF_RULE = Exercise(
    "after_if_rule",
    asks="Write `after_if_rule(operands)`, which gives the branch that a known test picks.",
    points=0,
    since="1.2.0",
    examples=[
        '>>> after_if_rule([True, "total", 0])\n"total"',
        '>>> after_if_rule([False, "total", "own"])\n"own"',
        ">>> after_if_rule([0, 16, 17])\n17",
        ">>> after_if_rule([5, 16, 17])\n16",
        '>>> after_if_rule([("<", "own", 4), 16, 17])\n("if", ("<", "own", 4), 16, 17)',
    ],
    hints=[
        "Take the three operands apart. First ask whether the test is known, and only then "
        "whether it is true.",
        "Fill in the blanks.\n\n    test, if_true, if_false = operands\n"
        '    if not isinstance(___, int):\n        return ("if", ___, ___, ___)\n'
        "    return ___ if test else ___",
    ],
    wrong=[{"not isinstance(test, int)": "False"}],
)

AFTER_AND_RULE = Exercise(
    "after_and_rule",
    asks="Write `after_and_rule(operands)`, which gives the shortest form of an `and`.",
    points=0,
    since="1.2.0",
    examples=[
        '>>> after_and_rule([("<", "total", 17), False])\nFalse',
        ">>> after_and_rule([True, True])\nTrue",
        '>>> after_and_rule([True, ("<", "total", 17)])\n("<", "total", 17)',
        """
        >>> after_and_rule([("<", "total", 17), True, (">", "own", 6)])
        ("and", ("<", "total", 17), (">", "own", 6))
        """,
        '>>> after_and_rule([5, ("<", "total", 17), 0])\nFalse',
    ],
    mistakes=[
        Mistake(
            "a list inside the tuple",
            "Each operand must be an item of the tuple itself. A star before a list spreads its "
            "items out.",
            when=lambda results: results[3] == ("and", [("<", "total", 17), (">", "own", 6)]),
            example={'("and", *unknown)': '("and", unknown)'},
        )
    ],
    hints=[
        "The loop collects the operands that are not known, and stops at a false one. The three "
        "`return`s after the loop are the three cases of stage 3.",
        "The first blank and the last have these shapes.\n\n            unknown.append(___)\n\n"
        '    return ("and", *___)',
    ],
    wrong=[{"return unknown[0]": "return unknown"}, {'("and", *unknown)': '("and", unknown)'}],
)
