"""Frames and parents, held against a twin of each program that keeps its own account of them."""

import gc
import random
from itertools import combinations, count, pairwise

import pytest

from twentyone.recording.diagram_drawing import DiagramDrawing, diagram_words
from twentyone.recording.recorder import FRAMES, record_call, record_program


def generated(seed):
    """A program, and its twin, in which every call notes the call that made its function."""
    rng, numbers = random.Random(seed), count()

    def block(depth):
        lines = []
        for _ in range(rng.randint(2, 3)):
            name, own, maker = f"g{next(numbers)}", f"me{depth + 1}", f"me{depth}"
            used = rng.choice(["0", f"x{rng.randint(0, depth)}"])  # often nothing of its maker's
            x = f"x{depth + 1}"
            noted = f"note('λ', {maker}, {x})"
            kind = rng.choice(["def", "def", "class", "lambda", "many", "at once", "generator"])
            if kind in ("def", "class", "generator"):
                inside = block(depth + 1) if depth < 2 and kind != "generator" else []
                last = f"yield {used}" if kind == "generator" else f"return {used}"
                body = [("pass", f"{own} = note('{name}', {maker}, {x})"), *inside, (last, last)]
                made = [(f"def {name}({x}):",) * 2, *indented(body)]
                if kind == "class":
                    made = [(f"class C{name}:",) * 2, *indented(made)]
                    name = f"C{name}.{name}"
                lines += [*made, (f"pool.append({name})",) * 2]
            else:
                form = {
                    "lambda": "pool.append(lambda {}: {})",
                    "many": "pool.extend([lambda {}: {} for _ in (1, 2)])",
                    "at once": "max([7], key=lambda {}: {})",
                }[kind]
                lines.append((form.format(x, used), form.format(x, f"{noted} and {used}")))
        return lines

    lines = [("x0, pool = 5, []",) * 2, *block(0)]
    for turn in range(7):
        call = f"got = pool[{rng.randrange(-40, 40)} % len(pool)]({turn}) if pool else 0"
        lines += [(call, call), ("got = got if type(got) is int else next(got)",) * 2]
    return ["\n".join(texts) for texts in zip(*lines, strict=True)]


def indented(lines):
    return [(f"    {plain}", f"    {twin}") for plain, twin in lines]


def own_account(twin):
    frames = []

    def note(name, parent, argument):
        frames.append((f"f{len(frames) + 1}: {name}", parent, str(argument)))
        return f"f{len(frames)}"

    exec(twin, {"note": note, "me0": "Global"})
    return frames


def recorded_account(record):
    frames = {}
    for snapshot in record.snapshots:
        for box in snapshot.frames:
            if box.key == snapshot.frame and box.parent:
                frames.setdefault(box.key, (box.title, box.parent, box.rows[0].value))
    return list(frames.values())


def crosses(start, end, box):
    (left, right), (top, bottom) = (sorted(pair) for pair in zip(start, end, strict=True))
    across = left < box.right - 0.01 and right > box.x + 0.01
    return across and top < box.y + box.height and bottom > box.y


def assert_untangled(snapshot):
    drawing = DiagramDrawing(snapshot)
    boxes = list(drawing.places.values())
    for a, b in combinations(boxes, 2):
        assert not crosses((a.x, a.y), (a.right, a.y + a.height), b)
    for _, corners in drawing.routes:
        others = [box for box in boxes if not crosses(corners[0], corners[0], box)]
        assert not any(crosses(*piece, box) for piece in pairwise(corners) for box in others)


@pytest.mark.parametrize("seed", range(25))
def test_generated_programs(seed):
    program, twin = generated(seed)
    record = record_program(program, {}, FRAMES)
    assert not record.problem and not record.cut_short
    assert recorded_account(record) == own_account(twin)
    assert_untangled(record.snapshots[-1])


def last_picture(source):
    record = record_program(source, {}, FRAMES)
    assert not record.problem
    last = record.snapshots[-1]
    return diagram_words([*last.frames, *last.objects]).splitlines()


MAKE = "def make(n):\n    def inner(x):\n        return x + 1\n    return inner\n"


def test_a_function_that_uses_nothing_of_its_maker_still_has_it_for_a_parent():
    record = record_program(f"{MAKE}first = make(1); second = make(3); first(2)", {}, FRAMES)
    assert recorded_account(record)[2] == ("f3: inner", "f1", "2")
    assert record.calls[2].label == "first(2)"


def test_such_functions_that_were_made_before_the_run_are_told_apart():
    names = {"__name__": "__main__"}
    exec(f"{MAKE}a, b = make(1), make(3)\ndef main(): return b(0), a(1), b(2)", names)
    code = names["a"].__code__
    record = record_call(names["main"], (), {}, FRAMES)
    first, second, third = (parent for _, parent, _ in recorded_account_of_inner(record))
    assert first == third != second
    assert [call.label for call in record.calls[1:]] == ["b(0)", "a(1)", "b(2)"]
    assert names["a"].__code__ is names["b"].__code__ is code
    assert gc.isenabled()


def recorded_account_of_inner(record):
    calls = [s for s in record.snapshots if s.event == "call"][1:]
    return [(s.frame, b.parent, b.rows) for s in calls for b in s.frames if b.key == s.frame]


def test_a_class_with_its_instance_and_the_parent_of_its_methods():
    picture = last_picture("""
def bank(rate):
    class Account:
        fee = 2
        def __init__(self, money):
            self.money = money
    return Account
acc = bank(3)(100)
""")
    assert {"f1: bank [parent=Global]", "    money = 100", "    fee = 2"} <= set(picture)
    assert "    __init__ = function(self, money), parent=f1" in picture
    assert sum(line.endswith(("class Account", "instance of Account")) for line in picture) == 2


def test_defaults_and_every_kind_of_parameter():
    picture = last_picture("""
def order(cards, *, high=False, **rest): pass
def keep(card, cards=[], *more): cards.append(card)
fs = [lambda i=i: i for i in (4, 5)]
keep(9)
""")
    titles = [line.split(" ", 1)[1].removesuffix(" [parent=Global]") for line in picture]
    assert "function order(cards, *, high=False, **rest)" in titles
    assert {"function λ(i=4)", "function λ(i=5)", "function keep(card, cards=…, *more)"} <= {
        *titles
    }
    assert "    [9]" in picture


@pytest.mark.parametrize(
    "source",
    [
        "def make(n):\n def up(): return n\n def down(): return -n\n return up, down\n"
        "a, b = make(1)\nc, d = make(2)\na(), d()",
        "fs = []\nfor i in range(3):\n fs.append(lambda: i)\nfs[0]()",
        "ring = [1, [2, [3, []]]]\nring[1][1][1].append(ring)\nring.append(ring)\nx = ring[1][1]",
    ],
)
def test_no_arrow_crosses_a_box(source):
    for snapshot in record_program(source, {}, FRAMES).snapshots:
        assert_untangled(snapshot)
