"""The home page: every game, and every dashboard that describes itself."""

import json
from typing import Any

from petlab.display.templating import render
from petlab.games import find_game, game_names
from petlab.playtest import shipped, visit
from petlab.widgets.page import Page


class Home(Page):
    def __init__(self) -> None:
        super().__init__()
        self.redraw()

    def draw(self) -> str:
        tools: list[dict[str, Any]] = []
        lessons: list[dict[str, Any]] = []
        for page, path in shipped.pages().items():
            about = json.loads(path.read_text("utf-8"))["metadata"].get("petlab", {})
            if "blurb" in about and visit.can_open(page):
                (lessons if page.startswith(shipped.LESSONS) else tools).append({"page": page, **about})
        games = [find_game(name) for name in game_names()]
        return render("home.html.j2", games=games, tools=tools, lessons=lessons, link=visit.link)
