"""The evaluator whose values are distributions."""

from twentyone.chapters.ch13_chances import stand_ins
from twentyone.chapters.ch13_chances.distributions import CHAIN_CHANCES, JOINT_CHANCES
from twentyone.chapters.ch13_chances.stand_ins import coin  # noqa: F401
from twentyone.chapters.scheme_texts import SINCE, handing_procedures_to
from twentyone.exercises import Exercise, Mistake, built_on
from twentyone.scheme_kit import Frame, Functions, Procedure, chance_frame, readable  # noqa: F401

_FRAME = ">>> frame = chance_frame({'coin': coin, 'total': 14})\n"
_COMBINING: Functions = {
    "chain_chances": stand_ins.chain_chances,
    "joint_chances": stand_ins.joint_chances,
}
_ALL_SO_FAR: Functions = {**_COMBINING, "chance_eval": stand_ins.chance_eval}

_CHANCE_EVAL_ALONE = Exercise(
    "chance_eval",
    asks="Write `chance_eval(expression, frame)`: the distribution of an expression's value.",
    points=3,
    since=SINCE,
    needs=["CHANCE_FORMS"],
    examples=[
        ">>> readable(chance_eval(12, chance_frame()))\n{12: '1'}",
        _FRAME + ">>> readable(chance_eval('total', Frame({}, frame)))\n{14: '1'}",
        _FRAME + ">>> readable(chance_eval(('-', 21, 'total'), frame))\n{7: '1'}",
        _FRAME + ">>> readable(chance_eval(('coin',), frame))\n{0: '1/2', 1: '1/2'}",
        _FRAME + ">>> readable(chance_eval(('+', ('coin',), ('coin',)), frame))\n"
        "{0: '1/4', 1: '1/2', 2: '1/4'}",
        _FRAME + ">>> readable(chance_eval((('car', ('cons', '-', 0)), 5, 3), frame))\n{2: '1'}",
        _FRAME + ">>> CHANCE_FORMS['count'] = lambda operands, frame: {len(operands): 1}\n"
        ">>> readable(chance_eval(('count', 'unknown', 'names'), frame))\n{2: '1'}",
    ],
    mistakes=[
        Mistake(
            "a value in place of a distribution",
            "Every rule has to give a distribution, even when there is only one value. "
            "`certainly(value)` makes one.",
            when=lambda results: results[0] == 12 or results[1] == 14,
            example={"certainly(expression)": "expression"},
        ),
        Mistake(
            "a distribution of distributions",
            "`chance_apply` gives a distribution. So this is a job for `chain_chances`, and "
            "not for `map_chances` or `certainly`.",
            error="unhashable type: 'dict'",
            example={"chain_chances(parts, chance_apply)": "map_chances(chance_apply, parts)"},
        ),
    ],
    hints=[
        "Rules 1 and 2 need `certainly`. Rule 4 needs `joint_chances` and `chain_chances`.",
        "Fill in the blanks.\n\ndef chance_eval(expression, frame):\n"
        "    if isinstance(expression, str):\n        return certainly(___)\n"
        "    if not isinstance(expression, tuple):\n        return ___\n"
        "    if expression[0] in CHANCE_FORMS:\n        return ___(expression[1:], frame)\n"
        "    parts = joint_chances([___ for part in expression])\n"
        "    return chain_chances(___, ___)",
    ],
    wrong=[
        {"for part in expression]": "for part in expression[1:]]"},
        ("chance_apply", {"parts, chance_apply": "parts, lambda values: values[0](*values[1:])"}),
        ("built on", {"chance * further": "further"}),
    ],
)
CHANCE_EVAL = built_on(
    handing_procedures_to("remembered_call", "chance_apply", _CHANCE_EVAL_ALONE),
    [CHAIN_CHANCES, JOINT_CHANCES],
    _COMBINING,
)

