"""Reads a workbook's cells as text. A formula gives the value that the spreadsheet stored for it."""

import datetime
import io
import re
import warnings
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping
from typing import Any

from openpyxl import load_workbook
from openpyxl.utils import range_boundaries

from petlab.engine import DeckError
from petlab.sheets.columns import written
from petlab.sheets.limits import MAX_COLUMNS, MAX_TABS, MAX_XML_TAGS
from petlab.sheets.tabs import Tab, check_rows

# Formatting alone can stretch a tab to a million rows. Walking them is cheap, but not free.
_MAX_STEPS = 5_000_000
_FORMULA = re.compile(rb"<(?:\w+:)?f[ >/]")
_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3}\d{1,7}:[A-Z]{1,3}\d{1,7})"')
_NO_VALUE = "Its formula has no stored value. Open the file in a spreadsheet and save it, or type the value."


def read_xlsx(name: str, content: bytes, parts: Mapping[str, bytes]) -> list[Tab]:
    """`parts` are the workbook's files, unpacked."""
    if sum(part.count(b"<") for part in parts.values()) > MAX_XML_TAGS:
        raise DeckError(f"{name} has too many cells. Copy the cards into a new workbook.")
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # openpyxl warns of every feature that it would not save again
            return list(_Workbook(name, content, parts).tabs())
    except DeckError:
        raise
    except Exception as error:  # a damaged workbook can make openpyxl raise nearly anything
        raise DeckError(
            f"{name} is a damaged workbook. Open it in a spreadsheet and save it again."
        ) from error


class _Workbook:
    def __init__(self, name: str, content: bytes, parts: Mapping[str, bytes]) -> None:
        self.name, self.parts = name, parts
        self.steps = 0
        self.values = self.formulas = self._open(content, data_only=True)
        if any(map(_FORMULA.search, parts.values())):
            self.formulas = self._open(content, data_only=False)

    @staticmethod
    def _open(content: bytes, data_only: bool) -> Any:
        return load_workbook(io.BytesIO(content), read_only=True, data_only=data_only, keep_links=False)

    def tabs(self) -> Iterator[Tab]:
        if len(self.values.worksheets) > MAX_TABS:
            raise DeckError(f"{self.name} has more than {MAX_TABS} tabs.")
        filled = 0
        for sheet in self.values.worksheets:
            tab = self._tab(sheet)
            filled += len(tab.rows)
            check_rows(self.name, filled)
            yield tab

    def _tab(self, sheet: Any) -> Tab:
        tab = Tab(sheet.title, hidden=sheet.sheet_state != "visible")
        xml = self.parts[sheet._worksheet_path]
        formulas = set()
        if _FORMULA.search(xml):
            rows = self._rows(self.formulas[sheet.title])
            formulas = {
                (number, place)
                for number, cells in rows
                for place, cell in enumerate(cells)
                if cell.data_type == "f"
            }
        for number, cells in self._rows(sheet):
            texts = []
            for place, cell in enumerate(cells):
                text, trouble = _read(cell, (number, place) in formulas)
                texts.append(text)
                if trouble:
                    tab.unreadable[number, place] = trouble
            tab.add(number, texts)
        self._fill_merged(tab, xml)
        return tab

    def _rows(self, sheet: Any) -> Iterator[tuple[int, Any]]:
        sheet.reset_dimensions()  # the size that a file claims is often wrong
        for number, cells in enumerate(sheet.iter_rows(), 1):
            self._spend(1 + len(cells))
            if cells:
                yield number, cells

    def _spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps > _MAX_STEPS:
            raise DeckError(f"{self.name} spreads over too many cells. Copy the cards into a new workbook.")

    def _fill_merged(self, tab: Tab, xml: bytes) -> None:
        """A cell merged down several rows is stored once, but people read it on each."""
        numbers = [row.number for row in tab.rows]
        for merged in _MERGED.findall(xml):
            left, top, _, bottom = range_boundaries(merged.decode("ascii"))
            rows = tab.rows[bisect_left(numbers, top) : bisect_right(numbers, bottom)]
            self._spend(len(rows) * left)
            if rows and rows[0].number == top and left <= MAX_COLUMNS:
                for row in rows[1:]:
                    row.cells.extend([""] * (left - len(row.cells)))
                    row.cells[left - 1] = rows[0].at(left - 1)


def _read(cell: Any, is_formula: bool) -> tuple[str, str]:
    """A cell's text, and why it cannot be used, if it cannot."""
    value = cell.value
    if value is None:
        # A formula that gave empty text is stored with the type "str".
        return ("=…", _NO_VALUE) if is_formula and cell.data_type != "str" else ("", "")
    if cell.data_type == "e":
        return str(value), f"Its formula failed: it shows {value} and not a value."
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return str(value), "The spreadsheet made it a date. Format the cell as text and type it again."
    if isinstance(value, float):
        # Spreadsheets show 15 digits, so a sum that looks like 3 may be stored as 3.0000000000000004.
        value = float(f"{value:.15g}")
    return written(value).replace("_x000D_", ""), ""
