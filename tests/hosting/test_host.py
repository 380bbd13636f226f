"""Replaying rounds: the 6.001 game, and a toy game that has what it lacks."""

import random
from fractions import Fraction
from typing import NamedTuple

import pytest
from hypothesis import given
from hypothesis import strategies as st

from twentyone.game import ask_hit, hand_total
from twentyone.hosting.description import (
    FACE_DOWN,
    AmountRange,
    Choice,
    HostedGame,
    Option,
    Scene,
    SeatQuestion,
    ShownCard,
    ShownEvent,
    ShownTile,
    TableSpot,
)
from twentyone.hosting.games.classic import GAME
from twentyone.hosting.host import Host
from twentyone.hosting.questions import keyboard_question, keys, read_amount
from twentyone.strategies import both, stop_at, watch_player
from twentyone.support.errors import UserError


def points(spot):
    return [int(card.rank) for card in spot.pieces]


def say(host, label):
    host.answer(next(c.value for c in host.question.choices if c.label == label))


@given(st.integers(0, 10**6), st.integers(2, 22), st.integers(12, 21))
def test_a_person_plays_by_the_rules_as_worked_out_from_the_cards(seed, my_stop, house_stop):
    host = Host(GAME, ["person", f"stop_at({house_stop})"], seed=seed)
    while host.question:
        assert len(host.scene.house[0].pieces) == 1
        say(host, "Hit" if sum(points(host.scene.players[0])) < my_stop else "Stay")
    mine, theirs = points(host.scene.players[0]), points(host.scene.house[0])
    assert sum(mine[:-1]) < my_stop <= sum(mine)
    assert len(theirs) == 1 if sum(mine) > 21 else sum(theirs[:-1]) < house_stop <= sum(theirs)
    won = sum(mine) <= 21 and (sum(theirs) > 21 or sum(mine) > sum(theirs))
    assert host.scene.scores == (("Player", str(int(won))), ("House", str(int(not won))))
    assert ("bust" in host.story[-1]) == (max(sum(mine), sum(theirs)) > 21)
    assert ("tie" in host.story[-1]) == (sum(mine) == sum(theirs))
    unattended = Host(GAME, [stop_at(my_stop), stop_at(house_stop)], seed=seed)
    assert host.scene == unattended.scene._replace(yours=(0,))


def test_the_house_cannot_see_the_players_drawn_cards_until_the_end():
    host = Host(GAME, [ask_hit, ask_hit], seed=1)
    say(host, "Hit")
    cards = host.scene.players[0].pieces
    say(host, "Stay")
    assert host.question.prompt.startswith("House")
    assert host.scene.players[0].pieces == (cards[0], FACE_DOWN)
    assert host.scene.players[0].total == ""
    say(host, "Stay")
    assert host.scene.players[0].pieces == cards


def test_only_a_strategy_that_waits_for_a_person_is_asked_again():
    asked = []

    def counting(hand, opponent_up_card):
        asked.append(hand_total(hand))
        return True

    host = Host(GAME, [watch_player(both(counting, ask_hit)), ask_hit], seed=1)
    assert host.question.prompt.endswith("Hit?")
    say(host, "Hit")
    first, second = points(host.scene.players[0])
    for label in ("Stay", "Hit", "Stay"):
        say(host, label)
    assert host.question is None
    assert asked == [first, first, first + second, first + second]
    assert [line.split()[-1] for line in host.story if "Holding" in line] == ["hit", "stay"]


def test_a_seed_replays_a_random_strategy():
    def stories(seed):
        host = Host(GAME, [lambda hand, up: random.random() < 0.7, "louis"], seed=seed)
        return [host.deal() or host.story for _ in range(5)]

    assert stories(4) == stories(4) != stories(5)


def test_a_round_in_which_a_strategy_raises_is_void_and_the_next_can_be_dealt():
    answers = iter([ValueError("oops"), None])

    def flaky(hand, opponent_up_card):
        if error := next(answers):
            raise error
        return False

    host = Host(GAME, [flaky, "louis"], seed=1)
    assert host.problem.startswith("Player's strategy raised ValueError: oops")
    host.deal()
    assert not host.problem
    assert sum(int(wins) for _, wins in host.scene.scores) == 1


@pytest.mark.parametrize("seat", [ask_hit, both(stop_at(22), ask_hit)])
def test_the_coach_matches_a_hand_calculation(seat):
    """This house keeps its one card. A player who hits to more than 10 cannot lose."""
    host = Host(GAME, [seat, lambda hand, up: False], seed=3)
    assert (points(host.scene.players[0]), points(host.scene.house[0])) == ([3], [10])
    assert host.coaching().advice == (("Hit", "100.0%", True), ("Stay", "0.0%", False))


def test_the_coach_says_what_it_assumes_of_a_person():
    host = Host(GAME, [ask_hit, ask_hit], seed=3)
    assert "if the house stops at 17" in host.coaching().caption


class Bidder(NamedTuple):
    bid: object
    motto: str = ""


