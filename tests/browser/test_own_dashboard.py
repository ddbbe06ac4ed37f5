"""The notebook that joins widgets, served as its reader is told to: by stock Voila."""

import socket
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from petlab.playtest import shipped
from tests.servers import free_port, wait_until


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture
def dashboard():
    port, notebook = free_port(), shipped.notebooks() / "your-own-dashboard.ipynb"
    flags = [f"--port={port}", "--Voila.ip=127.0.0.1", "--no-browser"]
    with subprocess.Popen([sys.executable, "-m", "voila", notebook, *flags]) as voila:
        try:
            wait_until(lambda: listens(port), "Voila to start")
            yield f"http://127.0.0.1:{port}/"
        finally:
            voila.terminate()


def test_the_slider_follows_the_stepper_and_the_workshop_feeds_the_simulation(browser, dashboard):
    page = browser.new_page()  # not a watched one: stock Voila links a style sheet on another host
    page.goto(dashboard, timeout=120_000)
    verdict = page.get_by_text("Your games last")
    before = verdict.inner_text(timeout=120_000)
    page.get_by_label("Forward one event").click()
    expect(page.locator(".widget-readout").first).to_have_text("1")
    expect(page.locator(".js-plotly-plot", has_text="Hatched pets")).to_be_visible()
    page.locator("[data-act=reset]").click()
    expect(verdict).not_to_have_text(before)
    page.close()
