"""The tables as the host's page sorts them: each class link's, the other tables, and games on one screen."""

import time
from typing import NamedTuple

from petlab.playtest.database import Database

HOSTED, SOLO = "hosted", "solo"  # a class's group is "class:N"
GROUP_OF_A_TABLE = f"""CASE WHEN screen_key IS NOT NULL THEN '{SOLO}' WHEN class_id IS NULL THEN '{HOSTED}'
    ELSE 'class:' || class_id END"""
IDLE_SECONDS = 24 * 60 * 60


class Deletable(NamedTuple):
    """The ids of the tables that each way of tidying a group would delete."""

    finished: list[int]
    idle: list[int]  # unfinished, with no move for a day
    every: list[int]


def sizes(store: Database) -> dict[str, int]:
    sql = f"SELECT {GROUP_OF_A_TABLE}, count(*) FROM tables GROUP BY 1"
    return {row[0]: row[1] for row in store.rows(sql)}


def deletable(store: Database, group: str) -> Deletable:
    rows = store.rows(
        f"SELECT id, winners IS NOT NULL, moved FROM tables WHERE {GROUP_OF_A_TABLE} = ?", group
    )
    long_ago = time.time() - IDLE_SECONDS
    return Deletable(
        finished=[table for table, is_over, _ in rows if is_over],
        idle=[table for table, is_over, moved in rows if not is_over and moved < long_ago],
        every=[table for table, *_ in rows],
    )
