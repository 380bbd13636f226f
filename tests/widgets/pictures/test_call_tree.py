"""The trees are held against ones worked out by hand, and against a counter in the function."""

import functools
import re
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.widgets import driver
from twentyone.game import play_hand
from twentyone.strategies import both, stop_at
from twentyone.support.errors import UserError
from twentyone.widgets import call_tree


def fib(n):
    return n if n < 2 else fib(n - 1) + fib(n - 2)


def recursive(n):
    return 0 if n == 0 else n + recursive(n - 1)


def iterative(n, total=0):
    return iterative(n - 1, total + n) if n else total


def lines(f, *args, **kwargs):
    return str(call_tree(f, *args, **kwargs)).splitlines()


def test_a_tree_recursion_in_words():
    assert lines(fib, 3) == [
        "fib(3) → 2",
        "│ fib(2) → 1",
        "│ │ fib(1) → 1",
        "│ │ fib(0) → 0",
        "│ fib(1) → 1  (again)",
        "fib(3) returned 2.",
    ]


def test_it_opens_whole_and_steps_both_ways():
    tree = call_tree(fib, 3)
    assert driver.offered(tree) == ["Start", "Back"]
    assert driver.markup(tree).count('class="t-node t-done') == 5
    driver.click(tree, "Start", "Next", "Next")
    assert "fib(2) calls fib(1)." in driver.text(tree)
    assert (driver.markup(tree).count('"t-node'), driver.markup(tree).count("t-done")) == (3, 0)
    driver.click(tree, "Next")
    assert "fib(1) returns 1." in driver.text(tree)
    driver.click(tree, "Back", "Back")
    assert "fib(3) calls fib(2)." in driver.text(tree)


def test_a_recursive_process_piles_up_work_and_an_iterative_one_does_not():
    assert "work to do: at most 6" in driver.text(call_tree(recursive, 6))
    assert "work to do: at most 0" in driver.text(call_tree(iterative, 6))


def test_a_cache_prunes_the_tree():
    @functools.cache
    def cached(n):
        return n if n < 2 else cached(n - 1) + cached(n - 2)

    assert "Calls: 25 " in driver.text(call_tree(fib, 6))
    assert "Calls: 7 " in driver.text(call_tree(cached, 6))


def test_the_engine_and_closures_that_share_their_code():
    deal = functools.partial(next, iter([9]))
    assert lines(play_hand, both(stop_at(19), stop_at(15)), (8, 8), 6, deal)[1:4] == [
        "│ both(stop_at(19), stop_at(15))((8, 8), 6) → True",
        "│ │ stop_at(19)((8, 8), 6) → True",
        "│ │ stop_at(15)((8, 8), 6) → True",
    ]


def test_comprehensions_are_no_calls_in_any_python():
    def ways(n):
        return sum(ways(m) for m in range(n)) + len([ways(0) for _ in range(n)])

    assert lines(ways, 1)[:-1] == ["ways(1) → 1", "│ ways(0) → 0", "│ ways(0) → 0  (again)"]


PRIMITIVES = {"abs": abs}


def test_an_environment_goes_by_its_name():
    def value_of(name, env):
        return env[name](-2)

    assert lines(value_of, "abs", PRIMITIVES)[0] == "value_of('abs', PRIMITIVES) → 2"


def test_a_generator_is_drawn_each_time_that_it_is_asked():
    def upwards(n):
        while True:
            yield n
            n += 1

    def two():
        numbers = upwards(5)
        return next(numbers), next(numbers)

    assert lines(two)[1:-1] == ["│ upwards(5) yields 5", "│ upwards(5) yields 6"]
    assert "runs only when it is asked" in lines(upwards, 5)[-1]


def test_an_error_is_shown_and_one_that_is_caught_is_not_the_end():
    def share(n):
        return 1 / n

    def careful():
        try:
            return share(0)
        except ZeroDivisionError:
            return None

    assert lines(careful)[:2] == ["careful() → None", "│ share(0) raises ZeroDivisionError"]
    assert "division by zero" in driver.text(call_tree(share, 0))
    assert "missing 1 required" in driver.text(call_tree(share))


def test_huge_and_endless_runs_are_cut_short():
    def spin():
        while True:
            pass

    assert lines(fib, 15)[-1].endswith("the picture stops there. fib(15) returned 610.")
    assert "more than 40 deep" in driver.text(call_tree(recursive, -1))
    assert "spin() did not return" in driver.text(call_tree(spin))


def test_texts_stay_texts_and_printing_is_kept_in_step():
    def shout(word):
        print(word)
        return word

    tree = call_tree(shout, word="<b>")
    assert "Printed <b>" in driver.text(tree)
    assert "'<b>" not in driver.markup(tree)
    driver.click(tree, "Start")
    assert "Printed" not in driver.text(tree)


def test_a_call_in_place_of_the_function():
    with pytest.raises(UserError, match=r"call_tree\(fib, 5\)"):
        call_tree(fib(5))


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.recursive(st.integers(0, 999), lambda inner: st.lists(inner, max_size=3), max_leaves=12))
def test_every_call_has_a_box_of_its_own(nested):
    counted = []

    def walk(thing):
        counted.append(thing)
        return thing if isinstance(thing, int) else sum(map(walk, thing))

    found = re.findall(
        r'translate\((\S+) (\S+)\)"><rect width="(\S+)"', driver.markup(call_tree(walk, nested))
    )
    boxes = sorted(tuple(map(float, box)) for box in found)
    assert len(boxes) == len(counted)
    assert all(a[1] != b[1] or a[0] + a[2] < b[0] for a, b in combinations(boxes, 2))


def test_names_tell_a_wrapper_from_its_function_and_a_stream_from_its_rest():
    names = {"__name__": "__main__"}
    exec(
        "def memoize(f):\n def remembered(n): return f(n)\n return remembered\n"
        "def upwards(n): return n, lambda: upwards(n + 1)\n"
        "@memoize\ndef second(n): return upwards(n)[1]()[0]",
        names,
    )
    assert lines(names["second"], 1)[:4] == [
        "remembered(1) → 2",
        "│ second(1) → 2",
        "│ │ upwards(1) → (1, λ)",
        "│ │ λ() → (2, λ)",
    ]


def test_an_answer_that_is_named_and_then_returned_leaves_no_work():
    def count_up(n, total):
        if n == 0:
            return total
        result = count_up(n - 1, total + n)
        return result

    assert "work to do: at most 0" in driver.text(call_tree(count_up, 6, 0))


def test_it_can_ask_what_each_call_returns():
    tree = call_tree(recursive, 1)
    driver.control(tree, "Ask first").value = True
    driver.click(tree, "Next")
    assert "What does recursive(0) return?" in driver.text(tree)
    driver.control(tree, "Your answer").value = "<b>"
    assert "You said <b>, but it is 0." in driver.text(tree)
    driver.click(tree, "Next")
    driver.control(tree, "Your answer").value = "1"
    assert "Right: 1." in driver.text(tree)


def test_a_notebook_shows_that_message_without_a_traceback():
    with pytest.raises(UserError) as raised:
        call_tree(fib(5))
    assert raised.value._render_traceback_() == [str(raised.value)]
