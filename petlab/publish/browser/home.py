"""The home page, with what only a site has: a designer's decks, tours to read, and its limits."""

from typing import Any

from petlab.games import find_game
from petlab.pages.home.page import HomePage
from petlab.pages.window import Window
from petlab.publish.browser.contents import Contents


class SiteHomePage(HomePage):
    template = "publish/browser/home.html.j2"

    def __init__(self, window: Window, contents: Contents) -> None:
        self._contents = contents
        super().__init__(window)

    def context(self) -> dict[str, Any]:
        return super().context() | {"site": self._contents, "find_game": find_game}
