"""Each rule of Ochko on a stacked deck. First cards come from `top`, draws from `bottom`."""

import pytest

from tests.variants.tools import Says, Stacked, gains, of_kind, pieces, takes
from twentyone.strategies import stop_at
from twentyone.variants import ochko
from twentyone.variants.ochko import Seat


def duel(top, bottom, hit, stake=3, **options):
    """One player and the banker, whose own strategy would never draw."""
    seats = [Seat(hit, Says(stake)), Says(False)]
    return ochko.play_round(ochko.start(**options), seats, Stacked(top, bottom))


def test_the_deck_and_its_values():
    assert len(set(ochko.DECK)) == 36
    cards = pieces("6c 7c 8c 9c 10c Jc Qc Kc Ac")
    assert [ochko.values(card) for card in cards] == [(n,) for n in (6, 7, 8, 9, 10, 2, 3, 4, 11)]
    assert [ochko.values(card, True) for card in cards[5:]] == [(8,), (9,), (10,), (11,)]


def test_the_banker_puts_up_the_bank():
    money = ochko.start(4, bank=25).money
    assert (money.purses, money.banker, money.bank) == ((0, 0, 0, -25), 3, 25)


@pytest.mark.parametrize(
    ("top", "bottom", "cards", "gain"),
    [
        ("10c 10d", "9c 8d", 1, 3),  # 19 against 18
        ("10c 10d", "8c 9d", 1, -3),  # 18 against 19
        ("10c 10d", "8c 8d", 1, -3),  # a tie
        ("10c 10d", "8c 6d Jd", 1, -3),  # the banker draws on 16
        ("10c 10d", "8c 7d Jd", 1, 3),  # and stands on 17
        ("6c 10d", "6d 9d", 0, 3),  # one card may stand, and beats a bust
        ("10c 10d", "6c 6h 6d 9d", 2, -3),  # a bust loses, though the banker would have bust
        ("10c Ad", "10h Ah", 1, -3),  # the banker's golden point is no bust
        ("10c Jd", "10h Jc Jh Js Qd", 1, -3),  # the banker's five pictures, 11, beat 20
        ("Jc 10d", "Ac Ah", 2, -3),  # two aces that are not the first two cards
    ],
)
def test_a_duel(top, bottom, cards, gain):
    events, state = duel(top, bottom, takes(cards))
    assert gains(events) == [(0, gain)]
    assert (state.money.purses, state.money.bank) == ((gain, -10), 10 - gain)


@pytest.mark.parametrize(
    ("first", "bottom", "call"),
    [
        ("10c", "Ac", "21"),
        ("Ac", "Ah", "golden point"),
        ("Jc", "Jh Qc Kc Kh", "five pictures"),
        ("8c", "6c 7c", "6-7-8"),
        ("7c", "7h 7s", "7-7-7"),
    ],
)
def test_hands_that_win_at_once(first, bottom, call):
    hit = Says(True)
    events, _ = duel(f"{first} 10d", bottom, hit)
    player, banker = events[-1].table.places
    assert (gains(events), player.call) == ([(0, 3)], call)
    assert len(hit.shown) == len(bottom.split())
    assert len(banker.cards) == 1


def test_five_pictures_beside_another_card_are_an_ordinary_hand():
    events, _ = duel("6c 10d", "Jc Jh Js Jd Qc 9d", takes(5))  # 17 against 19
    assert gains(events) == [(0, -3)]


def test_high_pictures():
    assert gains(duel("Kc 10d", "Qc 8d", takes(1), high_pictures=True)[0]) == [(0, 3)]  # 19 to 18
    assert gains(duel("Kc 10d", "Qc 8d", takes(1))[0]) == [(0, -3)]  # 7 to 18


