"""A tab: the text in the cells of one CSV file or one worksheet."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from petlab.engine import DeckError
from petlab.sheets.limits import MAX_COLUMNS, MAX_FILLED_CELLS, MAX_FILLED_ROWS

_UNSEEN = re.compile("[\x00-\x08\x0e-\x1f\x7f\u200b\ufeff\ufffe\uffff\ud800-\udfff]")


class Row(NamedTuple):
    number: int
    cells: list[str]

    def at(self, place: int) -> str:
        return self.cells[place] if place < len(self.cells) else ""


@dataclass
class Tab:
    """Only rows with something in them are kept. `unreadable` says why a (row, place) has no value."""

    name: str
    rows: list[Row] = field(default_factory=list)
    unreadable: dict[tuple[int, int], str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    hidden: bool = False
    cells_read: int = 0

    def add(self, number: int, cells: Sequence[str]) -> None:
        self.cells_read += len(cells) - cells.count("")
        if self.cells_read > MAX_FILLED_CELLS:
            raise DeckError(f"{self.name} has too many cells: it may fill {MAX_FILLED_CELLS:,} at most.")
        tidied = [cell and tidy(cell) for cell in cells]
        while tidied and not tidied[-1]:
            tidied.pop()
        if len(tidied) > MAX_COLUMNS:
            raise DeckError(f"{self.name}, row {number}: a sheet may have {MAX_COLUMNS} columns at most.")
        if tidied:
            self.rows.append(Row(number, tidied))
        check_rows(self.name, len(self.rows))


def check_rows(name: str, filled: int) -> None:
    if filled > MAX_FILLED_ROWS:
        raise DeckError(f"{name} has too many rows: a file may fill {MAX_FILLED_ROWS:,} at most.")


def tidy(cell: str) -> str:
    """A cell without stray spaces and unseen characters, and with one kind of line break."""
    return unicodedata.normalize("NFC", "\n".join(_UNSEEN.sub("", cell).splitlines())).strip()
