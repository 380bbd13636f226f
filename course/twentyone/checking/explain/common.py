"""What an error's message alone says, for when the values concerned are not to be had."""

import re

from twentyone.checking.explain.scene import ErrorExplanation

_OPERATING = r"^TypeError: .*(not supported between instances of|unsupported operand type).*"
BLANK = ErrorExplanation("a blank left in", "A `...` or `___` is still waiting to be filled in.")

# The first pattern that is found in "TypeError: its message" is the one to tell.
COMMON_ERRORS = {
    _OPERATING + "'function'": ErrorExplanation(
        "function used without calling it",
        "A value on that line is a function. A function's name alone is the function, not its "
        "result.",
    ),
    _OPERATING
    + "('tuple' and 'int'|'int' and 'tuple')|concatenate tuple .not .int": ErrorExplanation(
        "a tuple used as a number",
        "One side of that line is a whole tuple, and the other is a number.",
    ),
    r"^TypeError: 'int' object is not (subscriptable|iterable)": ErrorExplanation(
        "a number used as a collection",
        "Something on that line is a plain number, and has no parts to select or loop over.",
    ),
    r"^TypeError: '(bool|int)' object is not callable": ErrorExplanation(
        "a result used as a function",
        "Something on that line is called, but it is a number or a truth value. Look for "
        "parentheses after a function that should have been handed on as it is, or for a "
        "variable that has taken a function's name.",
    ),
    r"^TypeError: object of type 'generator' has no len": ErrorExplanation(
        "the length of a generator",
        "`len` needs a list. A comprehension without its square brackets makes none.",
    ),
    "^(Type|Attribute)Error: .*'NoneType'": ErrorExplanation(
        "a missing result",
        "A value on that line is `None`. Find where it came from: a function that ends without "
        "`return` gives `None`, and so does a method such as `append`.",
    ),
    "^IndexError: (list|tuple) index out of range": ErrorExplanation(
        "a position that is not there",
        "That line asks for an item beyond the end. How long is the list or tuple in this case? "
        "Positions start at 0, and an empty one has none.",
    ),
    "'ellipsis'|name '_{3,}' is not defined": BLANK,
    "^NameError: name ": ErrorExplanation(
        "unknown name",
        "Check its spelling and capitals. If another cell defines it, run that cell first.",
    ),
    "^UnboundLocalError": ErrorExplanation(
        "variable used before it is set",
        "Assigning to a name anywhere in a function makes it local to that function, "
        "and in this case the line is reached before any such assignment.",
    ),
    "^RecursionError": ErrorExplanation(
        "endless recursion",
        "The calls go thousands deep. Is there a case that returns without calling again, "
        "and does each call get closer to it?",
    ),
    r"missing \d+ required positional|takes .* positional arguments? but": ErrorExplanation(
        "wrong number of arguments",
        "Compare the call with the `def` of the function that it calls.",
    ),
}


def by_message(error: str) -> ErrorExplanation | None:
    return next((told for sign, told in COMMON_ERRORS.items() if re.search(sign, error)), None)
