"""The strategy lab: build or paint a strategy, and read its exact odds."""

from fractions import Fraction
from functools import partial
from html import escape

import ipywidgets

from twentyone.game import Strategy
from twentyone.hosting.attempts import unattended
from twentyone.hosting.games.classic import USUAL_HOUSE
from twentyone.odds import Mixed, best_response, tabulate, win_probability
from twentyone.recording.names import name_of
from twentyone.tabulation.mixed import StrategyTable
from twentyone.tabulation.situations import CARDS
from twentyone.widgets.labs.curtain import Curtain
from twentyone.widgets.labs.paint import (
    ANY,
    ROWS,
    ChartCell,
    Paint,
    as_python,
    chart_html,
    flipped,
    painted,
    row_label,
)
from twentyone.widgets.labs.recipe import LIBRARY, Ingredient, Recipe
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
    watched,
)

_LEGEND = (
    "Click a cell to flip it. H hits, S stays, ± does some of each. A dot marks your paint, "
    "and a frame where the best reply differs."
)


def strategy_lab(*strategies: Strategy, house: Strategy = USUAL_HOUSE) -> Widget:
    """Build a strategy with sliders, or paint its chart. Those you pass join the pickers."""
    return StrategyLab(strategies, house).widget


class StrategyLab:
    def __init__(
        self, strategies: tuple[Strategy, ...], house: Strategy, ask_first: bool = False
    ) -> None:
        own = strategies if house is USUAL_HOUSE else (*strategies, house)
        offers = named(own, LIBRARY)
        house_name = next((name for name in offers if offers[name] is house), name_of(house))
        first = next(iter(offers)) if strategies else "stop_at(14)"
        self._recipe = Recipe(offers, first, self._on_change)
        self._house = Ingredient("House", offers, house_name, self._on_change)
        self._curtain = Curtain(ask_first, self._draw)
        self._paint: Paint = {}
        self._table: StrategyTable | None = None  # before painting; None while the strategy fails

        up_cards = [("any", ANY), *((str(card), card) for card in CARDS)]
        self._up_card = ipywidgets.Dropdown(options=up_cards, description="Your up card")
        self._compare = ipywidgets.Checkbox(description="Compare with the best", indent=False)
        self._clear = button("Clear paint", self._clear_paint)
        self._chart, self._odds, self._code, self._problem = html(), html(), html(), html()
        left = column(
            self._odds,
            row(*self._curtain.controls, kind="t-settings t-curtain"),
            self._problem,
            self._recipe.widget,
            classed(self._house.widget, "t-house"),
            self._code,
            kind="t-half",
        )
        tools = watched(self._up_card, self._draw), watched(self._compare, self._draw), self._clear
        right = column(
            row(*tools, kind="t-settings"),  # before the chart, whose every cell is a stop for Tab
            column(self._chart, self._cell_buttons(), kind="t-canvas"),
            html(_LEGEND, "t-muted t-settings"),
            kind="t-half",
        )
        self.widget = panel(row(left, right, kind="t-split t-lab"), sheets=("lab",))
        self._draw()

    def _cell_buttons(self) -> Widget:
        """Clear buttons over the chart. They never change, so a redraw is a single message."""
        looks = {"layout": ipywidgets.Layout(), "style": ipywidgets.ButtonStyle()}
        buttons = []
        for total in ROWS:
            for card in CARDS:
                cell = ipywidgets.Button(description=f"{row_label(total)} against {card}", **looks)
                cell.on_click(partial(self._flip, total, card))
                buttons.append(cell)
        return classed(ipywidgets.Box(buttons), "t-cell-buttons")

    def _flip(self, total: int, opponent_up_card: int, _: Widget) -> None:
        if self._table:
            cell = ChartCell(total, opponent_up_card, self._up_card.value)
            self._paint = flipped(self._table, self._paint, cell)
            self._on_change()

    def _clear_paint(self) -> None:
        self._paint = {}
        self._on_change()

    def _on_change(self) -> None:
        self._curtain.close()
        self._draw()

    def _draw(self) -> None:
        code = escape(as_python(self._recipe.expression, self._paint))
        self._code.value = f'<pre class="t-code" tabindex="0">{code}</pre>'
        self._clear.disabled = not self._paint
        self._table = None
        with reporting(self._problem):
            house = Mixed(_table_of(self._house.strategy, "The house's strategy"))
            self._table = _table_of(self._recipe.strategy, "Your strategy")
        if self._table is None:
            self._chart.value = self._odds.value = ""
            return
        yours, best = Mixed(painted(self._table, self._paint)), best_response(house)
        marks = best.chances if self._compare.value else None
        self._chart.value = chart_html(yours.chances, self._up_card.value, self._paint, marks)
        chances = win_probability(yours, house), win_probability(best, house)
        self._odds.value = _odds_html(*chances, self._curtain.is_closed)


def _table_of(strategy: Strategy, who: str) -> StrategyTable:
    return unattended(who, lambda: tabulate(strategy, called=who))


def _odds_html(yours: Fraction, best: Fraction, hidden: bool) -> str:
    points = float(best - yours) * 100
    gap = (f"{points:.2f}" if points >= 0.005 else "< 0.01", "points behind")
    if yours == best and not hidden:
        gap = ("Level", "nothing beats it")
    figures = [
        (f"{float(yours):.2%}", "you win, exactly", "t-accent"),
        (f"{float(best):.2%}", "the best reply"),
        gap,
    ]
    drawn = "".join(figure_html("?" if hidden else value, *rest) for value, *rest in figures)
    return f'<div class="t-figures" role="status">{drawn}</div>'
