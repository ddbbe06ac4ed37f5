"""Served pages in a real browser."""

import asyncio
import threading
from contextlib import contextmanager, suppress

from playwright.sync_api import expect

from tests.browser.pages import visit, wait_ready
from tests.servers import free_port, wait_until, write_notebook

COUNTER = """
import ipywidgets
from petlab.playtest import visit

def count(button):
    button.description = str(int(button.description) + 1)
    1 / 0

button = ipywidgets.Button(description=visit.query().get("start", "0"))
button.on_click(count)
link = ipywidgets.HTML(f'<a href="{visit.link("counter", start=7)}">Onward</a>')
ipywidgets.VBox([button, link])
"""


def follow_link_and_count(page):
    page.get_by_role("link", name="Onward").click()
    page.get_by_role("button", name="7", exact=True).click()
    expect(page.locator(".widget-button")).to_have_text("8")


def test_a_page_works_and_its_kernel_ends_with_its_tab(scratchpad, new_page):
    before = set(scratchpad.kernels())
    prose = {"cell_type": "markdown", "metadata": {}, "source": "Add $x^2$."}
    page = visit(new_page(width=390), scratchpad.add(prose, COUNTER, name="counter", title="Count <up>"))
    expect(page.locator(".petlab-prose mjx-container")).to_be_visible()
    assert page.title() == "Count <up> · petlab"
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(246, 241, 231)"
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    (first,) = set(scratchpad.kernels()) - before

    follow_link_and_count(page)
    wait_until(lambda: "ZeroDivisionError" in scratchpad.log, "the callback's error to be logged")
    wait_until(lambda: first not in scratchpad.kernels(), "the first page's kernel to end", timeout=30)
    page.close(run_before_unload=True)
    wait_until(lambda: set(scratchpad.kernels()) <= before, "the closed tab's kernel to end", timeout=30)


def test_a_lost_kernel_shows_a_banner(scratchpad, page):
    before = set(scratchpad.kernels())
    visit(page, scratchpad.add(COUNTER))
    banner = page.locator("#petlab-lost")
    page.wait_for_event("requestfinished", lambda request: "/api/kernels/" in request.url)
    expect(banner).to_be_hidden()
    (kernel,) = set(scratchpad.kernels()) - before
    kernel.kill()
    with page.expect_navigation():
        banner.get_by_role("button", name="Reload").click()
    wait_ready(page).get_by_role("button", name="0", exact=True).click()
    expect(page.locator(".widget-button")).to_have_text("1")


@contextmanager
def proxy(port, upstream):
    """Pass connections on from one port to another."""

    async def pour(reader, writer):
        with suppress(ConnectionError):
            while chunk := await reader.read(65536):
                writer.write(chunk)
        writer.close()

    async def connect(reader, writer):
        with suppress(ConnectionError, asyncio.CancelledError):
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", upstream)
            await asyncio.gather(pour(reader, far_writer), pour(far_reader, writer))
        writer.close()

    async def run():
        server = await asyncio.start_server(connect, "127.0.0.1", port)
        await asyncio.to_thread(done.wait)
        server.close()

    done = threading.Event()
    thread = threading.Thread(target=lambda: asyncio.run(run()))
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def test_a_tester_behind_a_proxy_outlives_a_restart(start_server, page, tmp_path):
    for name in ("home", "counter"):
        write_notebook(tmp_path / f"dashboards/{name}.ipynb", COUNTER, petlab={"guests": True})
    front, back = free_port(), free_port()
    public = f"http://localhost:{front}/club/petlab/"
    flags = "--pages", tmp_path, "--base-url", "/club/petlab", "--public-url", public
    with proxy(front, back):
        server = start_server(*flags, port=back)
        link = f"{public}?token={server.keys['guest']}"
        assert link in server.log
        follow_link_and_count(visit(page, link))
        assert page.url == f"{public}counter?start=7"

        server.stop()
        expect(page.locator("#petlab-lost")).to_be_visible()
        start_server(*flags, port=back)
        page.get_by_role("button", name="Reload").click()
        expect(page.locator(".widget-button")).to_have_text("7")
