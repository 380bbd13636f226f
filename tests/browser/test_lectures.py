"""Both lectures of docs/lecturers.md go as written, and each of their screens fits.

They are given as a lecturer would give them: on one page, in an empty folder, with no network.
"""

import json
import re
import time

import pytest
from playwright.sync_api import expect

from tests.browser import harness
from tests.browser.projector import Projector


@pytest.fixture(scope="module")
def demo(browser, tmp_path_factory):
    with harness.demo_server(tmp_path_factory.mktemp("lecture"), "--seed=21") as address:
        yield address


@pytest.fixture(scope="module")
def requested():
    return []


@pytest.fixture(scope="module")
def room(browser, demo, requested):
    with harness.new_page(browser) as page:
        page.on("request", lambda request: requested.append(request.url))
        page.goto(demo)
        yield Projector(page)


def test_first_lecture_the_table(room):
    for cards in (2, 3):
        room.press("h")
        expect(room.stage.locator(".t-active .t-card")).to_have_count(cards)
    room.shows("you hold 16 against a 2")
    room.control("Coach").check()
    expect(room.stage.locator(".t-advice")).to_have_count(2)
    room.press("s")
    expect(room.button("Deal")).to_be_enabled()
    room.choose("Player", "louis")
    room.clicker()
    room.shows("louis")
    expect(room.stage.locator(".t-problem")).to_have_count(0)
    room.fits()


def test_first_lecture_the_stepper_asks_before_it_shows(room):
    room.open("Stepper")
    room.clicker(5)
    room.shows("Player holds 18 against a 6. Hit or stay?")
    expect(room.stage.locator(".t-said")).to_have_text(["?", "?", "?"])
    room.clicker()
    expect(room.stage.locator(".t-said")).to_have_text(["stay", "hit", "stay"])
    room.fits()


def test_first_lecture_the_worse_strategy_leads_at_first(room):
    room.open("Long run")
    room.choose("Player", "stop_at(16)")
    room.choose("Rival", "stop_at(17)")
    leads = []
    for zeros in range(1, 7):
        room.shows(f"In {10**zeros:,} games, stop_at(16) wins", "and stop_at(17) wins")
        wins = re.findall(r"wins ([\d,]+)", room.stage.get_by_role("status").inner_text())
        worse, better = (int(number.replace(",", "")) for number in wins)
        leads.append(worse > better)
        expect(room.stage.locator(".t-exact td")).to_have_text(["?", "?"])
        room.clicker()
    assert leads == [True, True, True, False, False, False]
    expect(room.stage.locator(".t-exact")).to_contain_text("45.26%")  # published as 45.3 %
    room.control("Zoom").check()
    room.fits()


def test_first_lecture_the_strategy_lab(room):
    room.open("Strategy lab")
    odds = room.stage.locator(".t-accent b")
    room.choose("a", "louis")
    room.shows("my_strategy = louis")
    expect(odds).to_have_text("?")
    room.clicker()
    expect(odds).to_have_text(re.compile(r"35\.\d\d%"))
    room.control("Ask first").uncheck()
    room.choose("a", "stop_at(n)")
    room.shows("my_strategy = stop_at(14)")
    room.stage.get_by_role("slider").first.click()
    room.press("ArrowUp", "ArrowUp", "ArrowUp")
    room.shows("my_strategy = stop_at(17)", "45.26%", "Level")
    room.choose("House", "louis")
    room.shows("points behind")
    room.click("15 against 6")
    room.shows("total == 15 and opponent_up_card == 6")
    room.control("Compare with the best").check()
    expect(room.stage.locator(".t-differs").first).to_be_visible()
    room.fits()


def test_first_lecture_the_shuffles_by_clicker_and_the_first_riffle_counts_one(room):
    room.open("Shuffle lab")
    room.clicker(8)
    expect(room.stage.locator(".t-figure b")).to_have_text(["8", "1", "26.5"])
    room.shows("BACK IN ORDER!")
    room.fits()
    room.click("Riffle")
    expect(room.stage.locator(".t-figure b")).to_have_text(["1", "2", "26.5"])
    expect(room.button("Riffle")).to_have_class(re.compile("t-next"))
    room.clicker()
    expect(room.stage.locator(".t-figure b")).to_have_text(["2", "4", "26.5"])


def test_first_lecture_the_leaderboard(room):
    room.open("Leaderboard")
    room.clicker()
    room.shows("Place 9: stupid_strategy")
    room.clicker(8)
    expect(room.stage.get_by_role("status")).to_contain_text("winner")
    room.fits()


def example(room, name, opening):
    room.choose("Example", name)
    room.shows(opening)


def to_the_end(room, *words):
    expect(room.button("End")).to_be_enabled()
    room.press("End")
    room.shows(*words)
    room.fits()


