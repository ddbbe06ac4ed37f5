"""What a student has done in a lesson. `Work` holds it in memory, and its subclasses store it."""

import hashlib
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from pydantic import BaseModel, NonNegativeInt

from petlab.engine.errors import PetlabError
from petlab.playtest import visit

MAX_ADDRESS = 7000  # the server takes a query of 8,000 characters
MAX_BYTES = 100_000
MAX_WRITTEN = 10_000
MAX_POOLED = 100  # of one student's games from a position, or samples for an experiment


class Checks(NamedTuple):
    wrong: int = 0
    passed: bool = False


class Played(NamedTuple):
    start: str
    won: bool
    at: float


class Sample(NamedTuple):
    hits: NonNegativeInt
    trials: NonNegativeInt
    at: float


class Entries(BaseModel):
    """Each dict is by the name of a part of the lesson."""

    name: str = ""  # the student's, for a file that is handed in
    picks: dict[str, str] = {}  # predictions that are not locked in yet
    guesses: dict[str, str] = {}
    forms: dict[str, dict[str, str]] = {}
    written: dict[str, str] = {}
    checks: dict[str, Checks] = {}
    games: dict[str, list[Played]] = {}
    samples: dict[str, list[Sample]] = {}

    def fill_from(self, other: "Entries") -> bool:
        """Take what `other` has where this has nothing. False if some of it had to be left."""
        is_whole = True
        for kind in Entries.model_fields.keys() - {"name"}:
            mine = getattr(self, kind)
            for name, theirs in getattr(other, kind).items():
                if not mine.get(name):
                    mine[name] = theirs
                is_whole &= kind not in ("forms", "written") or mine[name] == theirs or not theirs
        return is_whole


class Work:
    key = ""  # names stored work, for what a browser keeps of it meanwhile

    def __init__(self, packed: str | None = None) -> None:
        """`packed` is the `work` in an address: this visit's, unless it is given."""
        self.entries = unpacked(visit.query().get("work", "") if packed is None else packed) or Entries()
        self.watchers: list[Callable[[], None]] = []

    @contextmanager
    def changing(self, place: str = "") -> Iterator[Entries]:
        """Edit the entries. They count only once they are stored. `place` is the part that is being done."""
        with self._keeping(place) as entries:
            yield entries
        self.entries = entries
        self._announce()

    def refresh(self) -> None:
        """Catch up with other devices."""

    def holds_back(self, experiment: str) -> bool:
        """Whether its result waits for the teacher."""
        return False

    def take_address(self, packed: str) -> str:
        """Take in the answers in an address's `work`. Returns what the student must be told, if anything."""
        if (carried := unpacked(packed)) is None:
            return "The answers in this address cannot be read. It may have been cut short."
        with self.changing() as entries:
            is_whole = entries.fill_from(carried)
        return "" if is_whole else "Where this address and your saved work differ, you see your saved work."

    def address(self) -> str | None:
        """A query that carries this work, or None if there is too much of it."""
        packed = urlsafe_b64encode(zlib.compress(self.entries.model_dump_json().encode())).decode()
        return f"?work={packed}" if len(packed) <= MAX_ADDRESS else None

    @contextmanager
    def _keeping(self, place: str) -> Iterator[Entries]:
        yield self.entries.model_copy(deep=True)

    def _announce(self) -> None:
        for watcher in self.watchers:
            watcher()


def unpacked(packed: str) -> Entries | None:
    with suppress(ValueError, zlib.error):
        zipped = urlsafe_b64decode(packed)
        return Entries.model_validate_json(zlib.decompressobj().decompress(zipped, MAX_BYTES))
    return None


def checked_text(typed: str, most: int) -> str:
    """Text that can be stored whole."""
    if len(typed) > most:
        raise PetlabError(f"This is not saved: it has {len(typed):,} characters, and {most:,} is the most.")
    return typed.encode(errors="replace").decode()


def short_digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]
