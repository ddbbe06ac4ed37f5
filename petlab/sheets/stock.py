"""The cards that a game comes with. Its own files are clean, so they need none of the reader's care."""

import csv

from petlab.engine import Deck, GameDefinition
from petlab.sheets.pictures import beside, illustrated


def stock_deck(definition: GameDefinition) -> Deck:
    """The cards in the `sheets` folder of a game, a CSV file for each sheet, with their pictures."""
    assert definition.folder is not None
    rows = {}
    for name in definition.sheets:
        with (definition.folder / "sheets" / f"{name}.csv").open(encoding="utf-8-sig", newline="") as file:
            rows[name] = [{key: cell for key, cell in row.items() if cell} for row in csv.DictReader(file)]
    deck = Deck.from_rows(definition.name, definition.sheets, rows)
    return illustrated(deck, beside(definition.folder / "sheets"))[0]
