"""Hit/stay charts: of one strategy, of two strategies' difference, and of what mistakes cost."""

import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, cast

from twentyone.game import Strategy
from twentyone.odds import explain
from twentyone.support.errors import UserError
from twentyone.tabulation import chart
from twentyone.tabulation.mixed import StrategyTable
from twentyone.tabulation.probe import NoTable, estimate_table, tabulate
from twentyone.tabulation.situations import CARDS, SITUATIONS

if TYPE_CHECKING:
    from twentyone.widgets.plots.style import Plot

_FIRST, _SECOND, _COST = "#0072b299", "#e69f00cc", "#e69f00"
_EVERY_TOTAL_FROM = 12


def plot_strategy(
    strategy: Strategy, *, title: str | None = None, up_card: int | None = None
) -> "Plot":
    """A strategy's chart. One that minds its own up card gets a panel for each way it plays."""
    table, name, up_card = _table_and_name(strategy, "the strategy", up_card)
    key = {"H: hits": chart.fill("H"), "S: stays": chart.fill("S")}
    if any(0 < chance < 1 for chance in table):
        key["a number: hits that % of the time"] = chart.fill("50")
    charts = chart.charts_of(chart.decisions_in(table), up_card, _EVERY_TOTAL_FROM)
    return Charts(title or f"What {name} does", charts, key, chart.fill).drawn()


def plot_difference(
    first: Strategy,
    second: Strategy,
    *,
    names: Sequence[str] | None = None,
    up_card: int | None = None,
) -> "Plot":
    """Where two strategies part ways. A marked cell reads first/second."""
    one, one_name, one_up_card = _table_and_name(first, "the first", up_card)
    other, other_name, other_up_card = _table_and_name(second, "the second", up_card)
    one_name, other_name = chosen_names(names, [one_name, other_name])
    fills = {}

    def text(places: list[int]) -> str:
        a, b = (chart.decisions_in(table)(places) for table in (one, other))
        if not (more := sum(one[place] - other[place] for place in places)):
            return a
        fills[f"{a}/{b}"] = _FIRST if more > 0 else _SECOND
        return f"{a}/{b}"

    up_card = chart.ANY if chart.ANY in (one_up_card, other_up_card) else up_card
    charts = chart.charts_of(text, up_card, _EVERY_TOTAL_FROM)
    key = {f"H/S: {one_name} hits more": _FIRST, f"S/H: {other_name} hits more": _SECOND}
    title = f"{one_name} and {other_name} {'never differ' if one == other else 'differ here'}"
    return Charts(title, charts, key, lambda cell: fills.get(cell, chart.fill("S"))).drawn()


def plot_costs(player: Strategy, house: Strategy, *, title: str | None = None) -> "Plot":
    """What each of the player's mistakes costs against this house, in points of win probability."""
    costs = explain(player, house).by(lambda m: (m.total, m.opponent_up_card))
    dearest = max(100 * float(max(costs.values(), default=1)), 0.01)

    def text(places: list[int]) -> str:
        cost = costs.get(SITUATIONS[places[0]][1:])
        return f"{float(100 * cost):.2f}" if cost else ""

    def fill(cell: str) -> str:
        share = min(float(cell or 0) / dearest, 1)
        return f"{_COST}{round(40 + 215 * share):02x}" if cell else chart.fill("S")

    names = name_of(player, "the player"), name_of(house, "the house")
    key = {f"points of win probability lost, {float(100 * sum(costs.values())):.2f} in all": _COST}
    charts = chart.charts_of(text, chart.ANY, _EVERY_TOTAL_FROM)
    return Charts(title or "Where {} loses against {}".format(*names), charts, key, fill).drawn()


@dataclass(repr=False)
class Charts:
    """Charts under one title and key, as a notebook shows them without Matplotlib."""

    title: str
    charts: list[chart.Chart]
    key: Mapping[str, str]  # what each colour means -> the colour
    fill: Callable[[str], str]

    def drawn(self) -> "Plot":
        """A Matplotlib figure, except where that library is missing or would be a download."""
        is_at_hand = sys.platform != "emscripten" and find_spec("matplotlib")
        return self._figure() if is_at_hand else cast("Plot", self)

    def _figure(self) -> "Plot":
        plot: Plot = import_module("twentyone.widgets.plots.style").chart_plot(**vars(self))
        return plot

    def __getattr__(self, name: str) -> Any:
        """Only `savefig` and the like need the figure."""
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self._figure(), name)

    def __repr__(self) -> str:
        return "\n".join([self.title, *(chart.chart_text(c, "") for c in self.charts), *self.key])

    def _repr_html_(self) -> str:
        tables = "".join(f"<div>{chart.chart_html(c, '', self.fill)}</div>" for c in self.charts)
        key = " ".join(
            f'<span style="padding:.2em .5em;background:{colour}">{escape(meaning)}</span>'
            for meaning, colour in self.key.items()
        )
        panels = f'<div style="display:flex;flex-wrap:wrap;gap:0 2em">{tables}</div>'
        return f"<b>{escape(self.title)}</b>{panels}<p>{key}</p>"


def name_of(strategy: Strategy, otherwise: str) -> str:
    """A function's own name; or else `stop_at(n)`, if that is what it does."""
    name = getattr(strategy, "__name__", "<lambda>")
    if name != "<lambda>" and "<locals>" not in getattr(strategy, "__qualname__", ""):
        return name
    try:
        table = tabulate(strategy)
    except NoTable:
        return otherwise
    n = min((s.total for s, hits in zip(SITUATIONS, table, strict=True) if not hits), default=22)
    return f"stop_at({n})" if table == tuple(s.total < n for s in SITUATIONS) else otherwise


def chosen_names(names: Sequence[str] | None, otherwise: Sequence[str]) -> Sequence[str]:
    if names is not None and (isinstance(names, str) or len(names) != len(otherwise)):
        raise UserError(f"Give one name for each strategy, such as names={list(otherwise)}.")
    return names or otherwise


def _table_and_name(
    strategy: Strategy, otherwise: str, up_card: int | None
) -> tuple[StrategyTable, str, int | None]:
    """Also the own up card to chart: for an estimate, all together, or noise would make ten."""
    if up_card is not None and up_card not in CARDS:
        raise UserError(f"An up card is a whole number from 1 to 10, not {up_card!r}.")
    try:
        return tabulate(strategy), name_of(strategy, otherwise), up_card
    except NoTable as refusal:
        if refusal.cause not in ("random", "state"):
            raise
    name = f"{name_of(strategy, otherwise)} (estimated{'' if up_card else ', on average'})"
    return estimate_table(strategy), name, up_card or chart.ANY
