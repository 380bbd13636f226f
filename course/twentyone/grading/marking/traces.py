"""What is left of code and of comments when every name in them may have been changed."""

import ast
import keyword
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from twentyone.grading.collect.script import parse
from twentyone.grading.marking.handout import STRING_OR_COMMENT, comments_in, words

_NAME = "#"  # stands for a name that the student chose
_NO_MEANING = {"ctx", "annotation", "returns", "type_comment", "kind"}
_DefiningNode = ast.FunctionDef | ast.ClassDef | ast.Assign | ast.AnnAssign


def _parsed(source: str) -> ast.Module | None:
    try:
        return parse(re.sub(r"(?m)^[%!].*", "", source))
    except SyntaxError:
        return None


def _bound(tree: ast.AST) -> Iterator[str]:
    for node in ast.walk(tree):
        match node:
            case ast.Name(name, ast.Store()) | ast.arg(name):
                yield name
            case ast.FunctionDef(name) | ast.ClassDef(name):
                yield name


@lru_cache(maxsize=256)
def shape(source: str, names: tuple[str, ...]) -> tuple[str, ...]:
    """The definitions of these names and of their helpers, as a row of symbols.

    Layout, comments, docstrings, annotations and the student's choice of names leave no trace.
    """
    if not (tree := _parsed(source)):
        bare = STRING_OR_COMMENT.sub("", source)
        tokens = re.findall(r"\w+|\S", bare)
        return tuple(_NAME if s.isidentifier() and not keyword.iskeyword(s) else s for s in tokens)
    definitions = {next(_bound(s), ""): s for s in tree.body if isinstance(s, _DefiningNode)}
    used = [name for name in names if name in definitions]
    row: list[str] = []
    for name in used:  # the loop adds helpers to `used`, and so comes to them too
        symbols, own = _symbols(definitions[name])
        for symbol in symbols:
            if symbol in definitions and symbol not in used:
                used.append(symbol)
            row.append(_NAME if symbol in own or symbol in definitions else symbol)
    return tuple(row)


def _symbols(tree: ast.AST) -> tuple[list[str], set[str]]:
    """The row of symbols, and the names that the code binds."""
    row: list[str] = []
    bound: set[str] = set()
    waiting: list[object] = [tree]
    while waiting:
        match node := waiting.pop():
            case list():
                waiting += reversed(node)
            case ast.Name(name, ast.Load() | ast.Del()) | str(name):
                row.append(name)
            case ast.Name(name) | ast.arg(name):
                row.append(name)
                bound.add(name)
            case ast.Expr(ast.Constant()):
                pass
            case ast.Constant(value):
                row.append(f"={value:x}" if isinstance(value, int) else f"={value!r}")
            case ast.Attribute(value, name):
                row.append(f".{name}")
                waiting.append(value)
            case ast.AST():
                row.append(f"<{type(node).__name__}>")
                fields = [key for key in reversed(node._fields) if key not in _NO_MEANING]
                waiting += [getattr(node, key, None) for key in fields]
                if isinstance(node, ast.FunctionDef | ast.ClassDef):
                    bound.add(node.name)
    return row, bound


@lru_cache(maxsize=256)
def comments(source: str, shortest: int) -> tuple[tuple[str, ...], ...]:
    """The words of each comment that is prose: as they stand, and without the code's names."""
    lines = [text.removeprefix("#").strip() for text in comments_in(source)]
    prose = [words(text) for text in lines if len(words(text)) >= shortest and not _is_code(text)]
    tree = _parsed(source) if prose else None
    names = {name.casefold() for name in _bound(tree)} if tree else set()
    nameless = [[_NAME if word in names else word for word in each] for each in prose]
    return tuple(dict.fromkeys(map(tuple, [*prose, *nameless])))


def _is_code(comment: str) -> bool:
    return bool(_parsed(comment) or _parsed(f"{comment.removeprefix('el')} pass"))


def runs(row: Sequence[str], length: int) -> set[tuple[str, ...]]:
    """Every stretch of so many neighbours."""
    return set(zip(*(row[start:] for start in range(length)), strict=False))
