"""Finding a written answer where students really put it."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.grading.marked_class import HEADING, QUOTING, cell, worked
from twentyone.checking.catalogue import course
from twentyone.grading.assignment import Assignment
from twentyone.grading.collect.archives import Leaf
from twentyone.grading.collect.submission import Handed, Submission
from twentyone.grading.marking.answers import other_text
from twentyone.grading.marking.handout import Handout
from twentyone.grading.marking.work import read_work
from twentyone.grading.marking.written import joined, typed_in
from twentyone.support.released import cell_hash
from twentyone.support.shipped import shipped_notebooks

HANDOUT = Handout(Assignment(), course(), course())


def typed(text, file="hw.ipynb"):
    submission = Submission("a", "", files=[Handed(file, Leaf("", text.encode))])
    return typed_in(read_work(submission), HANDOUT)


def found(text, name="seven_of_ten"):
    answers = typed(text).answers
    return joined(answers[name]) if name in answers else None


def beside(text, file="hw.ipynb"):
    return [each.text for each in other_text(typed(text, file), "seven_of_ten", ["seven_of_ten"])]


def test_every_question_of_the_course_is_blank_in_its_handout_and_has_a_model_answer():
    answers = [
        found(path.read_text("utf-8"), name)
        for name in HANDOUT.questions
        for path in shipped_notebooks()
        if f"`{name}`:" in path.read_text("utf-8")
    ]
    assert answers == [""] * len(HANDOUT.questions) and len(answers) > 10
    assert all(model for _, model in HANDOUT.questions.values())


@pytest.mark.parametrize(
    "heading",
    [
        HEADING,
        "Your answer to seven_of_ten",
        "### my answer to Seven of ten:",
        "**Your answer to seven\\_of\\_ten**:",
        "*Your answer to `seven_of_tn`:**",
        "\n  our answer to `seven_of_ten`:**",
        "`seven_of_ten`:",
        f"{HEADING} *Write your answer here.*",
    ],
)
def test_a_mangled_heading(heading):
    assert found(worked("*Luck*, mostly.", heading=heading)) == "*Luck*, mostly."


def test_text_beside_above_and_below_the_heading():
    below = [cell(""), cell("# Three\nIt is luck."), cell("and four, typed as code", "code")]
    text = worked("*Write your answer here.*", *below, heading=f"One.\n{HEADING} Two.")
    assert found(text) == "One.\n\nTwo.\n\n# Three\nIt is luck.\n\nand four, typed as code"


def test_a_sentence_that_looks_like_a_heading_is_kept():
    answer = "Hm.\nMy answer to Louis is no."
    assert (
        found(worked(answer, cell("Answer for Ben: yes."))) == f"{answer}\n\nAnswer for Ben: yes."
    )


def test_no_handout_holds_text_of_the_students():
    assert not any(beside(path.read_text("utf-8")) for path in shipped_notebooks())


def test_an_answer_that_quotes_the_chapter_is_the_students():
    assert found(worked(None, cell(QUOTING), cell("More."))) == f"{QUOTING}\n\nMore."


@pytest.mark.parametrize("kind", ["markdown", "code", "raw"])
def test_a_new_cell_above_the_heading_stands_apart(kind):
    text = worked(above=cell("It is luck", kind))
    assert (found(text), beside(text)) == ("", ["It is luck"])


def test_of_a_cell_of_ours_only_what_was_added_is_shown():
    notebook = json.loads(worked())
    [place] = [n for n, c in enumerate(notebook["cells"]) if c["source"].startswith(HEADING)]
    notebook["cells"][place - 1]["source"] += "\n\nBelow the question."
    after = notebook["cells"][place + 1]
    after["source"] = f"Above the next cell.\n{after['source']}"
    assert beside(json.dumps(notebook)) == ["Below the question.", "Above the next cell."]


def test_a_cell_that_the_notebook_was_handed_out_with_is_ours():
    notebook = json.loads(worked("Luck.", cell("The instructor's earlier wording.")))
    assert found(json.dumps(notebook)) == "Luck.\n\nThe instructor's earlier wording."
    noted = cell_hash("markdown", "The instructor's earlier wording.")
    notebook["metadata"] = {"twentyone": {"cells": f"a:0123456789ab b:{noted}"}}
    assert found(json.dumps(notebook)) == "Luck."


def test_a_script_may_hold_its_text_as_a_comment_or_a_string():
    script = 'import math\n# It is luck.\nx = 1\n"""Or chance."""\n'
    assert beside(script, "hw.py") == ["It is luck.", '"""Or chance."""']


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 999), st.integers(0, 3)), min_size=1, max_size=4))
def test_wherever_a_student_types_no_answer_is_called_blank_without_it(edits):
    notebook = json.loads(worked())
    cells, sentences = notebook["cells"], []
    for number, (place, how) in enumerate(edits):
        sentences.append(f"Louis wins about 36 % of his games ({number})")
        old = cells[place % len(cells)]
        text = f"# {sentences[-1]}" if old["cell_type"] == "code" else sentences[-1]
        if how == 0:
            cells.insert(place % len(cells), cell(text, old["cell_type"]))
        else:
            forms = [
                f"{text}\n{old['source']}",
                f"{old['source']}\n{text}",
                f"{old['source']} {text}",
            ]
            old["source"] = forms[how - 1]
    text = json.dumps(notebook)
    shown = " ".join([found(text), *beside(text)])
    in_comments = " ".join(each.text for each in typed(text).comments) if found(text) else ""
    assert all(sentence in shown + in_comments for sentence in sentences)


def test_another_question_is_not_taken_for_this_one():
    text = worked("Luck.", cell("**Your answer to `which_seat`:** The house."))
    assert (found(text), found(text, "which_seat"), found(text, "seven")) == (
        "Luck.",
        "The house.",
        None,
    )


def test_without_a_heading_the_students_own_text_is_found():
    text = worked("Ten games prove nothing at all.", heading="")
    assert found(text) is None
    assert beside(text) == ["Ten games prove nothing at all."]
