"""A game as a film: a frame for every event, so that one can stop between decisions."""

from bisect import bisect_right
from typing import Any, NamedTuple

from petlab.engine.events import Event, SeatLog, SeenEvent
from petlab.engine.game import Game
from petlab.engine.state import State
from petlab.engine.views import Seat, View, mask_of


class Frame(NamedTuple):
    """One moment. It is `at_rest` when the game waits there, for a move or for good."""

    state: State[Any, Any]
    event: Event | None  # None after a move that shows nothing yet, such as a secret answer
    events: int
    steps: int
    at_rest: bool


class Timeline:
    """Every frame of a game so far."""

    def __init__(self, game: Game) -> None:
        self.frames: list[Frame] = []
        self._seat_logs: dict[Seat, SeatLog] = {}
        self._made = 0
        self.game = Game(*game.start, on_event=self._add_frame)
        self.game.divergence = game.divergence
        self._rest()
        for self._made, step in enumerate(game.steps, 1):
            self.game._replay([step])
            self._rest()

    def view(self, index: int, seat: Seat) -> View:
        frame = self.frames[index]
        if not frame.at_rest:
            return View(frame.state, seat).frozen(self.seen(seat, index))
        then = self.game.at(frame.steps)
        return then.glance(seat).frozen(self.seen(seat, index), then.sample)

    def seen(self, seat: Seat, index: int = -1) -> tuple[SeenEvent, ...]:
        """The events that a seat has seen by that frame."""
        return self._seat_log(seat).account(self.game.state.log or [], self.frames[index].events)

    def frame_of(self, event: int, seat: Seat = "all") -> int:
        """The index of the frame that shows an event, given by its id in that seat's view."""
        seat_log, log = self._seat_log(seat), self.game.state.log or []
        return bisect_right(self.frames, event, key=lambda frame: seat_log.count(log, frame.events))

    def frame_after(self, steps: int) -> int:
        """The index of the frame at which the game waited after that many steps."""
        return max(index for index, frame in enumerate(self.frames) if frame.steps <= steps)

    def _seat_log(self, seat: Seat) -> SeatLog:
        return self._seat_logs.setdefault(seat, SeatLog(mask_of(seat)))

    def _add_frame(self, live: State[Any, Any], event: Event) -> None:
        state = live.copy()
        if event.kind == "scenario":
            # A position that is half arranged may be one that no game could reach, nor any board draw.
            self.frames = [frame._replace(state=state) for frame in self.frames]
        self.frames.append(Frame(state, event, event.id + 1, self._made, False))

    def _rest(self) -> None:
        event = self.frames.pop().event if self.frames and not self.frames[-1].at_rest else None
        state = self.game.state
        self.frames.append(Frame(state.copy(), event, len(state.log or ()), self._made, True))