def test_second_lecture_two_shapes_of_process(room):
    room.open("Call tree")
    room.clicker(4)
    room.shows("calls total(None)")
    room.hides("19")
    room.clicker(5)
    room.shows("returns 19.")
    to_the_end(room, "AT MOST 4")
    example(room, "An iterative total", ", 0) is called")
    to_the_end(room, "returned 19.", "AT MOST 0")
    example(room, "The engine's play_hand", "stop_at(17) is called")
    to_the_end(room, "returned (7, 19).", "AT MOST 1")


def test_second_lecture_a_tree_and_its_memo(room):
    example(room, "A tree of calls", "ways(5) is called")
    to_the_end(room, "ways(5) returned 8.", "Calls: 15.", "Asked before: 9.")
    example(room, "The same, memoised", "ways(5) is called")
    to_the_end(room, "ways(5) returned 8.", "Calls: 9.")


def test_second_lecture_the_room_dictates_a_base_case(room):
    example(room, "No base case", "count_down(3) is called")
    room.click("End")
    room.shows("more than 40 deep", "RecursionError")
    room.click("Type a function")
    expect(room.control("Program")).to_be_focused()
    room.press("Control+Home", "End")
    room.page.keyboard.type("\nif n == 0:\nreturn 0")
    room.press("Shift+Enter")
    room.shows("count_down(3) is called", "if n == 0:")
    to_the_end(room, "count_down(3) returned 0.", "Calls: 4.")


def test_second_lecture_frames_and_parents(room):
    room.open("Environments")
    room.clicker(12)
    room.shows("timid(16) gets a new frame, f4, whose parent is f2.")
    room.fits()
    room.clicker()
    room.shows("f4 returns False.")
    to_the_end(room, "story() returned (False, True).")


def test_second_lecture_the_picture_asks_first(room):
    room.control("Ask first").check()
    room.shows("story() is about to be called")
    room.clicker(11)
    room.shows("timid(16) is about to get a new frame. Which frame is its parent?")
    room.fits()
    room.press("b")
    room.shows("You said f1, but it is f2.")
    room.clicker(2)
    room.shows("The answer was f2. Python looks in f4, then in its parent, f2, and finds n there.")
    room.fits()
    room.control("Ask first").uncheck()
    expect(room.stage.get_by_role("slider", name="Step")).to_be_visible()


def test_second_lecture_tab_indents_and_digits_stay_in_the_box(room):
    room.click("Type a function")
    expect(room.control("Program")).to_be_focused()
    room.press("Control+a")
    room.page.keyboard.type("def f(n):\n")
    room.press("Shift+Tab", "Tab")
    room.page.keyboard.type("return n + 1\n")
    room.press("Shift+Tab")
    room.page.keyboard.type("f(2)")
    expect(room.control("Program")).to_have_value("def f(n):\n    return n + 1\nf(2)")
    room.press("Shift+Enter")
    room.shows("f(2) is about to be called")


def test_second_lecture_two_shoes_and_one(room):
    for name, cards, frames in (("Two shoes", "(5, 5)", 2), ("One shoe, shared", "(5, 3)", 1)):
        example(room, name, "story() is about to be called")
        to_the_end(room, f"story() returned {cards}.")
        room.press("PageUp")
        room.shows(f"f1 returns {cards}.")
        expect(room.stage.locator(".t-frame", has_text=": make_shoe")).to_have_count(frames)
        room.fits()


def test_second_lecture_the_napkin(room):
    room.press("0")
    room.shows("The total is 15, and the opponent shows 10. Hit or stay?")
    room.hides("%")
    room.clicker(4)
    room.shows("The napkin hits.", "skipped", "it wins, exactly")
    room.fits()
    example(room, "Louis", "Hit or stay?")
    to_the_end(room, "The napkin hits.")
    room.control("Napkin").click()
    room.press("Control+a")
    room.page.keyboard.type('("<", "total", 17)\n')
    room.shows("Hit or stay?")
    room.clicker(2)
    room.shows("45.26%")
    expect(room.stage.locator(".t-cell.t-hit")).to_have_count(70)  # rows 1–10 and 11 to 16


def test_the_dark_theme_reaches_the_demos(room):
    for colour in ("rgb(18, 23, 30)", "rgb(255, 255, 255)"):
        room.page.get_by_role("button", name="Dark").click()
        expect(room.stage.locator("> .t-panel")).to_have_css("background-color", colour)


def test_nothing_was_fetched_from_elsewhere(room, demo, requested):
    assert demo in requested
    assert [url for url in requested if not url.startswith((demo, "data:", "blob:"))] == []


def test_leaving_the_page_ends_its_python(room, demo):
    settings = room.page.locator("#jupyter-config-data").text_content()
    kernel = f"{demo}api/kernels/{json.loads(settings)['kernelId']}"
    assert room.page.request.get(kernel).ok
    room.page.goto(f"{demo}api/kernels")
    deadline = time.monotonic() + harness.PATIENCE
    while room.page.request.get(kernel).ok:
        assert time.monotonic() < deadline, "Its Python still runs."
        room.page.wait_for_timeout(100)
