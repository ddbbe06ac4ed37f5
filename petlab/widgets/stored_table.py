"""A table whose game lives in the store: a tester's seat, a spectator's place, or a game on one screen."""

import asyncio
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from petlab.display.templating import render
from petlab.engine import View
from petlab.engine.errors import IllegalMove, PetlabError
from petlab.engine.game import Game
from petlab.engine.views import ALL, Seat
from petlab.playtest import feedback, visit
from petlab.playtest.database import StoreError
from petlab.playtest.shared_game import SharedGame
from petlab.playtest.store import Store, Ticket
from petlab.playtest.store.records import read_account
from petlab.widgets.page import whole_number
from petlab.widgets.screen import Click
from petlab.widgets.seated_table import SeatedTable, chosen_pace, pace_choices

POLL = 0.1  # seconds between looks at the store
POLL_AFTER_TROUBLE = 3.0


class StoredTable(SeatedTable):
    """Shows what one key opens. Only that view is ever put in a widget."""

    template = "stored_table.html.j2"

    _asked: tuple[object, float]  # the state that is shown, and since when
    _flagging: tuple[int, int] | None  # the turn and step that the open form will flag
    _surveying: bool
    _had_trouble: bool

    def __init__(self, store: Store, ticket: Ticket) -> None:
        super().__init__()
        self._store = store
        self._is_closed = False
        self._open(ticket)
        self.redraw()
        self._poll_later(0)

    @property
    def game(self) -> Game:
        return self.shared.game

    @property
    def may_see_all(self) -> bool:
        return self.shared.table.winners is not None or self._is_hosts_own

    @property
    def _is_hosts_own(self) -> bool:
        # A host who takes a seat among testers is a player like them on this page.
        return self._on_one_screen and visit.is_host()

    def number(self, view: View) -> int:
        return self.shared.number(view.seat)

    def submit(self, seat: int, move: str, note: int | None, number: int) -> None:
        seconds = time.monotonic() - self._asked[1] if note is None else note / 1000
        try:
            self.shared.play(seat, move, number, note, seconds)
        except IllegalMove as refusal:
            if refusal.rule in self.game.definition.rulebook:
                with suppress(StoreError):  # the player still needs to hear why
                    feedback.count_refusal(self.shared, seat, str(refusal.rule), move)
            raise
        finally:
            self.hand_over()

    def take_back(self, seat: int, number: int) -> None:
        self.shared.take_back(seat, number)

    def standing_orders(self, seat: int) -> Sequence[str]:
        return self.shared.table.seats[seat].always

    def always_use(self, seat: int, card: str, wanted: bool) -> None:
        self.shared.always_use(seat, card, wanted)

    def is_live(self, view: View) -> bool:
        return not isinstance(view.seat, int) or not self.shared.table.seats[view.seat].bot

    def draw(self) -> str:
        if self._is_gone:
            return render("no_table.html.j2", home=self.home, why="The host has deleted this table.")
        if not self.shared.is_playable:
            reader: Seat = ALL if self.may_see_all else self._viewer
            account = read_account(self._store, self.shared.id, reader)
            shown = {"table": self.shared.table, "account": account, "may_see_all": self.may_see_all}
            return render("old_table.html.j2", home=self.home, notice=self.notice, **shown)
        return super().draw()

    def context(self, view: View) -> dict[str, Any]:
        table = self.shared.table
        if self._asked[0] != (asked := (view.seat, self.number(view))):
            self._asked = asked, time.monotonic()
        return super().context(view) | {
            "table": table,
            "pace": table.pace,
            "paces": pace_choices(table.pace) if self._on_one_screen else {},
            "divergence": None,
            "may_play_again": self._is_hosts_own,
            "new_game": visit.link("play", game=table.game) if self._is_hosts_own else None,
            "is_seated": bool(self._people),
            "is_live": self.is_live(view),
            "flagging": self._flagging is not None,
            "thanks": self._thanks,
            "surveying": self._surveying and view.outcome is not None,
            "moods": feedback.MOODS,
            "survey": feedback.SURVEY,
            "max_note": feedback.MAX_NOTE,
        }

    def handle(self, click: Click) -> None:
        self._thanks = ""
        super().handle(click)

    def poll(self) -> bool:
        """Catch up with the other pages, and let bots move if it is time. False if that failed."""
        with self._lock:
            try:
                # Others' moves are drawn before any bot starts to think.
                changed = self.shared.refresh() or (not self._is_paused and self.shared.let_bots_move())
                if not changed and not self._had_trouble:
                    return True
                trouble = None
            except Exception as error:
                trouble = error
            with self.changing():
                if self._had_trouble or self._has_moved_on():
                    self.notice = ""
                self._had_trouble = trouble is not None
                if trouble is not None:
                    self._is_gone = not self._store.rows("SELECT 1 FROM tables WHERE id = ?", self.shared.id)
                    raise trouble
                if self.shared.is_playable:
                    self.hand_over()
            return trouble is None

    def close(self) -> None:
        self._is_closed = True
        super().close()

    def act_pace(self, click: Click) -> None:
        if self._on_one_screen:
            self.shared.set_pace(chosen_pace(click.value, self.shared.table.pace))

    def act_save(self, click: Click) -> None:
        self._check_may_see_all()
        table = self.shared.table
        self.screen.download(f"{table.game}-table-{table.id}.json", self.shared.saved())

    def act_undo(self, click: Click) -> None:
        if not self._is_hosts_own:
            raise PetlabError("Only the host can take a move back.")
        self.shared.rewind()
        self.forget_drawings()
        self.hand_over()

    def act_again(self, click: Click) -> None:
        if self._is_hosts_own and self.game.outcome:
            old = self.shared.table
            game = Game(self.game.variant, None, self.game.start.position, self.game.names)
            bots = [None if seat.is_person else seat.bot for seat in old.seats]
            table = self._store.open_table(game, bots, one_screen=True, pace=old.pace)
            self._open(self._store.ticket(str(table.screen_key)))
            self.remember(visit.link("play", key=table.screen_key))

    def act_flagging(self, click: Click) -> None:
        # The moment is the one at which the form was opened: play goes on while the note is typed.
        table = self.shared.table
        self._flagging = None if self._flagging else (table.turn, table.steps)

    def act_flag(self, click: Click) -> None:
        if self._people and self._flagging:
            feedback.flag(
                self.shared, self._speaker, click.value, click.fields.get("note", ""), self._flagging
            )
            self._flagging, self._thanks = None, "Flagged. Thank you!"

    def act_survey(self, click: Click) -> None:
        if not self._people:
            return
        typed = {name: click.fields[name] for name in feedback.SURVEY if name in click.fields}
        ratings = {name: whole_number(text, "An answer", feedback.SCALE) for name, text in typed.items()}
        feedback.answer_survey(self.shared, self._people[0], ratings, click.fields.get("comment", ""))
        self._surveying, self._thanks = False, "Thank you! The host has your answers."

    def act_surveying(self, click: Click) -> None:
        self._surveying = bool(self._people) and not self._surveying

    @property
    def _speaker(self) -> int:
        return next(seat for seat in (self._viewer, self._covered, *self._people) if seat is not None)

    @property
    def _is_paused(self) -> bool:
        """Bots wait for someone who is reading or writing, unless other screens would wait too."""
        return self._on_one_screen and bool(self._panel or self._flagging)

    def _has_moved_on(self) -> bool:
        """A rival's secret answer must not wipe a refusal that is still being read."""
        return self.shared.is_playable and self._asked[0] != (self._viewer, self.shared.number(self._viewer))

    def _open(self, ticket: Ticket) -> None:
        self.shared = SharedGame(self._store, ticket.table)
        table = self.shared.table
        people = tuple(seat.seat for seat in table.seats if seat.is_person)
        self._on_one_screen = table.screen_key is not None and ticket.seats == people
        self._asked = None, time.monotonic()
        self._flagging = None
        self._thanks = ""
        self._is_gone = self._had_trouble = False
        is_tester = bool(ticket.seats) and not self._on_one_screen
        self._surveying = is_tester and not feedback.has_answered(self.shared, ticket.seats[0])
        self.sit(ticket.seats, against_bots=ticket.seats == people)
        if self.shared.is_playable:
            self.hand_over()

    def _poll_later(self, seconds: float) -> None:
        def ring() -> None:
            if not self._is_closed and not self._is_gone:
                self._poll_later(POLL if self.poll() else POLL_AFTER_TROUBLE)

        with suppress(RuntimeError):  # outside a kernel nothing keeps time, and `poll` is called by hand
            asyncio.get_running_loop().call_later(seconds, ring)
