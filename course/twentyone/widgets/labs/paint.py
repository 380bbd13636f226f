"""The chart of a strategy, and painting on it: as a table, as HTML, and as Python."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple, SupportsFloat

from twentyone.tabulation import chart
from twentyone.tabulation.mixed import StrategyTable
from twentyone.tabulation.situations import CARDS

_LOW = 10  # all totals up to this share the first row
ROWS = range(_LOW, 22)
ANY = chart.ANY


class ChartCell(NamedTuple):
    total: int
    opponent_up_card: int
    up_card: int = ANY  # ANY: whatever one's own up card is

    @property
    def places(self) -> list[int]:
        """Where its situations are in a table."""
        return chart.places(_totals(self.total), self.opponent_up_card, self.up_card)


Paint = Mapping[ChartCell, bool]  # True hits. Paint for one up card lies over paint for all.


def _totals(row: int) -> Sequence[int]:
    return range(1, _LOW + 1) if row == _LOW else [row]


def row_label(total: int) -> str:
    return chart.row_label(_totals(total))


def painted(table: StrategyTable, paint: Paint) -> StrategyTable:
    result = list(table)
    for cell in sorted(paint, key=lambda cell: cell.up_card):
        for place in cell.places:
            result[place] = int(paint[cell])
    return tuple(result)


def flipped(table: StrategyTable, paint: Paint, cell: ChartCell) -> Paint:
    """The paint after a click on this cell. Paint that would change nothing is left off."""
    before = painted(table, paint)
    hits = not all(before[place] == 1 for place in cell.places)
    rest = {
        other: value
        for other, value in paint.items()
        if cell not in (other, other._replace(up_card=ANY))
    }
    beneath = painted(table, rest)
    return rest if all(beneath[place] == hits for place in cell.places) else rest | {cell: hits}


def as_python(expression: str, paint: Paint) -> str:
    """Source that defines `my_strategy` as the expression, with the paint on top."""
    if not paint:
        return f"my_strategy = {expression}"
    rules = defaultdict(list)
    for cell, hits in paint.items():
        rules[cell.up_card, cell.total, hits].append(cell.opponent_up_card)
    lines = ["def my_strategy(hand, opponent_up_card):", "    total = hand_total(hand)"]
    for up_card, total, hits in sorted(rules, key=lambda rule: (not rule[0], rule)):
        cards = sorted(rules[up_card, total, hits])
        tests = [f"hand_up_card(hand) == {up_card}"] if up_card else []
        tests += [f"total {'<=' if total == _LOW else '=='} {total}"]
        tests += [f"opponent_up_card {f'in {cards}' if cards[1:] else f'== {cards[0]}'}"]
        lines += [f"    if {' and '.join(tests)}:", f"        return {hits}"]
    lines += [f"    base = {expression}", "    return base(hand, opponent_up_card)"]
    return "\n".join(lines)


def chart_html(
    table: Sequence[SupportsFloat],
    up_card: int = ANY,
    paint: Paint | None = None,
    best: StrategyTable | None = None,
) -> str:
    """H hits, S stays, and ± does some of each. Cells that differ from `best` get a frame."""

    paint = paint or {}
    painted = {place for cell in paint if cell.up_card in (ANY, up_card) for place in cell.places}

    def drawn(places: list[int]) -> str:
        letter = chart.decisions_in(table)(places)
        kind = {"H": "hit", "S": "stay"}.get(letter, "mixed")
        if places[0] in painted:
            kind += " t-painted"
        if best and any(table[place] != best[place] for place in places):
            kind += " t-differs"
        return f'<span class="t-cell t-{kind}">{"±" if letter.isdigit() else letter}</span>'

    head = "".join(f"<b>{card}</b>" for card in CARDS)
    rows = chart.chart_of(drawn, up_card, bands=[_totals(row) for row in ROWS])["rows"]
    body = "".join(f"<b>{label}</b>{''.join(cells)}" for label, cells in rows)
    return f'<div class="t-chart"><i>opponent’s up card</i><em>total</em>{head}{body}</div>'
