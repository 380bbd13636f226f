"""Frames and procedures as data, and the two functions that call each other: eval and apply."""

from twentyone.chapters.ch12_scheme import stand_ins
from twentyone.chapters.scheme_texts import SINCE, handing_procedures_to
from twentyone.exercises import Exercise, Mistake, built_on
from twentyone.scheme_kit import Frame, Procedure, global_frame, look_up  # noqa: F401

_TWO_FRAMES = ">>> inner = Frame({'n': 17}, Frame({'n': 1, 'total': 14}, None))\n"
_WITH_TOTAL = ">>> frame = Frame({'total': 14}, global_frame())\n"

LOOK_UP_NAME = Exercise(
    "look_up_name",
    asks="Write `look_up_name(name, frame)`: the value in the nearest frame that has the name.",
    since=SINCE,
    library=[look_up],
    examples=[
        ">>> look_up_name('n', Frame({'n': 17}, None))\n17",
        _TWO_FRAMES + ">>> look_up_name('total', inner)\n14",
        _TWO_FRAMES + ">>> look_up_name('n', inner)\n17",
        _TWO_FRAMES + ">>> look_up_name('total', Frame({}, inner))\n14",
        _TWO_FRAMES + ">>> look_up_name('n', Frame({'n': 0}, inner))\n0",
        _TWO_FRAMES + ">>> look_up_name('own', inner)  # doctest: +IGNORE_EXCEPTION_DETAIL\n"
        "Traceback (most recent call last):\nNameError: own",
    ],
    mistakes=[
        Mistake(
            "goes past the global frame",
            "The parent of the global frame is `None`, which has no names. Test for that first.",
            error="'NoneType' object has no attribute",
            example="def look_up_name(name, frame):\n    return frame.parent.names[name]",
        ),
        Mistake(
            "a frame taken for a dictionary",
            "A `Frame` is not a dictionary. Its dictionary is its attribute `names`.",
            error="^TypeError: .*'Frame'",
            example={"name in frame.names": "name in frame"},
        ),
        Mistake(
            "takes 0 for a missing name",
            "A name's value may be 0 or `False`. Ask whether the name is `in` the dictionary.",
            when=lambda results: results[:5] == [17, 14, 17, 14, 17],
            credit=0.5,
            example={"name in frame.names": "frame.names.get(name)"},
        ),
    ],
    hints=[
        "There are three cases: no frame is left, this frame has the name, or ask the parent.",
        "Fill in the blanks.\n\ndef look_up_name(name, frame):\n    if frame is None:\n"
        "        raise NameError(name)\n    if ___:\n        return ___\n    return ___",
    ],
    wrong=[{"raise NameError(name)": "return None"}],
    right=[{"NameError(name)": "NameError('no value for ' + name)"}],
)

