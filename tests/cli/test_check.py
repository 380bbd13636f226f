"""`twentyone check`."""

from pathlib import Path

import pytest

from tests.grading.classroom import zipped
from tests.grading.running import DOUBLE, FIRST, LOUIS, OFF_BY_ONE, ROOT, STOP_AT, notebook, script
from twentyone.cli import main


@pytest.fixture
def check(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(*words, files=()):
        for name, content in files:
            Path(name).parent.mkdir(exist_ok=True)
            Path(name).write_bytes(content)
        status = main(["check", *map(str, words)])
        return status, "".join(capsys.readouterr())

    return run


def test_a_solution_passes_and_a_blank_is_not_started(check):
    status, text = check(ROOT / "solutions/02_strategies.ipynb")
    assert (status, text.count("[x]"), text.count("[ ]")) == (0, 6, 0)
    status, text = check(ROOT / "notebooks/02_strategies.ipynb")
    assert (status, text.count("[x]"), text.count("not started")) == (1, 0, 6)


def test_a_wrong_answer_is_explained_and_only_its_chapter_is_shown(check):
    status, text = check("a.py", files=[script("from twentyone import *", OFF_BY_ONE, name="a.py")])
    assert status == 1
    assert "hits; it should stay" in text
    assert text.count("Chapter") == 1


@pytest.mark.parametrize("word", ["week/work.ipynb", "week", "week/*.ipynb"])
def test_a_file_a_folder_or_a_pattern_with_a_script_beside_it(check, word):
    work = notebook(FIRST, "from mine import *", name="week/work.ipynb")
    mine = script("from twentyone import *", STOP_AT, name="week/mine.py")
    status, text = check(word, "--exercises", "stop_at", files=[mine, work])
    assert (status, "1 of 1 passed" in text) == (0, True)
    assert ("Hand in mine.py" in text) == (word != "week")


def test_an_instructors_file_is_loaded_only_on_request(check):
    files = [DOUBLE, notebook("import extra\ndouble = lambda n: 2 * n")]
    assert "add --exercise-file extra.py" in check("work.ipynb", files=files)[1]
    status, text = check("work.ipynb", "--exercise-file", "extra.py")
    assert (status, "[x] double" in text) == (0, True)


def test_a_zip_and_an_older_copy_are_taken_as_the_grader_takes_them(check):
    old, new = notebook(FIRST, STOP_AT, LOUIS), notebook(FIRST, STOP_AT)
    copies = {"hw/a.ipynb": old.content, "hw/a (1).ipynb": new.content}
    files = [*copies.items(), ("hw.zip", zipped(copies)), ("cut.zip", b"PK")]
    for given in ("hw", "hw.zip"):
        text = check(given, files=files)[1]
        assert ("[x] stop_at" in text, "[ ] louis" in text, "The newest copy" in text) == (
            True,
        ) * 3
    status, text = check("cut.zip")
    assert (status, "cut.zip is not a zip archive" in text) == (1, True)


def test_an_import_from_the_library_is_told_why_it_does_not_count(check):
    work = notebook(FIRST, "from twentyone.strategies import louis")
    assert "This `louis` is the library's" in check("work.ipynb", files=[work])[1]
    assert "the library's" not in check(ROOT / "notebooks")[1]


def test_bad_input_is_named(check):
    assert check("lost.ipynb")[0] == 2
    assert "holds no notebook" in check(".")[1]
    assert "a.pdf is a PDF" in check("a.pdf", files=[("a.pdf", b"%PDF-")])[1]
    assert "No answers were found" in check("a.py", files=[("a.py", b"x = 1")])[1]
    assert "Did you mean stop_at?" in check("a.py", "--exercises", "stopat")[1]


def test_a_students_text_cannot_drive_the_terminal(check):
    work = notebook(FIRST, "def stop_at(n): raise ValueError('\\x1b[2J')")
    assert "ValueError: ?[2J" in check("work.ipynb", files=[work])[1]
