"""A run is that of the failing case, in the student's terms. The answers are model-written."""

import re

import pytest

from tests.chapters.worked import verdict_after, worked
from tests.checking.tools import run, verdict_on
from twentyone.checking.catalogue import course
from twentyone.checking.diagnose.trials import rebuilt
from twentyone.checking.diagnose.your_run import with_run
from twentyone.checking.observe import observe
from twentyone.checking.render import verdict_text
from twentyone.exercises import Exercise
from twentyone.support.notebooks import code_of, parsed
from twentyone.support.shipped import shipped_notebooks


def told(name, source):
    return " ".join(verdict_text(verdict_after(name, source, search=True)).split())


def test_a_function_that_is_compared_with_another_is_not_said_to_need_a_call():
    source = """
        def both_works(candidate):
            return candidate(always, always) == always
        """
    assert "never called" not in told("both_works", source)
    source = "def stop_at_17(hand, up):\n    return hand_total == 16 or up * up > 40 - up"
    assert "never called" in told("stop_at_17", source)


def test_a_list_that_ends_in_a_promise_is_not_called_a_stream():
    source = "def stream_take(n, stream):\n    return [stream[i] for i in range(n)]"
    assert "Yours is a stream" not in told("stream_take", source)
    assert "Yours is a stream" in told("stream_take", "def stream_take(n, s):\n    return s[:2]")


def test_advice_on_an_error_in_right_code_quotes_the_line_that_it_is_about():
    source = "def ben(unseen):\n    return lambda hand, up: bust_risk(hand, unseen) < 0.5 - up"
    assert re.search(r"further in, is `[^`]*total \+ card", told("ben", source))


def test_of_several_random_shuffles_the_failing_one_is_shown():
    source = """
        def random_shuffle(deck):
            top, bottom = cut(deck)
            cards = []
            while top and bottom:
                a, b = random.randint(1, 5), random.randint(1, 5)
                cards, top, bottom = cards + list(top[:a] + bottom[:b]), top[a:], bottom[b:]
            return tuple(cards)
        """
    words = told("random_shuffle", source)
    assert f"returns {re.search('yours made (`.*?`)', words)[1]}" in words


def test_the_run_has_the_kind_of_deck_that_the_verdict_is_about():
    source = "def cut(deck):\n    return deck[: len(deck) / 2], deck[len(deck) / 2 :]"
    assert "cut(deck = (1, 2, 3, 4))" in told("cut", source)
    source = "def cut(deck):\n    deck = deck + []\n    return deck[:1], deck[1:]"
    assert "returns `([1], [2, 3, 4])`" in told("cut", source)


def test_an_answer_that_returns_a_library_function_shows_how_it_made_it():
    source = """
        def ben(unseen):
            limit = max(t for t in range(1, 22) if bust_risk(t, unseen) > 0.5)
            return stop_at(limit)
        """
    assert "`limit` becomes `21`" in told("ben", source)


def test_other_answers_take_no_room_unless_there_is_an_error():
    source = """
        def shuffle(deck):
            top, bottom = cut(deck)
            return bottom + top
        """
    verdict = verdict_after("shuffle", source, search=True)
    assert [row["code"] for row in verdict.run["rows"]] == [
        "shuffle(deck = (1, 2, 3, 4))",
        "top, bottom = cut(deck)",
        "return bottom + top",
    ]


@pytest.mark.parametrize(
    ("name", "source", "fact"),
    [
        (
            "both",
            "def both(a, b):\n    return lambda hand, up: a(hand, up) == b(hand, up)",
            "`a` is `a strategy that stays`",
        ),
        (
            "play_hand_finite",
            "def play_hand_finite(strategy, hand, up, deck):\n    return hand, deck[1:]",
            "strategy = function stop_at(17)",
        ),
        (
            "total_from",
            "def total_from(so_far, cards):\n    return first(cards) * 2 if cards else so_far",
            "cards = linked([7])",
        ),
    ],
)
def test_the_checks_stand_ins_are_written_as_what_they_stand_for(name, source, fact):
    words = told(name, source)
    assert fact in words
    assert not re.search(r"Spy|Watched|<int>", words)


def test_the_offer_makes_a_hand_with_its_constructor():
    source = "def louis(hand, up):\n    return hand_total(hand) < 12"
    assert "environment(louis, make_hand(1, 12), 1)" in told("louis", source)


def test_an_endless_loop_is_placed_at_its_heading_wherever_the_clock_stops_it():
    quick = Exercise("add_up", asks="Add.", cases=[(([4, 5],), 9)], seconds=0.1)
    source = """
        def slow(cards):
            return sum(range(500))
        def add_up(cards):
            while True:
                slow(cards)
        """
    verdict = verdict_on(quick, source, search=True)
    assert (verdict.where, verdict.line) == ("Line 4, in `add_up`", "while True:")
    assert "further in" not in verdict.advice


@pytest.mark.parametrize(
    ("name", "source", "heading"),
    [
        ("make_peeking", "def make_peeking(deal):\n    return deal, deal", "(deal = a function)"),
        ("both_works", "def both_works(c):\n    return c is not None", "(c = a function)"),
        (
            "win_probability",
            "def win_probability(player, house):\n    return player((1, 2), 3) / 3",
            "(player = a function, house = a function)",
        ),
    ],
)
def test_a_checks_own_functions_are_not_named(name, source, heading):
    assert name + heading in " ".join(headings(run_of(name, run(worked(name, source)))))


def run_of(name, answers):
    """The run alone, without the search for a cause."""
    exercise = course()[name]
    seen = observe(exercise, answers)
    return with_run(exercise, rebuilt(exercise, answers, seen), seen, course())["run"]


def headings(table):
    return [row["code"] for row in table["rows"] if not row["line"]]


def in_chapter_3a(answer, change=""):
    """The given cell with `first` and `rest` is run as it was handed out, and then the answer."""
    [path] = [path for path in shipped_notebooks() if path.stem == "03a_recursion"]
    [given] = [cell for cell in code_of(parsed(path.read_bytes(), path)) if "def rest(" in cell]
    return run(answer, run(given + change))


@pytest.mark.parametrize(
    ("result", "shown"),
    [
        ("first(cards) * 2", []),
        ("first(cards) + rest(cards)", []),  # the error is in the student's own line
        ("first(cards) + first(rest(cards))", ["first", "first"]),  # it is inside `first`
    ],
)
def test_a_given_cell_takes_rows_only_if_it_holds_the_error(result, shown):
    answers = in_chapter_3a(f"def total_of(cards):\n    return {result} if cards else 0")
    names = [heading.partition("(")[0] for heading in headings(run_of("total_of", answers))]
    assert names == ["total_of", *shown]


def test_a_given_cell_that_was_changed_is_the_students():
    answer = "def total_of(cards):\n    return first(cards) * 2 if cards else 0"
    table = run_of("total_of", in_chapter_3a(answer, "\nmine = 1"))
    assert "first(cards = linked([7]))" in headings(table)


def test_the_offer_has_an_import_only_where_that_is_needed():
    answers = run("def louis(hand, up):\n    return hand_total(hand) < 12")
    call = "run `environment(louis, make_hand(1, 12), 1)`."
    assert run_of("louis", answers)["offer"].endswith(f"import environment`. Then {call}")
    run("from twentyone.widgets import environment", answers)
    assert run_of("louis", answers)["offer"].endswith(f"For the full picture, {call}")
