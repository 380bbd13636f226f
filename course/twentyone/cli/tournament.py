"""`twentyone tournament`: every student's `my_strategy` against every other."""

import argparse

from twentyone.cli.class_options import add_class_arguments, printable, resumable, workers
from twentyone.grading.tournament.entrants import run_tournament

_SHOWN = 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_class_arguments(parser, required=True)
    parser.add_argument(
        "--pseudonyms", action="store_true", help="hide the students' names, for showing in class"
    )


def run(arguments: argparse.Namespace) -> int:
    out = arguments.out
    with resumable():
        tournament, unconfined = run_tournament(
            arguments.paths, out, pseudonyms=arguments.pseudonyms, workers=workers(arguments)
        )
    entries = [entry for entry in tournament["entries"] if entry["rank"]]
    broken = tournament["broken"]
    print(f"{len(entries)} played, {len(broken)} could not.\n")
    for entry in entries[:_SHOWN]:
        label = " (estimated)" if entry["estimated"] else ""
        print(f"{entry['rank']:>4}  {entry['score']:.2%}  {entry['name']}{label}")
    if entries:
        print(
            f"      {tournament['best_reply']['score']:.2%}  is the most that an entry can score\n"
        )
    for each in broken[:_SHOWN]:
        print(f"{each['name']}: {printable(each['cause'])}")
    for sentence in unconfined:
        print(f"Warning: {sentence}")
    print(f"Leaderboard  {out / 'leaderboard.html'} and .csv")
    if arguments.pseudonyms:
        print(f"Who is who   {out / 'private-pseudonyms.csv'}  (keep it to yourself)")
    return 0
