"""Every strategy against every other, in both seats, and the leaderboard that comes of it."""

import json
from array import array
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple, TypedDict

from twentyone.game import Strategy, stupid_strategy
from twentyone.grading.lms.sheets import report_lines
from twentyone.grading.report.folder import all_or_nothing
from twentyone.odds import tabulate, win_matrix
from twentyone.odds.matrix import best_reply_to_field
from twentyone.strategies import louis, stop_at
from twentyone.support.errors import UserError
from twentyone.tabulation.chart import ANY, Chart, charts_of, decisions_in

FORMAT = 1
MARKS = {f"stop_at({n})": stop_at(n) for n in (15, 16, 17, 18)}
MARKS |= {"louis": louis, "stupid_strategy": stupid_strategy}
_PLACES = 12  # scores that agree this far are equal, but for rounding
_BLOCK = 500  # entries a side in one matrix product


class Entrant(NamedTuple):
    name: str
    table: Sequence[float]
    estimated: bool = False


class Broken(TypedDict):
    name: str
    cause: str


def hold_tournament(strategies: Mapping[str, Strategy], out: Path) -> dict[str, Any]:
    """A tournament of trusted strategies, written to `out`."""
    return publish([Entrant(name, _table(each)) for name, each in strategies.items()], [], out)


def load_tournament(path: Path | str) -> dict[str, Any]:
    """What `twentyone tournament` wrote, from its folder or its tournament.json."""
    file = Path(path, "tournament.json") if Path(path).is_dir() else Path(path)
    advice = "Give the folder that `twentyone tournament` wrote."
    try:
        stored = json.loads(file.read_bytes())
    except (OSError, ValueError):
        raise UserError(f"There is no tournament in {path}. {advice}") from None
    if not isinstance(stored, dict) or "entries" not in stored:
        raise UserError(f"{file} is not a tournament. {advice}")
    if stored.get("format") != FORMAT:
        raise UserError(f"{file} is from another version of twentyone. Run the tournament again.")
    return stored


def publish(entrants: Sequence[Entrant], broken: Sequence[Broken], out: Path) -> dict[str, Any]:
    """Play all pairs, and write the leaderboard as a page, as CSV and as JSON."""
    from twentyone.grading.report.pages import page  # a browser only loads, and has no Jinja

    entrants = sorted(entrants, key=lambda entrant: entrant.name)
    tournament: dict[str, Any] = {"format": FORMAT, "entries": [], "best_reply": None}
    tournament["broken"] = sorted(broken, key=lambda each: each["name"])
    pairs: Sequence[Any] = []
    if entrants:
        tournament["best_reply"], tournament["entries"], pairs = _play(entrants)
    names = [entrant.name for entrant in entrants]
    rows = ([name, *row.round(6).tolist()] for name, row in zip(names, pairs, strict=True))
    with all_or_nothing(out) as draft:
        draft.write("pairs.csv", report_lines(chain([["player \\ house", *names]], rows)))
        draft.write("tournament.json", _json_lines(tournament))
        draft.write("leaderboard.csv", report_lines(_csv_rows(tournament)))
        html = page("leaderboard.html", tournament=tournament, charts=_charts)
        draft.write("leaderboard.html", html)
    return tournament


def _table(strategy: Strategy) -> Sequence[float]:
    return array("d", map(float, tabulate(strategy)))


def _play(entrants: Sequence[Entrant]) -> tuple[dict[str, Any], list[dict[str, Any]], Any]:
    """The best reply, the ranking, and the player's chance for each pair of entrants.

    Everyone faces the same field, their own entry included, so marks and entries compare fairly.
    """
    import numpy as np

    size = len(entrants)
    reply = Entrant("", _table(best_reply_to_field([e.table for e in entrants], seat="both")))
    everyone = [*entrants, *(Entrant(name, _table(mark)) for name, mark in MARKS.items()), reply]
    tables = [each.table for each in everyone]
    blocks = [tables[start : start + _BLOCK] for start in range(0, len(tables), _BLOCK)]
    wins = np.block([[win_matrix(players, houses) for houses in blocks] for players in blocks])
    rows = []
    for index, each in enumerate(everyone):
        as_player, as_house = wins[index, :size], 1 - wins[:size, index]
        rows.append(
            {
                "rank": None,
                "name": each.name,
                "kind": "student" if index < size else "library",
                "estimated": each.estimated,
                "score": round(float((as_player + as_house).mean()) / 2, _PLACES),
                "as_player": round(float(as_player.mean()), _PLACES),
                "as_house": round(float(as_house.mean()), _PLACES),
                "beats": int(((as_player + as_house).round(_PLACES) > 1).sum()),
                "table": each.table,
            }
        )
    best = rows.pop()
    kept = ("score", "as_player", "as_house", "table")
    return {key: best[key] for key in kept}, _ranked(rows, best), wins[:size, :size]


def _ranked(rows: list[dict[str, Any]], best: dict[str, Any]) -> list[dict[str, Any]]:
    """Best first. Equal scores share a rank."""
    rows = sorted(rows, key=lambda row: -row["score"])
    first_with: dict[float, int] = {}
    for place, row in enumerate((row for row in rows if row["kind"] == "student"), 1):
        row["rank"] = first_with.setdefault(row["score"], place)
    for row in rows:
        row["gap"] = max(0.0, round(best["score"] - row["score"], _PLACES))
    return rows


def _json_lines(tournament: dict[str, Any]) -> Iterator[str]:
    def short(table: Sequence[float]) -> list[float]:
        return [int(chance) if chance in (0, 1) else chance for chance in table]

    encode = json.JSONEncoder(default=short, separators=(",", ":")).encode
    rest = {key: value for key, value in tournament.items() if key != "entries"}
    yield encode(rest).removesuffix("}") + ',\n"entries":['
    for index, entry in enumerate(tournament["entries"]):
        separator = "\n" if index == 0 else ",\n"
        yield separator + encode(entry)
    yield "\n]}\n"


def _csv_rows(tournament: dict[str, Any]) -> Iterator[list[Any]]:
    figures = ["score", "as_player", "as_house", "gap", "beats"]
    yield ["rank", "name", "kind", *figures, "estimated", "cause"]
    for each in tournament["entries"]:
        numbers = [round(each[key], 8) for key in figures]
        estimated = "yes" if each["estimated"] else "no"
        yield [each["rank"], each["name"], each["kind"], *numbers, estimated, None]
    for each in tournament["broken"]:
        yield [None, each["name"], "broken", *[None] * len(figures), None, each["cause"]]


def _charts(table: Sequence[float], estimated: bool) -> list[Chart]:
    """An estimate is averaged over its own up cards, or noise alone would make ten charts."""
    return charts_of(decisions_in(table), ANY if estimated else None)
