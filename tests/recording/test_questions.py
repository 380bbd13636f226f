"""Questions drawn from a record. Their answers were worked out by hand."""

import pytest

from twentyone.recording.questions import environment_questions, picture_html, tree_questions
from twentyone.recording.recorder import CALLS, FRAMES, record_program

ADDERS = """
bonus = 100
def adder(n):
    def add(x):
        return x + n
    return add
def apply(f, n):
    return f(1) + bonus
small, big = adder(2), adder(50)
apply(small, 7)
"""


def test_parents_frames_and_results():
    questions = environment_questions(record_program(ADDERS, {}, FRAMES))
    assert [(question.kind, question.answer) for question in questions][-4:] == [
        ("which parent", "Global"),
        ("which parent", "f1"),  # the maker of `small`, and not its caller
        ("which frame", "f1"),  # of `n`, which its caller has too
        ("what returns", "103"),
    ]
    assert questions[-3].choices == ("Global", "f1", "f2", "f3")


def test_the_picture_of_a_question_does_not_hold_its_answer_and_the_next_does():
    record = record_program(ADDERS, {}, FRAMES)
    for question in (tree_questions(record)[-1], environment_questions(record)[-1]):
        before, after = (picture_html(record, question.picture, question.step + n) for n in (0, 1))
        assert not any(mark in before for mark in ("→ 103", "= 103", ">103<"))
        assert any(mark in after for mark in ("→ 103", "= 103", ">103<"))


def test_the_reason_for_a_result_gives_the_values_that_went_into_it():
    record = record_program(ADDERS, {}, FRAMES)
    assert tree_questions(record)[-1].why == (
        "It ends at `return f(1) + bonus`. By then, `small(1)` gave `3`."
    )
    doubled = record_program("def f(n, m):\n    return 2 * n\nf(3, 4)", {}, FRAMES)
    assert environment_questions(doubled)[-1].why.endswith("`return 2 * n`. By then, `n` is `3`.")


@pytest.mark.parametrize(
    ("value", "right", "wrong"),
    [
        ("(1, 2)", ["(1,2)", " 1, 2 "], ["[1, 2]", "(", ""]),
        ("'hit'", ['"hit"', "hit"], ["Hit"]),
        ("True", ["True"], ["1", "true"]),
    ],
)
def test_a_typed_answer_is_read_as_python_reads_it(value, right, wrong):
    [question] = tree_questions(record_program(f"def f(): return {value}\nf()", {}, CALLS))
    assert all(map(question.is_right, right))
    assert not any(map(question.is_right, wrong))
