"""The chapters use only the Python that they have taught, and their blanks can be filled."""

import ast
import re
from functools import cache
from itertools import pairwise
from pathlib import Path

import pytest

from tests.chapters.prose import blocks_in, cells_of, table_in
from twentyone.checking.catalogue import course

SYLLABUS = (Path(__file__).parents[2] / "docs" / "syllabus.md").read_text(encoding="utf-8")
CHAPTERS = {part.number: part.name.partition("_")[0] for part in course().parts.values()}

# Each piece of Python, under its name in the syllabus.
SYNTAX = {
    ast.Tuple: "tuples",
    ast.keyword: "named arguments",
    ast.IfExp: "one-line if",
    ast.Lambda: "lambda",
    ast.JoinedStr: "f-strings",
    ast.Try: "try",
    ast.BoolOp: "and/or",
    ast.Assert: "assert",
    ast.comprehension: "comprehensions",
    ast.Slice: "slices",
    ast.Dict: "dictionaries",
    ast.Starred: "* to spread items",
    ast.While: "while",
    ast.Nonlocal: "nonlocal",
    ast.ClassDef: "class",
    ast.Yield: "yield",
    ast.Raise: "raise",
}
FUNCTIONS = {"any", "enumerate", "isinstance", "zip"}


def listed(cell):
    return set(filter(None, cell.replace("`", "").split(", ")))


TAUGHT = {number: listed(cell) for number, cell in table_in(SYLLABUS, "Chapter | Teaches")}


@cache
def used_in(number):
    used = set()
    for kind, text in cells_of(CHAPTERS[number]):
        for node in ast.walk(ast.parse(text)) if kind == "code" else ():
            if type(node) in SYNTAX:
                used.add(SYNTAX[type(node)])
            elif isinstance(node, ast.Name) and node.id in FUNCTIONS:
                used.add(node.id)
            elif isinstance(node, ast.FunctionDef) and node.decorator_list:
                used.add("decorators")
            elif isinstance(node, ast.arguments) and node.vararg:
                used.add("* to gather arguments")
    return used


def used_before_it_is_taught(numbers):
    known, missing = set(), set()
    for number in numbers:
        known |= TAUGHT.get(number, set())
        missing |= used_in(number) - known
    return missing


def test_the_main_road_teaches_each_piece_of_python_before_it_uses_it():
    main_road = [part.number for part in course().parts.values() if not part.is_elective]
    assert used_before_it_is_taught(main_road) == set()
    for number, pieces in TAUGHT.items():
        assert pieces <= used_in(number)


@pytest.mark.parametrize("row", table_in(SYLLABUS, "For | Chapters"), ids=lambda row: row[1])
def test_a_shorter_course_says_what_it_skips(row):
    assert used_before_it_is_taught(row[1].split(", ")) == listed(row[2])


def skeletons():
    """Each small step's code with blanks, and the worked cell below it."""
    for chapter in CHAPTERS.values():
        for (_, text), (_, worked) in pairwise(cells_of(chapter)):
            for skeleton in blocks_in(text.partition("**Small step")[2]):
                if "___" in skeleton:
                    yield pytest.param(skeleton, worked, id=f"{chapter}-{worked.split()[1]}")


def bare(code):
    """Without docstrings, comments and empty lines."""
    lines = [re.sub(r'#.*|""".*"""', "", line).rstrip() for line in code.splitlines()]
    return "\n".join(filter(None, lines))


@pytest.mark.parametrize(("skeleton", "worked"), list(skeletons()))
def test_filling_the_blanks_of_a_step_gives_its_worked_answer(skeleton, worked):
    assert re.search(re.escape(bare(skeleton)).replace("___", ".+"), bare(worked))


@pytest.mark.parametrize("chapter", CHAPTERS.values())
def test_both_pictures_can_be_called_in_every_chapter(chapter):
    first = next(text for kind, text in cells_of(chapter) if kind == "code")
    imported = {node.name for node in ast.walk(ast.parse(first)) if isinstance(node, ast.alias)}
    assert imported >= {"call_tree", "environment"}
