"""Drive petlab's pages and JupyterLab in Chromium."""

import os
import secrets
import shutil
from contextlib import suppress
from urllib.parse import urlsplit

from playwright.sync_api import Error

from tests.servers import write_notebook

TIMEOUT = 60_000  # milliseconds; only a failing test waits this long
SLOW_START = "Failed to initialize model"  # anywidget's complaint on a busy machine, which a screen outlives
LOOPBACK = ("127.0.0.1", "localhost")


def find_browser():
    # The shell comes first: a whole browser spends a second on the toolbar of each new window.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
    return os.environ.get("PETLAB_BROWSER") or next(filter(None, map(shutil.which, names)), None)


def launch(playwright):
    # No other host's name resolves, so a stray request is noticed but never leaves the machine.
    offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
    return playwright.chromium.launch(executable_path=find_browser(), args=[offline, "--no-proxy-server"])


def watched_page(browser, faults, width=1280, height=900, **options):
    """A page with cookies of its own. Script errors and requests to other hosts go into `faults`."""

    def check(request):
        address = urlsplit(request.url)
        if address.scheme in ("http", "https") and address.hostname not in LOOPBACK:
            faults.append(f"Request to another host: {request.url}")

    def check_console(message):
        # anywidget catches a widget's exceptions and only prints them.
        if message.type == "error" and "anywidget" in message.text.lower():
            note(f"Widget error: {message.text}")

    def note(fault):
        if SLOW_START not in fault:
            faults.append(fault)

    options.setdefault("reduced_motion", "reduce")  # a click would wait for each animation to end
    context = browser.new_context(viewport={"width": width, "height": height}, **options)
    context.set_default_timeout(TIMEOUT)
    context.on("request", check)
    context.on("console", check_console)
    context.on("weberror", lambda error: note(f"Script error: {error.error.stack or error.error}"))
    return context.new_page()


def leave(page):
    """Close a page as a person would, so that its kernel ends."""
    context = page.context
    for tab in context.pages:
        with suppress(Error):  # the test is closing it already
            tab.goto("about:blank")
    context.close()


def wait_ready(page):
    """Wait until a served page has drawn its outputs. Fails if its notebook raised an error."""
    page.wait_for_selector("body[data-ready]", state="attached")
    errors = page.locator("[data-page-error]").all_inner_texts()
    assert not errors, f"{errors[0]} (see the server's .log)"
    return page


def visit(page, url):
    response = page.goto(url)
    assert response.ok, f"{url} answered {response.status}"
    return wait_ready(page)


def run_in_lab(page, lab, *cells, dark=False):
    """Run cells in a new notebook in JupyterLab. Returns a locator of the cells' output areas."""
    name = f"test-{secrets.token_hex(4)}"
    write_notebook(lab.folder / f"{name}.ipynb", *cells)
    page.goto(f"{lab.url}lab/workspaces/{name}/tree/{name}.ipynb?token={lab.token}")
    page.wait_for_function(
        "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === 'idle'"
    )
    theme = "JupyterLab Dark" if dark else "JupyterLab Light"
    if page.get_attribute("body", "data-jp-theme-name") != theme:
        page.evaluate("theme => { jupyterapp.commands.execute('apputils:change-theme', {theme}) }", theme)
        page.wait_for_selector(f"body[data-jp-theme-name='{theme}']", state="attached")
    page.wait_for_selector("#jupyterlab-splash", state="detached")
    page.evaluate("async () => { await jupyterapp.commands.execute('notebook:run-all-cells') }")
    errors = page.evaluate(
        """() => jupyterapp.shell.currentWidget.model.toJSON().cells.flatMap(cell => cell.outputs ?? [])
            .filter(output => output.output_type === 'error')
            .map(error => `${error.ename}: ${error.evalue}`)"""
    )
    assert not errors, errors[0]
    return page.locator(".jp-Notebook .jp-Cell-outputArea")
