"""An instructor's gradebook export: its students, and the column that is ours to fill."""

import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from twentyone.grading.lms.sheets import SheetRow, number, plain
from twentyone.support.errors import UserError

OURS = re.compile(r"twenty\W?one", re.IGNORECASE)
NAMES = ("student", "name", "fullname", "studentname", "firstname", "lastname", "surname")
LOGINS = ("sisloginid", "username", "login", "netid", "githubusername")
KEYS = ("id", "sisuserid", *LOGINS, "studentid", "idnumber", "sid", "orgdefinedid", "identifier")
EMAILS = ("email", "emailaddress")


@dataclass
class Roster:
    """The table as it came, and where things stand in it."""

    lms: str
    heading: SheetRow
    rows: list[SheetRow]  # all below the heading
    students: list[SheetRow]
    id_column: int | None  # holds the id that the LMS puts in file names
    name_columns: list[int]
    key_columns: list[int]  # anything else that tells students apart: login, number, email
    column: int | None = None  # the one to fill; None adds one
    points: float | None = None  # what that column is out of
    login_column: int | None = None  # where its heading does not show it
    tabs: bool = False
    has_bom: bool = False

    def name(self, row: SheetRow) -> str:
        return " ".join(map(row.cell, self.name_columns)).strip() or row.cell(self.id_column or 0)

    def login(self, row: SheetRow) -> str:
        """The username, or else what stands before the @ of the email."""
        emails = [column for column in self.key_columns if "@" in row.cell(column)]
        cells = map(row.cell, [self.login_column, *self._login_columns, *emails])
        return next(filter(None, cells), "").lstrip("#'").partition("@")[0]

    def with_id(self, own_id: str) -> list[SheetRow]:
        return self._by_id.get(plain(own_id), [])

    def named(self, name: str) -> list[SheetRow]:
        """The rows with this login, number, email or full name. A key outranks a likeness."""
        exact, alike = self._by_name
        return [*(exact.get(plain(name)) or alike.get(letters(name), {})).values()] if name else []

    def with_cell(self, text: str) -> list[SheetRow]:
        """The rows with this text in any cell but the name and the grade."""
        return [*self._by_cell.get(letters(text), {}).values()]

    @cached_property
    def _login_columns(self) -> list[int]:
        return columns(self.heading, *LOGINS)

    @cached_property
    def _by_id(self) -> dict[str, list[SheetRow]]:
        found = defaultdict(list)
        for row in self.students:
            own_id = row.cell(self.id_column)
            numbered = self.lms == "moodle"  # "Participant 12", in any language
            found[plain(re.sub(r"^\D+", "", own_id) if numbered else own_id)].append(row)
        return found

    @cached_property
    def _by_name(self) -> tuple[dict[str, dict[int, SheetRow]], dict[str, dict[int, SheetRow]]]:
        exact: dict[str, dict[int, SheetRow]] = defaultdict(dict)
        alike: dict[str, dict[int, SheetRow]] = defaultdict(dict)
        for row in self.students:
            keys = [row.cell(column).lstrip("#") for column in self.key_columns]
            keys += [key.partition("@")[0] for key in keys]
            words = self.name(row).replace(",", " ").split()
            orders = ["".join(words[i:] + words[:i]) for i in range(len(words))]
            for key in keys:
                exact[plain(key)][row.line] = row
            for key in filter(None, map(letters, [*keys, *orders])):
                alike[key][row.line] = row
        return exact, alike

    @cached_property
    def _by_cell(self) -> dict[str, dict[int, SheetRow]]:
        found: dict[str, dict[int, SheetRow]] = defaultdict(dict)
        for row in self.students:
            for column, cell in enumerate(row.cells):
                if column not in (*self.name_columns, self.column) and letters(cell):
                    found[letters(cell)][row.line] = row
        return found


def letters(name: str) -> str:
    """`José_Doe` and `jose doe` give `josedoe`."""
    return re.sub(r"[\W_]|[\u0300-\u036f]", "", unicodedata.normalize("NFD", plain(name)))


def columns(heading: SheetRow, *wanted: str) -> list[int]:
    """Where the wanted headings stand, in the order asked, ignoring case and punctuation."""
    found = [re.sub(r"[\W_]", "", plain(cell)) for cell in heading.cells]
    return [found.index(name) for name in wanted if name in found]


def column_of(heading: SheetRow, *wanted: str) -> int | None:
    """Where the first of the wanted headings stands that the table has."""
    return next(iter(columns(heading, *wanted)), None)


def titles(heading: SheetRow, pattern: re.Pattern[str]) -> dict[int, str]:
    """The title in each heading that has the form of an assignment's."""
    cells = (unicodedata.normalize("NFKC", cell).strip() for cell in heading.cells)
    matches = enumerate(map(pattern.fullmatch, cells))
    return {index: match["title"] for index, match in matches if match}


def choose(heading: SheetRow, titles: dict[int, str], asked: str | None) -> int | None:
    """The column that was asked for; else the only one, or the one that names this course."""
    if asked is None:
        ours = [i for i, title in titles.items() if OURS.search(title)]
        tries = [list(titles), ours]
    else:
        exact = [i for i, title in titles.items() if plain(asked) == plain(title)]
        tries = [exact, [i for i in titles if plain(asked) in plain(heading.cell(i))]]
    for found in tries:
        if len(found) == 1:
            return found[0]
    if not titles and asked is None:
        return None
    listed = "".join(f"\n  {heading.cell(i)}" for i in titles) or " none."
    problem = "Which column is this assignment's?"
    if asked is not None:
        problem = f"{asked!r} does not pick out one column."
    raise UserError(f'{problem} Say so with --column "TITLE". The file has:{listed}')


def points_in(text: str) -> float | None:
    if text and number(text) is None:
        raise UserError(f"the column is out of {text!r}, which is no clear number. Write it as 10.")
    return number(text)
