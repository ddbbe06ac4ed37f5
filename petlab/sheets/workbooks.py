"""What XLSX and ODS workbooks have in common: limits, merged cells, and cells with no usable value."""

import io
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from xml.etree.ElementTree import Element, iterparse

from petlab.engine import DeckError
from petlab.sheets.columns import written
from petlab.sheets.limits import MAX_COLUMNS, MAX_TABS, MAX_XML_TAGS
from petlab.sheets.tabs import Tab, check_rows

NO_VALUE = "Its formula has no stored value. Open the file in a spreadsheet and save it, or type the value."
A_DATE = "The spreadsheet made it a date. Format the cell as text and type it again."
# Formatting alone can stretch a tab to a million rows. Walking them is cheap, but not free.
_MAX_STEPS = 5_000_000


def failed(shown: object) -> str:
    return f"Its formula failed: it shows {shown} and not a value."


def as_shown(value: float) -> str:
    """Spreadsheets show 15 digits, so a sum that looks like 3 may be stored as 3.0000000000000004."""
    return written(float(f"{value:.15g}"))


class Workbook:
    """Subclass this with `_tabs`. `parts` are the workbook's files, unpacked."""

    def __init__(self, name: str, content: bytes, parts: Mapping[str, bytes]) -> None:
        self.name, self.content, self.parts = name, content, parts
        self._steps = 0

    def read(self) -> list[Tab]:
        tabs: list[Tab] = []
        with self._refusing_damage():
            self._weigh()
            for tab in self._tabs():
                tabs.append(tab)
                if len(tabs) > MAX_TABS:
                    raise DeckError(f"{self.name} has more than {MAX_TABS} tabs.")
                check_rows(self.name, sum(len(tab.rows) for tab in tabs))
        return tabs

    def _tabs(self) -> Iterator[Tab]:
        raise NotImplementedError

    def _extent(self, element: Element) -> int:
        """How many steps the library will spend on what this one element stands for."""
        raise NotImplementedError

    def _weigh(self) -> None:
        """The libraries set no limits, so a workbook is measured before one of them builds it."""
        xml = [part for path, part in self.parts.items() if path.endswith(".xml") and part]
        if sum(part.count(b"<") for part in xml) > MAX_XML_TAGS:
            raise DeckError(f"{self.name} has too many cells. Copy the cards into a new workbook.")
        for part in xml:
            for _, element in iterparse(io.BytesIO(part)):
                self._spend(self._extent(element))
                element.clear()

    def _spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > _MAX_STEPS:
            raise DeckError(f"{self.name} spreads over too many cells. Copy the cards into a new workbook.")

    def _fill_merged(self, tab: Tab, merged: list[tuple[int, int, int]]) -> None:
        """A cell merged down several rows is stored once, but people read it on each."""
        numbers = [row.number for row in tab.rows]
        for place, top, bottom in merged:
            rows = tab.rows[bisect_left(numbers, top) : bisect_right(numbers, bottom)]
            self._spend(len(rows) * (place + 1))
            if rows and rows[0].number == top and place < MAX_COLUMNS:
                for row in rows[1:]:
                    row.cells.extend([""] * (place + 1 - len(row.cells)))
                    row.cells[place] = rows[0].at(place)

    @contextmanager
    def _refusing_damage(self) -> Iterator[None]:
        try:
            yield
        except DeckError:
            raise
        except Exception as error:  # a damaged workbook can make a library raise nearly anything
            raise DeckError(
                f"{self.name} is a damaged workbook, or has a password. Save it again from a spreadsheet."
            ) from error