CHANCE_IF_FORM = built_on(
    Exercise(
        "chance_if_form",
        asks="Write `chance_if_form(operands, frame)`, which follows each value of the test.",
        points=2,
        since=SINCE,
        examples=[
            ">>> readable(chance_if_form(('#t', 1, 2), chance_frame()))\n{1: '1'}",
            ">>> readable(chance_if_form(('#f', 1, 2), chance_frame()))\n{2: '1'}",
            ">>> readable(chance_if_form((0, 1, 2), chance_frame()))\n{1: '1'}",
            _FRAME + ">>> readable(chance_if_form((('=', ('coin',), 0), 1, 'total'), frame))\n"
            "{1: '1/2', 14: '1/2'}",
            _FRAME + ">>> readable(chance_if_form((('=', ('coin',), 0), ('coin',), 1), frame))\n"
            "{0: '1/4', 1: '3/4'}",
            ">>> readable(chance_if_form(('#t', 1, 'unknown'), chance_frame()))\n{1: '1'}",
            ">>> readable(chance_if_form(('#f', 'unknown', 2), chance_frame()))\n{2: '1'}",
        ],
        mistakes=[
            Mistake(
                "never finds the test false",
                'In this chapter, false is the string `"#f"`. Compare each value of the test '
                "with that string, and not the whole distribution.",
                when=lambda results: results[:3] == [{1: "1"}] * 3,
                example={'decision == "#f"': "decision is False"},
            ),
            Mistake(
                "takes only #t for true",
                'Every value but `"#f"` counts as true, as in chapter 12.',
                when=lambda results: results[:3] == [{1: "1"}, {2: "1"}, {2: "1"}],
                credit=0.5,
                example={'decision == "#f"': 'decision != "#t"'},
            ),
            Mistake(
                "evaluates a branch that cannot happen",
                "Evaluate a branch only inside the function that you give to `chain_chances`. "
                "Otherwise a recursion would never end.",
                error="^NameError: unknown",
                example={"= operands": "= operands; chance_eval(if_false, frame)"},
            ),
        ],
        hints=[
            "The first step is the test. The second step is a function that takes one value of "
            "the test, and evaluates the branch that this value picks.",
            "Fill in the blanks.\n\ndef chance_if_form(operands, frame):\n"
            "    test, if_true, if_false = operands\n\n    def branch(decision):\n"
            '        if decision == "#f":\n            return ___\n        return ___\n\n'
            "    return chain_chances(___, branch)",
        ],
        wrong=[{"chance_eval(if_true, frame)": "certainly(if_true)"}],
    ),
    [CHAIN_CHANCES, CHANCE_EVAL],
    _ALL_SO_FAR,
)

_SPIED = (
    ">>> seen = []\n"
    ">>> frame = chance_frame({'spy': lambda n: seen.append(n) or {n: 1}})\n"
    ">>> echo = Procedure(('n',), (('spy', 'n'),), frame)\n"
)

REMEMBERED_CALL = built_on(
    Exercise(
        "remembered_call",
        asks="Write `remembered_call(procedure, arguments)`, which works out each call only once.",
        points=2,
        since=SINCE,
        needs=["REMEMBERED_CALLS"],
        examples=[
            _FRAME + ">>> toss = Procedure((), (('coin',),), frame)\n"
            ">>> readable(remembered_call(toss, ()))\n{0: '1/2', 1: '1/2'}\n"
            ">>> readable(remembered_call(toss, ()))\n{0: '1/2', 1: '1/2'}",
            _SPIED + ">>> [remembered_call(echo, (n,)) for n in (5, 6, 5, 6)]\n"
            "[{5: 1}, {6: 1}, {5: 1}, {6: 1}]\n>>> seen\n[5, 6]",
            ">>> one, two = [Procedure((), ('n',), chance_frame({'n': n})) for n in (1, 2)]\n"
            ">>> remembered_call(one, ()), remembered_call(two, ())\n({1: 1}, {2: 1})",
        ],
        mistakes=[
            Mistake(
                "remembers nothing",
                "Yours evaluates the body again for a call that it has seen. Store the result in "
                "`REMEMBERED_CALLS`, and look there first.",
                when=lambda results: results[3] == [5, 6, 5, 6],
                credit=0.5,
                example={"key not in REMEMBERED_CALLS": "True"},
            ),
            Mistake(
                "a key without the procedure",
                "Two procedures can be called with the same arguments. Even two with the same body "
                "can differ, as `(stop-at 16)` and `(stop-at 17)` do. The key needs the procedure.",
                when=lambda results: results[3] == [5, 6] and results[4][0] == results[4][1],
                credit=0.5,
                example={"key = (procedure, arguments)": "key = (procedure.body, arguments)"},
            ),
        ],
        hints=[
            "A tuple can be the key of a dictionary. What two things decide the result of a call?",
            "Fill in the blanks.\n\ndef remembered_call(procedure, arguments):\n"
            "    key = (___, ___)\n    if key not in REMEMBERED_CALLS:\n"
            "        REMEMBERED_CALLS[key] = ___\n    return ___",
        ],
        wrong=[{"key = (procedure, arguments)": "key = procedure"}],
    ),
    [CHAIN_CHANCES, CHANCE_EVAL],
    _ALL_SO_FAR,
)
