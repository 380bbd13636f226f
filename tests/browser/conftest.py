"""Chromium and the servers are shared by the tests of a module; each test gets a fresh page."""

import pytest

from tests.browser import firefox, harness


@pytest.fixture(scope="module")
def browser():
    if not harness.find_chromium():
        pytest.skip(harness.NO_CHROMIUM)
    with harness.chromium() as browser:
        yield browser


@pytest.fixture
def page(browser):
    page = harness.new_page(browser)
    yield page
    page.close()


@pytest.fixture
def firefox_tab(tmp_path_factory):
    if not firefox.find_firefox():
        pytest.skip(firefox.NO_FIREFOX)
    with firefox.firefox(tmp_path_factory.mktemp("firefox")) as tab:
        yield tab


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    """JupyterLab in an empty folder: `lab.write(name, *cells)`, then `lab.run(page, name)`."""
    with harness.lab_server(tmp_path_factory.mktemp("lab")) as lab:
        yield lab
