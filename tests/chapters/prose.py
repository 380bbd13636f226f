"""Reading figures, tables and examples out of a chapter's text, so that no test retypes them."""

import ast
import json
import re
from functools import cache
from pathlib import Path

SOLUTIONS = Path(__file__).parents[2] / "solutions"

_WORDS = "zero one two three four five six seven eight nine ten eleven twelve"
_NUMBERS = {word: number for number, word in enumerate(_WORDS.split())} | {"forty": 40}
_FIGURE = rf"([-−+]?\d+(?:,\d\d\d)*(?:\.\d+)?|(?i:{'|'.join(_NUMBERS)}))"


@cache
def cells_of(chapter):
    """(kind, text) of each cell of the worked notebook whose name begins so, as in "03a"."""
    [path] = SOLUTIONS.glob(f"{chapter}_*.ipynb")
    cells = json.loads(path.read_bytes())["cells"]
    return [(cell["cell_type"], "".join(cell["source"])) for cell in cells]


def text_of(chapter):
    return "\n\n".join(text for kind, text in cells_of(chapter) if kind == "markdown")


def said(chapter, sentence):
    """The figure that the chapter has in place of {} in this sentence, or a list if several."""
    pattern = re.escape(sentence).replace(r"\{\}", _FIGURE)
    matches = list(re.finditer(pattern, " ".join(text_of(chapter).split())))
    assert len(matches) == 1, f"Chapter {chapter} must say this once: {sentence}"
    figures = [_number(figure) for figure in matches[0].groups()]
    return figures[0] if len(figures) == 1 else figures


def _number(figure):
    if figure.lower() in _NUMBERS:
        return _NUMBERS[figure.lower()]
    return ast.literal_eval(figure.replace(",", "").replace("−", "-"))


def blocks_in(text, language="python"):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```$", text)


def block(chapter, words, language="python"):
    """The one example in the chapter's text that holds these words."""
    [found] = [code for code in blocks_in(text_of(chapter), language) if words in code]
    return found


def table_in(text, heading):
    """The rows of the one table whose heading starts so, each as a list of its cells' texts."""
    [body] = re.findall(rf"(?m)^\| {re.escape(heading)}.*\n\|[-|]+\n((?:\|.*\n?)+)", text)
    rows = [line.split("|")[1:-1] for line in body.splitlines()]
    return [[cell.strip().strip("`") for cell in row] for row in rows]


def table(chapter, heading):
    return table_in(text_of(chapter), heading)


def names_of(chapter):
    """What the chapter's cells import, define and name, without running its experiments."""
    names = {}
    for kind, text in cells_of(chapter):
        for statement in ast.parse(text).body if kind == "code" else ():
            if _only_defines(statement):
                exec(compile(ast.Module([statement], []), "<cell>", "exec"), names)
    return names


def _only_defines(statement):
    if isinstance(statement, ast.Assign):
        calls = [node for node in ast.walk(statement) if isinstance(node, ast.Call)]
        return all(ast.unparse(call.func) == "range" for call in calls)
    return isinstance(statement, ast.Import | ast.ImportFrom | ast.FunctionDef | ast.ClassDef)


def value_of(code, names):
    """Run an example as a notebook would, and give the value of its last line."""
    *statements, last = ast.parse(code).body
    exec(compile(ast.Module(statements, []), "<example>", "exec"), names)
    return eval(ast.unparse(last), names)
