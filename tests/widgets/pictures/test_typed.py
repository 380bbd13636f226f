"""The box in which a lecturer types a program."""

import pytest

from tests.widgets.driver import click, control, text
from twentyone.widgets.pictures.examples import CALL_TREES
from twentyone.widgets.pictures.tree import CallTree
from twentyone.widgets.pictures.typed import TypedPicture


def typed(source):
    widget = TypedPicture(CallTree, CALL_TREES).widget
    click(widget, "Type a function")
    control(widget, "Program").value = source
    click(widget, "Draw")
    return widget


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("", "End with the call"),
        ("def f(n):\n    return n", "End with the call"),
        ("def f(n)\n    return n\nf(1)", "at line 1: expected ':'"),
        ("return 1\nf(1)", "'return' outside function"),
        ("fib(5)", "name 'fib' is not defined"),
        ("x = 3\nx(1)", "'int' object is not callable"),
        ("n = input()\nlouis(n)", "asked for input"),
        ("while True:\n    pass\nlouis(1)", "did not finish"),
    ],
)
def test_a_slip_is_explained_and_the_program_stays_in_the_box(source, message):
    widget = typed(source)
    assert message in text(widget)
    assert control(widget, "Program").value == source


def test_what_was_typed_outlives_a_look_at_an_example():
    widget = typed("def f(n, *, k):\n    return n * k\nf(6, k=7)")
    control(widget, "Example").value = "A tree of calls"
    assert "ways(5) is called" in text(widget)
    control(widget, "Example").value = "Your own"
    click(widget, "End")
    assert "f(6, k=7) returned 42." in text(widget)
