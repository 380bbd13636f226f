"""Whose code something is, and replacing names for a while."""

import json
import sys
from fractions import Fraction
from types import SimpleNamespace

import pytest

from tests.checking.tools import run
from twentyone import game
from twentyone.support.errors import UserError
from twentyone.support.replacing import replaced
from twentyone.support.whose import author_of


def test_each_kind_of_thing_has_its_author():
    own = run("class Shoe:\n    def deal(self): pass\nshoe = Shoe()\ndef f(): pass")
    things = {
        "course": [game, game.hand_total, game.hand_total.__code__, UserError, UserError()],
        "library": [json, json.dumps, sys, len, int, 3, Fraction(1), pytest, pytest.raises],
        "student": [own["Shoe"], own["shoe"], own["shoe"].deal, own["f"], sys._getframe()],
    }
    for author, its in things.items():
        assert [author_of(thing) for thing in its] == [author] * len(its)


def test_keys_and_attributes_are_put_back_even_after_an_error():
    table, thing, changes = {"a": 1}, SimpleNamespace(a=1), {"a": 2, "b": 3}

    def fail():
        with replaced(table, changes), replaced(thing, changes):
            assert table == vars(thing) == changes
            raise KeyError

    with pytest.raises(KeyError):
        fail()
    assert table == vars(thing) == {"a": 1}
