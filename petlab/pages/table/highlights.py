"""What a table lights up as just changed."""

from petlab.display.scene import Scene, Spots
from petlab.engine import View
from petlab.engine.views import Seat


class Highlights:
    """Follows one seat's views of one game, and compares each with the last that had fewer events."""

    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        self._events = 0
        self._spots: Spots | None = None
        self._before: Spots | None = None

    def follows(self, view: View) -> bool:
        """False for another seat's view or an earlier one, which would be all lit up."""
        return view.seat == self.seat and len(view.events) >= self._events

    def scene(self, view: View, live: bool, opened: str) -> Scene:
        if len(view.events) != self._events:
            self._before, self._events = self._spots, len(view.events)
        scene = Scene(view, self._before, live=live, fitted=True, opened=opened)
        self._spots = scene.spots
        return scene
