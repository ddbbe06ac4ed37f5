"""The home page: every game, the visitor's own work, and every dashboard that describes itself."""

import json
from typing import Any

from petlab.display.templating import render
from petlab.games import find_game, game_names
from petlab.pages.home.my_work import MyWorkPage
from petlab.pages.page import Page
from petlab.pages.window import Window
from petlab.playtest import shipped


class HomePage(Page):
    template = "pages/home/home.html.j2"

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self.my_work = self.open_inner("work", MyWorkPage)
        self.redraw()

    def draw(self) -> str:
        tools: list[dict[str, Any]] = []
        lessons: list[dict[str, Any]] = []
        for page, path in shipped.pages().items():
            about = json.loads(path.read_text("utf-8"))["metadata"].get("petlab", {})
            if "blurb" in about and self.visit.can_open(page):
                (lessons if page.startswith(shipped.LESSONS) else tools).append({"page": page, **about})
        games = [find_game(name) for name in game_names()]
        return render(
            self.template,
            games=games,
            tools=tools,
            lessons=lessons,
            link=self.visit.link,
            can_open=self.visit.can_open,
            is_guest=not self.visit.is_host,
            my_work=self.region("work"),
            **self.context(),
        )

    def context(self) -> dict[str, Any]:
        """More names for the page's template."""
        return {}
