"""The rows that hold flags, counted refusals and surveys."""

import time
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from petlab.playtest.database import Database
from petlab.playtest.store.seat_rows import name_at_the_time

Kind = Literal["flags", "refusals", "surveys"]


class Flag(NamedTuple):
    table: int
    step: int
    name: str
    mood: str
    note: str


def count(store: Database, kind: Kind, table: int, seat: int) -> int:
    return int(store.value(f"SELECT count(*) FROM {kind} WHERE table_id = ? AND seat = ?", table, seat))


def add(store: Database, kind: Kind, table: int, seat: int, columns: Mapping[str, object]) -> None:
    store.insert(kind, table_id=table, seat=seat, **columns, at=time.time())


def drop_survey(store: Database, table: int, seat: int) -> None:
    store.rows("DELETE FROM surveys WHERE table_id = ? AND seat = ?", table, seat)


def read_survey(store: Database, table: int, seat: int) -> dict[str, Any]:
    rows = store.rows("SELECT * FROM surveys WHERE table_id = ? AND seat = ?", table, seat)
    return dict(rows[0]) if rows else {}


def count_by_table(store: Database, kind: Kind) -> dict[int, int]:
    return {row[0]: row[1] for row in store.rows(f"SELECT table_id, count(*) FROM {kind} GROUP BY table_id")}


def find_flag(store: Database, flag: int) -> Flag | None:
    sql = f"""SELECT table_id, step, {name_at_the_time("flags")}, mood, note
        FROM flags JOIN seats USING (table_id, seat) WHERE id = ?"""
    return next((Flag(*row) for row in store.rows(sql, flag)), None)
