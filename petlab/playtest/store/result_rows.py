"""The rows behind each frame of the results. None holds a key or a seed."""

from petlab.playtest.database import Database
from petlab.playtest.store.seat_rows import name_at_the_time

YES_OR_NO = ("one_screen", "finished", "is_person")
TIMES = ("created", "moved", "at")

_BY_PEOPLE = "FROM answers WHERE answers.table_id = tables.id AND made_by = 'person'"
_QUERIES = {
    "tables": f"""SELECT id AS table_id, game, variant, label, origin, class_id,
        screen_key IS NOT NULL AS one_screen, winners IS NOT NULL AS finished, winners, reason,
        turn AS turns, steps AS decisions, rewinds,
        (SELECT count(*) {_BY_PEOPLE}) AS moves_by_people,
        (moved - (SELECT min(at) {_BY_PEOPLE})) / 60 AS minutes, created, moved FROM tables""",
    "seats": f"""SELECT table_id, seat, name, is_person, bot,
        (SELECT count(*) {_BY_PEOPLE} AND answers.seat = seats.seat) AS moves_by_person,
        CASE WHEN winners IS NULL THEN NULL
            WHEN seat IN (SELECT value FROM json_each(winners)) THEN 1.0 / json_array_length(winners)
            ELSE 0.0 END AS won
        FROM seats JOIN tables ON tables.id = table_id""",
    **{
        name: f"""SELECT {name}.*, {name_at_the_time(name)} AS name FROM {name}
            JOIN seats USING (table_id, seat) JOIN tables ON tables.id = table_id"""
        for name in ("answers", "refusals", "flags", "surveys")
    },
}
_CHOSEN = "WHERE variant = coalesce(?, variant) AND (? OR screen_key IS NULL)"

Rows = list[tuple[object, ...]]


def read_results(store: Database, variant: str | None, solo: bool) -> dict[str, tuple[Rows, list[str]]]:
    """By frame, its rows and the names of its columns, all from one moment."""
    with store.reading():
        return {
            name: ([tuple(row) for row in store.rows(f"{sql} {_CHOSEN}", variant, solo)], store.columns(sql))
            for name, sql in _QUERIES.items()
        }


def read_columns(store: Database) -> dict[str, list[str]]:
    return {name: store.columns(sql) for name, sql in _QUERIES.items()}


def read_between(store: Database, first: int, last: int) -> dict[str, Rows]:
    """By frame, the rows of the tables from one id to another."""
    return {
        name: [tuple(row) for row in store.rows(f"{sql} WHERE tables.id BETWEEN ? AND ?", first, last)]
        for name, sql in _QUERIES.items()
    }
