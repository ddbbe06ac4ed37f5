"""From a path or an upload to tabs and pictures, within the limits on size."""

import io
import zipfile
from collections.abc import Collection, Iterable, Mapping
from os import PathLike
from pathlib import Path, PurePosixPath
from typing import NamedTuple, TypeAlias

from petlab.engine import DeckError
from petlab.engine.errors import nearest, shorten
from petlab.sheets.csv_files import read_csv
from petlab.sheets.limits import MAX_BYTES, MAX_TABS, MAX_UNPACKED, MEGABYTE
from petlab.sheets.pictures import Finder, among, beside
from petlab.sheets.remarks import Remark, some
from petlab.sheets.tabs import Tab, check_rows
from petlab.sheets.workbooks import Workbook

Source: TypeAlias = str | PathLike[str] | bytes | bytearray | memoryview
Files: TypeAlias = list[tuple[str, bytes]]

_TEXT_SUFFIXES = (".csv", ".tsv")
_WORKBOOK_SUFFIXES = (".xlsx", ".ods")
_MAX_PARTS = 2000


class Opened(NamedTuple):
    tabs: list[Tab]
    pictures: Finder
    notes: list[Remark]


def relative_of(path: Path, sheet: str) -> Path:
    """Where one sheet of a family of CSV files is kept: `mine.csv` has `mine-pets.csv`."""
    return path.with_name(f"{path.stem}-{sheet}{path.suffix}")


def open_source(
    source: Source, name: str | None, sheets: Collection[str], columns: Collection[str]
) -> Opened:
    if isinstance(source, bytes | bytearray | memoryview):
        return _open_file(name or "The upload", bytes(source), columns, among({}))
    if not isinstance(source, str | PathLike) or source == "":
        raise DeckError(f"A deck is read from a file's path or its bytes, not from {shorten(source)}.")
    try:
        path = Path(source).expanduser()
        files = _read_files(path, sheets)
    except (OSError, ValueError, RuntimeError) as error:
        why = getattr(error, "strerror", None) or error
        raise DeckError(f"{shorten(str(source), 200)} cannot be read: {why}.") from None
    return _open_files(str(source), files, columns, beside(path if path.is_dir() else path.parent))


def _read_files(path: Path, sheets: Collection[str]) -> Files:
    workbooks: Files = []
    if path.is_dir():
        paths = sorted(file for file in path.iterdir() if _is_sheet(file.name) and file.is_file())
        if not paths:
            raise DeckError(f"The folder {path} holds no card sheet.")
        if len(paths) > 1:  # then workbooks are only named
            workbooks = [(file.name, b"") for file in paths if _is_workbook(file.name)]
            paths = [file for file in paths if not _is_workbook(file.name)]
    elif path.is_file():
        paths = [path]
    elif path.exists():
        raise DeckError(f"{path} is not an ordinary file.")
    else:
        paths = [file for sheet in sheets if (file := relative_of(path, sheet)).is_file()]
        if not paths:
            others = [
                file.name for file in path.parent.glob("*") if _is_sheet(file.name) or file.suffix == ".zip"
            ]
            raise DeckError(
                f"There is no file {path}. {nearest(path.name, others) if others else ''}".strip()
            )
    _check_size(path.name, sum(file.stat().st_size for file in paths))
    return [(file.name, file.read_bytes()) for file in paths] + workbooks


def _is_workbook(name: str) -> bool:
    return name.lower().endswith(_WORKBOOK_SUFFIXES)


def _is_sheet(name: str) -> bool:
    """Finder and office programs leave files of their own beside the real ones."""
    return name.lower().endswith(_TEXT_SUFFIXES + _WORKBOOK_SUFFIXES) and not name.startswith((".", "~"))


def _check_size(name: str, size: int) -> None:
    if size > MAX_BYTES:
        raise DeckError(f"{name} is too large: a card sheet may take {MAX_BYTES // MEGABYTE} MB at most.")


def _open_files(name: str, files: Files, columns: Collection[str], pictures: Finder) -> Opened:
    """The files of a folder or a zip: CSV files, which are its tabs, or else one workbook."""
    if len(files) == 1:
        return _open_file(*files[0], columns, pictures)
    texts = [(file, content) for file, content in files if not _is_workbook(file)]
    workbooks = [file for file, _ in files if _is_workbook(file)]
    if not texts:
        raise DeckError(f"{name} holds several workbooks: {some(workbooks, 4)}. Give just one.")
    if len(texts) > MAX_TABS:
        raise DeckError(f"{name} holds more than {MAX_TABS} CSV files.")
    _check_size(name, sum(len(content) for _, content in texts))
    tabs: list[Tab] = []
    for file, content in texts:
        tabs.append(read_csv(file, content, columns))
        check_rows(name, sum(len(tab.rows) for tab in tabs))
    unread = [Remark("It was not read, as there are CSV files beside it.", file) for file in workbooks]
    return Opened(tabs, pictures, unread)


def _open_file(
    name: str, content: bytes, columns: Collection[str], pictures: Finder, may_be_zip: bool = True
) -> Opened:
    """What a file is follows from its content, as names are often wrong."""
    _check_size(name, len(content))
    if not content.strip():
        raise DeckError(f"{name} is empty.")
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise DeckError(f"{name} is an old XLS file or has a password. Save it as XLSX or CSV, with none.")
    if not content.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return Opened([read_csv(name, content, columns)], pictures, [])
    parts = _unpack(name, content)
    if kind := _workbook_kind(parts):
        words = "Pictures inside a workbook are not read. Save each as a file, and name it in the art column."
        has_pictures = any(path.startswith(("xl/media/", "Pictures/")) for path in parts)
        return Opened(kind(name, content, parts).read(), pictures, [Remark(words)] if has_pictures else [])
    files = [(PurePosixPath(path).name, part) for path, part in sorted(parts.items())]
    if not may_be_zip or not (files := [(file, part) for file, part in files if _is_sheet(file)]):
        raise DeckError(
            f"{name} is neither a workbook nor a zip with a sheet in it. Save it as XLSX, ODS or CSV."
        )
    if len(files) == 1:
        return _open_file(*files[0], columns, among(parts), may_be_zip=False)
    return _open_files(name, files, columns, among(parts))


def _workbook_kind(parts: Mapping[str, bytes]) -> type[Workbook] | None:
    """The libraries are slow to import, and most decks need neither."""
    if "xl/workbook.xml" in parts:
        from petlab.sheets.xlsx_reading import XlsxWorkbook

        return XlsxWorkbook
    if parts.get("mimetype", b"").startswith(b"application/vnd.oasis.opendocument.spreadsheet"):
        from petlab.sheets.ods_reading import OdsWorkbook

        return OdsWorkbook
    return None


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
