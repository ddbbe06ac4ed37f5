"""Where a tester's link leads: it asks for a name once, and then shows the table."""

from collections.abc import Mapping
from typing import Any

from petlab.display.templating import render
from petlab.engine.errors import PetlabError
from petlab.engine.game import MAX_NAME
from petlab.engine.words import LETTERS
from petlab.pages.page import Page
from petlab.pages.table.hosted import HostedTablePage, open_hosted_table
from petlab.pages.window import Click, Window
from petlab.playtest.shared_game import SharedGame, join_class
from petlab.playtest.store import NO_SUCH_TABLE, Store, Ticket, checked_name, seat_rows
from petlab.playtest.store.seat_rows import TakenSeat

MOST_OFFERED = 6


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
        self._own_seats: list[TakenSeat] = []  # where this browser sits already
        self._namesake = ""  # a name that the class has, and that the visitor has been told of
        self.table: HostedTablePage | None = None
        with self.changing():
            if not self._key:
                raise PetlabError("This page needs the link to a table. Ask the host for yours.")
            self._open()

    def draw(self) -> str:
        if self.table is not None:
            return self.region("table")
        shown: dict[str, Any] = {"own_seats": self._own_seats, "notice": self.notice, "home": self.home}
        if self.definition is None:
            return render("pages/table/closed_link.html.j2", **shown)
        shown |= {"label": self._label, "seat": self._seat, "max_name": MAX_NAME}
        shown |= {"name": self._name, "look": self._look}
        return render("pages/table/join.html.j2", self.definition, **shown)

    def inner_changed(self) -> None:
        """A key goes with its player, so when the host moves them it opens their new seat."""
        left = self.table
        if left and left.has_lost_seat and (ticket := self._store.find_ticket(self._key)):
            self.table = None
            with self.changing():
                self._enter(ticket).say(f"The host has moved you to table {ticket.table}.")
        super().inner_changed()

    def before_act(self, click: Click) -> None:
        looks = self.definition.looks if self.definition else None
        if looks and click.fields.get("look") in looks.words:
            self._look = click.fields["look"]

    def act_look(self, click: Click) -> None:
        """The look has been taken, and its picture is drawn."""

    def act_join(self, click: Click) -> None:
        if self.table is not None or self.definition is None:
            return
        name = checked_name(click.fields.get("name", ""))
        if link := self._store.find_class(self._key):
            self._check_namesake(link.id, name)
            self._go_to(join_class(self._store, link.id, name, self.visit.owner, self._look))
        else:
            ticket = self._store.ticket(self._key)
            SharedGame(self._store, ticket.table).arrive(ticket.seats[0], name, self.visit.owner, self._look)
            self._enter(ticket)

    def act_return(self, click: Click) -> None:
        for offered in self._own_seats if self.table is None else ():
            if click.value == f"{offered.table}:{offered.seat}":
                self._own_seats = [other for other in self._own_seats if other != offered]
                self._go_to(offered.key)

    def _open(self) -> None:
        own_seats = seat_rows.seats_of(self._store, self.visit.owner)
        if link := self._store.find_class(self._key):
            self.definition, self._label = self._store.deal_for_class(link.id)[0].definition, link.label
            self._own_seats = [seat for seat in own_seats if seat.class_id == link.id][:MOST_OFFERED]
            return
        if (ticket := self._store.find_ticket(self._key)) is None:
            self._own_seats = own_seats[:MOST_OFFERED]  # the host may have closed the class link
            raise PetlabError(NO_SUCH_TABLE)
        table = self._store.table(ticket.table)
        is_new = not all(table.seats[seat].arrived for seat in ticket.seats)
        if is_new and (shared := SharedGame(self._store, table.id)).is_playable:
            game, seat = shared.game, ticket.seats[0]
            self.definition, self._label, self._seat = game.definition, table.label, seat
            self._name = "" if game.names[seat] == LETTERS[seat] else game.names[seat]
            self._look = looks.chosen(game.options, seat) if (looks := game.definition.looks) else ""
        else:
            self._enter(ticket)

    def _check_namesake(self, class_id: int, name: str) -> None:
        """A scanner app may open a new browser each time. A name alone must not open a seat's cards."""
        for seat in seat_rows.seats_in_class(self._store, class_id):
            if seat.name.casefold() == name.casefold() != self._namesake:
                self._namesake = name.casefold()
                raise PetlabError(
                    f"{seat.name} sits at table {seat.table} already. If that is you, go back to that page, "
                    "or ask the host for your seat's link. If not, choose Sit down again."
                )

    def _go_to(self, key: str) -> None:
        self._enter(self._store.ticket(key))
        self._key = key
        self.remember(key=key)

    def _enter(self, ticket: Ticket) -> HostedTablePage:
        self.table = open_hosted_table(self, self._store, ticket)
        return self.table
