"""Whole answers in a beginner's style (model-written), each with the one spot that is its fault."""

import pytest

from tests.chapters.worked import verdict_after
from tests.checking.tools import marked, run, verdict_on
from twentyone.checking.catalogue import course
from twentyone.checking.diagnose.program import program_of
from twentyone.checking.diagnose.trials import VersionTrials
from twentyone.checking.observing import plain, shown
from twentyone.exercises import Exercise

ROWS = [
    (
        "room_left",
        "parameter lost",
        "hand",
        """
        def room_left(hand):
            hand = make_hand(5, 15)
            return 21 - hand_total(hand)
        """,
    ),
    (
        "first_strategy",
        "missing ending",
        "if hand_total(hand) <= 11:",
        """
        def first_strategy(hand, opponent_up_card):
            if hand_total(hand) <= 11:
                return True
            elif hand_total(hand) == 21:
                return False
        """,
    ),
    (
        "test_strategy",
        "indentation",
        "result = twenty_one(player, house)",
        """
        def test_strategy(player, house, n):
            result = twenty_one(player, house)
            count = 0
            for _ in range(n):
                if result == 1:
                    count += 1
            return count
        """,
    ),
    (
        "test_strategy",
        "constant",
        '"player"',
        """
        def test_strategy(player, house, n):
            won = 0
            for _ in range(n):
                winner = twenty_one(player, house)
                if winner == "player":
                    won += 1
            return won
        """,
    ),
    (
        "majority",
        "control",
        "elif",
        """
        def majority(a, b, c):
            def strategy(hand, opponent_up_card):
                count = 0
                if a(hand, opponent_up_card):
                    count += 1
                elif b(hand, opponent_up_card):
                    count += 1
                elif c(hand, opponent_up_card):
                    count += 1
                return count >= 2
            return strategy
        """,
    ),
    (
        "total_of",
        "kind of value",
        "[]",
        """
        def total_of(cards):
            if cards == []:
                return 0
            return first(cards) + total_of(rest(cards))
        """,
    ),
    (
        "total_of",
        "unfinished",
        "rest(cards)",
        """
        def total_of(cards):
            if cards is None:
                return 0
            else:
                return first(cards) + rest(cards)
        """,
    ),
    (
        "map_cards",
        "constant",
        "0",
        """
        def map_cards(change, cards):
            return accumulate(lambda card, others: link(change(card), others), 0, cards)
        """,
    ),
    (
        "make_card",
        "quotes",
        "value",
        """
        def make_card(value, suit):
            return {value: value, suit: suit}
        def card_value(card):
            return card["value"]
        def card_suit(card):
            return card["suit"]
        """,
    ),
    (
        "make_shoe",
        "no copy",
        "cards",
        """
        def make_shoe(cards):
            remaining = cards
            def deal_next():
                card = remaining.pop(0)
                remaining.append(card)
                return card
            return deal_next
        """,
    ),
    (
        "hand_outcomes",
        "carried over",
        "hand",
        """
        def hand_outcomes(strategy, hand, opponent_up_card):
            if hand_total(hand) > 21:
                return {hand_total(hand): 1}
            if strategy(hand, opponent_up_card):
                results = []
                for card in CARDS:
                    hand = hand_add_card(hand, card)
                    results.append(hand_outcomes(strategy, hand, opponent_up_card))
                return blend(results)
            return {hand_total(hand): 1}
        """,
    ),
    (
        "evaluate",
        "arguments",
        "f(args)",
        """
        def evaluate(expression, env):
            if isinstance(expression, str):
                return env[expression]
            elif not isinstance(expression, tuple):
                return expression
            elif expression[0] in SPECIAL_FORMS:
                return SPECIAL_FORMS[expression[0]](expression[1:], env)
            else:
                f = evaluate(expression[0], env)
                args = [evaluate(x, env) for x in expression[1:]]
                return f(args)
        """,
    ),
    ("stop_at_17", "quotes", '"17"', 'def stop_at_17(hand, up): return hand_total(hand) < "17"'),
    (
        "keep_cards",
        "unfinished",
        "rest(cards)",
        """
        def keep_cards(wanted, cards):
            if cards is None:
                return None
            if wanted(first(cards)):
                return link(first(cards), keep_cards(wanted, rest(cards)))
            return rest(cards)
        """,
    ),
    (
        "bust_chance",
        "carried over",
        "total",
        """
        def bust_chance(total):
            n = 0
            for card in range(1, 11):
                total += card
                if total > 21:
                    n += 1
            return n / 10
        """,
    ),
]


