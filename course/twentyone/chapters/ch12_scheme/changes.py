"""Changes to the language: derived forms, analysing once, and lazy operands."""

from twentyone.chapters.scheme_texts import SINCE
from twentyone.exercises import Exercise, Mistake
from twentyone.game import make_hand  # noqa: F401
from twentyone.scheme_kit import Delayed, Frame, Procedure, global_frame  # noqa: F401

LET_TO_CALL = Exercise(
    "let_to_call",
    asks="Write `let_to_call(operands)`: the call of a `lambda` that means the same as the `let`.",
    points=2,
    since=SINCE,
    examples=[
        ">>> let_to_call(((('n', 17),), 'n'))\n(('lambda', ('n',), 'n'), 17)",
        ">>> let_to_call(((('a', 1), ('b', ('deal',))), ('+', 'a', 'b')))\n"
        "(('lambda', ('a', 'b'), ('+', 'a', 'b')), 1, ('deal',))",
        ">>> let_to_call(((('n', 17),), ('f', 'n'), 'n'))\n"
        "(('lambda', ('n',), ('f', 'n'), 'n'), 17)",
        ">>> let_to_call(((), 5))\n(('lambda', (), 5),)",
    ],
    mistakes=[
        Mistake(
            "the values as one operand",
            "Each value is an operand of its own. A star spreads them out into the tuple.",
            when=lambda results: (
                results[0] in [(("lambda", ("n",), "n"), x) for x in ((17,), [17])]
            ),
            example={"*values": "values"},
        ),
        Mistake(
            "the body in brackets of its own",
            "One more pair of brackets would make the body a call. A star spreads it out.",
            when=lambda results: results[0] == (("lambda", ("n",), ("n",)), 17),
            example={"*body)": "body)"},
        ),
    ],
    hints=[
        "`operands[0]` is a tuple of pairs. Collect their first items, and their second items.",
        "Fill in the blanks.\n\ndef let_to_call(operands):\n"
        "    bindings, body = operands[0], operands[1:]\n"
        "    names = tuple([___ for binding in bindings])\n"
        "    values = [___ for binding in bindings]\n"
        '    return (("lambda", ___, *___), *___)',
    ],
    wrong=[{"operands[1:]": "operands[1:2]"}],
)

COND_TO_IF = Exercise(
    "cond_to_if",
    asks="Write `cond_to_if(clauses)`: the nested `if`s that mean the same as the `cond`.",
    points=2,
    since=SINCE,
    examples=[
        ">>> cond_to_if((('else', 0),))\n0",
        ">>> cond_to_if((('a', 1), ('else', 0)))\n('if', 'a', 1, 0)",
        ">>> cond_to_if((('a', 1), ('b', 2), ('else', 0)))\n('if', 'a', 1, ('if', 'b', 2, 0))",
        ">>> cond_to_if(((('<', 'n', 3), ('f',)), ('else', ('g',))))\n"
        "('if', ('<', 'n', 3), ('f',), ('g',))",
        ">>> cond_to_if((('a', 1),))\n('if', 'a', 1, False)",
        ">>> cond_to_if(())\nFalse",
    ],
    mistakes=[
        Mistake(
            "no case for an empty tuple",
            "A `cond` with no `else` reaches a point with no clause left. Test for that first.",
            error="^IndexError: tuple index",
            credit=0.5,
            example={"len(clauses) == 0": "False"},
        ),
        Mistake(
            "takes else for a test",
            "`else` is not a name with a value. Its clause becomes the value alone, with no `if`.",
            when=lambda results: results[0] == ("if", "else", 0, False),
            example={'test == "else"': "False"},
        ),
    ],
    hints=[
        "This is a recursion on a tuple. It has two base cases: no clause, and an `else` clause.",
        "Fill in the blanks.\n\ndef cond_to_if(clauses):\n    if len(clauses) == 0:\n"
        '        return ___\n    test, value = clauses[0]\n    if test == "else":\n'
        '        return ___\n    return ("if", ___, ___, ___)',
    ],
    wrong=[{"cond_to_if(clauses[1:])": "clauses[1:]"}],
)