@pytest.mark.parametrize(
    ("top", "bottom", "cards", "stake", "gain"),
    [
        ("8c 10d", "6c 7c", 2, 3, 9),
        ("7c 10d", "7h 7s", 2, 3, 9),
        ("7c 10d", "7h 7s", 2, 4, 10),  # 12 is due, and the bank holds 10
        ("9c 10d", "6h 6s", 2, 3, 3),  # any other 21
        ("9c 6d", "7d 8d", 0, 3, -9),  # the banker's
    ],
)
def test_a_bonus_of_two_stakes(top, bottom, cards, stake, gain):
    assert gains(duel(top, bottom, takes(cards), stake, bonus=2)[0]) == [(0, gain)]


def test_a_stake_is_cut_to_the_bank_and_an_empty_bank_ends_the_round_and_passes_left():
    second = Says(True)
    seats = [Seat(takes(1), Says(99)), second, second]
    events, state = ochko.play_round(ochko.start(3), seats, Stacked("10c 6c 6d", "Ac"))
    assert gains(events) == [(0, 10)]
    assert not second.shown
    assert (state.money.banker, state.money.bank, state.money.purses) == (0, 10, (0, 0, -10))


def test_play_starts_at_the_bankers_left_and_each_player_meets_a_new_hand():
    state = ochko.start(3)
    state = state._replace(money=state.money._replace(banker=1))
    hit = Says(True, False, True, False)
    # Seat 2 holds 10 + 8 against 10 + 9; then seat 0 holds 10 + 8 against 9 + 8.
    events, _ = ochko.play_round(state, [hit] * 3, Stacked("10c 10h 10d 9s", "8c 9d 8h 8s"))
    assert gains(events) == [(2, -1), (0, 1)]
    assert [up_card for _, up_card in hit.shown] == [10, 10, 9, 9]


def with_bank(state, bank):
    return state._replace(money=state.money._replace(bank=bank))


@pytest.mark.parametrize(("bank", "stuk"), [(28, False), (29, True), (40, True)])
def test_stuk_is_called_when_the_bank_has_tripled(bank, stuk):
    state = with_bank(ochko.start(), bank)
    events, state = ochko.play_round(state, [takes(0)] * 2, Stacked("6c 10d", "9d"))
    assert (state.stuk, state.money.banker) == (stuk, 1)
    assert of_kind(events, "stuk") == [(1, bank + 1)] * stuk


def last_round(bottom, *backs, bonus=0):
    """The first two players lose 1 each, which makes the bank 32; the third stakes 20."""
    state = with_bank(ochko.start(4, bonus=bonus), 30)._replace(stuk=True)
    seats = [*(Seat(takes(0), back=back) for back in backs), Seat(takes(2), Says(20)), takes(0)]
    return ochko.play_round(state, seats, Stacked("6c 6h 7c 10d 10h 10s", f"9d 9h {bottom}"))


def test_after_the_last_round_the_banker_keeps_the_rest_and_the_bank_passes_left():
    events, state = last_round("8c 9c", Says(0), Says(0))
    assert of_kind(events, "cashes") == [(3, 52)]
    assert state.money.purses == (-11, -1, -20, 42)
    assert (state.money.banker, state.money.bank, state.stuk) == (0, 10, False)


def test_others_lose_with_the_last_player():
    events, _ = last_round("8c 9c", Says(5), Says(0))
    assert gains(events)[2:] == [(2, -20), (0, -5)]


def test_others_win_with_the_last_player_as_far_as_the_bank_covers():
    events, state = last_round("7h 7s", Says(5), Says(99))
    assert gains(events)[2:] == [(2, 20), (0, 5), (1, 7)]
    assert state.money.banker == 0  # it passes once, though it is both empty and at its end


def test_a_bonus_never_takes_the_money_that_covers_a_backer():
    events, _ = last_round("7h 7s", Says(5), Says(4), bonus=1)
    assert gains(events)[2:] == [(2, 23), (0, 5), (1, 4)]


def test_nobody_backs_in_an_ordinary_round():
    back = Says(1)
    ochko.play_round(ochko.start(3), [Seat(stop_at(15), back=back)] * 3, Stacked(""))
    assert not back.shown
