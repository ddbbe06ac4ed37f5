"""Plays what has happened since a seat last looked, one event at a time."""

from collections import deque
from typing import Any

from petlab.engine import State, View
from petlab.engine.events import Event, ObservedLog
from petlab.engine.game import Game
from petlab.engine.playout import Redeal
from petlab.engine.views import Seat, mask_of

BEAT = 0.85  # of the pace, for one event
SHORT_BEAT = 0.4  # for the start of a turn
SLOWEST = 2.0  # a slower pace holds bots back, but not the events
BACKLOG = 10  # events that may wait before the film hurries


class Film:
    """`frames` are views of one seat, one for each event that it saw. The first is on the screen.

    An event that the seat did not see has no frame, so that not even their number gives one away.
    """

    def __init__(self) -> None:
        self.frames: deque[View] = deque()
        self._seat: Seat = None
        self._shadow: Game | None = None  # the game as it was last followed, to play the new moves on

    @property
    def past(self) -> View | None:
        """The moment on the screen, unless that is the present."""
        return self.frames[0] if len(self.frames) > 1 else None

    def beat(self, pace: float) -> float:
        """The seconds for which the first frame stays."""
        share = SHORT_BEAT if self.frames[0].events[-1].kind == "turn" else BEAT
        return min(pace, SLOWEST) * share * min(1, BACKLOG / len(self.frames))

    def advance(self) -> None:
        if self.frames:
            self.frames.popleft()

    def skip(self) -> None:
        self.frames.clear()

    def stop(self) -> None:
        """Show nothing of what happens until the game is followed again."""
        self.skip()
        self._shadow = None

    def follow(self, game: Game, seat: Seat) -> None:
        """Add a frame for each event that is new. Another seat, or an undo, starts from the present."""
        shadow, steps = self._shadow, game.steps
        followed = len(shadow.state.log or ()) if shadow else 0
        is_same = shadow is not None and shadow.start == game.start and seat == self._seat
        if shadow is None or not is_same or len(game.state.log or ()) < followed:
            self.skip()
            self._seat, self._shadow = seat, game.copy()
            return
        if len(game.state.log or ()) == followed:
            return
        # A batch's answers are put in seat order when it closes, and some may have been taken back.
        made = shadow.steps
        kept = next((nth for nth, step in enumerate(made) if steps[nth : nth + 1] != [step]), len(made))
        self._shadow = shadow = shadow if kept == len(made) else shadow.at(kept)
        moments: list[View] = []

        def note(event: Event, state: State[Any, Any] = shadow.state) -> None:
            if event.id >= followed and (event.seen_by & mask_of(seat) or event.cover is not None):
                moments.append(View(state, seat).frozen(()))

        shadow.state.log = ObservedLog(note, shadow.state.log or ())
        for step in steps[kept:]:
            if isinstance(step, Redeal):
                self.stop()
                return
            shadow.apply(*step)
        events = game.view(seat).events
        for count, moment in enumerate(moments, len(events) - len(moments) + 1):
            moment.events = events[:count]
        self.frames += moments
