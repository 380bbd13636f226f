"""What a student calls: `chapter`, `check`, `hint`, `my_exercise`, `predict` and `ready`."""

import linecache
import re
import sys
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from twentyone import __version__
from twentyone.checking.catalogue import WELCOME, chapter_part, course
from twentyone.checking.exercise import Exercise
from twentyone.checking.judge import judge
from twentyone.checking.notebook import whereabouts
from twentyone.checking.notebook.memory import COVERED, NOT_RUN, Session
from twentyone.checking.notebook.whereabouts import RUN_ALL
from twentyone.checking.observe import observe
from twentyone.checking.personal.drawing import NO_LOGIN, course_with, draws_for, variant
from twentyone.checking.predictions import reveal
from twentyone.checking.render import (
    progress_html,
    progress_text,
    running_shell,
    show,
    show_for_now,
    show_markdown,
    show_note,
    verdict_html,
    verdict_text,
)
from twentyone.checking.slips import SLIPS
from twentyone.checking.verdict import Verdict
from twentyone.support.errors import UserError
from twentyone.support.whose import is_imported

_EVERYTHING: Any = object()
_HIDDEN_REMAIN = "This exercise also has hidden cases. Only your instructor's grader runs those."
SESSION = Session()


def chapter(
    name: str,
    version: str | None = None,
    *,
    exercises: Collection[str] | None = None,
    personal: str = "",
) -> None:
    """Say which chapter this is, or give a notebook of your own a name.

    `version` is the release of the course that it came from, `exercises` are those that its
    handout asks for, and `personal` is the assignment's text from which, with the student's login,
    the personal ones are drawn. `twentyone release` fills in all three.
    """
    if not isinstance(name, str) or (name[:1].isdigit() and exercises is None):
        chapter_part(name)  # a number is meant for one of ours
    if exercises and name in course().parts:
        own = course().parts[name].exercises
        steps = {each.name for each in own if each.is_step}
        if any(each.name not in exercises and not each.is_step for each in own):
            graded = ", ".join(f"`{each}`" for each in exercises if each not in steps)
            show_note(
                f"The exercises that count in this notebook: {graded}. Any others are practice, "
                "but run their cells too, since later cells may need them."
            )
    elif exercises is None and version and name in course().parts:
        exercises = course().parts[name].in_release(version)
    is_first_call = SESSION.chapter is None
    SESSION.chapter, SESSION.asked, SESSION.personal = name, exercises, personal
    namespace = sys._getframe(1).f_globals
    known = course_with(draws_for(personal, among=exercises))
    SESSION.answers.names |= known.by_answer.keys()
    follow_cells()
    if is_first_call and running_shell():
        whereabouts.welcome_back(namespace, name, known)
    if version not in (None, __version__):
        show_note(
            f"This notebook is from version {version} of the course, and version {__version__} "
            "is installed. It still works. If yours is the older, the command `update` brings in "
            "the newer text and leaves your own work as it is."
        )


def follow_cells() -> None:
    """From now on, note the answers after each cell of the notebook, and explain its errors."""
    shell = running_shell()
    if shell and SESSION.after_cell not in shell.events.callbacks["post_run_cell"]:
        shell.events.register("post_run_cell", SESSION.after_cell)


def check(answer: object = _EVERYTHING) -> None:
    """Check one answer, as `check(stop_at)` or `check("stop_at")`. `check()` shows progress."""
    namespace = sys._getframe(1).f_globals
    try:
        if answer is _EVERYTHING:
            _show_progress(namespace)
        else:
            _check_one(_exercise_for(answer, namespace), namespace, answer)
    except UserError as error:
        show_note(str(error))


