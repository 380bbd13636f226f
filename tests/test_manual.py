"""The manual's examples run, its commands work, and its links lead somewhere."""

import doctest
import json
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from twentyone.cli import main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


def commands(page):
    lines = "".join(blocks(page, "sh")).replace("\\\n", "").splitlines()
    found = (re.match(r"(?:twentyone|python3 run\.py) (?!test)(.*)", line) for line in lines)
    return [shlex.split(match[1], comments=True) for match in found if match]


@pytest.fixture
def desk(tmp_path):
    """The files that the manual speaks of."""
    for folder in ("examples", "solutions"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copytree(ROOT / "solutions", tmp_path / "my-course")
    shutil.make_archive(tmp_path / "submissions", "zip", ROOT / "examples" / "class")
    return tmp_path


def succeeds(words, folder):
    done = subprocess.run(
        [sys.executable, *words], cwd=folder, input=b"", capture_output=True, timeout=300
    )
    assert done.returncode == 0, (words, (done.stdout + done.stderr).decode(errors="replace"))


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "python")], ids=lambda p: p.name)
def test_examples_run(page, desk):
    succeeds([__file__, page], desk)


@pytest.mark.parametrize("page", [p for p in PAGES if commands(p)], ids=lambda p: p.name)
def test_commands_work(page, desk, monkeypatch):
    for words in commands(page):
        if words[0] in ("start", "demo", "site") or "--cluster" in words:  # these have own tests
            monkeypatch.setattr(f"twentyone.cli.{words[0]}.run", lambda arguments: 0)
            assert main(words) == 0
        else:
            succeeds(["-m", "twentyone", *words], desk)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.M)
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
    succeeds(["-m", "twentyone", "grade", "class", "--out=o", "--exercise-file=extra.py"], desk)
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
