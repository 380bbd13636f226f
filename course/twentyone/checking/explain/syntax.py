"""Lines that Python cannot read. Most come from habits of other languages."""

import keyword
import re

_TEXT_OR_COMMENT = re.compile(r"""("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')|#.*""")
_HEAD = r"^(if|elif|else|for|while|def|class)\b"

# What Python's message begins with, where that is enough.
_BY_MESSAGE = {
    "expected an indented block": "A line that ends in a colon must be followed by a line that is "
    "indented further. If there is nothing to do there yet, write `pass`.",
    "unexpected indent": "This line is indented further than the one before it. Only a line that "
    "ends in a colon opens a new block.",
    "unindent does not match": "This line does not start in the same column as any block above it. "
    "Line it up with the lines that it belongs with.",
    "inconsistent use of tabs": "Some of these lines are indented with tabs and some with spaces. "
    "Indent them again, with spaces only.",
    "'return' outside function": "This `return` is not inside a `def`. Indent it, so that it "
    "belongs to the function.",
    "'break' outside loop": "`break` leaves a `for` or `while` loop, and this one is in no loop.",
    "no binding for nonlocal": "`nonlocal` is for a variable of a function around this one, and "
    "none of those has it. For a variable outside every function, the word is `global`.",
    "nonlocal declaration not allowed": "`nonlocal` belongs in a function that stands inside "
    "another function.",
}

# What the line holds, apart from its strings and comments. The first that fits is told.
_BY_LINE = {
    r"[‘’“”]": "This line has curly quotes, as a word processor makes them. Python reads only "
    "the straight ones, `\"` and `'`.",
    r"^(//|/\*)": "In Python, a comment begins with `#`.",
    r"^\(define\b": "This is Scheme. The cells of this notebook are read as Python.",
    r"^(\} *)?(else +if|elseif|elsif)\b": "In Python, `else if` is one word: `elif`.",
    r"^else +[^\s:{].*:$": "`else` takes no condition. For a further test, the word is `elif`.",
    r"^for *\(.*;.*;": "Python's `for` goes through the items of something, as in "
    "`for i in range(10):`.",
    r"&&": "Python has no `&&`. It writes `and`.",
    r"\|\|": "Python has no `||`. It writes `or`.",
    r"[\w\])] *\+\+ *(;|\)|\]|$)": "Python has no `++`. To add one to `i`, write `i += 1`.",
    r"[\w\])] *-- *(;|\)|\]|$)": "Python has no `--`. To take one from `i`, write `i -= 1`.",
    r"[=!]==": "Python compares with `==` and `!=`, of two characters each.",
    r"<>|=!": 'Python writes "is not equal to" as `!=`.',
    r"=<": 'Python writes "at most" as `<=`, with the equals sign last.',
    r"^(if|elif|while)\b.*=>": 'Python writes "at least" as `>=`, with the equals sign last.',
    r"[\s(]![\w(]": "Python has no `!` before a value. It writes `not`.",
    r"^(function|func|fn|define) +\w+ *\(": "In Python, a function begins with `def`, and its "
    "first line ends in a colon.",
    r"^(var|let|const|int|float|double|bool|boolean|String) +\w+ *=": "Python needs no word before "
    "a new variable. Write only its name, `=` and its value.",
    r"= *new +\w+\(": "Python has no `new`. Calling the class makes the object.",
    r"^(\} *)?catch\b": "In Python, the word that goes with `try` is `except`.",
    r"\S +\? +\S.* : ": "Python writes this choice as `a if condition else b`.",
    _HEAD + r"[^=]*\) *\{$|^(\} *)?else *\{$": "Python marks a block with a colon and "
    "indentation, and not with braces.",
    r"^(if|elif|while) +\(?[\w.\[\]]+(\([\w, ]*\))? *=[^=]": "One `=` gives a name a value. To ask "
    "whether two values are equal, write `==`.",
}


def about_syntax(error: SyntaxError) -> str:
    message = str(error.msg)
    for start, sentence in _BY_MESSAGE.items():
        if message.startswith(start):
            return sentence
    if message.startswith("unterminated string"):
        return "A quote on this line begins some text, and no quote of the same kind ends it."
    if "string" in message:  # then it is not known which part of the line is code
        return ""
    line = _TEXT_OR_COMMENT.sub(lambda found: '""' if found[1] else "", error.text or "").strip()
    for pattern, sentence in _BY_LINE.items():
        if re.search(pattern, line):
            return sentence
    word = re.match(r"\w*", line).group()  # type: ignore[union-attr]
    if keyword.iskeyword(word) and re.match(r"\w+ *=[^=]", line):
        return f"`{word}` is one of Python's own words, so it cannot be a name. Choose another."
    if word != word.lower() and keyword.iskeyword(word.lower()) and re.match(r"\w+( +\w|:)", line):
        return f"Python's own words are written in small letters: `{word.lower()}`."
    if message == "expected ':'" and re.match(_HEAD, line) and ":" not in line:
        return f"A line that begins with `{word}` has to end in a colon."
    if found := re.fullmatch(r"'(.)' was never closed", message):
        return f"The `{found[1]}` that is marked has no partner. Count the brackets from there on."
    return ""
