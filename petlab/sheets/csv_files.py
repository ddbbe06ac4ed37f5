"""CSV in whatever encoding and dialect a spreadsheet saved it, and out again."""

import csv
import io
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, islice

from petlab.engine import DeckError
from petlab.sheets.columns import written
from petlab.sheets.headings import SEARCHED_ROWS, find_headings
from petlab.sheets.limits import MAX_COLUMNS
from petlab.sheets.tabs import Tab, tidy

# What spreadsheets write. Not Mac Roman, which cannot be told from Windows text:
# with it, "Éclair" may be read as "…clair".
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
# Any bytes pass for UTF-16 without its mark, so it is offered only by the place of the first letter's zero.
_WIDE = {0: ["utf_16_be", "utf_32"], 1: ["utf_16_le"]}
_SEPARATORS = ",;\t|"
# A spreadsheet runs text that starts like this as a formula, unless an apostrophe comes first.
_LIKE_A_FORMULA = re.compile(r"'*[=+\-@]")
_END = "\ue000"


def read_csv(name: str, content: bytes, columns: Collection[str]) -> Tab:
    """The separator is the one under which most of `columns` appear as headings."""
    tab = Tab(name)
    text = _decode(content, tab)
    if declared := re.match(r'"?sep=(.)"?[\r\n]', text, re.IGNORECASE):
        separator = declared[1] if declared[1] in _SEPARATORS else ","
    else:
        separator = max(_SEPARATORS, key=lambda separator: _headings_found(text, separator, columns))
    number, cells = 0, [_END]
    try:
        for number, cells in enumerate(_split(text, separator), 1):
            if any(cells) and cells != [_END]:
                tab.add(number, [cell and _unguard(cell) for cell in cells])
    except csv.Error:
        raise DeckError(
            f"{name}, row {number + 1}: a cell is far too long. Is a quotation mark open?"
        ) from None
    if cells != [_END]:
        raise DeckError(f"{name}, row {number}: a quotation mark opens and never closes.")
    _check_quotes(tab, text, separator)
    return tab


def _decode(content: bytes, tab: Tab) -> str:
    from charset_normalizer import from_bytes

    encodings = _WIDE.get(content.find(0, 0, 2), _ENCODINGS)
    # Emoji and arrows look like garbage to it, so it is to judge by what decodes and not by a sample's looks.
    found = from_bytes(
        content, steps=1, chunk_size=1, threshold=10, cp_isolation=encodings, preemptive_behaviour=False
    ).best()
    if found is None or "\0" in (text := str(found)).rstrip("\0"):
        raise DeckError(
            f"{tab.name} is not a card sheet, or is in a rare encoding. Save it as CSV UTF-8 or XLSX."
        )
    if found.encoding == "cp1252" and (word := re.search(r"\w{0,20}[^\0-\x7f]\w{0,20}", text)):
        tab.cautions.append(
            f"It is not UTF-8, so it was read as Windows text (Windows-1252). If {word[0]!r} is not what you "
            "typed, save it as CSV UTF-8."
        )
    return text


def _split(text: str, separator: str, strict: bool = False) -> Iterator[list[str]]:
    """The rows, and then one that holds `_END`, unless an open quotation mark swallows it."""
    lines = chain(io.StringIO(text, newline=None), [_END])
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _headings_found(text: str, separator: str, columns: Collection[str]) -> int:
    try:
        filled = islice(filter(any, _split(text[:200_000], separator)), SEARCHED_ROWS)
        headings = find_headings(([tidy(cell) for cell in cells[:MAX_COLUMNS]] for cells in filled), columns)
    except csv.Error:
        return 0
    return len(headings.places) if headings else 0


def _check_quotes(tab: Tab, text: str, separator: str) -> None:
    """An open quotation mark that a later one happens to close would hide the rows between them."""
    spanning = {row.number for row in tab.rows for cell in row.cells if "\n" in cell and separator in cell}
    number = 0
    try:
        for _ in _split(text, separator, strict=True) if spanning else ():
            number += 1
    except csv.Error:
        if number + 1 in spanning:
            raise DeckError(
                f"{tab.name}, row {number + 1}: a quotation mark is not closed in its cell."
            ) from None


def _unguard(cell: str) -> str:
    text = cell.strip()
    if text.startswith("'") and _LIKE_A_FORMULA.match(text):
        return text[1:]
    # Some programs keep "+5" as text by writing ="+5".
    return text[2:-1] if re.fullmatch(r'="[^"]*"', text) else cell


def _guard(value: object) -> str:
    return f"'{value}" if isinstance(value, str) and _LIKE_A_FORMULA.match(value) else written(value)


def write_csv(rows: Iterable[Sequence[object]]) -> bytes:
    """UTF-8 with a byte order mark, without which Excel garbles the emoji."""
    text = io.StringIO()
    plain, quoting_all = csv.writer(text), csv.writer(text, quoting=csv.QUOTE_ALL)
    for row in rows:
        cells = [_guard(value) for value in row]
        # Where the list separator is a semicolon or a tab, what follows one would start a cell.
        line = "".join(cells)
        (quoting_all if ";" in line or "\t" in line else plain).writerow(cells)
    return text.getvalue().encode("utf-8-sig", errors="replace")
