"""Reads an ODS workbook's cells as text. A formula gives the value that the spreadsheet stored for it."""

import io
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element

from odf.namespaces import OFFICENS, TABLENS, TEXTNS
from odf.opendocument import load
from odf.style import TableProperties
from odf.table import Table, TableRow
from odf.teletype import extractText

from petlab.sheets.limits import MAX_COLUMNS
from petlab.sheets.tabs import Tab
from petlab.sheets.workbooks import A_DATE, NO_VALUE, Workbook, as_shown, failed

_LIBREOFFICE = "urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0"


class OdsWorkbook(Workbook):
    def _extent(self, element: Element) -> int:
        return abs(int(element.get(f"{{{TEXTNS}}}c", 0)))  # a run of spaces

    def _tabs(self) -> Iterator[Tab]:
        document = load(io.BytesIO(self.content))
        hidden = {
            properties.parentNode.getAttribute("name")
            for properties in document.automaticstyles.getElementsByType(TableProperties)
            if properties.getAttribute("display") == "false"
        }
        for table in document.spreadsheet.getElementsByType(Table):
            tab = Tab(table.getAttribute("name") or "Sheet", hidden=table.getAttribute("stylename") in hidden)
            yield self._filled(tab, table)

    def _filled(self, tab: Tab, table: Any) -> Tab:
        """A run of like rows or cells is stored once, and the last empty run may be a million long."""
        number, merged = 1, []
        for row in table.getElementsByType(TableRow):
            texts, troubles, place = list[str](), dict[int, str](), 0
            for cell in _elements(row):
                (text, trouble), times = _read(cell), _times(cell, "number-columns-repeated")
                if text:
                    self._spend(place - len(texts) + times)
                    texts += [""] * (place - len(texts)) + [text] * min(times, MAX_COLUMNS + 1)
                    troubles |= dict.fromkeys(range(place, len(texts)) if trouble else (), trouble)
                if (down := _times(cell, "number-rows-spanned")) > 1:
                    merged.append((place, number, number + down - 1))
                place += times
            times = _times(row, "number-rows-repeated")
            for repeat in range(number, number + times) if texts else ():
                self._spend(len(texts))
                tab.add(repeat, texts)
                tab.unreadable |= {(repeat, place): trouble for place, trouble in troubles.items()}
            number += times
        self._fill_merged(tab, merged)
        return tab


def _elements(parent: Any) -> list[Any]:
    return [child for child in parent.childNodes if child.nodeType == child.ELEMENT_NODE]


def _times(element: Any, attribute: str) -> int:
    return max(int(element.getAttrNS(TABLENS, attribute) or 1), 1)


def _read(cell: Any) -> tuple[str, str]:
    """A cell's text, and why it cannot be used, if it cannot."""
    if cell.qname != (TABLENS, "table-cell"):
        return "", ""  # it lies under a merged cell
    lines = [extractText(child) for child in _elements(cell) if child.qname == (TEXTNS, "p")]
    shown, kind = "\n".join(lines), cell.getAttrNS(OFFICENS, "value-type")
    if cell.getAttrNS(_LIBREOFFICE, "value-type") == "error":
        return shown or "=…", failed(shown)
    if kind in ("float", "percentage", "currency"):
        return as_shown(float(cell.getAttrNS(OFFICENS, "value"))), ""
    if kind in ("date", "time"):
        return shown or kind, A_DATE
    if kind == "boolean":
        return "yes" if cell.getAttrNS(OFFICENS, "boolean-value") == "true" else "no", ""
    if not kind and not lines and cell.getAttrNS(TABLENS, "formula"):
        return "=…", NO_VALUE
    return shown or cell.getAttrNS(OFFICENS, "string-value") or "", ""
