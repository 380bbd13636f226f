"""An environment diagram as SVG: frames on the left, and the objects that they reach on the right.

Boxes stand in columns, and arrows keep to the gutters between them, so no arrow crosses a box.
In a gutter, each box that is pointed at has a lane of its own.
"""

from html import escape
from typing import NamedTuple

from twentyone.recording.record import DiagramBox, DiagramSnapshot, Row
from twentyone.recording.svg import svg

# All lengths are in the widths of a character.
_LINE, _GAP, _LANE, _CORNER = 2.2, 0.7, 1.3, 0.6
_WIDEST = 72  # beyond this, no further column is begun
_WIDEST_FUNCTION = 36
_MOST_WAITING = 3  # beyond these, a waiting frame is folded up to its title
_ENDED = ("returned", "failed", "made earlier")


class Rectangle(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    def row_y(self, number: int) -> float:
        """The middle of a row. The title is row -1."""
        return self.y + (number + 1.5) * _LINE


class _Arrow(NamedTuple):
    source: str
    row: int
    target: str


def diagram_words(boxes: list[DiagramBox]) -> str:
    """The boxes in plain text."""
    lines = []
    for box in boxes:
        title = f"{box.key} {box.title}" if box.key.startswith("#") else box.title
        lines.append(f"{title} [{_link(box)}]" if box.parent else title)
        lines += [f"    {r.name} = {r.value}" if r.name else f"    {r.value}" for r in box.rows]
    return "\n".join(lines)


class DiagramDrawing:
    def __init__(self, snapshot: DiagramSnapshot, before: DiagramSnapshot | None = None) -> None:
        """What has changed since the snapshot `before` is marked."""
        self._snapshot = snapshot
        self._before = {box.key: box for box in (*before.frames, *before.objects)} if before else {}
        frames = _folded(snapshot.frames)
        self._boxes = {box.key: box for box in (*frames, *map(_narrowed, snapshot.objects))}
        self._columns = [[box.key for box in frames]]
        self._column_of = dict.fromkeys(self._columns[0], 0)
        self._tops: dict[str, float] = {}
        self._numbered: set[str] = set()  # pointed at from a column too far to the right
        self._arrows: list[_Arrow] = []
        self.places: dict[str, Rectangle] = {}
        self.routes: list[tuple[str, list[tuple[float, float]]]] = []  # each a class and corners
        self._fill_columns()
        self._place_columns()

    def _fill_columns(self) -> None:
        """An object stands to the right of the first box that points to it, and level with it."""
        y = 0.0
        for key in self._columns[0]:
            self._tops[key] = y
            y += _height(self._boxes[key]) + _GAP
        pointed_at = {
            r.arrow for b in self._snapshot.frames + self._snapshot.objects for r in b.rows
        }
        unnamed = [box.key for box in self._snapshot.objects if box.key not in pointed_at]
        waiting = list(self._columns[0])
        while waiting or unnamed:
            if not waiting:  # a class, an argument or a result, which no name holds
                waiting.append(unnamed.pop(0))
                self._add(waiting[0], 1, 0)
            source = waiting.pop(0)
            for number, row in enumerate(self._boxes[source].rows):
                if row.arrow not in self._boxes:
                    continue
                if row.arrow not in self._column_of:
                    level = self._tops[source] + (number + 1) * _LINE
                    self._add(row.arrow, self._next_column(source, row.arrow), level)
                    waiting.append(row.arrow)
                if 0 <= self._column_of[row.arrow] - self._column_of[source] <= 1:
                    self._arrows.append(_Arrow(source, number, row.arrow))
                else:
                    self._numbered.add(row.arrow)

    def _next_column(self, source: str, target: str) -> int:
        own = self._column_of[source]
        top = self._tops[source]
        used = sum(self._column_width(number, top) + 4 for number in range(own + 1))
        return own if own and used + _width(self._boxes[target]) > _WIDEST else own + 1

    def _add(self, key: str, column: int, level: float) -> None:
        if column == len(self._columns):
            self._columns.append([])
        if above := self._columns[column]:
            level = max(level, self._tops[above[-1]] + _height(self._boxes[above[-1]]) + 0.3)
        self._columns[column].append(key)
        self._column_of[key], self._tops[key] = column, level

    def _column_width(self, number: int, top: float) -> float:
        """Objects above `top`, such as the global functions, may reach over the next column."""
        boxes = [self._boxes[key] for key in self._columns[number]]
        if number:
            boxes = [box for box in boxes if self._tops[box.key] + _height(box) > top]
        return max(map(_width, boxes), default=0)

    def _place_columns(self) -> None:
        for key in self._numbered:
            box = self._boxes[key]
            self._boxes[key] = box._replace(title=f"{key} {box.title}")
        frames = [self._boxes[key] for key in self._columns[0]]
        parents = [box.key for box in frames if any(f.parent == box.key for f in frames)]
        x = len(parents) * _LANE + 1
        lanes: dict[tuple[int, str], float] = {}
        onwards = [arrow for arrow in self._arrows if self._column_of[arrow.source]]
        top = min((self._tops[end] for a in onwards for end in (a.source, a.target)), default=0)
        for number, column in enumerate(self._columns):
            widest = self._column_width(number, top)
            for key in column:
                width = _width(self._boxes[key]) if number else widest
                self.places[key] = Rectangle(x, self._tops[key], width, _height(self._boxes[key]))
            x += widest + 0.5
            for target in self._lane_order(number):
                x += _LANE
                lanes[number, target] = x
            x += 2.2
        self._right_edge = max([x - 2, *(place.right for place in self.places.values())])
        for arrow in self._arrows:
            lane = lanes.get((self._column_of[arrow.source], arrow.target))
            self.routes.append(("t-pointer", self._route(arrow, lane)))
        for box in frames:
            if box.parent in parents:
                own, parent = self.places[box.key], self.places[box.parent]
                lane = parents.index(box.parent) * _LANE
                start, end = own.row_y(-1) - 0.4, parent.row_y(-1) + 0.4
                corners = [(own.x, start), (lane, start), (lane, end), (parent.x, end)]
                self.routes.append(("t-parent", corners))

    def _climb(self, arrow: _Arrow) -> float:
        return self._tops[arrow.source] + (arrow.row + 1) * _LINE - self._tops[arrow.target]

    def _lane_order(self, column: int) -> list[str]:
        """The targets that need a lane after this column, in an order with few crossings."""
        bent = [
            arrow
            for arrow in self._arrows
            if self._column_of[arrow.source] == column and not self._is_straight(arrow)
        ]
        back = [a.target for a in bent if self._column_of[a.target] == column]
        up = sorted((a.target for a in bent if self._climb(a) > 0), key=self._tops.__getitem__)
        down = sorted((a.target for a in bent), key=self._tops.__getitem__, reverse=True)
        return list(dict.fromkeys([*back, *up, *down]))

    def _is_straight(self, arrow: _Arrow) -> bool:
        """Is the target's side within reach of a level arrow?"""
        is_beside = self._column_of[arrow.target] > self._column_of[arrow.source]
        return is_beside and -0.7 < self._climb(arrow) < 0.7

    def _route(self, arrow: _Arrow, lane: float | None) -> list[tuple[float, float]]:
        source, target = self.places[arrow.source], self.places[arrow.target]
        start = (source.right - 1.2, source.row_y(arrow.row))
        if lane is None or self._is_straight(arrow):
            return [start, (target.x, start[1])]
        side = target.x if target.x > lane else target.right
        level = [a for a in self._arrows if a.target == arrow.target and self._is_straight(a)]
        y = target.row_y(-1) + (self._climb(level[0]) if level else 0)  # so that they share a head
        return [start, (lane, start[1]), (lane, y), (side, y)]

    def html(self) -> str:
        if not self.places:
            return ""
        art = "".join(self._box(self._boxes[key]) for key in self.places)
        art += "".join(_arrow_art(kind, corners) for kind, corners in self.routes)
        bottoms = {key: place.y + place.height for key, place in self.places.items()}
        words = diagram_words([*self._snapshot.frames, *self._snapshot.objects])
        focus = bottoms.get(self._snapshot.frame, 0)
        return svg(art, max(self._right_edge, 64), max(bottoms.values()), focus, words)

    def _box(self, box: DiagramBox) -> str:
        x, y, width, height = self.places[box.key]
        kinds = ["t-node", "t-object" if self._column_of[box.key] else "t-frame"]
        if box.state == "running":
            kinds.append("t-now")
        elif box.state in _ENDED:
            kinds.append("t-done")
        art = (
            f'<rect width="{width:.1f}" height="{height:.1f}" rx=".6"/>'
            f'<text x=".8" y="1.6" class="t-title">{escape(box.title)}</text>'
            f'<text x="{width - 0.8:.1f}" y="1.6" class="t-link">{escape(_remark(box))}</text>'
        )
        before = self._before.get(box.key)
        indent = max((len(row.name) for row in box.rows), default=0)
        for number, row in enumerate(box.rows):
            top = (number + 1) * _LINE
            if before and row not in _narrowed(before).rows:
                art += f'<path class="t-changed" d="M.3 {top:.1f}H{width - 0.3:.1f}v2H.3Z"/>'
            value = row.value
            if _Arrow(box.key, number, row.arrow) in self._arrows:
                value = ""
            elif row.arrow and row.arrow not in self.places:
                value = "…"
            art += (
                f'<text x=".8" y="{top + 1.6:.1f}" class="t-name">{escape(row.name)}</text>'
                f'<text x="{indent + 2.4 if row.name else 0.8}" y="{top + 1.6:.1f}">'
                f"{escape(value)}</text>"
            )
        return f'<g class="{" ".join(kinds)}" transform="translate({x:.1f} {y:.1f})">{art}</g>'


def _arrow_art(kind: str, corners: list[tuple[float, float]]) -> str:
    """A line through the corners, rounded at each, with a head at the last."""
    (x, y), (to_x, to_y) = corners[0], corners[-1]
    path = f"M{x:.1f} {y:.1f}"
    for before, corner, after in zip(corners, corners[1:], corners[2:], strict=False):
        path += f"L{_towards(corner, before)}Q{corner[0]:.1f} {corner[1]:.1f} "
        path += _towards(corner, after)
    back = 1 if corners[-2][0] > to_x else -1
    dot = f'<circle class="t-head" cx="{x:.1f}" cy="{y:.1f}" r=".4"/>'
    return (
        f'<g class="{kind}">{dot if kind == "t-pointer" else ""}'
        f'<path class="t-edge" d="{path}L{to_x + back * 0.5:.1f} {to_y:.1f}"/>'
        f'<path class="t-head" d="M{to_x:.1f} {to_y:.1f}l{back} -.5v1Z"/></g>'
    )


def _towards(corner: tuple[float, float], other: tuple[float, float]) -> str:
    """The point at which the rounding of a corner begins, on the way to another."""
    x, y = (
        a + max(-_CORNER, min(_CORNER, (b - a) / 2)) for a, b in zip(corner, other, strict=True)
    )
    return f"{x:.1f} {y:.1f}"


def _link(box: DiagramBox) -> str:
    if not box.parent:
        return ""
    return f"frame={box.parent}" if box.state == "generator" else f"parent={box.parent}"


def _narrowed(box: DiagramBox) -> DiagramBox:
    """A function with a long title has its parent on a line of its own."""
    if box.parent and _width(box) > _WIDEST_FUNCTION:
        return box._replace(rows=(*box.rows, Row("", _link(box))), parent="")
    return box


def _remark(box: DiagramBox) -> str:
    state = box.state if box.state in ("failed", "made earlier", "paused") else ""
    return ", ".join(filter(None, [state, _link(box)]))


def _width(box: DiagramBox) -> float:
    indent = max((len(row.name) for row in box.rows), default=0)
    rows = [indent + 2 + len(row.value) for row in box.rows]
    return max([len(f"{box.title}  {_remark(box)}".strip()), *rows]) + 1.8


def _height(box: DiagramBox) -> float:
    return (len(box.rows) + 1) * _LINE + 0.1 if box.rows else _LINE - 0.1


def _folded(frames: list[DiagramBox]) -> list[DiagramBox]:
    """A deep recursion would push the running call off the page."""
    parents = {box.parent for box in frames}
    waiting = [box.key for box in frames if box.state == "waiting" and box.key not in parents]
    return [_fold(box) if box.key in waiting[:-_MOST_WAITING] else box for box in frames]


def _fold(box: DiagramBox) -> DiagramBox:
    plain: list[Row] = [row for row in box.rows if not row.arrow][:1]
    return box._replace(
        title=box.title + "".join(f" {r.name}={r.value}" for r in plain) + " …", rows=()
    )
