"""The rows of a table that was played on a published site, on their way out of one store and into another."""

from collections.abc import Mapping, Sequence
from typing import Any

from petlab.playtest.database import Database

KINDS = ("answers", "refusals", "flags", "surveys")


def tables_with_feedback(store: Database) -> list[int]:
    return [row[0] for row in store.rows("SELECT table_id FROM flags UNION SELECT table_id FROM surveys")]


def read(store: Database, table: int) -> dict[str, list[dict[str, Any]]]:
    """By kind, the rows without the numbers that only this store knows."""
    return {
        kind: [
            {name: value for name, value in dict(row).items() if name not in ("id", "table_id")}
            for row in store.rows(f"SELECT * FROM {kind} WHERE table_id = ? ORDER BY at", table)
        ]
        for kind in KINDS
    }


def write(store: Database, table: int, about: Mapping[str, Any], rows: Mapping[str, Sequence[Any]]) -> None:
    """Make a table that was just opened into the one that a visitor played."""
    columns = ("watch_key", "origin", "created", "moved", "rewinds")
    sql = f"UPDATE tables SET ({', '.join(columns)}) = (?,?,?,?,?) WHERE id = ?"
    store.rows(sql, *(about[name] for name in columns), table)
    store.rows("UPDATE seats SET arrived = 1 WHERE table_id = ?", table)
    for kind in KINDS:
        for row in rows[kind]:
            store.insert(kind, table_id=table, **row)


def find(store: Database, watch_key: str) -> int | None:
    table: int | None = store.value("SELECT id FROM tables WHERE watch_key = ?", watch_key)
    return table
