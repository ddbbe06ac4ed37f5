"""Card lists in and out of CSV and XLSX."""

import csv
from os import PathLike
from pathlib import Path

from petlab.engine import Deck, GameDefinition


def read_deck(definition: GameDefinition, source: str | PathLike[str]) -> Deck:
    """Read a folder with a CSV file for each of the game's sheets."""
    rows = {}
    for name in definition.sheets:
        with (Path(source) / f"{name}.csv").open(encoding="utf-8", newline="") as file:
            rows[name] = [{key: cell for key, cell in row.items() if cell} for row in csv.DictReader(file)]
    return Deck.from_rows(definition.name, definition.sheets, rows)


def stock_deck(definition: GameDefinition) -> Deck:
    """The cards in the `sheets` folder of a game."""
    assert definition.folder is not None
    return read_deck(definition, definition.folder / "sheets")
