"""Export a full store, as the host's page does.

    python -m tests.benchmarks.export [--tables 2000] [--game petopolis]

Ten games are played out by the usual bots at four seats, and their rows copied to fill the store. The peer is
the way that replays each game, timed on those ten. The exit status is 1 if the target is missed.
"""

import argparse
import sys
import tempfile
import time

import petlab
from petlab.pages.host.page import HostPage
from petlab.pages.window import Click, Window
from petlab.playtest.shared_game import SharedGame
from petlab.playtest.store import Store
from petlab.playtest.store.tables import MAX_TABLES, new_key

TARGET = 15  # seconds for 2,000 tables
PLAYED = 10


def fill(store, game, tables):
    store.skip_syncing()
    for seed in range(PLAYED):
        table = store.open_table(petlab.new_game(game, players=4, seed=seed), ["heuristic"] * 4, pace=0)
        shared = SharedGame(store, table.id)
        while shared.let_bots_move(paced=False):
            pass
    with store.writing():
        for table in range(PLAYED + 1, tables + 1):
            source = table % PLAYED + 1
            row = dict(store.rows("SELECT * FROM tables WHERE id = ?", source)[0])
            store.insert("tables", **row | {"id": table, "watch_key": new_key()})
            for kind in ("starts", "seats", "moves", "events", "answers"):
                columns = ", ".join(store.columns(f"SELECT * FROM {kind}")[1:])
                store.rows(
                    f"INSERT INTO {kind} SELECT ?, {columns} FROM {kind} WHERE table_id = ?", table, source
                )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--game", default="petopolis")
    parser.add_argument("--tables", type=int, default=MAX_TABLES)
    chosen = parser.parse_args()
    if not PLAYED <= chosen.tables <= MAX_TABLES:
        parser.error(f"Give {PLAYED} to {MAX_TABLES} tables.")
    with tempfile.TemporaryDirectory() as data, Store(data) as store:
        fill(store, chosen.game, chosen.tables)
        started = time.process_time()
        for table in range(1, PLAYED + 1):
            SharedGame(store, table).saved()
        replaying = (time.process_time() - started) / PLAYED * chosen.tables

        page = HostPage(Window(), store=store)
        started, clock = time.process_time(), time.monotonic()
        page.handle(Click(act="export"))
        seconds, wall = time.process_time() - started, time.monotonic() - clock
        moves, events = (store.value(f"SELECT count(*) FROM {kind}") for kind in ("moves", "events"))
    most = TARGET * chosen.tables / MAX_TABLES
    print(f"{chosen.tables} tables of {chosen.game}: {moves:,} moves, {events:,} events")
    print(f"Replaying them would take {replaying:.0f} s of CPU, before any CSV file")
    print(f"{'ok    ' if seconds < most else 'MISSED'} export: {seconds:.1f} s of CPU (under {most:g})")
    print(f"{wall:.1f} s by the clock, and {len(page.window.file[1]) / 1e6:.1f} MB")
    return int(seconds >= most)


if __name__ == "__main__":
    sys.exit(main())