def _check_one(exercise: Exercise, namespace: Mapping[str, object], given: object) -> None:
    """The failing case is shown at once, and its cause when the search for one has ended."""
    answers = _answers_with(given, exercise, namespace)
    seen = observe(exercise, answers)
    verdict, shown = judge(exercise, seen), None
    if verdict.status not in ("passed", "missing"):
        from twentyone.checking.diagnose.search import diagnosed  # a right answer need not wait

        case = replace(verdict, mistake="", advice="")
        shown = show_for_now(verdict_text(case), verdict_html(case))
        verdict = judge(exercise, diagnosed(exercise, answers, seen, SESSION.catalogue(namespace)))
    elif verdict.passed and exercise.hidden and not exercise.hidden_check:
        verdict = replace(verdict, remarks=[*verdict.remarks, _HIDDEN_REMAIN])
    SESSION.spots[exercise.name] = list(verdict.spots)
    verdict = SESSION.with_whereabouts(verdict, namespace)
    show(verdict_text(verdict), verdict_html(verdict), in_place_of=shown)


def hint(answer: object = _EVERYTHING) -> None:
    """Show the next hint for an exercise, from a nudge to a skeleton."""
    if answer is _EVERYTHING:
        return show_note('Say which exercise, as in `hint("stop_at")`. `check()` lists them.')
    try:
        exercise = _exercise_for(answer, sys._getframe(1).f_globals)
    except UserError as error:
        return show_note(str(error))
    if spots := SESSION.spots.get(exercise.name):
        spot = spots.pop(0)
        further = SLIPS[spot["slip"]].further
        return show_note(f"About the line that `check` marked: {further}\n\n{spot['line']}")
    if not exercise.hints:
        return show_note(f"`{exercise.name}` has no hints. {exercise.asks}")
    count = len(exercise.hints)
    turn = SESSION.hints_given[exercise.name] % count
    SESSION.hints_given[exercise.name] += 1
    more = " (run again for the next)" if turn + 1 < count else ""
    return show_note(f"Hint {turn + 1} of {count}{more}: {exercise.hints[turn]}")


def my_exercise(name: str) -> None:
    """Show the statement of a personal exercise, as it is drawn for the notebook's `my_login`."""
    SESSION.catalogue(sys._getframe(1).f_globals)
    draw = next((draw for draw in SESSION.draws if draw.exercise == name), None)
    if not draw:
        show_note(
            "There is no personal exercise of that name here. Run the notebook's first cell, and "
            "keep the name that this cell came with."
        )
    elif not draw.login:
        show_note(f"{NO_LOGIN} Then run this one again.")
    else:
        show_note(
            f"This is the exercise of `{draw.login}`. If that is not your login, correct it now."
        )
        show_markdown(variant(draw).statement)


def predict(name: str, guess: object = ..., *more: object) -> None:
    """Commit to a guess, as in `predict("first_hand", 19)`. Then see what happens, and why."""
    predictions = course().predictions
    if more:  # several values, without the brackets around them
        guess = (guess, *more)
    if not isinstance(name, str) or name not in predictions:
        show_note("Keep the name that the cell came with, and put your guess after the comma.")
    elif more and predictions[name].within:
        show_note("Give just one number. Python writes a decimal with a point, as in `0.5`.")
    elif guess is ...:
        SESSION.predicted.discard(name)
        show_note("Put your guess in place of `...` and run the cell. A wrong one costs nothing.")
    else:
        SESSION.predicted.add(name)
        show_note(reveal(predictions[name], guess))


def ready(*answers: object) -> bool:
    """Do these answers pass? If not, say what the cell waits for, and return False."""
    namespace = sys._getframe(1).f_globals
    for answer in answers:
        if isinstance(answer, str) and answer in course().predictions:
            if answer in SESSION.predicted:
                continue
            show_note(f"This cell would give `{answer}` away. Make that prediction first.")
            return False
        try:
            exercise = _exercise_for(answer, namespace)
        except UserError as error:
            show_note(str(error))
            return False
        name = exercise.name
        # The cell will call what the name holds now, so that is what must work.
        if name in namespace and is_imported(name, namespace[name]):
            continue
        verdict = SESSION.with_whereabouts(SESSION.verdict_here(exercise, namespace), namespace)
        if not verdict.passed:
            why = "is not written yet" if verdict.status == "missing" else "does not pass yet"
            why = "has not been run" if verdict.mistake == NOT_RUN else why
            show_note(
                f"This cell needs `{name}`, which {why}. "
                f'Run it again when `check("{name}")` passes.'
            )
            return False
        if any(SESSION.is_covered(each, namespace) for each in exercise.answer_names):
            show_note(f"This cell needs `{name}`. {COVERED}")
            return False
    return True


