"""What the text of chapters 4 to 6 says about the results of its experiments."""

import ast
import random
from functools import cache

import pytest

from tests.chapters.prose import names_of, said, table
from twentyone import hand_total
from twentyone.cards import best_total, engine_over
from twentyone.decks import (
    fresh_deck,
    fresh_deck_with_faces,
    riffle_distance,
    rising_sequence_chances,
    shuffle,
)
from twentyone.finite import deck_games
from twentyone.odds import win_probability
from twentyone.strategies import stop_at


def test_the_table_of_best_totals():
    for values, total, _ in table("04", "Values"):
        assert best_total(ast.literal_eval(values)) == int(total)


def test_why_eight_shuffles_bring_the_deck_home():
    place, double, size, new_place = said("05", "place {} goes to {} − {} = {}.")
    assert shuffle(tuple(range(52))).index(place) == new_place == double - size
    factor, times, size, remainder = said("05", "*{} is {} × {} + {}.*")
    assert 2 ** said("05", "*{} shuffles* double it") == factor == times * size + remainder
    assert tuple(said("05", "The result is `({}, {}, {}, {}, {})`")) == shuffle((1, 2, 3, 4, 5))


def test_the_decks_that_are_followed_from_call_to_call():
    names = names_of("06")
    for _, given, result, left in table("06", "Call"):
        assert names["draw_two"](ast.literal_eval(given)) == (int(result), ast.literal_eval(left))
    first, *_, last = table("06", "Step | What happens")
    game = names["twenty_one_finite"](stop_at(17), stop_at(17), ast.literal_eval(first[2]))
    assert game == (int(last[1].split()[-1]), ast.literal_eval(last[2]))


def test_aces_are_a_cushion():
    def bust_chance(total, hand=()):
        if total(hand) >= 17:
            return total(hand) > 21
        return sum(chance(total, tuple(sorted((*hand, card)))) for card in range(1, 11)) / 10

    chance = cache(bust_chance)
    assert chance(best_total) < chance(sum) - 0.04


def test_hearts_are_not_lucky_and_an_extra_card_helps_only_the_timid():
    engine = engine_over(
        {
            "make_new_hand": lambda card: [card],
            "hand_add_card": lambda hand, card: [*hand, card],
            "hand_up_card": lambda hand: hand[0][0],
            "hand_total": lambda hand: sum(value for value, _ in hand),
        }
    )

    def rate(player):
        rng, house = random.Random(4), engine.stop_at(16)

        def deal():
            return rng.randint(1, 10), rng.random() < 1 / 4

        return sum(engine.twenty_one(player, house, deal) for _ in range(5000)) / 5000

    def reckless(n):
        return lambda hand, up: engine.stop_at(n)(hand[:-1], up)

    def lucky_hearts(hand, up):
        return engine.stop_at(19 if any(heart for _, heart in hand) else 17)(hand, up)

    assert rate(lucky_hearts) < rate(engine.stop_at(17))
    assert rate(reckless(8)) > rate(engine.stop_at(8)) + 0.05
    assert rate(reckless(17)) < 0.2


def test_a_mixed_deck_has_many_rising_sequences():
    chances = rising_sequence_chances(None)
    assert sum(count * chance for count, chance in chances.items()) == 26.5
    shuffles, most = said("05", "{} shuffles, however clumsy, leave at most {}.")
    assert most == 2**shuffles
    assert sum(chances[count] for count in range(1, most + 1)) < 1e-6


def test_the_seventh_riffle_passes_one_half_and_later_ones_halve_the_distance():
    enough = said("05", 'told to "shuffle {} times"')
    assert riffle_distance(enough - 1) > 0.5 > riffle_distance(enough)
    for riffles in range(enough, 12):
        assert riffle_distance(riffles + 1) / riffle_distance(riffles) == pytest.approx(0.5, 0.05)


def rates(counter, house, fresh):
    """On the chapter's own decks: the percentage won of all games, and of the finished ones."""
    rng = random.Random(21)
    decks = [rng.sample(fresh, len(fresh)) for _ in range(5000)]
    games = [game for deck in decks for game in deck_games(counter, house, deck)]
    finished = [game for game in games if not game.ran_out]
    return [100 * sum(game.result for game in some) / len(some) for some in (games, finished)]


def test_free_wins_alone_lift_the_share_above_one_half():
    every, finished = rates(lambda unseen: stop_at(17), stop_at(16), fresh_deck())
    percent = said("06", "`stop_at(17)` wins {} % of its games")
    assert round(100 * win_probability(stop_at(17), stop_at(16))) == round(finished) == percent
    assert said("06", "Compare that with the {} % of") == percent
    assert every > 50


def test_most_of_bens_gain_is_not_from_counting():
    def ben(unseen):  # he hits exactly when the upper median card is safe
        return lambda hand, up: hand_total(hand) + unseen[len(unseen) // 2] <= 21

    fresh = fresh_deck_with_faces()
    counting, forgetful, plain = (
        rates(counter, stop_at(17), fresh)[1]
        for counter in (ben, lambda unseen: ben(fresh), lambda unseen: stop_at(17))
    )
    assert 2 < counting - plain < 3
    assert 0.2 < counting - forgetful < said("06", "but less than {} point")
    assert counting < 50
