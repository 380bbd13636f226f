"""Verdicts, progress and hints as plain text and as HTML for light and dark themes."""

import sys
from collections.abc import Sequence
from html import escape
from typing import Any

from twentyone.checking.verdict import Run, Spot, Verdict, spot_words
from twentyone.recording.run_html import PRE, run_html, run_text
from twentyone.recording.run_html import inline_html as inline_html
from twentyone.tabulation.chart import chart_html, chart_text

# A mark and a word go with each colour.
LOOKS = {
    "passed": ("✓", "passed", "#009e73"),
    "failed": ("✗", "not right yet", "#d55e00"),
    "missing": ("○", "not started", "#888888"),
    "error": ("!", "raised an error", "#d55e00"),
    "timeout": ("∞", "ran too long", "#d55e00"),
}
_NOTE = "#56b4e9"
_MARK = "background:#e69f0059;color:inherit;border-bottom:2px solid #d55e00;padding:1px 0"


def _block(code: str) -> str:
    return f"{PRE}{escape(code)}</pre>"


def _marked(spot: Spot) -> str:
    line, start, end = spot["line"], spot["start"], spot["end"]
    mark = f'<mark style="{_MARK}">{escape(line[start:end])}</mark>'
    code = f"{PRE}{escape(line[:start])}{mark}{escape(line[end:])}</pre>"
    return _line(inline_html(spot_words(spot))) + code


def _line(html: str) -> str:
    return f'<div style="margin-top:.35em">{html}</div>'


def _box(kind: str, colour: str, html: str) -> str:
    # The two ignore classes keep MathJax from reading a student's dollar signs as formulas.
    return (
        f'<div class="twentyone-{kind} tex2jax_ignore mathjax_ignore" '
        f'style="border-left:5px solid {colour};background:{colour}14;padding:.55em .9em;'
        f'margin:.2em 0;line-height:1.5;max-width:52em;overflow-x:auto">{html}</div>'
    )


def _title(verdict: Verdict) -> str:
    """Work that was done but not found is never called "not started"."""
    if verdict.status == "missing" and verdict.mistake:
        return verdict.mistake
    return LOOKS[verdict.status][1]


def your_run_text(run: Run) -> str:
    return "\n".join(filter(None, [f"{run['title']}:", run_text(run), run["offer"]]))


def your_run_html(run: Run, is_open: bool) -> str:
    title = f"<strong>{inline_html(run['title'])}</strong>"
    return (
        f'<details{" open" if is_open else ""} style="margin-top:.35em">'
        f'<summary style="display:list-item;cursor:pointer">{title}</summary>'
        f"{run_html(run)}{_line(inline_html(run['offer']))}</details>"
    )


def verdict_text(verdict: Verdict) -> str:
    """A verdict for a terminal."""
    chart = chart_text(verdict.chart) if verdict.chart else ""
    parts = verdict.message, your_run_text(verdict.run) if verdict.run else "", chart
    lines = "\n".join(filter(None, parts)).splitlines()
    return "\n  ".join([f"{verdict.name}: {_title(verdict)}", *lines])


def verdict_html(verdict: Verdict) -> str:
    """A verdict for a notebook or a page. It needs no style sheet."""
    mark, _, colour = LOOKS[verdict.status]
    parts = [f"<strong>{mark} {escape(verdict.name)}: {escape(_title(verdict))}</strong>"]
    if verdict.summary:
        parts.append(_line(inline_html(verdict.summary)))
    if verdict.line:
        parts.append(_line(inline_html(f"{verdict.where}:")) + _block(verdict.line))
    if verdict.names_mistake:
        named = f"<strong>Likely mistake: {inline_html(verdict.mistake)}.</strong> "
        advice = inline_html(verdict.advice)
        parts.append(_line(advice if verdict.status == "missing" else named + advice))
    if verdict.spots:
        parts += [_line(f"<strong>{verdict.proof}</strong>"), *map(_marked, verdict.spots)]
    if verdict.run:
        parts.append(your_run_html(verdict.run, is_open=not verdict.spots))
    if verdict.chart:
        parts.append(chart_html(verdict.chart))
    parts += [_line(f"<em>Remark:</em> {inline_html(remark)}") for remark in verdict.remarks]
    return _box(verdict.status, colour, "".join(parts))


def _tally(title: str, verdicts: Sequence[Verdict]) -> str:
    """Steps carry no points, and are not counted."""
    counted = [verdict for verdict in verdicts if verdict.max_score] or verdicts
    return f"{title}: {sum(v.passed for v in counted)} of {len(counted)} passed"


def _state(verdict: Verdict) -> str:
    words = [_title(verdict)]
    if verdict.mistake and verdict.status != "missing":
        words.append(f"({verdict.mistake})")
    if not verdict.max_score:
        words.append("(step)")
    return " ".join(words)


def progress_text(title: str, verdicts: Sequence[Verdict]) -> str:
    """A line for each exercise."""
    rows = (f"[{'x' if v.passed else ' '}] {v.name}: {_state(v)}" for v in verdicts)
    return "\n  ".join([_tally(title, verdicts), *rows])


def progress_html(title: str, verdicts: Sequence[Verdict]) -> str:
    """A line for each exercise."""
    rows = "".join(
        f'<div><span style="display:inline-block;width:1.4em;font-weight:700;'
        f'color:{LOOKS[v.status][2]}">{LOOKS[v.status][0]}</span>'
        f"{inline_html(f'`{v.name}` {_state(v)}')}</div>"
        for v in verdicts
    )
    colour = LOOKS["passed"][2] if all(v.passed for v in verdicts if v.max_score) else _NOTE
    return _box("progress", colour, f"<strong>{escape(_tally(title, verdicts))}</strong>{rows}")


def note_html(text: str) -> str:
    """A calm note. What follows a blank line is code."""
    words, _, code = text.partition("\n\n")
    return _box("note", _NOTE, inline_html(words) + (_block(code) if code else ""))


def running_shell() -> Any:
    """The IPython shell that this code runs in, or None."""
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


def show_for_now(text: str, html: str) -> Any:
    """In a notebook, show something that `show` will replace. Anywhere else, wait for that."""
    if not hasattr(running_shell(), "kernel"):
        return None
    both = {"text/plain": text, "text/html": html}
    return sys.modules["IPython.display"].display(both, raw=True, display_id=True)


def show(text: str, html: str, in_place_of: Any = None) -> None:
    """Show HTML in a notebook, and text anywhere else."""
    if in_place_of:
        in_place_of.update({"text/plain": text, "text/html": html}, raw=True)
    elif hasattr(running_shell(), "kernel"):
        sys.modules["IPython.display"].display({"text/plain": text, "text/html": html}, raw=True)
    else:
        encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
        print(text.encode(encoding, "backslashreplace").decode(encoding))


def show_markdown(text: str) -> None:
    """Markdown reads well enough as it stands, so outside a notebook it is printed."""
    if hasattr(running_shell(), "kernel"):
        sys.modules["IPython.display"].display(
            {"text/plain": text, "text/markdown": text}, raw=True
        )
    else:
        print(text)


def show_note(text: str) -> None:
    """Show a calm note."""
    show(text, note_html(text))
