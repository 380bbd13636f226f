"""The leaderboard: a tournament's results, revealed from last to first."""

from collections.abc import Mapping
from functools import partial
from html import escape
from itertools import groupby
from math import ceil
from os import PathLike
from pathlib import Path
from typing import Any

from twentyone.grading.tournament.standings import load_tournament
from twentyone.support.errors import UserError
from twentyone.widgets.labs.paint import chart_html
from twentyone.widgets.style import (
    Widget,
    button,
    figure_html,
    headline_html,
    html,
    panel,
    row,
    show,
)

RankedEntry = Mapping[str, Any]

_ROWS = 10
_LETTERS = 42  # about so many fill a row of the list


def leaderboard(folder: str | PathLike[str]) -> Widget:
    """Reveal the results that `twentyone tournament ... --out FOLDER` wrote."""
    results = load_tournament(Path(folder).expanduser())
    if all(entry["rank"] is None for entry in results["entries"]):
        raise UserError(f"The tournament in {folder} has no entries. Its page says why.")
    return Leaderboard(results).widget


class Leaderboard:
    """Entries with equal scores share a place, and are revealed together."""

    def __init__(self, results: Mapping[str, Any]) -> None:
        self._entries = [entry for entry in results["entries"] if entry["rank"] is not None]
        self._places = [list(tied) for _, tied in groupby(self._entries, lambda e: e["rank"])]
        entered = {entry["name"] for entry in self._entries}
        self._marks = [entry for entry in results["entries"] if entry["name"] not in entered]
        self._best_reply = results["best_reply"]["score"]
        self._broken = len(results.get("broken", ()))
        self._hidden = every = len(self._places)  # so many places at the top are still secret
        self._top = sum(place[0]["rank"] <= _ROWS for place in self._places)
        self._text = html(kind="t-prompt")
        self._list, self._latest = html(kind="t-wide t-fit"), html(kind="t-narrow")
        self._back = button("Back", partial(self._move, 1), "t-big t-back")
        self._next = button("Reveal", partial(self._move, -1), "t-big t-main t-next")
        self._skip = button(
            f"Skip to the top {_ROWS}", lambda: self._move(self._top - self._hidden)
        )
        show(self._skip, every > self._top)
        self.widget = panel(
            row(self._text, self._back, self._next, kind="t-turn"),
            row(self._list, self._latest, kind="t-split t-leaderboard"),
            row(
                self._skip,
                button("Show all", partial(self._move, -every)),
                button("Hide all", partial(self._move, every)),
                html(self._marks_html(), "t-muted"),
                kind="t-settings",
            ),
            sheets=("lab", "leaderboard"),
        )
        self._move(0)

    def _move(self, steps: int) -> None:
        places = self._places
        hidden = self._hidden = max(0, min(self._hidden + steps, len(places)))
        latest = places[hidden] if hidden < len(places) else []
        size, lines = _room_for(latest)
        rows = max(1, _ROWS - lines)
        first = max(0, min(hidden - min(3, rows - 1), len(places) - rows))
        drawn = "".join(self._row(n, size) for n in range(len(places))[first : first + rows])
        self._list.value = f'<div class="t-places">{drawn}</div>'
        self._latest.value = _chart_of(latest) if latest else self._opening_html()
        self._text.value = headline_html(_headline(latest) or self._question())
        self._back.disabled, self._next.disabled = not latest, hidden == 0
        self._skip.disabled = hidden <= self._top

    def _question(self) -> str:
        return f"Entries: {len(self._entries)}. Which will win?"

    def _opening_html(self) -> str:
        words = "Each entry has played all the others, in both seats. Its score is the share won."
        if self._broken:
            words += (
                f" {self._broken} more could not play. "
                "The page leaderboard.html, in the tournament’s folder, says why."
            )
        return f'<div class="t-muted">{words}</div>'

    def _row(self, number: int, names_size: float) -> str:
        if number < self._hidden:  # its rank would give the ties away
            return '<div class="t-entry t-secret"><b></b><span>?</span></div>'
        place, is_latest = self._places[number], number == self._hidden
        entry = place[0]
        who, names = escape(entry["name"]), ""
        if len(place) > 1 and is_latest:
            who = f"{len(place)} entries, tied"
            names = f'<p style="font-size:{names_size}em" tabindex="0">{escape(_names(place))}</p>'
        elif len(place) > 1:
            who = f"{len(place)} tied: {escape(_names(place[:3]))}"
        bar = f'<i style="width:{entry["score"] / (self._entries[0]["score"] or 1):.1%}"></i>'
        score = f"{entry['score']:.2%}"
        if entry["estimated"]:
            score = f"≈ {score}"
        kind = "t-entry t-latest" if is_latest else "t-entry"
        return (
            f'<div class="{kind}"><b>{entry["rank"]:d}</b>'
            f"<span>{who}</span><div>{bar}</div><b>{score}</b>{names}</div>"
        )

    def _marks_html(self) -> str:
        marks = [("the best reply to this field", self._best_reply)]
        marks += [(mark["name"], mark["score"]) for mark in self._marks]
        words = "To compare: " + ", ".join(f"{escape(name)} {score:.1%}" for name, score in marks)
        if any(entry["estimated"] for entry in self._entries):
            words += ". ≈ marks a random strategy, whose score is an estimate"
        return f"{words}."


def _names(place: list[RankedEntry]) -> str:
    return " · ".join(entry["name"] for entry in place)


def _room_for(place: list[RankedEntry]) -> tuple[float, int]:
    """The largest type in which a tie's names fit, and how many rows of the list they take."""
    if len(place) < 2:
        return 1, 0
    for size in (0.9, 0.7, 0.55, 0.45):
        lines = ceil(len(_names(place)) * size / _LETTERS)
        if (rows := ceil(lines * size * 0.7)) < _ROWS:
            break
    return size, rows


def _headline(place: list[RankedEntry]) -> str:
    if not place:
        return ""
    name, rank = place[0]["name"], place[0]["rank"]
    if len(place) > 1:
        where = "joint winners!" if rank == 1 else f"share place {rank}."
        return f"{len(place)} {where}"
    return f"The winner: {name}!" if rank == 1 else f"Place {rank}: {name}"


def _chart_of(place: list[RankedEntry]) -> str:
    entry = place[0]
    seats = figure_html(f"{entry['as_player']:.1%}", "as player") + figure_html(
        f"{entry['as_house']:.1%}", "as house"
    )
    key = "H hits, S stays, and ± does some of each."
    if any(other["table"] != entry["table"] for other in place):
        key = f"This chart is that of {escape(entry['name'])}; others differ. {key}"
    return (
        f'<div class="t-figures">{seats}</div>{chart_html(entry["table"])}'
        f'<div class="t-muted t-settings">{key}</div>'
    )
