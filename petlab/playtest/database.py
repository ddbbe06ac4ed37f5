"""The SQLite file behind the tables: opening it, bringing its schema up to date, and transactions."""

import sqlite3
import sys
import threading
import time
import weakref
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, Self

from petlab.engine.errors import PetlabError

FILE = "tables.sqlite"
APPLICATION_ID = int.from_bytes(b"pets")
PATIENCE = 5.0  # seconds to wait for another page's write
LOG_BYTES = 4_000_000  # a write-ahead log past this size is copied into the store
PRAGMAS = (
    "foreign_keys = ON",
    "secure_delete = ON",
    "synchronous = FULL",
    "fullfsync = ON",  # on macOS a plain sync stops at the drive's cache
    "wal_autocheckpoint = 0",  # see `_checkpoint`
    "journal_size_limit = 0",  # so that the log's size tells how much it holds
)
# A browser's tabs each have a copy of the file and hand it on whole, so there a commit must be in the file.
JOURNAL = "MEMORY" if sys.platform == "emscripten" else "WAL"

# Script N turns a store of version N - 1 into version N. One that has shipped never changes.
MIGRATIONS = sorted(Path(__file__).with_name("schema").glob("*.sql"), key=lambda path: int(path.stem))


class StoreError(PetlabError):
    """The tables cannot be read or written. Nothing was changed."""


class Database:
    """One connection, which the threads of a kernel take turns with."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = threading.RLock()
        with self._explaining():
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            # Kept open: whoever closes a WAL file last must tidy it, and locks the others out meanwhile.
            self._connection = _connect(path)
            self.close = weakref.finalize(self, self._connection.close)
            self._connection.row_factory = sqlite3.Row
            version = self._checked_version()
            self._use_journal()
            if version < len(MIGRATIONS):
                self._migrate(version)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def skip_syncing(self) -> None:
        """For a store that will be thrown away: writes no longer wait for the disk."""
        self.rows("PRAGMA synchronous = OFF")

    def rows(self, sql: str, *values: object) -> list[sqlite3.Row]:
        with self._lock, self._explaining():
            return self._connection.execute(sql, values).fetchall()

    def value(self, sql: str, *values: object) -> Any:
        """The first column of the first row, or None if there is no row."""
        rows = self.rows(sql, *values)
        return rows[0][0] if rows else None

    def columns(self, sql: str) -> list[str]:
        with self._lock, self._explaining():
            return [column[0] for column in self._connection.execute(f"{sql} LIMIT 0").description]

    def insert(self, table: str, /, **columns: object) -> int:
        """Add a row and return its id. The names come from petlab's code, never from a visitor."""
        sql = f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"
        with self._lock, self._explaining():
            return self._connection.execute(sql, tuple(columns.values())).lastrowid or 0

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Everything read inside comes from one moment."""
        with self._transaction("BEGIN"):
            yield

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Everything inside is stored or nothing is, and no other page writes meanwhile."""
        with self._lock:
            is_outermost = not self._connection.in_transaction
            with self._transaction("BEGIN IMMEDIATE"):
                yield
            if is_outermost:
                with suppress(StoreError, OSError):  # all is stored already, and the next write tries again
                    self._checkpoint()

    def _checkpoint(self) -> None:
        """Copy a long log into the store, while holding the lock that keeps every writer out.

        Before 3.51.3, SQLite can lose a commit if one connection checkpoints while another writes
        (sqlite.org/wal.html, "The WAL-Reset Bug"). Its automatic checkpoints take no such lock.
        """
        if Path(f"{self.path}-wal").stat().st_size > LOG_BYTES:
            # A connection cannot checkpoint inside its own transaction, so a second one does.
            with (
                self._transaction("BEGIN IMMEDIATE"),
                self._explaining(),
                closing(_connect(self.path)) as other,
            ):
                other.execute("PRAGMA wal_checkpoint(PASSIVE)")

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[None]:
        with self._lock:
            if self._connection.in_transaction:
                yield
                return
            self.rows(begin)
            try:
                yield
                self.rows("COMMIT")
            finally:
                self._connection.rollback()

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
            raise  # petlab's own fault, and not the file's
        except sqlite3.DatabaseError as error:
            if _is_busy(error):
                raise StoreError("The tables are locked, so nothing was changed. Try again.") from None
            raise StoreError(
                f"The host's {self.path.name} cannot be used, so nothing was changed: {error}."
            ) from None
        except OSError as error:
            raise StoreError(
                f"The data folder cannot hold the tables: {error.strerror}. Try another --data."
            ) from None

    def _checked_version(self) -> int:
        with self.reading():
            version = int(self.value("PRAGMA user_version"))
            is_empty = not self.value("SELECT count(*) FROM sqlite_master")
            if not is_empty and self.value("PRAGMA application_id") != APPLICATION_ID:
                raise StoreError(f"{self.path.name} in the data folder is not petlab's. Try another --data.")
        if version > len(MIGRATIONS):
            raise StoreError(
                f"The tables were stored by a newer petlab (version {version} of the store; this one reads "
                f"up to {len(MIGRATIONS)}), and are left as they are. Update petlab, or try another --data."
            )
        return version

    def _use_journal(self) -> None:
        # SQLite does not wait for this lock, and a class may arrive at a new store all at once.
        deadline = time.monotonic() + PATIENCE
        while True:
            try:
                self._connection.execute(f"PRAGMA journal_mode = {JOURNAL}")
                return
            except sqlite3.OperationalError as error:
                if not _is_busy(error) or time.monotonic() > deadline:
                    raise
                time.sleep(0.02)

    def _migrate(self, version: int) -> None:
        with self.writing():
            version = self._checked_version()  # another page may have been quicker
            if 0 < version < len(MIGRATIONS):
                self._keep_copy(self.path.with_suffix(f".version-{version}.sqlite"))
            for script in MIGRATIONS[version:]:
                for statement in _statements(script.read_text("utf-8")):
                    self.rows(statement)
            self.rows(f"PRAGMA application_id = {APPLICATION_ID}")
            self.rows(f"PRAGMA user_version = {len(MIGRATIONS)}")

    def _keep_copy(self, target: Path) -> None:
        with closing(sqlite3.connect(self.path)) as old, closing(sqlite3.connect(target)) as copy:
            old.backup(copy)


def _connect(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(path, timeout=PATIENCE, isolation_level=None, check_same_thread=False)
    for pragma in PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")
    return connection


def _is_busy(error: sqlite3.Error) -> bool:
    return getattr(error, "sqlite_errorname", "").startswith(("SQLITE_BUSY", "SQLITE_LOCKED"))


def _statements(script: str) -> Iterator[str]:
    """One at a time, since `executescript` would end the transaction."""
    statement = ""
    for line in script.splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
