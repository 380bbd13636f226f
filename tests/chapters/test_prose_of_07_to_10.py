"""The figures and claims in the prose of chapters 7 to 10."""

import ast

import pytest

from tests.chapters.prose import names_of, said, table
from tests.chapters.worked import worked
from tests.checking.tools import run
from twentyone import blackjack, odds
from twentyone.blackjack import Rules, action_values, dealer_totals, house_edge
from twentyone.cards import possible_totals
from twentyone.strategies import both, either, louis, stop_at
from twentyone.variants import best_stop, domino, ochko, pub, simulate


def test_the_prose_on_exact_odds():
    assert round(100 * odds.win_probability(louis, stop_at(16))) == said(
        "07", "about {} in a hundred"
    )
    assert odds.final_totals(louis)[22] < odds.final_totals(stop_at(17))[22] / 2
    assert odds.final_totals(stop_at(16))[22] < 0.5
    most = said("07", "no strategy wins more than {}% of its games")
    assert most - 0.1 < 100 * odds.equilibrium().value < most
    assert said("07", "wins a little under {}%") == said("07", "may win more than {}%") == most
    late, early = said("07", "Turn {} is turn {} again")
    houses = [stop_at(16)]
    for _ in range(late):
        houses.append(odds.best_house_response(odds.best_response(houses[-1])))
    assert houses[-1] != houses[-2]
    assert houses[late] == houses[early]
    for n in (15, 16):
        assert odds.tabulate(odds.best_response(stop_at(n))) == odds.tabulate(stop_at(17))


def test_the_number_of_situations():
    situations = sum(10 for own in range(1, 11) for _ in range(own, 22))
    assert said("07", "That leaves {} situations") == situations
    assert said("07", "so there are 2<sup>{}</sup> strategies") == situations


def test_the_growth_of_the_questions():
    names = names_of("07")
    asked = [names["questions_asked"](names["hand_outcomes"], card) for card in (10, 9, 8)]
    counts = said("07", "asked {} questions about {} different hands")
    assert [len(asked[0]), len(set(asked[0]))] == counts
    assert [len(set(hands)) - counts[1] for hands in asked] == [0, 1, 2]
    assert len(asked[2]) / len(asked[1]) == pytest.approx(2, abs=0.05)
    for row, power in zip(table("07", "Order of growth"), (0, 1, 2), strict=False):
        assert row[3] == ", ".join(f"{n**power:,}" for n in (10, 20, 40))


def test_the_chances_that_are_worked_out_by_hand():
    names = names_of("07")
    assert said("07", "return 1, so the answer is {}.") == names["busts_in_the_end"](16)
    house = {int(row[0]): float(row[1]) for row in table("07", "The house ends on")}
    assert said("07", "that you win, and get {}.") == names["showdown"]({19: 1}, house)
    worth = names["best_chances"](
        {said("07", "Try it by hand, against a house that always ends on {}."): 1}
    )
    for total, _, _, written in table("07", "Total | If you stay"):
        assert ast.literal_eval(written) == pytest.approx(worth[int(total)])
    assert names["worth_of_16_and_15"] == pytest.approx([worth[16], worth[15]])


def test_the_students_figures_are_the_librarys():
    mine, infinite = run(worked("six_to_five_cost")), Rules(decks=None)
    outcomes = mine["dealer_outcomes"](mine["make_dealer"](False), (7,))
    library = action_values(infinite, (10, 2), 7)
    assert mine["stand_value"](12, outcomes) == pytest.approx(library["stand"])
    assert mine["hit_value"]((10, 2), outcomes) == pytest.approx(library["hit"])
    cost = house_edge(Rules(decks=1, natural_pays=1.2)) - house_edge(Rules(decks=1))
    assert mine["six_to_five_cost"](1) == pytest.approx(cost)
    assert cost > 2 * (house_edge(Rules()) - house_edge(Rules(decks=1)))


def test_the_prose_on_blackjack():
    infinite = Rules(decks=None)
    assert round(dealer_totals(infinite, 6)["bust"], 2) == 0.42
    both_bust = 100 * dealer_totals(infinite)["bust"] ** 2
    for sentence in ("happens in almost {} % of the rounds", "loses almost {} % of each stake"):
        assert said("08", sentence) - 0.5 < both_bust < said("08", sentence)
    total, up_card = said("08", "Notice that {}, which feels safe, loses money against a {}.")
    assert action_values(infinite, (10, total - 10), up_card)["stand"] < 0
    spread = said("08", "swings by about {} stakes")
    assert blackjack.simulate(Rules(), 300_000, seed=1).spread == pytest.approx(spread, abs=0.01)


def test_the_prose_on_counting():
    running, decks, true = said("09", "{} with {} decks left is {}.")
    assert running / decks == true
    deck = [min(rank, 10) for rank in range(1, 14)] * 4
    tens = deck.count(10)
    assert said("09", "A fresh deck has {} tens to {} others") == [tens, len(deck) - tens]
    wins = said("09", "a coin that wins {} % of the time")
    assert said("09", "with an advantage of {} %. Now") == wins - (100 - wins)


def test_the_prose_on_ochko():
    assert simulate(ochko, stop_at(17), rounds=4000, seed=1).interval[1] < 0
    stops = best_stop(ochko, rounds=1500, seed=1, totals=range(12, 20))
    assert stops.rivals
    assert stops.edges[stops.best].interval[1] < 0


def test_the_prose_on_dominoes():
    def soft(hand, opponent_up_card):
        return possible_totals(map(domino.values, hand.cards))[0] < 14

    stops = best_stop(domino, rounds=1000, seed=1, totals=range(14, 22))
    collector = either(stop_at(18), soft)
    plain, collects, never_on_21 = (
        simulate(domino, strategy, rounds=4000, seed=2)
        for strategy in (stop_at(stops.best), collector, both(stop_at(21), collector))
    )
    assert stops.best > 17
    assert 0 < plain.interval[0] < plain.interval[1] < collects.interval[0]
    assert never_on_21.gain < collects.gain


def test_the_prose_on_raises():
    def edge(raises):
        seat = pub.Seat(stop_at(16), raise_by=lambda hand, up: 10 * raises(hand))
        return simulate(pub, seat, rounds=3000, seed=1, bank=100)

    def ace_or_chantal(hand):
        return [card.rank for card in hand.cards] == ["A"] or pub.CHANTAL in hand.cards

    assert edge(lambda hand: hand.total in (10, 11)).interval[1] < edge(lambda hand: 0).gain < 0
    assert edge(ace_or_chantal).interval[0] > 0
    ones = sum(pub.values(card) == (1,) for card in pub.DECK)
    assert said("10", "{} of the pub's {} cards count 1") == [ones, len(pub.DECK)]