_SCHEME_EVAL_ALONE = Exercise(
    "scheme_eval",
    asks="Write `scheme_eval(expression, frame)`: an expression's value, by the four rules.",
    points=2,
    since=SINCE,
    needs=["SCHEME_FORMS"],
    examples=[
        ">>> scheme_eval(12, global_frame())\n12",
        ">>> scheme_eval(False, global_frame())\nFalse",
        _WITH_TOTAL + ">>> scheme_eval('total', Frame({}, frame))\n14",
        ">>> scheme_eval(('-', 5, 3), global_frame())\n2",
        _WITH_TOTAL + ">>> scheme_eval(('-', 21, ('+', 'total', 1, 2)), frame)\n4",
        ">>> scheme_eval((('pick',), 3, 8), Frame({'pick': lambda: max}, None))\n8",
        ">>> SCHEME_FORMS['count'] = lambda operands, frame: len(operands)\n"
        ">>> scheme_eval(('+', 10, ('count', 'unknown', ('names',))), global_frame())\n12",
        ">>> SCHEME_FORMS['peek'] = lambda operands, frame: frame.names[operands[0]]\n"
        ">>> scheme_eval(('peek', 'n'), Frame({'n': 7}, None))\n7",
    ],
    mistakes=[
        Mistake(
            "treats a frame as a dictionary",
            "A frame has a dictionary and a parent. `look_up_name` searches both.",
            error="'Frame' object is not subscriptable|^KeyError: '(total|-)'",
            example={"look_up_name(expression, frame)": "frame[expression]"},
        ),
        Mistake(
            "an operand that is not evaluated",
            "A primitive was given a name or a combination as it was written. It needs values.",
            error="unsupported operand.*'(str|tuple)'",
            example={"[scheme_eval(operand, frame) for operand in operands]": "operands"},
        ),
    ],
    hints=[
        "Write one `if` for each of the first three rules, in the order of the table.",
        "Fill in the blanks.\n\ndef scheme_eval(expression, frame):\n"
        "    if isinstance(expression, str):\n        return ___\n"
        "    if not isinstance(expression, tuple):\n        return ___\n"
        "    operator, operands = expression[0], expression[1:]\n"
        "    if operator in SCHEME_FORMS:\n        return ___(operands, frame)\n"
        "    procedure = ___\n    arguments = [___ for operand in operands]\n"
        "    return scheme_apply(procedure, arguments)",
    ],
    wrong=[
        {"scheme_eval(operator, frame)": "look_up_name(operator, frame)"},
        {"[operator](operands, frame)": "[operator](expression, frame)"},
        ("scheme_apply", {"scheme_apply(procedure, arguments)": "procedure(*arguments)"}),
        ("built on", {"return frame.names[name]": "return name"}),
    ],
)
SCHEME_EVAL = built_on(
    handing_procedures_to("apply_procedure", "scheme_apply", _SCHEME_EVAL_ALONE),
    [LOOK_UP_NAME],
    {"look_up_name": look_up},
)


def _on_scheme_eval(exercise: Exercise) -> Exercise:
    return built_on(exercise, [SCHEME_EVAL], {"scheme_eval": stand_ins.scheme_eval})


EVAL_IF_FORM = _on_scheme_eval(
    Exercise(
        "eval_if_form",
        asks="Write `eval_if_form(operands, frame)`, for which only `False` is false.",
        since=SINCE,
        examples=[
            ">>> eval_if_form((True, 1, 2), global_frame())\n1",
            ">>> eval_if_form((False, 1, 2), global_frame())\n2",
            _WITH_TOTAL + ">>> eval_if_form((('<', 'total', 12), 1, 'total'), frame)\n14",
            ">>> eval_if_form((0, 1, 2), global_frame())\n1",
            ">>> eval_if_form((True, ('+', 1, 2), 'unknown'), global_frame())\n3",
            ">>> eval_if_form((False, 'unknown', 5), global_frame())\n5",
        ],
        mistakes=[
            Mistake(
                "takes 0 for false",
                "Python's `if` takes 0 for false, and `0 == False` is true as well. "
                "Only `is` tells the two apart.",
                when=lambda results: results == [1, 2, 14, 2, 3, 5],
                credit=0.5,
                example={"is False": "== False"},
            ),
            Mistake(
                "evaluates both branches",
                "Evaluate the test first, and then only the branch that it picks.",
                error="^NameError: .*unknown",
                example={"= operands": "= [scheme_eval(each, frame) for each in operands]"},
            ),
        ],
        hints=[
            "Evaluate the test. Ask whether its value `is False`.",
            "Fill in the blanks.\n\ndef eval_if_form(operands, frame):\n"
            "    test, if_true, if_false = operands\n    if ___ is False:\n        return ___\n"
            "    return ___",
        ],
        wrong=[{"scheme_eval(test, frame)": "test"}, {"scheme_eval(if_true, frame)": "if_true"}],
    )
)

