"""Team twenty-one, described for `twentyone play` and for a projector in a gym."""

from collections.abc import Sequence
from random import Random

from twentyone.cards import SUITS
from twentyone.hosting.description import (
    PERSON,
    Ask,
    HandOutcome,
    HostedGame,
    Notice,
    Option,
    Scene,
    SeatQuestion,
    Setup,
    ShownEvent,
    Tell,
)
from twentyone.hosting.games.narrator import HIT_OR_STAY, STOPPERS, spot, words
from twentyone.variants import records, team
from twentyone.variants.records import Hand, TableMoment, YesOrNoStrategy

_NAMES = ("Team 1", "Team 2")


def _start(setup: Setup, rng: Random) -> team.State:
    return team.start(exercises=[setup.options[suit] for suit in SUITS])


def _person(seat: int, state: team.State, ask: Ask) -> YesOrNoStrategy:
    def hit(hand: Hand, opponent_up_card: int) -> bool:
        other = "is bust" if opponent_up_card > 21 else f"has {opponent_up_card}"
        rival = f" Team 1 {other}." if opponent_up_card else ""
        prompt = f"{_NAMES[seat]}, you have {hand.total}.{rival}"
        return bool(ask(SeatQuestion(seat, prompt, HIT_OR_STAY)))

    return hit


def _play_round(
    state: team.State, seats: Sequence[YesOrNoStrategy], rng: Random, tell: Tell
) -> team.State:
    def hear(event: records.Event) -> None:
        if event.kind != "settles":
            tell(
                ShownEvent(words(event, _NAMES[event.seat]), _scene(event.table, state, event.seat))
            )

    events, after = team.play_round(state, seats, rng, hear)
    tell(ShownEvent(_headline(events[-1].table, after), _final_scene(events[-1].table, after)))
    return after


def _scene(table: TableMoment, state: team.State, turn: int | None = None) -> Scene:
    return Scene(
        players=tuple(
            spot(_NAMES[seat], seat, place, team.values)._replace(active=seat == turn)
            for seat, place in enumerate(table.places)
        ),
        facts=tuple(zip(map(str.capitalize, SUITS), state.exercises, strict=True)),
        scores=tuple(
            (name, f"{wins} won, {done} reps")
            for name, wins, done in zip(_NAMES, state.wins, state.repetitions, strict=True)
        ),
    )


def _final_scene(table: TableMoment, state: team.State) -> Scene:
    scene, spots = _scene(table, state), []
    for seat, hand in enumerate(scene.players):
        outcome: HandOutcome = "push" if state.winner is None and not hand.note else "lose"
        won = hand._replace(outcome="win", note="Wins")
        spots.append(won if seat == state.winner else hand._replace(outcome=outcome))
    notices = tuple(
        Notice(
            name,
            tuple(f"{count} × {exercise}" for exercise, count in workout) or ("Rest",),
            _reason(table, seat),
        )
        for seat, (name, workout) in enumerate(zip(_NAMES, state.workouts, strict=True))
    )
    return scene._replace(players=tuple(spots), notices=notices)


def _reason(table: TableMoment, seat: int) -> str:
    """Whose cards make up this team's workout."""
    own_times, their_times = team.times_to_do(
        table.places[seat].total, table.places[1 - seat].total
    )
    other = f"{_NAMES[1 - seat]}'s cards"
    parts = []
    if own_times == 1:
        parts.append("for busting, its own cards")
    if their_times == 1:
        parts.append(f"for winning, {other} once")
    elif their_times == 2:
        parts.append(f"for losing, {other} twice")
    if parts:
        return "; ".join(parts)
    is_spared = table.places[1 - seat].total > 21
    return f"spared, since {_NAMES[1 - seat]} is bust" if is_spared else "a tie"


def _headline(table: TableMoment, state: team.State) -> str:
    if state.winner is None:
        if table.places[0].call:
            return "Both teams are bust: each does its own cards."
        return f"Both teams have {table.places[0].total}: everyone rests."
    winner, loser = table.places[state.winner], table.places[1 - state.winner]
    if loser.call:
        return f"{_NAMES[state.winner]} wins: {_NAMES[1 - state.winner]} is bust."
    return f"{_NAMES[state.winner]} wins, {winner.total} to {loser.total}."


def _chaser(hand: Hand, opponent_up_card: int) -> bool:
    """As team 2, go just far enough to match team 1."""
    if not opponent_up_card:
        return hand.total < 14
    return hand.total < (opponent_up_card if opponent_up_card <= 21 else 12)


GAME: HostedGame[team.State, YesOrNoStrategy] = HostedGame(
    name="team",
    title="Team twenty-one",
    rules=(
        "Ace 1, pictures 10. Each card is an exercise, repeated as often as its value. The higher "
        "total not over 21 wins. The losers do the winners' cards twice; the winners do the "
        "losers' once. A bust team does its own cards too, and the other team is spared them."
    ),
    seats=team.SEATS,
    seat_name=_NAMES.__getitem__,
    strategies={"chaser": _chaser, **STOPPERS},
    lineup=(PERSON, PERSON),
    options=tuple(
        Option(suit, suit.capitalize(), exercise)
        for suit, exercise in zip(SUITS, team.EXERCISES, strict=True)
    ),
    start=_start,
    person=_person,
    play_round=_play_round,
    projector=True,
)
