"""Every question that is drawn is held against plain Python, with no guard and no recorder."""

import ast
import contextlib
import io
import os
import re
from collections import Counter, deque
from random import Random

import pytest

from twentyone.drills.drawing import Program, all_programs
from twentyone.drills.given import GIVEN
from twentyone.drills.kinds import KINDS, drill
from twentyone.support.errors import UserError

IDEAS = list(dict.fromkeys(program.idea for program in all_programs()))
QUESTIONS_OF_AN_IDEA = int(os.environ.get("TWENTYONE_QUESTIONS", 200))
FEE = Program(
    "02_strategies",
    "closures",
    "fee",
    does="It caps the fee.",
    code="def fee(games):\n    cost = 3 * games\n"
    "    if cost > 12:\n        return 12\n    return cost",
    call="fee($a)",
)


def plainly(source, call):
    names, screen = dict(GIVEN), io.StringIO()
    with contextlib.redirect_stdout(screen):
        exec(source, names)
        return eval(call, names), screen.getvalue().split()


def assert_result(made):
    source, _, call = made.listings[""].rpartition("\n")
    value, printed = plainly(source, call)
    assert made.key == (" ".join(printed) if printed else repr(value))
    assert value is None if printed else not re.search("<|None$", repr(value))


def assert_next(made):
    assert "<svg" in made.picture
    if called := re.search(r"What does (\w+\([-\d, ]*\)) return\?", made.asks):
        name, source = called[1].partition("(")[0], made.drawn.source()
        if re.search(rf"(?m)^def {name}\(", source):
            assert made.key == repr(plainly(source, called[1])[0])


def assert_mend(made):
    right = made.drawn.source()
    assert plainly(made.start, made.call) != plainly(right, made.call)
    assert f"`{plainly(made.start, made.call)[0]!r}`" in made.asks
    changed = [a != b for a, b in zip(made.start.split("\n"), right.split("\n"), strict=True)]
    assert sum(changed) == 1
    assert "return  " not in made.start  # odd spacing would point to the slip
    assert not made.judge(made.start).is_right


def assert_order(made):
    lines = dict(line.split(" │ ") for line in made.listings[""].splitlines())
    code = "\n".join(lines[letter] for letter in made.key.split())
    assert ast.dump(ast.parse(code)) == ast.dump(ast.parse(made.drawn.code))
    assert len(lines) - len(made.key.split()) in (1, 2)


def assert_differ(made):
    one, other = (made.drawn.source(made.listings[f"Program {n}"]) for n in (1, 2))
    assert plainly(one, made.key) != plainly(other, made.key)
    assert plainly(one, made.call) == plainly(other, made.call)
    assert not made.judge(made.call).is_right


@pytest.mark.parametrize("idea", IDEAS)
def test_every_key_is_what_plain_python_gives_and_every_slip_changes_a_result(idea):
    luck, asked, misses = Random(idea), Counter(), Counter()
    programs = [program for program in all_programs() if program.idea == idea]
    assert len(programs) >= 4
    kinds = [*KINDS, "result", "result", "next"]  # these two take the least time
    waiting = deque(
        (program, shape, kind) for program in programs for shape in program.shapes for kind in kinds
    )
    not_yet_tried = len(waiting)
    while not_yet_tried > 0 or asked.total() < QUESTIONS_OF_AN_IDEA:
        program, shape, kind = waiting.popleft()
        not_yet_tried -= 1
        if made := drill(program, shape, kind, luck):
            globals()[f"assert_{kind}"](made)
            assert made.judge(made.key).is_right, made.asks
            assert "$" not in made.asks + made.drawn.source() + made.call
            asked[kind] += 1
        else:
            misses[program, kind] += 1
        if made or misses[program, kind] <= 3 + asked[kind] // 10:
            waiting.append((program, shape, kind))
    assert len(asked) >= 3
    for program in programs:
        assert not drill(program, program.shapes[0], "result", luck).judge("12345").is_right


def test_taking_no_items_of_a_stream_gives_an_empty_list():
    assert plainly("", "stream_take(0, stream_of([4]))") == ([], [])


def asked(kind):
    return drill(FEE, {}, kind, Random(1))


def test_any_right_mend_is_accepted_and_a_wrong_one_is_shown_its_run():
    made = asked("mend")
    assert made.judge("def fee(n):\n    print(n)\n    return min(12, n + n + n)").is_right
    reply = made.judge("def fee(games):\n    cost = 100 + games\n    return cost")
    assert not reply.is_right and "cost = 100 + games" in reply.shows


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("def fee(games):\n    while True: pass", "never ends"),
        ("def fee(games):\n    return fee(games)", "never ends"),
        ("def fee(games):\n    return input()", "raises"),
        ("def fee(games):\n    raise SystemExit", "raises SystemExit"),
        ("def other(games):\n    return 1", "NameError"),
        ("def fee(games):\n    return '<b>'", "With your code"),
    ],
)
def test_a_mend_that_goes_badly_wrong_gets_a_sentence(code, words):
    reply = asked("mend").judge(code)
    assert not reply.is_right and words in reply.says and "'<b>" not in reply.shows


@pytest.mark.parametrize(
    ("kind", "answer"),
    [
        ("result", "twelve"),
        ("result", "[1,"),
        ("mend", "def fee(games)\n    return 1"),
        ("order", "A B Z"),
        ("differ", "fee("),
        ("differ", "fe(3)"),
        ("differ", "fee"),
    ],
)
def test_an_answer_that_cannot_be_read_is_not_marked(kind, answer):
    with pytest.raises(UserError):
        asked(kind).judge(answer)


def test_a_value_may_be_written_in_any_way_but_its_brackets_matter():
    made = drill(Program("", "", "", call="[1 + 1, {3: 0.5, 4: 0.25}]"), {}, "result", Random(1))
    assert made.judge(" [2,{4: .25, 3: 1/2}] ").is_right
    assert not made.judge("[2, {4: 0.5, 3: 0.25}]").is_right
    with pytest.raises(UserError, match="brackets"):
        made.judge("2, {3: 0.5, 4: 0.25}")


def test_lines_in_another_order_that_works_are_right():
    code = "def f(x):\n    a = x + 2\n    b = x * 3\n    return a - b"
    made = drill(Program("", "", "", "f($t)", code, does="It subtracts."), {}, "order", Random(1))
    one, two, three, four = made.key.split()
    assert made.judge(f"{one},{three}{two} {four}".lower()).is_right
    assert not made.judge(f"{one} {four} {two} {three}").is_right
    assert "indented" in made.judge(f"{two} {one}").says
