"""`twentyone update`: bring corrections into notebooks that a student has started."""

import argparse
from pathlib import Path

from twentyone.cli.start import add_folder_argument, chosen_folder
from twentyone.publishing.start import update
from twentyone.support.edition import edition_of, read_handout
from twentyone.support.errors import UserError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_folder_argument(parser)
    parser.add_argument(
        "--from",
        dest="handout",
        type=Path,
        metavar="HANDOUT",
        help="the corrected handout, a folder or a zip (default: the installed course)",
    )


def run(arguments: argparse.Namespace) -> int:
    folder = chosen_folder(arguments)
    if not any(folder.glob("*.ipynb")):
        raise UserError(f"There are no notebooks in {folder}. Name the folder that has your work.")
    edition = read_handout(arguments.handout) if arguments.handout else edition_of(folder)
    said = ""
    for said in update(folder, edition):
        print(said, flush=True)
    if said:
        print("If one of these is open in Jupyter, choose File > Reload Notebook from Disk.")
        print("Then choose Kernel > Restart Kernel and Run All Cells, so that Python reads it too.")
    elif edition.title and not arguments.handout:
        print(
            f"Nothing was changed. {folder} is a handout, so its corrections come from your "
            "instructor. Add --from and the name of the corrected zip or folder."
        )
    else:
        print(f"Everything in {folder} is up to date.")
    return 0
