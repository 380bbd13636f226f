"""Wrong answers to the course's exercises that were once told a false cause, or none."""

import pytest

from tests.chapters.worked import verdict_after
from twentyone.exercises import table_of

LADDER = """
def louis(hand, up):
    t = hand_total(hand)
    if t < 12:
        return True
    if t == 12:
        return up < 4
    if t in (13, 14, 15):
        return up > 6
    if t == 16:
        return up != 10
    return False
"""
STOP_AT = "def stop_at(n):\n def strategy(h, up): return hand_total(h) < n\n return strategy\n"

ROWS = [
    ("make_shoe", {"nonlocal": "global"}, "not global", "global place"),
    ("both", "def both(a, b): return lambda h, u: a and b", "never called", "a and b"),
    ("louis", LADDER.replace("up < 4", "up < 3"), None, "up < 3"),
    ("louis", LADDER.replace("up != 10", "t != 10"), None, "t != 10"),
    ("louis", LADDER.replace("in (13, 14, 15)", "== 13 or 14 or 15"), "or constant", "14"),
    ("stop_at", STOP_AT.replace("return strategy", "return stop_at"), "returns itself", "stop_at"),
    ("stop_at", STOP_AT + "stop_at = stop_at(17)", "name reused", "stop_at(17)"),
    ("stop_at_17", "def stop_at_17(hand, up): return sum(hand) < 17", "function", "sum"),
    (
        "stop_at_17",
        "hand = make_hand(5, 9)\ndef stop_at_17(my_hand, up): return hand_total(hand) < 17",
        "stray global",
        "hand",
    ),
    (
        "watch_player",
        """
        def watch_player(strategy):
            def watched(hand, up):
                hits = strategy(hand, up)
                return hits
                print(hand_total(hand), up, "hit" if hits else "stay")
            return watched
        """,
        "unreachable",
        "print",
    ),
    (
        "watch_player",
        """
        def watch_player(strategy):
            def watched(hand, up):
                word = "hit" if (hits := strategy(hand, up)) else "stay"
                print("{hand_total(hand)} against {up}: {word}")
                return hits
            return watched
        """,
        "missing f",
        "{up}",
    ),
    (
        "repeated",
        """
        def repeated(f, n):
            def again(x):
                while n > 0:
                    x = f(x)
                    n -= 1
                return x
            return again
        """,
        "outer variable",
        "n -= 1",
    ),
    (
        "play_hand_finite",
        """
        def play_hand_finite(strategy, hand, up, deck):
            if hand_total(hand) > 21 or not strategy(hand, up):
                return hand, deck
            play_hand_finite(strategy, hand_add_card(hand, deck[0]), up, deck[1:])
        """,
        "dropped result",
        "play_hand_finite(",
    ),
    (
        "blackjack_total",
        "def blackjack_total(cards): return sum(cards) + 10 if is_soft else sum(cards)",
        "never called",
        "is_soft",
    ),
    (
        "is_soft",
        """
        def is_soft(cards):
            for card in cards:
                if card == 1 and sum(cards) <= 11:
                    return True
                else:
                    return False
        """,
        "first turn",
        "return False",
    ),
    ("is_soft", "def is_soft(c): return 1 in c and not sum(c) + 10 > 22", None, "> 22"),
    (
        "true_count_after",
        "def true_count_after(count, decks, seen): return count / (52 * decks - seen) / 52",
        "brackets",
        "/ 52",
    ),
]


@pytest.mark.parametrize(("name", "answer", "slip", "line"), ROWS)
def test_the_true_cause_is_marked(name, answer, slip, line):
    verdict = verdict_after(name, answer, search=True)
    assert len(verdict.spots) == 1, verdict.message
    assert line in verdict.spots[0]["line"], verdict.message
    assert slip in (None, verdict.spots[0]["slip"]), verdict.message


@pytest.mark.parametrize(
    ("name", "answer", "mistake"),
    [
        (
            "stop_at",
            STOP_AT.replace("return strategy", "return stop_at"),
            "returns the outer function",
        ),
        (
            "watch_player",
            "def watch_player(name, s): return lambda h, u: s(h, u)",
            "wrong parameters",
        ),
        (
            "stop_at",
            "def stop_at(n, hand, up): return hand_total(hand) < n",
            "does not make a function",
        ),
    ],
)
def test_a_maker_of_functions_is_told_what_is_wrong_with_it(name, answer, mistake):
    assert verdict_after(name, answer).mistake == mistake


def test_the_own_up_card_is_blamed_only_when_it_is_the_whole_fault():
    own = LADDER.replace("    t =", "    up = hand_up_card(hand)\n    t =")
    assert verdict_after("louis", own).mistake == "own up card for the opponent's"
    assert "own up card for" not in verdict_after("louis", own.replace("> 6", "> 8")).mistake


def test_an_earlier_answer_is_never_edited_to_suit_a_later_one():
    answer = "def is_soft(cards): return 1 in cards and sum(cards) <= 12\n"
    answer += "def blackjack_total(cards): return sum(cards) + 10 * is_soft(cards)"
    assert not verdict_after("blackjack_total", answer, search=True).spots


DONE = """
def repeated(f, n):
    done = 0
    def again(x):
        nonlocal done
        while done < n:
            x = f(x)
            done += 1
        return x
    return again
"""
EARLY = """
def make_shoe(cards):
    i = 0
    def deal_next():
        nonlocal i
        i += 1
        return cards[i % len(cards)]
    return deal_next
"""


@pytest.mark.parametrize(
    ("name", "answer", "words", "lines"),
    [
        (
            "cut",
            "def cut(d):\n mid = len(d) // 2\n return d[:mid], d[mid:]",
            "rounds down",
            ["mid = len(d) // 2"],
        ),
        ("cut", "def cut(d):\n mid = round(len(d) / 2)\n return d[:mid], d[mid:]", "even", []),
        ("repeated", DONE, "count of its own", ["done = 0"]),
        ("make_shoe", EARLY, "", []),
    ],
)
def test_a_named_mistake_has_no_rival_mark_in_another_line(name, answer, words, lines):
    verdict = verdict_after(name, answer, search=True)
    assert verdict.advice, verdict.message
    assert words in verdict.advice
    assert [spot["line"] for spot in verdict.spots] == lines


def test_a_repair_is_found_although_the_judge_uses_what_the_answer_may_not():
    """After an error, the judge first needs the library's `louis` during the search."""
    table_of.cache_clear()
    verdict = verdict_after("louis", LADDER.replace("hand_total(hand)", "hand"), search=True)
    assert verdict.is_proved and verdict.spots[0]["line"].strip() == "t = hand"
