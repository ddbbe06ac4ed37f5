"""A game as rows of the store, and those rows as a saved game."""

import json
import time

from petlab.engine import NOBODY
from petlab.engine.chance import stable_hash
from petlab.engine.game import Game
from petlab.engine.options import changes_in_words, for_digest
from petlab.engine.record import (
    Record,
    StoredEvent,
    StoredStep,
    read_record,
    record_json,
    store_step,
    to_record,
)
from petlab.engine.replay import recorded_variant
from petlab.engine.variant import Variant
from petlab.engine.views import ALL, Seat, mask_of
from petlab.games import find_game
from petlab.playtest.database import Database
from petlab.playtest.lineups import with_lineup
from petlab.playtest.storage import is_news


def variant_digest(variant: Variant) -> str:
    options = json.dumps(for_digest(variant.options), sort_keys=True)
    return f"{stable_hash(variant.definition.name, variant.players, options, variant.deck.digest):016x}"


def variant_label(variant: Variant) -> str:
    """A variant in words.

    >>> import petlab
    >>> variant_label(petlab.new_game("petopolis", players=2, hand_size=4).variant)
    'Petopolis for 2, Hand size: 4'
    """
    words = [f"{variant.definition.title} for {variant.players}"]
    words += changes_in_words(variant.options)
    if variant.deck.digest != variant.definition.stock.digest:
        words.append(f"deck {variant.deck.digest}")
    return ", ".join(words)


def variant_of(record: Record) -> Variant:
    return recorded_variant(record, find_game(record.game))


def start_of(game: Game) -> str:
    """The game's cards, options, position and seed, as a saved game with nothing played."""
    return to_record(game).model_copy(update={"moves": [], "transcript": []}).model_dump_json()


def write_game(store: Database, table: int, game: Game, steps_kept: int = 0, events_kept: int = 0) -> None:
    """Make a table's rows match the game. The first so many steps and events match already."""
    revision = store.value("SELECT revision FROM tables WHERE id = ?", table) + 1
    store.rows("DELETE FROM moves WHERE table_id = ? AND step >= ?", table, steps_kept)
    store.rows("DELETE FROM events WHERE table_id = ? AND id >= ?", table, events_kept)
    if game.divergence:
        moves = game.divergence.record.moves
        for stored in game.divergence.transcript:
            store.insert("events", table_id=table, **stored.model_dump(), seen_by=NOBODY)
    else:
        moves = [store_step(step) for step in game.steps[steps_kept:]]
        _write_events(store, table, game, events_kept)
    for step, move in enumerate(moves, steps_kept):
        text = move.model_dump_json(exclude_defaults=True)
        store.insert("moves", table_id=table, step=step, revision=revision, move=text)
    store.rows(
        "UPDATE tables SET (revision, steps, turn, waiting, winners, reason) = (?,?,?,?,?,?) WHERE id = ?",
        revision,
        steps_kept + len(moves),
        game.turn,
        json.dumps(game.glance(None).waiting),
        json.dumps(game.outcome.winners) if game.outcome else None,
        game.outcome.reason if game.outcome else None,
        table,
    )


def _write_events(store: Database, table: int, game: Game, kept: int) -> None:
    events = game.events[kept:]
    for event in events:
        cover = None if event.cover is None else event._replace(template=event.cover).text
        columns = {name: getattr(event, name) for name in StoredEvent.model_fields}
        store.insert("events", table_id=table, **columns, seen_by=event.seen_by, cover=cover)
    if is_news(events):
        store.rows("UPDATE tables SET shown = ? WHERE id = ?", time.time(), table)


def read_moves(store: Database, table: int, first: int = 0) -> list[StoredStep]:
    rows = store.rows("SELECT move FROM moves WHERE table_id = ? AND step >= ? ORDER BY step", table, first)
    return [StoredStep.model_validate_json(row["move"]) for row in rows]


def read_game(store: Database, table: int) -> Record:
    """The table as a saved game. No rule is run, so this works whatever has become of the rules."""
    with store.reading():
        start = _read_start(store, table)
        columns = ", ".join(StoredEvent.model_fields)
        events = store.rows(f"SELECT {columns} FROM events WHERE table_id = ? ORDER BY id", table)
        played = {
            "moves": read_moves(store, table),
            "transcript": [StoredEvent(**event) for event in events],
        }
    return start.model_copy(update=played)


def read_saved(store: Database, table: int) -> str:
    """The text of `read_game`'s saved game, with who played. For speed, SQLite spells its long lists."""
    event = ", ".join(f"'{name}', {name}" for name in StoredEvent.model_fields)
    lines = {
        "moves": "SELECT move FROM moves WHERE table_id = ? ORDER BY step",
        "transcript": f"SELECT json_object({event}) FROM events WHERE table_id = ? ORDER BY id",
    }
    with store.reading():
        text = record_json(with_players(store, table, _read_start(store, table)))
        for name, sql in lines.items():
            rows = ",\n  ".join([row[0] for row in store.rows(sql, table)])
            text = text.replace(f'\n "{name}": []', f'\n "{name}": [\n  {rows}\n ]')
    return text


def with_players(store: Database, table: int, record: Record) -> Record:
    """A person's seat is saved as theirs, even while a bot stands in."""
    sql = "SELECT CASE WHEN NOT is_person THEN bot END FROM seats WHERE table_id = ? ORDER BY seat"
    return with_lineup(record, [bot for (bot,) in store.rows(sql, table)])


def _read_start(store: Database, table: int) -> Record:
    start = read_record(store.value("SELECT start FROM starts WHERE table_id = ?", table).encode())
    seats = store.rows("SELECT name FROM seats WHERE table_id = ? ORDER BY seat", table)
    return start.model_copy(update={"names": [seat["name"] for seat in seats]})


def read_account(store: Database, table: int, seat: Seat) -> list[str]:
    """The stored transcript as one seat saw it."""
    events = store.rows("SELECT text, seen_by, cover FROM events WHERE table_id = ? ORDER BY id", table)
    lines = (text if seat == ALL or seen_by & mask_of(seat) else cover for text, seen_by, cover in events)
    return [line for line in lines if line is not None]
