"""A run in a dozen rows: the lines in the order in which they ran, and the values in each."""

import re
from collections import Counter
from collections.abc import Collection
from itertools import pairwise

from twentyone.recording.record import Call, RanLine, Record
from twentyone.recording.run_html import RunRow, RunTable, left_out
from twentyone.recording.values import is_plain, shortened
from twentyone.support.text import plural

MOST_ROWS = 12
_MOST_FACTS = 6  # in one row
_DEEPEST_INDENT = 4
_ITERATORS = ("<enumerate", "<zip", "<dict_", "<reversed", "<list_")


def run_table(
    record: Record,
    trusted: Collection[str] = (),
    minor: Collection[str] = (),
    is_endless: bool = False,
) -> RunTable:
    """The lines of `trusted` functions are left out; those of `minor` ones come last for room."""
    lines = [line for line in record.lines if line.statement.text and not _is_definition(line)]
    lines = [line for line in lines if not _is_inside(line.call, trusted)]
    chosen = _chosen(lines, minor, is_whole=not record.cut_short and not is_endless)
    rows = []
    skipped: list[RanLine] = []  # since the last row
    told: dict[Call | None, dict[str, str]] = {}  # the values that the reader knows, in each call
    for line in lines:
        if line not in chosen:
            skipped.append(line)
            continue
        depth = min(line.call.depth, _DEEPEST_INDENT) if line.call else 0
        if line.call and line.call not in told:
            told[line.call] = dict(line.call.arguments)
            inside = [each for each in skipped if each.call and line.call in each.call.ancestors()]
            before = len(skipped) - len(inside)
            rows.append(
                RunRow(line=0, depth=depth, code=heading(line.call), says="", skipped=before)
            )
            skipped = inside
        says = _says(line, told.setdefault(line.call, {}))
        columns = sorted({each.statement.column for each in chosen if each.call is line.call})
        code = "  " * columns.index(line.statement.column) + shortened(line.statement.text, 120)
        rows.append(
            RunRow(
                line=line.statement.first, depth=depth, code=code, says=says, skipped=len(skipped)
            )
        )
        skipped = []
    note = left_out(len(skipped))
    if is_endless:
        note = _what_never_changes(lines)
    elif record.cut_short and lines and lines[-1].call and "deep" in record.cut_short:
        note = f"It goes on like that. After {lines[-1].call.depth + 1} calls, each inside the "
        note += "one before, none of those had returned."
    elif record.cut_short:
        note = "The run goes on from there, for too long to be shown."
    return RunTable(rows=rows, note=note)


def napkin_table(record: Record) -> RunTable:
    """Each combination that the evaluator met, and its value. The innermost go if room is short."""
    calls = [call for call in record.calls if isinstance(call.given[0], tuple)]
    kept = sorted(calls, key=lambda call: call.depth)[:MOST_ROWS]
    rows = []
    for call in (call for call in calls if call in kept):
        expression = call.given[0]
        if any(child in kept for child in call.children):
            expression = (expression[0], ...)
        code = shortened(repr(expression).replace("'", '"').replace("Ellipsis", "…"), 120)
        names = [child for child in call.children if isinstance(child.given[0], str)]
        facts = [f"`{n.given[0]}` is `{n.shown}`" for n in names if n.ending and is_plain(n.value)]
        facts.append(f"{'gives' if call.ending == 'returns' else 'raises'} `{call.shown}`")
        depth = min(call.depth, _DEEPEST_INDENT)
        rows.append(RunRow(line=0, depth=depth, code=code, says="; ".join(facts), skipped=0))
    return RunTable(rows=rows, note="")


def _is_definition(line: RanLine) -> bool:
    """One that ends its function is shown: it may be `def f(): return 1`, or lack a `return`."""
    starts = ("def ", "class ", "import ", "from ", "@")
    return line.statement.text.startswith(starts) and not line.outcome


def _is_inside(call: Call | None, names: Collection[str]) -> bool:
    """A function of the student's that such a function calls back is not inside it."""
    return call is not None and call.function.partition(".")[0] in names


def _chosen(lines: list[RanLine], minor: Collection[str], is_whole: bool) -> set[RanLine]:
    """As many as fit, the most telling first. Each call that they stand in takes a row too."""
    chosen: set[RanLine] = set()
    calls: set[Call | None] = {None}
    for line in _by_importance(lines, minor, is_whole):
        headings = len(calls | {line.call}) - 1
        if len(chosen) + 1 + headings <= MOST_ROWS:
            chosen.add(line)
            calls.add(line.call)
    return chosen


