"""One file, as people really save it."""

import codecs
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.grading.running import notebook
from twentyone.grading.collect.reading import Cell, is_code, read
from twentyone.grading.collect.script import split_script
from twentyone.grading.types import File
from twentyone.support.errors import UserError

CODE = "def f():\n    return 'café €'"
NOTEBOOK = notebook(("markdown", "# Title"), CODE).content.decode()
CELLS = [Cell(1, "markdown", "# Title"), Cell(2, "code", CODE)]
SAVED_AS = {
    "utf-8": str.encode,
    "bom": lambda text: text.encode("utf-8-sig"),
    "two boms": lambda text: codecs.BOM_UTF8 + text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "crlf twice": lambda text: text.replace("\n", "\r\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 big-endian": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "utf-16 unmarked": lambda text: text.encode("utf-16-le"),
    "utf-16 big-endian unmarked": lambda text: text.encode("utf-16-be"),
    "utf-32": lambda text: text.encode("utf-32"),
    "cp1252": lambda text: text.encode("cp1252"),
    "padded": lambda text: text.encode() + bytes(500),
    "ctrl-z": lambda text: text.encode() + b"\x1a",
}


@pytest.mark.parametrize("save", SAVED_AS.values(), ids=SAVED_AS)
def test_every_encoding_reads_like_the_clean_file(save):
    assert read(File("a.ipynb", save(NOTEBOOK))).cells == CELLS
    assert read(File("a.py", save(CODE))).cells == [Cell(1, "code", CODE)]


def test_a_script_may_declare_its_encoding():
    saved = "# -*- coding: cp1251 -*-\nname = 'очко'".encode("cp1251")
    assert read(File("a.py", saved)).cells == [Cell(2, "code", "name = 'очко'")]


@pytest.mark.parametrize(
    ("version", "lines"), [(3, CODE.splitlines(keepends=True)), (2, CODE.splitlines())]
)
def test_old_notebook_formats(version, lines):
    cells = [{"cell_type": "heading", "source": ["# Title"]}, {"cell_type": "code", "input": lines}]
    old = {"nbformat": version, "worksheets": [{"cells": cells[:1]}, {"cells": cells[1:]}]}
    assert read(File("a.ipynb", json.dumps(old).encode())).cells == CELLS


@pytest.mark.parametrize("kind", ["Code", " code ", "code.", "ｃｏｄｅ", ["code"]])
def test_a_cell_of_no_known_type_is_not_dropped_without_a_word(kind):
    cells = [{"cell_type": "heading", "source": "Title"}, {"cell_type": kind, "source": CODE}]
    document = read(File("a.ipynb", json.dumps({"cells": cells}).encode()))
    assert document.cells[1] == Cell(2, "markdown", CODE)
    [remark] = document.remarks
    assert "has 1 cell of a type that Jupyter does not know, starting at cell 2." in remark


def test_odd_cells_cost_only_themselves():
    cells = [None, {"cell_type": "code", "source": None}, {"source": CODE.replace("\n", "\r\n")}]
    document = read(File("a.ipynb", json.dumps({"cells": cells}).encode()))
    assert document.cells == [Cell(2, "code", ""), Cell(3, "code", CODE)]


def test_content_counts_for_more_than_the_name():
    assert read(File("a.py", NOTEBOOK.encode())).cells == CELLS
    assert not read(File("a.ipynb", CODE.encode())).is_notebook


def test_names_of_code():
    code = ["a.ipynb", "A.IPYNB", "a (1).ipynb", "a.ipynb.txt", "a.ipynb.json", "作业.py"]
    code += ["a.PY", "a.py.txt", "a.ipynb (1).txt"]
    assert all(map(is_code, code))
    assert not any(map(is_code, ["a.pdf", "a.ipynb.pdf", "a.pyc", "happy", "a.txt", "a.json"]))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b" \r\n", "empty"),
        (bytes(4096), "empty"),
        (b"%PDF-1.7\n\xe2\xe3", "a PDF"),
        (b"\n<!DOCTYPE html><html>", "a web page"),
        (b"PK\x03\x04\x14\x00", "a zip archive"),
        (b"{\\rtf1\\ansi", "rich-text"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\1\x90" + b"picture" * 9, "not text"),
        (b"see my email", "neither a notebook nor Python"),
        (b'{"name": 1}', "no list of cells"),
        (b'{"cells": 3}', "no list of cells"),
        (b'{"cells": [\n<<<<<<< HEAD\n]}', "merge conflict"),
        (b'{"cells": [\n{} {}], "metadata": {}}', "damaged at line 2"),
        pytest.param(b'{"cells":' + b"[" * 100_000, "damaged|cut off", id="deep"),
        pytest.param(notebook("x" * 1_000_001).content, "1,000,000 characters", id="long"),
        pytest.param(notebook(*["1"] * 5_001).content, "5,000 cells", id="many"),
    ],
)
def test_an_unreadable_file_is_reported_by_name_and_cause(content, cause):
    with pytest.raises(UserError, match=rf"^week 2\.ipynb could not be read: .*({cause})"):
        read(File("week 2.ipynb", content))


def test_a_notebook_cut_off_anywhere_is_said_to_be():
    whole = NOTEBOOK.encode()
    for end in range(1, len(whole)):
        with pytest.raises(UserError, match="cut off"):
            read(File("a.ipynb", whole[:end]))


@given(st.binary() | st.text().map(str.encode), st.sampled_from(["a.py", "a.ipynb"]))
def test_any_bytes_are_read_or_refused_by_name(content, name):
    try:
        assert read(File(name, content)).name == name
    except UserError as error:
        assert str(error).startswith(name)


STATEMENTS = [
    "x = 1",
    "a = 1; b = 2",
    "@decorated\n@twice\ndef f():\n\n    pass",
    'text = """\ndef not_code(:\n"""',
    "if x:\n    pass\n# why\nelse:\n    pass",
    "numbers = [\n1,\n2,\n]",
    "try:\n    pass\nexcept OSError:\n    pass",
]
BROKEN = ["def broken(:\n    pass", "print 'old'", "%matplotlib inline", "x = 'open", "y = (1"]


@given(st.lists(st.sampled_from(STATEMENTS), max_size=8), st.sampled_from(BROKEN), st.data())
def test_a_script_falls_into_the_statements_it_was_made_of(parts, broken, data):
    assert [source for _, source in split_script("\n".join(parts))] == parts
    parts.insert(data.draw(st.integers(0, len(parts))), broken)
    assert [source for _, source in split_script("\n".join(parts))] == parts
