"""The box in which a lecturer types a program."""

import pytest

from tests.widgets.driver import click, control, markup, text
from twentyone.widgets.pictures.diagram import Diagrams
from twentyone.widgets.pictures.examples import CALL_TREES, ENVIRONMENTS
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


def typed_environment(source):
    widget = TypedPicture(Diagrams, ENVIRONMENTS).widget
    click(widget, "Type a function")
    control(widget, "Program").value = source
    click(widget, "Draw", "End")
    return widget


def test_the_names_that_a_program_binds_are_drawn():
    widget = typed_environment(
        "class Account:\n def __init__(self, n): self.n = n\n def withdraw(self, n): self.n -= n\n"
        "acc = Account(100)\nacc.withdraw(30)"
    )
    assert all(words in markup(widget) for words in ("acc = #", "class Account", "n = 70"))


def test_calls_inside_a_last_print_are_drawn():
    widget = typed("def a(): return 1\ndef b(): return 2\nprint(a(), a(), b())")
    click(widget, "End")
    assert "Calls: 3" in text(widget)
    assert "Printed 1 1 2" in text(widget)


def test_an_error_names_the_function_in_which_it_stands():
    widget = typed(
        "class Shoe:\n def deal(self):\n  def top(): return [][0]\n  top()\nShoe().deal()"
    )
    click(widget, "End")
    assert "Line 3, in top" in text(widget)
