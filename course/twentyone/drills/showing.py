"""A question as HTML, alike in a notebook and on paper."""

from html import escape

from twentyone.drills.kinds import Drill
from twentyone.recording.run_html import inline_html


def drill_html(drill: Drill) -> str:
    """The words first, and below them the code and the picture, side by side if they fit."""
    html = f'<p class="t-asks">{inline_html(drill.asks)}</p>'
    if drill.reminders:
        html += f'<p class="t-muted">{inline_html(drill.reminders)}</p>'
    parts = [listing_html(code, caption) for caption, code in drill.listings.items()]
    if drill.picture:
        parts.append(f'<div class="t-moment">{drill.picture}</div>')
    return f'{html}<div class="t-listings">{"".join(parts)}</div>'


def listing_html(code: str, caption: str = "") -> str:
    heading = f'<div class="t-caption">{escape(caption)}</div>' if caption else ""
    return f'<div>{heading}<pre class="t-code">{escape(code)}</pre></div>'
