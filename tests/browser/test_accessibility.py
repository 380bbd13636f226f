"""The pages that are written as files, scanned for WCAG 2.1 AA."""

import pytest

from tests.browser import axe
from tests.grading.marked_class import ASSIGNMENT, STYLE, Course, worked
from twentyone.cli import main

WRONG = "def stop_at(n):\n    return lambda hand, up: hand_total(hand) <= n"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pages")
    files = {"s-1.ipynb": worked("Luck."), "s-2.ipynb": worked("Skill.", code=WRONG)}
    Course(folder, files, ASSIGNMENT + STYLE).grade()
    assert main(["exam", "--exercises=2,3a", "--seed=1", f"--out={folder / 'exam'}"]) == 0
    return folder


@pytest.mark.parametrize(
    "name",
    [
        "out/index.html",
        "out/feedback/s-2.html",
        "out/marking/seven_of_ten.html",
        "out/marking/tidy.html",
        "out/marking/work/s-2.html",
        "exam/version-1.html",
        "exam/key-1.html",
    ],
)
def test_a_page_has_no_fault(page, folder, name):
    page.goto((folder / name).as_uri())
    faults = axe.faults(page)  # a marking page first asks for the marker's name
    page.keyboard.type("ta-1\n1")
    page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        faults += axe.faults(page)
    assert not faults, "\n".join(faults)


def test_the_scan_finds_a_fault(page):
    page.set_content("<input>")
    assert any(fault.startswith("label:") for fault in axe.faults(page))
