"""An exam on paper: versions of equal shape, each with its key, from the practice questions."""

from collections.abc import Iterator, Sequence
from datetime import date
from importlib.resources import files
from itertools import islice
from random import Random

import jinja2
from markupsafe import Markup

from twentyone.drills.drawing import Program
from twentyone.drills.kinds import KINDS, Drill, drill
from twentyone.drills.rounds import in_turn
from twentyone.drills.showing import drill_html, listing_html
from twentyone.recording.run_html import inline_html
from twentyone.support.errors import UserError

QUESTIONS = 10
_TRIES = 30  # for numbers that no other version has


def exam_pages(programs: Sequence[Program], versions: int, seed: str) -> dict[str, str]:
    """Each page by the name of its file. The seed stands only on the keys."""
    columns = list(islice(_questions(programs, versions, Random(seed)), QUESTIONS))
    if len(columns) < min(QUESTIONS, len(programs)) // 2:
        raise UserError(
            f"These chapters do not have enough different numbers for {versions} versions. "
            "Name more chapters, or ask for fewer versions."
        )
    columns.sort(key=lambda column: programs.index(column[0].drawn.program))
    environment = jinja2.Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    environment.filters["prose"] = lambda text: Markup(inline_html(text))
    environment.filters["question"] = lambda each: Markup(drill_html(each))
    environment.filters["listing"] = lambda code: Markup(listing_html(code))
    template = environment.from_string((files(__package__) / "exam.html").read_text("utf-8"))
    pages = {}
    for number, drills in enumerate(zip(*columns, strict=True), 1):
        pages[f"version-{number}.html"] = template.render(number=number, drills=drills)
        pages[f"key-{number}.html"] = template.render(number=number, drills=drills, seed=seed)
    return pages


def _questions(programs: Sequence[Program], versions: int, luck: Random) -> Iterator[list[Drill]]:
    """One question in all its versions, and then the next. Ideas and kinds take turns."""
    asked = dict.fromkeys(KINDS, 0)
    for program in in_turn(programs, {}, date.min, luck):
        shape = luck.choice(program.shapes)
        for kind in sorted(luck.sample(list(KINDS), len(KINDS)), key=asked.__getitem__):
            if column := _versions_of(program, shape, kind, versions, luck):
                asked[kind] += 1
                yield column
                break


def _versions_of(
    program: Program, shape: dict[str, str], kind: str, versions: int, luck: Random
) -> list[Drill]:
    """Empty if the program cannot give so many, each with numbers of its own."""
    by_numbers: dict[tuple[str, ...], Drill] = {}
    failures = 0  # in a row
    while len(by_numbers) < versions:
        made = drill(program, shape, kind, luck)
        if failures == (_TRIES if by_numbers else 3):
            return []
        if made and made.numbers not in by_numbers:
            by_numbers[made.numbers], failures = made, 0
        else:
            failures += 1
    return list(by_numbers.values())