def _by_importance(lines: list[RanLine], minor: Collection[str], is_whole: bool) -> list[RanLine]:
    """How the run began and ended; then the first time that each line ran, its last, its second...

    The first time of every line brings in each base case and each branch that was taken.
    """
    times: dict[object, list[RanLine]] = {}
    for line in lines:
        if not line.is_loop_end:
            where = line.call and line.call.function, line.statement, line.test
            times.setdefault(where, []).append(line)
    # The lower its rank, the sooner a line is chosen. A line's first time is 1, its second 2...
    rank = dict.fromkeys(lines, len(lines) + 2.0)  # the end of a `for` loop tells the least
    for ran in times.values():
        rank |= {line: number + 1.0 for number, line in enumerate(ran)}
        if is_whole and len(ran) > 1:
            rank[ran[-1]] = 1.5  # its last time comes between those two
    lengths = Counter(line.call for line in lines)
    for line in lines:
        call = line.call
        if call and call.parent and call.ending == "returns":
            is_inner_function = ".<locals>." in call.function
            if _is_inside(call, minor):
                rank[line] += 3
            elif lengths[call] == 1 and not is_inner_function and not _is_recursive(call):
                rank[line] += 2  # a selector, say, whose result its caller's row shows
    outermost = [line for line in lines if not line.call or not line.call.parent]
    failing = [line for line in lines if line.outcome.startswith("raises")]
    essential = [*lines[:1], *failing[:1], *failing[-1:]]
    if is_whole:
        essential += outermost[-1:]
    for line in essential:
        rank[line] = 0
    # Among equals, the lines of the outer calls come first: a helper's result is told there too.
    return sorted(lines, key=lambda line: (rank[line], line.call.depth if line.call else 0))


def _is_recursive(call: Call) -> bool:
    return call.parent is not None and call.parent.function == call.function


def heading(call: Call) -> str:
    given = ", ".join(f"{name} = {value}" for name, value in call.arguments.items())
    name = call.function.rpartition(".<locals>.")[2]
    name = "lambda" if name.endswith("<lambda>") else name
    if call.arguments or call.label.endswith("()"):
        return shortened(f"{name}({given})", 200)
    return f"{name}(…), going on"


def _says(line: RanLine, told: dict[str, str]) -> str:
    """What the line read, if the reader has not been told; what it worked out; what it did."""
    statement, has_failed = line.statement, line.outcome.startswith("raises")
    if line.is_loop_end:
        return "there is no further item, so the loop ends"
    facts = []
    for name, value in line.read.items():
        is_function = value.startswith(("function ", "a lambda"))
        is_carried = name in statement.carried and name not in statement.stores and not is_function
        is_news = value not in (told.get(name), f"function {name}")
        if is_carried or (name in statement.reads and (is_news or has_failed)):
            facts.append(f"`{name}` is `{value}`")
            told[name] = value
    parts = [
        f"`{shortened(text, 50)}` is {_in_turn(values)}"
        for text, values in line.parts.items()
        if not _is_obvious(text, values, statement.text)
    ]
    if len(parts) > _MOST_FACTS:
        parts[_MOST_FACTS // 2 : -_MOST_FACTS // 2] = ["…"]
    facts += parts
    if line.test is not None:
        facts.append("the test is true" if line.test else "the test is false")
    facts += [f"`{name}` becomes `{value}`" for name, value in line.bound.items() if name != "_"]
    told |= line.bound
    is_constructor = line.call is not None and line.call.function.endswith(".__init__")
    if line.is_stopped:
        facts.append("the check stops the run here")
    elif line.outcome and not (is_constructor and line.outcome == "returns None"):
        verb, _, value = line.outcome.partition(" ")
        if verb == "returns" and not re.search(r"\breturn\b|^lambda\b", statement.text):
            verb = "the function ends, and so returns"
        facts.append(f"{verb} `{value}`")
    return "; ".join(facts)


def _in_turn(values: list[str]) -> str:
    if len(set(values)) == 1:
        return f"`{values[0]}`"
    return "in turn " + ", ".join(value if value == "…" else f"`{value}`" for value in values)


def _is_obvious(text: str, values: list[str], statement: str) -> bool:
    if text == statement and values == ["None"]:  # such as `cards.append(5)`
        return True
    if statement.endswith((f"if {text}:", f"while {text}:")) and values in (["True"], ["False"]):
        return True
    if any(value.startswith(_ITERATORS) for value in values):
        return True
    return set(values) <= {text, text.replace("range(", "range(0, "), "…"}


def turns_of_endless_loop(lines: list[RanLine]) -> list[RanLine]:
    """Each time that the heading ran, of the loop that had turned most and had not ended."""
    loops = [line for line in lines if line.statement.loop]
    turns = Counter((line.call, line.statement) for line in loops)
    for line in loops:
        if line.is_loop_end or line.test is False:
            del turns[line.call, line.statement]
    if not turns:
        return []
    endless, _ = turns.most_common(1)[0]
    return [line for line in loops if (line.call, line.statement) == endless]


def _what_never_changes(lines: list[RanLine]) -> str:
    """Of the loop that was still running, the names in its heading that kept their values."""
    turns = turns_of_endless_loop(lines)
    if not turns:
        return "The run goes on from there."
    statement = turns[0].statement
    seen = [line.read for line in turns]
    watched = f"{len(turns):,} {plural(len(turns), 'turn')}"
    note = f"The loop at line {statement.first} was watched for {watched}, and had not ended."
    names = [name for name in seen[-1] if name in statement.reads]
    later = seen[len(seen) // 2 :]
    steady = [n for n in names if all(a.get(n) == b.get(n) for a, b in pairwise(later))]
    # A value that is written short may change where it is not shown.
    facts = [f"`{name}` stayed `{seen[-1][name]}`" for name in steady if "…" not in seen[-1][name]]
    facts += [f"`{name}` had become `{seen[-1][name]}`" for name in names if name not in steady]
    if facts:
        return f"{note} In the last {len(later):,} of them, {' and '.join(facts)}."
    if statement.loop == "while" and not names:
        return f"{note} Its test is always true, and no `break` or `return` ended it."
    return note
