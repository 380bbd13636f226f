"""Evidence of copying: what is found, and above all what is not."""

import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.grading.classroom import RIGHT, notebook, scores
from tests.grading.honest_class import FORMS, honest_class, search_of
from tests.grading.marked_class import Course, worked
from twentyone.checking.personal.drawing import variant
from twentyone.checking.personal.variants import Draw
from twentyone.grading.marking import traces
from twentyone.support.shipped import worked_notebook

EXERCISES = 'exercises = ["stop_at", "test_strategy", "louis"]\n'
WORKED = worked_notebook("02_strategies")
ODD = """\
def louis(hand, up):
    points = hand_total(hand)
    risky = [13, 14, 15]
    if points in risky and up % 7 < 3:
        return len("<b>") > 0
    return points * 2 < 25
"""
RENAMED = '''\
def louis(mine, theirs):
    """All my own work."""
    s = hand_total( mine )  # sum

    hard = [13, 14, 15]
    if (s in hard) and theirs % 7 < 3: return len('<b>') > 0
    return s*2 < 25
print(louis)
'''
COMMENTED = """\
def stop_at(limit):
    # grandma swears that limit should never bite twice
    return lambda hand, up: hand_total(hand) < limit
"""
ESSAY = "A coin that lands heads seven times has hardly earned a medal."


def similar(course):
    found = json.loads(course.read("results.json"))["similar"]
    return {" ".join(each["students"]): each["why"] for each in found}


def test_300_honest_students_raise_no_flag():
    assert search_of(300).findings([]) == []


def test_among_honest_students_only_the_copies_are_found(tmp_path):
    copies = {
        "odd-1.ipynb": notebook(ODD),
        "odd-2.py": f"from twentyone import *\n{RENAMED}",
        "comment-1.ipynb": notebook(COMMENTED),
        "comment-2.ipynb": notebook(COMMENTED.replace("limit", "n")),
        "essay-1.ipynb": worked(ESSAY),
        "essay-2.ipynb": worked(ESSAY.upper()),
        "key.ipynb": WORKED.read_bytes(),
    }
    course = Course(tmp_path, honest_class(12) | copies, 'exercises = ["stop_at", "louis"]')
    results = course.grade()
    assert sum(each["score"] < each["max_score"] for each in results.values()) > 6
    found = similar(course)
    assert sorted(found) == ["comment-1 comment-2", "essay-1 essay-2", "key", "odd-1 odd-2"]
    assert "wrong answer to `louis`" in found["odd-1 odd-2"] and "`stop_at`" in found["key"]
    assert results["key"]["score"] == results["key"]["max_score"]
    page = course.read("similar.html")
    assert "risky = " in page and "hard = " in page and "<b>" not in page
    assert "copying" not in course.read("feedback/odd-1.html")


def test_partners_may_share_and_a_rerun_follows_each_change(tmp_path):
    course = Course(tmp_path, {"a.ipynb": notebook(ODD), "b.ipynb": notebook(RENAMED)}, EXERCISES)
    before = scores(course.grade())
    page = course.read("similar.html")
    course.grade()
    assert [*similar(course)] == ["a b"] and course.read("similar.html") == page
    course.assignment += 'partners = [["a", "b"]]'
    assert scores(course.grade()) == before
    assert not similar(course) and not (course.out / "similar.html").exists()
    course.hand_in({"c.ipynb": notebook(ODD)})
    course.grade()
    assert [*similar(course)] == ["a b c"]


def test_what_was_given_or_is_common_is_no_evidence(tmp_path):
    given = (
        "# `hits_on_16` and `test_strategy` take functions. `always_deal` and `stop_at` return\n"
    )
    tried = "# print(test_strategy(louis, stop_at(14), 12345), 'of many', sep='...')\n"
    files = {f"quoting-{n}.ipynb": worked(code=given + tried + RIGHT) for n in "ab"}
    files |= {f"from-a-lecture-{n}.ipynb": notebook(ODD) for n in "abcd"}
    course = Course(tmp_path, files, EXERCISES)
    course.grade()
    assert not similar(course)


def test_one_shared_slip_is_no_evidence_but_three_are(tmp_path):
    text = re.sub(r"(#|<!--) (BEGIN|END) SOLUTION|# SOLUTION", "", WORKED.read_text("utf-8"))
    text = text.replace("Your answer to", "")
    one = text.replace("total > 16", "total > 19")
    three = text.replace("total < 12", "total < 9").replace("(hand) < n", "(hand) < n - 3")
    three = three.replace(" in range(n)", " in range(n // 2)")
    files = {"one-a.ipynb": one, "one-b.ipynb": one, "three-a.ipynb": three, "three-b.ipynb": three}
    course = Course(tmp_path, files, EXERCISES)
    course.grade()
    assert [*similar(course)] == ["three-a three-b"]


def test_an_answer_that_is_right_for_a_classmates_variant(tmp_path):
    cells = {login: variant(Draw("louis", "spring", login)).solution for login in ("ann", "bob")}
    cells = {login: re.sub(r".*SOLUTION\n?", "", source) for login, source in cells.items()}
    files = {f"{login}.ipynb": notebook(source) for login, source in cells.items()}
    files["cy.ipynb"] = notebook(cells["bob"])
    course = Course(tmp_path, files, 'exercises = "louis"\npersonal = "spring"')
    course.grade()
    assert similar(course) == {
        "bob cy": "The `louis` of cy is wrong for their own variant, and right for that of bob."
    }


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.sampled_from(FORMS["louis"]), st.permutations(["sum", "louis_", "x", "é", "If", "card"]))
def test_no_renaming_changes_the_shape_of_code(body, names):
    source = renamed = f"def louis(H, U):\n{body}".replace("\n", "\n    ")
    for old, new in zip("THU", names, strict=False):
        renamed = re.sub(rf"\b{old}\b", new, renamed)
    shapes = [traces.shape(s, ("louis",)) for s in (source, renamed, source.replace("12", "13"))]
    assert shapes[0] == shapes[1] != shapes[2]


@pytest.mark.parametrize(
    "near",
    [ODD.replace("25", "27"), ODD.replace("[13, 14, 15]", "range(13, 16)").replace("* 2", "+ 9")],
    ids=["one change", "two changes"],
)
def test_a_near_copy_does_not_clear_two_exact_ones(tmp_path, near):
    files = {"a.ipynb": notebook(ODD), "b.ipynb": notebook(RENAMED), "c.ipynb": notebook(near)}
    course = Course(tmp_path, files, EXERCISES)
    course.grade()
    assert "also in the work of c." in similar(course)["a b"]
