"""A place in a game's past, and the other ways that it could have gone on. The stepper shows this."""

from collections.abc import Callable
from typing import NamedTuple

from petlab.engine import Move, View
from petlab.engine.errors import IllegalMove, PetlabError, unknown, whole
from petlab.engine.game import Game
from petlab.engine.playout import shared_start
from petlab.engine.timeline import Frame, Timeline
from petlab.engine.views import Seat

_STOPS: dict[str, Callable[[Frame], bool]] = {
    "event": lambda frame: True,
    "decision": lambda frame: frame.at_rest,
    "turn": lambda frame: frame.event is not None and frame.event.kind == "turn",
}


class Branch(NamedTuple):
    label: str
    timeline: Timeline


class Branches:
    """Holds every branch, and a bookmark in one of them. The game that it is given never changes."""

    def __init__(self, game: Game) -> None:
        self.branches = [Branch("as played", Timeline(game))]
        self.branch = 0
        self.index = self.timeline.frame_after(0)

    @property
    def timeline(self) -> Timeline:
        return self.branches[self.branch].timeline

    @property
    def frame(self) -> Frame:
        return self.timeline.frames[self.index]

    @property
    def last(self) -> int:
        return len(self.timeline.frames) - 1

    def game(self) -> Game:
        """The game at the bookmark, or at the next decision if the bookmark is between two."""
        return self.timeline.game.at(self.frame.steps)

    def view(self, seat: Seat) -> View:
        return self.timeline.view(self.index, seat)

    def step(self, by: str, way: int) -> None:
        if not isinstance(by, str) or by not in _STOPS:
            raise PetlabError(unknown("kind of step", by, _STOPS))
        frames, end = self.timeline.frames, self.last if way > 0 else 0
        ahead = range(self.index + way, end + way, way)
        self.index = next((index for index in ahead if _STOPS[by](frames[index])), end)

    def go_to_event(self, event: int, seat: Seat) -> None:
        self.index = self.timeline.frame_of(
            whole(event, "The event", 0, len(self.timeline.seen(seat)) - 1), seat
        )

    def go_to_move(self, steps: int) -> None:
        self.index = self.timeline.frame_after(whole(steps, "The move", 0, len(self.timeline.game.steps)))

    def switch(self, branch: int) -> None:
        """Go to another branch, at the last decision that the two share."""
        before = self.timeline.game.steps[: self.frame.steps]
        self.branch = whole(branch, "The branch", 0, len(self.branches) - 1)
        self.go_to_move(shared_start(before, self.timeline.game.steps))

    def play(self, move: Move | str, seat: int | None = None) -> None:
        if not self.frame.at_rest:
            raise IllegalMove("Nobody decides at this step. Go on to the next decision.")
        game = self.game()
        game.play(move, seat=seat)
        self.follow(game)

    def follow(self, game: Game) -> None:
        """Go to the end of a game that went on from the bookmark, on a new branch if none holds it."""
        steps, made = game.steps, self.frame.steps
        holders = [
            number
            for number in (self.branch, *range(len(self.branches)))
            if self.branches[number].timeline.game.steps[: len(steps)] == steps
        ]
        if holders:
            self.branch = holders[0]
        elif made == len(self.timeline.game.steps) and not self.timeline.game.divergence:
            self.branches[self.branch] = self.branches[self.branch]._replace(timeline=Timeline(game))
        else:
            fork = min(shared_start(steps, self.timeline.game.steps), len(steps) - 1)
            label = f"{game.definition.turn_name.lower()} {self.frame.state.turn}: {steps[fork][1]}"
            self.branches.append(Branch(label, Timeline(game)))
            self.branch = len(self.branches) - 1
        self.go_to_move(len(steps))
