"""Where a tester's link leads: it asks for a name once, and then shows the table."""

from collections.abc import Mapping

from petlab.display.templating import render
from petlab.engine.errors import PetlabError
from petlab.engine.game import MAX_NAME
from petlab.engine.words import LETTERS
from petlab.pages.page import Page
from petlab.pages.table.hosted import HostedTablePage, open_hosted_table
from petlab.pages.window import Click, Window
from petlab.playtest.shared_game import SharedGame, join_class
from petlab.playtest.store import Store, Ticket


class JoinPage(Page):
    """Reads `key` from the address: a seat's, a spectator's or a class's."""

    def __init__(
        self, window: Window, query: Mapping[str, str] | None = None, store: Store | None = None
    ) -> None:
        super().__init__(window)
        self._key = (self.visit.query if query is None else query).get("key", "")
        self._store = store or Store()
        self._label = ""
        self._seat: int | None = None
        self._name = self._look = ""  # as a saved game or the host left them
        self.table: HostedTablePage | None = None
        with self.changing():
            if not self._key:
                raise PetlabError("This page needs the link to a table. Ask the host for yours.")
            if link := self._store.find_class(self._key):
                self.definition = self._store.deal_for_class(link.id)[0].definition
                self._label = link.label
                return
            ticket = self._store.ticket(self._key)
            table = self._store.table(ticket.table)
            is_new = not all(table.seats[seat].arrived for seat in ticket.seats)
            if is_new and (shared := SharedGame(self._store, table.id)).is_playable:
                game, seat = shared.game, ticket.seats[0]
                self.definition, self._label, self._seat = game.definition, table.label, seat
                self._name = "" if game.names[seat] == LETTERS[seat] else game.names[seat]
                self._look = looks.chosen(game.options, seat) if (looks := game.definition.looks) else ""
            else:
                self._enter(ticket)

    def draw(self) -> str:
        if self.table is not None:
            return self.region("table")
        if self.definition is None:
            return render("pages/table/no_table.html.j2", home=self.home, why=self.notice)
        shown = {"label": self._label, "seat": self._seat, "max_name": MAX_NAME}
        shown |= {"name": self._name, "look": self._look}
        return render("pages/table/join.html.j2", self.definition, notice=self.notice, **shown)

    def before_act(self, click: Click) -> None:
        looks = self.definition.looks if self.definition else None
        if looks and click.fields.get("look") in looks.words:
            self._look = click.fields["look"]

    def act_look(self, click: Click) -> None:
        """The look has been taken, and its picture is drawn."""

    def act_join(self, click: Click) -> None:
        if self.table is not None or self.definition is None:
            return
        name = click.fields.get("name", "")
        if link := self._store.find_class(self._key):
            self._key = join_class(self._store, link.id, name, self._look)
            self.remember(key=self._key)
            self._enter(self._store.ticket(self._key))
        else:
            ticket = self._store.ticket(self._key)
            SharedGame(self._store, ticket.table).arrive(ticket.seats[0], name, self._look)
            self._enter(ticket)

    def _enter(self, ticket: Ticket) -> None:
        self.table = open_hosted_table(self, self._store, ticket)
