"""What an instructor may put in an exercise of their own."""

import builtins
import random
from dataclasses import make_dataclass

import pytest

from twentyone.checking.judge import judge
from twentyone.checking.observe import observe
from twentyone.exercises import Exercise
from twentyone.strategies import stop_at
from twentyone.support.errors import UserError


def verdict(answer, result, **options):
    exercise = Exercise("own", asks="Write it.", cases=[((), result)], **options)
    return judge(exercise, observe(exercise, {"own": answer}))


def test_sets_are_compared_whole_and_in_any_order():
    right = set(range(20))
    assert verdict(lambda: frozenset(reversed(range(20))), right).passed
    assert not verdict(lambda: right - {19}, right).passed
    assert not verdict(lambda: [right - {19}], [right]).passed
    assert "gives `{0}`; it should give `{0, 2}`" in verdict(lambda: {0}, {2, 0}).message


@pytest.mark.parametrize("result", [object(), [len], {"a": make_dataclass("Pair", "ab")(1, 2)}])
def test_a_result_that_could_not_be_told_from_a_wrong_one_is_refused(result):
    with pytest.raises(UserError, match="Use examples= instead"):
        verdict(lambda: result, result)


def test_a_long_result_is_compared_to_its_end():
    right = list(range(5000))
    assert verdict(lambda: list(range(5000)), right).passed
    assert not verdict(lambda: [*range(4999), 0], right).passed


def ones():
    yield 1


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("forbidden", "answer"),
    [(ones, lambda: next(ones())), (random.shuffle, lambda: random.shuffle([]) or 1)],
    ids=["a generator", "a method"],
)
def test_a_forbidden_function_is_noticed_and_then_works_again(forbidden, answer):
    assert verdict(answer, 1, library=[forbidden]).mistake == "borrowed from the library"
    assert answer() == 1


@pytest.mark.parametrize("forbidden", [sum, stop_at(16)])
def test_a_function_that_cannot_be_watched_is_refused(forbidden):
    with pytest.raises(UserError, match="no built-in, and no closure"):
        verdict(lambda: 1, 1, library=[forbidden])


def test_display_counts_as_printing(monkeypatch):
    leaked = []
    monkeypatch.setattr(builtins, "display", leaked.append, raising=False)
    assert verdict(lambda: builtins.display(1), 1).mistake == "prints in place of returning"
    assert leaked == []
