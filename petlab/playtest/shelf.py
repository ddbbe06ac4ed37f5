"""Decks kept in the data folder, so that a link can carry one from page to page as `deck=DIGEST`."""

import json
import re
from contextlib import suppress
from pathlib import Path

from petlab.engine import Deck, DeckError, GameDefinition
from petlab.engine.files import write_file
from petlab.playtest import visit

FORMAT = 2  # a deck with no format was shelved before there was a list of work


def _path(digest: str) -> Path:
    return visit.data_folder() / "decks" / f"{digest}.json"


def shelve(deck: Deck) -> str:
    """Keep a deck, and return the digest that fetches it."""
    path, cards = _path(deck.digest), deck.to_rows()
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
        if not re.fullmatch(r"[0-9a-f]{10}", digest):
            raise ValueError(digest)
        kept = json.loads(_path(digest).read_text("utf-8"))
        game, rows = kept["game"], kept["cards"]
    except (OSError, ValueError, LookupError, TypeError):
        raise DeckError("The deck that this link names is not kept here. Upload its sheet again.") from None
    if game != definition.name:
        raise DeckError(f"The deck that this link names is for {game}, not for {definition.name}.")
    return Deck.from_rows(game, definition.sheets, rows)
