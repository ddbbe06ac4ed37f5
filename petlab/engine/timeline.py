"""A game as a film: a frame for every event, so that one can stop between decisions."""

from collections.abc import Callable
from typing import Any, NamedTuple

from petlab.engine.events import Event, Witness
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


class _Camera(list[Event]):
    """A log that tells of each event as it is emitted."""

    def __init__(self, on_event: Callable[[Event], None]) -> None:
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
        self.game.__init__(*game.start, log=_Camera(self._picture))  # type: ignore[misc]
        self.game.parting = game.parting
        self._rest()
        for self._made, step in enumerate(game.steps, 1):
            self.game._replay([step])
            self._rest()

    def view(self, index: int, seat: Seat) -> View:
        frame = self.frames[index]
        witness = self._witnesses.setdefault(seat, Witness(mask_of(seat)))
        view = self.game.at(frame.steps).glance(seat) if frame.at_rest else View(frame.state, seat)
        return view.frozen(witness.account(self.game.state.log or [], frame.events))

    def frame_of(self, event: int) -> int:
        """The index of the frame that shows this event."""
        return next(index for index, frame in enumerate(self.frames) if frame.events > event)

    def frame_after(self, steps: int) -> int:
        """The index of the frame at which the game waited after that many steps."""
        return max(index for index, frame in enumerate(self.frames) if frame.steps <= steps)

    def _picture(self, event: Event) -> None:
        self.frames.append(Frame(self.game.state.copy(), event, event.id + 1, self._made, False))

    def _rest(self) -> None:
        event = self.frames.pop().event if self.frames and not self.frames[-1].at_rest else None
        state = self.game.state
        self.frames.append(Frame(state.copy(), event, len(state.log or ()), self._made, True))
