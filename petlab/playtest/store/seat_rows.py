"""Who sits in the seats that links open, and who sat there before."""

import time
from typing import NamedTuple

from petlab.playtest.database import Database


class Sitter(NamedTuple):
    """All that goes with a player from one seat to another. Until someone arrives it has no name."""

    key: str
    name: str | None = None
    owner: str | None = None
    bot: str | None = None


class TakenSeat(NamedTuple):
    table: int
    seat: int
    key: str
    name: str
    label: str
    class_id: int | None


def read_sitter(store: Database, table: int, seat: int) -> Sitter:
    sql = "SELECT key, CASE WHEN arrived THEN name END, owner, bot FROM seats WHERE table_id = ? AND seat = ?"
    return Sitter(*store.rows(sql, table, seat)[0])


def write_sitter(store: Database, table: int, seat: int, sitter: Sitter, name: str) -> None:
    """`name` is what the game calls the seat from now on."""
    if (before := read_sitter(store, table, seat).name) is not None:
        store.insert("departures", table_id=table, seat=seat, name=before, at=time.time())
    sql = """UPDATE seats SET (key, name, arrived, owner, bot, always) = (?, ?, ?, ?, ?, '[]')
        WHERE table_id = ? AND seat = ?"""
    store.rows(sql, sitter.key, name, sitter.name is not None, sitter.owner, sitter.bot, table, seat)


def name_at_the_time(rows: str) -> str:
    """SQL for who sat in the seat when each of these rows was made. They must be joined with `seats`."""
    left = f"table_id = {rows}.table_id AND seat = {rows}.seat AND at >= {rows}.at"
    return f"coalesce((SELECT name FROM departures WHERE {left} ORDER BY at LIMIT 1), seats.name)"


def seats_of(store: Database, owner: str) -> list[TakenSeat]:
    """Where one browser sits at unfinished tables, the newest first."""
    return _taken(store, "owner = ?", owner)


def seats_in_class(store: Database, class_id: int) -> list[TakenSeat]:
    return _taken(store, "class_id = ?", class_id)


def odd_seats(store: Database, class_id: int) -> list[tuple[int, int]]:
    """The table and seat of each empty place in a class that keeps somebody waiting."""
    sql = """SELECT table_id, seat FROM seats JOIN tables ON tables.id = table_id
        WHERE class_id = ? AND winners IS NULL AND NOT arrived AND bot IS NULL
        AND EXISTS (SELECT 1 FROM seats WHERE table_id = tables.id AND is_person AND arrived)"""
    return [(table, seat) for table, seat in store.rows(sql, class_id)]


def _taken(store: Database, condition: str, value: object) -> list[TakenSeat]:
    sql = f"""SELECT table_id, seat, key, name, label, class_id FROM seats JOIN tables ON tables.id = table_id
        WHERE {condition} AND winners IS NULL AND arrived AND key IS NOT NULL ORDER BY table_id DESC, seat"""
    return [TakenSeat(*row) for row in store.rows(sql, value)]
