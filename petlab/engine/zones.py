"""Zones hold the cards and know who sees them. Sets of seats are bit masks, as they are copied so often."""

from collections.abc import Iterable
from functools import cache
from typing import Final, Literal, Self

NOBODY: Final = 0
EVERYONE: Final = -1
MAX_PLAYERS: Final = 20
SPECTATOR: Final = 1 << MAX_PLAYERS  # a seat that no player has, so it sees what EVERYONE sees

# A pile shows only its top card's back; a row shows which card lies where; a hand shows backs in no order.
Layout = Literal["pile", "row", "hand"]


@cache
def only(*seats: int) -> int:
    """The mask of these seats."""
    mask = NOBODY
    for seat in seats:
        mask |= 1 << seat
    return mask


def spot_of(name: str, owner: int | None, part: object = None) -> str:
    """What a move's `on` calls a zone, a component or a part of one."""
    return f"{name}:{'' if owner is None else owner}:{'' if part is None else part}"


class Zone(list[int]):
    """A place for cards, which are numbers into `state.cards`. The last card is the top."""

    __slots__ = ("layout", "name", "owner", "viewers")

    def __init__(
        self, name: str, owner: int | None, viewers: int, layout: Layout, cards: Iterable[int] = ()
    ) -> None:
        self += cards
        self.name = name
        self.owner = owner
        self.viewers = viewers
        self.layout = layout

    @classmethod
    def pile(cls, name: str, cards: Iterable[int] = (), owner: int | None = None) -> Self:
        """A face-down stack."""
        return cls(name, owner, NOBODY, "pile", cards)

    @classmethod
    def hand(cls, owner: int, name: str = "hand") -> Self:
        """Cards whose faces only their owner sees."""
        return cls(name, owner, 1 << owner, "hand")

    @classmethod
    def face_up(cls, name: str, owner: int | None = None, cards: Iterable[int] = ()) -> Self:
        """Cards that everyone sees."""
        return cls(name, owner, EVERYONE, "row", cards)

    @classmethod
    def face_down(cls, name: str, owner: int | None = None) -> Self:
        """A row of face-down cards, known to their owner if they have one."""
        return cls(name, owner, NOBODY if owner is None else 1 << owner, "row")

    def spot(self) -> str:
        """Where to click for a move, as in `Move("draw", on=deck.spot())`."""
        return spot_of(self.name, self.owner)

    def copy(self) -> "Zone":
        twin = _new_list(Zone)
        twin += self
        twin.name = self.name
        twin.owner = self.owner
        twin.viewers = self.viewers
        twin.layout = self.layout
        return twin


_new_list = list.__new__
