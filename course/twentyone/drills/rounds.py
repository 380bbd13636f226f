"""Which programs a round or an exam asks about, and in which kinds of question."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from datetime import date
from random import Random
from typing import TypeVar

from twentyone.drills.drawing import Program, Shape, all_programs
from twentyone.drills.kinds import KINDS, Drill, drill
from twentyone.drills.memory import Known
from twentyone.support.errors import UserError

_Made = TypeVar("_Made")


def programs_on(topic: str) -> list[Program]:
    """The topic is an idea, as "closures", or a chapter, as "3a"."""
    wanted = topic.strip().lower().removesuffix(".ipynb")
    found = [
        program
        for program in all_programs()
        if wanted in (program.idea, program.chapter) or wanted.lstrip("0") == program.number
    ]
    if not found:
        raise UserError(
            f"There are no questions on `{topic}`. Choose a chapter or an idea:\n\n{_menu()}"
        )
    return found


def programs_of(chapters: Collection[str]) -> list[Program]:
    return [program for program in all_programs() if program.chapter in chapters]


def _menu() -> str:
    ideas: dict[str, dict[str, None]] = {}
    for program in all_programs():
        ideas.setdefault(program.number, {})[f'"{program.idea}"'] = None
    return "\n".join(f'"{number}": {", ".join(names)}' for number, names in ideas.items())


def in_turn(
    programs: Sequence[Program], memory: Mapping[str, Known], today: date, luck: Random
) -> list[Program]:
    """First what was missed, then what else is due, then what is new, and last what is known.

    Among equals, the ideas take turns.
    """
    turns, asked = {}, Counter[str]()
    for program in luck.sample(programs, len(programs)):
        turns[program] = asked[program.idea]
        if program.key not in memory:
            asked[program.idea] += 1

    def urgency(program: Program) -> tuple[int, int]:
        known = memory.get(program.key)
        if known is None:
            return 2, turns[program]
        if known.due > today:
            return 3, known.due.toordinal()
        if known.right_in_a_row == 0:
            return 0, turns[program]
        return 1, known.due.toordinal()

    return sorted(turns, key=urgency)


def drills_on(programs: Sequence[Program], luck: Random) -> Iterator[Drill]:
    return one_for_each(programs, luck, drill)


def one_for_each(
    programs: Sequence[Program],
    luck: Random,
    make: Callable[[Program, Shape, str, Random], _Made | None],
) -> Iterator[_Made]:
    """A question on each program, of the kind that has been asked least among those that suit it.

    `make` gives None for a kind that does not suit the program.
    """
    asked = Counter[str]()
    for program in programs:
        shape = luck.choice(program.shapes)
        for kind in sorted(luck.sample(list(KINDS), len(KINDS)), key=asked.__getitem__):
            if made := make(program, shape, kind, luck):
                asked[kind] += 1
                yield made
                break
