"""Decks kept in the data folder, so that a link can carry one from page to page as `deck=DIGEST`."""

import json
import re
from base64 import b64encode
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from petlab.engine import Deck, DeckError, GameDefinition
from petlab.engine.cards import ART_FILE
from petlab.engine.files import write_file
from petlab.playtest import visit

FORMAT = 2  # a deck with no format was shelved before there was a list of work


def _path(digest: str) -> Path:
    return visit.data_folder() / "decks" / f"{digest}.json"


def _picture_path(digest: str) -> Path:
    return visit.data_folder() / "decks" / "pictures" / _checked(digest)


def _checked(digest: str) -> str:
    if not re.fullmatch(r"[0-9a-f]{10,20}", digest):
        raise ValueError(digest)
    return digest


def _rows_with_files(sheets: Mapping[str, list[dict[str, Any]]]) -> list[dict[str, Any]]:
    return [row for rows in sheets.values() for row in rows if row.get(ART_FILE)]


def shelve(deck: Deck) -> str:
    """Keep a deck, and return the digest that fetches it."""
    path, cards = _path(deck.digest), deck.to_rows()
    # Each edit in the workshop is a new deck, so decks share their pictures, and name them by digest.
    pictures = {picture.base64: picture for picture in deck.pictures}
    for row in _rows_with_files(cards):
        picture = pictures[row[ART_FILE]]
        row[ART_FILE] = picture.digest
        if not _picture_path(picture.digest).is_file():
            write_file(_picture_path(picture.digest), picture.content, make_folder=True, error=DeckError)
    with suppress(OSError, ValueError, LookupError, TypeError):
        if json.loads(path.read_bytes())["cards"] == cards:
            return deck.digest
    content = json.dumps({"format": FORMAT, "game": deck.game, "cards": cards})
    write_file(path, content, make_folder=True, error=DeckError)
    return deck.digest


def shelved(definition: GameDefinition, digest: str | None) -> Deck:
    """The deck with that digest, or the stock deck when there is no digest."""
    if not digest or digest == definition.stock.digest:
        return definition.stock
    try:
        kept = json.loads(_path(_checked(digest)).read_text("utf-8"))
        game, rows = kept["game"], kept["cards"]
        for row in _rows_with_files(rows):
            row[ART_FILE] = b64encode(_picture_path(row[ART_FILE]).read_bytes()).decode("ascii")
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        raise DeckError("The deck that this link names is not kept here. Upload its sheet again.") from None
    if game != definition.name:
        raise DeckError(f"The deck that this link names is for {game}, not for {definition.name}.")
    return Deck.from_rows(game, definition.sheets, rows)
