"""Puts on the host's shelf the decks that petlab kept before it had a list of work.

That workshop shelved a deck at every click. So decks that follow one another by one card become the
versions of one piece, and any other starts a piece of its own.
"""

import json
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from petlab.analysis.provenance import deck_changes
from petlab.engine import Deck
from petlab.engine.errors import PetlabError
from petlab.engine.files import write_file
from petlab.engine.words import counted
from petlab.games import find_game, game_names
from petlab.playtest.deck_history import MAX_VERSIONS, DeckHistory
from petlab.playtest.visit import data_folder
from petlab.playtest.work import Shelf, ShelfWork

ADOPTED = "adopted.txt"  # the digests dealt with, so that a piece which is deleted stays so


class _Older(NamedTuple):
    made: float
    digest: str
    game: str
    rows: dict[str, list[dict[str, Any]]]
    cards: frozenset[str]


def adopt_older_decks(shelf: Shelf) -> None:
    record, seen = shelf.folder / ADOPTED, set()
    with suppress(OSError, ValueError):
        seen = set(record.read_text("utf-8").split())
    paths = [
        path for path in (data_folder() / "decks").glob(f"{'[0-9a-f]' * 10}.json") if path.stem not in seen
    ]
    if not (decks := sorted(filter(None, map(_read, paths)), key=lambda deck: deck[:2])):
        return
    for line in _lines_of_work(decks):
        history, last = DeckHistory(game=line[0].game), line[-1]
        for deck in line:
            history.add(deck.rows, _in_words(deck), deck.made)
        title = find_game(last.game).title if last.game in game_names() else last.game
        content = {"history": history.model_dump(mode="json")}
        summary = f"{counted(len(line), 'version')}. {history.versions[history.current].words}"
        work = ShelfWork(content, last.game, f"{title} deck {last.digest}", summary)
        if shelf.find(last.digest) is None:
            shelf.add("workshop", work, last.digest, changed=last.made)
    write_file(record, "\n".join(sorted(seen | {deck.digest for deck in decks})), make_folder=True)


def _in_words(deck: _Older) -> str:
    with suppress(PetlabError):  # its game is not here
        game = find_game(deck.game)
        cards = Deck.from_rows(game.name, game.sheets, deck.rows)
        return "; ".join(deck_changes(game.stock, cards)) or "The stock cards"
    return f"Deck {deck.digest}"


def _read(path: Path) -> _Older | None:
    """None for a deck of today's, and for one that a full disk emptied."""
    with suppress(OSError, ValueError, LookupError, TypeError, AttributeError), path.open("rb") as file:
        if (start := file.read(9)) != b'{"format"':
            kept = json.loads(start + file.read())
            cards = frozenset(json.dumps(dict(row)) for rows in kept["cards"].values() for row in rows)
            return _Older(path.stat().st_mtime, path.stem, str(kept["game"]), kept["cards"], cards)
    return None


def _lines_of_work(decks: list[_Older]) -> Iterator[list[_Older]]:
    line: list[_Older] = []
    for deck in decks:
        if line and not (_follows(deck, line[-1]) and len(line) < MAX_VERSIONS):
            yield line
            line = []
        line.append(deck)
    yield line


def _follows(deck: _Older, before: _Older) -> bool:
    gained, lost = deck.cards - before.cards, before.cards - deck.cards
    return deck.game == before.game and max(len(gained), len(lost)) <= 1
