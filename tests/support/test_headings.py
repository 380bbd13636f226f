"""Reading the call of `chapter`, wherever it has to be read."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from twentyone.support.headings import (
    Heading,
    headings_in,
    headings_in_file,
    release_order,
    with_options,
)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ('chapter("02_strategies")', [Heading("02_strategies")]),
        ("%magic\ndef broken(:\nchapter('a', '1.0.0')  # (mine)", [Heading("a", "1.0.0")]),
        ('twentyone.chapter("a", version=None, exercises=[])', [Heading("a", None, ())]),
        (
            'chapter(\n  "a",  # :)\n  exercises=["x", "y"],\n  personal="Fall (1)",\n)',
            [Heading("a", None, ("x", "y"), "Fall (1)")],
        ),
        ('# chapter("a")\n    chapter("b")\nnext_chapter("c")\nchapter(name)\nchapter("d"', []),
    ],
)
def test_a_call_is_read_in_a_cell_a_script_and_a_notebook(source, expected):
    assert headings_in(source) == headings_in_file(source) == expected
    for written in (source, source.splitlines(keepends=True)):
        notebook = json.dumps({"cells": [{"source": written, "id": 'chapter("z")'}]}, indent=1)
        assert headings_in_file(notebook) == expected
        assert headings_in_file(notebook[: notebook.index('"id"') - 2]) == expected


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.text("()\"'\\ é#\n", max_size=12))
def test_options_that_were_written_are_read_back(text):
    source = with_options('x = 1\nchapter("a", "0.1")  # here', {"version": "2", "personal": text})
    assert headings_in(source) == [Heading("a", "2", None, text)]
    assert source.startswith("x = 1\n") and source.endswith(")  # here")


def test_releases_are_ordered_by_their_numbers():
    assert release_order("1.9.0") < release_order("1.10.0")
    assert Heading("a", "1.1.0").is_before("1.2.0") and not Heading("a").is_before("1.2.0")
