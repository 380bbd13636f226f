"""`twentyone site`: the course, or a handout, as static files that run in a browser."""

import argparse
from pathlib import Path

from twentyone.cli.demo import files_for_site
from twentyone.grading.assignment import read_assignment
from twentyone.publishing.release import handout
from twentyone.publishing.site.build import earlier_files, site_files, write_site
from twentyone.support.edition import course_edition
from twentyone.support.errors import UserError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--out", type=Path, default="site", metavar="DIR", help="default: site")
    parser.add_argument(
        "--assignment", type=Path, metavar="TOML", help="its handout, instead of the whole course"
    )
    parser.add_argument(
        "--from",
        dest="copies",
        type=Path,
        action="append",
        default=[],
        metavar="DIR",
        help="copies of the site's parts, or of Pyodide's distribution (may be repeated)",
    )


def run(arguments: argparse.Namespace) -> int:
    out, assignment = arguments.out.expanduser(), arguments.assignment
    copies = [folder.expanduser() for folder in arguments.copies]
    for folder in copies:
        if not folder.is_dir():
            raise UserError(f"There is no folder {folder}. --from takes a folder, not an archive.")
    earlier_files(out)  # so that a wrong folder is refused before anything is fetched
    edition = handout(read_assignment(assignment)) if assignment else course_edition()
    files = site_files(edition, copies, demos=None if assignment else files_for_site())
    write_site(files, out)
    megabytes = sum(map(len, files.values())) / 1e6
    print(f"The site is in {out} ({megabytes:.0f} MB). Put all of it on any https host.")
    for library, name in (("matplotlib", "Matplotlib"), ("scipy", "SciPy")):
        is_bundled = any(file.startswith(f"pyodide/{library}-") for file in files)
        print(name, "is in the site." if is_bundled else "will load from Pyodide's own server.")
    print(f'To try it: python3 -m http.server --bind 127.0.0.1 --directory "{out}"')
    return 0
