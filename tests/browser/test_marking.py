"""The marking page, opened as a file and worked by keyboard."""

import pytest
from playwright.sync_api import expect

from tests.browser import firefox, harness
from tests.grading.classroom import looks, scores
from tests.grading.marked_class import Course, worked

MARKUP = "</script><img src=x onerror=document.title=1> '\" {{ 1 }} &amp;"


@pytest.fixture
def course(tmp_path):
    answers = {"s-1": "Luck.", "s-2": "Luck.", "s-3": MARKUP, "s-4": None}
    course = Course(tmp_path, {f"{name}.ipynb": worked(text) for name, text in answers.items()})
    course.grade()
    return course


def start(page, course, marker):
    page.goto((course.out / "marking/seven_of_ten.html").as_uri())
    page.keyboard.type(f"{marker}\n")


def save(page, course):
    with page.expect_download() as download:
        page.keyboard.press("s")
    download.value.save_as(course.out / "marks" / download.value.suggested_filename)


def test_marks_outlast_a_reload_and_reach_the_scores(page, course):
    start(page, course, "ta-1")
    page.keyboard.type("12j0ku2")
    expect(page.locator("#progress")).to_have_text("3 of 3 different answers marked.")
    page.keyboard.type("xkk2cSay just 1 thing more.")
    page.reload()
    expect(page.locator(".state")).to_have_text(["✓ 2 of 3", "✓ 0 of 3", "Not marked"])
    expect(page.get_by_label("Comment")).to_have_value("Say just 1 thing more.")
    expect(page.locator("#unsaved")).to_have_text("3 not yet in a file")
    save(page, course)
    page.keyboard.press("2")
    save(page, course)
    results = course.grade()
    by_group = [results[group["students"][0]]["score"] for group in course.groups()]
    assert by_group == [7, 4, None] and not looks(course.out)
    assert results["s-2"]["questions"]["seven_of_ten"]["comment"] == "Say just 1 thing more."


def test_marks_made_in_firefox_outlast_a_reload_and_reach_the_scores(firefox_tab, course):
    firefox_tab.goto((course.out / "marking/seven_of_ten.html").as_uri())
    firefox_tab.type(f"ta-1{firefox.ENTER}1")
    firefox_tab.reload()
    firefox_tab.wait_for_text(".state", "✓ 2 of 3")
    firefox_tab.press("s")
    marks = firefox_tab.downloaded("*.json")
    marks.rename(course.out / "marks" / marks.name)
    assert scores(course.grade())["s-1"] == 6


def test_two_markers_conflict_and_one_settles_it(browser, page, course):
    with harness.new_page(browser) as other:
        start(other, course, "ta-2")
        other.keyboard.press("2")
        save(other, course)
    start(page, course, "ta-1")
    page.keyboard.press("1")
    save(page, course)
    assert scores(course.grade())["s-1"] is None
    page.reload()
    expect(page.locator(".trouble").first).to_contain_text("conflict")
    page.get_by_role("button", name="Use the mark of ta-2").click()
    save(page, course)
    assert scores(course.grade())["s-1"] == 5


def test_names_shares_and_text_that_stays_text(page, course):
    start(page, course, "ta-1")
    theirs = page.locator("article", has_text="s-3")
    expect(theirs.locator(".text")).to_have_text(MARKUP)
    expect(theirs.locator(".name")).to_be_visible()
    page.keyboard.press("n")
    page.reload()
    assert "s-3" not in page.locator("body").inner_text()
    shares = []
    for marker in ("ta-1", "ta-2"):
        page.locator("#share").select_option(f"marker {marker}")
        shares += page.locator("article:visible").all_inner_texts()
    assert len(shares) == len({*shares}) == 3
    page.locator("#share").select_option("")
    theirs.locator(".text").click()
    with page.expect_popup() as whole:
        page.keyboard.press("w")
    expect(whole.value.locator("body")).to_contain_text(MARKUP)
    assert page.locator("img").count() == whole.value.locator("img").count() == 0


def test_a_browser_that_stores_nothing_says_so_and_still_saves(page, course):
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full') }")
    start(page, course, "ta-1")
    page.keyboard.press("1")
    expect(page.get_by_role("alert")).to_contain_text("not keeping your marks")
    save(page, course)
    assert scores(course.grade())["s-1"] == 6


def test_a_mark_is_not_replaced_unseen_and_a_comment_settles_no_conflict(browser, page, course):
    start(page, course, "ta-1")
    page.keyboard.press("1")
    with harness.new_page(browser) as other:
        start(other, course, "ta-2")
        other.keyboard.type("2cFrom the second.\n")
        save(other, course)
        assert scores(course.grade())["s-1"] == 5
        page.reload()
        expect(page.locator(".trouble").first).to_contain_text("From the second.")
        page.keyboard.type("cFrom the first.\n")
        save(page, course)
        assert "conflict" in looks_after_grading(course)["s-1"]
    with harness.new_page(browser) as third:
        start(third, course, "ta-3")
        third.keyboard.type("cFrom the third.\n")
        expect(third.get_by_role("button", name="Use the mark")).to_have_count(2)
        save(third, course)
        assert "ta-1 and ta-2 conflict" in looks_after_grading(course)["s-1"]
        third.reload()
        third.get_by_role("button", name="Use the mark of ta-1").click()
        save(third, course)
    mark = course.grade()["s-1"]["questions"]["seven_of_ten"]
    assert (mark["score"], mark["comment"]) == (2, "From the first.\nFrom the third.")


def looks_after_grading(course):
    course.grade()
    return looks(course.out)


def test_keys_mark_only_what_is_on_the_screen_and_the_menu_keeps_its_arrows(page, tmp_path):
    course = Course(tmp_path, {f"{n}.ipynb": worked(f"{n}\n" * 30) for n in "abc"})
    course.grade()
    start(page, course, "ta-1")
    page.locator("article").last.evaluate("article => article.scrollIntoView()")
    page.keyboard.press("1")
    expect(page.get_by_role("alert")).to_contain_text("off the screen")
    page.keyboard.type("1cWrong.\n")
    expect(page.locator(".state")).to_have_text(["Not marked", "Not marked", "✓ 2 of 3"])
    page.keyboard.press("x")
    expect(page.get_by_label("Comment")).to_have_value("")
    page.locator("#share").focus()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowDown")
    expect(page.locator("#share")).to_have_value("marker ta-2")
