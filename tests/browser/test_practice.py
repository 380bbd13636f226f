"""A round of practice in JupyterLab, by keyboard alone."""

import json

from playwright.sync_api import expect

ROUND = """\
import json, pathlib, random
from twentyone.drills.rounds import drills_on, in_turn, programs_on
from twentyone.widgets.practice import PracticeRound
programs, luck = programs_on("3a"), random.Random(2)
drills = drills_on(in_turn(programs, {}, None, luck), luck)
keys = [(drill.kind, drill.key) for _, drill in zip(range(5), drills)]
pathlib.Path("keys.json").write_text(json.dumps(keys))
PracticeRound(programs, 5, pathlib.Path(), random.Random(2)).widget"""


def test_a_round_of_all_five_kinds_needs_no_mouse(page, lab):
    lab.write("practice.ipynb", ROUND)
    lab.run(page, "practice.ipynb")
    panel = page.locator(".t-panel")
    expect(panel).to_contain_text("Question 1 of 5")
    keys = json.loads((lab.folder / "keys.json").read_text())
    assert len(dict(keys)) == 5
    box = panel.locator("input:visible, textarea:visible")
    for _ in range(10):
        if not box.evaluate("box => box === document.activeElement"):
            page.keyboard.press("Tab")
    for number, (kind, key) in enumerate(keys, 1):
        expect(panel).to_contain_text(f"Question {number} of 5")
        expect(box).to_be_focused()
        page.keyboard.press("ControlOrMeta+a")
        page.keyboard.insert_text(key)
        if kind == "mend":
            page.keyboard.press("Tab")
        page.keyboard.press("Enter")
        expect(panel).to_contain_text("✓ Right.")
        if number < 5:
            expect(box).to_be_disabled()
            expect(panel.get_by_role("button", name="Next question")).to_be_focused()
            page.keyboard.press("Enter")
    expect(panel).to_contain_text("5 of 5 were right")
    assert len(json.loads((lab.folder / "practice.json").read_text())["programs"]) == 5
