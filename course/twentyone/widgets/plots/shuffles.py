"""Pictures of what a shuffle does. A shuffle is any function from a deck to a deck."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from twentyone.decks import cut, riffle_distance, rising_sequences
from twentyone.support.errors import UserError
from twentyone.support.text import counted
from twentyone.widgets.plots.style import BLUE, INK, MUTED, ORANGE, PAPER, Plot, new_plot

Shuffle = Callable[[Any], Sequence[int]]


def plot_shuffle(shuffle: Shuffle, cards: int = 16) -> Plot:
    """Where one shuffle sends each card."""
    before, after = _history(shuffle, 1, cards)
    top, size = cut(before)[0], min(11, 200 / cards)
    with new_plot(f"Where {_name(shuffle)} sends each card", (7.5, 2.8)) as (figure, axes):
        for place, card in enumerate(after, start=1):
            colour, ink, line = (BLUE, PAPER, "-") if card in top else (ORANGE, INK, "--")
            axes.plot([card, place], [1, 0], line, color=colour, linewidth=1.5)
            axes.plot([card, place], [1, 0], "s", color=colour, markersize=1.9 * size, zorder=3)
            for x, y in ((card, 1), (place, 0)):
                axes.text(x, y, str(card), ha="center", va="center_baseline", color=ink, size=size)
        axes.set(xlim=(0.4, cards + 0.6), ylim=(-0.2, 1.2), xticks=[1, cards])
        axes.set_xticklabels(["top", "bottom"])
        axes.set_yticks([1, 0], ["before", "after"])
        _bare(axes)
    return figure


def plot_shuffles(shuffle: Shuffle, times: int = 8, cards: int = 52) -> Plot:
    """A deck after each of several shuffles, every card coloured by where it started."""
    history = _history(shuffle, times, cards)
    size = (7.5, min(12, 1.5 + 0.3 * times))
    with new_plot(f"{cards} cards, again and again through {_name(shuffle)}", size) as (
        figure,
        axes,
    ):
        axes.pcolormesh(history, cmap="viridis", edgecolors=PAPER, linewidth=0.5)
        rows = np.arange(times + 1) + 0.5
        axes.set_yticks(rows, map(str, range(times + 1)))
        axes.set_xticks([0.5, cards - 0.5], ["top", "bottom"])
        axes.set(ylabel="shuffles", ylim=(times + 1, 0))
        counts = axes.secondary_yaxis("right")
        counts.set_yticks(rows, [str(len(rising_sequences(deck))) for deck in history])
        counts.set_ylabel("rising sequences")
        _bare(axes)
        _bare(counts)
    return figure


def plot_card_places(shuffle: Shuffle, times: Sequence[int] = (1, 3, 12), cards: int = 16) -> Plot:
    """How often each card ends in each place, in 1,000 decks shuffled so many times."""
    if not times or min(times) < 0:
        raise UserError(f"Give the numbers of shuffles to show, such as (1, 3, 12), not {times}.")
    histories = np.array([_history(shuffle, max(times), cards) for _ in range(1000)])
    title, size = f"Where the cards end up under {_name(shuffle)}", (7.5, 2.9)
    with new_plot(title, size, ncols=len(times), sharey=True, squeeze=False) as (figure, panels):
        for axes, shuffles in zip(panels[0], times, strict=True):
            counts = np.zeros((cards, cards))
            np.add.at(counts, (histories[:, shuffles] - 1, np.arange(cards)), 1)
            extent = (0.5, cards + 0.5, cards + 0.5, 0.5)
            image = axes.imshow(counts * cards / 1000, cmap="Blues", vmin=0, vmax=4, extent=extent)
            axes.set(title=counted(shuffles, "shuffle"), xlabel="place at the end")
            axes.set(xticks=[1, cards], yticks=[1, cards])
            axes.spines[:].set_visible(False)
        panels[0, 0].set_ylabel("place at the start")
        scale = figure.colorbar(image, ax=panels[0], shrink=0.7, extend="max")
        scale.set_ticks([0, 1, 4], labels=["never", "fair", "4 × fair"])
    return figure


def plot_riffle_distance(cards: int = 52, riffles: int = 12) -> Plot:
    """How far a deck is from perfectly mixed after each number of riffles, exactly."""
    distances = {count: riffle_distance(count, cards) for count in range(1, riffles + 1)}
    with new_plot(f"How far {cards} cards are from mixed", (7.5, 3.4)) as (figure, axes):
        axes.plot(list(distances), list(distances.values()), "o-")
        for count, distance in distances.items():
            offset = {"xytext": (7, 7), "textcoords": "offset points"}
            axes.annotate(f"{distance:.2f}", (count, distance), size=9, color=MUTED, **offset)
        axes.set(xlabel="riffles", ylabel="distance from mixed", ylim=(0, 1.12))
        axes.set_xticks(list(distances))
    return figure


def _history(shuffle: Shuffle, times: int, cards: int) -> list[tuple[int, ...]]:
    """A numbered deck, and what it becomes after each shuffle."""
    if not callable(shuffle):
        raise UserError("Pass the shuffle itself, without parentheses: it is called for you.")
    if times < 0 or cards < 1:
        raise UserError(f"Give 0 or more shuffles and 1 or more cards, not {times} and {cards}.")
    history = [tuple(range(1, cards + 1))]
    for _ in range(times):
        try:
            shuffled = shuffle(history[-1])
        except (TypeError, AttributeError):  # it may be written for lists
            shuffled = shuffle(list(history[-1]))
        history.append(tuple(shuffled) if hasattr(shuffled, "__iter__") else ())
        if len(history[-1]) != cards or set(history[-1]) != set(history[0]):
            raise UserError(
                f"{_name(shuffle)} does not return the {cards} cards that it was given, "
                "so there is nothing to draw. A shuffle returns the same cards in a new order."
            )
    return history


def _name(shuffle: Shuffle) -> str:
    name = getattr(shuffle, "__name__", "")
    return name if name.isidentifier() else "this shuffle"


def _bare(axes: Any) -> None:
    axes.spines[:].set_visible(False)
    axes.tick_params(length=0)
