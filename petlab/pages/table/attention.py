"""What the person at a screen has opened, is reading, or is being asked to confirm."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from petlab.display.scene import ReadableCard


class Confirmation(NamedTuple):
    """Asked before something that cannot be taken back. `yes` and `no` are the buttons' words."""

    text: str
    yes: str
    action: Callable[[], object]
    no: str = "No, go back"


@dataclass
class Attention:
    """It is one viewer's, and is dropped when the screen is handed on."""

    opened: str = ""  # the fold of the board that is open
    reading: ReadableCard | None = None
    confirmation: Confirmation | None = None
    asked_why: int | None = None  # the line of the log that shows its causes
    only_mine: bool = False
    sees_last_table: bool = False  # instead of the standings

    @property
    def is_taken(self) -> bool:
        return bool(self.opened or self.reading or self.confirmation)

    def move_made(self) -> None:
        self.opened, self.reading, self.confirmation = "", None, None
