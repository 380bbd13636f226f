import json
import subprocess
import sys

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output, new_raw_cell

from twentyone import __version__
from twentyone.cli import main
from twentyone.publishing.blanking import student_notebook

ANSWER = "def f():\n    'Doc.'\n    # BEGIN SOLUTION\n    return 'secret'\n    # END SOLUTION"


@pytest.fixture
def release(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "solutions").mkdir()

    def run(sources, *words):
        outputs = [new_output("stream", text="secret")]
        cells = [new_code_cell(s, outputs=outputs, execution_count=1) for s in sources]
        nbformat.write(new_notebook(cells=cells), "solutions/a.ipynb")
        return main(["release", *words])

    return run


def released():
    notebook = nbformat.read("notebooks/a.ipynb", 4)
    nbformat.validate(notebook)
    return notebook


def test_answers_and_outputs_go_and_the_version_comes(release):
    assert release(['chapter("01_the_game")', ANSWER, "x = 'secret'  # SOLUTION"]) == 0
    first, function, value = (cell.source for cell in released().cells)
    assert first.endswith(f'chapter("01_the_game", version="{__version__}")')
    assert function == "def f():\n    'Doc.'\n    ...  # your answer here"
    assert value == "x = ...  # your answer here"
    assert "secret" not in json.dumps(released())


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        ([], "your instructor's link"),
        (
            ["--url", "https://example.org/it's $a\".whl"],
            '"https://example.org/it%27s%20%24a%22.whl"',
        ),
    ],
)
def test_without_the_package_the_first_cell_says_how_to_get_it(release, words, advice):
    release(["from twentyone import *"], *words)
    script = "import sys; sys.modules['twentyone'] = None\n" + released().cells[0].source
    said = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stderr
    assert advice in said
    assert "Traceback" not in said


@pytest.mark.parametrize(
    ("source", "words", "complaint"),
    [
        ("# BEGIN SOLUTION\nsecret", [], "mark is not understood"),
        ("# begin solution\nsecret\n# end solution", [], "mark is not understood"),
        ("return secret  # SOLUTION", [], "mark is not understood"),
        (ANSWER, ["--url", "twentyone"], "is no URL"),
        (ANSWER, ["--out", "solutions"], "somebody's edits"),
        (ANSWER, ["nowhere"], "no worked notebook at nowhere"),
    ],
)
def test_what_would_leak_or_destroy_is_refused(release, capsys, tmp_path, source, words, complaint):
    assert release([source], *words) == 2
    assert complaint in capsys.readouterr().err
    assert not (tmp_path / "notebooks").exists()


def test_only_untouched_notebooks_are_replaced(release):
    assert release(["one"]) == release(["two"]) == 0
    notebook = released()
    notebook.cells[0].source = "a student's work"
    nbformat.write(notebook, "notebooks/a.ipynb")
    assert release(["three"]) == 2
    assert released().cells[0].source == "a student's work"


def release_cell(cell):
    nbformat.write(new_notebook(cells=[cell]), "solutions/a.ipynb")
    return main(["release"])


@pytest.mark.parametrize(
    "cell",
    [
        new_markdown_cell("Why?\n# BEGIN SOLUTION\nsecret\n# END SOLUTION"),
        new_markdown_cell("Why?\n<!-- BEGIN SOLUTION -->\nsecret\n<!-- END SOLUTION -->"),
        new_markdown_cell("Why?\n=== BEGIN MARK SCHEME ===\nsecret\n=== END MARK SCHEME ==="),
        new_markdown_cell("secret", metadata={"nbgrader": {"solution": True}}),
        new_markdown_cell("Why?", attachments={"a.png": {"text/plain": "secret"}}),
        new_code_cell("def f():\n    ### BEGIN SOLUTION\n    secret\n    ### END SOLUTION"),
        new_code_cell("f()\n### BEGIN HIDDEN TESTS\nsecret\n### END HIDDEN TESTS"),
        new_code_cell("# BEGIN SOLUTION\r\nsecret\r\n# END SOLUTION\r\n"),
        new_code_cell("# HIDDEN\nsecret"),
        new_code_cell("f()", metadata={"notes": "secret"}),
        new_code_cell('predict("a", "secret")  # SOLUTION'),
    ],
    ids=lambda cell: cell.source,
)
def test_the_marks_of_nbgrader_and_otter_are_honoured(release, cell):
    assert release_cell(cell) == 0
    assert "secret" not in json.dumps(released())


@pytest.mark.parametrize(
    "cell",
    [
        new_markdown_cell("**SOLUTION:** secret"),
        new_markdown_cell("## Solution\nsecret"),
        new_markdown_cell("<!-- BEGIN ANSWER -->secret"),
        new_raw_cell("# BEGIN QUESTION\nname: q1"),
        new_raw_cell("# BEGIN SOLUTION"),
        new_code_cell("x = secret  # SOLUTION NO PROMPT"),
        new_code_cell("x = secret  # solution"),
        new_code_cell("x = [\n    secret,\n]  # SOLUTION"),
        new_code_cell("x = [  # SOLUTION\n    secret,\n]"),
        new_code_cell("### AUTOTEST f(secret)"),
        new_code_cell("# BEGIN SOLUTION\nsecret\n# BEGIN SOLUTION\nx\n# END SOLUTION"),
        new_code_cell("secret", metadata={"tags": ["solution"]}),
    ],
    ids=lambda cell: cell.source,
)
def test_any_other_mark_stops_the_release(release, cell, capsys, tmp_path):
    assert release_cell(cell) == 2
    assert "a.ipynb, cell 1" in capsys.readouterr().err
    assert not (tmp_path / "notebooks").exists()


@pytest.mark.parametrize(
    "mark", ["# hidden tests", "## Hidden test ##", "# hidden", "# HIDDEN CASES:"]
)
def test_hidden_tests_are_kept_back_or_refused(release, mark):
    assert release(["1", f"{mark}\nassert secret", "# hidden tests will try 0"]) == 0
    assert [cell.source for cell in released().cells[1:]] == ["# hidden tests will try 0"]
    assert release([f"assert shown\n{mark}\nassert secret"]) == 2


def test_only_the_pictures_that_stay_in_the_text_are_handed_out():
    answer = "<!-- BEGIN SOLUTION -->\n![](attachment:image.png)\n<!-- END SOLUTION -->"
    shown = ["my image.png", "image.png.png", "b.png"]
    text = 'image.png ![](attachment:my%20image.png) ![](attachment:image.png.png "A")'
    cell = new_markdown_cell(f'{text} <img src="attachment:b.png">\n{answer}')
    cell["attachments"] = {name: {"image/png": "AAAA"} for name in ["image.png", *shown]}
    [blanked] = json.loads(student_notebook({"cells": [cell]}, "a"))["cells"]
    assert sorted(blanked["attachments"]) == sorted(shown)
