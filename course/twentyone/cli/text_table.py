"""A scene drawn in text, for `twentyone play`."""

import textwrap
from collections.abc import Iterable, Sequence
from itertools import zip_longest

from twentyone.hosting.description import Coaching, Scene, ShownCard, ShownTile, TableSpot

_SUIT_SIGNS = {"clubs": "♣", "diamonds": "♦", "hearts": "♥", "spades": "♠", "": " "}
_FANCY = "┌┐└┘├┤─│░♣♦♥♠▶"
_PLAIN = str.maketrans(_FANCY, "++++++-|#cdhs>")
_GAP = "    "
_NOTE_WIDTH = 34

Block = list[str]


def draw(scene: Scene, width: int, encoding: str) -> str:
    """Spots stand side by side as far as the width allows. A narrow encoding gets plain ASCII."""
    lines: Block = []
    sides = [[_spot(spot, scene, width) for spot in side] for side in (scene.house, scene.players)]
    if scene.in_pairs:
        sides = [[[*banker, *player] for banker, player in zip(*sides, strict=True)]]
    for side in sides:
        for row in _rows(side, width, _GAP):
            lines += [*row, ""]
    for notice in scene.notices:
        title = notice.title.upper()
        if notice.reason:
            title += f" ({notice.reason})"
        lines += [*textwrap.wrap(title, width), *(f"  {line}" for line in notice.lines), ""]
    for pairs in (scene.facts, scene.scores):
        items = [[f"{label}: {value}"] for label, value in pairs]
        lines += [line for [line] in _rows(items, width, _GAP)]
    text = "\n".join(line.rstrip() for line in lines).rstrip()
    return text if _can_encode(_FANCY, encoding) else text.translate(_PLAIN)


def draw_coaching(coaching: Coaching, width: int) -> str:
    column = max((len(advice.label) for advice in coaching.advice), default=0)
    lines = [textwrap.fill(f"Coach: {coaching.caption}", width)]
    for advice in coaching.advice:
        mark = "  <- best" if advice.best else ""
        lines.append(f"  {advice.label:<{column}}  {advice.figure:>7}{mark}")
    return "\n".join(lines)


def _spot(spot: TableSpot, scene: Scene, width: int) -> Block:
    title = f"▶ {spot.name}" if spot.active else spot.name
    if spot.seat in scene.yours:
        title += " (you)"
    if spot.total:
        title += f": {spot.total}"
    stake = f"Stake {spot.stake}" if spot.stake else ""
    remarks = ". ".join(remark for remark in (stake, spot.note) if remark)
    pieces = [_piece(piece) for piece in spot.pieces]
    if any(spot.counts):
        for piece, count in zip(pieces, spot.counts, strict=True):
            piece.append(f"={count} ".center(5) if count else "")
    rows = [line for row in _rows(pieces, width, "") for line in row]
    return [title, *rows, *textwrap.wrap(remarks, min(width, _NOTE_WIDTH))]


def _piece(piece: ShownCard | ShownTile) -> Block:
    if piece.hidden:
        inside = ["│░░░│"] * 3
    elif isinstance(piece, ShownTile):
        inside = [f"│ {piece.left} │", "├───┤", f"│ {piece.right} │"]
    else:
        inside = [f"│{piece.rank:<3}│", f"│ {_SUIT_SIGNS[piece.suit]} │", f"│{piece.rank:>3}│"]
    return ["┌───┐", *inside, "└───┘"]


def _rows(blocks: Iterable[Block], width: int, gap: str) -> list[Block]:
    rows: list[Block] = []
    for block in blocks:
        if rows and _width(rows[-1]) + len(gap) + _width(block) <= width:
            left = _width(rows[-1])
            pairs = zip_longest(rows[-1], block, fillvalue="")
            rows[-1] = [f"{old:<{left}}{gap}{new}" for old, new in pairs]
        else:
            rows.append(block)
    return rows


def _width(block: Sequence[str]) -> int:
    return max(map(len, block))


def _can_encode(text: str, encoding: str) -> bool:
    return text.encode(encoding, "replace").decode(encoding) == text