@pytest.mark.parametrize(("name", "slip", "text", "answer"), ROWS, ids=[row[0] for row in ROWS])
def test_the_fault_is_marked_and_nothing_else(name, slip, text, answer):
    verdict = verdict_after(name, answer, search=True)
    assert (marked(verdict), verdict.is_proved) == ([(slip, text)], True), verdict.message


def test_a_missing_step_in_a_call_is_not_blamed_on_its_argument_alone():
    cases = [((n,), (2 * n + 1) ** 2) for n in range(2, 9)]
    helpers = "def odd(n): return 2 * n + 1\ndef square(n): return n * n\n"
    answer = "def f(n):\n    assert odd(n)\n    return square(n)"
    verdict = verdict_on(Exercise("f", asks="", cases=cases), helpers + answer, search=True)
    assert marked(verdict) == [("missing step", "square(n)")]


def test_a_repair_that_only_fits_a_hidden_case_is_refused():
    orders = [(1, 2, 3), (3, 1, 2), (2, 3, 1), (9, 5, 7), (4, 8, 6)]
    cases = [(three, sorted(three)[1]) for three in [*orders, (71, 72, 72), (-41, -42, -43)]]
    middle = Exercise("middle", asks="", cases=cases[:5], hidden=cases[5:])
    answer = """
        def middle(a, b, c):
            return [q for q in (a, b, c) if q != max(a, b, c) and q != min(a, b, c)][0]
    """
    verdict = verdict_on(middle, answer, search=True)
    assert (verdict.passed, verdict.spots) == (False, [])


def test_a_test_too_many_is_not_blamed_on_its_comparison():
    size = Exercise("size", asks="", cases=[((tuple(range(n)),), n) for n in range(8)])
    answer = "def size(xs):\n    if xs == ():\n        return 'none'\n    return len(xs)"
    assert [spot["slip"] for spot in verdict_on(size, answer, search=True).spots] == ["empty"]


def test_two_edits_that_undo_each_other_are_no_repair():
    answer = """
        def make_card(value, suit): return str(value) + suit
        def card_value(card): return int(card[0])
        def card_suit(card): return card[1:]
    """
    verdict = verdict_on("make_card", answer, search=True)
    assert (verdict.passed, verdict.spots) == (False, [])


def test_functions_in_a_tuple_are_shown_without_their_addresses():
    assert shown((run, 3)) == "`(a function, 3)`"


def test_one_who_tests_for_the_end_of_the_cards_is_not_told_to():
    answer = "def total_of(cards): return 0 if cards is None else first(cards) + rest(cards)"
    verdict = verdict_after("total_of", answer)
    assert verdict.mistake == "uses None as a card or a result"
    assert "is None" not in verdict.advice
    assert "'int' and 'NoneType'" in verdict.summary


def test_one_who_returns_none_outright_is_not_told_only_of_a_missing_return():
    verdict = verdict_after("total_of", {"return 0": "return None"})
    assert "when it returns that" in verdict.advice


def test_a_deck_that_is_written_out_is_judged_like_one_that_is_worked_out():
    written, worked_out = (
        verdict_on("fresh_deck", f"def fresh_deck(): return {cards} * 4")
        for cards in ("(1, 2, 3, 4, 5, 6, 7, 8, 9, 10)", "tuple(range(1, 11))")
    )
    assert written == worked_out
    assert written.mistake == "out of order"


def test_a_tuple_with_a_function_in_it_is_shown_as_a_tuple():
    verdict = verdict_on("make_monitored", "def make_monitored(s): return s, (0, 0)")
    assert "returns `(<a function>, (0, 0))`" in verdict.summary


def test_a_list_inside_itself_is_read_once_and_one_that_stands_twice_is_read_twice():
    pair, cards = [1, 2], []
    cards += [pair, pair, cards]
    assert plain(cards) == [[1, 2], [1, 2], "a collection inside itself"]


@pytest.mark.parametrize("log", ["[(1, 2)]", "[[1, 2]]"])
def test_a_trial_changes_no_list_of_the_students(log):
    answer = f"log = list({log})\ndef room_left(h):\n    log[0] += (3,)\n    return 0"
    namespace = run(answer)
    program = program_of(["room_left"], namespace)
    result = VersionTrials(course()["room_left"], program).run(
        [p.text for p in program.pieces], 1000
    )
    assert result.outcomes[0].kind == "wrong"
    assert repr(namespace["log"]) == log
