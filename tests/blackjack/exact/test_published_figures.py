"""Figures from outside: the edges are from Eric Farmer's and Hugues Hoppe's calculators."""

from fractions import Fraction

import pytest

from twentyone.blackjack import (
    Rules,
    aces_jackpot,
    basic_strategy,
    count_index,
    dealer_totals,
    exactly_13,
    house_edge,
    over_13,
    perfect_pairs,
    side_bet_edge,
    suited,
    under_13,
)

LATE = Rules(surrender="late")
LATE_H17 = LATE.replace(hits_soft_17=True)


@pytest.mark.parametrize(
    ("rules", "percent"),
    [
        (Rules(decks=None), 0.511734),
        (LATE_H17.replace(decks=None), 0.629427),
        (LATE.replace(decks=1), -0.203982),
        (LATE_H17.replace(decks=2), 0.314283),
        (Rules(), 0.402870),
        (LATE, 0.330268),
        (LATE.replace(resplit_aces=True), 0.261401),
        (LATE_H17.replace(decks=8), 0.553002),
        (LATE_H17.replace(decks=8, double_after_split=False), 0.697208),
        (LATE_H17.replace(decks=8, natural_pays=1.2), 1.910986),
    ],
    ids=str,
)
def test_house_edge_to_the_last_published_digit(rules, percent):
    assert 100 * house_edge(rules) == pytest.approx(percent, abs=5.1e-7)


def test_the_dealers_final_total():
    published = {17: 0.145126, 18: 0.139497, 19: 0.133464, 20: 0.180252, 21: 0.072731}
    published |= {"natural": 0.047337, "bust": 0.281593}
    assert dealer_totals(Rules(decks=None)) == pytest.approx(published, abs=5.1e-7)


# The card that is sold for four to eight decks, S17, with late surrender.
PRINTED_CARD = """
          Hard  2  3  4  5  6  7  8  9  10 A
           5-8  H  H  H  H  H  H  H  H  H  H
             9  H  Dh Dh Dh Dh H  H  H  H  H
            10  Dh Dh Dh Dh Dh Dh Dh Dh H  H
            11  Dh Dh Dh Dh Dh Dh Dh Dh Dh H
            12  H  H  S  S  S  H  H  H  H  H
            13  S  S  S  S  S  H  H  H  H  H
            14  S  S  S  S  S  H  H  H  H  H
            15  S  S  S  S  S  H  H  H  Rh H
            16  S  S  S  S  S  H  H  Rh Rh Rh
         17-19  S  S  S  S  S  S  S  S  S  S

          Soft  2  3  4  5  6  7  8  9  10 A
           A,2  H  H  H  Dh Dh H  H  H  H  H
           A,3  H  H  H  Dh Dh H  H  H  H  H
           A,4  H  H  Dh Dh Dh H  H  H  H  H
           A,5  H  H  Dh Dh Dh H  H  H  H  H
           A,6  H  Dh Dh Dh Dh H  H  H  H  H
           A,7  S  Ds Ds Ds Ds S  S  H  H  H
           A,8  S  S  S  S  S  S  S  S  S  S
           A,9  S  S  S  S  S  S  S  S  S  S

         Pairs  2  3  4  5  6  7  8  9  10 A
           2,2  P  P  P  P  P  P  H  H  H  H
           3,3  P  P  P  P  P  P  H  H  H  H
           4,4  H  H  H  P  P  H  H  H  H  H
           5,5  Dh Dh Dh Dh Dh Dh Dh Dh H  H
           6,6  P  P  P  P  P  H  H  H  H  H
           7,7  P  P  P  P  P  P  H  H  H  H
           8,8  P  P  P  P  P  P  P  P  P  P
           9,9  P  P  P  P  P  S  P  P  S  S
         10,10  S  S  S  S  S  S  S  S  S  S
           A,A  P  P  P  P  P  P  P  P  P  P
"""


@pytest.mark.parametrize("decks", [4, 6, 8])
def test_the_chart_is_the_printed_card(decks):
    assert str(basic_strategy(LATE.replace(decks=decks))).startswith(PRINTED_CARD[1:])


def test_the_infinite_shoes_chart_differs_in_two_cells():
    expected = basic_strategy(LATE).chart
    expected["Soft"]["A,2"][5] = expected["Soft"]["A,4"][4] = "H"
    assert basic_strategy(LATE.replace(decks=None)).chart == expected != basic_strategy(LATE).chart


@pytest.mark.parametrize(
    ("decks", "bet", "percent"),
    [
        (8, perfect_pairs(), "4.0964"),
        (8, perfect_pairs(perfect=30, coloured=10, mixed=5), "3.3735"),
        (8, perfect_pairs(perfect=25, coloured=15, mixed=5), "2.1687"),
        (6, over_13(), "6.555"),
        (6, under_13(), "10.067"),
    ],
)
def test_side_bets(decks, bet, percent):
    edge = 100 * side_bet_edge(Rules(decks=decks), bet)
    assert round(edge, len(percent.partition(".")[2])) == Fraction(percent)


def test_side_bets_worked_by_hand():
    one_deck, infinite = Rules(decks=1), Rules(decks=None)
    assert side_bet_edge(one_deck, suited(3)) == 1 - 4 * Fraction(12, 51)
    assert side_bet_edge(infinite, suited(3)) == 0
    # 3 with a ten is 4 ways in 169, 4-9, 5-8 and 6-7 one each, and each in either order.
    assert side_bet_edge(infinite, exactly_13(10)) == 1 - 11 * Fraction(14, 169)
    # Of 270,725 sets of four cards, 6 * 1128 have two aces, 4 * 48 three, and one has four.
    back = 6 * 1128 * 21 + 4 * 48 * 101 + 1001
    assert side_bet_edge(one_deck, aces_jackpot()) == 1 - Fraction(back, 270_725)
    # Of 13**4 ways, four aces are of one colour one time in eight.
    back = 6 * 144 * 21 + 4 * 12 * 101 + Fraction(7 * 1001 + 20_001, 8)
    assert side_bet_edge(infinite, aces_jackpot()) == 1 - back / 13**4


# Don Schlesinger's Illustrious 18, but for insurance.
STAND_FROM = {(16, 10): 0, (15, 10): 4, (16, 9): 5, (13, 2): -1, (13, 3): -2}
STAND_FROM |= {(12, 2): 3, (12, 3): 2, (12, 4): 0, (12, 5): -2, (12, 6): -1}
DOUBLE_FROM = {(11, 1): 1, (10, 10): 4, (10, 1): 4, (9, 2): 1, (9, 7): 3}


@pytest.mark.parametrize(
    ("play", "index"),
    [
        *(((*cell, "stand", "hit"), index) for cell, index in STAND_FROM.items()),
        *(((*cell, "double", "hit"), index) for cell, index in DOUBLE_FROM.items()),
        (([10, 10], 5, "split", "stand"), 5),
        (([10, 10], 6, "split", "stand"), 4),
    ],
    ids=str,
)
def test_the_illustrious_18(play, index):
    assert count_index(Rules(), *play) == pytest.approx(index, abs=1)
