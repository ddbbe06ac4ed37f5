"""From a path or an upload to tabs, within the limits on size."""

import io
import zipfile
from collections.abc import Collection, Iterable
from os import PathLike
from pathlib import Path, PurePosixPath
from typing import TypeAlias

from petlab.engine import DeckError
from petlab.engine.errors import nearest, shorten
from petlab.sheets.csv_files import read_csv
from petlab.sheets.limits import MAX_BYTES, MAX_TABS, MAX_UNPACKED, MEGABYTE
from petlab.sheets.tabs import Tab, check_rows

Source: TypeAlias = str | PathLike[str] | bytes | bytearray | memoryview

_TEXT_SUFFIXES = (".csv", ".tsv")
_MAX_PARTS = 2000


def relative_of(path: Path, sheet: str) -> Path:
    """Where one sheet of a family of CSV files is kept: `mine.csv` has `mine-pets.csv`."""
    return path.with_name(f"{path.stem}-{sheet}{path.suffix}")


def open_tabs(
    source: Source, name: str | None, sheets: Collection[str], columns: Collection[str]
) -> list[Tab]:
    if isinstance(source, bytes | bytearray | memoryview):
        return _tabs_of(name or "The upload", bytes(source), columns)
    if not isinstance(source, str | PathLike) or source == "":
        raise DeckError(f"A deck is read from a file's path or its bytes, not from {shorten(source)}.")
    try:
        files = _read_files(Path(source).expanduser(), sheets)
    except (OSError, ValueError, RuntimeError) as error:
        why = getattr(error, "strerror", None) or error
        raise DeckError(f"{shorten(str(source), 200)} cannot be read: {why}.") from None
    if len(files) == 1:
        return _tabs_of(*files[0], columns)
    return _csv_tabs(str(source), files, columns)


def _read_files(path: Path, sheets: Collection[str]) -> list[tuple[str, bytes]]:
    if path.is_dir():
        paths = sorted(file for file in path.iterdir() if _is_sheet(file.name) and file.is_file())
        if not paths:
            raise DeckError(f"The folder {path} holds no CSV file.")
    elif path.is_file():
        paths = [path]
    elif path.exists():
        raise DeckError(f"{path} is not an ordinary file.")
    else:
        paths = [file for sheet in sheets if (file := relative_of(path, sheet)).is_file()]
        if not paths:
            others = [file.name for file in path.parent.glob("*") if file.suffix in (".csv", ".xlsx", ".zip")]
            raise DeckError(
                f"There is no file {path}. {nearest(path.name, others) if others else ''}".strip()
            )
    _check_size(path.name, sum(file.stat().st_size for file in paths))
    return [(file.name, file.read_bytes()) for file in paths]


def _is_sheet(name: str) -> bool:
    """Finder and office programs leave files of their own beside the real ones."""
    return name.lower().endswith(_TEXT_SUFFIXES) and not name.startswith((".", "~"))


def _check_size(name: str, size: int) -> None:
    if size > MAX_BYTES:
        raise DeckError(f"{name} is too large: a card sheet may take {MAX_BYTES // MEGABYTE} MB at most.")


def _tabs_of(name: str, content: bytes, columns: Collection[str]) -> list[Tab]:
    """What a file is follows from its content, as names are often wrong."""
    _check_size(name, len(content))
    if not content.strip():
        raise DeckError(f"{name} is empty.")
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise DeckError(f"{name} is an old XLS file or has a password. Save it as XLSX or CSV, with none.")
    if not content.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return [read_csv(name, content, columns)]
    parts = _unpack(name, content)
    if "xl/workbook.xml" in parts:
        from petlab.sheets.xlsx_reading import read_xlsx  # openpyxl is slow to import

        return read_xlsx(name, content, parts)
    files = [(PurePosixPath(path).name, part) for path, part in sorted(parts.items())]
    if not (files := [(file, part) for file, part in files if _is_sheet(file)]):
        raise DeckError(f"{name} is neither an XLSX workbook nor a zip of CSV files. Save it as XLSX or CSV.")
    _check_size(f"{name}, unpacked,", sum(len(part) for _, part in files))
    return _csv_tabs(name, files, columns)


def _csv_tabs(name: str, files: Collection[tuple[str, bytes]], columns: Collection[str]) -> list[Tab]:
    if len(files) > MAX_TABS:
        raise DeckError(f"{name} holds more than {MAX_TABS} CSV files.")
    tabs: list[Tab] = []
    for file, content in files:
        tabs.append(read_csv(file, content, columns))
        check_rows(name, sum(len(tab.rows) for tab in tabs))
    return tabs


def _unpack(name: str, content: bytes) -> dict[str, bytes]:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            members = archive.infolist()
            if len(members) > _MAX_PARTS or sum(member.file_size for member in members) > MAX_UNPACKED:
                raise DeckError(
                    f"{name} is too large: unpacked, it may take {MAX_UNPACKED // MEGABYTE} MB at most."
                )
            return dict(_read_members(name, archive, members))
    except DeckError:
        raise
    except Exception as error:  # zipfile and its codecs share no base error
        raise DeckError(f"{name} is damaged or has a password. Save it again as XLSX or CSV.") from error


def _read_members(
    name: str, archive: zipfile.ZipFile, members: Iterable[zipfile.ZipInfo]
) -> Iterable[tuple[str, bytes]]:
    for member in members:
        # Only these two methods unpack a piece at a time, so that a false size does no harm.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise DeckError(f"{name} is packed in an unusual way. Unpack it, or save it as XLSX or CSV.")
        stated = member.file_size
        member.file_size += 1  # lets a part that is longer than it says show itself
        with archive.open(member) as file:
            part = file.read(stated + 1)
        if len(part) != stated:
            raise zipfile.BadZipFile(member.filename)
        yield member.filename, part
