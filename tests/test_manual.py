"""The manual's examples run, its commands work, and its links lead somewhere."""

import doctest
import io
import json
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from unittest import mock

import pytest

from twentyone.cli import main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


def commands(text):
    lines = text.replace("\\\n", "").splitlines()
    found = (re.match(r"(?:twentyone|python3 run\.py) (?!test)(.*)", line) for line in lines)
    return [shlex.split(match[1], comments=True) for match in found if match]


def commands_to_run(page):
    return commands("".join(blocks(page, "sh")))


def commands_on_the_readers_own_files(page):
    """They stand in `text` blocks and in sentences. One with a gap or with --help is left out."""
    quoted = re.findall(r"`(twentyone [^`\n]* --[^`\n]*)`", page.read_text(encoding="utf-8"))
    found = commands("\n".join(blocks(page, "text") + quoted))
    return [words for words in found if "..." not in words and "--help" not in words]


@pytest.fixture
def desk(tmp_path, monkeypatch):
    """The current folder, with the files that the manual speaks of.

    The sample class keeps two students. tests/cli/test_grade.py grades all eight, which is slow,
    since one of them has an endless loop.
    """
    others = shutil.ignore_patterns("student-00[!13]")
    shutil.copytree(ROOT / "examples", tmp_path / "examples", ignore=others)
    for folder in ("solutions", "my-course"):
        shutil.copytree(ROOT / "solutions", tmp_path / folder)
    shutil.make_archive(tmp_path / "submissions", "zip", tmp_path / "examples" / "class")
    monkeypatch.chdir(tmp_path)
    return tmp_path


def is_understood(words):
    """Parse the command's arguments, without carrying it out."""
    with mock.patch(f"twentyone.cli.{words[0]}.run", return_value=0) as run:
        main(words)
    return run.called


def pages_with(find):
    pages = [page for page in PAGES if find(page)]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@pages_with(lambda page: blocks(page, "python"))
def test_examples_run(page, desk):
    done = subprocess.run(
        [sys.executable, __file__, page], input=b"", capture_output=True, timeout=300
    )
    assert done.returncode == 0, (done.stdout + done.stderr).decode(errors="replace")


@pages_with(commands_to_run)
def test_commands_work(page, desk, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO())
    for words in commands_to_run(page):
        if words[0] in ("start", "demo", "site") or "--cluster" in words:  # these have own tests
            assert is_understood(words)
        else:
            assert main(words) == 0, words


@pages_with(commands_on_the_readers_own_files)
def test_other_commands_are_understood(page):
    for words in commands_on_the_readers_own_files(page):
        assert is_understood(words)


def anchors(page):
    prose = re.sub(r"(?ms)^```.*?^```", "", page.read_text(encoding="utf-8"))
    headings = re.findall(r"^#+ (.*)", prose, re.M)
    return {re.sub(r"[^\w\- ]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda p: p.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), anchor
    link = f"({page.relative_to(ROOT).as_posix()})"
    assert page.name == "README.md" or link in PAGES[0].read_text("utf-8")


def test_the_example_exercise_is_shown_whole_and_works_in_check_and_grade(desk):
    example = ROOT / "examples" / "exercises" / "extra.py"
    assert example.read_text("utf-8") in blocks(ROOT / "docs" / "own-exercises.md", "python")
    (desk / "class").mkdir()
    shutil.copy(example, desk)
    answer = (
        "from twentyone import *\nimport extra\n"
        "def bust_cards(hand): return hand_total(hand) - 11\ncheck(bust_cards)"
    )
    (desk / "class" / "a.py").write_text(answer)
    said = subprocess.check_output([sys.executable, "-c", answer], cwd=desk, text=True)
    assert "goes below zero" in said
    assert main(["grade", "class", "--out=o", "--exercise-file=extra.py"]) == 0
    [graded] = json.loads((desk / "o" / "results.json").read_bytes())["submissions"]
    assert graded["exercises"]["bust_cards"]["score"] == 1


if __name__ == "__main__":  # one page's examples, in a process of their own
    namespace = {"__name__": "manual"}
    for block in blocks(Path(sys.argv[1]), "python"):
        if re.search("^>>>", block, re.M):
            examples = doctest.DocTestParser().get_doctest(block, {}, sys.argv[1], None, 0)
            examples.globs = namespace
            runner = doctest.DocTestRunner(
                optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
            )
            assert not runner.run(examples, clear_globs=False).failed
        else:
            exec(block, namespace)
