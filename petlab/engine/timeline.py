"""A game as a film: a frame for every event, so that one can stop between decisions."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from functools import partial
from itertools import accumulate
from typing import Any, NamedTuple

from petlab.engine.errors import PetlabError, unknown
from petlab.engine.events import Event, SeatLog, SeenEvent
from petlab.engine.game import Game
from petlab.engine.playout import Playout, Redeal
from petlab.engine.state import State
from petlab.engine.views import ALL, Seat, View, mask_of
from petlab.engine.zones import EVERYONE, NOBODY, only


class Frame(NamedTuple):
    """One moment. It is `at_rest` when the game waits there, for a move or for good."""

    state: State[Any, Any]
    event: Event | None  # None after a move that shows nothing yet, such as a secret answer
    events: int
    steps: int
    at_rest: bool
    rest_seen_by: int = NOBODY  # a secret question halts the game for its own seat alone


_STOPS: dict[str, Callable[[Frame, int], object]] = {
    "event": lambda frame, mask: True,
    "decision": lambda frame, mask: frame.rest_seen_by & mask,
    "turn": lambda frame, mask: frame.event is not None and frame.event.kind == "turn",
}


class Timeline:
    """Every frame of a game so far."""

    def __init__(self, game: Game) -> None:
        self.frames: list[Frame] = []
        self._seat_logs: dict[Seat, SeatLog] = {}
        self._stops: dict[tuple[Seat, str], list[int]] = {}
        self._cursor: Game | None = None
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
        view = self._game_at(frame.steps).glance(seat)
        return view.frozen(self.seen(seat, index), partial(self._sample, frame.steps))

    def seen(self, seat: Seat, index: int = -1) -> tuple[SeenEvent, ...]:
        """The events that a seat has seen by that frame."""
        return self._seat_log(seat).account(self.game.state.log or [], self.frames[index].events)

    def frame_of(self, event: int, seat: Seat = "all") -> int:
        """The index of the frame that shows an event, given by its id in that seat's view."""
        seat_log, log = self._seat_log(seat), self.game.state.log or []
        return bisect_right(self.frames, event, key=lambda frame: seat_log.count(log, frame.events))

    def frame_after(self, steps: int) -> int:
        """The index of the frame at which the game waited after that many steps."""
        return bisect_right(self.frames, steps, key=lambda frame: frame.steps) - 1

    def frame_at(self, steps: int, events: int) -> int:
        """The index of the last frame by which no more than so many steps and events had happened."""
        return max(
            bisect_right(self.frames, (steps, events), key=lambda frame: (frame.steps, frame.events)) - 1, 0
        )

    def stops(self, seat: Seat, by: str = "event") -> list[int]:
        """The frames at which a seat sees a new "event", "decision" or "turn". What it misses is no step."""
        if not isinstance(by, str) or by not in _STOPS:
            raise PetlabError(unknown("kind of step", by, _STOPS))
        if (seat, by) not in self._stops:
            found = (index for index, frame in enumerate(self.frames) if _STOPS[by](frame, mask_of(seat)))
            self._stops[seat, by] = (
                self._seen_stops(seat)
                if by == "event"
                else sorted({self.stop_of(index, seat) for index in found})
            )
        return self._stops[seat, by]

    def stop_of(self, index: int, seat: Seat) -> int:
        """The stop that stands for a frame: the last of those that the seat cannot tell from it."""
        stops = self.stops(seat)
        return stops[bisect_left(stops, index)]

    def next_stop(self, index: int, seat: Seat, by: str, way: int) -> int:
        """The nearest such stop forward (`way` 1) or back (-1), or else that end of the game."""
        stops = self.stops(seat, by)
        place = bisect_right(stops, index) if way > 0 else bisect_left(stops, index) - 1
        return stops[place] if 0 <= place < len(stops) else len(self.frames) - 1 if way > 0 else 0

    def opening(self, index: int) -> Frame:
        """The table just before the turn or phase that holds a frame began."""
        frame = self.frames[index]
        game = _Openings(*self.game.start)
        game._replay(self.game.steps[: frame.steps])
        begun = [opening for opening in game.openings if frame.at_rest or opening.events < frame.events]
        return (begun or game.openings[:1])[-1]

    def _seen_stops(self, seat: Seat) -> list[int]:
        seat_log, log = self._seat_log(seat), self.game.state.log or []
        is_own = (
            seat == ALL or (not isinstance(step, Redeal) and step[0] == seat) for step in self.game.steps
        )
        own = [0, *accumulate(map(int, is_own))]
        last_of = {
            (seat_log.count(log, frame.events), own[frame.steps]): index
            for index, frame in enumerate(self.frames)
        }
        return list(last_of.values())

    def _game_at(self, steps: int) -> Game:
        """Reading goes mostly forward, so one game is kept and played on."""
        if self._cursor is None or len(self._cursor.steps) > steps:
            self._cursor = self.game.at(steps)
        self._cursor._replay(self.game.steps[len(self._cursor.steps) : steps])
        return self._cursor

    def _sample(self, steps: int, seat: Seat, seed: int) -> Playout:
        return self._game_at(steps).sample(seat, seed)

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
        asked = self.game.decisions
        is_secret = asked and all(decision.secret for decision in asked)
        seen_by = only(*(decision.seat for decision in asked)) if is_secret else EVERYONE
        self.frames.append(Frame(state.copy(), event, len(state.log or ()), self._made, True, seen_by))


class _Openings(Game):
    """A game that keeps the table as each turn or phase began."""

    openings: tuple[Frame, ...] = ()

    def _next_stretch(self) -> None:
        self.openings += (Frame(self.state.copy(), None, len(self.state.log or ()), len(self._steps), False),)
        super()._next_stretch()
