"""`twentyone release`: student notebooks from the worked ones."""

import argparse
from pathlib import Path

from twentyone._files import write_atomically
from twentyone._release import student_notebook


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "solutions",
        nargs="*",
        type=Path,
        default=[Path("solutions")],
        help="worked notebooks, or folders of them (default: solutions)",
    )
    parser.add_argument("--out", type=Path, default=Path("notebooks"), help="default: notebooks")
    parser.add_argument("--url", help="where students get the package: a wheel's or git's URL")


def run(arguments: argparse.Namespace) -> int:
    for path in arguments.solutions:
        for source in sorted(path.glob("*.ipynb")) if path.is_dir() else [path]:
            write_atomically(arguments.out / source.name, student_notebook(source, arguments.url))
    return 0
