"""The small programs that questions are made of, and how their numbers and shapes are drawn.

`programs/CHAPTER.toml` has a table `[[IDEA]]` for each program, with these keys:

    name    never changed, because a student's memory of their practice goes by it
    code    the lines that a question may spoil or shuffle
    story   further lines, which are always shown as they are
    call    one expression, which gives plain data or prints
    does    what the code is meant to do; without it, a program is only read, never mended
    shapes  a list of tables, of which one is drawn; each gives the text of further slots

A slot is written `$name`. `_numbers` draws those that no shape gives.
"""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from random import Random
from string import Template

from twentyone.checking.catalogue import course

Shape = dict[str, str]  # the text of some slots, by their names

_OTHER_CALLS = 19


@dataclass(frozen=True, eq=False)
class Program:
    chapter: str
    idea: str
    name: str
    call: str
    code: str = ""
    story: str = ""
    does: str = ""
    shapes: tuple[Shape, ...] = ({},)

    @property
    def number(self) -> str:
        return course().parts[self.chapter].number

    @property
    def key(self) -> str:
        return f"{self.idea}/{self.name}"


@dataclass(frozen=True)
class Drawn:
    """A program with its slots filled. The calls differ in the numbers that only they hold."""

    program: Program
    code: str
    story: str
    does: str
    calls: tuple[str, ...]

    def source(self, code: str | None = None) -> str:
        """The whole program, perhaps with other code in place of its own."""
        if code is None:
            code = self.code
        return f"{code}\n\n{self.story}".strip("\n")


@cache
def all_programs() -> tuple[Program, ...]:
    """In the order of the course."""
    programs = []
    folder = files("twentyone.drills") / "programs"
    for file in sorted(folder.iterdir(), key=lambda file: file.name):
        if file.name.endswith(".toml"):
            for idea, tables in tomllib.loads(file.read_text("utf-8")).items():
                for table in tables:
                    table["shapes"] = tuple(table.get("shapes", [{}]))
                    programs.append(Program(file.name.removesuffix(".toml"), idea, **table))
    return tuple(programs)


def draw(program: Program, shape: Shape, luck: Random) -> Drawn:
    def shaped(text: str) -> Template:
        return Template(Template(text).safe_substitute(shape).strip("\n"))

    code, story, does, call = map(shaped, (program.code, program.story, program.does, program.call))
    numbers = _numbers(luck)
    kept = {name: numbers[name] for text in (code, story, does) for name in text.get_identifiers()}
    calls = [call.substitute(numbers)]
    calls += [call.substitute(_numbers(luck) | kept) for _ in range(_OTHER_CALLS)]
    return Drawn(
        program,
        code=code.substitute(numbers),
        story=story.substitute(numbers),
        does=does.substitute(numbers),
        calls=tuple(dict.fromkeys(calls)),
    )


def _numbers(luck: Random) -> dict[str, object]:
    a, b, c, d, e = luck.sample(range(2, 10), 5)
    t, u = luck.sample(range(11, 21), 2)
    cards = [str(luck.randint(1, 10)) for _ in range(luck.randint(3, 5))]
    small = {"a": a, "b": b, "c": c, "d": d, "e": e, "n": luck.randint(2, 4)}
    return {**small, "t": t, "u": u, "big": luck.randint(21, 99), "cards": ", ".join(cards)}
