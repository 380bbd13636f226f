"""Lists the small edits of each worked answer that still pass its check.

    python -m tests.chapters.survivors [CHAPTER or EXERCISE ...]

Many change nothing, as `<` for `<=` where the two cannot be equal. For each of the others,
strengthen the check, and keep the edit in the declaration's `wrong=`.
"""

import difflib
import sys

from tests.chapters.worked import worked
from tests.checking.tools import run
from twentyone.checking.catalogue import course
from twentyone.checking.diagnose.program import program_of
from twentyone.checking.diagnose.search import Search

# These mostly give the same program in other words: `list(deck)` for `deck`.
HARMLESS = {"kind of value", "changed in its loop", "empty", "missing ending", "never reset"}
HARMLESS |= {"dropped result"}


def survivors(name):
    """For each edit that passes, the lines that it takes out and puts in."""
    exercise = course()[name]
    program = program_of([name, *exercise.needs], run(worked(name)))
    if program is None:
        return
    search = Search(exercise, program, course())
    if not search.trials.passes(search.original.texts):
        yield ["The worked answer fails when it is made again from its source."]
        return
    for link in search.links_from(search.original):
        version = search.original.after(link)
        is_wanted = link.edit.slip not in HARMLESS and version.texts != search.original.texts
        if is_wanted and search.trials.passes(version.texts):
            old, new = ("".join(each.texts).splitlines() for each in (search.original, version))
            yield [line for line in difflib.ndiff(old, new) if line[0] in "+-"]


if __name__ == "__main__":
    for name in course().chosen(sys.argv[1:]) or course():
        print(f"== {name}", flush=True)
        for lines in survivors(name):
            print(*lines, "", sep="\n")
