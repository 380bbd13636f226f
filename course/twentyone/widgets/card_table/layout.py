"""Arranging a scene so that it fits: rows, the size of a card, and the room that it all takes.

Lengths are in ems, and follow table.css. The browser then picks the font size at which that room
fills the table, so a scene fits any window.
"""

import textwrap
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import product
from math import ceil
from typing import NamedTuple

from twentyone.hosting.description import Notice, Scene, ShownTile, TableSpot

_ROOM = (41.0, 25.0)  # what a table usually has, across and down
_PROJECTOR_ROOM = (30.0, 12.5)  # so its letters are twice the size
# The width of a card, and whether a hand is fanned: the best first.
_CARDS = ((5.2, False), (4.2, False), (4.2, True), (3.4, True), (2.7, True), (2.2, True))
_PROJECTOR_CARDS = ((4.2, False), (3.4, True), (2.7, True), (2.0, True), (1.6, True))
_LETTER, _LINE = 0.6, 1.25  # a letter's width, with some to spare; a line's height
_NOTE_SIZE, _NOTICE_SIZE = 0.85, 1.25
_NARROWEST = 7.0  # that a hand's words are squeezed into
_EDGE, _GAP = 0.9, 0.3  # a hand's border and padding; the space between hands


class SeatRow(NamedTuple):
    side: str  # "house" or "players"
    spots: Sequence[TableSpot]
    widths: Sequence[float]


class Layout(NamedTuple):
    card: float  # its width
    is_fanned: bool
    rows: list[SeatRow]
    width: float
    height: float


def arranged(scene: Scene, projector: bool) -> Layout:
    """The first layout that fits with letters of the usual size, or else the nearest."""
    room = _PROJECTOR_ROOM if projector else _ROOM
    tried = []
    cards = _PROJECTOR_CARDS if projector else _CARDS
    for stretch, (card, is_fanned), rows in product((1, 1.2, 1.45), cards, (1, 2, 3)):
        layout = _layout(scene, card, is_fanned, rows, stretch * room[0])
        if layout.width <= room[0] and layout.height <= room[1]:
            return layout
        # A small screen lacks width more than height. Larger cards are worth a little, too.
        scale = min(room[0] / layout.width, 1.25 * room[1] / layout.height)
        tried.append((scale * card**0.1, layout))
    return max(tried, key=lambda pair: pair[0])[1]


def shares(spot: TableSpot, is_fanned: bool) -> list[float]:
    """How much of a card's width each piece takes. In a fan, the next card covers the rest."""
    found = []
    for number, piece in enumerate(spot.pieces, 1):
        if isinstance(piece, ShownTile):
            found.append(0.75)
        elif is_fanned and number < len(spot.pieces):
            found.append(0.42)
        else:
            found.append(1.05)
    return found


def _layout(scene: Scene, card: float, is_fanned: bool, row_count: int, across: float) -> Layout:
    def widths(spots: Sequence[TableSpot]) -> list[float]:
        share = max(across / max(len(spots), 1) - _GAP - _EDGE, _NARROWEST)
        return [
            _EDGE + max(_pieces_width(s, card, is_fanned), min(_words_width(s, scene), share))
            for s in spots
        ]

    rows = [] if scene.in_pairs else [SeatRow("house", scene.house, widths(scene.house))]
    abreast = max(ceil(len(scene.players) / row_count), 1)
    for start in range(0, len(scene.players), abreast):
        players, house = (side[start : start + abreast] for side in (scene.players, scene.house))
        wide = widths(players)
        if scene.in_pairs:
            wide = list(map(max, wide, widths(house)))
            rows.append(SeatRow("house", house, wide))
        rows.append(SeatRow("players", players, wide))
    rows = [row for row in rows if row.spots]
    width = max([across, *(sum(row.widths) + _GAP * len(row.widths) for row in rows)])
    height = sum(
        _GAP + max(_height(s, scene, w, card) for s, w in zip(row.spots, row.widths, strict=True))
        for row in rows
    )
    facts = [_NOTE_SIZE * (_LETTER * len(f"{a} {b}") + 1.3) for a, b in scene.facts]
    height += _GAP + _NOTE_SIZE * _LINE * _lines_of_boxes(facts, width)
    height += max((_notice_height(n, width / len(scene.notices)) for n in scene.notices), default=0)
    return Layout(card, is_fanned, rows, width, height)


def _pieces_width(spot: TableSpot, card: float, is_fanned: bool) -> float:
    counts = [0.5 + _NOTE_SIZE * _LETTER * (len(count) + 1) for count in spot.counts]
    pieces = [share * card for share in shares(spot, is_fanned)]
    return sum(map(max, pieces, counts or pieces)) + 0.1 if pieces else card


def _label_widths(spot: TableSpot, scene: Scene) -> list[float]:
    you = "You" if spot.seat in scene.yours else ""
    chips = [chip for chip in (you, spot.total, spot.stake) if chip]
    return [_LETTER * len(spot.name) + 0.3, *(_LETTER * len(chip) + 1.5 for chip in chips)]


def _words_width(spot: TableSpot, scene: Scene) -> float:
    return max(sum(_label_widths(spot, scene)), _NOTE_SIZE * (_LETTER * len(spot.note) + 1))


def _height(spot: TableSpot, scene: Scene, width: float, card: float) -> float:
    label = 1.5 * _lines_of_boxes(_label_widths(spot, scene), width - _EDGE)
    note = _lines_of_text(spot.note, (width - _EDGE) / _NOTE_SIZE - 0.9) * _NOTE_SIZE * _LINE
    badges = 0.9 if any(spot.counts) else 0
    return _EDGE + label + 1.4 * card + badges + note + 0.2


def _notice_height(notice: Notice, width: float) -> float:
    title = _lines_of_text(f"{notice.title}: {notice.reason}", (width - 1.5) / 0.7)
    lines = sum(_lines_of_text(line, (width - 1.5) / _NOTICE_SIZE) for line in notice.lines)
    return 0.7 + 0.7 * _LINE * title + _NOTICE_SIZE * 1.05 * lines


@lru_cache(maxsize=1024)
def _lines_of_text(text: str, width: float) -> int:
    wide = "".join(c if ord(c) < 0x1100 else "WW" for c in text)  # East Asian letters, and emoji
    return len(textwrap.wrap(wide, max(int(width / _LETTER + 0.01), 1)))


def _lines_of_boxes(widths: Iterable[float], across: float) -> int:
    lines, left = 0, 0.0
    for width in widths:
        if width > left + 0.01:
            lines, left = lines + ceil(width / across - 0.01), across
        left -= width
    return lines
