"""From text to tuples."""

from twentyone.chapters.scheme_texts import SINCE
from twentyone.exercises import Exercise, Mistake

SCHEME_TOKENS = Exercise(
    "scheme_tokens",
    asks="Write `scheme_tokens(text)`: the list of the brackets and the words in the text.",
    points=0,
    since=SINCE,
    examples=[
        ">>> scheme_tokens('total')\n['total']",
        ">>> scheme_tokens('(deal)')\n['(', 'deal', ')']",
        ">>> scheme_tokens('(< total 17)')\n['(', '<', 'total', '17', ')']",
        ">>> scheme_tokens('((f)(g))')\n['(', '(', 'f', ')', '(', 'g', ')', ')']",
        ">>> scheme_tokens('(f(g)x\\n  y)')\n['(', 'f', '(', 'g', ')', 'x', 'y', ')']",
    ],
    mistakes=[
        Mistake(
            "splits at each single space",
            '`split(" ")` gives an empty string between two spaces. `split()` with no argument '
            "does not, and it also splits at the end of a line.",
            like=lambda text: text.replace("(", " ( ").replace(")", " ) ").split(" "),
        ),
        Mistake(
            "the brackets stay with the words",
            "`replace` does not change a string. It gives a new one, which you have to use.",
            like=lambda text: text.split(),
        ),
    ],
    hints=[
        "A bracket needs a space on each side of it. Then `split()` does the rest.",
        'Fill in the blanks.\n\ndef scheme_tokens(text):\n    spaced = text.replace("(", " ( ")\n'
        "    spaced = spaced.replace(___, ___)\n    return ___",
    ],
    wrong=[{'" ( "': '"( "'}],
)

READ_FLAT_LIST = Exercise(
    "read_flat_list",
    asks="Write `read_flat_list(tokens)`, which reads one combination with no other inside it.",
    points=0,
    since=SINCE,
    examples=[
        ">>> read_flat_list(['(', 'deal', ')'])\n('deal',)",
        ">>> read_flat_list(['(', '<', 'total', '17', ')'])\n('<', 'total', 17)",
        ">>> read_flat_list(['(', ')'])\n()",
        ">>> tokens = ['(', 'f', ')', '5']\n>>> read_flat_list(tokens)\n('f',)\n>>> tokens\n['5']",
    ],
    hints=[
        "`tokens[0]` looks at the next token and leaves it there. `tokens.pop(0)` removes it.",
        "Fill in the blanks.\n\ndef read_flat_list(tokens):\n    tokens.pop(0)\n    parts = []\n"
        '    while tokens[0] != ")":\n        parts.append(read_atom(___))\n    tokens.pop(0)\n'
        "    return ___",
    ],
    wrong=[{"tuple(parts)": "parts"}],
)

READ_EXPRESSION = Exercise(
    "read_expression",
    asks="Write `read_expression(tokens)`, which removes one expression's tokens and gives it.",
    points=3,
    since=SINCE,
    examples=[
        ">>> read_expression(['17'])\n17",
        ">>> read_expression(['total'])\n'total'",
        ">>> read_expression(['(', 'deal', ')'])\n('deal',)",
        ">>> read_expression(['(', 'not', '#f', ')'])\n('not', False)",
        ">>> read_expression('( + ( deal ) 1 )'.split())\n('+', ('deal',), 1)",
        ">>> read_expression('( ( f ( g ) ) ( ) -2 )'.split())\n(('f', ('g',)), (), -2)",
        ">>> tokens = ['1', '2']\n>>> read_expression(tokens)\n1\n>>> tokens\n['2']",
        ">>> tokens = '( f ) ( g )'.split()\n>>> read_expression(tokens)\n('f',)\n"
        ">>> tokens\n['(', 'g', ')']",
    ],
    mistakes=[
        Mistake(
            "leaves the closing bracket",
            "When an inner combination ends, its `)` is still in the list. The outer combination "
            "then takes that `)` for its own end. Remove it before you return.",
            when=lambda results: results[4] == ("+", ("deal",)),
            credit=0.5,
            example={"    tokens.pop(0)\n    return": "    return"},
        ),
        Mistake(
            "reads each part as an atom",
            "A part may be a whole combination. You are writing the function that reads any part.",
            when=lambda results: results[4] == ("+", "(", "deal"),
            example={"append(read_expression(tokens))": "append(read_atom(tokens.pop(0)))"},
        ),
    ],
    hints=[
        "Remove the first token and look at it. If it is not `(`, then it is the whole expression.",
        "After a `(`, do as `read_flat_list` does. But a part may now be any expression.",
        "Fill in the blanks.\n\ndef read_expression(tokens):\n    token = tokens.pop(0)\n"
        '    if token != "(":\n        return ___\n    parts = []\n    while tokens[0] != ")":\n'
        "        parts.append(___)\n    ___\n    return tuple(parts)",
    ],
    wrong=[{"return read_atom(token)": "return token"}, {"tuple(parts)": "parts"}],
    right=[{"    tokens.pop(0)\n    return": "    del tokens[0]\n    return"}],
)
