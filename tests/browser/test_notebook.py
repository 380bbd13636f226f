"""One notebook, used in JupyterLab. The tests of the demo page try the widgets in Voilà."""

import io
import json

import pytest
from matplotlib.image import imread
from playwright.sync_api import expect

from tests.browser import axe, harness

ROUND = """\
import json, pathlib, random
from twentyone.drills.rounds import drills_on, in_turn, programs_on
from twentyone.widgets.practice import PracticeRound
programs, luck = programs_on("3a"), random.Random(2)
drills = drills_on(in_turn(programs, {}, None, luck), luck)
keys = [(drill.kind, drill.key) for _, drill in zip(range(5), drills)]
pathlib.Path("keys.json").write_text(json.dumps(keys))
PracticeRound(programs, 5, pathlib.Path(), random.Random(2)).widget"""
CELLS = (
    "from twentyone import *\n"
    "from twentyone.widgets import game_table, strategy_lab, table\n"
    "chapter('02_strategies')",
    "def stop_at(n):\n    return lambda hand, up: hand_total(hand) <= n\ncheck(stop_at)",
    "def stop_at(n):\n    return lambda hand, up: hand_total(hand) < n\ncheck(stop_at)",
    "table(ask_hit, stop_at(16), seed=3)",
    "strategy_lab()",
    "game_table('blackjack', seed=21)",
    "from twentyone.widgets import plot_shuffle\nfrom twentyone.decks import shuffle\n"
    "plot_shuffle(shuffle, 8)",
    "from twentyone.widgets import call_tree\n"
    "def fib(n):\n    return n if n < 2 else fib(n - 1) + fib(n - 2)\ncall_tree(fib, 4)",
    ROUND,
)


@pytest.fixture(scope="module")
def notebook(browser, lab):
    """The page, once every cell has run."""
    with harness.new_page(browser, height=2000) as page:
        lab.write("test.ipynb", *CELLS)
        lab.run(page, "test.ipynb")
        yield page


def test_a_wrong_check_draws_the_mistake_and_a_right_one_passes(notebook):
    wrong = notebook.locator(".twentyone-failed")
    expect(wrong).to_contain_text("off by one")
    expect(wrong.locator("td", has_text="✗")).to_have_count(10)
    expect(notebook.locator(".twentyone-passed")).to_contain_text("stop_at")


def test_a_seeded_game_is_played_by_mouse_and_keyboard(notebook):
    table = notebook.locator(".t-panel", has=notebook.locator(".t-scene")).first
    status = table.get_by_role("status")
    expect(status).to_have_text("Player, you hold 3 against a 10.")
    table.get_by_role("button", name="Hit").click()
    expect(status).to_have_text("Player, you hold 5 against a 10.")
    notebook.keyboard.press("Tab")
    notebook.keyboard.press("Enter")
    expect(status).to_have_text("House wins, 18 to 5.")
    expect(table.get_by_role("img", name="8 of hearts")).to_be_visible()
    expect(table.get_by_role("button", name="Hit")).to_be_disabled()


def test_enter_places_the_bet_that_was_typed_or_else_the_usual_one(notebook):
    table = notebook.locator(".t-card-table").last
    for typed, stake in (("7.50", "7.5"), ("", "10")):
        table.locator(".t-amount input:visible").click(click_count=3)
        notebook.keyboard.type(typed)
        notebook.keyboard.press("Enter")
        expect(table.locator(".t-stake")).to_have_text(stake)
        table.get_by_role("button", name="Undo").click()
        expect(table.get_by_role("status")).to_have_text("Box 1, place your bet.")


def test_the_odds_follow_a_slider_and_a_click_on_the_chart(notebook):
    lab = notebook.locator(".t-lab")
    for n in (15, 16, 17):
        lab.get_by_role("slider").first.press("ArrowRight")
        expect(lab.locator("pre")).to_have_text(f"my_strategy = stop_at({n})")
    expect(lab.locator(".t-accent b")).to_have_text("45.26%")  # published as 45.3 %

    cell = lab.locator(".t-cell").nth(6 * 10 + 2)  # rows start at 10, and columns at 1
    cell.scroll_into_view_if_needed()
    box = cell.bounding_box()
    notebook.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(lab.locator("pre")).to_contain_text("total == 16 and opponent_up_card == 3")
    expect(cell).to_have_text("S")


def test_a_call_tree_steps_back_beside_the_cells_own_code(notebook):
    tree = notebook.locator(".t-slides")
    expect(tree.locator(".t-node.t-done")).to_have_count(9)
    tree.get_by_role("button", name="Back").click()
    expect(tree.get_by_role("status")).to_have_text("fib(4) returns 3.")
    expect(tree.locator(".t-running")).to_contain_text("fib(n - 1) + fib(n - 2)")


def test_a_round_of_practice_in_all_five_kinds_needs_no_mouse(notebook, lab):
    page, folder = notebook, lab.folder
    panel = page.locator(".t-panel", has=page.locator(".t-answer"))
    expect(panel).to_contain_text("Question 1 of 5")
    keys = json.loads((folder / "keys.json").read_text())
    assert len(dict(keys)) == 5
    box = panel.locator("input:visible, textarea:visible")
    page.get_by_label("Ask first").last.focus()  # the last control of the cell above
    for _ in range(20):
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
    assert len(json.loads((folder / "practice.json").read_text())["programs"]) == 5


def test_figures_follow_a_dark_theme(notebook):
    figure, tree = notebook.locator("img.twentyone-plot"), notebook.locator(".t-slides")

    def lightness(picture):
        return imread(io.BytesIO(picture.screenshot()))[..., :3].mean()

    assert min(map(lightness, (figure, tree))) > 0.7
    notebook.evaluate("document.body.dataset.jpThemeLight = 'false'")  # as every dark theme does
    assert max(map(lightness, (figure, tree))) < 0.3


def test_the_verdicts_and_widgets_are_accessible(notebook):
    expect(notebook.locator(".jp-OutputArea .t-panel").last).to_be_visible()
    faults = axe.faults(notebook, ".jp-OutputArea")
    assert not faults, "\n".join(faults)
