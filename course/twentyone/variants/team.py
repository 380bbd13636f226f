"""Team twenty-one, for a gym class: each card is an exercise, and the other team has to do it."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from twentyone.cards import SUITS, Card, full_deck
from twentyone.support.errors import UserError
from twentyone.variants.records import Event, Money, Watch, YesOrNoStrategy
from twentyone.variants.rounds import Round
from twentyone.variants.seats import seated, whole_number

__all__ = ["DECK", "EXERCISES", "SEATS", "State", "play_round", "start", "values"]

DECK = full_deck()
SEATS = range(2, 3)
EXERCISES = ("sprints", "squats", "lunges", "push-ups")  # clubs, diamonds, hearts, spades

Workout = tuple[tuple[str, int], ...]  # (("sprints", 14), ("lunges", 6))


class State(NamedTuple):
    exercises: tuple[str, ...] = EXERCISES
    winner: int | None = None  # of the latest round
    workouts: tuple[Workout, ...] = ((), ())  # what each team must do for that round
    wins: tuple[int, ...] = (0, 0)  # in all rounds so far
    repetitions: tuple[int, ...] = (0, 0)  # in all rounds so far


def start(seats: int = 2, *, exercises: Sequence[str] = EXERCISES) -> State:
    """A lesson's first state. The exercises are for clubs, diamonds, hearts and spades."""
    whole_number("The number of teams", seats, SEATS[0], SEATS[-1])
    if isinstance(exercises, str) or not isinstance(exercises, Sequence) or len(exercises) != 4:
        raise UserError(f"Give a list of four exercises, for {', '.join(SUITS)}.")
    for suit, exercise in zip(SUITS, exercises, strict=True):
        if not isinstance(exercise, str) or not exercise.strip():
            raise UserError(f"Name the exercise for {suit}, such as 'star jumps'.")
    return State(tuple(exercise.strip() for exercise in exercises))


def values(card: Card) -> tuple[int, ...]:
    """What a card may count. In this game an ace is always 1."""
    return (card.points,)


def play_round(
    state: State, seats: Sequence[YesOrNoStrategy], rng: Random, watch: Watch | None = None
) -> tuple[tuple[Event, ...], State]:
    """Team 1 plays, then team 2, whatever became of team 1. Every card lies face up."""
    table = Round(DECK, values, Money.at_first(2), rng, watch)
    for team, hit in enumerate(seated(seats, 2)):
        _draw(table, team, hit)
    hands = [place.cards for place in table.places]
    winner = _winner(*map(_total, hands))
    chores = [_chores(hands[team], hands[1 - team]) for team in (0, 1)]
    # There is no money. What team 1 gains is the repetitions that it is spared.
    table.tell("settles", 0, _total(chores[1]) - _total(chores[0]))
    return tuple(table.events), state._replace(
        winner=winner,
        workouts=tuple(_workout(cards, state.exercises) for cards in chores),
        wins=tuple(wins + 1 if team == winner else wins for team, wins in enumerate(state.wins)),
        repetitions=tuple(state.repetitions[team] + _total(chores[team]) for team in (0, 1)),
    )


def _draw(table: Round[Card], team: int, hit: YesOrNoStrategy) -> None:
    table.deal(team)
    table.deal(team)
    table.begin_turn(team)
    while table.places[team].total <= 21 and table.wants_card(team, hit):
        table.deal(team)
        table.tell("hits", team)
    if table.places[team].total > 21:
        table.show(team, "bust")


def _total(cards: Sequence[Card]) -> int:
    return sum(card.points for card in cards)


def _winner(*totals: int) -> int | None:
    """The team with the higher total not over 21, if there is one."""
    first, second = (total if total <= 21 else 0 for total in totals)
    if first == second:
        return None
    return 0 if first > second else 1


def times_to_do(own: int, theirs: int) -> tuple[int, int]:
    """By the two totals: how often a team must do its own cards, and the other team's."""
    winner = _winner(own, theirs)
    own_times = 1 if own > 21 else 0
    if winner == 1:  # the other team won
        return own_times, 2
    if winner == 0 and theirs <= 21:
        return own_times, 1
    return own_times, 0


def _chores(own: tuple[Card, ...], theirs: tuple[Card, ...]) -> tuple[Card, ...]:
    """The cards that a team must do. One to be done twice is listed twice."""
    own_times, their_times = times_to_do(_total(own), _total(theirs))
    return own * own_times + theirs * their_times


def _workout(cards: Sequence[Card], exercises: Sequence[str]) -> Workout:
    repetitions = Counter[str]()
    for suit, exercise in zip(SUITS, exercises, strict=True):
        repetitions[exercise] += _total([card for card in cards if card.suit == suit])
    return tuple((exercise, count) for exercise, count in repetitions.items() if count)