EVAL_LAMBDA_FORM = Exercise(
    "eval_lambda_form",
    asks="Write `eval_lambda_form(operands, frame)`, which makes a `Procedure`.",
    since=SINCE,
    examples=[
        ">>> eval_lambda_form((('n',), 'n'), global_frame()).parameters  # doctest: +ANY_TYPE\n"
        "('n',)",
        ">>> eval_lambda_form((('n',), ('+', 'n', 1)), global_frame()).body  # doctest: +ANY_TYPE\n"
        "(('+', 'n', 1),)",
        ">>> eval_lambda_form(((), 1, 2), global_frame()).body  # doctest: +ANY_TYPE\n(1, 2)",
        _WITH_TOTAL + ">>> eval_lambda_form(((), 1), frame).frame is frame\nTrue",
    ],
    mistakes=[
        Mistake(
            "a body of one expression",
            "The body is a tuple of all the operands after the first, even if there is only one.",
            like=lambda operands, frame: Procedure(operands[0], operands[1], frame),
        ),
        Mistake(
            "makes a Python function",
            "That was chapter 11's way. Here a procedure is data: return a `Procedure`.",
            error="'function' object has no attribute 'parameters'",
            example="def eval_lambda_form(operands, frame):\n    return lambda *values: frame",
        ),
    ],
    hints=[
        "Evaluate nothing. `operands[0]` is the parameters, and `operands[1:]` is all the rest.",
        "Fill in the blanks.\n\ndef eval_lambda_form(operands, frame):\n"
        "    return Procedure(___, ___, ___)",
    ],
    wrong=[{"operands[1:], frame": "operands[1:], global_frame()"}],
)

_SUBTRACT = ">>> subtract = Procedure(('a', 'b'), (('-', 'a', 'b'),), global_frame())\n"

FRAME_FOR_CALL = Exercise(
    "frame_for_call",
    asks="Write `frame_for_call(procedure, arguments)`: the new frame for one call.",
    points=0,
    since=SINCE,
    examples=[
        _SUBTRACT + ">>> frame_for_call(subtract, [21, 14]).names\n{'a': 21, 'b': 14}",
        _SUBTRACT + ">>> frame_for_call(subtract, [21, 14]).parent is subtract.frame\nTrue",
        ">>> frame_for_call(Procedure((), (1,), global_frame()), []).names\n{}",
    ],
    hints=[
        "The procedure holds both things that you need: its parameters and its frame.",
        "Fill in the blanks.\n\ndef frame_for_call(procedure, arguments):\n"
        "    names = dict(zip(procedure.___, arguments, strict=True))\n"
        "    return Frame(names, procedure.___)",
    ],
    wrong=[{"procedure.frame": "None"}],
)

APPLY_PROCEDURE = built_on(
    Exercise(
        "apply_procedure",
        asks="Write `apply_procedure(procedure, arguments)`: the value of one call.",
        points=2,
        since=SINCE,
        examples=[
            ">>> apply_procedure(Procedure(('x',), ('x',), global_frame()), [5])\n5",
            _SUBTRACT + ">>> apply_procedure(subtract, [21, 14])\n7",
            ">>> apply_procedure(Procedure((), (1, 2, 3), global_frame()), [])\n3",
            _WITH_TOTAL + ">>> room = Procedure(('n',), (('-', 'n', 'total'),), frame)\n"
            ">>> apply_procedure(room, [21])\n7",
            _WITH_TOTAL + ">>> apply_procedure(Procedure(('total',), ('total',), frame), [3])\n3\n"
            ">>> frame.names\n{'total': 14}",
            ">>> seen = []\n>>> frame = Frame({'note': seen.append}, None)\n"
            ">>> apply_procedure(Procedure((), (('note', 1), ('note', 2), 3), frame), [])\n3\n"
            ">>> seen\n[1, 2]",
        ],
        mistakes=[
            Mistake(
                "evaluates the body as one expression",
                "The body is a tuple of expressions. Evaluate each of them, in a loop.",
                error="'int' object has no attribute",
                example="def apply_procedure(procedure, arguments):\n"
                "    return scheme_eval(procedure.body, frame_for_call(procedure, arguments))",
            ),
            Mistake(
                "returns the first value",
                "A `return` inside the loop ends it at once. The value of a body is its last one.",
                when=lambda results: results[:4] == [5, 7, 1, 7],
                credit=0.5,
                example={"value = scheme_eval": "return scheme_eval"},
            ),
            Mistake(
                "no new frame",
                "The parameters have values only in a new frame. Evaluate the body there.",
                error="^NameError: x",
                example={"frame_for_call(procedure, arguments)": "procedure.frame"},
            ),
        ],
        hints=[
            "Make the frame once, before the loop. Every expression of the body uses that frame.",
            "Fill in the blanks.\n\ndef apply_procedure(procedure, arguments):\n    frame = ___\n"
            "    for expression in ___:\n        value = ___\n    return value",
        ],
        wrong=[{"in procedure.body": "in procedure.body[-1:]"}],
    ),
    [SCHEME_EVAL, FRAME_FOR_CALL],
    {"scheme_eval": stand_ins.scheme_eval, "frame_for_call": stand_ins.frame_for_call},
)

