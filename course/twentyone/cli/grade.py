"""`twentyone grade`: from the LMS download to a gradebook and a feedback page for each student."""

import argparse
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from twentyone.cli.assignment_options import add_assignment_arguments, chosen_assignment
from twentyone.cli.class_options import add_class_arguments, printable, resumable, workers
from twentyone.grading.assignment import PREDICTIONS, Assignment
from twentyone.grading.confinement.process import get_ready
from twentyone.grading.scope import settings_for
from twentyone.grading.types import is_course_step
from twentyone.support.errors import UserError
from twentyone.support.text import counted

if TYPE_CHECKING:
    from twentyone.grading.report.summary import Summary


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_class_arguments(parser, required=False)
    add_assignment_arguments(parser)
    parser.add_argument(
        "--roster",
        type=Path,
        metavar="CSV",
        help="your LMS's gradebook export (.csv or .xlsx), to fill",
    )
    parser.add_argument("--column", metavar="TITLE", help="the roster's column to fill")
    parser.add_argument(
        "--overrides",
        type=Path,
        metavar="CSV",
        help="your own changes of score (default: DIR/overrides.csv)",
    )
    parser.add_argument("--list", action="store_true", help="list the exercises and their points")


def run(arguments: argparse.Namespace) -> int:
    assignment = chosen_assignment(arguments)
    if arguments.column:
        assignment = replace(assignment, column=arguments.column)
    if arguments.list:
        _list(assignment)
        return 0
    if not arguments.paths or not arguments.out:
        raise UserError(
            "Give the submissions and --out: twentyone grade submissions.zip --out graded"
        )
    if arguments.column and not arguments.roster:
        raise UserError("--column names a column of the roster. Give --roster too.")
    if not arguments.cluster:
        get_ready()  # on another core, while the rest is imported
    from twentyone.grading.whole_class import grade

    with resumable():
        summary = grade(
            arguments.paths,
            arguments.out,
            assignment,
            roster=arguments.roster,
            overrides=arguments.overrides,
            workers=workers(arguments),
        )
    _tell(summary, arguments.out, arguments.overrides or arguments.out / "overrides.csv")
    return 1 if summary.withheld else 0


def _list(assignment: Assignment) -> None:
    total: float = 0
    for part, exercises, *_ in settings_for(assignment).asked.parts.values():
        if exercises:
            print(part)
        for each in exercises:
            points = assignment.points.get(each.name, each.points)
            total += points
            if is_course_step(each) and not points:
                print(f"  {each.name:<28}   -  a step: graded only if [points] gives it some")
            else:
                print(f"  {each.name:<28}{points:>4g}")
    others = {name: question.points for name, question in assignment.questions.items()}
    if assignment.predictions:
        others[PREDICTIONS] = assignment.predictions
    if others:
        print("beyond the checks")
    for name, points in others.items():
        print(f"  {name:<28}{points:>4g}")
    print(f"{'in all':<30}{total + sum(others.values()):>4g}")


def _some(names: list[str]) -> str:
    return "; ".join(names[:10]) + (f"; and {len(names) - 10} more" if len(names) > 10 else "")


def _tell_changes(summary: "Summary") -> None:
    """Every score that moved. A first mark of a pending answer is only counted."""
    if regraded := summary.regraded:
        print(f"\nScores changed since the last run ({counted(len(regraded), 'student')}):")
    for student, changes in regraded.items():
        moves = "; ".join(f"{each.what} {each.before} -> {each.after}" for each in changes)
        print(f"  {printable(student)}: {printable(moves)}")
    if marked := summary.newly_marked:
        print(f"\nNewly marked: {counted(len(marked), 'student')}, listed on the class page.")


def _tell(summary: "Summary", out: Path, overrides: Path) -> None:
    size = len(summary.lines)
    kept = f" ({summary.ran} run now, the rest known already)" if summary.known else ""
    print(f"{counted(size, 'submission')}{kept}.", end=" ")
    if summary.scores:
        print(f"Mean {summary.mean}, median {summary.median}, out of {summary.out_of}.")
    else:
        print("None has a total yet.")
    for remark in summary.remarks:
        print(remark)
    _tell_changes(summary)
    if summary.mistakes:
        print("\nCommonest mistakes:")
    for exercise, mistake, lines in summary.mistakes[:3]:
        print(f"{len(lines):>5}  {exercise}: {mistake}")
    if summary.looks:
        print(f"\nNeeds a human look ({len(summary.looks)}):")
    for line, reasons in summary.looks[:10]:
        more = f" (and {len(reasons) - 3} more)" if len(reasons) > 3 else ""
        print(f"  {line.student}: {' '.join(map(printable, reasons[:3]))}{more}")
    if len(summary.looks) > 10:
        print(f"  and {len(summary.looks) - 10} more, on the class page")
    print()
    if summary.absent:
        print(f"No submission ({len(summary.absent)}): {_some(summary.absent)}")
    if summary.strangers:
        print(
            f"Matching nobody in the roster ({len(summary.strangers)}): {_some(summary.strangers)}"
        )
    if withheld := summary.withheld:
        print(f"No score yet ({len(withheld)}): {_some(withheld)}. Run the same command again.")
    if pending := summary.pending:
        print(f"Pending until marked by hand: {len(pending)}. The uploads leave them out.")
    for warning in summary.warnings:
        print(f"Warning: {warning}")
    print(f"Class page   {out / 'index.html'}")
    print(f"Scores       {out / 'grades.csv'}  (change them in {overrides})")
    print(f"Feedback     {out / 'feedback'}")
    if summary.similar:
        print(f"Similar work {out / 'similar.html'}  ({len(summary.similar)}; no score is changed)")
    for name in summary.to_mark:
        print(f"To mark      {out / 'marking' / name}.html  ({summary.unmarked(name)} to go)")
    if summary.to_mark:
        print(f"             Put the markers' files in {out / 'marks'}, and grade again.")
    if summary.upload:
        print(f"To upload    {out / summary.upload}")
        for remark in summary.upload_remarks:
            print(f"             {remark}")
    for name, how in summary.feedback_zips.items():
        print(f"To hand back {out / name}\n             {how}")
