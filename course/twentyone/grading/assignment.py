"""What is graded, for how many points, and what lateness costs."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from pathlib import Path
from typing import Any, NamedTuple

from twentyone.grading.lms.sheets import read_text
from twentyone.grading.types import File
from twentyone.support.errors import UserError
from twentyone.support.shipped import worked_notebook
from twentyone.support.text import suggestion

Extension = timedelta | datetime  # more time, or a deadline of one's own
PREDICTIONS = "predictions"  # the key, and the name of their points in the results
_TAKEN_NAMES = {PREDICTIONS, "total", "late", "extension", "partner", "login"}  # by the overrides
_MOST_DATA_MB = 16  # in all: the grader copies the data files for each student


class RubricItem(NamedTuple):
    text: str
    points: float


class Question(NamedTuple):
    """What is marked by hand."""

    kind: str  # "written" or "style"
    points: float
    rubric: Mapping[str, RubricItem]  # marks hold these keys, so the texts and points may change
    exercises: tuple[str, ...] = ()  # whose code is shown; for style, none means all

    @property
    def start(self) -> float:
        """A rubric that only takes points away starts from all of them."""
        return 0 if any(item.points > 0 for item in self.rubric.values()) else self.points

    def score(self, start: float, items: Iterable[str]) -> float:
        return min(self.points, max(0, start + sum(self.rubric[n].points for n in items)))


@dataclass(frozen=True)
class Assignment:
    title: str = "Twenty-one"
    exercises: tuple[str, ...] = ()  # ids and chapters; none leaves it to what the class did
    exercise_files: tuple[Path, ...] = ()
    points: Mapping[str, float] = field(default_factory=dict)
    late_percent: float = 0
    due: datetime | None = None
    column: str | None = None
    notebooks: tuple[Path, ...] = ()  # the worked notebooks that are handed out
    late_percent_per_day: float = 0
    questions: Mapping[str, Question] = field(default_factory=dict)
    markers: tuple[str, ...] = ()
    predictions: float = 0  # points for having made them all
    extensions: Mapping[str, Extension] = field(default_factory=dict)  # by student
    partners: tuple[tuple[str, ...], ...] = ()
    personal: str = ""  # with each login, it draws the personal exercises
    files: tuple[Path, ...] = ()  # data that lies beside each student's notebooks


def data_files(assignment: Assignment) -> tuple[File, ...]:
    """The files under `files`, byte for byte, each under its own name with no folder."""
    found: dict[str, File] = {}
    for path in dict.fromkeys(assignment.files):
        if not path.is_file():
            raise UserError(
                f"There is no data file {path}. Under files, list each file by its path from the "
                'assignment file, as in files = ["prices.csv"].'
            )
        if path.suffix.lower() == ".ipynb":
            raise UserError(f"{path.name} is a notebook. List it under notebooks, not under files.")
        if path.name.casefold() in {each.name.casefold() for each in assignment.exercise_files}:
            raise UserError(
                f"{path.name} is an exercise file. Take it out of files, which students get whole."
            )
        if path.name.startswith(".") or re.search(r"[:\\]", path.name):
            raise UserError(f"Rename {path.name}: a data file's name has no . in front, and no :.")
        if path.name.casefold() in found:
            raise UserError(f"Two of the data files are named {path.name}. Rename one.")
        found[path.name.casefold()] = File(path.name, path.read_bytes())
    if sum(len(file.content) for file in found.values()) > _MOST_DATA_MB * 2**20:
        raise UserError(f"The data files hold more than {_MOST_DATA_MB} MB. Give a part of them.")
    return tuple(found.values())


def split_list(text: str) -> tuple[str, ...]:
    return tuple(word for word in re.split(r"[\s,;]+", text) if word)


def read_assignment(path: Path) -> Assignment:
    """Read the TOML file. A key that means nothing is an error, since it is likely a typo."""
    text = read_text(path)
    try:
        tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        text = text.replace("\N{NO-BREAK SPACE}", " ")  # as it is pasted from a web page
    try:
        return _assignment(tomllib.loads(text), path.parent)
    except tomllib.TOMLDecodeError as error:
        advice = "Text stands in straight quotes, and numbers are written 2.5, with no % sign."
        if "\\" in text:
            advice += " Write paths with /."
        raise UserError(f"{path} is not valid TOML: {error}. {advice}") from None
    except UserError as error:
        raise UserError(f"{path}: {error}") from None


def _assignment(top: dict[str, Any], folder: Path) -> Assignment:
    keys = ["title", "exercises", "exercise_files", "notebooks", "column", "points", "late"]
    keys += ["partners", "extensions", "personal", "files"]
    keys += ["written", "style", "markers", PREDICTIONS]
    _only(top, keys, "")
    late, points, extensions = (_table(top, key) for key in ("late", "points", "extensions"))
    if misplaced := {*late, *points, *extensions} & {*keys}:
        raise UserError(f"move {min(misplaced)} to the top, above the first [heading].")
    _only(late, ["percent", "percent_per_day", "due"], " under [late]")
    if late and late.keys() == {"due"}:
        raise UserError("[late] needs a percent, such as percent = 10, or a percent_per_day.")
    if "exercises" in top and not _words(top, "exercises"):
        raise UserError("exercises is empty. List some, or leave it out.")
    if "personal" in top and not (isinstance(top["personal"], str) and top["personal"].strip()):
        raise UserError('personal is any text in quotes, such as personal = "Spring 2027".')
    return Assignment(
        personal=_text(top, "personal") or "",
        title=_text(top, "title") or Assignment.title,
        exercises=split_list(",".join(_words(top, "exercises"))),
        exercise_files=tuple(folder / name for name in _words(top, "exercise_files")),
        files=tuple(folder / name for name in _words(top, "files")),
        notebooks=tuple(_notebook(name, folder) for name in _words(top, "notebooks")),
        points={name: _number(points, name, 10**6) for name in points},
        late_percent=_percent(late, "percent"),
        late_percent_per_day=_percent(late, "percent_per_day"),
        extensions={name: _extension(extensions, name) for name in extensions},
        partners=_partners(top.get("partners", [])),
        due=_moment(late["due"]) if "due" in late else None,
        column=_text(top, "column"),
        questions=_questions(top),
        markers=tuple(dict.fromkeys(_words(top, "markers"))),
        predictions=_number(top, PREDICTIONS, 10**6) if PREDICTIONS in top else 0,
    )


def _questions(top: dict[str, Any]) -> dict[str, Question]:
    questions: dict[str, Question] = {}
    for kind in ("written", "style"):
        for name, table in _table(top, kind).items():
            if not isinstance(table, dict) or not re.fullmatch(r"[A-Za-z]\w{0,49}", name, re.ASCII):
                raise UserError(
                    f"each question has a heading of its own, such as [{kind}.my_name], with"
                    f" letters, digits and _ in the name. {name!r} has not."
                )
            if name.lower() in {*_TAKEN_NAMES, *map(str.lower, questions)}:
                raise UserError(f"the name {name} is taken. Give [{kind}.{name}] another.")
            try:
                questions[name] = _question(kind, table)
            except UserError as error:
                raise UserError(f"under [{kind}.{name}], {error}") from None
    return questions


def _question(kind: str, table: dict[str, Any]) -> Question:
    if misplaced := {"markers", PREDICTIONS} & table.keys():
        raise UserError(f"move {min(misplaced)} to the top, above the first [heading].")
    _only(table, ["points", "rubric", "exercises"], "")
    example = 'rubric.clear = { points = 1, text = "Gives the reason" }'
    if "points" not in table or not isinstance(table.get("rubric"), dict) or not table["rubric"]:
        raise UserError(f"give points, as in points = 2, and a rubric, as in {example}")
    rubric = {}
    for name, item in table["rubric"].items():
        if not isinstance(item, dict) or item.keys() != {"points", "text"}:
            raise UserError(f"the item {name} needs points and a text, as in {example}")
        rubric[name] = RubricItem(_text(item, "text") or name, _number(item, "points", 1000, -1000))
    exercises = split_list(",".join(_words(table, "exercises")))
    return Question(kind, _number(table, "points", 1000), rubric, exercises)


def _notebook(name: str, folder: Path) -> Path:
    """An instructor's own file, or one of the course's chapters by its name."""
    return folder / name if name.lower().endswith(".ipynb") else worked_notebook(name)


def _only(table: dict[str, Any], keys: list[str], where: str) -> None:
    for key in table:
        if key not in keys:
            hint = suggestion(key.lower(), keys) or f" The keys are {', '.join(keys)}."
            raise UserError(f"there is no key {key!r}{where}.{hint}")


def _table(top: dict[str, Any], key: str) -> dict[str, Any]:
    value = top.get(key, {})
    if not isinstance(value, dict):
        raise UserError(f"{key} is a table: write [{key}] on a line, and its entries below.")
    return value


def _text(table: dict[str, Any], key: str) -> str | None:
    value = table.get(key)
    if value is not None and not isinstance(value, str):
        raise UserError(f'{key} is text, in quotes: {key} = "{value}".')
    return value.strip() if value else None


def _words(table: dict[str, Any], key: str) -> list[str]:
    value = table.get(key, [])
    words = value if isinstance(value, list) else [value]
    if not all(isinstance(word, str | int) for word in words):
        raise UserError(f'{key} is a list of names in quotes: {key} = ["a", "b"].')
    return [str(word).strip() for word in words if str(word).strip()]


def _number(table: dict[str, Any], key: str, most: float, least: float = 0) -> float:
    value = table[key]
    if isinstance(value, bool) or not isinstance(value, int | float) or not least <= value <= most:
        raise UserError(
            f"{key} must be a number from {least:,} to {most:,}, with no quotes, not {value!r}."
        )
    return value


def _percent(late: dict[str, Any], key: str) -> float:
    percent = _number(late, key, 100) if key in late else 0
    if 0 < percent < 1:
        raise UserError(f"{key} is out of 100. For a tenth, write {key} = 10.")
    return percent


def _partners(groups: object) -> tuple[tuple[str, ...], ...]:
    if not isinstance(groups, list) or not all(isinstance(group, list) for group in groups):
        raise UserError('partners is a list of lists: partners = [["ann", "bob"], ["cy", "di"]].')
    return tuple(tuple(_words({"partners": group}, "partners")) for group in groups)


def _extension(table: dict[str, Any], student: str) -> Extension:
    if isinstance(table[student], dict):
        raise UserError('under [extensions], a name with a dot stands in quotes: "j.doe" = 2.')
    if isinstance(table[student], date):
        return _moment(table[student])
    return timedelta(days=_number(table, student, 1000))


def _moment(value: object) -> datetime:
    """The names in a download carry no time zone, so neither does a deadline."""
    if isinstance(value, datetime) and value.tzinfo is None:
        return value
    if isinstance(value, date) and not isinstance(value, datetime):
        return end_of(value)
    raise UserError("write the deadline as due = 2027-03-01 23:59:59, with no quotes or time zone.")


def end_of(day: date) -> datetime:
    return datetime.combine(day, time.max)
