"""The `twentyone` command. Each subcommand is a module with `add_arguments` and `run`."""

import argparse
import io
import sys
from collections.abc import Sequence
from importlib import import_module

from twentyone import __version__
from twentyone.support.errors import UserError

__all__ = ["main"]

_COMMANDS = {
    "start": "copy the notebooks to a folder and open JupyterLab",
    "update": "bring corrections into notebooks that you have started",
    "check": "check your own work, as the grader will see it",
    "play": "play at the terminal",
    "compare": "exact odds of one strategy against another",
    "demo": "the classroom demos, as a web page",
    "grade": "grade a class",
    "tournament": "play every my_strategy against every other",
    "release": "make a handout, or a Gradescope autograder",
    "exam": "print versions of an exam on paper, with their keys",
    "site": "make the course, or a handout, as a web site",
}


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command and return its exit status."""
    words = list(sys.argv[1:] if argv is None else argv)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a cp1252 console lacks many letters
    parser = argparse.ArgumentParser(prog="twentyone", description="The twentyone course.")
    parser.add_argument("--version", action="version", version=f"twentyone {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    for name, summary in _COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if words[:1] == [name]:  # only the command that runs pays for its imports
            import_module(f"twentyone.cli.{name}").add_arguments(command)
    arguments = parser.parse_args(words)
    if arguments.command is None:
        parser.print_help()
        return 0
    try:
        return int(import_module(f"twentyone.cli.{arguments.command}").run(arguments))
    except KeyboardInterrupt:
        print("\nStopped.", file=sys.stderr)
        return 130
    except BrokenPipeError:
        return 0
    except (UserError, OSError) as error:
        print(f"twentyone {arguments.command}: {_explain(error)}", file=sys.stderr)
        return 2


def _explain(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}. Check the path and its permissions."
    return str(error)
