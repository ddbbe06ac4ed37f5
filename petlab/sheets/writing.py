"""A deck as files that a spreadsheet opens."""

import io
import os
import zipfile
from collections.abc import Iterator, Mapping
from os import PathLike
from pathlib import Path

from petlab.engine import Deck, DeckError, GameDefinition
from petlab.engine.files import write_file
from petlab.sheets.columns import columns_of, written
from petlab.sheets.csv_files import write_csv
from petlab.sheets.matching import LEGEND, LEGEND_HEADINGS
from petlab.sheets.pictures import picture_files
from petlab.sheets.sources import relative_of

Table = list[list[object]]


def tables_of(definition: GameDefinition, deck: Deck) -> dict[str, Table]:
    """Each sheet as rows under their headings, and then the legend."""
    if deck.game != definition.name:
        raise DeckError(f"These cards are for {deck.game}, not for {definition.name}.")
    tables: dict[str, Table] = {}
    for sheet, cards in deck.sheets.items():
        rows = [card.model_dump(mode="json") for card in cards]
        columns = columns_of(definition.sheets[sheet])
        tables[sheet] = [[*columns], *([row[column] for column in columns] for row in rows)]
    return tables | {LEGEND: list(_legend(definition))}


def _legend(definition: GameDefinition) -> Iterator[list[object]]:
    yield [*LEGEND_HEADINGS]
    for sheet, kind in definition.sheets.items():
        for column in columns_of(kind).values():
            default = "must be filled" if column.required else written(column.default)
            yield [sheet, column.name, column.meaning, column.allowed, default]


def as_xlsx(definition: GameDefinition, deck: Deck) -> bytes:
    from petlab.sheets.xlsx_writing import write_xlsx  # openpyxl is slow to import

    return write_xlsx(definition.sheets, tables_of(definition, deck))


def as_csv_files(definition: GameDefinition, deck: Deck) -> dict[str, bytes]:
    """A CSV file for each sheet and for the legend, by sheet."""
    return {sheet: write_csv(table) for sheet, table in tables_of(definition, deck).items()}


def as_zip(definition: GameDefinition, deck: Deck, workbook: bool = False) -> bytes:
    """The CSV files, or the workbook, with the deck's pictures."""
    if workbook:
        files = {f"{definition.name}-cards.xlsx": as_xlsx(definition, deck)}
    else:
        files = {f"{sheet}.csv": content for sheet, content in as_csv_files(definition, deck).items()}
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in (files | picture_files(deck)).items():
            archive.writestr(name, content)
    return packed.getvalue()


def write_deck(
    definition: GameDefinition, deck: Deck, target: str | PathLike[str], overwrite: bool = False
) -> list[Path]:
    """Write an .xlsx, a .csv, a .zip of CSVs, or with no suffix a folder of them. Returns what it wrote.

    A game with several sheets gets a family of CSV files: `mine.csv` becomes `mine-pets.csv` and so on.
    The deck's own pictures go into the zip, or beside the sheet.
    """
    path = Path(target)
    match path.suffix.lower():
        case ".xlsx":
            files = {path: as_xlsx(definition, deck)}
        case ".zip":
            files = {path: as_zip(definition, deck)}
        case ".csv":
            files = _family(definition, deck, path)
        case "":
            files = {path / f"{sheet}.csv": data for sheet, data in as_csv_files(definition, deck).items()}
        case suffix:
            raise DeckError(f"petlab cannot write a {suffix} file. End the name with .xlsx or .csv.")
    if path.suffix.lower() != ".zip":
        files |= _new_pictures(deck, path.parent if path.suffix else path)
    write_files(files, overwrite)
    return list(files)


def _new_pictures(deck: Deck, folder: Path) -> dict[Path, bytes]:
    files = {folder / name: content for name, content in picture_files(deck).items()}
    for path in files:
        if not path.resolve().is_relative_to(folder.resolve()):
            raise DeckError(f"{path} is a link to outside the sheet's folder.")
    return {path: data for path, data in files.items() if not (path.is_file() and path.read_bytes() == data)}


def _family(definition: GameDefinition, deck: Deck, path: Path) -> dict[Path, bytes]:
    is_alone = len(definition.sheets) == 1
    if not is_alone and os.path.lexists(path):
        raise DeckError(f"{path} exists, and would be read in place of the new files. Choose another name.")
    return {
        path if is_alone and sheet != LEGEND else relative_of(path, sheet): content
        for sheet, content in as_csv_files(definition, deck).items()
    }


def write_files(files: Mapping[Path, bytes], overwrite: bool) -> None:
    """Refuses before it writes anything, and never leaves half a file in place of a whole one."""
    if not overwrite and (taken := [path for path in files if os.path.lexists(path)]):
        raise DeckError(f"{taken[0]} exists already. Choose another name, or replace it with --force.")
    for path, content in files.items():
        write_file(path, content, make_folder=True, error=DeckError)
