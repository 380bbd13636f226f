from functools import partial

import pytest

from twentyone.recording.names import name_of
from twentyone.strategies import both, louis, majority, stop_at, watch_player
from twentyone.support.errors import UserError
from twentyone.widgets.names import named


def all_of(*strategies):
    return lambda hand, up: all(strategy(hand, up) for strategy in strategies)


def below(n, hand, up):
    return hand[1] < n


@pytest.mark.parametrize(
    "source",
    [
        "louis",
        "both(stop_at(19), louis)",
        "majority(stop_at(1), stop_at(2), watch_player(louis))",
        "all_of(louis, stop_at(3), louis)",
        "partial(below, 17)",
    ],
)
def test_a_function_is_named_as_it_was_written(source):
    makers = (both, louis, majority, stop_at, watch_player, all_of, below, partial)
    assert name_of(eval(source, {maker.__name__: maker for maker in makers})) == source


def test_functions_of_one_name_are_all_kept_and_come_before_the_librarys():
    mine = [lambda hand, up: True, lambda hand, up: False, stop_at(3)]
    offers = named(mine, {"louis": louis, "stop_at(3)": stop_at(3)})
    assert list(offers.values()) == [*mine, louis]


def test_a_call_where_a_function_is_due_is_explained():
    with pytest.raises(UserError, match="Pass a function"):
        named([None])
