"""`twentyone release`: student notebooks from the worked ones."""

import argparse
from pathlib import Path

from twentyone._release import release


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
    written = release(arguments.solutions, arguments.out, arguments.url)
    print(f"Wrote {len(written)} student notebook{'s' * (len(written) > 1)} to {arguments.out}.")
    return 0
