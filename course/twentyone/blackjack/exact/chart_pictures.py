"""The strategy chart as HTML and as text."""

from itertools import groupby

from twentyone.blackjack.engine.seats import card_name
from twentyone.blackjack.exact.chart import LETTERS, UP_CARDS, BasicChart, Rows

# Tints of Okabe and Ito's colours, which differ in lightness too. A cell brings its own ink, and
# all else takes the page's, so the chart reads on a light theme and on a dark one.
_INK, _PAPER = "color:#1f2328", "color:#ffffff"
_LOOKS = {
    "H": f"background:#a5d5f3;{_INK}",
    "S": f"background:#faf3a8;{_INK}",
    "D": f"background:#007a59;{_PAPER}",
    "P": f"background:#e69f00;{_INK}",
    "R": f"background:#4a2545;{_PAPER}",
    "T": f"background:#0060a0;{_PAPER}",
}
_ACTIONS = {letter: str(action) for action, letter in LETTERS.items()}
_BOX = "padding:0;text-align:center;line-height:1.75em;border:0;"
_CELL = f"{_BOX}width:2em;min-width:2em;max-width:2em;border-radius:3px;"
_HEAD = f"{_BOX}background:none;color:inherit;font-weight:600;white-space:nowrap;"
_CHANGED = "font-weight:800;border-radius:1em;box-shadow:inset 0 0 0 2.5px #000,0 0 0 2px #fff"
_ROW = '<tr style="background:none">'


def meaning(code: str) -> str:
    return ", or else ".join(_ACTIONS[letter] for letter in code.upper())


def _letters(chart: BasicChart) -> list[str]:
    codes = {code for rows in chart.values() for cells in rows.values() for code in cells.values()}
    return [letter for letter in _LOOKS if letter in "".join(codes).upper()]


def _notes(chart: BasicChart) -> list[str]:
    notes = ["Across: the dealer's up card."]
    if {"D", "R"} & set(_letters(chart)):
        notes.append("Small letter: if the first is not allowed.")
    return notes


def changed_cells(chart: BasicChart, before: BasicChart) -> BasicChart:
    """The old code of each cell that both charts have, and that differs."""
    return {
        part: {
            label: {up: old for up, old in before[part][label].items() if old != cells[up]}
            for label, cells in rows.items()
        }
        for part, rows in chart.items()
        if part in before
    }


def _lines(part: str, rows: Rows, was: Rows) -> list[tuple[str, str]]:
    """(heading, a row's label) for each line. Totals that play alike share one.

    Of the two-card hands only the lowest and highest totals do, as on a printed card.
    """

    def alike(label: str) -> object:
        if "," in label or (part == "Hard" and 8 < int(label) < 17):
            return label
        return label.startswith("soft"), rows[label], was.get(label, {})

    runs = [list(labels) for _, labels in groupby(rows, key=alike)]
    return [(f"{run[0]}-{run[-1].split()[-1]}" if run[1:] else run[0], run[0]) for run in runs]


def count_changes(chart: BasicChart, changed: BasicChart) -> int:
    """How many cells `chart_html` rings."""
    return sum(
        len(was[label])
        for part, was in changed.items()
        for _, label in _lines(part, chart[part], was)
    )


def _cell_html(code: str, was: str | None) -> str:
    title = meaning(code) + (f" (was: {meaning(was)})" if was else "")
    changed = _CHANGED if was else ""
    return f'<td title="{title}" style="{_CELL}{_LOOKS[code[0]]};{changed}">{code}</td>'


def _table_html(part: str, rows: Rows, was: Rows) -> str:
    heads = "".join(f'<th scope="col" style="{_HEAD}">{card_name(up)}</th>' for up in UP_CARDS)
    lines = [f'{_ROW}<td style="{_HEAD}"></td>{heads}</tr>']
    for heading, label in _lines(part, rows, was):
        cells = "".join(_cell_html(rows[label][up], was.get(label, {}).get(up)) for up in UP_CARDS)
        style = f"{_HEAD}text-align:right;padding-right:.4em"
        lines.append(f'{_ROW}<th scope="row" style="{style}">{heading}</th>{cells}</tr>')
    return (
        '<table style="border-collapse:separate;border-spacing:2px;border:0;margin:0;'
        'table-layout:auto;width:auto;font-size:inherit;color:inherit">'
        f'<caption style="caption-side:top;{_HEAD}font-size:1.1em">{part}</caption>'
        f"{''.join(lines)}</table>"
    )


def chart_html(chart: BasicChart, changed: BasicChart | None = None) -> str:
    """`changed` holds the old codes of the cells to be ringed."""
    tables = (_table_html(p, rows, (changed or {}).get(p, {})) for p, rows in chart.items())
    keys = [
        f'<span style="display:inline-block;{_CELL}{_LOOKS[letter]}">{letter}</span> '
        + meaning(letter)
        for letter in _letters(chart)
    ]
    legend = "".join(f"<span>{key}</span>" for key in (*keys, *_notes(chart)))
    flow = "display:flex;flex-wrap:wrap;align-items:flex-start;gap:.5em 1.2em"
    return (
        '<div class="t-strategy-chart" style="font-size:.9em">'
        f'<div style="{flow}">{"".join(tables)}</div>'
        f'<div style="{flow};margin-top:.6em;line-height:1.75em">{legend}</div></div>'
    )


def chart_text(chart: BasicChart) -> str:
    def line(heading: str, cells: list[str]) -> str:
        return f"{heading:>14}  {' '.join(f'{cell:<2}' for cell in cells)}".rstrip()

    lines = []
    for part, rows in chart.items():
        lines.append(line(part, [card_name(up) for up in UP_CARDS]))
        for heading, label in _lines(part, rows, {}):
            lines.append(line(heading, [rows[label][up] for up in UP_CARDS]))
        lines.append("")
    keys = ", ".join(f"{letter} {meaning(letter)}" for letter in _letters(chart))
    return "\n".join([*lines, f"{keys}.", " ".join(_notes(chart))])
