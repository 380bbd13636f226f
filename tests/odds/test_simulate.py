"""Simulation deals real cards, repeats by seed, and is honest where there is no table.

Every run is seeded, so the statistical bounds cannot fail by chance on one day and not another.
"""

import itertools
import random
import statistics

import numpy as np
import pytest
from scipy.stats import binomtest

from tests.odds.naive import random_strategy
from twentyone import ask_hit, hand_total, make_new_hand, play_hand, stupid_strategy
from twentyone.odds import Mixed, dealing, running_estimate, simulate, simulation, tabulate
from twentyone.odds import win_probability as exact
from twentyone.odds.simulation import Estimate
from twentyone.strategies import louis, stop_at
from twentyone.support.errors import UserError


def deviations_off(estimate, chance):
    return abs(estimate.rate - chance) / (chance * (1 - chance) / estimate.games) ** 0.5


@pytest.mark.parametrize(
    ("player", "house"),
    [
        (stop_at(16), stop_at(15)),
        (louis, stupid_strategy),
        (stupid_strategy, louis),
        (stop_at(1), stop_at(1)),
        (stop_at(21), stop_at(21)),
        (random_strategy(1), random_strategy(2)),
        (random_strategy(3, mixed=True), random_strategy(4, mixed=True)),
    ],
)
def test_estimates_agree_with_the_exact_odds(player, house):
    estimate = simulate(player, house, 2_000_003, seed=1)
    assert estimate.games == 2_000_003
    assert deviations_off(estimate, float(exact(player, house))) < 4


def test_certain_results():
    assert simulate(stop_at(22), stop_at(22), 5000, seed=1).wins == 0
    assert simulate(stop_at(1), stop_at(22), 5000, seed=1).wins == 5000


@pytest.mark.parametrize("is_house", [False, True])
def test_a_look_up_ends_where_the_engine_does_on_the_same_cards(is_house):
    strategy, rng = random_strategy(6), random.Random(1)
    seat = dealing.FastSeat(tabulate(strategy), is_house=is_house)
    for deal in rng.sample(range(10**6), 3000):
        player_card, house_card, *cards = (int(digit) + 1 for digit in f"{deal:06}")
        own, other = (house_card, player_card) if is_house else (player_card, house_card)
        try:
            end = hand_total(play_hand(strategy, make_new_hand(own), other, iter(cards).__next__))
        except StopIteration:
            assert seat.opening[deal] == dealing.OPEN + own + sum(cards)
        else:
            assert seat.opening[deal] == (end if end <= 21 else 0)


def test_games_are_independent_and_the_interval_covers():
    run = list(running_estimate(louis, stop_at(16), 10**6, seed=2))
    scores = [
        (b.wins - a.wins - (n := b.games - a.games) * 0.35752261) / (n * 0.2297) ** 0.5
        for a, b in itertools.pairwise(run)
    ]
    assert statistics.pstdev(scores) == pytest.approx(1, abs=0.15)
    low, high = run[-1].interval
    assert low < 0.35752261 < high


@pytest.mark.parametrize(("wins", "games"), [(0, 1), (1, 1), (3, 10), (0, 50), (4321, 10_000)])
def test_the_interval_is_wilsons(wins, games):
    expected = binomtest(wins, games).proportion_ci(method="wilson")
    assert Estimate(wins, games).interval == pytest.approx(tuple(expected), abs=1e-12)


def coin(hand, up):
    return hand_total(hand) < 15 + 3 * random.random()


def numpy_coin(hand, up):
    return hand_total(hand) < 15 + 3 * np.random.random()


@pytest.mark.parametrize("player", [louis, random_strategy(1, mixed=True), coin, numpy_coin])
def test_a_seed_repeats_a_run_and_leaves_random_alone(player):
    before = random.getstate()
    runs = [simulate(player, louis, 3000, seed=seed).wins for seed in (5, 5, 6, 7)]
    assert runs[0] == runs[1]
    assert len(set(runs)) > 1
    assert random.getstate() == before


def test_without_a_seed_random_decides():
    random.seed(1)
    first, second = (simulate(louis, louis, 100_000) for _ in range(2))
    random.seed(1)
    assert simulate(louis, louis, 100_000) == first != second


def test_a_random_strategy_is_played_call_by_call():
    same = Mixed(lambda hand, up: min(max((18 - hand_total(hand)) / 3, 0), 1))
    assert deviations_off(simulate(coin, louis, 20_000, seed=1), float(exact(same, louis))) < 4


def test_a_stateful_strategy_is_played_call_by_call():
    games = itertools.count()
    suicidal = False

    def throws_every_other_game(hand, up):
        nonlocal suicidal
        if hand[0] == hand[1]:
            suicidal = next(games) % 2
        return suicidal

    assert simulate(throws_every_other_game, stop_at(22), 1000, seed=1).wins == 500


def test_a_person_is_asked_only_in_real_games(monkeypatch):
    questions = []
    monkeypatch.setattr("builtins.input", lambda question: questions.append(question) or "n")
    assert simulate(ask_hit, stop_at(22), 3, seed=1).wins == len(questions) == 3


def test_an_error_surfaces_only_if_a_game_meets_it():
    assert simulate(lambda hand, up: 1 / (21 - hand[1]) < 0, stop_at(22), 50, seed=1).wins == 50
    with pytest.raises(ZeroDivisionError):
        simulate(lambda hand, up: 1 / 0, louis, 50)


def test_an_interrupt_returns_the_games_so_far(monkeypatch, capsys):
    batches = iter([100, 200])

    def dealer(self, games):
        if (wins := next(batches, None)) is None:
            raise KeyboardInterrupt
        return wins

    monkeypatch.setattr(dealing.Dealer, "__call__", dealer)
    assert simulate(louis, louis, 10**15) == (300, 2 * simulation._TABLE_BATCH)
    assert "Stopped after" in capsys.readouterr().err
    with pytest.raises(KeyboardInterrupt):  # with nothing played there is nothing to return
        simulate(louis, louis, 10)


def test_a_long_run_shows_progress_unless_told_not_to(monkeypatch, capsys):
    monkeypatch.setattr(simulation, "_PATIENCE", -1)
    quiet = simulate(louis, louis, 200_000, seed=1, progress=False)
    assert capsys.readouterr().err == ""
    assert simulate(louis, louis, 200_000, seed=1) == quiet
    assert "/200k" in capsys.readouterr().err


def test_a_running_estimate_starts_game_by_game_and_ends_on_the_last():
    run = list(running_estimate(louis, louis, 1e4, seed=1))
    assert [estimate.games for estimate in run[:3]] == [1, 2, 3]
    assert run[-1].games == 10_000
    assert all(0 <= b.wins - a.wins <= b.games - a.games for a, b in itertools.pairwise(run))


@pytest.mark.parametrize("games", [0, -5, 2.5, "100", None, float("nan"), float("inf")])
def test_a_bad_number_of_games(games):
    with pytest.raises(UserError, match="whole number"):
        simulate(louis, louis, games)


def test_other_bad_arguments():
    with pytest.raises(UserError, match="seed"):
        simulate(louis, louis, 10, seed="x")
    with pytest.raises(UserError, match="must be a function"):
        simulate(louis, 16, 10)
    with pytest.raises(UserError, match=r"stop_at\(16\)"):
        simulate(stop_at, louis, 10)


def test_an_estimate_reads_as_a_sentence():
    assert str(Estimate(3, 10)) == "3 of 10 games won: 30.0% (95% interval 10.8% to 60.3%)"
