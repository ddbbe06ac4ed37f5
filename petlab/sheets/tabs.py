"""A tab: the text in the cells of one CSV file or one worksheet."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from petlab.engine import DeckError
from petlab.sheets.limits import MAX_COLUMNS, MAX_FILLED_CELLS, MAX_FILLED_ROWS

_UNSEEN = re.compile("[\x00-\x08\x0e-\x1f\x7f\u200b\ufeff\ufffe\uffff\ud800-\udfff]")

# A spreadsheet that opens UTF-8 as Windows text shows each byte as a letter, and the byte order mark so.
_GARBLED_MARK = "ï»¿"
_UNGARBLING = [("encode", "sloppy-windows-1252"), ("decode", "utf-8")]
_STAND_INS = {0xF100 + byte: byte for byte in range(0x80, 0xA0)}  # LibreOffice's, for bytes with no letter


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
    cautions: list[str] = field(default_factory=list)
    hidden: bool = False
    cells_read: int = 0
    is_garbled: bool = False

    def add(self, number: int, cells: Sequence[str]) -> None:
        self.cells_read += len(cells) - cells.count("")
        if self.cells_read > MAX_FILLED_CELLS:
            raise DeckError(f"{self.name} has too many cells: it may fill {MAX_FILLED_CELLS:,} at most.")
        if not self.is_garbled and any(cell.startswith(_GARBLED_MARK) for cell in cells):
            self.is_garbled = True
            self.notes.append("It was once opened as Windows text, so its emoji and accents were mended.")
        tidied = [cell and tidy(_ungarbled(cell) if self.is_garbled else cell) for cell in cells]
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


def _ungarbled(cell: str) -> str:
    import ftfy

    try:
        return str(ftfy.apply_plan(cell.translate(_STAND_INS), _UNGARBLING))
    except UnicodeError:
        return cell  # typed since


def tidy(cell: str) -> str:
    """A cell without stray spaces and unseen characters, and with one kind of line break."""
    return unicodedata.normalize("NFC", "\n".join(_UNSEEN.sub("", cell).splitlines())).strip()
