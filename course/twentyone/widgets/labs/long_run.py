"""The long run: estimates and their intervals close in on the exact chance."""

from collections.abc import Sequence
from functools import partial
from html import escape
from random import Random

import ipywidgets

from twentyone.game import Strategy
from twentyone.hosting.attempts import chosen_seed, unattended
from twentyone.hosting.games.classic import STRATEGIES, USUAL_HOUSE
from twentyone.odds import Mixed, NoTable, tabulate, win_probability
from twentyone.odds.simulation import Estimate, prepare
from twentyone.strategies import louis
from twentyone.widgets.labs.long_run_plot import Curve, plot_svg
from twentyone.widgets.names import named
from twentyone.widgets.style import (
    Widget,
    button,
    headline_html,
    html,
    panel,
    picker,
    reporting,
    row,
    seed_box,
    watched,
)

_MORE = "10 × the games"
_NOBODY = object()  # None would leave the picker blank
_POINTS = 16  # on a curve, for each tenfold of games
_MOST_ZEROS = 6
_MOST_ZEROS_BY_CALLS = 4  # a strategy with no table is asked at every decision, which is slow


def long_run(
    player: Strategy = louis, house: Strategy = USUAL_HOUSE, *, seed: int | None = None
) -> Widget:
    """Play 10 games, then 100, and so on to a million, and watch the estimate settle."""
    return LongRun(player, house, chosen_seed(seed)).widget


class RunOfGames:
    """One series of games, played only as far as it is looked at."""

    def __init__(self, name: str, player: Strategy, house: Strategy, seed: str) -> None:
        self.name = name
        pair = _fixed(player, "The player's strategy"), _fixed(house, "The house's strategy")
        has_tables = all(isinstance(strategy, Mixed) for strategy in pair)
        self.exact = float(win_probability(*pair)) if has_tables else None
        get_ready = partial(prepare, *pair, Random(seed).getrandbits(64))
        self._dealer = unattended("A strategy", get_ready)
        self._estimates: list[Estimate] = []

    def up_to(self, zeros: int) -> Curve:
        """The estimates from 10 games to 10 ** zeros."""
        while not self._estimates or self._estimates[-1].games < 10**zeros:
            self._estimates += unattended("A strategy", self._next_tenfold)
        return Curve(self.name, [e for e in self._estimates if e.games <= 10**zeros], self.exact)

    def _next_tenfold(self) -> list[Estimate]:
        wins, played = self._estimates[-1] if self._estimates else (0, 0)
        goal = max(10, played * 10)
        points = []
        for games in sorted({round(goal / 10 ** (n / _POINTS)) for n in range(_POINTS)}):
            if games >= 10:
                wins, played = wins + self._dealer.wins(games - played), games
                points.append(Estimate(wins, played))
        return points


def _fixed(strategy: Strategy, who: str) -> Strategy:
    """Its table, where it has one. A random or stateful strategy can still be played."""

    def table_or_itself() -> Strategy:
        try:
            return Mixed(tabulate(strategy, called=who))
        except NoTable as refusal:
            if refusal.cause == "raises":
                raise
            return strategy

    return unattended(who, table_or_itself)


class LongRun:
    def __init__(
        self, player: Strategy, house: Strategy, seed: int, ask_first: bool = False
    ) -> None:
        self._ask_first = ask_first
        offers = named([player, house], STRATEGIES)
        self._player = picker("Player", offers, player, self._start)
        self._rival = picker("Rival", {"none": _NOBODY, **offers}, _NOBODY, self._start)
        self._house = picker("House", offers, house, self._start)
        self._seed = seed_box(seed, self._start)
        self._zoom = watched(ipywidgets.Checkbox(description="Zoom", indent=False), self._draw)
        self._exact = watched(
            ipywidgets.Checkbox(not ask_first, description="Exact", indent=False), self._draw
        )
        self._text, self._problem = html(kind="t-prompt"), html()
        self._plot, self._figures = html(kind="t-wide"), html(kind="t-narrow")
        self._fewer = button("Back", partial(self._move, -1), "t-big t-back")
        self._more = button(_MORE, partial(self._move, 1), "t-big t-main t-next")
        settings = self._player, self._rival, self._house, self._seed, self._zoom, self._exact
        self.widget = panel(
            row(self._text, self._fewer, self._more, kind="t-turn"),
            self._problem,
            row(self._plot, self._figures, kind="t-split t-long-run"),
            row(*settings, kind="t-settings"),
            sheets=("long_run",),
        )
        self._start()

    def _start(self) -> None:
        self._zeros = 1
        self._runs: list[RunOfGames] = []
        if self._ask_first:
            self._exact.value = False
        self._draw()

    def _move(self, zeros: int) -> None:
        if zeros > 0 and self._more.description != _MORE:
            self._exact.value = True
        self._zeros = max(1, self._zeros + zeros)
        self._draw()

    def _draw(self) -> None:
        text = plot = figures = ""
        most = 1
        with reporting(self._problem):
            self._runs = self._runs or [
                RunOfGames(who.label, who.value, self._house.value, f"{self._seed.value}/{place}")
                for place, who in enumerate((self._player, self._rival))
                if who.value is not _NOBODY
            ]
            is_exact = all(run.exact is not None for run in self._runs)
            most = _MOST_ZEROS if is_exact else _MOST_ZEROS_BY_CALLS
            self._zeros = min(self._zeros, most)
            curves = [run.up_to(self._zeros) for run in self._runs]
            text = headline_html(_headline(curves))
            figures = _figures_html(curves, self._exact.value)
            if not self._exact.value:  # so that the room can guess first
                curves = [curve._replace(exact=None) for curve in curves]
            plot = plot_svg(curves, most, self._zoom.value)
        self._text.value, self._plot.value, self._figures.value = text, plot, figures
        is_last = self._zeros >= most
        can_reveal = most == _MOST_ZEROS and not self._exact.value
        self._more.description = "Show the exact" if is_last and can_reveal else _MORE
        self._fewer.disabled, self._more.disabled = self._zeros == 1, is_last and not can_reveal


def _headline(curves: Sequence[Curve]) -> str:
    wins = " and ".join(f"{curve.name} wins {curve.estimates[-1].wins:,}" for curve in curves)
    return f"In {curves[0].estimates[-1].games:,} games, {wins}."


def _figures_html(curves: Sequence[Curve], reveal: bool) -> str:
    def truth(curve: Curve) -> str:
        return "unknown" if curve.exact is None else f"{curve.exact:.2%}" if reveal else "?"

    def figure(estimate: Estimate) -> str:
        low, high = estimate.interval
        return f"<td><b>{estimate.rate:.2%}</b><small>{low:.1%} to {high:.1%}</small></td>"

    names = "".join(
        f'<th class="t-series-{place}">{"●■"[place]}&nbsp;{escape(curve.name)}</th>'
        for place, curve in enumerate(curves)
    )
    rows = "".join(
        f"<tr><th>{tenfold[0].games:,}</th>{''.join(map(figure, tenfold))}</tr>"
        for tenfold in zip(*(curve.tenfolds for curve in curves), strict=True)
    )
    exact = "".join(f"<td><b>{truth(curve)}</b></td>" for curve in curves)
    note = "Bands are 95% intervals."
    if reveal:
        note += " Dashes are exact."
    if any(curve.exact is None for curve in curves):
        note = "A strategy that is random or keeps state has no exact odds, and plays fewer games."
    return (
        f'<table class="t-estimates"><tr><th>Games</th>{names}</tr>{rows}'
        f'<tr class="t-exact"><th>Exact</th>{exact}</tr></table><p class="t-muted">{note}</p>'
    )
