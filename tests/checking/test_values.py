"""A value keeps its type, is compared as Python compares it, and is shown as Python writes it."""

import ast
import json
import math
from http import HTTPMethod

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.checking.tools import verdict_on
from twentyone.checking.expected.comparing import EqualityRule
from twentyone.checking.expected.values import packed, unpacked, written
from twentyone.exercises import Exercise, Mistake, plain, same, shown

IMPORTS = "import math, numpy\nfrom collections import *\nfrom fractions import Fraction\n"


def verdict(right, gives, **rest):
    exercise = Exercise("f", asks="", cases=[((), right)], **rest)
    return verdict_on(exercise, f"{IMPORTS}def f(): return {gives}")


def sent(value):
    return unpacked(json.loads(json.dumps(packed(value), allow_nan=False)))


def values(leaves, with_tuples):
    keys = leaves | st.tuples(leaves, leaves)

    def around(inner):
        lists = st.lists(inner, max_size=3)
        sets = st.sets(keys, max_size=3) | st.frozensets(keys, max_size=2)
        kinds = lists | sets | st.dictionaries(keys, inner, max_size=3)
        return kinds | lists.map(tuple) if with_tuples else kinds

    return st.recursive(leaves, around, max_leaves=6)


ANY = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(max_size=3)
FEW = st.sampled_from([None, 0, 1, 1.0, True, 0.5, "1", "", 2**64, 2**64 - 1, 2.0**64, math.inf])


@given(values(ANY | st.binary(max_size=2) | st.integers(10**299, 10**310), with_tuples=True))
def test_a_value_comes_through_json_unchanged(value):
    assert sent(value) == value
    assert type(sent(value)) is type(value)
    assert EqualityRule(any_type=False).equal(sent(value), value)
    if "{" not in repr(value):  # a set has no order of its own
        assert written(sent(value)) == repr(value)


@given(values(FEW, with_tuples=False), values(FEW, with_tuples=False), st.booleans())
def test_the_comparison_is_pythons(a, b, is_near):
    if is_near:  # two values drawn apart are seldom equal
        b = eval(repr(a).replace("1.0", "True").replace("0.5", "1"), {"inf": math.inf})
    if "e+19" not in repr([a, b]):  # a float has room for rounding
        assert EqualityRule().equal(sent(a), sent(b)) == (a == b)
    assert not EqualityRule(any_type=False).equal(sent(a), sent(b)) or a == b


@pytest.mark.parametrize(
    ("right", "gives"),
    [
        (3, "3.0000000000000004"),
        (3, "Fraction(3)"),
        (1, "True"),
        (True, "numpy.bool_(True)"),
        (0.3, "Fraction(3, 10)"),
        ([0, 1], "range(2)"),
        ([[0, 1]], "numpy.array([[0, 1]])"),
        ([1, 2], "deque([1, 2])"),
        ((1, 2), "namedtuple('P', 'x y')(1, 2)"),
        ({1, 2}, "{1.0, 2.0}"),
        ({1, 2}, "{2: 0, 1: 0}.keys()"),
        ({0.1, 0.3}, "{0.1, 0.1 + 0.2}"),
        ({0.3: 1}, "{0.1 + 0.2: 1}"),
        ({1: 2, 3: 1}, "Counter(numpy.array([3, 1, 1]))"),
        (math.inf, "math.inf"),
        ({HTTPMethod.GET: 1, Ellipsis: 2}, "{...: 2, 'GET': 1}"),
        ([range(1999)] * 3, "[list(range(1999))] * 3"),
        (math.nan, "math.nan"),
        pytest.param(math.factorial(2000), "math.factorial(2000)", id="long number"),
        pytest.param([list(range(1500))] * 3, "[range(1500)] * 3", id="long lists"),
    ],
)
def test_what_is_right(right, gives):
    assert verdict(right, gives).passed


@pytest.mark.parametrize(
    ("right", "gives", "words"),
    [
        (2**64 - 1, "2.0**64 - 1", "`1.8446744073709552e+19`; it should give `1844"),
        (5000000000, "5000000000.5", "`5000000000.5`"),
        (math.inf, "-math.inf", "gives `-inf`; it should give `inf`."),
        pytest.param(math.factorial(200), "math.nan", "gives `nan`", id="nan"),
        pytest.param(math.factorial(200), "math.factorial(200) + 1", "large by `1`", id="one"),
        ({1: 1, 2: 2}, "{'1': 1, '2': 2}", "`{'1': 1, '2': 2}`; it should give `{1: 1, 2: 2}`."),
        ([(1, 3)], "[(1, 2)]", "gives `[(1, 2)]`; it should give `[(1, 3)]`."),
        ([0] * 99 + [1], "[0] * 100", "At `[99]`, yours has `0`; it should have `1`."),
        ([0] * 99, "[0] * 100", "its length is 100; it should be 99"),
        ("a" * 200 + "bc", "'a' * 200 + 'cc'", "from position 200"),
        ({n: [n] for n in range(50)}, "{n: [n % 49] for n in range(50)}", "At `[49][0]`"),
        (dict.fromkeys(range(50), 0), "dict.fromkeys(range(49), 0)", "lacks the key `49`"),
        (set(range(49)), "set(range(50))", "has `49`, which should not be there"),
        ({1: 1}, "Counter([2])", "gives `Counter({2: 1})`"),
        ([1], "[lambda: 1]", "gives `[<a function>]`"),
        ("a function", "lambda: 1", "gives a function; it should give `'a function'`"),
        ([1], "(x := [], x.append(x))[0]", "gives `[[...]]`"),
        ([1], "range(10**30)", "gives `range(0, 1000"),
        ([1], "[[0] * 10**4] * 10**4", "At `[0]`"),
        (1, "10**10**5", "gives a huge number"),
        (2.0, "2.0000000929", "`2.0000000929`"),
    ],
)
def test_what_is_wrong_and_how_it_is_shown(right, gives, words):
    found = verdict(right, gives)
    assert found.status == "failed"
    assert words in found.summary
    assert len(found.summary) < 400


def test_within_sets_how_near_a_float_must_come():
    assert verdict([2.0, {1.0, 1.1}], "[2.0000000929, {1.001, 1.0995}]", within=0.001).passed
    assert "off by 0.001 at most" in verdict(2.0, "2.0011", within=0.001).summary


def test_a_mistake_is_still_given_plain_data_and_still_takes_a_list_for_a_tuple():
    when = Mistake("when", "", when=lambda results: results == [{"1": [1, 2]}])
    like = Mistake("like", "", like=lambda: {2: 0, 1: (3,)})
    assert verdict(0, "{1: (1, 2)}", mistakes=[like, when]).mistake == "when"
    assert verdict(0, "{1: [3], 2: 0.0}", mistakes=[like, when]).mistake == "like"


def test_the_public_helpers_work_as_before():
    assert plain({1: (2, range(1))}) == {"1": [2, [0]]}
    assert same([0.1 + 0.2, {"a": 1}], [0.3, {"a": 1.0}]) and not same([1], [1, 1])
    assert ast.literal_eval(shown((1, "a")).strip("`")) == (1, "a")
