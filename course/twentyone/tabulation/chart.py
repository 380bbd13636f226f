"""The picture of a strategy: a hit/stay chart as data, drawn as HTML or as text.

A cell is a short text: H hits, S stays, h and s do so wrongly, and a number is a chance in percent.
"""

from collections.abc import Callable, Iterable, Sequence
from html import escape
from itertools import groupby, product
from statistics import fmean
from typing import SupportsFloat, TypedDict

from twentyone.tabulation.mixed import PLACE
from twentyone.tabulation.situations import CARDS, SITUATIONS

ANY = 0  # as one's own up card: all ten together

CellText = Callable[[list[int]], str]  # the places in a table that a cell stands for -> its text


class Chart(TypedDict):
    """Plain data. A row is a label for its totals, and a cell for each opponent's up card."""

    caption: str
    rows: list[list[Sequence[str]]]


def places(totals: Sequence[int], opponent_up_card: int, up_card: int = ANY) -> list[int]:
    """Where the situations of one cell are in a table."""
    situations = product([up_card] if up_card else CARDS, totals, [opponent_up_card])
    return [PLACE[situation] for situation in situations if situation in PLACE]


def row_label(totals: Sequence[int]) -> str:
    return f"{totals[0]}–{totals[-1]}" if totals[1:] else str(totals[0])


def chart_of(
    text: CellText, up_card: int = ANY, caption: str = "", bands: Iterable[Sequence[int]] = ()
) -> Chart:
    """A row for each band of totals: by default, for each run of totals that look alike."""
    bands = bands or _bands(text, up_card)
    return {"caption": caption, "rows": [[row_label(b), _row(text, b, up_card)] for b in bands]}


def charts_of(text: CellText, up_card: int | None = None, apart_from: int = 22) -> list[Chart]:
    """One chart, or one for each group of own up cards that play alike.

    Totals of `apart_from` and more have a row each, unless there are more than two charts.
    """
    groups = _alike_up_cards(text) if up_card is None else [[up_card]]

    def of_group(cards: list[int]) -> Chart:
        caption = f"Own up card {', '.join(map(str, cards))}" if groups[1:] or up_card else ""
        bands = _bands(text, cards[0], 22 if groups[2:] else apart_from)
        return chart_of(text, cards[0], caption, bands)

    return list(map(of_group, groups))


def decisions_in(table: Sequence[SupportsFloat]) -> CellText:
    """Cells that say what a strategy's table does, on average."""

    def text(places: list[int]) -> str:
        chance = fmean([float(table[place]) for place in places])
        return "SH"[int(chance)] if chance in (0, 1) else str(min(max(round(100 * chance), 1), 99))

    return text


def _row(text: CellText, totals: Sequence[int], up_card: int) -> list[str]:
    return [text(places(totals, card, up_card)) for card in CARDS]


def _bands(text: CellText, up_card: int, apart_from: int = 22) -> list[list[int]]:
    def look(total: int) -> object:
        return total if total >= apart_from else _row(text, [total], up_card)

    return [list(run) for _, run in groupby(range(up_card or 1, 22), look)]


def _alike_up_cards(text: CellText) -> list[list[int]]:
    """A higher up card has fewer totals, so it may fit the chart of a lower one."""
    rows = {card: [_row(text, [total], card) for total in range(card, 22)] for card in CARDS}
    fits = {card: next(c for c in CARDS if rows[c][card - c :] == rows[card]) for card in CARDS}
    return [[card for card in CARDS if fits[card] == first] for first in sorted({*fits.values()})]


def minds_up_card(hits: Sequence[object]) -> bool:
    """Does this table ever depend on the strategy's own up card?"""
    cells = {(s.total, s.opponent_up_card, hit) for s, hit in zip(SITUATIONS, hits, strict=True)}
    return len(cells) > 21 * len(CARDS)


def chart(hits: Sequence[bool], right: Sequence[bool], up_card: int | None = None) -> Chart:
    """What a check shows: `hits` against `right`, for one up card of one's own."""
    letters = [_letter(hit, should) for hit, should in zip(hits, right, strict=True)]
    caption = "What yours does" + (f" when its own up card is {up_card}" if up_card else "")
    rows = chart_of(lambda places: letters[places[0]], up_card or 1)["rows"]
    return {"caption": caption, "rows": [[label, "".join(cells)] for label, cells in rows]}


def _letter(hits: bool, should_hit: bool) -> str:
    """H or S. A small letter marks a wrong decision."""
    letter = "H" if hits else "S"
    return letter if hits == should_hit else letter.lower()


def fill(cell: str) -> str:
    """A cell's colour. It is translucent, so that it suits light and dark themes alike."""
    return {"H": "#56b4e966", "S": "#8080801a"}.get(cell.upper(), "#e69f004d")


def chart_text(chart: Chart, key: str = " (H hits, S stays, [ ] is wrong):") -> str:
    """The chart in ASCII."""
    width = 2 + max(len(cell) for _, cells in chart["rows"] for cell in cells)
    lines = [chart["caption"] + key, "        opponent's up card"]
    for label, cells in [("total", list(map(str, CARDS))), *chart["rows"]]:
        drawn = "".join((f"[{c.upper()}]" if c.islower() else c).center(width) for c in cells)
        lines.append(f"{label!s:>7} {drawn}".replace("–", "-").rstrip())
    return "\n".join(lines)


_CELL = "text-align:center;padding:2px 0;width:2.7em;border:1px solid rgba(128,128,128,.3);"
_HEAD = "text-align:center;padding:2px 6px;border:0;white-space:nowrap;font-weight:600"
_WRONG = "font-weight:700;outline:2px solid #d55e00;outline-offset:-2px;"
_ROW = '<tr style="background:none">'


def chart_html(
    chart: Chart, key: str = " (H hits, S stays, ✗ is wrong):", fill: Callable[[str], str] = fill
) -> str:
    """The chart as a table. A wrong cell has a cross and a frame, not only a colour."""

    def cell(text: str) -> str:
        style, shown = f"{_CELL}background:{fill(text)};", escape(text.upper())
        if text.islower():  # a wrong decision
            style, shown = style + _WRONG, f"{shown} ✗"
        return f'<td style="{style}">{shown}</td>'

    def head(text: object) -> str:
        return f'<th style="{_HEAD}">{escape(str(text))}</th>'

    rows = "".join(
        f"{_ROW}{head(label)}{''.join(map(cell, cells))}</tr>" for label, cells in chart["rows"]
    )
    return (
        f'<div style="margin-top:.6em">{escape(chart["caption"] + key)}</div>'
        '<table style="border-collapse:collapse;margin:.3em 0;color:inherit;font-size:.95em">'
        f'{_ROW}{head("")}<th colspan="10" style="{_HEAD}">opponent’s up card</th></tr>'
        f"{_ROW}{head('total')}{''.join(map(head, CARDS))}</tr>{rows}</table>"
    )
