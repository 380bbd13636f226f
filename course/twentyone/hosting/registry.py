"""The games that can be hosted, and the checks on who sits down and with what options."""

from collections.abc import Mapping, Sequence
from importlib import import_module
from typing import Any

from twentyone.game import ask_hit
from twentyone.hosting.description import PERSON, HostedGame, Option
from twentyone.odds.named import NAMES
from twentyone.support.errors import UserError
from twentyone.tabulation.expressions import names_a_file, read_strategy

CLASSIC = "twenty-one"

# The one list of the games, in the order of the menus. `games/NAME.py` describes each as its GAME.
GAMES = (CLASSIC, "blackjack", "ochko", "pub", "domino", "team")

# What an expression may use in any game whose strategies have the shape of 6.001's.
_USUAL_NAMES = ("stop_at", "louis", "both", "either", "majority", "ask_hit")


def load_game(name: str) -> HostedGame[Any, Any]:
    if not isinstance(name, str) or name not in GAMES:
        raise UserError(f"There is no game {name!r}. Choose from {', '.join(GAMES)}.")
    module = "classic" if name == CLASSIC else name
    game: HostedGame[Any, Any] = import_module(f"twentyone.hosting.games.{module}").GAME
    return game


def read_seat(game: HostedGame[Any, Any], seat: int, text: str) -> Any:
    """Who a word of the command line seats: a name, an expression or a file's strategy."""
    if text == PERSON or text in game.strategies:
        return text
    if game.read_strategy:
        return game.read_strategy(text, seat)
    usual = {name: NAMES[name] for name in _USUAL_NAMES}
    return read_strategy(text, usual) if names_a_file(text) or "(" in text else text


def seated(game: HostedGame[Any, Any], seats: Sequence[Any]) -> tuple[Any, ...]:
    """The strategy in each seat; None for a person."""
    check_seat_count(game, len(seats))
    return tuple(_strategy(game, seat) for seat in seats)


def check_seat_count(game: HostedGame[Any, Any], seats: int) -> None:
    if seats not in game.seats:
        raise UserError(f"{game.title} needs {how_many_seats(game)}, not {seats}.")


def how_many_seats(game: HostedGame[Any, Any]) -> str:
    fewest, most = game.seats[0], game.seats[-1]
    return f"{most} seats" if fewest == most else f"{fewest} to {most} seats"


def _strategy(game: HostedGame[Any, Any], seat: Any) -> Any:
    if seat is ask_hit or (isinstance(seat, str) and seat == PERSON):
        return None
    if callable(seat) or hasattr(seat, "_replace"):
        return seat
    if isinstance(seat, str) and seat in game.strategies:
        return game.strategies[seat]
    names = ", ".join([PERSON, *game.strategies])
    if isinstance(seat, str):
        raise UserError(f"{game.title} has no strategy {seat!r}. Choose from {names}.")
    raise UserError(
        f"{seat!r} cannot take a seat. Pass a strategy itself, a function, and not what it returns."
    )


def checked_options(game: HostedGame[Any, Any], given: Mapping[str, Any]) -> dict[str, Any]:
    """Every option of the game: as given, or else its default."""
    known = [option.name for option in game.options]
    for name in given:
        if name not in known:
            has = f"It has {', '.join(known)}." if known else "It has none."
            raise UserError(f"{game.title} has no option {name!r}. {has}")
    return {o.name: _checked(o, given.get(o.name, o.default)) for o in game.options}


def _checked(option: Option, value: Any) -> Any:
    low, high = option.limits
    if option.choices:
        fits = not isinstance(value, str) or value in option.choices
        wanted = f"one of {', '.join(option.choices)}"
    elif isinstance(option.default, bool):
        fits, wanted = isinstance(value, bool), "True or False"
    elif isinstance(option.default, int):
        fits = type(value) is int and low <= value <= high
        wanted = f"a whole number from {low} to {high}"
    else:
        fits, wanted = isinstance(value, str), "text"
    if not fits:
        raise UserError(f"The option {option.name} must be {wanted}, not {value!r}.")
    return value
