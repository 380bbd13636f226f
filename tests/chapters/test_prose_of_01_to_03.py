"""The figures and the worked examples in the text of chapters 1 to 3."""

import traceback
from math import comb
from statistics import NormalDist

import pytest

from tests.chapters.prose import block, names_of, said, table, value_of
from twentyone import hand_total, make_hand, odds
from twentyone.strategies import louis, stop_at


def test_the_hand_that_is_followed_with_a_pencil():
    names, totals = names_of("01"), []

    def noting(hand, opponent_up_card):
        totals.append(hand_total(hand))
        return opponent_up_card > 5

    end = hand_total(value_of(block("01", "hand(10), 9"), names | {"stupid_strategy": noting}))
    assert [int(row[0]) for row in table("01", "Total")] == [*totals, end]
    assert said("01", "The hand ends on {}, and") == end != names["predicted_total"]


def test_the_traceback_is_the_one_that_python_gives():
    code, shown = block("01", "def is_low"), block("01", "Traceback", "text")
    with pytest.raises(TypeError) as caught:
        exec(code, names_of("01"))
    assert shown.endswith(f"TypeError: {caught.value}\n")
    numbers = [frame.lineno for frame in traceback.extract_tb(caught.tb)[1:]]
    arrows = [line for line in shown.splitlines() if line.startswith("---->")]
    assert arrows == [f"----> {number} {code.splitlines()[number - 1]}" for number in numbers]


def test_louiss_table_is_his_strategy():
    [twelve, middle] = [row[1] for row in table("02", "Louis's total")[1:3]]
    below, above = int(twelve.split()[-1]), int(middle.split()[-1])
    for card in range(1, 11):
        assert louis(make_hand(1, 12), card) == (card < below)
        assert louis(make_hand(1, 14), card) == (card > above)


def test_what_louis_wins_and_how_often_he_is_lucky():
    percent = said("02", "Louis wins about {} % of his games")
    for limit in (15, 16, 17):
        assert 100 * odds.win_probability(louis, stop_at(limit)) == pytest.approx(percent, abs=1)
    percent, wins, games, tries = said(
        "02", "wins {} % of its games still wins {} or more of {} about once in {} tries"
    )
    p = percent / 100
    lucky = sum(comb(games, n) * p**n * (1 - p) ** (games - n) for n in range(wins, games + 1))
    assert 1 / lucky == pytest.approx(tries, rel=0.15)


def test_how_many_games_are_enough():
    better, worse = (float(odds.win_probability(stop_at(n), stop_at(16))) for n in (17, 16))
    lead = said("02", "it wins nearly {} more games in a hundred")
    assert lead - 0.5 < 100 * (better - worse) < lead
    games, times = said("02", "about {} games before the result is backwards only one time in {}")
    noise = ((better * (1 - better) + worse * (1 - worse)) / games) ** 0.5
    assert 1 / NormalDist(better - worse, noise).cdf(0) == pytest.approx(times, rel=0.2)


def test_the_facts_about_and_and_or():
    for word in ("and", "or"):
        for left in (0, 3):
            assert said("03", f"`{left} {word} 7` is `{{}}`") == eval(f"{left} {word} 7")


def test_the_faulty_candidate():
    total, given, right = said("03", "For {} it gives {}, where {} is right")
    assert (21 - total, names_of("03")["points_left"](total)) == (given, right)
