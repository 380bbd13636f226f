"""What happens next? Questions drawn from a record, as plain data, and its pictures at any step."""

import ast
from typing import Literal, NamedTuple

from twentyone.recording.diagram_drawing import DiagramDrawing
from twentyone.recording.record import DiagramSnapshot, Record, SourcePlace
from twentyone.recording.source import statement_at
from twentyone.recording.svg import still
from twentyone.recording.tree_drawing import TreeDrawing
from twentyone.recording.values import is_plain

Picture = Literal["call tree", "environment"]

_MOST_FACTS = 3  # in the reason for an answer


class PictureQuestion(NamedTuple):
    """Show the picture at `step` and ask. The picture at `step + 1` then shows the answer."""

    kind: Literal["which parent", "which frame", "what returns"]
    picture: Picture
    step: int
    text: str
    choices: tuple[str, ...]  # empty if the answer is to be typed
    answer: str
    why: str

    def is_right(self, reply: str) -> bool:
        """A typed value may be written in any way that Python reads as the same."""
        reply = reply.strip()
        if self.choices or reply == self.answer:
            return reply.casefold() == self.answer.casefold()
        right = _literal(self.answer)
        if isinstance(right, str) and reply == right:
            return True
        given = _literal(reply)
        return given is not ... and repr(given) == repr(right)


def tree_questions(record: Record) -> list[PictureQuestion]:
    """Before each call ends, what it returns, if that is a value that can be typed."""
    questions = []
    for call in record.calls:
        if call.end is not None and call.ending != "raises" and _can_be_typed(call.shown):
            verb = "return" if call.ending == "returns" else "yield"
            text = f"What does {call.label} {verb}?"
            inner = [f"`{each.label}` gave `{each.shown}`" for each in call.children]
            if not all(each.ending == "returns" for each in call.children):
                inner = []
            why = _how_it_ends(record.moments[call.end].place, inner)
            questions.append(
                PictureQuestion(
                    "what returns", "call tree", call.end - 1, text, (), call.shown, why
                )
            )
    return sorted(questions, key=lambda question: question.step)


def environment_questions(record: Record) -> list[PictureQuestion]:
    """At most one before each step: a new frame's parent, a name's frame, or what returns."""
    questions = []
    for step, (now, then) in enumerate(zip(record.snapshots, record.snapshots[1:], strict=False)):
        question = (
            _which_parent(step, now, then) or _which_frame(step, now) or _what_returns(step, then)
        )
        if question:
            questions.append(question)
    return questions


def picture_html(record: Record, picture: Picture, step: int) -> str:
    """The picture at that step, for a page or for paper."""
    if picture == "environment":
        return still(DiagramDrawing(record.snapshots[step]).html())
    return still(TreeDrawing(record.calls).html(step, record.moments[step].call))


def _frame_keys(snapshot: DiagramSnapshot) -> tuple[str, ...]:
    return tuple(box.key for box in snapshot.frames)


def _which_parent(step: int, now: DiagramSnapshot, then: DiagramSnapshot) -> PictureQuestion | None:
    if then.event != "call":
        return None
    parent = next(box.parent for box in then.frames if box.key == then.frame)
    choices = tuple(key for key in _frame_keys(now) if key in _frame_keys(then))
    title = f"function {then.subject.partition('(')[0]}("
    namesakes = [box for box in now.objects if box.title.startswith(title)]
    if parent not in choices or len(choices) < 2 or len({box.parent for box in namesakes}) > 1:
        return None  # the picture does not hold the answer, or the question would be unclear
    text = f"{then.subject} is about to get a new frame. Which frame is its parent?"
    why = f"The function was made in {parent}. It does not matter which frame calls it."
    return PictureQuestion("which parent", "environment", step, text, choices, parent, why)


def _which_frame(step: int, now: DiagramSnapshot) -> PictureQuestion | None:
    """A name of an enclosing function is asked for first, and a global function never."""
    boxes = {box.key: box for box in now.frames}
    functions = {each.key for each in now.objects if each.title.startswith(("function", "class"))}
    found = []
    for name, key in now.outer_names:
        box = boxes.get(key)
        rows = [row for row in box.rows if row.name == name] if box else []
        if box and rows and (box.parent or rows[0].arrow not in functions):
            found.append((name, key))
    if not found or now.place is None:
        return None
    enclosing = [(name, key) for name, key in found if boxes[key].parent]
    name, key = (enclosing or found)[0]
    chain = [now.frame]
    while chain[-1] != key and chain[-1] in boxes:
        chain.append(boxes[chain[-1]].parent)
    text = f"{now.frame} is about to look up {name}. In which frame does it find that name?"
    why = f"Python looks in {', then in its parent, '.join(chain)}, and finds {name} there."
    return PictureQuestion("which frame", "environment", step, text, _frame_keys(now), key, why)


def _what_returns(step: int, then: DiagramSnapshot) -> PictureQuestion | None:
    if then.event not in ("returns", "yields") or not _can_be_typed(then.subject):
        return None
    text = f"What does {then.frame} {then.event.removesuffix('s')}?"
    rows = next(box.rows for box in then.frames if box.key == then.frame)
    names = statement_at(*then.place).reads if then.place else ()
    held = [f"`{row.name}` is `{row.value}`" for row in rows if row.name in names and not row.arrow]
    why = _how_it_ends(then.place, held)
    return PictureQuestion("what returns", "environment", step, text, (), then.subject, why)


def _how_it_ends(place: SourcePlace | None, facts: list[str]) -> str:
    """The last line of a call, and the values that went into its answer, if they are few."""
    if not place or not place.text():
        return ""
    words = f"It ends at `{place.text()}`."
    if facts and len(facts) <= _MOST_FACTS:
        words += f" By then, {' and '.join(facts)}."
    return words


def _literal(text: str) -> object:
    """The value that the text writes, or `...` if it writes none."""
    try:
        return ast.literal_eval(text)
    except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
        return ...


def _can_be_typed(shown: str) -> bool:
    value = _literal(shown)
    return "…" not in shown and value is not None and (is_plain(value) or isinstance(value, list))