def toy_round(pot, seats, rng, tell):
    """Everyone looks at a secret card and tile, and adds to the pot."""
    spots = tuple(
        TableSpot(
            f"S{n}", (ShownCard("7", "clubs", True), ShownTile(n, 6, True)), n, "secret total"
        )
        for n in range(len(seats))
    )
    tell(
        ShownEvent("Dealt.", Scene((TableSpot("Bank", (ShownCard("A", "spades", True),)),), spots))
    )
    return pot + sum(seat.bid() for seat in seats)


TOY = HostedGame(
    name="toy",
    title="Toy",
    rules="Bid.",
    seats=range(1, 4),
    seat_name="S{}".format,
    strategies={"mean": Bidder(lambda: 1)},
    lineup=("person", "mean"),
    start=lambda setup, rng: setup.options["pot"],
    person=lambda seat, pot, ask: Bidder(
        lambda: ask(
            SeatQuestion(seat, "Bid?", (Choice("Pass", 0),), AmountRange("Bid", 5, 15, 5, step=5))
        )
    ),
    play_round=toy_round,
    options=(Option("pot", "Pot", 1, limits=(1, 9)), Option("mood", "Mood", "a", ("a", "b"))),
    finished=lambda pot: "Full." * (pot > 20),
)


def visible(host):
    return [spot.name for spot in host.scene.players if spot.total]


def test_each_person_sees_only_their_own_secrets_and_only_when_they_say_so():
    host = Host(TOY, ["person", "mean", "person"])
    for name in ("S0", "S2"):
        assert (host.must_look_away, visible(host)) == (True, [])
        host.look()
        assert (host.must_look_away, visible(host)) == (False, [name])
        assert host.scene.house[0].pieces == (FACE_DOWN,)
        assert host.scene.players[1].pieces == (FACE_DOWN, ShownTile(0, 0, hidden=True))
        host.answer(5)
    assert (host.state, visible(host)) == (12, [])


def test_one_person_needs_no_curtain():
    host = Host(TOY)
    assert (host.must_look_away, visible(host)) == (False, ["S0"])


@pytest.mark.parametrize("amount", [-5, 7, 20, "5"])
def test_an_answer_that_is_not_on_offer_changes_nothing(amount):
    host = Host(TOY)
    with pytest.raises(UserError, match="Pass, or 5 to 15 in steps of 5"):
        host.answer(amount)
    host.answer(10)
    assert host.state == 12


def test_undo_does_not_show_the_last_persons_cards_to_the_next():
    host = Host(TOY, ["person", "person"])
    host.look()
    host.answer(5)
    host.look()
    host.undo()
    assert (host.seat_asked, host.must_look_away, visible(host)) == (0, True, [])


@pytest.mark.parametrize(
    ("typed", "number"),
    [("7.50", 7.5), (" 7,5 ", 7.5), ("12.", 12), (".75", 0.75), ("1000", 1000)]
    + [(bad, None) for bad in ("", "7.505", "1,000", "1e2", "-3", "0.49", "1001", "1/2", "٣")],
)
def test_a_typed_sum_is_read_exactly_or_refused(typed, number):
    amount = AmountRange("Bet", Fraction(1, 2), 1000, 10, Fraction(1, 100))
    if number is None:
        with pytest.raises(UserError, match=r"from 0\.5 to 1000, with at most two decimals"):
            read_amount(amount, typed)
    else:
        assert read_amount(amount, typed) == number


def test_dealing_waits_for_the_round_and_ends_with_the_game():
    host = Host(TOY, options={"pot": 9})
    host.deal()
    host.answer(15)
    host.answer(15)
    host.deal()
    assert (host.round, host.state, host.finished) == (1, 25, "Full.")


@pytest.mark.parametrize(
    ("seats", "options", "message"),
    [
        (["mean"] * 4, {}, "needs 1 to 3 seats, not 4"),
        (["nice"], {}, "no strategy 'nice'. Choose from person, mean"),
        ([True], {}, "Pass a strategy itself"),
        ([], {"pots": 2}, "no option 'pots'. It has pot, mood"),
        ([], {"pot": 10}, "whole number from 1 to 9, not 10"),
        ([], {"pot": "3"}, "whole number"),
        ([], {"mood": "c"}, "one of a, b"),
    ],
)
def test_a_bad_setup_is_explained(seats, options, message):
    with pytest.raises(UserError, match=message):
        Host(TOY, seats, options)


@pytest.mark.parametrize(
    ("prompt", "choices"),
    [
        ("Your total is 5. Hit? (y/n) ", [("Hit", "y"), ("Stay", "n")]),
        ("Another card? [Y/n]", [("Yes", "y"), ("No", "n")]),
        ("Well (twist / stick)?", [("Twist", "twist"), ("Stick", "stick")]),
        ("", [("Yes", "y"), ("No", "n")]),
    ],
)
def test_a_prompt_becomes_buttons(prompt, choices):
    assert list(keyboard_question(0, prompt).choices) == choices


def test_keys_differ_and_leave_q_free():
    assert keys(["Stand", "Split", "Surrender", "Queen", "7"]) == ["s", "p", "u", "e", "a"]
