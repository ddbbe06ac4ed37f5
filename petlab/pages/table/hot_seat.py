"""Whose cards a screen shows, when several people may share it."""

from collections.abc import Sequence

from petlab.engine.game import Game


class HotSeat:
    """`viewer` is the seat whose cards show. While the screen goes to seat `covered`, nobody's do."""

    def __init__(self, people: Sequence[int]) -> None:
        self.people = tuple(people)
        self.viewer = people[0] if len(people) == 1 else None
        self.covered: int | None = None

    @property
    def others(self) -> list[int]:
        return [seat for seat in self.people if seat not in (self.viewer, self.covered)]

    @property
    def holder(self) -> int:
        """The person who has the screen, or is about to."""
        return next(seat for seat in (self.viewer, self.covered, *self.people) if seat is not None)

    def follow(self, game: Game) -> None:
        """Cover the cards if it is now another person's move."""
        asked = [decision.seat for decision in game.decisions if decision.seat in self.people]
        # Someone who owes a call keeps the screen until they make it, or hand over without it.
        owes_call = self.viewer is not None and game.glance(self.viewer).hurried_moves()
        if asked and self.viewer not in asked and self.covered not in asked and not owes_call:
            self.cover(asked[0])
            if game.definition.no_secrets and not game.variant.cards:
                self.uncover()
        elif game.outcome:
            self.covered = None

    def cover(self, seat: int) -> None:
        self.viewer, self.covered = None, seat

    def uncover(self) -> None:
        if self.covered is not None:
            self.viewer, self.covered = self.covered, None
