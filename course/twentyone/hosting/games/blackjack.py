"""Blackjack for `twentyone play` and the table widget."""

from collections.abc import Sequence
from fractions import Fraction
from random import Random
from typing import NamedTuple

from twentyone import blackjack
from twentyone.blackjack import side_bets
from twentyone.blackjack.counting import HI_LO, bet_ramp, card_counter
from twentyone.blackjack.engine.hands import Action, View, dealer_draws
from twentyone.blackjack.engine.round import play_round
from twentyone.blackjack.engine.seats import Seat, Sight
from twentyone.blackjack.engine.state import Event, Table, as_rules, new_table
from twentyone.blackjack.money import Amount
from twentyone.blackjack.rules import MOST_BOXES, TABLES
from twentyone.hosting import description as host
from twentyone.hosting.games.blackjack_person import Person
from twentyone.hosting.games.blackjack_scenes import placard, scene

_USUAL_STAKE = 10
_ALL_SIDE_BETS = (
    side_bets.perfect_pairs(),
    side_bets.over_13(),
    side_bets.under_13(),
    side_bets.exactly_13(),
    side_bets.suited(),
    side_bets.aces_jackpot(),
)


class _State(NamedTuple):
    table: Table
    scores: tuple[Fraction, ...]


def _start(setup: host.Setup, rng: Random) -> _State:
    rules = as_rules(setup.options["table"])
    if rules == TABLES["family"]:  # played for points
        rules = rules.replace(max_bet=rules.min_bet)
    if setup.options["side_bets"] and not rules.side_bets:
        rules = rules.replace(side_bets=_ALL_SIDE_BETS)
    if setup.options["face_down"]:
        rules = rules.replace(face_up=False)
    return _State(new_table(rules, rng), (Fraction(0),) * len(setup.names))


def _house_rules(table: str) -> str:
    return "; ".join(f"{label}: {value}" for label, value in placard(TABLES[table]))


def _play_round(state: _State, seats: Sequence[Seat], rng: Random, tell: host.Tell) -> _State:
    def scores(table: Table) -> tuple[Fraction, ...]:
        nets = [box.net for box in table.boxes]
        return tuple(score + sum(nets[n : n + 1]) for n, score in enumerate(state.scores))

    def watch(event: Event) -> None:
        tell(host.ShownEvent(event.text, scene(event.table, scores(event.table))))

    watch(Event("", state.table._replace(boxes=(), dealer=())))  # an empty table to bet on
    _, table = play_round(state.table, seats, rng, watch=watch)
    return _State(table, scores(table))


def _person(seat: int, state: _State, ask: host.Ask) -> Seat:
    last_stake = state.table.boxes[seat].bet.stake if state.table.boxes else 0
    person = Person(seat, ask, last_stake or _USUAL_STAKE, may_sit_out=len(state.scores) > 1)
    return Seat(person.play, person.bet, person.insure)


def _usual_stake(known: Sight) -> Amount:
    return min(max(_USUAL_STAKE, known.rules.min_bet), known.rules.max_bet)


def _basic(view: View) -> Action:
    return blackjack.basic_strategy(view.rules)(view)


def _like_the_dealer(view: View) -> Action:
    hits = Action.HIT in view.actions and dealer_draws(view.rules, view.cards)
    return Action.HIT if hits else Action.STAND


GAME = host.HostedGame(
    name="blackjack",
    title="Blackjack",
    rules=(
        "Get closer to 21 than the dealer without going over. Pictures count 10, and an ace 11 "
        "unless that busts you. Where the table allows it, you may double your stake for exactly "
        "one more card, split a pair into two hands, or surrender half. The dealer draws to 16."
    ),
    seats=range(1, MOST_BOXES + 1),
    seat_name=lambda seat: f"Box {seat + 1}",
    strategies={
        "basic": Seat(_basic, _usual_stake),
        "counter": card_counter(_basic, HI_LO, bet_ramp({2: 40, 3: 60, 4: 80}, below=10), 3),
        "like-the-dealer": Seat(_like_the_dealer, _usual_stake),
    },
    lineup=(host.PERSON,),
    start=_start,
    person=_person,
    play_round=_play_round,
    options=(
        host.Option("table", "Table", "american", tuple(TABLES), explain=_house_rules),
        host.Option("side_bets", "Side bets", False),
        host.Option("face_down", "Deal face down", False),
    ),
    has_coach=True,
)
