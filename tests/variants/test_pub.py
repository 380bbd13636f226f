"""Each rule of pub twenty-one on a stacked deck: the players' first cards, the banker's, draws."""

import pytest

from tests.variants.tools import Says, Stacked, gains, of_kind, pieces, takes
from twentyone.strategies import stop_at
from twentyone.variants import pub


def seat(cards=0, stake=3, **decisions):
    return pub.Seat(takes(cards), Says(stake), **{"swap": Says(False), **decisions})


def play(deck, *seats, back_pass=False):
    state = pub.start(len(seats))._replace(back_pass=back_pass)
    return pub.play_round(state, seats, Stacked(deck))


def test_the_deck_and_its_values():
    assert len(set(pub.DECK)) == 32
    cards = pieces("7c 8h 9c 10c Jc Qc Kh Ac")
    assert [pub.values(card) for card in cards] == [(n,) for n in (7, 8, 9, 10, 1, 1, 1, 11)]
    assert pub.values(*pieces("7h")) == (1, 7, 10, 11)


@pytest.mark.parametrize(
    ("others", "total"),
    [("10c", 21), ("Ac", 21), ("7c 7d", 21), ("10c 10d", 21), ("8c", 19), ("9c 7c", 17)],
)
def test_chantal_counts_as_suits_her_holder(others, total):
    player = seat(len(others.split()))
    play(f"7h Jd {others}", player, seat())
    assert player.hit.totals[-1] == total


@pytest.mark.parametrize(
    ("deck", "player", "banker", "gain"),
    [
        ("10c 10d 9c 8d", 1, 1, 3),
        ("10c 10d 8c 9d", 1, 1, -3),
        ("10c 10d 8c 8d", 1, 1, -3),  # a tie
        ("10c 10d Ac Ad", 1, 1, -3),  # at 21 too
        ("9c 8d", 0, 0, 3),  # the banker is free to stop on 8
        ("Jc 10d 10h 9d", 0, 2, 3),  # and to draw on 20
        ("10c 10d 9c 8c 9d 8d", 2, 2, -3),  # a bust loses at once
        ("Ac 10d Ah Ad", 5, 1, 3),  # a Royal wins at once
        ("Jc 10d Ac Ah", 2, 0, -3),  # two aces after a jack are 23
        ("Ac 10d 7h Ad", 1, 1, -3),  # an ace with Chantal is a plain 21
    ],
)
def test_one_player_against_the_banker(deck, player, banker, gain):
    events, state = play(deck, seat(player), seat(banker))
    assert gains(events) == [(0, gain)]
    assert state.money.bank == 10 - gain


def test_the_banker_plays_once_against_all():
    banker = seat(1)
    events, _ = play("10c 10h 10d 9c 7c 8d", seat(1, 2), seat(1, 4), banker)  # 19, 17 against 18
    assert gains(events) == [(0, 2), (1, -4)]
    assert banker.hit.totals == [10, 18]
    assert banker.hit.shown[0][1] == 9  # the most that a player has face up


def test_the_bankers_royal_takes_every_stake():
    events, _ = play("10c Jc Ad Ac Ah", seat(1, 2), seat(0, 4), seat(5))
    assert gains(events) == [(0, -2), (1, -4)]


def test_the_banker_does_not_draw_when_nobody_is_left():
    banker = seat(1)
    play("10c 10d 9c 8c", seat(2), banker)
    assert not banker.hit.shown


def test_a_raise_comes_before_each_further_card_up_to_the_bank():
    raise_by = Says(2, 0, 99, 1)
    events, _ = play("Jc 10d Qc Kc 9c 8c", seat(4, raise_by=raise_by), seat())
    assert raise_by.totals == [1, 2, 3]  # and then the bank is covered
    assert of_kind(events, "raises") == [(0, 2), (0, 5)]
    assert gains(events) == [(0, 10)]


def test_standing_stakes_together_stay_within_the_bank():
    events, _ = play("9c 9d 9h 10d", seat(0, 7), seat(0, 7), seat(0, 7), seat())
    assert of_kind(events, "stakes") == [(0, 7), (1, 3)]
    assert of_kind(events, "sits out") == [(2, 0)]


