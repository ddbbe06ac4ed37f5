"""Writes a workbook that guides its editor: drop-downs, hints on each column, and a legend."""

import io
from collections.abc import Mapping, Sequence
from typing import Any

from openpyxl import Workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.worksheet.datavalidation import DataValidation

from petlab.engine import Card
from petlab.engine.cards import MAX_ROWS
from petlab.sheets.columns import Column, columns_of, written
from petlab.sheets.matching import LEGEND
from petlab.sheets.remarks import column_letter

_TEXT = "@"  # the number format under which a spreadsheet leaves +5 and 1/2 as they are typed
_LONGEST_INLINE_LIST = 255  # Excel's limit, which also holds for a hint
_WIDEST = 60


def write_xlsx(kinds: Mapping[str, type[Card]], tables: Mapping[str, Sequence[Sequence[object]]]) -> bytes:
    book = Workbook()
    book.remove(book.active)
    for name, table in tables.items():
        _fill(book.create_sheet(name), table)
    for name, kind in kinds.items():
        for place, column in enumerate(columns_of(kind).values()):
            _guide(book[name], column_letter(place), column, book[LEGEND])
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def _fill(tab: Any, table: Sequence[Sequence[object]]) -> None:
    wrapped = Alignment(wrap_text=True, vertical="top")
    for number, row in enumerate(table, 1):
        for place, value in enumerate(row, 1):
            cell = _put(tab, number, place, value)
            cell.alignment = wrapped
    for place, heading in enumerate(tab[1]):
        heading.font = Font(bold=True, color="FFFFFF")
        heading.fill = PatternFill("solid", fgColor="17756B")
        longest = max(len(written(row[place])) for row in table)
        width = _WIDEST if heading.value in ("text", "ability") else min(max(longest + 3, 9), _WIDEST)
        tab.column_dimensions[column_letter(place)].width = width
    tab.freeze_panes = "B2"


def _put(tab: Any, number: int, place: int, value: object) -> Any:
    cell = tab.cell(number, place)
    if isinstance(value, str | bool):
        cell.number_format = _TEXT
        if text := ILLEGAL_CHARACTERS_RE.sub("", written(value)):
            cell.value = text
            cell.data_type = "s"  # or openpyxl would store "=1+1" as a formula
    else:
        cell.value = value
    return cell


def _guide(tab: Any, letter: str, column: Column, legend: Any) -> None:
    """Give a column its drop-down or its bounds, down to the last row that a deck may have."""
    check = DataValidation(allow_blank=True, showErrorMessage=True, showInputMessage=True)
    check.promptTitle, check.prompt = column.name[:32], column.meaning[:_LONGEST_INLINE_LIST]
    check.error = f"This column takes {column.allowed}."[:_LONGEST_INLINE_LIST]
    if column.choices:
        check.type, check.formula1 = "list", _list_of(column, legend)
    elif column.least is not None and column.most is not None:
        check.type, check.operator = "whole" if column.type is int else "decimal", "between"
        check.formula1, check.formula2 = written(column.least), written(column.most)
    if column.type is str:
        tab.column_dimensions[letter].number_format = _TEXT
    check.add(f"{letter}2:{letter}{MAX_ROWS + 1}")
    tab.add_data_validation(check)


def _list_of(column: Column, legend: Any) -> str:
    """The vocabulary inline where Excel allows that, and else in cells beside the legend."""
    inline = ",".join(column.words)
    if len(inline) <= _LONGEST_INLINE_LIST - 2 and not any({",", '"'} & set(word) for word in column.words):
        return f'"{inline}"'
    place = legend.max_column + 2
    for number, word in enumerate([f"{column.name} words", *column.words], 1):
        _put(legend, number, place, word)
    letter = column_letter(place - 1)
    return f"{LEGEND}!${letter}$2:${letter}${len(column.words) + 1}"
