"""The Tables tab of the host's page: who sits where, and tidying up."""

import time
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from petlab.bots.choosing import usual_bot
from petlab.display.qr import qr_code
from petlab.engine.errors import PetlabError, whole
from petlab.engine.words import counted
from petlab.pages.host.chores import ChorePage, Steps
from petlab.pages.table.setup import offered_games
from petlab.pages.window import Click
from petlab.playtest import seat_changes
from petlab.playtest.shared_game import SharedGame
from petlab.playtest.store import Store, feedback_rows, groups, seat_rows

TABLES_AT_ONCE = 40
LAST_ID = 2**63 - 1


class Mover(NamedTuple):
    key: str
    name: str
    table: int


class TablesTab(ChorePage):
    """Shows one group of tables at a time, in an order that no move changes."""

    _store: Store
    _group = ""
    _links = ""  # "table:N" or "class:N": whose links are unfolded
    _most = TABLES_AT_ONCE
    _mover: Mover | None = None  # the player for whom a seat is being chosen
    _doomed: dict[int, int] | None = None  # the tables that the host is asked about, each with its revision

    def show_group(self, group: str, links: str = "") -> None:
        self._group, self._links, self._most, self._doomed = group, links, TABLES_AT_ONCE, None

    def act_group(self, click: Click) -> None:
        self.show_group(click.value[:40])

    def act_links(self, click: Click) -> None:
        self._links = "" if click.value == self._links else click.value

    def act_more(self, click: Click) -> None:
        self._most += TABLES_AT_ONCE

    def act_cancel(self, click: Click) -> None:
        self._mover = self._doomed = None

    # Seats

    def act_to_bot(self, click: Click) -> None:
        shared, seat = self._seat(click)
        shared.hand_to(seat, usual_bot(shared.game.definition))

    def act_to_person(self, click: Click) -> None:
        shared, seat = self._seat(click)
        shared.hand_to(seat, None)

    def act_fill(self, click: Click) -> None:
        if filled := seat_changes.fill_with_bots(self._store, whole(click.value, "A class", 1, LAST_ID)):
            self.news = f"Bots have taken {counted(filled, 'seat')}."

    def act_free(self, click: Click) -> None:
        player = self._player(click.value)
        seat_changes.free_seat(self._store, player.key)
        self.news = f"{player.name}'s seat at table {player.table} is free, and has a new link."

    def act_moving(self, click: Click) -> None:
        self._mover, self._doomed = self._player(click.value), None

    def act_move_to(self, click: Click) -> None:
        mover, self._mover = self._mover, None
        if mover:  # or a double click would move them back
            seat_changes.swap_seats(self._store, mover.key, click.value)
            self.news = f"{mover.name} is now at table {self._player(mover.key).table}."

    # Tables

    def act_rewind(self, click: Click) -> None:
        self._shared(click.value).rewind()

    def act_save(self, click: Click) -> None:
        shared = self._shared(click.value)
        self.window.download(shared.file_name, shared.saved())

    def act_delete(self, click: Click) -> None:
        self._store.delete_table(whole(click.value, "A table", 1, LAST_ID))

    def act_close_class(self, click: Click) -> None:
        self._store.close_class(whole(click.value, "A class", 1, LAST_ID))
        self.show_group(groups.HOSTED)

    def act_tidy(self, click: Click) -> None:
        chosen = groups.deletable(self._store, self._group)._asdict().get(click.value, [])
        revisions = self._store.revisions()
        self._doomed = {table: revisions[table] for table in chosen if table in revisions} or None
        self._mover = None

    def act_delete_many(self, click: Click) -> None:
        if self._doomed:
            self.start_chore("Deleting", self._deleting(self._doomed))
            self._doomed = None

    def _deleting(self, doomed: dict[int, int]) -> Steps:
        """One at a time, so that no player waits for the store."""
        deleted = 0
        for done, (table, revision) in enumerate(doomed.items()):
            yield done, len(doomed)
            deleted += self._store.delete_unchanged(table, revision)
        self.news = f"Deleted {counted(deleted, 'table')}."
        if deleted < len(doomed):
            self.news += " Any that changed after you were asked have stayed."

    def tables_context(self) -> dict[str, Any]:
        store = self._store
        sizes, classes = groups.sizes(store), {f"class:{link.id}": link for link in store.classes()}
        labels = {group: f"Class link {link.id}" for group, link in classes.items()}
        others = {groups.HOSTED: "Other tables" if classes else "Tables", groups.SOLO: "On one screen"}
        labels |= {group: label for group, label in others.items() if group in sizes}
        if self._group not in labels:
            self._group = next(iter(labels), "")
        tables, link = store.newest_in(self._group, self._most), classes.get(self._group)
        return {
            "groups": {group: f"{label} ({sizes.get(group, 0)})" for group, label in labels.items()},
            "group": self._group,
            "class": link,
            "odd_seats": len(seat_rows.odd_seats(store, link.id)) if link else 0,
            # A class's tables open as people arrive, and a new one must not push the others along.
            "tables": tables[::-1] if link else tables,
            "has_more": sizes.get(self._group, 0) > len(tables),
            "deletable": groups.deletable(store, self._group),
            "doomed": self._doomed and self._losses(self._doomed),
            "mover": self._mover,
            "flags": feedback_rows.count_by_table(store, "flags"),
            "games": {game.name: game for game in offered_games()},
            "links": self._links,
            "address": lambda key: self.visit.share_link("table", key=key),
            "own_address": lambda page, key: self.visit.link(page, key=key),
            "qr_code": qr_code,
            "is_local": urlsplit(self.visit.public_url or "//localhost").hostname
            in ("localhost", "127.0.0.1"),
            "now": time.time(),
        }

    def _losses(self, doomed: dict[int, int]) -> dict[str, int]:
        flags = feedback_rows.count_by_table(self._store, "flags")
        surveys = feedback_rows.count_by_table(self._store, "surveys")
        return {
            "tables": len(doomed),
            "flags": sum(flags.get(table, 0) for table in doomed),
            "surveys": sum(surveys.get(table, 0) for table in doomed),
        }

    def _player(self, key: str) -> Mover:
        if ticket := self._store.find_ticket(key):
            for seat in self._store.table(ticket.table).seats:
                if seat.key == key:
                    return Mover(key, seat.name, ticket.table)
        raise PetlabError("That seat has just been freed, or its table deleted.")

    def _shared(self, typed: str) -> SharedGame:
        return SharedGame(self._store, whole(typed, "A table", 1, LAST_ID))

    def _seat(self, click: Click) -> tuple[SharedGame, int]:
        table, _, seat = click.value.partition(":")
        shared = self._shared(table)
        return shared, whole(seat, "A seat", 0, len(shared.table.seats) - 1)
