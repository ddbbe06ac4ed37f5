"""A game, a position or a deck as the end of an address. It is data, read as strictly as a saved game.

>>> import petlab
>>> deck = petlab.load_deck("petopolis").changed("Snake", count=5)
>>> held_by(holding(deck).removeprefix(MARK)) == deck
True
"""

import json
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from typing import Any

from petlab.engine import Deck, GameDefinition
from petlab.engine.chance import stable_hash
from petlab.engine.errors import IllegalMove, SaveError
from petlab.engine.game import Game
from petlab.engine.options import validated
from petlab.engine.record import Record, StoredEvent, StoredStep, read_record, to_record
from petlab.engine.replay import recorded_variant, replay_step
from petlab.games import find_game

MARK = "#open="  # after a #, which a browser never sends to a server
FORMAT = 1
MAX_LETTERS = 16_000
MAX_BYTES = 1_000_000

DAMAGED = "This link is cut short or damaged. Ask for it again, or for the file instead."
OUTDATED = "The cards or rules here have changed since this link was made. Ask for the file instead."


def holding(thing: Record | Deck) -> str:
    """What follows a page's address. Stock cards go by name, and a transcript is left to the replay."""
    definition = find_game(thing.game)
    if isinstance(thing, Deck):
        deck, record = thing, None
    else:
        deck = Deck.from_rows(thing.game, definition.sheets, thing.cards)
        record = thing.model_dump(mode="json", exclude_defaults=True, exclude={"cards", "transcript"})
        for branch in record.get("branches", ()):
            branch.pop("transcript", None)
    content = {
        "format": FORMAT,
        "game": thing.game,
        "cards": None if deck == definition.stock else _by_name(deck, definition),
        "record": record,
        "check": _check(deck, thing),
    }
    text = json.dumps(content, ensure_ascii=False, separators=(",", ":")).encode()
    packed = urlsafe_b64encode(zlib.compress(text, 9)).decode().rstrip("=")
    if len(packed) > MAX_LETTERS or len(text) > MAX_BYTES:
        why = " with its pictures" if deck.pictures else ""
        raise SaveError(f"This is too large for a link{why}. Download it, and send the file.")
    return MARK + packed


def held_by(packed: str) -> Record | Deck:
    """The reverse, given what follows `MARK`."""
    try:
        reader = zlib.decompressobj()
        content = json.loads(reader.decompress(urlsafe_b64decode(packed[:MAX_LETTERS] + "=="), MAX_BYTES))
        if not reader.eof:
            raise SaveError(DAMAGED)
        if content["format"] != FORMAT:
            raise SaveError("This link was made by a newer petlab than this site's.")
        definition = find_game(str(content["game"]))
        deck = definition.stock if content["cards"] is None else _deck(content["cards"], definition)
        thing = deck if content["record"] is None else _record(content["record"], deck, definition)
        if content["check"] != _check(deck, thing):
            raise SaveError(OUTDATED)
    except IllegalMove:
        raise SaveError(OUTDATED) from None
    except (zlib.error, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise SaveError(DAMAGED) from None
    return thing


def _check(deck: Deck, thing: Record | Deck) -> str:
    """Holds the cards, and what happened; but not its wording."""
    events = [] if isinstance(thing, Deck) else [(event.kind, event.seat) for event in thing.transcript]
    return f"{stable_hash(deck.digest, json.dumps(events)):016x}"


def _by_name(deck: Deck, definition: GameDefinition) -> dict[str, list[Any]]:
    stock = definition.stock.to_rows()
    return {
        sheet: [row["name"] if row in stock[sheet] else row for row in rows]
        for sheet, rows in deck.to_rows().items()
    }


def _deck(cards: dict[str, list[Any]], definition: GameDefinition) -> Deck:
    stock = {row["name"]: row for rows in definition.stock.to_rows().values() for row in rows}
    if any(isinstance(row, str) and row not in stock for rows in cards.values() for row in rows):
        raise SaveError(OUTDATED)
    rows = {sheet: [stock[row] if isinstance(row, str) else row for row in cards[sheet]] for sheet in cards}
    return Deck.from_rows(definition.name, definition.sheets, rows)


def _record(content: dict[str, Any], deck: Deck, definition: GameDefinition) -> Record:
    whole = {**content, "game": definition.name, "cards": deck.to_rows(), "transcript": []}
    record = read_record(json.dumps(whole).encode())
    variant = recorded_variant(record, definition)
    position = None if record.position is None else validated(definition.position, record.position, "field")

    def replayed(moves: list[StoredStep]) -> dict[str, list[StoredEvent]]:
        game = Game(variant, record.seed, position, record.names)
        for move in moves:
            replay_step(game, move)
        return {"transcript": to_record(game).transcript}

    branches = [one if one.shown else one.model_copy(update=replayed(one.moves)) for one in record.branches]
    return record.model_copy(update={**replayed(record.moves), "branches": branches})
