"""The shuffle lab: a coloured deck, shuffle by shuffle, with its rising sequences."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

import ipywidgets

from twentyone.decks import Deck, random_shuffle, riffle, rising_sequences, shuffle
from twentyone.hosting.attempts import chosen_seed, unattended
from twentyone.support.errors import UserError
from twentyone.support.text import plural
from twentyone.widgets.names import named
from twentyone.widgets.style import (
    Widget,
    button,
    classed,
    column,
    figure_html,
    html,
    panel,
    reporting,
    row,
    section_html,
    seed_box,
    watched,
)

Shuffle = Callable[[Deck], Sequence[int]]

_LIBRARY = {"Perfect shuffle": shuffle, "Random shuffle": random_shuffle, "Riffle": riffle}
_SIZES = range(2, 105)
_HISTORY = 9  # decks shown
_WIDTH = 1040

# Five stops along viridis, which runs from dark to light for every kind of colour vision.
_STOPS = ((68, 1, 84), (59, 82, 139), (33, 145, 140), (94, 201, 98), (253, 231, 37))


def shuffle_lab(*shuffles: Shuffle, deck_size: int = 52, seed: int | None = None) -> Widget:
    """Shuffle a numbered deck step by step. Each function that you pass gets a button."""
    if deck_size not in _SIZES:
        raise UserError(f"deck_size is from {_SIZES[0]} to {_SIZES[-1]}, not {deck_size!r}.")
    return ShuffleLab(named(shuffles) or _LIBRARY, deck_size, chosen_seed(seed)).widget


class Stage(NamedTuple):
    deck: Deck
    shuffles: tuple[str, ...] = ()  # their names, since the deck was last in order


class ShuffleLab:
    def __init__(self, shuffles: dict[str, Any], deck_size: int, seed: int) -> None:
        self._buttons = {
            name: button(name, partial(self._shuffle, name, function), "t-big")
            for name, function in shuffles.items()
        }
        self._back = button("Back", self._undo, "t-big t-back")
        self._size = ipywidgets.BoundedIntText(
            deck_size, min=_SIZES[0], max=_SIZES[-1], description="Cards"
        )
        self._seed = seed_box(seed, self._start)
        self._deck, self._plot, self._problem = html(), html(kind="t-wide"), html()
        self._figures, self._history = html(), html()
        size = classed(watched(self._size, self._start), "t-number")
        self.widget = panel(
            row(row(*self._buttons.values(), kind="t-answers"), self._back),
            self._problem,
            self._deck,
            row(self._plot, column(self._figures, self._history, kind="t-narrow"), kind="t-split"),
            row(size, self._seed, button("Fresh deck", self._start), kind="t-settings"),
            sheets=("shuffle",),
        )
        self._start()

    def _start(self) -> None:
        self._stages = [Stage(tuple(range(1, self._size.value + 1)))]
        self._draw()

    def _undo(self) -> None:
        self._stages = self._stages[:-1] or self._stages
        self._draw()

    def _shuffle(self, name: str, function: Shuffle) -> None:
        before, seed = self._stages[-1], (self._seed.value, len(self._stages))
        with reporting(self._problem):
            deck = unattended(
                name, lambda: _checked(name, before.deck, function(before.deck)), seed
            )
            earlier = () if before.deck == self._stages[0].deck else before.shuffles
            self._stages.append(Stage(deck, (*earlier, name)))
            self._draw()

    def _draw(self) -> None:
        deck, shuffles = self._stages[-1]
        runs = rising_sequences(deck)
        title = "The deck, top card first"
        if deck == self._stages[0].deck:
            title = "Back in order!" if shuffles else f"{title}. Will shuffling ever bring it back?"
        again = shuffles[-1] if shuffles else next(iter(self._buttons))
        for name, control in self._buttons.items():  # a clicker makes the last shuffle again
            for kind in ("t-main", "t-next"):
                (control.add_class if name == again else control.remove_class)(kind)
        self._deck.value = section_html(title, _deck_svg(deck))
        self._plot.value = section_html("Rising sequences", _runs_svg(deck, runs))
        figures = (
            figure_html(str(len(shuffles)), plural(len(shuffles), "shuffle"))
            + figure_html(str(len(runs)), plural(len(runs), "rising sequence"), "t-accent")
            + figure_html(f"{(len(deck) + 1) / 2:g}", "on average, if well mixed")
        )
        self._figures.value = f'<div class="t-figures" role="status">{figures}</div>'
        decks = [stage.deck for stage in self._stages[-len(shuffles) - 1 :]]
        self._history.value = section_html("After each shuffle", _history_html(decks))
        self._back.disabled = not shuffles
        self._problem.value = ""


def _checked(name: str, deck: Deck, result: Any) -> Deck:
    if not hasattr(result, "__iter__"):
        raise UserError(f"{name} returned {result!r:.40}. A shuffle returns the new deck.")
    cards = list(result)
    if lost := [card for card in deck if card not in cards]:
        raise UserError(f"{name} lost {len(lost)} of {len(deck)} cards, such as card {lost[0]}.")
    if len(cards) != len(deck):
        raise UserError(f"{name} was given {len(deck)} cards and returned {len(cards)}.")
    return tuple(map(int, cards))


def _colour(card: int, cards: int) -> str:
    along = (card - 1) / (cards - 1) * (len(_STOPS) - 1)
    stop = min(int(along), len(_STOPS) - 2)
    dark, light = _STOPS[stop : stop + 2]
    mixed = (round(a + (b - a) * (along - stop)) for a, b in zip(dark, light, strict=True))
    return f"#{bytes(mixed).hex()}"


def _deck_svg(deck: Deck) -> str:
    width = _WIDTH / len(deck)
    cards = "".join(
        f'<rect x="{place * width + 0.5:.1f}" width="{width - 1:.1f}" height="56" rx="3" '
        f'fill="{_colour(card, len(deck))}"/><text x="{(place + 0.5) * width:.1f}" y="34" '
        f'fill="{"#fff" if card <= len(deck) / 2 else "#000"}">{card}</text>'
        for place, card in enumerate(deck)
    )
    return (
        f'<svg class="t-deck" viewBox="0 0 {_WIDTH} 56" font-size="{min(width * 0.68, 26):.1f}" '
        f'role="img" aria-label="{" ".join(map(str, deck))}">{cards}</svg>'
    )


def _runs_svg(deck: Deck, runs: Sequence[Deck]) -> str:
    """Each card at its place and its number. A line joins the cards of one rising sequence."""
    last = len(deck) - 1
    at = {
        card: (round(50 + 735 * place / last), round(350 - 335 * (card - 1) / last))
        for place, card in enumerate(deck)
    }
    lines = "".join(
        "M{} {}L{} {}".format(*at[card], *at[next_card])
        for run in runs
        for card, next_card in pairwise(run)
    )
    dots = "".join(
        f'<circle cx="{x}" cy="{y}" r="7" fill="{_colour(card, len(deck))}"/>'
        for card, (x, y) in at.items()
    )
    return (
        f'<svg class="t-plot t-runs" viewBox="0 0 800 395" role="img" '
        f'aria-label="{len(runs)} rising sequences"><path class="t-grid" d="M34 2V365H798"/>'
        f'<path class="t-run" d="{lines}"/>{dots}'
        '<text x="417" y="390" text-anchor="middle">place in the deck →</text>'
        '<text transform="translate(20 182) rotate(-90)" text-anchor="middle">card →</text></svg>'
    )


def _history_html(decks: Sequence[Deck]) -> str:
    def stripe(deck: Deck) -> str:
        bars = "".join(f'<i style="background:{_colour(card, len(deck))}"></i>' for card in deck)
        return f"<div>{bars}</div>"

    shown = list(enumerate(decks))[-_HISTORY:]
    rows = "".join(f"<b>{number}</b>{stripe(deck)}" for number, deck in shown)
    return f'<div class="t-history">{rows}</div>'