_DEFINES_ROOM = _WITH_TOTAL + (
    ">>> name = eval_define_form((('room', 'n'), ('-', 21, 'n')), frame)\n"
    ">>> room = frame.names['room']\n"
)

EVAL_DEFINE_FORM = built_on(
    Exercise(
        "eval_define_form",
        asks="Write `eval_define_form(operands, frame)`, for both shapes of `define`.",
        points=2,
        since=SINCE,
        examples=[
            _WITH_TOTAL + ">>> name = eval_define_form(('n', 17), frame)\n>>> frame.names\n"
            "{'total': 14, 'n': 17}",
            _WITH_TOTAL + ">>> name = eval_define_form(('n', ('+', 'total', 1)), frame)\n"
            ">>> frame.names\n{'total': 14, 'n': 15}",
            _WITH_TOTAL + ">>> inner = Frame({}, frame)\n"
            ">>> name = eval_define_form(('total', 3), inner)\n"
            ">>> inner.names, frame.names\n({'total': 3}, {'total': 14})",
            _DEFINES_ROOM + ">>> room.parameters, room.body  # doctest: +ANY_TYPE\n"
            "(('n',), (('-', 21, 'n'),))\n>>> room.frame is frame\nTrue",
            _WITH_TOTAL + ">>> name = eval_define_form((('f',), 1, 2), frame)\n"
            ">>> frame.names['f'].body  # doctest: +ANY_TYPE\n(1, 2)",
        ],
        mistakes=[
            Mistake(
                "does not evaluate the value",
                "`(define n (+ total 1))` binds `n` to a number, and not to the expression.",
                when=lambda results: results[1]["n"] == ("+", "total", 1),
                example={"scheme_eval(operands[1], frame)": "operands[1]"},
            ),
            Mistake(
                "the shape with brackets is missing",
                "If the first operand is a tuple, then its first item is the name, and its other "
                "items are the parameters of a new `Procedure`.",
                error="^NameError: n$|^KeyError: 'room'",
                credit=0.5,
                example={"isinstance(target, tuple)": "False"},
            ),
        ],
        hints=[
            "Look at `operands[0]`. A string is the first shape, and a tuple is the second.",
            "Fill in the blanks.\n\ndef eval_define_form(operands, frame):\n"
            "    target = operands[0]\n    if isinstance(target, tuple):\n"
            "        frame.names[___] = Procedure(___, ___, frame)\n    else:\n"
            "        frame.names[target] = ___",
        ],
        wrong=[{"Procedure(target[1:]": "Procedure(target"}],
        right=[
            {
                "Procedure(target[1:], operands[1:], frame)": "scheme_eval("
                "('lambda', target[1:], *operands[1:]), frame)"
            }
        ],
    ),
    [SCHEME_EVAL],
    {"scheme_eval": stand_ins.scheme_eval},
)
