"""How far a student has come in each chapter, going by the saved files, and where to go on."""

from datetime import date
from pathlib import Path
from typing import NamedTuple

from twentyone.checking.notebook.saved_work import ExercisePlace, SavedWork, places_in, saved_work
from twentyone.checking.notebook.whereabouts import link, road
from twentyone.checking.render import note_html, show, show_note
from twentyone.checking.verdict import Verdict
from twentyone.drills.memory import what_is_due
from twentyone.grading.saved import close_processes, review_saved
from twentyone.support.errors import UserError
from twentyone.support.notebooks import chapters_named, notebooks_in


class Standing(NamedTuple):
    """One chapter in a student's folder."""

    heading: str
    path: Path
    verdicts: list[Verdict]  # without the steps; none, if it has not been begun
    next_blank: ExercisePlace | None = None
    to_fix: tuple[ExercisePlace, ...] = ()  # the answers that are written, and do not pass
    remark: str = ""  # if it is saved in more than one file
    last_saved: float = 0

    @property
    def is_done(self) -> bool:
        return bool(self.verdicts) and all(verdict.passed for verdict in self.verdicts)

    @property
    def mark(self) -> str:
        if self.is_done:
            return "✓"
        return "◐" if self.verdicts else "○"

    @property
    def tally(self) -> str:
        passed = sum(verdict.passed for verdict in self.verdicts)
        return f"{passed} of {len(self.verdicts)} passed" if self.verdicts else "not started"

    @property
    def to_do(self) -> dict[str, tuple[ExercisePlace, ...]]:
        """The places that need work, under their labels."""
        blanks = (self.next_blank,) if self.next_blank else ()
        labelled = {"next": blanks, "not right yet": self.to_fix}
        return {label: places for label, places in labelled.items() if places}


def progress() -> None:
    """Show each chapter as it is saved, with a link to the next exercise."""
    try:
        chapters = standings(Path())
    except (UserError, OSError) as error:
        return show_note(f"The saved notebooks could not be checked here ({error}).")
    if not chapters:
        return show_note(f"No chapter is saved in {Path.cwd()}. `check()` shows this notebook.")
    words, html = _headline(chapters)
    lines = [words, *map(_line, chapters)]
    table = "".join(map(_row, chapters))
    whole = f'<strong>{html}</strong><table style="margin:.4em 0;font-size:1em">{table}</table>'
    for each in chapters:
        if each.remark:
            lines.append(f"{each.heading}: {each.remark}")
            whole += note_html(lines[-1])
    if due := what_is_due(Path(), date.today()):
        lines.append(due)
        whole += note_html(due)
    return show("\n  ".join(lines), f'<div class="twentyone-chapters">{whole}</div>')


def _headline(chapters: list[Standing]) -> tuple[str, str]:
    """As text, and as HTML."""
    chapter = _chapter_to_go_on_with(chapters)
    if chapter is None:
        return "You have finished every chapter.", "You have finished every chapter."
    verb = "Go on" if any(each.verdicts for each in chapters) else "Begin"
    what, path, cell = chapter.heading, chapter.path, ""
    if place := chapter.next_blank or next(iter(chapter.to_fix), None):
        what, path, cell = f"{place.exercise}, in {chapter.heading}", place.path, place.cell
    return f"{verb} with {what}.", f"{verb} with {link(what, path.name, cell)}."


def _line(chapter: Standing) -> str:
    parts = [f"{chapter.heading}: {chapter.tally}"]
    for label, places in chapter.to_do.items():
        parts.append(f"{label}: {', '.join(place.exercise for place in places)}")
    return "; ".join(parts)


def _row(chapter: Standing) -> str:
    to_do = []
    for label, places in chapter.to_do.items():
        links = (link(place.exercise, place.path.name, place.cell) for place in places)
        to_do.append(f"{label}: {', '.join(links)}")
    heading = link(chapter.heading, chapter.path.name)
    cells = [chapter.mark, heading, chapter.tally, "; ".join(to_do)]
    row = "".join(f'<td style="text-align:left">{cell}</td>' for cell in cells)
    return f'<tr style="background:none">{row}</tr>'


def where_left_off(folder: Path) -> str | None:
    """The name of the notebook to go on with, if any has been begun."""
    try:
        chapters = standings(folder)
    except (UserError, OSError):
        return None  # the welcome notebook's `progress()` will say why
    chapter = _chapter_to_go_on_with(chapters)
    return chapter.path.name if chapter and any(each.verdicts for each in chapters) else None


def _chapter_to_go_on_with(chapters: list[Standing]) -> Standing | None:
    """The chapter that was saved last, or else the first unfinished one after it."""
    last = chapters.index(max(chapters, key=lambda each: each.last_saved)) if chapters else 0
    return next((each for each in chapters[last:] + chapters[:last] if not each.is_done), None)


def standings(folder: Path) -> list[Standing]:
    """The chapters in the order of the road, and then an instructor's own notebooks."""
    headings = {}
    for part in road():
        headings[part.name] = f"{part.heading} (elective)" if part.is_elective else part.heading
    notebooks = dict(notebooks_in(folder))
    homes: dict[str, Path] = {}  # of each chapter, the file to begin in
    for path in sorted(notebooks):
        for name in chapters_named(notebooks[path]):
            if name not in homes or path.stem == name:
                homes[name] = path
    names = [name for name in dict.fromkeys([*headings, *sorted(homes)]) if name in homes]
    try:
        return [
            _standing(name, headings.get(name, name), homes[name], saved_work(name, notebooks))
            for name in names
        ]
    finally:
        close_processes()


def _standing(chapter: str, heading: str, home: Path, work: SavedWork) -> Standing:
    if not work.counting:
        return Standing(heading, home, [])
    review = review_saved(*work.counting)
    verdicts = review.verdicts
    if any(len(set(chapters_named(notebook))) > 1 for notebook in work.counting.values()):
        own_heading = {part.name: part.heading for part in road()}.get(chapter, "")
        verdicts = review.groups.get(own_heading, verdicts)  # several were merged into one file
    if all(verdict.status == "missing" and not verdict.mistake for verdict in verdicts):
        return Standing(heading, home, [])
    graded = [verdict for verdict in verdicts if verdict.max_score]
    steps = [verdict.name for verdict in verdicts if not verdict.max_score]
    to_do = [verdict.name for verdict in graded if not verdict.passed]
    path, notebook = next(iter(work.counting.items()))
    cells, written = places_in(notebook, to_do), work.written
    to_fix = [name for name in to_do if name in written or name not in cells]
    return Standing(
        heading,
        path,
        graded,
        next_blank=work.next_place([verdict.name for verdict in graded], steps) if to_do else None,
        to_fix=tuple(ExercisePlace(name, path, cells.get(name, "")) for name in to_fix),
        remark=work.remark,
        last_saved=max(each.stat().st_mtime for each in work.counting),
    )
