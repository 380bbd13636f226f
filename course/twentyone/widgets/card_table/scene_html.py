"""A scene as HTML: the table, and what stands beside it. All text in a scene is escaped here."""

from collections.abc import Iterator, Sequence
from functools import partial
from html import escape
from itertools import count, starmap

from twentyone.hosting.description import Coaching, Notice, Scene, TableSpot
from twentyone.widgets.card_table.layout import arranged, shares
from twentyone.widgets.card_table.pieces import piece_svg
from twentyone.widgets.style import figure_html, section_html

_DEAL_SECONDS = 0.08  # between one new card and the next
_SLOWEST_DEAL = 0.6


def scene_html(scene: Scene, before: Scene | None = None, *, projector: bool = False) -> str:
    """Pieces that were not on the table before slide in, one after another."""
    before = before or scene
    earlier = {
        "house": iter(spot.pieces for spot in before.house),
        "players": iter(spot.pieces for spot in before.players),
    }
    layout, order = arranged(scene, projector), count()

    def drawn(side: str, spot: TableSpot, width: float) -> str:
        pieces = _pieces(spot, next(earlier[side], ()), order, layout.is_fanned)
        return _spot(spot, spot.seat in scene.yours, pieces, width)

    rows = "".join(
        _box(f"t-side t-{side}", "".join(map(partial(drawn, side), spots, widths)))
        for side, spots, widths in layout.rows
    )
    facts = "".join(
        f"<span>{escape(label)}: <b>{escape(value)}</b></span>" for label, value in scene.facts
    )
    notices = "".join(map(_notice, scene.notices))
    kind = "t-scene"
    if projector:
        kind += " t-projector"
    if scene.in_pairs:
        kind += " t-pairs"
    sizes = f"--t-piece:{layout.card}em;--t-across:{layout.width:.1f};--t-down:{layout.height:.1f}"
    return (
        f'<div class="{kind}" style="{sizes}"><div class="t-fitted">'
        f"{rows}{_box('t-notices', notices)}{_box('t-facts', facts)}</div></div>"
    )


def aside_html(scene: Scene, coaching: Coaching | None, story: Sequence[str]) -> str:
    """The score, the coach, and what has happened in this round."""
    scores = "".join(
        figure_html(value, f"{label}, you" if seat in scene.yours else label)
        for seat, (label, value) in enumerate(scene.scores)
    )
    kind = "t-figures t-scores"
    if len(scene.scores) > 2:
        kind += " t-many"
    if len(scene.scores) > 5:
        kind += " t-very-many"
    lines = "".join(f"<div>{escape(line)}</div>" for line in story)
    # The caption covers the cue for as long as the story's start is in view.
    top = _box("t-caption", "This round") + _box("t-more", "▲ Scroll up for the start")
    return _box(
        "t-aside",
        section_html("Score", _box(kind, scores))
        + section_html("Coach", _box("t-coach", _coach(coaching) if coaching else ""))
        + _box("t-story", f"<div>{top}{lines}</div>" if lines else ""),
    )


def _spot(spot: TableSpot, is_yours: bool, pieces: str, width: float) -> str:
    you = "You" if is_yours else ""
    parts = {"name": spot.name, "you": you, "total": spot.total, "stake": spot.stake}
    label = "".join(
        f'<span class="t-{part}" title="{part.capitalize()}">{escape(text)}</span>'
        for part, text in parts.items()
        if text
    )
    kind = f"t-spot t-{spot.outcome or 'open'}"
    if spot.active:
        kind += " t-active"
    inside = _box("t-label", label) + _box("t-pieces", pieces) + _box("t-note", escape(spot.note))
    return f'<div class="{kind}" style="width:{width:.2f}em">{inside}</div>'


def _pieces(spot: TableSpot, known: Sequence[object], order: Iterator[int], is_fanned: bool) -> str:
    def drawn(place: int, share: float) -> str:
        piece = spot.pieces[place]
        counts = spot.counts[place] if place < len(spot.counts) else ""
        picture = piece_svg(piece)
        if place >= len(known) or known[place] != piece:
            delay = min(next(order) * _DEAL_SECONDS, _SLOWEST_DEAL)
            picture = piece_svg(piece, "t-new", f"animation-delay:{delay:.2f}s")
        if counts:
            picture += f'<b class="t-counts" title="What it counts">{escape(counts)}</b>'
        return f'<div style="--t-share:{share}">{picture}</div>'

    empty = "" if spot.note or not spot.name else '<div class="t-place"></div>'
    return "".join(starmap(drawn, enumerate(shares(spot, is_fanned)))) or empty


def _notice(notice: Notice) -> str:
    lines = "".join(f"<div>{escape(line)}</div>" for line in notice.lines)
    title = ": ".join(filter(None, [notice.title, notice.reason]))
    return _box("t-notice", f"<b>{escape(title)}</b>{lines}")


def _coach(coaching: Coaching) -> str:
    lines = ""
    for advice in coaching.advice:
        kind, label = "t-advice", escape(advice.label)
        if advice.best:
            kind, label = "t-advice t-best", f"{label} ★"
        lines += _box(kind, f"<span>{label}</span><b>{escape(advice.figure)}</b>")
    return lines + _box("t-muted", escape(coaching.caption))


def _box(kind: str, content: str) -> str:
    return f'<div class="{kind}">{content}</div>' if content else ""
