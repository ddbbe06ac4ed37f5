"""What the play page costs, in real Voila and Chromium: python -m tests.benchmarks.pages"""

import statistics
import tempfile
import time
from random import Random

from playwright.sync_api import sync_playwright

from petlab.games import game_names
from tests.browser import pages
from tests.servers import Server, wait_until

CLICKS = 30

# From the click to the first frame after the page has changed.
TIMED_CLICK = """move => new Promise(resolve => {
    const start = performance.now();
    const changed = new MutationObserver(() => {
        changed.disconnect();
        requestAnimationFrame(() => resolve(performance.now() - start));
    });
    changed.observe(document.querySelector('.petlab'), {subtree: true, childList: true, attributes: true});
    move.dispatchEvent(new MouseEvent('click', {bubbles: true}));
})"""


def timed_clicks(page, most=CLICKS):
    """Play at a table, and return each click's milliseconds."""
    rng, clicks = Random(1), []
    page.locator("[name=pace]").select_option(label="steady")  # the usual pace, with its film
    while len(clicks) < most:
        while not page.locator(".pl-fit:has(.pl-asking) [data-move], [data-over]").count():
            page.evaluate("document.querySelector('[data-act=skip], [data-act=go_on]')?.click()")
            page.wait_for_timeout(100)
        page.wait_for_timeout(300)
        if page.locator("[data-over]").count():
            break
        if moves := page.locator("[data-move]").element_handles():
            clicks.append(page.evaluate(TIMED_CLICK, rng.choice(moves)))
    return clicks


def measure(browser, server, name):
    page = pages.watched_page(browser, [])  # a new context, so nothing is cached
    start = time.perf_counter()
    pages.visit(page, f"{server.url}play?game={name}")
    page.wait_for_selector("[data-act=start]")
    ready = time.perf_counter() - start
    page.click("[data-act=start]")
    clicks = timed_clicks(page)
    memory = max(kernel.memory_info().rss for kernel in server.kernels()) / 10**6
    pages.leave(page)
    wait_until(lambda: not server.kernels(), "the kernel to end")
    redrawn = f"{statistics.median(clicks):.0f} ms | {max(clicks):.0f} ms"
    return f"| {name} | {ready:.1f} s | {redrawn} | {memory:.0f} MB |"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as data, Server(data=data) as server, sync_playwright() as playwright:
        browser = pages.launch(playwright)
        print("| Game | Page ready | Click redrawn, median | Slowest | Kernel |\n|---|--:|--:|--:|--:|")
        for name in game_names():
            print(measure(browser, server, name), flush=True)
