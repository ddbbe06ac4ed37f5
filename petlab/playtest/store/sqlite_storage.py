"""A match's storage in SQLite: one table's game, kept in step with its rows."""

import json
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from petlab.bots.choosing import find_bot, usual_bot
from petlab.engine import GameDefinition
from petlab.engine.errors import PetlabError, SaveError, SetupError
from petlab.engine.game import Game
from petlab.engine.playout import Step, shared_start
from petlab.engine.record import StoredStep, store_step, to_record
from petlab.engine.replay import from_record, replay_step
from petlab.games import find_game
from petlab.playtest.storage import Answer, Storage
from petlab.playtest.store import records, seat_rows
from petlab.playtest.store.rows import TableRow
from petlab.playtest.store.tables import Store

BOTS_LEASE = 10.0  # seconds after which a page that took the bots' turn is given up for dead
_BOTS_ARE_FREE = "id = ? AND revision = ? AND bots_rested != revision AND bots_until NOT BETWEEN ? AND ?"


class SqliteStorage(Storage):
    """`game` holds only what the store holds. Every page that is open on a table has its own."""

    poll = 0.1
    table: TableRow
    replayed: Game | None  # as far as today's rules agree with the rows; None if they cannot even deal it
    trouble = ""  # why it is None

    def __init__(self, store: Store, table: int) -> None:
        self.store = store
        self.id = table
        self._load()

    @property
    def is_playable(self) -> bool:
        return self.replayed is not None and not self.replayed.divergence

    @property
    def game(self) -> Game:
        if self.replayed is None or not self.is_playable:
            raise PetlabError("The rules have changed since this table began, so it can only be read.")
        return self.replayed

    def last_shown(self) -> float:
        return float(self.store.value("SELECT shown FROM tables WHERE id = ?", self.id) or 0)

    def refresh(self) -> bool:
        if self.store.value("SELECT revision FROM tables WHERE id = ?", self.id) == self.revision:
            return False
        with self.store.reading():
            table = self.store.table(self.id)
            arrivals = [[(seat.name, seat.arrived) for seat in row.seats] for row in (table, self.table)]
            if self.is_playable and arrivals[0] == arrivals[1]:
                # A closing batch, a choice taken back and a rewind all rewrite moves that were known.
                changed = "SELECT min(step) FROM moves WHERE table_id = ? AND revision > ?"
                first = self.store.value(changed, self.id, self.revision)
                kept = table.steps if first is None else first
                self._follow(kept, records.read_moves(self.store, self.id, kept))
                self._take_row(table)
            else:
                self._load()
        return True

    @contextmanager
    def changing(self) -> Iterator[Game]:
        """Change the newest game under the store's lock. If it cannot be stored, it never happened."""
        self.refresh()  # most of the catching up, before anyone has to wait for it
        before: tuple[Game, list[Step]] | None = None
        try:
            with self.store.writing():
                self.refresh()
                game = self.game
                before, events = (game, game.steps), len(game.events)
                yield game
                steps_kept = shared_start(before[1], self.game.steps)
                events_kept = min(events, len(self.game.events)) if self.game.names == game.names else 0
                records.write_game(self.store, self.id, self.game, steps_kept, events_kept)
                table = self.store.table(self.id)
            self._take_row(table)
        except BaseException:
            if before is not None:
                self.replayed, steps = before
                kept = shared_start(steps, self.game.steps)
                self._follow(kept, [store_step(step) for step in steps[kept:]])
            raise

    def keep_orders(self, seat: int, cards: Sequence[str]) -> None:
        self._set_seat(seat, "always", json.dumps(cards))

    def keep_pace(self, pace: float) -> None:
        self.store.rows("UPDATE tables SET pace = ? WHERE id = ?", pace, self.id)

    def keep_answer(self, answer: Answer) -> None:
        now = time.time()
        self.store.insert("answers", table_id=self.id, **answer._asdict(), at=now)
        self.store.rows("UPDATE tables SET moved = ? WHERE id = ?", now, self.id)

    def keep_bot(self, seat: int, bot: str | None) -> None:
        self._set_seat(seat, "bot", bot)

    def keep_sitter(self, seat: int, sitter: seat_rows.Sitter, names: Sequence[str]) -> None:
        self.replayed = self.game.renamed(names)
        seat_rows.write_sitter(self.store, self.id, seat, sitter, names[seat])

    def keep_looks(self, option: Mapping[str, Sequence[str]]) -> None:
        record = to_record(self.game)
        record = record.model_copy(update={"options": {**record.options, **option}})
        self.replayed = from_record(record, self.game.definition)
        self.store.rows(
            "UPDATE starts SET start = ? WHERE table_id = ?", records.start_of(self.game), self.id
        )

    def keep_rewind(self, earlier: Game) -> None:
        self.replayed = earlier
        self.store.rows("UPDATE tables SET rewinds = rewinds + 1 WHERE id = ?", self.id)
        self.store.rows(
            "UPDATE flags SET step = min(step, ?) WHERE table_id = ?", len(earlier.steps), self.id
        )

    def may_move_bots(self) -> bool:
        return True  # every page seats the same bots

    def bots_are_free(self) -> bool:
        now = time.time()
        free = f"SELECT 1 FROM tables WHERE {_BOTS_ARE_FREE}"
        return bool(self.store.rows(free, self.id, self.revision, now, now + 2 * BOTS_LEASE))

    def take_bots_turn(self) -> bool:
        if not self.bots_are_free():  # asked first without the lock, which most looks never need
            return False
        with self.store.writing():
            if is_free := self.bots_are_free():
                until = time.time() + BOTS_LEASE
                self.store.rows("UPDATE tables SET bots_until = ? WHERE id = ?", until, self.id)
        return is_free

    def end_bots_turn(self, rested: bool) -> None:
        released = "UPDATE tables SET bots_until = 0, bots_rested = ? WHERE id = ?"
        self.store.rows(released, self.revision if rested else -1, self.id)

    def for_next_game(self, game: Game) -> "SqliteStorage":
        old = self.table
        bots = [None if seat.is_person else seat.bot for seat in old.seats]
        table = self.store.open_table(game, bots, one_screen=old.screen_key is not None, pace=old.pace)
        return SqliteStorage(self.store, table.id)

    def close(self) -> None:
        """The store stays open for whoever opened it."""

    def _load(self) -> None:
        with self.store.reading():
            table, record = self.store.table(self.id), self.store.record(self.id)
        self.replayed = None
        try:
            self.replayed = from_record(record, find_game(record.game))
        except (SaveError, SetupError) as error:
            self.trouble = str(error)
        self._take_row(table)

    def _take_row(self, table: TableRow) -> None:
        self.table = table
        self.pace, self.revision, self.rewinds = table.pace, table.revision, table.rewinds
        self.people = tuple(seat.seat for seat in table.seats if seat.is_person)
        self.orders = [seat.always for seat in table.seats]
        self.bots = [seat.bot for seat in table.seats]
        if self.replayed is not None:
            self.bots = [seat.bot and _bot_today(seat.bot, self.replayed.definition) for seat in table.seats]

    def _follow(self, kept: int, moves: Sequence[StoredStep]) -> None:
        if kept < len(self.game.steps):
            self.replayed = self.game.at(kept)
        for move in moves:
            replay_step(self.game, move)

    def _set_seat(self, seat: int, column: str, value: object) -> None:
        self.store.rows(
            f"UPDATE seats SET {column} = ? WHERE table_id = ? AND seat = ?", value, self.id, seat
        )


def _bot_today(name: str, definition: GameDefinition) -> str:
    """The usual bot stands in for one that petlab no longer has."""
    try:
        find_bot(name, definition)
    except SetupError:
        return usual_bot(definition)
    return name
