"""What a student has done on a served page. It is kept in the page's address, so a reload loses nothing."""

import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Callable
from contextlib import suppress

from pydantic import BaseModel

from petlab.playtest import visit

MAX_ADDRESS = 7000  # the server takes a query of 8,000 characters
MAX_BYTES = 100_000


class Entries(BaseModel):
    guesses: dict[str, str] = {}
    forms: dict[str, dict[str, str]] = {}
    written: dict[str, str] = {}


class Work:
    def __init__(self, packed: str | None = None) -> None:
        """`packed` is the `work` in an address: this visit's, unless it is given."""
        packed = visit.query().get("work", "") if packed is None else packed
        self.entries = Entries()
        self.watchers: list[Callable[[], None]] = []
        with suppress(ValueError, zlib.error):  # no work yet, or an address that was cut short
            zipped = urlsafe_b64decode(packed)
            self.entries = Entries.model_validate_json(zlib.decompressobj().decompress(zipped, MAX_BYTES))

    def address(self) -> str | None:
        """The query that brings this work back, or None if there is too much of it."""
        packed = urlsafe_b64encode(zlib.compress(self.entries.model_dump_json().encode())).decode()
        return f"?work={packed}" if len(packed) <= MAX_ADDRESS else None
