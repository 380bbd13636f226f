"""Each rule of domino twenty-one on a stacked set. Tiles are dealt round the table, twice."""

from itertools import combinations, product
from random import Random

import pytest

from tests.variants.tools import Says, Stacked, gains, pieces, takes
from twentyone.cards import possible_totals
from twentyone.strategies import stop_at
from twentyone.variants import domino


def duel(player, banker, hit=None, bankers_hit=None):
    """Each takes just these tiles, unless given a strategy."""
    own, theirs = player.split(), banker.split()
    order = [own[0], theirs[0], own[1], theirs[1], *own[2:], *theirs[2:]]
    seats = [hit or takes(len(own) - 2), bankers_hit or takes(len(theirs) - 2)]
    return domino.play_round(domino.start(), seats, Stacked(" ".join(order)))


def test_what_tiles_count():
    assert len(set(domino.TILES)) == 28
    counts = [domino.values(tile) for tile in pieces("2-5 4-4 0-4 0-0")]
    assert counts == [(7,), (4, 8), (4, 11), (0, 7, 14)]
    assert domino.values((4, 0)) == (4, 11)


def test_a_hand_takes_the_best_of_its_totals():
    totals = possible_totals(map(domino.values, pieces("0-6 4-4 1-1 1-5")))
    assert totals == (17, 18, 21, 22, 24, 25, 28, 29)
    hit = takes(2)
    duel("0-6 4-4 1-1 1-5", "5-6 4-5", hit)
    assert hit.totals[-1] == 21


def test_the_hands_that_total_21_in_plain_pips():
    small = sorted(map(sum, domino.TILES))

    def count(tiles, pips, first):
        if not tiles:
            return pips == 0
        return sum(
            count(tiles - 1, pips - small[n], n + 1)
            for n in range(first, len(small))
            if small[n] * tiles <= pips
        )

    assert [count(tiles, 21, 0) for tiles in range(2, 9)] == [4, 218, 1235, 2314, 1784, 526, 35]


@pytest.mark.parametrize(
    ("player", "banker", "gain"),
    [
        ("5-6 4-5", "4-6 3-6", 4),
        ("4-6 3-6", "5-6 4-5", -2),
        ("1-2 1-3 1-4 3-5", "4-6 3-6", 16),
        ("1-2 1-3 1-4 2-5", "4-6 3-6", -4),  # a tie at 19
        ("1-2 1-3 1-4", "4-6 3-6 1-6", 9),  # the banker is bust
        ("5-6 4-5 1-2", "4-6 3-6 1-6", -3),  # the player was bust first
        ("5-6 4-6", "6-6 4-5", -2),  # a tie at 21
        ("0-0 1-6 3-4", "6-6 4-5", -3),  # 0-0 in any other 21
        ("1-6 2-5 3-4", "0-0 6-6 4-5", -3),  # the banker's unbeatable hand
    ],
)
def test_a_win_gains_n_squared_and_a_loss_costs_n(player, banker, gain):
    events, state = duel(player, banker)
    assert gains(events) == [(0, gain)]
    assert state.money.purses == (gain, -gain)


@pytest.mark.parametrize("hand", ["0-0 5-6 4-6", "5-6 0-0 5-5", "6-6 3-6 0-0", "0-0 6-6 4-5"])
def test_four_hands_beat_everything(hand):
    events, _ = duel(hand, "1-6 2-5 3-4", Says(True))
    assert gains(events) == [(0, 9)]


def test_no_other_hand_of_three_beats_the_bankers_21():
    spare = [tile for tile in domino.TILES if tile not in pieces("1-6 2-5 3-4")]
    winners = [
        hand
        for hand in combinations(spare, 3)
        if duel(" ".join(map(str, hand)), "1-6 2-5 3-4")[1].money.purses[0] > 0
    ]
    assert len(winners) == 4


def test_nine_tiles_are_the_most():
    nine = "0-0 0-1 1-1 0-2 2-2 0-3 1-2 3-3 0-4"
    assert gains(duel(nine, "1-3 1-4", Says(True))[0]) == [(0, 81)]
    events, _ = duel("1-3 1-4", nine, bankers_hit=Says(True))
    assert len(events[-1].table.places[1].cards) == 9


def test_two_tiles_stay_hidden_and_the_others_show():
    player, banker = takes(2), takes(0)
    duel("1-2 1-3 1-4 0-2", "4-6 3-6", player, banker)
    assert [(hand.opponents, shows) for hand, shows in player.shown] == [((((), 2, 0),), 0)] * 3
    hand, shows = banker.shown[0]
    assert (hand.opponents, shows) == (((tuple(pieces("1-4 0-2")), 2, 4),), 14)


def test_the_bank_passes_left_after_each_hand():
    state, rng, bankers = domino.start(3), Random(1), []
    for _ in range(4):
        bankers.append(state.money.banker)
        _, state = domino.play_round(state, [stop_at(17)] * 3, rng)
    assert bankers == [2, 0, 1, 2]


def naive_gain(tiles, player_stop, banker_stop):
    """The game written out again, half-tile by half-tile, for stopping totals below 22."""

    def best(hand):
        ways = [
            [*map(sum, product(*[(half,) if half else (0, 7) for half in (a, b)])), *[a] * (a == b)]
            for a, b in hand
        ]
        totals = set(map(sum, product(*ways)))
        return max(totals & set(range(22)), default=99)

    player, banker, rest = tiles[0:4:2], tiles[1:4:2], iter(tiles[4:])
    for hand, stop in ((player, player_stop), (banker, banker_stop)):
        while best(hand) < stop and len(hand) < 9:
            hand.append(next(rest))
    unbeatable = len(player) == 3 and (0, 0) in player and sum(map(sum, player)) == 21
    wins = best(player) < 22 and (unbeatable or not best(player) <= best(banker) < 22)
    return len(player) ** 2 if wins else -len(player)


def test_rounds_agree_with_a_naive_referee():
    for seed in range(2000):
        stops = (12 + seed % 10, 12 + seed // 10 % 10)
        tiles = list(domino.TILES)
        Random(seed).shuffle(tiles)
        events, _ = domino.play_round(domino.start(), list(map(stop_at, stops)), Random(seed))
        assert gains(events) == [(0, naive_gain(tiles, *stops))]
