"""`twentyone release`: a handout, a student's key, or a Gradescope autograder."""

import argparse
from pathlib import Path

from twentyone.cli.assignment_options import add_assignment_arguments, chosen_assignment
from twentyone.publishing.gradescope import write_autograder
from twentyone.publishing.release import blanked, handout, write, write_key
from twentyone.support.errors import UserError
from twentyone.support.shipped import worked_notebook
from twentyone.support.text import counted


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "solutions",
        nargs="*",
        type=Path,
        help="worked notebooks, or folders of them (default: solutions)",
    )
    parser.add_argument(
        "--out", type=Path, metavar="DIR", help="default: handout, key or notebooks"
    )
    parser.add_argument("--url", help="where students get the package: a wheel's or git's URL")
    parser.add_argument(
        "--gradescope", type=Path, metavar="ZIP", help="build an autograder, with the options below"
    )
    parser.add_argument(
        "--key", metavar="LOGIN", help="write that student's worked notebooks, for the staff"
    )
    add_assignment_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    assignment = chosen_assignment(arguments)
    is_assigned = arguments.exercises or arguments.assignment or arguments.exercise_file
    if arguments.key is not None:
        if arguments.solutions or arguments.gradescope or not is_assigned:
            raise UserError(
                "--key goes with --out and either --assignment or --exercises (a list with commas, "
                "such as 2,3a). It takes no notebooks, and makes nothing else."
            )
        out = arguments.out or Path("key")
        names = ", ".join(write_key(assignment, arguments.key, out, arguments.url))
        print(f"Wrote the answers of {arguments.key} to {out}, for the staff alone: {names}.")
        return 0
    if arguments.gradescope:
        print(write_autograder(arguments.gradescope, assignment))
        if not (arguments.solutions or arguments.out or arguments.url):
            return 0
    if is_assigned and not arguments.solutions:
        edition, out = handout(assignment, arguments.url), arguments.out or Path("handout")
        write(edition, out)
        print("The worked version passes, and the blank one earns nothing.")
        names = ", ".join([*edition.contents, *edition.record])
        print(f"Give students all of {out}, and no more: {names}.")
        return 0
    if is_assigned and not arguments.gradescope:
        raise UserError("List the worked notebooks in the assignment file, as notebooks = [...].")
    here = Path("solutions") if Path("solutions").is_dir() else worked_notebook("").parent
    edition = blanked(arguments.solutions or [here], arguments.url)
    write(edition, out := arguments.out or Path("notebooks"))
    print(f"Wrote {counted(len(edition.files), 'student notebook')} to {out}.")
    return 0
