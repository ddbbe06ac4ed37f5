"""The stepper as a dashboard: it also picks the game and the position, and follows its address."""

import secrets
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from petlab.analysis.branches import Branches
from petlab.bots.choosing import usual_bot
from petlab.bots.seating import play_out
from petlab.engine import GameDefinition, SetupError
from petlab.engine.errors import whole
from petlab.engine.game import MAX_SEED
from petlab.engine.views import ALL, Seat
from petlab.games import find_game, game_names
from petlab.games.starting import new_game, scenario
from petlab.pages.stepper.page import StepperPage
from petlab.pages.stepper.reading import AS_SHOWN
from petlab.pages.stepper.tabs import TABS
from petlab.pages.window import Click, Window

BOT_GAME = "bot-game"


class ExplorerPage(StepperPage):
    template = "pages/stepper/explorer.html.j2"

    def __init__(self, window: Window) -> None:
        query = window.visit.query
        definition = find_game(query.get("game") or game_names()[0])
        super().__init__(window, new_game(definition, seed=0))
        with self.changing():
            if self.reopen(self._restore) and self.piece:
                self._title = self.piece.title
            else:
                self._show(definition, query.get("scenario"), query.get("seed"))
            self._go_to(query)

    def _open(self, place: Branches, seat: Seat = AS_SHOWN) -> None:
        super()._open(place, seat)
        self._shown = ""

    def _show(self, definition: GameDefinition, start: str | None, seed: str | None = None) -> None:
        start = start or (definition.scenarios[0].name if definition.scenarios else BOT_GAME)
        if start == BOT_GAME:
            number = whole(seed, "The seed", 0, MAX_SEED) if seed else secrets.randbelow(10**6)
            self.load(play_out(new_game(definition, seed=number), usual_bot(definition)))
        else:
            self.load(scenario(definition, start, played=True))
        self._shown, self._title = start, self._starts()[start]

    def _starts(self) -> dict[str, str]:
        named = self._place.timeline.game.definition.scenarios
        return {one.name: one.title for one in named} | {BOT_GAME: "A whole game between bots"}

    def address(self) -> dict[str, object]:
        game = self._place.timeline.game
        return {
            "game": game.definition.name,
            "scenario": self._shown or None,
            "seed": game.seed if self._shown == BOT_GAME else None,
            "seat": None if self._seat == ALL else "spectator" if self._seat is None else self._seat,
            "step": None if self.index == self._place.timeline.frame_after(0) else self.index,
            "beside": self._beside,
            "tab": None if self._tab == "chain" else self._tab,
        }

    def _go_to(self, query: Mapping[str, str]) -> None:
        """A part of the address that no longer fits is passed over."""
        if query.get("scenario") in self._starts():
            self._shown = query["scenario"]
        self._tab = query["tab"] if query.get("tab") in TABS else self._tab
        if "seat" in query:
            self._seat = None  # a seat that is not there must not open every card
            self.seat = self._seat_named(query["seat"])
        with suppress(SetupError):
            self._beside = self._place.checked(query.get("beside"))
        with suppress(SetupError):
            self.index = whole(query.get("step"), "The step", 0, self.last)

    def context(self) -> dict[str, Any]:
        scenarios = {named.name: named for named in self._place.timeline.game.definition.scenarios}
        has_story = self._shown in scenarios and self._seat == ALL  # it tells what each seat holds
        return super().context() | {
            "games": {name: find_game(name).title for name in game_names()},
            "starts": self._starts() if self._shown else {"": "Your own"} | self._starts(),
            "shown": self._shown,
            "story": scenarios[self._shown].story if has_story else "",
        }

    def act_game(self, click: Click) -> None:
        self._show(find_game(click.value), None)

    def act_start(self, click: Click) -> None:
        if self.definition and click.value:
            self._show(self.definition, click.value)
