"""The store's file: its versions, and what happens when it cannot be used."""

import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from petlab.pages.table.join import JoinPage
from petlab.pages.window import Window
from petlab.playtest import database
from petlab.playtest.database import FILE, MIGRATIONS, StoreError
from petlab.playtest.results import load_playtests
from petlab.playtest.shared_game import SharedGame
from petlab.playtest.store import Store
from petlab.playtest.store.records import read_account
from tests.tables import click, move, moves_on, open_table, play_to_the_end

SAMPLES = Path(__file__).with_name("samples")


def restore(version, folder):
    with closing(sqlite3.connect(folder / FILE)) as connection:
        connection.executescript((SAMPLES / f"store-{version}.sql").read_text("utf-8"))


def shape(store):
    names = [row[0] for row in store.rows("SELECT name FROM sqlite_master ORDER BY name")]
    return {name: [tuple(column) for column in store.rows(f"PRAGMA table_info({name})")] for name in names}


@pytest.mark.parametrize("version", range(1, len(MIGRATIONS) + 1))
def test_a_store_of_every_version_opens_with_all_that_it_held(version, tmp_path, store):
    (folder := tmp_path / "old").mkdir()
    restore(version, folder)
    with Store(folder) as old:
        assert shape(old) == shape(store), "A schema that has shipped must not change: add a migration."
        playtests = load_playtests(old)
        assert playtests.seats.name.tolist()[:2] == ["Tester 1", "Bot B"]
        assert playtests.flags.note.tolist() == ["Why did nothing hatch?"]
        assert playtests.surveys.fun.tolist() == [4]
        assert old.ticket("1" * 32) == (1, (0,))
        assert old.find_class("3" * 32).label.startswith("Petopolis for 2")
        # Whether or not today's rules still replay it.
        assert "Tester 1" in " ".join(read_account(old, 1, 0))
        assert len(json.loads(SharedGame(old, 1).saved())["moves"]) == old.table(1).steps > 0


def test_a_migration_changes_no_row_of_a_released_store(tmp_path):
    restore("1-in-play", tmp_path)
    with Store(tmp_path) as store, closing(sqlite3.connect(tmp_path / "tables.version-1.sqlite")) as old:
        for (table,) in old.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
            before = old.execute(f"SELECT * FROM {table}")
            columns = ", ".join(column[0] for column in before.description)
            assert [tuple(row) for row in store.rows(f"SELECT {columns} FROM {table}")] == before.fetchall()


@pytest.mark.slow
def test_the_unfinished_tables_of_a_released_store_go_on(tmp_path):
    """The first release wrote this sample: a table of each game, and a class link with a seat to spare."""
    restore("1-in-play", tmp_path)
    with Store(tmp_path) as store:
        store.skip_syncing()
        tables = [store.table(table) for table in (1, 2, 3, 4)]
        assert [table.game for table in tables] == ["petopolis", "mewmew", "shapeshift", "petz"]
        for table in tables:
            page = JoinPage(Window(), {"key": table.screen_key or table.seats[0].key}, store).table
            assert len(page.game.steps) == table.steps > 0
            assert [event.text for event in page.game.events] == read_account(store, table.id, "all")
            while page.match.let_bots_move(paced=False):
                pass
            number = page.match.number(0)
            click(page, "move", moves_on(page)[0])
            assert not page.notice and SharedGame(store, table.id).number(0) != number
        click(JoinPage(Window(), {"key": "3" * 32}, store), "join", name="Tester 3")
        assert [seat.name for seat in store.table(5).seats] == ["Tester 2", "Tester 3"]
        play_to_the_end(SharedGame(store, 5))
        assert load_playtests(store).tables.finished.tolist() == [False] * 4 + [True]


