"""Making what students get, from worked notebooks and the instructor's exercise files."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path

from twentyone.checking.personal.drawing import added_to
from twentyone.checking.personal.variants import plain_login
from twentyone.checking.verdict import Verdict
from twentyone.grading.assignment import Assignment
from twentyone.grading.marking.handout import Handout
from twentyone.grading.marking.questions import require_exercises, require_questions
from twentyone.grading.review import review
from twentyone.grading.scope import settings_for
from twentyone.grading.types import File, Settings, running_instructors_code
from twentyone.publishing.blanking import staff_notebook, student_notebook, without_staff_parts
from twentyone.publishing.exercise_file.building import StudentsFile, keep_only, students_file
from twentyone.publishing.exercise_file.leaks import insist_on_no_quotation
from twentyone.publishing.personal import personalised
from twentyone.support.edition import RECORD, Edition, read_handout
from twentyone.support.errors import UserError
from twentyone.support.files import write_atomically
from twentyone.support.notebooks import (
    Notebook,
    as_text,
    chapters_named,
    code_of,
    parsed,
    source_of,
)
from twentyone.support.shipped import worked_notebook
from twentyone.support.stamps import is_untouched
from twentyone.support.text import decode

_ANYBODY = "anybody"  # the login with which a personal handout is proved


def blanked(paths: list[Path], url: str | None = None) -> Edition:
    """The student notebooks for these files and folders."""
    sources = [s for p in paths for s in (sorted(p.glob("*.ipynb")) if p.is_dir() else [p])]
    absent = [source for source in sources if not source.is_file()] if sources else paths
    if absent:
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


def handout(
    assignment: Assignment, url: str | None = None, say: Callable[[str], object] = print
) -> Edition:
    """All that students get, once the worked version is seen to pass and the blank to fail.

    `say` is told which of the instructor's functions students will be able to read.
    """
    settings = settings_for(assignment)
    blank = {
        name: student_notebook(notebook, name, url, options)
        for name, notebook, options in _assigned(assignment, settings)
    }
    require_exercises(assignment, settings.asked)
    require_questions(assignment, Handout(assignment, settings.catalogue, settings.asked))
    settings = _for_login(settings, _ANYBODY)
    worked = {name: notebook for name, notebook, _ in _assigned(assignment, settings)}
    worked_code = [source for notebook in worked.values() for source in code_of(notebook)]
    with running_instructors_code(settings.data_files):
        built = {
            name: students_file(name, decode(source), without_staff_parts(worked_code))
            for name, source in settings.exercise_files
        }
    own = {name: built[name].text for name in built}
    worked_files = _files({name: as_text(worked[name]) for name in worked})
    _prove_worked(worked_files, settings)
    _prove_blank(_files(blank), settings)
    if own:
        as_students_have_it = replace(settings, exercise_files=tuple(_files(own)))
        _prove_worked(worked_files, as_students_have_it, "With the students' exercise file, the")
        _prove_blank(_files(blank), as_students_have_it)
    edition = Edition(blank | own, assignment.title, dict(settings.data_files))
    exercises = {name: each for name, each in settings.catalogue.items() if each.is_own}
    insist_on_no_quotation(_as_read(edition), exercises, worked_code)
    for name in built:
        say(_what_is_shipped(name, built[name]))
    return edition


def _as_read(edition: Edition) -> dict[str, str]:
    """The text of each file, and of a notebook that of its cells."""
    texts = {name: decode(content) for name, content in edition.contents.items()}
    for name in edition.notebooks:
        texts[name] = "\n".join(map(source_of, parsed(texts[name], name)["cells"]))
    return texts


def _what_is_shipped(name: str, built: StudentsFile) -> str:
    functions = ", ".join(built.functions)
    if functions:
        words = f"In {name}, students can read these functions of yours: {functions}."
    else:
        words = f"The students' {name} holds no function of yours."
    if values := [each for each in built.taken if each not in built.functions]:
        words += (
            f"\nThey can read these values, since your notebook uses them: {', '.join(values)}. "
            "If one is an answer, write it out in the worked cell instead."
        )
    if functions and built.judged:
        words += (
            f"\nCareful: that includes the judge of {', '.join(built.judged)}. A judge that works "
            "out the right result gives it away; examples= and cases= hand out only the results."
        )
    return words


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
    contents = Edition(key, data=dict(settings.data_files)).contents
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
        settings.catalogue.require_whole(chapters_named(notebook))
        here = {*settings.asked.defined_in(notebook), *added_to(notebook)}
        draws = [draw for draw in settings.draws if draw.exercise in here]
        notebook = personalised(notebook, name, draws)
        defined.update(exercises := settings.asked.defined_in(notebook))
        options: dict[str, object] = {"exercises": exercises}
        if draws:
            options["personal"] = assignment.personal
        assigned.append((name, notebook, options))
    for name in settings.asked:
        if name not in defined:
            raise UserError(
                f"`{name}` is graded, but no notebook defines it. List a worked notebook that "
                'does, as in notebooks = ["mine.ipynb"].'
            )
    return assigned


def _files(texts: Mapping[str, str]) -> list[File]:
    return [File(name, text.encode()) for name, text in texts.items()]


def _prove_worked(worked: list[File], settings: Settings, lead_in: str = "The") -> None:
    failed = [verdict for verdict in review(worked, settings).verdicts if not verdict.passed]
    if not failed:
        return
    name, what = failed[0].name, failed[0].message
    if failure := _hidden_failure(name, worked, settings):
        raise UserError(
            f"{lead_in} worked `{name}` fails a hidden case. Correct the worked answer or the "
            f"case.\n{failure}"
        )
    if "FileNotFoundError" in what:
        what += '\nList each data file in the assignment, as in files = ["prices.csv"].'
    raise UserError(f"{lead_in} worked `{name}` does not pass. {what}")


def _hidden_failure(name: str, worked: list[File], settings: Settings) -> str:
    """If the answer passes the visible cases and fails a hidden one, the verdict on that one."""
    if not settings.catalogue[name].hidden_check:
        return ""

    def verdict_with(cases: str) -> Verdict:
        ending = (
            f"\nfrom {keep_only.__module__} import keep_only as _keep_only"
            f"\n_keep_only(globals(), {name!r}, {cases!r})\n"
        )
        files = {file: decode(source) + ending for file, source in settings.exercise_files}
        changed = replace(settings, exercises=(name,), exercise_files=tuple(_files(files)))
        return review(worked, changed).verdicts[0]

    return verdict_with("hidden").summary if verdict_with("visible").passed else ""


def _prove_blank(blank: list[File], settings: Settings) -> None:
    for verdict in review(blank, settings).verdicts:
        if verdict.score or verdict.passed:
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
