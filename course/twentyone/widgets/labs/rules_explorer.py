"""The rules explorer: change a rule, and see the house edge and basic strategy change."""

from fractions import Fraction
from typing import Any, NamedTuple

import ipywidgets

from twentyone.blackjack import TABLES, Rules, basic_strategy, house_edge
from twentyone.blackjack.engine.state import as_rules
from twentyone.blackjack.exact.chart import BasicChart
from twentyone.blackjack.exact.chart_pictures import changed_cells, chart_html, count_changes
from twentyone.blackjack.money import odds
from twentyone.blackjack.rules import RULES, without_meaning
from twentyone.widgets.labs.curtain import Curtain
from twentyone.widgets.style import (
    Widget,
    column,
    figure_html,
    headline_html,
    html,
    panel,
    reporting,
    row,
    watched,
)

_MENUS = {name: rule for name, rule in RULES.items() if not rule.is_switch}
# A rule's name -> its label, and its values without and with the tick.
_TICKS = {name: (rule.label, *rule.choices) for name, rule in RULES.items() if rule.is_switch}
_OWN_TABLE = "your own"


def rules_explorer(rules: Rules | str | None = None) -> Widget:
    """Change one of blackjack's rules, and see the house edge and the strategy chart change."""
    return RulesExplorer(Rules() if rules is None else as_rules(rules)).widget


class RulesAnswer(NamedTuple):
    edge: float
    chart: BasicChart


def analyse(rules: Rules) -> RulesAnswer:
    return RulesAnswer(house_edge(rules), basic_strategy(rules).chart)


class RulesExplorer:
    def __init__(self, rules: Rules, ask_first: bool = False) -> None:
        self._tables = {"standard": Rules(), **TABLES}
        self._table = ipywidgets.Dropdown(options=[*self._tables, _OWN_TABLE], description="Table")
        self._menus = {name: _menu(name, getattr(rules, name)) for name in _MENUS}
        self._ticked = {name: ticked for name, (_, _, ticked) in _TICKS.items()}
        self._ticks = {name: ipywidgets.Checkbox(indent=False) for name in _TICKS}
        self._figures, self._chart, self._problem = (
            html(kind="t-prompt"),
            html(kind="t-fit"),
            html(),
        )
        self._curtain = Curtain(ask_first, self._draw)
        self._results = column(
            row(
                self._figures,
                column(*self._curtain.controls, kind="t-settings t-curtain"),
                kind="t-turn",
            ),
            self._chart,
            kind="t-results",
        )
        self.widget = panel(
            row(self._table, *self._menus.values(), kind="t-settings"),
            row(*self._ticks.values(), kind="t-settings"),
            self._problem,
            self._results,
            sheets=("rules_explorer",),
        )
        self.widget.add_class("t-rules-explorer")
        self._start = self._shown = self._wanted = rules
        self._before: Rules | None = None  # the rules that the last change is measured from
        self._setting = False
        self._set_controls(rules)
        self._draw()
        watched(self._table, self._on_table)
        for control in (*self._menus.values(), *self._ticks.values()):
            watched(control, self._on_rule)

    def _chosen(self) -> Rules:
        chosen = {name: menu.value for name, menu in self._menus.items()}
        for name, tick in self._ticks.items():
            chosen[name] = self._ticked[name] if tick.value else _TICKS[name][1]
        chosen |= {name: _TICKS[name][1] for name in without_meaning(chosen)}
        return self._start.replace(**chosen)

    def _set_controls(self, rules: Rules) -> None:
        self._setting = True
        for name, menu in self._menus.items():
            menu.label = next(word for word, value in menu.options if value == getattr(rules, name))
        for name, tick in self._ticks.items():
            label, unticked, _ = _TICKS[name]
            tick.value = getattr(rules, name) != unticked
            if tick.value:  # a table may pay its own rate
                self._ticked[name] = getattr(rules, name)
            rate = self._ticked[name]
            tick.description = f"{label} {odds(rate)}" if isinstance(rate, Fraction) else label
            tick.disabled = name in without_meaning(vars(rules))
        alike = (
            title
            for title, table in self._tables.items()
            if all(getattr(table, name) == getattr(rules, name) for name in RULES)
        )
        self._table.value = next(alike, _OWN_TABLE)
        self._setting = False

    def _on_table(self) -> None:
        if not self._setting and self._table.value != _OWN_TABLE:
            self._change_to(self._tables[self._table.value])

    def _on_rule(self) -> None:
        if not self._setting:
            self._change_to(self._chosen())

    def _change_to(self, rules: Rules) -> None:
        self._set_controls(rules)
        self._wanted = rules
        self._curtain.close()
        self._draw()

    def _draw(self) -> None:
        self._results.add_class("t-working")
        with reporting(self._problem):
            if self._curtain.is_closed:
                self._ask()
            else:
                self._answer()
        self._results.remove_class("t-working")

    def _ask(self) -> None:
        """The old chart stays up, and the sums are done while the room thinks."""
        question = "How much does the house win, of each 100 that are bet?"
        if self._wanted != self._shown:
            question = "Who gains by this change, and how much? Which plays change?"
        self._figures.value = headline_html(question)
        self._chart.value = chart_html(analyse(self._shown).chart)
        self._results.remove_class("t-working")
        analyse(self._wanted)

    def _answer(self) -> None:
        if self._wanted != self._shown:
            self._before, self._shown = self._shown, self._wanted
        old, new = analyse(self._before or self._shown), analyse(self._shown)
        changed = changed_cells(new.chart, old.chart)
        cells = count_changes(new.chart, changed)
        self._figures.value = _figures_html(new.edge, old.edge if self._before else None, cells)
        self._chart.value = chart_html(new.chart, changed)


def _menu(name: str, start: Any) -> Widget:
    label, words = _MENUS[name].label, dict(_MENUS[name].choices)
    if start not in words:
        words = words | {start: odds(start)}
    options = [(word, value) for value, word in words.items()]
    return ipywidgets.Dropdown(options=options, description=label)


def _figures_html(edge: float, edge_before: float | None, cells: int) -> str:
    whose, fate = ("house", "lost") if edge >= 0 else ("player's", "won")
    figures = [
        figure_html(f"{abs(edge):.3%}", f"{whose} edge, with the best play", "t-accent"),
        figure_html(f"{abs(1000 * edge):.2f}", f"{fate} in 100 bets of 10"),
    ]
    if edge_before is None:
        figures.append(figure_html("?", "change a rule to see what it is worth"))
    else:
        change = round(edge - edge_before, 5)
        winner = "the house" if change > 0 else "the player" if change < 0 else "neither side"
        figures += [
            figure_html(f"{abs(change):.3%}", f"to {winner}, by the last change"),
            figure_html(str(cells), f"{'play' if cells == 1 else 'plays'} changed, ringed below"),
        ]
    return f'<div class="t-figures" role="status">{"".join(figures)}</div>'
