import pytest
from hypothesis import given
from hypothesis import strategies as st

from twentyone import make_hand, twenty_one
from twentyone.decks import fresh_deck, shuffle
from twentyone.finite import (
    deck_games,
    play_deck,
    play_deck_counting,
    play_hand_finite,
    twenty_one_finite,
)
from twentyone.strategies import louis, stop_at

DECKS = st.lists(st.integers(1, 10), max_size=30)
STRATEGIES = st.sampled_from([louis, stop_at(0), stop_at(16), stop_at(17), stop_at(22)])


@pytest.mark.parametrize(("shuffles", "score"), [(0, (2, 6)), (1, (4, 7)), (2, (1, 7))])
def test_known_decks(shuffles, score):
    deck = fresh_deck()
    for _ in range(shuffles):
        deck = shuffle(deck)
    assert play_deck(stop_at(16), stop_at(17), deck) == score


@pytest.mark.parametrize(
    ("deck", "outcome"),
    [
        ([7, 3], ((10, 17), (3,))),
        ([7], ((10, 17), ())),
        ([5, 9, 3], ((10, 24), (3,))),
        ([5], (None, ())),
    ],
)
def test_a_hand_runs_out_only_when_it_needs_a_card(deck, outcome):
    assert play_hand_finite(stop_at(17), make_hand(10, 10), 5, deck) == outcome


def test_no_game_starts_on_an_empty_deck_but_one_starts_on_a_single_card():
    assert play_deck(louis, louis, []) == (0, 0)
    assert play_deck(louis, louis, [4]) == (1, 1)


@given(STRATEGIES, STRATEGIES, DECKS)
def test_a_game_is_the_engines_game_dealt_from_the_deck(player, house, deck):
    cards = iter(deck)
    try:
        expected = twenty_one(player, house, cards.__next__), tuple(cards)
    except StopIteration:
        expected = 1, ()
    assert twenty_one_finite(player, house, deck) == expected


def test_a_win_on_the_last_card_is_earned():
    [earned] = deck_games(lambda unseen: stop_at(17), stop_at(17), [10, 10, 9, 8])
    [free] = deck_games(lambda unseen: stop_at(17), stop_at(17), [10, 10, 9, 2])
    assert (earned, free) == ((1, (), False), (1, (), True))


def test_a_counter_learns_which_cards_are_left_but_not_their_order():
    shown = []

    def counter(unseen):
        shown.append(unseen)
        return stop_at(0)

    assert play_deck_counting(counter, stop_at(0), [3, 9, 8, 2]) == (1, 2)
    assert shown == [(2, 3, 8, 9), (2, 8)]
