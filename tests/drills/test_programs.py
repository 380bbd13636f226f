"""The practice programs keep to the Python that has been taught, and give no exercise away."""

import ast
import inspect
from random import Random

import pytest

from twentyone.checking.catalogue import course
from twentyone.checking.judge import judge
from twentyone.checking.observe import observe
from twentyone.drills.drawing import all_programs, draw
from twentyone.drills.given import GIVEN

FROM_THE_START = """Module FunctionDef arguments arg Return Assign Expr If For Call Name Constant
    Load Store BinOp Add Sub Mult Div Compare Lt LtE Gt GtE Eq NotEq List Subscript Attribute
    print len range append make_hand make_new_hand hand_add_card hand_total hand_up_card rigged"""
# The chapter that teaches each kind of syntax, built-in, method and given function.
TAUGHT = {
    "01_the_game": FROM_THE_START,
    "02_strategies": "Lambda",
    "03_combinators": "BoolOp And Or UnaryOp Not",
    "03a_recursion": "Is ListComp comprehension sum max link first rest linked as_list accumulate",
    "04_cards": "Tuple list",
    "05_shuffles": "Slice While FloorDiv USub tuple",
    "06a_state": "Nonlocal",
    "06b_streams": "Yield next make_stream head tail stream_of stream_take",
    "07_exact_odds": "Dict In NotIn items get min memoize",
    "11_a_language": "isinstance int str",
    "12_scheme": "run split replace pop Starred IfExp dict zip",
    "13_chances": "chances Fraction ImportFrom alias values",
}


def drawn_in_every_shape(programs):
    return [draw(program, shape, Random(1)) for program in programs for shape in program.shapes]


def python_used(drawn):
    nodes = list(ast.walk(ast.parse(f"{drawn.source()}\n{drawn.calls[0]}")))
    own = {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
    own |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    names = [node for node in nodes if isinstance(node, ast.Name)]
    own |= {name.id for name in names if isinstance(name.ctx, ast.Store)}
    methods = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    return {type(node).__name__ for node in nodes} | methods | {name.id for name in names} - own


def test_no_program_uses_python_that_its_chapter_has_not_taught():
    for drawn in drawn_in_every_shape(all_programs()):
        chapter = drawn.program.chapter
        taught = " ".join(words for name, words in TAUGHT.items() if name <= chapter).split()
        assert python_used(drawn) - set(taught) == set(), drawn.program.key


def test_every_chapter_of_the_main_road_has_programs_with_keys_of_their_own():
    main_road = {name for name, part in course().parts.items() if not part.is_elective}
    main_road = {name for name in main_road if "project" not in name}
    assert {program.chapter for program in all_programs()} == main_road
    assert len({program.key for program in all_programs()}) == len(all_programs())


@pytest.mark.parametrize("chapter", sorted({program.chapter for program in all_programs()}))
def test_no_function_of_a_program_is_the_answer_to_a_graded_exercise(chapter):
    graded = [each for each in course().parts[chapter].exercises if each.points and not each.needs]
    for drawn in drawn_in_every_shape(p for p in all_programs() if p.chapter == chapter):
        names = dict(GIVEN)
        exec(compile(drawn.source(), "a practice program", "exec"), names)
        own = {name: value for name, value in names.items() if value is not GIVEN.get(name)}
        assert not own.keys() & course().keys(), drawn.program.key
        for function in filter(inspect.isfunction, own.values()):
            for exercise in graded:
                if "(" in exercise.asks:  # it asks for a function
                    seen = observe(exercise, {exercise.name: function})
                    assert not judge(exercise, seen).passed, (drawn.program.key, exercise)
