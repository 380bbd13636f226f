"""Pictures of cards: a hand, and a deck as its games use it up."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from matplotlib.patches import FancyBboxPatch, Patch

from twentyone.cards import SUITS, Card
from twentyone.finite import Game, deck_games
from twentyone.game import Hand, Strategy
from twentyone.support.errors import UserError
from twentyone.support.text import counted
from twentyone.widgets.plots.style import (
    BLUE,
    INK,
    MUTED,
    ORANGE,
    PAPER,
    Plot,
    new_plot,
)

_RED = "#c62828"


def plot_cards(cards: Iterable[tuple[int, str]], title: str = "Cards") -> Plot:
    """A row of cards, each given as (value, suit)."""
    faces = list(cards)
    for face in faces:
        if not (isinstance(face, Sequence) and len(face) == 2 and face[1] in SUITS):
            raise UserError(
                f"Give each card as (value, suit), such as (7, 'hearts'), not {face!r}."
            )
    places = max(len(faces), 6)
    with new_plot(title, (0.8 * places, 1.6)) as (figure, axes):
        for place, (value, suit) in enumerate(faces):
            card, x = Card(str(value), suit), place - (len(faces) - 1) / 2
            _draw_card(axes, x, 0, card.label, PAPER, _RED if card.is_red else INK, size=17)
        axes.set(xlim=(-places / 2, places / 2), ylim=(-0.5, 0.5))
        axes.set_axis_off()
    return figure


def plot_deck(player: Strategy, house: Strategy, deck: Sequence[int]) -> Plot:
    """A deck played out: a row for each game, with its cards in the order they were dealt."""
    games = list(_dealt_games(player, house, deck))
    wins = sum(game.result for game, _, _ in games)
    longest = max((len(dealt) for _, dealt, _ in games), default=0)
    title = f"The player wins {wins} of {counted(len(games), 'game')}"
    with new_plot(title, (7.5, 1.1 + 0.5 * len(games))) as (figure, axes):
        for row, (game, dealt, players_hits) in enumerate(games):
            totals = {"player": 0, "house": 0}
            for place, value in enumerate(dealt):
                seat = "player" if 1 <= place <= players_hits + 1 else "house"
                totals[seat] += value
                colours = (BLUE, PAPER) if seat == "player" else (ORANGE, INK)
                _draw_card(axes, place, row, str(value), *colours, size=12)
            axes.text(longest, row, _outcome(game, **totals), va="center")
        axes.set(
            xlim=(-0.6, max(2 * longest, longest + 8)), ylim=(len(games) - 0.4, -0.6), xticks=[]
        )
        axes.set_yticks(range(len(games)), [f"game {row + 1}" for row in range(len(games))])
        seats = [Patch(color=BLUE, label="player"), Patch(color=ORANGE, label="house")]
        figure.legend(handles=seats, loc="outside lower center", ncols=2)
        axes.spines[:].set_visible(False)
        axes.tick_params(length=0)
    return figure


def _dealt_games(
    player: Strategy, house: Strategy, deck: Sequence[int]
) -> Iterator[tuple[Game, Sequence[int], int]]:
    """Each game, the cards that it used, and how many the player asked for."""
    hits: list[bool] = []

    def watched(hand: Hand, opponent_up_card: int) -> bool:
        hits.append(bool(player(hand, opponent_up_card)))
        return hits[-1]

    for game in deck_games(lambda unseen: watched, house, deck):
        yield game, deck[: len(deck) - len(game.rest)], sum(hits)
        deck = game.rest
        hits.clear()


def _outcome(game: Game, player: int, house: int) -> str:
    if game.ran_out:
        return "free win: the deck runs out"
    if player > 21:
        return f"loss: bust on {player}"
    if house > 21:
        return f"win: the house is bust on {house}"
    return f"{'win' if game.result else 'loss'}: {player} against {house}"


def _draw_card(axes: Any, x: float, y: float, text: str, fill: str, ink: str, size: int) -> None:
    shape = "round,pad=0,rounding_size=0.08"
    axes.add_patch(FancyBboxPatch((x - 0.42, y - 0.42), 0.84, 0.84, shape, fc=fill, ec=MUTED))
    axes.text(x, y, text, ha="center", va="center", color=ink, size=size)
