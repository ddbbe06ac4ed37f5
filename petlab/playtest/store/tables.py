"""All the host's tables: opening them, the keys that lead to them, and deleting them."""

import json
import secrets
import time
from collections.abc import Sequence
from os import PathLike
from pathlib import Path

from petlab.bots.seating import Seating
from petlab.engine import SetupError
from petlab.engine.errors import PetlabError
from petlab.engine.game import MAX_NAME, Game
from petlab.engine.record import Record, read_record
from petlab.engine.words import LETTERS
from petlab.playtest import visit
from petlab.playtest.database import FILE, Database
from petlab.playtest.storage import USUAL_PACE
from petlab.playtest.store import groups, records
from petlab.playtest.store.rows import Allowance, ClassLink, SeatRow, TableRow, Ticket, VariantRow

# Games on one screen are counted apart, so that no number of them leaves a class without tables.
MAX_TABLES = 2000
MAX_SOLO_GAMES = 2000
MAX_CLASSES = 50

NO_SUCH_TABLE = (
    "This link opens no table. It may be cut short, or the host may have closed it or deleted the table."
)


class Store(Database):
    """The tables in a data folder: the user's own, unless another is given."""

    def __init__(self, folder: str | PathLike[str] | None = None) -> None:
        super().__init__((visit.data_folder() if folder is None else Path(folder)) / FILE)

    def open_table(
        self,
        game: Game,
        bots: Sequence[str | None],
        *,
        one_screen: bool = False,
        pace: float = USUAL_PACE,
        class_id: int | None = None,
    ) -> TableRow:
        """Keep a game. `bots` names the bot of each seat, with None for a person."""
        _check_bots(game, bots)
        start, now = records.start_of(game), time.time()
        origin = (
            "scenario" if game.start.position else "saved game" if game.steps or game.divergence else "deal"
        )
        with self.writing():
            kind, used, most = self.allowance(one_screen)
            if used >= most:
                raise PetlabError(f"The store is full, at {most:,} {kind}. The host can delete some.")
            table = self.insert(
                "tables",
                game=game.definition.name,
                variant=records.variant_digest(game.variant),
                label=records.variant_label(game.variant),
                origin=origin,
                class_id=class_id,
                screen_key=new_key() if one_screen else None,
                watch_key=new_key(),
                pace=pace,
                created=now,
                moved=now,
            )
            self.insert("starts", table_id=table, start=start)
            for seat, (name, bot) in enumerate(zip(game.names, bots, strict=True)):
                key = None if bot or one_screen else new_key()
                person = {"is_person": not bot, "arrived": not key, "bot": bot}
                self.insert("seats", table_id=table, seat=seat, key=key, name=name, **person)
            records.write_game(self, table, game)
            return self.table(table)

    def table(self, table: int) -> TableRow:
        for found in self._tables("id = ?", table):
            return found
        raise PetlabError(NO_SUCH_TABLE)

    def allowance(self, one_screen: bool) -> Allowance:
        used = self.value("SELECT count(*) FROM tables WHERE (screen_key IS NOT NULL) = ?", one_screen)
        if one_screen:
            return Allowance("games on one screen", used, MAX_SOLO_GAMES)
        return Allowance("shared tables", used, MAX_TABLES)

    def table_ids(self) -> list[int]:
        return list(self.revisions())

    def revisions(self) -> dict[int, int]:
        return {row[0]: row[1] for row in self.rows("SELECT id, revision FROM tables ORDER BY id")}

    def newest_in(self, group: str, most: int) -> list[TableRow]:
        return self._tables(f"{groups.GROUP_OF_A_TABLE} = ? ORDER BY id DESC LIMIT ?", group, most)

    def tables(self, most: int = MAX_TABLES + MAX_SOLO_GAMES) -> list[TableRow]:
        """Unfinished tables first, and among those the ones that moved last."""
        return self._tables("1 ORDER BY winners IS NOT NULL, moved DESC, id DESC LIMIT ?", most)

    def unfinished_on_one_screen(self, most: int) -> list[TableRow]:
        return self._tables("screen_key IS NOT NULL AND winners IS NULL ORDER BY moved DESC LIMIT ?", most)

    def has_table(self, table: int) -> bool:
        return bool(self.rows("SELECT 1 FROM tables WHERE id = ?", table))

    def variants(self) -> list[VariantRow]:
        """The variants that tables were opened with, the one played last first."""
        sql = "SELECT variant, label, count(*), max(id) FROM tables GROUP BY variant ORDER BY max(moved) DESC"
        return [VariantRow(*row) for row in self.rows(sql)]

    def record(self, table: int) -> Record:
        with self.reading():
            return records.read_game(self, self.table(table).id)

    def delete_table(self, table: int) -> None:
        """Delete a table with its moves and all its feedback."""
        self.rows("DELETE FROM tables WHERE id = ?", table)

    def delete_unchanged(self, table: int, revision: int) -> bool:
        """Delete a table unless it has changed since that revision, and say whether it went."""
        with self.writing():
            if is_unchanged := self.value("SELECT revision FROM tables WHERE id = ?", table) == revision:
                self.delete_table(table)
        return bool(is_unchanged)

    def ticket(self, key: str) -> Ticket:
        if ticket := self.find_ticket(key):
            return ticket
        raise PetlabError(NO_SUCH_TABLE)

    def find_ticket(self, key: str) -> Ticket | None:
        key = _as_key(key)
        with self.reading():
            for table, seat in self.rows("SELECT table_id, seat FROM seats WHERE key = ?", key):
                return Ticket(table, (seat,))
            for found in self._tables("screen_key = ? OR watch_key = ?", key, key):
                seats = found.seats if key == found.screen_key else ()
                return Ticket(found.id, tuple(seat.seat for seat in seats if seat.is_person))
        return None

    def open_class(self, game: Game, bots: Sequence[str | None], pace: float = USUAL_PACE) -> ClassLink:
        """One link that seats all who arrive, at as many tables like this one as it takes."""
        _check_bots(game, bots)
        if all(bots):
            raise SetupError("A class link needs a seat for a person.")
        key, label, start = new_key(), records.variant_label(game.variant), records.start_of(game)
        with self.writing():
            if len(self.classes()) >= MAX_CLASSES:
                raise PetlabError(f"The list of class links is full, at {MAX_CLASSES}. Close one first.")
            made = self.insert("classes", key=key, label=label, start=start, bots=json.dumps(bots), pace=pace)
        return ClassLink(made, key, label, 0)

    def classes(self) -> list[ClassLink]:
        tables = "SELECT count(*) FROM tables WHERE class_id = classes.id"
        rows = self.rows(f"SELECT id, key, label, ({tables}) FROM classes ORDER BY id DESC")
        return [ClassLink(*row) for row in rows]

    def find_class(self, key: str) -> ClassLink | None:
        wanted = _as_key(key)
        return next((link for link in self.classes() if secrets.compare_digest(link.key, wanted)), None)

    def close_class(self, class_id: int) -> None:
        """Stop seating people. The tables play on."""
        self.rows("DELETE FROM classes WHERE id = ?", class_id)

    def deal_for_class(self, class_id: int) -> tuple[Game, list[str | None], float]:
        """A fresh game of the class's variant, with its bots and their pace."""
        for start, bots, pace in self.rows("SELECT start, bots, pace FROM classes WHERE id = ?", class_id):
            record = read_record(start.encode())
            return Game(records.variant_of(record), names=record.names), json.loads(bots), pace
        raise PetlabError("The host has closed this link.")

    def class_games(self) -> list[str]:
        """The games that class links are open for."""
        return [game for (game,) in self.rows("SELECT DISTINCT json_extract(start, '$.game') FROM classes")]

    def tables_in_play(self, class_id: int) -> int:
        return int(self.value("SELECT count(*) FROM tables WHERE class_id = ? AND winners IS NULL", class_id))

    def free_seats(self, class_id: int) -> list[tuple[int, int, str]]:
        """The table, seat and key of each place in a class that still waits for someone."""
        free = """SELECT table_id, seat, key FROM seats JOIN tables ON tables.id = table_id
            WHERE class_id = ? AND winners IS NULL AND NOT arrived AND bot IS NULL ORDER BY table_id, seat"""
        return [(table, seat, key) for table, seat, key in self.rows(free, class_id)]

    def _tables(self, condition: str, *values: object) -> list[TableRow]:
        found = []
        with self.reading():
            columns = ", ".join(TableRow._fields[:-1])
            for row in self.rows(f"SELECT {columns} FROM tables WHERE {condition}", *values):
                lists = {name: json.loads(row[name] or "null") for name in ("waiting", "winners")}
                found.append(TableRow(**(dict(row) | lists), seats=self._seats(row["id"])))
        return found

    def _seats(self, table: int) -> tuple[SeatRow, ...]:
        rows = self.rows(
            f"SELECT {', '.join(SeatRow._fields)} FROM seats WHERE table_id = ? ORDER BY seat", table
        )
        return tuple(SeatRow(*row)._replace(always=tuple(json.loads(row["always"]))) for row in rows)


def usual_names(bots: Sequence[str | None]) -> list[str]:
    """
    >>> usual_names([None, "random"])
    ['A', 'Bot B']
    """
    return [f"Bot {letter}" if bot else letter for letter, bot in zip(LETTERS, bots, strict=False)]


def checked_name(typed: str) -> str:
    name = " ".join(typed.split())
    if len(name) > MAX_NAME:
        raise SetupError(f"That name is too long: {MAX_NAME} characters at most.")
    if not any(letter.isprintable() for letter in name.replace(" ", "")):
        raise SetupError("Type a name first.")
    return name


def _check_bots(game: Game, bots: Sequence[str | None]) -> None:
    if isinstance(bots, str) or not all(bot is None or isinstance(bot, str) for bot in bots):
        raise SetupError("A stored table takes a list with a bot's name, or None, for each seat.")
    Seating(game.variant, bots, 0)


def new_key() -> str:
    return secrets.token_hex(16)


def _as_key(typed: str) -> str:
    return typed.strip().encode("ascii", "replace").decode()
