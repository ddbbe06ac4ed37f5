"""What most visitors do first, acted out while a site is built. What this needs is loaded at the start."""

import json
from pathlib import Path

from petlab.display.templating import environment
from petlab.engine.errors import PetlabError
from petlab.games import find_game, game_names
from petlab.pages.page import FAULT
from petlab.publish.browser.tab import ProblemPage, Tab


def first_visit() -> tuple[dict[str, str], list[Path]]:
    """Open the home page, and start each game. Returns the home page, and the games' folders of templates."""
    tab = Tab()
    home = json.loads(_open(tab, "home", "")[0][0])["drawn"]
    games = [find_game(name) for name in game_names()]
    for game in games:
        _open(tab, "play", f"game={game.name}")
        tab.take(json.dumps({"act": "start"}))
        if tab.page and (words := tab.page.notice or (FAULT in tab.page.html and FAULT)):
            raise PetlabError(f"{game.title}: {words}")
        environment(game).get_template("ending.html.j2")
    return home, [game.folder / "templates" for game in games if game.folder]


def _open(tab: Tab, page: str, query: str) -> list[tuple[str, list[bytes]]]:
    messages = tab.take(json.dumps({"open": page, "query": query, "fragment": ""}))
    if isinstance(tab.page, ProblemPage):
        raise PetlabError(f"Its {page} page says: {tab.page.words}")
    return messages
