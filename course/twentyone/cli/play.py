"""`twentyone play`: any of the games, at the terminal."""

import argparse
import shutil
import sys
import textwrap
from contextlib import suppress
from typing import Any

from twentyone.blackjack.money import written
from twentyone.cli.text_table import draw, draw_coaching
from twentyone.hosting.description import PERSON, HostedGame, Option, SeatQuestion
from twentyone.hosting.host import Host
from twentyone.hosting.questions import describe_amount, keys, read_amount
from twentyone.hosting.registry import (
    CLASSIC,
    GAMES,
    check_seat_count,
    how_many_seats,
    load_game,
    read_seat,
)
from twentyone.support.errors import UserError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Each game has options of its own, so its words are read once the game is known."""
    parser.prefix_chars = "\0"
    parser.add_argument("words", nargs="*")


def run(arguments: argparse.Namespace) -> int:
    words = list(arguments.words)
    name = next((word for word in words if word in GAMES), CLASSIC)
    if words and not words[0].startswith("-"):
        name = words[0]
    game = load_game(name)
    if name in words:
        words.remove(name)
    given = _parser(game).parse_args(words)
    if given.rounds is not None and given.rounds < 1:
        raise UserError(f"--rounds must be 1 or more, not {given.rounds}.")
    options = {option.name: getattr(given, f"option_{option.name}") for option in game.options}
    seats = _lineup(game, given.seats, given.people)
    check_seat_count(game, len(seats))
    strategies = [read_seat(game, seat, text) for seat, text in enumerate(seats)]
    host = Host(game, strategies, options, given.seed)
    who = ", ".join(f"{name}: {seat}" for name, seat in zip(host.names, seats, strict=True))
    _say(f"{game.title}. {game.rules}")
    _say(f"{who}. Seed {host.seed}. Type undo to take a move back, and q to leave.")
    try:
        _play_rounds(host, given.rounds, given.coach)
    except (EOFError, KeyboardInterrupt):
        print()
    scores = "; ".join(f"{name}: {score}" for name, score in host.scene.scores)
    _say(f"Thanks for playing. {scores}." if scores else "Thanks for playing. ")
    return 0


def _parser(game: HostedGame[Any, Any]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="twentyone play " + ("[GAME]" if game.name == CLASSIC else game.name),
        description=f"{game.title}. {game.rules}",
        epilog=f"Games: {', '.join(GAMES)}. `twentyone play GAME --help` lists a game's options.",
    )
    names = ", ".join([PERSON, *game.strategies, "FILE.py:NAME", "FILE.scm:NAME"])
    who = parser.add_mutually_exclusive_group()
    who.add_argument(
        "--seats",
        nargs="+",
        metavar="WHO",
        help=f"{how_many_seats(game)}, each one of: {names} (default: {' '.join(game.lineup)})",
    )
    who.add_argument("--people", type=int, metavar="N", help="seat N people")
    parser.add_argument("--seed", type=int, metavar="N", help="deal the same cards again")
    parser.add_argument("--rounds", type=int, metavar="N", help="play N rounds without a pause")
    parser.set_defaults(coach=False)
    if game.has_coach:
        parser.add_argument("--coach", action="store_true", help="show what each choice is worth")
    for option in game.options:
        _add_option(parser, option)
    return parser


def _add_option(parser: argparse.ArgumentParser, option: Option) -> None:
    kind: dict[str, Any] = {"type": str, "metavar": "TEXT"}
    if option.choices:
        kind = {"choices": option.choices}
    elif isinstance(option.default, bool):
        kind = {"action": argparse.BooleanOptionalAction}
    elif isinstance(option.default, int):
        kind = {"type": int, "metavar": "N"}
    meanings = [f". {c} ({option.explain(c)})" for c in option.choices] if option.explain else []
    parser.add_argument(
        f"--{option.name.replace('_', '-')}",
        dest=f"option_{option.name}",
        default=option.default,
        help=f"{option.label} (default: {option.default}){''.join(meanings)}".replace("%", "%%"),
        **kind,
    )


def _lineup(game: HostedGame[Any, Any], seats: list[str] | None, people: int | None) -> list[str]:
    """So many people, and strategies in any seats that must still be filled."""
    if people is None:
        return seats or list(game.lineup)
    if not 0 <= people <= game.seats[-1]:
        raise UserError(f"{game.title} has room for 0 to {game.seats[-1]} people, not {people}.")
    stand_in = next((s for s in game.lineup if s != PERSON), next(iter(game.strategies)))
    return [PERSON] * people + [stand_in] * (game.seats[0] - people)


class _Undo(Exception):
    """The person typed `undo`, at any prompt."""


def _play_rounds(host: Host, rounds: int | None, coach: bool) -> None:
    while True:
        print(f"\n=== Round {host.round} ===")
        try:
            _play_round(host, coach)
            _say(host.finished)
            if host.finished or host.round == rounds:
                return
            if rounds is None and _read("Enter deals again, q leaves: ") in ("n", "no"):
                return
            host.deal()
        except _Undo:
            _say("The last move is taken back." if host.can_undo else "There is nothing to undo.")
            host.undo()


def _play_round(host: Host, coach: bool) -> None:
    told = 0
    while question := host.question:
        news, told = host.story[told:], len(host.story)
        if host.must_look_away:
            _say(*news)
            _read(f"Pass the keyboard to {host.names[question.seat]}, then press Enter: ")
            host.look()
            news = []
        _show(host, news)
        if coach and (coaching := host.coaching()):
            print(draw_coaching(coaching, _width()))
        private = host.shows_secrets
        host.answer(_ask(question))
        if private and sys.stdout.isatty() and host.seat_asked not in (question.seat, None):
            print("\n" * shutil.get_terminal_size().lines)  # scroll the cards out of sight
    *news, headline = host.story[told:] or [""]
    _show(host, news)
    _say(headline, host.problem)


def _ask(question: SeatQuestion) -> Any:
    choices, amount = question.choices, question.amount
    letters = keys(choice.label for choice in choices)
    offers = [f"[{key}] {choice.label}" for key, choice in zip(letters, choices, strict=True)]
    meanings = dict(zip(letters, (choice.value for choice in choices), strict=True))
    meanings |= {choice.label.lower(): choice.value for choice in choices}
    if [choice.label for choice in choices] == ["Hit", "Stay"]:  # as `ask_hit` is answered
        meanings |= dict.fromkeys(("y", "yes"), choices[0].value)
        meanings |= dict.fromkeys(("n", "no"), choices[1].value)
    if amount:
        offers.insert(
            0, f"{amount.label} {describe_amount(amount)} (Enter: {written(amount.default)})"
        )
        meanings[""] = amount.default
    _say(question.prompt)
    while True:
        typed = _read("  ".join(offers) + " > ")
        if typed in meanings:
            return meanings[typed]
        if amount:
            with suppress(UserError):
                return read_amount(amount, typed)
        numbers = (
            [f"a {'number' if amount.step % 1 else 'whole number'} from {describe_amount(amount)}"]
            if amount
            else []
        )
        _say(f"Please type {', '.join([*numbers, *letters])}, or q to leave.")


def _read(prompt: str) -> str:
    typed = input(prompt).strip().lower()
    if not sys.stdin.isatty():
        print(typed)  # no terminal echoed it
    if typed in ("q", "quit", "exit"):
        raise EOFError
    if typed == "undo":
        raise _Undo
    return typed


def _show(host: Host, news: list[str]) -> None:
    _say(*news)
    print(f"\n{draw(host.scene, _width(), sys.stdout.encoding or 'ascii')}\n")


def _say(*paragraphs: str) -> None:
    for paragraph in filter(None, paragraphs):
        print(textwrap.fill(paragraph, _width()))


def _width() -> int:
    return max(20, min(100, shutil.get_terminal_size().columns - 1))