@pytest.mark.parametrize("script", ["ALTER TABLE flags ADD COLUMN seen INTEGER;\n", "NOT SQL;\n"])
def test_a_migration_keeps_a_copy_and_is_whole_or_not_at_all(script, tmp_path, monkeypatch):
    version = len(MIGRATIONS)
    restore(version, tmp_path)
    (tmp_path / "next.sql").write_text(f"CREATE TABLE extras (id INTEGER);\n{script}", "utf-8")
    with monkeypatch.context() as later:
        later.setattr(database, "MIGRATIONS", [*MIGRATIONS, tmp_path / "next.sql"])
        if script.startswith("ALTER"):
            with Store(tmp_path) as store:
                assert store.value("PRAGMA user_version") == version + 1
                assert store.value("SELECT count(*) FROM flags WHERE seen IS NULL") == 1
            (tmp_path / f"tables.version-{version}.sqlite").replace(tmp_path / FILE)
        else:
            with pytest.raises(StoreError, match="nothing was changed"):
                Store(tmp_path)
    with Store(tmp_path) as store:
        assert "extras" not in shape(store)
        assert store.table(1).seats[0].name == "Tester 1"


@pytest.mark.parametrize(
    ("setting", "why"), [("user_version = 99", "newer petlab"), ("application_id = 5", "not petlab's")]
)
def test_a_newer_or_foreign_store_is_refused_untouched(setting, why, tmp_path):
    restore(1, tmp_path)
    with closing(sqlite3.connect(tmp_path / FILE)) as connection:
        connection.execute(f"PRAGMA {setting}")
    before = (tmp_path / FILE).read_bytes()
    with pytest.raises(StoreError, match=why):
        Store(tmp_path)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [before]


def test_a_damaged_file_and_an_impossible_folder_are_named(tmp_path):
    (tmp_path / FILE).write_bytes(b"my shopping list\n" * 100)
    with pytest.raises(StoreError, match="not a database"):
        Store(tmp_path)
    with pytest.raises(StoreError, match="Try another --data"):
        Store(tmp_path / FILE / "inside")
    assert (tmp_path / FILE).read_bytes() == b"my shopping list\n" * 100


def test_a_crowd_can_arrive_at_a_store_that_does_not_exist_yet(tmp_path):
    def visit(_):
        with Store(tmp_path / "new") as store:
            return store.value("PRAGMA journal_mode"), store.tables()

    with ThreadPoolExecutor(8) as crowd:
        assert list(crowd.map(visit, range(8))) == [("wal", [])] * 8


def test_a_locked_store_refuses_a_move_and_takes_it_later(store):
    shared = open_table(store)
    store.rows("PRAGMA busy_timeout = 10")
    with Store(store.path.parent) as other, other.writing(), pytest.raises(StoreError, match="locked"):
        move(shared, "collect stones")
    assert shared.game.steps == []
    move(shared, "collect stones")
    assert len(SharedGame(store, shared.id).game.steps) == 1


def test_an_unwritable_store_refuses_a_move(store):
    shared = open_table(store)
    store.rows("PRAGMA query_only = ON")
    with pytest.raises(StoreError, match="readonly"):
        move(shared)
    assert shared.game.steps == []


def test_a_move_that_fills_the_disk_is_neither_shown_nor_half_stored(store):
    shared = open_table(store)
    store.rows(f"PRAGMA max_page_count = {store.value('PRAGMA page_count')}")
    with pytest.raises(StoreError, match="full"):
        while True:
            before = shared.game.view("all").to_dict()
            move(shared)
    assert shared.game.view("all").to_dict() == before
    assert SharedGame(store, shared.id).game.view("all").to_dict() == before


def test_the_log_is_copied_in_only_while_nobody_can_write(store, monkeypatch):
    """SQLite's WAL-reset race needs a checkpoint and a write at one instant."""
    connect, found = database._connect, []

    def try_to_write(statement):
        with closing(sqlite3.connect(store.path, timeout=0)) as rival:
            try:
                found.append(rival.execute("BEGIN IMMEDIATE") and "free")
            except sqlite3.OperationalError as error:
                found.append(str(error))

    def watched(path):
        (connection := connect(path)).set_trace_callback(try_to_write)
        return connection

    monkeypatch.setattr(database, "_connect", watched)
    monkeypatch.setattr(database, "LOG_BYTES", 300_000)
    store.rows("CREATE TABLE ballast (weight)")
    for _ in range(30):
        with store.writing():
            store.insert("ballast", weight=bytes(100_000))
    assert set(found) == {"database is locked"}
    assert Path(f"{store.path}-wal").stat().st_size < 500_000 < store.path.stat().st_size
    assert [store.value(f"PRAGMA {name}") for name in ("wal_autocheckpoint", "fullfsync")] == [0, 1]
    assert store.value("SELECT count(*) FROM ballast") == 30
