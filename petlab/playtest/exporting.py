"""The whole store as a zip file, made a few tables at a time. No game is replayed."""

import codecs
import json
import time
import zipfile
from collections.abc import Callable, Iterator
from typing import IO, Any

from petlab.playtest.store import Store, result_rows
from petlab.playtest.store.records import read_saved
from petlab.sheets.csv_files import write_csv

TABLES_A_STEP = 10

_AS_CELL: dict[str, Callable[[Any], object]] = {
    **dict.fromkeys(result_rows.YES_OR_NO, bool),
    **dict.fromkeys(result_rows.TIMES, lambda at: time.strftime("%Y-%m-%d %H:%M:%S", time.gmtime(at))),
    "winners": lambda seats: " ".join(map(str, json.loads(seats))),
}


def write_export(store: Store, file: IO[bytes]) -> Iterator[tuple[int, int]]:
    """Write each table as a saved game and each frame as a CSV file. Yields tables done, and of how many."""
    # A connection of its own sees one moment throughout, while play and the host's clicks go on.
    with (
        Store(store.path.parent) as own,
        own.reading(),
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive,
    ):
        tables, columns = own.table_ids(), result_rows.read_columns(own)
        sheets = {name: [write_csv([headings])] for name, headings in columns.items()}
        for done in range(0, len(tables), TABLES_A_STEP):
            yield done, len(tables)
            some = tables[done : done + TABLES_A_STEP]
            for table in some:
                archive.writestr(f"games/table-{table}.json", read_saved(own, table))
            for name, rows in result_rows.read_between(own, some[0], some[-1]).items():
                sheets[name].append(write_csv(_cells(rows, columns[name])).removeprefix(codecs.BOM_UTF8))
        for name, pieces in sheets.items():
            archive.writestr(f"{name}.csv", b"".join(pieces))


def _cells(rows: result_rows.Rows, columns: list[str]) -> Iterator[list[object]]:
    changed = [(place, _AS_CELL[name]) for place, name in enumerate(columns) if name in _AS_CELL]
    for row in rows:
        cells = ["" if value is None else value for value in row]
        for place, as_cell in changed:
            if row[place] is not None:
                cells[place] = as_cell(row[place])
        yield cells
