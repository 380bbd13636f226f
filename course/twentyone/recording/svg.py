"""The frame around both drawings, and their style sheet."""

from functools import cache
from html import escape
from importlib.resources import files

_CHARACTER = 0.54  # the width of one in a drawing at its full size, in ems


@cache
def style() -> str:
    css = (files("twentyone.recording") / "drawing.css").read_text(encoding="utf-8")
    return f"<style>{css}</style>"


def svg(art: str, width: float, height: float, focus: float, label: str) -> str:
    """A drawing whose unit is the width of a character. It shrinks a little, and then scrolls.

    It opens scrolled to the height `focus`, or in some browsers to the end that is nearer to it.
    """
    width, height = width + 1, height + 1
    size = f"--t-width:{width * _CHARACTER:.1f}em;--t-ratio:{width / height:.3f}"
    kind = "t-scroll t-from-end" if focus > height / 2 else "t-scroll"
    return (
        f'<div class="{kind}" tabindex="0">'
        f'<div class="t-drawing" style="{size}"><i style="top:{focus / height:.1%}"></i>'
        f'<svg viewBox="-.5 -.5 {width:.1f} {height:.1f}" role="img" aria-label="{escape(label)}">'
        f"{art}</svg></div></div>"
    )


def still(drawing: str) -> str:
    """A drawing for a page or for paper. It carries its own style, and needs no widget."""
    return f'{style()}<div class="t-still">{drawing}</div>' if drawing else ""
