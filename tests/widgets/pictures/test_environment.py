"""The diagrams are held against ones drawn by hand, by the rules of SICP's section 3.2."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.widgets import driver
from twentyone.game import play_hand
from twentyone.strategies import stop_at
from twentyone.widgets import environment

COUNTER = """
def make_counter(count):
    def counter():
        nonlocal count
        count += 1
        return count
    return counter
"""


def notebook(source):
    names = {"__name__": "__main__"}
    exec(source, names)
    return names


def frames(picture):
    """Each frame and object by its heading, with its names as last seen."""
    blocks = re.findall(r"^(\S.*)((?:\n    .*)*)", str(picture), re.M)
    return {title: [row.strip() for row in rows.splitlines()[1:]] for title, rows in blocks}


def drawn(source):
    return frames(environment(notebook(source)["main"]))


def test_two_counters_that_hold_the_same_number_are_told_apart():
    found = drawn(COUNTER + "def main():\n a, b = make_counter(0), make_counter(0)\n a(); a(); b()")
    assert found["f2: make_counter [parent=Global]"][0] == "count = 2"
    assert found["f3: make_counter [parent=Global]"][0] == "count = 1"
    assert [title for title in found if ": counter" in title] == [
        "f4: counter [parent=f2]",
        "f5: counter [parent=f2]",
        "f6: counter [parent=f3]",
    ]


@settings(max_examples=20, deadline=None, derandomize=True)
@given(st.lists(st.integers(0, 2), max_size=6))
def test_counters_made_before_the_call_keep_their_own_frames_and_count_as_usual(turns):
    names = notebook(COUNTER + "def main(a, b, c, turns):\n for n in turns: (a, b, c)[n]()")
    counters = [names["make_counter"](0) for _ in range(3)]
    text = str(environment(names["main"], *counters, turns))
    assert re.findall(r": counter \[parent=f(\d)\]", text) == [str(n + 1) for n in turns]
    assert [counter() - 1 for counter in counters] == [turns.count(n) for n in range(3)]


def test_closures_made_earlier_share_a_frame_and_nest():
    found = drawn("""
def bank(rate):
    def account(money):
        def add(): return money + rate
        def look(): return money
        return add, look
    return account
add, look = bank(2)(100)
def main(): return add(), look()
""")
    assert found["f1: bank [parent=Global]"] == ["rate = 2"]
    assert found["f2: account [parent=f1]"] == ["money = 100"]
    assert {"f4: add [parent=f2]", "f5: look [parent=f2]"} <= set(found)


def test_the_parent_is_where_a_function_was_made_and_not_who_called_it():
    found = drawn("""
def down(n, ask):
    return ask() if n == 0 else down(n - 1, ask if n == 1 else lambda: n)
def main(): return down(2, None)
""")
    assert found["f2: down [parent=Global]"][0] == "n = 2"
    assert found["f5: λ [parent=f2]"] == ["(returns) = 2"]


def test_lambdas_made_in_a_comprehension_share_its_variable():
    found = drawn("def main():\n fs = [lambda: n for n in (1, 2)]\n return fs[0]()")
    assert "n = 2" in found["f1: main [parent=Global]"]
    assert found["f2: λ [parent=f1]"] == ["(returns) = 2"]


def test_a_lambda_that_no_name_holds():
    found = drawn("def main():\n k = 3\n return max([1], key=lambda x: x * k)")
    assert found["f2: λ [parent=f1]"] == ["x = 1", "(returns) = 3"]


def test_one_list_under_two_names_and_an_equal_one():
    rows = drawn("def main():\n a = [1]\n b = a\n c = [1]")["f1: main [parent=Global]"]
    a, b, c = (row.split(" = ")[1] for row in rows[:3])
    assert a == b != c


def test_a_generator_keeps_one_frame():
    found = drawn("""
def upwards(n):
    while True:
        yield n
        n += 1
numbers = upwards(5)
next(numbers)
def main(): return next(numbers), next(numbers)
""")
    assert [title for title in found if "upwards" in title] == [
        "f1: upwards [parent=Global]",
        "#2 generator upwards [frame=f1]",
    ]
    assert found["f1: upwards [parent=Global]"] == ["n = 7"]


def test_the_engine_has_a_global_frame_of_its_own():
    found = frames(environment(play_hand, stop_at(17), (9, 9), 6, lambda: 10))
    assert found["f1: stop_at [parent=strategies.py]"] == ["n = 17"]
    hands = [rows[1] for title, rows in found.items() if "play_hand [parent=game.py]" in title]
    assert hands == ["hand = (9, 9)", "hand = (9, 19)"]


def test_a_frame_goes_when_it_returns_unless_a_closure_holds_it():
    names = notebook(COUNTER + "def main():\n c = make_counter(7)\n c()\n return 0")
    picture = environment(names["main"])
    driver.click(picture, "End", "Back")
    assert "f1 returns 0." in driver.text(picture)
    assert "f2: make_counter" in driver.markup(picture)
    assert "f3: counter" not in driver.markup(picture)


def test_none_of_the_students_code_runs_for_the_pictures_sake():
    names = notebook("""
asked = []
class Shoe:
    def __init__(self): self.cards = [1, 2]
    def __repr__(self): asked.append("repr")
    def __getattr__(self, name): asked.append(name); raise AttributeError(name)
def main():
    ring = [Shoe(), 10 ** 5000]
    ring.append(ring)
    return ring
""")
    assert "cards = #" in str(environment(names["main"]))
    assert names["asked"] == []


def test_errors_and_endless_runs_are_shown():
    for source, word in {
        "def main(): return main()": "more than 30 deep",
        "def main():\n n = 0\n while True: n += 1": "main() did not return",
        "def main(): return nobody": "'nobody' is not defined",
    }.items():
        picture = environment(notebook(source)["main"])
        driver.click(picture, "End")
        assert word in driver.text(picture)


def test_it_can_ask_for_a_parent_and_goes_on_without_an_answer():
    picture = environment(notebook(COUNTER + "def main():\n c = make_counter(7)\n c()")["main"])
    driver.control(picture, "Ask first").value = True
    while "counter() is about to get a new frame" not in driver.text(picture):
        driver.click(picture, "Next")
    driver.click(picture, "Next")
    assert "The answer was f2." in driver.text(picture)
    driver.click(picture, "Back", "B: f1")
    assert "You said f1, but it is f2. The function was made in f2." in driver.text(picture)
