"""The stepper as a dashboard: it also picks the game, and the position to look at."""

import secrets
from typing import Any

from petlab.bots.choosing import usual_bot
from petlab.bots.seating import play_out
from petlab.engine import GameDefinition
from petlab.engine.game import Game
from petlab.engine.typed import read_position, write_position
from petlab.engine.views import ALL, Seat
from petlab.games import find_game, game_names
from petlab.games.starting import new_game, scenario
from petlab.pages.stepper.page import StepperPage
from petlab.pages.window import Click, Window

BOT_GAME = "bot-game"


class ExplorerPage(StepperPage):
    template = "pages/stepper/explorer.html.j2"

    def __init__(self, window: Window) -> None:
        query = window.visit.query
        definition = find_game(query.get("game") or game_names()[0])
        self._shown = self._typed = ""
        super().__init__(window, new_game(definition, seed=0))
        with self.changing():
            self._show(definition, query.get("scenario"))

    def load(self, game: Any, seat: Seat = ALL) -> None:
        super().load(game, seat)
        position = self.game.start.position
        self._shown, self._typed = "", write_position(position) if position else ""

    def context(self) -> dict[str, Any]:
        assert self.definition is not None
        scenarios = {named.name: named for named in self.definition.scenarios}
        starts = {name: named.title for name, named in scenarios.items()} | {
            BOT_GAME: "A whole game between bots"
        }
        return {
            "games": {name: find_game(name).title for name in game_names()},
            "starts": starts if self._shown else {"": "Your own"} | starts,
            "shown": self._shown,
            "story": scenarios[self._shown].story if self._shown in scenarios else "",
            "typed": self._typed,
            "position_parts": self.definition.position.model_fields if self.definition.arrange else {},
        }

    def act_game(self, click: Click) -> None:
        self._show(find_game(click.value), None)

    def act_start(self, click: Click) -> None:
        if self.definition and click.value:
            self._show(self.definition, click.value)

    def act_describe(self, click: Click) -> None:
        if self.definition:
            self._typed = click.fields.get("position", "")
            self.load(scenario(self.definition, **read_position(self.definition.position, self._typed)))

    def _show(self, definition: GameDefinition, start: str | None) -> None:
        start = start or (definition.scenarios[0].name if definition.scenarios else BOT_GAME)
        self.load(_started(definition, start))
        self._shown = start
        self.remember(game=definition.name, scenario=start)


def _started(definition: GameDefinition, start: str) -> Game:
    if start == BOT_GAME:
        return play_out(new_game(definition, seed=secrets.randbelow(10**6)), usual_bot(definition))
    return scenario(definition, start, played=True)
