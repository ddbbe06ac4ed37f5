"""Which words a seat may be shown. A note or a branch's name can give a card away, as a board can."""

import re
from functools import cached_property

from petlab.engine import Eye
from petlab.engine.timeline import Timeline
from petlab.engine.views import ALL, Seat


class Discretion:
    """Judges texts by the cards that they name, for one seat in one branch."""

    def __init__(self, timeline: Timeline, seat: Seat) -> None:
        self._timeline, self._seat = timeline, seat

    def has_seen(self, text: str, index: int) -> bool:
        """Whether the seat had seen every card that the text names, by that frame."""
        if self._seat == ALL:
            return True
        return all(self._first_seen.get(name, index + 1) <= index for name in self._named_in(text))

    def might_betray(self, text: str, index: int) -> bool:
        """Whether it names a card of which a copy lies hidden from the seat, other than in a pile."""
        if self._seat == ALL or not (named := self._named_in(text)):
            return False
        state = self._timeline.frames[index].state
        eye = Eye(state, self._seat)
        return any(
            state.variant.names[card].casefold() in named and eye.face(card, zone).name is None
            for zone in state.zones()
            if zone.layout != "pile"
            for card in zone
        )

    def _named_in(self, text: str) -> set[str]:
        return set(self._names.findall(" ".join(text.casefold().split())))

    @cached_property
    def _names(self) -> re.Pattern[str]:
        names = sorted({name.casefold() for name in self._timeline.game.variant.names}, key=len, reverse=True)
        return re.compile(rf"(?<!\w)({'|'.join(map(re.escape, names)) or '(?!)'})(?:e?s)?(?!\w)")

    @cached_property
    def _first_seen(self) -> dict[str, int]:
        first: dict[str, int] = {}
        for index, frame in enumerate(self._timeline.frames):
            eye = Eye(frame.state, self._seat)
            for zone in frame.state.zones():
                if zone.viewers or not frame.state.glimpses.keys().isdisjoint(zone):
                    for name in eye.names(zone):
                        first.setdefault(name, index)
        return {name.casefold(): index for name, index in first.items()}
