"""The host's tables in SQLite. Every query is in this package."""

from petlab.playtest.store.records import variant_of
from petlab.playtest.store.rows import ClassLink, SeatRow, TableRow, Ticket
from petlab.playtest.store.tables import NO_SUCH_TABLE, Store, checked_name, usual_names

__all__ = [
    "NO_SUCH_TABLE",
    "ClassLink",
    "SeatRow",
    "Store",
    "TableRow",
    "Ticket",
    "checked_name",
    "usual_names",
    "variant_of",
]
