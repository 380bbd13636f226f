"""The table of a run, as plain data, as text, and as HTML that needs no style sheet."""

import re
from html import escape
from typing import TypedDict

CODE_STYLE = "background:rgba(128,128,128,.16);color:inherit;border-radius:3px;"
PRE = f'<pre style="{CODE_STYLE}margin:.3em 0;padding:.4em .7em">'
BLOCK = re.compile(r"\n```\n(.*?)\n```(?:\n|$)", re.DOTALL)
_CELL = "text-align:left;vertical-align:top;padding:.15em .5em;border:0;overflow-wrap:anywhere;"
_BARE = "background:none;color:inherit;padding:0;white-space:pre-wrap"
_ROW = '<tr style="background:none;border-top:1px solid rgba(128,128,128,.25)">'
_WIDEST_CODE = 44  # in text, longer code has its values on the next line


class RunRow(TypedDict):
    """A line that ran, or the heading of a call, whose `line` is 0. `says` has `code` in it."""

    line: int
    depth: int
    code: str
    says: str
    skipped: int  # how many lines ran just before it, and are left out


class RunTable(TypedDict):
    """Plain data, which survives JSON. `note` follows the rows."""

    rows: list[RunRow]
    note: str


def left_out(count: int) -> str:
    if not count:
        return ""
    if count == 1:
        return "1 line that ran is left out."
    return f"{count:,} lines that ran are left out."


def inline_html(text: str) -> str:
    """Escaped text, with `code` set as code, and lines between two ``` as a block."""
    code = rf'<code style="{CODE_STYLE}padding:0 3px;white-space:pre-wrap">\1</code>'
    pieces = BLOCK.split(text)  # words, block, words, and so on
    pieces[::2] = [re.sub("`([^`\n]+)`", code, escape(words)) for words in pieces[::2]]
    pieces[1::2] = [f"{PRE}{escape(block)}</pre>" for block in pieces[1::2]]
    return "".join(pieces)


def run_text(table: RunTable) -> str:
    starts = [f"{row['line'] or '':>3} {'  ' * _indent(row)}{row['code']}" for row in table["rows"]]
    width = max((len(start) for start in starts if len(start) <= _WIDEST_CODE), default=0)
    lines = []
    for row, start in zip(table["rows"], starts, strict=True):
        if row["skipped"]:
            lines.append(f"    ({left_out(row['skipped'])})")
        if row["says"] and len(start) > width:
            lines.append(start)
            start = ""
        lines.append(f"{start:{width}}   {row['says']}".rstrip())
    return "\n".join([*lines, table["note"]]).rstrip()


def run_html(table: RunTable) -> str:
    rows = "".join(map(_row_html, table["rows"]))
    note = ""
    if table["note"]:
        note = f'<div style="margin-top:.3em">{inline_html(table["note"])}</div>'
    return (
        '<table class="twentyone-run" style="border-collapse:collapse;margin:.3em 0;width:100%;'
        f'table-layout:auto;font-size:.95em;color:inherit">{rows}</table>{note}'
    )


def _indent(row: RunRow) -> int:
    """A call's lines stand one step in from its heading."""
    return row["depth"] + 1 if row["line"] else row["depth"]


def _row_html(row: RunRow) -> str:
    gap = ""
    if row["skipped"]:
        words = f"<em>{left_out(row['skipped'])}</em>"
        cell = f'<td colspan="2" style="{_CELL}font-size:.85em">{words}</td>'
        gap = f'{_ROW}<td style="{_CELL}"></td>{cell}</tr>'
    number = (
        f'<td style="{_CELL}width:1%;white-space:nowrap;text-align:right">{row["line"] or ""}</td>'
    )
    code = f'<code style="{_BARE}">{escape(row["code"])}</code>'
    style = f"{_CELL}padding-left:{_indent(row) * 0.9 + 0.3:.1f}em;"
    if not row["line"] and not row["says"]:
        return f'{gap}{_ROW}{number}<td colspan="2" style="{style}"><b>{code}</b></td></tr>'
    says = f'<td style="{_CELL}">{inline_html(row["says"])}</td>'
    return f'{gap}{_ROW}{number}<td style="{style}width:45%">{code}</td>{says}</tr>'
