"""`twentyone exam`: versions of an exam on paper, each with its key."""

import argparse
import secrets
from pathlib import Path

from twentyone.drills.drawing import all_programs
from twentyone.drills.rounds import programs_on
from twentyone.publishing.exam import exam_pages
from twentyone.support.errors import UserError
from twentyone.support.files import write_atomically


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--exercises", required=True, metavar="A,B", help="chapters or ideas, such as 2,3a"
    )
    parser.add_argument("--versions", type=int, default=2, metavar="N", help="default: 2")
    parser.add_argument(
        "--seed", metavar="N", help="makes the same exam again (default: long and random)"
    )
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="a new folder")


def run(arguments: argparse.Namespace) -> int:
    if arguments.versions < 1:
        raise UserError("--versions must be 1 or more.")
    topics = [topic for topic in arguments.exercises.split(",") if topic.strip()]
    chosen = {program for topic in topics or [""] for program in programs_on(topic)}
    programs = [program for program in all_programs() if program in chosen]
    seed = arguments.seed or str(secrets.randbits(96))
    pages, out = exam_pages(programs, arguments.versions, seed), arguments.out.expanduser()
    for path in sorted([*out.glob("version-*.html"), *out.glob("key-*.html")]):
        if path.read_bytes() != pages.get(path.name, "").encode():
            raise UserError(
                f"{out} holds another exam, whose keys would be lost. Choose a new folder."
            )
    for name, page in pages.items():
        write_atomically(out / name, page)
    print(
        f"Wrote version-1.html and key-1.html to {out}"
        + (f", and so on up to {arguments.versions}." if arguments.versions > 1 else ".")
    )
    print("Print them from a browser. The seed stands only on the keys.")
    if len(seed) < 12:
        print("Students have this command too, and could guess so short a seed. Leave --seed out.")
    return 0
