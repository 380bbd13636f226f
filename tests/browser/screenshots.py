"""Make the pictures in docs/images from the real thing: `python -m tests.browser.screenshots`."""

import sys
import tempfile
from pathlib import Path

from playwright.sync_api import expect

from tests.browser import harness
from tests.browser.projector import Projector

IMAGES = Path(__file__).parents[2] / "docs" / "images"

_FIRST_CELL = "from twentyone import *"
_WRONG_ANSWER = """\
def stop_at(n):
    return lambda hand, opponent_up_card: hand_total(hand) <= n


check(stop_at)"""


def click(page, name):
    page.get_by_role("button", name=name).first.click()


def save(subject, name):
    subject.screenshot(path=IMAGES / f"{name}.png", animations="disabled")
    print(IMAGES / f"{name}.png")


def the_table(page):
    page.get_by_label("Coach").check()
    for hits in (1, 2):
        click(page, "Hit")
        expect(page.locator(".t-active .t-card")).to_have_count(hits + 1)
    expect(page.locator(".t-advice")).to_have_count(2)
    save(page, "table")


def the_strategy_lab(page):
    click(page, "Strategy lab")
    page.get_by_label("Ask first").uncheck()
    click(page, "majority")
    expect(page.locator("pre.t-code")).to_contain_text("majority")
    click(page, "15 against 6")
    page.get_by_label("Compare with the best").check()
    expect(page.locator(".t-painted")).to_be_visible()
    expect(page.locator(".t-differs").first).to_be_visible()
    save(page, "strategy-lab")


def the_pictures(room):
    for demo, example, ending, name in (
        ("Call tree", "A tree of calls", "ways(5) returns 8.", "call-tree"),
        ("Environments", "Two shoes", "f1 returns (5, 5).", "environment"),
    ):
        room.open(demo)
        room.choose("Example", example)
        room.click("End")
        room.click("Back")
        room.shows(ending)
        save(room.page, name)


def a_failed_check(page, lab):
    lab.write("02_strategies.ipynb", _FIRST_CELL, _WRONG_ANSWER)
    cells = lab.run(page, "02_strategies.ipynb")
    expect(cells.nth(1).locator(".twentyone-failed table").last).to_be_visible()
    expect(cells.nth(1).locator(".jp-InputPrompt")).to_have_text("[2]:")
    save(page, "check")


def main():
    if not harness.find_chromium():
        sys.exit(harness.NO_CHROMIUM)
    with tempfile.TemporaryDirectory() as scratch, harness.chromium() as browser:
        with harness.demo_server(Path(scratch), "--seed=21") as address:
            page = harness.new_page(browser)
            page.goto(address)
            room = Projector(page)
            the_table(page)
            the_strategy_lab(page)
            the_pictures(room)
            page.close()
        with harness.lab_server(Path(scratch)) as lab:
            a_failed_check(harness.new_page(browser, 1100, 650), lab)


if __name__ == "__main__":
    main()
