"""Chromium for the browser tests. The servers' fixtures are in tests/servers.py."""

import os
from functools import partial

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser import pages
from tests.servers import jupyter_lab

expect.set_options(timeout=pages.TIMEOUT)


def pytest_runtest_setup(item):
    """Decide before any fixture starts a server for nothing."""
    if "browser" in getattr(item, "fixturenames", ()) and not pages.find_browser():
        reason = "No Chromium found: install it, or set PETLAB_BROWSER to its path."
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


# Not for the whole session: while Playwright runs, no other test could call asyncio.run.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        chromium = pages.launch(playwright)
        yield chromium
        chromium.close()


@pytest.fixture
def new_page(browser):
    """`new_page(width=390)`: another device. A script error or a request to another host fails the test."""
    opened, faults = [], []

    def open_page(**options):
        opened.append(pages.watched_page(browser, faults, **options))
        return opened[-1]

    yield open_page
    found = list(faults)
    for page in opened:
        pages.leave(page)
    assert not found, "\n".join(found)


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture(scope="session")
def lab_server(tmp_path_factory):
    with jupyter_lab(tmp_path_factory.mktemp("lab")) as running:
        yield running


@pytest.fixture
def lab(page, lab_server):
    """`lab(*cells, dark=False)` runs the cells in JupyterLab, in `page`, and returns their output areas."""
    yield partial(pages.run_in_lab, page, lab_server)
    page.evaluate("async () => { await window.jupyterapp?.serviceManager.sessions.shutdownAll() }")
