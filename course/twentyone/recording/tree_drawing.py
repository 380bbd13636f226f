"""A tree of calls as SVG: spread out below its root if there is room, or else as an outline."""

from html import escape

from twentyone.recording.record import Call
from twentyone.recording.svg import svg

_WIDEST = 120  # characters: a broader tree is an outline, with a line for each call
_FEW, _WIDEST_FOR_FEW = 14, 80  # an outline of few calls needs neither shrinking nor scrolling
_DEEPEST = 9
_LEVEL, _LINE = 6.6, 2.7  # heights, in the widths of a character


class TreeDrawing:
    def __init__(self, calls: list[Call]) -> None:
        self._calls = calls
        self._corners = _spread_out([call for call in calls if not call.parent])
        widest = _WIDEST if len(calls) > _FEW else _WIDEST_FOR_FEW
        self._is_outline = any(
            x + _width(call) > widest or call.depth >= _DEEPEST
            for call, (x, _) in self._corners.items()
        )
        if self._is_outline:
            indent = 2.5 if all(call.depth < 15 for call in calls) else 1.5
            self._corners = {c: (c.depth * indent, n * _LINE) for n, c in enumerate(calls)}

    def _size(self, call: Call) -> tuple[float, float]:
        if self._is_outline:
            return len(call.label) + len(call.answer) + 2.6, _LINE - 0.4
        return _width(call), _LEVEL - 2.2

    def html(self, now: int, current: Call | None) -> str:
        """The tree at that moment, with the `current` call picked out."""
        calls = self._calls
        if not calls:
            return ""
        started = [call for call in calls if call.start <= now]
        art = "".join(self._edge(call) + self._box(call, now, current) for call in started)
        sized = started if self._is_outline else calls  # an outline grows, and scrolls
        width = max(self._corners[call][0] + self._size(call)[0] for call in calls)
        height = max(self._corners[call][1] + self._size(call)[1] for call in sized)
        focus = self._corners[current or calls[0]][1]
        return svg(art, width, height, focus, "; ".join(call.label for call in started))

    def _edge(self, call: Call) -> str:
        if not call.parent:
            return ""
        (x, y), (width, height) = self._corners[call], self._size(call)
        (left, top), (parent_width, _) = self._corners[call.parent], self._size(call.parent)
        if self._is_outline:
            before = call.parent.children[: call.parent.children.index(call)]
            start = self._corners[before[-1]][1] + height / 2 if before else top + height
            path = f"M{left + 1:.1f} {start:.1f}V{y + height / 2:.1f}H{x:.1f}"
        else:
            path = f"M{left + parent_width / 2:.1f} {top + height:.1f}L{x + width / 2:.1f} {y:.1f}"
        kind = "t-edge t-tail" if call.is_tail else "t-edge"
        return f'<path class="{kind}" d="{path}"/>'

    def _box(self, call: Call, now: int, current: Call | None) -> str:
        (x, y), (width, height) = self._corners[call], self._size(call)
        has_ended = call.end is not None and call.end <= now
        kinds = {"t-done": has_ended, "t-again": call.is_repeat, "t-now": call is current}
        kind = " ".join(["t-node", *(name for name, holds in kinds.items() if holds)])
        answer = escape(call.answer) if has_ended else "…"
        if self._is_outline:
            width -= 0 if has_ended else len(call.answer) - 1
            words = f'<text x=".8" y="1.7">{escape(call.label)} <tspan>{answer}</tspan></text>'
        else:
            middle = f'x="{width / 2:.1f}" text-anchor="middle"'
            words = (
                f'<text {middle} y="1.8">{escape(call.label)}</text>'
                f'<text {middle} y="3.7"><tspan>{answer}</tspan></text>'
            )
        return (
            f'<g class="{kind}" transform="translate({x:.1f} {y:.1f})">'
            f'<rect width="{width:.1f}" height="{height:.1f}" rx=".6"/>{words}</g>'
        )


def _width(call: Call) -> float:
    return max(len(call.label), len(call.answer)) + 1.2


def _spread_out(roots: list[Call]) -> dict[Call, tuple[float, float]]:
    """The top left corner of each call, with each caller centred above its calls."""
    lefts = _side_by_side(roots)
    edge = min(lefts.values(), default=0)
    return {call: (left - edge, call.depth * _LEVEL) for call, left in lefts.items()}


def _side_by_side(calls: list[Call]) -> dict[Call, float]:
    """Push each call's own tree as far to the left as the trees before it allow."""
    lefts: dict[Call, float] = {}
    free: dict[int, float] = {}  # at each depth, where the room begins
    for call in calls:
        tree = _side_by_side(call.children)
        middles = [tree[child] + _width(child) / 2 for child in call.children] or [0]
        tree[call] = (middles[0] + middles[-1] - _width(call)) / 2
        shift = max((free[c.depth] - x for c, x in tree.items() if c.depth in free), default=0)
        for member, left in tree.items():
            lefts[member] = left + shift
            right = left + shift + _width(member) + 0.7
            free[member.depth] = max(free.get(member.depth, right), right)
    return lefts


def tree_words(calls: list[Call]) -> str:
    """The whole tree as an outline in plain text."""
    lines = []
    for call in calls:
        line = f"{'│ ' * call.depth}{call.label} {call.answer or '…'}"
        lines.append(f"{line}  (again)" if call.is_repeat else line)
    return "\n".join(lines)
