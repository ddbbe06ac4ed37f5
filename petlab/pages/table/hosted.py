"""The table as a key opens it: what a tester, a spectator or the host may do, and what they tell the host."""

import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from petlab.display.templating import render
from petlab.engine import View
from petlab.engine.errors import IllegalMove, PetlabError
from petlab.engine.views import ALL, Seat
from petlab.pages.forms import Form
from petlab.pages.page import Page
from petlab.pages.table.attention import Confirmation
from petlab.pages.table.page import TablePage
from petlab.pages.window import Click, Window
from petlab.playtest import feedback
from petlab.playtest.database import StoreError
from petlab.playtest.links import holding
from petlab.playtest.match import StaleMove
from petlab.playtest.shared_game import SharedGame
from petlab.playtest.store import Store, Ticket
from petlab.playtest.store.records import read_account
from petlab.playtest.store.visitor_rows import tables_with_feedback
from petlab.playtest.visitor_file import write_visitor_file


def open_hosted_table(holder: Page, store: Store, ticket: Ticket) -> "HostedTablePage":
    """Open the table that `holder` gives way to. Its region is "table"."""
    return holder.open_inner("table", lambda window: HostedTablePage(window, holder, store, ticket))


class HostedTablePage(TablePage):
    """Shows what one key opens, and only that view ever leaves it. It takes over its holder's address."""

    template = "pages/table/hosted.html.j2"
    match: SharedGame

    def __init__(self, window: Window, holder: Page, store: Store, ticket: Ticket) -> None:
        self._holder, self._ticket = holder, ticket
        self._is_gone = False
        self._keys = {
            seat.seat: seat.key for seat in store.table(ticket.table).seats if seat.seat in ticket.seats
        }
        self._own_pace: float | None = None  # a tester's, who may not set the whole table's
        super().__init__(window, SharedGame(store, ticket.table))

    @property
    def home(self) -> str | None:
        return self._holder.home

    @property
    def has_lost_seat(self) -> bool:
        """Whether the host has deleted the table, freed this seat or moved its player."""
        return self._is_gone or any(
            self.match.table.seats[seat].key != key for seat, key in self._keys.items()
        )

    @property
    def may_see_all(self) -> bool:
        return self.match.table.winners is not None or self._is_hosts_own

    @property
    def own_pace(self) -> float:
        return self.pace if self._own_pace is None else self._own_pace

    @property
    def is_reading(self) -> bool:
        """Bots wait for someone who is reading or writing, unless other screens would wait too."""
        return self.is_only_screen and (super().is_reading or self._flagging is not None)

    @property
    def is_only_screen(self) -> bool:
        return self.match.table.screen_key is not None and self._ticket.seats == self.match.storage.people

    @property
    def _is_hosts_own(self) -> bool:
        # A host who takes a seat among testers is a player like them on this page.
        return self.is_only_screen and self.visit.is_host

    def seats_here(self) -> Sequence[int]:
        return self._ticket.seats

    def sit_down(self) -> None:
        super().sit_down()
        self._flagging: tuple[int, int] | None = None  # the turn and step that the open form will flag
        self._thanks = ""
        is_tester = bool(self.seats.people) and not self.is_only_screen
        self._surveying = is_tester and not feedback.has_answered(self.match, self.seats.people[0])

    def tick(self) -> bool:
        if super().tick():
            return True
        with suppress(StoreError):  # the page says so already
            if not self.match.store.has_table(self.match.id):
                self._is_gone = True
                self.close()
                self.redraw()
        return False

    def draw(self) -> str:
        if self.has_lost_seat:
            freed = "This seat is no longer yours. Scan the class's link again, or ask the host."
            why = "The host has deleted this table." if self._is_gone else freed
            return render("pages/table/no_table.html.j2", home=self.home, why=why)
        if not self.match.is_playable:
            reader: Seat = ALL if self.may_see_all else self.seats.viewer
            account = read_account(self.match.store, self.match.id, reader)
            shown = {"table": self.match.table, "account": account, "may_see_all": self.may_see_all}
            return render("pages/table/old_table.html.j2", home=self.home, notice=self.notice, **shown)
        return super().draw()

    def context(self, view: View) -> dict[str, Any]:
        table, usual = self.match.table, super().context(view)
        return usual | {
            "table": table,
            "may_play_again": self._is_hosts_own,
            "new_game": self.visit.link("play", game=table.game) if self._is_hosts_own else None,
            "is_published": self.visit.is_published,
            "has_feedback": self.visit.is_published and bool(tables_with_feedback(self.match.store)),
            "is_seated": bool(self.seats.people),
            "flagging": self._flagging is not None,
            "thanks": self._thanks,
            "surveying": self._surveying and view.outcome is not None,
            "answered": feedback.answers_of(self.match, self.seats.people[0]) if self._surveying else {},
            "moods": feedback.MOODS,
            "survey": feedback.SURVEY,
            "max_note": feedback.MAX_NOTE,
        }

    def before_act(self, click: Click) -> None:
        keys = [key for key in self._keys.values() if key]
        if any(self.match.store.find_ticket(key) != self._ticket for key in keys):
            self.match.refresh()
            raise PetlabError("This seat is no longer yours.")
        super().before_act(click)
        self._thanks = ""

    def say(self, words: str) -> None:
        """Show good news until the next click."""
        with self.changing():
            self._thanks = words

    def submit(self, seat: int, move: str, note: int | None, number: int) -> None:
        try:
            super().submit(seat, move, note, number)
        except IllegalMove as refusal:
            if refusal.rule in self.game.definition.rulebook:
                with suppress(StoreError):  # the player still needs to hear why
                    feedback.count_refusal(self.match, seat, str(refusal.rule), move)
            raise

    # What only some may do

    def change_pace(self, pace: float) -> None:
        if self.is_only_screen:
            super().change_pace(pace)
        else:
            self._own_pace = pace

    def act_open(self, click: Click) -> None:
        raise PetlabError("A saved game is opened on the play page.")

    def act_undo(self, click: Click) -> None:
        if not self._is_hosts_own:
            raise PetlabError("Only the host can take a move back.")
        seat, _ = self.match.last_persons_move()
        name, number = self.game.names[seat], self.steps

        def undo() -> None:
            if self.steps != number:
                raise StaleMove
            self.match.rewind()
            self._thanks = f"{name}'s last move was taken back."

        if seat == self.seats.viewer:
            undo()
        else:
            asked = f"The last move was {name}'s. Take it back, with all that has happened since?"
            self.attention.confirmation = Confirmation(asked, f"Yes, undo {name}'s move", undo)

    def act_again(self, click: Click) -> None:
        if self._is_hosts_own and self.game.outcome:
            super().act_again(click)
            self._holder.remember(key=self.match.table.screen_key)

    def act_link(self, click: Click) -> None:
        self.check_may_see_all()
        page, use = ("stepper", "step through it") if self.game.outcome else ("play", "play on from here")
        words = f"Whoever opens it can {use}. It holds the whole game, with every hidden card."
        self.window.offer_link(self.visit.link(page) + holding(self.match.record()), words)

    # Telling the host

    def act_flagging(self, click: Click) -> None:
        # The moment is the one at which the form was opened: play goes on while the note is typed.
        table = self.match.table
        self._flagging = None if self._flagging else (table.turn, table.steps)

    def act_flag(self, click: Click) -> None:
        if self.seats.people and self._flagging:
            note = click.fields.get("note", "")
            feedback.flag(self.match, self.seats.holder, click.value, note, self._flagging)
            self._flagging, self._thanks = None, "Flagged. Thank you!"
            if self.visit.is_published:
                self._thanks = "Flagged. When you are done, choose Download my feedback, under More."

    def act_surveying(self, click: Click) -> None:
        self._surveying = bool(self.seats.people) and not self._surveying

    def act_survey(self, click: Click) -> None:
        if self.seats.people:
            form = Form(feedback.Survey)
            form.take(click.fields)
            ratings = form.changes()
            comment = ratings.pop("comment", "")
            feedback.answer_survey(self.match, self.seats.people[0], ratings, comment)
            self._surveying, self._thanks = False, "Thank you! The host has your answers."
            if self.visit.is_published:
                self.act_feedback(click)

    def act_feedback(self, click: Click) -> None:
        """A published site has no host to tell, so the visitor carries the file."""
        if self.visit.is_published:
            name = f"feedback-{time.strftime('%Y-%m-%d-%H%M%S')}.json"
            self.window.download(name, write_visitor_file(self.match.store, self.match.id))
            self._thanks = f"Thank you! Send {name}, in your downloads, to whoever gave you this site."
