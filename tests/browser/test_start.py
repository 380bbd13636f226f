"""`twentyone start`, as a newcomer meets it."""

from playwright.sync_api import expect

from tests.browser import harness


def test_the_printed_address_opens_the_welcome_with_nothing_in_the_way(page, tmp_path):
    with harness.course_server(tmp_path) as address:
        page.goto(address)
        expect(page.get_by_role("heading", name="Welcome to twentyone")).to_be_visible()
        expect(page.get_by_text("| Idle")).to_be_visible()
        page.locator(".jp-CodeCell .cm-content").first.click()
        page.keyboard.press("Shift+Enter")
        expect(page.locator(".jp-OutputArea").first).to_contain_text("Ready. Your first card is")
        assert page.get_by_text("Jupyter news").count() == 0
