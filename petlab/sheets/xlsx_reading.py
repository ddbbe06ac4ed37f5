"""Reads an XLSX workbook's cells as text. A formula gives the value that the spreadsheet stored for it."""

import datetime
import io
import warnings
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element

from openpyxl import load_workbook
from openpyxl.cell.read_only import EMPTY_CELL
from openpyxl.utils import range_boundaries
from openpyxl.xml.constants import MAX_COLUMN, MAX_ROW

from petlab.sheets.columns import written
from petlab.sheets.tabs import Tab
from petlab.sheets.workbooks import A_DATE, NO_VALUE, Workbook, as_shown, failed

_STEPS_TO_MAKE_A_CELL = 20


class XlsxWorkbook(Workbook):
    def _extent(self, element: Element) -> int:
        if not element.tag.endswith(("}mergeCell", "}hyperlink")):
            return 0
        left, top, right, bottom = range_boundaries(element.get("ref"))
        across, down = (right or MAX_COLUMN) - (left or 1) + 1, (bottom or MAX_ROW) - (top or 1) + 1
        return int(_STEPS_TO_MAKE_A_CELL * abs(across * down))

    def _tabs(self) -> Iterator[Tab]:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # openpyxl warns of every feature that it would not save again
            # Only a whole workbook knows its merged cells, and only a streamed one skips its empty ones.
            whole = load_workbook(io.BytesIO(self.content), keep_links=False)
            values = load_workbook(io.BytesIO(self.content), keep_links=False, read_only=True, data_only=True)
            tabs = [self._tab(sheet, whole[sheet.title]) for sheet in values.worksheets]
        yield from tabs

    def _tab(self, values: Any, whole: Any) -> Tab:
        tab = Tab(values.title, hidden=values.sheet_state != "visible")
        values.reset_dimensions()  # the size that a file claims is often wrong
        for number, cells in enumerate(values.iter_rows(), 1):
            self._spend(1 + len(cells))
            texts = [""] * len(cells)
            for place, cell in enumerate(cells):
                if cell is not EMPTY_CELL:
                    texts[place], trouble = _read(cell, whole.cell(number, place + 1).data_type == "f")
                    if trouble:
                        tab.unreadable[number, place] = trouble
            if cells:
                tab.add(number, texts)
        merged = [(cells.min_col - 1, cells.min_row, cells.max_row) for cells in whole.merged_cells.ranges]
        self._fill_merged(tab, merged)
        return tab


def _read(cell: Any, is_formula: bool) -> tuple[str, str]:
    """A cell's text, and why it cannot be used, if it cannot."""
    value = cell.value
    if value is None:
        # A formula that gave empty text is stored with the type "str".
        return ("=…", NO_VALUE) if is_formula and cell.data_type != "str" else ("", "")
    if cell.data_type == "e":
        return str(value), failed(value)
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return str(value), A_DATE
    return (as_shown(value) if isinstance(value, float) else written(value).replace("_x000D_", "")), ""
