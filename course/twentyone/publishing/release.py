"""Making what students get, from worked notebooks and the instructor's exercise files."""

import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from twentyone.checking.personal.drawing import added_to
from twentyone.checking.personal.variants import plain_login
from twentyone.grading.assignment import Assignment, data_files
from twentyone.grading.marking.handout import Handout
from twentyone.grading.marking.questions import require_exercises, require_questions
from twentyone.grading.review import review
from twentyone.grading.scope import settings_for
from twentyone.grading.types import File, Settings
from twentyone.publishing.blanking import staff_notebook, student_notebook
from twentyone.publishing.exercise_files import students_copy
from twentyone.publishing.personal import personalised
from twentyone.support.edition import RECORD, Edition, read_handout
from twentyone.support.errors import UserError
from twentyone.support.files import write_atomically
from twentyone.support.notebooks import Notebook, as_text, chapters_named, parsed
from twentyone.support.shipped import worked_notebook
from twentyone.support.stamps import is_untouched
from twentyone.support.text import decode

_ANYBODY = "anybody"  # the login with which a personal handout is proved


def blanked(paths: list[Path], url: str | None = None) -> Edition:
    """The student notebooks for these files and folders."""
    sources = [s for p in paths for s in (sorted(p.glob("*.ipynb")) if p.is_dir() else [p])]
    if absent := [source for source in sources if not source.is_file()] if sources else paths:
        raise UserError(f"Found no worked notebook at {absent[0]}. Check the path.")
    return Edition({s.name: student_notebook(parsed(s.read_bytes(), s), s, url) for s in sources})


def worked_notebooks(assignment: Assignment, settings: Settings) -> list[Path]:
    """Those that the assignment lists, or else the course's own for the exercises that it has."""
    if assignment.notebooks:
        return list(assignment.notebooks)
    if settings.exercises is None:
        raise UserError(
            'Say what to hand out: put exercises = ["2", "3"] or notebooks = ["exam.ipynb"] '
            "in the assignment file."
        )
    parts = settings.asked.parts.values()
    return [worked_notebook(part.name) for part in parts if part.title and part.exercises]


def handout(assignment: Assignment, url: str | None = None) -> Edition:
    """All that students get, once the worked version is seen to pass and the blank to fail."""
    settings = settings_for(assignment)
    blank = {
        name: student_notebook(notebook, name, url, options)
        for name, notebook, options in _assigned(assignment, settings)
    }
    require_exercises(assignment, settings.asked)
    require_questions(assignment, Handout(assignment, settings.catalogue, settings.asked))
    own = {
        Path(name).name: students_copy(name, decode(text)) for name, text in settings.exercise_files
    }
    settings = _for_login(settings, _ANYBODY)
    worked = _files({name: as_text(each) for name, each, _ in _assigned(assignment, settings)})
    for files in dict.fromkeys([settings.exercise_files, tuple(_files(own))]):
        proved = replace(settings, exercise_files=files)
        _prove_worked(worked, proved)
        _prove_blank(_files(blank), proved)
    return Edition(blank | own, assignment.title, dict(data_files(assignment)))


def write_key(assignment: Assignment, login: str, out: Path, url: str | None = None) -> list[str]:
    """Write one student's worked notebooks, once they are seen to pass. Return their names."""
    if not re.fullmatch(r"[^\\\"'\0-\x1f]+", plain_login(login)):
        raise UserError(f"--key takes a student's login, such as jdoe, and not {login!r}.")
    settings = _for_login(settings_for(assignment), plain_login(login))
    key = {
        name: staff_notebook(notebook, url, options)
        for name, notebook, options in _assigned(assignment, settings)
    }
    _prove_worked(_files(key), settings)
    key |= {Path(name).name: decode(text) for name, text in settings.exercise_files}
    contents = Edition(key, data=dict(data_files(assignment))).contents
    if (out / RECORD).exists():
        raise UserError(f"{out} is a handout. Give the key a folder of its own with --out.")
    for name, content in contents.items():
        if (out / name).exists() and not (
            _is_as_released(out / name, content) and _is_key(out / name)
        ):
            raise UserError(
                f"{out / name} is not an untouched key, so nothing was written. "
                "Move it away, or choose another folder with --out."
            )
    for name, content in contents.items():
        write_atomically(out / name, content)
    return list(contents)


def _is_key(path: Path) -> bool:
    return path.suffix != ".ipynb" or b"SOLUTION" in path.read_bytes()


def _for_login(settings: Settings, login: str) -> Settings:
    return replace(settings, draws=tuple(draw._replace(login=login) for draw in settings.draws))


def _assigned(
    assignment: Assignment, settings: Settings
) -> list[tuple[str, Notebook, dict[str, object]]]:
    """Each worked notebook by name, with what its call of `chapter` must say for `check()`."""
    paths = worked_notebooks(assignment, settings)
    if len({path.name for path in paths}) < len(paths):
        raise UserError("Two of the notebooks have the same file name. Rename one.")
    assigned, defined = [], set()
    for path in paths:
        name, notebook = path.name, parsed(path.read_bytes(), path)
        if len(chapters_named(notebook)) != 1:
            raise UserError(f'{name} must call `chapter` once, in its first cell: chapter("exam").')
        here = {*settings.asked.defined_in(notebook), *added_to(notebook)}
        draws = [draw for draw in settings.draws if draw.exercise in here]
        notebook = personalised(notebook, name, draws)
        defined.update(exercises := settings.asked.defined_in(notebook))
        options: dict[str, object] = {"exercises": exercises}
        options |= {"personal": assignment.personal} if draws else {}
        assigned.append((name, notebook, options))
    for name in (name for name in settings.asked if name not in defined):
        raise UserError(
            f"`{name}` is graded, but no notebook defines it. List a worked notebook that does, "
            'as in notebooks = ["mine.ipynb"].'
        )
    return assigned


def _files(texts: Mapping[str, str]) -> list[File]:
    return [File(name, text.encode()) for name, text in texts.items()]


def _prove_worked(worked: list[File], settings: Settings) -> None:
    for verdict in review(worked, settings).verdicts:
        if not verdict.passed:
            raise UserError(f"The worked `{verdict.name}` does not pass. {verdict.message}")


def _prove_blank(blank: list[File], settings: Settings) -> None:
    for verdict in review(blank, settings).verdicts:
        if verdict.score:
            raise UserError(
                f"The students' notebook would already earn points for `{verdict.name}`. Put its "
                "answer between the lines `# BEGIN SOLUTION` and `# END SOLUTION`."
            )


def write(edition: Edition, out: Path) -> None:
    """Write all of the edition or none. It replaces an earlier one, but nobody's edits."""
    earlier = read_handout(out).contents if edition.title and (out / RECORD).exists() else {}
    others = [path.name for path in out.glob("*") if edition.title and path.name[0] != "."]
    contents = edition.contents
    for name in {*contents, *others} - {RECORD}:
        path = out / name
        if path.exists() and not _is_as_released(path, earlier.get(name)):
            trouble = "holds somebody's edits" if name in contents else "is not for students"
            raise UserError(
                f"{path} {trouble}, so nothing was written. "
                "Move it away, or choose another folder with --out."
            )
    for name, content in contents.items():
        write_atomically(out / name, content)
    for name, text in edition.record.items():
        write_atomically(out / name, text)
    for name in set(others) - {*contents, RECORD}:
        (out / name).unlink()


def _is_as_released(path: Path, released: bytes | None) -> bool:
    try:
        content = path.read_bytes()
        return content == released or is_untouched(parsed(content, path))
    except (UserError, OSError):
        return False
