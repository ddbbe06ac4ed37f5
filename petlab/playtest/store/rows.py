"""What the store answers with."""

from typing import NamedTuple


class SeatRow(NamedTuple):
    seat: int
    key: str | None
    name: str
    is_person: bool
    arrived: bool
    bot: str | None
    always: tuple[str, ...]


class TableRow(NamedTuple):
    """A table as the store lists it; schema/1.sql explains the columns."""

    id: int
    game: str
    variant: str
    label: str
    origin: str
    class_id: int | None
    screen_key: str | None
    watch_key: str
    pace: float
    created: float
    revision: int
    rewinds: int
    steps: int
    turn: int
    waiting: list[int]
    winners: list[int] | None
    reason: str | None
    moved: float
    seats: tuple[SeatRow, ...]


class Ticket(NamedTuple):
    """What a key opens: one seat, every person's seat on one screen, or none for a spectator."""

    table: int
    seats: tuple[int, ...]


class ClassLink(NamedTuple):
    id: int
    key: str
    label: str
    tables: int


class Allowance(NamedTuple):
    """How many tables of one kind the store holds, and may hold."""

    kind: str
    used: int
    most: int

    @property
    def is_running_out(self) -> bool:
        return self.used >= 0.75 * self.most


class VariantRow(NamedTuple):
    digest: str
    label: str
    tables: int
    newest_table: int
