"""What a published site costs its visitor, in Chromium, on loopback, with nothing cached.

    python -m tests.benchmarks.site [--folder SITE] [--clicks 30]

It builds a site without tours, unless it is given one. The exit status is 1 if a limit is passed.
"""

import argparse
import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from petlab.games import BUILT_IN
from petlab.publish.site import publish
from tests.benchmarks.pages import CLICKS, TIMED_CLICK, timed_clicks
from tests.browser import pages
from tests.sites import SUBFOLDER, file_server

HOME_SECONDS, READY_SECONDS, MEGABYTES, CLICK_MS, STILL_MS = 1, 8, 12, 150, 250
PATIENCE = 600_000  # milliseconds, so that a busy machine gives figures too
BUSY_MS = 5000  # how long a bot or a batch is watched

# The longest wait between two frames. While there is none, the page can neither scroll nor take a click.
LONGEST_STILL = """span => new Promise(resolve => {
    let [start, last, longest] = [performance.now(), performance.now(), 0];
    requestAnimationFrame(function frame() {
        const now = performance.now();
        [last, longest] = [now, Math.max(longest, now - last)];
        now - start < span ? requestAnimationFrame(frame) : resolve(longest);
    });
})"""


class Visitor:
    """A browser that has never seen the site. `over` collects what passed its limit."""

    def __init__(self, browser, server, over, **options):
        self.page = pages.watched_page(browser, over, **options)
        self.page.set_default_timeout(PATIENCE)
        self._server, self._over = server, over

    def __enter__(self):
        return self

    def __exit__(self, *error):
        pages.leave(self.page)

    def open(self, address, selector):
        """Seconds until that shows, and the megabytes that were sent by then."""
        self._server.sent.clear()
        start = time.perf_counter()
        self.page.goto(self._server.url + address)
        self.page.wait_for_selector(selector)
        return time.perf_counter() - start, self.megabytes()

    def megabytes(self):
        return sum(dict(self._server.sent).values()) / 10**6

    def within(self, what, value, limit, unit):
        said = f"{value:,.0f} {unit}" if unit == "ms" else f"{value:.1f} {unit}"
        if value > limit:
            self._over.append(f"{what}: {said}, and the limit is {limit} {unit}.")
        return said


def home(visitor):
    seconds, size = visitor.open("", ".hm-game")
    return (
        f"The home page shows after {visitor.within('Home', seconds, HOME_SECONDS, 's')} and {size:.1f} MB."
    )


def game(visitor, name, most):
    # The copy for use offline is fetched once the game is ready, and would race the count.
    visitor.page.add_init_script("delete Navigator.prototype.serviceWorker")
    seconds, size = visitor.open(f"play.html?game={name}", "[data-act=start]")
    visitor.page.click("[data-act=start]")
    clicks = timed_clicks(visitor.page, most)
    cells = [
        visitor.within(f"{name}, ready", seconds, READY_SECONDS, "s"),
        visitor.within(f"{name}, download", size, MEGABYTES, "MB"),
        visitor.within(f"{name}, click", statistics.median(clicks), CLICK_MS, "ms"),
        f"{max(clicks):,.0f} ms",
    ]
    return f"| {name} | {' | '.join(cells)} |"


def thinking_bots(visitor):
    page = visitor.page
    visitor.open("play.html?game=petz&players=2", "[data-act=start]")
    for seat in (0, 1):
        page.select_option(f"[name=seat-{seat}]", "search")
    page.wait_for_selector("[name=name-0]", state="detached")
    page.click("[data-act=start]")
    page.wait_for_selector(".pl-fit")
    still = visitor.within("Thinking bots", page.evaluate(LONGEST_STILL, BUSY_MS), STILL_MS, "ms")
    return f"While thinking bots play Dungeon Petz, the longest wait for a frame is {still}."


def batch(visitor):
    page = visitor.page
    visitor.open("balance.html?game=petopolis", "[data-act=run]")
    page.select_option("[name=until_settled]", "false")
    page.click("[data-act=run]")
    page.wait_for_selector(".js-plotly-plot")
    still = visitor.within("A batch", page.evaluate(LONGEST_STILL, BUSY_MS), STILL_MS, "ms")
    start = time.perf_counter()
    page.evaluate(TIMED_CLICK, page.query_selector("[data-act=cancel]"))
    page.wait_for_selector("[data-state=stopped]")
    return (
        f"While the balance lab plays Petopolis, it is {still}, and Cancel takes "
        f"{time.perf_counter() - start:.1f} s. The lab has then cost {visitor.megabytes():.1f} MB."
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--folder", type=Path)
    parser.add_argument("--clicks", type=int, default=CLICKS)
    asked, over = parser.parse_args(), []
    with tempfile.TemporaryDirectory() as root:
        folder = Path(root, SUBFOLDER)
        if asked.folder:
            shutil.copytree(asked.folder, folder)
        else:
            publish(folder, tour_files=[])
        sizes = [path.stat().st_size for path in folder.rglob("*") if path.is_file()]
        print(f"The folder has {len(sizes)} files and {sum(sizes) / 10**6:.0f} MB.")
        with file_server(root) as server, sync_playwright() as playwright:
            browser = pages.launch(playwright)

            def report(measure, *details, **options):
                with Visitor(browser, server, over, **options) as visitor:
                    print(measure(visitor, *details), flush=True)

            report(home, java_script_enabled=False)  # so with no Python either
            print("\n| Game | Ready | Download | Click redrawn, median | Slowest |\n|---|--:|--:|--:|--:|")
            for name in BUILT_IN:
                report(game, name, asked.clicks)
            print()
            report(thinking_bots)
            report(batch)
    sys.exit("\n".join(over) or None)


if __name__ == "__main__":
    main()
