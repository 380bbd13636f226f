"""An exam on paper: versions of equal shape, each with its key, from the practice questions."""

from collections.abc import Sequence
from datetime import date
from functools import partial
from importlib.resources import files
from itertools import islice
from random import Random

import jinja2
from markupsafe import Markup

from twentyone.drills.drawing import Program, Shape
from twentyone.drills.kinds import Drill, drill
from twentyone.drills.rounds import in_turn, one_for_each
from twentyone.drills.showing import drill_html, listing_html
from twentyone.recording.run_html import inline_html
from twentyone.support.errors import UserError

QUESTIONS = 10
_FIRST_TRIES = 3  # to learn whether a kind of question suits a program at all
_TRIES = 30  # for numbers that no other version has


def exam_pages(programs: Sequence[Program], versions: int, seed: str) -> dict[str, str]:
    """Each page by the name of its file. The seed stands only on the keys."""
    luck = Random(seed)
    in_order = in_turn(programs, {}, date.min, luck)
    questions = one_for_each(in_order, luck, partial(_versions_of, versions))
    columns = list(islice(questions, QUESTIONS))  # each holds one question in all its versions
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


def _versions_of(
    versions: int, program: Program, shape: Shape, kind: str, luck: Random
) -> list[Drill] | None:
    """None if the program cannot give so many, each with numbers of its own."""
    by_numbers: dict[tuple[str, ...], Drill] = {}
    while len(by_numbers) < versions:
        for _ in range(_TRIES if by_numbers else _FIRST_TRIES):
            made = drill(program, shape, kind, luck)
            if made and made.numbers not in by_numbers:
                by_numbers[made.numbers] = made
                break
        else:
            return None
    return list(by_numbers.values())
