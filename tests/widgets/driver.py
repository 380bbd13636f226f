"""Using a widget as a person would, without a browser: by the labels of what is showing."""

import re
from html import unescape

import ipywidgets


def showing(widget):
    """The widget and all that is visible inside it."""
    if widget.layout.display != "none" and "t-sheet" not in widget._dom_classes:
        yield widget
        for child in getattr(widget, "children", ()):
            yield from showing(child)


def controls(widget, label):
    return [w for w in showing(widget) if getattr(w, "description", None) == label]


def control(widget, label):
    found = controls(widget, label)
    assert found, f"Nothing is labelled {label!r}."
    return found[0]


def offered(widget):
    """The labels of the buttons that can be clicked."""
    buttons = [w for w in showing(widget) if isinstance(w, ipywidgets.Button)]
    return [button.description for button in buttons if not button.disabled]


def press(button):
    """Like `click`, which would swallow an error in the handler."""
    for handler in button._click_handlers.callbacks:
        handler(button)


def click(widget, *labels):
    for label in labels:
        assert label in offered(widget), f"{label!r} is not among {offered(widget)}."
        press(next(w for w in controls(widget, label) if isinstance(w, ipywidgets.Button)))


def choose(widget, label):
    """Pick one of a row of tabs."""
    tabs = [w for w in showing(widget) if isinstance(w, ipywidgets.ToggleButtons)]
    next(row for row in tabs if label in row.options).value = label


def markup(widget):
    return "".join(w.value for w in showing(widget) if isinstance(w, ipywidgets.HTML))


def text(widget):
    """The words on show, without those inside pictures."""
    words = re.sub(r"<[^>]*>", " ", re.sub(r"<svg.*?</svg>", "", markup(widget)))
    return " ".join(unescape(words).split())


def pieces(widget):
    """What a screen reader is told of each card or tile: "7 of hearts", "face down"."""
    return re.findall(r'<svg class="t-piece[^>]*aria-label="([^"]*)"', markup(widget))
