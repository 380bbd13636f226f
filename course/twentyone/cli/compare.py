"""`twentyone compare PLAYER HOUSE`: the exact chance of winning, and the costliest decisions."""

import argparse

from twentyone.game import Strategy
from twentyone.hosting.registry import CLASSIC, load_game
from twentyone.odds import NoTable, explain, simulate
from twentyone.support.errors import UserError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("player", help='such as "both(stop_at(17), louis)", FILE.py:NAME or FILE.scm:NAME')
    add("house", help="the house's strategy, written the same way")
    add("--seat", choices=["player", "house"], default="player", help="whose decisions to explain")
    add("--top", type=int, default=5, metavar="N", help="lines in each list (default: 5)")
    add("--simulate", type=int, metavar="GAMES", help="play this many games; any strategy will do")
    add("--seed", type=int, help="make --simulate repeatable")


def run(arguments: argparse.Namespace) -> int:
    if arguments.top < 1:
        raise UserError(f"--top is a number of lines, at least 1, not {arguments.top}.")
    if arguments.seed is not None and arguments.simulate is None:
        raise UserError("Exact odds need no seed. Leave out --seed, or add --simulate GAMES.")
    read = load_game(CLASSIC).read_strategy
    assert read is not None
    player, house = read(arguments.player, 0), read(arguments.house, 1)
    find = _exact if arguments.simulate is None else _estimated
    findings = find(player, house, arguments)
    print(f"Player: {arguments.player}\nHouse:  {arguments.house}\n{findings}")
    return 0


def _exact(player: Strategy, house: Strategy, arguments: argparse.Namespace) -> str:
    try:
        explanation = explain(player, house, seat=arguments.seat)
    except NoTable as refusal:
        if refusal.cause == "raises":
            raise
        games = 10 if refusal.cause == "input" else 100_000
        raise UserError(
            f"{refusal.finding} So it has no exact odds; to play it instead, "
            f"add --simulate {games}."
        ) from refusal
    chance = explanation.chance if arguments.seat == "player" else 1 - explanation.chance
    fraction = f"\nAs a fraction: {chance}" if chance.denominator < 10**50 else ""
    return (
        f"The player's chance of winning: {float(chance):.8f}{fraction}\n\n"
        f"{explanation.report(arguments.top)}"
    )


def _estimated(player: Strategy, house: Strategy, arguments: argparse.Namespace) -> str:
    try:
        return str(simulate(player, house, arguments.simulate, arguments.seed))
    except UserError:
        raise
    except EOFError:
        raise UserError("A strategy asks for input, and the input has ended.") from None
    except (Exception, SystemExit) as error:
        raise UserError(
            f"A strategy raises {type(error).__name__} ({error}). Fix it, then try again."
        ) from error