@pytest.mark.parametrize(
    ("first", "draws", "hits", "offers"),
    [
        ("7c", "9c", 0, ["7c"]),
        ("7c", "7d 7s 9c", 0, ["7c", "7d", "7s"]),  # repeatedly
        ("7c", "8c 9c", 0, ["7c", "8c"]),  # an 8 in exchange for a 7
        ("7c", "8c 8d", 0, ["7c", "8c"]),  # but not one in exchange for an 8
        ("7c", "8c 7d 8d 9c", 0, ["7c", "8c", "7d", "8d"]),
        ("8c", "", 0, []),  # nor one that was dealt
        ("8c", "7c 8d", 1, ["8c 7c"]),  # nor one in exchange for a 15
        ("8c", "7c 7d 9c", 1, ["8c 7c", "7d"]),
        ("Jc", "7c", 1, []),  # a 7 that is not the first card
        ("7h", "", 0, []),  # Chantal is no 7
        ("7c", "7h", 0, ["7c"]),
        ("7h", "8c 9c", 1, ["7h 8c"]),  # but makes a 15
        ("7h", "Jc Qc Kc Jh 9c", 4, ["7h Jc Qc Kc Jh"]),  # as an 11 too
        ("Jc", "Qc Kc Jh Qh 9c", 4, ["Jc Qc Kc Jh Qh"]),
        ("Jc", "Qc Kc Jh", 3, []),
        ("9c", "Jc Qc Kc Jh Qh", 5, []),  # five pictures that are not the first five cards
    ],
)
@pytest.mark.parametrize("who", ["player", "banker"])
def test_what_may_be_swapped(first, draws, hits, offers, who):
    swapper = seat(hits, swap=Says(True))
    if who == "player":
        play(f"{first} 10d {draws}", swapper, seat())
    else:
        play(f"10d {first} {draws}", seat(), swapper)
    assert [list(hand.cards) for hand, _ in swapper.swap.shown] == list(map(pieces, offers))


def test_the_stake_stays_through_a_swap_and_a_royal_may_follow():
    player = seat(2, raise_by=Says(2, 0), swap=Says(True))
    assert gains(play("8c 10d 7c Ac Ah", player, seat())[0]) == [(0, 5)]


def test_a_bare_strategy_swaps_a_15_but_keeps_chantals_19():
    assert of_kind(play("8c 10d 7c 9c", stop_at(9), seat())[0], "swaps") == [(0, 0)]
    assert of_kind(play("8c 10d 7h", stop_at(9), seat())[0], "swaps") == []


@pytest.mark.parametrize("back_pass", [False, True])
@pytest.mark.parametrize(("takes_it", "banker"), [(True, 1), (False, 2)])
def test_whoever_wins_the_last_of_the_bank_takes_it_or_hands_it_on(takes_it, banker, back_pass):
    seats = seat(0, 6), seat(0, 4, take_bank=Says(takes_it)), seat(0), seat()
    _, state = play("10c 10h 10s 8d", *seats, back_pass=back_pass)
    assert (state.money.banker, state.money.bank, state.back_pass) == (banker, 10, False)


def test_a_royal_can_win_the_last_of_the_bank():
    _, state = play("10c Ac 9d 9c 8c Ah", seat(2, 1), seat(1, 99), seat())
    assert (state.money.banker, state.money.purses) == (1, (-1, 1, -10))


@pytest.mark.parametrize("first", ["Kh", "8d"])
def test_the_bankers_card_ends_nothing_without_a_back_pass(first):
    events, state = play(f"10c {first}", seat(), seat())
    assert (gains(events), state.money.banker) == ([(0, 3)], 1)


def test_the_back_pass_is_announced_once_and_goes_on():
    banker = seat(back_pass=Says(True, False))
    player = seat()
    events, state = play("10c Kd", player, banker)
    assert of_kind(events, "back pass") == [(1, 0)]
    assert player.hit.shown[0][1] == 1  # the banker's card lies face up
    _, state = pub.play_round(state, [player, banker], Stacked("10c 9d"))
    assert (state.back_pass, state.money.banker, len(banker.back_pass.shown)) == (True, 1, 1)


def test_the_king_of_hearts_ends_the_back_pass_with_no_bets():
    player = seat()
    events, state = play("10c Kh", player, seat(back_pass=Says(True)))
    assert not player.stake.shown
    assert of_kind(events, "cashes") == [(1, 10)]
    assert (state.money.banker, state.money.purses, state.back_pass) == (0, (-10, 0), False)


def test_an_eight_gives_one_final_round():
    events, state = play("10c 8s", seat(), seat(), back_pass=True)
    assert (gains(events), of_kind(events, "cashes")) == ([(0, 3)], [(1, 7)])
    assert (state.money.banker, state.back_pass) == (0, False)


@pytest.mark.parametrize(
    ("deck", "hits", "ends"),
    [("10c 7d 8d", 0, False), ("10c 7d Kh", 0, False), ("10c 8d 7d 9d", 1, True)],
)
def test_it_is_the_bankers_card_as_dealt_that_counts(deck, hits, ends):
    events, state = play(deck, seat(), seat(hits, swap=Says(True, False)), back_pass=True)
    assert of_kind(events, "swaps") == [(1, 0)]
    assert state.back_pass != ends


@pytest.mark.parametrize(("bank", "announces"), [(19, False), (20, True)])
def test_a_bare_strategy_announces_when_the_bank_has_doubled(bank, announces):
    state = pub.State(pub.start().money._replace(bank=bank))
    assert pub.play_round(state, [stop_at(9)] * 2, Stacked("10c 9d"))[1].back_pass == announces
