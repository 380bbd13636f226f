"""In grading, the student is shown the marked line, and only the staff see the repair."""

import json

from tests.grading.running import grade, notebook
from twentyone.cli import main

SLIPPED = """def stop_at_17(hand, up):
    limit = 17  # mine
    return hand_total(hand) < limit and up < 10
"""
CELLS = ("from twentyone import *", SLIPPED)


def test_the_repair_is_for_the_staff_and_the_class_page_counts_its_cause(tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in/ada.ipynb").write_bytes(notebook(*CELLS).content)
    out = tmp_path / "out"
    main(["grade", str(tmp_path / "in"), "--out", str(out), "--exercises", "stop_at_17"])
    (ada,) = json.loads((out / "results.json").read_bytes())["submissions"]
    mark = ada["exercises"]["stop_at_17"]
    assert (mark["score"], mark["mistake"]) == (0, "a comparison")
    assert mark["repair"] == {
        "line": "return hand_total(hand) < limit and up < 10",
        "source": SLIPPED.replace("up < 10", "up <= 10"),
    }
    feedback = (out / ada["feedback"]).read_text(encoding="utf-8")
    assert (
        "up &lt; 10</mark>" in feedback and "&lt;= 10" not in feedback and "<= 10" not in feedback
    )
    assert mark["run"] and "Your run" in feedback
    assert any("a comparison" in page.read_text(encoding="utf-8") for page in out.glob("*.html"))
    mended = grade(notebook(*CELLS, mark["repair"]["source"]), exercises=("stop_at_17",))
    assert [(o["status"], o["repair"]) for o in mended["exercises"].values()] == [("passed", None)]
