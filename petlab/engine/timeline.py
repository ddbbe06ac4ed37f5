"""A game as a film: a frame for every event, so that one can stop between decisions."""

from bisect import bisect_right
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from petlab.engine.events import Event, SeenEvent, Witness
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


class Camera(list[Event]):
    """A log that tells of each event as it is emitted."""

    def __init__(self, on_event: Callable[[Event], None], earlier: Iterable[Event] = ()) -> None:
        super().__init__(earlier)
        self.on_event = on_event

    def append(self, event: Event) -> None:
        super().append(event)
        self.on_event(event)


class Timeline:
    """Every frame of a game so far."""

    def __init__(self, game: Game) -> None:
        self.frames: list[Frame] = []
        self._witnesses: dict[Seat, Witness] = {}
        self._made = 0
        # Events come while the game is being built, so it needs a name before it is ready.
        self.game = object.__new__(Game)
        self.game.__init__(*game.start, log=Camera(self._picture))  # type: ignore[misc]
        self.game.divergence = game.divergence
        self._rest()
        for self._made, step in enumerate(game.steps, 1):
            self.game._replay([step])
            self._rest()

    def view(self, index: int, seat: Seat) -> View:
        frame = self.frames[index]
        view = self.game.at(frame.steps).glance(seat) if frame.at_rest else View(frame.state, seat)
        return view.frozen(self.seen(seat, index))

    def seen(self, seat: Seat, index: int = -1) -> tuple[SeenEvent, ...]:
        """The events that a seat has seen by that frame."""
        return self._witness(seat).account(self.game.state.log or [], self.frames[index].events)

    def frame_of(self, event: int, seat: Seat = "all") -> int:
        """The index of the frame that shows an event, given by its id in that seat's view."""
        witness, log = self._witness(seat), self.game.state.log or []
        return bisect_right(self.frames, event, key=lambda frame: witness.count(log, frame.events))

    def frame_after(self, steps: int) -> int:
        """The index of the frame at which the game waited after that many steps."""
        return max(index for index, frame in enumerate(self.frames) if frame.steps <= steps)

    def _witness(self, seat: Seat) -> Witness:
        return self._witnesses.setdefault(seat, Witness(mask_of(seat)))

    def _picture(self, event: Event) -> None:
        state = self.game.state.copy()
        if event.kind == "scenario":
            # A position that is half arranged may be one that no game could reach, nor any board draw.
            self.frames = [frame._replace(state=state) for frame in self.frames]
        self.frames.append(Frame(state, event, event.id + 1, self._made, False))

    def _rest(self) -> None:
        event = self.frames.pop().event if self.frames and not self.frames[-1].at_rest else None
        state = self.game.state
        self.frames.append(Frame(state.copy(), event, len(state.log or ()), self._made, True))
