"""Every version of one deck, as plain data that is stored whole. Versions share the rows they agree on."""

import json
import time
from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import BaseModel

from petlab.engine import Deck, GameDefinition
from petlab.engine.cards import ART_FILE

MAX_VERSIONS = 500

Rows = Mapping[str, Sequence[Mapping[str, Any]]]


class Version(BaseModel):
    made: float  # seconds since 1970
    words: str  # how it came about
    sheets: dict[str, list[int]]  # places in the history's rows


class DeckHistory(BaseModel):
    """`trail` holds the numbers of the versions that Undo goes back through, and ends at today's.

    >>> history = DeckHistory(game="petopolis")
    >>> history.add({"pets": [{"name": "Snake"}]}, "One snake")
    >>> history.add({"pets": [{"name": "Snake"}, {"name": "Newt"}]}, "Added Newt")
    >>> history.undo()
    >>> history.current, list(history.versions), len(history.rows)
    (1, [1, 2], 2)
    """

    game: str
    rows: list[dict[str, Any]] = []
    pictures: list[str] = []  # a row holds its picture's place here
    versions: dict[int, Version] = {}
    trail: list[int] = []

    @property
    def current(self) -> int:
        return self.trail[-1]

    def deck(self, definition: GameDefinition, number: int) -> Deck:
        sheets = self.versions[number].sheets.items()
        rows = {sheet: [self._row(place) for place in places] for sheet, places in sheets}
        return Deck.from_rows(definition.name, definition.sheets, rows)

    def add(self, rows: Rows, words: str, made: float | None = None) -> None:
        places = {json.dumps(row): place for place, row in enumerate(self.rows)}

        def place_of(row: Mapping[str, Any]) -> int:
            if ART_FILE in row:
                row = {**row, ART_FILE: self._place_of_picture(row[ART_FILE])}
            place = places.setdefault(json.dumps(row), len(self.rows))
            if place == len(self.rows):
                self.rows.append(dict(row))
            return place

        sheets = {sheet: [place_of(row) for row in cards] for sheet, cards in rows.items()}
        number = max(self.versions, default=0) + 1
        self.versions[number] = Version(made=made or time.time(), words=words, sheets=sheets)
        self.versions.pop(number - MAX_VERSIONS, None)
        self.go_to(number)

    def go_to(self, number: int) -> None:
        self.trail = [past for past in self.trail[-MAX_VERSIONS:] if past in self.versions] + [number]

    def undo(self) -> None:
        """The version that is left stays in the history."""
        if len(self.trail) > 1:
            self.trail.pop()

    def _row(self, place: int) -> dict[str, Any]:
        row = self.rows[place]
        return row | {ART_FILE: self.pictures[row[ART_FILE]]} if ART_FILE in row else row

    def _place_of_picture(self, picture: str) -> int:
        if picture not in self.pictures:
            self.pictures.append(picture)
        return self.pictures.index(picture)
