"""The look that all widgets share, and the few controls they are built from.

Only what ipywidgets 7.7 (Colab) also has is used, and nothing is fetched from a network.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from html import escape
from importlib.resources import files
from typing import Any

import ipywidgets

from twentyone.support.errors import UserError

Widget = Any  # ipywidgets has no type annotations


@cache
def asset(name: str) -> str:
    return (files("twentyone.widgets") / "assets" / name).read_text(encoding="utf-8")


def panel(*children: Widget, sheets: tuple[str, ...] = ()) -> Widget:
    """A whole widget: its children in a column, with base.css and any further style sheets."""
    css = "".join(asset(f"{sheet}.css") for sheet in ("base", *sheets))
    sheet = f'<style onload="{escape(asset("sliders.js"))}">{css}</style>'
    return column(html(sheet, "t-sheet"), *children, kind="t-panel")


def classed(widget: Widget, kind: str) -> Widget:
    for name in kind.split():
        widget.add_class(name)
    return widget


def row(*children: Widget, kind: str = "") -> Widget:
    return classed(ipywidgets.Box(children), f"t-row {kind}")


def column(*children: Widget, kind: str = "") -> Widget:
    return classed(ipywidgets.Box(children), f"t-column {kind}")


def html(value: str = "", kind: str = "") -> Widget:
    return classed(ipywidgets.HTML(value), kind)


def button(label: str, action: Callable[[], object], kind: str = "") -> Widget:
    made = classed(ipywidgets.Button(description=label), kind)
    made.on_click(lambda _: action())
    return made


def watched(control: Widget, action: Callable[[], object]) -> Widget:
    control.observe(lambda _: action(), "value")
    return control


def picker(
    label: str, offers: Mapping[str, Any], chosen: Any, action: Callable[[], object]
) -> Widget:
    """A drop-down list whose value is one of the things on offer."""
    index = next(place for place, thing in enumerate(offers.values()) if thing is chosen)
    menu = ipywidgets.Dropdown(options=list(offers.items()), index=index, description=label)
    return watched(menu, action)


def seed_box(seed: int, action: Callable[[], object]) -> Widget:
    return classed(watched(ipywidgets.IntText(seed, description="Seed"), action), "t-number")


def program_box(label: str, rows: int) -> Widget:
    """It sends its text once, on leaving. Sent key by key, the text may come after a click."""
    box = ipywidgets.Textarea(rows=rows, description=label, continuous_update=False)
    return classed(box, "t-program")


def show(widget: Widget, visible: object) -> None:
    widget.layout.display = None if visible else "none"


def focus(widget: Widget) -> None:
    """This is what `widget.focus()` sends. Colab's ipywidgets lacks that method, and ignores it."""
    widget.send({"do": "focus"})


def headline_html(text: str) -> str:
    kind = "t-headline t-wordy" if len(text) > 60 else "t-headline"
    return f'<div class="{kind}" role="status">{escape(text)}</div>'


def section_html(title: str, content: str) -> str:
    """Content under a small heading; nothing, if there is no content."""
    heading = f'<div class="t-caption">{escape(title)}</div>'
    return f'<div class="t-section">{heading}{content}</div>' if content else ""


def problem_html(message: str) -> str:
    return f'<div class="t-problem" role="alert">{escape(message)}</div>' if message else ""


@contextmanager
def reporting(place: Widget) -> Iterator[None]:
    """Show a UserError in the widget: raised in a click, it would go to a log that nobody reads."""
    try:
        yield
    except UserError as error:
        place.value = problem_html(str(error))
    else:
        place.value = ""


def figure_html(value: str, label: str, kind: str = "") -> str:
    """A big number with its meaning beneath."""
    return f'<div class="t-figure {kind}"><b>{escape(value)}</b><span>{escape(label)}</span></div>'


def source_html(lines: list[str], running: int | None) -> str:
    """Code, with the line of that index picked out."""
    body = "".join(
        f'<span class="{"t-running" if index == running else ""}">{escape(line)}\n</span>'
        for index, line in enumerate(lines)
    )
    return f'<pre class="t-code t-source">{body}</pre>' if body else ""
