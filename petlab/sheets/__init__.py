"""Card lists in and out of spreadsheets. docs/card-sheets.md says what the reader accepts."""

from petlab.sheets.limits import MAX_BYTES
from petlab.sheets.reading import CardFile, Reading, read_deck, read_sheets
from petlab.sheets.remarks import SheetError, SheetWarning
from petlab.sheets.stock import stock_deck
from petlab.sheets.writing import write_deck

__all__ = [
    "MAX_BYTES",
    "CardFile",
    "Reading",
    "SheetError",
    "SheetWarning",
    "read_deck",
    "read_sheets",
    "stock_deck",
    "write_deck",
]