def _exercise_for(answer: object, namespace: Mapping[str, object]) -> Exercise:
    """The exercise that a name, or the thing bound to one, stands for."""
    catalogue = SESSION.catalogue(namespace)
    if isinstance(answer, str):
        return catalogue.find(answer)
    known = catalogue.by_answer
    bound = [name for name in known if namespace.get(name, _EVERYTHING) is answer]
    own_name = getattr(answer, "__name__", None)
    if own_name in known and (own_name in bound or not bound):
        return known[own_name]
    if len({known[name] for name in bound}) == 1:
        return known[bound[0]]
    caller = sys._getframe(2)
    called = re.search(
        r"\(\s*(\w+)\(", linecache.getline(caller.f_code.co_filename, caller.f_lineno)
    )
    maker = called[1] if called else getattr(answer, "__qualname__", "").partition(".<locals>")[0]
    if not bound and maker in known:
        raise UserError(
            f"This is what a call of `{maker}` gave. Pass the function itself, and do not call "
            f"it: `{sys._getframe(1).f_code.co_name}({maker})`."
        )
    if not bound and isinstance(own_name, str) and own_name.isidentifier():
        return catalogue.find(own_name)
    raise UserError(
        "Which exercise is this? Give its name in quotes, as in "
        f'`check("{bound[0] if bound else "stop_at"}")`. `check()` lists the names.'
    )


def _answers_with(
    given: object, exercise: Exercise, namespace: Mapping[str, object]
) -> dict[str, object]:
    answers = dict(SESSION.answers_in(namespace))
    is_a_part = any(answers.get(name) is given for name in exercise.needs)
    is_as_bound = given is namespace.get(exercise.name, _EVERYTHING)
    if not (
        isinstance(given, str) or is_a_part or is_as_bound or is_imported(exercise.name, given)
    ):
        answers[exercise.name] = given
    return answers


def _show_progress(namespace: Mapping[str, object]) -> None:
    answers = SESSION.answers_in(namespace)
    started = {name for name, value in answers.items() if not is_imported(name, value)}
    catalogue, asked = SESSION.catalogue(namespace), SESSION.asked
    is_named = SESSION.chapter in catalogue.parts
    groups: dict[str, list[Verdict]] = {}
    for part in catalogue.parts.values():
        graded = [exercise for exercise in part.exercises if not exercise.is_step]
        is_begun = part.name != WELCOME and any(exercise.name in started for exercise in graded)
        is_here = not part.title or part.name == SESSION.chapter or (is_begun and not is_named)
        for exercise in part.exercises:
            if asked is not None and part.title:
                is_listed = exercise.name in asked
            elif exercise.is_step and part.title:
                is_listed = part.name == SESSION.chapter
            else:
                is_listed = is_here
            if is_listed:
                verdict = SESSION.with_whereabouts(
                    SESSION.verdict_here(exercise, namespace), namespace
                )
                groups.setdefault(part.heading, []).append(verdict)
    for title, verdicts in groups.items():
        show(progress_text(title, verdicts), progress_html(title, verdicts))
    verdicts = [verdict for group in groups.values() for verdict in group]
    if not verdicts:
        show_note("No answers have been run here. `progress()` shows what you have saved so far.")
    elif any(verdict.mistake == NOT_RUN for verdict in verdicts):
        show_note(f"Your work is safe in this notebook, but some of it has not been run. {RUN_ALL}")
    elif all(verdict.passed for verdict in verdicts if verdict.max_score):
        whereabouts.show_next_chapter(SESSION.chapter)
