"""The play page: set a game up, then play it against bots or with friends on one screen."""

import time
from collections.abc import Mapping, Sequence

from petlab.display.templating import render
from petlab.engine.errors import PetlabError
from petlab.engine.game import Game
from petlab.games import game_names
from petlab.pages.table.guided import LINEUP, GuidedTablePage, is_guided
from petlab.pages.table.hosted import HostedTablePage, open_hosted_table
from petlab.pages.table.setup import SetupPage, offered_games
from petlab.pages.window import Click, Window
from petlab.playtest.guided import guided_game
from petlab.playtest.store import NO_SUCH_TABLE, Store, TableRow
from petlab.playtest.unfinished import UnfinishedGames

RECENT = 5


class PlayPage(SetupPage):
    """Reads `game`, `deck`, `scenario` and `guide` from the address, or the `key` of a game to go on with."""

    def __init__(
        self, window: Window, query: Mapping[str, str] | None = None, store: Store | None = None
    ) -> None:
        super().__init__(window)
        query = self.visit.query if query is None else query
        self._store = store or Store()
        self._offers_games = query.get("game") not in game_names()
        self.table: HostedTablePage | None = None
        with self.changing():
            try:
                if "key" in query:
                    self._resume(query["key"])
            finally:
                if self.table is None:
                    self.choose_from_link(query)
            if self.table is None and "scenario" in query:
                self.setup.start_from_scenario(query["scenario"])
            elif self.table is None and "guide" in query:
                self._start(guided_game(self.setup.definition), LINEUP)

    def draw(self) -> str:
        if self.table is not None:
            return self.region("table")
        self.definition = self.setup.definition
        return render(
            "pages/table/play.html.j2",
            self.definition,
            home=self.home,
            notice=self.notice,
            games=offered_games() if self._offers_games else [],
            recent=self._recent(),
            now=time.time(),
            **self.setup.context(),
        )

    def handle(self, click: Click) -> None:
        if self.table is None or click.region:  # or a double click on Start would deal twice
            super().handle(click)

    def act_start(self, click: Click) -> None:
        self._start(self.setup.deal(), self.setup.bots)

    def act_guide(self, click: Click) -> None:
        self._start(guided_game(self.setup.definition), LINEUP)

    def _start(self, game: Game, bots: Sequence[str | None]) -> None:
        table = self._store.open_table(game, bots, one_screen=True)
        self._go_to(table)
        if not self.visit.is_host:
            UnfinishedGames(self.visit).mark(table)

    def act_resume(self, click: Click) -> None:
        self._go_to(self._chosen(click))

    def act_discard(self, click: Click) -> None:
        self._store.delete_table(self._chosen(click).id)

    def _recent(self) -> list[TableRow]:
        return self._store.unfinished_on_one_screen(RECENT) if self.visit.is_host else []

    def _chosen(self, click: Click) -> TableRow:
        for table in self._recent():
            if str(table.id) == click.value:
                return table
        raise PetlabError(NO_SUCH_TABLE)

    def _go_to(self, table: TableRow) -> None:
        self.remember(key=table.screen_key)
        self._resume(str(table.screen_key))

    def _resume(self, key: str) -> None:
        store, ticket = self._store, self._store.ticket(key)
        if ticket.seats and is_guided(store.table(ticket.table)):
            self.table = self.open_inner(
                "table", lambda window: GuidedTablePage(window, self, store, ticket, self._set_up_anew)
            )
        else:
            self.table = open_hosted_table(self, store, ticket)

    def _set_up_anew(self, game: str) -> None:
        with self.changing():
            self.close_inner("table")
            self.table = None
            self.choose(game)
            self.remember(game=game)