_CAREFUL = ">>> careful = analyse_and((('<', 'total', 17), ('>', 'opponent', 6)))\n"

ANALYSE_AND = Exercise(
    "analyse_and",
    asks="Write `analyse_and(operands)`, which analyses both operands and gives a strategy.",
    since=SINCE,
    examples=[
        _CAREFUL + ">>> careful(make_hand(9, 14), 7)\nTrue",
        _CAREFUL + ">>> careful(make_hand(9, 14), 6)\nFalse",
        _CAREFUL + ">>> careful(make_hand(9, 17), 7)\nFalse",
        _CAREFUL + ">>> careful(make_hand(9, 20), 2)\nFalse",
        ">>> analyse_and((True, 'misspelt'))  # doctest: +IGNORE_EXCEPTION_DETAIL\n"
        "Traceback (most recent call last):\nKeyError: 'misspelt'",
    ],
    mistakes=[
        Mistake(
            "analyses at every decision",
            "Yours calls `analyse` inside the strategy, so the work is done again for each "
            "decision, and a misspelt name is found late. Call it before the inner `def`.",
            when=lambda results: results[:4] == [True, False, False, False],
            credit=0.5,
            example="def analyse_and(operands):\n"
            "    return lambda h, o: analyse(operands[0])(h, o) and analyse(operands[1])(h, o)",
        ),
    ],
    hints=[
        "Analyse each operand first. That gives you two functions. Then join them in a third.",
        "Fill in the blanks.\n\ndef analyse_and(operands):\n    first, second = ___, ___\n\n"
        "    def strategy(hand, opponent_up_card):\n        return ___ and ___\n\n"
        "    return strategy",
    ],
    wrong=[{") and second": ") or second"}],
    right=[
        "from twentyone.strategies import both\n"
        "def analyse_and(operands):\n    return both(*map(analyse, operands))"
    ],
)

_LAZY_CALL = (
    ">>> caller = Frame({'total': 14}, None)\n"
    ">>> pick = Procedure(('a', 'b'), ('a',), global_frame())\n"
    ">>> inner = lazy_frame(pick, ('total', ('deal',)), caller)\n"
)

LAZY_FRAME = Exercise(
    "lazy_frame",
    asks="Write `lazy_frame(procedure, operands, caller)`: a frame of delayed operands.",
    since=SINCE,
    examples=[
        _LAZY_CALL + ">>> sorted(inner.names)\n['a', 'b']",
        _LAZY_CALL + ">>> isinstance(inner.names['a'], Delayed)\nTrue\n"
        ">>> inner.names['a'].expression, inner.names['b'].expression\n('total', ('deal',))",
        _LAZY_CALL + ">>> inner.names['a'].frame is caller\nTrue",
        _LAZY_CALL + ">>> inner.parent is pick.frame\nTrue",
    ],
    mistakes=[
        Mistake(
            "delays in the procedure's frame",
            "An operand is written by the caller, so its names mean what they mean to the caller.",
            when=lambda results: results[1] and results[3:] == [False, True],
            example={"Delayed(operand, caller)": "Delayed(operand, procedure.frame)"},
        ),
        Mistake(
            "the caller as the parent",
            "The rule for the parent has not changed. It is the procedure's own frame.",
            when=lambda results: results[1] and results[3:] == [True, False],
            credit=0.5,
            example={
                "frame_for_call(procedure, delayed)": "frame_for_call(Procedure("
                "procedure.parameters, (), caller), delayed)"
            },
        ),
    ],
    hints=[
        "There are two frames here. One goes into each `Delayed`, and the other is the parent.",
        "Fill in the blanks.\n\ndef lazy_frame(procedure, operands, caller):\n"
        "    delayed = [Delayed(___, ___) for operand in operands]\n"
        "    return Frame(dict(zip(___, delayed)), ___)",
    ],
    wrong=[{"Delayed(operand, caller)": "operand"}],
)
