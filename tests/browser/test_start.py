"""`twentyone start`, as a newcomer meets it, and on the second day."""

import json
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser import harness
from twentyone import progress
from twentyone.cli import main
from twentyone.support.notebooks import names_bound, source_of
from twentyone.support.shipped import worked_notebook


def run_first_cell(page):
    expect(page.get_by_text("| Idle")).to_be_visible()
    page.locator(".jp-Notebook:visible .jp-CodeCell .cm-content").first.click()
    page.keyboard.press("Shift+Enter")


def test_a_newcomer_is_sent_to_the_welcome_and_from_there_to_chapter_1(
    tmp_path, monkeypatch, capsys
):
    """The second day opens such an address in a browser, and runs the welcome's first cell."""
    with harness.course_server(tmp_path) as address:
        assert urlsplit(address).path == "/lab/tree/00_welcome.ipynb"
    monkeypatch.chdir(tmp_path / "my-course")
    progress()
    assert "Begin with Chapter 1" in capsys.readouterr().out


def save_work(folder, chapter, all_but=""):
    worked = {c["id"]: c for c in json.loads(worked_notebook(chapter).read_bytes())["cells"]}
    notebook = json.loads((path := folder / f"{chapter}.ipynb").read_bytes())
    for cell in notebook["cells"]:
        if "your answer here" in source_of(cell) and all_but not in names_bound(source_of(cell)):
            cell["source"] = worked[cell["id"]]["source"]
    path.write_text(json.dumps(notebook))


def test_the_second_day(page, tmp_path):
    main(["start", "--copy-only", str(folder := tmp_path / "my-course")])
    save_work(folder, "01_the_game")
    save_work(folder, "02_strategies", all_but="louis")
    with harness.course_server(tmp_path) as address:
        page.goto(address)
        expect(page.get_by_role("heading", name="2. Strategies")).to_be_visible()
        run_first_cell(page)
        expect(page.get_by_text("Welcome back.")).to_be_visible()
        page.get_by_role("link", name="louis", exact=True).click()
        expect(page.locator(".jp-Cell.jp-mod-active")).to_contain_text("Louis's strategy")
        expect(page.locator(".jp-Cell.jp-mod-active")).to_be_in_viewport()

        page.get_by_text("00_welcome.ipynb").dblclick()
        expect(page.get_by_role("heading", name="Welcome to twentyone")).to_be_visible()
        run_first_cell(page)
        chapters = page.locator(".twentyone-chapters")
        expect(chapters).to_contain_text("Go on with louis, in Chapter 2, Strategies.")
        expect(chapters.locator("tr").nth(0)).to_contain_text("✓")
        expect(chapters.locator("tr").nth(1)).to_contain_text("5 of 6 passed")
        chapters.get_by_role("link", name="Chapter 1, The game").click()
        expect(page.get_by_role("heading", name="1. The game")).to_be_visible()
        assert page.get_by_text("Jupyter news").count() == 0
    assert "eavesdropping" not in (tmp_path / ".server.log").read_text("utf-8")
