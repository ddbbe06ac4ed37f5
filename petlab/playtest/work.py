"""One person's shelf of work in the data folder: positions, shops, decks and balance results.

A piece is one file of two lines of JSON, its label and its content, so a list reads first lines only.
"""

import hashlib
import json
import re
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any, Literal, NamedTuple

from pydantic import BaseModel

from petlab.engine.errors import SaveError
from petlab.engine.files import write_file
from petlab.playtest.visit import Visit, data_folder

MAX_PIECES = 1000
MAX_NAME = 80
NOT_HERE = "This address opens nothing on your shelf. The work may have been deleted, or be someone else's."


class ShelfWork(NamedTuple):
    """What a page has to keep. `content` is made of JSON's types; the rest is for the list."""

    content: Any
    game: str
    title: str  # what it is called until someone renames it
    summary: str = ""
    progress: int | None = None  # of work that only grows, and alike in every tab, as a batch does


class Piece(BaseModel, frozen=True):
    """The label of a piece of work."""

    petlab: Literal["work"] = "work"
    format: Literal[1] = 1
    id: str
    page: str  # the page that opens it
    game: str
    title: str
    summary: str = ""
    progress: int | None = None
    given_name: str = ""
    changed: float  # seconds since 1970
    digest: str  # of the content

    @property
    def name(self) -> str:
        return self.given_name or self.title


class Shelf:
    """The host has one shelf, and each guest's browser another. Nothing here reaches across.

    >>> shelf = Shelf(Visit(is_host=False, browser="example"))
    >>> piece = shelf.keep("workshop", ShelfWork({"cards": 3}, "petopolis", "A deck"))
    >>> shelf.read(piece.id)[1]
    {'cards': 3}
    """

    def __init__(self, visit: Visit) -> None:
        self.folder = data_folder() / "work" / visit.owner

    def pieces(self) -> list[Piece]:
        """Every piece that can be read, the one changed last first."""
        found = (self.find(path.stem) for path in self._files())
        return sorted(filter(None, found), key=lambda piece: -piece.changed)

    def unreadable(self) -> list[Path]:
        return [path for path in self._files() if self.find(path.stem) is None]

    def find(self, piece_id: str) -> Piece | None:
        with suppress(SaveError), self._opened(piece_id) as (piece, _):
            return piece
        return None

    def read(self, piece_id: str) -> tuple[Piece, Any]:
        """A piece's label and its content."""
        with self._opened(piece_id) as (piece, rest):
            if digest_of(content := json.loads(rest.read())) != piece.digest:
                raise ValueError(piece.digest)
            return piece, content

    def keep(self, page: str, work: ShelfWork, last: Piece | None = None) -> Piece:
        """Store work as a new piece, or in place of `last`, which is the piece as the caller last saw it.

        If another tab has changed that piece since, it stays, and this work gets an id of its own.
        """
        now = self.find(last.id) if last else None
        if last is None or now is None:
            return self.add(page, work, last.id if last else None)
        if now.progress is not None and work.progress is not None:
            return now if now.progress > work.progress else self.add(page, work, now.id, now.given_name)
        if now.digest == last.digest:
            return self.add(page, work, now.id, now.given_name)
        if now.digest == digest_of(work.content):
            return now
        return self.add(page, work, name=marked(now.name, "other tab"))

    def add(
        self,
        page: str,
        work: ShelfWork,
        piece_id: str | None = None,
        name: str = "",
        changed: float | None = None,
    ) -> Piece:
        """Store work under a new id, or in place of whatever has the one given."""
        about = work._asdict()
        text = json.dumps(about.pop("content"))
        about |= {"page": page, "given_name": name, "changed": changed or time.time()}
        return self._write(Piece(id=piece_id or self._new_id(), digest=_digest(text), **about), text)

    def rename(self, piece_id: str, name: str) -> Piece:
        """With no name, a piece goes back to the title that its page gives it."""
        piece, content = self.read(piece_id)
        return self._write(piece.model_copy(update={"given_name": checked_title(name)}), json.dumps(content))

    def copy(self, piece_id: str) -> Piece:
        piece, content = self.read(piece_id)
        fresh = {"id": self._new_id(), "given_name": marked(piece.name, "copy"), "changed": time.time()}
        return self._write(piece.model_copy(update=fresh), json.dumps(content))

    def delete(self, piece_id: str) -> None:
        try:
            self._path(piece_id).unlink(missing_ok=True)
        except OSError as error:
            raise SaveError(f"That work cannot be deleted: {error.strerror}.") from None

    def _files(self) -> list[Path]:
        return list(self.folder.glob("*.jsonl"))

    def _path(self, piece_id: str) -> Path:
        if not re.fullmatch(r"[0-9a-f]{10,32}", piece_id):
            raise SaveError(NOT_HERE)
        return self.folder / f"{piece_id}.jsonl"

    def _new_id(self) -> str:
        if len(self._files()) >= MAX_PIECES:
            raise SaveError(f"My work is full, at {MAX_PIECES:,} pieces. Delete some on the home page.")
        return secrets.token_hex(8)

    @contextmanager
    def _opened(self, piece_id: str) -> Iterator[tuple[Piece, IO[bytes]]]:
        try:
            with self._path(piece_id).open("rb") as file:
                label = Piece.model_validate(json.loads(file.readline()))
                yield label.model_copy(update={"id": piece_id}), file
        except (FileNotFoundError, NotADirectoryError):
            raise SaveError(NOT_HERE) from None
        except OSError as error:
            raise SaveError(f"That work cannot be read: {error.strerror}.") from None
        except (ValueError, RecursionError):
            raise SaveError("That work's file is damaged, or was written by a newer petlab.") from None

    def _write(self, piece: Piece, text: str) -> Piece:
        lines = f"{json.dumps(piece.model_dump())}\n{text}\n"
        write_file(self._path(piece.id), lines, make_folder=True, private=True)
        return piece


def digest_of(content: Any) -> str:
    return _digest(json.dumps(content))


def checked_title(typed: str) -> str:
    name = " ".join(typed.encode("utf-8", "replace").decode().split())
    if len(name) > MAX_NAME:
        raise SaveError(f"That name is too long: {MAX_NAME} characters at most.")
    return name


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def marked(name: str, mark: str) -> str:
    return f"{name[: MAX_NAME - len(mark) - 3]} ({mark})"
