"""Cards and dominoes as SVG. Suits are drawn as paths, so no font or download is needed."""

from functools import cache
from html import escape

from twentyone.hosting.description import ShownCard, ShownTile

_RED, _BLACK, _GOLD, _BLUE = "#c8102e", "#15181d", "#e3a82b", "#1f4788"

# Each suit fills the square from -10 to 10.
_SUITS = {
    "hearts": "M0 10C-3 5-10 1-10-4.5A5.1 5.1 0 0 1 0-5.5A5.1 5.1 0 0 1 10-4.5C10 1 3 5 0 10Z",
    "diamonds": "M0-11Q4-5 8.5 0Q4 5 0 11Q-4 5-8.5 0Q-4-5 0-11Z",
    "spades": "M0-11C3-6 9.5-3 9.5 2A4.4 4.4 0 0 1 1 4Q1 8 4 10H-4Q-1 8-1 4"
    "A4.4 4.4 0 0 1-9.5 2C-9.5-3-3-6 0-11Z",
    "clubs": "M-2.5-1.8A4.7 4.7 0 1 1 2.5-1.8A4.7 4.7 0 1 1 1 4Q1 8 4 10H-4Q-1 8-1 4"
    "A4.7 4.7 0 1 1-2.5-1.8Z",
    "": "M-7 0A7 7 0 1 0 7 0A7 7 0 1 0-7 0Z",
}

# Where the pips of a 100 by 140 card go: the heights of the pairs, and of those in the middle.
_PIPS = {
    "2": ((), (30, 110)),
    "3": ((), (30, 70, 110)),
    "4": ((30, 110), ()),
    "5": ((30, 110), (70,)),
    "6": ((30, 70, 110), ()),
    "7": ((30, 70, 110), (50,)),
    "8": ((30, 70, 110), (50, 90)),
    "9": ((28, 56, 84, 112), (70,)),
    "10": ((28, 56, 84, 112), (42, 98)),
}

_HEADWEAR = {
    "K": "M40 42 38 28 44.5 34 50 26 55.5 34 62 28 60 42Z",
    "Q": "M40 42 39 33Q43 38 45 31Q48 35 50 28Q52 35 55 31Q57 38 61 33L60 42Z",
    "J": "M38 42Q39 31 52 33Q58 25 65 27Q61 31 58 35Q62 38 61 42Z",
}

# The places, on a grid of three by three, of the pips on half a domino.
_DOTS = ((), (4,), (2, 6), (2, 4, 6), (0, 2, 6, 8), (0, 2, 4, 6, 8), (0, 2, 3, 5, 6, 8))


def piece_svg(piece: ShownCard | ShownTile, kind: str = "", style: str = "") -> str:
    if isinstance(piece, ShownTile):
        shape, width, name, art = "t-tile", 70, f"{piece.left}-{piece.right}", _tile(piece)
    else:
        name = f"{piece.rank} of {piece.suit}" if piece.suit else piece.rank
        shape, width, art = "t-card", 100, _card(piece)
    return (
        f'<svg class="t-piece {shape} {kind}" style="{style}" viewBox="0 0 {width} 140" role="img" '
        f'aria-label="{"face down" if piece.hidden else escape(name)}">{art}</svg>'
    )


@cache
def _card(card: ShownCard) -> str:
    paper = '<rect x=".5" y=".5" width="99" height="139" rx="8" fill="#fffefa" stroke="#9aa0a8"/>'
    if card.hidden:
        return paper + _back()
    colour = _RED if card.suit in ("hearts", "diamonds") else _BLACK
    narrow = ' textLength="22" lengthAdjust="spacingAndGlyphs"' if len(card.rank) > 1 else ""
    corner = (
        f'<text class="t-rank" x="14" y="25" font-size="26" text-anchor="middle"{narrow}>'
        f"{escape(card.rank)}</text>{_pip(card.suit, 14, 37, 0.65)}"
    )
    return f'{paper}<g fill="{colour}">{_both_ways_up(corner)}{_face(card)}</g>'


def _face(card: ShownCard) -> str:
    if card.rank in _HEADWEAR:
        return _portrait(card)
    if card.rank not in _PIPS:
        return _pip(card.suit, 50, 70, 2)
    pairs, singles = _PIPS[card.rank]
    places = [(x, y) for y in pairs for x in (36, 64)] + [(50, y) for y in singles]
    size = 0.76 if len(places) > 6 else 0.95
    return "".join(_pip(card.suit, x, y, size if y <= 70 else -size) for x, y in places)


def _portrait(card: ShownCard) -> str:
    beard = '<path d="M42 51Q50 55 58 51Q57 63 50 65Q43 63 42 51Z" fill="#d5d8de"/>'
    half = (
        f'<path d="M29 70Q32 58 50 57Q68 58 71 70Z"/><path d="M42 58 50 70 58 58Z" fill="{_GOLD}"/>'
        f'<path d="M40 41H60L{"64 60H36" if card.rank == "Q" else "61 52H39"}Z" fill="#7a4a1e"/>'
        '<ellipse cx="50" cy="48" rx="8" ry="10" fill="#f7dcc0"/>'
        f'<path d="M45.5 47h2.5M52 47h2.5" stroke="{_BLACK}" stroke-width="1.5"/>'
        f"{beard if card.rank == 'K' else ''}"
        f'<path d="{_HEADWEAR[card.rank]}" fill="{_BLUE if card.rank == "J" else _GOLD}"/>'
    )
    frame = f'<rect x="28" y="20" width="44" height="100" rx="3" fill="#fdf3d8" stroke="{_BLUE}"/>'
    return frame + _both_ways_up(half)


def _back() -> str:
    lattice = "".join(
        f"M10 {y}" + "l10-10 10 10" * 4 + "l-10 10-10-10" * 4 for y in range(20, 130, 20)
    )
    return (
        f'<rect x="6" y="6" width="88" height="128" rx="5" fill="{_BLUE}"/>'
        f'<path d="{lattice}" fill="none" stroke="#9db8e3"/>'
        f'<circle cx="50" cy="70" r="19" fill="{_BLUE}" stroke="#fffefa" stroke-width="2"/>'
        f'<g fill="#fffefa">{_pip("spades", 50, 70, 1.1)}</g>'
    )


def _pip(suit: str, x: int, y: int, size: float) -> str:
    """A negative size turns it upside down."""
    return f'<path d="{_SUITS[suit]}" transform="translate({x} {y}) scale({size})"/>'


def _both_ways_up(art: str) -> str:
    return f'{art}<g transform="rotate(180 50 70)">{art}</g>'


@cache
def _tile(tile: ShownTile) -> str:
    outline = '<rect x="1" y="1" width="68" height="138" rx="9" stroke="#9aa0a8" fill='
    if tile.hidden:
        inlay = (
            '<path d="M35 40 53 70 35 100 17 70Z" fill="none" stroke="#9db8e3" stroke-width="2"/>'
        )
        return f'{outline}"{_BLUE}"/>{inlay}'
    dots = "".join(
        f'<circle cx="{17 + dot % 3 * 18}" cy="{top + dot // 3 * 18}" r="6.5"/>'
        for top, pips in ((18, tile.left), (86, tile.right))
        for dot in _DOTS[pips]
    )
    return f'{outline}"#fffaeb"/><path d="M8 70H62" stroke="{_BLACK}" stroke-width="2"/>{dots}'
